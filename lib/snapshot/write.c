/* Writing one agent: its boards, its marks and its instances. */
#include "snapshot/writer.h"
#include "tree/state.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

void deem_save_bytes(deem_saver *saver, const void *bytes, size_t size) {
    uint64_t at = saver->size;
    saver->size = at + size;
    if (!saver->hashing) {
        if (size > 0 && at + size <= saver->capacity) {
            memcpy(saver->buffer + at, bytes, size);
        }
        return;
    }
    const unsigned char *next = bytes;
    for (; size >= 8; size -= 8, next += 8) {
        saver->hash = deem_snapshot_fold(saver->hash, deem_little_load(next, 8));
    }
    if (size > 0) {
        saver->hash = deem_snapshot_fold(saver->hash, deem_little_load(next, size));
    }
}

DEEM_ALWAYS_INLINE void save_time(deem_saver *saver, double time) {
    uint64_t bits;
    memcpy(&bits, &time, sizeof bits);
    deem_save_number(saver, bits, 8);
}

/* Processors give their NaNs different bits, which no decision can tell apart. */
static void save_float(deem_saver *saver, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    deem_save_number(saver, saver->hashing && isnan(number) ? UINT32_MAX : bits, 4);
}

static void save_address(deem_saver *saver, const void *pointer) {
    if (saver->flags & DEEM_SAVED_POINTERS) {
        deem_save_number(saver, (uintptr_t)pointer, 8);
    }
}

/* --- Boards --- */

static const char *saved_board_noun(const deem_agent_state *agent, const deem_blackboard *board) {
    return board == &agent->board ? "the board" : "the parameters of an instance";
}

static void refuse_saved_pointer(deem_saver *saver, const deem_agent_state *agent,
                                 const deem_blackboard *board, uint64_t key) {
    if (saver->hashing || (saver->flags & DEEM_SAVED_POINTERS) || saver->error != DEEM_OK) {
        return;
    }
    char hex[24];
    (void)snprintf(hex, sizeof hex, "0x%016" PRIx64, key);
    const char *name = deem_find_key_name(saver->reasoner, key);
    saver->error = deem_fail(saver->reasoner, DEEM_ERROR_WRONG_TYPE,
                             "%s: the key \"%s\" in %s of agent %" PRIu64
                             " holds a pointer, which means nothing in another process; store an "
                             "id there, or save with DEEM_SNAPSHOT_THIS_PROCESS%s",
                             saver->function, name ? name : hex, saved_board_noun(agent, board),
                             agent->handle.id, name ? "" : " (deem_key_declare() names keys)");
}

static void save_entry(deem_saver *saver, const deem_entry *entry) {
    const deem_value *value = &entry->value;
    deem_save_number(saver, value->type, 1);
    deem_save_number(saver, entry->key, 8);
    switch (value->type) {
    case DEEM_TYPE_BOOL:
        deem_save_number(saver, value->as.boolean, 1);
        break;
    case DEEM_TYPE_FLOAT:
        save_float(saver, value->as.number);
        break;
    case DEEM_TYPE_VEC3:
        save_float(saver, value->as.xy[0]);
        save_float(saver, value->as.xy[1]);
        save_float(saver, value->more.z);
        break;
    case DEEM_TYPE_STRING:
    case DEEM_TYPE_BYTES:
        deem_save_number(saver, value->more.size, 4);
        deem_save_bytes(saver, value->as.bytes, value->more.size);
        break;
    case DEEM_TYPE_POINTER:
        save_address(saver, value->as.pointer);
        break;
    default:
        deem_save_number(saver, value->as.id, 8);
    }
}

static void save_host_parent(deem_saver *saver, const deem_agent_state *agent,
                             const deem_blackboard *board) {
    deem_save_number(saver, DEEM_PARENT_HOST, 1);
    save_address(saver, board->parent);
    if (board->parent->store == &saver->reasoner->store && !saver->hashing &&
        saver->error == DEEM_OK) {
        saver->error = deem_fail(saver->reasoner, DEEM_ERROR_ARGUMENT,
                                 "%s: the parent of %s of agent %" PRIu64
                                 " is an instance's parameters, which a restore would move; make "
                                 "it an agent's board or one of your own",
                                 saver->function, saved_board_noun(agent, board), agent->handle.id);
    }
}

