/* Contexts in columns: the rows that one producer wrote for a block of agents, end to end. */
#ifndef DEEM_INPUT_CONTEXT_TABLE_H
#define DEEM_INPUT_CONTEXT_TABLE_H

#include "base/arena.h"
#include "base/memory.h"
#include "blackboard/value.h"
#include "simd/kernels.h"
#include <deem/blueprint.h>

typedef struct deem_context_column {
    uint64_t key;
    /* Each row as a raw input, DEEM_RAW_MISSING where it has no value. */
    float *raw;
    /* While `typed`, a row whose entry here has a type holds that value rather than a float. */
    deem_value *values;
    bool typed;
} deem_context_column;

struct deem_context {
    struct deem_context_table *table;
    uint32_t row;
};

struct deem_contexts {
    struct deem_context_table *table;
};

enum {
    DEEM_TABLE_SHORTCUTS = 64
};

/* Leads from a key straight to a column that holds only floats. */
typedef struct deem_shortcut {
    uint64_t key;
    float *raw;
} deem_shortcut;

typedef struct deem_context_table {
    deem_context context;
    deem_contexts contexts;
    const deem_allocator *allocator;
    uint32_t rows;
    uint32_t first_row; /* of the producer's present call */
    uint32_t capacity;  /* each column has DEEM_LANES more, for the kernels */
    uint64_t *ids;
    bool typed;         /* some column is */
    deem_array columns; /* by rising key, so that their order owes nothing to earlier blocks */
    deem_arena bytes;
    deem_result error; /* of the present call; writes do nothing while it is set */
    const char *error_text;
    deem_shortcut shortcuts[DEEM_TABLE_SHORTCUTS];
} deem_context_table;

/* Fills `count` floats, rounded up to DEEM_LANES. */
static inline void deem_raw_fill(float *column, float raw, size_t count) {
    for (size_t first = 0; first < count; first += DEEM_LANES) {
        for (size_t lane = 0; lane < DEEM_LANES; lane++) {
            column[first + lane] = raw;
        }
    }
}

/* Points a string or bytes at a copy in the arena. False if memory is short. */
static inline bool deem_value_keep_bytes(deem_value *value, deem_arena *arena) {
    if (!deem_value_has_bytes(value)) {
        return true;
    }
    value->as.bytes = deem_arena_copy(arena, value->as.bytes, value->more.size);
    return value->as.bytes != NULL;
}

void deem_context_table_init(deem_context_table *table, const deem_allocator *allocator);
void deem_context_table_free(deem_context_table *table);

/* Removes every row, and keeps the memory. */
void deem_context_table_reset(deem_context_table *table);

/* Removes the rows of the present call, and forgets its error. */
void deem_context_table_undo_call(deem_context_table *table);

/* Fails the present call, unless it has failed already. `text` is static. */
void deem_context_table_fail(deem_context_table *table, deem_result error, const char *text);

/* Makes room for `extra` more rows, or fails the present call. */
bool deem_context_table_grow(deem_context_table *table, size_t extra);

/* A key has two places among the shortcuts: this one and its neighbour. */
static inline size_t deem_shortcut_place(uint64_t key) {
    return (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 58);
}

/* A column that floats can be written to directly, or NULL if deem_context_table_put() must be
 * used. */
static inline float *deem_context_table_shortcut(const deem_context_table *table, uint64_t key) {
    size_t place = deem_shortcut_place(key);
    if (table->shortcuts[place].key == key) {
        return table->shortcuts[place].raw;
    }
    return table->shortcuts[place ^ 1].key == key ? table->shortcuts[place ^ 1].raw : NULL;
}

/* Writes any value, copying its bytes, or fails the present call. */
void deem_context_table_put(deem_context_table *table, uint32_t row, uint64_t key,
                            const deem_value *value);

/* NULL if no row has ever had the key. */
const deem_context_column *deem_context_table_find(const deem_context_table *table, uint64_t key);

/* False if the row has no value there. A string or bytes is the table's, until it is reset. */
static inline bool deem_context_table_value(const deem_context_column *column, uint32_t row,
                                            deem_value *value) {
    if (column->typed && column->values[row].type != DEEM_TYPE_NONE) {
        *value = column->values[row];
        return true;
    }
    *value = (deem_value){.type = DEEM_TYPE_FLOAT};
    value->as.number = column->raw[row];
    return !deem_raw_is(column->raw[row], DEEM_RAW_MISSING);
}

#endif
