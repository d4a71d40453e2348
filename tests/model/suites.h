#ifndef DEEM_TESTS_MODEL_SUITES_H
#define DEEM_TESTS_MODEL_SUITES_H

#include "support/support.h"
#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void add_building_suite(SRunner *runner);
void add_misuse_suite(SRunner *runner);
void add_fault_suite(SRunner *runner);
void add_limit_suite(SRunner *runner);
void add_linking_suite(SRunner *runner);
void add_registering_suite(SRunner *runner);
void add_warning_suite(SRunner *runner);
void add_certainty_suite(SRunner *runner);
void add_describing_suite(SRunner *runner);
void add_program_suite(SRunner *runner);
void add_profile_suite(SRunner *runner);

/* Each test of a suite made this way gets `ai`, and fails if that leaks. It knows:
   - the actions "walk", which never ends, and "strike", which succeeds, and the instant "ready";
   - the blueprints "attack", with a near and a far context, and "rest", with no callbacks;
   - the inputs "luck", which is 0.5, and "sight", which is 0.25 and costly. */
TCase *add_game_suite(SRunner *runner, const char *name);
extern deem_reasoner *ai;
extern counting_allocator memory;
extern event_log events; /* the starts of actions, with any argument "pace" */

/* Makes `ai` anew, with a `resolve` hook or none. */
void restart_game(void (*resolve)(void *, deem_reasoner *, deem_name_kind, const char *));

deem_status walk_on(const deem_call *call);

/* Two names with one FNV-1a hash. */
#define TWIN "8yn0iYCKYHlIj4-BwPqk"
#define OTHER_TWIN "GReLUrM4wMqfg9yzV3KQ"

/* Requires as many faults or warnings as `expected` has lines, each of which is the start of one's
   message, with ' for ". */
#define REQUIRE_FAULTS(expected) require_faults_at(__FILE__, __LINE__, expected)
void require_faults_at(const char *file, int line, const char *expected);

#define REQUIRE_REFUSED(result, expected)                                                          \
    (REQUIRE((result) == DEEM_ERROR_MODEL), REQUIRE_FAULTS(expected))

/* The model's description, which is lent until the next call. */
const cJSON *describe_model(void);

/* Follows a path such as "profiles/0/name", which must lead somewhere. */
const cJSON *item_at(const cJSON *root, const char *path);

/* Compares an item, less all its places, with JSON that has ' for ". */
#define REQUIRE_JSON(item, expected) require_json_at(__FILE__, __LINE__, item, expected)
void require_json_at(const char *file, int line, const cJSON *item, const char *expected);

deem_agent create_agent(const char *profile);
void set_agent_number(deem_agent agent, const char *key, float value);

/* The best score among an option's candidates; it must have one. */
float score_of(deem_agent agent, const char *option);

/* Adds an element with one key. */
void add_with_number(deem_source *source, deem_element element, const char *subject,
                     const char *key, double value);
void add_with_string(deem_source *source, deem_element element, const char *subject,
                     const char *key, const char *value);

#endif
