/* A linked formula. A named formula is never expanded into those that use it, but is one of their
   operands. */
#ifndef DEEM_MODEL_FORMULA_H
#define DEEM_MODEL_FORMULA_H

#include "model/input.h"
#include "simd/formula_steps.h"

/* An input that a formula names. */
typedef struct deem_formula_operand {
    const deem_model_input *input;
    uint32_t offset; /* in the text, where it is first named */
    bool is_point;   /* it is an argument of distance(); an input may be listed once in each way */
} deem_formula_operand;

/* A number as it is written in a formula. It has no sign, since a minus is an operator. */
typedef struct deem_formula_literal {
    uint32_t offset; /* in the text */
    uint32_t length;
    uint32_t step;
    double value;
} deem_formula_literal;

typedef struct deem_formula {
    const char *text; /* with its = */
    const deem_formula_step *steps;
    const deem_formula_operand *operands; /* in the order of the text, as are the literals */
    const deem_formula_literal *literals;
    uint32_t step_count;
    uint32_t operand_count;
    uint32_t literal_count;
    uint32_t height;      /* the most columns that its steps ever stack up */
    uint32_t draw_offset; /* where it first calls random(), or 0 if it does not */

    /* These count in the named formulas that it uses, at any depth. */
    uint32_t size;         /* against DEEM_MAX_FORMULA_STEPS */
    uint32_t whole_height; /* the most entries on the stack of a single value */
    uint32_t nesting;      /* 0 if it uses none */
    uint32_t kinds;        /* 1 << kind for each kind of input that it reads */
} deem_formula;

#endif
