/* Lists and objects: their brackets, commas and colons. */
#include "json/scanner.h"

enum {
    /* cJSON takes some 80 bytes for each value, so a long text goes to it in pieces. */
    SCAN_PIECE_BYTES = 16 * 1024
};

static void scan_json_value(deem_scanner *scanner, deem_json *value);

static char closing_bracket(const deem_json *container) {
    return container->type == DEEM_JSON_OBJECT ? '}' : ']';
}

static const char *container_noun(const deem_json *container) {
    return container->type == DEEM_JSON_OBJECT ? "object" : "list";
}

static void write_strict_mark(deem_scanner *scanner, char mark) {
    deem_text_add_bytes(&scanner->document->strict, &mark, 1);
}

static void await_from_cjson(deem_scanner *scanner, deem_json *value) {
    deem_document *document = scanner->document;
    deem_json **slot =
        deem_array_push(&document->awaited, document->allocator, sizeof(deem_json *));
    if (!slot) {
        deem_scan_run_short(scanner);
        return;
    }
    *slot = value;
}

/* NULL if memory is short. */
static deem_json *new_value_here(deem_scanner *scanner) {
    deem_json *value = deem_arena_take(&scanner->document->values, sizeof *value);
    if (!value) {
        deem_scan_run_short(scanner);
        return NULL;
    }
    deem_place place = deem_scan_place(scanner);
    *value = (deem_json){.line = place.line,
                         .column = place.column,
                         .key_line = place.line,
                         .key_column = place.column};
    return value;
}

/* NULL if the scan has stopped. */
static deem_json *new_blank_value(deem_scanner *scanner) {
    deem_json *value = new_value_here(scanner);
    if (value) {
        await_from_cjson(scanner, value);
    }
    return scanner->stopped ? NULL : value;
}

/* Closes all that is open, has that parsed, and opens it again, so that each piece is JSON. */
static void parse_strict_piece(deem_scanner *scanner) {
    for (size_t i = scanner->depth; i > 0; i--) {
        write_strict_mark(scanner, closing_bracket(scanner->open[i - 1]));
    }
    deem_scan_parse(scanner);
    for (size_t i = 0; i < scanner->depth; i++) {
        bool is_object = scanner->open[i]->type == DEEM_JSON_OBJECT;
        write_strict_mark(scanner, is_object ? '{' : '[');
        if (is_object && i + 1 < scanner->depth) {
            deem_text_add(&scanner->document->strict, "\"\":");
        }
        await_from_cjson(scanner, NULL);
    }
}

/* A bracket that is left out is missed only at the end, but the layout may show where it
   belongs. */
static void stop_at_early_end(deem_scanner *scanner) {
    const deem_json *suspect = scanner->outdented;
    if (suspect) {
        deem_scan_stop(
            scanner, deem_json_place(scanner->document, suspect),
            "the text ends before all is closed; by its indentation, this %s lacks its %c",
            container_noun(suspect), closing_bracket(suspect));
        return;
    }
    const deem_json *open = scanner->open[scanner->depth - 1];
    deem_scan_stop(
        scanner, deem_scan_place(scanner),
        "the text ends inside the %s that begins at %u:%u; it may be cut off, or lack a %c",
        container_noun(open), (unsigned)open->line, (unsigned)open->column, closing_bracket(open));
}

/* Stops for whatever is at the cursor, where `wanted` should be. */
static void stop_at_surprise(deem_scanner *scanner, const char *wanted) {
    if (scanner->at == scanner->end) {
        stop_at_early_end(scanner);
        return;
    }
    const deem_json *open = scanner->open[scanner->depth - 1];
    deem_place place = deem_scan_place(scanner);
    const char *start = scanner->at;
    deem_scan_character(scanner);
    deem_scan_stop(
        scanner, place,
        "found %s in place of %s; mend that, or close the %s that begins at %u:%u with %c",
        deem_scan_excerpt(start, scanner->at).text, wanted, container_noun(open),
        (unsigned)open->line, (unsigned)open->column, closing_bracket(open));
}

static bool scan_is_at_value(const deem_scanner *scanner) {
    int next = deem_scan_peek(scanner);
    return next == '"' || next == '{' || next == '[' || !deem_scan_word_is_over(scanner);
}

