/* The blackboard: a hash map from keys to typed values. It needs no reasoner.

   Any number of threads may read a board that none is changing. The boards of one reasoner share a
   pool, so change them from one thread at a time; only overwriting a number with a number is safe
   on different boards at once. While a reasoner thinks, its boards refuse changes with
   DEEM_ERROR_BUSY. A NULL where a pointer is needed gives DEEM_ERROR_ARGUMENT. */
#ifndef DEEM_BLACKBOARD_H
#define DEEM_BLACKBOARD_H

#include <deem/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct deem_blackboard deem_blackboard;

/* The 64-bit FNV-1a hash of a name: the same in every process and on every platform. */
typedef struct deem_key {
    uint64_t hash;
} deem_key;

typedef struct deem_vec3 {
    float x, y, z;
} deem_vec3;

typedef enum deem_type {
    DEEM_TYPE_NONE = 0, /* the key is missing */
    DEEM_TYPE_BOOL = 1,
    DEEM_TYPE_INT = 2,
    DEEM_TYPE_FLOAT = 3,
    DEEM_TYPE_ID = 4,
    DEEM_TYPE_VEC3 = 5,
    DEEM_TYPE_STRING = 6, /* copied */
    DEEM_TYPE_BYTES = 7,  /* copied; also serves for lists */
    DEEM_TYPE_POINTER = 8 /* borrowed */
} deem_type;

/* Hashes a name; NULL counts as "". In a hot path, make a key once and keep it. Any thread. */
DEEM_API deem_key deem_key_of(const char *name);

/* Makes an empty board that you own. A NULL allocator means malloc. Returns NULL if memory is
   short or the allocator is incomplete. */
DEEM_API deem_blackboard *deem_blackboard_create(const deem_allocator *allocator);

/* Frees a board made by deem_blackboard_create(). No board may still have it as its parent. NULL,
   or a board that deem owns, is ignored. */
DEEM_API void deem_blackboard_destroy(deem_blackboard *board);

/* Makes reads fall back to `parent`; NULL for none. If one reasoner owns both boards, the child is
   left with no parent when that one's agent or instance ends, and this call can give
   DEEM_ERROR_MEMORY. Otherwise the parent is borrowed, and must stay alive. A loop of parents gives
   DEEM_ERROR_ARGUMENT. */
DEEM_API deem_result deem_blackboard_set_parent(deem_blackboard *board,
                                                const deem_blackboard *parent);

/* Each writes to this board, never to a parent, replacing a value of any type. They fail with
   DEEM_ERROR_MEMORY, or DEEM_ERROR_ARGUMENT for a string or bytes of 2 GiB or more. */
DEEM_API deem_result deem_blackboard_set_bool(deem_blackboard *board, deem_key key, bool value);
DEEM_API deem_result deem_blackboard_set_int(deem_blackboard *board, deem_key key, int64_t value);
DEEM_API deem_result deem_blackboard_set_float(deem_blackboard *board, deem_key key, float value);
DEEM_API deem_result deem_blackboard_set_id(deem_blackboard *board, deem_key key, uint64_t value);
DEEM_API deem_result deem_blackboard_set_vec3(deem_blackboard *board, deem_key key,
                                              const deem_vec3 *value);
DEEM_API deem_result deem_blackboard_set_string(deem_blackboard *board, deem_key key,
                                                const char *value);
DEEM_API deem_result deem_blackboard_set_bytes(deem_blackboard *board, deem_key key,
                                               const void *value, size_t size);
DEEM_API deem_result deem_blackboard_set_pointer(deem_blackboard *board, deem_key key, void *value);

/* Each reads from the nearest board that has the key: this one, then its parents. They give
   DEEM_ERROR_MISSING or DEEM_ERROR_WRONG_TYPE, and then leave `*value` alone, so that it can hold
   your default. No type is converted. A string or bytes is lent until that key next changes; bytes
   are aligned for any type. */
DEEM_API deem_result deem_blackboard_get_bool(const deem_blackboard *board, deem_key key,
                                              bool *value);
DEEM_API deem_result deem_blackboard_get_int(const deem_blackboard *board, deem_key key,
                                             int64_t *value);
DEEM_API deem_result deem_blackboard_get_float(const deem_blackboard *board, deem_key key,
                                               float *value);
DEEM_API deem_result deem_blackboard_get_id(const deem_blackboard *board, deem_key key,
                                            uint64_t *value);
DEEM_API deem_result deem_blackboard_get_vec3(const deem_blackboard *board, deem_key key,
                                              deem_vec3 *value);
DEEM_API deem_result deem_blackboard_get_string(const deem_blackboard *board, deem_key key,
                                                const char **value);
DEEM_API deem_result deem_blackboard_get_bytes(const deem_blackboard *board, deem_key key,
                                               const void **value, size_t *size);
DEEM_API deem_result deem_blackboard_get_pointer(const deem_blackboard *board, deem_key key,
                                                 void **value);

/* The type that a read of `key` would find, here or in a parent. A NULL board has none. */
DEEM_API deem_type deem_blackboard_type(const deem_blackboard *board, deem_key key);

/* Removes a key from this board, uncovering any parent's value. DEEM_ERROR_MISSING if not here. */
DEEM_API deem_result deem_blackboard_erase(deem_blackboard *board, deem_key key);

/* Removes every key from this board. The parent stays. */
DEEM_API deem_result deem_blackboard_clear(deem_blackboard *board);

/* Writes each of `from`'s own values over `to`, all or nothing. Other keys of `to` stay. It can
   give DEEM_ERROR_MEMORY. */
DEEM_API deem_result deem_blackboard_copy(deem_blackboard *to, const deem_blackboard *from);

/* Steps through this board's own keys in order of insertion, and returns false at the end:
       for (size_t cursor = 0; deem_blackboard_next(board, &cursor, &key);) ...
   You may overwrite and erase as you go, but not add. */
DEEM_API bool deem_blackboard_next(const deem_blackboard *board, size_t *cursor, deem_key *key);

#ifdef __cplusplus
}
#endif

#endif
