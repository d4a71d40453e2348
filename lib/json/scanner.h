/* The pass before cJSON. It finds every fault and every place, makes a blank value for each that it
   meets, and writes the text again as strict JSON, from which cJSON fills those values in. The scan
   itself knows true, false, null and whole numbers by the time that it has checked them. */
#ifndef DEEM_JSON_SCANNER_H
#define DEEM_JSON_SCANNER_H

#include "json/document.h"
#include <string.h>

typedef struct deem_scanner {
    deem_document *document;
    bool is_utf16;
    const char *measured;   /* how far deem_scan_offset() has come */
    uint32_t measured_size; /* the bytes of the file that lie before `measured` */
    const char *at;
    const char *end;
    const char *line_start; /* moved on by each character's extra bytes, to keep columns right */
    uint32_t line;
    bool stopped;               /* the structure is no longer clear, or more faults are pointless */
    deem_place curly_quote;     /* the first inside the last string; column 0 if it had none */
    uint32_t indent;            /* the column of the first thing on the line */
    const deem_json *outdented; /* the first container that closes to the left of its first line */
    size_t depth;
    const deem_json *open[DEEM_JSON_MAX_DEPTH];
} deem_scanner;

enum {
    DEEM_SCAN_END = -1
};

static inline int deem_scan_peek(const deem_scanner *scanner) {
    return scanner->at < scanner->end ? (unsigned char)*scanner->at : DEEM_SCAN_END;
}

static inline deem_place deem_scan_place(const deem_scanner *scanner) {
    return (deem_place){scanner->document->file, scanner->line,
                        (uint32_t)(scanner->at - scanner->line_start) + 1};
}

static inline bool deem_scan_looks_at(const deem_scanner *scanner, const char *text) {
    size_t length = strlen(text);
    return (size_t)(scanner->end - scanner->at) >= length && memcmp(scanner->at, text, length) == 0;
}

static inline bool deem_scan_is_in_object(const deem_scanner *scanner) {
    return scanner->depth > 0 && scanner->open[scanner->depth - 1]->type == DEEM_JSON_OBJECT;
}

static inline bool deem_scan_is_digit(int character) {
    return character >= '0' && character <= '9';
}

static inline char deem_closing_bracket(const deem_json *container) {
    return container->type == DEEM_JSON_OBJECT ? '}' : ']';
}

/* encoding.c: points the scanner at the text as UTF-8. False after a fault. */
bool deem_scan_decode(deem_scanner *scanner, const unsigned char *bytes, size_t size);

/* encoding.c: where the cursor is in the bytes of the file. */
uint32_t deem_scan_utf16_offset(deem_scanner *scanner);

static inline uint32_t deem_scan_offset(deem_scanner *scanner) {
    return scanner->is_utf16 ? deem_scan_utf16_offset(scanner)
                             : (uint32_t)(scanner->at - scanner->measured);
}

/* scanner.c. A fault lets the scan go on, and a stop does not. After a stop, nothing more is
 * reported. */
void deem_scan_fault(deem_scanner *scanner, deem_place place, const char *format, ...)
    DEEM_PRINTF(3, 4);
void deem_scan_stop(deem_scanner *scanner, deem_place place, const char *format, ...)
    DEEM_PRINTF(3, 4);
void deem_scan_run_short(deem_scanner *scanner);

/* The character at the cursor; DEEM_SCAN_END there, and U+FFFD for bytes that are none. */
int32_t deem_scan_code_point(const deem_scanner *scanner);

/* Passes one character, or a run of bytes that are none, which it reports and gives false for. */
bool deem_scan_character(deem_scanner *scanner);

/* Whether a byte is certain to begin no space, comment or invisible character. */
static inline bool deem_scan_is_significant(int byte) {
    return byte > '/' ? byte < 0x7f && byte != '<' : byte > ' ' && byte != '#' && byte != '/';
}

int deem_scan_space_slowly(deem_scanner *scanner);

/* Passes spaces and comments, and returns the byte after them, or DEEM_SCAN_END after a stop. */
static inline int deem_scan_space(deem_scanner *scanner) {
    int next = deem_scan_peek(scanner);
    return deem_scan_is_significant(next) && !scanner->stopped ? next
                                                               : deem_scan_space_slowly(scanner);
}

/* Whether the cursor is at a control, or at a space or a joiner that JSON does not allow. */
bool deem_scan_is_at_invisible(const deem_scanner *scanner);

/* Whether a bare word or a number ends before the cursor. */
static inline bool deem_scan_word_is_over(const deem_scanner *scanner) {
    int next = deem_scan_peek(scanner);
    if (deem_scan_is_digit(next)) {
        return false;
    }
    if (next <= ' ' || next == ',' || next == ':' || next == ']' || next == '}') {
        return true;
    }
    if (next == '/') {
        return deem_scan_looks_at(scanner, "//") || deem_scan_looks_at(scanner, "/*");
    }
    return strchr(";=[{\"#", next) != NULL || deem_scan_is_at_invisible(scanner);
}

deem_excerpt deem_scan_excerpt(const char *start, const char *end);

/* scan_string.c. A string is written as strict JSON even if it is faulty, which gives false. */
bool deem_scan_is_at_quote(const deem_scanner *scanner);
bool deem_scan_string(deem_scanner *scanner);

/* Keeps the string that has just been scanned, from its opening `quote` on, as it is written. */
void deem_scan_keep_formula(deem_scanner *scanner, const deem_json *value, const char *quote);

/* Stops with that cause if the last string was probably meant to end at a curly quote. */
void deem_scan_blame_curly_quote(deem_scanner *scanner);

/* scan_word.c: a number, true, false or null, or what was meant for one. */
void deem_scan_word(deem_scanner *scanner, deem_json *value);
void deem_scan_bare_key(deem_scanner *scanner);

/* scan_structure.c: the whole text. NULL if the scan stopped. */
deem_json *deem_scan_document(deem_scanner *scanner);

/* cjson.c: begins an item or a member in the strict text, which cJSON is to fill in. */
void deem_strict_await(deem_scanner *scanner, deem_json *value);

/* cjson.c: has cJSON parse what was written so far, and fills in the values that await it. */
void deem_strict_parse(deem_scanner *scanner);

/* Call this before writing a value. A member of an object was begun before its key. */
static inline void deem_strict_begin_value(deem_scanner *scanner, deem_json *value) {
    if (!deem_scan_is_in_object(scanner)) {
        deem_strict_await(scanner, value);
    }
}

/* Call this in place of writing a value that needs nothing from cJSON. Its key still does. */
static inline void deem_strict_skip_value(deem_scanner *scanner) {
    if (deem_scan_is_in_object(scanner)) {
        deem_text_add_bytes(&scanner->document->strict, "null", strlen("null"));
    }
}

static inline void deem_strict_add_mark(deem_scanner *scanner, char mark) {
    deem_text *strict = &scanner->document->strict;
    if (strict->length + 1 < strict->capacity) {
        memcpy(strict->bytes + strict->length++, (const char[]){mark, '\0'}, 2);
    } else {
        deem_text_add_bytes(strict, &mark, 1);
    }
}

#endif
