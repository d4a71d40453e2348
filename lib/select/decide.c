/* Finds each agent's winner. The best scores of a whole block are found in vectors, and most often
   that settles it. Only an agent whose leader is in doubt, or that draws, goes through the queue.
 */
#include "select/decision.h"

/* The agent's first candidate, going by the scores alone. There must be one. */
DEEM_ALWAYS_INLINE void find_first_candidate(deem_thinker *thinker, size_t who,
                                             deem_contender *first) {
    deem_block *block = &thinker->block;
    const deem_option *option = &block->profile->options[(uint32_t)thinker->leader_options[who]];
    float score = thinker->leader_scores[who];
    const deem_option *running = block->running_options[who];
    uint32_t row = block->running_rows[who];
    if (running && block->options[running->index].scores[row] == score &&
        running->rank == option->rank) {
        option = running;
    } else {
        const uint32_t *starts = block->options[option->index].rows->starts;
        row = deem_block_find_score(block, option, starts[who], starts[who + 1], score);
    }
    *first = deem_block_contender(block, option, who, row);
}

DEEM_ALWAYS_INLINE bool wins_outright(deem_thinker *thinker, size_t who,
                                      const deem_contender *first) {
    deem_block *block = &thinker->block;
    const deem_option *option = first->option;
    if (!deem_is_sure_winner(block->profile, first) ||
        deem_find_obstacle(block->agents[who], block->world->claims, thinker->refusals, first) !=
            DEEM_VERDICT_WON) {
        return false;
    }
    if (!block->profile->plan->options[option->index].asks_game) {
        return true;
    }
    deem_contender asked = *first;
    float score = deem_settle_score(thinker, who, &asked);
    block->options[option->index].scores[first->row] = score;
    return score == first->score;
}

static DEEM_NOINLINE bool select_from_queue(deem_thinker *thinker, size_t who, int64_t least_rank,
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

DEEM_ALWAYS_INLINE bool find_winner(deem_thinker *thinker, size_t who, int64_t least_rank,
                                    deem_contender *winner) {
    if (thinker->leader_scores[who] == 0) {
        return false;
    }
    if (DEEM_LIKELY(!thinker->block.profile->plan->ranks_move)) {
        find_first_candidate(thinker, who, winner);
        if (winner->rank < least_rank || wins_outright(thinker, who, winner)) {
            return winner->rank >= least_rank;
        }
    }
    /* Apart from `winner`, which can then stay in registers. */
    deem_contender selected = {0};
    bool has_winner = select_from_queue(thinker, who, least_rank, &selected);
    *winner = selected;
    return has_winner;
}

/* Marks the suspended instances that act must end. */
static DEEM_NOINLINE void review_suspended(deem_block *block, size_t who) {
    for (deem_instance *each = deem_decider_suspended(deem_block_decider(block, who)); each;
         each = each->next_suspended) {
        deem_legality legality = deem_review_suspended(block, who, each);
        each->illegal = legality == DEEM_LEGALITY_ILLEGAL;
        each->lost = legality != DEEM_LEGALITY_LEGAL;
    }
}

/* A second context with the running one's id would displace it in every tick. */
static inline void refuse_repeated_id(deem_block *block, size_t who, const deem_contender *winner) {
    const deem_option *running = block->running_options[who];
    if (running && running->producer != 0 && !winner->running &&
        DEEM_UNLIKELY((winner->option == running) &
                      (winner->id == deem_block_decider(block, who)->running->context_id))) {
        deem_block_problems(block, who)->error = (deem_decision_error){
            DEEM_ERROR_CALLBACK, "gave two contexts one id; give each its own",
            winner->option->blueprint->callbacks.name};
    }
}

/* `is_plain` is a constant: nobody observes, nothing is drawn, and nothing can hold its place. */
DEEM_ALWAYS_INLINE void decide_for_agent(deem_thinker *thinker, size_t who, bool is_plain) {
    deem_block *block = &thinker->block;
    const deem_observer *observer = is_plain ? NULL : block->world->observer;
    bool draws = !is_plain && block->profile->weighted;
    deem_agent_state *agent = block->agents[who];
    const deem_decider *decider = deem_block_decider(block, who);
    /* The stream lies in a cache line that most decisions never touch. */
    deem_choice choice = {.random_before = draws || observer ? agent->random : 0};
    if (DEEM_UNLIKELY(decider->has_suspended)) {
        review_suspended(block, who);
    }
    int64_t least_rank = DEEM_ANY_RANK;
    if (!is_plain && block->profile->plan->can_hold) {
        choice.uninterruptible = deem_game_holds_running(block, who);
        least_rank = deem_least_replacing_rank(decider, choice.uninterruptible,
                                               deem_block_running_rank(block, who));
    }
    deem_contender winner = {0};
    bool has_winner = find_winner(thinker, who, least_rank, &winner);
    choice.held = !has_winner && least_rank != DEEM_ANY_RANK;
    deem_keep_decision(thinker, who, has_winner ? &winner : NULL,
                       has_winner ? winner.running : choice.held);
    if (has_winner) {
        refuse_repeated_id(block, who, &winner);
    }
    if (DEEM_UNLIKELY(block->out_of_memory | block->has_problems) &&
        deem_keep_decision_error(thinker, who)) {
        agent->random = draws ? choice.random_before : agent->random;
    } else if (observer) {
        if (has_winner || choice.held) {
            choice.option = has_winner ? winner.option : decider->running->option;
            choice.context_id = has_winner ? winner.id : decider->running->context_id;
        }
        observer->observe(observer->user, thinker, who, &choice);
    }
}

static DEEM_NOINLINE void decide_plainly(deem_thinker *thinker, size_t who) {
    decide_for_agent(thinker, who, true);
}

static DEEM_NOINLINE void decide_fully(deem_thinker *thinker, size_t who) {
    decide_for_agent(thinker, who, false);
}

/* Passes over agents whose running candidate leads, with nothing to ask and nothing to keep: the
   commonest decision of all. Returns the first agent that needs more, or the block's count. */
static size_t skip_quiet_agents(const deem_thinker *thinker, size_t who) {
    const deem_block *block = &thinker->block;
    const deem_option_plan *options = block->profile->plan->options;
    bool has_past_bonuses = block->has_past_bonuses;
    for (size_t count = block->count; who < count; who++) {
        const deem_option *running = block->running_options[who];
        if (!running || !options[running->index].stays_quietly ||
            (int32_t)running->index != (int32_t)thinker->leader_options[who] ||
            thinker->leader_scores[who] == 0 ||
            (has_past_bonuses && deem_block_decider(block, who)->has_suspended)) {
            break;
        }
    }
    return who;
}

void deem_decide_for_block(deem_thinker *thinker) {
    const deem_block *block = &thinker->block;
    const deem_plan *plan = block->profile->plan;
    bool may_skip = !plan->ranks_move && !block->world->observer;
    bool is_plain = may_skip && !block->profile->weighted && !plan->can_hold;
    for (size_t who = 0; who < block->count; who++) {
        bool has_problems = block->out_of_memory | block->has_problems;
        who = may_skip && !has_problems ? skip_quiet_agents(thinker, who) : who;
        if (who < block->count && !(has_problems && deem_keep_decision_error(thinker, who))) {
            if (is_plain) {
                decide_plainly(thinker, who);
            } else {
                decide_fully(thinker, who);
            }
        }
    }
}
