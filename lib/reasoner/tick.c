/* The public calls that tick. */
#include "reasoner/tick.h"

#include <inttypes.h>

/* After that much, the clock still tells one millisecond from the next. */
#define LONGEST_TICK_SECONDS 1e12

static deem_result require_thinkable(deem_reasoner *reasoner, double dt, const char *function) {
    if (DEEM_UNLIKELY(!reasoner || reasoner->phase != DEEM_PHASE_IDLE || reasoner->awaiting_act)) {
        return deem_require_idle(reasoner, function);
    }
    if (DEEM_UNLIKELY(isnan(dt) || dt < 0 || dt > LONGEST_TICK_SECONDS)) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: dt is %s; give a finite number of seconds, from 0 to 1e12", function,
                         deem_number_text(dt, 9).text);
    }
    return DEEM_OK;
}

static void clear_listed_roster(deem_reasoner *reasoner) {
    deem_agent_slot **slots = reasoner->roster.items;
    for (size_t i = 0; i < reasoner->roster.count; i++) {
        slots[i]->agent.flags &= (uint8_t)~DEEM_AGENT_THOUGHT;
    }
    reasoner->roster.count = 0;
}

static deem_result list_in_roster(deem_reasoner *reasoner, deem_agent agent, const char *function) {
    deem_agent_slot *slot = deem_agents_find(&reasoner->agents, agent);
    if (DEEM_UNLIKELY(!slot)) {
        deem_require_agent(reasoner, agent, function);
        return DEEM_ERROR_STALE;
    }
    if (DEEM_UNLIKELY(slot->agent.flags & DEEM_AGENT_THOUGHT)) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: agent %" PRIu64 " is listed twice",
                         function, agent.id);
    }
    deem_agent_slot **listed =
        deem_array_push(&reasoner->roster, &reasoner->allocator, sizeof(deem_agent_slot *));
    if (!listed) {
        return deem_fail_memory(reasoner, function);
    }
    *listed = slot;
    DEEM_PREFETCH(slot->agent.decider.running ? &slot->agent.decider.running->context_id : NULL);
    slot->agent.flags |= DEEM_AGENT_THOUGHT;
    return DEEM_OK;
}

static deem_result think_for_roster(deem_reasoner *reasoner, double dt, const char *function) {
    reasoner->world.dt = dt;
    if (!deem_think_roster(reasoner)) {
        reasoner->world.dt = 0;
        return deem_fail_memory(reasoner, function);
    }
    reasoner->awaiting_act = true;
    return DEEM_OK;
}

static deem_result think_for_all(deem_reasoner *reasoner, double dt, const char *function) {
    deem_result result = require_thinkable(reasoner, dt, function);
    if (result != DEEM_OK) {
        return result;
    }
    reasoner->whole_roster = true;
    return think_for_roster(reasoner, dt, function);
}

static deem_result think_for_listed(deem_reasoner *reasoner, const deem_agent *agents, size_t count,
                                    double dt, const char *function) {
    deem_result result = require_thinkable(reasoner, dt, function);
    if (result != DEEM_OK) {
        return result;
    }
    if (!agents && count > 0) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: the list of agents is NULL", function);
    }
    reasoner->whole_roster = false;
    reasoner->roster.count = 0;
    for (size_t i = 0; i < count && result == DEEM_OK; i++) {
        result = list_in_roster(reasoner, agents[i], function);
    }
    if (result == DEEM_OK) {
        result = think_for_roster(reasoner, dt, function);
    }
    if (result != DEEM_OK) {
        clear_listed_roster(reasoner);
    }
    return result;
}

static deem_result act_after_think(deem_reasoner *reasoner) {
    reasoner->tick_error = DEEM_OK;
    reasoner->run.frame.call.dt = reasoner->world.dt;
    reasoner->in_act = true;
    deem_act_roster(reasoner);
    reasoner->in_act = false;
    reasoner->run.frame.call.dt = 0;
    reasoner->world.dt = 0;
    reasoner->awaiting_act = false;
    if (DEEM_UNLIKELY(reasoner->tick_error != DEEM_OK)) {
        return deem_fail(reasoner, reasoner->tick_error, "%s", reasoner->tick_message);
    }
    return DEEM_OK;
}

deem_result deem_think(deem_reasoner *reasoner, double dt) {
    DEEM_FLOAT_SCOPE;
    return think_for_all(reasoner, dt, __func__);
}

deem_result deem_think_agents(deem_reasoner *reasoner, const deem_agent *agents, size_t count,
                              double dt) {
    DEEM_FLOAT_SCOPE;
    return think_for_listed(reasoner, agents, count, dt, __func__);
}

deem_result deem_act(deem_reasoner *reasoner) {
    DEEM_FLOAT_SCOPE_OF_ACT;
    deem_result result = deem_require_outside_callbacks(reasoner, __func__);
    if (result == DEEM_OK && !reasoner->awaiting_act) {
        return deem_fail(reasoner, DEEM_ERROR_BUSY,
                         "%s: nobody has thought; call deem_think() first", __func__);
    }
    return result == DEEM_OK ? act_after_think(reasoner) : result;
}

deem_result deem_tick(deem_reasoner *reasoner, double dt) {
    DEEM_FLOAT_SCOPE_OF_ACT;
    deem_result result = think_for_all(reasoner, dt, __func__);
    DEEM_FLOAT_FORGET_THINK;
    return result == DEEM_OK ? act_after_think(reasoner) : result;
}

deem_result deem_tick_agents(deem_reasoner *reasoner, const deem_agent *agents, size_t count,
                             double dt) {
    DEEM_FLOAT_SCOPE_OF_ACT;
    deem_result result = think_for_listed(reasoner, agents, count, dt, __func__);
    DEEM_FLOAT_FORGET_THINK;
    return result == DEEM_OK ? act_after_think(reasoner) : result;
}

deem_result deem_reasoner_set_budget(deem_reasoner *reasoner, size_t decisions) {
    deem_result result = deem_require_changeable(reasoner, __func__);
    if (result == DEEM_OK) {
        reasoner->budget = decisions;
    }
    return result;
}
