/* The command's memory. Running short ends the process with a message, so no caller checks. */
#ifndef TOOLS_SUPPORT_ALLOCATION_H
#define TOOLS_SUPPORT_ALLOCATION_H

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/text.h"

extern const deem_allocator command_allocator;

deem_text new_text(void);
deem_arena new_arena(void);

/* Appends a zeroed item, and returns it. */
void *array_push(deem_array *array, size_t item_size);

/* For an array of pointers. */
void array_push_pointer(deem_array *array, void *pointer);
void array_free_pointers(deem_array *array);

static inline void *array_pointer_at(const deem_array *array, size_t index) {
    return ((void *const *)array->items)[index];
}

char *copy_string(const char *string);

/* NULL is ignored. */
void free_string(char *string);

/* A deem_writer that appends to the deem_text given as `user`. */
void write_to_text(void *user, const char *text, size_t length);

#endif
