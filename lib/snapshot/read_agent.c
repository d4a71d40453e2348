/* Reading one agent: its profile, its clock and its marks. */
#include "reasoner/requests.h"
#include "score/plan.h"
#include "snapshot/restorer.h"

#include <math.h>

enum {
    LEAST_SAVED_MARK_BYTES = 17
};

static void restore_profile(deem_restorer *restorer, deem_incoming *incoming, uint64_t hash,
                            bool was_missing) {
    deem_agent_slot *slot = &incoming->slot;
    if (hash == 0) {
        return;
    }
    const deem_profile *profile = deem_model_profile(restorer->reasoner->model, hash);
    const deem_option *unrunnable = profile ? profile->plan->unrunnable : NULL;
    if (unrunnable) {
        deem_restore_fail(restorer, DEEM_ERROR_MODEL, DEEM_UNRUNNABLE_FORMAT,
                          DEEM_UNRUNNABLE_ARGUMENTS(profile, unrunnable));
    }
    if (!profile && !deem_reserve_marks(&slot->agent, &restorer->reasoner->pool, 0)) {
        deem_restore_fail_memory(restorer);
    }
    deem_agent_bind_profile(&slot->agent, profile, hash);
    incoming->lost_profile = profile || was_missing ? 0 : hash;
    if (profile && was_missing) {
        slot->agent.flags |= DEEM_AGENT_DUE;
    }
}

static double restore_mark_time(deem_restorer *restorer, const deem_agent_state *agent) {
    double time = deem_restore_time(restorer);
    deem_restore_expect(restorer, time == -INFINITY || (time >= 0 && time <= agent->clock),
                        "a mark's time is not on its agent's clock");
    return time;
}

static bool is_saved_mark_kind(deem_mark_kind kind) {
    switch (kind) {
    case DEEM_MARK_OPTION:
    case DEEM_MARK_FAILURE:
    case DEEM_MARK_TIMER:
    case DEEM_MARK_SUCCESS:
        return true;
    }
    return false;
}

static void restore_mark(deem_restorer *restorer, deem_agent_state *agent) {
    deem_mark_kind kind = (deem_mark_kind)deem_restore_number(restorer, 1);
    if (!deem_restore_expect(restorer, is_saved_mark_kind(kind), "a mark is of an unknown kind")) {
        return;
    }
    uint64_t name = deem_restore_number(restorer, 8);
    double at = restore_mark_time(restorer, agent);
    uint64_t id = deem_mark_is_for_candidate(kind) ? deem_restore_number(restorer, 8) : 0;
    deem_mark *mark = deem_add_mark(agent, kind, name, id);
    mark->at = at;
    if (kind == DEEM_MARK_OPTION) {
        mark->with.cooling_at = restore_mark_time(restorer, agent);
    }
}

static void restore_marks(deem_restorer *restorer, deem_agent_state *agent, bool succeeded) {
    uint32_t count = (uint32_t)deem_restore_number(restorer, 4);
    if (!deem_restore_expect(restorer,
                             count <= deem_restore_left(restorer) / LEAST_SAVED_MARK_BYTES,
                             "an agent has more marks than bytes for them") ||
        (count == 0 && !succeeded)) {
        return;
    }
    if (!deem_reserve_marks(agent, &restorer->reasoner->pool, count + DEEM_SPARE_MARKS)) {
        deem_restore_fail_memory(restorer);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        restore_mark(restorer, agent);
    }
    deem_restore_expect(restorer, deem_mark_count(agent) == count, "an agent has a mark twice");
    if (succeeded) {
        uint64_t option = deem_restore_number(restorer, 8);
        deem_decider_set_succeeded(&agent->decider, option, deem_restore_number(restorer, 8));
    }
}

void deem_restore_agent(deem_restorer *restorer, deem_incoming *incoming) {
    deem_agent_slot *slot = &incoming->slot;
    deem_agent_state *agent = &slot->agent;
    uint64_t flags = deem_restore_number(restorer, 1);
    deem_restore_expect(restorer, flags <= DEEM_SAVED_AGENT_FLAGS, "an agent has an unknown flag");
    uint64_t profile = deem_restore_number(restorer, 8);
    agent->clock = deem_restore_time(restorer);
    deem_restore_expect(restorer, agent->clock >= 0 && isfinite(agent->clock),
                        "a clock is negative or not finite");
    agent->random = deem_restore_number(restorer, 8);
    slot->phase = (uint32_t)deem_restore_number(restorer, 4);
    slot->waited = (uint32_t)deem_restore_number(restorer, 4);
    agent->flags = DEEM_AGENT_ALIVE | (flags & DEEM_SAVED_DUE ? DEEM_AGENT_DUE : 0) |
                   (slot->waited ? DEEM_AGENT_WAITING : 0);
    if (flags & DEEM_SAVED_USER) {
        agent->user = deem_restore_address(restorer);
        incoming->lacks_user = !agent->user;
    }
    restore_profile(restorer, incoming, profile, flags & DEEM_SAVED_PROFILE_MISSING);
    deem_board_init(&agent->board, &restorer->reasoner->store);
    deem_restore_board(restorer, incoming, &agent->board);
    restore_marks(restorer, agent, flags & DEEM_SAVED_SUCCEEDED);
    if (flags & DEEM_SAVED_RUNNING) {
        deem_restore_instance(restorer, incoming, false);
    }
    uint64_t suspended = deem_restore_number(restorer, 1);
    deem_restore_expect(restorer, suspended <= DEEM_MAX_SUSPENDED,
                        "an agent has too many suspended instances");
    for (uint64_t i = 0; i < suspended && restorer->error == DEEM_OK; i++) {
        deem_restore_instance(restorer, incoming, true);
    }
}
