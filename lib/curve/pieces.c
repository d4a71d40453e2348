#include "curve/pieces.h"

static double pieces_width(const deem_point *from) {
    return (double)from[1].x - from[0].x;
}

static double pieces_secant(const deem_point *from) {
    return ((double)from[1].y - from[0].y) / pieces_width(from);
}

static bool pieces_agree(double a, double b) {
    return (a > 0 && b > 0) || (a < 0 && b < 0);
}

/* The slope of the parabola through three points, at the end of the interval `outer`, held back so
   that the cubic cannot overshoot. */
static double pieces_end_slope(const deem_point *outer, const deem_point *inner) {
    double secant = pieces_secant(outer);
    double next = pieces_secant(inner);
    double share = pieces_width(outer) / (pieces_width(outer) + pieces_width(inner));
    double slope = secant + deem_times(share, secant - next);
    if (!pieces_agree(slope, secant)) {
        return 0;
    }
    return !pieces_agree(secant, next) && fabs(slope) > 3 * fabs(secant) ? 3 * secant : slope;
}

/* Fritsch and Butland's weighted harmonic mean of the secants on either side. */
static double pieces_inner_slope(const deem_point *before, const deem_point *after) {
    double left = pieces_secant(before);
    double right = pieces_secant(after);
    if (!pieces_agree(left, right)) {
        return 0;
    }
    double both = pieces_width(before) + pieces_width(after);
    double left_weight = both + pieces_width(after);
    double right_weight = both + pieces_width(before);
    return (left_weight + right_weight) / (left_weight / left + right_weight / right);
}

static double pieces_smooth_slope(const deem_shape *shape, size_t index) {
    const deem_point *point = &shape->points[index];
    if (shape->point_count == 2) {
        return pieces_secant(shape->points);
    }
    if (index == 0) {
        return pieces_end_slope(point, point + 1);
    }
    if (index + 1 == shape->point_count) {
        return pieces_end_slope(point - 1, point - 2);
    }
    return pieces_inner_slope(point - 1, point);
}

static deem_cubic pieces_hermite(const deem_point *from, double leaving, double arriving) {
    double width = pieces_width(from);
    double early = pieces_secant(from) - leaving;
    double bend = (arriving - pieces_secant(from)) - early;
    return (deem_cubic){from->x,
                        {from->y, leaving, (early - bend) / width, bend / (width * width)}};
}

/* Whether a piece starts at this point, rather than at a later one with the same x. */
static bool pieces_start_at(const deem_shape *shape, size_t index) {
    return index + 1 == shape->point_count || shape->points[index].x < shape->points[index + 1].x;
}

static deem_cubic pieces_from(const deem_shape *shape, size_t index) {
    const deem_point *from = &shape->points[index];
    if (index + 1 == shape->point_count || shape->interpolation == DEEM_INTERPOLATION_STEP) {
        return (deem_cubic){from->x, {from->y}};
    }
    if (shape->interpolation == DEEM_INTERPOLATION_LINEAR) {
        return (deem_cubic){from->x, {from->y, pieces_secant(from)}};
    }
    if (shape->interpolation == DEEM_INTERPOLATION_HERMITE) {
        return pieces_hermite(from, from[0].slope_out, from[1].slope_in);
    }
    return pieces_hermite(from, pieces_smooth_slope(shape, index),
                          pieces_smooth_slope(shape, index + 1));
}

deem_cubic deem_pieces_at(const deem_shape *shape, float x) {
    if (x < shape->points[0].x) {
        return (deem_cubic){0, {shape->points[0].y}};
    }
    size_t low = 0;
    size_t high = shape->point_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (shape->points[middle].x <= x) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return pieces_from(shape, low);
}

/* Rounding errors grow with the terms, however well those cancel. */
static bool pieces_is_gentle(deem_cubic cubic, double width) {
    double size = 0;
    for (size_t n = DEEM_CUBIC_TERMS; n-- > 0;) {
        size = deem_times(size, width) + fabs(cubic.powers[n]);
    }
    return size <= 40 && width >= 0x1p-30;
}

bool deem_pieces_fit_floats(const deem_shape *shape) {
    for (size_t i = 0; i + 1 < shape->point_count; i++) {
        if (pieces_start_at(shape, i) &&
            !pieces_is_gentle(pieces_from(shape, i), pieces_width(&shape->points[i]))) {
            return false;
        }
    }
    return true;
}

static void pieces_append(deem_pieces *pieces, float *tables, deem_cubic cubic) {
    tables[pieces->count] = (float)cubic.start;
    for (size_t n = 0; n < DEEM_CUBIC_TERMS; n++) {
        tables[(n + 1) * pieces->room + pieces->count] = deem_narrow(cubic.powers[n]);
    }
    pieces->count++;
}

static void pieces_fill(deem_pieces *pieces, float *tables, const deem_shape *shape) {
    pieces->starts = tables;
    for (size_t n = 0; n < DEEM_CUBIC_TERMS; n++) {
        pieces->powers[n] = tables + (n + 1) * pieces->room;
    }
    if (shape->points[0].x > 0) {
        pieces_append(pieces, tables, deem_pieces_at(shape, 0));
    }
    for (size_t i = 0; i < shape->point_count; i++) {
        if (pieces_start_at(shape, i)) {
            pieces_append(pieces, tables, pieces_from(shape, i));
        }
    }
    for (size_t i = pieces->count; i < pieces->room; i++) {
        tables[i] = 2;
    }
}

bool deem_pieces_compile(deem_arena *arena, const deem_shape *shape, deem_curve *curve) {
    deem_pieces *pieces = &curve->pieces;
    *pieces = (deem_pieces){.room = DEEM_FEW_PIECES};
    while (pieces->room < shape->point_count + (shape->points[0].x > 0)) {
        pieces->room *= 2;
    }
    float *tables = deem_arena_zeroed(arena, pieces->room, (DEEM_CUBIC_TERMS + 1) * sizeof(float));
    if (!tables) {
        return false;
    }
    pieces_fill(pieces, tables, shape);
    bool straight = shape->interpolation == DEEM_INTERPOLATION_LINEAR ||
                    shape->interpolation == DEEM_INTERPOLATION_STEP;
    /* Lines take a negligible x for 0, so they cannot have a piece start there. Cubics give the
       same bits. */
    straight &= pieces->starts[1] > DEEM_NEGLIGIBLE_X;
    curve->form = pieces->count > DEEM_FEW_PIECES ? DEEM_FORM_MANY_CUBICS
                  : straight                      ? DEEM_FORM_FEW_LINES
                                                  : DEEM_FORM_FEW_CUBICS;
    return true;
}
