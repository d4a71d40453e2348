/* Finds each agent's winner. Most often that is its leader. If the leader turns out not to be
   eligible, or the profile selects at random, the queue gives the candidates best first. */
#include "select/decision.h"

/* What every decision of a block looks at. Each call of the game would make the compiler fetch
   these afresh, by way of several pointers. */
typedef struct block_options {
    const deem_option *options;
    const deem_option_plan *plans;
    const deem_option_rows *candidates;
} block_options;

static inline block_options options_of_block(const deem_block *block) {
    return (block_options){block->profile->options, block->profile->plan->options, block->options};
}

static inline bool block_has_problems(const deem_block *block) {
    return DEEM_UNLIKELY(block->out_of_memory | block->has_problems);
}

/* --- The leader --- */

/* Finds the agent's leader, which must exist, without the terms that formulas give it. */
DEEM_ALWAYS_INLINE void find_leading_candidate(const deem_thinker *thinker, block_options all,
                                               size_t who, deem_contender *leader) {
    const deem_block *block = &thinker->block;
    size_t index = (size_t)(int32_t)thinker->leader_options[who];
    float score = thinker->leader_scores[who];
    const deem_option *running = block->running_options[who];
    uint32_t row = block->running_rows[who];
    if (running && all.candidates[running->index].scores[row] == score &&
        running->rank == all.options[index].rank) {
        deem_contender_in_row(running, &all.candidates[running->index], row, true, leader);
        return;
    }
    const deem_option_rows *candidates = &all.candidates[index];
    const uint32_t *starts = candidates->rows->starts;
    row = deem_block_find_score(block, candidates, starts[who], starts[who + 1], score);
    deem_contender_in_row(&all.options[index], candidates, row, false, leader);
}

/* Whether the leader is eligible, and keeps its score once the game has been asked about it. */
DEEM_ALWAYS_INLINE bool leader_holds_up(deem_thinker *thinker, block_options all, size_t who,
                                        const deem_agent_state *agent,
                                        const deem_contender *leader) {
    uint32_t index = leader->option->index;
    if (deem_find_obstacle(agent, thinker->block.world->claims, thinker->refusals, leader) !=
        DEEM_VERDICT_WON) {
        return false;
    }
    if (!all.plans[index].asks_game) {
        return true;
    }
    deem_contender asked = *leader;
    float score = deem_settle_score(thinker, who, &asked);
    all.candidates[index].scores[leader->row] = score;
    return score == leader->score;
}

/* --- The winner --- */

/* A second context with the running one's id would displace it in every tick. */
static inline void refuse_repeated_id(deem_block *block, size_t who, const deem_instance *running,
                                      const deem_contender *winner) {
    /* There is one test for both, since either alone would often be guessed wrong. */
    uint64_t differences = ((uintptr_t)winner->option ^ (uintptr_t)running->option) |
                           (winner->id ^ running->context_id);
    if (DEEM_UNLIKELY(differences == 0) && deem_has_fresh_context(block, who)) {
        deem_block_problems(block, who)->error = (deem_decision_error){
            DEEM_ERROR_CALLBACK, "gave two contexts one id; give each its own",
            winner->option->blueprint->callbacks.name};
    }
}

DEEM_ALWAYS_INLINE void keep_winner(deem_thinker *thinker, size_t who, deem_agent_state *agent,
                                    const deem_instance *running, const deem_contender *winner) {
    if (winner->running) {
        deem_keep_running(thinker, who);
        return;
    }
    if (running) {
        refuse_repeated_id(&thinker->block, who, running, winner);
    }
    deem_keep_switch(thinker, who, agent, running, winner);
}

/* --- Any decision --- */

static bool select_from_queue(deem_thinker *thinker, size_t who, int64_t least_rank,
                              deem_contender *winner) {
    deem_block *block = &thinker->block;
    deem_selection selection;
    deem_selection_begin(&selection, block->profile, least_rank, &thinker->listed);
    deem_queue_fill(thinker, who);
    for (bool sure = false; !sure && deem_queue_next(thinker, who, &selection, winner);) {
        block->out_of_memory |= !deem_selection_take(&selection, block->allocator, winner);
        sure = deem_is_sure_winner(block->profile, winner);
    }
    const deem_contender *selected = deem_selection_finish(&selection, &block->agents[who]->random);
    if (selected) {
        *winner = *selected;
    }
    return selected != NULL;
}

static bool find_winner(deem_thinker *thinker, size_t who, int64_t least_rank, bool leader_has_lost,
                        deem_contender *winner) {
    deem_block *block = &thinker->block;
    if (thinker->leader_scores[who] == 0) {
        return false;
    }
    if (!leader_has_lost && !block->profile->plan->ranks_move) {
        find_leading_candidate(thinker, options_of_block(block), who, winner);
        if (block->profile->plan->has_terms) {
            deem_work_out_terms(block, who, winner);
        }
        if (winner->rank < least_rank) {
            return false;
        }
        if (deem_is_sure_winner(block->profile, winner) &&
            leader_holds_up(thinker, options_of_block(block), who, block->agents[who], winner)) {
            return true;
        }
    }
    return select_from_queue(thinker, who, least_rank, winner);
}

