/* The calls about the model alone. */
#include "studio/studio.h"

#include "game/description.h"
#include <string.h>

/* `game` may be NULL. */
static void add_names(deem_text *json, const stand_in_game *game) {
    static const char *const keys[NAME_KIND_COUNT] = {[DEEM_NAME_BLUEPRINT] = "blueprints",
                                                      [DEEM_NAME_INPUT] = "inputs",
                                                      [DEEM_NAME_LEAF] = "leaves"};
    deem_json_open(json, "names", '{');
    for (size_t kind = 0; kind < NAME_KIND_COUNT; kind++) {
        deem_json_open(json, keys[kind], '[');
        for (size_t i = 0; game && i < game->stand_ins[kind].count; i++) {
            deem_json_add_string(json, NULL, game_stand_in_at(game, (deem_name_kind)kind, i)->name);
        }
        deem_json_close(json, ']');
    }
    deem_json_close(json, '}');
}

void answer_load(studio *self, page_call *call) {
    const model_draft *draft = studio_draft(self, call);
    if (!draft) {
        return;
    }
    deem_text *json = &call->reply;
    if (draft->game) {
        deem_model_check(draft->game->reasoner);
        game_print_faults(draft->game);
        deem_model_describe(draft->game->reasoner, write_to_text,
                            deem_json_begin(json, "description"));
    } else {
        deem_json_add_raw(json, "description", "null");
    }
    json_add_faults(json, draft->game ? &call->heard : &draft->faults, self->folder.model);
    text_set_add_json(json, "files", &draft->files.paths);
    add_names(json, draft->game);
}

static const void *read_only_text(void *text, const char *path, size_t *size) {
    (void)path;
    *size = ((const deem_text *)text)->length;
    return ((const deem_text *)text)->bytes;
}

static void add_samples(void *json, const char *list, description_part part,
                        const deem_json *object) {
    if (part == DESCRIPTION_ENTRY && strcmp(list, "curves") == 0) {
        json_add_value(json, "samples", deem_json_member(object, "samples"));
    }
}

/* The curve goes into a model that has no other. A description has a stock curve only if something
   uses it. */
static void add_sampled_curve(page_call *call, const deem_json *curve) {
    deem_text model = new_text();
    bool is_name = curve->type == DEEM_JSON_STRING;
    deem_text_add(&model,
                  is_name ? "{\"considerations\":{\"it\":{\"input\":\"agent.x\"" : "{\"curves\":{");
    json_add_value(&model, "curve", curve);
    deem_text_add(&model, is_name ? "}}}" : "}}");
    deem_faults_clear(&call->heard);
    stand_in_game *game = game_open_files(&(game_files){read_only_text, &model}, "curve", 0, NULL);
    deem_json_open(&call->reply, NULL, '{');
    deem_json_add_string(&call->reply, "fault", game ? NULL : call->heard.items[0].message);
    if (game) {
        description_visit(game->reasoner, add_samples, &call->reply);
        game_close(game);
    } else {
        deem_json_add_raw(&call->reply, "samples", "null");
    }
    deem_json_close(&call->reply, '}');
    deem_text_free(&model);
}

void finish_curves(page_call *call) {
    if (!call_read_request(call)) {
        return;
    }
    const deem_json *curves = call_need(call, call->request, "curves", DEEM_JSON_ARRAY);
    deem_json_open(&call->reply, "curves", '[');
    for (const deem_json *curve = deem_json_first(curves); curve; curve = curve->next) {
        add_sampled_curve(call, curve);
    }
    deem_json_close(&call->reply, ']');
}
