/* An option as it is scored: a flat program, and the two evaluators that run one. One works down
   the columns of a block, and the other on a single candidate. They give the same bits.

   A program passes the option's gates, runs its steps, and scales the total by its weight. Each
   step that yields a score, y, folds that into the total of the innermost open group. */
#ifndef DEEM_SCORE_PROGRAM_H
#define DEEM_SCORE_PROGRAM_H

#include "input/read.h"

#include <float.h>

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

static inline float deem_step_fold(const deem_score_step *step, float y, float total) {
    return step->multiplies ? deem_product_apply(total, y) : deem_fold_apply(step->fold, y, total);
}

/* The steps that combine the members of one group. With none, the total is 1. */
typedef struct deem_score_steps {
    const deem_score_step *first;
    uint32_t count;
} deem_score_steps;

typedef struct deem_program {
    const deem_option *option; /* for its gates and its weight */
    deem_score_steps steps;
    /* An option with contexts may have a head: the first steps of a product, and the gates, that
       depend on the agent alone. It is worked out once for each agent, and no candidate of that
       agent can score more than its head times its weight. */
    bool has_head;
    uint32_t head_steps;
} deem_program;

static inline bool deem_is_known_by_agent(const deem_operand *operand) {
    return operand->input->scope == DEEM_SCOPE_AGENT && !operand->input->costly;
}

static inline bool deem_is_head_gate(const deem_program *program, const deem_gate *gate) {
    return program->has_head && !gate->only_to_start && deem_is_known_by_agent(&gate->operand);
}

/* A weight or a bonus, which is most often 1. */
static inline float deem_score_times(float score, float factor) {
    return factor == 1 ? score : deem_score_scale(score, factor);
}

/* The bits of a score, which is not negative, rise with it. */
static inline uint32_t deem_score_bits(float score) {
    uint32_t bits;
    memcpy(&bits, &score, sizeof bits);
    return bits;
}

/* A number that rises with the rank, and within a rank with the score. */
static inline uint64_t deem_merit(int32_t rank, float score) {
    return (uint64_t)((int64_t)rank - INT32_MIN) << 32 | deem_score_bits(score);
}

/* The merit of the same rank with a score of 0. */
static inline uint64_t deem_merit_of_rank_alone(uint64_t merit) {
    return merit >> 32 << 32;
}

/* Whether an option's weight, rank or claim is worked out as it is scored. */
static inline bool deem_option_has_own_formulas(const deem_option *option) {
    return option->weight_formula || option->rank_formula || option->claim_key;
}

/* These three say whether a value is sound as a weight, as a rank, and as a claim's id. */
static inline bool deem_is_weight(float raw) {
    return raw >= 0 && raw <= FLT_MAX;
}

static inline bool deem_rank_of(float raw, int32_t *rank) {
    bool fits = raw >= -0x1p31F && raw < 0x1p31F;
    *rank = fits ? (int32_t)raw - ((float)(int32_t)raw > raw) : 0;
    return fits;
}

bool deem_claim_id_of(const deem_value *value, uint64_t *id);

/* In these two, `instance` is the candidate's, running or suspended, or NULL. */
static inline int32_t deem_committed_rank(const deem_instance *instance, int32_t rank_now) {
    bool keeps =
        instance && instance->option->commit && deem_instance_start_rank(instance) > rank_now;
    return keeps ? deem_instance_start_rank(instance) : rank_now;
}

static inline uint64_t deem_candidate_claim_id(const deem_instance *instance,
                                               const deem_value *claim_key) {
    uint64_t id;
    (void)deem_claim_id_of(claim_key, &id);
    return instance ? deem_instance_claim_id(instance) : id;
}

/* The value of an option's claim_key in one row. */
deem_value deem_block_claim_key(deem_block *block, const deem_option *option, size_t who,
                                uint32_t row);

/* The most that a group can score, given the total of the most that its members can. */
float deem_group_bound(const deem_consideration *group, float total, bool nested);

/* Whether deem_group_bound() gives back the total that it is given. */
static inline bool deem_total_is_bound(const deem_consideration *group, bool nested) {
    return !nested && !group->curve && group->combine != DEEM_COMBINE_GEOMETRIC_MEAN;
}

/* Fills in the `scores` and the peaks of the program's option, with its weight but no bonus. A
   costly input counts as the best that it could be. Bad inputs are noted in the block. */
void deem_score_columns(deem_block *block, const deem_program *program);

/* Puts each agent's head among the option's peaks, where deem_score_columns() then expects it. */
void deem_score_head(deem_block *block, const deem_program *program);

/* The next two serve deem_score_columns(). This one notes each unsound input of the program's gates
   and considerations. */
void deem_note_bad_operands(deem_block *block, const deem_program *program);

/* Applies the option's own formulas to these agents' scores, makes the unsound ones 0, and finds
   the peaks again. */
void deem_finish_by_rows(deem_block *block, const deem_option *option,
                         const deem_listed_agents *agents);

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
    bool has_started; /* it runs, so it skips gates that are only_to_start */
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

/* What a run comes to. */
typedef struct deem_scored {
    float combined; /* NaN if an input of a consideration is unsound or was not asked */
    float weight;
    float score; /* with what `commit` keeps, but no bonus; it ignores gates, and may be NaN */
    int32_t rank;
} deem_scored;

/* Runs a whole program. `instance` is the candidate's, running or suspended, or NULL, and
   `claim_key` the value of that key, if the option has one. */
deem_scored deem_single_score(deem_single *single, const deem_program *program,
                              const deem_instance *instance, const deem_value *claim_key);

/* Runs only the gates of a program. */
void deem_single_pass_gates(deem_single *single, const deem_option *option);

#endif
