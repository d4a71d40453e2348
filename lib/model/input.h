/* An input as the model reads it. */
#ifndef DEEM_MODEL_INPUT_H
#define DEEM_MODEL_INPUT_H

#include "base/faults.h"
#include "blackboard/value.h"
#include "simd/kernels.h"
#include <deem/input.h>

/* These values feed the hashes that snapshots and traces store: never change one. */
typedef enum deem_input_kind {
    DEEM_INPUT_CONTEXT = 0,
    DEEM_INPUT_AGENT = 1,
    DEEM_INPUT_RUNNING = 2,
    DEEM_INPUT_SINCE_ENDED = 3,
    DEEM_INPUT_GAME = 4,
    DEEM_INPUT_ALIVE = 5,
    DEEM_INPUT_CURRENT = 6,
    DEEM_INPUT_FORMULA = 7,
    DEEM_INPUT_BEST = 8
} deem_input_kind;

/* What the value of an input depends on. A formula has the narrowest scope of its operands. */
typedef enum deem_input_scope {
    DEEM_SCOPE_AGENT,   /* it has one value for all of an agent's candidates */
    DEEM_SCOPE_CONTEXT, /* it has one for each context */
    DEEM_SCOPE_OPTION   /* it depends on the agent's past under one option */
} deem_input_scope;

/* A model has one of these for each distinct input, shared by all that use it. */
typedef struct deem_model_input {
    deem_input_kind kind;
    uint32_t index; /* below the model's input_count, and above those of a formula's operands */
    /* For context and agent, the hash of KEY. For a formula, that of all that it does, through the
       named inputs and the curves that it uses. Else that of the text. */
    uint64_t key;
    const char *text;
    bool named; /* it is defined under "inputs", and `text` is its name */
    deem_input_scope scope;
    bool costly;
    bool is_operand; /* some formula reads it */
    /* For best() and an input with `args`, a hash of what in the model its answer depends on, so
       that replay can tell when a recorded answer is out of date. Else 0. */
    uint64_t definition;

    /* DEEM_INPUT_GAME. The arguments are those of a named input, by rising key. */
    const deem_input *registered;
    const deem_entry *args;
    uint32_t arg_count;
    deem_entry own_name; /* one more argument, by which a stand-in can tell such inputs apart */

    const struct deem_formula *formula; /* DEEM_INPUT_FORMULA; see formula.h */
    const struct deem_profile *profile; /* DEEM_INPUT_BEST */
} deem_model_input;

/* Whether it reads a key of the agent or of the context, and so may be of any type. */
static inline bool deem_input_is_key(const deem_model_input *input) {
    return input->kind == DEEM_INPUT_AGENT || input->kind == DEEM_INPUT_CONTEXT;
}

/* One use of an input, with the default written beside it. */
typedef struct deem_operand {
    const deem_model_input *input;
    bool has_default;
    float fallback;
} deem_operand;

/* A gate of an option, or the test of a `check` node. */
typedef struct deem_gate {
    deem_operand operand;
    deem_bounds bounds;
    bool only_to_start;
    deem_place place;
} deem_gate;

#endif