static void save_parent(deem_saver *saver, const deem_agent_state *agent,
                        const deem_blackboard *board) {
    const deem_agents *agents = &saver->reasoner->agents;
    uint32_t index = deem_agents_owner(agents, board->parent);
    if (index == DEEM_NO_SLOT) {
        save_host_parent(saver, agent, board);
    } else if (!deem_slot_is_alive(deem_agents_at(agents, index))) {
        deem_save_number(saver, DEEM_PARENT_NONE, 1);
    } else if (board->parent == &agent->board) {
        deem_save_number(saver, DEEM_PARENT_OWN_AGENT, 1);
    } else {
        deem_save_number(saver, DEEM_PARENT_OTHER_AGENT, 1);
        if (!(saver->flags & DEEM_SAVED_ONE_AGENT)) {
            deem_save_number(saver, index, 4);
        }
    }
}

static void save_board(deem_saver *saver, const deem_agent_state *agent,
                       const deem_blackboard *board) {
    for (uint32_t i = 0; i < board->used; i++) {
        const deem_entry *entry = &board->entries[i];
        if (entry->value.type == DEEM_TYPE_POINTER) {
            refuse_saved_pointer(saver, agent, board, entry->key);
        }
        if (entry->value.type != DEEM_TYPE_NONE) {
            save_entry(saver, entry);
        }
    }
    deem_save_number(saver, DEEM_TYPE_NONE, 1);
    if (board->parent) {
        save_parent(saver, agent, board);
    } else {
        deem_save_number(saver, DEEM_PARENT_NONE, 1);
    }
}

/* --- The finishes that an instance owes. Only its tree can find them in its state, and the model
   of the day when it is restored may no longer have that tree. --- */

static void save_finish(deem_saver *saver, const deem_tree_step *step, size_t offset,
                        const deem_args *args) {
    deem_save_number(saver, 1, 1);
    deem_save_number(saver, step->node->leaf->tree->name_hash, 8);
    deem_save_number(saver, offset + (step->size ? step->offset : 0), 4);
    deem_save_number(saver, step->size, 4);
    for (; args; args = args->outer) {
        deem_save_number(saver, args->count, 4);
        for (uint32_t i = 0; i < args->count; i++) {
            save_entry(saver, &args->entries[i]);
        }
    }
    deem_save_number(saver, 0, 4);
}

static void save_finishes(deem_saver *saver, const deem_strand *strand, const unsigned char *state,
                          size_t offset, const deem_args *outer) {
    uint32_t cursor = deem_state_word(state + offset);
    if (!(cursor & DEEM_CURSOR_NUMBER) || (cursor & DEEM_CURSOR_SUSPENDED)) {
        return;
    }
    const deem_tree_step *step = deem_cursor_step(strand, cursor);
    deem_args own = {step->node->args, step->node->arg_count, outer};
    const deem_args *args = step->has_args ? &own : outer;
    if (deem_step_is_action(step)) {
        if (step->finish) {
            save_finish(saver, step, offset, args);
        }
        return;
    }
    deem_strands children = deem_live_children(step, state + offset);
    for (uint32_t i = 0; i < children.count; i++) {
        save_finishes(saver, &children.first[i], state, offset + children.first[i].offset, args);
    }
}

/* --- Instances and agents --- */

