#include "base/text.h"
#include "base/memory.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    TEXT_FIRST_CAPACITY = 128
};

void deem_text_init(deem_text *text, const deem_allocator *allocator) {
    *text = (deem_text){.allocator = allocator};
}

void deem_text_free(deem_text *text) {
    deem_release(text->allocator, text->bytes, text->capacity);
    deem_text_init(text, text->allocator);
}

void deem_text_cut(deem_text *text, size_t length) {
    text->length = length;
    if (text->bytes) {
        text->bytes[length] = '\0';
    }
}

void deem_text_clear(deem_text *text) {
    text->failed = false;
    deem_text_cut(text, 0);
}

const char *deem_text_string(const deem_text *text) {
    return text->bytes ? text->bytes : "";
}

/* Makes room for `extra` more bytes and the terminator. */
static bool text_reserve(deem_text *text, size_t extra) {
    if (text->failed || extra < text->capacity - text->length) {
        return !text->failed;
    }
    size_t needed = text->length + extra + 1;
    deem_array array = {text->bytes, text->bytes ? text->length + 1 : 0, text->capacity};
    text->failed =
        needed <= extra ||
        !deem_array_reserve(&array, text->allocator,
                            needed < TEXT_FIRST_CAPACITY ? TEXT_FIRST_CAPACITY : needed, 1);
    text->bytes = array.items;
    text->capacity = array.capacity;
    return !text->failed;
}

void deem_text_add_bytes(deem_text *text, const char *bytes, size_t length) {
    if (length && text_reserve(text, length)) {
        memcpy(text->bytes + text->length, bytes, length);
        deem_text_cut(text, text->length + length);
    }
}

void deem_text_add(deem_text *text, const char *string) {
    deem_text_add_bytes(text, string, strlen(string));
}

void deem_text_add_decimal(deem_text *text, uint64_t units, int places) {
    char digits[32];
    size_t at = sizeof digits;
    for (int place = 0; units > 0 || place <= places; place++) {
        if (place == places && places > 0) {
            digits[--at] = '.';
        }
        digits[--at] = (char)('0' + units % 10);
        units /= 10;
    }
    deem_text_add_bytes(text, digits + at, sizeof digits - at);
}

void deem_text_format_list(deem_text *text, const char *format, va_list arguments) {
    if (!text_reserve(text, 0)) {
        return;
    }
    size_t room = text->capacity - text->length;
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(text->bytes + text->length, room, format, arguments);
    if (length < 0) {
        text->failed = true;
    } else if ((size_t)length >= room && text_reserve(text, (size_t)length)) {
        vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
    }
    va_end(again);
    deem_text_cut(text, text->length + (text->failed ? 0 : (size_t)length));
}

void deem_text_format(deem_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    deem_text_format_list(text, format, arguments);
    va_end(arguments);
}

deem_digits deem_number_text(double value, int digits) {
    if (isnan(value)) {
        return (deem_digits){"nan"};
    }
    if (isinf(value)) {
        return value < 0 ? (deem_digits){"-inf"} : (deem_digits){"inf"};
    }
    char local[64];
    snprintf(local, sizeof local, "%.*g", digits < 17 ? digits : 17, value);

    /* Whatever lies between the digits is the locale's decimal point, which may be several
       bytes. */
    deem_digits number = {{0}};
    size_t whole = strspn(local, "0123456789+-e");
    memcpy(number.text, local, whole);
    const char *fraction = strpbrk(local + whole, "0123456789");
    if (fraction) {
        number.text[whole] = '.';
        memcpy(number.text + whole + 1, fraction, strlen(fraction));
    }
    return number;
}
