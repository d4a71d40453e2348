#include "suites.h"

void add_suites(SRunner *runner) {
    add_composite_suite(runner);
    add_timer_suite(runner);
    add_check_suite(runner);
    add_drawing_suite(runner);
    add_lasting_suite(runner);
    add_value_suite(runner);
    add_decide_suite(runner);
    add_leaf_suite(runner);
    add_order_suite(runner);
    add_callback_suite(runner);
    add_inspection_suite(runner);
    add_property_suite(runner);
    add_chaos_suite(runner);
    add_state_suite(runner);
}
