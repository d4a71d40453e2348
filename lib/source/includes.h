/* A model file and all that it includes, read into a source. */
#ifndef DEEM_SOURCE_INCLUDES_H
#define DEEM_SOURCE_INCLUDES_H

#include "base/arena.h"
#include "base/memory.h"
#include <deem/source.h>

/* Where files come from: the hook if there is one, else the file system. Zero `buffer`, and free
   it as an array of char. */
typedef struct deem_fetcher {
    const deem_allocator *allocator;
    const void *(*hook)(void *user, const char *path, size_t *size);
    void *user;
    deem_array buffer;
} deem_fetcher;

/* What a load found at each path that it tried, readable or not. */
typedef struct deem_file_log {
    deem_arena arena;
    struct deem_logged_file *first;
} deem_file_log;

/* Reads the text, or for NULL the file that has the source's name. Faults, and any lack of memory,
   are added to the source. */
void deem_read_model(deem_source *source, deem_fetcher *fetcher, deem_file_log *log,
                     const void *text, size_t size);

/* Fetches the files again, to see whether any differs. False if memory is short. */
bool deem_file_log_compare(const deem_file_log *log, deem_fetcher *fetcher, bool *differs);

#endif
