#include "json/document.h"
#include "base/hash.h"
#include "json/scanner.h"
#include <string.h>

enum {
    /* Up to here, looking through the members is quicker than a map. */
    MOST_MEMBERS_WITHOUT_MAP = 16
};

void deem_document_init(deem_document *document, const deem_allocator *allocator) {
    *document =
        (deem_document){.first_line = 1, .max_bytes = DEEM_JSON_MAX_BYTES, .allocator = allocator};
    deem_arena_init(&document->values, allocator);
    deem_text_init(&document->decoded, allocator);
    deem_text_init(&document->strict, allocator);
}

void deem_document_free(deem_document *document) {
    deem_arena_free(&document->values);
    deem_text_free(&document->decoded);
    deem_text_free(&document->strict);
    deem_array_free(&document->awaited, document->allocator, sizeof(deem_json *));
    deem_map_free(&document->keys, document->allocator);
}

/* The first member that has this one's key, which may be itself. */
static const deem_json *first_with_same_key(deem_document *document, const deem_json *object,
                                            const deem_json *member) {
    if (object->count <= MOST_MEMBERS_WITHOUT_MAP) {
        return member == object->first ? member : deem_json_member(object, member->key);
    }
    uint64_t owner = (uint64_t)object->line << 32 | object->column;
    deem_map_value *first =
        deem_map_insert(&document->keys, document->allocator, deem_hash_text(member->key), owner);
    if (!first) {
        document->faults->out_of_memory = true;
        return member;
    }
    if (!first->constant) {
        first->constant = member;
    }
    const deem_json *earlier = first->constant;
    return strcmp(earlier->key, member->key) == 0 ? earlier : member;
}

/* Reports and removes every member whose key an earlier one has, since cJSON accepts them. */
static void drop_repeated_keys(deem_document *document, deem_json *container) {
    deem_json **link = &container->first;
    while (*link && !deem_faults_are_full(document->faults)) {
        deem_json *item = *link;
        const deem_json *first = item->key ? first_with_same_key(document, container, item) : item;
        if (first != item) {
            deem_faults_add(document->faults, deem_json_key_place(document, item),
                            "the key \"%s\" is repeated; keep this one or the one at %u:%u",
                            deem_json_excerpt(item->key).text, (unsigned)first->key_line,
                            (unsigned)first->key_column);
            *link = item->next;
            container->count--;
            continue;
        }
        if (item->count > 0) {
            drop_repeated_keys(document, item);
        }
        link = &item->next;
    }
}

const deem_json *deem_document_read(deem_document *document, const char *file, const void *bytes,
                                    size_t size, deem_faults *faults) {
    document->file = file;
    document->faults = faults;
    deem_arena_reset(&document->values);
    deem_text_clear(&document->decoded);
    deem_text_clear(&document->strict);
    document->awaited.count = 0;
    if (document->keys.count > 0) {
        deem_map_clear(&document->keys);
    }
    if (size > document->max_bytes) {
        deem_faults_add(faults, (deem_place){file, document->first_line, 1},
                        "the text is over the limit of %u MiB; make it smaller",
                        (unsigned)(document->max_bytes >> 20));
        return NULL;
    }
    deem_scanner scanner = {.document = document, .line = document->first_line};
    deem_json *top = deem_scan_decode(&scanner, bytes, size) ? deem_scan_document(&scanner) : NULL;
    if (top) {
        drop_repeated_keys(document, top);
    }
    return deem_faults_are_full(faults) ? NULL : top;
}
