/* Registering the game's callbacks and names, and finding them again. */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "reasoner/reasoner.h"

/* The size of a struct as it was first released, when it ended with this field. */
#define SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

/* A leaf's entry, with the tree of one node that makes it a behavior. */
typedef struct registered_leaf {
    deem_leaf leaf;
    deem_tree tree;
    deem_node node;
} registered_leaf;

static deem_result fail_registering(deem_reasoner *reasoner, const char *function,
                                    const char *name) {
    return deem_fail(reasoner, DEEM_ERROR_MEMORY, "%s: out of memory while registering \"%s\"",
                     function, name);
}

static deem_result fail_for_collision(deem_reasoner *reasoner, const char *function,
                                      const char *name, const char *other) {
    return deem_fail(reasoner, DEEM_ERROR_NAME_TAKEN,
                     "%s: \"%s\" has the same hash as \"%s\"; rename one", function, name, other);
}

static deem_result require_name(deem_reasoner *reasoner, const char *function, const char *noun,
                                const char *name) {
    if (!name || !*name || strlen(name) > DEEM_MAX_NAME_BYTES) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: the %s needs a name of 1 to %d bytes",
                         function, noun, DEEM_MAX_NAME_BYTES);
    }
    return DEEM_OK;
}

/* What every registration needs. `is_copied` says whether the caller's `type` of struct was sound.
 */
static deem_result require_registrable(deem_reasoner *reasoner, const char *function,
                                       bool is_copied, const char *type, deem_name_kind kind,
                                       const char *name) {
    if (!reasoner) {
        return DEEM_ERROR_ARGUMENT;
    }
    bool is_resolving = reasoner->phase == DEEM_PHASE_RESOLVING;
    deem_result result =
        is_resolving ? DEEM_OK : deem_require_outside_callbacks(reasoner, function);
    if (result == DEEM_OK && !is_copied) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the %s is NULL, or its size is not one that this library knows; "
                         "begin it with DEEM_SIZE(%s)",
                         function, type, type);
    }
    const char *noun = deem_name_kind_noun(kind);
    result = result == DEEM_OK ? require_name(reasoner, function, noun, name) : result;
    if (result != DEEM_OK) {
        return result;
    }
    /* While a load is resolving, its link sees the clash for itself, in the model that is to be. */
    if (kind == DEEM_NAME_LEAF && !is_resolving &&
        deem_model_tree(reasoner->model, deem_hash_text(name))) {
        return deem_fail(reasoner, DEEM_ERROR_NAME_TAKEN,
                         "%s: the model has a tree named \"%s\"; give the leaf another name",
                         function, name);
    }
    if (kind == DEEM_NAME_INPUT && !is_resolving &&
        deem_model_named_input(reasoner->model, deem_hash_text(name))) {
        return deem_fail(reasoner, DEEM_ERROR_NAME_TAKEN,
                         "%s: the model has \"%s\" under \"inputs\"; give this input another name",
                         function, name);
    }
    const char *other = deem_registry_name(&reasoner->registry, kind, deem_hash_text(name));
    if (other && strcmp(other, name) == 0) {
        return deem_fail(reasoner, DEEM_ERROR_NAME_TAKEN,
                         "%s: the %s \"%s\" is registered already; choose another name", function,
                         noun, name);
    }
    return other ? fail_for_collision(reasoner, function, name, other) : DEEM_OK;
}

static deem_result register_leaf(deem_reasoner *reasoner, const char *function, deem_leaf leaf) {
    deem_registry *registry = &reasoner->registry;
    registered_leaf *entry = deem_arena_take(&registry->arena, sizeof *entry);
    const char *name = deem_arena_copy_text(&registry->arena, leaf.action.name);
    if (!entry || !name) {
        return fail_registering(reasoner, function, leaf.action.name);
    }
    entry->leaf = leaf;
    entry->leaf.action.name = name;
    entry->leaf.tree = &entry->tree;
    entry->node = (deem_node){.kind = DEEM_NODE_DO, .span = 1, .leaf = &entry->leaf};
    entry->tree = (deem_tree){.name = name,
                              .name_hash = deem_hash_text(name),
                              .hash = deem_fingerprint_nodes(&entry->node, 1, true),
                              .written_hash = deem_fingerprint_nodes(&entry->node, 1, false),
                              .nodes = &entry->node,
                              .node_count = 1};
    bool added = deem_tree_compile(&entry->tree, &registry->arena) &&
                 deem_registry_add(registry, DEEM_NAME_LEAF, name, &entry->leaf);
    return added ? DEEM_OK : fail_registering(reasoner, function, name);
}

