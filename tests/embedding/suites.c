#include "suites.h"

void add_suites(SRunner *runner) {
    add_stack_suite(runner);
    add_worker_suite(runner);
}
