#include "game/game.h"

#include "base/hash.h"
#include "base/heap.h"
#include "support/allocation.h"
#include "support/console.h"
#include "support/platform.h"
#include <string.h>

static void resolve(void *user, deem_reasoner *reasoner, deem_name_kind kind, const char *name) {
    (void)reasoner;
    stand_in_game *self = user;
    bool is_formula = kind == DEEM_NAME_INPUT && name[0] == '=';
    if ((unsigned)kind >= NAME_KIND_COUNT || is_formula || game_find_stand_in(self, kind, name)) {
        return;
    }
    stand_in *made = deem_arena_zeroed(&self->arena, 1, sizeof *made);
    made->owner = self;
    made->name = deem_arena_copy_text(&self->arena, name);
    made->key = deem_key_of(name);
    made->instant = deem_map_find(&self->instants, made->key.hash, 0) != NULL;
    made->per_agent = kind == DEEM_NAME_INPUT &&
                      (!self->per_agent || deem_map_find(self->per_agent, made->key.hash, 0));
    array_push_pointer(&self->stand_ins[kind], made);
    deem_map_insert(&self->by_name, &command_allocator, made->key.hash, kind)->pointer = made;
    stand_in_register(made, kind);
}

static const char *name_context(void *user, const char *blueprint, uint64_t context_id) {
    (void)blueprint;
    return game_context_name(user, context_id);
}

static const void *read_file(void *user, const char *path, size_t *size) {
    const stand_in_game *self = user;
    return self->files.read(self->files.user, path, size);
}

static void log_message(void *user, const char *message) {
    (void)user;
    console_note("%s", message);
}

size_t game_print_faults(const stand_in_game *self) {
    size_t count = 0;
    for (const deem_fault *fault; (fault = deem_fault_at(self->reasoner, count)); count++) {
        console_fault(fault);
    }
    if (count >= DEEM_MAX_FAULTS) {
        console_note("only the first %d are listed", DEEM_MAX_FAULTS);
    }
    return count;
}

typedef struct game_recipe {
    const game_files *files;
    const char *model;
    uint64_t seed;
    const deem_json *instants;
} game_recipe;

/* Replaces `*game`, if there is one, with a new one, and says whether that has loaded the model. */
static bool try_load(stand_in_game **game, const game_recipe *recipe, const deem_map *per_agent) {
    if (*game) {
        game_close(*game);
    }
    stand_in_game *self = *game = deem_allocate(&command_allocator, sizeof *self);
    *self = (stand_in_game){.arena = new_arena(), .events = new_text(), .per_agent = per_agent};
    if (recipe->files) {
        self->files = *recipe->files;
    }
    for (const deem_json *name = deem_json_first(recipe->instants); name; name = name->next) {
        if (name->type == DEEM_JSON_STRING) {
            deem_map_insert(&self->instants, &command_allocator, deem_hash_text(name->string), 0);
        }
    }
    self->reasoner = deem_reasoner_create(&(deem_config){
        DEEM_SIZE(deem_config), .user = self, .allocator = &command_allocator, .seed = recipe->seed,
        .log = log_message, .resolve = resolve, .name_context = name_context,
        .read_file = recipe->files ? read_file : NULL});
    return deem_load_file(self->reasoner, recipe->model) == DEEM_OK;
}

/* A rank may read only those of the game's inputs that are `per_agent`, and an input is registered
   before it is known what reads it. So a model that does not load is tried with every input
   `per_agent`, which shows those that must be, and is then loaded with just those. A pipe cannot be
   read again. */
stand_in_game *game_open_files(const game_files *files, const char *model, uint64_t seed,
                               const deem_json *instants) {
    const game_recipe recipe = {files, model, seed, instants};
    stand_in_game *self = NULL;
    deem_map per_agent = {0};
    bool loaded = try_load(&self, &recipe, &per_agent);
    if (!loaded && self->stand_ins[DEEM_NAME_INPUT].count > 0 &&
        (files || platform_path_content(model) == PATH_FILE) && try_load(&self, &recipe, NULL)) {
        game_find_rank_inputs(self, &per_agent);
        loaded = try_load(&self, &recipe, &per_agent);
    }
    deem_map_free(&per_agent, &command_allocator);
    if (loaded) {
        return self;
    }
    if (game_print_faults(self) == 0) {
        console_fail("%s", deem_error_text(self->reasoner));
    }
    game_close(self);
    return NULL;
}

