#include "reasoner/requests.h"

#include <inttypes.h>

enum {
    MAX_CHAIN_LENGTH = 64
};

static void interrupt_running(deem_run *run) {
    if (run->decider->running) {
        deem_end_running(run, DEEM_REASON_INTERRUPTED);
    }
}

static void destroy_agent(deem_reasoner *reasoner, deem_agent_slot *slot) {
    deem_agent_state *agent = &slot->agent;
    deem_run *run = deem_run_for(reasoner, agent);
    interrupt_running(run);
    deem_end_suspended(run, DEEM_SUSPENDED_ALL);
    if (reasoner->config.end_agent) {
        deem_frame frame = {.call = {reasoner, reasoner->config.user, agent->user, agent->handle,
                                     .dt = run->frame.call.dt}};
        DEEM_CALL_GAME(reasoner->config.end_agent(&frame.call));
    }
    deem_agent_state_discard(reasoner, agent);
    deem_agents_remove(&reasoner->agents, slot);
}

static void carry_out(deem_reasoner *reasoner, const deem_request *request) {
    deem_agent_state *agent = &request->slot->agent;
    if (request->kind == DEEM_REQUEST_PROFILE &&
        deem_agent_profile_hash(agent) == (request->profile ? request->profile->hash : 0)) {
        return;
    }
    if (agent->flags & DEEM_AGENT_DECIDING) {
        agent->flags |= DEEM_AGENT_RETHINK;
    }
    deem_run *run = deem_run_for(reasoner, agent);
    switch (request->kind) {
    case DEEM_REQUEST_DESTROY:
        destroy_agent(reasoner, request->slot);
        break;
    case DEEM_REQUEST_INTERRUPT:
        interrupt_running(run);
        deem_slot_wake(reasoner, request->slot);
        break;
    case DEEM_REQUEST_PROFILE:
        if (!agent->decider.ordered) {
            interrupt_running(run);
        }
        deem_end_suspended(run, DEEM_SUSPENDED_ALL);
        agent->decider.succeeded = false;
        deem_agent_bind_profile(agent, request->profile, 0);
        deem_slot_wake(reasoner, request->slot);
        break;
    case DEEM_REQUEST_ORDER:
        deem_instance_start(run, request->order);
        break;
    }
}

/* A chain can go on for ever only by making new things to end: orders, or agents. Destroying the
   agents that were there before it began, however many, does not count. */
static bool lengthens_chain(const deem_reasoner *reasoner, const deem_request *request) {
    return request->kind == DEEM_REQUEST_ORDER ||
           (request->kind == DEEM_REQUEST_DESTROY &&
            request->slot->serial >= reasoner->chain.created);
}

/* A chain that branches would fill all memory long before it grew too long. */
bool deem_chain_is_endless(const deem_reasoner *reasoner) {
    return reasoner->chain.length >= MAX_CHAIN_LENGTH ||
           (reasoner->chain.length > 1 &&
            reasoner->requests.count / MAX_CHAIN_LENGTH > reasoner->chain.alive);
}

void deem_carry_out_requests(deem_reasoner *reasoner) {
    reasoner->chain.alive = reasoner->agents.alive;
    reasoner->chain.created = reasoner->agents.created;
    for (size_t i = 0; i < reasoner->requests.count; i++) {
        deem_request request = ((const deem_request *)reasoner->requests.items)[i];
        reasoner->chain.length = request.chain_length + lengthens_chain(reasoner, &request);
        carry_out(reasoner, &request);
    }
    reasoner->requests.count = 0;
    reasoner->chain.length = 0;
}

void deem_destroy_every_agent(deem_reasoner *reasoner) {
    deem_agents *agents = &reasoner->agents;
    reasoner->closing = true;
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
    for (uint32_t index = 0; index < agents->slot_count; index++) {
        deem_agents_at(agents, index)->agent.halted = true;
    }
    for (uint32_t index = 0; index < agents->slot_count; index++) {
        if (deem_slot_is_alive(deem_agents_at(agents, index))) {
            destroy_agent(reasoner, deem_agents_at(agents, index));
        }
    }
    deem_enter_phase(reasoner, DEEM_PHASE_READING);
}

