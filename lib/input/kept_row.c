#include "input/kept_row.h"

#include "base/heap.h"

static bool entry_has_lower_key(const void *a, const void *b) {
    return ((const deem_entry *)a)->key < ((const deem_entry *)b)->key;
}

bool deem_keep_bytes_of_entries(deem_entry *entries, size_t count, deem_arena *arena) {
    for (size_t i = 0; i < count; i++) {
        if (!deem_value_keep_bytes(&entries[i].value, arena)) {
            return false;
        }
    }
    return true;
}

bool deem_keep_row_with_cells(const deem_context_table *table, uint32_t row, deem_arena *arena,
                              deem_kept_row *kept) {
    uint32_t count = 0;
    deem_entry entry;
    for (size_t cursor = 0; deem_context_table_next(table, row, &cursor, &entry);) {
        count++;
    }
    deem_entry *entries = deem_arena_zeroed(arena, count, sizeof entry);
    if (!entries) {
        return false;
    }
    for (size_t cursor = 0, i = 0; deem_context_table_next(table, row, &cursor, &entry); i++) {
        entries[i] = entry;
    }
    deem_sort(entries, count, sizeof entry, entry_has_lower_key);
    *kept = (deem_kept_row){entries, count, true};
    return deem_keep_bytes_of_entries(entries, count, arena);
}
