#include "base/map.h"
#include "base/hash.h"
#include "base/memory.h"
#include <string.h>

enum {
    MAP_FIRST_CAPACITY = 8
};

typedef struct deem_map_slot {
    uint64_t first;
    uint64_t second;
    deem_map_value value;
    bool taken;
} map_slot;

/* Multiplying by the golden ratio spreads consecutive numbers, such as indexes, with no
   collisions. */
static size_t map_home(const deem_map *map, uint64_t first, uint64_t second) {
    uint64_t joined = first * UINT64_C(0xbf58476d1ce4e5b9) + second;
    uint64_t spread = (joined ^ joined >> 32) * DEEM_GOLDEN_RATIO;
    return (size_t)((spread >> 32) * map->capacity >> 32);
}

/* The slot that holds this pair, or the empty one where it would go. */
static inline map_slot *map_probe(const deem_map *map, uint64_t first, uint64_t second) {
    for (size_t i = map_home(map, first, second);; i = (i + 1) & (map->capacity - 1)) {
        map_slot *slot = &map->slots[i];
        if (!slot->taken || (slot->first == first && slot->second == second)) {
            return slot;
        }
    }
}

static size_t map_most_entries(size_t capacity) {
    return capacity / 4 * 3;
}

void deem_map_free(deem_map *map, const deem_allocator *allocator) {
    deem_release(allocator, map->slots, map->capacity * sizeof(map_slot));
    *map = (deem_map){0};
}

void deem_map_clear(deem_map *map) {
    if (map->count) {
        memset(map->slots, 0, map->capacity * sizeof(map_slot));
        map->count = 0;
    }
}

bool deem_map_reserve(deem_map *map, const deem_allocator *allocator, size_t count) {
    if (count <= map_most_entries(map->capacity)) {
        return true;
    }
    if (count > SIZE_MAX / 4 / sizeof(map_slot)) {
        return false;
    }
    deem_map grown = {.count = map->count, .capacity = MAP_FIRST_CAPACITY};
    while (map_most_entries(grown.capacity) < count) {
        grown.capacity *= 2;
    }
    grown.slots = deem_allocate_zeroed(allocator, grown.capacity, sizeof(map_slot));
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        const map_slot *slot = &map->slots[i];
        if (slot->taken) {
            *map_probe(&grown, slot->first, slot->second) = *slot;
        }
    }
    deem_map_free(map, allocator);
    *map = grown;
    return true;
}

deem_map_value *deem_map_find(const deem_map *map, uint64_t first, uint64_t second) {
    map_slot *slot = map->count ? map_probe(map, first, second) : NULL;
    return slot && slot->taken ? &slot->value : NULL;
}

deem_map_value *deem_map_insert(deem_map *map, const deem_allocator *allocator, uint64_t first,
                                uint64_t second) {
    map_slot *slot = map->capacity ? map_probe(map, first, second) : NULL;
    if (slot && slot->taken) {
        return &slot->value;
    }
    if (!slot || map->count == map_most_entries(map->capacity)) {
        if (!deem_map_reserve(map, allocator, map->count + 1)) {
            return NULL;
        }
        slot = map_probe(map, first, second);
    }
    *slot = (map_slot){.first = first, .second = second, .taken = true};
    map->count++;
    return &slot->value;
}

/* Later entries of the run move back into the hole, so that no probe is cut short. */
void deem_map_remove(deem_map *map, uint64_t first, uint64_t second) {
    map_slot *slot = map->count ? map_probe(map, first, second) : NULL;
    if (!slot || !slot->taken) {
        return;
    }
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(slot - map->slots);
    for (size_t i = (hole + 1) & mask; map->slots[i].taken; i = (i + 1) & mask) {
        size_t home = map_home(map, map->slots[i].first, map->slots[i].second);
        if (((i - home) & mask) >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole].taken = false;
    map->count--;
}
