#include "agent/marks.h"

/* A past fills a block of the pool whose size is a power of two. Each 32 bytes of it bring a
   bucket, but for the first 128, which gives about as many buckets as marks. */
enum {
    FIRST_PAST_BYTES = 256,
    PAST_BYTES_PER_BUCKET = 32,
    PAST_BYTES_WITH_NO_BUCKET = 128,
    MAX_MARKS = 1 << 24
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
    if ((uint64_t)count + extra > MAX_MARKS) {
        return false;
    }
    size_t bytes = FIRST_PAST_BYTES;
    while (marks_that_fit(bytes) < count + extra) {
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

DEEM_ALWAYS_INLINE deem_mark *obtain_mark(deem_agent_state *agent, deem_mark_kind kind,
                                          uint64_t name, uint64_t id) {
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

deem_mark *deem_add_mark(deem_agent_state *agent, deem_mark_kind kind, uint64_t name, uint64_t id) {
    return obtain_mark(agent, kind, name, id);
}

void deem_mark_option_ended(deem_agent_state *agent, uint64_t option, bool starts_cooldown) {
    deem_mark *mark = obtain_mark(agent, DEEM_MARK_OPTION, option, 0);
    mark->at = agent->clock;
    if (starts_cooldown) {
        mark->with.cooling_at = agent->clock;
    }
}

void deem_mark_failure(deem_agent_state *agent, const deem_option *option, uint64_t id) {
    if (option->failure_cooldown > 0) {
        deem_add_mark(agent, DEEM_MARK_FAILURE, option->hash, id)->at = agent->clock;
    }
}

void deem_mark_ended(deem_agent_state *agent, const deem_instance *instance, deem_reason reason,
                     bool starts_cooldown) {
    const deem_option *option = instance->option;
    deem_mark_option_ended(agent, option->hash, starts_cooldown);
    if (reason == DEEM_REASON_FAILURE) {
        deem_mark_failure(agent, option, instance->context_id);
    } else if (reason == DEEM_REASON_SUCCESS && option->success_cooldown > 0) {
        deem_add_mark(agent, DEEM_MARK_SUCCESS, option->hash, instance->context_id)->at =
            agent->clock;
    }
}

static bool mark_rests(const deem_agent_state *agent, const deem_option *option,
                       const deem_mark *mark) {
    return mark && !deem_span_is_over(agent->clock - mark->at, mark->kind == DEEM_MARK_SUCCESS
                                                                   ? option->success_cooldown
                                                                   : option->failure_cooldown);
}

deem_verdict deem_find_candidate_rest(const deem_agent_state *agent, const deem_option *option,
                                      uint64_t id) {
    if (mark_rests(agent, option, deem_find_mark(agent, DEEM_MARK_SUCCESS, option->hash, id))) {
        return DEEM_VERDICT_COOLDOWN;
    }
    return mark_rests(agent, option, deem_find_mark(agent, DEEM_MARK_FAILURE, option->hash, id))
               ? DEEM_VERDICT_FAILURE_COOLDOWN
               : DEEM_VERDICT_WON;
}

void deem_forget_rested(deem_agent_state *agent, const deem_model *model) {
    deem_past *past = agent->decider.past;
    deem_mark *marks = deem_past_marks(past);
    const deem_profile *profile = agent->decider.profile;
    const deem_option *option = NULL;
    uint32_t kept = 0;
    agent->has_candidate_marks = false;
    for (const deem_mark *mark = marks; mark < marks + past->count; mark++) {
        if (deem_mark_is_for_candidate(mark->kind)) {
            if (profile && (!option || option->hash != mark->name)) {
                option = deem_model_option(model, profile, mark->name);
            }
            if (!option || !mark_rests(agent, option, mark)) {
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
