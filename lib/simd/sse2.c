/* The kernels for SSE2, which every x86-64 processor has. */
#include "simd/lanes.h"

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#include <emmintrin.h>

#define LANES_NAME(name) lanes_sse2_##name
#define LANES_TARGET
#define LANES_WIDTH 4
#define LANES_SET DEEM_INSTRUCTIONS_SSE2

typedef __m128 lanes_float;
typedef __m128i lanes_int;
typedef __m128 lanes_mask;

LANES_INLINE lanes_float lanes_all(float value) {
    return _mm_set1_ps(value);
}

LANES_INLINE lanes_float lanes_load(const float *from) {
    return _mm_loadu_ps(from);
}

LANES_INLINE void lanes_store(float *to, lanes_float a) {
    _mm_storeu_ps(to, a);
}

LANES_INLINE lanes_float lanes_add(lanes_float a, lanes_float b) {
    return _mm_add_ps(a, b);
}

LANES_INLINE lanes_float lanes_sub(lanes_float a, lanes_float b) {
    return _mm_sub_ps(a, b);
}

LANES_INLINE lanes_float lanes_mul(lanes_float a, lanes_float b) {
    lanes_float product = _mm_mul_ps(a, b);
    LANES_KEEP_ROUNDED(product);
    return product;
}

LANES_INLINE lanes_float lanes_div(lanes_float a, lanes_float b) {
    return _mm_div_ps(a, b);
}

LANES_INLINE lanes_float lanes_sqrt(lanes_float a) {
    return _mm_sqrt_ps(a);
}

LANES_INLINE lanes_float lanes_abs(lanes_float a) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), a);
}

LANES_INLINE lanes_float lanes_min(lanes_float a, lanes_float b) {
    return _mm_min_ps(a, b);
}

LANES_INLINE lanes_float lanes_max(lanes_float a, lanes_float b) {
    return _mm_max_ps(a, b);
}

LANES_INLINE float lanes_greatest(lanes_float a) {
    a = _mm_max_ps(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(_mm_max_ss(a, _mm_shuffle_ps(a, a, 1)));
}

LANES_INLINE lanes_mask lanes_less(lanes_float a, lanes_float b) {
    return _mm_cmplt_ps(a, b);
}

LANES_INLINE lanes_mask lanes_at_most(lanes_float a, lanes_float b) {
    return _mm_cmple_ps(a, b);
}

LANES_INLINE lanes_mask lanes_equal(lanes_float a, lanes_float b) {
    return _mm_cmpeq_ps(a, b);
}

LANES_INLINE lanes_mask lanes_unordered(lanes_float a, lanes_float b) {
    return _mm_cmpunord_ps(a, b);
}

LANES_INLINE lanes_mask lanes_both(lanes_mask a, lanes_mask b) {
    return _mm_and_ps(a, b);
}

LANES_INLINE lanes_mask lanes_either(lanes_mask a, lanes_mask b) {
    return _mm_or_ps(a, b);
}

LANES_INLINE uint32_t lanes_truths(lanes_mask mask) {
    return (uint32_t)_mm_movemask_ps(mask);
}

LANES_INLINE lanes_float lanes_select(lanes_mask mask, lanes_float a, lanes_float b) {
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}

LANES_INLINE lanes_float lanes_keep(lanes_mask mask, lanes_float a) {
    return _mm_and_ps(mask, a);
}

LANES_INLINE lanes_float lanes_drop(lanes_mask mask, lanes_float a) {
    return _mm_andnot_ps(mask, a);
}

LANES_INLINE lanes_float lanes_poison(lanes_mask mask, lanes_float a) {
    return _mm_or_ps(mask, a);
}

LANES_INLINE lanes_int lanes_int_all(uint32_t value) {
    return _mm_set1_epi32((int)value);
}

LANES_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b) {
    return _mm_add_epi32(a, b);
}

LANES_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b) {
    return _mm_sub_epi32(a, b);
}

LANES_INLINE lanes_int lanes_int_count(lanes_int a, lanes_mask mask) {
    return _mm_sub_epi32(a, _mm_castps_si128(mask));
}

LANES_INLINE lanes_int lanes_to_exponent(lanes_int a) {
    return _mm_slli_epi32(a, 23);
}

LANES_INLINE lanes_int lanes_from_exponent(lanes_int a) {
    return _mm_srai_epi32(a, 23);
}

LANES_INLINE lanes_float lanes_convert(lanes_int a) {
    return _mm_cvtepi32_ps(a);
}

LANES_INLINE lanes_int lanes_bits(lanes_float a) {
    return _mm_castps_si128(a);
}

LANES_INLINE lanes_float lanes_from_bits(lanes_int a) {
    return _mm_castsi128_ps(a);
}

LANES_INLINE lanes_float lanes_gather(const float *table, lanes_int index) {
    uint32_t at[LANES_WIDTH];
    memcpy(at, &index, sizeof at);
    return _mm_setr_ps(table[at[0]], table[at[1]], table[at[2]], table[at[3]]);
}

LANES_INLINE lanes_float lanes_pick(const float *table, lanes_int index) {
    return lanes_gather(table, index);
}

LANES_INLINE lanes_float lanes_pick_of_four(const float *table, lanes_int index) {
    return lanes_pick(table, index);
}

#include "simd/lanes_kernels.h"

const deem_kernels *deem_kernels_sse2(void) {
    return &lanes_kernels;
}

#undef LANES_NAME
#undef LANES_TARGET
#undef LANES_WIDTH
#undef LANES_SET

#else

const deem_kernels *deem_kernels_sse2(void) {
    return NULL;
}

#endif
