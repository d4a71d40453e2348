/* Random trees of every kind of node, which can be loaded as JSON or through the C calls. */
#ifndef DEEM_TESTS_TREE_SKETCH_H
#define DEEM_TESTS_TREE_SKETCH_H

#include "model/tree.h"
#include "suites.h"

enum {
    SKETCH_TREES = 4,
    SKETCH_MAX_CHILDREN = 4,
    SKETCH_MAX_NODES = 160,
    SKETCH_LEAVES = 7
};

typedef struct sketch_leaf {
    const char *name;
    bool instant;
    bool bare; /* an action with no start or finish */
    size_t state_size;
} sketch_leaf;

extern const sketch_leaf sketch_leaves[SKETCH_LEAVES];
extern const char *const sketch_tree_names[SKETCH_TREES];

typedef struct sketch_node {
    deem_node_kind kind;
    int id;                  /* its index in the sketch, and its `name` */
    const sketch_leaf *leaf; /* do: this, or else */
    int tree;                /* the index of an earlier tree */
    int tag;                 /* do: its argument "tag"; 0 for none */
    bool reactive, stop_first;
    bool forces_success;
    int succeed, fail, times, seconds;
    int child_count;
    const struct sketch_node *children[SKETCH_MAX_CHILDREN];
} sketch_node;

/* Every check is of agent.flag. */
typedef struct sketch {
    const sketch_node *roots[SKETCH_TREES];
    sketch_node nodes[SKETCH_MAX_NODES];
    int node_count;
} sketch;

void sketch_draw(sketch *trees, random_source *random);

/* Each loads the trees as the source "sketch". */
void sketch_load_json(const sketch *trees, deem_reasoner *ai);
void sketch_load_source(const sketch *trees, deem_reasoner *ai);

typedef struct sketch_callbacks {
    void (*start)(const deem_call *call);
    deem_status (*update)(const deem_call *call);
    void (*finish)(const deem_call *call, deem_reason reason);
    bool (*run)(const deem_call *call);
} sketch_callbacks;

/* Registers every leaf, with its sketch_leaf as call->user. */
void sketch_add_leaves(deem_reasoner *ai, sketch_callbacks callbacks);

/* Loads the profile "p", which runs tree i while agent.pick is i, and can resume all but the first.
   Its options have the blueprint "job", which the caller registers. */
void sketch_load_profile(deem_reasoner *ai);

void sketch_set_inputs(deem_reasoner *ai, deem_agent agent, int pick, bool flag);

#endif
