/* Looking into a tree's state without running it. */
#include "schema/schema.h"
#include "tree/steps.h"

/* --- The paths to what is running, in terms of the nodes as they were written --- */

/* `place` is that of the path's last step. */
typedef void path_end_visitor(void *user, const deem_node *const *path, size_t length,
                              uint32_t place);

typedef struct path_walk {
    path_end_visitor *visit;
    void *user;
    const unsigned char *state;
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
        walk->visit(walk->user, walk->nodes, length,
                    (uint32_t)(state - walk->state) + step->offset);
    } else if (step->node->tree && step->type != deem_bind_step_type()) {
        walk->nodes[length++] = children.first->node;
    }
    for (uint32_t i = 0; i < children.count; i++) {
        walk_strand_paths(walk, length, &children.first[i], state + children.first[i].offset);
    }
}

static void walk_paths(const deem_tree *tree, const unsigned char *state, path_end_visitor *visit,
                       void *user) {
    path_walk walk;
    walk.visit = visit;
    walk.user = user;
    walk.state = state;
    walk.nodes[0] = tree->nodes;
    walk_strand_paths(&walk, 1, &tree->program->root, state);
}

typedef struct node_paths {
    deem_node_visitor visit;
    void *user;
} node_paths;

static void pass_on_nodes(void *user, const deem_node *const *path, size_t length, uint32_t place) {
    (void)place;
    const node_paths *paths = user;
    paths->visit(paths->user, path, length);
}

void deem_executor_visit(const deem_tree *tree, const unsigned char *state, deem_node_visitor visit,
                         void *user) {
    walk_paths(tree, state, pass_on_nodes, &(node_paths){visit, user});
}

typedef struct labeled_paths {
    deem_path_visitor visit;
    void *user;
    const deem_instance *instance;
    const char **labels;
    size_t length; /* of those above the instance */
} labeled_paths;

static void pass_on_labels(void *user, const deem_node *const *path, size_t length,
                           uint32_t place) {
    labeled_paths paths = *(const labeled_paths *)user;
    for (size_t i = 0; i < length; i++) {
        paths.labels[paths.length++] = deem_node_label(path[i]);
    }
    const deem_inner *inner = deem_find_inner(paths.instance, place);
    deem_instance *inside = inner ? inner->decider.running : NULL;
    if (!inside) {
        DEEM_CALL_GAME(paths.visit(paths.user, paths.labels, paths.length));
        return;
    }
    paths.labels[paths.length++] = inside->option->name;
    paths.instance = inside;
    walk_paths(inside->tree, deem_instance_state(inside), pass_on_labels, &paths);
}

