/* Sparing the work on contexts that cannot win. The options with no contexts, and the heads of the
   others, are scored before any producer is called. The best candidate that is then certain to be
   eligible sets a bar. An option whose head keeps it under that bar needs no contexts, and if that
   holds for all the options of a producer, the producer is not called. No winner changes. */
#include "select/thinker.h"

/* The merit that a candidate of this agent must reach, or 0. Any candidate that it finds resting is
   given a score of 0, as the queue would give it. */
static uint64_t find_bar(deem_thinker *thinker, size_t who) {
    deem_block *block = &thinker->block;
    const deem_profile *profile = block->profile;
    const deem_plan *plan = profile->plan;
    const deem_option *running = block->running_options[who];
    float *peaks = block->peaks + who;
    size_t stride = block->peak_stride;
    for (;;) {
        uint64_t bar = 0;
        size_t leader = 0;
        for (uint32_t i = 0; i < plan->certain_count; i++) {
            size_t index = plan->certain[i];
            uint64_t merit = deem_eligible_merit(plan, index, peaks[index * stride]);
            leader = merit > bar ? index : leader;
            bar = merit > bar ? merit : bar;
        }
        if (running && plan->options[running->index].is_certain) {
            float score =
                deem_score_times(peaks[running->index * stride], deem_persistence_bonus(running));
            if (deem_eligible_merit(plan, running->index, score) >= bar) {
                return deem_eligible_merit(plan, running->index, score);
            }
        }
        const deem_option *option = &profile->options[leader];
        deem_contender best = {.option = option};
        if (bar == 0 || deem_find_obstacle(block->agents[who], block->world->claims,
                                           thinker->refusals, &best) == DEEM_VERDICT_WON) {
            return bar;
        }
        peaks[leader * stride] = block->options[leader].scores[who] = 0;
    }
}

/* A bit for each agent for whom some candidate of the option might reach the bar. */
static uint64_t find_hopeful_agents(const deem_thinker *thinker, const deem_option *option) {
    const deem_block *block = &thinker->block;
    const deem_option_plan *planned = &block->profile->plan->options[option->index];
    const float *heads = deem_block_peaks(block, option->index);
    uint64_t rank_merit = block->profile->plan->rank_merits[option->index];
    uint64_t hopeful = 0;
    for (size_t who = 0; who < block->count; who++) {
        float most = (planned->program.has_head ? heads[who] : 1) * option->weight;
        bool reaches =
            (most > 0) & ((rank_merit | (uint32_t)deem_merit(0, most)) >= thinker->bars[who]);
        /* The log must hear of an unsound head. */
        hopeful |= (uint64_t)(reaches | (isnan(most) != 0)) << who;
    }
    return hopeful;
}

void deem_spare_hopeless(deem_thinker *thinker) {
    deem_block *block = &thinker->block;
    const deem_profile *profile = block->profile;
    const deem_plan *plan = profile->plan;
    uint64_t with_pasts = 0;
    for (size_t who = 0; who < block->count; who++) {
        const deem_decider *decider = deem_block_decider(block, who);
        uint64_t bar = find_bar(thinker, who);
        /* `weighted` also lists lower scores, so only the rank counts. */
        thinker->bars[who] = profile->weighted ? bar >> 32 << 32 : bar;
        with_pasts |= (uint64_t)(decider->succeeded | decider->has_suspended) << who;
    }
    for (uint32_t i = 0; i < plan->production.producer_count; i++) {
        block->options[plan->production.producers[i]->index].rows->unwanted = UINT64_MAX;
    }
    /* A bonus can lift a candidate over the bar, and an instance needs its fresh context. */
    for (uint32_t i = 0; i < plan->production.with_contexts_count; i++) {
        const deem_option *option = &profile->options[plan->production.with_contexts[i]];
        uint64_t wanted =
            option->weight_formula ? UINT64_MAX : find_hopeful_agents(thinker, option) | with_pasts;
        block->options[option->index].rows->unwanted &= ~wanted;
        block->options[option->index].is_left_out = wanted == 0;
    }
    for (size_t who = 0; who < block->count; who++) {
        const deem_option *running = deem_decider_running_option(deem_block_decider(block, who));
        if (running && running->producer != 0) {
            block->options[running->index].rows->unwanted &= ~(UINT64_C(1) << who);
            block->options[running->index].is_left_out = false;
        }
    }
}
