/* A trace that is read as it grows, and read anew when the game replaces it. */
#ifndef TOOLS_STUDIO_FOLLOWED_TRACE_H
#define TOOLS_STUDIO_FOLLOWED_TRACE_H

#include "report/trace_summary.h"
#include "studio/trace_index.h"
#include "support/line_parser.h"
#include "support/trace_file.h"
#include "trace/replay.h"
#include <stdio.h>

typedef struct followed_trace {
    const char *shown_path; /* as the user gave it */
    deem_text path;         /* in full */
    uint64_t generation;    /* from 1; it rises whenever reading starts again */
    uint64_t revision;
    deem_reasoner *reasoner; /* with no model, to say what is wrong with a header */
    line_parser parser;      /* this and the next hold a line that is read again */
    deem_text line;

    /* The rest is of this generation. */
    FILE *file;     /* or NULL */
    uint64_t stamp; /* of the file when it was last looked at */
    uint64_t size;
    deem_text head, tail; /* the first and last bytes that were read, by which it is known again */
    trace_splitter lines;
    uint64_t line_count; /* of those that were taken */
    trace_summary *summary;
    trace_index index;
    deem_text problem;
    bool is_damaged; /* so that nothing more is read */
} followed_trace;

/* The path is borrowed, and need not name a file yet. Destroying ignores NULL. */
followed_trace *followed_trace_create(const char *path);
void followed_trace_destroy(followed_trace *self);

/* Reads what is new until that time of system_seconds(). Returns whether there is more. */
bool followed_trace_read_on(followed_trace *self, double deadline);

/* Appends a TraceStatus. */
void followed_trace_add_status(deem_text *json, const char *key, const followed_trace *self);

/* Reads a line again, and lends its text until the next. NULL if the file no longer has it. */
const char *followed_trace_fetch(followed_trace *self, line_place place);

/* Judges a decision of a full trace under the reasoner's model, as deem_replay_line() does. `state`
   takes the place of the recorded one unless it is NULL. If it fails it gives NULL, and says why:
   in the reasoner's error for a `state`, and else in the trace's `problem`. */
const deem_replay *followed_trace_judge(followed_trace *self, deem_reasoner *reasoner, size_t index,
                                        const deem_json *state,
                                        const deem_replay_listener *listener);

/* Two models with the same hash judge that profile's decisions alike. That does not hold for
   queries, which also depend on the agent's own profile. */
uint64_t hash_of_judging(const deem_reasoner *reasoner, const char *profile);

#endif
