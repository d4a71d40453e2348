#include "trace/format.h"
#include "base/hash.h"
#include "blackboard/value.h"
#include <float.h>
#include <math.h>

enum {
    SPELL_HEX_DIGITS = 16,
    SPELL_MOST_PLACES = 15
};

static void spell_comma(deem_text *line) {
    if (line->length > 0 && !strchr("{[:", line->bytes[line->length - 1])) {
        deem_text_add(line, ",");
    }
}

void deem_spell_token(deem_text *line, const char *token) {
    spell_comma(line);
    deem_text_add(line, token);
}

void deem_spell_key(deem_text *line, const char *key) {
    deem_spell_token(line, "\"");
    deem_text_add(line, key);
    deem_text_add(line, "\":");
}

void deem_spell_string(deem_text *line, const char *string) {
    spell_comma(line);
    deem_text_add_json(line, string);
}

/* Writes units / 10^places. */
static void spell_decimal(deem_text *line, uint64_t units, int places) {
    char digits[32];
    size_t at = sizeof digits;
    for (int place = 0; units > 0 || place <= places; place++) {
        if (place == places && places > 0) {
            digits[--at] = '.';
        }
        digits[--at] = (char)('0' + units % 10);
        units /= 10;
    }
    deem_text_add_bytes(line, digits + at, sizeof digits - at);
}

void deem_spell_count(deem_text *line, uint64_t count) {
    spell_comma(line);
    spell_decimal(line, count, 0);
}

void deem_spell_id(deem_text *line, uint64_t id) {
    deem_spell_token(line, "\"");
    spell_decimal(line, id, 0);
    deem_text_add(line, "\"");
}

static bool spell_is_hex(const char *name) {
    return name[0] == '#' && strspn(name + 1, "0123456789abcdef") == SPELL_HEX_DIGITS &&
           name[1 + SPELL_HEX_DIGITS] == '\0';
}

static bool spell_is_utf8(const char *name) {
    size_t left = strlen(name);
    for (size_t length = 1; left > 0 && length > 0; left -= length, name += length) {
        length = deem_utf8_length(name, left);
    }
    return left == 0;
}

void deem_spell_name(deem_text *line, const char *name, uint64_t hash) {
    if (name && !spell_is_hex(name) && spell_is_utf8(name)) {
        deem_spell_string(line, name);
        return;
    }
    spell_comma(line);
    deem_text_format(line, "\"#%016llx\"", (unsigned long long)hash);
}

uint64_t deem_unspell_hash(const char *name) {
    if (!spell_is_hex(name)) {
        return deem_hash_text(name);
    }
    uint64_t hash = 0;
    for (name++; *name; name++) {
        hash = hash * 16 + (uint64_t)(*name <= '9' ? *name - '0' : *name - 'a' + 10);
    }
    return hash;
}

/* Adds decimal places until the value reads back or has its digits. The units and the power of ten
   are both exact, so their quotient is the very double that a parser makes of the text. */
static bool spell_short(deem_text *line, double value, bool single, int digits) {
    double size = fabs(value);
    double enough = 0.1;
    for (int digit = 0; digit < digits; digit++) {
        enough *= 10;
    }
    double scale = 1;
    for (int places = 0; places <= SPELL_MOST_PLACES && size * scale < 1e15; places++) {
        uint64_t units = (uint64_t)(size * scale + 0.5);
        double back = (double)units / scale;
        if ((single ? (float)back == (float)size : back == size) || (double)units + 0.5 > enough) {
            for (; places > 0 && units % 10 == 0; places--) {
                units /= 10;
            }
            deem_spell_token(line, value < 0 ? "-" : "");
            spell_decimal(line, units, places);
            return true;
        }
        scale *= 10;
    }
    return false;
}

static void spell_number(deem_text *line, double value, bool single, int digits) {
    if (isnan(value)) {
        deem_spell_token(line, "\"nan\"");
    } else if (isinf(value)) {
        deem_spell_token(line, value > 0 ? "\"inf\"" : "\"-inf\"");
    } else if (!spell_short(line, value, single, digits)) {
        deem_spell_token(line, deem_number_text(value, single && digits > 9 ? 9 : digits).text);
    }
}

void deem_spell_float(deem_text *line, float value, int digits) {
    if (deem_raw_is(value, DEEM_RAW_MISSING)) {
        deem_spell_token(line, "null");
    } else if (deem_raw_is(value, DEEM_RAW_UNASKED)) {
        deem_spell_token(line, "\"skipped\"");
    } else {
        spell_number(line, (double)value, true, digits);
    }
}

void deem_spell_time(deem_text *line, double seconds) {
    spell_number(line, seconds, false, DEEM_TRACE_EXACT);
}

bool deem_unspell_id(const deem_json *value, uint64_t *id) {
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

static bool spell_is_word(const deem_json *value, const char *word) {
    return value && value->type == DEEM_JSON_STRING && strcmp(value->string, word) == 0;
}

bool deem_unspell_time(const deem_json *value, double *seconds) {
    if (value && value->type == DEEM_JSON_NUMBER) {
        *seconds = value->number;
        return true;
    }
    *seconds = spell_is_word(value, "inf") ? (double)INFINITY : -(double)INFINITY;
    return *seconds > 0 || spell_is_word(value, "-inf");
}

bool deem_unspell_float(const deem_json *value, float *raw) {
    double number = 0;
    if (value && value->type == DEEM_JSON_NULL) {
        *raw = deem_raw_marked(DEEM_RAW_MISSING);
    } else if (spell_is_word(value, "nan")) {
        *raw = deem_raw_marked(DEEM_RAW_NO_NUMBER);
    } else if (!deem_unspell_time(value, &number)) {
        return false;
    } else if (isfinite(number) && fabs(number) > (double)FLT_MAX) {
        /* Nine digits of the greatest float lie just above it. */
        *raw = number > 0 ? FLT_MAX : -FLT_MAX;
    } else {
        *raw = (float)number;
    }
    return true;
}
