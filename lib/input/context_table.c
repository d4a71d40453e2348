#include "input/context_table.h"

/* Rows past the last are always empty, so that appending one writes nothing but its id. */

enum {
    TABLE_FIRST_CAPACITY = 32,
    TABLE_MAX_ROWS = 1 << 26,
    TABLE_FEW_CELLS = 8,
    /* After this many resets every column becomes a spare, so that a key which is no longer written
       stops costing time. */
    TABLE_COLUMN_LIFE = 128
};

/* The cells lie in the order in which they were first written. */
typedef struct table_cell {
    deem_entry entry;
    uint32_t row;
    uint32_t number; /* among its row's cells, from 1 */
    size_t previous; /* the place of the one before it there */
} table_cell;

static size_t padded_capacity(uint32_t capacity) {
    return (size_t)capacity + DEEM_LANES;
}

static void free_shortcut(deem_context_table *table, size_t place) {
    table->shortcut_keys[place] = place + 1;
}

static void forget_shortcuts(deem_context_table *table) {
    for (size_t place = 0; place < DEEM_TABLE_SHORTCUTS; place++) {
        free_shortcut(table, place);
    }
}

void deem_context_table_init(deem_context_table *table, const deem_allocator *allocator) {
    *table = (deem_context_table){.allocator = allocator};
    deem_arena_init(&table->bytes, allocator);
    forget_shortcuts(table);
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
    deem_array_free(&table->cells, table->allocator, sizeof(table_cell));
    deem_array_free(&table->last_cells, table->allocator, sizeof(size_t));
    deem_map_free(&table->cell_places, table->allocator);
    deem_arena_free(&table->bytes);
}

/* --- Emptying --- */

/* Only one column is filled here, since memcpy() has wider vectors than this file can use. */
static inline void empty_columns_from(deem_context_table *table, uint32_t first) {
    const deem_context_column *columns = table->columns.items;
    size_t count = table->rows - first;
    if (table->column_count > 0 && count > 0) {
        deem_raw_fill(columns[0].raw + first, deem_raw_marked(DEEM_RAW_MISSING), count);
        for (size_t i = 1; i < table->column_count; i++) {
            memcpy(columns[i].raw + first, columns[0].raw + first, count * sizeof(float));
        }
    }
    table->rows = first;
}

static void remove_cells_from(deem_context_table *table, uint32_t first) {
    const table_cell *cells = table->cells.items;
    while (table->cells.count > 0 && cells[table->cells.count - 1].row >= first) {
        const table_cell *cell = &cells[--table->cells.count];
        deem_map_remove(&table->cell_places, cell->entry.key, cell->row);
        ((size_t *)table->last_cells.items)[cell->row] = 0;
    }
}

static DEEM_NOINLINE void forget_keys(deem_context_table *table) {
    remove_cells_from(table, 0);
    table->column_count = 0;
    table->resets = 0;
    memset(table->places, 0, sizeof table->places);
    forget_shortcuts(table);
}

void deem_context_table_reset(deem_context_table *table) {
    empty_columns_from(table, 0);
    table->first_row = 0;
    if (++table->resets == TABLE_COLUMN_LIFE || table->cells.count > 0) {
        forget_keys(table);
    }
    if (table->bytes.first) {
        deem_arena_reset(&table->bytes);
    }
}

