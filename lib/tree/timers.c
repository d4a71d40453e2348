/* The nodes that keep time. A wait and a timeout go by the instance's time, which stands still
   while it is suspended; a cooldown goes by the agent's clock. */
#include "tree/steps.h"

static bool step_time_is_up(const deem_run *run, const deem_tree_step *step, unsigned char *state,
                            bool fresh) {
    if (fresh) {
        memcpy(state + step->offset, &run->elapsed, sizeof run->elapsed);
    }
    double began = deem_state_time(state + step->offset);
    return deem_span_is_over(run->elapsed - began, step->node->seconds);
}

deem_status deem_tick_wait(const deem_run *run, const deem_tree_step *step, unsigned char *state,
                           bool fresh) {
    return step_time_is_up(run, step, state, fresh) ? DEEM_SUCCESS : DEEM_RUNNING;
}

deem_status deem_tick_timeout(deem_run *run, const deem_tree_step *step, unsigned char *state,
                              bool fresh) {
    if (step_time_is_up(run, step, state, fresh)) {
        deem_stop_children(run, deem_live_children(step, state), state, DEEM_REASON_INTERRUPTED);
        return DEEM_FAILURE;
    }
    return deem_tick_child(run, step->with.children, state);
}

/* NULL if memory is short. */
static deem_mark *obtain_cooldown_mark(deem_run *run, const deem_node *node) {
    deem_mark *mark = deem_find_mark(run->agent, DEEM_MARK_TIMER, node->timer, 0);
    if (mark) {
        return mark;
    }
    if (!deem_reserve_marks(run->agent, run->pool, DEEM_SPARE_MARKS)) {
        run->on_error(run, DEEM_TREE_NO_MEMORY, node);
        return NULL;
    }
    return deem_add_mark(run->agent, DEEM_MARK_TIMER, node->timer, 0);
}

/* A child that is running goes on, even if another use of the same node has started the timer. */
deem_status deem_tick_cooldown(deem_run *run, const deem_tree_step *step, unsigned char *state,
                               bool fresh) {
    if (fresh) {
        const deem_mark *mark = obtain_cooldown_mark(run, step->node);
        if (!mark || !deem_span_is_over(run->agent->clock - mark->at, step->node->seconds)) {
            return DEEM_FAILURE;
        }
    }
    deem_status status = deem_tick_child(run, step->with.children, state);
    if (status != DEEM_RUNNING) {
        /* The marks may have moved while the child ran. */
        deem_mark *mark = obtain_cooldown_mark(run, step->node);
        if (!mark) {
            return DEEM_FAILURE;
        }
        mark->at = run->agent->clock;
    }
    return status;
}
