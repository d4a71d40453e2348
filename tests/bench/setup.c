#include "bench.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

_Noreturn void bench_fail(const char *what, const char *why) {
    fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(1);
}

void bench_require(const deem_reasoner *reasoner, deem_result result) {
    if (result != DEEM_OK) {
        bench_fail(deem_result_text(result), deem_error_text(reasoner));
    }
}

void *bench_zeroed(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        bench_fail("setting up", "out of memory");
    }
    return memory;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_now(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

/* Reading this clock is a system call, which would pad a short tick and so flatter the slower side.
   A second reading shows what it costs. */
double bench_since(double start) {
    double end = bench_now();
    double reading = bench_now() - end;
    return end - start > reading ? end - start - reading : end - start;
}

double bench_wall_clock(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static void *count_allocation(void *user, size_t bytes) {
    bench_memory *memory = user;
    if (bytes > memory->most_bytes || memory->live_bytes > memory->most_bytes - bytes) {
        return NULL;
    }
    memory->calls++;
    memory->live_bytes += bytes;
    return malloc(bytes);
}

static void count_release(void *user, void *block, size_t bytes) {
    bench_memory *memory = user;
    memory->live_bytes -= bytes;
    free(block);
}

void bench_memory_init(bench_memory *memory) {
    memory->allocator = (deem_allocator){DEEM_SIZE(deem_allocator), .allocate = count_allocation,
                                         .release = count_release, .user = memory};
    memory->most_bytes = SIZE_MAX;
    atomic_init(&memory->calls, 0);
    atomic_init(&memory->live_bytes, 0);
}

static deem_status idle(const deem_call *call) {
    (void)call;
    return DEEM_RUNNING;
}

/* Nothing in a benchmark should give the log a reason to speak. */
static void fail_on_log(void *user, const char *message) {
    (void)user;
    bench_fail("the log", message);
}

deem_reasoner *bench_reasoner(deem_config config) {
    config.size = sizeof config;
    config.log = fail_on_log;
    deem_reasoner *reasoner = deem_reasoner_create(&config);
    if (!reasoner) {
        bench_fail("setting up", "no reasoner");
    }
    const deem_action action = {DEEM_SIZE(deem_action), .name = "idle", .update = idle};
    bench_require(reasoner, deem_add_action(reasoner, &action));
    return reasoner;
}

void bench_write(bench_text *text, const char *format, ...) {
    enum {
        LONGEST_PIECE = 512
    };
    if (text->room - text->length < LONGEST_PIECE) {
        text->room = 2 * text->room + LONGEST_PIECE;
        char *bytes = realloc(text->bytes, text->room);
        if (!bytes) {
            bench_fail("setting up", "out of memory");
        }
        text->bytes = bytes;
    }
    va_list arguments;
    va_start(arguments, format);
    int written = vsnprintf(text->bytes + text->length, LONGEST_PIECE, format, arguments);
    va_end(arguments);
    if (written < 0 || written >= LONGEST_PIECE) {
        bench_fail("setting up", "a piece of the model's text is too long");
    }
    for (; written > 0; written--, text->length++) {
        if (text->bytes[text->length] == '\'') {
            text->bytes[text->length] = '"';
        }
    }
}

void bench_load(deem_reasoner *reasoner, bench_text *text) {
    bench_require(reasoner, deem_load_memory(reasoner, "bench.json", text->bytes, text->length));
    free(text->bytes);
    *text = (bench_text){0};
}

deem_agent bench_agent(deem_reasoner *reasoner, const char *profile, void *user) {
    deem_agent agent = deem_agent_create(reasoner, profile, user);
    if (agent.id == 0) {
        bench_fail("creating an agent", deem_error_text(reasoner));
    }
    return agent;
}

deem_agent *bench_agents(deem_reasoner *reasoner, const char *profile, void *users, size_t stride,
                         size_t count) {
    deem_agent *agents = bench_zeroed(count, sizeof *agents);
    for (size_t i = 0; i < count; i++) {
        agents[i] = bench_agent(reasoner, profile, (char *)users + i * stride);
    }
    return agents;
}

deem_activity bench_activity(deem_reasoner *reasoner, deem_agent agent) {
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    bench_require(reasoner, deem_agent_activity(reasoner, agent, &activity));
    if (!activity.running) {
        bench_fail("an agent", "it is running nothing");
    }
    return activity;
}
