/* An option laid out as the lines of its breakdown: gates, then considerations in preorder. */
#ifndef DEEM_EXPLAIN_OUTLINE_H
#define DEEM_EXPLAIN_OUTLINE_H

#include "model/model.h"
#include <deem/query.h>

typedef struct deem_outline_line {
    deem_reading_kind kind;
    uint32_t depth;
    const deem_gate *gate;                   /* this, */
    const deem_consideration *consideration; /* or this */
    const deem_operand *operand;             /* NULL for a group */
    uint32_t slot;                           /* of its read, among the outline's */
    uint32_t expanded_at; /* for a group: the line that its members follow, as a rule its own */
    float weight;
} deem_outline_line;

typedef struct deem_outline {
    const deem_option *option;
    const deem_outline_line *lines;
    uint32_t line_count;
    const deem_model_input *const *reads; /* each once */
    uint32_t read_count;
    float *totals; /* scratch for scoring, one for each line */
} deem_outline;

/* Scratch for making outlines. Zeroed, it is ready. */
typedef struct deem_outliner {
    deem_array lines;
    deem_array reads;
    deem_map seen;
} deem_outliner;

void deem_outliner_free(deem_outliner *outliner, const deem_allocator *allocator);

/* One outline for each option, in the arena. NULL if memory is short. */
const deem_outline *deem_outline_profile(deem_outliner *outliner, deem_arena *arena,
                                         const deem_profile *profile);

/* The slot of a read, or the outline's `read_count` if the option does not make it. */
uint32_t deem_outline_slot(const deem_outline *outline, const deem_model_input *read);

/* The part of a reading that no input changes. */
deem_reading deem_outline_reading(const deem_outline_line *line);

/* How an option combines its considerations, as a file spells it. */
const char *deem_outline_combine(const deem_outline *outline);

/* Whether a read has one value for all of an agent's candidates. */
static inline bool deem_input_is_of_agent(const deem_model_input *read) {
    return read->kind == DEEM_INPUT_AGENT ||
           (read->kind == DEEM_INPUT_GAME && read->input->per_agent);
}

#endif
