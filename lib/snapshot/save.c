/* Saving and hashing. One walk over the state serves both, so neither can miss what the other
   holds. */
#include "snapshot/format.h"
#include "tree/executor.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct snapshot_saver {
    deem_reasoner *reasoner;
    const char *function;
    unsigned char *buffer;
    uint64_t capacity; /* 0 while hashing */
    uint64_t size;     /* goes on counting past the capacity */
    uint64_t hash;
    bool hashing;
    const deem_agent_state *agent; /* in hand */
    uint32_t flags;                /* of the header */
    deem_result error;             /* the first, which has been recorded */
} snapshot_saver;

DEEM_ALWAYS_INLINE void save_number(snapshot_saver *saver, uint64_t value, size_t width) {
    uint64_t at = saver->size;
    saver->size = at + width;
    if (at + width <= saver->capacity) {
        deem_little_store(saver->buffer + at, value, width);
    } else if (saver->hashing) {
        saver->hash = deem_snapshot_fold(saver->hash, value);
    }
}

/* Their count is not written. */
static void save_bytes(snapshot_saver *saver, const void *bytes, size_t size) {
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

DEEM_ALWAYS_INLINE void save_time(snapshot_saver *saver, double time) {
    uint64_t bits;
    memcpy(&bits, &time, sizeof bits);
    save_number(saver, bits, 8);
}

/* Processors give their NaNs different bits, which no decision can tell apart. */
static void save_float(snapshot_saver *saver, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    save_number(saver, saver->hashing && isnan(number) ? UINT32_MAX : bits, 4);
}

static void save_address(snapshot_saver *saver, const void *pointer) {
    if (saver->flags & DEEM_SAVED_POINTERS) {
        save_number(saver, (uintptr_t)pointer, 8);
    }
}

/* --- Boards --- */

static const char *saved_board_noun(const deem_agent_state *agent, const deem_blackboard *board) {
    return board == &agent->board ? "the board" : "the parameters of an instance";
}

static void refuse_saved_pointer(snapshot_saver *saver, const deem_blackboard *board,
                                 uint64_t key) {
    if (saver->hashing || (saver->flags & DEEM_SAVED_POINTERS) || saver->error != DEEM_OK) {
        return;
    }
    char hex[24];
    (void)snprintf(hex, sizeof hex, "0x%016" PRIx64, key);
    const char *name = deem_find_key_name(saver->reasoner, key);
    saver->error =
        deem_fail(saver->reasoner, DEEM_ERROR_WRONG_TYPE,
                  "%s: the key \"%s\" in %s of agent %" PRIu64
                  " holds a pointer, which means nothing in another process; store an "
                  "id there, or save with DEEM_SNAPSHOT_THIS_PROCESS%s",
                  saver->function, name ? name : hex, saved_board_noun(saver->agent, board),
                  saver->agent->handle.id, name ? "" : " (deem_key_declare() names keys)");
}

static void save_entry(snapshot_saver *saver, const deem_entry *entry) {
    const deem_value *value = &entry->value;
    save_number(saver, value->type, 1);
    save_number(saver, entry->key, 8);
    switch ((deem_type)value->type) {
    case DEEM_TYPE_BOOL:
        save_number(saver, value->as.boolean, 1);
        break;
    case DEEM_TYPE_INT:
    case DEEM_TYPE_ID:
        save_number(saver, value->as.id, 8);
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
        save_number(saver, value->more.size, 4);
        save_bytes(saver, value->as.bytes, value->more.size);
        break;
    case DEEM_TYPE_POINTER:
        save_address(saver, value->as.pointer);
        break;
    case DEEM_TYPE_NONE:
        break;
    }
}

static void save_host_parent(snapshot_saver *saver, const deem_blackboard *board) {
    save_number(saver, DEEM_PARENT_HOST, 1);
    save_address(saver, board->parent);
    if (board->parent->store == &saver->reasoner->store && !saver->hashing &&
        saver->error == DEEM_OK) {
        saver->error = deem_fail(saver->reasoner, DEEM_ERROR_ARGUMENT,
                                 "%s: the parent of %s of agent %" PRIu64
                                 " is an instance's parameters, which a restore would move; make "
                                 "it an agent's board or one of your own",
                                 saver->function, saved_board_noun(saver->agent, board),
                                 saver->agent->handle.id);
    }
}

static void save_parent(snapshot_saver *saver, const deem_blackboard *board) {
    const deem_agents *agents = &saver->reasoner->agents;
    uint32_t index = deem_agents_owner(agents, board->parent);
    if (index == DEEM_NO_SLOT) {
        save_host_parent(saver, board);
    } else if (board->parent == &saver->agent->board) {
        save_number(saver, DEEM_PARENT_OWN_AGENT, 1);
    } else {
        save_number(saver, DEEM_PARENT_OTHER_AGENT, 1);
        if (!(saver->flags & DEEM_SAVED_ONE_AGENT)) {
            save_number(saver, index, 4);
        }
    }
}

DEEM_ALWAYS_INLINE void save_entries(snapshot_saver *saver, const deem_blackboard *board) {
    for (uint32_t i = 0; i < board->used; i++) {
        const deem_entry *entry = &board->entries[i];
        if (entry->value.type == DEEM_TYPE_POINTER) {
            refuse_saved_pointer(saver, board, entry->key);
        }
        if (entry->value.type != DEEM_TYPE_NONE) {
            save_entry(saver, entry);
        }
    }
    save_number(saver, DEEM_TYPE_NONE, 1);
}

static void save_board(snapshot_saver *saver, const deem_blackboard *board) {
    save_entries(saver, board);
    if (board->parent) {
        save_parent(saver, board);
    } else {
        save_number(saver, DEEM_PARENT_NONE, 1);
    }
}

/* --- Instances --- */

/* Args are saved for the callbacks that end an instance, should the loaded model no longer have
   its tree or its option. They follow from the model, so a hash leaves them out. */
static void save_args(snapshot_saver *saver, const deem_args *args) {
    if (saver->hashing) {
        return;
    }
    for (; args; args = args->outer) {
        if (args->count > 0) {
            save_number(saver, args->count, 4);
        }
        for (uint32_t i = 0; i < args->count; i++) {
            save_entry(saver, &args->entries[i]);
        }
    }
    save_number(saver, 0, 4);
}

static void save_finish(void *user, const deem_leaf *leaf, size_t offset, const deem_args *args) {
    snapshot_saver *saver = user;
    save_number(saver, DEEM_PART_FINISH, 1);
    save_number(saver, leaf->tree->name_hash, 8);
    save_number(saver, offset, 4);
    save_number(saver, leaf->action.state_size, 4);
    save_args(saver, args);
}

static void refuse_saved_action(void *user, const deem_leaf *leaf, size_t offset,
                                const deem_args *args) {
    (void)offset;
    (void)args;
    snapshot_saver *saver = user;
    if (saver->error == DEEM_OK) {
        saver->error = deem_fail(saver->reasoner, DEEM_ERROR_BUSY,
                                 "%s: agent %" PRIu64
                                 " is in the middle of the action \"%s\", which holds something "
                                 "that cannot be saved, such as a coroutine; save once that "
                                 "has ended",
                                 saver->function, saver->agent->handle.id, leaf->action.name);
    }
}

static void save_instance(snapshot_saver *saver, deem_instance *instance,
                          bool is_listed_as_suspended);

/* A node that has no inner instance decides afresh, whether or not it has an inner. */
static void save_inner(void *user, deem_inner *inner, const deem_args *args) {
    if (inner->decider.running) {
        save_number(user, DEEM_PART_INNER, 1);
        save_number(user, inner->place, 4);
        save_args(user, args);
        save_instance(user, inner->decider.running, false);
    }
}

static void save_instance_parts(snapshot_saver *saver, const deem_instance *instance) {
    const deem_option *option = instance->option;
    if (option && option->arg_count > 0 && !saver->hashing) {
        save_number(saver, DEEM_PART_OPTION_ARGS, 1);
        save_args(saver, &(deem_args){option->args, option->arg_count, NULL});
    }
    for (const deem_bound_args *each = deem_first_bound_args(instance); each; each = each->next) {
        save_number(saver, DEEM_PART_BOUND_ARGS, 1);
        save_number(saver, each->place, 4);
        save_entries(saver, &each->values);
    }
    if (instance->tree->has_finish || instance->holds) {
        deem_started_visitor visitor = {.on_inner = save_inner, .user = saver};
        if (!saver->hashing) {
            visitor.on_action = save_finish;
            visitor.on_drop = instance->tree->has_drop ? refuse_saved_action : NULL;
        }
        deem_executor_visit_started(instance, &visitor);
    }
    if (!saver->hashing) {
        save_number(saver, DEEM_PART_END, 1);
    }
}

typedef struct state_saver {
    snapshot_saver *saver;
    const unsigned char *state;
    size_t done;
} state_saver;

static void pass_over_action_state(void *user, const deem_leaf *leaf, size_t offset,
                                   const deem_args *args) {
    (void)args;
    state_saver *part = user;
    save_bytes(part->saver, part->state + part->done, offset - part->done);
    part->done = offset + leaf->action.state_size;
}

/* Like a pointer, the state of an action with a `drop` means nothing to another machine. */
static void save_tree_state(snapshot_saver *saver, deem_instance *instance) {
    state_saver part = {saver, deem_instance_state(instance), 0};
    if (saver->hashing && instance->tree->has_drop) {
        deem_executor_visit_started(
            instance, &(deem_started_visitor){.on_drop = pass_over_action_state, .user = &part});
    }
    save_bytes(saver, part.state + part.done, instance->tree->state_size - part.done);
}

static void save_instance(snapshot_saver *saver, deem_instance *instance,
                          bool is_listed_as_suspended) {
    deem_instance_key key = deem_instance_key_of(instance);
    bool has_terms = deem_option_needs_terms(instance->option);
    save_number(
        saver,
        (key.ordered ? DEEM_SAVED_ORDER : 0) | (key.chosen_tree ? DEEM_SAVED_CHOSEN_TREE : 0) |
            (instance->lost ? DEEM_SAVED_LOST : 0) | (instance->illegal ? DEEM_SAVED_ILLEGAL : 0) |
            (has_terms ? DEEM_SAVED_TERMS : 0) |
            (instance->gave_up_claim ? DEEM_SAVED_GAVE_UP_CLAIM : 0),
        1);
    if (!key.ordered) {
        save_number(saver, key.option, 8);
        save_number(saver, key.blueprint, 8);
    }
    if (key.chosen_tree) {
        save_number(saver, key.behavior, 8);
    }
    save_number(saver, key.tree, 8);
    save_number(saver, instance->context_id, 8);
    if (has_terms) {
        deem_terms terms = deem_instance_terms(instance);
        save_number(saver, terms.claim_id, 8);
        save_number(saver, (uint32_t)terms.rank, 4);
        save_float(saver, terms.score);
    }
    save_time(saver, instance->started);
    if (is_listed_as_suspended) {
        save_time(saver, instance->suspended_at);
    }
    save_number(saver, instance->tree->state_size, 4);
    save_tree_state(saver, instance);
    save_board(saver, &instance->parameters);
    if (!saver->hashing || instance->holds) {
        save_instance_parts(saver, instance);
    }
}

/* --- Agents --- */

/* Oldest first, which is the order in which they were listed and in which they would end. */
static void save_suspended(snapshot_saver *saver, deem_instance *newest, uint32_t newer) {
    if (!newest) {
        save_number(saver, newer, 1);
        return;
    }
    save_suspended(saver, newest->next_suspended, newer + 1);
    save_instance(saver, newest, true);
}

static void save_marks(snapshot_saver *saver, const deem_agent_state *agent) {
    uint32_t count = deem_mark_count(agent);
    save_number(saver, count, 4);
    for (uint32_t i = 0; i < count; i++) {
        const deem_mark *mark = deem_mark_at(agent, i);
        bool has_seconds = mark->kind == DEEM_MARK_TIMER && mark->with.seconds != 0;
        save_number(saver, mark->kind | (has_seconds || mark->repeats ? DEEM_SAVED_LONG_MARK : 0),
                    1);
        save_number(saver, mark->name, 8);
        save_time(saver, mark->at);
        if (mark->kind == DEEM_MARK_OPTION) {
            save_time(saver, mark->with.cooling_at);
        } else if (deem_mark_is_for_candidate(mark->kind)) {
            save_number(saver, mark->with.id, 8);
        } else if (has_seconds || mark->kind == DEEM_MARK_GROUP) {
            save_time(saver, mark->with.seconds);
        }
        if (mark->repeats) {
            save_number(saver, mark->repeats, 4);
        }
    }
}

static bool has_inner_instance(const deem_agent_state *agent) {
    deem_instance_walk walk = {.decider = &agent->decider};
    while (deem_next_instance(&walk)) {
        if (walk.inner) {
            return true;
        }
    }
    return false;
}

static void save_agent(snapshot_saver *saver, const deem_agent_slot *slot) {
    const deem_agent_state *agent = &slot->agent;
    uint64_t profile = deem_agent_profile_hash(agent);
    bool woken = (agent->flags & DEEM_AGENT_WOKEN) && has_inner_instance(agent);
    saver->agent = agent;
    save_number(saver,
                (agent->flags & DEEM_AGENT_DUE ? DEEM_SAVED_DUE : 0) |
                    (profile && !agent->decider.profile ? DEEM_SAVED_PROFILE_MISSING : 0) |
                    (agent->decider.succeeded ? DEEM_SAVED_SUCCEEDED : 0) |
                    (agent->decider.running ? DEEM_SAVED_RUNNING : 0) |
                    (woken ? DEEM_SAVED_WOKEN : 0) |
                    (agent->user && !saver->hashing ? DEEM_SAVED_USER : 0),
                1);
    save_number(saver, profile, 8);
    save_time(saver, agent->clock);
    save_number(saver, agent->random, 8);
    save_number(saver, slot->phase, 4);
    save_number(saver, slot->waited, 4);
    if (agent->user) {
        save_address(saver, agent->user);
    }
    save_board(saver, &agent->board);
    save_marks(saver, agent);
    if (agent->decider.succeeded) {
        save_number(saver, agent->decider.past->success_option, 8);
        save_number(saver, agent->decider.past->success_id, 8);
    }
    if (agent->decider.running) {
        save_instance(saver, agent->decider.running, false);
    }
    save_suspended(saver, deem_decider_suspended(&agent->decider), 0);
}

/* --- The header and the chunks --- */

/* Returns where its contents begin. */
static uint64_t begin_saved_chunk(snapshot_saver *saver, uint32_t tag) {
    save_number(saver, tag, 4);
    save_number(saver, 0, 8);
    return saver->size;
}

static void end_saved_chunk(snapshot_saver *saver, uint64_t start) {
    if (start <= saver->capacity) {
        deem_little_store(saver->buffer + start - 8, saver->size - start, 8);
    }
}

static void save_slot(snapshot_saver *saver, const deem_agent_slot *slot) {
    bool alive = deem_slot_is_alive(slot);
    save_number(saver, deem_handle_generation(slot->agent.handle), 4);
    save_number(saver, alive, 1);
    if (alive) {
        save_number(saver, slot->serial, 8);
        save_agent(saver, slot);
    } else {
        save_number(saver, slot->waited, 4);
    }
}

/* All that a hash covers: of one agent, or for NULL of the whole reasoner. */
static void save_state(snapshot_saver *saver, const deem_agent_slot *slot) {
    if (slot) {
        save_agent(saver, slot);
        return;
    }
    const deem_reasoner *reasoner = saver->reasoner;
    const deem_agents *agents = &reasoner->agents;
    save_number(saver, reasoner->config.seed, 8);
    save_number(saver, reasoner->ticks, 8);
    save_number(saver, reasoner->budget == SIZE_MAX ? UINT64_MAX : reasoner->budget, 8);
    save_number(saver, agents->created, 8);
    save_number(saver, agents->first_free, 4);
    save_number(saver, agents->slot_count, 4);
    for (uint32_t index = 0; index < agents->slot_count; index++) {
        save_slot(saver, deem_agents_at(agents, index));
    }
}

/* `slot` is NULL for the whole reasoner. */
static void save_snapshot_bytes(snapshot_saver *saver, const deem_agent_slot *slot) {
    const deem_model *model = saver->reasoner->model;
    save_number(saver, DEEM_SNAPSHOT_MAGIC, 8);
    save_number(saver, DEEM_SNAPSHOT_VERSION, 4);
    save_number(saver, saver->flags, 4);
    save_number(saver, 0, 8);

    /* The names serve only to tell the log which profile is gone. */
    const deem_profile *profiles = slot ? slot->agent.decider.profile : model->profiles;
    size_t count = slot ? profiles != NULL : model->profile_count;
    uint64_t start = begin_saved_chunk(saver, DEEM_CHUNK_PROFILES);
    for (size_t i = 0; i < count; i++) {
        save_bytes(saver, profiles[i].name, strlen(profiles[i].name) + 1);
    }
    end_saved_chunk(saver, start);

    start = begin_saved_chunk(saver, slot ? DEEM_CHUNK_AGENT : DEEM_CHUNK_REASONER);
    if (slot) {
        save_number(saver, slot->agent.handle.id, 8);
    }
    save_state(saver, slot);
    end_saved_chunk(saver, start);
    save_number(saver, 0, DEEM_SNAPSHOT_CHECKSUM_SIZE);
}

/* --- The public calls --- */

/* Finds the slot of `*agent`, or for a NULL `agent` gives NULL, which stands for them all. */
static deem_result find_saved_slot(snapshot_saver *saver, const deem_agent *agent,
                                   const deem_agent_slot **slot) {
    deem_result result = deem_require_idle(saver->reasoner, saver->function);
    if (result != DEEM_OK || !agent) {
        return result;
    }
    saver->flags |= DEEM_SAVED_ONE_AGENT;
    *slot = deem_require_agent(saver->reasoner, *agent, saver->function);
    return *slot ? DEEM_OK : DEEM_ERROR_STALE;
}

static deem_result save_snapshot(snapshot_saver *saver, const deem_agent *agent,
                                 deem_snapshot_scope scope, size_t *size) {
    const deem_agent_slot *slot = NULL;
    deem_result result = find_saved_slot(saver, agent, &slot);
    if (result != DEEM_OK) {
        return result;
    }
    if (!size || (!saver->buffer && saver->capacity > 0)) {
        return deem_fail(saver->reasoner, DEEM_ERROR_ARGUMENT, "%s: %s", saver->function,
                         size ? "the buffer is NULL; to learn the size, give a capacity of 0"
                              : "the place for the size is NULL");
    }
    if (scope != DEEM_SNAPSHOT_PORTABLE && scope != DEEM_SNAPSHOT_THIS_PROCESS) {
        return deem_fail(saver->reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the scope must be DEEM_SNAPSHOT_PORTABLE or "
                         "DEEM_SNAPSHOT_THIS_PROCESS",
                         saver->function);
    }
    saver->flags |= scope == DEEM_SNAPSHOT_THIS_PROCESS ? DEEM_SAVED_POINTERS : 0;
    save_snapshot_bytes(saver, slot);
    if (saver->error != DEEM_OK) {
        return saver->error;
    }
    if (saver->size != (size_t)saver->size) {
        return deem_fail_memory(saver->reasoner, saver->function);
    }
    *size = (size_t)saver->size;
    if (saver->buffer && saver->size > saver->capacity) {
        return deem_fail(saver->reasoner, DEEM_ERROR_TOO_SMALL,
                         "%s: the snapshot needs %zu bytes, but the buffer has only %zu",
                         saver->function, *size, (size_t)saver->capacity);
    }
    if (saver->buffer) {
        deem_snapshot_seal(saver->buffer, *size);
    }
    return DEEM_OK;
}

static deem_result hash_snapshot(snapshot_saver *saver, const deem_agent *agent, uint64_t *hash) {
    const deem_agent_slot *slot = NULL;
    deem_result result = find_saved_slot(saver, agent, &slot);
    if (result != DEEM_OK) {
        return result;
    }
    if (!hash) {
        return deem_fail(saver->reasoner, DEEM_ERROR_ARGUMENT, "%s: the place for the hash is NULL",
                         saver->function);
    }
    save_state(saver, slot);
    *hash = saver->hash;
    return DEEM_OK;
}

deem_result deem_reasoner_save(deem_reasoner *reasoner, deem_snapshot_scope scope, void *buffer,
                               size_t capacity, size_t *size) {
    DEEM_FLOAT_SCOPE;
    snapshot_saver saver = {reasoner, __func__, .buffer = buffer, .capacity = capacity};
    return save_snapshot(&saver, NULL, scope, size);
}

deem_result deem_agent_save(deem_reasoner *reasoner, deem_agent agent, deem_snapshot_scope scope,
                            void *buffer, size_t capacity, size_t *size) {
    DEEM_FLOAT_SCOPE;
    snapshot_saver saver = {reasoner, __func__, .buffer = buffer, .capacity = capacity};
    return save_snapshot(&saver, &agent, scope, size);
}

deem_result deem_reasoner_hash(deem_reasoner *reasoner, uint64_t *hash) {
    DEEM_FLOAT_SCOPE;
    return hash_snapshot(&(snapshot_saver){reasoner, __func__, .hashing = true}, NULL, hash);
}

deem_result deem_agent_hash(deem_reasoner *reasoner, deem_agent agent, uint64_t *hash) {
    DEEM_FLOAT_SCOPE;
    return hash_snapshot(&(snapshot_saver){reasoner, __func__, .hashing = true}, &agent, hash);
}
