/* How a producer writes contexts. Each call has a short path for the usual case, in which the key
   has a column of the right kind already, and leaves all else to the table. */
#include "base/compiler.h"
#include "input/context_table.h"

static inline deem_context_table *table_of_contexts(deem_contexts *out) {
    return (void *)((char *)out - offsetof(deem_context_table, contexts));
}

static inline deem_context_table *table_of_context(deem_context *context) {
    return (void *)((char *)context - offsetof(deem_context_table, context));
}

static void fail_argument(deem_context_table *table, const char *text) {
    deem_context_table_fail(table, DEEM_ERROR_CALLBACK, text);
}

static bool has_room_for_rows(deem_context_table *table, size_t count) {
    return count <= table->capacity - table->rows ||
           (table->error == DEEM_OK && deem_context_table_grow(table, count));
}

static inline deem_context *append_row(deem_context_table *table, uint64_t id) {
    uint32_t row = table->rows++;
    table->context.row = row;
    table->ids[row] = id;
    return &table->context;
}

static DEEM_NOINLINE deem_context *append_row_slowly(deem_context_table *table, uint64_t id) {
    return has_room_for_rows(table, 1) ? append_row(table, id) : &table->context;
}

deem_context *deem_contexts_add(deem_contexts *out, uint64_t id) {
    if (DEEM_UNLIKELY(!out)) {
        return NULL;
    }
    deem_context_table *table = table_of_contexts(out);
    return DEEM_UNLIKELY(table->rows == table->capacity) ? append_row_slowly(table, id)
                                                         : append_row(table, id);
}

/* --- One value --- */

static inline bool has_shortcut(const deem_context_table *table, uint64_t key) {
    return table->shortcut_keys[key % DEEM_TABLE_SHORTCUTS] == key;
}

/* The column that a value of this type can be stored in just as it is, or NULL. */
DEEM_ALWAYS_INLINE deem_context_column *ready_column(const deem_context_table *table, uint64_t key,
                                                     deem_type type) {
    deem_context_column *column = deem_context_table_column(table, key);
    bool ready = column && column->typed == (type != DEEM_TYPE_FLOAT) && type != DEEM_TYPE_STRING;
    return ready && table->error == DEEM_OK ? column : NULL;
}

static DEEM_NOINLINE void put_wrapped(deem_context_table *table, uint32_t row, uint64_t key,
                                      deem_type type, const void *from) {
    deem_value value;
    if (deem_value_wrap(&value, type, from)) {
        deem_context_table_put(table, row, key, &value);
    } else {
        fail_argument(table, "wrote a NULL, a string of 2 GiB or more, or a column of a type that "
                             "a column cannot have");
    }
}

DEEM_ALWAYS_INLINE void store_typed(const deem_context_column *column, size_t row, deem_type type,
                                    const void *from) {
    deem_value value;
    if (deem_value_wrap(&value, type, from)) {
        column->raw[row] = deem_value_raw(&value);
        column->values[row] = value;
    }
}

DEEM_ALWAYS_INLINE void set_context_value(deem_context *context, deem_key key, deem_type type,
                                          const void *from) {
    if (DEEM_UNLIKELY(!context)) {
        return;
    }
    deem_context_table *table = table_of_context(context);
    const deem_context_column *column = from ? ready_column(table, key.hash, type) : NULL;
    if (column) {
        store_typed(column, context->row, type, from);
    } else {
        put_wrapped(table, context->row, key.hash, type, from);
    }
}

/* Of two keys that share a shortcut, the one that has it keeps it. */
static DEEM_NOINLINE void set_float_without_shortcut(deem_context *context, uint64_t key,
                                                     float number) {
    deem_context_table *table = table_of_context(context);
    const deem_context_column *column = ready_column(table, key, DEEM_TYPE_FLOAT);
    size_t place = key % DEEM_TABLE_SHORTCUTS;
    if (column && table->shortcut_keys[place] % DEEM_TABLE_SHORTCUTS == place) {
        column->raw[context->row] = number;
    } else {
        put_wrapped(table, context->row, key, DEEM_TYPE_FLOAT, &number);
    }
}

static inline void set_context_float(deem_context *context, uint64_t key, float number) {
    const deem_context_table *table = table_of_context(context);
    if (DEEM_UNLIKELY(!has_shortcut(table, key))) {
        set_float_without_shortcut(context, key, number);
    } else {
        table->shortcuts[key % DEEM_TABLE_SHORTCUTS][context->row] = number;
    }
}

void deem_context_set_float(deem_context *context, deem_key key, float value) {
    if (context) {
        set_context_float(context, key.hash, value);
    }
}

void deem_context_set_bool(deem_context *context, deem_key key, bool value) {
    set_context_value(context, key, DEEM_TYPE_BOOL, &value);
}

void deem_context_set_int(deem_context *context, deem_key key, int64_t value) {
    set_context_value(context, key, DEEM_TYPE_INT, &value);
}

void deem_context_set_id(deem_context *context, deem_key key, uint64_t value) {
    set_context_value(context, key, DEEM_TYPE_ID, &value);
}

void deem_context_set_vec3(deem_context *context, deem_key key, const deem_vec3 *value) {
    set_context_value(context, key, DEEM_TYPE_VEC3, value);
}

void deem_context_set_string(deem_context *context, deem_key key, const char *value) {
    set_context_value(context, key, DEEM_TYPE_STRING, &value);
}

void deem_context_set_pointer(deem_context *context, deem_key key, void *value) {
    set_context_value(context, key, DEEM_TYPE_POINTER, &value);
}

