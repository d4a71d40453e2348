/* What is worked out about a profile once, as the model is linked, so that think need not. */
#ifndef DEEM_SCORE_PLAN_H
#define DEEM_SCORE_PLAN_H

#include "score/program.h"

/* The most gates and considerations in a lone plan. Further options are scored in columns. */
enum {
    DEEM_LONE_OPERANDS = 256
};

typedef struct deem_lone_option {
    deem_program program;
    uint32_t index; /* of the option */
    /* A product, or a head, is its weight times the slots of its steps and gates. For any other
       option the slots are only those of its steps. */
    bool is_product;
    float weight;
    uint32_t factor_count;
    const uint16_t *slots;
} deem_lone_option;

/* One agent would leave the lanes of a column empty. So for heads, and for options with no contexts
   and no groups, a bank fills them with that agent's considerations instead, side by side. */
typedef struct deem_lone_plan {
    deem_lone_option *options;
    uint32_t option_count;
    const deem_model_input **inputs; /* all that they read, each once */
    uint32_t input_count;
    const deem_bank *bank; /* NULL if they have no considerations */
    size_t width;
    deem_operand *slot_operands; /* what each slot of the bank responds to */
    uint32_t *slot_inputs;       /* and the index of that input */
    bool has_defaults;
    const deem_gate **gates; /* whose slots follow the bank's, and hold 1 for open and 0 for shut */
    uint32_t gate_count;
    bool is_whole; /* it has every option that has no contexts, and every head */
} deem_lone_plan;

typedef struct deem_option_plan {
    deem_program program;
    uint64_t rank_merit; /* its deem_merit() with a score of 0 */
    float rank_place;    /* among the profile's ranks, from 0, as the kernels compare them */
    bool has_is_legal;
    bool is_certain; /* it has no contexts, and nothing to ask */
    /* If it runs and leads, there is nothing to ask, and no context to refresh. */
    bool stays_quietly;
} deem_option_plan;

typedef struct deem_plan {
    deem_option_plan *options;
    deem_production production;
    size_t step_count;             /* of all the programs */
    const deem_option *unrunnable; /* one that has no behavior, and no way to choose one */
    uint32_t least_score;          /* the bits of the least score that is eligible */
    bool has_claims;
    bool has_persistence;
    bool has_commit;
    bool has_terms;  /* some option has `commit`, a rank that is a formula, or a claim_key */
    bool ranks_move; /* by a formula or by `commit`, so that the kernels cannot find the leader */
    bool can_hold;   /* some option may keep others from interrupting it */
    /* Whether think scores the agents first, and then spares the contexts that cannot win; see
       select/spare.c. */
    bool spares;
    /* Indexes of options. */
    uint16_t *with_contexts;
    uint16_t *certain;
    uint32_t with_contexts_count;
    uint32_t certain_count;
    deem_lone_plan lone;
} deem_plan;

/* The deem_merit() of a score under an option whose rank is fixed, or 0 if that score is not
   eligible. It has no branch, which a processor could not predict. */
static inline uint64_t deem_eligible_merit(const deem_plan *plan, size_t option, float score) {
    uint32_t bits = (uint32_t)deem_merit(0, score);
    return (plan->options[option].rank_merit | bits) & (0 - (uint64_t)(bits >= plan->least_score));
}

/* Gives each profile of a model that is being linked its plan. False if memory is short. */
bool deem_plan_profiles(deem_model *model);

/* False if memory is short. */
bool deem_plan_lone(deem_plan *plan, const deem_profile *profile, deem_arena *arena);

/* Does what deem_score_columns() and deem_score_head() would for the options of the lone plan, in a
   block of one agent. `guesses` has DEEM_LONE_OPERANDS entries. Returns whether that left no head,
   and no option without contexts, to score. */
bool deem_score_lone(deem_block *block, size_t *guesses);

/* The last part of that: runs the programs, given the raw inputs by index and the bank's y.
   False if it left out any, as unsound. */
bool deem_score_from_bank(deem_block *block, const deem_lone_plan *plan, const float *raws,
                          const float *y);

#endif
