/* Linking trees: their nodes, in preorder, and what those name. */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "link/linker.h"

typedef struct tree_in_link {
    deem_linker *linker;
    uint64_t owner;
    deem_node *next;
} tree_in_link;

static const deem_leaf *resolve_leaf(deem_linker *linker, const char *name) {
    return deem_link_resolve(linker, DEEM_NAME_LEAF, name)
               ? deem_registry_leaf(linker->host->registry, deem_hash_text(name))
               : NULL;
}

const deem_tree *deem_link_behavior(deem_linker *linker, const char *name) {
    const deem_definition *named = deem_link_find(linker, DEEM_SECTION_TREES, name);
    if (named) {
        return named->linked;
    }
    const deem_leaf *leaf = resolve_leaf(linker, name);
    return leaf ? leaf->tree : NULL;
}

/* The same for a name that must be known. */
static const deem_tree *require_behavior(deem_linker *linker, const char *name, deem_place place) {
    const deem_tree *tree = name ? deem_link_behavior(linker, name) : NULL;
    if (!tree && name && !deem_link_find(linker, DEEM_SECTION_TREES, name)) {
        deem_link_report_unregistered(linker, DEEM_NAME_LEAF, name, place);
    }
    return tree;
}

static void link_do_node(deem_linker *linker, const deem_draft *draft, deem_node *node,
                         deem_expanded_size *size) {
    const deem_definition *named = deem_link_find(linker, DEEM_SECTION_TREES, draft->subject);
    if (named) {
        node->tree = named->linked;
        deem_expanded_size_add(size, named->size);
    } else if (draft->subject) {
        node->leaf = resolve_leaf(linker, draft->subject);
        if (!node->leaf) {
            deem_link_report_unregistered(linker, DEEM_NAME_LEAF, draft->subject, draft->place);
        }
        size->state = node->leaf ? node->leaf->action.state_size : 0;
    }
    if (draft->first) {
        node->args = deem_link_args(linker, draft, &node->arg_count);
        deem_link_binds(linker, draft, node);
    }
}

static const deem_weight *link_weights(deem_linker *linker, const deem_draft *random) {
    deem_weight *weights = deem_link_allocate(linker, random->size, sizeof *weights);
    for (uint32_t i = 0; weights && i < random->size; i++) {
        deem_keys_set_defaults(DEEM_ELEMENT_WEIGHT, &weights[i]);
    }
    uint32_t count = 0;
    for (const deem_draft *child = random->first; weights && child; child = child->next) {
        if (child->element == DEEM_ELEMENT_WEIGHT && count < random->size) {
            deem_link_note_origin(linker, child, &weights[count]);
            deem_link_keys(linker, child, &weights[count++]);
        }
    }
    return weights;
}

/* A timer is known by its node's name, and by how many earlier nodes of the tree have that name or
   likewise have none. So a node with a name of its own keeps its timer through any edit. */
static uint64_t name_timer(const tree_in_link *tree, const char *name) {
    uint64_t same_name = deem_hash_add(tree->owner, name ? deem_hash_text(name) : 0);
    deem_map_value *before = deem_link_slot(tree->linker, DEEM_LINK_TIMERS, same_name, 0);
    return deem_hash_add(same_name, before ? before->count++ : 0);
}

static deem_expanded_size link_node(tree_in_link *tree, const deem_draft *draft) {
    deem_linker *linker = tree->linker;
    deem_node *node = tree->next++;
    node->kind = (deem_node_kind)draft->element;
    node->name = deem_link_text(linker, deem_draft_text(draft, "name"));
    node->place = deem_link_place(linker, draft->place);
    node->child_count = draft->size;
    deem_keys_set_defaults(draft->element, node);
    deem_link_keys(linker, draft, node);
    if (draft->given) {
        deem_link_note_origin(linker, draft, node);
    }

    deem_expanded_size size = {.count = 1, .depth = 1};
    if (node->kind == DEEM_NODE_DO) {
        link_do_node(linker, draft, node, &size);
    } else if (node->kind == DEEM_NODE_CHECK) {
        deem_link_gate(linker, draft, &node->check);
    } else if (node->kind == DEEM_NODE_PARALLEL && node->succeed == 0) {
        node->succeed = node->child_count;
    } else if (node->kind == DEEM_NODE_COOLDOWN) {
        node->timer = name_timer(tree, node->name);
    } else if (node->kind == DEEM_NODE_RANDOM) {
        node->weights = link_weights(linker, draft);
    } else if (node->kind == DEEM_NODE_SET) {
        node->set = deem_link_assignment(linker, draft);
    } else if (node->kind == DEEM_NODE_DECIDE) {
        node->profile = deem_link_inner_profile(linker, draft->subject, draft->place);
    }
    for (const deem_draft *child = draft->first; child && !deem_link_is_over(linker);
         child = child->next) {
        if (deem_element_is_node(child->element)) {
            deem_expanded_size_add(&size, link_node(tree, child));
        }
    }
    node->span = (uint32_t)(tree->next - node);
    return size;
}

