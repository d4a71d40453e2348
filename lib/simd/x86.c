#include "simd/x86.h"

#ifdef DEEM_X86_AVX2_KERNELS

#include <cpuid.h>

/* The system must also save the wide registers when it switches tasks. */
deem_x86_level deem_x86_level_here(void) {
    const unsigned basics = bit_OSXSAVE | bit_AVX;
    const unsigned xmm_and_ymm = 0x06;
    const unsigned masks_and_zmm = 0xe0;
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basics) != basics) {
        return DEEM_X86_BASIC;
    }
    unsigned saved = 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if ((saved & xmm_and_ymm) != xmm_and_ymm || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
        !(b & bit_AVX2)) {
        return DEEM_X86_BASIC;
    }
    if ((saved & masks_and_zmm) != masks_and_zmm || !(b & bit_AVX512F)) {
        return DEEM_X86_AVX2;
    }
    /* No kernel uses VBMI2. It came with Ice Lake and Zen 4, and so tells the generations apart. */
    return c & bit_AVX512VBMI2 ? DEEM_X86_AVX512 : DEEM_X86_EARLY_AVX512;
}

#else

deem_x86_level deem_x86_level_here(void) {
    return DEEM_X86_BASIC;
}

#endif
