#include "bench.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct benchmark {
    const char *name;
    void (*run)(const bench_options *options, const char *name);
    const char *summary;
} benchmark;

static const benchmark benchmarks[] = {
    {"skirmish", bench_skirmish, "200 agents of 10 profiles, with gates, cooldowns and a claim"},
    {"skirmish-13", bench_skirmish_13, "the same, each deciding in one tick of 13"},
    {"skirmish-formulas", bench_skirmish_formulas, "skirmish, with contexts in bulk and formulas"},
    {"skirmish-decisions", bench_skirmish_decisions, "how many skirmish makes, by a trace"},
    {"skirmish-13-decisions", bench_skirmish_13_decisions, "the same of skirmish-13"},
    {"targets-bulk", bench_targets_bulk, "4 blueprints score 16 targets, written in bulk"},
    {"targets-unshared", bench_targets_unshared, "the same, with a producer for each blueprint"},
    {"targets-values", bench_targets_values, "the same, from one producer, value by value"},
    {"needs-columns", bench_needs_columns, "8 options with no contexts, from column inputs"},
    {"needs-moving", bench_needs_moving, "the same, with new inputs in every tick"},
    {"needs-boards", bench_needs_boards, "needs-columns, but from agents' blackboards"},
    {"needs-single", bench_needs_single, "the same, ticking one agent a call"},
    {"needs-single-inputs", bench_needs_single_inputs, "one agent a call, with inputs from C"},
    {"cover", bench_cover, "calls of a costly input, among 4,096 contexts"},
    {"squad", bench_squad, "a tree of 33 nodes"},
    {"squad-reactive", bench_squad_reactive, "the same, reactive, with start and finish"},
    {"squad-bytes", bench_squad_bytes, "memory for each agent of squad"},
    {"snapshot", bench_snapshot, "microseconds to save, restore and hash 1,000 agents of squad"},
    {"threads", bench_threads, "think of targets-bulk on 2 threads, against 1"},
    {"growth", bench_growth, "targets-bulk with 100,000 agents, against 10,000"},
    {"scale-agents", bench_scale_agents, "targets-bulk with 10 and 100 times the agents"},
    {"scale-contexts", bench_scale_contexts, "targets-bulk with 10 and 100 times the contexts"},
    {"allocations", bench_allocations, "in warm ticks of targets-bulk"},
    {"cost-cooldowns", bench_cost_cooldowns,
     "a tick with 50 and 500 options that are cooling down"},
    {"cost-failures", bench_cost_failures, "a tick with 100 and 1,000 contexts that have failed"},
    {"cost-parents", bench_cost_parents, "saving 10,000 and 100,000 agents with parent boards"},
    {"cost-sources", bench_cost_sources, "loading 100 and 1,000 sources"},
    {"cost-keys", bench_cost_keys, "a tick of 2,000 and 20,000 contexts, each with its own key"},
    {"cost-keys-memory", bench_cost_keys_memory, "the memory that such a tick takes"},
    {"cost-claims", bench_cost_claims, "1,000 agents and items, without and with a claim"},
    {"cost-survivors", bench_cost_survivors, "a tick of 10 agents, left of 10 and of 1,000,000"},
    {"cost-old-keys", bench_cost_old_keys, "a tick long after 0 and 1,000 keys were last written"},
    {"cost-burst", bench_cost_burst, "memory after bursts of contexts, on 1 and 4 threads"},
    {"arena", bench_arena, "200 matches of the arena's veteran against a plain bot"},
};

static void print_usage(FILE *to) {
    fputs("usage: bench [--rounds N] [--profile] [--all-sets] [NAME...]\n\n"
          "Runs the named benchmarks, or all. Each result is a line that begins with a name and a\n"
          "figure, for most how many times as fast deem is as its baseline. The exit status is 1\n"
          "if a checksum is wrong, whatever the times.\n\n"
          "  --rounds N   how many timed rounds to take the median of (default 7)\n"
          "  --profile    play only deem's side, for just that many rounds with none to warm up\n"
          "  --all-sets   add a line for SSE2 and one for plain C\n\n",
          to);
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++) {
        fprintf(to, "  %-22s %s\n", benchmarks[i].name, benchmarks[i].summary);
    }
}

_Noreturn static void refuse(const char *why, const char *argument) {
    fprintf(stderr, "bench: %s \"%s\"\n\n", why, argument);
    print_usage(stderr);
    exit(2);
}

static size_t find_benchmark(const char *name) {
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++) {
        if (strcmp(benchmarks[i].name, name) == 0) {
            return i;
        }
    }
    refuse("there is no benchmark or option", name);
}

static size_t read_rounds(const char *text) {
    char *end = NULL;
    long rounds = strtol(text, &end, 10);
    if (*end || rounds < 1 || rounds > BENCH_MAX_ROUNDS) {
        refuse("--rounds needs a number from 1 to 999, not", text);
    }
    return (size_t)rounds;
}

int main(int argc, char **argv) {
    bench_options options = {.rounds = 7};
    bool chosen[COUNT_OF(benchmarks)] = {false};
    bool all = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            return 0;
        }
        if (strcmp(argv[i], "--profile") == 0) {
            options.profile = true;
        } else if (strcmp(argv[i], "--all-sets") == 0) {
            options.all_sets = true;
        } else if (strcmp(argv[i], "--rounds") == 0) {
            options.rounds = read_rounds(i + 1 < argc ? argv[++i] : "");
        } else {
            chosen[find_benchmark(argv[i])] = true;
            all = false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++) {
        if (all || chosen[i]) {
            benchmarks[i].run(&options, benchmarks[i].name);
            fflush(stdout);
        }
    }
    return 0;
}
