/* What is worked out about a profile once, as the model is linked, so that think need not. */
#ifndef DEEM_SCORE_PLAN_H
#define DEEM_SCORE_PLAN_H

#include "score/program.h"

enum {
    /* The most gates and considerations in an own plan. Further options run their programs. */
    DEEM_OWN_OPERANDS = 256
};

/* An option with no contexts, or the head of one that has some. */
typedef struct deem_own_option {
    const uint16_t *slots;                   /* of its steps, and then of its gates */
    uint16_t first_slots[DEEM_MOST_FACTORS]; /* those left over name a slot that holds 1 */
    uint16_t slot_count;
    uint16_t index; /* of the option */
    float weight;
    bool is_product;       /* of all its slots */
    bool is_short_product; /* of its first_slots */
    const deem_program *program;
} deem_own_option;

typedef struct deem_own_default {
    const deem_operand *operand;
    uint32_t raw_index;
} deem_own_default;

/* What fills a slot: a gate if it has bounds, and else a consideration. */
typedef struct deem_own_slot {
    deem_bank_entry entry;
    const deem_bounds *bounds;
} deem_own_slot;

/* What depends on the agent's own inputs alone: the heads, and the options with no contexts and no
   groups. Each distinct input and consideration of those stands once, in a flat list. One agent
   would leave the lanes of a column empty, so a bank also has the considerations side by side. */
typedef struct deem_own_plan {
    deem_own_option *options;
    const deem_model_input **inputs; /* all that they read, each once */
    deem_own_default *defaults;
    deem_own_slot *slots;
    deem_gate_batch *gates;
    uint32_t option_count, input_count, default_count, consideration_count, gate_count;
    const deem_bank *bank;
    size_t width;  /* the bank's slots, which those of the gates follow */
    bool is_whole; /* it has every option that has no contexts, and every head */
} deem_own_plan;

typedef struct deem_option_plan {
    deem_program program;
    /* Its one costly input, if that is no formula and every candidate needs it; else NULL. */
    const deem_model_input *sole_costly_input;
    float rank_place;        /* among the profile's ranks, from 0, as the kernels compare them */
    bool asks_game;          /* it has is_legal or a costly input */
    bool reads_last_context; /* a callback or a resumption reads it as an instance is replaced */
    bool is_certain;         /* it has no contexts, and nothing to ask */
    /* If it runs and leads, there is nothing to ask, and no context to refresh. */
    bool stays_quietly;
} deem_option_plan;

typedef struct deem_plan {
    deem_option_plan *options;
    uint64_t *rank_merits; /* by option: its deem_merit() with a score of 0 */
    uint64_t *leader_keys; /* by option: see deem_leader_key() */
    deem_production production;
    size_t step_count;             /* of all the programs */
    const deem_option *unrunnable; /* one that has no behavior, and no way to choose one */
    uint32_t greatest_ineligible;  /* the bits of the greatest score that is not eligible */
    bool has_claims;
    bool has_persistence;
    bool has_commit;
    bool has_terms;  /* some option has */
    bool ranks_move; /* by a formula or by `commit`, so that the kernels cannot find the leader */
    bool can_hold;   /* some option may keep others from interrupting it */
    /* Nothing is drawn, held or given terms, so only its own obstacles keep a leader out. */
    bool eligible_leader_wins;
    /* Whether think scores the agents first, and then spares the contexts that cannot win; see
       select/spare.c. */
    bool spares;
    uint16_t *certain; /* the indexes of those options */
    uint32_t certain_count;
    deem_own_plan own;
} deem_plan;

/* All ones if a score is eligible, and else 0: a branch on a score would often be guessed wrong. */
static inline uint64_t deem_eligible_mask(const deem_plan *plan, float score) {
    return 0 - (uint64_t)(plan->greatest_ineligible < deem_score_bits(score));
}

/* The deem_merit() of a score under an option whose rank is fixed, or 0 if that score is not
   eligible. */
static inline uint64_t deem_eligible_merit(const deem_plan *plan, size_t option, float score) {
    return (plan->rank_merits[option] | deem_score_bits(score)) & deem_eligible_mask(plan, score);
}

/* A number that rises with the rank, then with the score, and then as the option comes earlier. The
   plan has each option's with a score of 0. */
static inline uint64_t deem_leader_key(uint32_t rank_place, float score, uint32_t option) {
    return (uint64_t)rank_place << 48 | (uint64_t)deem_score_bits(score) << 16 |
           (UINT16_MAX - option);
}

/* Gives each profile of a model that is being linked its plan. False if memory is short. */
bool deem_plan_profiles(deem_model *model);

/* Fills in `own`, once the options are planned. False if memory is short. */
bool deem_plan_own(deem_plan *plan, const deem_profile *profile, deem_arena *arena);

/* These do what deem_score_columns() and deem_score_head() would for the options of the own plan:
   the first in a block of one agent, and the second in one of more. They return whether that left
   no head, and no option without contexts, to score. `guesses` has DEEM_OWN_OPERANDS entries. */
bool deem_score_lone(deem_block *block, size_t *guesses);
bool deem_score_own_columns(deem_block *block);

#endif
