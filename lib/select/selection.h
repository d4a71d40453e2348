/* The rules of selection: what keeps a candidate out, the order of those that are left, what may
   interrupt, and which one wins. Think, explanations, flips, replay and warnings all use these. */
#ifndef DEEM_SELECT_SELECTION_H
#define DEEM_SELECT_SELECTION_H

#include "agent/claims.h"
#include "agent/marks.h"
#include "score/program.h"
#include <deem/query.h>

/* A candidate with its score, which is never negative or NaN. */
typedef struct deem_contender {
    const deem_option *option;
    uint64_t id;
    uint64_t claim_id;
    int32_t rank;
    float score;
    uint32_t row;
    bool running;
    bool committed; /* it has an instance, of an option with `commit` */
} deem_contender;

/* The order of two deem_contender: by merit, being the one that runs, option and id. */
static inline bool deem_contender_precedes(const void *first, const void *second) {
    const deem_contender *a = first;
    const deem_contender *b = second;
    if (deem_merit(a->rank, a->score) != deem_merit(b->rank, b->score)) {
        return deem_merit(a->rank, a->score) > deem_merit(b->rank, b->score);
    }
    if (a->running != b->running) {
        return a->running;
    }
    if (a->option != b->option) {
        return a->option->index < b->option->index;
    }
    return a->id != b->id ? a->id < b->id : a->row < b->row;
}

static inline bool deem_reaches_threshold(const deem_profile *profile, float score) {
    return (score > 0) & (score >= profile->threshold);
}

enum {
    DEEM_MAX_REFUSALS = 8
};

/* Candidates that act has passed over in this tick. Only their options and ids count.
   Once the list is full, every candidate of those options is out, so that a fallback can win. */
typedef struct deem_refusals {
    deem_contender passed[DEEM_MAX_REFUSALS];
    size_t count;
} deem_refusals;

bool deem_was_refused(const deem_refusals *refusals, const deem_option *option, uint64_t id);

/* What keeps a candidate out whatever its inputs, short of asking the game whether it is legal; or
   DEEM_VERDICT_WON if nothing does. `refusals` may be NULL. */
DEEM_ALWAYS_INLINE deem_verdict deem_find_obstacle(const deem_agent_state *agent,
                                                   const deem_map *claims,
                                                   const deem_refusals *refusals,
                                                   const deem_contender *candidate) {
    const deem_option *option = candidate->option;
    if (!deem_claim_has_room(claims, agent, option, candidate->claim_id)) {
        return DEEM_VERDICT_CLAIMED;
    }
    if (candidate->running) {
        return DEEM_VERDICT_WON;
    }
    if (refusals && deem_was_refused(refusals, option, candidate->id)) {
        return DEEM_VERDICT_REFUSED;
    }
    return deem_find_rest(agent, option, candidate->id);
}

/* Whether the game's is_interruptible keeps the running instance of an agent of a block. */
bool deem_is_uninterruptible(deem_block *block, size_t who);

/* The same as a decision asks it: not of an instance that may never be interrupted anyway. */
static inline bool deem_game_holds_running(deem_block *block, size_t who) {
    const deem_option *option = deem_decider_running_option(deem_block_decider(block, who));
    return option && option->interrupt != DEEM_INTERRUPT_NEVER &&
           deem_is_uninterruptible(block, who);
}

/* The least rank that any candidate can have, and one that none can reach. */
#define DEEM_ANY_RANK INT64_MIN
#define DEEM_NO_RANK INT64_MAX

/* The higher of the rank that an instance started with, and the one that it has now. */
static inline int64_t deem_rank_to_beat(const deem_instance *running, float rank_now) {
    const deem_option *option = running->option;
    int32_t rank = option->rank;
    bool is_sound = !option->rank_formula || deem_rank_of(rank_now, &rank);
    int32_t started = deem_instance_start_rank(running);
    return is_sound && rank > started ? rank : started;
}

/* The raw value of the running option's rank, for an agent of a block, if that is a formula. */
static inline float deem_block_running_rank(deem_block *block, size_t who) {
    const deem_option *option = deem_decider_running_option(deem_block_decider(block, who));
    const float *ranks =
        deem_block_decider(block, who)->profile == block->profile && option && option->rank_formula
            ? deem_block_column(block, NULL, option->rank_formula)
            : NULL;
    return ranks ? ranks[who] : NAN;
}

/* The least rank that may replace the decider's running instance. `rank_now` is the raw value of
   its option's rank, and counts only if that is a formula. */
static inline int64_t deem_least_replacing_rank(const deem_decider *decider, bool uninterruptible,
                                                float rank_now) {
    const deem_option *option = decider->running ? decider->running->option : NULL;
    if (!option || uninterruptible) {
        return decider->running ? DEEM_NO_RANK : DEEM_ANY_RANK;
    }
    switch (option->interrupt) {
    case DEEM_INTERRUPT_ALWAYS:
        return DEEM_ANY_RANK;
    case DEEM_INTERRUPT_HIGHER_RANK:
        return deem_rank_to_beat(decider->running, rank_now) + 1;
    case DEEM_INTERRUPT_NEVER:
        break;
    }
    return DEEM_NO_RANK;
}

/* One selection. Its user gives it eligible candidates in their order, for as long as it wants
   them. */
typedef struct deem_selection {
    const deem_profile *profile;
    int64_t least_rank;
    deem_array *listed; /* scratch, of deem_contender, for `weighted` */

    size_t count; /* of those that it has taken */
    deem_contender best;
    deem_contender winner; /* the running candidate if that was taken, and else the best */
} deem_selection;

static inline void deem_selection_begin(deem_selection *selection, const deem_profile *profile,
                                        int64_t least_rank, deem_array *listed) {
    selection->profile = profile;
    selection->least_rank = least_rank;
    selection->listed = listed;
    selection->count = 0;
    selection->best = selection->winner = (deem_contender){0};
}

/* Whether it would take this candidate next. If not, it wants none that comes later either. */
static inline bool deem_selection_wants(const deem_selection *selection,
                                        const deem_contender *next) {
    const deem_profile *profile = selection->profile;
    if (selection->count == 0) {
        return next->rank >= selection->least_rank;
    }
    return profile->weighted && selection->count < profile->top &&
           next->rank == selection->best.rank &&
           next->score >= deem_score_scale(selection->best.score, profile->cutoff);
}

/* False if memory is short. */
bool deem_selection_take(deem_selection *selection, const deem_allocator *allocator,
                         const deem_contender *next);

/* Whether no candidate that it might still take could change the winner. */
static inline bool deem_is_sure_winner(const deem_profile *profile, const deem_contender *taken) {
    return !profile->weighted || taken->running;
}

/* Whether the winner is left to a draw. */
static inline bool deem_selection_draws(const deem_selection *selection) {
    return selection->count > 1 && !selection->winner.running;
}

/* The winner, drawn from `random` if need be, or NULL if it has taken none. */
const deem_contender *deem_selection_finish(const deem_selection *selection, uint64_t *random);

/* Whether the running instance stays, with no winner, since nothing eligible may interrupt it. */
static inline bool deem_selection_holds(const deem_selection *selection) {
    return selection->count == 0 && selection->least_rank != DEEM_ANY_RANK;
}

#endif
