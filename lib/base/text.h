/* Building text, whatever the host's locale. */
#ifndef DEEM_BASE_TEXT_H
#define DEEM_BASE_TEXT_H

#include "base/compiler.h"
#include <deem/base.h>
#include <stdarg.h>

/* A growing string. Once memory has run short it ignores additions and says so in `failed`. */
typedef struct deem_text {
    const deem_allocator *allocator;
    char *bytes;
    size_t length;
    size_t capacity;
    bool failed;
} deem_text;

void deem_text_init(deem_text *text, const deem_allocator *allocator);
void deem_text_free(deem_text *text);

/* Empties it and forgets a failure, keeping the memory. */
void deem_text_clear(deem_text *text);

/* Keeps only the first `length` bytes, which it must have. */
void deem_text_cut(deem_text *text, size_t length);

/* Terminated, and never NULL. */
const char *deem_text_string(const deem_text *text);

void deem_text_add(deem_text *text, const char *string);
void deem_text_add_bytes(deem_text *text, const char *bytes, size_t length);

/* Adds units / 10^places, with exactly that many decimal places, of which there may be 0 to 20. */
void deem_text_add_decimal(deem_text *text, uint64_t units, int places);

/* Never give these a floating-point conversion, which would follow the locale. */
void deem_text_format(deem_text *text, const char *format, ...) DEEM_PRINTF(2, 3);
void deem_text_format_list(deem_text *text, const char *format, va_list arguments)
    DEEM_PRINTF(2, 0);

/* In quotes, as valid JSON: bad UTF-8 becomes U+FFFD. NULL is written as null. */
void deem_text_add_json(deem_text *text, const char *string);

/* Safe for a terminal: C0 and C1 controls, DEL and bad UTF-8 are written as escapes. */
void deem_text_add_printable(deem_text *text, const char *string);

typedef struct deem_digits {
    char text[32];
} deem_digits;

/* As "%.*g" in the C locale. 9 digits keep a float, and 17 a double. */
deem_digits deem_number_text(double value, int digits);

/* The length of the valid UTF-8 character that starts these bytes, or 0 if there is none. */
size_t deem_utf8_length(const char *bytes, size_t size);

/* The code point of a valid character of that length. */
uint32_t deem_utf8_code(const char *bytes, size_t length);

/* How many columns a terminal gives the text: two for a wide character, such as a Chinese one, and
   none for a combining mark. */
size_t deem_utf8_width(const char *bytes, size_t size);
size_t deem_text_width(const char *string);

#endif
