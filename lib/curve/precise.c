#include "curve/precise.h"
#include "curve/pieces.h"

enum {
    PRECISE_SERIES_TERMS = 14,
    PRECISE_MANTISSA_BITS = 52,
    PRECISE_BIAS = 1023
};

static double precise_clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

double deem_precise_fraction(double value) {
    if (fabs(value) >= 0x1p52) {
        return 0;
    }
    double rest = value - (double)(int64_t)value;
    return rest > 0.5 ? rest - 1 : rest < -0.5 ? rest + 1 : rest;
}

static double precise_power_of_two(int64_t n) {
    uint64_t bits = (uint64_t)(n + PRECISE_BIAS) << PRECISE_MANTISSA_BITS;
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* Taylor's series for e^t - 1, where |t| is at most ln(2) / 2. */
static double precise_expm1_series(double t) {
    double sum = 0;
    for (int n = PRECISE_SERIES_TERMS; n > 0; n--) {
        sum = t * (1 + sum) / n;
    }
    return sum;
}

/* It saturates where its product with any float is still a normal double. */
static double precise_exp(double t) {
    double halvings = precise_clamp(t, -500, 500) / DEEM_LN_2;
    double rest = deem_precise_fraction(halvings);
    return deem_times(precise_power_of_two((int64_t)(halvings - rest)),
                      1 + precise_expm1_series(rest * DEEM_LN_2));
}

double deem_precise_expm1(double t) {
    return fabs(t) < DEEM_LN_2 / 2 ? precise_expm1_series(t) : precise_exp(t) - 1;
}

/* Of a normal double above 0, by the series for 2 * atanh(s). */
static double precise_log(double value) {
    double centred = value * 1.4142135623730951;
    uint64_t bits = 0;
    memcpy(&bits, &centred, sizeof bits);
    int64_t exponent = (int64_t)(bits >> PRECISE_MANTISSA_BITS) - PRECISE_BIAS;
    double mantissa = value / precise_power_of_two(exponent);
    double s = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = PRECISE_SERIES_TERMS; n >= 0; n--) {
        sum = deem_times(sum, s * s) + 2.0 / (2 * n + 1);
    }
    return deem_times(s, sum) + deem_times((double)exponent, DEEM_LN_2);
}

static double precise_sine(double turns) {
    double rest = deem_precise_fraction(turns);
    double folded = rest > 0.25 ? 0.5 - rest : rest < -0.25 ? -0.5 - rest : rest;
    double angle = folded * 6.283185307179586;
    double sum = 1;
    for (int n = 2 * PRECISE_SERIES_TERMS; n > 0; n -= 2) {
        sum = 1 - sum * angle * angle / (n * (n + 1));
    }
    return angle * sum;
}

/* k is above 0. */
static double precise_power(double u, double k) {
    if (u == 0 || (u < 0 && deem_precise_fraction(k) != 0)) {
        return 0;
    }
    double size = precise_exp(k * precise_log(fabs(u)));
    return u < 0 && deem_precise_fraction(deem_times(k, 0.5)) != 0 ? -size : size;
}

/* `gap` is 1 - u. The limits are finite, but beyond what any slope or shift can bring back. */
static double precise_logit(double u, double gap) {
    return u <= 0 ? -1e200 : gap <= 0 ? 1e200 : precise_log(u / gap);
}

static double precise_smoothstep(double u) {
    double t = precise_clamp(u, 0, 1);
    return t * t * (3 - (t + t));
}

/* The f of y = slope * f + y_shift, less the half that logit and sine add. */
static double precise_function(const deem_shape *shape, double x) {
    double k = shape->exponent;
    double u = x - shape->x_shift;
    double off_centre = (x - 0.5) - shape->x_shift;
    switch (shape->type) {
    case DEEM_CURVE_POLYNOMIAL:
        return precise_power(u, k);
    case DEEM_CURVE_LOGISTIC:
        return 1 / (1 + precise_exp(-10 * k * off_centre));
    case DEEM_CURVE_LOGIT:
        return precise_logit(u, (1 - x) + shape->x_shift) / 5;
    case DEEM_CURVE_NORMAL:
        return precise_exp(-30 * k * off_centre * off_centre);
    case DEEM_CURVE_SINE:
        return precise_sine(x - deem_precise_fraction(shape->x_shift)) / 2;
    case DEEM_CURVE_EXPONENTIAL:
        return deem_precise_expm1(k * u) / deem_precise_expm1(k);
    case DEEM_CURVE_SMOOTHSTEP:
        return precise_smoothstep(u);
    case DEEM_CURVE_LINEAR:
    case DEEM_CURVE_STEP:
    case DEEM_CURVE_CONSTANT:
    case DEEM_CURVE_PIECEWISE:
        break;
    }
    return u;
}

static double precise_piecewise(const deem_shape *shape, float x) {
    deem_cubic cubic = deem_pieces_at(shape, x);
    double y = 0;
    for (size_t n = DEEM_CUBIC_TERMS; n-- > 0;) {
        y = deem_times(y, x - cubic.start) + cubic.powers[n];
    }
    return y;
}

float deem_precise_apply(const deem_shape *shape, float x) {
    if (isnan(x)) {
        return x;
    }
    double y = shape->type == DEEM_CURVE_PIECEWISE
                   ? precise_piecewise(shape, x)
                   : deem_times(shape->slope, precise_function(shape, x)) + shape->y_shift;
    if (shape->type == DEEM_CURVE_LOGIT || shape->type == DEEM_CURVE_SINE) {
        y += 0.5;
    }
    return y < DEEM_LEAST_Y ? 0 : y > 1 ? 1 : (float)y;
}
