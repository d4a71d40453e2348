/* The public calls that restore: reading the slots, and moving the incoming agents into them. */
#include "reasoner/lifecycle.h"
#include "reasoner/requests.h"
#include "snapshot/restorer.h"

#define FIRST_BINDING_SIZE (offsetof(deem_binding, bind_parent) + sizeof(void (*)(void)))

enum {
    LEAST_SAVED_SLOT_BYTES = 9
};

/* What a snapshot of a reasoner holds besides its slots. */
typedef struct saved_reasoner {
    uint64_t seed, ticks, budget, created;
    uint32_t first_free;
    uint32_t alive;
} saved_reasoner;

/* --- Reading --- */

static void destroy_restore_memory(deem_reasoner *reasoner, void *data) {
    deem_restore_memory *memory = data;
    deem_array_free(&memory->slots, &reasoner->allocator, sizeof(deem_incoming));
    deem_arena_free(&memory->arena);
    deem_release(&reasoner->allocator, memory, sizeof *memory);
}

static bool begin_restore(deem_restorer *restorer, const void *snapshot, size_t size,
                          const deem_binding *binding, uint32_t tag) {
    restorer->error = deem_require_idle(restorer->reasoner, restorer->function);
    if (!snapshot) {
        deem_restore_fail(restorer, DEEM_ERROR_ARGUMENT, "the snapshot is NULL");
    }
    if (binding &&
        !deem_copy_sized(&restorer->binding, sizeof *binding, binding, FIRST_BINDING_SIZE)) {
        deem_restore_fail(restorer, DEEM_ERROR_ARGUMENT,
                          "the binding has the wrong size; begin it with DEEM_SIZE(deem_binding)");
    }
    return restorer->error == DEEM_OK && deem_restore_open(restorer, snapshot, size, tag);
}

/* The reasoner's own slots are reserved too, since parents will point to their boards. */
static bool reserve_incoming_slots(deem_restorer *restorer, uint32_t first, uint32_t count) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_attachment *attachment = &reasoner->attachments[DEEM_ATTACHED_SNAPSHOT];
    deem_restore_memory *memory = attachment->data;
    if (memory) {
        memory->slots.count = 0;
        deem_arena_reset(&memory->arena);
    } else if ((memory = deem_allocate_zeroed(&reasoner->allocator, 1, sizeof *memory)) != NULL) {
        deem_arena_init(&memory->arena, &reasoner->allocator);
        *attachment = (deem_attachment){memory, destroy_restore_memory};
    }
    if (!memory ||
        !deem_array_reserve(&memory->slots, &reasoner->allocator, count, sizeof(deem_incoming)) ||
        !deem_agents_reserve(&reasoner->agents, &reasoner->allocator, (size_t)first + count)) {
        deem_restore_fail_memory(restorer);
        return false;
    }
    restorer->memory = memory;
    restorer->first_slot = first;
    restorer->slot_count = count;
    return true;
}

static deem_incoming *add_incoming_slot(deem_restorer *restorer, uint64_t handle) {
    deem_incoming *incoming = deem_incoming_at(restorer, restorer->memory->slots.count++);
    /* In halves, since GCC would clear the whole with a slow string instruction. */
    size_t half = sizeof *incoming / 2;
    memset(incoming, 0, half);
    memset((char *)incoming + half, 0, sizeof *incoming - half);
    incoming->slot.agent.handle.id = handle;
    return incoming;
}

static bool is_on_free_list(const deem_agent_slot *slot) {
    return !deem_slot_is_alive(slot) && deem_handle_generation(slot->agent.handle) < UINT32_MAX;
}

static const deem_agent_slot *restore_slot(deem_restorer *restorer, uint32_t index) {
    uint32_t generation = (uint32_t)deem_restore_number(restorer, 4);
    uint64_t alive = deem_restore_number(restorer, 1);
    deem_restore_expect(restorer, alive <= 1, "a slot is neither used nor free");
    deem_incoming *incoming = add_incoming_slot(restorer, deem_agent_handle(index, generation).id);
    if (alive) {
        incoming->slot.serial = deem_restore_number(restorer, 8);
        deem_restore_agent(restorer, incoming);
    } else {
        incoming->slot.waited = (uint32_t)deem_restore_number(restorer, 4);
    }
    return &incoming->slot;
}

