/* The kernels in plain C, one lane wide, and the same arithmetic for single values. */
#include "simd/lanes.h"

#define LANES_NAME(name) lanes_plain_##name
#define LANES_TARGET
#define LANES_WIDTH 1
#define LANES_SET DEEM_INSTRUCTIONS_PLAIN

typedef float lanes_float;
typedef uint32_t lanes_int;
typedef bool lanes_mask;

LANES_INLINE lanes_float lanes_all(float value) {
    return value;
}

LANES_INLINE lanes_float lanes_load(const float *from) {
    return *from;
}

LANES_INLINE void lanes_store(float *to, lanes_float a) {
    *to = a;
}

LANES_INLINE lanes_float lanes_add(lanes_float a, lanes_float b) {
    return a + b;
}

LANES_INLINE lanes_float lanes_sub(lanes_float a, lanes_float b) {
    return a - b;
}

LANES_INLINE lanes_float lanes_mul(lanes_float a, lanes_float b) {
    lanes_float product = a * b;
    LANES_KEEP_ROUNDED(product);
    return product;
}

LANES_INLINE lanes_float lanes_div(lanes_float a, lanes_float b) {
    return a / b;
}

LANES_INLINE lanes_float lanes_sqrt(lanes_float a) {
    return a < 0 ? NAN : sqrtf(a);
}

LANES_INLINE lanes_float lanes_abs(lanes_float a) {
    return fabsf(a);
}

LANES_INLINE lanes_float lanes_min(lanes_float a, lanes_float b) {
    return a < b ? a : b;
}

LANES_INLINE lanes_float lanes_max(lanes_float a, lanes_float b) {
    return a > b ? a : b;
}

LANES_INLINE float lanes_greatest(lanes_float a) {
    return a;
}

LANES_INLINE lanes_mask lanes_less(lanes_float a, lanes_float b) {
    return a < b;
}

LANES_INLINE lanes_mask lanes_at_most(lanes_float a, lanes_float b) {
    return a <= b;
}

LANES_INLINE lanes_mask lanes_equal(lanes_float a, lanes_float b) {
    return a == b;
}

LANES_INLINE lanes_mask lanes_unordered(lanes_float a, lanes_float b) {
    return isunordered(a, b);
}

LANES_INLINE lanes_mask lanes_both(lanes_mask a, lanes_mask b) {
    return a & b;
}

LANES_INLINE lanes_mask lanes_either(lanes_mask a, lanes_mask b) {
    return a | b;
}

LANES_INLINE uint32_t lanes_truths(lanes_mask mask) {
    return mask;
}

LANES_INLINE lanes_float lanes_select(lanes_mask mask, lanes_float a, lanes_float b) {
    return mask ? a : b;
}

LANES_INLINE lanes_float lanes_keep(lanes_mask mask, lanes_float a) {
    return mask ? a : 0;
}

LANES_INLINE lanes_float lanes_drop(lanes_mask mask, lanes_float a) {
    return mask ? 0 : a;
}

LANES_INLINE lanes_float lanes_poison(lanes_mask mask, lanes_float a) {
    return mask ? NAN : a;
}

LANES_INLINE lanes_int lanes_int_all(uint32_t value) {
    return value;
}

LANES_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b) {
    return a + b;
}

LANES_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b) {
    return a - b;
}

LANES_INLINE lanes_int lanes_int_count(lanes_int a, lanes_mask mask) {
    return a + mask;
}

LANES_INLINE lanes_int lanes_to_exponent(lanes_int a) {
    return a << 23;
}

LANES_INLINE lanes_int lanes_from_exponent(lanes_int a) {
    return ((a ^ 0x80000000U) >> 23) - 0x100U;
}

LANES_INLINE lanes_float lanes_convert(lanes_int a) {
    int32_t value = 0;
    memcpy(&value, &a, sizeof value);
    return (float)value;
}

LANES_INLINE lanes_int lanes_bits(lanes_float a) {
    uint32_t bits = 0;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

LANES_INLINE lanes_float lanes_from_bits(lanes_int a) {
    float value = 0;
    memcpy(&value, &a, sizeof value);
    return value;
}

LANES_INLINE lanes_float lanes_gather(const float *table, lanes_int index) {
    return table[index];
}

LANES_INLINE lanes_float lanes_pick(const float *table, lanes_int index) {
    return table[index];
}

LANES_INLINE lanes_float lanes_pick_of_four(const float *table, lanes_int index) {
    return lanes_pick(table, index);
}

#include "simd/lanes_kernels.h"

const deem_kernels *deem_kernels_plain(void) {
    return &lanes_kernels;
}

float deem_range_apply(deem_range range, float raw) {
    const lanes_mapping mapping = lanes_mapping_of(deem_mapping_of(range));
    return lanes_map(&mapping, raw);
}

float deem_curve_apply(const deem_curve *curve, float x) {
    curve = deem_curve_or_identity(curve);
    const lanes_terms terms = lanes_terms_of(&curve->terms);
    const lanes_mapping unit = {.kind = DEEM_MAPPING_NONE};
    return lanes_curve(curve->form, curve, &terms, lanes_map(&unit, x));
}

float deem_fold_apply(const deem_fold *fold, float y, float total) {
    return lanes_combine(fold->combine, fold, y, total);
}

bool deem_bounds_pass(const deem_bounds *bounds, float raw) {
    return lanes_pass(bounds, raw);
}

float deem_score_scale(float score, float factor) {
    return lanes_scale(score, factor);
}

float deem_operation_apply(deem_operation operation, float a, float b, float c) {
    return lanes_operate(operation, lanes_counted(a), lanes_counted(b), lanes_counted(c));
}

float deem_distance_apply(const float a[3], const float b[3]) {
    return lanes_distance(a, b, 1);
}

#undef LANES_NAME
#undef LANES_TARGET
#undef LANES_WIDTH
#undef LANES_SET
