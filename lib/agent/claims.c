#include "agent/claims.h"

#include "agent/held.h"

/* The first of the agent's instances, other than `except`, that holds it; or NULL. */
static const deem_instance *find_holder(const deem_agent_state *agent, const deem_claim *claim,
                                        uint64_t id, const deem_instance *except) {
    deem_instance_walk walk = {.decider = &agent->decider};
    const deem_instance *each = deem_next_instance(&walk);
    while (each && (each == except || deem_claim_held_by(each) != claim ||
                    deem_instance_claim_id(each) != id)) {
        each = deem_next_instance(&walk);
    }
    return each;
}

bool deem_agent_holds_claim(const deem_agent_state *agent, const deem_claim *claim, uint64_t id) {
    return find_holder(agent, claim, id, NULL) != NULL;
}

static void count_holder(deem_map *claims, const deem_instance *instance, bool takes) {
    uint64_t claim = instance->option->claim->hash;
    if (takes) {
        deem_map_insert(claims, NULL, claim, deem_instance_claim_id(instance))->count++;
    } else if (--deem_map_find(claims, claim, deem_instance_claim_id(instance))->count == 0) {
        deem_map_remove(claims, claim, deem_instance_claim_id(instance));
    }
}

static void count_if_only_holder(deem_map *claims, const deem_agent_state *agent,
                                 const deem_instance *instance, bool takes) {
    const deem_claim *claim = deem_claim_held_by(instance);
    if (claim && !find_holder(agent, claim, deem_instance_claim_id(instance), instance)) {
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
    deem_instance_walk walk = {.decider = &agent->decider};
    for (const deem_instance *each; (each = deem_next_instance(&walk)) != NULL;) {
        const deem_claim *claim = deem_claim_held_by(each);
        if (claim && find_holder(agent, claim, deem_instance_claim_id(each), NULL) == each) {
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
