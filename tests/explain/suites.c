#include "suites.h"

void add_suites(SRunner *runner) {
    add_query_suite(runner);
    add_agreement_suite(runner);
    add_flip_suite(runner);
    add_sparing_suite(runner);
    add_foresight_suite(runner);
    add_trace_suite(runner);
    add_playtest_suite(runner);
    add_replay_suite(runner);
    add_memory_suite(runner);
}
