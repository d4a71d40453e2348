/* Boils a trace of any length down to what the page shows. */
#ifndef TOOLS_REPORT_TRACE_SUMMARY_H
#define TOOLS_REPORT_TRACE_SUMMARY_H

#include "base/text.h"

/* Appends the member "trace", or says why not and returns false. Decisions that a full trace
   recorded under another model than the reasoner's are also replayed. */
bool trace_summary_add_json(deem_text *json, const char *path, deem_reasoner *reasoner,
                            double dither_seconds);

#endif
