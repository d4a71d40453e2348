/* Allocation through the host's hook, and structs that begin with their size. */
#ifndef DEEM_BASE_MEMORY_H
#define DEEM_BASE_MEMORY_H

#include "base/float_mode.h"
#include <deem/base.h>

/* Fills `out` from the host's allocator, or with malloc for NULL. False if it is incomplete. */
bool deem_allocator_init(deem_allocator *out, const deem_allocator *given);

static inline void *deem_allocate(const deem_allocator *allocator, size_t bytes) {
    return DEEM_CALL_GAME(allocator->allocate(allocator->user, bytes));
}

/* NULL is ignored. */
static inline void deem_release(const deem_allocator *allocator, void *memory, size_t bytes) {
    if (memory) {
        DEEM_CALL_GAME(allocator->release(allocator->user, memory, bytes));
    }
}

/* NULL also if count * size overflows. */
void *deem_allocate_zeroed(const deem_allocator *allocator, size_t count, size_t size);

/* A growing array of items of one size. Zeroed, it is empty. */
typedef struct deem_array {
    void *items;
    size_t count;
    size_t capacity;
} deem_array;

/* Makes room for `count` items in all, keeping those that are there. */
bool deem_array_reserve(deem_array *array, const deem_allocator *allocator, size_t count,
                        size_t item_size);

/* Appends an item and returns it, not initialised, or NULL if memory is short. */
static inline void *deem_array_push(deem_array *array, const deem_allocator *allocator,
                                    size_t item_size) {
    if (array->count == array->capacity &&
        !deem_array_reserve(array, allocator, array->count + 1, item_size)) {
        return NULL;
    }
    return (char *)array->items + item_size * array->count++;
}

/* Leaves the array empty. */
void deem_array_free(deem_array *array, const deem_allocator *allocator, size_t item_size);

/* Copies a caller's struct, which begins with its size, into ours and zeroes what it lacks. False
   for NULL, for a size under `first_size` (the struct's size in the first release), and for a
   larger struct that sets fields we do not know. */
bool deem_copy_sized(void *ours, size_t our_size, const void *theirs, size_t first_size);

#endif
