/* A claim limits how many agents may work on one thing at a time. The thing's id is the context's,
   or the value of the option's `claim_key`. `claims` maps a claim's hash and such an id to the
   number of agents that hold it. An agent counts once, however many of its instances hold the same
   thing. */
#ifndef DEEM_AGENT_CLAIMS_H
#define DEEM_AGENT_CLAIMS_H

#include "agent/agent.h"
#include "base/map.h"

/* NULL if it holds none. */
static inline const deem_claim *deem_claim_held_by(const deem_instance *instance) {
    bool holds = instance->option && !instance->outdated && !instance->gave_up_claim;
    return holds ? instance->option->claim : NULL;
}

static inline size_t deem_claim_holders(const deem_map *claims, const deem_claim *claim,
                                        uint64_t id) {
    const deem_map_value *holders = deem_map_find(claims, claim->hash, id);
    return holders ? holders->count : 0;
}

bool deem_agent_holds_claim(const deem_agent_state *agent, const deem_claim *claim, uint64_t id);

/* Whether the option's claim, if it has one, lets the agent work on that thing. */
static inline bool deem_claim_has_room(const deem_map *claims, const deem_agent_state *agent,
                                       const deem_option *option, uint64_t id) {
    return !option->claim ||
           deem_claim_holders(claims, option->claim, id) < option->claim->agents ||
           deem_agent_holds_claim(agent, option->claim, id);
}

/* For one instance, whether or not the agent lists it at the time. To take, room in the map must
   have been reserved. */
void deem_take_claim(deem_map *claims, const deem_agent_state *agent,
                     const deem_instance *instance);
void deem_release_claim(deem_map *claims, const deem_agent_state *agent,
                        const deem_instance *instance);

/* The same for an agent that comes or goes with all of its instances. */
void deem_take_all_claims(deem_map *claims, const deem_agent_state *agent);
void deem_release_all_claims(deem_map *claims, const deem_agent_state *agent);

#endif