/* Marks the suspended instances that act must end. */
static void review_suspended(deem_block *block, size_t who) {
    for (deem_instance *each = deem_decider_suspended(deem_block_decider(block, who)); each;
         each = each->next_suspended) {
        deem_legality legality = deem_review_suspended(block, who, each);
        each->illegal = legality == DEEM_LEGALITY_ILLEGAL;
        each->lost = legality != DEEM_LEGALITY_LEGAL;
    }
}

static DEEM_NOINLINE void decide_fully(deem_thinker *thinker, size_t who, bool leader_has_lost) {
    deem_block *block = &thinker->block;
    const deem_observer *observer = block->world->observer;
    bool draws = block->profile->weighted;
    deem_agent_state *agent = block->agents[who];
    const deem_decider *decider = deem_block_decider(block, who);
    /* The stream lies in a cache line that most decisions never touch. */
    deem_choice choice = {.random_before = draws || observer ? agent->random : 0};
    review_suspended(block, who);
    int64_t least_rank = DEEM_ANY_RANK;
    if (block->profile->plan->can_hold) {
        choice.uninterruptible = deem_game_holds_running(block, who);
        least_rank = deem_least_replacing_rank(decider, choice.uninterruptible,
                                               deem_block_running_rank(block, who));
    }
    deem_contender winner = {0};
    bool has_winner = find_winner(thinker, who, least_rank, leader_has_lost, &winner);
    choice.held = !has_winner && least_rank != DEEM_ANY_RANK;
    if (has_winner) {
        keep_winner(thinker, who, agent, decider->running, &winner);
    } else if (choice.held) {
        deem_keep_running(thinker, who);
    } else if (decider->running) {
        (void)deem_keep_change(thinker, who, agent, decider->running);
    }
    if (block_has_problems(block) && deem_keep_problems(thinker, who)) {
        agent->random = draws ? choice.random_before : agent->random;
    } else if (observer) {
        if (has_winner || choice.held) {
            choice.option = has_winner ? winner.option : decider->running->option;
            choice.context_id = has_winner ? winner.id : decider->running->context_id;
        }
        observer->observe(observer->user, thinker, who, &choice);
    }
}

/* --- A block --- */

/* Its running candidate leads, with nothing to ask and nothing to keep: the commonest decision. */
static inline bool stays_quietly(const deem_thinker *thinker, block_options all, size_t who) {
    const deem_option *running = thinker->block.running_options[who];
    return running && all.plans[running->index].stays_quietly &&
           (int32_t)running->index == (int32_t)thinker->leader_options[who];
}

/* The short way through decide_fully(), for a profile whose eligible leader wins. */
DEEM_ALWAYS_INLINE void decide_by_leader(deem_thinker *thinker, block_options all, size_t who) {
    deem_agent_state *agent = thinker->block.agents[who];
    deem_contender leader;
    find_leading_candidate(thinker, all, who, &leader);
    if (DEEM_UNLIKELY(!leader_holds_up(thinker, all, who, agent, &leader))) {
        decide_fully(thinker, who, true);
        return;
    }
    keep_winner(thinker, who, agent, agent->decider.running, &leader);
    if (block_has_problems(&thinker->block)) {
        (void)deem_keep_problems(thinker, who);
    }
}

/* It has a problem, no leader, or suspended instances to review. */
static inline bool needs_care(const deem_thinker *thinker, size_t who) {
    const deem_block *block = &thinker->block;
    return block_has_problems(block) || !(thinker->leader_scores[who] > 0) ||
           (block->has_past_bonuses && block->agents[who]->decider.has_suspended);
}

void deem_decide_for_block(deem_thinker *thinker) {
    const deem_block *block = &thinker->block;
    const deem_plan *plan = block->profile->plan;
    const block_options all = options_of_block(block);
    bool is_ordinary = !plan->ranks_move && !block->world->observer && !block->decider;
    for (size_t who = 0, count = block->count; who < count; who++) {
        if (DEEM_UNLIKELY(!is_ordinary || needs_care(thinker, who))) {
            if (!block_has_problems(block) || !deem_keep_decision_error(thinker, who)) {
                decide_fully(thinker, who, false);
            }
        } else if (stays_quietly(thinker, all, who)) {
            continue;
        } else if (DEEM_LIKELY(plan->eligible_leader_wins)) {
            decide_by_leader(thinker, all, who);
        } else {
            decide_fully(thinker, who, false);
        }
    }
}
