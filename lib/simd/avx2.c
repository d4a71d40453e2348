/* The kernels for AVX2, which are used only if the processor turns out to have it. They are most of
   the set for AVX-512 too. */
#include "simd/lanes.h"
#include "simd/x86.h"

#ifdef DEEM_X86_AVX2_KERNELS

#include <immintrin.h>

#define LANES_NAME(name) lanes_avx2_##name
#define LANES_TARGET __attribute__((target("avx2")))
#define LANES_WIDTH 8
#define LANES_SET DEEM_INSTRUCTIONS_AVX2

typedef __m256 lanes_float;
typedef __m256i lanes_int;
typedef __m256 lanes_mask;

LANES_INLINE lanes_float lanes_all(float value) {
    return _mm256_set1_ps(value);
}

LANES_INLINE lanes_float lanes_load(const float *from) {
    return _mm256_loadu_ps(from);
}

LANES_INLINE void lanes_store(float *to, lanes_float a) {
    _mm256_storeu_ps(to, a);
}

LANES_INLINE lanes_float lanes_add(lanes_float a, lanes_float b) {
    return _mm256_add_ps(a, b);
}

LANES_INLINE lanes_float lanes_sub(lanes_float a, lanes_float b) {
    return _mm256_sub_ps(a, b);
}

LANES_INLINE lanes_float lanes_mul(lanes_float a, lanes_float b) {
    lanes_float product = _mm256_mul_ps(a, b);
    LANES_KEEP_ROUNDED(product);
    return product;
}

LANES_INLINE lanes_float lanes_div(lanes_float a, lanes_float b) {
    return _mm256_div_ps(a, b);
}

LANES_INLINE lanes_float lanes_sqrt(lanes_float a) {
    return _mm256_sqrt_ps(a);
}

LANES_INLINE lanes_float lanes_abs(lanes_float a) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a);
}

LANES_INLINE lanes_float lanes_min(lanes_float a, lanes_float b) {
    return _mm256_min_ps(a, b);
}

LANES_INLINE lanes_float lanes_max(lanes_float a, lanes_float b) {
    return _mm256_max_ps(a, b);
}

LANES_INLINE float lanes_greatest(lanes_float a) {
    __m128 half = _mm_max_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    half = _mm_max_ps(half, _mm_movehl_ps(half, half));
    return _mm_cvtss_f32(_mm_max_ss(half, _mm_movehdup_ps(half)));
}

LANES_INLINE lanes_mask lanes_less(lanes_float a, lanes_float b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

LANES_INLINE lanes_mask lanes_at_most(lanes_float a, lanes_float b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

LANES_INLINE lanes_mask lanes_equal(lanes_float a, lanes_float b) {
    return _mm256_cmp_ps(a, b, _CMP_EQ_OQ);
}

LANES_INLINE lanes_mask lanes_unordered(lanes_float a, lanes_float b) {
    return _mm256_cmp_ps(a, b, _CMP_UNORD_Q);
}

LANES_INLINE lanes_mask lanes_both(lanes_mask a, lanes_mask b) {
    return _mm256_and_ps(a, b);
}

LANES_INLINE lanes_mask lanes_either(lanes_mask a, lanes_mask b) {
    return _mm256_or_ps(a, b);
}

LANES_INLINE uint32_t lanes_truths(lanes_mask mask) {
    return (uint32_t)_mm256_movemask_ps(mask);
}

LANES_INLINE lanes_float lanes_select(lanes_mask mask, lanes_float a, lanes_float b) {
    return _mm256_blendv_ps(b, a, mask);
}

LANES_INLINE lanes_float lanes_keep(lanes_mask mask, lanes_float a) {
    return _mm256_and_ps(mask, a);
}

LANES_INLINE lanes_float lanes_drop(lanes_mask mask, lanes_float a) {
    return _mm256_andnot_ps(mask, a);
}

LANES_INLINE lanes_float lanes_poison(lanes_mask mask, lanes_float a) {
    return _mm256_or_ps(mask, a);
}

LANES_INLINE lanes_int lanes_int_all(uint32_t value) {
    return _mm256_set1_epi32((int)value);
}

LANES_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b) {
    return _mm256_add_epi32(a, b);
}

LANES_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b) {
    return _mm256_sub_epi32(a, b);
}

LANES_INLINE lanes_int lanes_int_count(lanes_int a, lanes_mask mask) {
    return _mm256_sub_epi32(a, _mm256_castps_si256(mask));
}

LANES_INLINE lanes_int lanes_to_exponent(lanes_int a) {
    return _mm256_slli_epi32(a, 23);
}

LANES_INLINE lanes_int lanes_from_exponent(lanes_int a) {
    return _mm256_srai_epi32(a, 23);
}

LANES_INLINE lanes_float lanes_convert(lanes_int a) {
    return _mm256_cvtepi32_ps(a);
}

LANES_INLINE lanes_int lanes_bits(lanes_float a) {
    return _mm256_castps_si256(a);
}

LANES_INLINE lanes_float lanes_from_bits(lanes_int a) {
    return _mm256_castsi256_ps(a);
}

LANES_INLINE lanes_float lanes_gather(const float *table, lanes_int index) {
    return _mm256_i32gather_ps(table, index, sizeof *table);
}

LANES_INLINE lanes_float lanes_pick(const float *table, lanes_int index) {
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), index);
}

LANES_INLINE lanes_float lanes_pick_of_four(const float *table, lanes_int index) {
    __m128 four = _mm_loadu_ps(table);
    return _mm256_permutevar_ps(_mm256_set_m128(four, four), index);
}

#include "simd/lanes_kernels.h"

const deem_kernels *deem_kernels_avx2(void) {
    return deem_x86_level_here() != DEEM_X86_BASIC ? &lanes_kernels : NULL;
}

#ifdef DEEM_X86_AVX512_KERNEL

static DEEM_NOINLINE void respond_to_long_column(const deem_curve *curve, deem_range range,
                                                 const float *raw, float *out, size_t count) {
    size_t wide = (count + DEEM_LANES - 1) / DEEM_AVX512_WIDTH * DEEM_AVX512_WIDTH;
    deem_avx512_respond(curve, range, raw, out, wide);
    if (wide < count) {
        lanes_respond(curve, range, raw + wide, out + wide, count - wide);
    }
}

/* A column's padding is narrower than AVX-512's vectors, so its last rows may need a second call.
   On a short column, such as a game mostly has, that would cost more than the first call saves. */
static void respond_with_avx512(const deem_curve *curve, deem_range range, const float *raw,
                                float *out, size_t count) {
    if (count < (size_t)4 * DEEM_AVX512_WIDTH) {
        lanes_respond(curve, range, raw, out, count);
    } else {
        respond_to_long_column(curve, range, raw, out, count);
    }
}

const deem_kernels *deem_kernels_avx512(void) {
    static const deem_kernels kernels = LANES_TABLE(DEEM_INSTRUCTIONS_AVX512, respond_with_avx512);
    deem_x86_level level = deem_x86_level_here();
    return level == DEEM_X86_EARLY_AVX512 || level == DEEM_X86_AVX512 ? &kernels : NULL;
}

#endif

#undef LANES_NAME
#undef LANES_TARGET
#undef LANES_WIDTH
#undef LANES_SET

#else

const deem_kernels *deem_kernels_avx2(void) {
    return NULL;
}

#endif

#ifndef DEEM_X86_AVX512_KERNEL

const deem_kernels *deem_kernels_avx512(void) {
    return NULL;
}

#endif
