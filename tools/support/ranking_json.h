/* An explained ranking as the members of a JSON object. */
#ifndef TOOLS_SUPPORT_RANKING_JSON_H
#define TOOLS_SUPPORT_RANKING_JSON_H

#include "base/text.h"
#include <deem/query.h>

/* Appends "candidates", "held" and "flips", as docs/command.md gives them. */
void json_add_ranking(deem_text *json, const deem_ranking *ranking);

/* Appends the last two of those. */
void json_add_held_and_flips(deem_text *json, const deem_ranking *ranking);

#endif
