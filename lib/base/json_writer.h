/* Writing compact JSON at the end of a deem_text.

   Each function adds one value: under `key` in an object, or, if `key` is NULL, as an item of a
   list or as the outermost value. It puts a comma first unless the text is empty or ends with an
   opening bracket, a colon or a line break. A lack of memory shows in the text's `failed`. */
#ifndef DEEM_BASE_JSON_WRITER_H
#define DEEM_BASE_JSON_WRITER_H

#include "base/text.h"

/* `bracket` is '{' or '[' to open, and '}' or ']' to close. */
void deem_json_open(deem_text *json, const char *key, char bracket);
void deem_json_close(deem_text *json, char bracket);

/* `value` is JSON already, such as "null" or the digits of a number. */
void deem_json_add_raw(deem_text *json, const char *key, const char *value);

/* NULL is written as null, and bad UTF-8 as U+FFFD. */
void deem_json_add_string(deem_text *json, const char *key, const char *value);
void deem_json_add_bool(deem_text *json, const char *key, bool value);
void deem_json_add_count(deem_text *json, const char *key, uint64_t value);
void deem_json_add_integer(deem_text *json, const char *key, int64_t value);

/* Keeps that many significant digits. JSON has no NaN or infinity, so they are written as null,
   "Infinity" and "-Infinity". */
void deem_json_add_number(deem_text *json, const char *key, double value, int digits);

/* Adds only the comma and the key, and returns `json`, to which the caller then adds the value.
   Called with a NULL key before a text is handed on and cleared, it lets long JSON go in pieces. */
deem_text *deem_json_begin(deem_text *json, const char *key);

#endif
