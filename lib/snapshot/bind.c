/* Giving staged agents what belongs to the game: user pointers and parent boards. */
#include "snapshot/restorer.h"

#include <inttypes.h>

typedef struct parent_binder {
    deem_restorer *restorer;
    deem_staged *staged;
} parent_binder;

/* The staged slot that is going to have this board, or NULL. */
static deem_staged *staged_owner(parent_binder *binder, const deem_blackboard *board) {
    const deem_restorer *restorer = binder->restorer;
    uint32_t slot = deem_agents_owner(&restorer->reasoner->agents, board);
    uint32_t index = slot - restorer->first_slot;
    return slot != DEEM_NO_SLOT && index < restorer->slot_count ? deem_staged_at(restorer, index)
                                                                : NULL;
}

/* The parent is cut off, since it may be the board of an agent that has yet to move in. */
static deem_blackboard own_values_of(const deem_blackboard *board) {
    deem_blackboard alone = *board;
    alone.parent = NULL;
    return alone;
}

static void bind_agent_user(deem_restorer *restorer, deem_staged *staged) {
    const deem_binding *hooks = &restorer->binding;
    deem_agent_state *agent = &staged->slot.agent;
    if (hooks->bind_user) {
        deem_blackboard board = own_values_of(&agent->board);
        agent->user =
            hooks->bind_user(hooks->user, &(deem_arrival){.agent = agent->handle, .board = &board});
    } else if (staged->lacks_user) {
        deem_restore_fail(restorer, DEEM_ERROR_ARGUMENT,
                          "agent %" PRIu64 " had a user pointer, which a portable snapshot does "
                          "not hold; give a binding with bind_user",
                          agent->handle.id);
    }
}

static const deem_blackboard *ask_for_parent(const parent_binder *binder,
                                             const deem_instance *instance,
                                             const deem_bound_blueprint *blueprint) {
    const deem_binding *hooks = &binder->restorer->binding;
    const deem_agent_state *agent = &binder->staged->slot.agent;
    if (!hooks->bind_parent) {
        deem_restore_fail(binder->restorer, DEEM_ERROR_ARGUMENT,
                          "the %s of agent %" PRIu64 " had a parent that is not in the snapshot; "
                          "give a binding with bind_parent",
                          instance ? "parameters of an instance" : "board", agent->handle.id);
        return NULL;
    }
    deem_blackboard board = own_values_of(&agent->board);
    deem_blackboard parameters = instance ? own_values_of(&instance->parameters) : board;
    deem_arrival arrival = {.agent = agent->handle,
                            .agent_user = agent->user,
                            .board = &board,
                            .parameters = instance ? &parameters : NULL,
                            .blueprint = blueprint ? blueprint->callbacks.name : NULL,
                            .context_id = instance ? instance->context_id : 0};
    return hooks->bind_parent(hooks->user, &arrival);
}

/* Whether the board will still be there after the restore. */
static bool parent_will_last(parent_binder *binder, const deem_blackboard *parent) {
    const deem_restorer *restorer = binder->restorer;
    const deem_reasoner *reasoner = restorer->reasoner;
    uint32_t slot = deem_agents_owner(&reasoner->agents, parent);
    if (slot == DEEM_NO_SLOT) {
        return parent->store != &reasoner->store;
    }
    const deem_staged *owner = staged_owner(binder, parent);
    if (owner) {
        return deem_slot_is_alive(&owner->slot);
    }
    return (restorer->flags & DEEM_SAVED_ONE_AGENT) &&
           deem_slot_is_alive(deem_agents_at(&reasoner->agents, slot));
}

/* `instance` is NULL for the agent's own board. */
static void bind_board_parent(parent_binder *binder, deem_instance *instance,
                              const deem_bound_blueprint *blueprint) {
    deem_restorer *restorer = binder->restorer;
    deem_agent_state *agent = &binder->staged->slot.agent;
    deem_blackboard *board = instance ? &instance->parameters : &agent->board;
    bool asked = board->parent == &restorer->unbound;
    if (asked && restorer->error == DEEM_OK) {
        board->parent = ask_for_parent(binder, instance, blueprint);
    }
    if (board->parent && !parent_will_last(binder, board->parent)) {
        deem_restore_fail(restorer, asked ? DEEM_ERROR_CALLBACK : DEEM_ERROR_DATA,
                          "%s agent %" PRIu64 " a parent that would not outlast the restore; it "
                          "must be one of your own boards, or that of an agent that will exist",
                          asked ? "bind_parent gave" : "the snapshot gives", agent->handle.id);
    }
}

static void bind_instance_parent(parent_binder *binder, deem_instance *instance) {
    bind_board_parent(binder, instance, instance->option ? instance->option->blueprint : NULL);
}

static void bind_agent_parents(parent_binder *binder) {
    const deem_agent_state *agent = &binder->staged->slot.agent;
    bind_board_parent(binder, NULL, NULL);
    if (agent->decider.running) {
        bind_instance_parent(binder, agent->decider.running);
    }
    for (deem_instance *each = deem_decider_suspended(&agent->decider); each;
         each = each->next_suspended) {
        bind_instance_parent(binder, each);
    }
    for (const deem_casualty *each = binder->staged->casualties; each; each = each->next) {
        bind_board_parent(binder, each->instance, each->blueprint);
    }
}

/* Follows the parents as they will be, through the game's own boards too. A walk ends where an
   earlier one has been, so all of them together pass each agent once. */
static bool leads_into_loop(parent_binder *binder, deem_staged *from, uint32_t walk) {
    deem_staged *staged = from;
    while (staged && staged->walk == 0) {
        staged->walk = walk;
        const deem_blackboard *above = staged->slot.agent.board.parent;
        for (staged = NULL; above && !staged; above = above->parent) {
            staged = staged_owner(binder, above);
        }
    }
    return staged && staged->walk == walk;
}

void deem_restore_bind(deem_restorer *restorer) {
    parent_binder binder = {.restorer = restorer};
    deem_enter_phase(restorer->reasoner, DEEM_PHASE_READING);
    for (uint32_t i = 0; i < restorer->slot_count && restorer->error == DEEM_OK; i++) {
        binder.staged = deem_staged_at(restorer, i);
        if (deem_slot_is_alive(&binder.staged->slot)) {
            bind_agent_user(restorer, binder.staged);
        }
        if (restorer->has_parents) {
            bind_agent_parents(&binder);
        }
    }
    deem_enter_phase(restorer->reasoner, DEEM_PHASE_IDLE);
    for (uint32_t i = 0;
         restorer->has_parents && i < restorer->slot_count && restorer->error == DEEM_OK; i++) {
        if (leads_into_loop(&binder, deem_staged_at(restorer, i), i + 1)) {
            deem_restore_fail(restorer, DEEM_ERROR_DATA,
                              "the parents above the board of agent %" PRIu64 " would form a loop",
                              deem_staged_at(restorer, i)->slot.agent.handle.id);
        }
    }
}
