#include "base/json_writer.h"
#include <math.h>

deem_text *deem_json_begin(deem_text *json, const char *key) {
    int last = json->length > 0 ? json->bytes[json->length - 1] : '\n';
    if (last != '{' && last != '[' && last != ':' && last != '\n') {
        deem_text_add_bytes(json, ",", 1);
    }
    if (key) {
        deem_text_add_json(json, key);
        deem_text_add_bytes(json, ":", 1);
    }
    return json;
}

void deem_json_open(deem_text *json, const char *key, char bracket) {
    deem_text_add_bytes(deem_json_begin(json, key), &bracket, 1);
}

void deem_json_close(deem_text *json, char bracket) {
    deem_text_add_bytes(json, &bracket, 1);
}

void deem_json_add_raw(deem_text *json, const char *key, const char *value) {
    deem_text_add(deem_json_begin(json, key), value);
}

void deem_json_add_string(deem_text *json, const char *key, const char *value) {
    deem_text_add_json(deem_json_begin(json, key), value);
}

void deem_json_add_bool(deem_text *json, const char *key, bool value) {
    deem_json_add_raw(json, key, value ? "true" : "false");
}

void deem_json_add_count(deem_text *json, const char *key, uint64_t value) {
    deem_text_add_decimal(deem_json_begin(json, key), value, 0);
}

void deem_json_add_integer(deem_text *json, const char *key, int64_t value) {
    deem_json_add_raw(json, key, value < 0 ? "-" : "");
    deem_text_add_decimal(json, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
}

void deem_json_add_number(deem_text *json, const char *key, double value, int digits) {
    if (isnan(value)) {
        deem_json_add_raw(json, key, "null");
    } else if (isinf(value)) {
        deem_json_add_string(json, key, value > 0 ? "Infinity" : "-Infinity");
    } else {
        deem_json_add_raw(json, key, deem_number_text(value, digits).text);
    }
}
