/* Streams a trace a line at a time, with progress on a terminal. */
#ifndef TOOLS_SUPPORT_TRACE_FILE_H
#define TOOLS_SUPPORT_TRACE_FILE_H

#include "base/text.h"

enum {
    TRACE_MAX_LINE_BYTES = 64 * 1024 * 1024
};

/* Takes one line that is not blank, without its line break, and terminated. Returns NULL, or what
 * is wrong. */
typedef const char *(*trace_line_reader)(void *user, const char *line, size_t length);

/* Makes lines of a trace's bytes, as they come. Free its `line` in the end. */
typedef struct trace_splitter {
    trace_line_reader take;
    void *user;
    deem_text line;       /* what has come of the next */
    uint64_t number;      /* of that line, or after a fault, of the faulty one; 0 for the file */
    uint64_t offset;      /* how many bytes have come */
    uint64_t line_offset; /* where the line that is being taken begins */
    bool has_header;
} trace_splitter;

trace_splitter trace_splitter_make(trace_line_reader take, void *user);

/* Gives each line that these bytes end to `take`. Returns NULL, or the fault that stopped it. */
const char *trace_splitter_add(trace_splitter *self, const char *bytes, size_t size);

/* Offers what has come since the last line break as a line, and keeps it if it has a fault. */
const char *trace_splitter_flush(trace_splitter *self);

typedef struct trace_outcome {
    bool sound;        /* if not, the reason has been printed */
    uint64_t cut_line; /* the last line, if the trace ends in the middle of it; else 0 */
} trace_outcome;

/* The path "-" is standard input. A fault in a last line that has no line break is a cut, which
   is noted and forgiven. Any other fault ends the reading, as does a failure of standard output. */
trace_outcome trace_file_read(const char *path, trace_line_reader take, void *user);

#endif
