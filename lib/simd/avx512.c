/* Curves in AVX-512, for the long columns that avx2.c hands over. The other kernels do too little
   arithmetic for each load and store to gain by wider vectors. */
#include "simd/lanes.h"
#include "simd/x86.h"

#ifdef DEEM_X86_AVX512_KERNEL

#include <immintrin.h>

#define LANES_NAME(name) lanes_avx512_##name
/* These versions count the width as a feature of its own, which Zig turns off. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21
#define LANES_TARGET __attribute__((target("avx512f,evex512")))
#else
#define LANES_TARGET __attribute__((target("avx512f")))
#endif
#define LANES_WIDTH DEEM_AVX512_WIDTH

typedef __m512 lanes_float;
typedef __m512i lanes_int;
typedef __mmask16 lanes_mask;

LANES_INLINE lanes_float lanes_all(float value) {
    return _mm512_set1_ps(value);
}

LANES_INLINE lanes_float lanes_load(const float *from) {
    return _mm512_loadu_ps(from);
}

LANES_INLINE void lanes_store(float *to, lanes_float a) {
    _mm512_storeu_ps(to, a);
}

LANES_INLINE lanes_float lanes_add(lanes_float a, lanes_float b) {
    return _mm512_add_ps(a, b);
}

LANES_INLINE lanes_float lanes_sub(lanes_float a, lanes_float b) {
    return _mm512_sub_ps(a, b);
}

/* AVX-512 brings fused multiply-add with it, whatever flags the host builds with. */
LANES_INLINE lanes_float lanes_mul(lanes_float a, lanes_float b) {
    lanes_float product = _mm512_mul_ps(a, b);
    __asm__("" : "+v"(product));
    return product;
}

LANES_INLINE lanes_float lanes_div(lanes_float a, lanes_float b) {
    return _mm512_div_ps(a, b);
}

LANES_INLINE lanes_float lanes_abs(lanes_float a) {
    return _mm512_abs_ps(a);
}

LANES_INLINE lanes_float lanes_min(lanes_float a, lanes_float b) {
    return _mm512_min_ps(a, b);
}

LANES_INLINE lanes_float lanes_max(lanes_float a, lanes_float b) {
    return _mm512_max_ps(a, b);
}

LANES_INLINE lanes_mask lanes_less(lanes_float a, lanes_float b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

LANES_INLINE lanes_mask lanes_at_most(lanes_float a, lanes_float b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

LANES_INLINE lanes_mask lanes_unordered(lanes_float a, lanes_float b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_UNORD_Q);
}

LANES_INLINE lanes_float lanes_select(lanes_mask mask, lanes_float a, lanes_float b) {
    return _mm512_mask_mov_ps(b, mask, a);
}

LANES_INLINE lanes_float lanes_keep(lanes_mask mask, lanes_float a) {
    return _mm512_maskz_mov_ps(mask, a);
}

LANES_INLINE lanes_float lanes_drop(lanes_mask mask, lanes_float a) {
    return _mm512_mask_mov_ps(a, mask, _mm512_setzero_ps());
}

LANES_INLINE lanes_float lanes_poison(lanes_mask mask, lanes_float a) {
    return _mm512_mask_mov_ps(a, mask, _mm512_castsi512_ps(_mm512_set1_epi32(-1)));
}

LANES_INLINE lanes_int lanes_int_all(uint32_t value) {
    return _mm512_set1_epi32((int)value);
}

LANES_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b) {
    return _mm512_add_epi32(a, b);
}

LANES_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b) {
    return _mm512_sub_epi32(a, b);
}

LANES_INLINE lanes_int lanes_int_count(lanes_int a, lanes_mask mask) {
    return _mm512_mask_add_epi32(a, mask, a, _mm512_set1_epi32(1));
}

LANES_INLINE lanes_int lanes_to_exponent(lanes_int a) {
    return _mm512_slli_epi32(a, 23);
}

LANES_INLINE lanes_int lanes_from_exponent(lanes_int a) {
    return _mm512_srai_epi32(a, 23);
}

LANES_INLINE lanes_float lanes_convert(lanes_int a) {
    return _mm512_cvtepi32_ps(a);
}

LANES_INLINE lanes_int lanes_bits(lanes_float a) {
    return _mm512_castps_si512(a);
}

LANES_INLINE lanes_float lanes_from_bits(lanes_int a) {
    return _mm512_castsi512_ps(a);
}

LANES_INLINE lanes_float lanes_gather(const float *table, lanes_int index) {
    return _mm512_i32gather_ps(index, table, sizeof *table);
}

LANES_INLINE lanes_float lanes_pick(const float *table, lanes_int index) {
    return _mm512_permutexvar_ps(index, _mm512_castps256_ps512(_mm256_loadu_ps(table)));
}

LANES_INLINE lanes_float lanes_pick_of_four(const float *table, lanes_int index) {
    return lanes_pick(table, index);
}

#include "simd/lanes_respond.h"

void deem_avx512_respond(const deem_curve *curve, deem_range range, const float *raw, float *out,
                         size_t count) {
    lanes_respond(curve, range, raw, out, count);
}

#undef LANES_NAME
#undef LANES_TARGET
#undef LANES_WIDTH

#endif
