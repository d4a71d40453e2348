/* Text for people. Whatever goes through here has its control characters escaped, line breaks
   included, so a name from a file can never steer the terminal. */
#ifndef TOOLS_SUPPORT_CONSOLE_H
#define TOOLS_SUPPORT_CONSOLE_H

#include "base/faults.h"
#include <stdio.h>

typedef enum exit_status {
    STATUS_OK = 0,
    STATUS_FAULT = 1,
    STATUS_USAGE = 2,
    STATUS_UNMET = 3 /* fit could not meet every mark */
} exit_status;

/* Each shows only on a terminal, and not under NO_COLOR. */
typedef enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARNING,
    STYLE_ACCENT
} style;

/* Whether the stream is a terminal that understands escape sequences. */
bool console_is_terminal(FILE *stream);

/* 0 while standard output takes what it is given, and then the errno of its failure. A command
   that could go on for long asks this after printing, so that it stops when its reader has gone. */
int console_output_error(void);

void console_print(FILE *stream, style look, const char *format, ...) DEEM_PRINTF(3, 4);
void console_line(FILE *stream, style look, const char *format, ...) DEEM_PRINTF(3, 4);

/* Prints each line of a text on standard output, indented. */
void console_block(style look, const char *text);

/* Each prints one line on standard error: "deem: ...", "deem: note: ..." and
   "FILE:LINE:COLUMN: ...". The first returns STATUS_FAULT. */
exit_status console_fail(const char *format, ...) DEEM_PRINTF(1, 2);
void console_note(const char *format, ...) DEEM_PRINTF(1, 2);
void console_fault(const deem_fault *fault);

/* Sorts and prints them, and returns whether there were any. */
bool console_faults(deem_faults *faults);

/* Says how far long work has come, if standard error is a terminal, until the next call. */
void console_progress(const char *format, ...) DEEM_PRINTF(1, 2);
void console_end_progress(void);

/* Takes the place of standard error for one thread, which is how the studio hears the commands. */
typedef struct console_listener {
    deem_faults *heard; /* a failure or a note has the file "", and a note is a warning */
    void *user;
    /* Both may be NULL. */
    void (*show_progress)(void *user, const char *text);
    bool (*is_cancelled)(void *user);
} console_listener;

/* The listener is borrowed, and NULL gives standard error back. Returns the one before. */
const console_listener *console_redirect(const console_listener *listener);

/* Whether the listener wants long work to stop. The work then fails in silence. */
bool console_is_cancelled(void);

typedef struct count_digits {
    char text[32];
} count_digits;

/* As "9,400". */
count_digits console_count(uint64_t count);

static inline const char *console_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
