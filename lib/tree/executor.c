/* The path that every tick takes, along a strand and into its leaves, and the stopping of what it
   has started. */
#include "tree/steps.h"
#include "tree/tick.h"

/* A stop_first step that is ticking children before its running one, which must stop before any
   action starts. It lives on the stack, linked to those of the steps above, which may be in outer
   instances. */
typedef struct deem_handover {
    deem_run *run;
    const deem_strand *child;
    unsigned char *state;
    const deem_args *args;
    struct deem_handover *outer;
} deem_handover;

/* Puts a step's args, held in `args`, in front of those above it. */
static inline void push_args(deem_run *run, const deem_tree_step *step, deem_args *args) {
    *args = (deem_args){step->node->args, step->node->arg_count, run->frame.args};
    run->frame.args = args;
}

/* Points the call at an action, until call.state is cleared again. */
static inline void enter_action(deem_run *run, const deem_tree_step *step, unsigned char *state) {
    run->frame.call.user = step->user;
    run->frame.call.state = step->size ? state + step->offset : NULL;
}

static inline void finish_action(deem_run *run, const deem_tree_step *step, deem_reason reason) {
    if (step->finish) {
        DEEM_CALL_GAME(step->finish(&run->frame.call, reason));
    }
    if (DEEM_UNLIKELY(run->on_leaf)) {
        run->on_leaf(run, DEEM_LEAF_FINISHED, step->node, reason);
    }
}

static void drop_action(deem_run *run, const deem_leaf *leaf, unsigned char *own_state) {
    run->frame.call.user = leaf->action.user;
    run->frame.call.state = own_state;
    DEEM_CALL_GAME(leaf->action.drop(&run->frame.call));
    run->frame.call.state = NULL;
}

/* --- Stopping. Every way of stopping comes through here. --- */

static inline void stop_below(deem_run *run, const deem_tree_step *step, unsigned char *state,
                              deem_reason reason) {
    if (DEEM_UNLIKELY(step->type->stop)) {
        step->type->stop(run, step, state, reason);
    } else {
        deem_stop_children(run, deem_live_children(step, state), state, reason);
    }
}

static void stop_strand(deem_run *run, const deem_strand *strand, unsigned char *state,
                        deem_reason reason) {
    uint32_t cursor = deem_state_word(state);
    bool keeps_place = reason == DEEM_REASON_SUSPENDED;
    if (!(cursor & DEEM_CURSOR_NUMBER)) {
        deem_state_set_word(state, keeps_place ? cursor : 0);
        return;
    }
    const deem_tree_step *step = deem_cursor_step(strand, cursor);
    const deem_args *outer = run->frame.args;
    deem_args args;
    if (step->has_args) {
        push_args(run, step, &args);
    }
    if (!deem_step_is_action(step)) {
        stop_below(run, step, state, reason);
    } else if (!(cursor & DEEM_CURSOR_SUSPENDED)) {
        deem_state_set_word(state, cursor | DEEM_CURSOR_SUSPENDED);
        enter_action(run, step, state);
        finish_action(run, step, reason);
        run->frame.call.state = NULL;
    } else if (!keeps_place && deem_step_needs_drop(step, state)) {
        drop_action(run, step->node->leaf, state + step->offset);
    }
    run->frame.args = outer;
    if (!keeps_place) {
        deem_leave_step(step, state);
    }
}

void deem_stop_children(deem_run *run, deem_strands children, unsigned char *state,
                        deem_reason reason) {
    for (uint32_t i = 0; i < children.count; i++) {
        const deem_strand *child = &children.first[i];
        if (deem_state_word(state + child->offset)) {
            stop_strand(run, child, state + child->offset, reason);
        }
    }
}

/* Stops the child of every handover, and has this run forget them all; an outer run finds them
 * stopped already. An inner step's child stands to the left of an outer step's, so it goes first.
 */
static void hand_over(deem_run *run) {
    for (const deem_handover *handover = run->handovers; handover; handover = handover->outer) {
        deem_frame *frame = &handover->run->frame;
        const deem_args *args = frame->args;
        frame->args = handover->args;
        deem_stop_children(handover->run, (deem_strands){handover->child, 1}, handover->state,
                           DEEM_REASON_INTERRUPTED);
        frame->args = args;
    }
    run->handovers = NULL;
}

static void count_tick(const deem_run *run) {
    uint64_t ticks = deem_run_ticks(run) + 1;
    memcpy(deem_run_tick_counter(run), &ticks, sizeof ticks);
}

void deem_executor_stop(deem_run *run, deem_reason reason) {
    const deem_compiled_tree *program = run->instance->tree->program;
    /* The instance is going to miss a tick, so what succeeded in its last will not be recent. */
    if (DEEM_UNLIKELY(program->lasts) && reason == DEEM_REASON_SUSPENDED) {
        count_tick(run);
    }
    stop_strand(run, &program->root, deem_instance_state(run->instance), reason);
}

static void drop_visited_action(void *user, const deem_leaf *leaf, size_t offset,
                                const deem_args *args) {
    deem_run *run = user;
    run->frame.args = args;
    drop_action(run, leaf, deem_instance_state(run->instance) + offset);
    run->frame.args = NULL;
}

static void drop_in_inner(void *user, deem_inner *inner, const deem_args *args) {
    deem_run *run = user;
    if (inner->decider.running) {
        run->frame.args = args;
        deem_run inside = deem_run_inside(run, inner);
        deem_executor_drop(&inside, inner->decider.running);
        run->frame.args = NULL;
    }
}

void deem_executor_drop(deem_run *run, deem_instance *instance) {
    deem_run_call(run, instance, NULL);
    deem_executor_visit_started(instance, &(deem_started_visitor){.on_inner = drop_in_inner,
                                                                  .on_drop = drop_visited_action,
                                                                  .user = run});
}

