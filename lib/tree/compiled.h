/* A tree as the executor runs it.

   Plain sequence, selector, not and if nodes only choose what comes next, so they are compiled
   into jumps. Each region of them becomes a strand: a flat graph of steps, each of which knows the
   next step for success and for failure. Every other node is a step, and its children are strands.
   Likewise, reactive nodes of one sort that stand directly inside one another become one step,
   whose children each know the next child.

   A strand's state is a cursor, followed by the state of whichever one of its steps is running.
   Offsets count from that cursor, so a named tree is compiled once for all of its uses. The
   layout is the same on every target. Whatever is not running is all zeroes, so that a node begins
   afresh without being reset, and equal situations have equal bytes.

   The exception is lasting state, which a node keeps from one of its runs to the next. A step that
   has some, or has some below it, shares its room with no other. An instance of such a tree also
   counts its ticks, in 8 bytes that follow the state of the root strand.

   Wherever a function takes a step and `state`, it is the state of the step's strand. */
#ifndef DEEM_TREE_COMPILED_H
#define DEEM_TREE_COMPILED_H

#include "model/tree.h"

/* A cursor is the number of the running step, or 0, and these flags. */
enum {
    DEEM_CURSOR_SIZE = 4,
    DEEM_CURSOR_NUMBER = 0xffff,
    DEEM_CURSOR_SUSPENDED = 0x10000, /* that step is an action, and is owed no finish */
    DEEM_CURSOR_FAILED = 0x20000,    /* alone: a child of a parallel has ended so */
    DEEM_CURSOR_SUCCEEDED = 0x40000
};

/* What the executor tells apart without asking a step's type. */
typedef enum deem_tree_step_kind {
    /* The two ends of every strand. */
    DEEM_STEP_FAILED = DEEM_FAILURE,
    DEEM_STEP_SUCCEEDED = DEEM_SUCCESS,

    DEEM_STEP_BARE_INSTANT, /* with no args */
    DEEM_STEP_BARE_ACTION,  /* with no args, state, start or finish */
    DEEM_STEP_ACTION,       /* its state is the game's */
    DEEM_STEP_OTHER
} deem_tree_step_kind;

struct deem_run;
typedef struct deem_tree_step deem_tree_step;

/* Ticks a step. `cursor` is the strand's from before this tick, and so 0 if the step is starting.
   When the step ends, its children must have ended or been stopped; the caller zeroes the rest. */
typedef deem_status deem_tick_function(struct deem_run *run, const deem_tree_step *step,
                                       unsigned char *state, uint32_t cursor);

struct deem_tree_step {
    deem_tree_step_kind kind;
    uint32_t number; /* in its strand, from 1 */
    union {
        bool (*run)(const deem_call *call);
        deem_status (*update)(const deem_call *call);
        const struct deem_strand *children;
        const deem_tree *then; /* of a decide node; or NULL */
    } with;
    void *user;
    const struct deem_tree_step *next[2]; /* by deem_status */
    deem_tick_function *tick;             /* its type's, or deem_tick_with_args() */
    const struct deem_tree_step_type *type;
    void (*start)(const deem_call *call);
    void (*finish)(const deem_call *call, deem_reason reason);
    const deem_node *node;
    uint32_t offset; /* of its own state, which its lasting state and its children's follow */
    uint32_t size;
    uint32_t child_count;
    bool has_args;
    bool children_last; /* there is lasting state below it */
};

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

/* The room that some state takes. The limits on a tree keep it far below 4 GiB. */
typedef struct deem_state_extent {
    uint32_t size;
    uint32_t alignment;
} deem_state_extent;

typedef struct deem_compiled_tree {
    deem_strand root;
    deem_state_extent extent; /* of the root */
    bool lasts;               /* it has lasting state */
    bool holds;               /* it has a node that holds something; see agent/held.h */
} deem_compiled_tree;

/* All that is special to one kind of node. */
typedef struct deem_tree_step_type {
    deem_tick_function *tick;
    uint32_t size; /* of its own state, which need not be aligned */
    /* Whether state that comes from a snapshot could be that of this step while it runs. Without
       this, any could be if the step has children, and none if it has not. */
    bool (*can_be_running)(const deem_tree_step *step, const unsigned char *state);
    /* For a step whose children run one at a time and share their room: which one has it now. */
    const deem_strand *(*current_child)(const deem_tree_step *step, const unsigned char *state);
    /* For a step that does more, when it is stopped, than stop its children. */
    void (*stop)(struct deem_run *run, const deem_tree_step *step, unsigned char *state,
                 deem_reason reason);
    uint32_t lasting_size;
    /* Whether lasting state from a snapshot is valid. Without this, any is. */
    bool (*can_last)(const deem_tree_step *step, const unsigned char *state);
} deem_tree_step_type;

/* NULL for a node that is compiled into jumps. A `do` with a `bind` is two steps: one of the type
   deem_bind_step_type(), and inside it one of this type. */
const deem_tree_step_type *deem_step_type_of(const deem_node *node);
const deem_tree_step_type *deem_bind_step_type(void);

/* Ticks a step as its type does, with its args in front of those above it. */
deem_tick_function deem_tick_with_args;

static inline bool deem_node_is_reactive_list(const deem_node *node) {
    return node->reactive && node->kind != DEEM_NODE_DECIDE && node->child_count > 0;
}

static inline uint32_t deem_lasting_offset(const deem_tree_step *step) {
    return step->offset + step->size;
}

static inline bool deem_step_lasts(const deem_tree_step *step) {
    return step->type->lasting_size > 0 || step->children_last;
}

static inline bool deem_step_is_action(const deem_tree_step *step) {
    return step->kind == DEEM_STEP_ACTION || step->kind == DEEM_STEP_BARE_ACTION;
}

/* Whether the step is an action whose state stands for something that the game must drop. */
static inline bool deem_step_needs_drop(const deem_tree_step *step, const unsigned char *state) {
    if (step->kind != DEEM_STEP_ACTION || !step->node->leaf->action.drop) {
        return false;
    }
    for (uint32_t i = 0; i < step->size; i++) {
        if (state[step->offset + i] != 0) {
            return true;
        }
    }
    return false;
}

static inline uint32_t deem_state_word(const unsigned char *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static inline void deem_state_set_word(unsigned char *at, uint32_t word) {
    memcpy(at, &word, sizeof word);
}

/* The cursor must name a step. */
static inline const deem_tree_step *deem_cursor_step(const deem_strand *strand, uint32_t cursor) {
    return &strand->steps[(cursor & DEEM_CURSOR_NUMBER) - 1];
}

typedef struct deem_strands {
    const deem_strand *first;
    uint32_t count;
} deem_strands;

/* The children of a running step that have state. */
static inline deem_strands deem_live_children(const deem_tree_step *step,
                                              const unsigned char *state) {
    if (step->type->current_child) {
        return (deem_strands){step->type->current_child(step, state), 1};
    }
    return (deem_strands){step->child_count ? step->with.children : NULL, step->child_count};
}

#endif
