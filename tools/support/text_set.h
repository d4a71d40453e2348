/* One copy of each text, so that texts can be kept cheaply and compared by address. */
#ifndef TOOLS_SUPPORT_TEXT_SET_H
#define TOOLS_SUPPORT_TEXT_SET_H

#include "support/allocation.h"

/* Zeroed, it is empty. */
typedef struct text_set {
    deem_array texts; /* of char *, as they were first added */
    deem_map by_hash;
} text_set;

void text_set_free(text_set *self);

/* Returns the set's copy, which lasts as long as the set. NULL stays NULL. */
const char *text_set_add(text_set *self, const char *text);

/* NULL if the set lacks it. */
const char *text_set_find(const text_set *self, const char *text);

/* NULL past the last. */
static inline const char *text_set_at(const text_set *self, size_t index) {
    return index < self->texts.count ? array_pointer_at(&self->texts, index) : NULL;
}

/* Puts them in byte order. */
void text_set_sort(text_set *self);

/* Appends them as a list. */
void text_set_add_json(deem_text *json, const char *key, const text_set *self);

#endif
