/* A decider makes one profile's decisions and holds their winners. Every agent owns one, and a node
   of a tree can own one too. Wherever a `clock` is asked for, it is the agent's. */
#ifndef DEEM_AGENT_DECIDER_H
#define DEEM_AGENT_DECIDER_H

#include "agent/instance.h"
#include "base/duration.h"

enum {
    DEEM_MAX_SUSPENDED = 4
};

/* What a decider remembers. It is made when first needed, so that an agent that only runs orders
   does without. Cooldowns hold for a whole agent, so only the agent's own decider has marks. */
typedef struct deem_past {
    deem_instance *suspended; /* newest first */
    uint64_t success_option;  /* the candidate that has just succeeded, */
    uint64_t success_id;      /* while the decider's `succeeded` is set */
    uint64_t lost_profile;    /* the hash of a profile that the model no longer has, or 0 */
    uint32_t count;           /* of marks */
    uint32_t capacity;
    uint32_t promised; /* room that is kept for the ends of inner instances */
    uint32_t bucket_count;
    uint32_t buckets[]; /* of their hash index; the marks themselves follow, oldest first */
} deem_past;

typedef struct deem_decider {
    const deem_profile *profile; /* NULL if it has none, or the model has lost it */
    deem_instance *running;      /* or NULL */

    /* These spare think a look at `running` and at `past`, which lie elsewhere in memory. */
    uint16_t running_option; /* its index in `profile`, plus 1; else 0 */
    bool ordered;            /* what runs is an order */
    bool succeeded;          /* a candidate has just succeeded, and `past` says which */
    bool has_suspended;

    deem_past *past; /* or NULL */
} deem_decider;

/* `instance` may be NULL. Call this again whenever the instance's option changes. */
static inline void deem_decider_set_running(deem_decider *decider, deem_instance *instance) {
    const deem_option *option = instance ? instance->option : NULL;
    decider->running = instance;
    decider->ordered = instance && !option;
    decider->running_option = option && !instance->outdated ? (uint16_t)(option->index + 1) : 0;
}

/* The option of the running instance, without a look at the instance. NULL if nothing runs, or an
   order does. */
static inline const deem_option *deem_decider_running_option(const deem_decider *decider) {
    return decider->running_option ? &decider->profile->options[decider->running_option - 1] : NULL;
}

static inline bool deem_decider_is_running(const deem_decider *decider, const deem_option *option,
                                           uint64_t id) {
    return deem_instance_is_of(decider->running, option, id);
}

static inline bool deem_decider_may_decide(const deem_decider *decider) {
    return decider->profile && !decider->ordered;
}

/* The newest suspended instance, or NULL. The others follow by `next_suspended`. */
static inline deem_instance *deem_decider_suspended(const deem_decider *decider) {
    return decider->has_suspended ? decider->past->suspended : NULL;
}

/* Lists an instance as the newest of those suspended. The decider has a past. */
static inline void deem_decider_add_suspended(deem_decider *decider, deem_instance *instance) {
    instance->next_suspended = decider->past->suspended;
    decider->past->suspended = instance;
    decider->has_suspended = true;
}

/* Walks every instance: the running one, and then the suspended ones. Begin with NULL. */
static inline deem_instance *deem_decider_next_instance(const deem_decider *decider,
                                                        const deem_instance *after) {
    if (after && after != decider->running) {
        return after->next_suspended;
    }
    return !after && decider->running ? decider->running : deem_decider_suspended(decider);
}

/* Whether a suspended instance's `resume` time is over. */
static inline bool deem_suspension_has_expired(const deem_instance *suspended, double clock) {
    return deem_duration_is_over(clock - suspended->suspended_at, suspended->option->resume);
}

/* The suspended instance of a candidate, or NULL. One that has expired does not count. */
static inline deem_instance *deem_decider_find_suspended(const deem_decider *decider, double clock,
                                                         const deem_option *option, uint64_t id) {
    deem_instance *each = deem_decider_suspended(decider);
    while (each &&
           (!deem_instance_is_of(each, option, id) || deem_suspension_has_expired(each, clock))) {
        each = each->next_suspended;
    }
    return each;
}

/* The running or suspended instance of a candidate, or NULL. */
static inline deem_instance *deem_decider_find_instance(const deem_decider *decider, double clock,
                                                        const deem_option *option, uint64_t id) {
    return deem_decider_is_running(decider, option, id)
               ? decider->running
               : deem_decider_find_suspended(decider, clock, option, id);
}

/* `option` is the hash of its name. The decider has a past. */
static inline void deem_decider_set_succeeded(deem_decider *decider, uint64_t option, uint64_t id) {
    decider->succeeded = true;
    decider->past->success_option = option;
    decider->past->success_id = id;
}

static inline bool deem_decider_just_succeeded(const deem_decider *decider,
                                               const deem_option *option, uint64_t id) {
    return decider->succeeded && decider->past->success_option == option->hash &&
           decider->past->success_id == id;
}

/* The input candidate.current. */
static inline bool deem_decider_is_current(const deem_decider *decider, double clock,
                                           const deem_option *option, uint64_t id) {
    return deem_decider_find_instance(decider, clock, option, id) ||
           deem_decider_just_succeeded(decider, option, id);
}

/* What the score of a candidate that is running, or has just succeeded, is scaled by. */
static inline float deem_persistence_bonus(const deem_option *option) {
    return 1 + option->persistence;
}

/* What any candidate's score is scaled by: for persistence, for being suspended, or 1. */
static inline float deem_decider_bonus(const deem_decider *decider, double clock,
                                       const deem_option *option, uint64_t id) {
    if (deem_decider_is_running(decider, option, id) ||
        deem_decider_just_succeeded(decider, option, id)) {
        return deem_persistence_bonus(option);
    }
    return deem_decider_find_suspended(decider, clock, option, id) ? 1 + option->resume_bonus : 1;
}

#endif
