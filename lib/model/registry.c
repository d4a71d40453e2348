#include "model/registry.h"

#include "base/hash.h"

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

const char *deem_name_kind_noun(deem_name_kind kind) {
    static const char *const nouns[] = {[DEEM_NAME_BLUEPRINT] = "blueprint",
                                        [DEEM_NAME_INPUT] = "input",
                                        [DEEM_NAME_LEAF] = "leaf"};
    return nouns[kind];
}

bool deem_registry_add(deem_registry *registry, deem_name_kind kind, const char *name,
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
