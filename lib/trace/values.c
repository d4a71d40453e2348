#include "trace/values.h"
#include "base/hash.h"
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

static bool is_valid_utf8(const char *text) {
    size_t left = strlen(text);
    for (size_t length = 1; left > 0 && length > 0; left -= length, text += length) {
        length = deem_utf8_length(text, left);
    }
    return left == 0;
}

void deem_line_add_name(deem_text *line, const char *key, const char *name, uint64_t hash) {
    if (name && is_valid_utf8(name) && !is_written_hash(name)) {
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

bool deem_line_keeps_type(const deem_value *value) {
    return value->type != DEEM_TYPE_FLOAT && value->type != DEEM_TYPE_NONE;
}

void deem_line_add_typed(deem_text *line, const deem_value *value) {
    deem_json_open(line, NULL, '{');
    if (value->type == DEEM_TYPE_INT) {
        deem_text_format(deem_json_begin(line, "int"), "\"%lld\"", (long long)value->as.integer);
    } else if (value->type == DEEM_TYPE_ID) {
        deem_line_add_id(line, "id", value->as.id);
    } else if (value->type == DEEM_TYPE_BOOL) {
        deem_json_add_bool(line, "bool", deem_value_raw(value) != 0);
    } else if (value->type == DEEM_TYPE_VEC3) {
        deem_json_open(line, "vec3", '[');
        add_line_number(line, NULL, (double)value->as.xy[0], true, EXACT_DIGITS);
        add_line_number(line, NULL, (double)value->as.xy[1], true, EXACT_DIGITS);
        add_line_number(line, NULL, (double)value->more.z, true, EXACT_DIGITS);
        deem_json_close(line, ']');
    } else if (value->type != DEEM_TYPE_STRING) {
        /* Of a pointer or bytes, a formula can only ask whether it is there. */
        deem_json_add_bool(line, "opaque", true);
    } else if (is_valid_utf8(value->as.bytes)) {
        deem_json_add_string(line, "string", value->as.bytes);
    } else {
        /* A formula can only compare it, and its hash keeps it apart from the others. */
        deem_line_add_name(line, "string", NULL, deem_hash_text(value->as.bytes));
    }
    deem_json_close(line, '}');
}

void deem_line_close_or_drop(deem_text *line, size_t start, char bracket) {
    if (!line->failed && strchr("[{", line->bytes[line->length - 1])) {
        deem_text_cut(line, start);
    } else {
        deem_json_close(line, bracket);
    }
}

static bool read_line_digits(const char *digits, uint64_t *number) {
    *number = 0;
    for (const char *at = digits; *at; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || *number > (UINT64_MAX - digit) / 10) {
            return false;
        }
        *number = *number * 10 + digit;
    }
    return *digits != '\0';
}

bool deem_line_read_id(const deem_json *value, uint64_t *id) {
    return value && value->type == DEEM_JSON_STRING && read_line_digits(value->string, id);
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

bool deem_line_read_value(const deem_json *json, deem_value *value) {
    const deem_json *typed = json->type == DEEM_JSON_OBJECT ? deem_json_first(json) : NULL;
    *value = (deem_value){.type = DEEM_TYPE_FLOAT};
    if (!typed) {
        return deem_line_read_float(json, &value->as.number);
    }
    if (strcmp(typed->key, "vec3") == 0 && typed->count == 3) {
        value->type = DEEM_TYPE_VEC3;
        return deem_line_read_float(typed->first, &value->as.xy[0]) &&
               deem_line_read_float(typed->first->next, &value->as.xy[1]) &&
               deem_line_read_float(typed->first->next->next, &value->more.z);
    }
    if (strcmp(typed->key, "opaque") == 0) {
        value->type = DEEM_TYPE_POINTER;
        return true;
    }
    if (strcmp(typed->key, "bool") == 0 && typed->type == DEEM_JSON_BOOL) {
        return deem_value_wrap(value, DEEM_TYPE_BOOL, &typed->boolean);
    }
    if (typed->type != DEEM_JSON_STRING) {
        return false;
    }
    if (strcmp(typed->key, "string") == 0) {
        return deem_value_wrap(value, DEEM_TYPE_STRING, (const void *)&typed->string);
    }
    bool is_int = strcmp(typed->key, "int") == 0;
    bool is_negative = is_int && typed->string[0] == '-';
    bool sound = read_line_digits(typed->string + is_negative, &value->as.id);
    value->type = is_int ? DEEM_TYPE_INT : DEEM_TYPE_ID;
    value->as.id = is_negative ? 0 - value->as.id : value->as.id;
    return sound && (is_int || strcmp(typed->key, "id") == 0);
}
