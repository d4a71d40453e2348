/* How the cost of targets-bulk follows the threads, the agents and the contexts. */
#include "targets.h"
#include <stdio.h>

static targets_setup with_agents(size_t agents) {
    return (targets_setup){.agents = agents, .targets = TARGETS_EACH, .producer = TARGETS_BULK};
}

/* Two virtual cores may be halves of one real one. The plain loop shows what this machine gives. */
static void play_threads_control(const bench_options *options, const char *name) {
    targets_setup setup = with_agents(10000);
    setup.wall_clock = true;
    bench_contest contest = {.name = name, .unit = "agent", .checksum = TARGETS_CHECKSUM};
    bench_enter(&contest, targets_baseline(setup));
    setup.config.thread_count = 2;
    bench_side split = targets_baseline(setup);
    split.label = "split over 2 threads";
    split.suffix = "-control";
    bench_enter(&contest, split);
    targets_play(options, &contest);
}

void bench_threads(const bench_options *options, const char *name) {
    targets_setup setup = with_agents(10000);
    setup.wall_clock = true;
    setup.think_only = true;
    bench_contest contest = {.name = name, .unit = "agent", .checksum = TARGETS_CHECKSUM};
    bench_enter(&contest, targets_library(setup, "1 thread", NULL));
    setup.config.thread_count = 2;
    bench_enter(&contest, targets_library(setup, "2 threads", NULL));
    targets_play(options, &contest);
    play_threads_control(options, name);
}

void bench_growth(const bench_options *options, const char *name) {
    bench_contest contest = {.name = name, .unit = "agent", .checksum = TARGETS_CHECKSUM};
    bench_enter(&contest, targets_library(with_agents(10000), "10,000 agents", NULL));
    bench_enter(&contest, targets_library(with_agents(100000), "100,000 agents", NULL));
    targets_play(options, &contest);
}

/* Against the plain loop at that same size. */
static void play_scaled(const bench_options *options, const char *name, const char *suffix,
                        targets_setup setup) {
    bench_contest contest = {.name = name, .unit = "agent"};
    contest.checksum = setup.targets == TARGETS_EACH ? TARGETS_CHECKSUM : 0;
    bench_enter(&contest, targets_baseline(setup));
    bench_enter(&contest, targets_library(setup, "deem", suffix));
    targets_play(options, &contest);
}

void bench_scale_agents(const bench_options *options, const char *name) {
    play_scaled(options, name, "-10", with_agents(10 * TARGETS_AGENTS));
    play_scaled(options, name, "-100", with_agents(100 * TARGETS_AGENTS));
}

void bench_scale_contexts(const bench_options *options, const char *name) {
    targets_setup setup = with_agents(TARGETS_AGENTS);
    setup.targets = 10 * TARGETS_EACH;
    play_scaled(options, name, "-10", setup);
    setup.targets = 100 * TARGETS_EACH;
    play_scaled(options, name, "-100", setup);
}

void bench_allocations(const bench_options *options, const char *name) {
    (void)options;
    bench_memory memory;
    bench_memory_init(&memory);
    targets_setup setup = with_agents(TARGETS_AGENTS);
    setup.config.allocator = &memory.allocator;
    bench_side side = targets_library(setup, "deem", NULL);
    side.play(side.state);
    size_t before = memory.calls;
    if (side.play(side.state).checksum != TARGETS_CHECKSUM) {
        bench_fail(name, "the checksum is wrong");
    }
    printf("%s %g  per warm tick of targets-bulk, in which nearly every agent switches\n", name,
           (double)(memory.calls - before) / TARGETS_FRAMES);
    targets_free(side);
}
