/* The kernels for NEON, on 64-bit ARM: the 32-bit kind cannot divide. */
#include "simd/lanes.h"

#if defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)

#include <arm_neon.h>

#define LANES_NAME(name) lanes_neon_##name
#define LANES_TARGET
#define LANES_WIDTH 4
#define LANES_SET DEEM_INSTRUCTIONS_NEON

typedef float32x4_t lanes_float;
typedef uint32x4_t lanes_int;
typedef uint32x4_t lanes_mask;

LANES_INLINE lanes_float lanes_all(float value) {
    return vdupq_n_f32(value);
}

LANES_INLINE lanes_float lanes_load(const float *from) {
    return vld1q_f32(from);
}

LANES_INLINE void lanes_store(float *to, lanes_float a) {
    vst1q_f32(to, a);
}

LANES_INLINE lanes_float lanes_add(lanes_float a, lanes_float b) {
    return vaddq_f32(a, b);
}

LANES_INLINE lanes_float lanes_sub(lanes_float a, lanes_float b) {
    return vsubq_f32(a, b);
}

LANES_INLINE lanes_float lanes_mul(lanes_float a, lanes_float b) {
    lanes_float product = vmulq_f32(a, b);
    LANES_KEEP_ROUNDED(product);
    return product;
}

LANES_INLINE lanes_float lanes_div(lanes_float a, lanes_float b) {
    return vdivq_f32(a, b);
}

LANES_INLINE lanes_float lanes_sqrt(lanes_float a) {
    return vsqrtq_f32(a);
}

LANES_INLINE lanes_float lanes_abs(lanes_float a) {
    return vabsq_f32(a);
}

LANES_INLINE lanes_float lanes_min(lanes_float a, lanes_float b) {
    return vminq_f32(a, b);
}

LANES_INLINE lanes_float lanes_max(lanes_float a, lanes_float b) {
    return vmaxq_f32(a, b);
}

LANES_INLINE float lanes_greatest(lanes_float a) {
    return vmaxvq_f32(a);
}

LANES_INLINE lanes_mask lanes_less(lanes_float a, lanes_float b) {
    return vcltq_f32(a, b);
}

LANES_INLINE lanes_mask lanes_at_most(lanes_float a, lanes_float b) {
    return vcleq_f32(a, b);
}

LANES_INLINE lanes_mask lanes_equal(lanes_float a, lanes_float b) {
    return vceqq_f32(a, b);
}

LANES_INLINE lanes_mask lanes_unordered(lanes_float a, lanes_float b) {
    return vmvnq_u32(vandq_u32(vceqq_f32(a, a), vceqq_f32(b, b)));
}

LANES_INLINE lanes_mask lanes_both(lanes_mask a, lanes_mask b) {
    return vandq_u32(a, b);
}

LANES_INLINE lanes_mask lanes_either(lanes_mask a, lanes_mask b) {
    return vorrq_u32(a, b);
}

LANES_INLINE uint32_t lanes_truths(lanes_mask mask) {
    static const uint32_t bits[LANES_WIDTH] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(bits)));
}

LANES_INLINE lanes_float lanes_select(lanes_mask mask, lanes_float a, lanes_float b) {
    return vbslq_f32(mask, a, b);
}

LANES_INLINE lanes_float lanes_keep(lanes_mask mask, lanes_float a) {
    return vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a), mask));
}

LANES_INLINE lanes_float lanes_drop(lanes_mask mask, lanes_float a) {
    return vreinterpretq_f32_u32(vbicq_u32(vreinterpretq_u32_f32(a), mask));
}

LANES_INLINE lanes_float lanes_poison(lanes_mask mask, lanes_float a) {
    return vreinterpretq_f32_u32(vorrq_u32(vreinterpretq_u32_f32(a), mask));
}

LANES_INLINE lanes_int lanes_int_all(uint32_t value) {
    return vdupq_n_u32(value);
}

LANES_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b) {
    return vaddq_u32(a, b);
}

LANES_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b) {
    return vsubq_u32(a, b);
}

LANES_INLINE lanes_int lanes_int_count(lanes_int a, lanes_mask mask) {
    return vsubq_u32(a, mask);
}

LANES_INLINE lanes_int lanes_to_exponent(lanes_int a) {
    return vshlq_n_u32(a, 23);
}

LANES_INLINE lanes_int lanes_from_exponent(lanes_int a) {
    return vreinterpretq_u32_s32(vshrq_n_s32(vreinterpretq_s32_u32(a), 23));
}

LANES_INLINE lanes_float lanes_convert(lanes_int a) {
    return vcvtq_f32_s32(vreinterpretq_s32_u32(a));
}

LANES_INLINE lanes_int lanes_bits(lanes_float a) {
    return vreinterpretq_u32_f32(a);
}

LANES_INLINE lanes_float lanes_from_bits(lanes_int a) {
    return vreinterpretq_f32_u32(a);
}

LANES_INLINE lanes_float lanes_gather(const float *table, lanes_int index) {
    const float found[LANES_WIDTH] = {
        table[vgetq_lane_u32(index, 0)], table[vgetq_lane_u32(index, 1)],
        table[vgetq_lane_u32(index, 2)], table[vgetq_lane_u32(index, 3)]};
    return vld1q_f32(found);
}

LANES_INLINE lanes_float lanes_pick(const float *table, lanes_int index) {
    uint8x16x2_t bytes = {{vreinterpretq_u8_f32(vld1q_f32(table)),
                           vreinterpretq_u8_f32(vld1q_f32(table + LANES_WIDTH))}};
    /* The places of the four bytes of each float. */
    uint32x4_t places = vmlaq_n_u32(vdupq_n_u32(0x03020100), index, 0x04040404);
    return vreinterpretq_f32_u8(vqtbl2q_u8(bytes, vreinterpretq_u8_u32(places)));
}

LANES_INLINE lanes_float lanes_pick_of_four(const float *table, lanes_int index) {
    return lanes_pick(table, index);
}

#include "simd/lanes_kernels.h"

const deem_kernels *deem_kernels_neon(void) {
    return &lanes_kernels;
}

#undef LANES_NAME
#undef LANES_TARGET
#undef LANES_WIDTH
#undef LANES_SET

#else

const deem_kernels *deem_kernels_neon(void) {
    return NULL;
}

#endif
