/* Sparing the work on contexts that cannot win. The options with no contexts, and the heads of the
   others, are scored before any producer is called. The best candidate that is then certain to be
   eligible sets a bar. An option whose head keeps it under that bar needs no contexts, and if that
   holds for all the options of a producer, the producer is not called. No winner changes. */
#include "select/thinker.h"

/* Makes the agent's leader the best candidate that is certain to be eligible, and returns its
   merit, or 0. Any candidate that it finds resting is given a score of 0, as the queue would give
   it. */
static inline uint64_t find_bar(deem_thinker *thinker, size_t who) {
    deem_block *block = &thinker->block;
    const deem_plan *plan = block->profile->plan;
    const deem_option *running = block->running_options[who];
    float running_score = 0;
    uint64_t running_merit = 0;
    if (running && plan->options[running->index].is_certain) {
        running_score = deem_score_times(deem_block_peaks(block, running->index)[who],
                                         deem_persistence_bonus(running));
        running_merit = deem_eligible_merit(plan, running->index, running_score);
    }
    while (thinker->leader_scores[who] > 0) {
        uint32_t leader = (uint32_t)thinker->leader_options[who];
        uint64_t merit = deem_eligible_merit(plan, leader, thinker->leader_scores[who]);
        if (running_merit >= merit) {
            break;
        }
        deem_contender best = {.option = &block->profile->options[leader]};
        if (deem_find_obstacle(block->agents[who], block->world->claims, thinker->refusals,
                               &best) == DEEM_VERDICT_WON) {
            return merit;
        }
        deem_block_peaks(block, leader)[who] = block->options[leader].scores[who] = 0;
        deem_find_certain_leader(thinker, who);
    }
    if (running && running_merit > 0) {
        thinker->leader_scores[who] = running_score;
        thinker->leader_ranks[who] = plan->options[running->index].rank_place;
    }
    return running_merit;
}

void deem_spare_contexts(deem_thinker *thinker) {
    deem_block *block = &thinker->block;
    const deem_profile *profile = block->profile;
    const deem_plan *plan = profile->plan;
    /* A bonus can lift a candidate over the bar, and an instance needs its fresh context. */
    uint64_t with_past_bonuses = 0;
    deem_find_certain_leaders(thinker);
    for (size_t who = 0; who < block->count; who++) {
        thinker->bars[who] = find_bar(thinker, who);
        /* `weighted` also lists lower scores, so only the rank counts. */
        if (profile->weighted) {
            thinker->bars[who] = deem_merit_of_rank_alone(thinker->bars[who]);
            thinker->leader_scores[who] = 0;
        }
        const deem_decider *decider = deem_block_decider(block, who);
        with_past_bonuses |= (uint64_t)(decider->succeeded | decider->has_suspended) << who;
        const deem_option *running = deem_decider_running_option(decider);
        if (running) {
            block->options[running->index].could_win |= UINT64_C(1) << who;
        }
    }
    for (deem_rows *rows = block->first_produced; rows; rows = rows->next) {
        rows->unwanted = UINT64_MAX;
    }
    deem_leaders bars = deem_thinker_leaders(thinker);
    uint64_t everyone = deem_block_everyone(block);
    for (uint32_t i = 0; i < plan->production.with_contexts_count; i++) {
        uint32_t index = plan->production.with_contexts[i];
        const deem_option *option = &profile->options[index];
        const deem_option_plan *planned = &plan->options[index];
        deem_option_rows *candidates = &block->options[index];
        /* An unsound head keeps up, since the log must hear of it. */
        uint64_t keeping_up =
            option->weight_formula
                ? everyone
                : block->world->kernels->keep_up(
                      &bars, planned->program.has_head ? deem_block_peaks(block, index) : NULL,
                      option->weight, planned->rank_place, block->count);
        candidates->could_win |= (keeping_up & everyone) | with_past_bonuses;
        candidates->rows->unwanted &= ~candidates->could_win;
    }
}
