/* A day in a village. docs/nesting.md is the guide, and models/village.json the heart. */
#include "chart.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: colony MODEL [OPTION...]\n"
    "\n"
    "Prints a day in a village. MODEL is examples/colony/models/village.json, or your own.\n"
    "\n"
    "  --seed N         which day to play (1)\n"
    "  --follow NAME    keep the diary of just this villager\n"
    "  --record TRACE   record a trace, for `deem report` and `deem replay`\n";

typedef struct settings {
    const char *model, *follow, *record;
    uint64_t seed;
} settings;

_Noreturn static void refuse(const char *argument, const char *why) {
    (void)fprintf(stderr, "colony: %s %s\n\n%s", argument, why, usage);
    exit(2);
}

static void read_option(settings *out, const char *option, const char *value) {
    bool is_seed = strcmp(option, "--seed") == 0;
    if (strcmp(option, "--follow") == 0) {
        out->follow = value;
    } else if (strcmp(option, "--record") == 0) {
        out->record = value;
    } else if (!is_seed) {
        refuse(option, "is not an option");
    }
    if (!value) {
        refuse(option, "needs a value");
    }
    if (is_seed) {
        errno = 0;
        out->seed = strtoull(value, NULL, 10);
        if (errno || !value[0] || value[strspn(value, "0123456789")]) {
            refuse(option, "needs a whole number, 0 or more, that fits 64 bits");
        }
    }
}

static settings read_settings(int argc, char **argv) {
    settings given = {.seed = 1};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            (void)fputs(usage, stdout);
            exit(0);
        }
        if (argv[i][0] == '-') {
            read_option(&given, argv[i], argv[i + 1]);
            i++;
        } else if (given.model) {
            refuse(argv[i], "is a second model; one can include the other");
        } else {
            given.model = argv[i];
        }
    }
    if (!given.model) {
        refuse("MODEL", "is missing");
    }
    return given;
}

static bool follow(village *self, const char *name) {
    for (size_t i = 0; i < self->world.villager_count; i++) {
        if (strcmp(self->world.villagers[i].name, name) == 0) {
            self->world.followed = &self->world.villagers[i];
            return true;
        }
    }
    (void)snprintf(self->fault, sizeof self->fault, "nobody in the village is called %s", name);
    return false;
}

static bool play_day(village *self, const settings *given) {
    deem_trace trace = {DEEM_SIZE(deem_trace), .path = given->record, .full = true};
    if (!village_load(self, given->model) || (given->follow && !follow(self, given->follow)) ||
        (given->record && !village_succeeds(self, deem_trace_start(self->ai, &trace)))) {
        return false;
    }
    world *place = &self->world;
    chart day = {0};
    place->diary = stdout;
    while (!village_day_is_over(self)) {
        if (!village_tick(self)) {
            return false;
        }
        chart_update(&day, self);
    }
    chart_print(&day, place);
    printf("\nOf %d meals begun, %d were served. %d portions were eaten.\n", place->meals_begun,
           place->meals_served, place->portions_eaten);
    return village_succeeds(self, deem_trace_stop(self->ai));
}

int main(int argc, char **argv) {
    settings given = read_settings(argc, argv);
    village *self = village_create(NULL, given.seed);
    if (!self) {
        (void)fputs("colony: out of memory\n", stderr);
        return 1;
    }
    bool sound = play_day(self, &given);
    if (self->warning[0]) {
        (void)fprintf(stderr, "warning: %s\n", self->warning);
    }
    if (!sound) {
        (void)fprintf(stderr, "%s\n", self->fault);
    }
    village_destroy(self);
    return !sound;
}
