#include "keys.h"

arena_keys keys_make(void) {
    return (arena_keys){
        .aims_at_me = deem_key_of("aims_at_me"),
        .ally_distance = deem_key_of("ally_distance"),
        .crowd = deem_key_of("crowd"),
        .distance = deem_key_of("distance"),
        .enemy_distance = deem_key_of("enemy_distance"),
        .health = deem_key_of("health"),
        .in_cover = deem_key_of("in_cover"),
        .loaded = deem_key_of("loaded"),
        .missiles = deem_key_of("missiles"),
        .place = deem_key_of("place"),
        .shelter = deem_key_of("shelter"),
        .since_fired = deem_key_of("since_fired"),
        .since_shot_at = deem_key_of("since_shot_at"),
        .since_visit = deem_key_of("since_visit"),
        .spare = deem_key_of("spare"),
        .steps = deem_key_of("steps"),
    };
}
