/* Giving incoming agents what belongs to the game: user pointers and parent boards. */
#include "snapshot/restorer.h"

#include <inttypes.h>

typedef struct restorer_arrival {
    deem_arrival shown; /* first, so that it can be cast back */
    deem_restorer *restorer;
} restorer_arrival;

void deem_arrival_fail(const deem_arrival *arrival, const char *message) {
    if (arrival) {
        deem_restore_fail(((const restorer_arrival *)arrival)->restorer, DEEM_ERROR_CALLBACK,
                          "a hook failed for agent %" PRIu64 ": %s", arrival->agent.id,
                          message ? message : "it gave no message");
    }
}

/* The incoming agent that is going to have this slot, or NULL. */
static deem_incoming *incoming_in_slot(const deem_restorer *restorer, uint32_t slot) {
    uint32_t index = slot - restorer->first_slot;
    return index < restorer->slot_count ? deem_incoming_at(restorer, index) : NULL;
}

/* The parent is cut off, since it may be the board of an agent that has yet to move in. */
static deem_blackboard own_values_of(const deem_blackboard *board) {
    deem_blackboard alone = *board;
    alone.parent = NULL;
    return alone;
}

static void bind_agent_user(deem_restorer *restorer, deem_incoming *incoming) {
    const deem_binding *hooks = &restorer->binding;
    deem_agent_state *agent = &incoming->slot.agent;
    if (hooks->bind_user) {
        deem_blackboard board = own_values_of(&agent->board);
        restorer_arrival arrival = {{.agent = agent->handle, .board = &board}, restorer};
        agent->user = DEEM_CALL_GAME(hooks->bind_user(hooks->user, &arrival.shown));
    } else if (incoming->lacks_user) {
        deem_restore_fail(restorer, DEEM_ERROR_ARGUMENT,
                          "agent %" PRIu64 " had a user pointer, which a portable snapshot does "
                          "not hold; give a binding with bind_user",
                          agent->handle.id);
    }
}

static const deem_blackboard *ask_for_parent(deem_restorer *restorer, const deem_agent_state *agent,
                                             const deem_instance *instance,
                                             const deem_bound_blueprint *blueprint) {
    const deem_binding *hooks = &restorer->binding;
    if (!hooks->bind_parent) {
        deem_restore_fail(restorer, DEEM_ERROR_ARGUMENT,
                          "the %s of agent %" PRIu64 " had a parent that is not in the snapshot; "
                          "give a binding with bind_parent",
                          instance ? "parameters of an instance" : "board", agent->handle.id);
        return NULL;
    }
    deem_blackboard board = own_values_of(&agent->board);
    deem_blackboard parameters = instance ? own_values_of(&instance->parameters) : board;
    deem_arrival shown = {.agent = agent->handle,
                          .agent_user = agent->user,
                          .board = &board,
                          .parameters = instance ? &parameters : NULL,
                          .blueprint = blueprint ? blueprint->callbacks.name : NULL,
                          .context_id = instance ? instance->context_id : 0};
    restorer_arrival arrival = {shown, restorer};
    return DEEM_CALL_GAME(hooks->bind_parent(hooks->user, &arrival.shown));
}

/* Whether the board will still be there after the restore. */
static bool parent_will_last(const deem_restorer *restorer, const deem_blackboard *parent) {
    const deem_reasoner *reasoner = restorer->reasoner;
    uint32_t slot = deem_agents_owner(&reasoner->agents, parent);
    if (slot == DEEM_NO_SLOT) {
        return parent->store != &reasoner->store;
    }
    const deem_incoming *owner = incoming_in_slot(restorer, slot);
    return owner ? deem_slot_is_alive(&owner->slot)
                 : (restorer->flags & DEEM_SAVED_ONE_AGENT) &&
                       deem_slot_is_alive(deem_agents_at(&reasoner->agents, slot));
}

/* `instance` is NULL for the agent's own board. */
static void bind_board_parent(deem_restorer *restorer, deem_agent_state *agent,
                              deem_instance *instance, const deem_bound_blueprint *blueprint) {
    deem_blackboard *board = instance ? &instance->parameters : &agent->board;
    bool asked = board->parent == &restorer->unbound;
    if (asked && restorer->error == DEEM_OK) {
        board->parent = ask_for_parent(restorer, agent, instance, blueprint);
    }
    restorer->child_count += board->parent != NULL;
    if (board->parent && !parent_will_last(restorer, board->parent)) {
        deem_restore_fail(restorer, asked ? DEEM_ERROR_CALLBACK : DEEM_ERROR_DATA,
                          "%s agent %" PRIu64 " a parent that would not outlast the restore; it "
                          "must be one of your own boards, or that of an agent that will exist",
                          asked ? "bind_parent gave" : "the snapshot gives", agent->handle.id);
    }
}

static void bind_agent_parents(deem_restorer *restorer, deem_incoming *incoming) {
    deem_agent_state *agent = &incoming->slot.agent;
    bind_board_parent(restorer, agent, NULL, NULL);
    deem_instance_walk walk = {.decider = &agent->decider};
    for (deem_instance *each; (each = deem_next_instance(&walk)) != NULL;) {
        bind_board_parent(restorer, agent, each, each->option ? each->option->blueprint : NULL);
    }
    for (const deem_dropped_instance *each = incoming->dropped; each; each = each->next) {
        if (!each->goes_on) {
            bind_board_parent(restorer, agent, each->instance, each->blueprint);
        }
    }
}

/* Follows the parents as they will be, through the game's own boards too. A walk ends where an
   earlier one has been, so all of them together pass each agent once. */
static void refuse_parent_loop(deem_restorer *restorer, deem_incoming *from, uint32_t walk) {
    deem_incoming *at = from;
    while (at && at->walk == 0) {
        at->walk = walk;
        const deem_blackboard *above = at->slot.agent.board.parent;
        for (at = NULL; above && !at; above = above->parent) {
            at = incoming_in_slot(restorer, deem_agents_owner(&restorer->reasoner->agents, above));
        }
    }
    if (at && at->walk == walk) {
        deem_restore_fail(restorer, DEEM_ERROR_DATA,
                          "the parents above the board of agent %" PRIu64 " would form a loop",
                          from->slot.agent.handle.id);
    }
}

void deem_restore_bind(deem_restorer *restorer) {
    deem_enter_phase(restorer->reasoner, DEEM_PHASE_READING);
    for (uint32_t i = 0; i < restorer->slot_count && restorer->error == DEEM_OK; i++) {
        deem_incoming *incoming = deem_incoming_at(restorer, i);
        if (deem_slot_is_alive(&incoming->slot)) {
            bind_agent_user(restorer, incoming);
        }
        if (restorer->has_parents) {
            bind_agent_parents(restorer, incoming);
        }
    }
    deem_enter_phase(restorer->reasoner, DEEM_PHASE_IDLE);
    uint32_t walks = restorer->has_parents ? restorer->slot_count : 0;
    for (uint32_t i = 0; i < walks && restorer->error == DEEM_OK; i++) {
        refuse_parent_loop(restorer, deem_incoming_at(restorer, i), i + 1);
    }
}