void deem_executor_visit_labels(deem_instance *instance, deem_path_visitor visit, void *user) {
    const char *labels[(DEEM_MAX_PROFILE_DEPTH + 1) * (DEEM_MAX_TREE_DEPTH + 1)];
    walk_paths(instance->tree, deem_instance_state(instance), pass_on_labels,
               &(labeled_paths){visit, user, instance, labels, 0});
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

/* --- The running steps, with the args that they see --- */

typedef struct running_walk {
    const deem_instance *instance;
    void (*visit)(struct running_walk *walk, const deem_tree_step *step, uint32_t strand_offset,
                  const deem_args *args);
    const deem_started_visitor *started;
    /* For a search */
    const deem_tree_step_type *type;
    uint32_t place;
    const deem_tree_step *found;
} running_walk;

static void walk_running(running_walk *walk, const deem_strand *strand, uint32_t offset,
                         const deem_args *outer) {
    const unsigned char *state = deem_instance_state((deem_instance *)walk->instance) + offset;
    uint32_t cursor = deem_state_word(state);
    if (!(cursor & DEEM_CURSOR_NUMBER)) {
        return;
    }
    const deem_tree_step *step = deem_cursor_step(strand, cursor);
    bool binds = step->type == deem_bind_step_type();
    deem_args own = {step->node->args, step->node->arg_count, outer};
    if (binds) {
        own = deem_args_with_bound(deem_find_bound_args(walk->instance, offset + step->offset),
                                   outer);
    }
    const deem_args *args = own.count > 0 ? &own : outer;
    walk->visit(walk, step, offset, args);
    deem_strands children = deem_live_children(step, state);
    for (uint32_t i = 0; i < children.count; i++) {
        walk_running(walk, &children.first[i], offset + children.first[i].offset, args);
    }
}

static void visit_if_started(running_walk *walk, const deem_tree_step *step, uint32_t strand_offset,
                             const deem_args *args) {
    const deem_started_visitor *visitor = walk->started;
    uint32_t place = strand_offset + step->offset;
    const unsigned char *state =
        deem_instance_state((deem_instance *)walk->instance) + strand_offset;
    if (visitor->on_drop && deem_step_needs_drop(step, state)) {
        visitor->on_drop(visitor->user, step->node->leaf, place, args);
    }
    if (step->finish && visitor->on_action && !(deem_state_word(state) & DEEM_CURSOR_SUSPENDED)) {
        visitor->on_action(visitor->user, step->node->leaf, step->size ? place : strand_offset,
                           args);
    }
    deem_inner *inner =
        step->node->kind == DEEM_NODE_DECIDE ? deem_find_inner(walk->instance, place) : NULL;
    if (inner && visitor->on_inner) {
        visitor->on_inner(visitor->user, inner, args);
    }
}

void deem_executor_visit_started(const deem_instance *instance,
                                 const deem_started_visitor *visitor) {
    running_walk walk = {.instance = instance, .visit = visit_if_started, .started = visitor};
    walk_running(&walk, &instance->tree->program->root, 0, NULL);
}

static void note_if_sought(running_walk *walk, const deem_tree_step *step, uint32_t strand_offset,
                           const deem_args *args) {
    (void)args;
    if (step->type == walk->type && strand_offset + step->offset == walk->place) {
        walk->found = step;
    }
}

static const deem_tree_step *find_running_step(const deem_instance *instance,
                                               const deem_tree_step_type *type, uint32_t place) {
    running_walk walk = {
        .instance = instance, .visit = note_if_sought, .type = type, .place = place};
    walk_running(&walk, &instance->tree->program->root, 0, NULL);
    return walk.found;
}

bool deem_inner_find_node(deem_inner *inner) {
    const deem_tree_step *step =
        find_running_step(inner->outer, deem_decide_step_type(), inner->place);
    if (step) {
        deem_inner_set_step(inner, step);
    }
    return step != NULL;
}

bool deem_executor_binds_at(const deem_instance *instance, uint32_t place) {
    return find_running_step(instance, deem_bind_step_type(), place) != NULL;
}

/* --- Judging state that comes from outside. The walk meets the parts of the state in rising order,
   and every byte between them must be zero. --- */

typedef struct state_audit {
    const unsigned char *unseen;
    bool suspended;
    bool has_lasting_state;
} state_audit;

/* What the cursor of a strand may say. */
typedef enum cursor_rule {
    STRAND_MUST_BE_IDLE,
    STRAND_MAY_RUN,
    STRAND_MAY_RUN_OR_HAVE_ENDED
} cursor_rule;

static bool audit_steps(state_audit *audit, const deem_strand *strand, const unsigned char *state,
                        uint32_t running);

/* Accounts for `size` bytes at `at`, and says whether those skipped to get there are zero. */
DEEM_ALWAYS_INLINE bool audit_part(state_audit *audit, const unsigned char *at, size_t size) {
    const unsigned char *unseen = audit->unseen;
    audit->unseen = at + size;
    while (unseen < at) {
        bool is_word = at - unseen >= (ptrdiff_t)sizeof(uint32_t);
        if (is_word ? deem_state_word(unseen) : *unseen) {
            return false;
        }
        unseen += is_word ? sizeof(uint32_t) : 1;
    }
    return true;
}

DEEM_ALWAYS_INLINE bool audit_strand(state_audit *audit, const deem_strand *strand,
                                     const unsigned char *state, cursor_rule rule) {
    uint32_t cursor = deem_state_word(state);
    if (!audit_part(audit, state, DEEM_CURSOR_SIZE)) {
        return false;
    }
    uint32_t number = cursor & ~(uint32_t)DEEM_CURSOR_SUSPENDED;
    if (number >= 1 && number <= strand->step_count) {
        return rule != STRAND_MUST_BE_IDLE && audit_steps(audit, strand, state, number);
    }
    bool has_ended = cursor == DEEM_CURSOR_SUCCEEDED || cursor == DEEM_CURSOR_FAILED;
    return (cursor == 0 || (has_ended && rule == STRAND_MAY_RUN_OR_HAVE_ENDED)) &&
           (!audit->has_lasting_state || audit_steps(audit, strand, state, 0));
}

DEEM_ALWAYS_INLINE bool step_can_be_running(const state_audit *audit, const deem_tree_step *step,
                                            const unsigned char *state) {
    bool suspended = deem_state_word(state) & DEEM_CURSOR_SUSPENDED;
    if (deem_step_is_action(step)) {
        return suspended || !audit->suspended;
    }
    const deem_tree_step_type *type = step->type;
    return !suspended &&
           (type->can_be_running ? type->can_be_running(step, state) : step->child_count > 0);
}

static DEEM_NOINLINE bool audit_children(state_audit *audit, const deem_tree_step *step,
                                         const unsigned char *state, bool runs) {
    deem_strands live = runs ? deem_live_children(step, state) : (deem_strands){NULL, 0};
    deem_strands held =
        step->children_last ? (deem_strands){step->with.children, step->child_count} : live;
    cursor_rule of_live =
        step->node->kind == DEEM_NODE_PARALLEL ? STRAND_MAY_RUN_OR_HAVE_ENDED : STRAND_MAY_RUN;
    for (uint32_t i = 0; i < held.count; i++) {
        const deem_strand *child = &held.first[i];
        bool is_live = live.count == held.count || (live.count == 1 && child == live.first);
        if (!audit_strand(audit, child, state + child->offset,
                          is_live ? of_live : STRAND_MUST_BE_IDLE)) {
            return false;
        }
    }
    return true;
}

DEEM_ALWAYS_INLINE bool audit_running_step(state_audit *audit, const deem_tree_step *step,
                                           const unsigned char *state) {
    return step_can_be_running(audit, step, state) &&
           (step->size == 0 || audit_part(audit, state + step->offset, step->size));
}

static DEEM_NOINLINE bool audit_lasting_steps(state_audit *audit, const deem_strand *strand,
                                              const unsigned char *state, uint32_t running) {
    /* Steps were given their room from the last to the first. */
    for (uint32_t number = strand->step_count; number > 0; number--) {
        const deem_tree_step *step = &strand->steps[number - 1];
        const deem_tree_step_type *type = step->type;
        bool runs = number == running;
        if ((runs || deem_step_lasts(step)) &&
            !((!runs || audit_running_step(audit, step, state)) &&
              audit_part(audit, state + deem_lasting_offset(step), type->lasting_size) &&
              (!type->can_last || type->can_last(step, state)) &&
              audit_children(audit, step, state, runs))) {
            return false;
        }
    }
    return true;
}

/* `running` is the number of the step that runs. Only in a tree with lasting state may it be 0. */
static bool audit_steps(state_audit *audit, const deem_strand *strand, const unsigned char *state,
                        uint32_t running) {
    if (audit->has_lasting_state) {
        return audit_lasting_steps(audit, strand, state, running);
    }
    const deem_tree_step *step = &strand->steps[running - 1];
    return audit_running_step(audit, step, state) &&
           (step->child_count == 0 || audit_children(audit, step, state, true));
}

bool deem_executor_state_is_valid(const deem_tree *tree, const unsigned char *state,
                                  bool suspended) {
    const deem_compiled_tree *program = tree->program;
    state_audit audit = {state, suspended, program->lasts};
    return audit_strand(&audit, &program->root, state, STRAND_MAY_RUN) &&
           audit_part(&audit, state + program->extent.size, 0);
}
