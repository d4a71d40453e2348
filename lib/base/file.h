/* Files by UTF-8 path, on every platform. */
#ifndef DEEM_BASE_FILE_H
#define DEEM_BASE_FILE_H

#include "base/memory.h"
#include <stdio.h>

typedef enum deem_file_status {
    DEEM_FILE_READ,
    DEEM_FILE_MISSING,
    DEEM_FILE_FOLDER,
    DEEM_FILE_FORBIDDEN,
    DEEM_FILE_UNREADABLE,
    DEEM_FILE_NO_MEMORY
} deem_file_status;

/* As fopen(), errno included. */
FILE *deem_file_open(const deem_allocator *allocator, const char *path, const char *mode);

/* Replaces what `bytes`, an array of char, holds with the file's bytes. It stops after `limit` + 1,
   so a count above `limit` means that the file is too large. */
deem_file_status deem_file_read(const deem_allocator *allocator, const char *path, size_t limit,
                                deem_array *bytes);

/* Whether writing to this path would lose nothing but a file that begins with `start`. So it is
   true of a new or an empty file, a pipe and a device, and false of a file that cannot be read. */
bool deem_file_may_replace(const deem_allocator *allocator, const char *path, const char *start);

typedef struct deem_errno_words {
    char text[128];
} deem_errno_words;

/* What strerror() says. */
deem_errno_words deem_errno_describe(int error);

/* The cause and a mend, such as "there is no such file; check the path". */
const char *deem_file_status_text(deem_file_status status);

#endif