/* A walk that ends after as many steps as there are free slots has met each of them once. */
static bool free_list_is_sound(const deem_restorer *restorer, uint32_t link, uint32_t free_count) {
    for (; free_count > 0; free_count--) {
        if (link == 0 || link > restorer->slot_count ||
            !is_on_free_list(&deem_incoming_at(restorer, link - 1)->slot)) {
            return false;
        }
        link = deem_incoming_at(restorer, link - 1)->slot.waited;
    }
    return link == 0;
}

static void restore_reasoner_chunk(deem_restorer *restorer, saved_reasoner *saved) {
    saved->seed = deem_restore_number(restorer, 8);
    saved->ticks = deem_restore_number(restorer, 8);
    saved->budget = deem_restore_number(restorer, 8);
    saved->created = deem_restore_number(restorer, 8);
    saved->first_free = (uint32_t)deem_restore_number(restorer, 4);
    uint32_t count = (uint32_t)deem_restore_number(restorer, 4);
    if (!deem_restore_expect(restorer,
                             count <= deem_restore_left(restorer) / LEAST_SAVED_SLOT_BYTES,
                             "it has more slots than bytes for them") ||
        !reserve_incoming_slots(restorer, 0, count)) {
        return;
    }
    uint32_t free_count = 0;
    for (uint32_t index = 0; index < count && restorer->error == DEEM_OK; index++) {
        const deem_agent_slot *slot = restore_slot(restorer, index);
        saved->alive += deem_slot_is_alive(slot);
        free_count += is_on_free_list(slot);
    }
    if (restorer->error == DEEM_OK) {
        deem_restore_expect(restorer, free_list_is_sound(restorer, saved->first_free, free_count),
                            "its list of free slots is broken");
    }
}

/* Does the last things that can fail. If anything has, it frees the incoming agents. */
static bool finish_reading(deem_restorer *restorer, size_t claims_staying) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_restore_expect(restorer, deem_restore_left(restorer) == 0, "a chunk has bytes to spare");
    if (restorer->error == DEEM_OK && !deem_map_reserve(&reasoner->claims, &reasoner->allocator,
                                                        claims_staying + restorer->claim_count)) {
        deem_restore_fail_memory(restorer);
    }
    deem_restore_bind(restorer);
    if (restorer->error == DEEM_OK &&
        !deem_store_reserve_children(&reasoner->store, restorer->child_count)) {
        deem_restore_fail_memory(restorer);
    }
    if (restorer->error == DEEM_OK) {
        return true;
    }
    for (size_t i = 0; restorer->memory && i < restorer->memory->slots.count; i++) {
        deem_incoming *incoming = deem_incoming_at(restorer, i);
        deem_agent_state_discard(reasoner, &incoming->slot.agent);
        for (const deem_dropped_instance *each = incoming->dropped; each; each = each->next) {
            if (!each->goes_on) {
                deem_instance_free(reasoner, each->instance);
            }
        }
    }
    return false;
}

/* --- Moving in --- */

static void move_reasoner_in(const deem_restorer *restorer, const saved_reasoner *saved) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_agents *agents = &reasoner->agents;
    deem_agent_state *living;
    for (size_t index = 0; reasoner->has_drops && (living = deem_agents_next(agents, &index));) {
        deem_agent_state_drop(reasoner, living);
    }
    deem_map_clear(&reasoner->claims);
    for (uint32_t index = 0; index < agents->slot_count || index < restorer->slot_count; index++) {
        deem_agent_slot *slot = deem_agents_at(agents, index);
        deem_agent_state_discard(reasoner, &slot->agent);
        deem_agents_put(agents, index,
                        index < restorer->slot_count ? &deem_incoming_at(restorer, index)->slot
                                                     : &(deem_agent_slot){0});
        if (restorer->claim_count > 0) {
            deem_take_all_claims(&reasoner->claims, &slot->agent);
        }
    }
    agents->slot_count = restorer->slot_count;
    agents->first_free = saved->first_free;
    agents->alive = saved->alive;
    agents->created = saved->created;
    reasoner->config.seed = saved->seed;
    reasoner->ticks = saved->ticks;
    reasoner->budget = saved->budget < SIZE_MAX ? (size_t)saved->budget : SIZE_MAX;
}

