/* Chooses the form of a curve, and works out its terms.

   Floats hold the tolerance only while the terms that cancel are small, and never meet a subnormal
   that matters only while no number is tiny. The bounds here keep to both, and admit every curve
   that a designer is likely to draw. Any other is evaluated in double precision. */
#include "curve/pieces.h"
#include "curve/precise.h"

static bool compile_is_within(float value, float least, float greatest) {
    return fabsf(value) >= least && fabsf(value) <= greatest;
}

static bool compile_is_whole(float value) {
    return deem_precise_fraction(value) == 0;
}

static deem_shape compile_constant(double value) {
    float clamped = value < 0 ? 0 : value > 1 ? 1 : deem_narrow(value);
    return (deem_shape){.type = DEEM_CURVE_CONSTANT, .value = clamped};
}

/* Rewrites the cases that are really a line or a constant, so that no form need handle them. */
static deem_shape compile_simplify(deem_shape shape) {
    bool polynomial = shape.type == DEEM_CURVE_POLYNOMIAL;
    if ((DEEM_CURVES_WITH_SLOPE >> shape.type & 1) && shape.slope == 0) {
        bool raised = shape.type == DEEM_CURVE_LOGIT || shape.type == DEEM_CURVE_SINE;
        return compile_constant(shape.y_shift + (raised ? 0.5 : 0));
    }
    if (polynomial && shape.exponent == 0) {
        return compile_constant((double)shape.slope + shape.y_shift);
    }
    if ((polynomial && shape.exponent == 1) ||
        (shape.type == DEEM_CURVE_EXPONENTIAL && shape.exponent == 0)) {
        shape.type = DEEM_CURVE_LINEAR;
    }
    return shape;
}

/* Whether floats can hold the tolerance. The error of some forms shrinks with f(u), so a large
   slope does them no harm unless y_shift cancels it; that of the others does not. */
static bool compile_fits_floats(const deem_shape *shape) {
    float k = shape->exponent;
    bool near = shape->x_shift == 0 || compile_is_within(shape->x_shift, 0x1p-40F, 4);
    bool gentle = near && compile_is_within(shape->slope, 0x1p-8F, 4) && fabsf(shape->y_shift) <= 5;
    bool uncancelled =
        near && compile_is_within(shape->slope, 0x1p-8F, 256) && fabsf(shape->y_shift) <= 2;
    switch (shape->type) {
    case DEEM_CURVE_LINEAR:
        return near && fabsf(shape->slope) <= 0x1p20F && fabsf(shape->y_shift) <= 0x1p24F;
    case DEEM_CURVE_POLYNOMIAL:
        return uncancelled && k <= (shape->x_shift == 0 ? 0x1p20F : DEEM_MAX_WHOLE_POWER);
    case DEEM_CURVE_LOGISTIC:
    case DEEM_CURVE_NORMAL:
        return (gentle || uncancelled) && fabsf(k) <= 0x1p20F;
    case DEEM_CURVE_SMOOTHSTEP:
        return gentle || uncancelled;
    case DEEM_CURVE_EXPONENTIAL:
        return gentle && fabsf(k) >= 0x1p-20F;
    case DEEM_CURVE_LOGIT:
    case DEEM_CURVE_SINE:
        return gentle;
    case DEEM_CURVE_PIECEWISE:
        return deem_pieces_fit_floats(shape);
    case DEEM_CURVE_STEP:
    case DEEM_CURVE_CONSTANT:
        break;
    }
    return true;
}

static deem_curve compile_form(deem_form form, double centre, double rate, double scale,
                               double offset) {
    deem_curve_terms terms = {.centre = deem_narrow(centre),
                              .rate = deem_narrow(rate),
                              .scale = deem_narrow(scale),
                              .offset = deem_narrow(offset)};
    terms.centre_rest = deem_narrow(centre - terms.centre);
    return (deem_curve){.form = form, .terms = terms};
}

/* A large y_shift would cancel, so such a line is measured from where it meets y = 0 instead. */
static deem_curve compile_line(double m, double c, double b) {
    if (fabs(b) <= 2) {
        return compile_form(DEEM_FORM_LINE, c, 0, m, b);
    }
    double root = c - b / m;
    double anchor = root < 0x1p-40 ? 0 : root > 1 ? 1 : (float)root;
    return compile_form(DEEM_FORM_LINE, anchor, 0, m, deem_times(m, anchor - c) + b);
}

static deem_form compile_power_form(float k) {
    if (!compile_is_whole(k) || k > DEEM_MAX_WHOLE_POWER) {
        return DEEM_FORM_POWER;
    }
    return k == 2 ? DEEM_FORM_SQUARE : k == 3 ? DEEM_FORM_CUBE : DEEM_FORM_WHOLE_POWER;
}

