#include "input/context_table.h"

/* Rows past the last are always empty, so that appending one writes nothing but its id. */

enum {
    TABLE_FIRST_CAPACITY = 32,
    TABLE_MAX_ROWS = 1 << 26
};

static size_t padded_capacity(uint32_t capacity) {
    return (size_t)capacity + DEEM_LANES;
}

static void forget_shortcuts(deem_context_table *table) {
    memset(table->shortcuts, 0, sizeof table->shortcuts);
}

static void add_shortcut(deem_context_table *table, const deem_context_column *column) {
    size_t place = deem_shortcut_place(column->key);
    if (table->shortcuts[place].raw) {
        table->shortcuts[place ^ 1] = table->shortcuts[place];
    }
    table->shortcuts[place] = (deem_shortcut){column->key, column->raw};
}

static void remove_shortcut(deem_context_table *table, uint64_t key) {
    size_t pair = deem_shortcut_place(key) & ~(size_t)1;
    for (size_t place = pair; place < pair + 2; place++) {
        if (table->shortcuts[place].key == key) {
            table->shortcuts[place] = (deem_shortcut){0, NULL};
        }
    }
}

void deem_context_table_init(deem_context_table *table, const deem_allocator *allocator) {
    *table =
        (deem_context_table){.context = {table, 0}, .contexts = {table}, .allocator = allocator};
    deem_arena_init(&table->bytes, allocator);
}

static void release_column(const deem_context_table *table, const deem_context_column *column,
                           uint32_t capacity) {
    deem_release(table->allocator, column->raw, padded_capacity(capacity) * sizeof(float));
    deem_release(table->allocator, column->values, capacity * sizeof(deem_value));
}

static void release_rows(deem_context_table *table) {
    const deem_context_column *columns = table->columns.items;
    for (size_t i = 0; i < table->columns.count; i++) {
        release_column(table, &columns[i], table->capacity);
    }
    deem_array_free(&table->columns, table->allocator, sizeof *columns);
    deem_release(table->allocator, table->ids, padded_capacity(table->capacity) * sizeof(uint64_t));
}

void deem_context_table_free(deem_context_table *table) {
    release_rows(table);
    deem_arena_free(&table->bytes);
}

static void empty_rows_from(deem_context_table *table, uint32_t first) {
    deem_context_column *columns = table->columns.items;
    for (size_t i = 0; i < table->columns.count; i++) {
        deem_raw_fill(columns[i].raw + first, deem_raw_marked(DEEM_RAW_MISSING),
                      table->rows - first);
        if (columns[i].typed) {
            memset(columns[i].values + first, 0, (table->rows - first) * sizeof(deem_value));
            columns[i].typed = first > 0;
        }
    }
    table->rows = first;
    table->error = DEEM_OK;
}

void deem_context_table_reset(deem_context_table *table) {
    empty_rows_from(table, 0);
    table->first_row = 0;
    table->typed = false;
    deem_arena_reset(&table->bytes);
}

void deem_context_table_undo_call(deem_context_table *table) {
    empty_rows_from(table, table->first_row);
}

void deem_context_table_fail(deem_context_table *table, deem_result error, const char *text) {
    if (table->error == DEEM_OK) {
        table->error = error;
        table->error_text = text;
        forget_shortcuts(table);
    }
}

static bool fail_table_memory(deem_context_table *table) {
    deem_context_table_fail(table, DEEM_ERROR_MEMORY, "ran out of memory");
    return false;
}

static float *new_raw_column(const deem_context_table *table, uint32_t capacity) {
    float *raw = deem_allocate(table->allocator, padded_capacity(capacity) * sizeof(float));
    if (raw) {
        deem_raw_fill(raw, deem_raw_marked(DEEM_RAW_MISSING), capacity);
        memset(raw + capacity, 0, DEEM_LANES * sizeof(float));
    }
    return raw;
}

