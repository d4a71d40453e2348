/* Strings: their quotes, their escapes and their characters. */
#include "json/scanner.h"
#include <string.h>

static bool is_curly_double_quote(int32_t point) {
    return (point >= 0x201c && point <= 0x201f) || point == 0xab || point == 0xbb ||
           point == 0xff02;
}

static bool is_single_quote(int32_t point) {
    return point == '\'' || point == '`' || (point >= 0x2018 && point <= 0x201b);
}

bool deem_scan_is_at_quote(const deem_scanner *scanner) {
    int32_t point = deem_scan_code_point(scanner);
    return point == '"' || is_single_quote(point) || is_curly_double_quote(point);
}

static bool quote_closes(int32_t opener, int32_t point) {
    if (is_single_quote(opener)) {
        return is_single_quote(point);
    }
    return point == '"' || (opener != '"' && is_curly_double_quote(point));
}

/* The value of the \uXXXX that is `offset` bytes on, or -1 if that is something else. */
static int32_t unicode_escape_at(const deem_scanner *scanner, size_t offset) {
    if ((size_t)(scanner->end - scanner->at) < offset + 6 || scanner->at[offset] != '\\' ||
        scanner->at[offset + 1] != 'u') {
        return -1;
    }
    int32_t unit = 0;
    for (size_t i = offset + 2; i < offset + 6; i++) {
        int digit = (unsigned char)scanner->at[i];
        int letter = digit | 0x20;
        if (!deem_scan_is_digit(digit) && (letter < 'a' || letter > 'f')) {
            return -1;
        }
        unit = unit * 16 + (deem_scan_is_digit(digit) ? digit - '0' : letter - 'a' + 10);
    }
    return unit;
}

/* The length of the escape at the cursor, or 0 if it is bad. */
static size_t string_escape_length(const deem_scanner *scanner) {
    if (scanner->end - scanner->at >= 2 && scanner->at[1] != '\0' &&
        strchr("\"\\/bfnrt", scanner->at[1])) {
        return 2;
    }
    int32_t unit = unicode_escape_at(scanner, 0);
    if (unit >= 0xd800 && unit < 0xe000) {
        int32_t low = unicode_escape_at(scanner, 6);
        return unit < 0xdc00 && low >= 0xdc00 && low < 0xe000 ? 12 : 0;
    }
    return unit > 0 ? 6 : 0;
}

static void report_bad_escape(deem_scanner *scanner) {
    deem_place place = deem_scan_place(scanner);
    int32_t unit = unicode_escape_at(scanner, 0);
    if (unit == 0) {
        deem_scan_fault(scanner, place, "a string cannot hold the escape \\u0000; delete it");
    } else if (unit > 0) {
        deem_scan_fault(scanner, place,
                        "the escape %.6s is half of a surrogate pair; write the character itself",
                        scanner->at);
    } else {
        deem_scan_fault(scanner, place,
                        "this backslash begins no valid escape; write \\\\ for a backslash, or / "
                        "in a path");
    }
}

static void copy_to_strict_text(deem_scanner *scanner, const char *end) {
    deem_text_add_bytes(&scanner->document->strict, scanner->at, (size_t)(end - scanner->at));
    scanner->at = end;
}

static bool scan_string_escape(deem_scanner *scanner) {
    size_t length = string_escape_length(scanner);
    if (length == 0) {
        report_bad_escape(scanner);
        deem_text_add(&scanner->document->strict, "\\\\");
        scanner->at++;
        return false;
    }
    copy_to_strict_text(scanner, scanner->at + length);
    return true;
}

