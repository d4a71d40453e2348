/* What each kind of node does. To add one, write its tick and its type here, and name the type in
   deem_step_type_of(). */
#include "agent/marks.h"
#include "tree/steps.h"

/* --- do, with a named tree --- */

static deem_status tick_named_tree(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                   uint32_t cursor) {
    (void)cursor;
    return deem_tick_child(run, step->with.children, state);
}

/* --- check --- */

static deem_status tick_check(deem_run *run, const deem_tree_step *step, unsigned char *state,
                              uint32_t cursor) {
    (void)state;
    (void)cursor;
    const deem_node *node = step->node;
    const deem_operand *operand = &node->check.operand;
    deem_input_subject subject = {run->agent,  run->instance->option, run->elapsed,
                                  &run->frame, &run->agent->random,   true};
    float raw = run->read(operand->input, &subject);
    float value = deem_operand_apply(operand, raw);
    if (isnan(value)) {
        run->on_error(run, DEEM_TREE_BAD_INPUT, node);
    }
    bool passed = !isnan(value) && deem_bounds_pass(&node->check.bounds, value);
    if (DEEM_UNLIKELY(run->on_check)) {
        run->on_check(run, node, raw, passed);
    }
    return passed ? DEEM_SUCCESS : DEEM_FAILURE;
}

/* --- wait and timeout. Their state is the instance's time at their first tick, a double. That
   time stands still while the instance is suspended. --- */

static double timer_began(const deem_tree_step *step, const unsigned char *state) {
    double time;
    memcpy(&time, state + step->offset, sizeof time);
    return time;
}

static bool timer_can_be_running(const deem_tree_step *step, const unsigned char *state) {
    return isfinite(timer_began(step, state));
}

static deem_status tick_wait(deem_run *run, const deem_tree_step *step, unsigned char *state,
                             uint32_t cursor) {
    if (cursor == 0) {
        memcpy(state + step->offset, &run->elapsed, sizeof run->elapsed);
    }
    double waited = run->elapsed - timer_began(step, state);
    return deem_span_is_over(waited, step->node->seconds) ? DEEM_SUCCESS : DEEM_RUNNING;
}

