#include "schema/wording.h"

#include "base/nearest.h"
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    WORDS_EXCERPT_BYTES = 40
};

deem_words deem_words_of(const char *format, ...) {
    deem_words words;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

deem_words deem_words_quoted(const char *text) {
    if (strlen(text) <= DEEM_MAX_NAME_BYTES) {
        return deem_words_of("\"%s\"", text);
    }
    int length = WORDS_EXCERPT_BYTES;
    while (length > 0 && ((unsigned char)text[length] & 0xc0U) == 0x80U) {
        length--;
    }
    return deem_words_of("\"%.*s...\"", length, text);
}

deem_words deem_words_suggest(const char *nearest, const char *otherwise) {
    return nearest ? deem_words_of("did you mean %s?", deem_words_quoted(nearest).text)
                   : deem_words_of("%s", otherwise);
}

deem_words deem_words_list(const char *const *items, const char *conjunction) {
    deem_words words = {""};
    for (size_t i = 0; items[i]; i++) {
        const char *separator = items[i + 1] ? ", " : conjunction;
        words = deem_words_of("%s%s\"%s\"", words.text, i > 0 ? separator : "", items[i]);
    }
    return words;
}

const char *deem_nearest_of(const char *wanted, const char *const *names) {
    deem_nearest nearest = {.wanted = wanted};
    for (; *names; names++) {
        deem_nearest_consider(&nearest, *names);
    }
    return nearest.best;
}

bool deem_looks_like_formula(const char *text) {
    /* A hyphen, a slash or a space alone is common enough in names. */
    static const char *const signs[] = {" - ",        " / ",          " and ",   " or ",
                                        "not agent.", "not context.", "(agent.", "(context.",
                                        "/agent.",    "/context.",    "-agent.", "-context."};
    bool has_sign = strpbrk(text, "+*<>=") != NULL;
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        has_sign |= strstr(text, signs[i]) != NULL;
    }
    return has_sign;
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
