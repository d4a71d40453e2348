/* A judged decision as the Ranking of page/protocol.ts. */
#ifndef TOOLS_STUDIO_PAGE_RANKING_H
#define TOOLS_STUDIO_PAGE_RANKING_H

#include "explain/explanation.h"

/* Appends its members. `held_label` is as for judged_add_choice(). */
void json_add_page_ranking(deem_text *json, const deem_explanation *judged, const char *held_label);

/* The same for a decision of a profile that the model lacks, in which nothing is chosen. */
void json_add_empty_page_ranking(deem_text *json, const char *profile);

#endif
