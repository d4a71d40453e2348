/* How a model spells an input: "agent.health", "time.running", "line_of_sight". */
#ifndef DEEM_SOURCE_SPELLING_H
#define DEEM_SOURCE_SPELLING_H

#include "model/input.h"
#include "schema/wording.h"

typedef struct deem_spelling {
    deem_input_kind kind;
    const char *name; /* within the text: the key of a context or an agent, or else all of it */
} deem_spelling;

/* False if the text has a dot, but is nothing that a dot can mean. */
bool deem_spelling_read(const char *text, deem_spelling *spelling);

/* What to write in place of such a text. */
deem_words deem_spelling_mend(const char *text);

#endif
