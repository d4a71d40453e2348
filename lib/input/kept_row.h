/* A context that outlives its table, as that of a decision must until the agent acts. */
#ifndef DEEM_INPUT_KEPT_ROW_H
#define DEEM_INPUT_KEPT_ROW_H

#include "input/context_table.h"

typedef struct deem_kept_row {
    const deem_entry *entries; /* by rising key */
    uint32_t count;
    bool may_have_bytes; /* strings or bytes */
} deem_kept_row;

/* The slow parts of deem_keep_row(). */
bool deem_keep_row_with_cells(const deem_context_table *table, uint32_t row, deem_arena *arena,
                              deem_kept_row *kept);
bool deem_keep_bytes_of_entries(deem_entry *entries, size_t count, deem_arena *arena);

/* Copies a row into an arena, with its strings and bytes. False if memory is short. */
DEEM_ALWAYS_INLINE bool deem_keep_row(const deem_context_table *table, uint32_t row,
                                      deem_arena *arena, deem_kept_row *kept) {
    uint32_t count = table->column_count;
    if (count == 0) {
        *kept = (deem_kept_row){0};
        return true;
    }
    if (DEEM_UNLIKELY(table->cells.count > 0)) {
        return deem_keep_row_with_cells(table, row, arena, kept);
    }
    deem_entry *entry = deem_arena_take(arena, count * sizeof *entry);
    if (DEEM_UNLIKELY(!entry)) {
        return false;
    }
    *kept = (deem_kept_row){entry, count, false};
    const deem_context_column *column = table->columns.items;
    for (const deem_context_column *end = column + count; column != end; column++) {
        if (DEEM_UNLIKELY(!deem_context_column_get(column, row, &entry->value))) {
            kept->count--;
            continue;
        }
        if (DEEM_UNLIKELY(column->typed) && deem_value_has_bytes(&entry->value)) {
            kept->may_have_bytes = true;
        }
        entry++->key = column->key;
    }
    return DEEM_LIKELY(!kept->may_have_bytes) ||
           deem_keep_bytes_of_entries(entry - kept->count, kept->count, arena);
}

#endif
