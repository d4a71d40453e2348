/* The paths to what is running, in terms of the nodes as they were written. */
#include "tree/executor.h"
#include "tree/state.h"

typedef struct path_walk {
    deem_node_visitor visit;
    void *user;
    const deem_node *nodes[DEEM_MAX_TREE_DEPTH];
} path_walk;

/* The child of `parent` that is, or holds, `target`. */
static const deem_node *child_towards(const deem_node *parent, const deem_node *target) {
    const deem_node *child = parent + 1;
    while (child + child->span <= target) {
        child += child->span;
    }
    return child;
}

/* Extends a path from its last node down to `target`, and returns its new length. */
static size_t extend_path(path_walk *walk, size_t length, const deem_node *target) {
    for (; walk->nodes[length - 1] != target; length++) {
        walk->nodes[length] = child_towards(walk->nodes[length - 1], target);
    }
    return length;
}

/* The path so far ends at the strand's node, or above it in the same tree. */
static void walk_strand_paths(path_walk *walk, size_t length, const deem_strand *strand,
                              const unsigned char *state) {
    uint32_t cursor = deem_state_word(state);
    if (!(cursor & DEEM_CURSOR_NUMBER)) {
        return;
    }
    const deem_tree_step *step = deem_cursor_step(strand, cursor);
    length = extend_path(walk, length, step->node);
    deem_strands children = deem_live_children(step, state);
    if (children.count == 0) {
        walk->visit(walk->user, walk->nodes, length);
    } else if (step->kind == DEEM_STEP_CALL) {
        walk->nodes[length++] = children.first->node;
    }
    for (uint32_t i = 0; i < children.count; i++) {
        walk_strand_paths(walk, length, &children.first[i], state + children.first[i].offset);
    }
}

void deem_executor_visit(const deem_tree *tree, const unsigned char *state, deem_node_visitor visit,
                         void *user) {
    path_walk walk;
    walk.visit = visit;
    walk.user = user;
    walk.nodes[0] = tree->nodes;
    walk_strand_paths(&walk, 1, &tree->program->root, state);
}

uint32_t deem_path_index(const deem_node *const *path, size_t depth) {
    if (depth == 0 || path[depth - 1]->kind == DEEM_NODE_DO) {
        return 0;
    }
    uint32_t index = 0;
    for (const deem_node *child = path[depth - 1] + 1; child != path[depth]; child += child->span) {
        index++;
    }
    return index;
}

const char *deem_node_label(const deem_node *node) {
    if (node->name) {
        return node->name;
    }
    if (node->kind == DEEM_NODE_DO) {
        return node->leaf ? node->leaf->action.name : node->tree->name;
    }
    return deem_node_kind_name(node->kind);
}
