/* Working a formula out for one candidate or instance. This is the whole meaning of a formula. The
   kernels do the same for numbers down a column, and leave every other row to this. */
#ifndef DEEM_FORMULA_EVALUATE_H
#define DEEM_FORMULA_EVALUATE_H

#include "model/formula.h"

typedef struct deem_formula_reader {
    /* Gives an operand that is no formula, only if it is needed. One that is missing, unsound or
       not asked is a float that holds that raw input. */
    deem_value (*read_operand)(const struct deem_formula_reader *reader,
                               const deem_model_input *input);
    uint64_t *random; /* may be NULL for a formula that does not draw */
} deem_formula_reader;

/* The result is as `read_operand` gives one. It is DEEM_RAW_UNASKED if it depends on such an
 * operand. */
deem_value deem_formula_evaluate(const deem_formula *formula, const deem_formula_reader *reader);

/* One `==` or `!=` by itself, as a raw input. Each side is an operand as it is read, or what
   deem_literal_value() gives for a step, which is good for nothing else. */
deem_value deem_literal_value(const deem_formula_step *step);
float deem_compare_values(const deem_formula_step *step, const deem_value *a, const deem_value *b);

#endif
