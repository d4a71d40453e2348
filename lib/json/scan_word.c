/* What stands without quotes: numbers, true, false and null. */
#include "json/scanner.h"
#include <stdio.h>
#include <string.h>

enum {
    /* cJSON reads only the first 63 characters of a number. */
    WORD_MAX_DIGITS = 50,
    WORD_MAX_EXPONENT = 9999
};

typedef struct number_parts {
    const char *digits; /* after any sign */
    const char *point;  /* where the whole part ends */
    const char *digits_end;
    int64_t exponent;
} number_parts;

static const char *after_digits(const char *at, const char *end) {
    while (at < end && deem_scan_is_digit(*at)) {
        at++;
    }
    return at;
}

static bool read_number_exponent(const char *at, const char *end, int64_t *exponent) {
    if (*at != 'e' && *at != 'E') {
        return false;
    }
    at++;
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || after_digits(at, end) != end) {
        return false;
    }
    /* No count of digits in a text can make up for an exponent past this. */
    for (; at < end && *exponent < INT64_C(1) << 40; at++) {
        *exponent = *exponent * 10 + (*at - '0');
    }
    *exponent = negative ? -*exponent : *exponent;
    return true;
}

/* False unless the whole word is a JSON number. */
static bool split_json_number(const char *start, const char *end, number_parts *parts) {
    const char *digits = start + (*start == '-');
    const char *point = after_digits(digits, end);
    *parts = (number_parts){digits, point, point, 0};
    if (point == digits || (*digits == '0' && point - digits > 1)) {
        return false;
    }
    if (point < end && *point == '.') {
        parts->digits_end = after_digits(point + 1, end);
        if (parts->digits_end == point + 1) {
            return false;
        }
    }
    return parts->digits_end == end ||
           read_number_exponent(parts->digits_end, end, &parts->exponent);
}

/* 0.25 is written as 25e-2. With no decimal point in it, the number reads the same in every locale,
   however cJSON was built. */
static void write_without_point(deem_text *strict, const number_parts *parts) {
    char text[WORD_MAX_DIGITS + sizeof "e-9999"];
    size_t length = 0;
    int64_t exponent = parts->exponent;
    for (const char *at = parts->digits; at < parts->digits_end; at++) {
        exponent -= at > parts->point;
        if (at == parts->point || (length == 0 && *at == '0')) {
            continue;
        }
        if (length < WORD_MAX_DIGITS) {
            text[length++] = *at;
            continue;
        }
        exponent++;
        /* Dropped digits must still break a tie in rounding. */
        if (*at != '0' && text[length - 1] == '0') {
            text[length - 1] = '1';
        }
    }
    if (length == 0) {
        text[length++] = '0';
    }
    text[length++] = 'e';
    text[length++] = exponent < 0 ? '-' : '+';
    exponent = exponent < 0 ? -exponent : exponent;
    exponent = exponent < WORD_MAX_EXPONENT ? exponent : WORD_MAX_EXPONENT;
    for (int64_t unit = 1000; unit > 0; unit /= 10) {
        text[length++] = (char)('0' + exponent / unit % 10);
    }
    deem_text_add_bytes(strict, text, length);
}

static inline bool scan_word_characters(deem_scanner *scanner) {
    bool valid = true;
    scanner->at = after_digits(scanner->at, scanner->end);
    while (!scanner->stopped && !deem_scan_word_is_over(scanner)) {
        valid = deem_scan_character(scanner) && valid;
    }
    return valid;
}

/* In a list, 0,5 is two numbers. In an object, no key could follow the comma so. */
static inline bool is_at_decimal_comma(const deem_scanner *scanner) {
    return deem_scan_is_in_object(scanner) && scanner->end - scanner->at >= 2 &&
           scanner->at[0] == ',' && deem_scan_is_digit(scanner->at[1]);
}

static void scan_decimal_comma(deem_scanner *scanner, const char *start, deem_place place) {
    while (is_at_decimal_comma(scanner) && !scanner->stopped) {
        scanner->at++;
        scan_word_characters(scanner);
    }
    deem_scan_fault(scanner, place,
                    "the number %s has a comma in it; write decimals with a point, as in 0.5, and "
                    "thousands with nothing between them",
                    deem_scan_excerpt(start, scanner->at).text);
}

/* Whether the word, ignoring case, is in a list that has a space on each side of every entry. */
static bool word_is_among(const char *word, const char *list) {
    char wanted[sizeof(deem_excerpt) + 2];
    (void)snprintf(wanted, sizeof wanted, " %s ", word);
    for (char *letter = wanted; *letter; letter++) {
        if (*letter >= 'A' && *letter <= 'Z') {
            *letter = (char)(*letter - 'A' + 'a');
        }
    }
    return strstr(list, wanted) != NULL;
}

static bool starts_with_dash(const char *word) {
    return strncmp(word, "\xe2\x88\x92", 3) == 0 || strncmp(word, "\xe2\x80\x93", 3) == 0;
}