void deem_context_table_undo_call(deem_context_table *table) {
    empty_columns_from(table, table->first_row);
    remove_cells_from(table, table->first_row);
    table->error = DEEM_OK;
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

/* --- Growing --- */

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
    if (column->typed) {
        copy->values =
            deem_allocate_zeroed(larger->allocator, larger->capacity, sizeof(deem_value));
    }
    if (!copy->raw || (column->typed && !copy->values)) {
        return false;
    }
    memcpy(copy->raw, column->raw, larger->rows * sizeof(float));
    if (column->typed) {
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
    for (size_t i = 0; i < table->column_count; i++) {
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

/* --- Writing --- */

/* A key gets back its own spare, which has the memory that its type needs. Another key's is taken
   only when no more may be made, so that keys which come and go soon stop allocating. */
static deem_context_column *find_spare_column(deem_context_table *table, uint64_t key) {
    deem_context_column *columns = table->columns.items;
    for (size_t i = table->column_count; i < table->columns.count; i++) {
        if (columns[i].key == key || i == DEEM_TABLE_COLUMNS - 1) {
            return &columns[i];
        }
    }
    deem_context_column made = {.raw = new_raw_column(table, table->capacity)};
    deem_context_column *spare =
        made.raw ? deem_array_push(&table->columns, table->allocator, sizeof made) : NULL;
    if (!spare) {
        release_column(table, &made, table->capacity);
        return NULL;
    }
    *spare = made;
    return spare;
}

static void index_columns(deem_context_table *table) {
    const deem_context_column *columns = table->columns.items;
    memset(table->places, 0, sizeof table->places);
    for (uint32_t i = 0; i < table->column_count; i++) {
        size_t place = (size_t)columns[i].key;
        while (table->places[place % DEEM_TABLE_PLACES] != 0) {
            place++;
        }
        table->places[place % DEEM_TABLE_PLACES] = (uint8_t)(i + 1);
    }
}

static deem_context_column *add_column(deem_context_table *table, uint64_t key) {
    deem_context_column *spare = find_spare_column(table, key);
    if (!spare) {
        return NULL;
    }
    deem_context_column added = {key, spare->raw, spare->values, false};
    deem_context_column *columns = table->columns.items;
    size_t position = table->column_count++;
    *spare = columns[position];
    for (; position > 0 && columns[position - 1].key > key; position--) {
        columns[position] = columns[position - 1];
    }
    columns[position] = added;
    index_columns(table);
    return &columns[position];
}

static bool make_column_typed(deem_context_table *table, deem_context_column *column) {
    if (!column->values) {
        column->values =
            deem_allocate_zeroed(table->allocator, table->capacity, sizeof(deem_value));
        if (!column->values) {
            return false;
        }
    }
    for (uint32_t row = 0; row < table->rows; row++) {
        column->values[row] = deem_value_of_raw(column->raw[row]);
    }
    column->typed = true;
    free_shortcut(table, column->key % DEEM_TABLE_SHORTCUTS);
    return true;
}

static bool put_in_column(deem_context_table *table, deem_context_column *column, uint32_t row,
                          const deem_value *value) {
    if (!column->typed && value->type == DEEM_TYPE_FLOAT) {
        table->shortcut_keys[column->key % DEEM_TABLE_SHORTCUTS] = column->key;
        table->shortcuts[column->key % DEEM_TABLE_SHORTCUTS] = column->raw;
    } else if (column->typed || make_column_typed(table, column)) {
        column->values[row] = *value;
    } else {
        return false;
    }
    column->raw[row] = deem_value_raw(value);
    return true;
}

static size_t last_cell(const deem_context_table *table, uint32_t row) {
    return row < table->last_cells.count ? ((const size_t *)table->last_cells.items)[row] : 0;
}

static size_t cell_place(const deem_context_table *table, uint64_t key, uint32_t row) {
    const table_cell *cells = table->cells.items;
    size_t place = last_cell(table, row);
    if (place != 0 && cells[place - 1].number > TABLE_FEW_CELLS) {
        const deem_map_value *found = deem_map_find(&table->cell_places, key, row);
        return found ? found->count : 0;
    }
    while (place != 0 && cells[place - 1].entry.key != key) {
        place = cells[place - 1].previous;
    }
    return place;
}

/* Puts a row's newest cell in the map if the row has many, and with the first such cell all those
   before it. */
static bool index_cells(deem_context_table *table, size_t place) {
    const table_cell *cells = table->cells.items;
    uint32_t number = cells[place - 1].number;
    uint32_t count = number == TABLE_FEW_CELLS + 1 ? number : number > TABLE_FEW_CELLS;
    for (; count > 0; count--, place = cells[place - 1].previous) {
        deem_map_value *entry = deem_map_insert(&table->cell_places, table->allocator,
                                                cells[place - 1].entry.key, cells[place - 1].row);
        if (!entry) {
            return false;
        }
        entry->count = place;
    }
    return true;
}

/* After a failure the call is undone, which removes whatever part of this was done. */
static bool put_in_cell(deem_context_table *table, uint32_t row, deem_entry entry) {
    size_t place = cell_place(table, entry.key, row);
    if (place != 0) {
        ((table_cell *)table->cells.items)[place - 1].entry = entry;
        return true;
    }
    while (table->last_cells.count <= row) {
        size_t *added = deem_array_push(&table->last_cells, table->allocator, sizeof *added);
        if (!added) {
            return false;
        }
        *added = 0;
    }
    table_cell *cell = deem_array_push(&table->cells, table->allocator, sizeof *cell);
    if (!cell) {
        return false;
    }
    size_t *last = (size_t *)table->last_cells.items + row;
    uint32_t before = *last ? ((const table_cell *)table->cells.items)[*last - 1].number : 0;
    *cell = (table_cell){entry, row, before + 1, *last};
    *last = table->cells.count;
    return index_cells(table, *last);
}

static bool put_entry(deem_context_table *table, uint32_t row, deem_entry entry) {
    deem_context_column *column = deem_context_table_column(table, entry.key);
    if (!column && table->column_count == DEEM_TABLE_COLUMNS) {
        return put_in_cell(table, row, entry);
    }
    column = column ? column : add_column(table, entry.key);
    return column && put_in_column(table, column, row, &entry.value);
}

void deem_context_table_put(deem_context_table *table, uint32_t row, uint64_t key,
                            const deem_value *value) {
    deem_entry entry = {key, *value};
    if (table->error == DEEM_OK &&
        !(deem_value_keep_bytes(&entry.value, &table->bytes) && put_entry(table, row, entry))) {
        fail_table_memory(table);
    }
}

/* --- Reading --- */

static bool read_cell(const table_cell *cell, deem_value *value) {
    *value = cell->entry.value;
    return !deem_raw_is(deem_value_raw(value), DEEM_RAW_MISSING);
}

bool deem_context_table_get_cell(const deem_context_table *table, uint32_t row, uint64_t key,
                                 deem_value *value) {
    size_t place = cell_place(table, key, row);
    return place != 0 && read_cell((const table_cell *)table->cells.items + place - 1, value);
}

/* Past the columns, the cursor is their count plus the place of the cell that was read last. */
bool deem_context_table_next(const deem_context_table *table, uint32_t row, size_t *cursor,
                             deem_entry *entry) {
    const deem_context_column *columns = table->columns.items;
    while (*cursor < table->column_count) {
        const deem_context_column *column = &columns[(*cursor)++];
        if (deem_context_column_get(column, row, &entry->value)) {
            entry->key = column->key;
            return true;
        }
    }
    const table_cell *cells = table->cells.items;
    size_t last = *cursor - table->column_count;
    size_t place = last ? cells[last - 1].previous : last_cell(table, row);
    for (; place != 0; place = cells[place - 1].previous) {
        if (read_cell(&cells[place - 1], &entry->value)) {
            entry->key = cells[place - 1].entry.key;
            *cursor = table->column_count + place;
            return true;
        }
    }
    return false;
}
