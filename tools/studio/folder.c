#include "studio/folder.h"

#include "base/hash.h"
#include "studio/system.h"
#include "studio/text_file.h"
#include <string.h>

#define SCENARIO_FOLDER "scenarios/"

void folder_free(model_folder *self) {
    text_set_free(&self->model_files);
    text_set_free(&self->scenarios);
}

static bool has_json_name(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && (strcmp(ending, ".json") == 0 || strcmp(ending, ".jsonc") == 0);
}

/* A hidden name is refused too, since other programs keep their settings under those. */
static bool is_json_inside(const char *path) {
    bool is_plain = !strchr("./", path[0]) && !strstr(path, "/.") && !strstr(path, "//") &&
                    !strpbrk(path, "\\:");
    return is_plain && has_json_name(path) && system_is_inside(path);
}

bool folder_admit_include(model_folder *self, const char *path) {
    bool is_allowed =
        !self->is_sealed || text_set_find(&self->model_files, path) || is_json_inside(path);
    return is_allowed && text_set_add(&self->model_files, path);
}

/* It goes by the text, so that a scenario with a fault is still one. */
static bool is_scenario_or_missing(const char *path) {
    text_file file;
    text_file_read(&file, path);
    bool is_either = !file.exists || strstr(deem_text_string(&file.text), "\"steps\"");
    text_file_free(&file);
    return is_either;
}

static bool admit_scenario(model_folder *self, const char *path) {
    size_t length = strlen(SCENARIO_FOLDER);
    const char *name = strncmp(path, SCENARIO_FOLDER, length) == 0 ? path + length : path;
    bool is_allowed = !strchr(name, '/') && is_json_inside(path) &&
                      (text_set_find(&self->scenarios, path) || is_scenario_or_missing(path));
    return is_allowed && system_stamp(path) != 0 ? text_set_add(&self->scenarios, path) != NULL
                                                 : is_allowed;
}

bool folder_allows(model_folder *self, const char *path) {
    return text_set_find(&self->model_files, path) || admit_scenario(self, path);
}

typedef struct json_listing {
    const model_folder *owner;
    const char *prefix;
    text_set paths;
} json_listing;

static void add_if_json(void *user, const char *name) {
    json_listing *listing = user;
    deem_text path = new_text();
    deem_text_format(&path, "%s%s", listing->prefix, name);
    if (has_json_name(name) && !text_set_find(&listing->owner->model_files, path.bytes)) {
        text_set_add(&listing->paths, path.bytes);
    }
    deem_text_free(&path);
}

/* The files that lie where scenarios do, and are not the model's. */
static text_set list_other_json(const model_folder *self) {
    json_listing listing = {.owner = self, .prefix = ""};
    system_list_folder(".", add_if_json, &listing);
    listing.prefix = SCENARIO_FOLDER;
    system_list_folder(SCENARIO_FOLDER, add_if_json, &listing);
    text_set_sort(&listing.paths);
    return listing.paths;
}

void folder_list_scenarios(model_folder *self, text_set *paths) {
    text_set others = list_other_json(self);
    const char *path = NULL;
    for (size_t i = 0; (path = text_set_at(&others, i)); i++) {
        if (admit_scenario(self, path)) {
            text_set_add(paths, path);
        }
    }
    text_set_free(&others);
}

uint64_t folder_stamp_scenarios(const model_folder *self) {
    text_set others = list_other_json(self);
    uint64_t stamp = 0;
    const char *path = NULL;
    for (size_t i = 0; (path = text_set_at(&others, i)); i++) {
        stamp = deem_hash_add(deem_hash_add(stamp, deem_hash_text(path)), system_stamp(path));
    }
    text_set_free(&others);
    return stamp;
}
