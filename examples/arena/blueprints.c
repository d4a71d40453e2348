#include "blueprints.h"

#include "perception.h"
#include <stdio.h>

/* A soldier's context id is its number, and those of places follow. Each side numbers the cells
   for itself, from its own corner: so a claim keeps off only the squad, and a tie, which goes to
   the lower id, falls the same way for both. */
static uint64_t place_id(int side, cell at) {
    return SOLDIERS + (uint64_t)(side == RED ? cell_index(at) : 2 * MAP_CELLS - 1 - cell_index(at));
}

static cell place_of(uint64_t id) {
    int index = (int)(id - SOLDIERS);
    return cell_at(index < MAP_CELLS ? index : 2 * MAP_CELLS - 1 - index);
}

const char *blueprints_name_context(void *user, const char *blueprint, uint64_t id) {
    (void)blueprint;
    if (id < SOLDIERS) {
        return soldier_name((int)id);
    }
    (void)snprintf(user, CONTEXT_NAME_SIZE, "%d,%d", place_of(id).x, place_of(id).y);
    return user;
}

/* --- Enemies --- */

static float count_in_blast(const world *arena, const soldier *enemy) {
    int count = 0;
    for (int i = 0; i < SQUAD; i++) {
        const soldier *other = &arena->soldiers[side_first(enemy->side) + i];
        count += is_known(arena, other) &&
                 cell_distance(other->known.at, enemy->known.at) <= arena->rules.blast_radius;
    }
    return (float)count;
}

static void list_enemies(const deem_call *call, deem_contexts *out) {
    const world *arena = call->user;
    const soldier *self = call->agent_user;
    for (int i = 0; i < SQUAD; i++) {
        const soldier *enemy = &arena->soldiers[side_first(!self->side) + i];
        if (is_known(arena, enemy)) {
            deem_context *context = deem_contexts_add(out, (uint64_t)enemy->number);
            context_set_place(context, arena, enemy->known.at);
            deem_context_set_float(context, arena->keys.distance,
                                   cell_distance(self->at, enemy->known.at));
            deem_context_set_float(context, arena->keys.health, enemy->known.health);
            deem_context_set_float(context, arena->keys.since_fired,
                                   world_since(arena, enemy->fired));
            deem_context_set_float(context, arena->keys.aims_at_me,
                                   enemy->target == self->number ? 1 : 0);
            deem_context_set_float(context, arena->keys.in_cover,
                                   map_shelters(enemy->known.at, self->at) ? 1 : 0);
            deem_context_set_float(context, arena->keys.crowd, count_in_blast(arena, enemy));
        }
    }
}

static bool enemy_is_known(const deem_call *call) {
    const world *arena = call->user;
    return is_known(arena, &arena->soldiers[call->context_id]);
}

/* --- Places --- */

static deem_context *add_place(const deem_call *call, deem_contexts *out, cell at) {
    const world *arena = call->user;
    const soldier *self = call->agent_user;
    deem_context *context = deem_contexts_add(out, place_id(self->side, at));
    context_set_place(context, arena, at);
    deem_context_set_float(context, arena->keys.steps,
                           (float)map_steps(arena->ground, self->at, at));
    deem_context_set_float(context, arena->keys.enemy_distance,
                           enemy_distance(arena, self->side, at));
    return context;
}

/* A claim keeps others from running for a cover, and standing in it keeps them out afterwards. */
static void list_covers(const deem_call *call, deem_contexts *out) {
    const world *arena = call->user;
    const soldier *self = call->agent_user;
    const cell_list *covers = &arena->ground->covers;
    for (int i = 0; i < covers->count; i++) {
        cell at = covers->at[i];
        if ((float)map_steps(arena->ground, self->at, at) <= arena->rules.cover_search) {
            float share = shelter(arena, self->side, at);
            if (share > 0 && (cell_equals(at, self->at) || !world_is_occupied(arena, at))) {
                deem_context_set_float(add_place(call, out, at), arena->keys.shelter, share);
            }
        }
    }
}

static void list_posts(const deem_call *call, deem_contexts *out) {
    const world *arena = call->user;
    const soldier *self = call->agent_user;
    const cell_list *posts = &arena->ground->posts;
    for (int i = 0; i < posts->count; i++) {
        cell at = posts->at[i];
        deem_context *context = add_place(call, out, at);
        deem_context_set_float(context, arena->keys.since_visit,
                               world_since(arena, arena->visited[self->side][cell_index(at)]));
        deem_context_set_float(context, arena->keys.ally_distance, ally_distance(arena, self, at));
    }
}

static void list_pickups(const deem_call *call, deem_contexts *out, tile kind) {
    const world *arena = call->user;
    const cell_list *pickups = &arena->ground->pickups;
    for (int i = 0; i < pickups->count; i++) {
        if (map_tile(pickups->at[i]) == kind && world_has_pickup(arena, pickups->at[i])) {
            add_place(call, out, pickups->at[i]);
        }
    }
}

static void list_ammo(const deem_call *call, deem_contexts *out) {
    list_pickups(call, out, TILE_AMMO);
}

static void list_medkits(const deem_call *call, deem_contexts *out) {
    list_pickups(call, out, TILE_MEDKIT);
}

static bool pickup_is_there(const deem_call *call) {
    return world_has_pickup(call->user, place_of(call->context_id));
}

/* --- The list --- */

/* Those that have the same producer share one call of it. */
static const deem_blueprint blueprints[] = {
    {.name = "attack", .produce_contexts = list_enemies, .is_legal = enemy_is_known},
    {.name = "launch", .produce_contexts = list_enemies, .is_legal = enemy_is_known},
    {.name = "chase", .produce_contexts = list_enemies, .is_legal = enemy_is_known},
    {.name = "cover", .produce_contexts = list_covers},
    {.name = "patrol", .produce_contexts = list_posts},
    {.name = "flee", .produce_contexts = list_posts},
    {.name = "resupply", .produce_contexts = list_ammo, .is_legal = pickup_is_there},
    {.name = "heal", .produce_contexts = list_medkits, .is_legal = pickup_is_there},
};

deem_result blueprints_register(deem_reasoner *ai, world *arena) {
    deem_result result = DEEM_OK;
    for (size_t i = 0; i < COUNT_OF(blueprints) && result == DEEM_OK; i++) {
        deem_blueprint blueprint = blueprints[i];
        blueprint.size = sizeof blueprint;
        blueprint.user = arena;
        result = deem_add_blueprint(ai, &blueprint);
    }
    return result;
}
