/* What the running nodes of an instance hold outside its state, which can have no pointers: the
   decider of a `decide` node, and the values of a `bind`. Each is known by its node's `place`, an
   offset in that state. They are listed at the end of the instance's memory, where only a tree with
   such nodes has room for the lists. */
#ifndef DEEM_AGENT_HELD_H
#define DEEM_AGENT_HELD_H

#include "agent/agent.h"

/* The decider of a running `decide` node. Its running instance is an inner instance, and it never
   has a suspended one. It has no instance while it decides, or after a reload has ended that. */
typedef struct deem_inner {
    deem_decider decider;           /* first, so that it can be cast back */
    struct deem_inner *next;        /* in the same outer instance, by rising place */
    const struct deem_inner *above; /* whose instance `outer` is; NULL if that is the agent's own */
    deem_instance *outer;
    const deem_node *node;
    const deem_tree *then; /* what every winner runs; NULL for its option's own tree */
    uint32_t place;
} deem_inner;

/* What a `bind` came to when its node was last ticked. */
typedef struct deem_bound_args {
    struct deem_bound_args *next; /* by rising place */
    deem_blackboard values;       /* by rising key */
    uint32_t place;
} deem_bound_args;

typedef struct deem_held {
    deem_inner *inners;
    deem_bound_args *bound;
} deem_held;

/* The instance's tree must have room for it. */
static inline deem_held *deem_instance_held(const deem_instance *instance) {
    size_t end = instance->bytes - (instance->has_terms ? sizeof(deem_terms) : 0);
    return (deem_held *)(void *)((char *)instance + end) - 1;
}

static inline deem_inner *deem_first_inner(const deem_instance *instance) {
    return instance->holds ? deem_instance_held(instance)->inners : NULL;
}

static inline deem_bound_args *deem_first_bound_args(const deem_instance *instance) {
    return instance->holds ? deem_instance_held(instance)->bound : NULL;
}

/* NULL if the node at that place holds none. */
deem_inner *deem_find_inner(const deem_instance *outer, uint32_t place);
deem_bound_args *deem_find_bound_args(const deem_instance *instance, uint32_t place);

/* Each adds an empty one at a place that has none, or returns NULL if memory is short. The caller
   gives an inner its profile, `node` and `then`. The agent keeps room for the marks that the end of
   the inner's instance will leave. */
deem_inner *deem_add_inner(deem_agent_state *agent, deem_pool *pool, const deem_inner *above,
                           deem_instance *outer, uint32_t place);
deem_bound_args *deem_add_bound_args(deem_pool *pool, deem_instance *instance, uint32_t place);

/* The inner must have no instance. */
void deem_remove_inner(deem_agent_state *agent, deem_pool *pool, deem_inner *inner);
void deem_remove_bound_args(deem_pool *pool, deem_instance *instance, deem_bound_args *bound);

/* Walks the inners at every depth below an instance, each before those inside it. Begin with NULL.
 */
deem_inner *deem_next_inner(const deem_instance *top, const deem_inner *after);

/* A walk over all the instances of an agent, each before those inside it. Begin it with only
   `decider` set, to the agent's own. */
typedef struct deem_instance_walk {
    const deem_decider *decider;
    deem_instance *top; /* the latest of that decider's own */
    deem_inner *inner;  /* that holds the latest instance; NULL if that is `top` */
} deem_instance_walk;

static inline deem_instance *deem_next_instance(deem_instance_walk *walk) {
    while (walk->top && walk->top->holds &&
           (walk->inner = deem_next_inner(walk->top, walk->inner)) != NULL) {
        if (walk->inner->decider.running) {
            return walk->inner->decider.running;
        }
    }
    return walk->top = deem_decider_next_instance(walk->decider, walk->top);
}

#endif
