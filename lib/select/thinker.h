/* A thinker is one thread's means of deciding: it produces the contexts of a block of agents,
   scores them, and selects. It reads the game and the model, and writes only to itself and to the
   agents that it is given, so thinkers can work on different agents at once. */
#ifndef DEEM_SELECT_THINKER_H
#define DEEM_SELECT_THINKER_H

#include "input/kept_row.h"
#include "score/plan.h"
#include "select/selection.h"

/* What act must do about a decision. What concerns the winner is set only if `option` is. */
typedef struct deem_decision {
    const deem_option *option; /* the new winner; NULL if what runs stays, or nothing is eligible */
    uint64_t context_id;
    deem_kept_row context; /* the winner's */
    deem_kept_row fresh;   /* the running candidate's, if it was produced again */
    const deem_bad_input *bad_inputs;
    const deem_decision_error *error; /* if set, there is no decision, and the rest is zero */
    /* The winner's claim id, its rank, and its score before any bonus, which is worked out only for
       an option with `commit`. */
    uint64_t claim_id;
    int32_t rank;
    float base_score;
    uint16_t place; /* of the winner among the agent's contexts, as a hint */
    bool stays;
} deem_decision;

extern const deem_decision_error deem_decision_error_memory;
extern const deem_decision deem_decision_out_of_memory;

typedef struct deem_thinker {
    deem_block block;
    const deem_refusals *refusals; /* or NULL */
    deem_arena kept;               /* holds the decisions of one tick */
    deem_array queue;              /* of deem_contender; see queue.c */
    deem_array listed;             /* a selection's scratch */
    deem_contender settled;        /* see deem_settle_score(); with no option at first */
    deem_agent_state *opened;
    deem_lookahead lookahead;
    struct deem_thinker *inner; /* decides for `lookahead`; made when first needed */
    deem_bad_input inner_bad_input;

    /* For each agent, the first option that has its best rank and score, and that score. */
    float leader_scores[DEEM_BLOCK_AGENTS];
    float leader_ranks[DEEM_BLOCK_AGENTS];
    float leader_options[DEEM_BLOCK_AGENTS];
    uint64_t bars[DEEM_SPARING_AGENTS]; /* the merit that each agent's winner will reach */
    size_t sparing_agents;              /* how many to take into the next block that spares */
    size_t lone_guesses[DEEM_OWN_OPERANDS];
} deem_thinker;

/* A decision as it was made. */
typedef struct deem_choice {
    const deem_option *option; /* the winner, which may be the running one; NULL for none */
    uint64_t context_id;
    bool held;              /* what runs stays because it may not be interrupted */
    bool uninterruptible;   /* the game's is_interruptible said no */
    uint64_t random_before; /* the agent's stream, before any draw */
} deem_choice;

/* Hears of each decision, while the block is still there to look into. */
typedef struct deem_observer {
    void (*observe)(void *user, deem_thinker *thinker, size_t who, const deem_choice *choice);
    void *user;
} deem_observer;

deem_thinker *deem_thinker_create(const deem_allocator *allocator, const deem_world *world);
void deem_thinker_destroy(deem_thinker *thinker);

/* Forgets the decisions of the last tick. */
static inline void deem_thinker_begin_tick(deem_thinker *thinker) {
    deem_arena_reset(&thinker->kept);
}

/* Names the agents who are likely to come after those of the next decisions, so that their memory
   can be fetched meanwhile. They are borrowed until the next call, the last of which names none. */
static inline void deem_thinker_expect(deem_thinker *thinker, deem_agent_state *const *agents,
                                       size_t count) {
    thinker->block.prefetch.expected = agents;
    thinker->block.prefetch.expected_count = count;
    thinker->block.prefetch.expected_fetched = 0;
}

/* Decides for agents of one profile, each with no `decision` yet, and leaves one where act has
   something to do, until the next tick begins. */
void deem_thinker_decide(deem_thinker *thinker, deem_agent_state *const *agents, size_t count,
                         const deem_refusals *refusals);

/* Decides for the decider of a node, whose frame is `outer`. The result is NULL if there is nothing
   to do, and otherwise lasts until the next tick begins. */
const deem_decision *deem_thinker_decide_inner(deem_thinker *thinker, deem_agent_state *agent,
                                               deem_decider *decider, const deem_frame *outer,
                                               const deem_refusals *refusals);

/* Makes a block of one agent under any profile, scores it and fills the queue, with no
   consequences. False after an error. */
bool deem_thinker_open(deem_thinker *thinker, deem_agent_state *agent, const deem_profile *profile,
                       const deem_refusals *refusals);

/* What keeps an agent of the block from deciding, or NULL. */
const deem_decision_error *deem_thinker_error(const deem_thinker *thinker, size_t who);

static inline const deem_bad_input *deem_thinker_bad_inputs(const deem_thinker *thinker,
                                                            size_t who) {
    return thinker->block.has_problems ? thinker->block.problems[who].bad_inputs : NULL;
}

/* --- candidate.c */

