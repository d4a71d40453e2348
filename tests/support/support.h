/* What every Check program shares. Run one by hand to see its failures; CK_RUN_SUITE=NAME picks a
   suite, and CK_FORK=no suits a debugger. */
#ifndef DEEM_TESTS_SUPPORT_H
#define DEEM_TESTS_SUPPORT_H

#include "base/compiler.h"
#include <deem/deem.h>
#include <stdatomic.h>

#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgnu-zero-variadic-macro-arguments"
#endif
#include <check.h>
#if defined(__clang__)
#pragma clang diagnostic pop
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Each program defines this, and main() calls it. */
void add_suites(SRunner *runner);

/* Adds a suite, and returns the case to give to tcase_add_test(). */
TCase *add_suite(SRunner *runner, const char *name);

_Noreturn void fail_test_at(const char *file, int line, const char *format, ...) DEEM_PRINTF(3, 4);

/* Check's assertions make a system call even when they hold. These cost nothing, so they suit loops
   and callbacks. */
#define REQUIRE_MSG(condition, ...)                                                                \
    ((condition) ? (void)0 : fail_test_at(__FILE__, __LINE__, __VA_ARGS__))
#define REQUIRE(condition) REQUIRE_MSG(condition, "%s", #condition)

/* Fails the test with the reasoner's error text unless the call gives DEEM_OK. */
#define REQUIRE_OK(reasoner, call) require_ok_at(__FILE__, __LINE__, reasoner, call)
void require_ok_at(const char *file, int line, const deem_reasoner *reasoner, deem_result result);

/* --- Models, written with ' for " --- */

/* The text with " for each '. The caller frees it. */
char *json_from(const char *text);

/* Loads the text as the source of that name. */
deem_result try_load_json(deem_reasoner *reasoner, const char *name, const char *text);

/* Loads the text as "model.json", or fails the test with the reasoner's error text. */
#define LOAD_JSON(reasoner, text) REQUIRE_OK(reasoner, try_load_json(reasoner, "model.json", text))

/* --- Memory --- */

/* Fails the test on a release of the wrong size, and fills new memory with rubbish. Any thread may
   use it. It must not move once initialised. */
typedef struct counting_allocator {
    deem_allocator allocator; /* the one to hand to deem */
    atomic_size_t calls;      /* to allocate, refused ones too */
    atomic_size_t refusals;
    atomic_size_t live_blocks;
    atomic_size_t live_bytes;
    size_t fail_at;    /* the value of `calls`, from 1, at which to refuse; 0 for never */
    bool keep_failing; /* refuses every later call too */
} counting_allocator;

void counting_allocator_init(counting_allocator *counter);

/* Refuses the `nth` call from now, counting from 1; 0 refuses none. Zeroes `refusals`. */
void counting_allocator_fail(counting_allocator *counter, size_t nth);

#define REQUIRE_NO_LEAKS(counter)                                                                  \
    REQUIRE_MSG((counter)->live_blocks == 0, "%zu bytes in %zu blocks were never released",        \
                (size_t)(counter)->live_bytes, (size_t)(counter)->live_blocks)

/* --- Random numbers; any value of `state` is a seed --- */

typedef struct random_source {
    uint64_t state;
} random_source;

uint64_t random_bits(random_source *source);
size_t random_below(random_source *source, size_t limit);
float random_between(random_source *source, float low, float high);
bool random_chance(random_source *source, double probability);

/* --- The processor --- */

/* Has it flush subnormals to zero, or not. False if it cannot. */
bool set_flushing(bool on);

/* --- The order of callbacks --- */

/* Events joined by ", ". Zeroed, it is empty. */
typedef struct event_log {
    size_t length;
    char text[8192];
} event_log;

void event_log_add(event_log *events, const char *format, ...) DEEM_PRINTF(2, 3);
void event_log_clear(event_log *events);

/* Compares what has been added with, say, "start walk, update walk", and empties the log. */
#define REQUIRE_EVENTS(events, expected) require_events_at(__FILE__, __LINE__, events, expected)
void require_events_at(const char *file, int line, event_log *events, const char *expected);

/* --- Files --- */

typedef struct test_path {
    char text[4096];
} test_path;

/* The full path of a file in the source tree:  source_path("curves/stock.json").text */
test_path source_path(const char *relative);

#endif
