#include "studio/kept_work.h"

#include "base/file.h"
#include "base/hash.h"
#include "studio/system.h"
#include "support/allocation.h"
#include "support/console.h"
#include "support/output.h"
#include "support/platform.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    SLOTS = 16
};

kept_work kept_work_make(const char *model_folder, const char *model) {
    kept_work self = {.model = deem_hash_add(deem_hash_text(model_folder), deem_hash_text(model)),
                      .folder = new_text(),
                      .path = new_text()};
    if (system_add_state_folder(&self.folder)) {
        deem_text_add(&self.folder, "/deem/");
    }
    return self;
}

void kept_work_free(kept_work *self) {
    if (self->locks) {
        fclose(self->locks);
    }
    free_string(self->text);
    deem_text_free(&self->folder);
    deem_text_free(&self->path);
}

static void name_slot(kept_work *self, unsigned slot) {
    deem_text_clear(&self->path);
    deem_text_format(&self->path, "%sstudio-%016" PRIx64 "-%u.json", self->folder.bytes,
                     self->model, slot + 1);
}

/* One file serves all models, with a byte for each slot. */
static void open_locks(kept_work *self) {
    deem_text path = new_text();
    deem_text_format(&path, "%sstudio.lock", self->folder.bytes);
    if (system_make_folders_for(path.bytes, true)) {
        self->locks = deem_file_open(&command_allocator, path.bytes, "ab");
    }
    deem_text_free(&path);
}

/* Takes the first such slot that no other studio holds, and notes if it passes one that is held. */
static bool take_slot(kept_work *self, bool is_filled, bool *is_shared) {
    for (unsigned slot = 0; slot < SLOTS; slot++) {
        name_slot(self, slot);
        if ((platform_path_content(self->path.bytes) == PATH_FILE) != is_filled) {
            continue;
        }
        uint32_t byte = (uint32_t)(self->model >> 40) * SLOTS + slot;
        if (!self->locks || system_try_to_hold(self->locks, byte)) {
            return true;
        }
        *is_shared = true;
    }
    return false;
}

static void read_slot(kept_work *self) {
    deem_array bytes = {0};
    if (deem_file_read(&command_allocator, self->path.bytes, UINT32_MAX - 1, &bytes) ==
        DEEM_FILE_READ) {
        array_push(&bytes, 1);
        self->text = copy_string(bytes.items);
    }
    deem_array_free(&bytes, &command_allocator, 1);
}

/* Work that an earlier run left comes first, in whichever slot it lies. */
static void choose_slot(kept_work *self) {
    if (self->folder.length == 0 || self->path.length > 0) {
        return;
    }
    bool is_shared = false;
    open_locks(self);
    if (take_slot(self, true, &is_shared)) {
        read_slot(self);
    } else if (!take_slot(self, false, &is_shared)) {
        deem_text_clear(&self->folder);
    }
    if (is_shared) {
        console_line(stderr, STYLE_DIM,
                     "Another studio has this model open. Each keeps its own unsaved edits.");
    }
}

const char *kept_work_get(kept_work *self) {
    choose_slot(self);
    return self->text;
}

static bool store(const char *path, const char *text) {
    output_file output;
    if (!system_make_folders_for(path, true)) {
        console_fail("cannot make the folder of %s: %s", path, strerror(errno));
        return false;
    }
    if (!output_open(&output, path)) {
        return false;
    }
    fputs(text, output.stream);
    return output_commit(&output);
}

bool kept_work_put(kept_work *self, const char *text) {
    choose_slot(self);
    free_string(self->text);
    self->text = text ? copy_string(text) : NULL;
    bool has_slot = self->folder.length > 0;
    if (has_slot && !text) {
        platform_remove(self->path.bytes);
    } else if (!has_slot && text) {
        console_fail(self->locks ? "too many studios have this model open"
                                 : "neither HOME nor XDG_STATE_HOME names a folder");
    }
    return !text || (has_slot && store(self->path.bytes, text));
}
