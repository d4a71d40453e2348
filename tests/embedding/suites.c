#include "suites.h"

void add_suites(SRunner *runner) {
    add_dropping_suite(runner);
    add_failing_suite(runner);
    add_listing_suite(runner);
    add_float_mode_suite(runner);
    add_stack_suite(runner);
    add_worker_suite(runner);
}
