#include "founding.h"

#include <string.h>

static const char *const traits[] = {"appetite", "cookery", "diligence", "sociability", "lateness"};

static bool refuse(const deem_call *call, const char *key, const char *wanted) {
    village *self = call->user;
    const char *name = "found_village";
    deem_call_get_string(call, deem_key_of("name"), &name);
    (void)snprintf(self->fault, sizeof self->fault, "%s: \"%s\" must be %s", name, key, wanted);
    return false;
}

static bool read_number(const deem_call *call, const char *key, float *value) {
    return deem_call_get_float(call, deem_key_of(key), value) == DEEM_OK ||
           refuse(call, key, "a number");
}

/* Leaves the value alone if the key is missing. */
static bool read_optional(const deem_call *call, const char *key, float *value) {
    return deem_call_get_float(call, deem_key_of(key), value) != DEEM_ERROR_WRONG_TYPE ||
           refuse(call, key, "a number");
}

static bool read_text(const deem_call *call, const char *key, char text[NAME_SIZE]) {
    const char *value = NULL;
    return (deem_call_get_string(call, deem_key_of(key), &value) == DEEM_OK &&
            snprintf(text, NAME_SIZE, "%s", value) < NAME_SIZE) ||
           refuse(call, key, "a text of at most 31 bytes");
}

static bool set_day(const deem_call *call) {
    village *self = call->user;
    float first_hour = 0;
    float hours = 0;
    if (!read_number(call, "first_hour", &first_hour) || !read_number(call, "hours", &hours)) {
        return false;
    }
    if (first_hour < 0 || first_hour > 24) {
        return refuse(call, "first_hour", "from 0 to 24");
    }
    if (hours < 1 || hours > 24) {
        return refuse(call, "hours", "from 1 to 24");
    }
    self->world.minute = (int)(first_hour * 60);
    self->world.last_minute = self->world.minute + (int)(hours * 60);
    return true;
}

static bool build(const deem_call *call) {
    world *place = &((village *)call->user)->world;
    if (place->thing_count == MOST_THINGS) {
        return refuse(call, "build", "done at most 64 times");
    }
    thing *built = &place->things[place->thing_count++];
    bool sound = read_text(call, "name", built->name) && read_text(call, "kind", built->kind) &&
                 read_text(call, "verb", built->verb) &&
                 read_number(call, "minutes", &built->minutes) &&
                 read_optional(call, "stock", &built->stock);
    for (int i = 0; sound && i < NEEDS; i++) {
        sound = read_optional(call, need_names[i], &built->relief[i]);
    }
    return sound &&
           (deem_call_get_vec3(call, deem_key_of("position"), &built->position) == DEEM_OK ||
            refuse(call, "position", "[x, y, 0]"));
}

static bool copy_number(const deem_call *call, const char *key, villager *who) {
    float value = 0;
    return read_number(call, key, &value) &&
           village_succeeds(call->user,
                            deem_blackboard_set_float(who->board, deem_key_of(key), value));
}

/* Copies a key that names a thing to the villager's board, and returns that thing, or NULL. */
static const thing *copy_place(const deem_call *call, const char *key, villager *who) {
    village *self = call->user;
    const char *name = "";
    deem_call_get_string(call, deem_key_of(key), &name);
    for (size_t i = 0; i < self->world.thing_count; i++) {
        if (strcmp(self->world.things[i].name, name) == 0) {
            deem_result result = deem_blackboard_set_string(who->board, deem_key_of(key), name);
            return village_succeeds(self, result) ? &self->world.things[i] : NULL;
        }
    }
    refuse(call, key, "the name of a thing on the map");
    return NULL;
}

static bool fill_board(const deem_call *call, villager *who) {
    village *self = call->user;
    const thing *home = copy_place(call, "home", who);
    bool sound = home && copy_place(call, "workplace", who);
    for (size_t i = 0; sound && i < COUNT_OF(traits); i++) {
        sound = copy_number(call, traits[i], who);
    }
    for (int i = 0; sound && i < NEEDS; i++) {
        char rate[NAME_SIZE];
        (void)snprintf(rate, sizeof rate, "%s_per_hour", need_names[i]);
        sound = copy_number(call, need_names[i], who) && read_number(call, rate, &who->growth[i]);
    }
    return sound &&
           village_succeeds(self, deem_blackboard_set_parent(who->board, self->world.common)) &&
           village_succeeds(self, deem_blackboard_set_vec3(who->board, deem_key_of("position"),
                                                           &home->position));
}

static bool settle(const deem_call *call) {
    village *self = call->user;
    if (self->world.villager_count == MOST_VILLAGERS) {
        return refuse(call, "settle", "done at most 32 times");
    }
    villager *who = &self->world.villagers[self->world.villager_count];
    char profile[NAME_SIZE];
    if (!read_text(call, "name", who->name) || !read_text(call, "profile", profile)) {
        return false;
    }
    who->agent = deem_agent_create(self->ai, profile, who);
    if (who->agent.id == 0) {
        return village_succeeds(self, deem_error_code(self->ai));
    }
    self->world.villager_count++;
    who->board = deem_agent_blackboard(self->ai, who->agent);
    return who->board ? fill_board(call, who) : village_succeeds(self, deem_error_code(self->ai));
}

deem_result founding_register(village *self) {
    const deem_instant instants[] = {
        {DEEM_SIZE(deem_instant), "set_day", self, set_day},
        {DEEM_SIZE(deem_instant), "build", self, build},
        {DEEM_SIZE(deem_instant), "settle", self, settle},
    };
    deem_result result = DEEM_OK;
    for (size_t i = 0; result == DEEM_OK && i < COUNT_OF(instants); i++) {
        result = deem_add_instant(self->ai, &instants[i]);
    }
    return result;
}

void founding_end(const deem_call *call, deem_reason reason) {
    village *self = call->user;
    bool whole = reason == DEEM_REASON_SUCCESS && self->world.last_minute > 0;
    if (!whole && self->fault[0] == '\0') {
        (void)snprintf(self->fault, sizeof self->fault,
                       "the tree \"found_village\" must do \"set_day\", and succeed in one tick");
    }
}

bool founding_run(village *self) {
    deem_behavior tree = deem_behavior_find(self->ai, "found_village");
    deem_agent founder = deem_agent_create(self->ai, NULL, NULL);
    if (tree.id == 0 || founder.id == 0) {
        return village_succeeds(self, deem_error_code(self->ai));
    }
    if (village_succeeds(self, deem_agent_order(self->ai, founder, tree, 0, NULL))) {
        village_succeeds(self, deem_tick_agents(self->ai, &founder, 1, 0));
    }
    deem_agent_destroy(self->ai, founder);
    return self->fault[0] == '\0';
}
