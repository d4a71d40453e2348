/* A tree as the executor runs it.

   Plain sequence, selector, not and if nodes only choose what comes next, so they are compiled
   away. Each region of them becomes a strand: a flat graph of steps, each of which knows the next
   step for success and for failure. Every other node is a step, and its children are strands.
   Likewise, reactive nodes of one sort that stand directly inside one another become one step,
   whose children each know the next child.

   A strand's state is a cursor, followed by the state of whichever one of its steps is running.
   Offsets count from that cursor, so a named tree's program serves wherever the tree is used. The
   layout is the same on every target. */
#ifndef DEEM_TREE_COMPILED_H
#define DEEM_TREE_COMPILED_H

#include "model/tree.h"

enum {
    DEEM_CURSOR_SIZE = 4
};

typedef enum deem_tree_step_kind {
    /* The two ends of every strand. */
    DEEM_STEP_FAILED = DEEM_FAILURE,
    DEEM_STEP_SUCCEEDED = DEEM_SUCCESS,

    DEEM_STEP_BARE_INSTANT, /* with no args */
    DEEM_STEP_BARE_ACTION,  /* with no args, state, start or finish */
    DEEM_STEP_INSTANT,
    DEEM_STEP_ACTION, /* its state is the game's */
    DEEM_STEP_CHECK,
    DEEM_STEP_WAIT,     /* a double: the instance's time at its first tick */
    DEEM_STEP_CALL,     /* of a named tree */
    DEEM_STEP_REACTIVE, /* a uint32_t: the number of its running child, from 1 */
    DEEM_STEP_PARALLEL,
    DEEM_STEP_TOGETHER,
    DEEM_STEP_PING_PONG, /* a uint32_t: its place in the round trip */
    DEEM_STEP_LOOP,      /* repeat or retry; a uint32_t: rounds so far, or 0 if it has no `times` */
    DEEM_STEP_TIMEOUT,   /* as a wait */
    DEEM_STEP_COOLDOWN
} deem_tree_step_kind;

typedef struct deem_tree_step {
    deem_tree_step_kind kind;
    uint32_t number; /* in its strand, from 1 */
    union {
        bool (*run)(const deem_call *call);
        deem_status (*update)(const deem_call *call);
        const struct deem_strand *children;
    } with;
    void *user;
    const struct deem_tree_step *next[2]; /* by deem_status */
    void (*start)(const deem_call *call);
    void (*finish)(const deem_call *call, deem_reason reason);
    const deem_node *node;
    uint32_t offset; /* of its own state, which its children's follows */
    uint32_t size;
    uint32_t child_count;
    bool has_args;
} deem_tree_step;

typedef struct deem_strand {
    const deem_tree_step *entry;
    const deem_tree_step *steps;
    uint32_t step_count;
    uint32_t offset; /* of its cursor, from that of the strand above */
    /* Under a reactive step: the index of the next child, by deem_status. It always rises, and the
       step ends on reaching its child_count plus a status. */
    uint32_t next[2];
    const deem_node *node;
} deem_strand;

typedef struct deem_compiled_tree {
    const deem_tree_step *lone_action; /* if the tree is nothing but one bare action */
    deem_strand root;
    uint32_t alignment;
} deem_compiled_tree;

static inline bool deem_step_is_end(const deem_tree_step *step) {
    return step->kind <= DEEM_STEP_SUCCEEDED;
}

static inline bool deem_step_is_action(const deem_tree_step *step) {
    return step->kind == DEEM_STEP_ACTION || step->kind == DEEM_STEP_BARE_ACTION;
}

#endif
