/* The two halves of a tick, over its roster: every agent in slot order, or the ones listed. */
#ifndef DEEM_REASONER_TICK_H
#define DEEM_REASONER_TICK_H

#include "reasoner/reasoner.h"

static inline size_t deem_roster_count(const deem_reasoner *reasoner) {
    return reasoner->whole_roster ? reasoner->agents.slot_count : reasoner->roster.count;
}

/* The slot may be free, or by the time of act may hold an agent that has not thought. */
static inline deem_agent_slot *deem_roster_at(const deem_reasoner *reasoner, size_t position) {
    return reasoner->whole_roster ? deem_agents_at(&reasoner->agents, (uint32_t)position)
                                  : ((deem_agent_slot *const *)reasoner->roster.items)[position];
}

/* Lists the agents at `count` positions of the roster, without touching them. */
static inline void deem_roster_list(const deem_reasoner *reasoner, size_t first, size_t count,
                                    deem_agent_state **agents) {
    for (size_t done = 0; done < count;) {
        deem_agent_slot *slot = deem_roster_at(reasoner, first + done);
        size_t side_by_side = reasoner->whole_roster
                                  ? DEEM_AGENTS_PER_CHUNK - (first + done) % DEEM_AGENTS_PER_CHUNK
                                  : 1;
        size_t end = done + side_by_side < count ? done + side_by_side : count;
        DEEM_UNROLL_LANES
        for (; done < end; done++) {
            agents[done] = &slot++->agent;
        }
    }
}

/* False if memory is short. */
bool deem_reserve_thinkers(deem_reasoner *reasoner, size_t count);

/* Advances the clocks by the world's `dt`, and lets those decide who are due. False, with nothing
   changed, if memory is short. */
bool deem_think_roster(deem_reasoner *reasoner);

void deem_act_roster(deem_reasoner *reasoner);

#endif
