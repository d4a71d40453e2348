#include "agent/claims.h"

static const deem_claim *claim_held_by(const deem_instance *instance) {
    return instance->option && !instance->outdated ? instance->option->claim : NULL;
}

/* The first of the agent's instances, other than `except`, that holds it; or NULL. */
static const deem_instance *find_holder(const deem_agent_state *agent, const deem_claim *claim,
                                        uint64_t id, const deem_instance *except) {
    const deem_instance *each = deem_decider_next_instance(&agent->decider, NULL);
    while (each && (each == except || claim_held_by(each) != claim || each->context_id != id)) {
        each = deem_decider_next_instance(&agent->decider, each);
    }
    return each;
}

bool deem_agent_holds_claim(const deem_agent_state *agent, const deem_claim *claim, uint64_t id) {
    return find_holder(agent, claim, id, NULL) != NULL;
}

static void count_holder(deem_map *claims, const deem_instance *instance, bool takes) {
    uint64_t claim = instance->option->claim->hash;
    if (takes) {
        deem_map_insert(claims, NULL, claim, instance->context_id)->count++;
    } else if (--deem_map_find(claims, claim, instance->context_id)->count == 0) {
        deem_map_remove(claims, claim, instance->context_id);
    }
}

static void count_if_only_holder(deem_map *claims, const deem_agent_state *agent,
                                 const deem_instance *instance, bool takes) {
    const deem_claim *claim = claim_held_by(instance);
    if (claim && !find_holder(agent, claim, instance->context_id, instance)) {
        count_holder(claims, instance, takes);
    }
}

void deem_take_claim(deem_map *claims, const deem_agent_state *agent,
                     const deem_instance *instance) {
    count_if_only_holder(claims, agent, instance, true);
}

void deem_release_claim(deem_map *claims, const deem_agent_state *agent,
                        const deem_instance *instance) {
    count_if_only_holder(claims, agent, instance, false);
}

static void count_first_holders(deem_map *claims, const deem_agent_state *agent, bool takes) {
    for (const deem_instance *each = NULL;
         (each = deem_decider_next_instance(&agent->decider, each)) != NULL;) {
        const deem_claim *claim = claim_held_by(each);
        if (claim && find_holder(agent, claim, each->context_id, NULL) == each) {
            count_holder(claims, each, takes);
        }
    }
}

void deem_take_all_claims(deem_map *claims, const deem_agent_state *agent) {
    count_first_holders(claims, agent, true);
}

void deem_release_all_claims(deem_map *claims, const deem_agent_state *agent) {
    count_first_holders(claims, agent, false);
}
