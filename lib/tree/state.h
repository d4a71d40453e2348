/* Reading and writing the state of a strand. Whatever is not running is all zeroes, so that a node
   begins afresh without being reset, and equal situations have equal bytes. */
#ifndef DEEM_TREE_STATE_H
#define DEEM_TREE_STATE_H

#include "tree/compiled.h"

/* A cursor is the number of the running step, or 0, and these flags. */
enum {
    DEEM_CURSOR_NUMBER = 0xffff,
    DEEM_CURSOR_SUSPENDED = 0x10000, /* that step is an action, and is owed no finish */
    DEEM_CURSOR_FAILED = 0x20000,    /* alone: a child of a parallel has ended so */
    DEEM_CURSOR_SUCCEEDED = 0x40000
};

static inline uint32_t deem_state_word(const unsigned char *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static inline void deem_state_set_word(unsigned char *at, uint32_t word) {
    memcpy(at, &word, sizeof word);
}

static inline double deem_state_time(const unsigned char *at) {
    double time;
    memcpy(&time, at, sizeof time);
    return time;
}

/* The cursor must name a step. */
static inline const deem_tree_step *deem_cursor_step(const deem_strand *strand, uint32_t cursor) {
    return &strand->steps[(cursor & DEEM_CURSOR_NUMBER) - 1];
}

/* Zeroes the cursor and the step's own state. Its children are zero already. */
static inline void deem_state_leave(const deem_tree_step *step, unsigned char *state) {
    deem_state_set_word(state, 0);
    if (step->size) {
        memset(state + step->offset, 0, step->size);
    }
}

/* The places in a ping_pong's round trip. */
static inline uint32_t deem_round_trip_length(const deem_tree_step *step) {
    return step->child_count > 1 ? 2 * (step->child_count - 1) : 1;
}

static inline const deem_strand *deem_round_trip_child(const deem_tree_step *step, uint32_t place) {
    uint32_t index = place < step->child_count ? place : deem_round_trip_length(step) - place;
    return &step->with.children[index];
}

typedef struct deem_strands {
    const deem_strand *first;
    uint32_t count;
} deem_strands;

/* The children of a running step that have state. */
static inline deem_strands deem_live_children(const deem_tree_step *step,
                                              const unsigned char *state) {
    if (step->kind == DEEM_STEP_PING_PONG) {
        uint32_t place = deem_state_word(state + step->offset);
        return (deem_strands){deem_round_trip_child(step, place), 1};
    }
    return (deem_strands){step->child_count ? step->with.children : NULL, step->child_count};
}

/* How many children of a parallel have ended, and how. */
typedef struct deem_tally {
    uint32_t successes;
    uint32_t failures;
} deem_tally;

static inline deem_tally deem_tally_count(const deem_tree_step *step, const unsigned char *state) {
    deem_tally tally = {0, 0};
    for (uint32_t i = 0; i < step->child_count; i++) {
        uint32_t cursor = deem_state_word(state + step->with.children[i].offset);
        tally.successes += cursor == DEEM_CURSOR_SUCCEEDED;
        tally.failures += cursor == DEEM_CURSOR_FAILED;
    }
    return tally;
}

static inline deem_status deem_tally_verdict(deem_tally tally, const deem_node *parallel) {
    if (tally.successes >= parallel->succeed) {
        return DEEM_SUCCESS;
    }
    bool out_of_reach = parallel->child_count - tally.failures < parallel->succeed;
    return tally.failures >= parallel->fail || out_of_reach ? DEEM_FAILURE : DEEM_RUNNING;
}

#endif
