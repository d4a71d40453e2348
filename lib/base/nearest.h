/* Finding the name that was probably meant. */
#ifndef DEEM_BASE_NEAREST_H
#define DEEM_BASE_NEAREST_H

#include <stddef.h>

/* Edits that turn one name into the other, where swapping neighbours is one edit, or `limit` + 1 if
   that is more than `limit`. Its time grows as 4 to the power of `limit`, so keep that small. */
size_t deem_edit_distance(const char *a, const char *b, size_t limit);

/* Set `wanted`, zero the rest, and consider each known name. `best` ends as the first of the
   nearest, ignoring case, or NULL if none is close enough to suggest. */
typedef struct deem_nearest {
    const char *wanted;
    const char *best;
    size_t distance;
} deem_nearest;

void deem_nearest_consider(deem_nearest *nearest, const char *name);

#endif