static bool scan_string_character(deem_scanner *scanner, int32_t point) {
    deem_text *strict = &scanner->document->strict;
    if (point == '\\') {
        return scan_string_escape(scanner);
    }
    if (point < ' ') {
        deem_scan_fault(scanner, deem_scan_place(scanner), "a string cannot hold %s",
                        point == '\t' ? "a tab; write \\t or a space"
                                      : "a control character; delete it");
        scanner->at++;
        return false;
    }
    if (is_curly_double_quote(point) && scanner->curly_quote.column == 0) {
        scanner->curly_quote = deem_scan_place(scanner);
    }
    const char *start = scanner->at;
    if (!deem_scan_character(scanner)) {
        deem_text_add(strict, "\\ufffd");
        return false;
    }
    deem_text_add(strict, point == '"' ? "\\" : "");
    deem_text_add_bytes(strict, start, (size_t)(scanner->at - start));
    return true;
}

/* Where the run of characters ends that need no check and no escape. */
static const char *after_plain_characters(const char *at, const char *end) {
    for (; at < end; at++) {
        unsigned char next = (unsigned char)*at;
        bool is_letter = next >= 'a' && next <= 'z';
        if (!is_letter &&
            (next < ' ' || next >= 0x80 || next == '"' || next == '\\' || is_single_quote(next))) {
            break;
        }
    }
    return at;
}

void deem_scan_blame_curly_quote(deem_scanner *scanner) {
    if (scanner->curly_quote.column > 0) {
        deem_scan_stop(scanner, scanner->curly_quote,
                       "a curly quote does not end a string; type a straight one (\")");
    }
}

static void report_endless_string(deem_scanner *scanner, deem_place start) {
    deem_scan_blame_curly_quote(scanner);
    deem_scan_stop(scanner, start, "%s",
                   scanner->at == scanner->end
                       ? "the text ends inside this string; it may be cut off, or lack a quote"
                       : "this string does not end on its line; add the closing quote, or write "
                         "\\n for a line break");
}

/* The entry is made under the value's address and 0. Those for repeated keys have a line and a
   column in place of the 0, so the two kinds never meet. */
void deem_scan_keep_formula(deem_scanner *scanner, const deem_json *value, const char *quote) {
    deem_document *document = scanner->document;
    const char *copy = deem_arena_copy(&document->values, quote, (size_t)(scanner->at - quote));
    deem_map_value *entry =
        copy ? deem_map_insert(&document->keys, document->allocator, (uintptr_t)value, 0) : NULL;
    if (entry) {
        entry->constant = copy + 1;
    } else {
        deem_scan_run_short(scanner);
    }
}

const char *deem_json_written_formula(const deem_document *document, const deem_json *value) {
    bool is_formula = value->type == DEEM_JSON_STRING && *value->string == '=';
    const deem_map_value *entry =
        is_formula ? deem_map_find(&document->keys, (uintptr_t)value, 0) : NULL;
    return entry ? entry->constant : NULL;
}

static bool scan_string_by_characters(deem_scanner *scanner) {
    deem_place start = deem_scan_place(scanner);
    int32_t opener = deem_scan_code_point(scanner);
    bool sound = opener == '"';
    if (!sound) {
        deem_scan_fault(scanner, start, "%s quotes do not make a string; type straight ones (\")",
                        opener < 0x80 ? "single" : "curly");
    }
    deem_scan_character(scanner);
    deem_strict_add_mark(scanner, '"');
    while (!scanner->stopped) {
        copy_to_strict_text(scanner, after_plain_characters(scanner->at, scanner->end));
        int32_t point = deem_scan_code_point(scanner);
        if (point == DEEM_SCAN_END || point == '\n' || point == '\r') {
            report_endless_string(scanner, start);
        } else if (quote_closes(opener, point)) {
            deem_scan_character(scanner);
            break;
        } else if (!scan_string_character(scanner, point)) {
            sound = false;
        }
    }
    deem_strict_add_mark(scanner, '"');
    return sound;
}

bool deem_scan_string(deem_scanner *scanner) {
    scanner->curly_quote.column = 0;
    const char *last = after_plain_characters(scanner->at + 1, scanner->end);
    if (*scanner->at != '"' || last == scanner->end || *last != '"') {
        return scan_string_by_characters(scanner);
    }
    copy_to_strict_text(scanner, last + 1);
    return true;
}
