/* A binary heap in an array, and a sort that is built on it, since qsort() may allocate behind the
   host's back. The functions are inlined so that `precedes` and the copying of items are too. */
#ifndef DEEM_BASE_HEAP_H
#define DEEM_BASE_HEAP_H

#include "base/compiler.h"
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Whether item `a` comes before item `b`. The first of all items is the top of a heap. */
typedef bool (*deem_precedes)(const void *a, const void *b);

enum {
    DEEM_HEAP_LARGEST_ITEM = 64
};

/* Restores the heap after the item at `place` has come to stand too near the top. */
DEEM_ALWAYS_INLINE void deem_heap_sink(void *items, size_t count, size_t size, size_t place,
                                       deem_precedes precedes) {
    unsigned char *heap = items;
    _Alignas(16) unsigned char sinking[DEEM_HEAP_LARGEST_ITEM]; /* MSVC has no max_align_t */
    memcpy(sinking, heap + place * size, size);
    for (size_t child = place * 2 + 1; child < count; child = place * 2 + 1) {
        child += child + 1 < count && precedes(heap + (child + 1) * size, heap + child * size);
        if (!precedes(heap + child * size, sinking)) {
            break;
        }
        memcpy(heap + place * size, heap + child * size, size);
        place = child;
    }
    memcpy(heap + place * size, sinking, size);
}

DEEM_ALWAYS_INLINE void deem_heap_build(void *items, size_t count, size_t size,
                                        deem_precedes precedes) {
    for (size_t place = count / 2; place-- > 0;) {
        deem_heap_sink(items, count, size, place, precedes);
    }
}

/* Sorts items of at most DEEM_HEAP_LARGEST_ITEM bytes in place. It is not stable, so make
   `precedes` a total order. */
void deem_sort(void *items, size_t count, size_t size, deem_precedes precedes);

#endif
