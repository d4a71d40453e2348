/* An option as it is scored: a flat program, and the two evaluators that run one. One works down
   the columns of a block, and the other on a single candidate. They give the same bits.

   A program passes the option's gates, runs its steps, and scales the total by its weight. Each
   step that yields a score, y, folds that into the total of the innermost open group. */
#ifndef DEEM_SCORE_PROGRAM_H
#define DEEM_SCORE_PROGRAM_H

#include "input/read.h"

typedef enum deem_score_step_kind {
    DEEM_SCORE_RESPOND, /* y is an input, after its default, in its range, through its curve */
    DEEM_SCORE_OPEN,    /* begins a group */
    DEEM_SCORE_CLOSE,   /* ends it: y is its total, through its curve */
    /* The same as a whole group, for one that is used in several places. Copying its steps into
       each would let a small file ask for any amount of memory. */
    DEEM_SCORE_CALL
} deem_score_step_kind;

typedef struct deem_score_step {
    deem_score_step_kind kind;
    bool multiplies; /* its fold is a product */
    const deem_consideration *consideration;
    const deem_fold *fold;
    const struct deem_score_steps *called;
} deem_score_step;

/* The steps that combine the members of one group. With none, the total is 1. */
typedef struct deem_score_steps {
    const deem_score_step *first;
    uint32_t count;
} deem_score_steps;

typedef struct deem_program {
    const deem_option *option; /* for its gates and its weight */
    deem_score_steps steps;
} deem_program;

/* A weight or a bonus, which is most often 1. */
static inline float deem_score_times(float score, float factor) {
    return factor == 1 ? score : deem_score_scale(score, factor);
}

/* A number that rises with the rank, and within a rank with the score, which is not negative. */
static inline uint64_t deem_merit(int32_t rank, float score) {
    uint32_t bits;
    memcpy(&bits, &score, sizeof bits);
    return (uint64_t)((int64_t)rank - INT32_MIN) << 32 | bits;
}

/* The most that a group can score, given the total of the most that its members can. */
float deem_group_bound(const deem_consideration *group, float total, bool nested);

/* Fills in the `scores` of the program's option, with its weight but no bonus. A costly input
   counts as the best that it could be. Bad inputs are noted in the block. */
void deem_score_columns(deem_block *block, const deem_program *program);

/* What a gate or a consideration came to. */
typedef struct deem_step_values {
    float raw, x, y;
    bool defaulted, skipped;
    uint64_t run; /* the number of the run that wrote it */
} deem_step_values;

/* One run of a program for a single candidate. The caller sets the first group of fields, and
   zeroes the rest. */
typedef struct deem_single {
    /* Gives a raw input, before any default, or DEEM_RAW_UNASKED. */
    float (*read)(const struct deem_single *single, const deem_model_input *input);
    bool running; /* so it skips gates that are only_to_start */
    /* An input that was not asked counts as the best that it could be, so the result is an upper
       bound. Otherwise it counts as NaN. */
    bool optimistic;
    /* Unless these are NULL, they receive the values of the option's gates, in order, and of its
       considerations, by their index. `run` must then be new, and above 0. */
    deem_step_values *gates;
    deem_step_values *considerations;
    uint64_t run;

    bool gated;                      /* a gate is shut */
    const deem_model_input *bad;     /* the first input that is unsound */
    float bad_raw;                   /* and its value */
    const deem_model_input *unasked; /* the first input that was not asked */
    size_t unasked_count;
} deem_single;

/* The two halves of a run. The second returns the combined score, before weight and bonus. */
void deem_single_pass_gates(deem_single *single, const deem_option *option);
float deem_single_combine(deem_single *single, const deem_program *program);

#endif
