/* The path that every tick takes: along a strand, and into its leaves. */
#include "tree/steps.h"

DEEM_ALWAYS_INLINE deem_status run_strand(deem_run *run, const deem_strand *strand,
                                          unsigned char *state);

DEEM_ALWAYS_INLINE deem_status run_instant(deem_run *run, const deem_tree_step *step) {
    run->frame.call.user = step->user;
    return step->with.run(&run->frame.call) ? DEEM_SUCCESS : DEEM_FAILURE;
}

/* A branch beats indexing by the result: the processor can run ahead of it, and learns sooner when
   it guessed wrong. The hint is there to keep the compiler from removing the branch. */
DEEM_ALWAYS_INLINE const deem_tree_step *step_after_instant(deem_run *run,
                                                            const deem_tree_step *step) {
    if (DEEM_UNLIKELY(run_instant(run, step) == DEEM_FAILURE)) {
        return step->next[DEEM_FAILURE];
    }
    return step->next[DEEM_SUCCESS];
}

DEEM_ALWAYS_INLINE deem_status vet_status(deem_run *run, const deem_tree_step *step,
                                          deem_status status) {
    if (DEEM_UNLIKELY((unsigned)status > DEEM_RUNNING)) {
        run->on_error(run, DEEM_TREE_BAD_STATUS, step->node);
        return DEEM_FAILURE;
    }
    return status;
}

DEEM_ALWAYS_INLINE deem_status update_action(deem_run *run, const deem_tree_step *step) {
    return vet_status(run, step, step->with.update(&run->frame.call));
}

DEEM_ALWAYS_INLINE void start_action(deem_run *run, const deem_tree_step *step, bool resumed) {
    if (DEEM_UNLIKELY(run->on_leaf)) {
        run->on_leaf(run, DEEM_LEAF_STARTED, step->node, DEEM_REASON_SUCCESS);
    }
    if (step->start) {
        run->frame.call.resumed = resumed;
        step->start(&run->frame.call);
        run->frame.call.resumed = false;
    }
}

/* `cursor` is the strand's as it stood before this step, and so 0 for one that is fresh. */
DEEM_ALWAYS_INLINE deem_status run_action(deem_run *run, const deem_tree_step *step,
                                          unsigned char *state, uint32_t cursor) {
    bool starting = cursor != step->number;
    if (starting && run->handovers) {
        deem_hand_over(run);
        if (run->agent->halted) {
            deem_state_set_word(state, step->number | DEEM_CURSOR_SUSPENDED);
            return DEEM_RUNNING;
        }
    }
    deem_enter_action(run, step, state);
    if (starting) {
        start_action(run, step, cursor != 0);
    }
    deem_status status = run->agent->halted ? DEEM_RUNNING : update_action(run, step);
    if (status != DEEM_RUNNING) {
        deem_finish_action(run, step,
                           status == DEEM_SUCCESS ? DEEM_REASON_SUCCESS : DEEM_REASON_FAILURE);
    }
    run->frame.call.state = NULL;
    return status;
}

static DEEM_NOINLINE deem_status run_together(deem_run *run, const deem_tree_step *step,
                                              unsigned char *state) {
    const deem_strand *end = step->with.children + step->child_count;
    for (const deem_strand *child = step->with.children; child != end; child++) {
        run_strand(run, child, state + child->offset);
    }
    return DEEM_RUNNING;
}

/* Ticks a reactive step's children from `*index` for as long as they come before `limit` and do not
   run. Returns whether one ran. */
DEEM_ALWAYS_INLINE bool react_until(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                    uint32_t *index, uint32_t limit) {
    while (*index < limit) {
        const deem_strand *child = &step->with.children[*index];
        deem_status status = run_strand(run, child, state + child->offset);
        if (status == DEEM_RUNNING) {
            return true;
        }
        *index = child->next[status];
    }
    return false;
}

/* Ticks the children that come before the running one, and stops that unless they lead to it. */
static DEEM_NOINLINE bool reconsider(deem_run *run, const deem_tree_step *step,
                                     unsigned char *state, uint32_t *index, uint32_t running) {
    deem_handover handover = {&step->with.children[running], state, run->frame.args,
                              run->handovers};
    if (step->node->stop_first) {
        run->handovers = &handover;
    }
    bool ran = react_until(run, step, state, index, running);
    /* A handover that has taken place has emptied the whole list. */
    run->handovers = run->handovers ? handover.outer : NULL;
    /* A halted agent is about to be stopped as a whole, which keeps the order left to right. */
    if (*index != running && !run->agent->halted) {
        deem_stop_children(run, (deem_strands){handover.child, 1}, state, DEEM_REASON_INTERRUPTED);
    }
    return ran;
}

