/* Which wide vectors an x86 processor has. */
#ifndef DEEM_SIMD_X86_H
#define DEEM_SIMD_X86_H

#include "curve/curve.h"

/* The compiler can build single functions for AVX2, and for AVX-512 unless it is GCC for Windows,
 * which cannot align the stack for such vectors. */
#if defined(__GNUC__) && defined(__SSE2__) && (defined(__x86_64__) || defined(__i386__)) &&        \
    !defined(DEEM_SSE2_BY_PRAGMA)
#define DEEM_X86_AVX2_KERNELS
#if defined(__x86_64__) && (!defined(_WIN32) || defined(__clang__))
#define DEEM_X86_AVX512_KERNEL
#endif
#endif

/* Each level has all that those before it have. */
typedef enum deem_x86_level {
    DEEM_X86_BASIC, /* also stands for any other kind of processor */
    DEEM_X86_AVX2,
    /* Before Ice Lake, using it lowers the core's clock for the rest of the game too. */
    DEEM_X86_EARLY_AVX512,
    DEEM_X86_AVX512
} deem_x86_level;

deem_x86_level deem_x86_level_here(void);

enum {
    DEEM_AVX512_WIDTH = 16
};

/* The kernel `respond`, for a count that is a multiple of DEEM_AVX512_WIDTH. */
void deem_avx512_respond(const deem_curve *curve, deem_range range, const float *raw, float *out,
                         size_t count);

#endif
