#include "fit/model_files.h"

#include "base/file.h"
#include "base/heap.h"
#include "base/json_writer.h"
#include "support/allocation.h"
#include "support/console.h"
#include "support/output.h"

typedef struct replacement {
    deem_span span;
    char *text;
} replacement;

typedef struct model_file {
    char *path;
    deem_array original; /* of char */
    deem_array replacements;
    deem_text edited;
} model_file;

static model_file *find_file(const model_files *self, const char *path) {
    for (size_t i = 0; i < self->files.count; i++) {
        model_file *file = array_pointer_at(&self->files, i);
        if (strcmp(file->path, path) == 0) {
            return file;
        }
    }
    return NULL;
}

static deem_file_status read_source(const game_files *source, const char *path, deem_array *bytes) {
    if (!source) {
        return deem_file_read(&command_allocator, path, DEEM_JSON_MAX_BYTES, bytes);
    }
    size_t size = 0;
    const void *given = source->read(source->user, path, &size);
    if (given && deem_array_reserve(bytes, &command_allocator, size + 1, 1)) {
        memcpy(bytes->items, given, size);
        bytes->count = size;
    }
    return given ? DEEM_FILE_READ : DEEM_FILE_MISSING;
}

static model_file *fetch_file(model_files *self, const char *path) {
    deem_array bytes = {0};
    deem_file_status status = read_source(self->source, path, &bytes);
    if (status != DEEM_FILE_READ) {
        /* The load will say that the file is missing, since that is all that a hook can tell it. */
        if (status != DEEM_FILE_MISSING) {
            console_fail("cannot read %s: %s", path, deem_file_status_text(status));
        }
        deem_array_free(&bytes, &command_allocator, 1);
        return NULL;
    }
    model_file *file = deem_allocate(&command_allocator, sizeof *file);
    *file = (model_file){.path = copy_string(path), .original = bytes, .edited = new_text()};
    array_push_pointer(&self->files, file);
    return file;
}

static bool starts_earlier(const void *a, const void *b) {
    return ((const replacement *)a)->span.offset < ((const replacement *)b)->span.offset;
}

/* What is replaced begins with an ASCII character, so in UTF-16 one of its two bytes is zero. */
static void add_encoded_like(deem_text *out, const char *text, const char *old, size_t old_size) {
    bool is_big_endian = old[0] == '\0';
    bool is_little_endian = !is_big_endian && old_size > 1 && old[1] == '\0';
    for (; *text; text++) {
        deem_text_add_bytes(out, "", is_big_endian);
        deem_text_add_bytes(out, text, 1);
        deem_text_add_bytes(out, "", is_little_endian);
    }
}

static const deem_text *edited_bytes(model_file *file) {
    const char *original = file->original.items ? file->original.items : "";
    replacement *all = file->replacements.items;
    size_t done = 0;
    deem_sort(all, file->replacements.count, sizeof *all, starts_earlier);
    deem_text_clear(&file->edited);
    for (size_t i = 0; i < file->replacements.count; i++) {
        deem_span span = all[i].span;
        deem_text_add_bytes(&file->edited, original + done, span.offset - done);
        add_encoded_like(&file->edited, all[i].text, original + span.offset, span.length);
        done = (size_t)span.offset + span.length;
    }
    deem_text_add_bytes(&file->edited, original + done, file->original.count - done);
    return &file->edited;
}

static const void *read_edited(void *user, const char *path, size_t *size) {
    model_file *file = find_file(user, path);
    file = file ? file : fetch_file(user, path);
    if (!file) {
        return NULL;
    }
    *size = edited_bytes(file)->length;
    return deem_text_string(&file->edited);
}

game_files model_files_for_game(model_files *self) {
    return (game_files){read_edited, self};
}

void model_files_replace(model_files *self, const char *path, deem_span span, const char *text) {
    replacement *added = array_push(&find_file(self, path)->replacements, sizeof *added);
    *added = (replacement){span, copy_string(text)};
}

void model_files_undo_all(model_files *self) {
    for (size_t i = 0; i < self->files.count; i++) {
        deem_array *list = &((model_file *)array_pointer_at(&self->files, i))->replacements;
        for (size_t j = 0; j < list->count; j++) {
            free_string(((replacement *)list->items)[j].text);
        }
        deem_array_free(list, &command_allocator, sizeof(replacement));
    }
}

void model_files_free(model_files *self) {
    model_files_undo_all(self);
    for (size_t i = 0; i < self->files.count; i++) {
        model_file *file = array_pointer_at(&self->files, i);
        free_string(file->path);
        deem_array_free(&file->original, &command_allocator, 1);
        deem_text_free(&file->edited);
        deem_release(&command_allocator, file, sizeof *file);
    }
    array_free_pointers(&self->files);
}

bool model_files_write(model_files *self) {
    deem_array changes = {0};
    for (size_t i = 0; i < self->files.count; i++) {
        model_file *file = array_pointer_at(&self->files, i);
        if (file->replacements.count > 0) {
            const deem_text *edited = edited_bytes(file);
            *(file_change *)array_push(&changes, sizeof(file_change)) =
                (file_change){file->path, edited->bytes, edited->length, file->original.items,
                              file->original.count};
        }
    }
    bool sound = output_change_all(changes.items, changes.count);
    deem_array_free(&changes, &command_allocator, sizeof(file_change));
    return sound;
}

void model_files_add_edited_json(model_files *self, deem_text *json) {
    for (size_t i = 0; i < self->files.count; i++) {
        model_file *file = array_pointer_at(&self->files, i);
        if (file->replacements.count > 0) {
            deem_json_add_string(json, file->path, deem_text_string(edited_bytes(file)));
        }
    }
}
