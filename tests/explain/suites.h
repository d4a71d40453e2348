#ifndef DEEM_TESTS_EXPLAIN_SUITES_H
#define DEEM_TESTS_EXPLAIN_SUITES_H

#include "support/support.h"

void add_agreement_suite(SRunner *runner);
void add_flip_suite(SRunner *runner);
void add_foresight_suite(SRunner *runner);
void add_memory_suite(SRunner *runner);
void add_playtest_suite(SRunner *runner);
void add_query_suite(SRunner *runner);
void add_replay_suite(SRunner *runner);
void add_sparing_suite(SRunner *runner);
void add_trace_suite(SRunner *runner);

#endif
