/* Moving through the text: characters, lines, spaces and comments. */
#include "json/scanner.h"
#include <stdio.h>
#include <string.h>

DEEM_PRINTF(3, 0)
static void scan_report(deem_scanner *scanner, deem_place place, const char *format,
                        va_list arguments) {
    if (scanner->stopped) {
        return;
    }
    char message[512];
    (void)vsnprintf(message, sizeof message, format, arguments);
    deem_faults_add(scanner->document->faults, place, "%s", message);
    scanner->stopped = deem_faults_are_full(scanner->document->faults);
}

void deem_scan_fault(deem_scanner *scanner, deem_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    scan_report(scanner, place, format, arguments);
    va_end(arguments);
}

void deem_scan_stop(deem_scanner *scanner, deem_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    scan_report(scanner, place, format, arguments);
    va_end(arguments);
    scanner->stopped = true;
}

void deem_scan_run_short(deem_scanner *scanner) {
    scanner->document->faults->out_of_memory = true;
    scanner->stopped = true;
}

static size_t scan_character_length(const deem_scanner *scanner) {
    if (deem_scan_peek(scanner) < 0x80) {
        return 1;
    }
    return deem_utf8_length(scanner->at, (size_t)(scanner->end - scanner->at));
}

int32_t deem_scan_code_point(const deem_scanner *scanner) {
    size_t length = scan_character_length(scanner);
    if (length <= 1) {
        return length == 1 ? deem_scan_peek(scanner) : 0xfffd;
    }
    return (int32_t)deem_utf8_code(scanner->at, length);
}

bool deem_scan_character(deem_scanner *scanner) {
    size_t length = scan_character_length(scanner);
    if (length == 0) {
        deem_scan_fault(scanner, deem_scan_place(scanner),
                        "this character is not valid %s; type it again, and save the file as UTF-8",
                        scanner->is_utf16 ? "UTF-16" : "UTF-8");
        while (scan_character_length(scanner) == 0) {
            scanner->at++;
        }
        return false;
    }
    char first = *scanner->at;
    scanner->at += length;
    scanner->line_start += length - 1;
    if (first == '\n' || (first == '\r' && deem_scan_peek(scanner) != '\n')) {
        scanner->line++;
        scanner->line_start = scanner->at;
    }
    return true;
}

static void scan_line_comment(deem_scanner *scanner) {
    while (!scanner->stopped && scanner->at < scanner->end && *scanner->at != '\n' &&
           *scanner->at != '\r') {
        deem_scan_character(scanner);
    }
}

static void scan_block_comment(deem_scanner *scanner) {
    deem_place start = deem_scan_place(scanner);
    scanner->at += 2;
    while (!scanner->stopped && scanner->at < scanner->end) {
        if (*scanner->at == '*' && deem_scan_looks_at(scanner, "*/")) {
            scanner->at += 2;
            return;
        }
        deem_scan_character(scanner);
    }
    deem_scan_stop(scanner, start, "this comment never ends; close it with */");
}

static bool is_json_space(int32_t point) {
    return point == ' ' || point == '\t' || point == '\n' || point == '\r';
}

/* Such characters come with text that is pasted from a page or a chat. */
bool deem_scan_is_at_invisible(const deem_scanner *scanner) {
    int32_t point = deem_scan_code_point(scanner);
    return (point >= 0 && point < ' ' && !is_json_space(point)) ||
           (point >= 0x7f && point <= 0xa0) || point == 0xad ||
           (point >= 0x2000 && point <= 0x200f) || (point >= 0x2028 && point <= 0x202f) ||
           point == 0x205f || point == 0x2060 || point == 0x3000 || point == 0xfeff;
}

static void scan_invisible_characters(deem_scanner *scanner) {
    int32_t point = deem_scan_code_point(scanner);
    deem_place place = deem_scan_place(scanner);
    if (point == 0) {
        deem_scan_stop(scanner, place,
                       "a NUL byte is not text; the file may be half written, or its size may "
                       "count a terminator");
        return;
    }
    deem_scan_fault(scanner, place, "U+%04X is %s; delete it, or type a plain space",
                    (unsigned)point, point == 0xa0 ? "a no-break space" : "an invisible character");
    while (deem_scan_is_at_invisible(scanner)) {
        deem_scan_character(scanner);
    }
}

/* Passes a comment, or reports something else that is no part of JSON. False if there is neither.
 */
static bool scan_comment_or_stray_text(deem_scanner *scanner) {
    if (deem_scan_looks_at(scanner, "//")) {
        scan_line_comment(scanner);
    } else if (deem_scan_looks_at(scanner, "/*")) {
        scan_block_comment(scanner);
    } else if (deem_scan_looks_at(scanner, "#")) {
        deem_scan_fault(scanner, deem_scan_place(scanner), "# does not begin a comment; write //");
        scan_line_comment(scanner);
    } else if (deem_scan_looks_at(scanner, "<<<<<<<")) {
        deem_scan_stop(scanner, deem_scan_place(scanner),
                       "this is the mark of a merge conflict; keep one side, and delete the marks");
    } else if (deem_scan_is_at_invisible(scanner)) {
        scan_invisible_characters(scanner);
    } else {
        return false;
    }
    return true;
}

int deem_scan_space_slowly(deem_scanner *scanner) {
    uint32_t line = scanner->line;
    while (!scanner->stopped && scanner->at < scanner->end) {
        int next = deem_scan_peek(scanner);
        if (next == ' ' || next == '\t') {
            scanner->at++;
        } else if (is_json_space(next)) {
            deem_scan_character(scanner);
        } else if (deem_scan_is_significant(next) || !scan_comment_or_stray_text(scanner)) {
            if (scanner->line != line) {
                scanner->indent = deem_scan_place(scanner).column;
            }
            return next;
        }
    }
    return DEEM_SCAN_END;
}

deem_excerpt deem_scan_excerpt(const char *start, const char *end) {
    deem_excerpt excerpt = {{0}};
    size_t length = (size_t)(end - start);
    if (length < sizeof excerpt.text) {
        memcpy(excerpt.text, start, length);
        return excerpt;
    }
    length = sizeof excerpt.text - sizeof "...";
    while (length > 0 && ((unsigned char)start[length] & 0xc0) == 0x80) {
        length--;
    }
    memcpy(excerpt.text, start, length);
    memcpy(excerpt.text + length, "...", sizeof "...");
    return excerpt;
}
