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

bool output_open(output_file *self, const char *path) {
    path_content content = platform_path_content(path);
    *self = (output_file){.path = path, .was_empty = content == PATH_EMPTY_FILE};
    if (content == PATH_NOTHING || content == PATH_FILE) {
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
