/* Says that a model lacks a name, in words for a designer, and what it has instead. */
#include "game/game.h"

#include "base/nearest.h"
#include "game/description.h"
#include "support/allocation.h"
#include "support/assets.h"
#include <string.h>

enum {
    LISTED_NAMES = 12
};

typedef struct name_search {
    stand_in_game *game;
    const char *list;
    deem_nearest nearest;
    deem_text listed;
    size_t count;
} name_search;

static void consider(name_search *search, const char *name) {
    deem_nearest_consider(&search->nearest, deem_arena_copy_text(&search->game->arena, name));
}

static void consider_entry(void *user, const char *list, description_part part,
                           const deem_json *object) {
    name_search *search = user;
    const deem_json *name = deem_json_member(object, "name");
    if (part == DESCRIPTION_ENTRY && strcmp(list, search->list) == 0 && name &&
        name->type == DEEM_JSON_STRING) {
        consider(search, name->string);
        if (search->count++ < LISTED_NAMES) {
            deem_text_format(&search->listed, "%s \"%s\"", search->count > 1 ? "," : "",
                             name->string);
        }
    }
}

/* A description has only the stock curves that the model uses. */
static void consider_stock_curves(name_search *search) {
    const char *text = (const char *)stock_curves_json;
    deem_text name = new_text();
    deem_faults faults;
    deem_document document;
    deem_faults_init(&faults, &command_allocator);
    deem_document_init(&document, &command_allocator);
    const deem_json *curves =
        deem_json_member(deem_document_read(&document, "", text, strlen(text), &faults), "curves");
    for (const deem_json *curve = deem_json_first(curves); curve; curve = curve->next) {
        deem_text_clear(&name);
        deem_text_format(&name, "deem/%s", curve->key);
        consider(search, deem_text_string(&name));
    }
    deem_document_free(&document);
    deem_faults_free(&faults);
    deem_text_free(&name);
}

const char *game_explain_unknown_name(stand_in_game *self, definition_kind kind, const char *name) {
    static const struct {
        const char *noun;
        const char *list;
    } words[] = {[DEFINITION_CURVE] = {"curve", "curves"},
                 [DEFINITION_BEHAVIOR] = {"leaf or tree", "trees"},
                 [DEFINITION_PROFILE] = {"profile", "profiles"}};
    name_search search = {
        .game = self, .list = words[kind].list, .nearest.wanted = name, .listed = new_text()};
    description_visit(self->reasoner, consider_entry, &search);
    if (kind == DEFINITION_CURVE) {
        consider_stock_curves(&search);
    }
    for (size_t i = 0; kind == DEFINITION_BEHAVIOR && i < self->stand_ins[DEEM_NAME_LEAF].count;
         i++) {
        consider(&search, game_stand_in_at(self, DEEM_NAME_LEAF, i)->name);
    }

    deem_text message = new_text();
    deem_text_format(&message, "there is no %s \"%.255s\"; ", words[kind].noun, name);
    if (search.nearest.best) {
        deem_text_format(&message, "did you mean \"%s\"?", search.nearest.best);
    } else {
        deem_text_format(&message, "the model has%s%s",
                         search.count > 0 ? deem_text_string(&search.listed) : " none",
                         search.count > LISTED_NAMES ? " and more" : "");
    }
    const char *kept = deem_arena_copy_text(&self->arena, deem_text_string(&message));
    deem_text_free(&message);
    deem_text_free(&search.listed);
    return kept;
}
