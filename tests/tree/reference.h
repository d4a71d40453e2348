/* A second executor, as plain as can be: an object for each node, and a recursive walk. It shares
   nothing with the library's, so that each can be held against the other. */
#ifndef DEEM_TESTS_TREE_REFERENCE_H
#define DEEM_TESTS_TREE_REFERENCE_H

#include "sketch.h"

enum {
    DIARY_CAPACITY = 16384
};

typedef enum diary_verb {
    DIARY_START,  /* detail: whether it resumes */
    DIARY_UPDATE, /* detail: the result */
    DIARY_FINISH, /* detail: the reason */
    DIARY_END,    /* of an instance; detail: the reason */
    DIARY_PATH    /* detail: the id of one node on a path */
} diary_verb;

typedef struct diary_entry {
    int verb, detail;
    int leaf;    /* its index */
    int tag;     /* the argument that it saw, or 0 */
    int updates; /* as counted in its state, if it has any */
} diary_entry;

/* What one side has done. Both sides draw their leaves' results from equal streams. */
typedef struct diary {
    random_source results;
    int fuse;       /* the agent destroys itself in the callback that brings this to 0 */
    bool destroyed; /* and that has happened */
    size_t count;
    diary_entry entries[DIARY_CAPACITY];
} diary;

void diary_add(diary *side, diary_entry entry);

/* What a destroyed agent's instances end as, and in which order, is left out. */
void diary_add_end(diary *side, deem_reason reason);

deem_status diary_draw_result(diary *side, const sketch_leaf *leaf);

typedef struct reference_node reference_node;

typedef struct reference_world {
    diary diary;
    double clock;
    double elapsed; /* of the instance in hand */
    long ticks;
    bool woken; /* before this tick */
    bool flag;
    int count;
    double rests_until[SKETCH_MAX_NODES];
} reference_world;

/* A tree, with every named tree and inner option that it uses written out. */
reference_node *reference_create(const sketch *trees, int tree);
void reference_destroy(reference_node *node);

deem_status reference_tick(reference_world *world, reference_node *node);
void reference_stop(reference_world *world, reference_node *node, deem_reason reason);
void reference_write_paths(reference_world *world, const reference_node *node);

/* The most updates that one tick may make: one for each leaf, one more for each repeat or retry
   above it, and two more for each ping_pong. */
size_t reference_work_limit(const reference_node *node);

#endif
