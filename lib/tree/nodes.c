/* What each kind of node does, but for those of timers.c, values.c and decide.c. To add one, write
   its tick and its type, and name the type in deem_step_type_of(). */
#include "base/hash.h"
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
    float raw = deem_run_read(run, operand->input);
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

/* --- force --- */

static deem_status tick_force(deem_run *run, const deem_tree_step *step, unsigned char *state,
                              uint32_t cursor) {
    (void)cursor;
    if (deem_tick_child(run, step->with.children, state) == DEEM_RUNNING) {
        return DEEM_RUNNING;
    }
    return step->node->result == DEEM_ENDING_SUCCESS ? DEEM_SUCCESS : DEEM_FAILURE;
}

/* --- random, and a sequence with memory. Each keeps the index of the child that it is at: the
   first as its state, and the second as its lasting state. --- */

static const deem_strand *indexed_child(const deem_tree_step *step, const unsigned char *state) {
    return &step->with.children[deem_state_word(state + step->offset)];
}

static bool child_index_is_valid(const deem_tree_step *step, const unsigned char *state) {
    return deem_state_word(state + step->offset) < step->child_count;
}

/* Each child in turn takes the place of the one drawn so far, with its share of the weight so far.
   That works each formula out once, and keeps none. False if every weight is 0. */
static bool draw_child(deem_run *run, const deem_tree_step *step, unsigned char *state) {
    double total = 0;
    for (uint32_t i = 0; i < step->child_count; i++) {
        const deem_weight *written = &step->node->weights[i];
        float weight = written->formula ? deem_run_read(run, written->formula) : written->number;
        if (!(weight > 0 && isfinite(weight))) {
            continue;
        }
        bool is_first = total == 0;
        total += (double)weight;
        if (is_first || deem_random_unit(&run->agent->random) * total < (double)weight) {
            deem_state_set_word(state + step->offset, i);
        }
    }
    return total > 0;
}

static deem_status tick_random(deem_run *run, const deem_tree_step *step, unsigned char *state,
                               uint32_t cursor) {
    if (cursor == 0 && !draw_child(run, step, state)) {
        return DEEM_FAILURE;
    }
    return deem_tick_child(run, indexed_child(step, state), state);
}

static deem_status tick_memory(deem_run *run, const deem_tree_step *step, unsigned char *state,
                               uint32_t cursor) {
    (void)cursor;
    for (uint32_t index = deem_state_word(state + step->offset); index < step->child_count;) {
        deem_status status = deem_tick_child(run, &step->with.children[index], state);
        if (status != DEEM_SUCCESS) {
            return status;
        }
        deem_state_set_word(state + step->offset, ++index % step->child_count);
    }
    return DEEM_SUCCESS;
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

static const deem_tree_step_type *list_step_type(const deem_node *node) {
    static const deem_tree_step_type reactive = {.tick = deem_tick_reactive,
                                                 .size = sizeof(uint32_t),
                                                 .can_be_running = reactive_can_be_running};
    static const deem_tree_step_type memory = {.tick = tick_memory,
                                               .current_child = indexed_child,
                                               .lasting_size = sizeof(uint32_t),
                                               .can_last = child_index_is_valid};
    if (deem_node_is_reactive_list(node)) {
        return &reactive;
    }
    return node->memory && node->child_count > 0 ? &memory : NULL;
}

const deem_tree_step_type *deem_step_type_of(const deem_node *node) {
    static const deem_tree_step_type instant = {.tick = deem_tick_instant};
    static const deem_tree_step_type action = {.tick = deem_tick_action};
    static const deem_tree_step_type named_tree = {.tick = tick_named_tree};
    static const deem_tree_step_type check = {.tick = tick_check};
    static const deem_tree_step_type together = {.tick = deem_tick_together};
    static const deem_tree_step_type force = {.tick = tick_force};
    static const deem_tree_step_type parallel = {.tick = tick_parallel,
                                                 .can_be_running = parallel_can_be_running};
    static const deem_tree_step_type loop = {
        .tick = tick_loop, .size = sizeof(uint32_t), .can_be_running = loop_can_be_running};
    static const deem_tree_step_type ping_pong = {.tick = tick_ping_pong,
                                                  .size = sizeof(uint32_t),
                                                  .can_be_running = ping_pong_can_be_running,
                                                  .current_child = ping_pong_child};
    static const deem_tree_step_type drawn = {.tick = tick_random,
                                              .size = sizeof(uint32_t),
                                              .can_be_running = child_index_is_valid,
                                              .current_child = indexed_child};
    switch (node->kind) {
    case DEEM_NODE_DO:
        return !node->leaf ? &named_tree : node->leaf->run ? &instant : &action;
    case DEEM_NODE_CHECK:
        return &check;
    case DEEM_NODE_WAIT:
    case DEEM_NODE_TIMEOUT:
    case DEEM_NODE_COOLDOWN:
        return deem_timer_step_type(node);
    case DEEM_NODE_FORCE:
        return &force;
    case DEEM_NODE_RANDOM:
        return &drawn;
    case DEEM_NODE_SET:
        return deem_set_step_type();
    case DEEM_NODE_DECIDE:
        return deem_decide_step_type();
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
        return list_step_type(node);
    case DEEM_NODE_IF:
    case DEEM_NODE_NOT:
        break;
    }
    return NULL;
}
