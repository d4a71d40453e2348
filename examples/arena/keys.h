/* deem_key_of() hashes its name in every call, so the keys that every tick uses are made once. */
#ifndef ARENA_KEYS_H
#define ARENA_KEYS_H

#include <deem/deem.h>

typedef struct arena_keys {
    deem_key aims_at_me, ally_distance, crowd, distance, enemy_distance, health, in_cover, loaded;
    deem_key missiles, place, shelter, since_fired, since_shot_at, since_visit, spare, steps;
} arena_keys;

arena_keys keys_make(void);

#endif