static deem_curve compile_logit(double m, double c, double b) {
    deem_curve curve = compile_form(DEEM_FORM_LOGIT, c, c + 1, m * DEEM_LN_2 / 5, b + 0.5);
    curve.terms.centre_rest = deem_narrow((1.0 - curve.terms.rate) + c);
    return curve;
}

/* Measured from the steep end, where the exponent must be exact. */
static deem_curve compile_exponential(double m, double k, double c, double b) {
    double scale = m / deem_precise_expm1(-fabs(k));
    return k < 0 ? compile_form(DEEM_FORM_EXPONENTIAL, c, k / DEEM_LN_2, scale, b)
                 : compile_form(DEEM_FORM_EXPONENTIAL, c + 1, k / DEEM_LN_2, -scale, m + b);
}

static deem_curve compile_formula(const deem_shape *shape) {
    double m = shape->slope;
    double k = shape->exponent;
    double c = shape->x_shift;
    double b = shape->y_shift;
    switch (shape->type) {
    case DEEM_CURVE_LINEAR:
        return compile_line(m, c, b);
    case DEEM_CURVE_POLYNOMIAL:
        return compile_form(compile_power_form(shape->exponent), c, k, m, b);
    case DEEM_CURVE_LOGISTIC:
        return compile_form(DEEM_FORM_LOGISTIC, c + 0.5, -10 * k / DEEM_LN_2, m, b);
    case DEEM_CURVE_LOGIT:
        return compile_logit(m, c, b);
    case DEEM_CURVE_NORMAL:
        return compile_form(DEEM_FORM_NORMAL, c + 0.5, -30 * k / DEEM_LN_2, m, b);
    case DEEM_CURVE_SINE:
        return compile_form(DEEM_FORM_SINE, deem_precise_fraction(c), 0, m / 2, b + 0.5);
    case DEEM_CURVE_EXPONENTIAL:
        return compile_exponential(m, k, c, b);
    case DEEM_CURVE_SMOOTHSTEP:
        return compile_form(DEEM_FORM_SMOOTHSTEP, c, 0, m, b);
    case DEEM_CURVE_STEP:
        return (deem_curve){
            .form = DEEM_FORM_STEP,
            .terms = {.centre = shape->threshold, .scale = shape->above, .offset = shape->below}};
    case DEEM_CURVE_CONSTANT:
    case DEEM_CURVE_PIECEWISE:
        break;
    }
    return compile_form(DEEM_FORM_LINE, 0, 0, 0, shape->value);
}

static void compile_flush_numbers(deem_shape *shape) {
    float *numbers[] = {&shape->slope,     &shape->exponent, &shape->x_shift, &shape->y_shift,
                        &shape->threshold, &shape->below,    &shape->above,   &shape->value};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        *numbers[i] = deem_flush(*numbers[i]);
    }
}

/* Gives the shape a flushed copy of its points. False if memory is short. */
static bool compile_flush_points(deem_arena *arena, deem_shape *shape) {
    /* Several subnormal x become 0, and a smooth curve cannot jump, so only the last is kept. */
    while (shape->interpolation == DEEM_INTERPOLATION_SMOOTH && shape->point_count > 1 &&
           deem_flush(shape->points[1].x) == 0) {
        shape->points++;
        shape->point_count--;
    }
    deem_point *points = deem_arena_zeroed(arena, shape->point_count, sizeof *points);
    for (size_t i = 0; points && i < shape->point_count; i++) {
        const deem_point *given = &shape->points[i];
        points[i] = (deem_point){deem_flush(given->x), deem_flush(given->y),
                                 deem_flush(given->slope_in), deem_flush(given->slope_out)};
    }
    shape->points = points;
    return points != NULL;
}

const deem_curve *deem_curve_compile(deem_arena *arena, const deem_shape *shape) {
    deem_shape plain = *shape;
    deem_curve *curve = deem_arena_zeroed(arena, 1, sizeof *curve);
    if (!curve || (plain.type == DEEM_CURVE_PIECEWISE && !compile_flush_points(arena, &plain))) {
        return NULL;
    }
    compile_flush_numbers(&plain);
    plain = compile_simplify(plain);
    if (!compile_fits_floats(&plain)) {
        curve->form = DEEM_FORM_PRECISE;
        curve->precise = deem_arena_copy(arena, &plain, sizeof plain);
        return curve->precise ? curve : NULL;
    }
    if (plain.type == DEEM_CURVE_PIECEWISE) {
        return deem_pieces_compile(arena, &plain, curve) ? curve : NULL;
    }
    *curve = compile_formula(&plain);
    return curve;
}
