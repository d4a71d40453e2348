#include "support/text_set.h"

#include "base/hash.h"
#include "base/heap.h"
#include "base/json_writer.h"

void text_set_free(text_set *self) {
    for (size_t i = 0; i < self->texts.count; i++) {
        free_string(array_pointer_at(&self->texts, i));
    }
    array_free_pointers(&self->texts);
    deem_map_free(&self->by_hash, &command_allocator);
}

/* Texts with one hash have variants 0, 1 and so on. This stops at the text's, or at a free one. */
static const char *find_variant(const text_set *self, const char *text, uint64_t hash,
                                uint64_t *variant) {
    for (const deem_map_value *found; (found = deem_map_find(&self->by_hash, hash, *variant));
         ++*variant) {
        if (strcmp(found->constant, text) == 0) {
            return found->constant;
        }
    }
    return NULL;
}

const char *text_set_find(const text_set *self, const char *text) {
    uint64_t variant = 0;
    return text ? find_variant(self, text, deem_hash_text(text), &variant) : NULL;
}

const char *text_set_add(text_set *self, const char *text) {
    if (!text) {
        return NULL;
    }
    uint64_t hash = deem_hash_text(text);
    uint64_t variant = 0;
    const char *known = find_variant(self, text, hash, &variant);
    if (known) {
        return known;
    }
    char *copy = copy_string(text);
    array_push_pointer(&self->texts, copy);
    deem_map_insert(&self->by_hash, &command_allocator, hash, variant)->constant = copy;
    return copy;
}

static bool text_precedes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b) < 0;
}

void text_set_sort(text_set *self) {
    if (self->texts.count > 1) {
        deem_sort(self->texts.items, self->texts.count, sizeof(char *), text_precedes);
    }
}

void text_set_add_json(deem_text *json, const char *key, const text_set *self) {
    deem_json_open(json, key, '[');
    for (size_t i = 0; i < self->texts.count; i++) {
        deem_json_add_string(json, NULL, text_set_at(self, i));
    }
    deem_json_close(json, ']');
}
