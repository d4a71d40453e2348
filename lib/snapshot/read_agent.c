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

/* Reads what follows the mark's time. False if that, or the kind, is not sound. */
static bool restore_mark_details(deem_restorer *restorer, const deem_agent_state *agent,
                                 deem_mark *mark, bool is_long) {
    switch ((deem_mark_kind)mark->kind) {
    case DEEM_MARK_OPTION:
        mark->with.cooling_at = restore_mark_time(restorer, agent);
        return !is_long;
    case DEEM_MARK_FAILURE: {
        mark->with.id = deem_restore_number(restorer, 8);
        uint64_t repeats = is_long ? deem_restore_number(restorer, 4) : 0;
        mark->repeats = repeats & DEEM_MAX_REPEATS;
        return repeats <= DEEM_MAX_REPEATS;
    }
    case DEEM_MARK_SUCCESS:
        mark->with.id = deem_restore_number(restorer, 8);
        return !is_long;
    case DEEM_MARK_TIMER:
        mark->with.seconds = is_long ? deem_restore_time(restorer) : 0;
        return mark->with.seconds >= 0;
    case DEEM_MARK_GROUP:
        mark->with.seconds = deem_restore_time(restorer);
        return !is_long && mark->with.seconds >= 0 && isfinite(mark->with.seconds);
    }
    return deem_restore_expect(restorer, false, "a mark is of an unknown kind");
}

static void restore_mark(deem_restorer *restorer, deem_agent_state *agent) {
    uint64_t kind = deem_restore_number(restorer, 1);
    deem_mark saved = {.name = deem_restore_number(restorer, 8),
                       .kind = kind & (DEEM_SAVED_LONG_MARK - 1)};
    saved.at = restore_mark_time(restorer, agent);
    if (deem_restore_expect(
            restorer, restore_mark_details(restorer, agent, &saved, kind & DEEM_SAVED_LONG_MARK),
            "a mark holds what its kind cannot")) {
        uint64_t id = deem_mark_is_for_candidate(saved.kind) ? saved.with.id : 0;
        deem_mark *mark = deem_add_mark(agent, saved.kind, saved.name, id);
        saved.next = mark->next;
        *mark = saved;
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
                   (flags & DEEM_SAVED_WOKEN ? DEEM_AGENT_WOKEN : 0) |
                   (slot->waited ? DEEM_AGENT_WAITING : 0);
    if (flags & DEEM_SAVED_USER) {
        agent->user = deem_restore_address(restorer);
        incoming->lacks_user = !agent->user;
    }
    restore_profile(restorer, incoming, profile, flags & DEEM_SAVED_PROFILE_MISSING);
    deem_board_init(&agent->board, &restorer->reasoner->store);
    deem_restore_board(restorer, incoming, &agent->board);
    restore_marks(restorer, agent, flags & DEEM_SAVED_SUCCEEDED);
    restorer->next_dropped = &incoming->dropped;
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
