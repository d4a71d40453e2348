/* Pieces of the messages about a model. */
#ifndef DEEM_SCHEMA_WORDING_H
#define DEEM_SCHEMA_WORDING_H

#include "base/text.h"
#include "schema/limits.h"

/* Held by value, so that a call can stand among the arguments of a format. */
typedef struct deem_words {
    char text[2 * DEEM_MAX_NAME_BYTES + 2];
} deem_words;

/* Appends as much as fits. */
void deem_words_add(deem_words *words, const char *text);

/* The text in quotes; only its start, if it is longer than a name may be. */
deem_words deem_words_quoted(const char *text);

/* Asks whether `nearest` was meant, or gives `otherwise` if that is NULL. */
deem_words deem_words_suggest(const char *nearest, const char *otherwise);

/* Adds item `index` of `count`, so that they read: "a", "b" or "c". */
void deem_words_list(deem_words *words, const char *item, size_t index, size_t count,
                     const char *conjunction);

/* Each reads as a designer would have written it: 0.1, not 0.100000001. */
deem_digits deem_double_digits(double value);
deem_digits deem_float_digits(float value);

#endif
