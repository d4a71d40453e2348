/* What think and trees can see of an agent: its clock, its board and its decider. */
#ifndef DEEM_AGENT_AGENT_H
#define DEEM_AGENT_AGENT_H

#include "agent/decider.h"
#include "base/pool.h"

#include <float.h>
#include <math.h>

/* What an ordinary tick touches fits in the first cache line. */
typedef struct deem_agent_state {
    union {
        deem_decider decider;
        struct { /* The former name of decider.past, until its last use is gone. */
            void *before_past[2];
            deem_past *past;
        };
    };
    double clock;
    void *user;
    const struct deem_decision *decision; /* from think to act; NULL if there is nothing to do */
    bool has_failures;                    /* some mark is for a candidate */
    bool halted;                          /* being destroyed: no leaf may start or update */
    uint8_t flags;                        /* see slots.h */
    deem_agent handle;
    deem_blackboard board;
    uint64_t random;
} deem_agent_state;

/* A span of time as a raw input. */
static inline float deem_seconds_raw(double seconds) {
    return seconds < FLT_MAX ? (float)seconds : INFINITY;
}

/* Seconds for which an instance that is not suspended has run. */
static inline double deem_instance_seconds(const deem_agent_state *agent,
                                           const deem_instance *instance) {
    return agent->clock - instance->started;
}

/* Former names, until their last uses are gone. */
#define deem_agent_state_suspended(agent) deem_decider_suspended(&(agent)->decider)
#define deem_agent_state_set_running(agent, it) deem_decider_set_running(&(agent)->decider, it)
#define deem_time_running(agent) deem_instance_seconds(agent, (agent)->decider.running)
#include "agent/marks.h"

#endif
