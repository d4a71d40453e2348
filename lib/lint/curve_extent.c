#include "lint/curve_extent.h"

#include <float.h>
#include <math.h>

enum {
    OUTLINE_STRETCHES = 32,
    OUTLINE_HALVINGS = 8
};

/* How far a line between two samples may be from the curve, at its middle. */
#define OUTLINE_TOLERANCE 0.001F

static size_t count_landmarks(const deem_shape *shape) {
    switch (shape->type) {
    case DEEM_CURVE_POLYNOMIAL:
    case DEEM_CURVE_NORMAL:
    case DEEM_CURVE_STEP:
        return 1;
    case DEEM_CURVE_SINE:
        return 3;
    case DEEM_CURVE_PIECEWISE:
        return shape->point_count;
    default:
        return 0;
    }
}

/* An x at which the curve turns or jumps, perhaps outside 0..1. They never fall. */
static float landmark_at(const deem_shape *shape, size_t index) {
    switch (shape->type) {
    case DEEM_CURVE_POLYNOMIAL:
        return shape->x_shift;
    case DEEM_CURVE_NORMAL:
        return shape->x_shift + 0.5F;
    case DEEM_CURVE_STEP:
        return shape->threshold;
    case DEEM_CURVE_SINE: {
        float peak = fmodf(shape->x_shift, 0.5F) + 0.25F;
        return peak - 0.5F * floorf(2 * peak) + 0.5F * (float)index;
    }
    default:
        return shape->points[index].x;
    }
}

static bool may_jump_at(const deem_shape *shape, size_t index) {
    if (shape->type != DEEM_CURVE_PIECEWISE) {
        return shape->type == DEEM_CURVE_STEP;
    }
    return shape->interpolation == DEEM_INTERPOLATION_STEP ||
           (index + 1 < shape->point_count && shape->points[index + 1].x == shape->points[index].x);
}

/* Only slopes can make a curve turn between its landmarks. */
static bool may_overshoot(const deem_shape *shape) {
    for (size_t i = 0; shape->interpolation == DEEM_INTERPOLATION_HERMITE && i < shape->point_count;
         i++) {
        if (shape->points[i].slope_in != 0 || shape->points[i].slope_out != 0) {
            return true;
        }
    }
    return false;
}

static void widen_to_curve(deem_interval *y, const deem_named_curve *curve, float x) {
    float value = deem_curve_apply(curve->curve, x);
    y->low = fminf(y->low, value);
    y->high = fmaxf(y->high, value);
}

deem_interval deem_outline_extent(const deem_named_curve *curve, deem_interval x) {
    deem_interval y = {1, 0};
    widen_to_curve(&y, curve, x.low);
    if (x.low == x.high) {
        return y;
    }
    if (may_overshoot(&curve->shape)) {
        return (deem_interval){0, 1};
    }
    widen_to_curve(&y, curve, x.high);
    for (size_t i = 0; i < count_landmarks(&curve->shape); i++) {
        float landmark = landmark_at(&curve->shape, i);
        if (landmark > x.low && landmark <= x.high) {
            widen_to_curve(&y, curve, landmark);
            widen_to_curve(&y, curve, nextafterf(landmark, 0));
        }
    }
    return y;
}

typedef struct outline_pen {
    const deem_curve *curve;
    deem_sample_visitor visit;
    void *user;
    float x; /* of the last sample */
    float y;
} outline_pen;

static void draw_pen_to(outline_pen *pen, float x, int halvings) {
    if (x <= pen->x || x > 1 || x < FLT_MIN) {
        return;
    }
    float y = deem_curve_apply(pen->curve, x);
    float middle = (pen->x + x) / 2;
    if (halvings > 0 && middle > pen->x && middle < x &&
        fabsf(deem_curve_apply(pen->curve, middle) - (pen->y + y) / 2) > OUTLINE_TOLERANCE) {
        draw_pen_to(pen, middle, halvings - 1);
        draw_pen_to(pen, x, halvings - 1);
        return;
    }
    pen->x = x;
    pen->y = y;
    pen->visit(pen->user, x, y);
}

static void draw_pen_through_landmark(outline_pen *pen, const deem_shape *shape, size_t index) {
    float x = landmark_at(shape, index);
    if (may_jump_at(shape, index)) {
        draw_pen_to(pen, nextafterf(x, 0), OUTLINE_HALVINGS);
    }
    /* The middle of a cubic can lie on its chord, however far the rest swings out. */
    if (shape->interpolation >= DEEM_INTERPOLATION_SMOOTH) {
        draw_pen_to(pen, pen->x + (x - pen->x) / 3, OUTLINE_HALVINGS);
    }
    draw_pen_to(pen, x, OUTLINE_HALVINGS);
}

void deem_outline_sample(const deem_named_curve *curve, deem_sample_visitor visit, void *user) {
    outline_pen pen = {curve->curve, visit, user, 0, deem_curve_apply(curve->curve, 0)};
    visit(user, pen.x, pen.y);
    const deem_shape *shape = &curve->shape;
    size_t landmark = 0;
    for (int stretch = 1; stretch <= OUTLINE_STRETCHES; stretch++) {
        float end = (float)stretch / OUTLINE_STRETCHES;
        while (landmark < count_landmarks(shape) && landmark_at(shape, landmark) <= end) {
            draw_pen_through_landmark(&pen, shape, landmark++);
        }
        draw_pen_to(&pen, end, OUTLINE_HALVINGS);
    }
}
