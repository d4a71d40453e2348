#ifndef DEEM_TESTS_TREE_SUITES_H
#define DEEM_TESTS_TREE_SUITES_H

#include "support/support.h"

void add_callback_suite(SRunner *runner);
void add_chaos_suite(SRunner *runner);
void add_composite_suite(SRunner *runner);
void add_decide_suite(SRunner *runner);
void add_drawing_suite(SRunner *runner);
void add_lasting_suite(SRunner *runner);
void add_value_suite(SRunner *runner);
void add_leaf_suite(SRunner *runner);
void add_order_suite(SRunner *runner);
void add_property_suite(SRunner *runner);
void add_timer_suite(SRunner *runner);
void add_inspection_suite(SRunner *runner);
void add_check_suite(SRunner *runner);
void add_state_suite(SRunner *runner);

#endif
