/* Judging state that comes from outside. The walk meets the parts of the state in rising order, and
   every byte between them must be zero. */
#include "tree/executor.h"
#include "tree/state.h"
#include <math.h>

typedef struct state_audit {
    const unsigned char *unseen;
    bool suspended;
} state_audit;

static bool audit_strand(state_audit *audit, const deem_strand *strand, const unsigned char *state,
                         bool in_parallel);

/* Accounts for `size` bytes at `at`, and says whether those skipped to get there are zero. */
static bool audit_part(state_audit *audit, const unsigned char *at, size_t size) {
    for (; audit->unseen < at; audit->unseen++) {
        if (*audit->unseen) {
            return false;
        }
    }
    audit->unseen = at + size;
    return true;
}

static bool only_child_runs(const deem_tree_step *step, const unsigned char *state,
                            uint32_t number) {
    for (uint32_t i = 0; i < step->child_count; i++) {
        bool runs = deem_state_word(state + step->with.children[i].offset) != 0;
        if (runs != (i + 1 == number)) {
            return false;
        }
    }
    return number >= 1 && number <= step->child_count;
}

static bool step_can_be_running(const state_audit *audit, const deem_tree_step *step,
                                const unsigned char *state) {
    bool suspended = deem_state_word(state) & DEEM_CURSOR_SUSPENDED;
    if (deem_step_is_action(step)) {
        return suspended || !audit->suspended;
    }
    if (suspended) {
        return false;
    }
    const unsigned char *own = state + step->offset;
    switch (step->kind) {
    case DEEM_STEP_WAIT:
    case DEEM_STEP_TIMEOUT:
        return isfinite(deem_state_time(own));
    case DEEM_STEP_REACTIVE:
        return only_child_runs(step, state, deem_state_word(own));
    case DEEM_STEP_PARALLEL:
        return deem_tally_verdict(deem_tally_count(step, state), step->node) == DEEM_RUNNING;
    case DEEM_STEP_PING_PONG:
        return deem_state_word(own) < deem_round_trip_length(step);
    case DEEM_STEP_LOOP:
        return deem_state_word(own) == 0 || deem_state_word(own) < step->node->times;
    default:
        return step->child_count > 0;
    }
}

static bool audit_step(state_audit *audit, const deem_tree_step *step, const unsigned char *state) {
    if (!step_can_be_running(audit, step, state) ||
        !audit_part(audit, state + step->offset, step->size)) {
        return false;
    }
    deem_strands children = deem_live_children(step, state);
    for (uint32_t i = 0; i < children.count; i++) {
        const deem_strand *child = &children.first[i];
        if (!audit_strand(audit, child, state + child->offset, step->kind == DEEM_STEP_PARALLEL)) {
            return false;
        }
    }
    return true;
}

static bool audit_strand(state_audit *audit, const deem_strand *strand, const unsigned char *state,
                         bool in_parallel) {
    if (!audit_part(audit, state, DEEM_CURSOR_SIZE)) {
        return false;
    }
    uint32_t cursor = deem_state_word(state);
    if (cursor == DEEM_CURSOR_SUCCEEDED || cursor == DEEM_CURSOR_FAILED) {
        return in_parallel;
    }
    uint32_t number = cursor & ~(uint32_t)DEEM_CURSOR_SUSPENDED;
    if (number == 0 || number > strand->step_count) {
        return cursor == 0;
    }
    return audit_step(audit, deem_cursor_step(strand, cursor), state);
}

bool deem_executor_state_is_valid(const deem_tree *tree, const unsigned char *state,
                                  bool suspended) {
    state_audit audit = {state, suspended};
    return audit_strand(&audit, &tree->program->root, state, false) &&
           audit_part(&audit, state + tree->state_size, 0);
}
