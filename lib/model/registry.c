#include "model/registry.h"

#include "base/hash.h"
#include "link/fingerprint.h"
#include "schema/limits.h"
#include <stdio.h>

/* A struct as it was first released ends with this field. */
#define REGISTRY_SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

/* A leaf's entry, with the tree of one node that makes it a behavior. */
typedef struct registered_leaf {
    deem_leaf leaf;
    deem_tree tree;
    deem_node node;
} registered_leaf;

typedef struct registered_blueprint {
    deem_bound_blueprint bound;
    struct registered_blueprint *next; /* with another producer, but the same `user` */
} registered_blueprint;

void deem_registry_init(deem_registry *registry, const deem_allocator *allocator) {
    *registry = (deem_registry){.allocator = allocator, .producer_count = 1};
    deem_arena_init(&registry->arena, allocator);
}

void deem_registry_free(deem_registry *registry) {
    for (size_t i = 0; i < sizeof registry->names / sizeof *registry->names; i++) {
        deem_array_free(&registry->names[i], registry->allocator, sizeof(const char *));
    }
    deem_map_free(&registry->by_name, registry->allocator);
    deem_map_free(&registry->producers, registry->allocator);
    deem_map_free(&registry->key_names, registry->allocator);
    deem_arena_free(&registry->arena);
}

static const void *find_registered(const deem_map *map, uint64_t hash, uint64_t kind) {
    const deem_map_value *found = deem_map_find(map, hash, kind);
    return found ? found->constant : NULL;
}

const deem_leaf *deem_registry_leaf(const deem_registry *registry, uint64_t hash) {
    return find_registered(&registry->by_name, hash, DEEM_NAME_LEAF);
}

const deem_bound_blueprint *deem_registry_blueprint(const deem_registry *registry, uint64_t hash) {
    return find_registered(&registry->by_name, hash, DEEM_NAME_BLUEPRINT);
}

const deem_input *deem_registry_input(const deem_registry *registry, uint64_t hash) {
    return find_registered(&registry->by_name, hash, DEEM_NAME_INPUT);
}

const char *deem_registry_key_name(const deem_registry *registry, uint64_t hash) {
    return find_registered(&registry->key_names, hash, 0);
}

const char *deem_registry_name(const deem_registry *registry, deem_name_kind kind, uint64_t hash) {
    const void *entry = find_registered(&registry->by_name, hash, kind);
    if (!entry) {
        return NULL;
    }
    if (kind == DEEM_NAME_BLUEPRINT) {
        return ((const deem_bound_blueprint *)entry)->callbacks.name;
    }
    return kind == DEEM_NAME_INPUT ? ((const deem_input *)entry)->name
                                   : ((const deem_leaf *)entry)->action.name;
}

DEEM_PRINTF(3, 4)
static deem_result refuse_entry(char *message, deem_result code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, DEEM_MESSAGE_SIZE, format, arguments);
    va_end(arguments);
    return code;
}

static deem_result refuse_struct(char *message, const char *type) {
    return refuse_entry(message, DEEM_ERROR_ARGUMENT,
                        "the %s is NULL, or its size is not one that this library knows; begin it "
                        "with DEEM_SIZE(%s)",
                        type, type);
}

static deem_result refuse_for_memory(char *message, const char *name) {
    return refuse_entry(message, DEEM_ERROR_MEMORY, "out of memory while registering \"%s\"", name);
}

static deem_result refuse_collision(char *message, const char *name, const char *other) {
    return refuse_entry(message, DEEM_ERROR_NAME_TAKEN,
                        "\"%s\" has the same hash as \"%s\"; rename one", name, other);
}

static deem_result check_entry_name(const char *noun, const char *name, char *message) {
    if (!name || !*name || strlen(name) > DEEM_MAX_NAME_BYTES) {
        return refuse_entry(message, DEEM_ERROR_ARGUMENT, "the %s needs a name of 1 to %d bytes",
                            noun, DEEM_MAX_NAME_BYTES);
    }
    return DEEM_OK;
}

