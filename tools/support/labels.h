/* Going from a label to what it names. */
#ifndef TOOLS_SUPPORT_LABELS_H
#define TOOLS_SUPPORT_LABELS_H

#include "base/text.h"
#include <deem/query.h>

/* The first candidate with this label. NULL if there is none, or if either argument is NULL. */
const deem_candidate *label_find_candidate(const deem_ranking *ranking, const char *label);

/* Appends the name of the label's option, even if the ranking no longer has that. */
void label_add_option(deem_text *text, const deem_ranking *ranking, const char *label);

#endif
