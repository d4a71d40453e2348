/* The agent as it was recorded, moved over to the loaded model by its options' names. */
#include "trace/replay_case.h"

/* [option, id], or [option, id, time]. */
typedef struct recorded_candidate {
    uint64_t option_hash;
    const deem_option *option; /* NULL if the profile no longer has it */
    uint64_t id;
    double at;
} recorded_candidate;

const deem_json *deem_replay_member(deem_replay_case *replay, const deem_json *object,
                                    const char *key, deem_json_type type) {
    const deem_json *member = deem_json_member(object, key);
    return member && deem_replay_expect(replay, member->type == type, key) ? member : NULL;
}

bool deem_replay_flag(deem_replay_case *replay, const deem_json *object, const char *key) {
    const deem_json *flag = deem_replay_member(replay, object, key, DEEM_JSON_BOOL);
    return flag && flag->boolean;
}

static const deem_json *recorded_list(deem_replay_case *replay, const char *key) {
    return deem_replay_member(replay, replay->state, key, DEEM_JSON_ARRAY);
}

/* The name that an entry of at least `count` items begins with, or NULL. */
static const deem_json *recorded_name(const deem_json *entry, uint32_t count) {
    bool sound = entry->type == DEEM_JSON_ARRAY && entry->count >= count &&
                 entry->first->type == DEEM_JSON_STRING;
    return sound ? entry->first : NULL;
}

static bool recorded_read_candidate(deem_replay_case *replay, const char *key,
                                    const deem_json *entry, bool timed, recorded_candidate *out) {
    const deem_json *name = recorded_name(entry, timed ? 3 : 2);
    *out = (recorded_candidate){0};
    if (!name || !deem_line_read_id(name->next, &out->id) ||
        (timed && !deem_line_read_time(name->next->next, &out->at))) {
        return deem_replay_expect(replay, false, key);
    }
    out->option_hash = deem_line_name_hash(name->string);
    out->option = deem_model_option(replay->model, replay->agent.decider.profile, out->option_hash);
    return true;
}

/* NULL if its option is gone, as after a reload. */
static deem_instance *recorded_instance(deem_replay_case *replay, const char *key,
                                        const deem_json *entry) {
    recorded_candidate candidate;
    if (!recorded_read_candidate(replay, key, entry, true, &candidate) || !candidate.option) {
        return NULL;
    }
    deem_instance instance = {.option = candidate.option,
                              .context_id = candidate.id,
                              .started = candidate.at,
                              .suspended_at = candidate.at};
    deem_instance *kept = deem_arena_copy(&replay->explanation.arena, &instance, sizeof instance);
    replay->out_of_memory = replay->out_of_memory || !kept;
    return kept;
}

static void recorded_read_suspended(deem_replay_case *replay) {
    const deem_json *list = recorded_list(replay, "suspended");
    deem_instance **link = &replay->agent.decider.past->suspended;
    for (const deem_json *entry = deem_json_first(list); entry; entry = entry->next) {
        *link = recorded_instance(replay, "suspended", entry);
        if (*link) {
            link = &(*link)->next_suspended;
            replay->agent.decider.has_suspended = true;
        }
    }
}

static void recorded_read_ended(deem_replay_case *replay, const deem_json *list) {
    for (const deem_json *entry = deem_json_first(list); entry; entry = entry->next) {
        const deem_json *name = recorded_name(entry, 3);
        double at = 0;
        double cooling_at = 0;
        if (!name || !deem_line_read_time(name->next, &at) ||
            !deem_line_read_time(name->next->next, &cooling_at)) {
            deem_replay_expect(replay, false, "ended");
            return;
        }
        deem_mark *mark =
            deem_add_mark(&replay->agent, DEEM_MARK_OPTION, deem_line_name_hash(name->string), 0);
        mark->at = at;
        mark->with.cooling_at = cooling_at;
    }
}

static void recorded_read_failed(deem_replay_case *replay, const deem_json *list) {
    for (const deem_json *entry = deem_json_first(list); entry; entry = entry->next) {
        recorded_candidate failed;
        if (recorded_read_candidate(replay, "failed", entry, true, &failed)) {
            deem_add_mark(&replay->agent, DEEM_MARK_FAILURE, failed.option_hash, failed.id)->at =
                failed.at;
            replay->agent.has_failures = true;
        }
    }
}

static void recorded_read_succeeded(deem_replay_case *replay) {
    const deem_json *entry = recorded_list(replay, "succeeded");
    recorded_candidate succeeded;
    if (entry && recorded_read_candidate(replay, "succeeded", entry, false, &succeeded)) {
        replay->agent.decider.succeeded = true;
        replay->agent.decider.past->success_option = succeeded.option_hash;
        replay->agent.decider.past->success_id = succeeded.id;
    }
}

static void recorded_read_past(deem_replay_case *replay) {
    const deem_json *ended = recorded_list(replay, "ended");
    const deem_json *failed = recorded_list(replay, "failed");
    uint32_t marks = (ended ? ended->count : 0) + (failed ? failed->count : 0);
    size_t buckets = (size_t)marks / 2 * 2 + 2; /* even, which keeps the marks aligned */
    deem_past *past =
        deem_arena_zeroed(&replay->explanation.arena, 1,
                          sizeof *past + marks * sizeof(deem_mark) + buckets * sizeof(uint32_t));
    if (!past) {
        replay->out_of_memory = true;
        return;
    }
    past->capacity = marks;
    past->bucket_count = buckets;
    replay->agent.decider.past = past;
    recorded_read_suspended(replay);
    recorded_read_ended(replay, ended);
    recorded_read_failed(replay, failed);
    recorded_read_succeeded(replay);
}

static void recorded_read_refusals(deem_replay_case *replay) {
    const deem_json *list = recorded_list(replay, "refused");
    deem_refusals *refusals = &replay->refusals;
    refusals->count = 0;
    if (!list || !deem_replay_expect(replay, list->count <= DEEM_MAX_REFUSALS, "refused")) {
        return;
    }
    for (const deem_json *entry = deem_json_first(list); entry; entry = entry->next) {
        recorded_candidate refused;
        if (recorded_read_candidate(replay, "refused", entry, false, &refused) && refused.option) {
            refusals->passed[refusals->count++] =
                (deem_contender){.option = refused.option, .id = refused.id};
        }
    }
}

void deem_replay_read_mind(deem_replay_case *replay) {
    const deem_json *random = deem_json_member(replay->state, "random");
    const deem_json *running = recorded_list(replay, "running");
    deem_replay_expect(replay, deem_line_read_id(random, &replay->agent.random), "random");
    if (running) {
        replay->agent.decider.running = recorded_instance(replay, "running", running);
    }
    recorded_read_past(replay);
    recorded_read_refusals(replay);
}