deem_result deem_require_changeable_agent(deem_reasoner *reasoner, deem_agent agent,
                                          const char *function, deem_agent_slot **slot) {
    *slot = NULL;
    deem_result result = deem_require_changeable(reasoner, function);
    if (result != DEEM_OK) {
        return result;
    }
    *slot = deem_require_agent(reasoner, agent, function);
    if (*slot && (*slot)->agent.halted) {
        return deem_fail(reasoner, DEEM_ERROR_STALE, "%s: agent %" PRIu64 " is being destroyed",
                         function, agent.id);
    }
    return *slot ? DEEM_OK : DEEM_ERROR_STALE;
}

static deem_result submit_request(deem_reasoner *reasoner, deem_request request,
                                  const char *function) {
    deem_request *queued =
        deem_array_push(&reasoner->requests, &reasoner->allocator, sizeof request);
    if (!queued) {
        return deem_fail_memory(reasoner, function);
    }
    *queued = request;
    queued->chain_length = reasoner->chain.length;
    request.slot->agent.halted = request.kind == DEEM_REQUEST_DESTROY;
    if (reasoner->phase == DEEM_PHASE_IDLE) {
        deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
        deem_carry_out_requests(reasoner);
        deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
    }
    return DEEM_OK;
}

static deem_result request_simply(deem_reasoner *reasoner, deem_agent agent, deem_request_kind kind,
                                  const char *function) {
    deem_request request = {.kind = kind};
    deem_result result = deem_require_changeable_agent(reasoner, agent, function, &request.slot);
    return result == DEEM_OK ? submit_request(reasoner, request, function) : result;
}

deem_result deem_agent_destroy(deem_reasoner *reasoner, deem_agent agent) {
    DEEM_FLOAT_SCOPE_OF_ACT;
    return request_simply(reasoner, agent, DEEM_REQUEST_DESTROY, __func__);
}

deem_result deem_agent_interrupt(deem_reasoner *reasoner, deem_agent agent) {
    DEEM_FLOAT_SCOPE_OF_ACT;
    return request_simply(reasoner, agent, DEEM_REQUEST_INTERRUPT, __func__);
}

deem_result deem_agent_set_profile(deem_reasoner *reasoner, deem_agent agent, const char *profile) {
    DEEM_FLOAT_SCOPE_OF_ACT;
    deem_request request = {.kind = DEEM_REQUEST_PROFILE};
    deem_result result = deem_require_changeable_agent(reasoner, agent, __func__, &request.slot);
    if (result != DEEM_OK) {
        return result;
    }
    request.profile = profile ? deem_require_runnable_profile(reasoner, profile, __func__) : NULL;
    return profile && !request.profile ? reasoner->error
                                       : submit_request(reasoner, request, __func__);
}

static deem_instance *new_order(deem_reasoner *reasoner, const deem_tree *tree, uint64_t order_id,
                                const deem_blackboard *parameters) {
    deem_instance *order = deem_instance_new(reasoner, NULL, tree, order_id);
    if (order && parameters &&
        !deem_board_put_all(&order->parameters, parameters->entries, parameters->used)) {
        deem_instance_free(reasoner, order);
        return NULL;
    }
    return order;
}

deem_result deem_agent_order(deem_reasoner *reasoner, deem_agent agent, deem_behavior behavior,
                             uint64_t order_id, const deem_blackboard *parameters) {
    DEEM_FLOAT_SCOPE_OF_ACT;
    deem_request request = {.kind = DEEM_REQUEST_ORDER};
    deem_result result = deem_require_changeable_agent(reasoner, agent, __func__, &request.slot);
    if (result != DEEM_OK) {
        return result;
    }
    if (deem_chain_is_endless(reasoner)) {
        return deem_fail(reasoner, DEEM_ERROR_BUSY,
                         "%s: too many orders were each given because an earlier one displaced "
                         "something; do not answer DEEM_REASON_INTERRUPTED with a new order",
                         __func__);
    }
    const deem_tree *tree = deem_require_behavior(reasoner, behavior, __func__);
    if (!tree) {
        return DEEM_ERROR_MISSING;
    }
    request.order = new_order(reasoner, tree, order_id, parameters);
    if (!request.order) {
        return deem_fail_memory(reasoner, __func__);
    }
    result = submit_request(reasoner, request, __func__);
    if (result != DEEM_OK) {
        deem_instance_free(reasoner, request.order);
    }
    return result;
}
