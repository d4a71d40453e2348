/* An input as the model reads it. */
#ifndef DEEM_MODEL_INPUT_H
#define DEEM_MODEL_INPUT_H

#include "base/faults.h"
#include "simd/kernels.h"
#include <deem/input.h>

/* These values feed the hashes that snapshots and traces store: never change one. */
typedef enum deem_input_kind {
    DEEM_INPUT_CONTEXT = 0,
    DEEM_INPUT_AGENT = 1,
    DEEM_INPUT_RUNNING = 2,
    DEEM_INPUT_SINCE_ENDED = 3,
    DEEM_INPUT_GAME = 4
} deem_input_kind;

/* A model has one of these for each distinct `input` text, shared by all that name it. */
typedef struct deem_model_input {
    deem_input_kind kind;
    uint32_t index; /* below the model's input_count */
    uint64_t key;   /* the hash of KEY for context and agent; else of the whole text */
    const char *text;
    const deem_input *registered; /* for DEEM_INPUT_GAME */
    bool costly;
} deem_model_input;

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
