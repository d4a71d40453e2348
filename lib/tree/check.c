/* The check node. */
#include "tree/steps.h"
#include <math.h>

static float read_for_check(deem_run *run, const deem_model_input *read) {
    switch (read->kind) {
    case DEEM_INPUT_CONTEXT:
        return deem_frame_raw(&run->frame, read->key);
    case DEEM_INPUT_AGENT:
        return deem_value_raw(deem_board_read(&run->agent->board, read->key));
    case DEEM_INPUT_RUNNING:
        return deem_seconds_raw(run->elapsed);
    case DEEM_INPUT_SINCE_ENDED:
        return deem_time_since_ended(run->agent, run->instance->option);
    default:
        return run->ask(run, read->input);
    }
}

deem_status deem_tick_check(deem_run *run, const deem_node *node) {
    const deem_operand *operand = &node->check.operand;
    float raw = read_for_check(run, operand->read);
    if (operand->has_default && deem_raw_is(raw, DEEM_RAW_MISSING)) {
        raw = operand->fallback;
    }
    if (isnan(raw)) {
        run->on_error(run, DEEM_TREE_BAD_INPUT, node);
        return DEEM_FAILURE;
    }
    return deem_bounds_pass(&node->check.bounds, raw) ? DEEM_SUCCESS : DEEM_FAILURE;
}
