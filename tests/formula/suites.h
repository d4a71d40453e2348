#ifndef DEEM_TESTS_FORMULA_SUITES_H
#define DEEM_TESTS_FORMULA_SUITES_H

#include "support/support.h"

void add_value_suite(SRunner *runner);
void add_input_suite(SRunner *runner);
void add_fault_suite(SRunner *runner);
void add_explaining_suite(SRunner *runner);
void add_property_suite(SRunner *runner);
void add_memory_suite(SRunner *runner);

/* Each test of a suite made this way gets a fresh reasoner, which knows these names:
   - the action "idle", which runs for ever;
   - the blueprint "foe", with the contexts 1, 2 and 3, whose `size` is their id, whose `team` is
     that as an int, and whose `at` is that far along x;
   - the inputs "cheap" and "costly", which are the id, and "stat" and "costly_stat", which are 7
     and per agent. Each adds any `plus` that it can read, and counts its calls. */
TCase *add_game_suite(SRunner *runner, const char *name);
extern deem_reasoner *game;
extern size_t cheap_calls, costly_calls, stat_calls;

/* Makes that reasoner by hand. False if memory is short. */
bool create_game(const deem_allocator *allocator);
void destroy_game(void);

void add_idle_action(deem_reasoner *reasoner);
deem_activity activity_of(deem_reasoner *reasoner, deem_agent agent);

/* Loads, from C, a profile "p" with one option that has the formula as a gate. */
deem_result try_formula(const char *formula);

/* Joins `count` copies of `middle` between the two ends. It is good until the next call. */
const char *repeated(const char *start, const char *middle, size_t count, const char *end);

#endif