static void save_identity(deem_saver *saver, const deem_instance *instance) {
    deem_instance_key lineage = deem_instance_key_of(instance);
    deem_save_number(saver,
                     (lineage.ordered ? DEEM_SAVED_ORDER : 0) |
                         (lineage.chosen_tree ? DEEM_SAVED_CHOSEN_TREE : 0) |
                         (instance->lost ? DEEM_SAVED_LOST : 0) |
                         (instance->illegal ? DEEM_SAVED_ILLEGAL : 0),
                     1);
    if (!lineage.ordered) {
        deem_save_number(saver, lineage.option, 8);
        deem_save_number(saver, lineage.blueprint, 8);
    }
    if (lineage.chosen_tree) {
        deem_save_number(saver, lineage.behavior, 8);
    }
    deem_save_number(saver, lineage.tree, 8);
    deem_save_number(saver, instance->context_id, 8);
}

static void save_instance(deem_saver *saver, const deem_agent_state *agent,
                          deem_instance *instance) {
    const unsigned char *state = deem_instance_state(instance);
    save_identity(saver, instance);
    save_time(saver, instance->started);
    if (instance != agent->decider.running) {
        save_time(saver, instance->suspended_at);
    }
    deem_save_number(saver, instance->tree->state_size, 4);
    deem_save_bytes(saver, state, instance->tree->state_size);
    save_board(saver, agent, &instance->parameters);
    if (!saver->hashing) {
        save_finishes(saver, &instance->tree->program->root, state, 0, NULL);
        deem_save_number(saver, 0, 1);
    }
}

/* Oldest first, which is the order in which they were listed and in which they would end. */
static void save_suspended(deem_saver *saver, const deem_agent_state *agent, deem_instance *newest,
                           uint32_t newer) {
    if (!newest) {
        deem_save_number(saver, newer, 1);
        return;
    }
    save_suspended(saver, agent, newest->next_suspended, newer + 1);
    save_instance(saver, agent, newest);
}

static void save_marks(deem_saver *saver, const deem_past *past) {
    uint32_t count = past ? past->count : 0;
    deem_save_number(saver, count, 4);
    for (uint32_t i = 0; i < count; i++) {
        const deem_mark *mark = &past->marks[i];
        deem_save_number(saver, mark->kind, 1);
        deem_save_number(saver, mark->name, 8);
        save_time(saver, mark->at);
        if (mark->kind == DEEM_MARK_OPTION) {
            save_time(saver, mark->with.cooling_at);
        } else if (mark->kind == DEEM_MARK_FAILURE) {
            deem_save_number(saver, mark->with.id, 8);
        }
    }
}

static uint32_t saved_agent_flags(const deem_saver *saver, const deem_agent_slot *slot) {
    const deem_agent_state *agent = &slot->agent;
    return (agent->flags & DEEM_AGENT_DUE ? DEEM_SAVED_DUE : 0) |
           (deem_agent_profile_hash(agent) && !agent->decider.profile ? DEEM_SAVED_PROFILE_MISSING
                                                                      : 0) |
           (agent->decider.succeeded ? DEEM_SAVED_SUCCEEDED : 0) |
           (agent->decider.running ? DEEM_SAVED_RUNNING : 0) |
           (agent->user && !saver->hashing ? DEEM_SAVED_USER : 0);
}

void deem_save_agent(deem_saver *saver, const deem_agent_slot *slot) {
    const deem_agent_state *agent = &slot->agent;
    deem_save_number(saver, saved_agent_flags(saver, slot), 1);
    deem_save_number(saver, deem_agent_profile_hash(agent), 8);
    save_time(saver, agent->clock);
    deem_save_number(saver, agent->random, 8);
    deem_save_number(saver, slot->phase, 4);
    deem_save_number(saver, slot->waited, 4);
    if (agent->user) {
        save_address(saver, agent->user);
    }
    save_board(saver, agent, &agent->board);
    save_marks(saver, agent->decider.past);
    if (agent->decider.succeeded) {
        deem_save_number(saver, agent->decider.past->success_option, 8);
        deem_save_number(saver, agent->decider.past->success_id, 8);
    }
    if (agent->decider.running) {
        save_instance(saver, agent, agent->decider.running);
    }
    save_suspended(saver, agent, deem_decider_suspended(&agent->decider), 0);
}
