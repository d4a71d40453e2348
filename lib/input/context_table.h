/* The contexts that one producer wrote for a block of agents, as rows that lie end to end. The
   first keys that are written each get a column. The values of any further keys are kept one by
   one, in cells, so that a table never takes more than a multiple of what was written to it. */
#ifndef DEEM_INPUT_CONTEXT_TABLE_H
#define DEEM_INPUT_CONTEXT_TABLE_H

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include "blackboard/value.h"
#include "simd/kernels.h"
#include <deem/blueprint.h>

enum {
    DEEM_TABLE_COLUMNS = 64,
    DEEM_TABLE_PLACES = 2 * DEEM_TABLE_COLUMNS,
    DEEM_TABLE_SHORTCUTS = 64
};

typedef struct deem_context_column {
    uint64_t key;
    /* Each row as a raw input, DEEM_RAW_MISSING where it has no value. */
    float *raw;
    /* While `typed`, the value of each row that has one. Until then, all are floats. */
    deem_value *values;
    bool typed;
} deem_context_column;

struct deem_context {
    uint32_t row;
};

struct deem_contexts {
    char unused; /* its address leads to the table */
};

typedef struct deem_context_table {
    deem_context context; /* the row in hand */
    deem_contexts contexts;
    uint32_t rows;
    uint32_t first_row; /* of the producer's present call */
    uint32_t capacity;  /* each column has DEEM_LANES more, for the kernels */
    uint64_t *ids;
    /* The first `column_count` are in use, by rising key, so that their order owes nothing to
       earlier blocks. The rest are spare. */
    deem_array columns;
    uint32_t column_count;
    uint32_t resets;
    deem_array cells;
    /* A cell's place is its position plus 1, and 0 stands for none. */
    deem_array last_cells; /* the place of each row's, as far as rows have had any */
    deem_map cell_places;  /* by key and row, for rows with too many cells to go through */
    deem_arena bytes;
    const deem_allocator *allocator;
    deem_result error; /* of the present call; writes do nothing while it is set */
    const char *error_text;
    /* A hash table of the columns in use, which holds their positions plus 1. */
    uint8_t places[DEEM_TABLE_PLACES];
    /* Lead from a key's low bits straight to a column that floats can be written to. A free
       shortcut has a key that does not belong there. */
    uint64_t shortcut_keys[DEEM_TABLE_SHORTCUTS];
    float *shortcuts[DEEM_TABLE_SHORTCUTS];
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

/* Writes any value, copying its bytes, or fails the present call. */
void deem_context_table_put(deem_context_table *table, uint32_t row, uint64_t key,
                            const deem_value *value);

/* NULL if the key has no column. It may then still have values, if the table has cells. */
static inline deem_context_column *deem_context_table_column(const deem_context_table *table,
                                                             uint64_t key) {
    deem_context_column *columns = table->columns.items;
    for (size_t place = (size_t)key;; place++) {
        size_t position = table->places[place % DEEM_TABLE_PLACES];
        if (position == 0) {
            return NULL;
        }
        if (columns[position - 1].key == key) {
            return &columns[position - 1];
        }
    }
}

/* False if the row has no value there. */
static inline bool deem_context_column_get(const deem_context_column *column, uint32_t row,
                                           deem_value *value) {
    if (deem_raw_is(column->raw[row], DEEM_RAW_MISSING)) {
        return false;
    }
    if (DEEM_UNLIKELY(column->typed)) {
        *value = column->values[row];
    } else {
        /* Copied as bytes, the number need not pass through a floating-point register. */
        *value = deem_value_of_raw(0);
        memcpy(&value->as.number, &column->raw[row], sizeof value->as.number);
    }
    return true;
}

bool deem_context_table_get_cell(const deem_context_table *table, uint32_t row, uint64_t key,
                                 deem_value *value);

/* False if the row has no such key. A string or bytes is the table's, until it is reset. */
static inline bool deem_context_table_get(const deem_context_table *table, uint32_t row,
                                          uint64_t key, deem_value *value) {
    const deem_context_column *column = deem_context_table_column(table, key);
    return column ? deem_context_column_get(column, row, value)
                  : table->cells.count > 0 && deem_context_table_get_cell(table, row, key, value);
}

/* Goes through the values of a row, starting from a cursor of 0. False after the last. */
bool deem_context_table_next(const deem_context_table *table, uint32_t row, size_t *cursor,
                             deem_entry *entry);

#endif
