/* Having cJSON parse the strict text, and taking its strings and numbers. Nothing else uses cJSON.

   A game may link an older cJSON of its own, whose types have other numbers, so this never asks
   cJSON for a value's type. */
#include "base/json_writer.h"
#include "base/platform.h"
#include "json/scanner.h"
#include <cJSON.h>
#include <math.h>

enum {
    /* cJSON takes some 80 bytes for each value, so a long text goes to it in pieces. */
    STRICT_PIECE_BYTES = 16 * 1024
};

/* cJSON notes where its last parse failed in a global, which every parse writes. */
static cJSON *parse_under_lock(const char *text) {
#ifdef DEEM_NO_THREADS
    return cJSON_ParseWithOpts(text, NULL, true);
#else
    static deem_mutex lock = DEEM_MUTEX_INITIALIZER;
    deem_mutex_lock(&lock);
    cJSON *parsed = cJSON_ParseWithOpts(text, NULL, true);
    deem_mutex_unlock(&lock);
    return parsed;
#endif
}

static const char *keep_parsed_text(deem_scanner *scanner, const char *text) {
    const char *copy = deem_arena_copy_text(&scanner->document->values, text);
    if (!copy) {
        deem_scan_run_short(scanner);
    }
    return copy;
}

static void fill_blank_value(deem_scanner *scanner, deem_json *value, const cJSON *parsed) {
    if (parsed->string) {
        value->key = keep_parsed_text(scanner, parsed->string);
    }
    bool awaits_number = value->type == DEEM_JSON_NUMBER && !value->is_exact_whole;
    if (value->type == DEEM_JSON_STRING) {
        value->string = keep_parsed_text(scanner, parsed->valuestring);
    } else if (awaits_number && isfinite(parsed->valuedouble)) {
        value->number = parsed->valuedouble;
    } else if (awaits_number) {
        value->type = DEEM_JSON_BROKEN;
        deem_scan_fault(scanner, deem_json_place(scanner->document, value),
                        "this number is too large to be finite; write a smaller one, such as 1e30");
    }
}

/* Returns the first of `awaited` that is left. A NULL there is a container of an earlier piece. */
static deem_json **fill_awaited_values(deem_scanner *scanner, deem_json **awaited,
                                       const cJSON *parsed) {
    if (*awaited) {
        fill_blank_value(scanner, *awaited, parsed);
    }
    awaited++;
    for (const cJSON *child = parsed->child; child; child = child->next) {
        awaited = fill_awaited_values(scanner, awaited, child);
    }
    return awaited;
}

void deem_strict_parse(deem_scanner *scanner) {
    deem_document *document = scanner->document;
    if (scanner->stopped) {
        return;
    }
    cJSON *parsed =
        document->strict.failed ? NULL : parse_under_lock(deem_text_string(&document->strict));
    if (!parsed) {
        /* The scan writes nothing that cJSON could refuse for another reason. */
        deem_scan_run_short(scanner);
        return;
    }
    fill_awaited_values(scanner, document->awaited.items, parsed);
    cJSON_Delete(parsed);
    deem_text_clear(&document->strict);
    document->awaited.count = 0;
}

static void add_awaited_value(deem_scanner *scanner, deem_json *value) {
    deem_document *document = scanner->document;
    deem_json **last =
        deem_array_push(&document->awaited, document->allocator, sizeof(deem_json *));
    if (last) {
        *last = value;
    } else {
        deem_scan_run_short(scanner);
    }
}

/* Closes all that is open, has that parsed, and opens it again, so that each piece is JSON. */
static void parse_strict_piece(deem_scanner *scanner) {
    for (size_t i = scanner->depth; i > 0; i--) {
        deem_strict_add_mark(scanner, deem_closing_bracket(scanner->open[i - 1]));
    }
    deem_strict_parse(scanner);
    for (size_t i = 0; i < scanner->depth; i++) {
        bool has_key = i > 0 && scanner->open[i - 1]->type == DEEM_JSON_OBJECT;
        deem_json_open(&scanner->document->strict, has_key ? "" : NULL,
                       scanner->open[i]->type == DEEM_JSON_OBJECT ? '{' : '[');
        add_awaited_value(scanner, NULL);
    }
}

void deem_strict_await(deem_scanner *scanner, deem_json *value) {
    if (scanner->document->strict.length > STRICT_PIECE_BYTES) {
        parse_strict_piece(scanner);
    }
    const deem_text *strict = &scanner->document->strict;
    int last = strict->length > 0 ? strict->bytes[strict->length - 1] : '[';
    if (last != '[' && last != '{') {
        deem_strict_add_mark(scanner, ',');
    }
    add_awaited_value(scanner, value);
}
