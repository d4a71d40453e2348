/* The targets workload: four blueprints score the same targets, each by the product of a line, a
   power, a logistic and a piecewise curve. Every agent's inputs change with every frame. */
#ifndef DEEM_BENCH_TARGETS_H
#define DEEM_BENCH_TARGETS_H

#include "bench.h"

enum {
    TARGETS_BLUEPRINTS = 4,
    TARGETS_INPUTS = 4,
    TARGETS_POINTS = 4,
    TARGETS_AGENTS = 1000,
    TARGETS_EACH = 16,
    TARGETS_FRAMES = 100, /* in a round of that size */
    /* The sum of blueprint * 16 + target over a round's winners, however many agents share them. */
    TARGETS_CHECKSUM = 3625922
};

typedef struct targets_curves {
    float line_slope, line_shift;
    float power_slope;
    int power;
    float power_shift;
    float steepness, centre_shift;
    float x[TARGETS_POINTS], y[TARGETS_POINTS];
} targets_curves;

/* The hand-written loop. Each agent has TARGETS_INPUTS columns of `targets` inputs, and gets the
   winner blueprint * targets + target. */
void targets_choose(const targets_curves *blueprints, const float *inputs, size_t agents,
                    size_t targets, uint32_t *winners);

void targets_write_model(bench_text *text);

typedef enum targets_producer {
    TARGETS_BULK,
    TARGETS_UNSHARED,
    TARGETS_VALUES
} targets_producer;

typedef struct targets_setup {
    size_t agents;  /* a divisor of 100,000 */
    size_t targets; /* for each agent */
    targets_producer producer;
    bool think_only; /* act is left out of the time */
    bool wall_clock; /* in place of the CPU clock, which would miss the other threads */
    deem_config config;
} targets_setup;

/* Either plays a round of 1,600,000 targets, in as many frames as that takes. */
bench_side targets_baseline(targets_setup setup);
bench_side targets_library(targets_setup setup, const char *label, const char *suffix);

void targets_free(bench_side side);

/* Plays a contest between such sides, and frees them. */
void targets_play(const bench_options *options, const bench_contest *contest);

#endif
