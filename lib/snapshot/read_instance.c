/* Reading one instance, and finding whether it goes on or is dropped. */
#include "reasoner/lifecycle.h"
#include "snapshot/restorer.h"

typedef struct saved_instance {
    deem_instance_key key;
    uint64_t flags;
    bool suspended;
    uint64_t context_id;
    double started;
    double suspended_at;
    const unsigned char *state;
    size_t state_size;
} saved_instance;

static bool restore_saved_instance(deem_restorer *restorer, const deem_agent_state *agent,
                                   saved_instance *saved) {
    deem_instance_key *key = &saved->key;
    saved->flags = deem_restore_number(restorer, 1);
    key->ordered = saved->flags & DEEM_SAVED_ORDER;
    key->chosen_tree = saved->flags & DEEM_SAVED_CHOSEN_TREE;
    deem_restore_expect(restorer,
                        saved->flags <= DEEM_SAVED_INSTANCE_FLAGS &&
                            (!key->ordered || (key->chosen_tree && !saved->suspended)),
                        "an instance has flags that cannot be");
    key->option = key->ordered ? 0 : deem_restore_number(restorer, 8);
    key->blueprint = key->ordered ? 0 : deem_restore_number(restorer, 8);
    key->behavior = key->chosen_tree ? deem_restore_number(restorer, 8) : 0;
    key->tree = deem_restore_number(restorer, 8);
    saved->context_id = deem_restore_number(restorer, 8);
    saved->started = deem_restore_time(restorer);
    saved->suspended_at = saved->suspended ? deem_restore_time(restorer) : 0;
    double until = saved->suspended ? saved->suspended_at : agent->clock;
    /* Each resumption moves the start on, and its rounding may carry it a little too far. */
    deem_restore_expect(restorer,
                        until >= 0 && until <= agent->clock && saved->started >= 0 &&
                            saved->started - until <= until * 1e-6,
                        "an instance's time is not on its agent's clock");
    saved->state_size = (size_t)deem_restore_number(restorer, 4);
    saved->state = deem_restore_bytes(restorer, saved->state_size);
    return deem_restore_expect(
        restorer, !saved->suspended || deem_find_mark(agent, DEEM_MARK_OPTION, key->option, 0),
        "a suspended instance has no mark of its option");
}

static bool has_instance_already(const deem_decider *decider, const deem_option *option,
                                 uint64_t id) {
    const deem_instance *each = deem_decider_next_instance(decider, NULL);
    while (each && !deem_instance_is_of(each, option, id)) {
        each = deem_decider_next_instance(decider, each);
    }
    return each != NULL;
}

static deem_instance *revive_saved_instance(deem_restorer *restorer, deem_agent_state *agent,
                                            const saved_instance *saved, deem_rebinding rebinding) {
    if (!deem_restore_expect(
            restorer,
            saved->state_size == rebinding.tree->state_size &&
                deem_executor_state_is_valid(rebinding.tree, saved->state, saved->suspended),
            "an instance's state does not fit its tree") ||
        !deem_restore_expect(
            restorer, !has_instance_already(&agent->decider, rebinding.option, saved->context_id),
            "a candidate has two instances")) {
        return NULL;
    }
    deem_instance *instance =
        deem_instance_new(restorer->reasoner, rebinding.option, rebinding.tree, saved->context_id);
    if (!instance) {
        return NULL;
    }
    instance->started = saved->started;
    instance->ran = agent->clock - saved->started;
    instance->suspended_at = saved->suspended_at;
    instance->chosen_tree = saved->key.chosen_tree;
    instance->lost = saved->flags & DEEM_SAVED_LOST;
    instance->illegal = saved->flags & DEEM_SAVED_ILLEGAL;
    memcpy(deem_instance_state(instance), saved->state, saved->state_size);
    if (saved->suspended) {
        deem_decider_add_suspended(&agent->decider, instance);
    } else {
        deem_decider_set_running(&agent->decider, instance);
    }
    restorer->claim_count += rebinding.option && rebinding.option->claim;
    return instance;
}

/* The agent is left as if the instance had just been interrupted. */
static deem_dropped_instance *drop_saved_instance(deem_restorer *restorer, deem_incoming *incoming,
                                                  const saved_instance *saved) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_dropped_instance *dropped = deem_arena_take(&restorer->memory->arena, sizeof *dropped);
    deem_instance *instance =
        dropped ? deem_instance_new(reasoner, NULL, NULL, saved->context_id) : NULL;
    if (!instance) {
        return NULL;
    }
    *dropped = (deem_dropped_instance){
        .instance = instance,
        .ordered = saved->key.ordered,
        .blueprint = deem_registry_blueprint(&reasoner->registry, saved->key.blueprint)};
    deem_dropped_instance **last = &incoming->dropped;
    while (*last) {
        last = &(*last)->next;
    }
    *last = dropped;
    restorer->has_dropped = true;
    if (!dropped->ordered) {
        deem_mark_option_ended(&incoming->slot.agent, saved->key.option, !saved->suspended);
    }
    incoming->slot.agent.flags |= saved->suspended ? 0 : DEEM_AGENT_DUE;
    return dropped;
}

/* Only an agent that arrives alone needs room. As in a load, the holders of a claim in a whole
   reasoner keep it, even if the model now allows fewer. */
static bool claim_admits(const deem_restorer *restorer, const deem_agent_state *agent,
                         const deem_option *option, uint64_t id) {
    return !option || !(restorer->flags & DEEM_SAVED_ONE_AGENT) ||
           deem_claim_has_room(&restorer->reasoner->claims, agent, option, id);
}

void deem_restore_instance(deem_restorer *restorer, deem_incoming *incoming, bool suspended) {
    deem_agent_state *agent = &incoming->slot.agent;
    saved_instance saved = {.suspended = suspended};
    if (!restore_saved_instance(restorer, agent, &saved)) {
        return;
    }
    deem_instance *instance = NULL;
    deem_dropped_instance *dropped = NULL;
    if (saved.key.ordered ||
        deem_reserve_marks(agent, &restorer->reasoner->pool, DEEM_SPARE_MARKS)) {
        deem_rebinding rebinding =
            deem_rebind(restorer->reasoner, agent->decider.profile, &saved.key);
        if (rebinding.tree && claim_admits(restorer, agent, rebinding.option, saved.context_id)) {
            instance = revive_saved_instance(restorer, agent, &saved, rebinding);
        } else if ((dropped = drop_saved_instance(restorer, incoming, &saved)) != NULL) {
            instance = dropped->instance;
        }
    }
    if (!instance) {
        deem_restore_fail_memory(restorer);
        return;
    }
    deem_restore_board(restorer, incoming, &instance->parameters);
    deem_restore_finishes(restorer, dropped, saved.state, saved.state_size);
}
