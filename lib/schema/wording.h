/* Pieces of the messages about a model. */
#ifndef DEEM_SCHEMA_WORDING_H
#define DEEM_SCHEMA_WORDING_H

#include "base/text.h"
#include "model/limits.h"

/* Held by value, so that a call can stand among the arguments of a format. */
typedef struct deem_words {
    char text[2 * DEEM_MAX_NAME_BYTES + 2];
} deem_words;

/* As much as fits. Never give it a floating-point conversion, which would follow the locale. */
deem_words deem_words_of(const char *format, ...) DEEM_PRINTF(1, 2);

/* The text in quotes; only its start, if it is longer than a name may be. */
deem_words deem_words_quoted(const char *text);

/* Asks whether `nearest` was meant, or gives `otherwise` if that is NULL. */
deem_words deem_words_suggest(const char *nearest, const char *otherwise);

/* Each takes a list that ends with NULL. The first reads as: "a", "b" or "c". The second is NULL if
   no name is close enough to suggest. */
deem_words deem_words_list(const char *const *items, const char *conjunction);
const char *deem_nearest_of(const char *wanted, const char *const *names);

/* Whether a text that does not begin with = seems to be a formula all the same. */
bool deem_looks_like_formula(const char *text);

/* Each reads as a designer would have written it: 0.1, not 0.100000001. */
deem_digits deem_double_digits(double value);
deem_digits deem_float_digits(float value);

#endif
