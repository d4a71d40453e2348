/* A call as the library sees it: what the game is shown, and where its parameters come from. */
#ifndef DEEM_INPUT_FRAME_H
#define DEEM_INPUT_FRAME_H

#include "blackboard/board.h"
#include <deem/input.h>

/* The `args` of one node, and of the `do` nodes above it. */
typedef struct deem_args {
    const deem_entry *entries; /* by rising key */
    uint32_t count;
    const struct deem_args *outer;
} deem_args;

typedef struct deem_frame {
    deem_call call; /* first, so that a public call can be cast back */
    const deem_args *args;
    deem_blackboard *parameters;            /* the instance's; NULL for a candidate */
    const struct deem_context_table *table; /* the candidate's; NULL for an instance */
    uint32_t row;
} deem_frame;

/* A parameter as a raw input: DEEM_RAW_MISSING or DEEM_RAW_NO_NUMBER if it is no number. */
float deem_frame_raw(const deem_frame *frame, uint64_t key);

/* Asks an input of the game about one candidate or instance, whichever way it answers. The frame's
   `user` is left changed. */
float deem_frame_ask(deem_frame *frame, const deem_input *input);

/* A column as the library sees it. Its row i is row `first_row` + i of the frame's table, if
   any. */
typedef struct deem_column_frame {
    deem_column column; /* first, so that a public column can be cast back */
    deem_frame *frame;
    uint32_t first_row;
} deem_column_frame;

#endif
