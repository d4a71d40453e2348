#include "model/curve_extent.h"

#include <float.h>
#include <math.h>

enum {
    SAMPLE_STEPS = 32,
    SAMPLE_HALVINGS = 8
};

/* How far a line between two samples may be from the curve, at its middle. */
#define SAMPLE_TOLERANCE 0.001F

/* A landmark is an x at which the curve turns or jumps, perhaps outside 0..1. They come in order,
   and past the last there is infinity. */
static float landmark_at(const deem_shape *shape, size_t index) {
    switch (shape->type) {
    case DEEM_CURVE_POLYNOMIAL:
        return index == 0 ? shape->x_shift : INFINITY;
    case DEEM_CURVE_NORMAL:
        return index == 0 ? shape->x_shift + 0.5F : INFINITY;
    case DEEM_CURVE_STEP:
        return index == 0 ? shape->threshold : INFINITY;
    case DEEM_CURVE_SINE: {
        float peak = fmodf(shape->x_shift, 0.5F) + 0.25F;
        return index < 3 ? peak - 0.5F * floorf(2 * peak) + 0.5F * (float)index : INFINITY;
    }
    case DEEM_CURVE_PIECEWISE:
        return index < shape->point_count ? shape->points[index].x : INFINITY;
    case DEEM_CURVE_LINEAR:
    case DEEM_CURVE_LOGISTIC:
    case DEEM_CURVE_LOGIT:
    case DEEM_CURVE_EXPONENTIAL:
    case DEEM_CURVE_SMOOTHSTEP:
    case DEEM_CURVE_CONSTANT:
        break;
    }
    return INFINITY;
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

deem_interval deem_curve_extent(const deem_named_curve *curve, deem_interval x) {
    deem_interval y = {1, 0};
    widen_to_curve(&y, curve, x.low);
    if (x.low == x.high) {
        return y;
    }
    if (may_overshoot(&curve->shape)) {
        return (deem_interval){0, 1};
    }
    widen_to_curve(&y, curve, x.high);
    for (size_t i = 0; landmark_at(&curve->shape, i) <= x.high; i++) {
        float landmark = landmark_at(&curve->shape, i);
        if (landmark > x.low) {
            widen_to_curve(&y, curve, landmark);
            widen_to_curve(&y, curve, nextafterf(landmark, 0));
        }
    }
    return y;
}

typedef struct sampling_pen {
    const deem_curve *curve;
    deem_sample_visitor visit;
    void *user;
    float x; /* of the last sample */
    float y;
} sampling_pen;

static void draw_pen_to(sampling_pen *pen, float x, int halvings) {
    if (x <= pen->x || x > 1 || x < FLT_MIN) {
        return;
    }
    float y = deem_curve_apply(pen->curve, x);
    float middle = (pen->x + x) / 2;
    if (halvings > 0 && middle > pen->x && middle < x &&
        fabsf(deem_curve_apply(pen->curve, middle) - (pen->y + y) / 2) > SAMPLE_TOLERANCE) {
        draw_pen_to(pen, middle, halvings - 1);
        draw_pen_to(pen, x, halvings - 1);
        return;
    }
    pen->x = x;
    pen->y = y;
    pen->visit(pen->user, x, y);
}

static void draw_pen_through_landmark(sampling_pen *pen, const deem_shape *shape, size_t index) {
    float x = landmark_at(shape, index);
    if (may_jump_at(shape, index)) {
        draw_pen_to(pen, nextafterf(x, 0), SAMPLE_HALVINGS);
    }
    /* The middle of a cubic can lie on its chord, however far the rest swings out. */
    if (shape->interpolation == DEEM_INTERPOLATION_SMOOTH ||
        shape->interpolation == DEEM_INTERPOLATION_HERMITE) {
        draw_pen_to(pen, pen->x + (x - pen->x) / 3, SAMPLE_HALVINGS);
    }
    draw_pen_to(pen, x, SAMPLE_HALVINGS);
}

void deem_curve_sample(const deem_named_curve *curve, deem_sample_visitor visit, void *user) {
    sampling_pen pen = {curve->curve, visit, user, 0, deem_curve_apply(curve->curve, 0)};
    visit(user, pen.x, pen.y);
    const deem_shape *shape = &curve->shape;
    size_t landmark = 0;
    for (int step = 1; step <= SAMPLE_STEPS; step++) {
        float end = (float)step / SAMPLE_STEPS;
        while (landmark_at(shape, landmark) <= end) {
            draw_pen_through_landmark(&pen, shape, landmark++);
        }
        draw_pen_to(&pen, end, SAMPLE_HALVINGS);
    }
}
