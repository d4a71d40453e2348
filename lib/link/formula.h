/* Linking inputs and formulas, for the files that link what holds them. */
#ifndef DEEM_LINK_FORMULA_H
#define DEEM_LINK_FORMULA_H

#include "link/linker.h"
#include "model/formula.h"

/* Where a formula stands, which limits what it may do. */
typedef enum deem_formula_use {
    DEEM_USE_INPUT,  /* in a consideration, in a gate, or under "inputs" */
    DEEM_USE_WEIGHT, /* it may read nothing costly */
    DEEM_USE_RANK,   /* nor anything but the agent */
    DEEM_USE_NODE    /* only here may it call random() */
} deem_formula_use;

/* Links a formula, which begins with "=". Pass the source's own copy of the text, since a fault
   finds its column by that address. NULL after a fault, or for a NULL text. */
const deem_model_input *deem_link_formula(deem_linker *linker, const char *text, deem_place place,
                                          deem_formula_use use);

/* The same for a text that may be either a formula or the name of an input. */
const deem_model_input *deem_link_input(deem_linker *linker, const char *text, deem_place place,
                                        deem_formula_use use);

/* Links what "inputs" defines. It comes after the curves, and after the model's `profiles` have
   their memory, but before all else. */
void deem_link_named_inputs(deem_linker *linker);

/* The rest is shared by input.c, formula.c, named_input.c and order.c. */

/* Copies an input into the model, and gives it its index. */
const deem_model_input *deem_link_add_input(deem_linker *linker, const deem_model_input *input);
const deem_model_input *deem_link_registered_input(deem_linker *linker, const char *name);
const deem_model_input *deem_link_best(deem_linker *linker, const char *name, deem_place place);

/* A formula that is shared with no other of the same text. `name` is the model's, or NULL. */
const deem_model_input *deem_link_new_formula(deem_linker *linker, const char *text,
                                              deem_place place, const char *name);

/* Passes on the input that a text became, or NULL if it may not be used so. */
const deem_model_input *deem_link_check_use(deem_linker *linker, const deem_model_input *input,
                                            const char *text, deem_place place,
                                            deem_formula_use use);

/* Where one byte of a formula stands in its file; `place` if it has no file. */
deem_place deem_link_place_within(const deem_linker *linker, const char *text, deem_place place,
                                  uint32_t offset);

#endif
