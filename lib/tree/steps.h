/* What the executor and the files of the nodes do for one another. */
#ifndef DEEM_TREE_STEPS_H
#define DEEM_TREE_STEPS_H

#include "tree/executor.h"

deem_status deem_tick_child(deem_run *run, const deem_strand *child, unsigned char *state);

void deem_stop_children(deem_run *run, deem_strands children, unsigned char *state,
                        deem_reason reason);

/* Most ticks go through these nodes, so they are written beside the loop that they inline. */
deem_tick_function deem_tick_instant, deem_tick_action, deem_tick_together, deem_tick_reactive;

/* For a wait, a timeout or a cooldown; for a `set`; and for a `decide`. */
const deem_tree_step_type *deem_timer_step_type(const deem_node *node);
const deem_tree_step_type *deem_set_step_type(void);
const deem_tree_step_type *deem_decide_step_type(void);

static inline float deem_run_read(deem_run *run, const deem_model_input *input) {
    deem_input_subject subject = deem_run_subject(run);
    return run->read(input, &subject);
}

/* By which the instance knows what a running step holds. */
static inline uint32_t deem_step_place(const deem_run *run, const deem_tree_step *step,
                                       const unsigned char *state) {
    return (uint32_t)(state - deem_instance_state(run->instance)) + step->offset;
}

static inline void deem_inner_set_step(deem_inner *inner, const deem_tree_step *step) {
    inner->decider.profile = step->node->profile;
    inner->node = step->node;
    inner->then = step->with.then;
}

/* Puts what was bound, which may be NULL, in front of other args. */
static inline deem_args deem_args_with_bound(const deem_bound_args *bound, const deem_args *outer) {
    return bound ? (deem_args){bound->values.entries, bound->values.used, outer}
                 : (deem_args){NULL, 0, outer};
}

/* --- The ticks of an instance that has lasting state, which are numbered from 1 --- */

static inline unsigned char *deem_run_tick_counter(const deem_run *run) {
    return deem_instance_state(run->instance) + run->instance->tree->program->extent.size;
}

static inline uint64_t deem_run_ticks(const deem_run *run) {
    uint64_t ticks;
    memcpy(&ticks, deem_run_tick_counter(run), sizeof ticks);
    return ticks;
}

/* Whether that is this tick or the last. 0 stands for never. */
static inline bool deem_tick_is_recent(const deem_run *run, uint64_t tick) {
    return tick != 0 && deem_run_ticks(run) - tick <= 1;
}

#endif
