/* A linked tree: its nodes as written, and the steps that the executor runs. A named tree is never
   expanded into those that use it; a `do` node points to it. */
#ifndef DEEM_MODEL_TREE_H
#define DEEM_MODEL_TREE_H

#include "blackboard/value.h"
#include "model/input.h"
#include "model/limits.h"
#include "model/registry.h"
#include <deem/source.h>

/* The public elements that are nodes, as an enum of their own so that a switch can name them all.
   These values feed the hashes of trees, which snapshots and traces store: never change one. */
typedef enum deem_node_kind {
    DEEM_NODE_DO = DEEM_ELEMENT_DO,
    DEEM_NODE_CHECK = DEEM_ELEMENT_CHECK,
    DEEM_NODE_WAIT = DEEM_ELEMENT_WAIT,
    DEEM_NODE_SEQUENCE = DEEM_ELEMENT_SEQUENCE,
    DEEM_NODE_SELECTOR = DEEM_ELEMENT_SELECTOR,
    DEEM_NODE_PARALLEL = DEEM_ELEMENT_PARALLEL,
    DEEM_NODE_TOGETHER = DEEM_ELEMENT_TOGETHER,
    DEEM_NODE_PING_PONG = DEEM_ELEMENT_PING_PONG,
    DEEM_NODE_IF = DEEM_ELEMENT_IF,
    DEEM_NODE_NOT = DEEM_ELEMENT_NOT,
    DEEM_NODE_REPEAT = DEEM_ELEMENT_REPEAT,
    DEEM_NODE_RETRY = DEEM_ELEMENT_RETRY,
    DEEM_NODE_TIMEOUT = DEEM_ELEMENT_TIMEOUT,
    DEEM_NODE_COOLDOWN = DEEM_ELEMENT_COOLDOWN,
    DEEM_NODE_FORCE = DEEM_ELEMENT_FORCE,
    DEEM_NODE_RANDOM = DEEM_ELEMENT_RANDOM,
    DEEM_NODE_SET = DEEM_ELEMENT_SET,
    DEEM_NODE_DECIDE = DEEM_ELEMENT_DECIDE
} deem_node_kind;

/* These values feed the hashes of trees too. */
typedef enum deem_ending {
    DEEM_ENDING_SUCCESS = 0,
    DEEM_ENDING_FAILURE = 1,
    DEEM_ENDING_EITHER = 2
} deem_ending;

/* The weight of one child of a `random` node. */
typedef struct deem_weight {
    float number;
    const deem_model_input *formula; /* in place of the number; or NULL */
} deem_weight;

/* One key of a `bind`. */
typedef struct deem_bind {
    uint64_t key;
    const deem_model_input *formula;
} deem_bind;

/* What a `set` node writes, and where. */
typedef struct deem_assignment {
    const deem_model_input *target;  /* a key of the agent or of the context */
    deem_value value;                /* a number is a float, and DEEM_TYPE_NONE erases */
    const deem_model_input *formula; /* in place of the value; or NULL */
} deem_assignment;

typedef struct deem_node {
    deem_node_kind kind;
    const char *name; /* or NULL */
    deem_place place;
    /* Nodes are in preorder: the first child follows its parent, and a sibling is `span`
       further. */
    uint32_t span;
    uint32_t child_count;

    const deem_leaf *leaf;        /* do: this, */
    const struct deem_tree *tree; /* or this */
    const deem_entry *args; /* by rising key; a number is DEEM_TYPE_INT if whole, else FLOAT */
    uint32_t arg_count;
    bool reactive, stop_first; /* sequence, selector; decide has only the first */
    bool memory;               /* sequence */
    bool carry;                /* wait */
    uint32_t succeed, fail;    /* parallel */
    uint32_t times;            /* repeat, retry; 0 is for ever */
    double seconds;            /* wait, timeout, cooldown */
    uint64_t timer;            /* cooldown: names the written node, the same after a reload */
    deem_ending result;        /* force */
    deem_ending after;         /* cooldown */
    deem_gate check;
    const deem_model_input *seconds_formula; /* in place of `seconds`, which is then 0; or NULL */
    const deem_bind *binds;                  /* do: by rising key */
    uint32_t bind_count;
    union {
        const deem_weight *weights; /* random: one for each child, even if none is written */
        const deem_assignment *set;
        const struct deem_profile *profile; /* decide, whose `then` is its one child, if any */
    };
} deem_node;

/* The places in which a node itself can read an input or a formula. One that has none gives NULL.
 */
uint32_t deem_node_input_count(const deem_node *node);
const deem_model_input *deem_node_input(const deem_node *node, uint32_t index);

typedef struct deem_tree {
    const char *name;   /* NULL if it is written inside an option */
    uint64_t name_hash; /* its deem_behavior, or 0 */
    /* Of all that it does, through the trees that it uses, with its leaves' names, kinds and state
       sizes; not of places, descriptions or node names. Equal hashes mean one layout of state. */
    uint64_t hash;
    uint64_t written_hash; /* the same without kinds and state sizes, for the model's hash */
    const deem_node *nodes;
    uint32_t node_count;

    /* Filled by deem_tree_compile(). */
    const struct deem_compiled_tree *program;
    /* Its only step, if it has no lasting state and ends with that step's result; else NULL. */
    const struct deem_tree_step *lone_step;
    size_t state_size;
    size_t room;     /* that an instance needs behind it, for the state and for what nodes hold */
    bool has_finish; /* stopping it has work to do, such as calling that callback of an action */
    bool has_drop;   /* some action of it, or of a tree that it uses, has that callback */
} deem_tree;

/* Compiles a sound tree whose named trees are compiled already. False if memory is short. */
bool deem_tree_compile(deem_tree *tree, deem_arena *arena);

#endif
