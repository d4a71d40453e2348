/* Writing and reading the values of a trace's lines that plain JSON lacks. docs/traces.md has the
   whole format. The functions that write follow the rules of base/json_writer.h. */
#ifndef DEEM_TRACE_VALUES_H
#define DEEM_TRACE_VALUES_H

#include "base/json_writer.h"
#include "blackboard/value.h"
#include "json/document.h"

enum {
    DEEM_TRACE_VERSION = 1
};

/* Decimal digits in quotes, since a JSON number does not hold 64 bits. */
void deem_line_add_id(deem_text *line, const char *key, uint64_t id);

/* A name that is known by its hash: the name if there is one and it reads back to that hash, and
   otherwise # and 16 hex digits. */
void deem_line_add_name(deem_text *line, const char *key, const char *name, uint64_t hash);

/* Each writes as few digits as read back to the same bits, or "inf", "-inf" or "nan". A float may
   also be an input that is missing, which is null, or one that was not asked, which is "skipped".
 */
void deem_line_add_float(deem_text *line, const char *key, float value);
void deem_line_add_time(deem_text *line, const char *key, double seconds);

/* Five digits, for a number that is only looked at. */
void deem_line_add_rounded(deem_text *line, const char *key, float value);

/* Any value but a float, as {"int":"-3"} and the like. */
bool deem_line_keeps_type(const deem_value *value);
void deem_line_add_typed(deem_text *line, const deem_value *value);

/* Closes a list or an object, or removes it if it is empty. `start` is the length that the line had
   before it was opened. */
void deem_line_close_or_drop(deem_text *line, size_t start, char bracket);

uint64_t deem_line_name_hash(const char *name);

/* Each is false for NULL and for a value of another form. */
bool deem_line_read_id(const deem_json *value, uint64_t *id);
bool deem_line_read_float(const deem_json *value, float *raw);
bool deem_line_read_time(const deem_json *value, double *seconds);

/* Reads a typed value, whose string stays the document's, or a float as one. */
bool deem_line_read_value(const deem_json *json, deem_value *value);

#endif