static bool copy_column(deem_context_table *larger, const deem_context_column *column) {
    deem_context_column *copy = deem_array_push(&larger->columns, larger->allocator, sizeof *copy);
    if (!copy) {
        return false;
    }
    *copy = (deem_context_column){column->key, new_raw_column(larger, larger->capacity), NULL,
                                  column->typed};
    if (column->values) {
        copy->values =
            deem_allocate_zeroed(larger->allocator, larger->capacity, sizeof(deem_value));
    }
    if (!copy->raw || (column->values && !copy->values)) {
        return false;
    }
    memcpy(copy->raw, column->raw, larger->rows * sizeof(float));
    if (column->values) {
        memcpy(copy->values, column->values, larger->rows * sizeof(deem_value));
    }
    return true;
}

static bool copy_rows(deem_context_table *larger, const deem_context_table *table) {
    larger->ids =
        deem_allocate_zeroed(table->allocator, padded_capacity(larger->capacity), sizeof(uint64_t));
    if (!larger->ids) {
        return false;
    }
    if (table->rows > 0) {
        memcpy(larger->ids, table->ids, table->rows * sizeof(uint64_t));
    }
    const deem_context_column *columns = table->columns.items;
    for (size_t i = 0; i < table->columns.count; i++) {
        if (!copy_column(larger, &columns[i])) {
            return false;
        }
    }
    return true;
}

bool deem_context_table_grow(deem_context_table *table, size_t extra) {
    if (extra > TABLE_MAX_ROWS - table->rows) {
        deem_context_table_fail(table, DEEM_ERROR_CALLBACK,
                                "wrote too many contexts; keep under 67 million");
        return false;
    }
    deem_context_table larger = {
        .allocator = table->allocator, .rows = table->rows, .capacity = TABLE_FIRST_CAPACITY};
    while (larger.capacity < table->rows + extra) {
        larger.capacity *= 2;
    }
    if (!copy_rows(&larger, table)) {
        release_rows(&larger);
        return fail_table_memory(table);
    }
    release_rows(table);
    table->ids = larger.ids;
    table->columns = larger.columns;
    table->capacity = larger.capacity;
    forget_shortcuts(table);
    return true;
}

static size_t first_column_from(const deem_context_table *table, uint64_t key) {
    const deem_context_column *columns = table->columns.items;
    size_t low = 0;
    size_t high = table->columns.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (columns[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const deem_context_column *deem_context_table_find(const deem_context_table *table, uint64_t key) {
    const deem_context_column *columns = table->columns.items;
    size_t index = first_column_from(table, key);
    return index < table->columns.count && columns[index].key == key ? &columns[index] : NULL;
}

static deem_context_column *column_for_writing(deem_context_table *table, uint64_t key) {
    deem_context_column *columns = table->columns.items;
    size_t index = first_column_from(table, key);
    if (index < table->columns.count && columns[index].key == key) {
        return &columns[index];
    }
    deem_context_column added = {key, new_raw_column(table, table->capacity), NULL, false};
    if (!added.raw || !deem_array_push(&table->columns, table->allocator, sizeof added)) {
        release_column(table, &added, table->capacity);
        return NULL;
    }
    columns = table->columns.items;
    memmove(&columns[index + 1], &columns[index],
            (table->columns.count - 1 - index) * sizeof added);
    columns[index] = added;
    return &columns[index];
}

static bool put_typed(deem_context_table *table, deem_context_column *column, uint32_t row,
                      deem_value value) {
    if (!column->values) {
        column->values = deem_allocate_zeroed(table->allocator, table->capacity, sizeof value);
        if (!column->values) {
            return false;
        }
    }
    if (!deem_value_keep_bytes(&value, &table->bytes)) {
        return false;
    }
    if (!column->typed) {
        column->typed = true;
        table->typed = true;
        remove_shortcut(table, column->key);
    }
    column->values[row] = value;
    return true;
}

void deem_context_table_put(deem_context_table *table, uint32_t row, uint64_t key,
                            const deem_value *value) {
    if (table->error != DEEM_OK) {
        return;
    }
    deem_context_column *column = column_for_writing(table, key);
    if (column && value->type == DEEM_TYPE_FLOAT && !column->typed) {
        add_shortcut(table, column);
    } else if (!column || !put_typed(table, column, row, *value)) {
        fail_table_memory(table);
        return;
    }
    column->raw[row] = deem_value_raw(value);
}
