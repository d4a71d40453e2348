/* The nodes that hand values on: `set`, and the `bind` of a `do`. */
#include "model/formula.h"
#include "tree/steps.h"

static deem_value work_out_value(deem_run *run, const deem_model_input *formula) {
    deem_input_subject subject = deem_run_subject(run);
    return run->read_value(formula, &subject);
}

/* --- set --- */

static deem_status tick_set(deem_run *run, const deem_tree_step *step, unsigned char *state,
                            uint32_t cursor) {
    (void)state;
    (void)cursor;
    const deem_assignment *set = step->node->set;
    deem_blackboard *board =
        set->target->kind == DEEM_INPUT_AGENT ? &run->agent->board : &run->instance->parameters;
    deem_value value = set->formula ? work_out_value(run, set->formula) : set->value;
    if (!deem_value_is_sound(&value)) {
        run->on_error(run, DEEM_TREE_BAD_INPUT, step->node);
        return DEEM_FAILURE;
    }
    if (value.type == DEEM_TYPE_INT) {
        float number = deem_value_raw(&value);
        deem_value_wrap(&value, DEEM_TYPE_FLOAT, &number);
    }
    if (value.type == DEEM_TYPE_NONE) {
        deem_board_erase(board, set->target->key);
    } else if (!deem_board_put(board, set->target->key, &value)) {
        run->on_error(run, DEEM_TREE_NO_MEMORY, step->node);
        return DEEM_FAILURE;
    }
    return DEEM_SUCCESS;
}

const deem_tree_step_type *deem_set_step_type(void) {
    static const deem_tree_step_type set = {.tick = tick_set};
    return &set;
}

/* --- bind. Its one child is its own node, without the bind. The instance holds copies of the
   values, so that a leaf may overwrite a string that was bound, and so that a `finish` which is
   called between ticks sees what the last update saw. --- */

static bool is_just_an_input(const deem_model_input *input) {
    while (input->formula && input->formula->step_count == 1 && input->formula->operand_count > 0) {
        input = input->formula->operands->input;
    }
    return !input->formula;
}

static deem_value work_out_bound_value(deem_run *run, const deem_model_input *formula) {
    deem_value value = work_out_value(run, formula);
    /* As in `args`, a whole number is kept as an int, which can be read as a float too. */
    if (value.type == DEEM_TYPE_FLOAT && fabsf(value.as.number) <= 0x1p53F &&
        floorf(value.as.number) == value.as.number && !is_just_an_input(formula)) {
        deem_value_wrap(&value, DEEM_TYPE_INT, &(int64_t){(int64_t)value.as.number});
    }
    return value;
}

/* False, with the values as they were, if memory is short. */
static bool bind_afresh(deem_run *run, const deem_node *node, deem_bound_args *bound) {
    deem_blackboard values = {.store = bound->values.store};
    for (const deem_bind *bind = node->binds; bind < node->binds + node->bind_count; bind++) {
        deem_value value = work_out_bound_value(run, bind->formula);
        if (deem_value_is_sound(&value) && !deem_board_put(&values, bind->key, &value)) {
            deem_board_free(&values);
            return false;
        }
    }
    deem_board_free(&bound->values);
    bound->values = values;
    return true;
}

static void stop_bind(deem_run *run, const deem_tree_step *step, unsigned char *state,
                      deem_reason reason) {
    deem_bound_args *bound = deem_find_bound_args(run->instance, deem_step_place(run, step, state));
    deem_args args = deem_args_with_bound(bound, run->frame.args);
    run->frame.args = &args;
    deem_stop_children(run, deem_live_children(step, state), state, reason);
    run->frame.args = args.outer;
    if (bound && reason != DEEM_REASON_SUSPENDED) {
        deem_remove_bound_args(run->pool, run->instance, bound);
    }
}

static deem_status tick_bind(deem_run *run, const deem_tree_step *step, unsigned char *state,
                             uint32_t cursor) {
    (void)cursor;
    uint32_t place = deem_step_place(run, step, state);
    deem_bound_args *bound = deem_find_bound_args(run->instance, place);
    bound = bound ? bound : deem_add_bound_args(run->pool, run->instance, place);
    if (!bound || !bind_afresh(run, step->node, bound)) {
        run->on_error(run, DEEM_TREE_NO_MEMORY, step->node);
        stop_bind(run, step, state, DEEM_REASON_INTERRUPTED);
        return DEEM_FAILURE;
    }
    deem_args args = deem_args_with_bound(bound, run->frame.args);
    run->frame.args = &args;
    deem_status status = deem_tick_child(run, step->with.children, state);
    run->frame.args = args.outer;
    if (status != DEEM_RUNNING) {
        deem_remove_bound_args(run->pool, run->instance, bound);
    }
    return status;
}

const deem_tree_step_type *deem_bind_step_type(void) {
    static const deem_tree_step_type bind = {.tick = tick_bind, .stop = stop_bind};
    return &bind;
}
