/* Stopping what is running. Every way of stopping comes through here. */
#include "tree/steps.h"

static void stop_step(deem_run *run, const deem_tree_step *step, unsigned char *state,
                      deem_reason reason) {
    if (!deem_step_is_action(step)) {
        deem_stop_children(run, deem_live_children(step, state), state, reason);
        return;
    }
    if (deem_state_word(state) & DEEM_CURSOR_SUSPENDED) {
        return;
    }
    deem_state_set_word(state, step->number | DEEM_CURSOR_SUSPENDED);
    deem_enter_action(run, step, state);
    deem_finish_action(run, step, reason);
    run->frame.call.state = NULL;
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
        deem_push_args(run, step, &args);
    }
    stop_step(run, step, state, reason);
    run->frame.args = outer;
    if (!keeps_place) {
        deem_state_leave(step, state);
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

/* An inner step's child stands to the left of an outer step's, so it goes first. */
void deem_hand_over(deem_run *run) {
    const deem_args *args = run->frame.args;
    for (const deem_handover *handover = run->handovers; handover; handover = handover->outer) {
        run->frame.args = handover->args;
        deem_stop_children(run, (deem_strands){handover->child, 1}, handover->state,
                           DEEM_REASON_INTERRUPTED);
    }
    run->handovers = NULL;
    run->frame.args = args;
}

void deem_executor_stop(deem_run *run, deem_reason reason) {
    stop_strand(run, &run->instance->tree->program->root, deem_instance_state(run->instance),
                reason);
}
