#include "agent/marks.h"

/* A past fills a block of the pool whose size is a power of two. Each 32 bytes of it bring a
   bucket, but for the first 128, which gives about as many buckets as marks. */
enum {
    FIRST_PAST_BYTES = 256,
    PAST_BYTES_PER_BUCKET = 32,
    PAST_BYTES_WITH_NO_BUCKET = 128,
    MAX_MARKS = 1 << 24
};

enum {
    /* In multiples of `failure_cooldown`: the longest rest, and how long failures stay in a row. */
    MAX_BACKOFF = 64,
    BACKOFF_MEMORY = 128
};

static size_t buckets_that_fit(size_t bytes) {
    return (bytes - PAST_BYTES_WITH_NO_BUCKET) / PAST_BYTES_PER_BUCKET;
}

static size_t marks_that_fit(size_t bytes) {
    size_t bucket_bytes = buckets_that_fit(bytes) * sizeof(uint32_t);
    return (bytes - sizeof(deem_past) - bucket_bytes) / sizeof(deem_mark);
}

static inline deem_mark *append_mark(deem_past *past, deem_mark mark) {
    uint64_t id = deem_mark_is_for_candidate(mark.kind) ? mark.with.id : 0;
    uint32_t *bucket = deem_mark_bucket(past, mark.name, id);
    deem_mark *added = &deem_past_marks(past)[past->count];
    mark.next = *bucket;
    *bucket = ++past->count;
    *added = mark;
    return added;
}

/* Makes these the past's marks, and indexes them afresh. They may be its own. */
static void set_marks(deem_past *past, const deem_mark *marks, uint32_t count) {
    memset(past->buckets, 0, (size_t)past->bucket_count * sizeof *past->buckets);
    for (past->count = 0; past->count < count;) {
        append_mark(past, marks[past->count]);
    }
}

bool deem_grow_past(deem_agent_state *agent, deem_pool *pool, uint32_t extra) {
    uint32_t count = deem_mark_count(agent);
    uint64_t needed =
        (uint64_t)count + extra + (agent->decider.past ? agent->decider.past->promised : 0);
    if (needed > MAX_MARKS) {
        return false;
    }
    size_t bytes = FIRST_PAST_BYTES;
    while (marks_that_fit(bytes) < needed) {
        bytes *= 2;
    }
    deem_past *past = deem_pool_take(pool, bytes);
    if (!past) {
        return false;
    }
    deem_past *old = agent->decider.past;
    *past = old ? *old : (deem_past){0};
    past->capacity = (uint32_t)marks_that_fit(bytes);
    past->bucket_count = (uint32_t)buckets_that_fit(bytes);
    set_marks(past, old ? deem_past_marks(old) : NULL, count);
    deem_free_past(agent, pool);
    agent->decider.past = past;
    return true;
}

static size_t past_bytes(const deem_past *past) {
    return (size_t)past->bucket_count * PAST_BYTES_PER_BUCKET + PAST_BYTES_WITH_NO_BUCKET;
}

void deem_free_past(deem_agent_state *agent, deem_pool *pool) {
    if (agent->decider.past) {
        deem_pool_give(pool, agent->decider.past, past_bytes(agent->decider.past));
        agent->decider.past = NULL;
    }
}

bool deem_copy_past(deem_agent_state *copy, deem_pool *pool) {
    const deem_past *past = copy->decider.past;
    copy->decider.past = past ? deem_pool_take(pool, past_bytes(past)) : NULL;
    if (past && copy->decider.past) {
        memcpy(copy->decider.past, past, past_bytes(past));
    }
    return !past || copy->decider.past;
}

deem_mark *deem_add_mark(deem_agent_state *agent, deem_mark_kind kind, uint64_t name, uint64_t id) {
    deem_mark *found = deem_find_mark(agent, kind, name, id);
    if (found) {
        return found;
    }
    deem_mark never = {.name = name, .with.id = id, .at = -INFINITY, .kind = (uint8_t)kind};
    if (kind == DEEM_MARK_OPTION) {
        never.with.cooling_at = -INFINITY;
    }
    agent->has_candidate_marks |= deem_mark_is_for_candidate(kind);
    return append_mark(agent->decider.past, never);
}

bool deem_prepare_group_mark(deem_agent_state *agent, deem_pool *pool, const deem_option *option) {
    return deem_reserve_marks(agent, pool, DEEM_SPARE_MARKS + 1) &&
           deem_add_mark(agent, DEEM_MARK_GROUP, option->cooldown_group_hash, 0);
}

/* For how long a mark for a candidate of this option has any effect. */
static double mark_lifetime(const deem_option *option, deem_mark_kind kind) {
    if (kind == DEEM_MARK_SUCCESS) {
        return option->success_cooldown;
    }
    return option->failure_cooldown * (option->failure_backoff > 1 ? BACKOFF_MEMORY : 1);
}

void deem_mark_failure(deem_agent_state *agent, const deem_option *option, uint64_t id) {
    if (option->failure_cooldown == 0) {
        return;
    }
    deem_mark *mark = deem_add_mark(agent, DEEM_MARK_FAILURE, option->hash, id);
    bool in_a_row =
        option->failure_backoff > 1 && mark->at > -INFINITY &&
        !deem_duration_is_over(agent->clock - mark->at, mark_lifetime(option, DEEM_MARK_FAILURE));
    uint32_t repeats = in_a_row ? mark->repeats + 1U : 0;
    mark->repeats = (repeats < DEEM_MAX_REPEATS ? repeats : DEEM_MAX_REPEATS) & DEEM_MAX_REPEATS;
    mark->at = agent->clock;
}

