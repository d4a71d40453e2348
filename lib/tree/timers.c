/* The nodes that go by time: wait, timeout and cooldown. */
#include "agent/marks.h"
#include "tree/steps.h"

/* The node's `seconds`, or what their formula comes to now. NaN if that has no sound value. */
static double work_out_seconds(deem_run *run, const deem_node *node) {
    if (!node->seconds_formula) {
        return node->seconds;
    }
    float seconds = deem_run_read(run, node->seconds_formula);
    if (isnan(seconds)) {
        run->on_error(run, DEEM_TREE_BAD_INPUT, node);
    }
    return seconds <= 0 ? 0 : (double)seconds;
}

/* --- wait and timeout. They go by the instance's time, which stands still while it is suspended.
   --- */

/* A plain one has only the first of these as its state. */
typedef struct node_timer {
    double began;
    double seconds;
} node_timer;

/* The lasting state of a wait with `carry`. */
typedef struct timer_carry {
    uint64_t tick; /* in which it last succeeded */
    double due;    /* the time at which it was then due */
} timer_carry;

static bool timer_can_be_running(const deem_tree_step *step, const unsigned char *state) {
    node_timer timer = {0, 0};
    memcpy(&timer, state + step->offset, step->size);
    return isfinite(timer.began) && timer.seconds >= 0;
}

static bool carry_can_last(const deem_tree_step *step, const unsigned char *state) {
    timer_carry carry;
    memcpy(&carry, state + deem_lasting_offset(step), sizeof carry);
    return isfinite(carry.due);
}

static deem_status tick_plain_wait(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                   uint32_t cursor) {
    if (cursor == 0) {
        memcpy(state + step->offset, &run->elapsed, sizeof run->elapsed);
    }
    double began;
    memcpy(&began, state + step->offset, sizeof began);
    return deem_duration_is_over(run->elapsed - began, step->node->seconds) ? DEEM_SUCCESS
                                                                            : DEEM_RUNNING;
}

/* The time from which a wait with `carry` counts, if it starts now. */
static double carried_beginning(const deem_run *run, const unsigned char *lasting, double seconds) {
    timer_carry carry;
    memcpy(&carry, lasting, sizeof carry);
    if (!deem_tick_is_recent(run, carry.tick) || carry.due > run->elapsed) {
        return run->elapsed;
    }
    return carry.due > run->elapsed - seconds ? carry.due : run->elapsed - seconds;
}

/* For a wait with a formula, with `carry`, or with both. */
static deem_status tick_varying_wait(deem_run *run, const deem_tree_step *step,
                                     unsigned char *state, uint32_t cursor) {
    const deem_node *node = step->node;
    unsigned char *lasting = state + deem_lasting_offset(step);
    node_timer timer;
    if (cursor == 0) {
        timer.seconds = work_out_seconds(run, node);
        if (isnan(timer.seconds)) {
            return DEEM_FAILURE;
        }
        timer.began = node->carry ? carried_beginning(run, lasting, timer.seconds) : run->elapsed;
        memcpy(state + step->offset, &timer, sizeof timer);
    }
    memcpy(&timer, state + step->offset, sizeof timer);
    if (!deem_duration_is_over(run->elapsed - timer.began, timer.seconds)) {
        return DEEM_RUNNING;
    }
    if (node->carry) {
        timer_carry carry = {deem_run_ticks(run), timer.began + timer.seconds};
        memcpy(lasting, &carry, sizeof carry);
    }
    return DEEM_SUCCESS;
}

static deem_status tick_timeout(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                uint32_t cursor) {
    deem_status waited = step->node->seconds_formula ? tick_varying_wait(run, step, state, cursor)
                                                     : tick_plain_wait(run, step, state, cursor);
    if (waited != DEEM_RUNNING) {
        deem_stop_children(run, deem_live_children(step, state), state, DEEM_REASON_INTERRUPTED);
        return DEEM_FAILURE;
    }
    return deem_tick_child(run, step->with.children, state);
}

/* --- cooldown. Its timer is a mark of the agent's, and goes by the agent's clock. --- */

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

static bool cooldown_is_over(const deem_run *run, const deem_node *node, const deem_mark *mark) {
    return deem_duration_is_over(run->agent->clock - mark->at,
                                 node->seconds_formula ? mark->with.seconds : node->seconds);
}

/* False if memory is short. */
static bool begin_rest(deem_run *run, const deem_node *node) {
    double seconds = work_out_seconds(run, node);
    if (isnan(seconds)) {
        return true;
    }
    deem_mark *mark = obtain_cooldown_mark(run, node);
    if (mark) {
        mark->at = run->agent->clock;
        mark->with.seconds = node->seconds_formula ? seconds : 0;
    }
    return mark != NULL;
}

/* A child that is running goes on, even if another use of the same node has started the timer. */
static deem_status tick_cooldown(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                 uint32_t cursor) {
    const deem_node *node = step->node;
    if (cursor == 0) {
        const deem_mark *mark = obtain_cooldown_mark(run, node);
        if (!mark || !cooldown_is_over(run, node, mark)) {
            return DEEM_FAILURE;
        }
    }
    deem_status status = deem_tick_child(run, step->with.children, state);
    deem_ending other = status == DEEM_SUCCESS ? DEEM_ENDING_FAILURE : DEEM_ENDING_SUCCESS;
    if (status != DEEM_RUNNING && node->after != other && !begin_rest(run, node)) {
        return DEEM_FAILURE;
    }
    return status;
}

const deem_tree_step_type *deem_timer_step_type(const deem_node *node) {
    static const deem_tree_step_type cooldown = {.tick = tick_cooldown};
    /* Of each pair, the second is for a formula. */
    static const deem_tree_step_type waits[] = {
        {.tick = tick_plain_wait, .size = sizeof(double), .can_be_running = timer_can_be_running},
        {.tick = tick_varying_wait,
         .size = sizeof(node_timer),
         .can_be_running = timer_can_be_running}};
    static const deem_tree_step_type timeouts[] = {
        {.tick = tick_timeout, .size = sizeof(double), .can_be_running = timer_can_be_running},
        {.tick = tick_timeout, .size = sizeof(node_timer), .can_be_running = timer_can_be_running}};
    static const deem_tree_step_type carried_wait = {.tick = tick_varying_wait,
                                                     .size = sizeof(node_timer),
                                                     .can_be_running = timer_can_be_running,
                                                     .lasting_size = sizeof(timer_carry),
                                                     .can_last = carry_can_last};
    if (node->kind == DEEM_NODE_COOLDOWN) {
        return &cooldown;
    }
    if (node->carry) {
        return &carried_wait;
    }
    return &(node->kind == DEEM_NODE_WAIT ? waits : timeouts)[node->seconds_formula != NULL];
}
