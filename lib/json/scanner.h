/* The pass before cJSON. It finds every fault and every place, makes a blank value for each that it
   meets, and writes the text again as strict JSON, from which cJSON fills those values in. */
#ifndef DEEM_JSON_SCANNER_H
#define DEEM_JSON_SCANNER_H

#include "json/document.h"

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

static inline bool deem_scan_is_digit(int character) {
    return character >= '0' && character <= '9';
}

static inline char deem_closing_bracket(const deem_json *container) {
    return container->type == DEEM_JSON_OBJECT ? '}' : ']';
}

/* encoding.c: points the scanner at the text as UTF-8. False after a fault. */
bool deem_scan_decode(deem_scanner *scanner, const unsigned char *bytes, size_t size);

/* encoding.c: where the cursor is in the bytes of the file. */
uint32_t deem_scan_offset(deem_scanner *scanner);

/* scanner.c. A fault lets the scan go on, and a stop does not. Neither speaks after a stop. */
void deem_scan_fault(deem_scanner *scanner, deem_place place, const char *format, ...)
    DEEM_PRINTF(3, 4);
void deem_scan_stop(deem_scanner *scanner, deem_place place, const char *format, ...)
    DEEM_PRINTF(3, 4);
void deem_scan_run_short(deem_scanner *scanner);
bool deem_scan_looks_at(const deem_scanner *scanner, const char *text);

/* The character at the cursor; DEEM_SCAN_END there, and U+FFFD for bytes that are none. */
int32_t deem_scan_code_point(const deem_scanner *scanner);

/* Passes one character, or a run of bytes that are none, which it reports and gives false for. */
bool deem_scan_character(deem_scanner *scanner);

/* Passes spaces and comments, and returns the byte after them. */
int deem_scan_space(deem_scanner *scanner);

/* Whether a bare word or a number ends before the cursor. */
bool deem_scan_word_is_over(const deem_scanner *scanner);

deem_excerpt deem_scan_excerpt(const char *start, const char *end);

/* scan_string.c. A string is written as strict JSON even if it is faulty, which gives false. */
bool deem_scan_is_at_quote(const deem_scanner *scanner);
bool deem_scan_string(deem_scanner *scanner);

/* Keeps where the string at the cursor stands in the text, if it may be a formula. */
void deem_scan_note_formula(deem_scanner *scanner, const deem_json *value);

/* Stops with that cause if the last string was probably meant to end at a curly quote. */
void deem_scan_blame_curly_quote(deem_scanner *scanner);

/* scan_word.c: a number, true, false or null, or what was meant for one. */
deem_json_type deem_scan_word(deem_scanner *scanner, bool *is_exact_whole);
void deem_scan_bare_key(deem_scanner *scanner);

/* scan_structure.c: the whole text. NULL if the scan stopped. */
deem_json *deem_scan_document(deem_scanner *scanner);

/* cjson.c. The first begins a value in the strict text, before any key. The second has cJSON parse
   what was written so far, and fills in the values that await it. */
void deem_strict_await(deem_scanner *scanner, deem_json *value);
void deem_strict_parse(deem_scanner *scanner);

static inline void deem_strict_add_mark(deem_scanner *scanner, char mark) {
    deem_text_add_bytes(&scanner->document->strict, &mark, 1);
}

#endif
