/* Compiling the text of a formula to steps. The names in it are left for the linker to look up. */
#ifndef DEEM_FORMULA_PARSE_H
#define DEEM_FORMULA_PARSE_H

#include "formula/operations.h"
#include "formula/tokens.h"
#include "model/formula.h"
#include "schema/wording.h"

/* An input, a curve or a profile that a formula names. */
typedef struct deem_formula_name {
    deem_argument_form form; /* DEEM_ARGUMENT_INPUT for an input anywhere but in distance() */
    const char *text;
    uint32_t offset;
    uint32_t step; /* the DEEM_OP_CURVE of a curve; else the DEEM_OP_INPUT that reads it */
} deem_formula_name;

typedef struct deem_parsed_formula {
    deem_formula_step *steps; /* which lack their operands and curves */
    deem_formula_name *names; /* in the order of the text, with every repeat */
    deem_formula_literal *literals;
    uint32_t step_count;
    uint32_t name_count;
    uint32_t literal_count;
    uint32_t draw_offset; /* where it first calls random(), or 0 */
} deem_parsed_formula;

typedef struct deem_formula_fault {
    uint32_t offset;
    deem_words message; /* the cause and the mend; empty if memory was short */
} deem_formula_fault;

/* Parses a text that begins with "=", into the arena, but for the names, which go into the
   scratch. False at the first fault. */
bool deem_formula_parse(const char *text, deem_arena *arena, deem_arena *scratch,
                        deem_parsed_formula *parsed, deem_formula_fault *fault);

/* Whether a token is the name of an input, and not of a function or an operator. */
bool deem_token_names_input(const deem_token *token);

#endif