deem_result deem_add_action(deem_reasoner *reasoner, const deem_action *action) {
    deem_action copy = {0};
    bool is_copied =
        deem_copy_sized(&copy, sizeof copy, action, SIZE_THROUGH(deem_action, state_size));
    deem_result result = require_registrable(reasoner, __func__, is_copied, "deem_action",
                                             DEEM_NAME_LEAF, copy.name);
    if (result != DEEM_OK) {
        return result;
    }
    if (!copy.update) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the action \"%s\" needs an `update` function", __func__, copy.name);
    }
    if (copy.state_size > DEEM_MAX_ACTION_STATE) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the `state_size` of the action \"%s\" is over the limit of %d bytes; "
                         "keep the rest in the game",
                         __func__, copy.name, DEEM_MAX_ACTION_STATE);
    }
    if (copy.drop && copy.state_size == 0) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the action \"%s\" has a `drop` but no state; give it a `state_size`",
                         __func__, copy.name);
    }
    reasoner->has_drops |= copy.drop != NULL;
    return register_leaf(reasoner, __func__, (deem_leaf){.action = copy});
}

deem_result deem_add_instant(deem_reasoner *reasoner, const deem_instant *instant) {
    deem_instant copy = {0};
    bool is_copied = deem_copy_sized(&copy, sizeof copy, instant, SIZE_THROUGH(deem_instant, run));
    deem_result result = require_registrable(reasoner, __func__, is_copied, "deem_instant",
                                             DEEM_NAME_LEAF, copy.name);
    if (result != DEEM_OK) {
        return result;
    }
    if (!copy.run) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the instant leaf \"%s\" needs a `run` function", __func__, copy.name);
    }
    deem_action action = {DEEM_SIZE(deem_action), .name = copy.name, .user = copy.user};
    return register_leaf(reasoner, __func__, (deem_leaf){.action = action, .run = copy.run});
}

/* `peers` lists one blueprint for each producer that has this one's `producer_user`. */
static void number_producer(deem_registry *registry, deem_bound_blueprint *entry,
                            deem_map_value *peers) {
    for (const deem_bound_blueprint *peer = peers->constant; peer; peer = peer->next) {
        if (peer->callbacks.produce_contexts == entry->callbacks.produce_contexts) {
            entry->producer = peer->producer;
            return;
        }
    }
    entry->producer = registry->producer_count++;
    entry->next = peers->constant;
    peers->constant = entry;
}

deem_result deem_add_blueprint(deem_reasoner *reasoner, const deem_blueprint *blueprint) {
    deem_blueprint copy = {0};
    bool is_copied =
        deem_copy_sized(&copy, sizeof copy, blueprint, SIZE_THROUGH(deem_blueprint, end_instance));
    deem_result result = require_registrable(reasoner, __func__, is_copied, "deem_blueprint",
                                             DEEM_NAME_BLUEPRINT, copy.name);
    if (result != DEEM_OK) {
        return result;
    }
    deem_registry *registry = &reasoner->registry;
    deem_bound_blueprint *entry = deem_arena_take(&registry->arena, sizeof *entry);
    const char *name = deem_arena_copy_text(&registry->arena, copy.name);
    copy.producer_user = copy.producer_user ? copy.producer_user : copy.user;
    deem_map_value *peers = deem_map_insert(&registry->producers, registry->allocator,
                                            (uintptr_t)copy.producer_user, 0);
    if (!entry || !name || !peers ||
        !deem_registry_add(registry, DEEM_NAME_BLUEPRINT, name, entry)) {
        return fail_registering(reasoner, __func__, copy.name);
    }
    copy.name = name;
    *entry = (deem_bound_blueprint){.callbacks = copy, .hash = deem_hash_text(name)};
    if (copy.produce_contexts) {
        number_producer(registry, entry, peers);
    }
    return DEEM_OK;
}

