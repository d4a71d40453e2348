/* Requires that every instruction set gives the bits that plain C gives a single value, for every
   form of curve, down columns of many lengths, and stays within their padding. It prints TAP, and
   needs neither Check nor files, so it can run under Node and on the bare machine of bochs.sh. */
#include "base/hash.h"
#include "base/memory.h"
#include "curve/form.h"
#include "simd/kernels.h"
#include <stdio.h>
#include <stdlib.h>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    LONGEST = 300,
    ROOM = LONGEST + 4 * DEEM_LANES,
    POINTS = 20
};

static const char *const set_names[] = {"",     "plain C", "SSE2",   "AVX2",
                                        "NEON", "AVX-512", "SIMD128"};
static const size_t lengths[] = {1, 7, 9, 63, 64, 65, 72, 73, 79, 80, 256, 257, 265, LONGEST};
static const deem_range ranges[] = {{0, 1}, {1.5F, -0.25F}, {0, 0.5F}, {-FLT_MAX, FLT_MAX}};

static const deem_point jump_beside_zero[] = {{.x = 1e-35F, .y = 0.2F}, {.x = 1e-35F, .y = 0.9F}};
static const deem_point steepest_start[] = {{.x = 0, .y = 1e-6F}, {.x = 0x1p-30F, .y = 1}};

static const deem_shape shapes[] = {
    {DEEM_CURVE_LINEAR, .slope = -0.8F, .y_shift = 1},
    {DEEM_CURVE_LINEAR, .slope = 2, .x_shift = 0.3F},
    {DEEM_CURVE_POLYNOMIAL, .slope = 0.9F, .exponent = 2, .y_shift = 0.1F},
    {DEEM_CURVE_POLYNOMIAL, .slope = -4, .exponent = 2, .x_shift = 0.5F, .y_shift = 1},
    {DEEM_CURVE_POLYNOMIAL, .slope = -0.9F, .exponent = 3, .y_shift = 1},
    {DEEM_CURVE_POLYNOMIAL, .slope = 4, .exponent = 3, .x_shift = 0.5F, .y_shift = 0.5F},
    {DEEM_CURVE_POLYNOMIAL, .slope = 1, .exponent = 13},
    {DEEM_CURVE_POLYNOMIAL, .slope = 0.9F, .exponent = 1.7F, .x_shift = 0.1F, .y_shift = 0.1F},
    {DEEM_CURVE_LOGISTIC, .slope = 0.9F, .exponent = 1, .y_shift = 0.1F},
    {DEEM_CURVE_LOGISTIC, .slope = 1, .exponent = 0x1p20F, .x_shift = -0.5F},
    {DEEM_CURVE_LINEAR, .slope = 0x1p20F, .y_shift = 1e-6F},
    {DEEM_CURVE_LINEAR, .slope = -0x1p20F, .x_shift = 0x1p-40F, .y_shift = 1e-6F},
    {DEEM_CURVE_LOGIT, .slope = 1, .exponent = 1},
    {DEEM_CURVE_NORMAL, .slope = 1, .exponent = 1},
    {DEEM_CURVE_SINE, .slope = 1, .exponent = 1, .x_shift = 0.2F},
    {DEEM_CURVE_EXPONENTIAL, .slope = 1, .exponent = 3},
    {DEEM_CURVE_SMOOTHSTEP, .slope = 0.9F, .exponent = 1, .x_shift = 0.1F},
    {DEEM_CURVE_STEP, .threshold = 0.5F, .below = 0.2F, .above = 0.7F},
    {DEEM_CURVE_LINEAR, .slope = 1e9F, .x_shift = 0.5F},
    {DEEM_CURVE_PIECEWISE, .points = jump_beside_zero, .point_count = COUNT_OF(jump_beside_zero)},
    {DEEM_CURVE_PIECEWISE, .points = steepest_start, .point_count = COUNT_OF(steepest_start)},
    {DEEM_CURVE_PIECEWISE, .point_count = 2},
    {DEEM_CURVE_PIECEWISE, .point_count = 4},
    {DEEM_CURVE_PIECEWISE, .point_count = 5},
    {DEEM_CURVE_PIECEWISE, .point_count = 7},
    {DEEM_CURVE_PIECEWISE, .point_count = 7, .interpolation = DEEM_INTERPOLATION_SMOOTH},
    {DEEM_CURVE_PIECEWISE, .point_count = POINTS, .interpolation = DEEM_INTERPOLATION_SMOOTH}};

static uint64_t stream;