/* --- Ticking --- */

/* Its loop over instants is slower where it straddles two cache lines, so the short functions that
   inline it have DEEM_ALIGNED_LOOPS. */
DEEM_ALWAYS_INLINE deem_status run_strand(deem_run *run, const deem_strand *strand,
                                          unsigned char *state);

/* A branch beats indexing by the result: the processor can run ahead of it, and learns sooner when
   it guessed wrong. The hint is there to keep the compiler from removing the branch. */
DEEM_ALWAYS_INLINE const deem_tree_step *step_after_instant(deem_run *run,
                                                            const deem_tree_step *step) {
    run->frame.call.user = step->user;
    if (DEEM_UNLIKELY(!DEEM_CALL_GAME_UNSWITCHED(step->with.run(&run->frame.call)))) {
        return step->next[DEEM_FAILURE];
    }
    return step->next[DEEM_SUCCESS];
}

DEEM_ALWAYS_INLINE void start_action(deem_run *run, const deem_tree_step *step, bool resumed) {
    if (DEEM_UNLIKELY(run->on_leaf)) {
        run->on_leaf(run, DEEM_LEAF_STARTED, step->node, DEEM_REASON_SUCCESS);
    }
    if (step->start) {
        run->frame.call.resumed = resumed;
        DEEM_CALL_GAME(step->start(&run->frame.call));
        run->frame.call.resumed = false;
    }
}

deem_status deem_tick_instant(deem_run *run, const deem_tree_step *step, unsigned char *state,
                              uint32_t cursor) {
    (void)state;
    (void)cursor;
    run->frame.call.user = step->user;
    return DEEM_CALL_GAME(step->with.run(&run->frame.call)) ? DEEM_SUCCESS : DEEM_FAILURE;
}

deem_status deem_tick_action(deem_run *run, const deem_tree_step *step, unsigned char *state,
                             uint32_t cursor) {
    bool starting = cursor != step->number;
    if (starting && run->handovers) {
        hand_over(run);
        if (run->agent->halted) {
            deem_state_set_word(state, step->number | DEEM_CURSOR_SUSPENDED);
            return DEEM_RUNNING;
        }
    }
    enter_action(run, step, state);
    if (starting) {
        start_action(run, step, cursor != 0);
    }
    deem_status status = run->agent->halted ? DEEM_RUNNING : deem_update_action(run, step);
    if (status != DEEM_RUNNING) {
        finish_action(run, step,
                      status == DEEM_SUCCESS ? DEEM_REASON_SUCCESS : DEEM_REASON_FAILURE);
    }
    run->frame.call.state = NULL;
    return status;
}

DEEM_ALIGNED_LOOPS deem_status deem_tick_together(deem_run *run, const deem_tree_step *step,
                                                  unsigned char *state, uint32_t cursor) {
    (void)cursor;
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
    deem_handover handover = {run, &step->with.children[running], state, run->frame.args,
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

deem_status deem_tick_reactive(deem_run *run, const deem_tree_step *step, unsigned char *state,
                               uint32_t cursor) {
    (void)cursor;
    uint32_t running_number = deem_state_word(state + step->offset);
    uint32_t index = 0;
    if ((running_number > 1 && reconsider(run, step, state, &index, running_number - 1)) ||
        react_until(run, step, state, &index, step->child_count)) {
        deem_state_set_word(state + step->offset, index + 1);
        return DEEM_RUNNING;
    }
    return (deem_status)(index - step->child_count);
}

deem_status deem_tick_with_args(deem_run *run, const deem_tree_step *step, unsigned char *state,
                                uint32_t cursor) {
    deem_args args;
    push_args(run, step, &args);
    deem_status status = step->type->tick(run, step, state, cursor);
    run->frame.args = args.outer;
    return status;
}

DEEM_ALWAYS_INLINE deem_status run_strand(deem_run *run, const deem_strand *strand,
                                          unsigned char *state) {
    const deem_agent_state *agent = run->agent;
    uint32_t cursor = deem_state_word(state);
    const deem_tree_step *step =
        DEEM_UNLIKELY(cursor) ? deem_cursor_step(strand, cursor) : strand->entry;
    while (!DEEM_UNLIKELY(agent->halted)) {
        if (DEEM_LIKELY(step->kind == DEEM_STEP_BARE_INSTANT)) {
            if (DEEM_UNLIKELY(DEEM_FLOAT_MAY_SWITCH)) {
                step = step->next[deem_tick_instant(run, step, state, 0)];
                continue;
            }
            do {
                step = step_after_instant(run, step);
                if (DEEM_UNLIKELY(agent->halted)) {
                    return DEEM_RUNNING;
                }
            } while (DEEM_LIKELY(step->kind == DEEM_STEP_BARE_INSTANT));
        }
        if (step->kind == DEEM_STEP_FAILED || step->kind == DEEM_STEP_SUCCEEDED) {
            return (deem_status)step->kind;
        }
        deem_status status = deem_run_step(run, step, state);
        if (status == DEEM_RUNNING) {
            break;
        }
        step = step->next[status];
    }
    return DEEM_RUNNING;
}

DEEM_ALIGNED_LOOPS deem_status deem_tick_child(deem_run *run, const deem_strand *child,
                                               unsigned char *state) {
    return run_strand(run, child, state + child->offset);
}

DEEM_ALIGNED_LOOPS deem_status deem_tick_root(deem_run *run, const deem_compiled_tree *program,
                                              unsigned char *state) {
    if (DEEM_UNLIKELY(program->lasts)) {
        count_tick(run);
    }
    return run_strand(run, &program->root, state);
}
