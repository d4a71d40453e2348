#include "backlog.h"

/* How many writes belong to the context that `row` adds. */
static size_t width_of(const ldeem_write *row, const ldeem_write *end) {
    size_t width = 1;
    while (row + width < end && !row[width].adds) {
        width++;
    }
    return width;
}

static bool has_same_keys(const ldeem_write *row, const ldeem_write *other, size_t width,
                          const ldeem_write *end) {
    if ((size_t)(end - other) < width || (other + width < end && !other[width].adds)) {
        return false;
    }
    uint64_t differences = 0;
    for (size_t i = 1; i < width; i++) {
        differences |= (row[i].word ^ other[i].word) | other[i].adds;
    }
    return differences == 0;
}

/* Writes the first context with those after it that have the same keys, and returns the next. */
static const ldeem_write *write_columns(deem_contexts *out, const ldeem_write *row,
                                        const ldeem_write *end) {
    size_t width = width_of(row, end);
    size_t count = 1;
    while (has_same_keys(row, row + count * width, width, end)) {
        count++;
    }
    deem_contexts_add_many(out, &row->word, width * sizeof *row, count);
    for (size_t i = 1; i < width; i++) {
        deem_contexts_set_column(out, (deem_key){row[i].word}, DEEM_TYPE_FLOAT, &row[i].value,
                                 width * sizeof *row, count);
    }
    return row + count * width;
}

deem_context *ldeem_backlog_flush(ldeem_backlog *backlog, deem_contexts *out, bool more_follows) {
    const ldeem_write *write = backlog->writes;
    const ldeem_write *end = write + backlog->count;
    const ldeem_write *last = end;
    backlog->count = 0;
    while (more_follows && last > write && (last == end || !last->adds)) {
        last--;
    }
    while (write < last) {
        write = write_columns(out, write, last);
    }
    deem_context *context = write < end ? deem_contexts_add(out, write++->word) : NULL;
    for (; write < end; write++) {
        deem_context_set_float(context, (deem_key){write->word}, write->value);
    }
    return context;
}
