/* Curves and ranges as the kernels read them. */
#ifndef DEEM_CURVE_FORM_H
#define DEEM_CURVE_FORM_H

#include "curve/curve.h"
#include <float.h>
#include <math.h>
#include <string.h>

/* The ways to evaluate a curve, with u = x - centre. */
typedef enum deem_form {
    /* These are scale * f(u) + offset, and can share a vector with others of their form. */
    DEEM_FORM_LINE,        /* u */
    DEEM_FORM_SQUARE,      /* u^2 */
    DEEM_FORM_CUBE,        /* u^3 */
    DEEM_FORM_WHOLE_POWER, /* u^rate, as far as DEEM_MAX_WHOLE_POWER */
    DEEM_FORM_POWER,       /* u^rate, or 0 if u is not above 0 */
    DEEM_FORM_LOGISTIC,    /* 1 / (1 + 2^(rate * u)) */
    DEEM_FORM_LOGIT,       /* log2(u / (1 - u)); `rate` + `centre_rest` is the x where u is 1 */
    DEEM_FORM_NORMAL,      /* 2^(rate * u^2) */
    DEEM_FORM_SINE,        /* sin(2 * pi * u) */
    DEEM_FORM_EXPONENTIAL, /* 2^(rate * u) - 1 */
    DEEM_FORM_SMOOTHSTEP,  /* 3t^2 - 2t^3 */
    /* So can this, which is `offset` below the centre and `scale` from there on. */
    DEEM_FORM_STEP,
    /* Piecewise curves. */
    DEEM_FORM_FEW_LINES,
    DEEM_FORM_FEW_CUBICS,
    DEEM_FORM_MANY_CUBICS,
    /* Any curve whose numbers are so extreme that floats would miss the tolerance. */
    DEEM_FORM_PRECISE
} deem_form;

enum {
    DEEM_FORMS_OF_TERMS = DEEM_FORM_STEP + 1, /* those that need only a deem_curve_terms */
    DEEM_MAX_WHOLE_POWER = 15,
    DEEM_FEW_PIECES = 8,
    DEEM_CUBIC_TERMS = 4
};

/* A line, a logistic and a few lines give every x up to this the y of 0. Their slopes are under
   2^36, and their centres 0 or over 2^-41, so it is lost in rounding. */
#define DEEM_NEGLIGIBLE_X 0x1p-90F

typedef struct deem_curve_terms {
    float centre;
    float centre_rest; /* what rounding took from the centre, which matters if the curve is steep */
    float rate;
    float scale;
    float offset;
} deem_curve_terms;

/* From starts[i] on, y is the sum of powers[n][i] * (x - starts[i])^n. The first start is 0. Each
   table has `room` entries, a power of two and at least DEEM_FEW_PIECES; spare starts are over
   1. */
typedef struct deem_pieces {
    const float *starts;
    const float *powers[DEEM_CUBIC_TERMS];
    uint32_t count;
    uint32_t room;
} deem_pieces;

struct deem_curve {
    deem_form form;
    deem_curve_terms terms;
    deem_pieces pieces;
    const deem_shape *precise; /* with no subnormal number in it */
};

/* In order of cost. Each gives the same bits as those before it, on a range that they can serve. */
typedef enum deem_mapping_kind {
    DEEM_MAPPING_NONE,   /* x = raw */
    DEEM_MAPPING_DIVIDE, /* x = (raw - low) / span */
    DEEM_MAPPING_CAREFUL /* the same, once raw is flushed and multiplied by `gain` */
} deem_mapping_kind;

typedef struct deem_mapping {
    deem_mapping_kind kind;
    float gain;
    float low;
    float span;
} deem_mapping;

/* Makes a subnormal 0. It looks at bits, since arithmetic on one depends on the processor's
   mode. */
static inline float deem_flush(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits & 0x7f800000U) ? value : 0;
}

/* A product that no compiler can fuse with the addition that follows. */
static inline double deem_times(double a, double b) {
    volatile double product = a * b;
    return product;
}

/* Rounds a term to a float. One too small to matter is dropped, lest it breed subnormals. */
static inline float deem_narrow(double term) {
    return fabs(term) < 0x1p-100 ? 0 : (float)term;
}

static inline const deem_curve *deem_curve_or_identity(const deem_curve *curve) {
    static const deem_curve identity = {.form = DEEM_FORM_LINE, .terms = {.scale = 1}};
    return curve ? curve : &identity;
}

/* Any range at all, where the span may overflow or subnormals could show in x. */
deem_mapping deem_mapping_careful(deem_range range);

static inline deem_mapping_kind deem_mapping_kind_of(deem_range range) {
    static const deem_range unit = {0, 1};
    uint64_t bits[2];
    memcpy(&bits[0], &range, sizeof range);
    memcpy(&bits[1], &unit, sizeof unit);
    if (bits[0] == bits[1]) {
        return DEEM_MAPPING_NONE;
    }
    float span = range.high - range.low;
    bool hides_subnormals = fabsf(range.low) >= 0x1p-60F;
    return (hides_subnormals && fabsf(span) <= FLT_MAX && span != 0) ||
                   (range.low == 0 && fabsf(span) >= 1)
               ? DEEM_MAPPING_DIVIDE
               : DEEM_MAPPING_CAREFUL;
}

static inline deem_mapping deem_mapping_of(deem_range range) {
    deem_mapping_kind kind = deem_mapping_kind_of(range);
    return kind == DEEM_MAPPING_CAREFUL
               ? deem_mapping_careful(range)
               : (deem_mapping){kind, 1, range.low, range.high - range.low};
}

#endif
