#include "trace/values.h"
#include "base/hash.h"
#include "blackboard/value.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    HASH_HEX_DIGITS = 16,
    MOST_DECIMAL_PLACES = 15,
    ROUNDED_DIGITS = 5,
    EXACT_DIGITS = 17
};

void deem_line_add_id(deem_text *line, const char *key, uint64_t id) {
    deem_json_add_raw(line, key, "\"");
    deem_text_add_decimal(line, id, 0);
    deem_text_add(line, "\"");
}

static bool is_written_hash(const char *name) {
    return name[0] == '#' && strspn(name + 1, "0123456789abcdef") == HASH_HEX_DIGITS &&
           name[1 + HASH_HEX_DIGITS] == '\0';
}

void deem_line_add_name(deem_text *line, const char *key, const char *name, uint64_t hash) {
    size_t size = name ? strlen(name) : 0;
    size_t valid = 0;
    for (size_t length = 1; valid < size && length > 0; valid += length) {
        length = deem_utf8_length(name + valid, size - valid);
    }
    if (name && valid == size && !is_written_hash(name)) {
        deem_json_add_string(line, key, name);
    } else {
        deem_text_format(deem_json_begin(line, key), "\"#%016llx\"", (unsigned long long)hash);
    }
}

uint64_t deem_line_name_hash(const char *name) {
    return is_written_hash(name) ? strtoull(name + 1, NULL, 16) : deem_hash_text(name);
}

/* Adds decimal places until the value reads back or has its digits. The units and the power of ten
   are both exact, so their quotient is the very double that a parser makes of the text. */
static bool add_short_decimal(deem_text *line, double value, bool single, int digits) {
    double size = fabs(value);
    double enough = 0.1;
    for (int digit = 0; digit < digits; digit++) {
        enough *= 10;
    }
    double scale = 1;
    for (int places = 0; places <= MOST_DECIMAL_PLACES && size * scale < 1e15; places++) {
        uint64_t units = (uint64_t)(size * scale + 0.5);
        double back = (double)units / scale;
        if ((single ? (float)back == (float)size : back == size) || (double)units + 0.5 > enough) {
            for (; places > 0 && units % 10 == 0; places--) {
                units /= 10;
            }
            deem_text_add(line, value < 0 ? "-" : "");
            deem_text_add_decimal(line, units, places);
            return true;
        }
        scale *= 10;
    }
    return false;
}

static void add_line_number(deem_text *line, const char *key, double value, bool single,
                            int digits) {
    if (!isfinite(value)) {
        deem_json_add_string(line, key, deem_number_text(value, 1).text);
    } else if (!add_short_decimal(deem_json_begin(line, key), value, single, digits)) {
        deem_text_add(line, deem_number_text(value, single && digits > 9 ? 9 : digits).text);
    }
}

void deem_line_add_float(deem_text *line, const char *key, float value) {
    if (deem_raw_is(value, DEEM_RAW_MISSING)) {
        deem_json_add_string(line, key, NULL);
    } else if (deem_raw_is(value, DEEM_RAW_UNASKED)) {
        deem_json_add_string(line, key, "skipped");
    } else {
        add_line_number(line, key, (double)value, true, EXACT_DIGITS);
    }
}

void deem_line_add_time(deem_text *line, const char *key, double seconds) {
    add_line_number(line, key, seconds, false, EXACT_DIGITS);
}

void deem_line_add_rounded(deem_text *line, const char *key, float value) {
    add_line_number(line, key, (double)value, true, ROUNDED_DIGITS);
}

void deem_line_close_or_drop(deem_text *line, size_t start, char bracket) {
    if (!line->failed && strchr("[{", line->bytes[line->length - 1])) {
        deem_text_cut(line, start);
    } else {
        deem_json_close(line, bracket);
    }
}

bool deem_line_read_id(const deem_json *value, uint64_t *id) {
    if (!value || value->type != DEEM_JSON_STRING || !*value->string) {
        return false;
    }
    *id = 0;
    for (const char *at = value->string; *at; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || *id > (UINT64_MAX - digit) / 10) {
            return false;
        }
        *id = *id * 10 + digit;
    }
    return true;
}

static bool is_line_word(const deem_json *value, const char *word) {
    return value && value->type == DEEM_JSON_STRING && strcmp(value->string, word) == 0;
}

bool deem_line_read_time(const deem_json *value, double *seconds) {
    if (value && value->type == DEEM_JSON_NUMBER) {
        *seconds = value->number;
        return true;
    }
    *seconds = is_line_word(value, "inf") ? (double)INFINITY : -(double)INFINITY;
    return *seconds > 0 || is_line_word(value, "-inf");
}

bool deem_line_read_float(const deem_json *value, float *raw) {
    double number = 0;
    if (value && value->type == DEEM_JSON_NULL) {
        *raw = deem_raw_marked(DEEM_RAW_MISSING);
    } else if (is_line_word(value, "nan")) {
        *raw = deem_raw_marked(DEEM_RAW_NO_NUMBER);
    } else if (!deem_line_read_time(value, &number)) {
        return false;
    } else if (isfinite(number) && fabs(number) > (double)FLT_MAX) {
        /* Nine digits of the greatest float lie just above it. */
        *raw = number > 0 ? FLT_MAX : -FLT_MAX;
    } else {
        *raw = (float)number;
    }
    return true;
}
