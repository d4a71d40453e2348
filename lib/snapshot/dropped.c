/* Instances that were saved but cannot go on: what they are owed, and how the game hears of it. */
#include "reasoner/lifecycle.h"
#include "reasoner/requests.h"
#include "snapshot/restorer.h"

enum {
    LEAST_SAVED_ENTRY_BYTES = 10
};

/* The callbacks may free the snapshot, so they are given copies. */
static void *copy_from_snapshot(deem_restorer *restorer, const void *bytes, size_t size) {
    void *copy = deem_arena_copy(&restorer->memory->arena, bytes, size);
    if (!copy) {
        deem_restore_fail_memory(restorer);
    }
    return copy;
}

/* Reads the args of an action and of the nodes above it into a chain, unless `link` is NULL. */
static void restore_args_chain(deem_restorer *restorer, const deem_args **link) {
    uint32_t count;
    while ((count = (uint32_t)deem_restore_number(restorer, 4)) > 0 &&
           deem_restore_expect(restorer,
                               count <= deem_restore_left(restorer) / LEAST_SAVED_ENTRY_BYTES,
                               "a node has more arguments than bytes for them")) {
        deem_arena *arena = &restorer->memory->arena;
        deem_entry *entries = link ? deem_arena_zeroed(arena, count, sizeof *entries) : NULL;
        deem_args *args = entries ? deem_arena_take(arena, sizeof *args) : NULL;
        if (args) {
            *args = (deem_args){entries, count, NULL};
            *link = args;
            link = &args->outer;
        } else if (link) {
            deem_restore_fail_memory(restorer);
        }
        for (uint32_t i = 0; i < count && restorer->error == DEEM_OK; i++) {
            deem_entry unwanted;
            deem_entry *entry = args ? &entries[i] : &unwanted;
            deem_value *value = &entry->value;
            if (deem_restore_expect(restorer, deem_restore_entry(restorer, entry),
                                    "an argument has no type") &&
                args && deem_value_has_bytes(value)) {
                value->as.bytes = copy_from_snapshot(restorer, value->as.bytes, value->more.size);
            }
        }
    }
}

/* An action whose state has another size now could not make sense of the saved one. */
static const deem_action *finishing_action(const deem_restorer *restorer, uint64_t name,
                                           uint64_t state_size) {
    const deem_leaf *leaf = deem_registry_leaf(&restorer->reasoner->registry, name);
    return leaf && leaf->action.finish && leaf->action.state_size == state_size ? &leaf->action
                                                                                : NULL;
}

void deem_restore_finishes(deem_restorer *restorer, deem_dropped_instance *dropped,
                           const unsigned char *state, size_t state_size) {
    deem_owed_finish **last = dropped ? &dropped->finishes : NULL;
    for (uint64_t unclaimed = 0; deem_restore_number(restorer, 1) != 0;) {
        uint64_t name = deem_restore_number(restorer, 8);
        uint64_t offset = deem_restore_number(restorer, 4);
        uint64_t size = deem_restore_number(restorer, 4);
        if (!deem_restore_expect(restorer, offset >= unclaimed && offset + size <= state_size,
                                 "an action's state is not a part of its instance's")) {
            return;
        }
        unclaimed = offset + size;
        deem_owed_finish owed = {.action = last ? finishing_action(restorer, name, size) : NULL};
        restore_args_chain(restorer, owed.action ? &owed.args : NULL);
        if (owed.action) {
            owed.state = size ? copy_from_snapshot(restorer, state + offset, (size_t)size) : NULL;
            *last = copy_from_snapshot(restorer, &owed, sizeof owed);
            last = *last ? &(*last)->next : last;
        }
    }
}

static void end_dropped_instance(deem_reasoner *reasoner, deem_agent_state *agent,
                                 const deem_dropped_instance *dropped) {
    deem_run *run = deem_run_for(reasoner, agent);
    deem_frame *frame = &run->frame;
    for (const deem_owed_finish *owed = dropped->finishes; owed; owed = owed->next) {
        const deem_call *call = deem_run_call(run, dropped->instance, owed->action->user);
        frame->call.state = owed->state;
        frame->args = owed->args;
        DEEM_CALL_GAME(owed->action->finish(call, DEEM_REASON_INTERRUPTED));
    }
    frame->call.state = NULL;
    frame->args = NULL;
    const deem_option stand_in = {.blueprint = dropped->blueprint};
    dropped->instance->option = dropped->ordered ? NULL : &stand_in;
    deem_instance_dismiss(run, dropped->instance, DEEM_REASON_INTERRUPTED);
}

void deem_restore_end_dropped(deem_restorer *restorer) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
    for (uint32_t i = 0; i < restorer->slot_count; i++) {
        deem_agent_state *agent =
            &deem_agents_at(&reasoner->agents, restorer->first_slot + i)->agent;
        for (const deem_dropped_instance *each = deem_incoming_at(restorer, i)->dropped; each;
             each = each->next) {
            end_dropped_instance(reasoner, agent, each);
        }
    }
    deem_carry_out_requests(reasoner);
    deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
}
