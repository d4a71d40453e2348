/* Looking into a tree's state without running it. */
#include "schema/schema.h"
#include "tree/executor.h"

/* --- The paths to what is running, in terms of the nodes as they were written --- */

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
    } else if (step->node->tree) {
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

/* --- The actions that are owed a finish --- */

typedef struct started_walk {
    deem_started_visitor visit;
    void *user;
    const unsigned char *state;
} started_walk;

static void walk_started(const started_walk *walk, const deem_strand *strand, size_t offset,
                         const deem_args *outer) {
    uint32_t cursor = deem_state_word(walk->state + offset);
    if (!(cursor & DEEM_CURSOR_NUMBER) || (cursor & DEEM_CURSOR_SUSPENDED)) {
        return;
    }
    const deem_tree_step *step = deem_cursor_step(strand, cursor);
    deem_args own = {step->node->args, step->node->arg_count, outer};
    const deem_args *args = step->has_args ? &own : outer;
    if (step->finish) {
        walk->visit(walk->user, step->node->leaf, offset + (step->size ? step->offset : 0), args);
    }
    deem_strands children = deem_live_children(step, walk->state + offset);
    for (uint32_t i = 0; i < children.count; i++) {
        walk_started(walk, &children.first[i], offset + children.first[i].offset, args);
    }
}

void deem_executor_visit_started(const deem_tree *tree, const unsigned char *state,
                                 deem_started_visitor visit, void *user) {
    walk_started(&(started_walk){visit, user, state}, &tree->program->root, 0, NULL);
}

/* --- Judging state that comes from outside. The walk meets the parts of the state in rising order,
   and every byte between them must be zero. --- */

typedef struct state_audit {
    const unsigned char *unseen;
    bool suspended;
} state_audit;

static bool audit_strand(state_audit *audit, const deem_strand *strand, const unsigned char *state,
                         bool in_parallel);

/* Accounts for `size` bytes at `at`, and says whether those skipped to get there are zero. */
static bool audit_part(state_audit *audit, const unsigned char *at, size_t size) {
    for (; audit->unseen < at; audit->unseen++) {
        if (*audit->unseen) {
            return false;
        }
    }
    audit->unseen = at + size;
    return true;
}

static bool step_can_be_running(const state_audit *audit, const deem_tree_step *step,
                                const unsigned char *state) {
    bool suspended = deem_state_word(state) & DEEM_CURSOR_SUSPENDED;
    if (deem_step_is_action(step)) {
        return suspended || !audit->suspended;
    }
    const deem_tree_step_type *type = step->type;
    return !suspended &&
           (type->can_be_running ? type->can_be_running(step, state) : step->child_count > 0);
}

static bool audit_step(state_audit *audit, const deem_tree_step *step, const unsigned char *state) {
    if (!step_can_be_running(audit, step, state) ||
        !audit_part(audit, state + step->offset, step->size)) {
        return false;
    }
    deem_strands children = deem_live_children(step, state);
    for (uint32_t i = 0; i < children.count; i++) {
        const deem_strand *child = &children.first[i];
        if (!audit_strand(audit, child, state + child->offset,
                          step->node->kind == DEEM_NODE_PARALLEL)) {
            return false;
        }
    }
    return true;
}

static bool audit_strand(state_audit *audit, const deem_strand *strand, const unsigned char *state,
                         bool in_parallel) {
    if (!audit_part(audit, state, DEEM_CURSOR_SIZE)) {
        return false;
    }
    uint32_t cursor = deem_state_word(state);
    if (cursor == DEEM_CURSOR_SUCCEEDED || cursor == DEEM_CURSOR_FAILED) {
        return in_parallel;
    }
    uint32_t number = cursor & ~(uint32_t)DEEM_CURSOR_SUSPENDED;
    if (number == 0 || number > strand->step_count) {
        return cursor == 0;
    }
    return audit_step(audit, deem_cursor_step(strand, cursor), state);
}

bool deem_executor_state_is_valid(const deem_tree *tree, const unsigned char *state,
                                  bool suspended) {
    state_audit audit = {state, suspended};
    return audit_strand(&audit, &tree->program->root, state, false) &&
           audit_part(&audit, state + tree->state_size, 0);
}
