#include "settings.h"

#include "world.h"
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: arena MODEL [OPTION...]\n"
    "\n"
    "Two squads fight. MODEL is examples/arena/models/arena.json, or one of your own.\n"
    "A terminal shows the match, and edits to the model take effect as it plays.\n"
    "With no terminal, the match is played at once.\n"
    "\n"
    "  --red PROFILE    red's profile (veteran)\n"
    "  --blue PROFILE   blue's profile (plain)\n"
    "  --seed N         which match to play (1)\n"
    "  --watch NAME     whose scores to show (Alfa)\n"
    "  --record TRACE   record a trace, for `deem report` and `deem replay`\n"
    "  --sample N       record each change of choice, and 1 in N of the other decisions\n"
    "  --endless        in a terminal or with --live, play one match after another\n"
    "  --live           play in real time and take edits, even with no terminal\n"
    "  --matches N      play N matches unseen, swapping sides, and sum them up\n"
    "  --frame TICK     print the screen as it is at that tick, and stop\n";

_Noreturn static void refuse(const char *argument, const char *why) {
    (void)fprintf(stderr, "arena: %s %s\n\n%s", argument, why, usage);
    exit(2);
}

static const char *read_text(const char *option, const char *value) {
    if (!value) {
        refuse(option, "needs a value");
    }
    return value;
}

static uint64_t read_number(const char *option, const char *value, uint64_t least, uint64_t most) {
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(read_text(option, value), &end, 10);
    if (value[0] < '0' || value[0] > '9' || *end || errno || number < least || number > most) {
        char why[96];
        (void)snprintf(why, sizeof why, "needs a whole number from %llu to %llu",
                       (unsigned long long)least, (unsigned long long)most);
        refuse(option, why);
    }
    return number;
}

static int read_soldier(const char *option, const char *value) {
    char why[128] = "needs one of";
    for (int i = 0; i < SOLDIERS; i++) {
        if (strcmp(read_text(option, value), soldier_name(i)) == 0) {
            return i;
        }
        (void)snprintf(why + strlen(why), sizeof why - strlen(why), " %s", soldier_name(i));
    }
    refuse(option, why);
}

static void read_option(settings *out, const char *option, const char *value) {
    if (strcmp(option, "--red") == 0) {
        out->red = read_text(option, value);
    } else if (strcmp(option, "--blue") == 0) {
        out->blue = read_text(option, value);
    } else if (strcmp(option, "--record") == 0) {
        out->record = read_text(option, value);
    } else if (strcmp(option, "--sample") == 0) {
        out->one_in = (int)read_number(option, value, 1, INT_MAX);
    } else if (strcmp(option, "--seed") == 0) {
        out->seed = read_number(option, value, 0, UINT64_MAX);
    } else if (strcmp(option, "--watch") == 0) {
        out->watched = read_soldier(option, value);
    } else if (strcmp(option, "--matches") == 0) {
        out->matches = (int)read_number(option, value, 1, 100000);
    } else if (strcmp(option, "--frame") == 0) {
        out->frame = (int)read_number(option, value, 1, INT_MAX);
    } else {
        refuse(option, "is not an option");
    }
}

static void check_together(const settings *given) {
    if (!given->model) {
        refuse("MODEL", "is missing");
    }
    if ((given->matches > 0) + (given->frame > 0) + given->endless > 1) {
        refuse("--endless, --matches and --frame", "exclude each other");
    }
    if (given->live && (given->matches > 0 || given->frame > 0)) {
        refuse("--live", "cannot go with --matches or --frame");
    }
    if (given->one_in > 0 && !given->record) {
        refuse("--sample", "needs --record");
    }
    if (given->record && given->matches > 0) {
        refuse("--record", "cannot go with --matches; record one of them by its --seed");
    }
    if (given->record && strcmp(given->record, given->model) == 0) {
        refuse("--record", "would overwrite the model");
    }
}

settings settings_read(int argc, char **argv) {
    settings given = {.red = "veteran", .blue = "plain", .seed = 1};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            (void)fputs(usage, stdout);
            exit(0);
        }
        if (strcmp(argv[i], "--endless") == 0) {
            given.endless = true;
        } else if (strcmp(argv[i], "--live") == 0) {
            given.live = true;
        } else if (argv[i][0] == '-') {
            read_option(&given, argv[i], argv[i + 1]);
            i++;
        } else if (given.model) {
            refuse(argv[i], "is a second model; one can include the other");
        } else {
            given.model = argv[i];
        }
    }
    check_together(&given);
    return given;
}
