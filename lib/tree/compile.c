/* Compiles a tree's nodes into strands of steps, and lays out their state; see compiled.h. */
#include "base/pool.h"
#include "tree/compiled.h"

enum {
    STATE_MAX_ALIGNMENT = 16
};

/* The room that some state takes. The limits on a tree keep it far below 4 GiB. */
typedef struct state_extent {
    uint32_t size;
    uint32_t alignment;
} state_extent;

/* A strand in the making. Steps are written from the last to the first, so that each is written
   after those that follow it. */
typedef struct strand_builder {
    deem_arena *arena;
    deem_tree_step *steps;
    uint32_t unwritten;
    state_extent extent;
    bool failed;
} strand_builder;

static const deem_tree_step strand_failed = {.kind = DEEM_STEP_FAILED};
static const deem_tree_step strand_succeeded = {.kind = DEEM_STEP_SUCCEEDED};

static bool build_strand(deem_arena *arena, deem_strand *strand, state_extent *extent);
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

static deem_tree_step_kind step_kind_of(const deem_node *node) {
    if (!node->leaf || node->leaf->run) {
        return node->leaf && !node->arg_count ? DEEM_STEP_BARE_INSTANT : DEEM_STEP_OTHER;
    }
    const deem_action *action = &node->leaf->action;
    bool bare = !node->arg_count && !action->state_size && !action->start && !action->finish;
    return bare ? DEEM_STEP_BARE_ACTION : DEEM_STEP_ACTION;
}

/* The executor copies its own numbers in and out, so only the game's state needs aligning. */
static state_extent step_own_extent(const deem_tree_step *step) {
    state_extent own = {step->type->size, 1};
    if (step->kind == DEEM_STEP_ACTION) {
        own.size = (uint32_t)step->node->leaf->action.state_size;
        while (own.alignment < STATE_MAX_ALIGNMENT && own.alignment <= own.size / 2) {
            own.alignment *= 2;
        }
    }
    return own;
}

/* Finds room in the strand's state, at or after `from`, and returns its offset. */
static uint32_t place_in_strand(strand_builder *builder, uint32_t from, state_extent part) {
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
    return node->reactive && node->stop_first == top->stop_first && node->child_count > 0;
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
    if (step->node->reactive) {
        return count_reactive_children(step->node, step->node);
    }
    return step->node->tree ? 1 : step->node->child_count;
}

static void assign_child_nodes(const deem_tree_step *step, deem_strand *strands) {
    const deem_node *node = step->node;
    if (step->node->reactive) {
        const uint32_t ends[2] = {step->child_count + DEEM_FAILURE,
                                  step->child_count + DEEM_SUCCESS};
        route_reactive_children(strands, 0, node, node, ends);
        return;
    }
    for (const deem_node *child = node + 1; child < node + node->span; child += child->span) {
        (strands++)->node = child;
    }
}

static bool build_child_strand(deem_arena *arena, const deem_tree_step *step, deem_strand *strand,
                               state_extent *extent) {
    if (!step->node->tree) {
        return build_strand(arena, strand, extent);
    }
    const deem_tree *called = step->node->tree;
    *strand = called->program->root;
    *extent = (state_extent){(uint32_t)called->state_size, called->program->alignment};
    return true;
}

static void build_step_children(strand_builder *builder, deem_tree_step *step) {
    deem_strand *strands = deem_arena_zeroed(builder->arena, step->child_count, sizeof *strands);
    if (!strands) {
        builder->failed = true;
        return;
    }
    step->with.children = strands;
    assign_child_nodes(step, strands);
    uint32_t from = step->offset + step->size;
    for (uint32_t i = 0; i < step->child_count; i++) {
        state_extent extent;
        if (!build_child_strand(builder->arena, step, &strands[i], &extent)) {
            builder->failed = true;
            return;
        }
        strands[i].offset = place_in_strand(builder, from, extent);
        if (!step->type->current_child) {
            from = strands[i].offset + extent.size;
        }
    }
}

static void bind_step_leaf(deem_tree_step *step, const deem_leaf *leaf) {
    step->user = leaf->action.user;
    if (leaf->run) {
        step->with.run = leaf->run;
        return;
    }
    step->with.update = leaf->action.update;
    step->start = leaf->action.start;
    step->finish = leaf->action.finish;
}

static const deem_tree_step *add_tree_step(strand_builder *builder, const deem_node *node,
                                           const deem_tree_step *on_success,
                                           const deem_tree_step *on_failure) {
    deem_tree_step *step = &builder->steps[builder->unwritten - 1];
    step->number = builder->unwritten--;
    step->kind = step_kind_of(node);
    step->type = deem_step_type_of(node);
    step->node = node;
    step->next[DEEM_SUCCESS] = on_success;
    step->next[DEEM_FAILURE] = on_failure;
    step->has_args = node->arg_count > 0;
    step->child_count = count_step_children(step);

    state_extent own = step_own_extent(step);
    step->offset = place_in_strand(builder, DEEM_CURSOR_SIZE, own);
    step->size = own.size;
    if (step->child_count) {
        build_step_children(builder, step);
    } else if (node->kind == DEEM_NODE_DO) {
        bind_step_leaf(step, node->leaf);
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

/* Fills in a strand that has its node. */
static bool build_strand(deem_arena *arena, deem_strand *strand, state_extent *extent) {
    uint32_t count = count_strand_steps(strand->node);
    strand_builder builder = {.arena = arena,
                              .steps = deem_arena_zeroed(arena, count, sizeof(deem_tree_step)),
                              .unwritten = count,
                              .extent = {DEEM_CURSOR_SIZE, 1}};
    if (!builder.steps) {
        return false;
    }
    strand->entry = compile_tree_node(&builder, strand->node, &strand_succeeded, &strand_failed);
    strand->steps = builder.steps;
    strand->step_count = count;
    *extent = builder.extent;
    return !builder.failed;
}

static bool has_finish_callback(const deem_tree *tree) {
    for (const deem_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        if ((node->leaf && node->leaf->action.finish) || (node->tree && node->tree->has_finish)) {
            return true;
        }
    }
    return false;
}

bool deem_tree_compile(deem_tree *tree, deem_arena *arena) {
    deem_compiled_tree *program = deem_arena_take(arena, sizeof *program);
    if (!program) {
        return false;
    }
    *program = (deem_compiled_tree){.root.node = tree->nodes};
    state_extent extent;
    if (!build_strand(arena, &program->root, &extent)) {
        return false;
    }
    if (tree->node_count == 1 && program->root.entry->kind == DEEM_STEP_BARE_ACTION) {
        program->lone_action = program->root.entry;
    }
    program->alignment = extent.alignment;
    tree->program = program;
    tree->has_finish = has_finish_callback(tree);
    tree->state_size = extent.size;
    tree->room = (extent.size + DEEM_POOL_STEP - 1) / DEEM_POOL_STEP * DEEM_POOL_STEP;
    return true;
}
