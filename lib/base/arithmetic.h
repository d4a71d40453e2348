/* Makes each floating-point operation round once, as it is written, whatever flags the game builds
   with, or else stops the build. It must come before any function, so the build includes it first
   in every file of the library, as the amalgamation does. */
#ifndef DEEM_BASE_ARITHMETIC_H
#define DEEM_BASE_ARITHMETIC_H

/* Unsound inputs travel as NaN, which these options let the compiler assume away. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(_M_FP_FAST)
#error "deem cannot be compiled with fast math; add -fno-fast-math (or /fp:precise) for its files"
#endif

_Static_assert(sizeof 0.1 == sizeof(double),
               "deem cannot be compiled with -fsingle-precision-constant");

/* Clang has no macro that tells of unsafe math, and does not know every pragma on every target. */
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
/* After -ffast-math -fno-finite-math-only it fuses multiplications whatever the pragmas say. Asking
   for exceptions is an error just then, and the message shows the comment. */
#if defined(__FMA__) && defined(__NO_MATH_ERRNO__)
#pragma float_control(except, on, push) /* deem's bits would differ: add -fno-fast-math */
#pragma float_control(pop)
#endif
#pragma float_control(precise, on)
#pragma clang fp reassociate(off)
#pragma STDC FP_CONTRACT OFF
#pragma clang diagnostic pop
#elif defined(__GNUC__) && (__GCC_IEC_559 == 0 || defined(__NO_TRAPPING_MATH__))
#pragma GCC optimize("no-unsafe-math-optimizations,no-associative-math,no-reciprocal-math")
#pragma GCC optimize("signed-zeros,trapping-math,fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* The x87 keeps more digits than a float or a double has, and so rounds differently. */
#if defined(__GNUC__) && (defined(__i386__) || defined(__x86_64__)) && !defined(__SSE2_MATH__)
#if defined(__clang__)
#error "deem would compute other bits on the x87; add -msse2 -mfpmath=sse for its files"
#else
#pragma GCC target("sse2,fpmath=sse")
#define DEEM_SSE2_BY_PRAGMA /* with which GCC 12 cannot compile <immintrin.h> */
#endif
#endif

#endif
