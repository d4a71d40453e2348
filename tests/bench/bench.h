/* What the benchmarks share. To add one, write its function in a file of its own, declare it at the
   end of this header, and list it in main.c. */
#ifndef DEEM_BENCH_H
#define DEEM_BENCH_H

#include <deem/deem.h>
#include <stdatomic.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct bench_options {
    size_t rounds;
    bool profile;  /* run only the library, and no round to warm up */
    bool all_sets; /* run the slower instruction sets too */
} bench_options;

/* --- Contests --- */

typedef struct bench_round {
    double seconds; /* for one unit of work, such as one tick of one agent */
    uint64_t checksum;
} bench_round;

typedef struct bench_side {
    const char *label;
    const char *suffix; /* added to the contest's name on this side's line; NULL for none */
    void *state;
    bench_round (*play)(void *state);
} bench_side;

enum {
    BENCH_MAX_SIDES = 4,
    BENCH_MAX_ROUNDS = 999
};

/* The first side is the one that the others are measured against. */
typedef struct bench_contest {
    const char *name;
    const char *unit;  /* "agent" */
    uint64_t checksum; /* that every round must give; 0 for whatever the first side gives */
    bench_side sides[BENCH_MAX_SIDES];
    size_t side_count;
} bench_contest;

void bench_enter(bench_contest *contest, bench_side side);

/* After a round to warm up, unless it is profiling, plays the sides in turn, and prints a line for
   each but the first, with the median of how many times as fast it was. Exits if a checksum is
   wrong. */
void bench_play(const bench_options *options, const bench_contest *contest);

/* Of values[i] / divisors[i], or with no divisors of the values themselves. */
double bench_median(const double *values, const double *divisors, size_t count);

/* The instruction sets worth a side of their own, the best first. */
typedef struct bench_set {
    deem_instruction_set instructions;
    const char *suffix;
} bench_set;

/* Fills up to BENCH_MAX_SIDES - 1 and returns how many. */
size_t bench_sets(const bench_options *options, bench_set *sets);

/* --- Setting up; each exits with a message if it fails --- */

/* Counts what passes through `allocator`. It must not move once initialised. */
typedef struct bench_memory {
    deem_allocator allocator;
    atomic_size_t calls;
    atomic_size_t live_bytes;
    size_t most_bytes; /* an allocation that would pass this fails; at first there is no limit */
} bench_memory;

void bench_memory_init(bench_memory *memory);

/* `config` needs no size. The reasoner knows the action "idle", which runs for ever. */
deem_reasoner *bench_reasoner(deem_config config);

/* A model's text, written with ' for ". Zeroed, it is empty. */
typedef struct bench_text {
    char *bytes;
    size_t length, room;
} bench_text;

#if defined(__GNUC__)
__attribute__((format(printf, 2, 3)))
#endif
void bench_write(bench_text *text, const char *format, ...);

/* Loads the text, and frees it. */
void bench_load(deem_reasoner *reasoner, bench_text *text);

deem_agent bench_agent(deem_reasoner *reasoner, const char *profile, void *user);

/* Agents whose user pointers are `stride` bytes apart. The caller frees the array. */
deem_agent *bench_agents(deem_reasoner *reasoner, const char *profile, void *users, size_t stride,
                         size_t count);

/* What the agent is running, which must be something. */
deem_activity bench_activity(deem_reasoner *reasoner, deem_agent agent);

void bench_require(const deem_reasoner *reasoner, deem_result result);
_Noreturn void bench_fail(const char *what, const char *why);
void *bench_zeroed(size_t count, size_t size);

/* The seconds for which this thread has run, which leaves out the time that others had its core. */
double bench_now(void);

/* The seconds since bench_now() gave `start`, less what it costs to read the clock. */
double bench_since(double start);

/* Seconds on a steady clock, for work on several threads. */
double bench_wall_clock(void);

/* The source of every workload's numbers. */
static inline uint32_t bench_mix(uint32_t x) {
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}

static inline float bench_unit(size_t index) {
    return (float)(bench_mix((uint32_t)index) >> 8) * 0x1p-24F;
}

/* --- The benchmarks; each prints lines that begin with `name` --- */

void bench_skirmish(const bench_options *options, const char *name);
void bench_skirmish_13(const bench_options *options, const char *name);
void bench_skirmish_formulas(const bench_options *options, const char *name);
void bench_skirmish_decisions(const bench_options *options, const char *name);
void bench_skirmish_13_decisions(const bench_options *options, const char *name);
void bench_targets_bulk(const bench_options *options, const char *name);
void bench_targets_unshared(const bench_options *options, const char *name);
void bench_targets_values(const bench_options *options, const char *name);
void bench_needs_columns(const bench_options *options, const char *name);
void bench_needs_moving(const bench_options *options, const char *name);
void bench_needs_boards(const bench_options *options, const char *name);
void bench_needs_single(const bench_options *options, const char *name);
void bench_needs_single_inputs(const bench_options *options, const char *name);
void bench_cover(const bench_options *options, const char *name);
void bench_squad(const bench_options *options, const char *name);
void bench_squad_reactive(const bench_options *options, const char *name);
void bench_squad_bytes(const bench_options *options, const char *name);
void bench_snapshot(const bench_options *options, const char *name);
void bench_threads(const bench_options *options, const char *name);
void bench_growth(const bench_options *options, const char *name);
void bench_scale_agents(const bench_options *options, const char *name);
void bench_scale_contexts(const bench_options *options, const char *name);
void bench_allocations(const bench_options *options, const char *name);
void bench_cost_cooldowns(const bench_options *options, const char *name);
void bench_cost_failures(const bench_options *options, const char *name);
void bench_cost_parents(const bench_options *options, const char *name);
void bench_cost_sources(const bench_options *options, const char *name);
void bench_cost_keys(const bench_options *options, const char *name);
void bench_cost_keys_memory(const bench_options *options, const char *name);
void bench_cost_claims(const bench_options *options, const char *name);
void bench_cost_survivors(const bench_options *options, const char *name);
void bench_cost_old_keys(const bench_options *options, const char *name);
void bench_cost_burst(const bench_options *options, const char *name);
void bench_arena(const bench_options *options, const char *name);

#endif
