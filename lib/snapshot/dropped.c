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

void deem_restore_args(deem_restorer *restorer, const deem_args **link) {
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

void deem_restore_finish(deem_restorer *restorer, deem_owed *owed, const unsigned char *state,
                         size_t state_size, uint64_t *offset) {
    uint64_t name = deem_restore_number(restorer, 8);
    uint64_t start = deem_restore_number(restorer, 4);
    uint64_t size = deem_restore_number(restorer, 4);
    if (!deem_restore_expect(restorer, start >= *offset && start + size <= state_size,
                             "an action's state is not a part of its instance's")) {
        return;
    }
    *offset = start + size;
    const deem_leaf *leaf = owed ? deem_registry_leaf(&restorer->reasoner->registry, name) : NULL;
    /* An action whose state has another size now could not make sense of the saved one. */
    bool is_called = leaf && leaf->action.finish && leaf->action.state_size == size;
    deem_restore_args(restorer, is_called ? &owed->args : NULL);
    if (is_called) {
        owed->action = &leaf->action;
        owed->state = size ? copy_from_snapshot(restorer, state + start, (size_t)size) : NULL;
    }
}

static void end_dropped_instance(deem_run *run, const deem_dropped_instance *dropped) {
    deem_instance *instance = dropped->instance;
    const deem_args *args = dropped->option_args;
    const deem_option stand_in = {.blueprint = dropped->blueprint,
                                  .args = args ? args->entries : NULL,
                                  .arg_count = args ? args->count : 0};
    if (!dropped->goes_on && !dropped->ordered) {
        instance->option = &stand_in;
    }
    for (const deem_owed *owed = dropped->owed; owed; owed = owed->next) {
        const deem_call *call =
            deem_run_call(run, instance, owed->action ? owed->action->user : NULL);
        run->frame.call.state = owed->state;
        run->frame.args = owed->args;
        if (owed->action) {
            DEEM_CALL_GAME(owed->action->finish(call, DEEM_REASON_INTERRUPTED));
        } else if (owed->inner) {
            deem_inner inner = {.outer = instance};
            deem_run inside = deem_run_inside(run, &inner);
            end_dropped_instance(&inside, owed->inner);
        }
    }
    run->frame.call.state = NULL;
    run->frame.args = NULL;
    if (!dropped->goes_on) {
        deem_instance_dismiss(run, instance, DEEM_REASON_INTERRUPTED);
    }
}

void deem_restore_end_dropped(deem_restorer *restorer) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
    for (uint32_t i = 0; i < restorer->slot_count; i++) {
        deem_agent_state *agent =
            &deem_agents_at(&reasoner->agents, restorer->first_slot + i)->agent;
        for (const deem_dropped_instance *each = deem_incoming_at(restorer, i)->dropped; each;
             each = each->next) {
            if (!each->is_inner) {
                end_dropped_instance(deem_run_for(reasoner, agent), each);
            }
        }
    }
    deem_carry_out_requests(reasoner);
    deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
}