static float random_unit(void) {
    return (float)deem_random_unit(&stream);
}

static float random_raw(void) {
    static const float edges[] = {0,      -0.0F,   1,       0.5F,     1e-40F,    -1e-40F,
                                  1e-30F, FLT_MIN, FLT_MAX, INFINITY, -INFINITY, NAN};
    size_t pick = (size_t)(deem_random_unit(&stream) * 60);
    return pick < COUNT_OF(edges) ? edges[pick] : random_unit() * 1.5F - 0.25F;
}

static void flush_to_zero(bool on) {
#if defined(__SSE2__)
    _mm_setcsr((_mm_getcsr() & ~0x8040U) | (on ? 0x8040U : 0));
#else
    (void)on;
#endif
}

static bool same_bits(float a, float b) {
    uint32_t bits[2];
    memcpy(&bits[0], &a, sizeof a);
    memcpy(&bits[1], &b, sizeof b);
    return bits[0] == bits[1] || (isnan(a) && isnan(b));
}

/* The column begins at any alignment. */
static bool agrees_on_column(const deem_kernels *kernels, const deem_curve *curve, deem_range range,
                             size_t count) {
    float raw[ROOM];
    float expected[ROOM];
    float got[ROOM];
    for (size_t i = 0; i < ROOM; i++) {
        raw[i] = random_raw();
        expected[i] = got[i] = random_unit();
    }
    size_t first = (size_t)(deem_random_unit(&stream) * DEEM_LANES);
    for (size_t i = first; i < first + count; i++) {
        expected[i] = deem_curve_apply(curve, deem_range_apply(range, raw[i]));
    }
    flush_to_zero(random_unit() < 0.5F);
    kernels->respond(curve, range, raw + first, got + first, count);
    flush_to_zero(false);
    size_t padded = (count + DEEM_LANES - 1) / DEEM_LANES * DEEM_LANES;
    for (size_t i = 0; i < ROOM; i++) {
        bool is_padding = i >= first + count && i < first + padded;
        if (!is_padding && !same_bits(got[i], expected[i])) {
            printf("# form %d, row %d of %d: %a gave %a, not %a\n", (int)curve->form,
                   (int)i - (int)first, (int)count, (double)raw[i], (double)got[i],
                   (double)expected[i]);
            return false;
        }
    }
    return true;
}

static const deem_curve *compile_shape(deem_arena *arena, deem_shape shape) {
    deem_point points[POINTS];
    for (size_t i = 0; i < shape.point_count; i++) {
        points[i] = (deem_point){(float)i / (float)(shape.point_count - 1), random_unit(), 0, 0};
    }
    shape.points = shape.points || shape.point_count == 0 ? shape.points : points;
    return deem_curve_compile(arena, &shape);
}

static bool agrees_on_every_form(const deem_kernels *kernels, deem_arena *arena) {
    uint32_t forms = 0;
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        const deem_curve *curve = compile_shape(arena, shapes[shape]);
        for (size_t i = 0; i < COUNT_OF(lengths) * COUNT_OF(ranges); i++) {
            if (!curve || !agrees_on_column(kernels, curve, ranges[i % COUNT_OF(ranges)],
                                            lengths[i / COUNT_OF(ranges)])) {
                return false;
            }
            forms |= 1U << curve->form;
        }
    }
    if (forms != (2U << DEEM_FORM_PRECISE) - 1) {
        printf("# the shapes reach only the forms %#x\n", (unsigned)forms);
        return false;
    }
    return true;
}

int main(void) {
    deem_allocator allocator;
    deem_arena arena;
    (void)deem_allocator_init(&allocator, NULL);
    deem_arena_init(&arena, &allocator);
    printf("1..%d\n# the default is %s\n", (int)COUNT_OF(set_names) - DEEM_INSTRUCTIONS_PLAIN,
           set_names[deem_kernels_find(DEEM_INSTRUCTIONS_BEST)->instruction_set]);
    for (size_t set = DEEM_INSTRUCTIONS_PLAIN; set < COUNT_OF(set_names); set++) {
        const deem_kernels *kernels = deem_kernels_find((deem_instruction_set)set);
        bool failed = kernels && !agrees_on_every_form(kernels, &arena);
        printf("%s %d - %s gives the bits of single values%s\n", failed ? "not ok" : "ok",
               (int)set - DEEM_INSTRUCTIONS_PLAIN + 1, set_names[set],
               kernels ? "" : " # SKIP this machine or build lacks it");
    }
    deem_arena_free(&arena);
    return EXIT_SUCCESS;
}
