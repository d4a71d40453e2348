/* Compiles a tree's nodes into strands of steps, and lays out their state; see compiled.h. */
#include "agent/held.h"
#include "base/hash.h"
#include "tree/compiled.h"

enum {
    STATE_MAX_ALIGNMENT = 16
};

/* A strand in the making. Steps are written from the last to the first, so that each is written
   after those that follow it. */
typedef struct strand_builder {
    deem_arena *arena;
    const deem_tree *tree;
    const deem_node *bound; /* the node whose bind is the step above the strand; or NULL */
    deem_tree_step *steps;
    uint32_t unwritten;
    uint32_t shared_from; /* the offset from which room is free to be shared */
    deem_state_extent extent;
    bool failed;
} strand_builder;

static const deem_tree_step strand_failed = {.kind = DEEM_STEP_FAILED};
static const deem_tree_step strand_succeeded = {.kind = DEEM_STEP_SUCCEEDED};

static bool build_strand(strand_builder *builder, deem_strand *strand);
static const deem_tree_step *compile_tree_node(strand_builder *builder, const deem_node *node,
                                               const deem_tree_step *on_success,
                                               const deem_tree_step *on_failure);

static uint32_t count_strand_steps(const deem_node *root) {
    uint32_t count = 0;
    for (const deem_node *node = root; node < root + root->span;) {
        if (!deem_step_type_of(node)) {
            node++;
        } else {
            node += node->span;
            count++;
        }
    }
    return count;
}

/* Whether any of these nodes, or of the trees that they name, has lasting state. */
static bool nodes_last(const deem_node *first, const deem_node *end) {
    for (const deem_node *node = first; node < end; node++) {
        const deem_tree_step_type *type = deem_step_type_of(node);
        if ((type && type->lasting_size > 0) || (node->tree && node->tree->program->lasts)) {
            return true;
        }
    }
    return false;
}

static bool step_binds(const deem_tree_step *step) {
    return step->type == deem_bind_step_type();
}

static deem_tree_step_kind step_kind_of(const deem_node *node) {
    if (!node->leaf || node->leaf->run) {
        return node->leaf && !node->arg_count ? DEEM_STEP_BARE_INSTANT : DEEM_STEP_OTHER;
    }
    const deem_action *action = &node->leaf->action;
    bool bare = !node->arg_count && !action->state_size && !action->start && !action->finish;
    return bare ? DEEM_STEP_BARE_ACTION : DEEM_STEP_ACTION;
}

/* The executor copies its own numbers in and out, so only the game's state needs aligning. */
static deem_state_extent step_own_extent(const deem_tree_step *step) {
    deem_state_extent own = {step->type->size, 1};
    if (step->kind == DEEM_STEP_ACTION) {
        own.size = (uint32_t)step->node->leaf->action.state_size;
        while (own.alignment < STATE_MAX_ALIGNMENT && own.alignment <= own.size / 2) {
            own.alignment *= 2;
        }
    }
    return own;
}

/* Finds room in the strand's state, at or after `from`, and returns its offset. */
static uint32_t place_in_strand(strand_builder *builder, uint32_t from, deem_state_extent part) {
    uint32_t offset = (from + part.alignment - 1) / part.alignment * part.alignment;
    if (builder->extent.size < offset + part.size) {
        builder->extent.size = offset + part.size;
    }
    if (builder->extent.alignment < part.alignment) {
        builder->extent.alignment = part.alignment;
    }
    return offset;
}

static bool node_joins_reaction(const deem_node *node, const deem_node *top) {
    return deem_node_is_reactive_list(node) && node->stop_first == top->stop_first;
}

static uint32_t count_reactive_children(const deem_node *node, const deem_node *top) {
    if (!node_joins_reaction(node, top)) {
        return 1;
    }
    uint32_t count = 0;
    for (const deem_node *child = node + 1; child < node + node->span; child += child->span) {
        count += count_reactive_children(child, top);
    }
    return count;
}

/* Gives the strands from `index` on their nodes, and says where each goes next. */
static void route_reactive_children(deem_strand *strands, uint32_t index, const deem_node *node,
                                    const deem_node *top, const uint32_t next[2]) {
    if (!node_joins_reaction(node, top)) {
        strands[index] = (deem_strand){.node = node, .next = {next[0], next[1]}};
        return;
    }
    deem_status onward = node->kind == DEEM_NODE_SEQUENCE ? DEEM_SUCCESS : DEEM_FAILURE;
    const deem_node *end = node + node->span;
    for (const deem_node *child = node + 1; child < end; child += child->span) {
        uint32_t following = index + count_reactive_children(child, top);
        uint32_t child_next[2] = {next[0], next[1]};
        if (child + child->span < end) {
            child_next[onward] = following;
        }
        route_reactive_children(strands, index, child, top, child_next);
        index = following;
    }
}

