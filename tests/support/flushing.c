#include "support/support.h"

#if defined(__SSE2__)
#include <xmmintrin.h>

bool set_flushing(bool on) {
    const unsigned results_and_operands = 0x8040;
    _mm_setcsr((_mm_getcsr() & ~results_and_operands) | (on ? results_and_operands : 0));
    return true;
}
#elif defined(__aarch64__) && defined(__GNUC__)
bool set_flushing(bool on) {
    const uint64_t flush = UINT64_C(1) << 24;
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"((control & ~flush) | (on ? flush : 0)) : "memory");
    return true;
}
#else
bool set_flushing(bool on) {
    return !on;
}
#endif
