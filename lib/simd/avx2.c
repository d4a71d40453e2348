/* The kernels for AVX2, which are used only if the processor turns out to have it. */
#include "simd/lanes.h"

#if defined(__GNUC__) && defined(__SSE2__) && (defined(__x86_64__) || defined(__i386__)) &&        \
    !defined(DEEM_SSE2_BY_PRAGMA)

#include <cpuid.h>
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

#include "simd/lanes_kernels.h"

/* The system must also save the wide registers when it switches tasks. */
static bool avx2_is_usable(void) {
    const unsigned basics = bit_OSXSAVE | bit_AVX;
    const unsigned saves_xmm_and_ymm = 6;
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basics) != basics) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & saves_xmm_and_ymm) == saves_xmm_and_ymm &&
           __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}

const deem_kernels *deem_kernels_avx2(void) {
    return avx2_is_usable() ? &lanes_kernels : NULL;
}

#undef LANES_NAME
#undef LANES_TARGET
#undef LANES_WIDTH
#undef LANES_SET

#else

const deem_kernels *deem_kernels_avx2(void) {
    return NULL;
}

#endif
