/* The command line. */
#ifndef ARENA_SETTINGS_H
#define ARENA_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct settings {
    const char *model;
    const char *red, *blue;
    const char *record; /* NULL for no trace */
    int one_in;         /* of the trace; 0 for every decision */
    uint64_t seed;
    int watched;
    int matches; /* 0 for a single one */
    int frame;   /* the tick to print; 0 for none */
    bool endless;
    bool live; /* in real time, even with no terminal */
} settings;

/* Exits after --help, and with status 2 after wrong usage. */
settings settings_read(int argc, char **argv);

#endif
