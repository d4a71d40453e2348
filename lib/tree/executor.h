/* Runs one instance's tree. The tree is shared; all that changes is in the instance's state, which
   is all zeroes before its first tick and holds no pointers. Its tick is in tick.h. */
#ifndef DEEM_TREE_EXECUTOR_H
#define DEEM_TREE_EXECUTOR_H

#include "agent/held.h"
#include "base/compiler.h"
#include "input/read.h"
#include "tree/compiled.h"
#include <deem/agent.h>

typedef enum deem_leaf_event {
    DEEM_LEAF_STARTED,
    DEEM_LEAF_FINISHED
} deem_leaf_event;

typedef enum deem_tree_error {
    DEEM_TREE_BAD_STATUS, /* a leaf's update returned no deem_status */
    DEEM_TREE_BAD_INPUT,  /* the input of a check, a time or a `set` had no sound value */
    DEEM_TREE_NO_MEMORY,  /* the node failed for want of it */
    DEEM_TREE_TOO_DEEP    /* a decide node failed, as produce_instance has nested too many */
} deem_tree_error;

/* What the reasoner does for a decide node. Each takes the run of the node's decider. */
typedef struct deem_inner_calls {
    /* Ends the running instance if it may not go on. */
    void (*vet)(struct deem_run *run);
    /* Decides, and does what the decision says. False if it could not, and should try again. */
    bool (*decide)(struct deem_run *run);
    void (*end)(struct deem_run *run, deem_reason reason, bool starts_cooldown);
} deem_inner_calls;

/* One level of the stack of calls: a decider, the instance in hand, and the frame that its
   callbacks are shown. The reasoner keeps the lowest, and points it at each agent in turn. */
typedef struct deem_run {
    /* The executor leaves `state`, `resumed` and `args` as it found them. */
    deem_frame frame;
    deem_agent_state *agent;
    deem_instance *instance;
    double elapsed; /* the instance's own time, which stands still while it is suspended */
    /* Keep this apart from `agent`, or compilers store the two as one vector, which is slow to read
       back. */
    deem_decider *decider;
    const struct deem_run *outer;    /* whose tree owns the decider; NULL if the agent does */
    deem_inner *inner;               /* that has the decider; NULL if the agent does */
    struct deem_handover *handovers; /* the executor's; NULL between its calls */

    /* What the reasoner lends, the same at every level. */
    deem_pool *pool; /* for the agent's marks */
    void (*on_error)(const struct deem_run *run, deem_tree_error error, const deem_node *node);
    /* NULL unless a trace is on. `reason` is for a finish. */
    void (*on_leaf)(const struct deem_run *run, deem_leaf_event event, const deem_node *node,
                    deem_reason reason);
    /* NULL unless a trace is on. It hears each tick of a check, with the input as it was read. */
    void (*on_check)(struct deem_run *run, const deem_node *node, float raw, bool passed);
    /* deem_input_read() and deem_input_value(), with the reasoner read-only meanwhile. */
    float (*read)(const deem_model_input *input, const deem_input_subject *subject);
    deem_value (*read_value)(const deem_model_input *input, const deem_input_subject *subject);
    const deem_inner_calls *inner_calls;
} deem_run;

static inline deem_reasoner *deem_run_reasoner(const deem_run *run) {
    return run->frame.call.reasoner;
}

/* The level above `outer`, whose frame is that at the inner's node. Keep it on the C stack. */
static inline deem_run deem_run_inside(const deem_run *outer, deem_inner *inner) {
    deem_run run = *outer;
    run.frame.args = NULL;
    run.frame.outer = &outer->frame;
    run.decider = &inner->decider;
    run.outer = outer;
    run.inner = inner;
    return run;
}

/* What a winner of the run's decider runs, unless produce_instance chooses another tree. */
static inline const deem_tree *deem_run_tree_for(const deem_run *run, const deem_option *option) {
    return DEEM_UNLIKELY(run->inner) && run->inner->then ? run->inner->then : option->tree;
}

/* Points a run at an instance, and returns the call for a callback. */
static inline const deem_call *deem_run_call(deem_run *run, deem_instance *instance, void *user) {
    run->instance = instance;
    run->elapsed = deem_instance_seconds(run->agent, instance);
    run->frame.parameters = &instance->parameters;
    run->frame.option = instance->option;
    run->frame.call.user = user;
    run->frame.call.context_id = instance->context_id;
    return &run->frame.call;
}

/* What the inputs of the instance's nodes are read for. */
static inline deem_input_subject deem_run_subject(deem_run *run) {
    return (deem_input_subject){.agent = run->agent,
                                .option = run->instance->option,
                                .running_time = run->elapsed,
                                .frame = &run->frame,
                                .random = &run->agent->random,
                                .current = true};
}

/* Finishes every started action and ends every inner instance, left to right. For
   DEEM_REASON_SUSPENDED everything keeps its place and state, inner instances live on, and a later
   stop drops those actions rather than finish them again. */
void deem_executor_stop(deem_run *run, deem_reason reason);

/* Drops the actions of an instance, and of those inside it, that is about to be discarded. */
void deem_executor_drop(deem_run *run, deem_instance *instance);

/* Ends the inner instances, at any depth below the run's instance, that a reload has outdated.
   Their nodes will decide afresh. */
void deem_executor_end_outdated(deem_run *run);

/* Hears the nodes from the root down to a running action, wait or decide node, through named trees.
 */
typedef void (*deem_node_visitor)(void *user, const deem_node *const *path, size_t length);
void deem_executor_visit(const deem_tree *tree, const unsigned char *state, deem_node_visitor visit,
                         void *user);

/* The index of path[depth] among its siblings; 0 for the root of a tree. */
uint32_t deem_path_index(const deem_node *const *path, size_t depth);

/* The same paths by their labels. Below a decide node, a path goes on with the name of the inner
   instance's option, and then down that instance's tree. */
void deem_executor_visit_labels(deem_instance *instance, deem_path_visitor visit, void *user);

/* Hears, from left to right, of what must be ended when one instance is. Any may be NULL. `args`
   are those that the node sees, with what was bound. */
typedef struct deem_started_visitor {
    /* An action that has started, and has a `finish` still to be called. `offset` is that of its
       own state in the tree's. */
    void (*on_action)(void *user, const deem_leaf *leaf, size_t offset, const deem_args *args);
    void (*on_inner)(void *user, deem_inner *inner, const deem_args *args);
    /* An action, suspended or not, whose state needs a `drop`. */
    void (*on_drop)(void *user, const deem_leaf *leaf, size_t offset, const deem_args *args);
    void *user;
} deem_started_visitor;

void deem_executor_visit_started(const deem_instance *instance,
                                 const deem_started_visitor *visitor);

/* Gives an inner its profile, `node` and `then`, from the tree that its outer instance has now.
   False if no decide node runs at its place. */
bool deem_inner_find_node(deem_inner *inner);

/* Whether a node with a `bind` runs at that place. */
bool deem_executor_binds_at(const deem_instance *instance, uint32_t place);

/* Whether the tree's `state_size` bytes, from anywhere and at any alignment, are fit to be the
   state of a running instance, or of a suspended one. State is little-endian. */
bool deem_executor_state_is_valid(const deem_tree *tree, const unsigned char *state,
                                  bool suspended);

/* A node's `name`, or else the name of its leaf or tree, or else its kind. */
const char *deem_node_label(const deem_node *node);

#endif
