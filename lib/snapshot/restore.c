/* The public calls that restore: staging the agents, and moving them in. */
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

/* --- Staging --- */

static void destroy_staging(deem_reasoner *reasoner, void *data) {
    deem_staging *staging = data;
    deem_array_free(&staging->slots, &reasoner->allocator, sizeof(deem_staged));
    deem_arena_free(&staging->arena);
    deem_map_free(&staging->marks, &reasoner->allocator);
    deem_release(&reasoner->allocator, staging, sizeof *staging);
}

static deem_staging *obtain_staging(deem_reasoner *reasoner) {
    deem_attachment *attachment = &reasoner->attachments[DEEM_ATTACHED_SNAPSHOT];
    deem_staging *staging = attachment->data;
    if (!staging && (staging = deem_allocate_zeroed(&reasoner->allocator, 1, sizeof *staging))) {
        deem_arena_init(&staging->arena, &reasoner->allocator);
        *attachment = (deem_attachment){staging, destroy_staging};
    }
    return staging;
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
static bool reserve_staged_slots(deem_restorer *restorer, uint32_t first, uint32_t count) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_staging *staging = obtain_staging(reasoner);
    if (staging) {
        staging->slots.count = 0;
        deem_arena_reset(&staging->arena);
    }
    if (!staging ||
        !deem_array_reserve(&staging->slots, &reasoner->allocator, count, sizeof(deem_staged)) ||
        !deem_agents_reserve(&reasoner->agents, &reasoner->allocator, (size_t)first + count)) {
        deem_restore_fail_memory(restorer);
        return false;
    }
    restorer->staging = staging;
    restorer->first_slot = first;
    restorer->slot_count = count;
    return true;
}

static deem_staged *add_staged_slot(deem_restorer *restorer, uint64_t handle) {
    deem_staged *staged = deem_staged_at(restorer, restorer->staging->slots.count++);
    *staged = (deem_staged){.slot.agent.handle = {handle}};
    return staged;
}

static bool is_on_free_list(const deem_agent_slot *slot) {
    return !deem_slot_is_alive(slot) && deem_handle_generation(slot->agent.handle) < UINT32_MAX;
}

static const deem_agent_slot *stage_slot(deem_restorer *restorer, uint32_t index) {
    uint32_t generation = (uint32_t)deem_restore_number(restorer, 4);
    uint64_t alive = deem_restore_number(restorer, 1);
    deem_restore_expect(restorer, alive <= 1, "a slot is neither used nor free");
    deem_staged *staged = add_staged_slot(restorer, deem_agent_handle(index, generation).id);
    if (alive) {
        staged->slot.serial = deem_restore_number(restorer, 8);
        deem_restore_agent(restorer, staged);
    } else {
        staged->slot.waited = (uint32_t)deem_restore_number(restorer, 4);
    }
    return &staged->slot;
}

/* A walk that ends after as many steps as there are free slots has met each of them once. */
static bool free_list_is_sound(const deem_restorer *restorer, uint32_t link, uint32_t free_count) {
    for (; free_count > 0; free_count--) {
        if (link == 0 || link > restorer->slot_count ||
            !is_on_free_list(&deem_staged_at(restorer, link - 1)->slot)) {
            return false;
        }
        link = deem_staged_at(restorer, link - 1)->slot.waited;
    }
    return link == 0;
}

static void stage_reasoner(deem_restorer *restorer, saved_reasoner *saved) {
    saved->seed = deem_restore_number(restorer, 8);
    saved->ticks = deem_restore_number(restorer, 8);
    saved->budget = deem_restore_number(restorer, 8);
    saved->created = deem_restore_number(restorer, 8);
    saved->first_free = (uint32_t)deem_restore_number(restorer, 4);
    uint32_t count = (uint32_t)deem_restore_number(restorer, 4);
    if (!deem_restore_expect(restorer,
                             count <= deem_restore_left(restorer) / LEAST_SAVED_SLOT_BYTES,
                             "it has more slots than bytes for them") ||
        !reserve_staged_slots(restorer, 0, count)) {
        return;
    }
    uint32_t free_count = 0;
    for (uint32_t index = 0; index < count && restorer->error == DEEM_OK; index++) {
        const deem_agent_slot *slot = stage_slot(restorer, index);
        saved->alive += deem_slot_is_alive(slot);
        free_count += is_on_free_list(slot);
    }
    if (restorer->error == DEEM_OK) {
        deem_restore_expect(restorer, free_list_is_sound(restorer, saved->first_free, free_count),
                            "its list of free slots is broken");
    }
}

static void discard_staged(deem_restorer *restorer) {
    for (size_t i = 0; restorer->staging && i < restorer->staging->slots.count; i++) {
        deem_staged *staged = deem_staged_at(restorer, i);
        deem_agent_state_discard(restorer->reasoner, &staged->slot.agent);
        for (const deem_casualty *each = staged->casualties; each; each = each->next) {
            deem_instance_free(restorer->reasoner, each->instance);
        }
    }
}

