/* What nodes keep from one of their runs to the next: a sequence's `memory`, and a wait's `carry`.
 */
#include "stage.h"

START_TEST(a_sequence_with_memory_goes_on_at_the_child_that_failed) {
    script("y?", "FFSS");
    run_tree("{'together': [{'sequence': ['x?', 'y?', 'z?'], 'memory': true}]}");
    TICK("x?, y?");
    TICK("y?");
    TICK("y?, z?");
    TICK("x?, y?, z?");
}
END_TEST

START_TEST(a_sequence_with_memory_goes_on_at_the_child_that_was_stopped) {
    script("alarm?", "FSF");
    run_tree("{'repeat': {'reactive': true, 'selector': ['alarm?',"
             " {'sequence': ['x?', {'sequence': ['y?', 'a']}], 'memory': true}]}}");
    TICK("alarm?, x?, y?, +a, a");
    TICK("alarm?, -a interrupted, alarm?, y?, +a, a");
}
END_TEST

START_TEST(memory_is_not_lost_to_what_runs_in_between) {
    script("y?", "FS");
    script("a", "RS");
    run_tree("{'repeat': {'ping_pong': [{'selector': ["
             " {'sequence': ['x?', 'y?', 'b'], 'memory': true},"
             " {'sequence': [{'timeout': 'a', 'seconds': 9}, {'wait': 1}]}]}]}}");
    TICK("x?, y?, +a, a");
    TICK("a, -a success");
    TICK("");
    TICK("y?, +b, b");
}
END_TEST

START_TEST(each_use_of_a_named_tree_and_each_instance_has_its_own_memory) {
    script("y?", "F");
    LOAD_JSON(stage.ai, "{'trees': {'m': {'sequence': ['x?', 'y?'], 'memory': true},"
                        " 't': {'retry': {'selector': ['m', 'm']}, 'times': 2}}}");
    for (int instance = 0; instance < 2; instance++) {
        order(stage.agent, "t");
        TICK("x?, y?, x?, y?");
        TICK("y?, y?, end failure");
    }
}
END_TEST

START_TEST(memory_outlasts_a_suspension_and_a_rollback) {
    script("y?", "F");
    run_as_option("{'retry': {'sequence': ['x?', 'y?'], 'memory': true}}");
    TICK("x?, y?");
    distract(true);
    skip_tick();
    save_stage();
    restore_stage();
    distract(false);
    TICK("-other interrupted, y?");
}
END_TEST

static int count_shots_in_a_minute(double rate, bool as_float) {
    run_tree("{'repeat': {'sequence': [{'set': 'agent.shots', 'to': '= agent.shots + 1'},"
             " {'wait': 0.12, 'carry': true}]}}");
    set_number("shots", 0);
    for (int frame = 0; frame < 60 * rate; frame++) {
        REQUIRE_OK(stage.ai, deem_tick(stage.ai, as_float ? (double)(float)(1 / rate) : 1 / rate));
    }
    return (int)get_number("shots");
}

START_TEST(a_carried_wait_fires_500_times_a_minute_at_any_frame_rate) {
    static const double rates[] = {10, 11, 12.5, 15, 20, 24, 25, 30, 50, 59, 60, 100, 144, 240};
    for (size_t i = 0; i < COUNT_OF(rates) * 2; i++) {
        int shots = count_shots_in_a_minute(rates[i / 2], i % 2);
        REQUIRE_MSG(shots == 500, "%d shots at %g frames a second", shots, rates[i / 2]);
    }
}
END_TEST

START_TEST(a_wait_carries_no_more_than_its_length) {
    run_tree("{'repeat': {'sequence': [{'wait': 2, 'carry': true}, 'x?']}}");
    TICK("");
    TICK_BY(100, "x?, x?");
    TICK("");
    TICK("x?");
}
END_TEST

START_TEST(a_wait_carries_into_the_next_tick_and_no_further) {
    script("a", "RSRRS");
    run_tree("{'repeat': {'sequence': [{'wait': 3, 'carry': true}, 'a']}}");
    TICK("");
    TICK_BY(4, "+a, a");
    TICK("a, -a success");
    TICK("+a, a");
    TICK_BY(0, "a");
    TICK("a, -a success");
    TICK_BY(2, "");
    TICK("+a, a");
}
END_TEST

START_TEST(a_wait_does_not_carry_over_a_suspension) {
    run_as_option("{'together': [{'sequence': [{'wait': 2, 'carry': true}, 'x?']}]}");
    TICK("");
    TICK_BY(3, "x?");
    distract(true);
    skip_tick();
    distract(false);
    TICK("-other interrupted");
    TICK("");
    TICK("x?");
}
END_TEST

void add_lasting_suite(SRunner *runner) {
    TCase *tests = add_staged_suite(runner, "lasting");
    tcase_add_test(tests, a_sequence_with_memory_goes_on_at_the_child_that_failed);
    tcase_add_test(tests, a_sequence_with_memory_goes_on_at_the_child_that_was_stopped);
    tcase_add_test(tests, memory_is_not_lost_to_what_runs_in_between);
    tcase_add_test(tests, each_use_of_a_named_tree_and_each_instance_has_its_own_memory);
    tcase_add_test(tests, memory_outlasts_a_suspension_and_a_rollback);
    tcase_add_test(tests, a_carried_wait_fires_500_times_a_minute_at_any_frame_rate);
    tcase_add_test(tests, a_wait_carries_no_more_than_its_length);
    tcase_add_test(tests, a_wait_carries_into_the_next_tick_and_no_further);
    tcase_add_test(tests, a_wait_does_not_carry_over_a_suspension);
}
