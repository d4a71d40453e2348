/* The public calls that save and hash, and the header and chunks around the agents. */
#include "snapshot/writer.h"

/* Returns where its contents begin. */
static uint64_t begin_saved_chunk(deem_saver *saver, uint32_t tag) {
    deem_save_number(saver, tag, 4);
    deem_save_number(saver, 0, 8);
    return saver->size;
}

static void end_saved_chunk(deem_saver *saver, uint64_t start) {
    if (start <= saver->capacity) {
        deem_little_store(saver->buffer + start - 8, saver->size - start, 8);
    }
}

/* They serve only to tell the log which profile is gone. */
static void save_profile_names(deem_saver *saver, const deem_profile *profiles, size_t count) {
    uint64_t start = begin_saved_chunk(saver, DEEM_CHUNK_PROFILES);
    for (size_t i = 0; i < count; i++) {
        deem_save_bytes(saver, profiles[i].name, strlen(profiles[i].name) + 1);
    }
    end_saved_chunk(saver, start);
}

static void save_slot(deem_saver *saver, const deem_agent_slot *slot) {
    bool alive = deem_slot_is_alive(slot);
    deem_save_number(saver, deem_handle_generation(slot->agent.handle), 4);
    deem_save_number(saver, alive, 1);
    if (alive) {
        deem_save_number(saver, slot->serial, 8);
        deem_save_agent(saver, slot);
    } else {
        deem_save_number(saver, slot->waited, 4);
    }
}

static void save_reasoner_state(deem_saver *saver) {
    const deem_reasoner *reasoner = saver->reasoner;
    const deem_agents *agents = &reasoner->agents;
    deem_save_number(saver, reasoner->config.seed, 8);
    deem_save_number(saver, reasoner->ticks, 8);
    deem_save_number(saver, reasoner->budget == SIZE_MAX ? UINT64_MAX : reasoner->budget, 8);
    deem_save_number(saver, agents->created, 8);
    deem_save_number(saver, agents->first_free, 4);
    deem_save_number(saver, agents->slot_count, 4);
    for (uint32_t index = 0; index < agents->slot_count; index++) {
        save_slot(saver, deem_agents_at(agents, index));
    }
}

/* `slot` is NULL for the whole reasoner. */
static void save_chunks(deem_saver *saver, const deem_agent_slot *slot) {
    const deem_model *model = saver->reasoner->model;
    uint64_t start;
    if (slot) {
        save_profile_names(saver, slot->agent.decider.profile, slot->agent.decider.profile != NULL);
        start = begin_saved_chunk(saver, DEEM_CHUNK_AGENT);
        deem_save_number(saver, slot->agent.handle.id, 8);
        deem_save_agent(saver, slot);
    } else {
        save_profile_names(saver, model->profiles, model->profile_count);
        start = begin_saved_chunk(saver, DEEM_CHUNK_REASONER);
        save_reasoner_state(saver);
    }
    end_saved_chunk(saver, start);
}

static deem_result conclude_save(const deem_saver *saver, size_t *size) {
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

static deem_result save_snapshot(deem_saver *saver, const deem_agent_slot *slot,
                                 deem_snapshot_scope scope, size_t *size) {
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
    saver->flags = (slot ? DEEM_SAVED_ONE_AGENT : 0) |
                   (scope == DEEM_SNAPSHOT_THIS_PROCESS ? DEEM_SAVED_POINTERS : 0);
    deem_save_number(saver, DEEM_SNAPSHOT_MAGIC, 8);
    deem_save_number(saver, DEEM_SNAPSHOT_VERSION, 4);
    deem_save_number(saver, saver->flags, 4);
    deem_save_number(saver, 0, 8);
    save_chunks(saver, slot);
    deem_save_number(saver, 0, DEEM_SNAPSHOT_CHECKSUM_SIZE);
    return conclude_save(saver, size);
}

static deem_result hash_snapshot(deem_reasoner *reasoner, const deem_agent_slot *slot,
                                 uint64_t *hash, const char *function) {
    if (!hash) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: the place for the hash is NULL",
                         function);
    }
    deem_saver saver = {.reasoner = reasoner, .hashing = true};
    if (slot) {
        saver.flags = DEEM_SAVED_ONE_AGENT;
        deem_save_agent(&saver, slot);
    } else {
        save_reasoner_state(&saver);
    }
    *hash = saver.hash;
    return DEEM_OK;
}

deem_result deem_reasoner_save(deem_reasoner *reasoner, deem_snapshot_scope scope, void *buffer,
                               size_t capacity, size_t *size) {
    deem_result result = deem_require_idle(reasoner, __func__);
    deem_saver saver = {reasoner, __func__, .buffer = buffer, .capacity = capacity};
    return result == DEEM_OK ? save_snapshot(&saver, NULL, scope, size) : result;
}

deem_result deem_agent_save(deem_reasoner *reasoner, deem_agent agent, deem_snapshot_scope scope,
                            void *buffer, size_t capacity, size_t *size) {
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    const deem_agent_slot *slot = deem_require_agent(reasoner, agent, __func__);
    deem_saver saver = {reasoner, __func__, .buffer = buffer, .capacity = capacity};
    return slot ? save_snapshot(&saver, slot, scope, size) : DEEM_ERROR_STALE;
}

deem_result deem_reasoner_hash(deem_reasoner *reasoner, uint64_t *hash) {
    deem_result result = deem_require_idle(reasoner, __func__);
    return result == DEEM_OK ? hash_snapshot(reasoner, NULL, hash, __func__) : result;
}

deem_result deem_agent_hash(deem_reasoner *reasoner, deem_agent agent, uint64_t *hash) {
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    const deem_agent_slot *slot = deem_require_agent(reasoner, agent, __func__);
    return slot ? hash_snapshot(reasoner, slot, hash, __func__) : DEEM_ERROR_STALE;
}