static deem_agent move_agent_in(const deem_restorer *restorer) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_agent_slot *slot = deem_agents_add(&reasoner->agents, &reasoner->allocator);
    deem_agent_slot *incoming = &deem_incoming_at(restorer, 0)->slot;
    incoming->agent.handle = slot->agent.handle;
    incoming->serial = slot->serial;
    *slot = *incoming;
    deem_take_all_claims(&reasoner->claims, &slot->agent);
    return slot->agent.handle;
}

static const char *saved_profile_name(const deem_restorer *restorer, uint64_t hash) {
    const char *name = restorer->profile_names;
    while (name != restorer->profile_names_end && deem_hash_text(name) != hash) {
        name += strlen(name) + 1;
    }
    return name != restorer->profile_names_end ? name : "";
}

/* `arrived` is NULL for a whole reasoner. */
static void announce_restore(deem_restorer *restorer, const deem_agent_state *arrived) {
    deem_reasoner *reasoner = restorer->reasoner;
    for (uint32_t i = 0; i < restorer->slot_count; i++) {
        deem_agent_state *agent =
            &deem_agents_at(&reasoner->agents, restorer->first_slot + i)->agent;
        if (restorer->child_count > 0) {
            deem_board_list_as_child(&agent->board);
            deem_instance_walk walk = {.decider = &agent->decider};
            for (deem_instance *each; (each = deem_next_instance(&walk)) != NULL;) {
                deem_board_list_as_child(&each->parameters);
            }
        }
        if (restorer->claim_count > 0) {
            deem_log_overfull_claims(reasoner, agent);
        }
        const deem_incoming *incoming = deem_incoming_at(restorer, i);
        uint64_t lost = incoming->lost_profile;
        if (lost && !deem_map_find(&reasoner->logged, lost, 0)) {
            deem_log_lost_profile(reasoner, lost, saved_profile_name(restorer, lost));
        }
    }
    if (reasoner->watcher) {
        deem_enter_phase(reasoner, DEEM_PHASE_READING);
        reasoner->watcher->on_restore(reasoner, arrived);
        deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
    }
    if (restorer->has_dropped) {
        deem_restore_end_dropped(restorer);
    }
}

deem_result deem_reasoner_restore(deem_reasoner *reasoner, const void *snapshot, size_t size,
                                  const deem_binding *binding) {
    DEEM_FLOAT_SCOPE;
    deem_restorer restorer = {.reasoner = reasoner, .function = __func__};
    if (!begin_restore(&restorer, snapshot, size, binding, DEEM_CHUNK_REASONER)) {
        return restorer.error;
    }
    saved_reasoner saved = {0};
    restore_reasoner_chunk(&restorer, &saved);
    if (finish_reading(&restorer, 0)) {
        move_reasoner_in(&restorer, &saved);
        announce_restore(&restorer, NULL);
    }
    return restorer.error;
}

deem_agent deem_agent_restore(deem_reasoner *reasoner, const void *snapshot, size_t size,
                              const deem_binding *binding) {
    DEEM_FLOAT_SCOPE;
    deem_restorer restorer = {.reasoner = reasoner, .function = __func__};
    deem_agent agent = {0};
    if (!begin_restore(&restorer, snapshot, size, binding, DEEM_CHUNK_AGENT) ||
        !reserve_incoming_slots(&restorer, deem_agents_next_slot(&reasoner->agents), 1)) {
        return agent;
    }
    deem_restore_agent(&restorer, add_incoming_slot(&restorer, deem_restore_number(&restorer, 8)));
    if (finish_reading(&restorer, reasoner->claims.count)) {
        agent = move_agent_in(&restorer);
        announce_restore(&restorer, &deem_agents_at(&reasoner->agents, restorer.first_slot)->agent);
    }
    return agent;
}

deem_result deem_agent_discard(deem_reasoner *reasoner, deem_agent agent) {
    DEEM_FLOAT_SCOPE;
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    deem_agent_slot *slot = deem_require_agent(reasoner, agent, __func__);
    if (!slot) {
        return DEEM_ERROR_STALE;
    }
    deem_agent_state_drop(reasoner, &slot->agent);
    deem_release_all_claims(&reasoner->claims, &slot->agent);
    deem_agent_state_discard(reasoner, &slot->agent);
    deem_agents_remove(&reasoner->agents, slot);
    return DEEM_OK;
}
