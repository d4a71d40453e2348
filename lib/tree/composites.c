/* Parallel, ping_pong, repeat and retry. */
#include "tree/steps.h"

deem_status deem_tick_parallel(deem_run *run, const deem_tree_step *step, unsigned char *state) {
    deem_tally tally = deem_tally_count(step, state);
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
        deem_status verdict = deem_tally_verdict(tally, step->node);
        if (verdict != DEEM_RUNNING) {
            deem_stop_children(run, deem_live_children(step, state), state,
                               DEEM_REASON_INTERRUPTED);
            return verdict;
        }
    }
    return DEEM_RUNNING;
}

deem_status deem_tick_ping_pong(deem_run *run, const deem_tree_step *step, unsigned char *state) {
    for (uint32_t ticked = 0; ticked < step->child_count; ticked++) {
        uint32_t place = deem_state_word(state + step->offset);
        deem_status status = deem_tick_child(run, deem_round_trip_child(step, place), state);
        if (status != DEEM_SUCCESS) {
            return status;
        }
        deem_state_set_word(state + step->offset, (place + 1) % deem_round_trip_length(step));
    }
    return DEEM_RUNNING;
}

deem_status deem_tick_loop(deem_run *run, const deem_tree_step *step, unsigned char *state) {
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
