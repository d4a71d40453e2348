/* The two halves of a tick, over its roster: every agent in slot order, or the ones listed. */
#ifndef DEEM_REASONER_TICK_H
#define DEEM_REASONER_TICK_H

#include "reasoner/reasoner.h"

/* How many agents it has. */
static inline size_t deem_roster_count(const deem_reasoner *reasoner) {
    return reasoner->whole_roster ? reasoner->agents.alive : reasoner->roster.count;
}

/* The position after its last. A position is a slot, which may be free, or a place in the list. */
static inline size_t deem_roster_end(const deem_reasoner *reasoner) {
    return reasoner->whole_roster ? reasoner->agents.slot_count : reasoner->roster.count;
}

/* As deem_agents_list(). By the time of act, it may list agents that have not thought. */
static inline size_t deem_roster_list(const deem_reasoner *reasoner, size_t *position, size_t end,
                                      deem_agent_state **agents, size_t most) {
    if (reasoner->whole_roster) {
        return deem_agents_list(&reasoner->agents, position, end, agents, most);
    }
    deem_agent_slot *const *slots = reasoner->roster.items;
    size_t count = 0;
    for (; count < most && *position + count < end; count++) {
        agents[count] = &slots[*position + count]->agent;
    }
    *position += count;
    return count;
}

/* An agent that is due to decide under a budget. */
typedef struct deem_waiting_agent {
    uint64_t priority;
    deem_agent_slot *slot;
} deem_waiting_agent;

/* False if memory is short. */
bool deem_reserve_thinkers(deem_reasoner *reasoner, size_t count);

/* Advances the clocks by the world's `dt`, and lets those decide who are due. False, with nothing
   changed, if memory is short. */
bool deem_think_roster(deem_reasoner *reasoner);

void deem_act_roster(deem_reasoner *reasoner);

/* Makes the decision of the run's decider there and then, and applies it. False if it should decide
   again in the next tick: after an error, or after the most refusals that a tick allows. */
bool deem_decide_now(deem_run *run);

#endif