/* Does the last things that can fail. If anything has, it frees what was staged. */
static bool conclude_staging(deem_restorer *restorer, size_t claims_staying) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_restore_expect(restorer, deem_restore_left(restorer) == 0, "a chunk has bytes to spare");
    if (restorer->error == DEEM_OK && !deem_map_reserve(&reasoner->claims, &reasoner->allocator,
                                                        claims_staying + restorer->claim_count)) {
        deem_restore_fail_memory(restorer);
    }
    deem_restore_bind(restorer);
    if (restorer->error != DEEM_OK) {
        discard_staged(restorer);
    }
    return restorer->error == DEEM_OK;
}

/* --- Moving in --- */

static void move_reasoner_in(const deem_restorer *restorer, const saved_reasoner *saved) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_agents *agents = &reasoner->agents;
    deem_map_clear(&reasoner->claims);
    for (uint32_t index = 0; index < agents->slot_count || index < restorer->slot_count; index++) {
        deem_agent_slot *slot = deem_agents_at(agents, index);
        deem_agent_state_discard(reasoner, &slot->agent);
        if (index < restorer->slot_count) {
            *slot = deem_staged_at(restorer, index)->slot;
        } else {
            *slot = (deem_agent_slot){0};
        }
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
    deem_agent_slot *staged = &deem_staged_at(restorer, 0)->slot;
    staged->agent.handle = slot->agent.handle;
    staged->serial = slot->serial;
    *slot = *staged;
    deem_take_all_claims(&reasoner->claims, &slot->agent);
    return slot->agent.handle;
}

static void tell_of_lost_profiles(const deem_restorer *restorer) {
    for (uint32_t i = 0; i < restorer->slot_count; i++) {
        const deem_staged *staged = deem_staged_at(restorer, i);
        uint64_t hash = deem_agent_profile_hash(&staged->slot.agent);
        if (staged->lost_profile && !deem_map_find(&restorer->reasoner->logged, hash, 0)) {
            const char *name = deem_restore_profile_name(restorer, hash);
            deem_tell_lost_profile(restorer->reasoner, hash, name ? name : "");
        }
    }
}

/* `arrived` is NULL for a whole reasoner. */
static void announce_restore(deem_restorer *restorer, const deem_agent_state *arrived) {
    deem_reasoner *reasoner = restorer->reasoner;
    tell_of_lost_profiles(restorer);
    if (reasoner->watcher) {
        deem_enter_phase(reasoner, DEEM_PHASE_READING);
        reasoner->watcher->on_restore(reasoner, arrived);
        deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
    }
    if (restorer->has_casualties) {
        deem_restore_end_casualties(restorer);
    }
}

deem_result deem_reasoner_restore(deem_reasoner *reasoner, const void *snapshot, size_t size,
                                  const deem_binding *binding) {
    deem_restorer restorer = {.reasoner = reasoner, .function = __func__};
    if (!begin_restore(&restorer, snapshot, size, binding, DEEM_CHUNK_REASONER)) {
        return restorer.error;
    }
    saved_reasoner saved = {0};
    stage_reasoner(&restorer, &saved);
    if (conclude_staging(&restorer, 0)) {
        move_reasoner_in(&restorer, &saved);
        announce_restore(&restorer, NULL);
    }
    return restorer.error;
}

deem_agent deem_agent_restore(deem_reasoner *reasoner, const void *snapshot, size_t size,
                              const deem_binding *binding) {
    deem_restorer restorer = {.reasoner = reasoner, .function = __func__};
    deem_agent agent = {0};
    if (!begin_restore(&restorer, snapshot, size, binding, DEEM_CHUNK_AGENT) ||
        !reserve_staged_slots(&restorer, deem_agents_next_slot(&reasoner->agents), 1)) {
        return agent;
    }
    deem_restore_agent(&restorer, add_staged_slot(&restorer, deem_restore_number(&restorer, 8)));
    if (conclude_staging(&restorer, reasoner->claims.count)) {
        agent = move_agent_in(&restorer);
        announce_restore(&restorer, &deem_agents_at(&reasoner->agents, restorer.first_slot)->agent);
    }
    return agent;
}

deem_result deem_agent_discard(deem_reasoner *reasoner, deem_agent agent) {
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    deem_agent_slot *slot = deem_require_agent(reasoner, agent, __func__);
    if (!slot) {
        return DEEM_ERROR_STALE;
    }
    deem_release_all_claims(&reasoner->claims, &slot->agent);
    deem_agent_state_discard(reasoner, &slot->agent);
    deem_agents_remove(&reasoner->agents, slot);
    return DEEM_OK;
}
