/* A call as the library sees it: what the game is shown, and where its parameters come from. */
#ifndef DEEM_INPUT_FRAME_H
#define DEEM_INPUT_FRAME_H

#include "blackboard/board.h"
#include "model/model.h"
#include <deem/input.h>

struct deem_agent_state;

/* The `args` of one node, and of the `do` nodes above it. */
typedef struct deem_args {
    const deem_entry *entries; /* by rising key */
    uint32_t count;
    const struct deem_args *outer;
} deem_args;

/* A key is looked up in each of these in turn, any of which may be NULL: `args`, the row of
   `table`, `parameters`, the args of `option`, and then all that again in `outer`. */
typedef struct deem_frame {
    deem_call call; /* first, so that a public call can be cast back */
    const deem_args *args;
    const struct deem_context_table *table; /* a candidate's */
    uint32_t row;
    deem_blackboard *parameters; /* an instance's */
    const deem_option *option;
    /* That of the `decide` node, or of the candidate that asks best(). */
    const struct deem_frame *outer;
    struct deem_lookahead *lookahead;
    struct deem_block *block; /* in which the agent is deciding; NULL if it is not */
} deem_frame;

/* Works out the input best('PROFILE'), by deciding in a layer above this one. It is NaN after an
   error, which then stays in `error` until whoever reports it clears that. */
typedef struct deem_lookahead {
    float (*best)(struct deem_lookahead *lookahead, const deem_profile *profile,
                  const struct deem_agent_state *agent, const deem_frame *asking);
    const struct deem_decision_error *error;
    const struct deem_bad_input *bad_input; /* likewise; good until the next use */
} deem_lookahead;

/* A parameter with its type, which may be built in `spare`. NULL if it is missing. */
const deem_value *deem_frame_value(const deem_frame *frame, uint64_t key, deem_value *spare);

/* A parameter as a raw input: DEEM_RAW_MISSING or DEEM_RAW_NO_NUMBER if it is no number. */
float deem_frame_raw(const deem_frame *frame, uint64_t key);

/* Asks an input of the game about one candidate or instance, whichever way it answers. The frame's
   `user` is left changed. */
float deem_frame_ask(deem_frame *frame, const deem_model_input *input);

typedef struct deem_input_args {
    deem_args written;
    deem_args own_name;
} deem_input_args;

/* Lays the `args` of a named input over others, in `room`. Any other input adds none. */
static inline const deem_args *
deem_input_args_over(deem_input_args *room, const deem_model_input *input, const deem_args *below) {
    if (!input->named) {
        return below;
    }
    room->own_name = (deem_args){&input->own_name, 1, below};
    room->written = (deem_args){input->args, input->arg_count, &room->own_name};
    return &room->written;
}

/* A column as the library sees it. Its row i is row `first_row` + i of the frame's table, if
   any. */
typedef struct deem_column_frame {
    deem_column column; /* first, so that a public column can be cast back */
    deem_frame *frame;
    uint32_t first_row;
} deem_column_frame;

#endif
