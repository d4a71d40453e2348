/* The decide node. While it runs, its instance holds a decider for it; see agent/held.h. This file
   says when that decides, and the reasoner does the deciding, starting and ending, just as it does
   for an agent's own decider.

   The node's state is the agent's clock at its last decision, a double. */
#include "agent/slots.h"
#include "tree/steps.h"
#include "tree/tick.h"

/* Its lasting state. */
typedef struct inner_success {
    uint64_t tick; /* in which its latest instance succeeded; 0 if that has not */
    uint64_t option;
    uint64_t id;
} inner_success;

static double last_decision_time(const deem_tree_step *step, const unsigned char *state) {
    double time;
    memcpy(&time, state + step->offset, sizeof time);
    return time;
}

static bool decide_can_be_running(const deem_tree_step *step, const unsigned char *state) {
    return last_decision_time(step, state) < (double)INFINITY;
}

/* --- Ticking --- */

static bool is_due_to_decide(const deem_run *run, const deem_tree_step *step,
                             const unsigned char *state) {
    return (run->agent->flags & DEEM_AGENT_AWAKE) ||
           deem_duration_is_over(run->agent->clock - last_decision_time(step, state),
                                 step->node->profile->interval);
}

static void make_inner_decision(deem_run *inside, const deem_tree_step *step,
                                unsigned char *state) {
    unsigned char *lasting = state + deem_lasting_offset(step);
    inner_success success;
    memcpy(&success, lasting, sizeof success);
    if (deem_tick_is_recent(inside->outer, success.tick)) {
        deem_decider_set_succeeded(inside->decider, success.option, success.id);
    }
    double time = inside->inner_calls->decide(inside) ? inside->agent->clock : -(double)INFINITY;
    memcpy(state + step->offset, &time, sizeof time);
    inside->decider->succeeded = false;
    if (inside->decider->running) {
        memset(lasting, 0, sizeof success);
    }
}

static deem_status tick_inner_instance(deem_run *inside, const deem_tree_step *step,
                                       unsigned char *state) {
    deem_instance *instance = inside->decider->running;
    deem_run_call(inside, instance, NULL);
    instance->ran = inside->elapsed;
    deem_status status = deem_executor_tick(inside);
    if (status == DEEM_SUCCESS) {
        inner_success success = {deem_run_ticks(inside->outer), instance->option->hash,
                                 instance->context_id};
        memcpy(state + deem_lasting_offset(step), &success, sizeof success);
    }
    if (status != DEEM_RUNNING) {
        inside->inner_calls->end(
            inside, status == DEEM_SUCCESS ? DEEM_REASON_SUCCESS : DEEM_REASON_FAILURE, true);
    }
    return status;
}

static deem_status tick_decider(deem_run *inside, const deem_tree_step *step,
                                unsigned char *state) {
    const deem_decider *decider = inside->decider;
    if (decider->running) {
        inside->inner_calls->vet(inside);
    }
    if (!decider->running || (step->node->reactive && is_due_to_decide(inside, step, state))) {
        make_inner_decision(inside, step, state);
    }
    if (inside->agent->halted) {
        return DEEM_RUNNING;
    }
    return decider->running ? tick_inner_instance(inside, step, state) : DEEM_FAILURE;
}

/* A load limits the depth, but cannot know which trees produce_instance will choose. NULL after
   reporting an error. */
static deem_inner *open_inner(deem_run *run, const deem_node *node, uint32_t place) {
    size_t depth = 0;
    for (const deem_inner *above = run->inner; above; above = above->above) {
        depth++;
    }
    if (depth == DEEM_MAX_PROFILE_DEPTH) {
        run->on_error(run, DEEM_TREE_TOO_DEEP, node);
        return NULL;
    }
    deem_inner *inner = deem_add_inner(run->agent, run->pool, run->inner, run->instance, place);
    if (!inner) {
        run->on_error(run, DEEM_TREE_NO_MEMORY, node);
    }
    return inner;
}

static deem_status tick_decide(deem_run *run, const deem_tree_step *step, unsigned char *state,
                               uint32_t cursor) {
    (void)cursor;
    uint32_t place = deem_step_place(run, step, state);
    deem_inner *inner = deem_find_inner(run->instance, place);
    inner = inner ? inner : open_inner(run, step->node, place);
    if (!inner) {
        return DEEM_FAILURE;
    }
    deem_inner_set_step(inner, step);
    deem_run inside = deem_run_inside(run, inner);
    deem_status status = tick_decider(&inside, step, state);
    if (status != DEEM_RUNNING) {
        deem_remove_inner(run->agent, run->pool, inner);
    }
    return status;
}

/* --- Stopping --- */

/* An inner instance is suspended for as long as the agent's own instance around it is. */
static bool is_in_suspended_instance(const deem_run *run) {
    while (run->outer) {
        run = run->outer;
    }
    return run->instance != run->decider->running;
}

static void end_inner(deem_run *run, deem_inner *inner, deem_reason reason) {
    if (inner->decider.running) {
        deem_run inside = deem_run_inside(run, inner);
        run->inner_calls->end(&inside, reason, !is_in_suspended_instance(run));
    }
    deem_remove_inner(run->agent, run->pool, inner);
}

static void stop_decide(deem_run *run, const deem_tree_step *step, unsigned char *state,
                        deem_reason reason) {
    deem_inner *inner = deem_find_inner(run->instance, deem_step_place(run, step, state));
    if (inner && reason != DEEM_REASON_SUSPENDED) {
        end_inner(run, inner, reason);
    } else if (inner && inner->decider.running) {
        deem_run inside = deem_run_inside(run, inner);
        deem_run_call(&inside, inner->decider.running, NULL);
        deem_executor_stop(&inside, reason);
    }
}

static void end_inner_if_outdated(void *user, deem_inner *inner, const deem_args *args) {
    deem_run *run = user;
    deem_instance *instance = inner->decider.running;
    run->frame.args = args;
    if (!instance || instance->outdated) {
        end_inner(run, inner, DEEM_REASON_INTERRUPTED);
    } else {
        deem_run inside = deem_run_inside(run, inner);
        deem_run_call(&inside, instance, NULL);
        deem_executor_end_outdated(&inside);
    }
    run->frame.args = NULL;
}

void deem_executor_end_outdated(deem_run *run) {
    deem_executor_visit_started(
        run->instance, &(deem_started_visitor){.on_inner = end_inner_if_outdated, .user = run});
}

const deem_tree_step_type *deem_decide_step_type(void) {
    static const deem_tree_step_type decide = {.tick = tick_decide,
                                               .size = sizeof(double),
                                               .can_be_running = decide_can_be_running,
                                               .stop = stop_decide,
                                               .lasting_size = sizeof(inner_success)};
    return &decide;
}
