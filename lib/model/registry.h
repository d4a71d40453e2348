/* What the game has registered from C. An entry never moves or goes away. */
#ifndef DEEM_MODEL_REGISTRY_H
#define DEEM_MODEL_REGISTRY_H

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include <deem/blueprint.h>
#include <deem/input.h>
#include <deem/reasoner.h>

/* An action, or an instant leaf if `run` is set. */
typedef struct deem_leaf {
    deem_action action;
    bool (*run)(const deem_call *call);
    const struct deem_tree *tree; /* the leaf by itself, as a behavior */
} deem_leaf;

typedef struct deem_bound_blueprint {
    deem_blueprint callbacks;
    uint64_t hash;
    uint32_t producer; /* 0 for none; equal for blueprints that share their producer's call */
    const struct deem_bound_blueprint *next; /* another producer with its `producer_user` */
} deem_bound_blueprint;

typedef struct deem_registry {
    const deem_allocator *allocator;
    deem_arena arena;
    deem_map by_name;    /* (hash of the name, deem_name_kind) to the entry */
    deem_array names[3]; /* of const char *, by deem_name_kind, in order of registration */
    deem_map producers;
    uint32_t producer_count; /* counting number 0 */
    deem_map key_names;      /* declared keys */
} deem_registry;

void deem_registry_init(deem_registry *registry, const deem_allocator *allocator);
void deem_registry_free(deem_registry *registry);

enum {
    DEEM_MESSAGE_SIZE = 1024
};

/* Lists an entry under a name that the registry owns. False, with no change, if memory is short. */
bool deem_registry_add(deem_registry *registry, deem_name_kind kind, const char *name,
                       const void *entry);

/* By the hash of the name; NULL if there is none. */
const deem_leaf *deem_registry_leaf(const deem_registry *registry, uint64_t hash);
const deem_bound_blueprint *deem_registry_blueprint(const deem_registry *registry, uint64_t hash);
const deem_input *deem_registry_input(const deem_registry *registry, uint64_t hash);
const char *deem_registry_key_name(const deem_registry *registry, uint64_t hash);
const char *deem_registry_name(const deem_registry *registry, deem_name_kind kind, uint64_t hash);

/* For messages: "blueprint", "input" or "leaf". */
const char *deem_name_kind_noun(deem_name_kind kind);

#endif
