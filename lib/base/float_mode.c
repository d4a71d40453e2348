#include "base/float_mode.h"

#if defined(DEEM_FLOAT_X86)

deem_float_mode deem_float_get_mode(void) {
    deem_float_mode mode = {.status = deem_float_get_status()};
    /* Storing the x87 environment also turns its traps off, so they are put back. */
    __asm__ volatile("fnstenv %0\n\tfldcw %0" : "+m"(mode.control));
    return mode;
}

void deem_float_set_mode(const deem_float_mode *mode) {
    __asm__ volatile("fldenv %0" : : "m"(mode->control) : "memory");
    deem_float_set_status(mode->status);
}

static void set_mode_that_suits(const deem_float_mode *game) {
    uint16_t x87 = (uint16_t)((game->control[0] | DEEM_X87_TRAP_MASKS) & ~DEEM_X87_ROUNDING);
    __asm__ volatile("fnclex\n\tfldcw %0" : : "m"(x87) : "memory");
    deem_float_set_status((game->status | DEEM_SSE_TRAP_MASKS) & ~DEEM_SSE_ROUNDING);
}

#elif defined(DEEM_FLOAT_AARCH64)

static void set_float_control(uint64_t control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}

deem_float_mode deem_float_get_mode(void) {
    return (deem_float_mode){deem_float_get_status(), {deem_float_get_control()}};
}

void deem_float_set_mode(const deem_float_mode *mode) {
    set_float_control(mode->control[0]);
    deem_float_set_status(mode->status);
}

static void set_mode_that_suits(const deem_float_mode *game) {
    set_float_control(game->control[0] & ~DEEM_FPCR_TRAPS_AND_ROUNDING);
}

#else

deem_float_mode deem_float_get_mode(void) {
    return (deem_float_mode){0};
}

void deem_float_set_mode(const deem_float_mode *mode) {
    (void)mode;
}

#endif

#if defined(DEEM_FLOAT_X86) || defined(DEEM_FLOAT_AARCH64)

bool deem_float_ever_switched;

/* One mode for each thread is enough however calls nest, since it is read again whenever the
   game's code hands back to deem's. */
static _Thread_local struct {
    deem_float_mode game;
    bool switched;
} float_thread;

/* Neither is inlined, so that no arithmetic is moved across a switch, and so that a job system may
   resume a fiber on another thread. */
DEEM_NOINLINE void deem_float_switch_to_deem(void) {
    if (!__atomic_load_n(&deem_float_ever_switched, __ATOMIC_RELAXED)) {
        __atomic_store_n(&deem_float_ever_switched, true, __ATOMIC_RELAXED);
    }
    float_thread.game = deem_float_get_mode();
    float_thread.switched = true;
    set_mode_that_suits(&float_thread.game);
}

DEEM_NOINLINE bool deem_float_switch_to_game(void) {
    if (!float_thread.switched) {
        return false;
    }
    float_thread.switched = false;
    deem_float_set_mode(&float_thread.game);
    return true;
}

#endif

float deem_round_int_to_float(int64_t value) {
    DEEM_FLOAT_SCOPE;
    /* The compiler may move plain arithmetic out of the scope, but not accesses to a volatile. */
    volatile int64_t given = value;
    volatile float rounded = (float)given;
    return rounded;
}
