/* Reading an agent's instances, and finding which of them live on. */
#include "reasoner/lifecycle.h"
#include "snapshot/restorer.h"

typedef struct saved_instance {
    deem_instance_key lineage;
    uint64_t flags;
    bool suspended;
    uint64_t context_id;
    double started;
    double suspended_at;
    const unsigned char *state;
    size_t state_size;
} saved_instance;

static void restore_lineage(deem_restorer *restorer, saved_instance *saved) {
    deem_instance_key *lineage = &saved->lineage;
    saved->flags = deem_restore_number(restorer, 1);
    lineage->ordered = saved->flags & DEEM_SAVED_ORDER;
    lineage->chosen_tree = saved->flags & DEEM_SAVED_CHOSEN_TREE;
    deem_restore_expect(restorer,
                        saved->flags <= DEEM_SAVED_INSTANCE_FLAGS &&
                            (!lineage->ordered || (lineage->chosen_tree && !saved->suspended)),
                        "an instance has flags that cannot be");
    if (!lineage->ordered) {
        lineage->option = deem_restore_number(restorer, 8);
        lineage->blueprint = deem_restore_number(restorer, 8);
    }
    if (lineage->chosen_tree) {
        lineage->behavior = deem_restore_number(restorer, 8);
    }
    lineage->tree = deem_restore_number(restorer, 8);
}

static void restore_instance_times(deem_restorer *restorer, const deem_agent_state *agent,
                                   saved_instance *saved) {
    saved->started = deem_restore_time(restorer);
    saved->suspended_at = saved->suspended ? deem_restore_time(restorer) : 0;
    double until = saved->suspended ? saved->suspended_at : agent->clock;
    /* Each resumption moves the start on, and its rounding may carry it a little too far. */
    deem_restore_expect(restorer,
                        until >= 0 && until <= agent->clock && saved->started >= 0 &&
                            saved->started - until <= until * 1e-6,
                        "an instance's time is not on its agent's clock");
}

static bool restore_saved_instance(deem_restorer *restorer, const deem_agent_state *agent,
                                   saved_instance *saved) {
    restore_lineage(restorer, saved);
    saved->context_id = deem_restore_number(restorer, 8);
    restore_instance_times(restorer, agent, saved);
    saved->state_size = (size_t)deem_restore_number(restorer, 4);
    saved->state = deem_restore_bytes(restorer, saved->state_size);
    return deem_restore_expect(
        restorer,
        !saved->suspended || deem_find_mark(agent, DEEM_MARK_OPTION, saved->lineage.option, 0),
        "a suspended instance has no mark of its option");
}

static bool has_candidate_already(const deem_agent_state *agent, const deem_option *option,
                                  uint64_t id) {
    for (const deem_instance *each = deem_decider_suspended(&agent->decider); each;
         each = each->next_suspended) {
        if (each->option == option && each->context_id == id) {
            return true;
        }
    }
    return deem_decider_is_running(&agent->decider, option, id);
}

static void hand_to_mind(deem_agent_state *agent, deem_instance *instance, bool suspended) {
    if (suspended) {
        deem_decider_add_suspended(&agent->decider, instance);
    } else {
        deem_decider_set_running(&agent->decider, instance);
    }
}

static deem_instance *stage_survivor(deem_restorer *restorer, deem_agent_state *agent,
                                     const saved_instance *saved, deem_rebinding heirs) {
    if (!deem_restore_expect(
            restorer,
            saved->state_size == heirs.tree->state_size &&
                deem_executor_state_is_valid(heirs.tree, saved->state, saved->suspended),
            "an instance's state does not fit its tree") ||
        !deem_restore_expect(restorer,
                             !has_candidate_already(agent, heirs.option, saved->context_id),
                             "a candidate has two instances")) {
        return NULL;
    }
    deem_instance *instance =
        deem_instance_new(restorer->reasoner, heirs.option, heirs.tree, saved->context_id);
    if (!instance) {
        return NULL;
    }
    instance->started = saved->started;
    instance->ran = agent->clock - saved->started;
    instance->suspended_at = saved->suspended_at;
    instance->chosen_tree = saved->lineage.chosen_tree;
    instance->lost = saved->flags & DEEM_SAVED_LOST;
    instance->illegal = saved->flags & DEEM_SAVED_ILLEGAL;
    memcpy(deem_instance_state(instance), saved->state, saved->state_size);
    hand_to_mind(agent, instance, saved->suspended);
    restorer->claim_count += heirs.option && heirs.option->claim;
    return instance;
}

/* The agent is left as if the instance had just been interrupted. */
static deem_casualty *stage_casualty(deem_restorer *restorer, deem_staged *staged,
                                     const saved_instance *saved) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_casualty *casualty = deem_arena_take(&restorer->staging->arena, sizeof *casualty);
    deem_instance *instance =
        casualty ? deem_instance_new(reasoner, NULL, NULL, saved->context_id) : NULL;
    if (!instance) {
        return NULL;
    }
    *casualty = (deem_casualty){
        .instance = instance,
        .ordered = saved->lineage.ordered,
        .blueprint = deem_registry_blueprint(&reasoner->registry, saved->lineage.blueprint)};
    deem_casualty **last = &staged->casualties;
    while (*last) {
        last = &(*last)->next;
    }
    *last = casualty;
    restorer->has_casualties = true;
    if (!casualty->ordered) {
        deem_mark_option_ended(&staged->slot.agent, saved->lineage.option, !saved->suspended);
    }
    staged->slot.agent.flags |= saved->suspended ? 0 : DEEM_AGENT_DUE;
    return casualty;
}

/* A whole reasoner brings all its holders with it, and like a load it turns none of them out. */
static bool claim_admits(const deem_restorer *restorer, const deem_agent_state *agent,
                         const deem_option *option, uint64_t id) {
    return !option || !(restorer->flags & DEEM_SAVED_ONE_AGENT) ||
           deem_claim_has_room(&restorer->reasoner->claims, agent, option, id);
}

static void restore_instance(deem_restorer *restorer, deem_staged *staged, bool suspended) {
    deem_agent_state *agent = &staged->slot.agent;
    saved_instance saved = {.suspended = suspended};
    if (!restore_saved_instance(restorer, agent, &saved)) {
        return;
    }
    deem_instance *instance = NULL;
    deem_casualty *casualty = NULL;
    if (saved.lineage.ordered ||
        deem_reserve_marks(agent, &restorer->reasoner->pool, DEEM_SPARE_MARKS)) {
        deem_rebinding heirs =
            deem_rebind(restorer->reasoner, agent->decider.profile, &saved.lineage);
        if (heirs.tree && claim_admits(restorer, agent, heirs.option, saved.context_id)) {
            instance = stage_survivor(restorer, agent, &saved, heirs);
        } else if ((casualty = stage_casualty(restorer, staged, &saved)) != NULL) {
            instance = casualty->instance;
        }
    }
    if (!instance) {
        deem_restore_fail_memory(restorer);
        return;
    }
    deem_restore_board(restorer, staged, &instance->parameters);
    deem_restore_finishes(restorer, casualty, saved.state, saved.state_size);
}

void deem_restore_instances(deem_restorer *restorer, deem_staged *staged, bool running) {
    if (running) {
        restore_instance(restorer, staged, false);
    }
    uint64_t count = deem_restore_number(restorer, 1);
    deem_restore_expect(restorer, count <= DEEM_MAX_SUSPENDED,
                        "an agent has too many suspended instances");
    for (uint64_t i = 0; i < count && restorer->error == DEEM_OK; i++) {
        restore_instance(restorer, staged, true);
    }
}
