/* Contexts that a scenario gives to one option of a blueprint. A producer is not told which option
   it serves, so, like the game's, it tells them apart by their `args`. */
#include "game/game.h"

#include "game/description.h"
#include "support/allocation.h"
#include <string.h>

static deem_json *copy_value(deem_arena *arena, const deem_json *value) {
    deem_json *copy = deem_arena_copy(arena, value, sizeof *value);
    copy->key = value->key ? deem_arena_copy_text(arena, value->key) : NULL;
    copy->next = NULL;
    if (value->type == DEEM_JSON_STRING) {
        copy->string = deem_arena_copy_text(arena, value->string);
    }
    deem_json **link = &copy->first;
    for (const deem_json *item = deem_json_first(value); item; item = item->next) {
        *link = copy_value(arena, item);
        link = &(*link)->next;
    }
    return copy;
}

static void note_option(void *user, const char *list, description_part part,
                        const deem_json *object) {
    (void)list;
    stand_in_game *game = user;
    const deem_json *name = deem_json_member(object, "blueprint");
    if (part != DESCRIPTION_OPTION || !name || name->type != DEEM_JSON_STRING) {
        return;
    }
    stand_in *blueprint = game_find_stand_in(game, DEEM_NAME_BLUEPRINT, name->string);
    const deem_json *args = deem_json_member(object, "args");
    option_use *use = deem_arena_zeroed(&game->arena, 1, sizeof *use);
    use->name = deem_arena_copy_text(&game->arena, deem_json_member(object, "name")->string);
    use->args = args ? copy_value(&game->arena, args) : NULL;
    use->next = blueprint->options;
    blueprint->options = use;
}

bool game_set_contexts(stand_in_game *self, const char *name, const deem_json *contexts) {
    stand_in *blueprint = game_find_stand_in(self, DEEM_NAME_BLUEPRINT, name);
    if (blueprint) {
        blueprint->contexts = contexts;
        return true;
    }
    if (!self->knows_options) {
        self->knows_options = description_visit(self->reasoner, note_option, self);
    }
    bool found = false;
    for (size_t i = 0; (blueprint = game_stand_in_at(self, DEEM_NAME_BLUEPRINT, i)); i++) {
        for (option_use *use = blueprint->options; use; use = use->next) {
            if (strcmp(use->name, name) == 0) {
                use->contexts = contexts;
                found = true;
            }
        }
    }
    return found;
}

static bool call_has(const deem_call *call, const deem_json *arg) {
    deem_key key = deem_key_of(arg->key);
    if (arg->type == DEEM_JSON_BOOL) {
        bool truth = false;
        return deem_call_get_bool(call, key, &truth) == DEEM_OK && truth == arg->boolean;
    }
    if (arg->type == DEEM_JSON_STRING) {
        const char *string = NULL;
        return deem_call_get_string(call, key, &string) == DEEM_OK &&
               strcmp(string, arg->string) == 0;
    }
    if (arg->type == DEEM_JSON_ARRAY) {
        deem_vec3 vector;
        deem_vec3 wanted = vec3_of(arg);
        return deem_call_get_vec3(call, key, &vector) == DEEM_OK && vector.x == wanted.x &&
               vector.y == wanted.y && vector.z == wanted.z;
    }
    float number = 0;
    return deem_call_get_float(call, key, &number) == DEEM_OK && number == (float)arg->number;
}

const deem_json *stand_in_contexts(const stand_in *self, const deem_call *call) {
    const deem_json *contexts = NULL;
    uint32_t most = 0;
    for (const option_use *use = self->options; use; use = use->next) {
        const deem_json *arg = deem_json_first(use->args);
        while (arg && call_has(call, arg)) {
            arg = arg->next;
        }
        uint32_t count = use->args ? use->args->count : 0;
        if (!arg && (count > most || (count == most && !contexts))) {
            contexts = use->contexts;
            most = count;
        }
    }
    return contexts ? contexts : self->contexts;
}