static deem_result check_name_is_free(const deem_registry *registry, deem_name_kind kind,
                                      const char *name, char *message) {
    const char *noun = deem_name_kind_noun(kind);
    deem_result result = check_entry_name(noun, name, message);
    if (result != DEEM_OK) {
        return result;
    }
    const char *other = deem_registry_name(registry, kind, deem_hash_text(name));
    if (!other) {
        return DEEM_OK;
    }
    if (strcmp(other, name) != 0) {
        return refuse_collision(message, name, other);
    }
    return refuse_entry(message, DEEM_ERROR_NAME_TAKEN,
                        "the %s \"%s\" is registered already; choose another name", noun, name);
}

const char *deem_name_kind_noun(deem_name_kind kind) {
    static const char *const nouns[] = {[DEEM_NAME_BLUEPRINT] = "blueprint",
                                        [DEEM_NAME_INPUT] = "input",
                                        [DEEM_NAME_LEAF] = "leaf"};
    return nouns[kind];
}

/* Lists an entry under a name that the registry owns, all or nothing. */
static bool publish_entry(deem_registry *registry, deem_name_kind kind, const char *name,
                          const void *entry) {
    const char **listed =
        (const char **)deem_array_push(&registry->names[kind], registry->allocator, sizeof name);
    if (!listed) {
        return false;
    }
    deem_map_value *slot =
        deem_map_insert(&registry->by_name, registry->allocator, deem_hash_text(name), kind);
    if (!slot) {
        registry->names[kind].count--;
        return false;
    }
    *listed = name;
    slot->constant = entry;
    return true;
}

static deem_result register_leaf(deem_registry *registry, const deem_leaf *leaf, char *message) {
    registered_leaf *entry = deem_arena_take(&registry->arena, sizeof *entry);
    const char *name = deem_arena_copy_text(&registry->arena, leaf->action.name);
    if (!entry || !name) {
        return refuse_for_memory(message, leaf->action.name);
    }
    entry->leaf = *leaf;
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
                 publish_entry(registry, DEEM_NAME_LEAF, name, &entry->leaf);
    return added ? DEEM_OK : refuse_for_memory(message, name);
}

deem_result deem_registry_add_action(deem_registry *registry, const deem_action *action,
                                     char *message) {
    deem_leaf leaf = {0};
    if (!deem_copy_sized(&leaf.action, sizeof leaf.action, action,
                         REGISTRY_SIZE_THROUGH(deem_action, state_size))) {
        return refuse_struct(message, "deem_action");
    }
    const char *name = leaf.action.name;
    deem_result result = check_name_is_free(registry, DEEM_NAME_LEAF, name, message);
    if (result != DEEM_OK) {
        return result;
    }
    if (!leaf.action.update) {
        return refuse_entry(message, DEEM_ERROR_ARGUMENT,
                            "the action \"%s\" needs an `update` function", name);
    }
    if (leaf.action.state_size > DEEM_MAX_ACTION_STATE) {
        return refuse_entry(message, DEEM_ERROR_ARGUMENT,
                            "the `state_size` of the action \"%s\" is over the limit of %d bytes; "
                            "keep the rest in the game",
                            name, DEEM_MAX_ACTION_STATE);
    }
    return register_leaf(registry, &leaf, message);
}

deem_result deem_registry_add_instant(deem_registry *registry, const deem_instant *instant,
                                      char *message) {
    deem_instant copy;
    if (!deem_copy_sized(&copy, sizeof copy, instant, REGISTRY_SIZE_THROUGH(deem_instant, run))) {
        return refuse_struct(message, "deem_instant");
    }
    deem_result result = check_name_is_free(registry, DEEM_NAME_LEAF, copy.name, message);
    if (result != DEEM_OK) {
        return result;
    }
    if (!copy.run) {
        return refuse_entry(message, DEEM_ERROR_ARGUMENT,
                            "the instant leaf \"%s\" needs a `run` function", copy.name);
    }
    deem_leaf leaf = {.action = {DEEM_SIZE(deem_action), .name = copy.name, .user = copy.user},
                      .run = copy.run};
    return register_leaf(registry, &leaf, message);
}