static deem_status tick_timeout(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                uint32_t cursor) {
    if (tick_wait(run, step, state, cursor) == DEEM_SUCCESS) {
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

/* A child that is running goes on, even if another use of the same node has started the timer. */
static deem_status tick_cooldown(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                 uint32_t cursor) {
    if (cursor == 0) {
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

/* --- force --- */

static deem_status tick_force(deem_run *run, const deem_tree_step *step, unsigned char *state,
                              uint32_t cursor) {
    (void)cursor;
    if (deem_tick_child(run, step->with.children, state) == DEEM_RUNNING) {
        return DEEM_RUNNING;
    }
    return step->node->result == DEEM_ENDING_SUCCESS ? DEEM_SUCCESS : DEEM_FAILURE;
}

/* --- A reactive sequence or selector. Its state is the number of its running child, from 1. --- */

static bool reactive_can_be_running(const deem_tree_step *step, const unsigned char *state) {
    uint32_t number = deem_state_word(state + step->offset);
    for (uint32_t i = 0; i < step->child_count; i++) {
        bool runs = deem_state_word(state + step->with.children[i].offset) != 0;
        if (runs != (i + 1 == number)) {
            return false;
        }
    }
    return number >= 1 && number <= step->child_count;
}

/* --- parallel. The cursor of a child that has ended says how. --- */

typedef struct parallel_tally {
    uint32_t successes;
    uint32_t failures;
} parallel_tally;

static parallel_tally count_ended_children(const deem_tree_step *step, const unsigned char *state) {
    parallel_tally tally = {0, 0};
    for (uint32_t i = 0; i < step->child_count; i++) {
        uint32_t cursor = deem_state_word(state + step->with.children[i].offset);
        tally.successes += cursor == DEEM_CURSOR_SUCCEEDED;
        tally.failures += cursor == DEEM_CURSOR_FAILED;
    }
    return tally;
}

static deem_status parallel_status(parallel_tally tally, const deem_node *parallel) {
    if (tally.successes >= parallel->succeed) {
        return DEEM_SUCCESS;
    }
    bool out_of_reach = parallel->child_count - tally.failures < parallel->succeed;
    return tally.failures >= parallel->fail || out_of_reach ? DEEM_FAILURE : DEEM_RUNNING;
}

static bool parallel_can_be_running(const deem_tree_step *step, const unsigned char *state) {
    return parallel_status(count_ended_children(step, state), step->node) == DEEM_RUNNING;
}

static deem_status tick_parallel(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                 uint32_t cursor) {
    (void)cursor;
    parallel_tally tally = count_ended_children(step, state);
    for (uint32_t i = 0; i < step->child_count; i++) {
        const deem_strand *child = &step->with.children[i];
        if (deem_state_word(state + child->offset) & (DEEM_CURSOR_SUCCEEDED | DEEM_CURSOR_FAILED)) {
            continue;
        }
        deem_status status = deem_tick_child(run, child, state);
        if (status == DEEM_RUNNING) {
            continue;
        }
        deem_state_set_word(state + child->offset,
                            status == DEEM_SUCCESS ? DEEM_CURSOR_SUCCEEDED : DEEM_CURSOR_FAILED);
        tally.successes += status == DEEM_SUCCESS;
        tally.failures += status == DEEM_FAILURE;
        deem_status verdict = parallel_status(tally, step->node);
        if (verdict != DEEM_RUNNING) {
            deem_stop_children(run, deem_live_children(step, state), state,
                               DEEM_REASON_INTERRUPTED);
            return verdict;
        }
    }
    return DEEM_RUNNING;
}

/* --- ping_pong. Its state is its place in the round trip over its children and back. --- */

static uint32_t round_trip_length(const deem_tree_step *step) {
    return step->child_count > 1 ? 2 * (step->child_count - 1) : 1;
}

static const deem_strand *ping_pong_child(const deem_tree_step *step, const unsigned char *state) {
    uint32_t place = deem_state_word(state + step->offset);
    return &step->with
                .children[place < step->child_count ? place : round_trip_length(step) - place];
}

static bool ping_pong_can_be_running(const deem_tree_step *step, const unsigned char *state) {
    return deem_state_word(state + step->offset) < round_trip_length(step);
}

static deem_status tick_ping_pong(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                  uint32_t cursor) {
    (void)cursor;
    for (uint32_t ticked = 0; ticked < step->child_count; ticked++) {
        deem_status status = deem_tick_child(run, ping_pong_child(step, state), state);
        if (status != DEEM_SUCCESS) {
            return status;
        }
        uint32_t place = deem_state_word(state + step->offset);
        deem_state_set_word(state + step->offset, (place + 1) % round_trip_length(step));
    }
    return DEEM_RUNNING;
}

/* --- repeat and retry. Their state is the rounds so far, or 0 if they have no `times`. --- */

static bool loop_can_be_running(const deem_tree_step *step, const unsigned char *state) {
    uint32_t rounds = deem_state_word(state + step->offset);
    return rounds == 0 || rounds < step->node->times;
}

static deem_status tick_loop(deem_run *run, const deem_tree_step *step, unsigned char *state,
                             uint32_t cursor) {
    (void)cursor;
    const deem_node *node = step->node;
    const deem_status again = node->kind == DEEM_NODE_REPEAT ? DEEM_SUCCESS : DEEM_FAILURE;
    const deem_strand *child = step->with.children;
    bool was_running = deem_state_word(state + child->offset) != 0;
    for (int rounds_left = was_running ? 2 : 1; rounds_left > 0; rounds_left--) {
        deem_status status = deem_tick_child(run, child, state);
        if (status != again) {
            return status;
        }
        if (node->times) {
            uint32_t rounds = deem_state_word(state + step->offset) + 1;
            if (rounds == node->times) {
                return status;
            }
            deem_state_set_word(state + step->offset, rounds);
        }
    }
    return DEEM_RUNNING;
}

/* --- The types --- */

const deem_tree_step_type *deem_step_type_of(const deem_node *node) {
    static const deem_tree_step_type instant = {.tick = deem_tick_instant};
    static const deem_tree_step_type action = {.tick = deem_tick_action};
    static const deem_tree_step_type named_tree = {.tick = tick_named_tree};
    static const deem_tree_step_type check = {.tick = tick_check};
    static const deem_tree_step_type together = {.tick = deem_tick_together};
    static const deem_tree_step_type cooldown = {.tick = tick_cooldown};
    static const deem_tree_step_type force = {.tick = tick_force};
    static const deem_tree_step_type wait = {tick_wait, sizeof(double), timer_can_be_running, NULL};
    static const deem_tree_step_type timeout = {tick_timeout, sizeof(double), timer_can_be_running,
                                                NULL};
    static const deem_tree_step_type reactive = {deem_tick_reactive, sizeof(uint32_t),
                                                 reactive_can_be_running, NULL};
    static const deem_tree_step_type parallel = {tick_parallel, 0, parallel_can_be_running, NULL};
    static const deem_tree_step_type loop = {tick_loop, sizeof(uint32_t), loop_can_be_running,
                                             NULL};
    static const deem_tree_step_type ping_pong = {tick_ping_pong, sizeof(uint32_t),
                                                  ping_pong_can_be_running, ping_pong_child};
    switch (node->kind) {
    case DEEM_NODE_DO:
        return !node->leaf ? &named_tree : node->leaf->run ? &instant : &action;
    case DEEM_NODE_CHECK:
        return &check;
    case DEEM_NODE_WAIT:
        return &wait;
    case DEEM_NODE_TIMEOUT:
        return &timeout;
    case DEEM_NODE_COOLDOWN:
        return &cooldown;
    case DEEM_NODE_FORCE:
        return &force;
    case DEEM_NODE_PARALLEL:
        return &parallel;
    case DEEM_NODE_TOGETHER:
        return &together;
    case DEEM_NODE_PING_PONG:
        return &ping_pong;
    case DEEM_NODE_REPEAT:
    case DEEM_NODE_RETRY:
        return &loop;
    case DEEM_NODE_SEQUENCE:
    case DEEM_NODE_SELECTOR:
        return node->reactive && node->child_count > 0 ? &reactive : NULL;
    case DEEM_NODE_IF:
    case DEEM_NODE_NOT:
        break;
    }
    return NULL;
}