/* NULL if the word does not look like a number. */
static const char *mend_for_number(const char *word) {
    const char *digits = word + (*word == '-');
    if (starts_with_dash(word)) {
        return "type its sign as a plain minus (-)";
    }
    if (*word == '+') {
        return "leave out the +";
    }
    if (digits[0] == '.' && deem_scan_is_digit(digits[1])) {
        return "put a 0 before the point";
    }
    if (!deem_scan_is_digit(digits[0])) {
        return *word == '-' ? "put digits straight after the minus" : NULL;
    }
    if (digits[0] == '0' && deem_scan_is_digit(digits[1])) {
        return "leave out the leading 0";
    }
    switch (word[strlen(word) - 1]) {
    case '.':
        return "put a digit after the point, or leave the point out";
    case '%':
        return "write a fraction, as in 0.5 for 50%";
    default:
        return "write plain decimal digits with no unit or suffix, as in 12, 0.5 or 1e-3";
    }
}

static void report_bad_word(deem_scanner *scanner, const char *word, deem_place place) {
    const char *mend = mend_for_number(word);
    if (word_is_among(word + (*word == '-' || *word == '+'), " nan inf infinity ")) {
        deem_scan_fault(scanner, place, "%s is not a finite number; write one, such as 1e30", word);
    } else if (mend) {
        deem_scan_fault(scanner, place, "%s is not a JSON number; %s", word, mend);
    } else if (word_is_among(word, " true false null none nil undefined yes no on off ")) {
        deem_scan_fault(scanner, place,
                        "%s is not a JSON value; write true, false or null, in lower case", word);
    } else {
        deem_scan_fault(scanner, place, "%s has no quotes; write \"%s\" if it is a name", word,
                        word);
    }
}

/* False unless the number is whole and at most 2^53 in size, so that a double holds it exactly. */
static bool read_exact_whole(const number_parts *parts, double *size) {
    const uint64_t most = UINT64_C(1) << 53;
    uint64_t whole = 0;
    int64_t places = parts->point - parts->digits + parts->exponent; /* before the decimal point */
    for (const char *at = parts->digits; at < parts->digits_end && whole <= most; at++) {
        if (at != parts->point && places-- > 0) {
            whole = whole * 10 + (uint64_t)(*at - '0');
        } else if (at != parts->point && *at != '0') {
            return false;
        }
    }
    for (; places > 0 && whole > 0 && whole <= most; places--) {
        whole *= 10;
    }
    *size = (double)(int64_t)whole;
    return whole <= most;
}

static void take_json_number(deem_scanner *scanner, deem_json *value, const char *start,
                             const number_parts *parts) {
    double size;
    value->type = DEEM_JSON_NUMBER;
    value->is_exact_whole = read_exact_whole(parts, &size);
    if (value->is_exact_whole) {
        value->number = *start == '-' ? -size : size;
        deem_strict_skip_value(scanner);
        return;
    }
    deem_strict_begin_value(scanner, value);
    if (*start == '-') {
        deem_strict_add_mark(scanner, '-');
    }
    write_without_point(&scanner->document->strict, parts);
}

void deem_scan_word(deem_scanner *scanner, deem_json *value) {
    const char *start = scanner->at;
    bool is_text = scan_word_characters(scanner);
    number_parts parts;
    bool is_number = split_json_number(start, scanner->at, &parts);
    if (is_number && !is_at_decimal_comma(scanner)) {
        take_json_number(scanner, value, start, &parts);
        return;
    }
    deem_strict_skip_value(scanner);
    deem_place place = deem_json_place(scanner->document, value);
    deem_excerpt word = deem_scan_excerpt(start, scanner->at);
    if (is_number) {
        scan_decimal_comma(scanner, start, place);
    } else if (strcmp(word.text, "true") == 0 || strcmp(word.text, "false") == 0) {
        value->type = DEEM_JSON_BOOL;
        value->boolean = *start == 't';
    } else if (strcmp(word.text, "null") == 0) {
        value->type = DEEM_JSON_NULL;
    } else if (is_text && scanner->at < scanner->end) {
        /* At the very end it was cut off, which the open list or object goes on to report. */
        report_bad_word(scanner, word.text, place);
    }
}

void deem_scan_bare_key(deem_scanner *scanner) {
    const char *start = scanner->at;
    deem_place place = deem_scan_place(scanner);
    scan_word_characters(scanner);
    deem_excerpt key = deem_scan_excerpt(start, scanner->at);
    int next = deem_scan_space(scanner);
    if (next == ':' || next == '=') {
        deem_scan_fault(scanner, place, "the key %s has no quotes; write \"%s\"", key.text,
                        key.text);
    } else {
        deem_scan_stop(scanner, place, "%s is not a key; write \"key\": value, with both quotes",
                       key.text);
    }
    deem_text_add_json(&scanner->document->strict, key.text);
}
