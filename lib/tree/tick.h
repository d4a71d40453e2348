/* The tick of a tree and of one step, which act and the executor inline. */
#ifndef DEEM_TREE_TICK_H
#define DEEM_TREE_TICK_H

#include "tree/executor.h"

/* Zeroes the cursor and the step's own state. Its children are zero already. */
static inline void deem_leave_step(const deem_tree_step *step, unsigned char *state) {
    deem_state_set_word(state, 0);
    if (step->size) {
        memset(state + step->offset, 0, step->size);
    }
}

DEEM_ALWAYS_INLINE deem_status deem_update_action(deem_run *run, const deem_tree_step *step) {
    deem_status status = DEEM_CALL_GAME(step->with.update(&run->frame.call));
    if (DEEM_UNLIKELY((unsigned)status > DEEM_RUNNING)) {
        run->on_error(run, DEEM_TREE_BAD_STATUS, step->node);
        return DEEM_FAILURE;
    }
    return status;
}

/* Ticks a step, and leaves the strand's cursor on it if it runs, or else at 0. */
DEEM_ALWAYS_INLINE deem_status deem_run_step(deem_run *run, const deem_tree_step *step,
                                             unsigned char *state) {
    if (step->kind == DEEM_STEP_BARE_ACTION && !DEEM_UNLIKELY(run->on_leaf || run->handovers)) {
        run->frame.call.user = step->user;
        deem_status status = deem_update_action(run, step);
        deem_state_set_word(state, status == DEEM_RUNNING ? step->number : 0);
        return status;
    }
    uint32_t cursor = deem_state_word(state);
    deem_state_set_word(state, step->number);
    deem_status status = step->tick(run, step, state, cursor);
    if (status != DEEM_RUNNING) {
        deem_leave_step(step, state);
    }
    return status;
}

/* The part of deem_executor_tick() for a tree that has no `lone_step`. */
deem_status deem_tick_root(deem_run *run, const deem_compiled_tree *program, unsigned char *state);

/* Ticks the tree of an agent that is not halted. Once `agent->halted` is set it starts, updates and
   asks nothing more, and returns DEEM_RUNNING with the state fit for deem_executor_stop(). */
DEEM_ALWAYS_INLINE deem_status deem_executor_tick(deem_run *run) {
    const deem_tree *tree = run->instance->tree;
    unsigned char *state = deem_instance_state(run->instance);
    if (!tree->lone_step) {
        return deem_tick_root(run, tree->program, state);
    }
    deem_status status = deem_run_step(run, tree->lone_step, state);
    return status == DEEM_RUNNING || run->agent->halted ? DEEM_RUNNING : status;
}

#endif
