#include "support/output.h"

#include "base/file.h"
#include "support/allocation.h"
#include "support/console.h"
#include "support/platform.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    TELLING_BYTES = 1024 /* the start of a file, which shows its kind */
};

bool output_is_same_file(const char *output, const char *input) {
    struct stat first;
    struct stat second;
    /* Windows numbers no files, and its stat() cannot find every name. */
    if (stat(output, &first) != 0 || stat(input, &second) != 0 || first.st_ino == 0) {
        return strcmp(output, input) == 0;
    }
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool begins_as(output_kind kind, const char *start) {
    start += strncmp(start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    start += strspn(start, " \t\r\n");
    switch (kind) {
    case OUTPUT_PAGE:
        return strncmp(start, "<!DOCTYPE html>", 15) == 0 &&
               strstr(start, "<title>deem report</title>");
    case OUTPUT_TRACE:
        return strncmp(start, "{\"deem_trace\":", 14) == 0;
    }
    return false;
}

bool output_would_destroy(const char *path, output_kind kind) {
    if (platform_path_content(path) != PATH_FILE) {
        return false;
    }
    deem_array start = {0};
    bool is_read =
        deem_file_read(&command_allocator, path, TELLING_BYTES, &start) == DEEM_FILE_READ;
    array_push(&start, 1);
    bool is_of_kind = is_read && begins_as(kind, start.items);
    deem_array_free(&start, &command_allocator, 1);
    return !is_of_kind;
}

/* The name is short, since the target's may already be as long as a name can be. */
static void open_temporary(output_file *self) {
    size_t folder = strlen(self->target);
    while (folder > 0 && !strchr(PLATFORM_SEPARATORS, self->target[folder - 1])) {
        folder--;
    }
    deem_text name = new_text();
    errno = EEXIST;
    for (unsigned number = 1; !self->stream && errno == EEXIST; number++) {
        deem_text_clear(&name);
        deem_text_format(&name, "%.*s.deem-%u.part", (int)folder, self->target, number);
        self->stream = platform_create_like(name.bytes, self->target);
    }
    int error = errno;
    if (self->stream) {
        self->temporary = copy_string(name.bytes);
        platform_remove_at_exit(self->temporary);
    }
    deem_text_free(&name);
    errno = error;
}

static void forget_paths(output_file *self) {
    platform_remove_at_exit(NULL);
    free_string(self->temporary);
    free_string(self->target);
    *self = (output_file){0};
}

static bool open_output(output_file *self, const char *path, bool renames_if_empty) {
    path_content content = platform_path_content(path);
    *self =
        (output_file){.path = path, .was_empty = content == PATH_EMPTY_FILE && !renames_if_empty};
    if (content != PATH_OTHER && !self->was_empty) {
        self->target = platform_follow_links(path);
        open_temporary(self);
    } else {
        self->stream = deem_file_open(&command_allocator, path, "wb");
    }
    if (!self->stream) {
        console_fail("cannot create %s: %s", path, strerror(errno));
        forget_paths(self);
    }
    return self->stream != NULL;
}

bool output_open(output_file *self, const char *path) {
    return open_output(self, path, false);
}

void output_discard(output_file *self) {
    if (self->stream) {
        fclose(self->stream);
    }
    if (self->temporary) {
        platform_remove(self->temporary);
    }
    FILE *emptied = self->was_empty ? deem_file_open(&command_allocator, self->path, "wb") : NULL;
    if (emptied) {
        fclose(emptied);
    }
    forget_paths(self);
}

static bool abandon(output_file *self) {
    console_fail("cannot write all of %s: %s%s", self->path, strerror(errno),
                 self->temporary ? "; nothing was changed" : "");
    output_discard(self);
    return false;
}

bool output_finish(output_file *self) {
    bool written = fflush(self->stream) == 0 && !ferror(self->stream) &&
                   (!self->temporary || platform_sync(self->stream));
    if (written) {
        written = fclose(self->stream) == 0;
        self->stream = NULL;
    }
    return written || abandon(self);
}

bool output_commit(output_file *self) {
    if (self->stream && !output_finish(self)) {
        return false;
    }
    if (self->temporary && !platform_rename(self->temporary, self->target)) {
        return abandon(self);
    }
    forget_paths(self);
    return true;
}

static bool stage(output_file *output, const char *path, const void *bytes, size_t size) {
    if (!open_output(output, path, true)) {
        return false;
    }
    fwrite(bytes ? bytes : "", 1, size, output->stream);
    return output_finish(output);
}

static bool is_as_read(const file_change *change) {
    path_content content = platform_path_content(change->path);
    if (!change->old_bytes || content == PATH_NOTHING || content == PATH_OTHER) {
        return !change->old_bytes && content == PATH_NOTHING;
    }
    deem_array now = {0};
    bool is_same = deem_file_read(&command_allocator, change->path, change->old_size + 1, &now) ==
                       DEEM_FILE_READ &&
                   now.count == change->old_size &&
                   (now.count == 0 || memcmp(now.items, change->old_bytes, now.count) == 0);
    deem_array_free(&now, &command_allocator, 1);
    return is_same;
}

static bool check_all_as_read(const file_change *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!is_as_read(&changes[i])) {
            console_fail("%s no longer holds what was read from it, so nothing was written",
                         changes[i].path);
            return false;
        }
    }
    return true;
}

/* Of two texts for one file, the second would take the place of the first. */
static bool check_target_is_new(const output_file *staged, size_t last) {
    for (size_t i = 0; i < last; i++) {
        if (staged[i].target && staged[last].target &&
            strcmp(staged[i].target, staged[last].target) == 0) {
            console_fail("%s and %s are one file, so only one of them may be changed at a time",
                         staged[i].path, staged[last].path);
            return false;
        }
    }
    return true;
}

static void put_back(const file_change *change, output_file *previous) {
    if (!change->old_bytes) {
        platform_remove(change->path);
    } else if (!output_commit(previous)) {
        console_fail("%s has its part of the edit, and could not be put back", change->path);
    }
}

/* All the bytes are on the disk before the first file is renamed, and so are the old bytes of each
   file that a later failure would have to put back. That can be slow, so the files are checked
   again after it. */
bool output_change_all(const file_change *changes, size_t count) {
    deem_arena arena = new_arena();
    output_file *next = deem_arena_zeroed(&arena, count, sizeof *next);
    output_file *previous = deem_arena_zeroed(&arena, count, sizeof *previous);
    bool sound = check_all_as_read(changes, count);
    for (size_t i = 0; sound && i < count; i++) {
        const file_change *change = &changes[i];
        bool may_go_back = change->old_bytes && i + 1 < count;
        sound = stage(&next[i], change->path, change->bytes, change->size) &&
                check_target_is_new(next, i) &&
                (!may_go_back ||
                 stage(&previous[i], change->path, change->old_bytes, change->old_size));
    }
    sound = sound && check_all_as_read(changes, count);
    size_t renamed = 0;
    while (sound && renamed < count) {
        sound = output_commit(&next[renamed]);
        renamed += sound;
    }
    for (size_t i = 0; i < count; i++) {
        if (!sound && i < renamed) {
            put_back(&changes[i], &previous[i]);
        }
        output_discard(&next[i]);
        output_discard(&previous[i]);
    }
    deem_arena_free(&arena);
    return sound;
}
