/* Sides take turns, so that a change in the machine's speed falls on all of them alike. */
#include "bench.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void bench_enter(bench_contest *contest, bench_side side) {
    if (contest->side_count == BENCH_MAX_SIDES) {
        bench_fail(contest->name, "too many sides");
    }
    contest->sides[contest->side_count++] = side;
}

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_median(const double *values, const double *divisors, size_t count) {
    double sorted[BENCH_MAX_ROUNDS];
    for (size_t i = 0; i < count; i++) {
        sorted[i] = divisors ? values[i] / divisors[i] : values[i];
    }
    qsort(sorted, count, sizeof *sorted, compare_numbers);
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

static const char *suffix_of(const bench_side *side) {
    return side->suffix ? side->suffix : "";
}

static double play_checked(const bench_contest *contest, const bench_side *side,
                           uint64_t *checksum) {
    bench_round round = side->play(side->state);
    if (*checksum == 0) {
        *checksum = round.checksum;
    }
    if (round.checksum != *checksum) {
        fprintf(stderr, "bench: %s%s: %s gave the checksum %" PRIu64 ", not %" PRIu64 "\n",
                contest->name, suffix_of(side), side->label, round.checksum, *checksum);
        exit(1);
    }
    return round.seconds;
}

/* `reference` is NULL if the first side was left out. */
static void print_side(const bench_contest *contest, const bench_side *side, const double *times,
                       const double *reference, size_t rounds) {
    double time = bench_median(times, NULL, rounds);
    printf("%s%s ", contest->name, suffix_of(side));
    if (reference) {
        printf("%.2f  %s %.1f ns, ", bench_median(reference, times, rounds),
               contest->sides[0].label, bench_median(reference, NULL, rounds) * 1e9);
    } else {
        printf("-  ");
    }
    printf("%s %.1f ns per %s (%.0f in 1 ms)", side->label, time * 1e9, contest->unit, 1e-3 / time);
}

void bench_play(const bench_options *options, const bench_contest *contest) {
    double times[BENCH_MAX_SIDES][BENCH_MAX_ROUNDS + 1] = {{0}};
    uint64_t checksum = contest->checksum;
    for (size_t round = options->profile ? 1 : 0; round <= options->rounds; round++) {
        for (size_t i = options->profile ? 1 : 0; i < contest->side_count; i++) {
            times[i][round] = play_checked(contest, &contest->sides[i], &checksum);
        }
    }
    for (size_t i = 1; i < contest->side_count; i++) {
        print_side(contest, &contest->sides[i], times[i] + 1,
                   options->profile ? NULL : times[0] + 1, options->rounds);
        printf(", checksum %" PRIu64 "\n", checksum);
    }
}

static bool machine_has(deem_instruction_set instructions) {
    deem_reasoner *reasoner = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .instruction_set = instructions});
    deem_reasoner_destroy(reasoner);
    return reasoner != NULL;
}

size_t bench_sets(const bench_options *options, bench_set *sets) {
    static const bench_set slower[] = {{DEEM_INSTRUCTIONS_SSE2, "-sse2"},
                                       {DEEM_INSTRUCTIONS_PLAIN, "-plain"}};
    size_t count = 0;
    sets[count++] = (bench_set){DEEM_INSTRUCTIONS_BEST, NULL};
    for (size_t i = 0; i < COUNT_OF(slower) && options->all_sets; i++) {
        if (machine_has(slower[i].instructions)) {
            sets[count++] = slower[i];
        }
    }
    return count;
}
