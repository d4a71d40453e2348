/* How a producer writes contexts. */
#include "base/compiler.h"
#include "input/context_table.h"

static void fail_argument(deem_context_table *table, const char *text) {
    deem_context_table_fail(table, DEEM_ERROR_CALLBACK, text);
}

static bool has_room_for_rows(deem_context_table *table, size_t count) {
    return count <= table->capacity - table->rows ||
           (table->error == DEEM_OK && deem_context_table_grow(table, count));
}

deem_context *deem_contexts_add(deem_contexts *out, uint64_t id) {
    if (DEEM_UNLIKELY(!out)) {
        return NULL;
    }
    deem_context_table *table = out->table;
    if (has_room_for_rows(table, 1)) {
        table->context.row = table->rows;
        table->ids[table->rows++] = id;
    }
    return &table->context;
}

static DEEM_NOINLINE void put_float_slowly(deem_context *context, uint64_t key, float number) {
    deem_value value = {.type = DEEM_TYPE_FLOAT};
    value.as.number = number;
    deem_context_table_put(context->table, context->row, key, &value);
}

static inline void put_context_float(deem_context *context, uint64_t key, float number) {
    float *raw = deem_context_table_shortcut(context->table, key);
    if (DEEM_UNLIKELY(!raw)) {
        put_float_slowly(context, key, number);
    } else {
        raw[context->row] = number;
    }
}

deem_context *deem_contexts_add_row(deem_contexts *out, uint64_t id, const deem_key *keys,
                                    const float *values, size_t count) {
    deem_context *context = deem_contexts_add(out, id);
    if (context && count > 0 && (!keys || !values)) {
        fail_argument(context->table, "gave deem_contexts_add_row() a NULL array");
    } else if (context) {
        for (size_t i = 0; i < count; i++) {
            put_context_float(context, keys[i].hash, values[i]);
        }
    }
    return context;
}

DEEM_ALWAYS_INLINE void copy_strided(void *to, const void *from, size_t size, size_t stride,
                                     size_t count) {
    if (stride == size) {
        memcpy(to, from, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)to + i * size, (const char *)from + i * stride, size);
    }
}

void deem_contexts_add_many(deem_contexts *out, const uint64_t *ids, size_t stride, size_t count) {
    if (!out || count == 0 || !has_room_for_rows(out->table, count)) {
        return;
    }
    deem_context_table *table = out->table;
    uint64_t *added = table->ids + table->rows;
    table->rows += (uint32_t)count;
    if (ids) {
        copy_strided(added, ids, sizeof *ids, stride, count);
        return;
    }
    /* Whole lanes, which a compiler turns into vector stores; the column is padded for them. */
    static const uint64_t lanes[DEEM_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (size_t first = 0; first < count; first += DEEM_LANES) {
        DEEM_UNROLL_LANES
        for (size_t lane = 0; lane < DEEM_LANES; lane++) {
            added[first + lane] = first + lanes[lane];
        }
    }
}

static void put_wrapped(deem_context_table *table, uint32_t row, deem_key key, deem_type type,
                        const void *from) {
    deem_value value;
    if (from && deem_value_wrap(&value, type, from)) {
        deem_context_table_put(table, row, key.hash, &value);
    } else {
        fail_argument(table, "wrote a NULL, a string of 2 GiB or more, or a column of a type that "
                             "a column cannot have");
    }
}

static DEEM_NOINLINE void set_column_slowly(deem_context_table *table, deem_key key, deem_type type,
                                            const char *values, size_t stride, size_t count) {
    uint32_t first = table->rows - (uint32_t)count;
    for (uint32_t i = 0; i < count && table->error == DEEM_OK; i++) {
        float *raw = type == DEEM_TYPE_FLOAT ? deem_context_table_shortcut(table, key.hash) : NULL;
        if (raw) {
            copy_strided(raw + first + i, values + i * stride, sizeof *raw, stride, count - i);
            return;
        }
        put_wrapped(table, first + i, key, type, values + i * stride);
    }
}

void deem_contexts_set_column(deem_contexts *out, deem_key key, deem_type type, const void *values,
                              size_t stride, size_t count) {
    if (!out || count == 0) {
        return;
    }
    deem_context_table *table = out->table;
    float *raw = deem_context_table_shortcut(table, key.hash);
    if (DEEM_UNLIKELY(!values)) {
        fail_argument(table, "gave deem_contexts_set_column() NULL values");
    } else if (DEEM_UNLIKELY(count > table->rows - table->first_row)) {
        fail_argument(table, "set a column for more contexts than it had added; add them first");
    } else if (raw && type == DEEM_TYPE_FLOAT) {
        copy_strided(raw + table->rows - count, values, sizeof *raw, stride, count);
    } else {
        set_column_slowly(table, key, type, values, stride, count);
    }
}

static void set_context_value(deem_context *context, deem_key key, deem_type type,
                              const void *from) {
    if (context) {
        put_wrapped(context->table, context->row, key, type, from);
    }
}

void deem_context_set_bool(deem_context *context, deem_key key, bool value) {
    set_context_value(context, key, DEEM_TYPE_BOOL, &value);
}

void deem_context_set_int(deem_context *context, deem_key key, int64_t value) {
    set_context_value(context, key, DEEM_TYPE_INT, &value);
}

void deem_context_set_float(deem_context *context, deem_key key, float value) {
    if (context) {
        put_context_float(context, key.hash, value);
    }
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
        deem_context_table_put(context->table, context->row, key.hash, &wrapped);
    } else if (context) {
        fail_argument(context->table, "wrote NULL bytes, or 2 GiB or more of them");
    }
}