static DEEM_NOINLINE deem_status run_reactive(deem_run *run, const deem_tree_step *step,
                                              unsigned char *state) {
    uint32_t running_number = deem_state_word(state + step->offset);
    uint32_t index = 0;
    if ((running_number > 1 && reconsider(run, step, state, &index, running_number - 1)) ||
        react_until(run, step, state, &index, step->child_count)) {
        deem_state_set_word(state + step->offset, index + 1);
        return DEEM_RUNNING;
    }
    return (deem_status)(index - step->child_count);
}

DEEM_ALWAYS_INLINE deem_status dispatch_step(deem_run *run, const deem_tree_step *step,
                                             unsigned char *state, uint32_t cursor) {
    if (deem_step_is_action(step)) {
        return run_action(run, step, state, cursor);
    }
    switch (step->kind) {
    case DEEM_STEP_CHECK:
        return deem_tick_check(run, step->node);
    case DEEM_STEP_WAIT:
        return deem_tick_wait(run, step, state, cursor == 0);
    case DEEM_STEP_CALL:
        return deem_tick_child(run, step->with.children, state);
    case DEEM_STEP_REACTIVE:
        return run_reactive(run, step, state);
    case DEEM_STEP_PARALLEL:
        return deem_tick_parallel(run, step, state);
    case DEEM_STEP_TOGETHER:
        return run_together(run, step, state);
    case DEEM_STEP_PING_PONG:
        return deem_tick_ping_pong(run, step, state);
    case DEEM_STEP_LOOP:
        return deem_tick_loop(run, step, state);
    case DEEM_STEP_TIMEOUT:
        return deem_tick_timeout(run, step, state, cursor == 0);
    case DEEM_STEP_COOLDOWN:
        return deem_tick_cooldown(run, step, state, cursor == 0);
    default:
        return run_instant(run, step);
    }
}

/* Ticks any step, and leaves the strand's cursor on it if it runs, or else at 0. */
static DEEM_NOINLINE deem_status run_step(deem_run *run, const deem_tree_step *step,
                                          unsigned char *state) {
    const deem_args *outer = run->frame.args;
    deem_args args;
    if (step->has_args) {
        deem_push_args(run, step, &args);
    }
    uint32_t cursor = deem_state_word(state);
    deem_state_set_word(state, step->number);
    deem_status status = dispatch_step(run, step, state, cursor);
    if (status != DEEM_RUNNING) {
        deem_state_leave(step, state);
    }
    run->frame.args = outer;
    return status;
}

/* The same, with short cuts for `together`, which has no args and never ends, and for an action
   that has nothing but its update. */
DEEM_ALWAYS_INLINE deem_status run_step_quickly(deem_run *run, const deem_tree_step *step,
                                                unsigned char *state) {
    if (step->kind == DEEM_STEP_TOGETHER) {
        deem_state_set_word(state, step->number);
        return run_together(run, step, state);
    }
    if (step->kind != DEEM_STEP_BARE_ACTION || DEEM_UNLIKELY(run->on_leaf || run->handovers)) {
        return run_step(run, step, state);
    }
    run->frame.call.user = step->user;
    deem_status status = update_action(run, step);
    deem_state_set_word(state, status == DEEM_RUNNING ? step->number : 0);
    return status;
}

DEEM_ALWAYS_INLINE deem_status run_strand(deem_run *run, const deem_strand *strand,
                                          unsigned char *state) {
    const deem_agent_state *agent = run->agent;
    uint32_t cursor = deem_state_word(state);
    const deem_tree_step *step = cursor ? deem_cursor_step(strand, cursor) : strand->entry;
    while (!DEEM_UNLIKELY(agent->halted)) {
        if (step->kind == DEEM_STEP_BARE_INSTANT) {
            step = step_after_instant(run, step);
            continue;
        }
        if (deem_step_is_end(step)) {
            return (deem_status)step->kind;
        }
        deem_status status = run_step_quickly(run, step, state);
        if (status == DEEM_RUNNING) {
            break;
        }
        step = step->next[status];
    }
    return DEEM_RUNNING;
}

deem_status deem_tick_child(deem_run *run, const deem_strand *child, unsigned char *state) {
    return run_strand(run, child, state + child->offset);
}

deem_status deem_executor_end_lone_action(deem_run *run, deem_status status) {
    deem_state_set_word(deem_instance_state(run->instance), 0);
    status = vet_status(run, run->instance->tree->program->lone_action, status);
    return run->agent->halted ? DEEM_RUNNING : status;
}

deem_status deem_executor_tick_strands(deem_run *run) {
    return run_strand(run, &run->instance->tree->program->root, deem_instance_state(run->instance));
}
