#include "agent/agent.h"

#include <float.h>
#include <math.h>

/* With the header, 7, 15, 31 ... marks just fill a block of the pool. */
enum {
    FIRST_MARK_CAPACITY = 7,
    MAX_MARK_CAPACITY = 1 << 25
};

static size_t past_bytes(uint32_t capacity) {
    return sizeof(deem_past) + capacity * sizeof(deem_mark);
}

deem_mark *deem_find_mark(const deem_agent_state *agent, deem_mark_kind kind, uint64_t name,
                          uint64_t id) {
    deem_past *past = agent->past;
    uint32_t count = past ? past->count : 0;
    uint32_t found = count;
    bool any_id = kind != DEEM_MARK_FAILURE;
    /* No early exit, whose place a processor could not predict. */
    for (uint32_t i = 0; i < count; i++) {
        const deem_mark *mark = &past->marks[i];
        bool matches =
            (mark->name == name) & (mark->kind == kind) & (any_id | (mark->with.id == id));
        found = matches ? i : found;
    }
    return found < count ? &past->marks[found] : NULL;
}

bool deem_grow_past(deem_agent_state *agent, deem_pool *pool, uint32_t extra) {
    uint32_t count = agent->past ? agent->past->count : 0;
    if (extra > MAX_MARK_CAPACITY - count) {
        return false;
    }
    uint32_t capacity = FIRST_MARK_CAPACITY;
    while (capacity < count + extra) {
        capacity = capacity * 2 + 1;
    }
    deem_past *past = deem_pool_take(pool, past_bytes(capacity));
    if (!past) {
        return false;
    }
    if (agent->past) {
        memcpy(past, agent->past, past_bytes(count));
    } else {
        memset(past, 0, sizeof *past);
    }
    past->capacity = capacity;
    deem_free_past(agent, pool);
    agent->past = past;
    return true;
}

deem_mark *deem_add_mark(deem_agent_state *agent, deem_mark_kind kind, uint64_t name, uint64_t id) {
    deem_mark *mark = deem_find_mark(agent, kind, name, id);
    if (mark) {
        return mark;
    }
    mark = &agent->past->marks[agent->past->count++];
    *mark = (deem_mark){.name = name, .at = -INFINITY, .kind = kind};
    if (kind == DEEM_MARK_OPTION) {
        mark->with.cooling_at = -INFINITY;
    } else if (kind == DEEM_MARK_FAILURE) {
        mark->with.id = id;
    }
    return mark;
}

void deem_free_past(deem_agent_state *agent, deem_pool *pool) {
    if (agent->past) {
        deem_pool_give(pool, agent->past, past_bytes(agent->past->capacity));
        agent->past = NULL;
    }
}

float deem_seconds_raw(double seconds) {
    return seconds < FLT_MAX ? (float)seconds : INFINITY;
}

float deem_time_since_ended(const deem_agent_state *agent, const deem_option *option) {
    const deem_mark *mark =
        option ? deem_find_mark(agent, DEEM_MARK_OPTION, option->hash, 0) : NULL;
    return mark ? deem_seconds_raw(agent->clock - mark->at) : INFINITY;
}