deem_result deem_add_input(deem_reasoner *reasoner, const deem_input *input) {
    deem_input copy = {0};
    bool is_copied =
        deem_copy_sized(&copy, sizeof copy, input, SIZE_THROUGH(deem_input, read_column));
    const char *name = copy.name;
    deem_result result =
        require_registrable(reasoner, __func__, is_copied, "deem_input", DEEM_NAME_INPUT, name);
    if (result != DEEM_OK) {
        return result;
    }
    if (strchr(name, '.')) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the input \"%s\" has a dot in its name, which a model keeps for "
                         "context, agent and time; leave it out",
                         __func__, name);
    }
    if (!copy.read == !copy.read_column) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the input \"%s\" needs exactly one of `read` and `read_column`",
                         __func__, name);
    }
    deem_registry *registry = &reasoner->registry;
    copy.name = deem_arena_copy_text(&registry->arena, name);
    const deem_input *entry = deem_arena_copy(&registry->arena, &copy, sizeof copy);
    bool added =
        copy.name && entry && deem_registry_add(registry, DEEM_NAME_INPUT, copy.name, entry);
    return added ? DEEM_OK : fail_registering(reasoner, __func__, name);
}

deem_result deem_key_declare(deem_reasoner *reasoner, const char *name) {
    deem_result result = deem_require_changeable(reasoner, __func__);
    result = result == DEEM_OK ? require_name(reasoner, __func__, "key", name) : result;
    if (result != DEEM_OK) {
        return result;
    }
    uint64_t hash = deem_hash_text(name);
    const char *known = deem_model_key_name(reasoner->model, hash);
    if (known && strcmp(known, name) != 0) {
        return deem_fail(reasoner, DEEM_ERROR_NAME_TAKEN,
                         "%s: \"%s\" has the same hash as the model's key \"%s\"; rename one",
                         __func__, name, known);
    }
    deem_registry *registry = &reasoner->registry;
    known = deem_registry_key_name(registry, hash);
    if (known) {
        return strcmp(known, name) == 0 ? DEEM_OK
                                        : fail_for_collision(reasoner, __func__, name, known);
    }
    const char *kept = deem_arena_copy_text(&registry->arena, name);
    deem_map_value *slot =
        kept ? deem_map_insert(&registry->key_names, registry->allocator, hash, 0) : NULL;
    if (!slot) {
        return fail_registering(reasoner, __func__, name);
    }
    slot->constant = kept;
    return DEEM_OK;
}

const char *deem_find_key_name(const deem_reasoner *reasoner, uint64_t hash) {
    const char *name = deem_model_key_name(reasoner->model, hash);
    return name ? name : deem_registry_key_name(&reasoner->registry, hash);
}

const char *deem_key_name(const deem_reasoner *reasoner, deem_key key) {
    return reasoner ? deem_find_key_name(reasoner, key.hash) : NULL;
}

const deem_tree *deem_find_tree(const deem_reasoner *reasoner, uint64_t hash) {
    const deem_tree *tree = deem_model_tree(reasoner->model, hash);
    const deem_leaf *leaf = tree ? NULL : deem_registry_leaf(&reasoner->registry, hash);
    return leaf ? leaf->tree : tree;
}

const deem_tree *deem_require_behavior(deem_reasoner *reasoner, deem_behavior behavior,
                                       const char *function) {
    const deem_tree *tree = deem_find_tree(reasoner, behavior.id);
    if (!tree) {
        deem_fail(reasoner, DEEM_ERROR_MISSING,
                  "%s: the model has no such behavior; check that deem_behavior_find() succeeded, "
                  "and that no load has since removed the tree",
                  function);
    }
    return tree;
}

static void fail_unknown_behavior(deem_reasoner *reasoner, const char *name, const char *function) {
    deem_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < reasoner->model->tree_count; i++) {
        deem_nearest_consider(&nearest, reasoner->model->trees[i]->name);
    }
    const deem_array *leaves = &reasoner->registry.names[DEEM_NAME_LEAF];
    for (size_t i = 0; i < leaves->count; i++) {
        deem_nearest_consider(&nearest, ((const char *const *)leaves->items)[i]);
    }
    deem_fail_unknown_name(reasoner, function, "leaf or tree", &nearest);
}

deem_behavior deem_behavior_find(deem_reasoner *reasoner, const char *name) {
    const deem_tree *tree =
        reasoner && name ? deem_find_tree(reasoner, deem_hash_text(name)) : NULL;
    if (reasoner && !name) {
        deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: the name is NULL", __func__);
    } else if (reasoner && !tree) {
        fail_unknown_behavior(reasoner, name, __func__);
    }
    return (deem_behavior){tree ? tree->name_hash : 0};
}
