#include "report/sample.h"

#include "base/hash.h"
#include "support/allocation.h"
#include <string.h>

bool sample_chooses(uint64_t ordinal, unsigned level) {
    for (unsigned bit = 0; bit < level; bit++) {
        /* Each row keeps what one of its halves kept, and the first row its first. */
        uint64_t row = ordinal >> bit >> 1;
        uint64_t half = row == 0 ? 0 : deem_hash_add(row, bit) & 1;
        if ((ordinal >> bit & 1) != half) {
            return false;
        }
    }
    return true;
}

/* `is_gone` is NULL to drop only what the level no longer chooses. */
void sample_drop_owners(sample *self, bool (*is_gone)(const void *user, uint64_t owner),
                        const void *user) {
    sample_item *items = self->items.items;
    size_t kept = 0;
    for (size_t i = 0; i < self->items.count; i++) {
        if (sample_chooses(items[i].ordinal, self->level) &&
            !(is_gone && is_gone(user, items[i].owner))) {
            items[kept++] = items[i];
        } else {
            self->bytes -= strlen(items[i].text);
            free_string(items[i].text);
        }
    }
    self->items.count = kept;
}

void sample_add(sample *self, uint64_t ordinal, uint64_t owner, const char *text) {
    if (!sample_chooses(ordinal, self->level)) {
        return;
    }
    *(sample_item *)array_push(&self->items, sizeof(sample_item)) =
        (sample_item){ordinal, owner, copy_string(text)};
    self->bytes += strlen(text);
    while (self->bytes > self->budget && self->items.count > 1) {
        self->level++;
        sample_drop_owners(self, NULL, NULL);
    }
}

void sample_free(sample *self) {
    for (size_t i = 0; i < self->items.count; i++) {
        free_string(((sample_item *)self->items.items)[i].text);
    }
    deem_array_free(&self->items, &command_allocator, sizeof(sample_item));
}
