/* The one table of what a formula can do, from which the parser and the evaluator read how each
   operation is written and what it takes. The arithmetic is in simd/lanes_formulas.h. */
#ifndef DEEM_FORMULA_OPERATIONS_H
#define DEEM_FORMULA_OPERATIONS_H

#include "simd/formula_steps.h"

/* The levels of the operators, from the loosest binding to the tightest. */
typedef enum deem_precedence {
    DEEM_BINDS_NOTHING, /* it is no operator */
    DEEM_BINDS_OR,
    DEEM_BINDS_AND,
    DEEM_BINDS_NOT,
    DEEM_BINDS_COMPARISON,
    DEEM_BINDS_SUM,
    DEEM_BINDS_PRODUCT,
    DEEM_BINDS_SIGN
} deem_precedence;

/* What may be written as an argument of a function. */
typedef enum deem_argument_form {
    DEEM_ARGUMENT_ANY,
    DEEM_ARGUMENT_INPUT,
    DEEM_ARGUMENT_POINT, /* an input that holds a vec3 */
    DEEM_ARGUMENT_CURVE, /* a name in quotes */
    DEEM_ARGUMENT_PROFILE
} deem_argument_form;

enum {
    DEEM_OPERATION_COUNT = DEEM_OP_BEST + 1,
    DEEM_MOST_ARGUMENTS = 3
};

typedef struct deem_operation_rule {
    const char *name; /* as it is written; NULL for a step that only the compiler makes */
    deem_precedence binding;
    uint8_t takes;          /* values off the stack; an operator that takes one stands before it */
    uint8_t arguments;      /* of a function, as written */
    bool folds;             /* it may have more arguments, and takes them two at a time */
    bool jumps;             /* it is one of the tests, which leave no value */
    const char *parameters; /* of a function, for messages */
    deem_argument_form forms[DEEM_MOST_ARGUMENTS];
    /* The step that follows each argument, to skip those that are not needed; else 0. */
    deem_operation tests[DEEM_MOST_ARGUMENTS];
} deem_operation_rule;

const deem_operation_rule *deem_operation_rule_of(deem_operation operation);

#endif
