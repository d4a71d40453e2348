/* The kernels for WebAssembly's SIMD128. A module cannot ask what its host has, so they are there
   only if the compiler was given -msimd128. */
#include "simd/lanes.h"

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#define LANES_NAME(name) lanes_simd128_##name
#define LANES_TARGET
#define LANES_WIDTH 4
#define LANES_SET DEEM_INSTRUCTIONS_SIMD128

typedef v128_t lanes_float;
typedef v128_t lanes_int;
typedef v128_t lanes_mask;

LANES_INLINE lanes_float lanes_all(float value) {
    return wasm_f32x4_splat(value);
}

LANES_INLINE lanes_float lanes_load(const float *from) {
    return wasm_v128_load(from);
}

LANES_INLINE void lanes_store(float *to, lanes_float a) {
    wasm_v128_store(to, a);
}

LANES_INLINE lanes_float lanes_add(lanes_float a, lanes_float b) {
    return wasm_f32x4_add(a, b);
}

LANES_INLINE lanes_float lanes_sub(lanes_float a, lanes_float b) {
    return wasm_f32x4_sub(a, b);
}

LANES_INLINE lanes_float lanes_mul(lanes_float a, lanes_float b) {
    return wasm_f32x4_mul(a, b);
}

LANES_INLINE lanes_float lanes_div(lanes_float a, lanes_float b) {
    return wasm_f32x4_div(a, b);
}

LANES_INLINE lanes_float lanes_sqrt(lanes_float a) {
    return wasm_f32x4_sqrt(a);
}

LANES_INLINE lanes_float lanes_abs(lanes_float a) {
    return wasm_f32x4_abs(a);
}

/* The "pseudo" minimum and maximum are one instruction on x86, where the true ones take eight. */
LANES_INLINE lanes_float lanes_min(lanes_float a, lanes_float b) {
    return wasm_f32x4_pmin(b, a);
}

LANES_INLINE lanes_float lanes_max(lanes_float a, lanes_float b) {
    return wasm_f32x4_pmax(b, a);
}

LANES_INLINE float lanes_greatest(lanes_float a) {
    a = lanes_max(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return wasm_f32x4_extract_lane(lanes_max(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2)), 0);
}

LANES_INLINE lanes_mask lanes_less(lanes_float a, lanes_float b) {
    return wasm_f32x4_lt(a, b);
}

LANES_INLINE lanes_mask lanes_at_most(lanes_float a, lanes_float b) {
    return wasm_f32x4_le(a, b);
}

LANES_INLINE lanes_mask lanes_equal(lanes_float a, lanes_float b) {
    return wasm_f32x4_eq(a, b);
}

LANES_INLINE lanes_mask lanes_unordered(lanes_float a, lanes_float b) {
    return wasm_v128_or(wasm_f32x4_ne(a, a), wasm_f32x4_ne(b, b));
}

LANES_INLINE lanes_mask lanes_both(lanes_mask a, lanes_mask b) {
    return wasm_v128_and(a, b);
}

LANES_INLINE lanes_mask lanes_either(lanes_mask a, lanes_mask b) {
    return wasm_v128_or(a, b);
}

LANES_INLINE uint32_t lanes_truths(lanes_mask mask) {
    return (uint32_t)wasm_i32x4_bitmask(mask);
}

LANES_INLINE lanes_float lanes_select(lanes_mask mask, lanes_float a, lanes_float b) {
    return wasm_v128_bitselect(a, b, mask);
}

LANES_INLINE lanes_float lanes_keep(lanes_mask mask, lanes_float a) {
    return wasm_v128_and(a, mask);
}

LANES_INLINE lanes_float lanes_drop(lanes_mask mask, lanes_float a) {
    return wasm_v128_andnot(a, mask);
}

LANES_INLINE lanes_float lanes_poison(lanes_mask mask, lanes_float a) {
    return wasm_v128_or(a, mask);
}

LANES_INLINE lanes_int lanes_int_all(uint32_t value) {
    return wasm_i32x4_splat((int32_t)value);
}

LANES_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b) {
    return wasm_i32x4_add(a, b);
}

LANES_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b) {
    return wasm_i32x4_sub(a, b);
}

LANES_INLINE lanes_int lanes_int_count(lanes_int a, lanes_mask mask) {
    return wasm_i32x4_sub(a, mask);
}

LANES_INLINE lanes_int lanes_to_exponent(lanes_int a) {
    return wasm_i32x4_shl(a, 23);
}

LANES_INLINE lanes_int lanes_from_exponent(lanes_int a) {
    return wasm_i32x4_shr(a, 23);
}

LANES_INLINE lanes_float lanes_convert(lanes_int a) {
    return wasm_f32x4_convert_i32x4(a);
}

LANES_INLINE lanes_int lanes_bits(lanes_float a) {
    return a;
}

LANES_INLINE lanes_float lanes_from_bits(lanes_int a) {
    return a;
}

LANES_INLINE lanes_float lanes_gather(const float *table, lanes_int index) {
    return wasm_f32x4_make(
        table[wasm_i32x4_extract_lane(index, 0)], table[wasm_i32x4_extract_lane(index, 1)],
        table[wasm_i32x4_extract_lane(index, 2)], table[wasm_i32x4_extract_lane(index, 3)]);
}

/* The places of the four bytes of each float. */
LANES_INLINE v128_t simd128_byte_places(lanes_int index) {
    return wasm_i32x4_add(wasm_i32x4_mul(index, lanes_int_all(0x04040404)),
                          lanes_int_all(0x03020100));
}

LANES_INLINE lanes_float lanes_pick_of_four(const float *table, lanes_int index) {
    return wasm_i8x16_swizzle(lanes_load(table), simd128_byte_places(index));
}

/* A swizzle gives 0 for a place past its 16 bytes, so each half of the table adds only its own. */
LANES_INLINE lanes_float lanes_pick(const float *table, lanes_int index) {
    v128_t upper_places = wasm_v128_xor(simd128_byte_places(index), lanes_int_all(0x10101010));
    return wasm_v128_or(lanes_pick_of_four(table, index),
                        wasm_i8x16_swizzle(lanes_load(table + LANES_WIDTH), upper_places));
}

#include "simd/lanes_kernels.h"

const deem_kernels *deem_kernels_simd128(void) {
    return &lanes_kernels;
}

#undef LANES_NAME
#undef LANES_TARGET
#undef LANES_WIDTH
#undef LANES_SET

#else

const deem_kernels *deem_kernels_simd128(void) {
    return NULL;
}

#endif
