/* Finds each agent's leader: the first option that has its best rank and score. */
#include "select/thinker.h"

/* In both of these, `options` lists `count` indexes, rising, or is NULL for all. */
DEEM_ALWAYS_INLINE void find_leader_among(deem_thinker *thinker, size_t who,
                                          const uint16_t *options, size_t count) {
    const deem_plan *plan = thinker->block.profile->plan;
    const float *peaks = thinker->block.peaks + who;
    size_t stride = thinker->block.peak_stride;
    uint64_t best = 0;
    for (size_t i = 0; i < count; i++) {
        size_t option = options ? options[i] : i;
        float peak = peaks[option * stride];
        uint64_t key = (plan->leader_keys[option] | deem_leader_key(0, peak, UINT16_MAX)) &
                       deem_eligible_mask(plan, peak);
        best = key > best ? key : best;
    }
    uint32_t leader = best ? UINT16_MAX - (uint16_t)best : 0;
    thinker->leader_scores[who] = best ? peaks[leader * stride] : 0;
    thinker->leader_ranks[who] = best ? plan->options[leader].rank_place : -1;
    thinker->leader_options[who] = (float)leader;
}

DEEM_ALWAYS_INLINE void find_leaders_among(deem_thinker *thinker, const uint16_t *options,
                                           size_t count) {
    const deem_block *block = &thinker->block;
    const deem_profile *profile = block->profile;
    if (block->peak_stride == 1) {
        find_leader_among(thinker, 0, options, count);
        return;
    }
    deem_leaders leaders = deem_thinker_leaders(thinker);
    deem_raw_fill(leaders.score, 0, block->count);
    deem_raw_fill(leaders.rank, -1, block->count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t option = options ? options[i] : i;
        block->world->kernels->lead(&leaders, deem_block_peaks(block, option), profile->threshold,
                                    profile->plan->options[option].rank_place, (float)option,
                                    block->count);
    }
}

void deem_find_certain_leader(deem_thinker *thinker, size_t who) {
    const deem_plan *plan = thinker->block.profile->plan;
    find_leader_among(thinker, who, plan->certain, plan->certain_count);
}

void deem_find_certain_leaders(deem_thinker *thinker) {
    const deem_plan *plan = thinker->block.profile->plan;
    find_leaders_among(thinker, plan->certain, plan->certain_count);
}

void deem_find_leaders(deem_thinker *thinker) {
    find_leaders_among(thinker, NULL, thinker->block.profile->option_count);
}
