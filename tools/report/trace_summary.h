/* Boils a trace of any length down to what the page shows, in bounded memory. */
#ifndef TOOLS_REPORT_TRACE_SUMMARY_H
#define TOOLS_REPORT_TRACE_SUMMARY_H

#include "base/text.h"
#include <deem/base.h>

typedef struct trace_summary trace_summary;

/* Decisions that a full trace recorded under another model than the reasoner's are judged again. */
trace_summary *trace_summary_create(deem_reasoner *reasoner, double dither_seconds);
void trace_summary_destroy(trace_summary *self);

/* A trace_line_reader: returns NULL, or what is wrong with the line. */
const char *trace_summary_read_line(void *summary, const char *text, size_t length);

/* Says that no more is coming, so that what is running ends with its last tick. `cut_line` is as in
   trace_outcome. */
void trace_summary_end(trace_summary *self, uint64_t cut_line);

/* Appends the Trace of page/types.js. Call trace_summary_end() first. */
void trace_summary_add_json(deem_text *json, const char *key, const trace_summary *self);

#endif
