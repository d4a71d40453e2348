/* The formulas as the manual gives them, on the C library's functions. */
#include "curves.h"
#include <float.h>
#include <math.h>

double exact_number(float value) {
    return fabsf(value) < FLT_MIN ? 0 : value;
}

static double clamp(double value) {
    return fmin(fmax(value, 0), 1);
}

static double at(const test_curve *curve, size_t point, size_t field) {
    return exact_number(curve->points[point][field]);
}

static double width(const test_curve *curve, size_t i) {
    return at(curve, i + 1, 0) - at(curve, i, 0);
}

static double secant(const test_curve *curve, size_t i) {
    return (at(curve, i + 1, 1) - at(curve, i, 1)) / width(curve, i);
}

static double end_slope(const test_curve *curve, size_t outer, size_t inner) {
    double h0 = width(curve, outer);
    double h1 = width(curve, inner);
    double d0 = secant(curve, outer);
    double d1 = secant(curve, inner);
    double slope = ((2 * h0 + h1) * d0 - h0 * d1) / (h0 + h1);
    return slope * d0 <= 0 ? 0 : d0 * d1 <= 0 && fabs(slope) > 3 * fabs(d0) ? 3 * d0 : slope;
}

static double smooth_slope(const test_curve *curve, size_t i) {
    if (curve->point_count == 2) {
        return secant(curve, 0);
    }
    if (i == 0 || i + 1 == curve->point_count) {
        return i == 0 ? end_slope(curve, 0, 1) : end_slope(curve, i - 1, i - 2);
    }
    double d0 = secant(curve, i - 1);
    double d1 = secant(curve, i);
    double w0 = 2 * width(curve, i) + width(curve, i - 1);
    double w1 = width(curve, i) + 2 * width(curve, i - 1);
    return d0 * d1 <= 0 ? 0 : (w0 + w1) * d0 * d1 / (w0 * d1 + w1 * d0);
}

static double piecewise(const test_curve *curve, double x) {
    size_t i = 0;
    while (i + 1 < curve->point_count && at(curve, i + 1, 0) <= x) {
        i++;
    }
    if (x < at(curve, 0, 0) || i + 1 == curve->point_count || curve->type == STAIRS) {
        return at(curve, i, 1);
    }
    double t = (x - at(curve, i, 0)) / width(curve, i);
    double s = 1 - t;
    if (curve->type == JOINED) {
        return s * at(curve, i, 1) + t * at(curve, i + 1, 1);
    }
    double leaving = curve->type == SMOOTH ? smooth_slope(curve, i) : at(curve, i, 3);
    double arriving = curve->type == SMOOTH ? smooth_slope(curve, i + 1) : at(curve, i + 1, 2);
    return (1 + 2 * t) * s * s * at(curve, i, 1) + (1 + 2 * s) * t * t * at(curve, i + 1, 1) +
           width(curve, i) * t * s * (s * leaving - t * arriving);
}

static double logit(double m, double u, double gap) {
    if (m == 0) {
        return 0;
    }
    return u <= 0 ? -m * INFINITY : gap <= 0 ? m * INFINITY : m / 5 * log(u / gap);
}

static double formula(const test_curve *curve, double x) {
    double m = exact_number(curve->m);
    double k = exact_number(curve->k);
    double c = exact_number(curve->c);
    double b = exact_number(curve->b);
    double u = x - c;
    switch (curve->type) {
    case LINEAR:
        return m * u + b;
    case POLYNOMIAL:
        return m == 0 ? b : m * pow(k == floor(k) ? u : fmax(u, 0), k) + b;
    case LOGISTIC:
        return m / (1 + exp(-10 * k * (u - 0.5))) + b;
    case LOGIT:
        return logit(m, u, 1 - x + c) + 0.5 + b;
    case NORMAL:
        return m * exp(-30 * k * (u - 0.5) * (u - 0.5)) + b;
    case SINE:
        return m / 2 * sin(2 * acos(-1) * (x - fmod(c, 1))) + 0.5 + b;
    case EXPONENTIAL:
        return m == 0 ? b : m * (k == 0 ? u : expm1(k * u) / expm1(k)) + b;
    case SMOOTHSTEP:
        return m * clamp(u) * clamp(u) * (3 - 2 * clamp(u)) + b;
    case STEP:
        return x >= c ? m : b;
    case CONSTANT:
        return b;
    case JOINED:
    case STAIRS:
    case SMOOTH:
    case HERMITE:
    case CURVE_TYPES:
        break;
    }
    return piecewise(curve, x);
}

/* The least normal x counts as 0 too, which only a vertical tangent can show. */
double exact_y(const test_curve *curve, float x) {
    return clamp(formula(curve, x <= FLT_MIN ? 0 : clamp(x)));
}
