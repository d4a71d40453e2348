/* Response curves: what a designer writes, and the form that the kernels run. */
#ifndef DEEM_CURVE_CURVE_H
#define DEEM_CURVE_CURVE_H

#include "base/arena.h"

/* A y or a score under these is 0. Their product is still a normal float, so no score can tell
   whether the processor flushes subnormals. */
#define DEEM_LEAST_Y 1e-6F
#define DEEM_LEAST_SCORE 1e-30F

/* The values of these two enums feed the hashes that snapshots and traces store, and are in the
   order of the names in schema/tables.c. Add new ones at the end. */
typedef enum deem_curve_type {
    DEEM_CURVE_LINEAR,
    DEEM_CURVE_POLYNOMIAL,
    DEEM_CURVE_LOGISTIC,
    DEEM_CURVE_LOGIT,
    DEEM_CURVE_NORMAL,
    DEEM_CURVE_SINE,
    DEEM_CURVE_EXPONENTIAL,
    DEEM_CURVE_SMOOTHSTEP,
    DEEM_CURVE_STEP,
    DEEM_CURVE_CONSTANT,
    DEEM_CURVE_PIECEWISE
} deem_curve_type;

/* A bit for each type that has `slope`, `exponent`, `x_shift` and `y_shift`. */
enum {
    DEEM_CURVES_WITH_SLOPE = 1 << DEEM_CURVE_LINEAR | 1 << DEEM_CURVE_POLYNOMIAL |
                             1 << DEEM_CURVE_LOGISTIC | 1 << DEEM_CURVE_LOGIT |
                             1 << DEEM_CURVE_NORMAL | 1 << DEEM_CURVE_SINE |
                             1 << DEEM_CURVE_EXPONENTIAL | 1 << DEEM_CURVE_SMOOTHSTEP
};

typedef enum deem_interpolation {
    DEEM_INTERPOLATION_LINEAR,
    DEEM_INTERPOLATION_STEP,
    DEEM_INTERPOLATION_SMOOTH,
    DEEM_INTERPOLATION_HERMITE
} deem_interpolation;

typedef struct deem_point {
    float x, y, slope_in, slope_out;
} deem_point;

/* A curve as written, checked already and with its defaults filled in. */
typedef struct deem_shape {
    deem_curve_type type;
    float slope, exponent, x_shift, y_shift;
    float threshold, below, above;
    float value;
    deem_interpolation interpolation;
    const deem_point *points;
    size_t point_count;
} deem_shape;

typedef struct deem_curve deem_curve;

/* Keeps nothing of `shape`. NULL if memory is short. */
const deem_curve *deem_curve_compile(deem_arena *arena, const deem_shape *shape);

/* Maps a raw input to x. */
typedef struct deem_range {
    float low;
    float high;
} deem_range;

/* Stock curves by index, with names such as "deem/linear". NULL past the last. */
typedef struct deem_stock_curve {
    const char *name;
    deem_shape shape;
} deem_stock_curve;

const deem_stock_curve *deem_stock_curve_at(size_t index);

#endif
