/* How single values are spelled in a trace, both ways. docs/traces.md has the whole format. */
#ifndef DEEM_TRACE_FORMAT_H
#define DEEM_TRACE_FORMAT_H

#include "base/text.h"
#include "json/document.h"

enum {
    DEEM_TRACE_VERSION = 1,
    DEEM_TRACE_EXACT = 17 /* as `digits`: as few as will read back the same */
};

/* Each function that writes a value puts a comma first where one is due. */

/* Begins a member of an object. The key needs no escapes. */
void deem_spell_key(deem_text *line, const char *key);

/* Writes "[", "{", "true" or the like as it is. */
void deem_spell_token(deem_text *line, const char *token);

void deem_spell_string(deem_text *line, const char *string);
void deem_spell_count(deem_text *line, uint64_t count);

/* Decimal digits in quotes, since a JSON number does not hold 64 bits. */
void deem_spell_id(deem_text *line, uint64_t id);

/* A name that is known by its hash: the name if there is one and it reads back to that hash, and
   otherwise # and 16 hex digits. */
void deem_spell_name(deem_text *line, const char *name, uint64_t hash);

/* A number, null if missing, or "inf", "-inf", "nan" or "skipped". */
void deem_spell_float(deem_text *line, float value, int digits);
void deem_spell_time(deem_text *line, double seconds);

uint64_t deem_unspell_hash(const char *name);

/* Each is false for NULL and for a value of another form. */
bool deem_unspell_id(const deem_json *value, uint64_t *id);
bool deem_unspell_float(const deem_json *value, float *raw);
bool deem_unspell_time(const deem_json *value, double *seconds);

#endif
