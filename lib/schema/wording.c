#include "schema/wording.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    WORDS_EXCERPT_BYTES = 40
};

static void append_to_words(deem_words *words, const char *bytes, size_t length) {
    size_t used = strlen(words->text);
    size_t room = sizeof words->text - 1 - used;
    size_t taken = length < room ? length : room;
    memcpy(words->text + used, bytes, taken);
    words->text[used + taken] = '\0';
}

void deem_words_add(deem_words *words, const char *text) {
    append_to_words(words, text, strlen(text));
}

deem_words deem_words_quoted(const char *text) {
    deem_words words = {"\""};
    size_t length = strlen(text);
    bool cut = length > DEEM_MAX_NAME_BYTES;
    if (cut) {
        length = WORDS_EXCERPT_BYTES;
        while (length > 0 && ((unsigned char)text[length] & 0xc0U) == 0x80U) {
            length--;
        }
    }
    append_to_words(&words, text, length);
    deem_words_add(&words, cut ? "...\"" : "\"");
    return words;
}

deem_words deem_words_suggest(const char *nearest, const char *otherwise) {
    deem_words words = {""};
    if (nearest) {
        deem_words_add(&words, "did you mean ");
        deem_words_add(&words, deem_words_quoted(nearest).text);
        deem_words_add(&words, "?");
    } else {
        deem_words_add(&words, otherwise);
    }
    return words;
}

void deem_words_list(deem_words *words, const char *item, size_t index, size_t count,
                     const char *conjunction) {
    if (index > 0) {
        deem_words_add(words, index + 1 < count ? ", " : conjunction);
    }
    deem_words_add(words, deem_words_quoted(item).text);
}

/* Whatever was written with up to 15 digits comes back as it was written. */
deem_digits deem_double_digits(double value) {
    return deem_number_text(value, DBL_DIG);
}

/* The nearest number with that many significant digits. */
static double round_to_digits(double value, int digits) {
    double lowest = 1;
    for (int i = 1; i < digits; i++) {
        lowest *= 10;
    }
    double scale = 1;
    while (fabs(value) * scale < lowest) {
        scale *= 10;
    }
    while (fabs(value) * scale >= lowest * 10) {
        scale /= 10;
    }
    return round(value * scale) / scale;
}

deem_digits deem_float_digits(float value) {
    double exact = (double)value;
    int digits = FLT_DIG;
    if (fabsf(value) >= FLT_MIN && fabsf(value) < FLT_MAX) {
        while (digits < 9 && (float)round_to_digits(exact, digits) != value) {
            digits++;
        }
    } else {
        digits = 9;
    }
    return deem_number_text(exact, digits);
}