typedef enum deem_legality {
    DEEM_LEGALITY_UNASKED,
    DEEM_LEGALITY_LEGAL,
    DEEM_LEGALITY_ILLEGAL
} deem_legality;

/* What is_legal says of a row. If it has not been asked, `ask` says whether to ask now. */
deem_legality deem_block_legality(deem_block *block, const deem_option *option, size_t who,
                                  uint32_t row, bool ask);

/* The legality of a suspended instance's candidate, or DEEM_LEGALITY_UNASKED if it is no longer
   produced. Only a legal one lives on. */
deem_legality deem_review_suspended(deem_block *block, size_t who, const deem_instance *suspended);

/* Makes whatever went wrong in working out best() the problems of the agent that asked. */
static inline void deem_note_lookahead_problems(deem_block *block, size_t who) {
    deem_lookahead *lookahead = block->frame.lookahead;
    for (const deem_bad_input *bad = lookahead->bad_input; bad; bad = bad->next) {
        deem_block_note_bad_input(block, who, bad->option, bad->input, bad->raw);
    }
    if (lookahead->error) {
        deem_block_fail(block, who, *lookahead->error);
    }
    lookahead->bad_input = NULL;
    lookahead->error = NULL;
}

/* Gives a candidate the rank and the claim id that its option's formulas and its instance say. */
void deem_work_out_terms(deem_block *block, size_t who, deem_contender *candidate);

/* A candidate with its option's own rank, and its id for a claim id. It is written field by field,
   since compilers would build a whole struct elsewhere, and stall as they copy it. */
static inline void deem_contender_in_row(const deem_option *option,
                                         const deem_option_rows *candidates, uint32_t row,
                                         bool running, deem_contender *candidate) {
    candidate->option = option;
    candidate->id = candidate->claim_id = candidates->rows->ids[row];
    candidate->rank = option->rank;
    candidate->score = candidates->scores[row];
    candidate->row = row;
    candidate->running = running;
    candidate->committed = false;
}

/* The same with its terms. */
static inline void deem_block_contender(deem_block *block, const deem_option *option, size_t who,
                                        uint32_t row, deem_contender *candidate) {
    deem_contender_in_row(option, &block->options[option->index], row,
                          row == deem_block_running_row(block, option, who), candidate);
    if (DEEM_UNLIKELY(block->profile->plan->has_terms)) {
        deem_work_out_terms(block, who, candidate);
    }
}

/* Scores one row with the single evaluator, with no bonus. It is 0 if the candidate is gated or
   unsound. If costly inputs are still to be asked it is an upper bound, and `unasked` receives the
   next of them. */
float deem_score_row(deem_block *block, const deem_option *option, size_t who, uint32_t row,
                     const deem_model_input **unasked);

/* Asks the game about a candidate until its score falls or is certain, and returns that score,
   which is 0 if it is illegal, gated or unsound. Once nothing is left to ask, the candidate becomes
   the thinker's `settled`, so that the queue need not score it again. */
float deem_settle_score(deem_thinker *thinker, size_t who, const deem_contender *candidate);

/* Walks an agent's committed instances, from a NULL `*each`, and gives the row of each, or at the
   end DEEM_NO_ROW. */
uint32_t deem_next_committed_row(const deem_block *block, size_t who, const deem_instance **each);

/* Of the rows from `first` to `end` that have this score, the one with the lowest id. At least one
   must have it. */
static inline uint32_t deem_block_find_score(const deem_block *block,
                                             const deem_option_rows *candidates, uint32_t first,
                                             uint32_t end, float score) {
    if (end - first == 1) {
        return first;
    }
    return first + (uint32_t)block->world->kernels->find(candidates->scores + first,
                                                         candidates->rows->ids + first, score,
                                                         end - first);
}

/* --- queue.c: one agent's candidates, best first, with what is costly asked as late as can be. */

/* Queues the candidates. The block's `peaks` must be known. */
void deem_queue_fill(deem_thinker *thinker, size_t who);

/* Gives the next eligible candidate, unless there is none or `selection`, which may be NULL, would
   not want it. */
bool deem_queue_next(deem_thinker *thinker, size_t who, const deem_selection *selection,
                     deem_contender *next);

/* --- spare.c */

/* Sets the bars, and marks the producers and options that the block can do without. */
void deem_spare_contexts(deem_thinker *thinker);

/* --- leaders.c */

static inline deem_leaders deem_thinker_leaders(deem_thinker *thinker) {
    return (deem_leaders){thinker->leader_scores, thinker->leader_ranks, thinker->leader_options};
}

/* Finds each agent's leader, from the block's `peaks`. */
void deem_find_leaders(deem_thinker *thinker);

/* Finds leaders among the plan's `certain` options alone: of every agent, or of one. */
void deem_find_certain_leaders(deem_thinker *thinker);
void deem_find_certain_leader(deem_thinker *thinker, size_t who);

/* --- decide.c */

/* Leaves each agent of the scored block its decision. */
void deem_decide_for_block(deem_thinker *thinker);

#endif
