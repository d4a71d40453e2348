/* Runs one instance's tree. The tree is shared; all that changes is in the instance's state, which
   is all zeroes before its first tick and holds no pointers. */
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
    DEEM_TREE_BAD_INPUT,  /* a check's input was missing, NaN or no number */
    DEEM_TREE_NO_MEMORY   /* there was no room for a cooldown's timer, so the node failed */
} deem_tree_error;

/* One level of the stack of calls: a decider, the instance in hand, and the frame that its
   callbacks are shown. The reasoner keeps the lowest, and points it at each agent in turn. */
typedef struct deem_run {
    /* The executor leaves `state`, `resumed` and `args` as it found them. */
    deem_frame frame;
    deem_agent_state *agent;
    deem_decider *decider;
    deem_instance *instance;
    double elapsed; /* the instance's own time, which stands still while it is suspended */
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
    /* deem_input_read(), with the reasoner read-only meanwhile. */
    float (*read)(const deem_model_input *input, const deem_input_subject *subject);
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

/* The two slower parts of deem_executor_tick(). */
deem_status deem_executor_tick_strands(deem_run *run);
deem_status deem_executor_end_lone_action(deem_run *run, deem_status status);

/* Ticks the tree of an agent that is not halted. Once `agent->halted` is set it starts, updates and
   asks nothing more, and returns DEEM_RUNNING with the state fit for deem_executor_stop(). */
static inline deem_status deem_executor_tick(deem_run *run) {
    const deem_tree_step *action = run->instance->tree->program->lone_action;
    if (!action || DEEM_UNLIKELY(run->on_leaf)) {
        return deem_executor_tick_strands(run);
    }
    deem_state_set_word(deem_instance_state(run->instance), action->number);
    run->frame.call.user = action->user;
    deem_status status = action->with.update(&run->frame.call);
    return status == DEEM_RUNNING ? status : deem_executor_end_lone_action(run, status);
}

/* Finishes every started action, left to right. For DEEM_REASON_SUSPENDED everything keeps its
   place and state, and a later stop does not finish those actions again. */
void deem_executor_stop(deem_run *run, deem_reason reason);

/* Hears the nodes from the root down to a running action or wait, through named trees. */
typedef void (*deem_node_visitor)(void *user, const deem_node *const *path, size_t length);
void deem_executor_visit(const deem_tree *tree, const unsigned char *state, deem_node_visitor visit,
                         void *user);

/* The index of path[depth] among its siblings; 0 for the root of a tree. */
uint32_t deem_path_index(const deem_node *const *path, size_t depth);

/* Hears, from left to right, each action that has started and has a `finish` still to be called.
   `offset` is that of the action's own state in the tree's. */
typedef void (*deem_started_visitor)(void *user, const deem_leaf *leaf, size_t offset,
                                     const deem_args *args);
void deem_executor_visit_started(const deem_tree *tree, const unsigned char *state,
                                 deem_started_visitor visit, void *user);

/* Whether the tree's `state_size` bytes, from anywhere and at any alignment, are fit to be the
   state of a running instance, or of a suspended one. State is little-endian. */
bool deem_executor_state_is_valid(const deem_tree *tree, const unsigned char *state,
                                  bool suspended);

/* A node's `name`, or else the name of its leaf or tree, or else its kind. */
const char *deem_node_label(const deem_node *node);

#endif
