#include "support/json_output.h"

#include <string.h>

void json_add_value(deem_text *json, const char *key, const deem_json *value) {
    if (!value) {
        deem_json_add_raw(json, key, "null");
    } else if (value->type == DEEM_JSON_ARRAY || value->type == DEEM_JSON_OBJECT) {
        deem_json_open(json, key, value->type == DEEM_JSON_ARRAY ? '[' : '{');
        for (const deem_json *item = deem_json_first(value); item; item = item->next) {
            json_add_value(json, item->key, item);
        }
        deem_json_close(json, value->type == DEEM_JSON_ARRAY ? ']' : '}');
    } else if (value->type == DEEM_JSON_NUMBER) {
        deem_json_add_number(json, key, value->number, 15);
    } else if (value->type == DEEM_JSON_BOOL) {
        deem_json_add_bool(json, key, value->boolean);
    } else {
        deem_json_add_string(json, key, value->type == DEEM_JSON_STRING ? value->string : NULL);
    }
}

void json_write(FILE *stream, const deem_text *json) {
    const unsigned char *next = (const unsigned char *)deem_text_string(json);
    while (*next) {
        size_t plain = strcspn((const char *)next, "<\x7f\xc2");
        fwrite(next, 1, plain, stream);
        next += plain;
        if (*next == 0xc2 && next[1] >= 0x80 && next[1] < 0xa0) {
            fprintf(stream, "\\u%04x", (unsigned)next[1]);
            next += 2;
        } else if (*next == 0xc2) {
            fputc(*next++, stream);
        } else if (*next) {
            fprintf(stream, "\\u%04x", (unsigned)*next++);
        }
    }
}
