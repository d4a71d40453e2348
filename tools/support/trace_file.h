/* Streams a trace a line at a time, with progress on a terminal. */
#ifndef TOOLS_SUPPORT_TRACE_FILE_H
#define TOOLS_SUPPORT_TRACE_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TRACE_MAX_LINE_BYTES = 64 * 1024 * 1024
};

/* Takes one line that is not blank, without its line break. Returns NULL, or what is wrong. */
typedef const char *(*trace_line_reader)(void *user, const char *line, size_t length);

typedef struct trace_outcome {
    bool sound;        /* if not, the reason has been printed */
    uint64_t cut_line; /* the last line, if the trace ends in the middle of it; else 0 */
} trace_outcome;

/* The path "-" is standard input. A fault in a last line that has no line break is a cut, which
   is noted and forgiven. Any other fault ends the reading, as does a failure of standard output. */
trace_outcome trace_file_read(const char *path, trace_line_reader take, void *user);

#endif
