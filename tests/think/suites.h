#ifndef DEEM_TESTS_THINK_SUITES_H
#define DEEM_TESTS_THINK_SUITES_H

#include "support/support.h"

#include <string.h>

void add_context_suite(SRunner *runner);
void add_context_key_suite(SRunner *runner);
void add_input_suite(SRunner *runner);
void add_instance_suite(SRunner *runner);
void add_suspension_suite(SRunner *runner);
void add_claim_suite(SRunner *runner);
void add_parent_suite(SRunner *runner);
void add_rest_suite(SRunner *runner);
void add_commit_suite(SRunner *runner);
void add_best_suite(SRunner *runner);
void add_weighted_suite(SRunner *runner);
void add_schedule_suite(SRunner *runner);
void add_property_suite(SRunner *runner);
void add_factor_suite(SRunner *runner);
void add_legality_suite(SRunner *runner);
void add_neighbour_suite(SRunner *runner);
void add_duplicate_suite(SRunner *runner);
void add_chain_suite(SRunner *runner);
void add_extreme_suite(SRunner *runner);
void add_shortage_suite(SRunner *runner);
void add_footprint_suite(SRunner *runner);

#define KEY(name) deem_key_of(name)

enum {
    MAX_THINGS = 16
};

/* What the blueprint "get" offers: the contexts 0, 1, ... each with its worth as "v". */
typedef struct thing {
    float worth;
    bool hidden;
    bool illegal;
    bool refused;
} thing;

/* Each test of a suite made with add_game_suite() gets a fresh one, and fails if it leaks or if an
   instance is not ended. Its leaves are "get" and "work", which answer `status`, and "idle". */
typedef struct game {
    counting_allocator memory;
    deem_reasoner *ai;
    thing things[MAX_THINGS];
    size_t thing_count;
    deem_status status;
    bool uninterruptible;
    bool quiet; /* keeps `events` empty, for tests with many agents */
    event_log events;
    event_log log;
    size_t produced;
    size_t ended;
    size_t interrupted;
    int started; /* the context that "get" last started on */
} game;

extern game the;

TCase *add_game_suite(SRunner *runner, const char *name);
void offer_things(size_t count, const float *worths);
deem_agent create_agent(const char *profile);
void set_float(deem_agent agent, const char *key, float value);
void tick(double dt);

/* "get(2)", "idle(0)", or "nothing". Good until the next call. */
const char *doing(deem_reasoner *ai, deem_agent agent);

#define OFFER(...)                                                                                 \
    offer_things(COUNT_OF(((const float[]){__VA_ARGS__})), (const float[]){__VA_ARGS__})
#define REQUIRE_DOING(agent, label)                                                                \
    REQUIRE_MSG(strcmp(doing(the.ai, agent), label) == 0, "it is doing %s, not %s",                \
                doing(the.ai, agent), label)
#define REQUIRE_TEXT(text, part) REQUIRE_MSG(strstr(text, part), "no \"%s\" in: %s", part, text)

#define GET_THEN_IDLE                                                                              \
    " 'blueprint': 'get', 'considerations': [{'input': 'context.v'}]},"                            \
    "{'name': 'idle', 'weight': 0.01}"

/* A model whose one profile, "p", has these keys, "get" with these keys, and then "idle". */
#define GETTER(profile_keys, option_keys)                                                          \
    "{'claims': {'one': 1, 'two': 2}, 'profiles': {'p': {" profile_keys                            \
    " 'options': [{" option_keys GET_THEN_IDLE "]}}}"

#endif
