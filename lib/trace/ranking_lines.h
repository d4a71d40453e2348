/* An explanation in the words of a trace. docs/traces.md has the format. */
#ifndef DEEM_TRACE_RANKING_LINES_H
#define DEEM_TRACE_RANKING_LINES_H

#include "explain/explanation.h"

/* Adds the "options" of a `profile` line, which say what the numbers of the candidates are. */
void deem_line_add_options(deem_text *line, const deem_explanation *explanation);

/* Adds the "candidates" of a decision's line. The ranking is that of a judged explanation. */
void deem_line_add_candidates(deem_text *line, const deem_ranking *ranking);

#endif
