/* The game's floating-point mode, and deem's own.

   deem computes with NaN and infinity on purpose, and its bits depend on rounding to nearest. So if
   the game has turned on traps or another rounding, deem switches to a mode without them while its
   own code runs. Two macros do all of it, and tests/embedding/conventions.py checks their use:

   - DEEM_FLOAT_SCOPE begins each public function that computes, and each task on another thread.
   - DEEM_CALL_GAME(call) surrounds each call of a function of the game's.

   Flush-to-zero is left as it is, since no result depends on it. With another compiler than GCC or
   Clang, or another processor than x86 or aarch64, the macros do nothing. */
#ifndef DEEM_BASE_FLOAT_MODE_H
#define DEEM_BASE_FLOAT_MODE_H

#include "base/compiler.h"
#include <stdbool.h>
#include <stdint.h>

typedef struct deem_float_mode {
    uint32_t status;     /* MXCSR, or FPSR */
    uint32_t control[7]; /* the x87 environment, or FPCR */
} deem_float_mode;

/* This thread's whole mode and flags, for handing them to another thread. */
deem_float_mode deem_float_get_mode(void);
void deem_float_set_mode(const deem_float_mode *mode);

float deem_round_int_to_float(int64_t value);

/* Gives the same result in any mode, so that reading a value needs no scope. */
static inline float deem_int_to_float(int64_t value) {
    const int64_t exact = INT64_C(1) << 24;
    return value >= -exact && value <= exact ? (float)value : deem_round_int_to_float(value);
}

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))

#define DEEM_FLOAT_X86

enum {
    DEEM_FLOAT_INEXACT = 0x20,
    DEEM_FLOAT_ALL_FLAGS = 0x3f,
    DEEM_SSE_TRAP_MASKS = 0x1f80,
    DEEM_SSE_ROUNDING = 0x6000,
    DEEM_X87_TRAP_MASKS = 0x3f,
    DEEM_X87_ROUNDING = 0xc00
};

static inline uint32_t deem_float_get_status(void) {
    uint32_t status;
    __asm__ volatile("stmxcsr %0" : "=m"(status) : : "memory");
    return status;
}

static inline void deem_float_set_status(uint32_t status) {
    __asm__ volatile("ldmxcsr %0" : : "m"(status) : "memory");
}

/* The C library may use x87 even where deem does not. */
static inline bool deem_float_mode_suits(uint32_t status) {
    uint16_t x87;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    return (status & (DEEM_SSE_TRAP_MASKS | DEEM_SSE_ROUNDING)) == DEEM_SSE_TRAP_MASKS &&
           (x87 & (DEEM_X87_TRAP_MASKS | DEEM_X87_ROUNDING)) == DEEM_X87_TRAP_MASKS;
}

#elif defined(__GNUC__) && defined(__aarch64__)

#define DEEM_FLOAT_AARCH64

enum {
    DEEM_FLOAT_INEXACT = 0x10,
    DEEM_FLOAT_ALL_FLAGS = 0x9f,
    DEEM_FPCR_TRAPS_AND_ROUNDING = 0xc09f00
};

static inline uint32_t deem_float_get_status(void) {
    uint64_t status;
    __asm__ volatile("mrs %0, fpsr" : "=r"(status) : : "memory");
    return (uint32_t)status;
}

static inline void deem_float_set_status(uint32_t status) {
    __asm__ volatile("msr fpsr, %0" : : "r"((uint64_t)status) : "memory");
}

static inline uint32_t deem_float_get_control(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return (uint32_t)control;
}

static inline bool deem_float_mode_suits(uint32_t status) {
    (void)status;
    return (deem_float_get_control() & DEEM_FPCR_TRAPS_AND_ROUNDING) == 0;
}

#endif

#if defined(DEEM_FLOAT_X86) || defined(DEEM_FLOAT_AARCH64)

/* Whether any thread has had to switch. Until one has, a callback costs just a test of this. */
extern DEEM_HIDDEN bool deem_float_ever_switched;

