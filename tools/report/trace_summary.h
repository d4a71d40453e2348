/* Boils a trace of any length down to what the page shows, in bounded memory. */
#ifndef TOOLS_REPORT_TRACE_SUMMARY_H
#define TOOLS_REPORT_TRACE_SUMMARY_H

#include "report/trace_line.h"
#include <deem/base.h>

enum {
    DEFAULT_DITHER_SECONDS = 2
};

typedef struct trace_summary trace_summary;

/* Decisions that a full trace recorded under another model than the reasoner's are judged again.
   An outline has only what the agents ran, for many more of them, and judges nothing. */
trace_summary *trace_summary_create(deem_reasoner *reasoner, double dither_seconds,
                                    bool is_outline);
void trace_summary_destroy(trace_summary *self);

/* A trace_line_reader: returns NULL, or what is wrong with the line. */
const char *trace_summary_read_line(void *summary, const char *text, size_t length);

/* The same, and it lends the line as it was read, until the next. */
const char *trace_summary_add_line(trace_summary *self, const char *text, size_t length,
                                   trace_line *line);

/* Says that no more is coming, so that what is running ends with its last tick. `cut_line` is as in
   trace_outcome. */
void trace_summary_end(trace_summary *self, uint64_t cut_line);

/* Appends the Trace of page/types.js. Unless it is an outline, call trace_summary_end() first. */
void trace_summary_add_json(deem_text *json, const char *key, const trace_summary *self);

#endif
