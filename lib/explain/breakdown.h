/* The breakdown of an option: the lines that a ranking shows for it, which are its gates, its
   considerations, and any formulas for its weight and rank. Each group comes before its members,
   and each formula before its operands. */
#ifndef DEEM_EXPLAIN_BREAKDOWN_H
#define DEEM_EXPLAIN_BREAKDOWN_H

#include "model/model.h"
#include <deem/query.h>

typedef struct deem_breakdown_line {
    deem_reading_kind kind;
    uint32_t depth;
    const deem_gate *gate;                   /* of a gate */
    const deem_consideration *consideration; /* of a consideration or a group */
    const deem_operand *operand;             /* of a gate or a consideration, for its default */
    const deem_model_input *input;           /* NULL for a group */
    float weight;
} deem_breakdown_line;

typedef struct deem_breakdown {
    const deem_option *option;
    const deem_breakdown_line *lines;
    uint32_t line_count;
    const deem_model_input *const *inputs; /* all that are no formulas, each once */
    uint32_t input_count;
    bool has_formulas;
} deem_breakdown;

/* Scratch for making breakdowns. Zeroed, it is ready. */
typedef struct deem_breakdown_scratch {
    deem_array lines;
    deem_array inputs;
    deem_array pending; /* lines of operands that are yet to be added, the next one last */
    deem_map seen;
} deem_breakdown_scratch;

void deem_breakdown_scratch_free(deem_breakdown_scratch *scratch, const deem_allocator *allocator);

/* One breakdown for each option, in the arena. NULL if memory is short. */
const deem_breakdown *deem_break_down_profile(deem_breakdown_scratch *scratch, deem_arena *arena,
                                              const deem_profile *profile);

/* Whether the option reads that input. */
bool deem_breakdown_reads(const deem_breakdown *breakdown, const deem_model_input *input);

/* The part of a reading that no input changes. */
deem_reading deem_breakdown_reading(const deem_breakdown_line *line);

/* How an option combines its considerations, by the name that a model file uses. */
const char *deem_breakdown_combine(const deem_breakdown *breakdown);

#endif
