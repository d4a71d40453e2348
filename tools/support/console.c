#include "support/console.h"

#include "support/allocation.h"
#include "support/platform.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local const console_listener *redirected;
static _Thread_local bool shows_progress;

const console_listener *console_redirect(const console_listener *listener) {
    const console_listener *before = redirected;
    redirected = listener;
    return before;
}

bool console_is_cancelled(void) {
    return redirected && redirected->is_cancelled && redirected->is_cancelled(redirected->user);
}

bool console_is_terminal(FILE *stream) {
    const char *terminal = getenv("TERM");
    return platform_is_terminal(stream) && !(terminal && strcmp(terminal, "dumb") == 0);
}

int console_output_error(void) {
    static int error;
    if (redirected) {
        return 0;
    }
    if (!error && ferror(stdout)) {
        error = errno ? errno : EIO;
    }
    return error;
}

static bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && console_is_terminal(stream);
}

static void print_list(FILE *stream, style look, const char *format, va_list arguments)
    DEEM_PRINTF(3, 0);

static void print_list(FILE *stream, style look, const char *format, va_list arguments) {
    static const char *const codes[] = {
        [STYLE_BOLD] = "1",   [STYLE_DIM] = "2",        [STYLE_GOOD] = "32",
        [STYLE_BAD] = "1;31", [STYLE_WARNING] = "1;33", [STYLE_ACCENT] = "36"};
    deem_text raw = new_text();
    deem_text safe = new_text();
    deem_text_format_list(&raw, format, arguments);
    deem_text_add_printable(&safe, deem_text_string(&raw));
    if (stream == stderr) {
        /* Keeps the two streams in order where they go to one place. */
        fflush(stdout);
    }
    if (look != STYLE_PLAIN && wants_colour(stream)) {
        fprintf(stream, "\033[%sm%s\033[0m", codes[look], deem_text_string(&safe));
    } else {
        fputs(deem_text_string(&safe), stream);
    }
    deem_text_free(&raw);
    deem_text_free(&safe);
}

void console_print(FILE *stream, style look, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_list(stream, look, format, arguments);
    va_end(arguments);
}

void console_line(FILE *stream, style look, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_list(stream, look, format, arguments);
    va_end(arguments);
    fputc('\n', stream);
}

void console_block(style look, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        console_line(stdout, look, "%s%.*s", length ? "  " : "", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static void pass_on(deem_place place, bool is_warning, const char *message) {
    (is_warning ? deem_faults_warn : deem_faults_add)(redirected->heard, place, "%s", message);
}

static void say(bool is_note, const char *format, va_list arguments) DEEM_PRINTF(2, 0);

static void say(bool is_note, const char *format, va_list arguments) {
    deem_text message = new_text();
    deem_text_format_list(&message, format, arguments);
    if (redirected) {
        pass_on((deem_place){.file = ""}, is_note, deem_text_string(&message));
    } else {
        console_print(stderr, is_note ? STYLE_WARNING : STYLE_BAD, "deem: %s",
                      is_note ? "note: " : "");
        console_line(stderr, STYLE_PLAIN, "%s", deem_text_string(&message));
    }
    deem_text_free(&message);
}

exit_status console_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(false, format, arguments);
    va_end(arguments);
    return STATUS_FAULT;
}

void console_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(true, format, arguments);
    va_end(arguments);
}

void console_fault(const deem_fault *fault) {
    if (redirected) {
        pass_on((deem_place){fault->file, fault->line, fault->column}, fault->warning,
                fault->message);
        return;
    }
    style look = fault->warning ? STYLE_BOLD : STYLE_BAD;
    if (fault->line == 0) {
        console_print(stderr, look, "%s: ", fault->file);
    } else {
        console_print(stderr, look, "%s:%" PRIu32 ":%" PRIu32 ": ", fault->file, fault->line,
                      fault->column);
    }
    if (fault->warning) {
        console_print(stderr, STYLE_WARNING, "warning: ");
    }
    console_line(stderr, STYLE_PLAIN, "%s", fault->message);
}

bool console_faults(deem_faults *faults) {
    deem_faults_sort(faults);
    for (size_t i = 0; i < faults->count; i++) {
        console_fault(&faults->items[i]);
    }
    if (faults->overflowed) {
        console_note("only the first %d are listed", DEEM_MAX_FAULTS);
    }
    return faults->count > 0;
}

void console_progress(const char *format, ...) {
    deem_text text = new_text();
    va_list arguments;
    va_start(arguments, format);
    deem_text_format_list(&text, format, arguments);
    va_end(arguments);
    if (redirected && redirected->show_progress) {
        redirected->show_progress(redirected->user, deem_text_string(&text));
    } else if (!redirected && console_is_terminal(stderr)) {
        /* The cursor goes back to the start, so that what is printed next is not pushed aside. */
        fprintf(stderr, "\033[K%s\r", deem_text_string(&text));
        shows_progress = true;
    }
    deem_text_free(&text);
}

void console_end_progress(void) {
    if (shows_progress) {
        fputs("\033[K", stderr);
        shows_progress = false;
    }
}

count_digits console_count(uint64_t count) {
    char plain[24];
    int length = snprintf(plain, sizeof plain, "%" PRIu64, count);
    count_digits grouped = {{0}};
    char *next = grouped.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = plain[i];
    }
    return grouped;
}