static uint32_t count_step_children(const deem_tree_step *step) {
    const deem_node *node = step->node;
    if (deem_node_is_reactive_list(node)) {
        return count_reactive_children(node, node);
    }
    if (node->tree || step_binds(step)) {
        return 1;
    }
    return node->kind == DEEM_NODE_DECIDE ? 0 : node->child_count;
}

static void assign_child_nodes(const deem_tree_step *step, deem_strand *strands) {
    const deem_node *node = step->node;
    if (deem_node_is_reactive_list(node)) {
        const uint32_t ends[2] = {step->child_count + DEEM_FAILURE,
                                  step->child_count + DEEM_SUCCESS};
        route_reactive_children(strands, 0, node, node, ends);
        return;
    }
    strands->node = node;
    for (const deem_node *child = node + 1; child < node + node->span; child += child->span) {
        (strands++)->node = child;
    }
}

static bool build_child_strand(const strand_builder *above, const deem_tree_step *step,
                               deem_strand *strand, deem_state_extent *extent) {
    if (step->node->tree && !step_binds(step)) {
        *strand = step->node->tree->program->root;
        *extent = step->node->tree->program->extent;
        return true;
    }
    strand_builder builder = {
        .arena = above->arena, .tree = above->tree, .bound = step_binds(step) ? step->node : NULL};
    bool built = build_strand(&builder, strand);
    *extent = builder.extent;
    return built;
}

static void build_step_children(strand_builder *builder, deem_tree_step *step) {
    deem_strand *strands = deem_arena_zeroed(builder->arena, step->child_count, sizeof *strands);
    if (!strands) {
        builder->failed = true;
        return;
    }
    step->with.children = strands;
    assign_child_nodes(step, strands);
    uint32_t from = deem_lasting_offset(step) + step->type->lasting_size;
    for (uint32_t i = 0; i < step->child_count; i++) {
        deem_state_extent extent;
        if (!build_child_strand(builder, step, &strands[i], &extent)) {
            builder->failed = true;
            return;
        }
        strands[i].offset = place_in_strand(builder, from, extent);
        if (!step->type->current_child || step->children_last) {
            from = strands[i].offset + extent.size;
        }
    }
}

/* Inner instances run a decide node's `then`, so it becomes a tree of its own. */
static void build_then_tree(strand_builder *builder, deem_tree_step *step) {
    const deem_node *root = step->node + 1;
    deem_tree *then = deem_arena_take(builder->arena, sizeof *then);
    if (then) {
        *then = (deem_tree){
            .hash = deem_hash_add(builder->tree->hash, (uint64_t)(root - builder->tree->nodes)),
            .nodes = root,
            .node_count = root->span};
    }
    builder->failed |= !then || !deem_tree_compile(then, builder->arena);
    step->with.then = then;
}

static void set_step_leaf(deem_tree_step *step, const deem_leaf *leaf) {
    step->user = leaf->action.user;
    if (leaf->run) {
        step->with.run = leaf->run;
        return;
    }
    step->with.update = leaf->action.update;
    step->start = leaf->action.start;
    step->finish = leaf->action.finish;
}

/* Lays out the state of a step and of all that is below it. */
static void lay_out_step(strand_builder *builder, deem_tree_step *step) {
    bool lasts = deem_step_lasts(step);
    deem_state_extent own = step_own_extent(step);
    step->size = own.size;
    own.size += step->type->lasting_size;
    step->offset =
        place_in_strand(builder, lasts ? builder->extent.size : builder->shared_from, own);
    if (step->child_count) {
        build_step_children(builder, step);
    }
    if (lasts) {
        builder->shared_from = builder->extent.size;
    }
}

static const deem_tree_step *add_tree_step(strand_builder *builder, const deem_node *node,
                                           const deem_tree_step *on_success,
                                           const deem_tree_step *on_failure) {
    bool binds = node->bind_count > 0 && node != builder->bound;
    deem_tree_step *step = &builder->steps[builder->unwritten - 1];
    step->number = builder->unwritten--;
    step->kind = binds ? DEEM_STEP_OTHER : step_kind_of(node);
    step->type = binds ? deem_bind_step_type() : deem_step_type_of(node);
    step->node = node;
    step->next[DEEM_SUCCESS] = on_success;
    step->next[DEEM_FAILURE] = on_failure;
    step->has_args = node->arg_count > 0 && !binds;
    step->tick = step->has_args ? deem_tick_with_args : step->type->tick;
    step->child_count = count_step_children(step);
    step->children_last = node->tree ? node->tree->program->lasts
                                     : step->child_count && nodes_last(node + 1, node + node->span);
    lay_out_step(builder, step);
    if (node->leaf && !binds) {
        set_step_leaf(step, node->leaf);
    } else if (node->kind == DEEM_NODE_DECIDE && node->child_count > 0) {
        build_then_tree(builder, step);
    }
    return step;
}

