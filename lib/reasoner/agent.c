/* The public functions of an agent that call nothing of the game's, and so take effect at once. */
#include "base/hash.h"
#include "reasoner/requests.h"
#include "score/plan.h"

#include <inttypes.h>

#define FIRST_ACTIVITY_SIZE (offsetof(deem_activity, seconds) + sizeof(double))

const deem_profile *deem_require_runnable_profile(deem_reasoner *reasoner, const char *name,
                                                  const char *function) {
    const deem_profile *profile = deem_require_profile(reasoner, name, function);
    const deem_option *option = profile ? profile->plan->unrunnable : NULL;
    if (!option) {
        return profile;
    }
    deem_fail(reasoner, DEEM_ERROR_MODEL, "%s:%" PRIu32 ":%" PRIu32 ": " DEEM_UNRUNNABLE_FORMAT,
              option->place.file, option->place.line, option->place.column,
              DEEM_UNRUNNABLE_ARGUMENTS(profile, option));
    return NULL;
}

/* Multiples of the golden ratio lie evenly over 0..1, however many of them there are. */
static uint32_t interval_phase(uint64_t number) {
    return (uint32_t)((number * DEEM_GOLDEN_RATIO) >> 32);
}

static void init_agent(deem_reasoner *reasoner, deem_agent_slot *slot, const deem_profile *profile,
                       void *user) {
    slot->agent.user = user;
    slot->agent.random = deem_hash_add(reasoner->config.seed, slot->serial);
    deem_board_init(&slot->agent.board, &reasoner->store);
    slot->phase = interval_phase(slot->serial);
    slot->agent.decider.profile = profile;
    slot->agent.flags |= DEEM_AGENT_DUE;
}

deem_agent deem_agent_create(deem_reasoner *reasoner, const char *profile, void *user) {
    DEEM_FLOAT_SCOPE;
    deem_agent none = {0};
    if (deem_require_changeable(reasoner, __func__) != DEEM_OK) {
        return none;
    }
    if (reasoner->closing) {
        deem_fail(reasoner, DEEM_ERROR_BUSY, "%s: the reasoner is being destroyed", __func__);
        return none;
    }
    if (deem_chain_is_endless(reasoner)) {
        deem_fail(reasoner, DEEM_ERROR_BUSY,
                  "%s: too many agents were each created because an earlier one ended; do not "
                  "both create and destroy an agent in end_agent",
                  __func__);
        return none;
    }
    const deem_profile *found =
        profile ? deem_require_runnable_profile(reasoner, profile, __func__) : NULL;
    if (profile && !found) {
        return none;
    }
    deem_agent_slot *slot = deem_agents_add(&reasoner->agents, &reasoner->allocator);
    if (!slot) {
        deem_fail_memory(reasoner, __func__);
        return none;
    }
    init_agent(reasoner, slot, found, user);
    return slot->agent.handle;
}

bool deem_agent_exists(const deem_reasoner *reasoner, deem_agent agent) {
    const deem_agent_slot *slot = reasoner ? deem_agents_find(&reasoner->agents, agent) : NULL;
    return slot && !slot->agent.halted;
}

bool deem_agent_next(const deem_reasoner *reasoner, size_t *cursor, deem_agent *agent) {
    if (!reasoner || !cursor || !agent) {
        return false;
    }
    for (const deem_agent_state *each; (each = deem_agents_next(&reasoner->agents, cursor));) {
        if (!each->halted) {
            *agent = each->handle;
            return true;
        }
    }
    return false;
}

void *deem_agent_user(const deem_reasoner *reasoner, deem_agent agent) {
    const deem_agent_slot *slot = reasoner ? deem_agents_find(&reasoner->agents, agent) : NULL;
    return slot ? slot->agent.user : NULL;
}

deem_blackboard *deem_agent_blackboard(deem_reasoner *reasoner, deem_agent agent) {
    deem_agent_slot *slot = reasoner ? deem_require_agent(reasoner, agent, __func__) : NULL;
    return slot ? &slot->agent.board : NULL;
}

deem_result deem_agent_set_seed(deem_reasoner *reasoner, deem_agent agent, uint64_t seed) {
    deem_agent_slot *slot;
    deem_result result = deem_require_changeable_agent(reasoner, agent, __func__, &slot);
    if (result == DEEM_OK) {
        slot->agent.random = deem_hash_mix(seed);
        slot->phase = interval_phase(seed);
    }
    return result;
}