static void scan_member_colon(deem_scanner *scanner) {
    deem_place key_end = deem_scan_place(scanner);
    bool touches_key = scan_is_at_value(scanner);
    int next = deem_scan_space(scanner);
    write_strict_mark(scanner, ':');
    if (next == ':') {
        scanner->at++;
        return;
    }
    deem_scan_blame_curly_quote(scanner);
    if (next == '=') {
        deem_scan_fault(scanner, deem_scan_place(scanner), "= does not follow a key; write :");
        scanner->at++;
    } else if (touches_key) {
        deem_scan_stop(scanner, key_end, "the key ends here with no colon; add one, or its quote");
    } else if (scan_is_at_value(scanner)) {
        deem_scan_fault(scanner, key_end, "a colon is missing after the key; add one");
    } else {
        stop_at_surprise(scanner, "the colon after a key");
    }
}

static void scan_member_key(deem_scanner *scanner) {
    if (deem_scan_is_at_quote(scanner)) {
        deem_scan_string(scanner);
    } else if (!deem_scan_word_is_over(scanner)) {
        deem_scan_bare_key(scanner);
    } else {
        stop_at_surprise(scanner, "a key");
    }
    scan_member_colon(scanner);
}

/* Passes the comma after an item, and leaves a closing bracket. */
static void scan_item_comma(deem_scanner *scanner, const deem_json *container) {
    deem_place item_end = deem_scan_place(scanner);
    bool touches_string = scanner->at[-1] == '"' && !deem_scan_word_is_over(scanner);
    int next = deem_scan_space(scanner);
    if (next == ',' || next == closing_bracket(container)) {
        scanner->at += next == ',';
    } else if (next == ';') {
        deem_scan_fault(scanner, deem_scan_place(scanner),
                        "a semicolon does not part values; write a comma");
        scanner->at++;
    } else if (touches_string) {
        deem_scan_blame_curly_quote(scanner);
        deem_scan_stop(scanner, item_end,
                       "the string has ended before this; add a missing quote or comma, or write "
                       "\\\" for a quote inside it");
    } else if (container->type == DEEM_JSON_OBJECT ? next == '"' : scan_is_at_value(scanner)) {
        deem_scan_fault(scanner, item_end, "a comma is missing after this value; add one");
    } else {
        stop_at_surprise(scanner, "a comma");
    }
}

static bool is_at_lone_digit(const deem_scanner *scanner) {
    const char *at = scanner->at;
    return scanner->end - at > 1 && deem_scan_is_digit(*at) && (at[1] == ',' || at[1] == ']');
}

/* Lists of digits are the densest text there is, and cJSON would take a second over 16 MiB of
   it. */
static deem_json *scan_lone_digit(deem_scanner *scanner, const deem_json *list) {
    deem_json *item = new_value_here(scanner);
    if (item) {
        item->type = DEEM_JSON_NUMBER;
        item->span = (deem_span){deem_scan_offset(scanner), scanner->is_utf16 ? 2 : 1};
        item->number = *scanner->at++ - '0';
        scan_item_comma(scanner, list);
    }
    return item;
}

static bool strict_needs_comma(const deem_text *strict) {
    return strict->length > 0 && strict->bytes[strict->length - 1] != '[' &&
           strict->bytes[strict->length - 1] != '{';
}

/* NULL if the scan has stopped. */
static deem_json *scan_container_item(deem_scanner *scanner, const deem_json *container) {
    if (container->type == DEEM_JSON_ARRAY && is_at_lone_digit(scanner)) {
        return scan_lone_digit(scanner, container);
    }
    if (scanner->document->strict.length > SCAN_PIECE_BYTES) {
        parse_strict_piece(scanner);
    } else if (strict_needs_comma(&scanner->document->strict)) {
        write_strict_mark(scanner, ',');
    }
    deem_json *item = new_blank_value(scanner);
    if (!item) {
        return NULL;
    }
    if (container->type == DEEM_JSON_OBJECT) {
        scan_member_key(scanner);
    }
    scan_json_value(scanner, item);
    if (!scanner->stopped) {
        scan_item_comma(scanner, container);
    }
    return item;
}

