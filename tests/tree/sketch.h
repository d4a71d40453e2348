/* Random trees of every kind of node, which can be loaded as JSON or through the C calls. */
#ifndef DEEM_TESTS_TREE_SKETCH_H
#define DEEM_TESTS_TREE_SKETCH_H

#include "model/tree.h"
#include "suites.h"

enum {
    SKETCH_TREES = 4,
    SKETCH_MAX_CHILDREN = 4,
    SKETCH_MAX_NODES = 160,
    SKETCH_LEAVES = 7,
    SKETCH_COUNTS = 4,       /* agent.count is under this */
    SKETCH_BOUND_TAG = 1000, /* a bound tag is this plus agent.count */
    SKETCH_OPTION_ID = 2000, /* the name of an inner option is this plus the index of its tree */
    SKETCH_INTERVAL = 1,     /* of every inner profile */
    SKETCH_CLAIM_AGENTS = 3  /* of the claim "c", which every inner option has */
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
    int tree;                /* the index of an earlier tree; decide: that of its own */
    int tag;                 /* do: its argument "tag"; 0 for none */
    bool reactive, stop_first;
    bool forces_success;
    bool memory, carry;
    /* agent.count gives a `do` its tag by a bind, and a timer its seconds. A `set` adds 1 to it. */
    bool counts;
    deem_ending after;
    int succeed, fail, times, seconds;
    int child_count;
    const struct sketch_node *children[SKETCH_MAX_CHILDREN];
} sketch_node;

/* Every check is of agent.flag, and every `set` writes agent.count. A `random` gives all its weight
   to the child of that index. A `decide` in tree k has a profile with an option for each earlier
   tree, of which the one of index agent.count mod (k + 1) is eligible, if there is one. */
typedef struct sketch {
    const sketch_node *roots[SKETCH_TREES];
    sketch_node nodes[SKETCH_MAX_NODES];
    int node_count;
} sketch;

void sketch_draw(sketch *trees, random_source *random);

/* Each loads the trees and their inner profiles as the source "sketch". The caller registers the
   blueprint "job", which every option has. */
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
 */
void sketch_load_profile(deem_reasoner *ai);

void sketch_set_inputs(deem_reasoner *ai, deem_agent agent, int pick, bool flag, int count);

#endif
