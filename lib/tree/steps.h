/* What the files of the executor share. `state` is always that of the strand which holds the
   step. */
#ifndef DEEM_TREE_STEPS_H
#define DEEM_TREE_STEPS_H

#include "base/compiler.h"
#include "tree/executor.h"
#include "tree/state.h"

/* A stop_first step that is ticking children before its running one, which must stop before any
   action starts. It lives on the stack, linked to those of the steps above. */
typedef struct deem_handover {
    const deem_strand *child;
    unsigned char *state;
    const deem_args *args;
    struct deem_handover *outer;
} deem_handover;

/* Ticks a child of a step. */
deem_status deem_tick_child(deem_run *run, const deem_strand *child, unsigned char *state);

void deem_stop_children(deem_run *run, deem_strands children, unsigned char *state,
                        deem_reason reason);

/* Stops the child of every handover, and forgets them all. */
void deem_hand_over(deem_run *run);

/* Each ticks one kind of step. A step is `fresh` unless it was running. */
deem_status deem_tick_check(deem_run *run, const deem_node *node);
deem_status deem_tick_wait(const deem_run *run, const deem_tree_step *step, unsigned char *state,
                           bool fresh);
deem_status deem_tick_timeout(deem_run *run, const deem_tree_step *step, unsigned char *state,
                              bool fresh);
deem_status deem_tick_cooldown(deem_run *run, const deem_tree_step *step, unsigned char *state,
                               bool fresh);
deem_status deem_tick_parallel(deem_run *run, const deem_tree_step *step, unsigned char *state);
deem_status deem_tick_ping_pong(deem_run *run, const deem_tree_step *step, unsigned char *state);
deem_status deem_tick_loop(deem_run *run, const deem_tree_step *step, unsigned char *state);

/* Puts a step's args, held in `args`, in front of those above it. */
static inline void deem_push_args(deem_run *run, const deem_tree_step *step, deem_args *args) {
    *args = (deem_args){step->node->args, step->node->arg_count, run->frame.args};
    run->frame.args = args;
}

/* Points the call at an action, until call.state is cleared again. */
static inline void deem_enter_action(deem_run *run, const deem_tree_step *step,
                                     unsigned char *state) {
    run->frame.call.user = step->user;
    run->frame.call.state = step->size ? state + step->offset : NULL;
}

static inline void deem_finish_action(deem_run *run, const deem_tree_step *step,
                                      deem_reason reason) {
    if (step->finish) {
        step->finish(&run->frame.call, reason);
    }
    if (DEEM_UNLIKELY(run->on_leaf)) {
        run->on_leaf(run, DEEM_LEAF_FINISHED, step->node, reason);
    }
}

#endif
