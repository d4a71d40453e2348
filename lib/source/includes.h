/* A model file and all that it includes, read into a source. */
#ifndef DEEM_SOURCE_INCLUDES_H
#define DEEM_SOURCE_INCLUDES_H

#include "source/source.h"

/* Where files come from: the hook if there is one, else the file system. Zero `buffer`, and free
   it as an array of char. */
typedef struct deem_fetcher {
    const deem_allocator *allocator;
    const void *(*hook)(void *user, const char *path, size_t *size);
    void *user;
    deem_array buffer;
} deem_fetcher;

/* Says that a new source is to be read from a copy of this text, or for NULL from the file that has
   its name. Returns it; or, for a NULL source or if memory is short, destroys it and returns NULL.
 */
deem_source *deem_source_set_json(deem_source *source, const void *text, size_t size);

/* Reads such a source, and leaves any other as it is. Faults, and any lack of memory, are added to
   the source. */
void deem_read_model(deem_source *source, deem_fetcher *fetcher);

/* Fetches the files again, to see whether any differs. False if memory is short. */
bool deem_watch_compare(const deem_watch *watch, deem_fetcher *fetcher, bool *differs);

#endif
