/* Boils a trace of any length down to what the page shows, a line at a time and in bounded memory.
   A summary shares nothing with another. */
#ifndef TOOLS_REPORT_TRACE_SUMMARY_H
#define TOOLS_REPORT_TRACE_SUMMARY_H

#include "json/document.h"
#include <deem/base.h>

typedef struct trace_summary trace_summary;

/* Decisions that a full trace recorded under another model than the reasoner's are judged again.
   With a NULL reasoner, all are taken as recorded. */
trace_summary *trace_summary_create(deem_reasoner *reasoner, double dither_seconds);
void trace_summary_destroy(trace_summary *self);

/* Each returns NULL, or what is wrong with the line; later lines can still be read. The first is a
   trace_line_reader, and the second takes a line that has been parsed, or NULL if it could not be.
 */
const char *trace_summary_read_line(void *summary, const char *text, size_t length);
const char *trace_summary_add_line(trace_summary *self, const deem_json *line);

/* Says that no more is coming, so that what is running ends with its last tick. `cut_line` is as in
   trace_outcome. */
void trace_summary_end(trace_summary *self, uint64_t cut_line);

/* Appends the Trace of page/types.js, for the lines so far. Its totals are always whole, but it has
   only the detail that reaches the place `since`. To follow a growing trace, give 0 at first, and
   after that 1 less than the last "end". */
void trace_summary_add_json(deem_text *json, const char *key, const trace_summary *self,
                            uint64_t since);

#endif