static const deem_tree_step *list_to_jumps(strand_builder *builder, const deem_node *node,
                                           const deem_tree_step *on_success,
                                           const deem_tree_step *on_failure) {
    uint32_t *starts = deem_arena_zeroed(builder->arena, node->child_count, sizeof *starts);
    if (!starts) {
        builder->failed = true;
        return on_failure;
    }
    for (uint32_t i = 0, start = 1; i < node->child_count; i++) {
        starts[i] = start;
        start += node[start].span;
    }
    const deem_tree_step **onward = node->kind == DEEM_NODE_SEQUENCE ? &on_success : &on_failure;
    for (uint32_t i = node->child_count; i > 0 && !builder->failed; i--) {
        *onward = compile_tree_node(builder, node + starts[i - 1], on_success, on_failure);
    }
    return *onward;
}

static const deem_tree_step *if_to_jumps(strand_builder *builder, const deem_node *node,
                                         const deem_tree_step *on_success,
                                         const deem_tree_step *on_failure) {
    const deem_node *test = node + 1;
    const deem_node *then = test + test->span;
    const deem_tree_step *on_no = on_failure;
    if (node->child_count > 2) {
        on_no = compile_tree_node(builder, then + then->span, on_success, on_failure);
    }
    const deem_tree_step *on_yes = compile_tree_node(builder, then, on_success, on_failure);
    return compile_tree_node(builder, test, on_yes, on_no);
}

/* Writes a node's steps, and returns the step at which the node begins. */
static const deem_tree_step *compile_tree_node(strand_builder *builder, const deem_node *node,
                                               const deem_tree_step *on_success,
                                               const deem_tree_step *on_failure) {
    if (deem_step_type_of(node)) {
        return add_tree_step(builder, node, on_success, on_failure);
    }
    if (node->kind == DEEM_NODE_NOT) {
        const deem_tree_step *swapped[2] = {on_failure, on_success};
        return compile_tree_node(builder, node + 1, swapped[0], swapped[1]);
    }
    if (node->kind == DEEM_NODE_IF) {
        return if_to_jumps(builder, node, on_success, on_failure);
    }
    return list_to_jumps(builder, node, on_success, on_failure);
}

/* Fills in a strand that has its node, with a builder that is new. */
static bool build_strand(strand_builder *builder, deem_strand *strand) {
    uint32_t count = count_strand_steps(strand->node);
    builder->steps = deem_arena_zeroed(builder->arena, count, sizeof(deem_tree_step));
    builder->unwritten = count;
    builder->shared_from = DEEM_CURSOR_SIZE;
    builder->extent = (deem_state_extent){DEEM_CURSOR_SIZE, 1};
    if (!builder->steps) {
        return false;
    }
    strand->entry = compile_tree_node(builder, strand->node, &strand_succeeded, &strand_failed);
    strand->steps = builder->steps;
    strand->step_count = count;
    return !builder->failed;
}

/* Works out what an instance of the tree needs. */
static void measure_tree(deem_tree *tree, deem_compiled_tree *program) {
    const deem_node *end = tree->nodes + tree->node_count;
    bool has_finish = false;
    bool has_drop = false;
    for (const deem_node *node = tree->nodes; node < end; node++) {
        program->holds |= node->bind_count > 0 || node->kind == DEEM_NODE_DECIDE ||
                          (node->tree && node->tree->program->holds);
        has_finish |=
            (node->leaf && node->leaf->action.finish) || (node->tree && node->tree->has_finish);
        has_drop |= (node->leaf && node->leaf->action.drop) || (node->tree && node->tree->has_drop);
    }
    program->lasts = nodes_last(tree->nodes, end);
    tree->has_finish = has_finish || has_drop || program->holds;
    tree->has_drop = has_drop;
    tree->state_size = program->extent.size + (program->lasts ? sizeof(uint64_t) : 0);
    size_t room = tree->state_size + (program->holds ? sizeof(deem_held) : 0);
    tree->room = (room + DEEM_POOL_STEP - 1) / DEEM_POOL_STEP * DEEM_POOL_STEP;
}

static bool ends_with_its_entry(const deem_strand *strand) {
    const deem_tree_step *step = strand->entry;
    return step->kind >= DEEM_STEP_BARE_ACTION &&
           step->next[DEEM_FAILURE]->kind == DEEM_STEP_FAILED &&
           step->next[DEEM_SUCCESS]->kind == DEEM_STEP_SUCCEEDED;
}

bool deem_tree_compile(deem_tree *tree, deem_arena *arena) {
    deem_compiled_tree *program = deem_arena_take(arena, sizeof *program);
    if (!program) {
        return false;
    }
    *program = (deem_compiled_tree){.root.node = tree->nodes};
    strand_builder builder = {.arena = arena, .tree = tree};
    if (!build_strand(&builder, &program->root)) {
        return false;
    }
    program->extent = builder.extent;
    measure_tree(tree, program);
    tree->lone_step =
        !program->lasts && ends_with_its_entry(&program->root) ? program->root.entry : NULL;
    tree->program = program;
    return true;
}