stand_in_game *game_open(const char *model, uint64_t seed, const deem_json *instants) {
    return game_open_files(NULL, model, seed, instants);
}

void game_close(stand_in_game *self) {
    deem_reasoner_destroy(self->reasoner);
    for (size_t kind = 0; kind < NAME_KIND_COUNT; kind++) {
        array_free_pointers(&self->stand_ins[kind]);
    }
    deem_array_free(&self->context_names, &command_allocator, sizeof(const char *));
    deem_map_free(&self->by_name, &command_allocator);
    deem_map_free(&self->instants, &command_allocator);
    deem_map_free(&self->context_ids, &command_allocator);
    deem_map_free(&self->illegal, &command_allocator);
    deem_text_free(&self->events);
    deem_arena_free(&self->arena);
    deem_release(&command_allocator, self, sizeof *self);
}

stand_in *game_find_stand_in(const stand_in_game *self, deem_name_kind kind, const char *name) {
    const deem_map_value *found = deem_map_find(&self->by_name, deem_hash_text(name), kind);
    return found ? found->pointer : NULL;
}

stand_in *game_stand_in_at(const stand_in_game *self, deem_name_kind kind, size_t index) {
    const deem_array *all = &self->stand_ins[kind];
    return index < all->count ? array_pointer_at(all, index) : NULL;
}

void game_add_context(stand_in_game *self, const char *name) {
    deem_map_value *id =
        deem_map_insert(&self->context_ids, &command_allocator, deem_hash_text(name), 0);
    if (id->count == 0) {
        *(const char **)array_push(&self->context_names, sizeof name) = name;
        id->count = self->context_names.count;
    }
}

static bool name_precedes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b) < 0;
}

void game_number_contexts(stand_in_game *self) {
    const char **names = self->context_names.items;
    if (names) {
        deem_sort(names, self->context_names.count, sizeof *names, name_precedes);
        for (size_t i = 0; i < self->context_names.count; i++) {
            deem_map_find(&self->context_ids, deem_hash_text(names[i]), 0)->count = i + 1;
        }
    }
}

uint64_t game_context_id(const stand_in_game *self, const char *name) {
    const deem_map_value *id = deem_map_find(&self->context_ids, deem_hash_text(name), 0);
    return id ? id->count : 0;
}

const char *game_context_name(const stand_in_game *self, uint64_t id) {
    const char *const *names = self->context_names.items;
    return id > 0 && id <= self->context_names.count ? names[id - 1] : "";
}

void game_add_label(const stand_in_game *self, deem_text *text, const char *option,
                    uint64_t context_id) {
    deem_text_add(text, option);
    if (context_id != 0) {
        deem_text_format(text, "(%s)", game_context_name(self, context_id));
    }
}

static stand_in *split_at(const stand_in_game *self, const char *label, size_t cut,
                          deem_text *blueprint, deem_text *context) {
    deem_text_clear(blueprint);
    deem_text_clear(context);
    deem_text_add_bytes(blueprint, label, cut);
    if (label[cut] != '\0') {
        deem_text_add_bytes(context, label + cut + 1, strlen(label) - cut - 2);
    }
    return game_find_stand_in(self, DEEM_NAME_BLUEPRINT, deem_text_string(blueprint));
}

stand_in *game_split_label(const stand_in_game *self, const char *label, deem_text *blueprint,
                           deem_text *context) {
    size_t length = strlen(label);
    stand_in *found = split_at(self, label, length, blueprint, context);
    if (length < 3 || label[length - 1] != ')') {
        return found;
    }
    /* Either name may have brackets of its own. */
    for (size_t cut = length - 3; !found && cut > 0; cut--) {
        if (label[cut] == '(') {
            found = split_at(self, label, cut, blueprint, context);
        }
    }
    return found;
}
