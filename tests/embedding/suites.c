#include "suites.h"

void add_suites(SRunner *runner) {
    add_float_mode_suite(runner);
    add_stack_suite(runner);
    add_worker_suite(runner);
}
