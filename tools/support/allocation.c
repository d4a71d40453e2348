#include "support/allocation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_exit(void *memory) {
    if (!memory) {
        fputs("deem: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static void *allocate(void *user, size_t bytes) {
    (void)user;
    return or_exit(malloc(bytes ? bytes : 1));
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

const deem_allocator command_allocator = {DEEM_SIZE(deem_allocator), .allocate = allocate,
                                          .release = release};

deem_text new_text(void) {
    deem_text text;
    deem_text_init(&text, &command_allocator);
    return text;
}

deem_arena new_arena(void) {
    deem_arena arena;
    deem_arena_init(&arena, &command_allocator);
    return arena;
}

void *array_push(deem_array *array, size_t item_size) {
    return memset(or_exit(deem_array_push(array, &command_allocator, item_size)), 0, item_size);
}

void array_push_pointer(deem_array *array, void *pointer) {
    *(void **)array_push(array, sizeof pointer) = pointer;
}

void array_free_pointers(deem_array *array) {
    deem_array_free(array, &command_allocator, sizeof(void *));
}

char *copy_string(const char *string) {
    size_t size = strlen(string) + 1;
    return memcpy(allocate(NULL, size), string, size);
}

void free_string(char *string) {
    free(string);
}

void write_to_text(void *user, const char *text, size_t length) {
    deem_text_add_bytes(user, text, length);
}
