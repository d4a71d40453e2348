/* What think and trees can see of an agent: its clock, its board and its decider. */
#ifndef DEEM_AGENT_AGENT_H
#define DEEM_AGENT_AGENT_H

#include "agent/decider.h"
#include "base/pool.h"

#include <float.h>
#include <math.h>

/* All that an ordinary tick touches is in the first 64 bytes. */
typedef struct deem_agent_state {
    double clock;
    void *user;
    deem_agent handle;
    const struct deem_decision *decision; /* from think to act; NULL if there is nothing to do */
    bool has_candidate_marks;             /* some mark is for a candidate */
    bool halted;                          /* being destroyed: no leaf may start or update */
    uint8_t flags;                        /* see slots.h */
    deem_decider decider;
    deem_blackboard board;
    uint64_t random;
} deem_agent_state;

/* The hash of its profile's name, even while the model lacks that profile; 0 if it has none. */
static inline uint64_t deem_agent_profile_hash(const deem_agent_state *agent) {
    const deem_decider *decider = &agent->decider;
    if (decider->profile) {
        return decider->profile->hash;
    }
    return decider->past ? decider->past->lost_profile : 0;
}

/* `profile` is the model's of that hash. If the model has none, the agent needs a past, unless the
   hash is 0. */
static inline void deem_agent_bind_profile(deem_agent_state *agent, const deem_profile *profile,
                                           uint64_t hash) {
    agent->decider.profile = profile;
    if (agent->decider.past) {
        agent->decider.past->lost_profile = profile ? 0 : hash;
    }
}

/* A duration as a raw input. */
static inline float deem_seconds_raw(double seconds) {
    return seconds < FLT_MAX ? (float)seconds : INFINITY;
}

/* Seconds for which an instance that is not suspended has run. */
static inline double deem_instance_seconds(const deem_agent_state *agent,
                                           const deem_instance *instance) {
    return agent->clock - instance->started;
}

#endif
