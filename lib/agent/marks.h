/* A mark says when something last happened to an agent: an option ended, a candidate failed or
   succeeded, or a cooldown node's child ended. It holds only a name and a time. How long it matters
   is up to the model that is loaded, so marks outlast reloads and changes of profile, and serve any
   profile.

   Finding a mark takes the same time however many there are. */
#ifndef DEEM_AGENT_MARKS_H
#define DEEM_AGENT_MARKS_H

#include "agent/agent.h"
#include "base/hash.h"
#include <deem/query.h>

/* Snapshots store these numbers. */
typedef enum deem_mark_kind {
    DEEM_MARK_OPTION = 0,  /* name: an option. at: when an instance last ended. */
    DEEM_MARK_FAILURE = 1, /* name and id: a candidate. at: when it failed or was refused. */
    DEEM_MARK_TIMER = 2,   /* name: a cooldown node's timer. at: when its child last ended. */
    DEEM_MARK_SUCCESS = 3, /* name and id: a candidate. at: when it succeeded. */
    DEEM_MARK_GROUP = 4    /* name: a cooldown_group. at: when its rest began. */
} deem_mark_kind;

enum {
    DEEM_MAX_REPEATS = (1 << 24) - 1
};

/* A time on the agent's clock, or -infinity for never. */
typedef struct deem_mark {
    uint64_t name;
    union {
        uint64_t id;
        double cooling_at; /* of an option: when its cooldown last began */
        double seconds;    /* of a group's rest, or of a timer's if a formula gave them */
    } with;
    double at;
    uint32_t next;         /* the number, from 1, of the next mark in its bucket; else 0 */
    uint32_t kind : 8;     /* a deem_mark_kind */
    uint32_t repeats : 24; /* of a failure under `failure_backoff`: how many in a row came before */
} deem_mark;

static inline deem_mark *deem_past_marks(deem_past *past) {
    return (void *)(past->buckets + past->bucket_count);
}

static inline uint32_t deem_mark_count(const deem_agent_state *agent) {
    return agent->decider.past ? agent->decider.past->count : 0;
}

/* They are in the order in which they were added, which snapshots and hashes keep. */
static inline const deem_mark *deem_mark_at(const deem_agent_state *agent, uint32_t index) {
    return &deem_past_marks(agent->decider.past)[index];
}

/* Whether a mark of this kind has an id, and rests that one candidate. */
static inline bool deem_mark_is_for_candidate(deem_mark_kind kind) {
    return kind == DEEM_MARK_FAILURE || kind == DEEM_MARK_SUCCESS;
}

static inline uint32_t *deem_mark_bucket(deem_past *past, uint64_t name, uint64_t id) {
    uint64_t spread = (name + id) * DEEM_GOLDEN_RATIO >> 32;
    return &past->buckets[spread * past->bucket_count >> 32];
}

/* `id` is 0 unless the mark is for a candidate. NULL if there is no such mark. */
static inline deem_mark *deem_find_mark(const deem_agent_state *agent, deem_mark_kind kind,
                                        uint64_t name, uint64_t id) {
    deem_past *past = agent->decider.past;
    for (uint32_t number = past ? *deem_mark_bucket(past, name, id) : 0; number != 0;) {
        deem_mark *mark = &deem_past_marks(past)[number - 1];
        if (mark->name == name && mark->kind == kind &&
            (!deem_mark_is_for_candidate(kind) || mark->with.id == id)) {
            return mark;
        }
        number = mark->next;
    }
    return NULL;
}

/* --- What marks mean --- */

/* The part of deem_find_rest() that concerns one candidate, and not its whole option. */
deem_verdict deem_find_candidate_rest(const deem_agent_state *agent, const deem_option *option,
                                      uint64_t id);

/* Whether its own `cooldown`, or its group's, has every candidate of the option resting. */
static inline bool deem_option_is_cooling(const deem_agent_state *agent,
                                          const deem_option *option) {
    const deem_mark *mark =
        option->cooldown > 0 ? deem_find_mark(agent, DEEM_MARK_OPTION, option->hash, 0) : NULL;
    if (mark && !deem_duration_is_over(agent->clock - mark->with.cooling_at, option->cooldown)) {
        return true;
    }
    mark = option->cooldown_group
               ? deem_find_mark(agent, DEEM_MARK_GROUP, option->cooldown_group_hash, 0)
               : NULL;
    return mark && !deem_duration_is_over(agent->clock - mark->at, mark->with.seconds);
}