void deem_context_set_bytes(deem_context *context, deem_key key, const void *value, size_t size) {
    deem_value wrapped;
    if (context && deem_value_wrap_bytes(&wrapped, value, size)) {
        deem_context_table_put(table_of_context(context), context->row, key.hash, &wrapped);
    } else if (context) {
        fail_argument(table_of_context(context), "wrote NULL bytes, or 2 GiB or more of them");
    }
}

deem_context *deem_contexts_add_row(deem_contexts *out, uint64_t id, const deem_key *keys,
                                    const float *values, size_t count) {
    deem_context *context = deem_contexts_add(out, id);
    if (context && count > 0 && (!keys || !values)) {
        fail_argument(table_of_context(context), "gave deem_contexts_add_row() a NULL array");
    } else if (context) {
        for (size_t i = 0; i < count; i++) {
            set_context_float(context, keys[i].hash, values[i]);
        }
    }
    return context;
}

/* --- In bulk --- */

/* A stride of 0 repeats one value, and a single value has no use for its stride. */
static inline bool values_overlap(size_t stride, size_t width, size_t count) {
    return stride < width && stride != 0 && count > 1;
}

DEEM_ALWAYS_INLINE void copy_strided(void *to, const void *from, size_t size, size_t stride,
                                     size_t count) {
    if (DEEM_LIKELY(stride == size)) {
        memcpy(to, from, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)to + i * size, (const char *)from + i * stride, size);
    }
}

/* It may overrun, by less than DEEM_LANES. Copying the first few is quicker than counting. */
static inline void count_from_zero(uint64_t *ids, size_t count) {
    static const uint64_t first[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                     11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                     22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    size_t i = 0;
    for (; i < count && i < sizeof first / sizeof *first; i += DEEM_LANES) {
        memcpy(ids + i, first + i, DEEM_LANES * sizeof *ids);
    }
    DEEM_UNROLL_LANES
    for (; i < count; i++) {
        ids[i] = i;
    }
}

void deem_contexts_add_many(deem_contexts *out, const uint64_t *ids, size_t stride, size_t count) {
    if (!out || count == 0) {
        return;
    }
    deem_context_table *table = table_of_contexts(out);
    if (DEEM_UNLIKELY(ids && values_overlap(stride, sizeof *ids, count))) {
        fail_argument(table, "gave deem_contexts_add_many() a stride smaller than an id; a stride "
                             "counts bytes, such as sizeof *array");
        return;
    }
    if (!has_room_for_rows(table, count)) {
        return;
    }
    uint64_t *added = table->ids + table->rows;
    table->rows += (uint32_t)count;
    if (ids) {
        copy_strided(added, ids, sizeof *ids, stride, count);
        return;
    }
    count_from_zero(added, count);
}

DEEM_ALWAYS_INLINE void store_all_typed(deem_context_column column, size_t first, deem_type type,
                                        const char *values, size_t stride, size_t count) {
    for (size_t i = 0; i < count; i++) {
        store_typed(&column, first + i, type, values + i * stride);
    }
}

/* Each case has a loop of its own, in which the type is a constant. */
static void store_column(const deem_context_column *column, size_t first, deem_type type,
                         const char *values, size_t stride, size_t count) {
    switch (type) {
    case DEEM_TYPE_FLOAT:
        copy_strided(column->raw + first, values, sizeof(float), stride, count);
        break;
    case DEEM_TYPE_BOOL:
        store_all_typed(*column, first, DEEM_TYPE_BOOL, values, stride, count);
        break;
    case DEEM_TYPE_INT:
        store_all_typed(*column, first, DEEM_TYPE_INT, values, stride, count);
        break;
    case DEEM_TYPE_ID:
        store_all_typed(*column, first, DEEM_TYPE_ID, values, stride, count);
        break;
    case DEEM_TYPE_VEC3:
        store_all_typed(*column, first, DEEM_TYPE_VEC3, values, stride, count);
        break;
    case DEEM_TYPE_POINTER:
        store_all_typed(*column, first, DEEM_TYPE_POINTER, values, stride, count);
        break;
    case DEEM_TYPE_STRING:
    case DEEM_TYPE_BYTES:
    case DEEM_TYPE_NONE:
        break;
    }
}

/* The first value goes through the table, which checks its type and makes a column ready. */
static DEEM_NOINLINE void set_any_column(deem_context_table *table, uint64_t key, deem_type type,
                                         const char *values, size_t stride, size_t count) {
    if (!values) {
        fail_argument(table, "gave deem_contexts_set_column() NULL values");
    } else if (count > table->rows - table->first_row) {
        fail_argument(table, "set a column for more contexts than it had added; add them first");
    } else if (values_overlap(stride, deem_type_width(type), count)) {
        fail_argument(table, "gave deem_contexts_set_column() a stride smaller than its type; a "
                             "stride counts bytes, such as sizeof *array");
    }
    uint32_t first = table->rows - (uint32_t)count;
    for (uint32_t i = 0; i < count && table->error == DEEM_OK; i++) {
        put_wrapped(table, first + i, key, type, values + i * stride);
        const deem_context_column *column = i == 0 ? ready_column(table, key, type) : NULL;
        if (column) {
            store_column(column, first, type, values, stride, count);
            return;
        }
    }
}

void deem_contexts_set_column(deem_contexts *out, deem_key key, deem_type type, const void *values,
                              size_t stride, size_t count) {
    if (!out || count == 0) {
        return;
    }
    deem_context_table *table = table_of_contexts(out);
    if (DEEM_UNLIKELY(type != DEEM_TYPE_FLOAT || !has_shortcut(table, key.hash) || !values ||
                      count > table->rows - table->first_row || stride < sizeof(float))) {
        set_any_column(table, key.hash, type, values, stride, count);
    } else {
        copy_strided(table->shortcuts[key.hash % DEEM_TABLE_SHORTCUTS] + (table->rows - count),
                     values, sizeof(float), stride, count);
    }
}
