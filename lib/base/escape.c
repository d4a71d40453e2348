/* The part of text.h that knows UTF-8. */
#include "base/text.h"
#include <string.h>

uint32_t deem_utf8_code(const char *bytes, size_t length) {
    uint32_t code = (unsigned char)bytes[0] & (length > 1 ? 0x7fU >> length : 0x7fU);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | ((unsigned char)bytes[i] & 0x3fU);
    }
    return code;
}

size_t deem_utf8_length(const char *bytes, size_t size) {
    const unsigned char *at = (const unsigned char *)bytes;
    if (size == 0 || at[0] < 0x80) {
        return size ? 1 : 0;
    }
    size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    if (at[0] < 0xc2 || at[0] > 0xf4 || length > size) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) {
            return 0;
        }
    }
    uint32_t code = deem_utf8_code(bytes, length);
    bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return overlong || surrogate || code > 0x10ffff ? 0 : length;
}

/* The number of the C0 or C1 control or DEL that this valid character is, or -1. */
static int control_character_code(const char *character) {
    const unsigned char *at = (const unsigned char *)character;
    if (at[0] < 0x20 || at[0] == 0x7f) {
        return at[0];
    }
    return at[0] == 0xc2 && at[1] < 0xa0 ? at[1] : -1;
}

/* How many of these bytes can be written as they are. */
static size_t unescaped_span(const char *bytes, size_t size, bool json) {
    size_t span = 0;
    for (;;) {
        const char *at = bytes + span;
        size_t length = deem_utf8_length(at, size - span);
        if (!length || control_character_code(at) >= 0 || (json && (*at == '"' || *at == '\\'))) {
            return span;
        }
        span += length;
    }
}

/* Returns how many bytes the escape stands for. */
static size_t add_one_escape(deem_text *text, const char *bytes, size_t size, bool json) {
    static const char named[] = "\n\r\t\"\\";
    static const char names[] = "nrt\"\\";
    size_t length = deem_utf8_length(bytes, size);
    const char *name = strchr(named, *bytes);
    if (name) {
        deem_text_format(text, "\\%c", names[name - named]);
    } else if (length) {
        deem_text_format(text, "\\u%04x", (unsigned)control_character_code(bytes));
    } else if (json) {
        deem_text_add(text, "\xef\xbf\xbd");
    } else {
        deem_text_format(text, "\\x%02x", (unsigned char)*bytes);
    }
    return length ? length : 1;
}

static void add_with_escapes(deem_text *text, const char *string, bool json) {
    const char *end = string + strlen(string);
    while (string < end) {
        size_t span = unescaped_span(string, (size_t)(end - string), json);
        deem_text_add_bytes(text, string, span);
        string += span ? span : add_one_escape(text, string, (size_t)(end - string), json);
    }
}

void deem_text_add_json(deem_text *text, const char *string) {
    if (!string) {
        deem_text_add(text, "null");
        return;
    }
    deem_text_add(text, "\"");
    add_with_escapes(text, string, true);
    deem_text_add(text, "\"");
}

void deem_text_add_printable(deem_text *text, const char *string) {
    add_with_escapes(text, string, false);
}
