/* What think and trees can see of an agent: its clock, its board, what it runs and what it has
   run. */
#ifndef DEEM_AGENT_AGENT_H
#define DEEM_AGENT_AGENT_H

#include "base/pool.h"
#include "base/span.h"
#include "blackboard/board.h"
#include "model/model.h"

enum {
    DEEM_MAX_SUSPENDED = 4
};

/* The state of its tree follows it in memory. */
struct deem_instance {
    deem_blackboard parameters;
    double suspended_at;
    struct deem_instance *next_suspended;
    bool chosen_tree : 1; /* by produce_instance or an order, rather than by the option */
    bool lost : 1;     /* a decision found this suspended instance illegal or no longer produced */
    bool illegal : 1;  /* which of the two */
    bool outdated : 1; /* a load has left it pointing into the old model, and it is about to end */
    uint16_t last_place; /* among the agent's contexts: where think looks for it first */
    uint32_t bytes;      /* of the instance with its state */

    /* What every tick touches comes last, beside the state. */
    const deem_option *option; /* NULL for an order */
    const deem_tree *tree;
    uint64_t context_id;
    double started; /* on the agent's clock, and moved on by each suspension */
    double ran;     /* seconds, as its last tick left them; think moves clocks, but never this */
};

typedef enum deem_mark_kind {
    DEEM_MARK_OPTION,  /* name: an option. at: when an instance last ended. */
    DEEM_MARK_FAILURE, /* name and id: a candidate. at: when it failed or was refused. */
    DEEM_MARK_TIMER    /* name: a cooldown node's timer. at: when its child last ended. */
} deem_mark_kind;

/* A time on the agent's clock, or -infinity for never. How long it matters is up to the model of
   the day, so a reload takes effect at once. */
typedef struct deem_mark {
    uint64_t name;
    union {
        uint64_t id;
        double
            cooling_at; /* for an option: when an instance last ended so as to start a cooldown */
    } with;
    double at;
    deem_mark_kind kind;
} deem_mark;

/* Made when first needed, so that an agent that only runs orders does without. */
typedef struct deem_past {
    deem_instance *suspended; /* newest first */
    uint64_t success_option;  /* the candidate that succeeded in the last tick, */
    uint64_t success_id;      /* while the agent's `succeeded` is set */
    uint32_t count;
    uint32_t capacity;
    deem_mark marks[];
} deem_past;

/* What makes one profile's decisions and holds their winners. An agent owns one, and so can a node
   of a tree. */
typedef struct deem_decider {
    const deem_profile *profile; /* NULL if it has none, or the model has lost it */
    deem_instance *running;
    /* What think needs of `running`, so that it need not fetch the instance. */
    uint16_t running_option; /* its index in `profile`, plus 1; else 0 */
    bool ordered;
    bool succeeded;
    bool has_suspended;
} deem_decider;

typedef struct deem_agent_state {
    deem_decider decider;
    double clock;
    void *user;
    deem_agent handle;
    deem_past *past;
    const struct deem_decision *decision; /* from think to act; NULL if there is nothing to do */
    bool has_failures;                    /* spares think a look at `past` */
    bool halted;                          /* being destroyed: no leaf may start or update */
    uint8_t flags;                        /* the reasoner's */
    deem_blackboard board;
    uint64_t random;
} deem_agent_state;

static inline size_t deem_instance_state_offset(void) {
    return (sizeof(deem_instance) + 15) & ~(size_t)15;
}

static inline unsigned char *deem_instance_state(deem_instance *instance) {
    return (unsigned char *)instance + deem_instance_state_offset();
}

/* Call it again whenever the instance's option changes. */
static inline void deem_agent_state_set_running(deem_agent_state *agent, deem_instance *instance) {
    const deem_option *option = instance ? instance->option : NULL;
    agent->decider.running = instance;
    agent->decider.ordered = instance && !option;
    agent->decider.running_option =
        option && !instance->outdated ? (uint16_t)(option->index + 1) : 0;
}

/* The newest suspended instance, or NULL. */
static inline deem_instance *deem_agent_state_suspended(const deem_agent_state *agent) {
    return agent->decider.has_suspended ? agent->past->suspended : NULL;
}

/* `id` counts only for a failure. NULL if there is no such mark. */
deem_mark *deem_find_mark(const deem_agent_state *agent, deem_mark_kind kind, uint64_t name,
                          uint64_t id);

/* Ending an instance cannot fail, and may add two marks. So whoever adds one first reserves
   this. */
enum {
    DEEM_SPARE_MARKS = 3
};

bool deem_grow_past(deem_agent_state *agent, deem_pool *pool, uint32_t extra);

/* Makes `past` exist, with room for `extra` more marks. It may move. False if memory is short. */
static inline bool deem_reserve_marks(deem_agent_state *agent, deem_pool *pool, uint32_t extra) {
    return (agent->past && agent->past->capacity - agent->past->count >= extra) ||
           deem_grow_past(agent, pool, extra);
}

/* Finds the mark, or adds it as never, in room that was reserved. */
deem_mark *deem_add_mark(deem_agent_state *agent, deem_mark_kind kind, uint64_t name, uint64_t id);

void deem_free_past(deem_agent_state *agent, deem_pool *pool);

/* A span of time as a raw input. */
float deem_seconds_raw(double seconds);

/* The input time.since_ended. */
float deem_time_since_ended(const deem_agent_state *agent, const deem_option *option);

/* Seconds for which the running instance has run. */
static inline double deem_time_running(const deem_agent_state *agent) {
    return agent->clock - agent->decider.running->started;
}

#endif
