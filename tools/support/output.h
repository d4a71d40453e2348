/* The files that the command writes. None takes the place of a file of another kind, and an old
   file outlives any failure, since the new one is written beside it and then renamed. */
#ifndef TOOLS_SUPPORT_OUTPUT_H
#define TOOLS_SUPPORT_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

typedef enum output_kind {
    OUTPUT_PAGE,
    OUTPUT_TRACE
} output_kind;

/* Whether writing to `output` would overwrite `input`. */
bool output_is_same_file(const char *output, const char *input);

/* Whether the path holds a file that is neither empty nor known to be of this kind. */
bool output_would_destroy(const char *path, output_kind kind);

typedef struct output_file {
    FILE *stream;
    const char *path;
    /* Both are NULL if `path` is written in place, as a pipe, a device or an empty file is. */
    char *target; /* `path`, with links followed */
    char *temporary;
    bool was_empty;
} output_file;

/* Each says why if it fails, and the file is then as it was. An interruption removes the
   temporary file of only the last that was opened. Finishing is the first half of committing: it
   puts all the bytes on the disk, so that only the renaming is left. */
bool output_open(output_file *self, const char *path);
bool output_finish(output_file *self);
bool output_commit(output_file *self);

/* Closes it, and leaves the file as it was. */
void output_discard(output_file *self);

typedef struct file_change {
    const char *path;
    const void *bytes;
    size_t size;
    const void *old_bytes; /* what was read from it; NULL if there was no such file */
    size_t old_size;
} file_change;

/* Gives each file its new bytes by a rename, or says why not and leaves them all as they were. It
   refuses if one no longer holds its old bytes. */
bool output_change_all(const file_change *changes, size_t count);

#endif
