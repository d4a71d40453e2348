/* An explanation holds all that one decision rests on, apart from the game. It is captured from a
   thinker's block, or read from a trace, and then judged: every candidate is scored by the single
   evaluator and put to a selection, which gives the explained ranking. Judging calls nothing of
   the game's, and changes nothing but the explanation. */
#ifndef DEEM_EXPLAIN_EXPLANATION_H
#define DEEM_EXPLAIN_EXPLANATION_H

#include "explain/breakdown.h"
#include "select/thinker.h"

/* One candidate of an explanation. */
typedef struct deem_explained {
    deem_candidate shown; /* first, so that a ranking's candidate can be cast back */
    deem_contender contender;
    const deem_breakdown *breakdown;
    const char *context_name; /* NULL to show the id */
    float *raws;              /* one for each of the breakdown's inputs, before any default */
    /* Beside each of those, its value if that is no float, and else DEEM_TYPE_NONE. It is NULL
       unless the option has a formula. */
    deem_value *typed;
    deem_value claim_key; /* if its option has one */
    deem_legality legality;
    deem_verdict obstacle; /* once judged: what keeps it out whatever its inputs, or WON */
} deem_explained;

/* The state in which the decision is made. */
typedef struct deem_situation {
    const deem_model *model;
    const deem_profile *profile;
    const deem_agent_state *agent;
    const deem_decider *decider;
    const deem_map *claims;
    const deem_refusals *refusals; /* or NULL */
    uint64_t random;
    bool uninterruptible; /* the game's is_interruptible says no */
    float running_rank;   /* see deem_least_replacing_rank() */
} deem_situation;

typedef struct deem_explanation {
    deem_situation situation;
    const deem_breakdown *breakdowns; /* by option */
    deem_array candidates;            /* of deem_explained, by option, then by row */
    deem_ranking ranking;
    uint64_t random_after; /* the agent's stream, after any draw */
    bool omits_readings;   /* its owner sets this to have it judged sooner */
    deem_arena arena;      /* holds all that the ranking points to */

    /* Scratch. */
    deem_breakdown_scratch breakdown_scratch;
    float *raws;       /* by input: those of the candidate that is being scored */
    deem_value *typed; /* the same */
    deem_array values; /* of deem_step_values: by consideration, and then by gate */
    uint64_t runs;
    deem_array listed; /* a selection's */
    deem_array rivals; /* of deem_contender, for flips */
    deem_array probes; /* of float, for flips */
    deem_text text;
} deem_explanation;

void deem_explanation_init(deem_explanation *explanation, const deem_allocator *allocator);
void deem_explanation_free(deem_explanation *explanation);

/* Forgets the last decision and its ranking, and keeps the memory. */
void deem_explanation_reset(deem_explanation *explanation);

/* After a reset, starts on a decision with no candidates. Here and below, false or NULL means that
   memory is short. */
bool deem_explanation_begin(deem_explanation *explanation, const deem_situation *situation);

/* Adds a candidate, whose `raws`, `typed` and `legality` the caller then fills in. The name is
   copied. The result is good until the next is added. */
deem_explained *deem_explanation_add(deem_explanation *explanation, const deem_option *option,
                                     uint64_t id, uint32_t row, const char *context_name);

/* The situation of one agent of a thinker's block, but for `uninterruptible`. */
deem_situation deem_situation_in_block(deem_thinker *thinker, size_t who);

/* Resets, begins, and adds that agent's candidates. With `ask`, the game is asked for all that
   think skipped. `config` gives the `name_context` hook. */
bool deem_explanation_capture(deem_explanation *explanation, const deem_situation *situation,
                              deem_block *block, size_t who, bool ask, const deem_config *config);

/* Fills in the ranking, but for its flips. */
bool deem_explanation_judge(deem_explanation *explanation);

/* Adds the flips to the ranking of a judged explanation. */
bool deem_explanation_find_flips(deem_explanation *explanation);

/* A selection that has taken no candidate yet. Here and below, `changed` is an input that is taken
   to have the value `raw`, or NULL. */
deem_selection deem_explanation_selection(deem_explanation *explanation,
                                          const deem_model_input *changed, float raw);

/* Scores a judged candidate again, and returns whether it is then eligible. */
bool deem_explanation_rescore(deem_explanation *explanation, const deem_explained *candidate,
                              const deem_model_input *changed, float raw,
                              deem_contender *contender);

/* Makes a candidate the one that is being scored. */
void deem_explanation_load_inputs(deem_explanation *explanation, const deem_explained *candidate,
                                  const deem_model_input *changed, float raw);

/* Any input of that candidate's option. A formula is worked out from its operands. */
deem_value deem_explanation_value(const deem_explanation *explanation,
                                  const deem_model_input *input);

/* Fills in the reading of an operand, a weight or a rank of that candidate. */
bool deem_explanation_show_operand(deem_explanation *explanation, const deem_model_input *input,
                                   deem_reading *reading);

static inline deem_explained *deem_explanation_at(const deem_explanation *explanation,
                                                  size_t index) {
    return (deem_explained *)explanation->candidates.items + index;
}

static inline const deem_explained *deem_explained_of(const deem_candidate *candidate) {
    return (const deem_explained *)(const void *)candidate;
}

/* A copy of the scratch `text` in the arena. */
const char *deem_explanation_keep_text(deem_explanation *explanation);

/* Fills in the fields that a ranking has even when it is not explained. */
void deem_candidate_describe(deem_candidate *candidate, const deem_contender *contender,
                             bool eligible);

/* What the game calls a context: "" for the empty one, NULL if it has no name. Copy it at once. */
const char *deem_context_name(const deem_config *config, const deem_option *option, uint64_t id);

/* Appends "option(name)", or "option(id)" for a NULL name, or "option" for an empty one. */
void deem_label_write(deem_text *text, const char *option, uint64_t id, const char *context_name);

#endif