static void clear_mark(deem_mark *mark) {
    mark->at = -INFINITY;
    mark->repeats = 0;
}

static void mark_success(deem_agent_state *agent, const deem_option *option, uint64_t id) {
    deem_mark *failure = option->failure_backoff > 1
                             ? deem_find_mark(agent, DEEM_MARK_FAILURE, option->hash, id)
                             : NULL;
    if (failure) {
        clear_mark(failure);
    }
    if (option->success_cooldown > 0) {
        deem_add_mark(agent, DEEM_MARK_SUCCESS, option->hash, id)->at = agent->clock;
    }
}

void deem_mark_rests(deem_agent_state *agent, const deem_instance *instance, deem_reason reason,
                     bool starts_cooldown) {
    const deem_option *option = instance->option;
    if (starts_cooldown && deem_option_rests_group(option)) {
        deem_mark *group = deem_add_mark(agent, DEEM_MARK_GROUP, option->cooldown_group_hash, 0);
        if (agent->clock + option->cooldown > group->at + group->with.seconds) {
            group->at = agent->clock;
            group->with.seconds = option->cooldown;
        }
    }
    if (reason == DEEM_REASON_FAILURE) {
        deem_mark_failure(agent, option, instance->context_id);
    } else if (reason == DEEM_REASON_SUCCESS) {
        mark_success(agent, option, instance->context_id);
    }
}

void deem_clear_rests(deem_agent_state *agent) {
    for (uint32_t i = 0; i < deem_mark_count(agent); i++) {
        deem_mark *mark = &deem_past_marks(agent->decider.past)[i];
        if (mark->kind == DEEM_MARK_OPTION) {
            mark->with.cooling_at = -INFINITY;
        } else {
            clear_mark(mark);
        }
    }
}

/* The power is taken by squaring, since pow() differs between platforms. */
static double failure_rest(const deem_option *option, uint32_t repeats) {
    double factor = 1;
    for (double power = option->failure_backoff; repeats > 0; repeats /= 2) {
        power = power < MAX_BACKOFF ? power : MAX_BACKOFF;
        factor *= repeats % 2 ? power : 1;
        power *= power;
    }
    return option->failure_cooldown * (factor < MAX_BACKOFF ? factor : MAX_BACKOFF);
}

deem_verdict deem_find_candidate_rest(const deem_agent_state *agent, const deem_option *option,
                                      uint64_t id) {
    const deem_mark *mark = option->success_cooldown > 0
                                ? deem_find_mark(agent, DEEM_MARK_SUCCESS, option->hash, id)
                                : NULL;
    if (mark && !deem_duration_is_over(agent->clock - mark->at, option->success_cooldown)) {
        return DEEM_VERDICT_COOLDOWN;
    }
    mark = deem_find_mark(agent, DEEM_MARK_FAILURE, option->hash, id);
    return mark && !deem_duration_is_over(agent->clock - mark->at,
                                          failure_rest(option, mark->repeats))
               ? DEEM_VERDICT_FAILURE_COOLDOWN
               : DEEM_VERDICT_WON;
}

/* The longest under any option of the mark's name that the agent might decide on. */
static double longest_lifetime(const deem_model *model, const deem_profile *own,
                               const deem_mark *mark) {
    double longest = 0;
    for (size_t i = 0; i <= model->inner_profile_count; i++) {
        const deem_profile *profile =
            i < model->inner_profile_count ? model->inner_profiles[i] : own;
        const deem_option *option = profile ? deem_model_option(model, profile, mark->name) : NULL;
        double lifetime = option ? mark_lifetime(option, mark->kind) : 0;
        longest = lifetime > longest ? lifetime : longest;
    }
    return longest;
}

void deem_forget_rested(deem_agent_state *agent, const deem_model *model) {
    deem_past *past = agent->decider.past;
    deem_mark *marks = deem_past_marks(past);
    deem_mark alike = {.kind = DEEM_MARK_OPTION}; /* the last whose lifetime was looked up */
    double lifetime = 0;
    uint32_t kept = 0;
    agent->has_candidate_marks = false;
    for (const deem_mark *mark = marks; mark < marks + past->count; mark++) {
        if (deem_mark_is_for_candidate(mark->kind)) {
            if (mark->name != alike.name || mark->kind != alike.kind) {
                alike = *mark;
                lifetime = longest_lifetime(model, agent->decider.profile, mark);
            }
            if (deem_duration_is_over(agent->clock - mark->at, lifetime)) {
                continue;
            }
            agent->has_candidate_marks = true;
        }
        marks[kept++] = *mark;
    }
    if (kept < past->count) {
        set_marks(past, marks, kept);
    }
}

float deem_time_since_ended(const deem_agent_state *agent, const deem_option *option) {
    const deem_mark *mark =
        option ? deem_find_mark(agent, DEEM_MARK_OPTION, option->hash, 0) : NULL;
    return mark ? deem_seconds_raw(agent->clock - mark->at) : INFINITY;
}