static void check_tree_size(deem_linker *linker, const deem_draft *root, deem_expanded_size *size) {
    bool too_many = size->count > DEEM_MAX_TREE_NODES;
    if (too_many || size->depth > DEEM_MAX_TREE_DEPTH) {
        DEEM_LINK_FAULT(linker, root->place,
                        "this tree has more than %d %s, which is the limit, once the trees that it "
                        "names are counted in; use fewer",
                        too_many ? DEEM_MAX_TREE_NODES : DEEM_MAX_TREE_DEPTH,
                        too_many ? "nodes" : "levels");
        size->over = true;
    } else if (size->state > DEEM_MAX_TREE_STATE) {
        DEEM_LINK_FAULT(linker, root->place,
                        "the actions of this tree have more than %d MiB of state in all, which is "
                        "the limit; use fewer, or lower their state_size",
                        DEEM_MAX_TREE_STATE >> 20);
        size->over = true;
    }
}

static uint32_t count_node_drafts(const deem_draft *root) {
    uint32_t count = 0;
    for (const deem_draft *draft = root; draft; draft = deem_draft_after(draft, root)) {
        count += deem_element_is_node(draft->element) ? 1 : 0;
    }
    return count;
}

static deem_tree *link_tree_from(deem_linker *linker, const deem_draft *root, uint64_t owner,
                                 deem_expanded_size *size) {
    uint32_t count = count_node_drafts(root);
    deem_tree *tree = deem_link_allocate(linker, 1, sizeof *tree);
    deem_node *nodes = deem_link_allocate(linker, count, sizeof *nodes);
    if (!tree || !nodes) {
        return NULL;
    }
    *size = link_node(&(tree_in_link){linker, owner, nodes}, root);
    if (!size->over) {
        check_tree_size(linker, root, size);
    }
    if (linker->failed) {
        return NULL;
    }
    *tree = (deem_tree){.hash = deem_fingerprint_nodes(nodes, count, true),
                        .written_hash = deem_fingerprint_nodes(nodes, count, false),
                        .nodes = nodes,
                        .node_count = count};
    deem_link_list(linker, &linker->trees, tree);
    return deem_link_checked(linker, deem_tree_compile(tree, &linker->model->arena) ? tree : NULL);
}

void deem_link_named_tree(deem_linker *linker, deem_definition *definition) {
    const deem_draft *root = definition->draft->first;
    uint64_t hash = definition->name ? deem_hash_text(definition->name) : 0;
    deem_tree *tree = root ? link_tree_from(linker, root, hash, &definition->size) : NULL;
    if (tree) {
        tree->name = definition->name;
        tree->name_hash = hash;
        deem_link_note_origin(linker, definition->draft, tree);
        deem_link_publish(linker, hash, DEEM_MODEL_TREES, tree);
        deem_link_fingerprint(linker, DEEM_SECTION_TREES, tree->name, tree->written_hash);
    }
    definition->linked = tree;
}

static bool is_bare_name(const deem_draft *node) {
    bool is_bare = node->element == DEEM_ELEMENT_DO && !deem_draft_gives(node, "name");
    for (const deem_draft *child = node->first; child; child = child->next) {
        is_bare &= !child->settings;
    }
    return is_bare;
}

const deem_tree *deem_link_option_behavior(deem_linker *linker, const deem_draft *option,
                                           uint64_t owner) {
    const deem_setting *named = deem_draft_setting(option, "behavior");
    if (named) {
        return require_behavior(linker, named->value.text, named->place);
    }
    const deem_draft *root = option->first;
    while (root && !deem_element_is_node(root->element)) {
        root = root->next;
    }
    if (root && is_bare_name(root)) {
        return require_behavior(linker, root->subject, root->place);
    }
    deem_expanded_size size;
    return root ? link_tree_from(linker, root, owner, &size) : NULL;
}