/* The first keeps this thread's mode as the game's. The second goes back to that mode, and returns
   false if the thread was in it already. */
void deem_float_switch_to_deem(void);
bool deem_float_switch_to_game(void);

typedef struct deem_float_scope {
    /* Whole words, since a compiler may load two narrower fields at once, which stalls. */
    uintptr_t switched;
    uintptr_t flags_to_clear;
    uintptr_t flags_unset; /* all that were not raised as it began */
} deem_float_scope;

static inline deem_float_scope deem_float_enter(uint32_t flags_to_restore) {
    uint32_t status = deem_float_get_status();
    if (DEEM_UNLIKELY(!deem_float_mode_suits(status))) {
        deem_float_switch_to_deem();
        return (deem_float_scope){.switched = true};
    }
    return (deem_float_scope){.flags_to_clear = flags_to_restore & ~status,
                              .flags_unset = DEEM_FLOAT_ALL_FLAGS & ~status};
}

static inline void deem_float_clear_flags(uint32_t flags) {
    uint32_t status = flags ? deem_float_get_status() : 0;
    if (status & flags) {
        deem_float_set_status(status & ~flags);
    }
}

static inline void deem_float_leave(const deem_float_scope *scope) {
    if (DEEM_UNLIKELY(scope->switched)) {
        deem_float_switch_to_game();
    } else {
        deem_float_clear_flags((uint32_t)scope->flags_to_clear);
    }
}

static inline void deem_float_return_from_game(const bool *switched) {
    if (*switched) {
        deem_float_switch_to_deem();
    }
}

#define DEEM_FLOAT_SCOPE_RESTORING(flags)                                                          \
    const deem_float_scope float_scope __attribute__((cleanup(deem_float_leave), unused)) =        \
        deem_float_enter(flags)

/* Until the block is left, by any way, deem's mode holds. The flags are then as they were. */
#define DEEM_FLOAT_SCOPE DEEM_FLOAT_SCOPE_RESTORING(DEEM_FLOAT_ALL_FLAGS)

/* The same for a function that runs the callbacks of act. Without a switch, their flags cannot be
   told from deem's, so all stay but "inexact". Scoring and formulas have scopes of their own. */
#define DEEM_FLOAT_SCOPE_OF_ACT DEEM_FLOAT_SCOPE_RESTORING(DEEM_FLOAT_INEXACT)

/* Within that scope, after think: puts the flags back as they were. A scope of think's own would do
   the same, but would read the mode once more, which is slow. */
#define DEEM_FLOAT_FORGET_THINK deem_float_clear_flags((uint32_t)float_scope.flags_unset)

/* If this is false, no callback needs a switch until the scope in hand ends. */
#define DEEM_FLOAT_MAY_SWITCH __atomic_load_n(&deem_float_ever_switched, __ATOMIC_RELAXED)

/* Has the value of the call. Its arguments are evaluated in the game's mode, so keep calls and
   arithmetic out of them. */
#define DEEM_CALL_GAME(...)                                                                        \
    (DEEM_UNLIKELY(DEEM_FLOAT_MAY_SWITCH) ? __extension__({                                        \
        const bool switched __attribute__((cleanup(deem_float_return_from_game), unused)) =        \
            deem_float_switch_to_game();                                                           \
        __VA_ARGS__;                                                                               \
    })                                                                                             \
                                          : (__VA_ARGS__))

#else

#define DEEM_FLOAT_SCOPE ((void)0)
#define DEEM_FLOAT_SCOPE_OF_ACT ((void)0)
#define DEEM_FLOAT_FORGET_THINK ((void)0)
#define DEEM_FLOAT_MAY_SWITCH false
#define DEEM_CALL_GAME(...) (__VA_ARGS__)

#endif

/* Stands for DEEM_CALL_GAME in a loop that has found DEEM_FLOAT_MAY_SWITCH false beforehand. */
#define DEEM_CALL_GAME_UNSWITCHED(...) (__VA_ARGS__)

#endif
