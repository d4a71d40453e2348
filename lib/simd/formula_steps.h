/* The steps that a formula is compiled to. They work on a stack, in postfix order: a step takes its
   arguments off the top, and leaves its result there. formula/operations.c has a row for each. */
#ifndef DEEM_SIMD_FORMULA_STEPS_H
#define DEEM_SIMD_FORMULA_STEPS_H

#include "curve/curve.h"

/* These values feed the hashes that snapshots and traces store. Add new ones at the end. */
typedef enum deem_operation {
    /* These take nothing off the stack. */
    DEEM_OP_NUMBER,
    DEEM_OP_WHOLE, /* a whole literal, which can be compared exactly */
    DEEM_OP_BOOL,
    DEEM_OP_TEXT,
    DEEM_OP_INPUT,

    /* Each of these follows an argument of `and`, `or`, `if` or `otherwise`, and adds nothing to
       the stack. A single value jumps from there past what it does not need. A column ignores them,
       works out every argument, and lets the operation that follows choose in each row. */
    DEEM_OP_AND_TEST,
    DEEM_OP_OR_TEST,
    DEEM_OP_IF_TEST,
    DEEM_OP_ELSE,
    DEEM_OP_OTHERWISE_TEST,

    DEEM_OP_OR,
    DEEM_OP_AND,
    DEEM_OP_NOT,
    DEEM_OP_LESS,
    DEEM_OP_AT_MOST,
    DEEM_OP_GREATER,
    DEEM_OP_AT_LEAST,
    DEEM_OP_EQUAL,
    DEEM_OP_UNEQUAL,
    DEEM_OP_ADD,
    DEEM_OP_SUBTRACT,
    DEEM_OP_MULTIPLY,
    DEEM_OP_DIVIDE,
    DEEM_OP_NEGATE,
    DEEM_OP_MIN,
    DEEM_OP_MAX,
    DEEM_OP_ABS,
    DEEM_OP_FLOOR,
    DEEM_OP_SQRT,
    DEEM_OP_CLAMP,
    DEEM_OP_MOD,
    DEEM_OP_IF,
    DEEM_OP_HAS,
    DEEM_OP_OTHERWISE,
    DEEM_OP_DISTANCE,
    DEEM_OP_CURVE,
    DEEM_OP_RANDOM,
    DEEM_OP_BEST /* it is only written so, and is compiled as an input */
} deem_operation;

typedef struct deem_formula_step {
    deem_operation operation;
    float number; /* of a literal; NaN for text */
    union {
        uint64_t whole;
        const char *text;
        uint32_t operand; /* which of the formula's an input is */
        uint32_t jump;    /* how many steps further on the jump lands */
        const deem_curve *curve;
    } as;
} deem_formula_step;

#endif