static void scan_container_items(deem_scanner *scanner, deem_json *container) {
    deem_json **link = &container->first;
    for (;;) {
        int next = deem_scan_space(scanner);
        if (scanner->stopped) {
            return;
        }
        if (next == closing_bracket(container)) {
            scanner->at++;
            return;
        }
        if (next == ',') {
            deem_scan_fault(scanner, deem_scan_place(scanner),
                            "this comma follows no value; delete it, or put a value before it");
            scanner->at++;
            continue;
        }
        *link = scan_container_item(scanner, container);
        if (*link) {
            link = &(*link)->next;
            container->count++;
        }
    }
}

static void scan_json_container(deem_scanner *scanner, deem_json *container) {
    if (scanner->depth == DEEM_JSON_MAX_DEPTH) {
        deem_scan_stop(scanner, deem_scan_place(scanner),
                       "lists and objects nest more than %d levels deep; give an inner part a "
                       "name, and use that here",
                       DEEM_JSON_MAX_DEPTH);
        return;
    }
    container->type = *scanner->at == '{' ? DEEM_JSON_OBJECT : DEEM_JSON_ARRAY;
    write_strict_mark(scanner, *scanner->at++);
    scanner->open[scanner->depth++] = container;
    uint32_t indent = scanner->indent;
    scan_container_items(scanner, container);
    if (!scanner->outdented && scanner->indent < indent) {
        scanner->outdented = container;
    }
    scanner->depth--;
    write_strict_mark(scanner, closing_bracket(container));
}

static deem_json_type scan_unquoted_value(deem_scanner *scanner) {
    int next = deem_scan_peek(scanner);
    if (!deem_scan_word_is_over(scanner)) {
        return deem_scan_word(scanner);
    }
    if (next == ',' || next == closing_bracket(scanner->open[scanner->depth - 1])) {
        deem_scan_fault(scanner, deem_scan_place(scanner),
                        "the key has no value; give it one, or delete the key");
    } else {
        stop_at_surprise(scanner, "a value");
    }
    return DEEM_JSON_BROKEN;
}

static void scan_json_value(deem_scanner *scanner, deem_json *value) {
    int next = deem_scan_space(scanner);
    if (scanner->stopped) {
        return;
    }
    deem_place place = deem_scan_place(scanner);
    value->line = place.line;
    value->column = place.column;
    value->span.offset = deem_scan_offset(scanner);
    if (next == '{' || next == '[') {
        scan_json_container(scanner, value);
    } else if (deem_scan_is_at_quote(scanner)) {
        value->type = deem_scan_string(scanner) ? DEEM_JSON_STRING : DEEM_JSON_BROKEN;
    } else {
        value->type = scan_unquoted_value(scanner);
        if (value->type == DEEM_JSON_BROKEN) {
            deem_text_add(&scanner->document->strict, "null");
        }
    }
    value->span.length = deem_scan_offset(scanner) - value->span.offset;
}

static void scan_document_start(deem_scanner *scanner) {
    int next = deem_scan_space(scanner);
    if (next == DEEM_SCAN_END) {
        deem_scan_stop(scanner,
                       (deem_place){scanner->document->file, scanner->document->first_line, 1},
                       "the file is empty; it must hold a JSON object, at least {}");
    } else if (deem_scan_looks_at(scanner, "```")) {
        deem_scan_stop(
            scanner, deem_scan_place(scanner),
            "this is a Markdown code fence; delete its line, and the one that closes it");
    } else if (next != '{' && next != '[') {
        deem_scan_stop(scanner, deem_scan_place(scanner),
                       "the text does not begin with {; write one JSON object, with nothing but "
                       "comments before it");
    }
}

static void scan_document_end(deem_scanner *scanner, const deem_json *top) {
    deem_place end = deem_scan_place(scanner);
    if (deem_scan_space(scanner) != DEEM_SCAN_END) {
        deem_scan_stop(scanner, deem_scan_place(scanner),
                       "there is text after the end; delete it, or the %c at %u:%u that closes the "
                       "outermost %s",
                       closing_bracket(top), (unsigned)end.line, (unsigned)end.column - 1,
                       container_noun(top));
    }
}

deem_json *deem_scan_document(deem_scanner *scanner) {
    scan_document_start(scanner);
    deem_json *top = new_blank_value(scanner);
    if (!top) {
        return NULL;
    }
    scan_json_value(scanner, top);
    scan_document_end(scanner, top);
    deem_scan_parse(scanner);
    return scanner->stopped ? NULL : top;
}
