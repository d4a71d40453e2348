#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool terminal_has_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return !refusal || !refusal[0];
}

#if defined(__unix__) || defined(__APPLE__)

#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static volatile sig_atomic_t caught;
static struct termios found;
static bool has_keys;
static struct winsize last_size;

bool terminal_is_present(void) {
    const char *kind = getenv("TERM");
    return isatty(STDOUT_FILENO) && kind && strcmp(kind, "dumb") != 0;
}

static void catch_signal(int number) {
    caught = number;
}

void terminal_catch_signals(void) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
        sigaction(stops[i], &(struct sigaction){.sa_handler = catch_signal}, NULL);
    }
}

void terminal_open(void) {
    terminal_catch_signals();
    has_keys = tcgetattr(STDIN_FILENO, &found) == 0;
    if (has_keys) {
        struct termios keys = found;
        keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        keys.c_cc[VSUSP] = _POSIX_VDISABLE; /* Ctrl-Z would leave the shell on our screen */
        tcsetattr(STDIN_FILENO, TCSANOW, &keys);
    }
    /* A frame that goes out in one piece does not flicker. */
    static char frame[1 << 16];
    (void)setvbuf(stdout, frame, _IOFBF, sizeof frame);
    (void)fputs("\033[?1049h\033[?25l", stdout);
}

void terminal_close(void) {
    (void)fputs("\033[0m\033[?25h\033[?1049l", stdout);
    (void)fflush(stdout);
    if (has_keys) {
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &found);
    }
}

void terminal_begin_frame(int *width, int *height) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    bool resized = size.ws_col != last_size.ws_col || size.ws_row != last_size.ws_row;
    (void)fputs(resized ? "\033[2J\033[H" : "\033[H", stdout);
    last_size = size;
    *width = size.ws_col ? size.ws_col : 80;
    *height = size.ws_row ? size.ws_row : 24;
}

int terminal_end_frame(int milliseconds) {
    (void)fflush(stdout);
    struct pollfd input = {.fd = has_keys ? STDIN_FILENO : -1, .events = POLLIN};
    unsigned char key = 0;
    if (poll(&input, 1, milliseconds) > 0 && read(STDIN_FILENO, &key, 1) != 1) {
        key = 'q';
    }
    return caught ? 'q' : key;
}

void terminal_heed_signal(void) {
    if (caught) {
        (void)fflush(stdout);
        (void)signal(caught, SIG_DFL);
        (void)raise(caught);
    }
}

#else

bool terminal_is_present(void) {
    return false;
}

void terminal_catch_signals(void) {
}

void terminal_open(void) {
}

void terminal_close(void) {
}

void terminal_begin_frame(int *width, int *height) {
    *width = *height = 0;
}

int terminal_end_frame(int milliseconds) {
    (void)milliseconds;
    return 'q';
}

void terminal_heed_signal(void) {
}

#endif
