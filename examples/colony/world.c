#include "world.h"

#include <math.h>
#include <string.h>

const char *const need_names[NEEDS] = {"hunger", "thirst",  "fatigue",
                                       "dirt",   "boredom", "loneliness"};

thing *world_thing(world *self, uint64_t id) {
    return id >= 1 && id <= self->thing_count ? &self->things[id - 1] : NULL;
}

villager *world_villager(world *self, uint64_t id) {
    return id >= 1 && id <= self->villager_count ? &self->villagers[id - 1] : NULL;
}

deem_result world_publish(world *self) {
    float portions = 0;
    for (size_t i = 0; i < self->thing_count; i++) {
        if (strcmp(self->things[i].kind, "table") == 0) {
            portions += self->things[i].stock;
        }
    }
    float hour = (float)(self->minute % (24 * 60)) / 60;
    deem_result result = deem_blackboard_set_float(self->common, deem_key_of("hour"), hour);
    if (result != DEEM_OK) {
        return result;
    }
    return deem_blackboard_set_float(self->common, deem_key_of("portions"), portions);
}

void world_pass_minute(world *self) {
    self->minute++;
    for (size_t i = 0; i < self->villager_count; i++) {
        villager *who = &self->villagers[i];
        for (int need = 0; need < NEEDS; need++) {
            villager_change_need(who, need_names[need], who->growth[need] / 60);
        }
    }
}

void world_note(const world *self, const villager *who, const char *verb, const thing *object) {
    if (self->diary && (!self->followed || self->followed == who)) {
        (void)fprintf(self->diary, "%02d:%02d %s %s%s%s\n", self->minute / 60 % 24,
                      self->minute % 60, who->name, verb, object ? " the " : "",
                      object ? object->name : "");
    }
}

deem_vec3 villager_position(const villager *who) {
    deem_vec3 position = {0};
    deem_blackboard_get_vec3(who->board, deem_key_of("position"), &position);
    return position;
}

float villager_need(const villager *who, const char *need) {
    float level = 0;
    deem_blackboard_get_float(who->board, deem_key_of(need), &level);
    return level;
}

void villager_change_need(villager *who, const char *need, float change) {
    float level = fminf(fmaxf(villager_need(who, need) + change, 0), 100);
    deem_blackboard_set_float(who->board, deem_key_of(need), level);
}

float distance_between(deem_vec3 a, deem_vec3 b) {
    float dx = a.x - b.x;
    float dy = a.y - b.y;
    return sqrtf(dx * dx + dy * dy);
}
