/* The public face of a board: checks of arguments, and the typed setters and getters. */
#include "base/hash.h"
#include "base/memory.h"
#include "blackboard/board.h"

typedef struct standalone_board {
    deem_blackboard board; /* first, so that it can be cast back */
    deem_store store;
} standalone_board;

deem_key deem_key_of(const char *name) {
    return (deem_key){deem_hash_text(name ? name : "")};
}

deem_blackboard *deem_blackboard_create(const deem_allocator *allocator) {
    deem_store store = {.standalone = true};
    if (!deem_allocator_init(&store.allocator, allocator)) {
        return NULL;
    }
    standalone_board *whole = deem_allocate(&store.allocator, sizeof *whole);
    if (!whole) {
        return NULL;
    }
    whole->store = store;
    deem_board_init(&whole->board, &whole->store);
    return &whole->board;
}

void deem_blackboard_destroy(deem_blackboard *board) {
    if (!board || !board->store->standalone) {
        return;
    }
    deem_allocator allocator = board->store->allocator;
    deem_board_free(board);
    deem_release(&allocator, board, sizeof(standalone_board));
}

static deem_result blackboard_may_change(const deem_blackboard *board) {
    if (!board) {
        return DEEM_ERROR_ARGUMENT;
    }
    return board->store->frozen ? DEEM_ERROR_BUSY : DEEM_OK;
}

deem_result deem_blackboard_set_parent(deem_blackboard *board, const deem_blackboard *parent) {
    deem_result result = blackboard_may_change(board);
    if (result != DEEM_OK) {
        return result;
    }
    for (const deem_blackboard *above = parent; above; above = above->parent) {
        if (above == board) {
            return DEEM_ERROR_ARGUMENT;
        }
    }
    return deem_board_set_parent(board, parent) ? DEEM_OK : DEEM_ERROR_MEMORY;
}

static deem_result blackboard_write(deem_blackboard *board, deem_key key, const deem_value *value) {
    deem_result result = blackboard_may_change(board);
    if (result != DEEM_OK) {
        return result;
    }
    return deem_board_put(board, key.hash, value) ? DEEM_OK : DEEM_ERROR_MEMORY;
}

static inline deem_result blackboard_set(deem_blackboard *board, deem_key key, deem_type type,
                                         const void *from) {
    deem_value value;
    return deem_value_wrap(&value, type, from) ? blackboard_write(board, key, &value)
                                               : DEEM_ERROR_ARGUMENT;
}

static inline deem_result blackboard_get(const deem_blackboard *board, deem_key key, deem_type type,
                                         void *to, size_t *size) {
    return board ? deem_value_unwrap(deem_board_read(board, key.hash), type, to, size)
                 : DEEM_ERROR_ARGUMENT;
}

deem_result deem_blackboard_set_bool(deem_blackboard *board, deem_key key, bool value) {
    return blackboard_set(board, key, DEEM_TYPE_BOOL, &value);
}

deem_result deem_blackboard_set_int(deem_blackboard *board, deem_key key, int64_t value) {
    return blackboard_set(board, key, DEEM_TYPE_INT, &value);
}

deem_result deem_blackboard_set_float(deem_blackboard *board, deem_key key, float value) {
    return blackboard_set(board, key, DEEM_TYPE_FLOAT, &value);
}

deem_result deem_blackboard_set_id(deem_blackboard *board, deem_key key, uint64_t value) {
    return blackboard_set(board, key, DEEM_TYPE_ID, &value);
}

deem_result deem_blackboard_set_vec3(deem_blackboard *board, deem_key key, const deem_vec3 *value) {
    return blackboard_set(board, key, DEEM_TYPE_VEC3, value);
}

deem_result deem_blackboard_set_string(deem_blackboard *board, deem_key key, const char *value) {
    return blackboard_set(board, key, DEEM_TYPE_STRING, &value);
}

deem_result deem_blackboard_set_bytes(deem_blackboard *board, deem_key key, const void *value,
                                      size_t size) {
    deem_value wrapped;
    return deem_value_wrap_bytes(&wrapped, value, size) ? blackboard_write(board, key, &wrapped)
                                                        : DEEM_ERROR_ARGUMENT;
}

deem_result deem_blackboard_set_pointer(deem_blackboard *board, deem_key key, void *value) {
    return blackboard_set(board, key, DEEM_TYPE_POINTER, &value);
}

deem_result deem_blackboard_get_bool(const deem_blackboard *board, deem_key key, bool *value) {
    return blackboard_get(board, key, DEEM_TYPE_BOOL, value, NULL);
}

deem_result deem_blackboard_get_int(const deem_blackboard *board, deem_key key, int64_t *value) {
    return blackboard_get(board, key, DEEM_TYPE_INT, value, NULL);
}

deem_result deem_blackboard_get_float(const deem_blackboard *board, deem_key key, float *value) {
    return blackboard_get(board, key, DEEM_TYPE_FLOAT, value, NULL);
}

deem_result deem_blackboard_get_id(const deem_blackboard *board, deem_key key, uint64_t *value) {
    return blackboard_get(board, key, DEEM_TYPE_ID, value, NULL);
}

deem_result deem_blackboard_get_vec3(const deem_blackboard *board, deem_key key, deem_vec3 *value) {
    return blackboard_get(board, key, DEEM_TYPE_VEC3, value, NULL);
}

deem_result deem_blackboard_get_string(const deem_blackboard *board, deem_key key,
                                       const char **value) {
    return blackboard_get(board, key, DEEM_TYPE_STRING, value, NULL);
}

deem_result deem_blackboard_get_bytes(const deem_blackboard *board, deem_key key,
                                      const void **value, size_t *size) {
    return blackboard_get(board, key, DEEM_TYPE_BYTES, value, size);
}

deem_result deem_blackboard_get_pointer(const deem_blackboard *board, deem_key key, void **value) {
    return blackboard_get(board, key, DEEM_TYPE_POINTER, value, NULL);
}

deem_type deem_blackboard_type(const deem_blackboard *board, deem_key key) {
    const deem_value *value = deem_board_read(board, key.hash);
    return value ? (deem_type)value->type : DEEM_TYPE_NONE;
}

deem_result deem_blackboard_erase(deem_blackboard *board, deem_key key) {
    deem_result result = blackboard_may_change(board);
    if (result != DEEM_OK) {
        return result;
    }
    return deem_board_erase(board, key.hash) ? DEEM_OK : DEEM_ERROR_MISSING;
}

deem_result deem_blackboard_clear(deem_blackboard *board) {
    deem_result result = blackboard_may_change(board);
    if (result == DEEM_OK) {
        deem_board_clear(board);
    }
    return result;
}

deem_result deem_blackboard_copy(deem_blackboard *to, const deem_blackboard *from) {
    deem_result result = from ? blackboard_may_change(to) : DEEM_ERROR_ARGUMENT;
    if (result != DEEM_OK || to == from) {
        return result;
    }
    return deem_board_put_all(to, from->entries, from->used) ? DEEM_OK : DEEM_ERROR_MEMORY;
}

bool deem_blackboard_next(const deem_blackboard *board, size_t *cursor, deem_key *key) {
    if (!board || !cursor || !key) {
        return false;
    }
    while (*cursor < board->used) {
        const deem_entry *entry = &board->entries[(*cursor)++];
        if (entry->value.type != DEEM_TYPE_NONE) {
            key->hash = entry->key;
            return true;
        }
    }
    return false;
}
