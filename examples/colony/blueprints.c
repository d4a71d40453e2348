#include "blueprints.h"

#include <string.h>

/* The option's `args` say which kind it wants, so one producer serves for stoves and beds alike. */
static void list_things(const deem_call *call, deem_contexts *out) {
    const world *place = call->user;
    const char *kind = "";
    deem_call_get_string(call, deem_key_of("kind"), &kind);
    for (size_t i = 0; i < place->thing_count; i++) {
        const thing *each = &place->things[i];
        if (strcmp(each->kind, kind) != 0) {
            continue;
        }
        deem_context *context = deem_contexts_add(out, i + 1);
        deem_context_set_string(context, deem_key_of("name"), each->name);
        deem_context_set_vec3(context, deem_key_of("position"), &each->position);
        deem_context_set_float(context, deem_key_of("minutes"), each->minutes);
        deem_context_set_float(context, deem_key_of("stock"), each->stock);
        for (int need = 0; need < NEEDS; need++) {
            deem_context_set_float(context, deem_key_of(need_names[need]), each->relief[need]);
        }
    }
}

/* The others who are out walking, and no more than `within` paces away. */
static void list_passers_by(const deem_call *call, deem_contexts *out) {
    const world *place = call->user;
    const villager *who = call->agent_user;
    float within = 0;
    deem_call_get_float(call, deem_key_of("within"), &within);
    for (size_t i = 0; i < place->villager_count; i++) {
        const villager *other = &place->villagers[i];
        deem_vec3 position = villager_position(other);
        if (other != who && other->bound_for &&
            distance_between(position, villager_position(who)) <= within) {
            deem_context *context = deem_contexts_add(out, i + 1);
            deem_context_set_vec3(context, deem_key_of("position"), &position);
        }
    }
}

deem_result blueprints_register(deem_reasoner *ai, world *place) {
    deem_blueprint things = {DEEM_SIZE(deem_blueprint), .name = "thing", .user = place,
                             .produce_contexts = list_things};
    deem_blueprint passers_by = {DEEM_SIZE(deem_blueprint), .name = "passer_by", .user = place,
                                 .produce_contexts = list_passers_by};
    deem_result result = deem_add_blueprint(ai, &things);
    return result == DEEM_OK ? deem_add_blueprint(ai, &passers_by) : result;
}

const char *blueprints_name_context(world *place, const char *blueprint, uint64_t id) {
    if (strcmp(blueprint, "passer_by") == 0) {
        const villager *who = world_villager(place, id);
        return who ? who->name : NULL;
    }
    const thing *which = world_thing(place, id);
    return which ? which->name : NULL;
}
