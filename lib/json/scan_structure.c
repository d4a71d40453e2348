/* Lists and objects: their brackets, commas and colons. */
#include "json/scanner.h"

static void scan_json_value(deem_scanner *scanner, deem_json *value, int next);

static const char *container_noun(const deem_json *container) {
    return container->type == DEEM_JSON_OBJECT ? "object" : "list";
}

/* NULL if memory is short. */
static deem_json *new_blank_value(deem_scanner *scanner) {
    deem_json *value = deem_arena_take(&scanner->document->values, sizeof *value);
    if (!value) {
        deem_scan_run_short(scanner);
        return NULL;
    }
    deem_place place = deem_scan_place(scanner);
    *value = (deem_json){.key_line = place.line, .key_column = place.column};
    return value;
}

/* A bracket that is left out is missed only at the end, but the layout may show where it
   belongs. */
static void stop_at_early_end(deem_scanner *scanner) {
    const deem_json *suspect = scanner->outdented;
    if (suspect) {
        deem_scan_stop(
            scanner, deem_json_place(scanner->document, suspect),
            "the text ends before all is closed; by its indentation, this %s lacks its %c",
            container_noun(suspect), deem_closing_bracket(suspect));
        return;
    }
    const deem_json *open = scanner->open[scanner->depth - 1];
    deem_scan_stop(
        scanner, deem_scan_place(scanner),
        "the text ends inside the %s that begins at %u:%u; it may be cut off, or lack a %c",
        container_noun(open), (unsigned)open->line, (unsigned)open->column,
        deem_closing_bracket(open));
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
        (unsigned)open->line, (unsigned)open->column, deem_closing_bracket(open));
}

static bool scan_is_at_value(const deem_scanner *scanner) {
    int next = deem_scan_peek(scanner);
    return next == '"' || next == '{' || next == '[' || !deem_scan_word_is_over(scanner);
}

/* Passes the mark if the cursor is right at it. */
static bool pass_mark(deem_scanner *scanner, char mark) {
    bool is_there = deem_scan_peek(scanner) == mark;
    scanner->at += is_there;
    return is_there;
}

/* For a colon that does not stand straight after its key, or is missing. */
static void seek_member_colon(deem_scanner *scanner) {
    deem_place key_end = deem_scan_place(scanner);
    bool touches_key = scan_is_at_value(scanner);
    int next = deem_scan_space(scanner);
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
    deem_strict_add_mark(scanner, ':');
    if (!pass_mark(scanner, ':')) {
        seek_member_colon(scanner);
    }
}

/* The same for the comma after an item. It leaves a closing bracket, which needs no comma. */
static void seek_item_comma(deem_scanner *scanner, const deem_json *container) {
    deem_place item_end = deem_scan_place(scanner);
    bool touches_string = scanner->at[-1] == '"' && !deem_scan_word_is_over(scanner);
    int next = deem_scan_space(scanner);
    if (next == ',' || next == deem_closing_bracket(container)) {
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

static void scan_container_items(deem_scanner *scanner, deem_json *container) {
    deem_json **link = &container->first;
    for (;;) {
        int next = deem_scan_space(scanner);
        if (scanner->stopped) {
            return;
        }
        if (next == deem_closing_bracket(container)) {
            scanner->at++;
            return;
        }
        if (next == ',') {
            deem_scan_fault(scanner, deem_scan_place(scanner),
                            "this comma follows no value; delete it, or put a value before it");
            scanner->at++;
            continue;
        }
        deem_json *item = new_blank_value(scanner);
        if (!item) {
            return;
        }
        *link = item;
        link = &item->next;
        container->count++;
        if (container->type == DEEM_JSON_OBJECT) {
            deem_strict_await(scanner, item);
            scan_member_key(scanner);
            next = deem_scan_space(scanner);
        }
        scan_json_value(scanner, item, next);
        if (!scanner->stopped && !pass_mark(scanner, ',')) {
            seek_item_comma(scanner, container);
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
    deem_strict_begin_value(scanner, container);
    deem_strict_add_mark(scanner, *scanner->at++);
    scanner->open[scanner->depth++] = container;
    uint32_t indent = scanner->indent;
    scan_container_items(scanner, container);
    if (!scanner->outdented && scanner->indent < indent) {
        scanner->outdented = container;
    }
    scanner->depth--;
    deem_strict_add_mark(scanner, deem_closing_bracket(container));
}

/* `next` is what deem_scan_space() has just returned. */
static void scan_json_value(deem_scanner *scanner, deem_json *value, int next) {
    if (scanner->stopped) {
        return;
    }
    deem_place place = deem_scan_place(scanner);
    value->line = place.line;
    value->column = place.column;
    value->span.offset = deem_scan_offset(scanner);
    if (next == '{' || next == '[') {
        scan_json_container(scanner, value);
    } else if (!deem_scan_is_digit(next) && deem_scan_is_at_quote(scanner)) {
        deem_strict_begin_value(scanner, value);
        const char *quote = scanner->at;
        bool may_be_formula =
            deem_scan_looks_at(scanner, "\"=") || deem_scan_looks_at(scanner, "\"\\u003");
        value->type = deem_scan_string(scanner) ? DEEM_JSON_STRING : DEEM_JSON_BROKEN;
        if (may_be_formula) {
            deem_scan_keep_formula(scanner, value, quote);
        }
    } else if (!deem_scan_word_is_over(scanner)) {
        deem_scan_word(scanner, value);
    } else if (next == ',' || next == deem_closing_bracket(scanner->open[scanner->depth - 1])) {
        deem_scan_fault(scanner, place, "the key has no value; give it one, or delete the key");
        deem_strict_skip_value(scanner);
    } else {
        stop_at_surprise(scanner, "a value");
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
                       deem_closing_bracket(top), (unsigned)end.line, (unsigned)end.column - 1,
                       container_noun(top));
    }
}

deem_json *deem_scan_document(deem_scanner *scanner) {
    scan_document_start(scanner);
    deem_json *top = scanner->stopped ? NULL : new_blank_value(scanner);
    if (!top) {
        return NULL;
    }
    scan_json_value(scanner, top, deem_scan_space(scanner));
    scan_document_end(scanner, top);
    deem_strict_parse(scanner);
    return scanner->stopped ? NULL : top;
}