/* Why a candidate is resting, or DEEM_VERDICT_WON if it is not. The running candidate never rests,
   but that is for the caller to see to. */
static inline deem_verdict deem_find_rest(const deem_agent_state *agent, const deem_option *option,
                                          uint64_t id) {
    if (deem_option_is_cooling(agent, option)) {
        return DEEM_VERDICT_COOLDOWN;
    }
    return agent->has_candidate_marks ? deem_find_candidate_rest(agent, option, id)
                                      : DEEM_VERDICT_WON;
}

/* The input time.since_ended. `option` may be NULL. */
float deem_time_since_ended(const deem_agent_state *agent, const deem_option *option);

/* --- Changing marks --- */

/* Ending an instance cannot fail, and may add two marks. So whoever adds one first reserves this
   many. */
enum {
    DEEM_SPARE_MARKS = 3
};

/* The slow part of deem_reserve_marks(). */
bool deem_grow_past(deem_agent_state *agent, deem_pool *pool, uint32_t extra);

void deem_free_past(deem_agent_state *agent, deem_pool *pool);

/* Gives a shallow copy of an agent a past of its own, with the same room. If memory is short it is
   left with none, and the result is false. */
bool deem_copy_past(deem_agent_state *copy, deem_pool *pool);

/* Gives the agent's decider a past, with room for `extra` more marks. It may move. False if memory
   is short. */
static inline bool deem_reserve_marks(deem_agent_state *agent, deem_pool *pool, uint32_t extra) {
    const deem_past *past = agent->decider.past;
    return (past && past->capacity - past->count >= (uint64_t)extra + past->promised) ||
           deem_grow_past(agent, pool, extra);
}

/* Whether the cooldown of this option rests a group. */
static inline bool deem_option_rests_group(const deem_option *option) {
    return option->cooldown_group && option->cooldown > 0;
}

/* The part of deem_prepare_marks() for an option that rests a group. */
bool deem_prepare_group_mark(deem_agent_state *agent, deem_pool *pool, const deem_option *option);

/* Makes sure that an instance of the option will be able to end. Its group's mark is added now, so
   that agents with no groups need no room for one. False if memory is short. */
static inline bool deem_prepare_marks(deem_agent_state *agent, deem_pool *pool,
                                      const deem_option *option) {
    return deem_option_rests_group(option) ? deem_prepare_group_mark(agent, pool, option)
                                           : deem_reserve_marks(agent, pool, DEEM_SPARE_MARKS);
}

/* Each of these needs room that was reserved. The first finds the mark, or adds it as never. */
deem_mark *deem_add_mark(deem_agent_state *agent, deem_mark_kind kind, uint64_t name, uint64_t id);
void deem_mark_failure(deem_agent_state *agent, const deem_option *option, uint64_t id);

static inline void deem_mark_option_ended(deem_agent_state *agent, uint64_t option,
                                          bool starts_cooldown) {
    deem_mark *mark = deem_find_mark(agent, DEEM_MARK_OPTION, option, 0);
    if (DEEM_UNLIKELY(!mark)) {
        mark = deem_add_mark(agent, DEEM_MARK_OPTION, option, 0);
    }
    /* With no cooldown this writes `at` twice, since a branch would often be guessed wrong. */
    *(starts_cooldown ? &mark->with.cooling_at : &mark->at) = agent->clock;
    mark->at = agent->clock;
}

/* The part of deem_mark_ended() that rests a group or a candidate. */
void deem_mark_rests(deem_agent_state *agent, const deem_instance *instance, deem_reason reason,
                     bool starts_cooldown);

/* Leaves all the marks that the end of an option's instance does. */
DEEM_ALWAYS_INLINE void deem_mark_ended(deem_agent_state *agent, const deem_instance *instance,
                                        deem_reason reason, bool starts_cooldown) {
    deem_mark_option_ended(agent, instance->option->hash, starts_cooldown);
    if (reason != DEEM_REASON_INTERRUPTED || DEEM_UNLIKELY(instance->option->cooldown_group)) {
        deem_mark_rests(agent, instance, reason, starts_cooldown);
    }
}

/* Ends every rest, and forgets the failures in a row. time.since_ended goes on as it was. */
void deem_clear_rests(deem_agent_state *agent);

/* Drops the marks of candidates that no longer matter. Context ids come and go without end, so
   their marks must not pile up. */
void deem_forget_rested(deem_agent_state *agent, const deem_model *model);

#endif