deem_result deem_agent_wake(deem_reasoner *reasoner, deem_agent agent) {
    DEEM_FLOAT_SCOPE;
    deem_agent_slot *slot;
    deem_result result = deem_require_changeable_agent(reasoner, agent, __func__, &slot);
    if (result == DEEM_OK) {
        deem_slot_wake(reasoner, slot);
        slot->agent.flags |= DEEM_AGENT_WOKEN;
    }
    return result;
}

deem_result deem_agent_clear_cooldowns(deem_reasoner *reasoner, deem_agent agent) {
    DEEM_FLOAT_SCOPE;
    deem_agent_slot *slot;
    deem_result result = deem_require_changeable_agent(reasoner, agent, __func__, &slot);
    if (result == DEEM_OK) {
        deem_clear_rests(&slot->agent);
    }
    return result;
}

deem_result deem_call_random(const deem_call *call, double *value) {
    DEEM_FLOAT_SCOPE;
    deem_result result =
        call ? deem_require_changeable(call->reasoner, __func__) : DEEM_ERROR_ARGUMENT;
    if (result != DEEM_OK) {
        return result;
    }
    if (!value) {
        return deem_fail(call->reasoner, DEEM_ERROR_ARGUMENT, "%s: the place for the value is NULL",
                         __func__);
    }
    deem_agent_slot *slot = deem_require_agent(call->reasoner, call->agent, __func__);
    if (!slot) {
        return DEEM_ERROR_STALE;
    }
    *value = deem_random_unit(&slot->agent.random);
    return DEEM_OK;
}

static void describe_activity_as_last_ticked(const deem_agent_state *agent,
                                             const deem_instance *instance,
                                             deem_activity *activity) {
    *activity =
        (deem_activity){.size = sizeof *activity,
                        .profile = agent->decider.profile ? agent->decider.profile->name : NULL};
    if (!instance) {
        return;
    }
    const deem_option *option = instance->option;
    activity->running = true;
    activity->ordered = !option;
    activity->option = option ? option->name : NULL;
    activity->blueprint = option && option->blueprint ? option->blueprint->callbacks.name : NULL;
    activity->behavior = instance->tree->name;
    activity->context_id = instance->context_id;
    activity->seconds = instance->ran;
}

void deem_describe_activity(const deem_agent_state *agent, const deem_instance *instance,
                            deem_activity *activity) {
    describe_activity_as_last_ticked(agent, instance, activity);
    if (instance) {
        activity->seconds = agent->clock - instance->started;
    }
}

deem_result deem_agent_activity(deem_reasoner *reasoner, deem_agent agent,
                                deem_activity *activity) {
    DEEM_FLOAT_SCOPE;
    if (!reasoner) {
        return DEEM_ERROR_ARGUMENT;
    }
    if (!activity || activity->size < FIRST_ACTIVITY_SIZE) {
        return deem_fail(
            reasoner, DEEM_ERROR_ARGUMENT,
            "%s: the activity is NULL or has no size; begin it with DEEM_SIZE(deem_activity)",
            __func__);
    }
    const deem_agent_slot *slot = deem_require_agent(reasoner, agent, __func__);
    if (!slot) {
        return DEEM_ERROR_STALE;
    }
    deem_activity ours;
    /* During think, whether this agent's clock has moved yet depends on the threads. */
    if (reasoner->awaiting_act) {
        deem_describe_activity(&slot->agent, slot->agent.decider.running, &ours);
    } else {
        describe_activity_as_last_ticked(&slot->agent, slot->agent.decider.running, &ours);
    }
    ours.size = activity->size;
    memcpy(activity, &ours, ours.size < sizeof ours ? ours.size : sizeof ours);
    return DEEM_OK;
}

deem_result deem_agent_visit_paths(deem_reasoner *reasoner, deem_agent agent,
                                   deem_path_visitor visit, void *user) {
    DEEM_FLOAT_SCOPE;
    deem_result result = deem_require_changeable(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    const deem_agent_slot *slot = deem_require_agent(reasoner, agent, __func__);
    if (!slot) {
        return DEEM_ERROR_STALE;
    }
    if (!visit) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: the visitor is NULL", __func__);
    }
    if (reasoner->phase == DEEM_PHASE_ACTING && reasoner->run.agent == &slot->agent) {
        return deem_fail(
            reasoner, DEEM_ERROR_BUSY,
            "%s: the agent's tree is in mid-tick during its own callback; ask between ticks",
            __func__);
    }
    deem_instance *running = slot->agent.decider.running;
    if (running) {
        deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
        deem_executor_visit_labels(running, visit, user);
        deem_enter_phase(reasoner, before);
    }
    return DEEM_OK;
}