/* `peers` lists one blueprint for each producer that was registered with this one's `user`. */
static void number_producer(deem_registry *registry, registered_blueprint *entry,
                            deem_map_value *peers) {
    for (const registered_blueprint *peer = peers->pointer; peer; peer = peer->next) {
        if (peer->bound.callbacks.produce_contexts == entry->bound.callbacks.produce_contexts) {
            entry->bound.producer = peer->bound.producer;
            return;
        }
    }
    entry->bound.producer = registry->producer_count++;
    entry->next = peers->pointer;
    peers->pointer = entry;
}

deem_result deem_registry_add_blueprint(deem_registry *registry, const deem_blueprint *blueprint,
                                        char *message) {
    deem_blueprint copy;
    if (!deem_copy_sized(&copy, sizeof copy, blueprint,
                         REGISTRY_SIZE_THROUGH(deem_blueprint, end_instance))) {
        return refuse_struct(message, "deem_blueprint");
    }
    deem_result result = check_name_is_free(registry, DEEM_NAME_BLUEPRINT, copy.name, message);
    if (result != DEEM_OK) {
        return result;
    }
    registered_blueprint *entry = deem_arena_take(&registry->arena, sizeof *entry);
    const char *name = deem_arena_copy_text(&registry->arena, copy.name);
    deem_map_value *peers =
        deem_map_insert(&registry->producers, registry->allocator, (uintptr_t)copy.user, 0);
    if (!entry || !name || !peers ||
        !publish_entry(registry, DEEM_NAME_BLUEPRINT, name, &entry->bound)) {
        return refuse_for_memory(message, copy.name);
    }
    copy.name = name;
    *entry = (registered_blueprint){.bound = {.callbacks = copy, .hash = deem_hash_text(name)}};
    if (copy.produce_contexts) {
        number_producer(registry, entry, peers);
    }
    return DEEM_OK;
}

deem_result deem_registry_add_input(deem_registry *registry, const deem_input *input,
                                    char *message) {
    deem_input copy;
    if (!deem_copy_sized(&copy, sizeof copy, input,
                         REGISTRY_SIZE_THROUGH(deem_input, read_column))) {
        return refuse_struct(message, "deem_input");
    }
    const char *name = copy.name;
    deem_result result = check_name_is_free(registry, DEEM_NAME_INPUT, name, message);
    if (result != DEEM_OK) {
        return result;
    }
    if (strchr(name, '.')) {
        return refuse_entry(message, DEEM_ERROR_ARGUMENT,
                            "the input \"%s\" has a dot in its name, which a model keeps for "
                            "context, agent and time; leave it out",
                            name);
    }
    if (!copy.read == !copy.read_column) {
        return refuse_entry(message, DEEM_ERROR_ARGUMENT,
                            "the input \"%s\" needs exactly one of `read` and `read_column`", name);
    }
    copy.name = deem_arena_copy_text(&registry->arena, name);
    const deem_input *entry = deem_arena_copy(&registry->arena, &copy, sizeof copy);
    bool added = copy.name && entry && publish_entry(registry, DEEM_NAME_INPUT, copy.name, entry);
    return added ? DEEM_OK : refuse_for_memory(message, name);
}

deem_result deem_registry_add_key(deem_registry *registry, const char *name, char *message) {
    deem_result result = check_entry_name("key", name, message);
    if (result != DEEM_OK) {
        return result;
    }
    uint64_t hash = deem_hash_text(name);
    const char *known = deem_registry_key_name(registry, hash);
    if (known) {
        return strcmp(known, name) == 0 ? DEEM_OK : refuse_collision(message, name, known);
    }
    const char *kept = deem_arena_copy_text(&registry->arena, name);
    deem_map_value *slot =
        kept ? deem_map_insert(&registry->key_names, registry->allocator, hash, 0) : NULL;
    if (!slot) {
        return refuse_for_memory(message, name);
    }
    slot->constant = kept;
    return DEEM_OK;
}
