/* Tests that deem fits into a game's process: its stack, signals, forks and floating-point mode. */
#ifndef DEEM_TESTS_EMBEDDING_SUITES_H
#define DEEM_TESTS_EMBEDDING_SUITES_H

#include "support/support.h"

void add_dropping_suite(SRunner *runner);
void add_failing_suite(SRunner *runner);
void add_listing_suite(SRunner *runner);
void add_float_mode_suite(SRunner *runner);
void add_stack_suite(SRunner *runner);
void add_worker_suite(SRunner *runner);

#endif
