#include "perception.h"

#include <math.h>

enum {
    TICKS_PER_SCAN = 3
};

void context_set_place(deem_context *context, const world *arena, cell at) {
    deem_context_set_vec3(context, arena->keys.place, &(deem_vec3){(float)at.x, (float)at.y, 0});
}

/* A tree's `args` can give a place too, so it may be anywhere. */
bool call_get_place(const deem_call *call, cell *at) {
    const world *arena = call->user;
    deem_vec3 place = {-1, -1, 0};
    deem_call_get_vec3(call, arena->keys.place, &place);
    if (place.x < 0 || place.y < 0 || place.x >= MAP_WIDTH || place.y >= MAP_HEIGHT) {
        return false;
    }
    *at = (cell){(int)place.x, (int)place.y};
    return true;
}

bool is_known(const world *arena, const soldier *who) {
    return soldier_is_alive(who) &&
           world_since(arena, who->known.seen) <= arena->rules.memory_seconds;
}

const soldier *nearest_enemy(const world *arena, int side, cell at) {
    const soldier *nearest = NULL;
    for (int i = 0; i < SQUAD; i++) {
        const soldier *enemy = &arena->soldiers[side_first(!side) + i];
        if (is_known(arena, enemy) && (!nearest || cell_distance(at, enemy->known.at) <
                                                       cell_distance(at, nearest->known.at))) {
            nearest = enemy;
        }
    }
    return nearest;
}

float enemy_distance(const world *arena, int side, cell at) {
    const soldier *enemy = nearest_enemy(arena, side, at);
    return enemy ? cell_distance(at, enemy->known.at) : INFINITY;
}

float ally_distance(const world *arena, const soldier *who, cell at) {
    float least = INFINITY;
    for (int i = 0; i < SQUAD; i++) {
        const soldier *ally = &arena->soldiers[side_first(who->side) + i];
        if (ally != who && soldier_is_alive(ally)) {
            least = fminf(least, cell_distance(at, ally->at));
        }
    }
    return least;
}

static bool is_in_range(const world *arena, const soldier *enemy, cell at) {
    return is_known(arena, enemy) && cell_distance(at, enemy->known.at) <= arena->rules.sight;
}

float shelter(const world *arena, int side, cell at) {
    int enemies = 0;
    int blocked = 0;
    for (int i = 0; i < SQUAD; i++) {
        const soldier *enemy = &arena->soldiers[side_first(!side) + i];
        if (is_in_range(arena, enemy, at)) {
            enemies++;
            blocked += map_shelters(at, enemy->known.at);
        }
    }
    return enemies > 0 ? (float)blocked / (float)enemies : 0;
}

/* 1 if the soldier has a shot at the enemy who is the context. */
static float read_line_of_sight(const deem_call *call) {
    const world *arena = call->user;
    if (call->context_id >= SOLDIERS) {
        return deem_input_missing();
    }
    return world_has_shot(arena, call->agent_user, &arena->soldiers[call->context_id]) ? 1 : 0;
}

/* How many known enemies can see the context's place, or the soldier if it has none. */
static float read_watchers(const deem_call *call) {
    const world *arena = call->user;
    const soldier *self = call->agent_user;
    cell at = self->at;
    call_get_place(call, &at);
    int watchers = 0;
    for (int i = 0; i < SQUAD; i++) {
        const soldier *enemy = &arena->soldiers[side_first(!self->side) + i];
        watchers += is_in_range(arena, enemy, at) && map_has_line(at, enemy->known.at);
    }
    return (float)watchers;
}

deem_result perception_register(deem_reasoner *ai, world *arena) {
    const deem_input inputs[] = {
        {DEEM_SIZE(deem_input), .name = "line_of_sight", .user = arena, .read = read_line_of_sight,
         .costly = true},
        {DEEM_SIZE(deem_input), .name = "watchers", .user = arena, .read = read_watchers,
         .costly = true},
    };
    deem_result result = DEEM_OK;
    for (size_t i = 0; i < COUNT_OF(inputs) && result == DEEM_OK; i++) {
        result = deem_add_input(ai, &inputs[i]);
    }
    return result;
}

static bool is_spotted(const world *arena, const soldier *who) {
    for (int i = 0; i < SQUAD; i++) {
        const soldier *enemy = &arena->soldiers[side_first(!who->side) + i];
        if (soldier_is_alive(enemy) && cell_distance(enemy->at, who->at) <= arena->rules.sight &&
            map_has_line(enemy->at, who->at)) {
            return true;
        }
    }
    return false;
}

static void spot(world *arena, soldier *who) {
    bool heard = who->fired == arena->tick - 1;
    if (heard || (arena->tick % TICKS_PER_SCAN == 0 && is_spotted(arena, who))) {
        who->known = (contact){.seen = arena->tick, .at = who->at, .health = who->health};
    }
}

static deem_result write_board(deem_blackboard *board, const world *arena, const soldier *self) {
    const struct {
        deem_key key;
        float value;
    } values[] = {
        {arena->keys.health, self->health},
        {arena->keys.loaded, (float)self->loaded},
        {arena->keys.spare, (float)self->spare},
        {arena->keys.missiles, (float)self->missiles},
        {arena->keys.since_shot_at, world_since(arena, self->shot_at)},
        {arena->keys.enemy_distance, enemy_distance(arena, self->side, self->at)},
        {arena->keys.shelter, shelter(arena, self->side, self->at)},
    };
    deem_result result = DEEM_OK;
    for (size_t i = 0; i < COUNT_OF(values) && result == DEEM_OK; i++) {
        result = deem_blackboard_set_float(board, values[i].key, values[i].value);
    }
    return result;
}

deem_result perception_update(deem_reasoner *ai, world *arena) {
    for (int i = 0; i < SOLDIERS; i++) {
        if (soldier_is_alive(&arena->soldiers[i])) {
            spot(arena, &arena->soldiers[i]);
        }
    }
    deem_result result = DEEM_OK;
    for (int i = 0; i < SOLDIERS && result == DEEM_OK; i++) {
        const soldier *self = &arena->soldiers[i];
        if (soldier_is_alive(self)) {
            result = write_board(deem_agent_blackboard(ai, self->agent), arena, self);
        }
    }
    return result;
}
