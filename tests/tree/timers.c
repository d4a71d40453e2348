#include "stage.h"
#include <string.h>

enum {
    WEEK = 7 * 24 * 60 * 60
};

static int ticks_until_the_order_ends(double dt) {
    int ticks = 0;
    for (event_log_clear(&stage.events); stage.events.length == 0 && ticks < 1000; ticks++) {
        REQUIRE_OK(stage.ai, deem_tick(stage.ai, dt));
    }
    return ticks;
}

START_TEST(a_wait_counts_from_its_first_tick_each_time) {
    run_tree("{'repeat': {'sequence': [{'wait': 2}, 'x?']}}");
    TICK_BY(50, "");
    TICK("");
    TICK("x?");
    TICK("");
    TICK("x?");
}
END_TEST

START_TEST(no_time_is_over_at_once) {
    run_tree("{'sequence': [{'wait': 0}, 'x?', {'timeout': 'a', 'seconds': 0}]}");
    TICK_BY(0, "x?, end failure");
}
END_TEST

START_TEST(a_second_is_a_whole_number_of_frames_even_after_a_week) {
    static const struct {
        double dt;
        int frames;
    } rates[] = {{1 / 30.0, 30}, {1 / 60.0F, 60}, {0.02F, 50}, {1 / 144.0F, 144}};
    static const char *const trees[] = {"{'wait': 1}", "{'timeout': {'wait': 9}, 'seconds': 1}"};
    for (int week = 0; week < 2; week++) {
        for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(trees); i++) {
            run_tree(trees[i % 2]);
            ck_assert_int_eq(ticks_until_the_order_ends(rates[i / 2].dt), 1 + rates[i / 2].frames);
        }
        REQUIRE_OK(stage.ai, deem_tick(stage.ai, WEEK));
    }
}
END_TEST

START_TEST(a_wait_is_exact_in_an_instance_that_is_a_week_old) {
    run_tree("{'sequence': [{'wait': 604800}, {'wait': 1}]}");
    TICK("");
    TICK_BY(WEEK, "");
    ck_assert_int_eq(ticks_until_the_order_ends(1 / 60.0F), 60);
}
END_TEST

START_TEST(a_timeout_stops_its_child_without_ticking_it) {
    run_tree("{'timeout': {'together': ['a', 'b']}, 'seconds': 2}");
    skip_tick();
    TICK("a, b");
    TICK("-a interrupted, -b interrupted, end failure");
}
END_TEST

START_TEST(a_timeout_passes_on_a_result_that_comes_in_time) {
    script("a", "RS");
    run_tree("{'timeout': 'a', 'seconds': 2}");
    skip_tick();
    TICK("a, -a success, end success");
}
END_TEST

START_TEST(waits_and_timeouts_stand_still_during_a_suspension) {
    run_as_option("{'timeout': {'sequence': [{'wait': 3}, 'a']}, 'seconds': 5}");
    TICK("");
    distract(true);
    TICK("+other, other");
    TICK_BY(100, "other");
    distract(false);
    TICK("-other interrupted");
    TICK("");
    TICK("+a, a");
    TICK("a");
    TICK("-a interrupted");
}
END_TEST

START_TEST(a_cooldown_follows_success_and_failure_alike) {
    script("x?", "SF");
    run_tree("{'together': [{'cooldown': 'x?', 'seconds': 2}]}");
    for (int round = 0; round < 3; round++) {
        TICK("x?");
        TICK("");
    }
}
END_TEST

START_TEST(a_cooldown_counts_from_the_end_of_its_child_and_outlives_the_instance) {
    script("a", "RS");
    run_tree("{'cooldown': 'a', 'seconds': 10}");
    skip_tick();
    TICK_BY(20, "a, -a success, end success");
    order(stage.agent, "t");
    TICK_BY(9, "end failure");
    order(stage.agent, "t");
    TICK("+a, a");
}
END_TEST

START_TEST(an_interruption_starts_no_cooldown) {
    run_tree("{'cooldown': 'a', 'seconds': 10}");
    skip_tick();
    order(stage.agent, "t");
    TICK("-a interrupted, end interrupted, +a, a");
}
END_TEST

START_TEST(an_agent_has_one_timer_for_each_written_node) {
    LOAD_JSON(stage.ai, "{'trees': {'shout': {'cooldown': 'x?', 'seconds': 5},"
                        " 't': {'together': ['shout', 'shout', {'cooldown': 'y?', 'seconds': 5},"
                        "                    {'cooldown': 'y?', 'seconds': 5}]}}}");
    order(stage.agent, "t");
    TICK("x?, y?, y?");
    order(deem_agent_create(stage.ai, NULL, NULL), "shout");
    TICK("x?, end success");
}
END_TEST

START_TEST(nested_cooldowns_all_start) {
    run_tree("{'together': [{'cooldown': {'cooldown': {'cooldown': {'cooldown': {'cooldown':"
             " {'cooldown': 'x?', 'seconds': 1}, 'seconds': 1}, 'seconds': 1}, 'seconds': 1},"
             " 'seconds': 1}, 'seconds': 3}]}");
    TICK("x?");
    TICK("");
    TICK("");
    TICK("x?");
}
END_TEST

START_TEST(a_cooldown_outlives_a_reload) {
    run_tree("{'cooldown': 'x?', 'seconds': 10}");
    skip_tick();
    run_tree("{'cooldown': 'x?', 'seconds': 10}");
    TICK("end failure");
}
END_TEST

START_TEST(a_cooldown_with_no_memory_for_its_timer_fails_without_ticking_its_child) {
    load_tree("{'cooldown': 'x?', 'seconds': 10}");
    deem_agent agents[4000];
    for (size_t i = 0; i < COUNT_OF(agents); i++) {
        agents[i] = deem_agent_create(stage.ai, NULL, NULL);
        order(agents[i], "t");
    }
    REQUIRE_OK(stage.ai, deem_tick_agents(stage.ai, agents, 1, 1));
    stage.memory.keep_failing = true;
    counting_allocator_fail(&stage.memory, 1);
    /* Holds on to what each order frees, so that the pool must run dry. */
    deem_result result = DEEM_OK;
    for (size_t i = 1; i < COUNT_OF(agents) && result == DEEM_OK; i++) {
        event_log_clear(&stage.events);
        order(agents[i - 1], "t");
        result = deem_tick_agents(stage.ai, &agents[i], 1, 1);
    }
    ck_assert_int_eq(result, DEEM_ERROR_MEMORY);
    REQUIRE_EVENTS(&stage.events, "end failure");
    for (size_t i = 0; i < COUNT_OF(agents); i++) {
        deem_agent_destroy(stage.ai, agents[i]);
        event_log_clear(&stage.events);
    }
}
END_TEST

START_TEST(the_formula_of_a_time_is_worked_out_once_as_its_node_starts) {
    set_number("t", 2);
    run_tree("{'sequence': [{'wait': '= agent.t'}, {'timeout': 'a', 'seconds': '= agent.t'}]}");
    TICK("");
    set_number("t", 1);
    TICK("");
    TICK("+a, a");
    set_number("t", 50);
    TICK("-a interrupted, end failure");
}
END_TEST

START_TEST(a_negative_time_is_none_and_an_infinite_one_never_ends) {
    run_tree("{'sequence': [{'wait': '= -3'}, 'x?', {'wait': '= 1 / 0'}]}");
    TICK("x?");
    save_stage();
    restore_stage();
    TICK_BY(1e12, "");
}
END_TEST

START_TEST(a_time_with_no_sound_value_fails_its_node_and_is_logged) {
    run_tree("{'selector': [{'wait': '= agent.gone'}, {'timeout': 'a', 'seconds': '= 0 / 0'}]}");
    TICK("end failure");
    ck_assert_ptr_nonnull(strstr(stage.messages.text, "= agent.gone"));
    ck_assert_ptr_nonnull(strstr(stage.messages.text, "= 0 / 0"));
}
END_TEST

START_TEST(a_cooldown_rests_only_after_the_result_that_it_names) {
    script("x?", "FFS");
    script("y?", "SSF");
    run_tree("{'together': [{'cooldown': 'x?', 'seconds': 9, 'after': 'success'},"
             " {'cooldown': 'y?', 'seconds': 9, 'after': 'failure'},"
             " {'cooldown': 'z?', 'seconds': 9, 'after': 'either'}]}");
    TICK("x?, y?, z?");
    TICK("x?, y?");
    TICK("x?, y?");
    TICK("");
}
END_TEST

START_TEST(the_formula_of_a_cooldown_is_worked_out_as_the_rest_begins) {
    script("a", "RS");
    run_tree("{'together': [{'cooldown': 'a', 'seconds': '= agent.rest'}]}");
    skip_tick();
    TICK("a, -a success");
    set_number("rest", 50);
    TICK("+a, a");
    set_number("rest", 2);
    TICK("a, -a success");
    set_number("rest", 0);
    save_stage();
    restore_stage();
    TICK("");
    TICK("+a, a");
}
END_TEST

void add_timer_suite(SRunner *runner) {
    TCase *tests = add_staged_suite(runner, "timers");
    tcase_add_test(tests, a_wait_counts_from_its_first_tick_each_time);
    tcase_add_test(tests, no_time_is_over_at_once);
    tcase_add_test(tests, a_second_is_a_whole_number_of_frames_even_after_a_week);
    tcase_add_test(tests, a_wait_is_exact_in_an_instance_that_is_a_week_old);
    tcase_add_test(tests, a_timeout_stops_its_child_without_ticking_it);
    tcase_add_test(tests, a_timeout_passes_on_a_result_that_comes_in_time);
    tcase_add_test(tests, waits_and_timeouts_stand_still_during_a_suspension);
    tcase_add_test(tests, a_cooldown_follows_success_and_failure_alike);
    tcase_add_test(tests, a_cooldown_counts_from_the_end_of_its_child_and_outlives_the_instance);
    tcase_add_test(tests, an_interruption_starts_no_cooldown);
    tcase_add_test(tests, an_agent_has_one_timer_for_each_written_node);
    tcase_add_test(tests, nested_cooldowns_all_start);
    tcase_add_test(tests, a_cooldown_outlives_a_reload);
    tcase_add_test(tests, a_cooldown_with_no_memory_for_its_timer_fails_without_ticking_its_child);
    tcase_add_test(tests, the_formula_of_a_time_is_worked_out_once_as_its_node_starts);
    tcase_add_test(tests, a_negative_time_is_none_and_an_infinite_one_never_ends);
    tcase_add_test(tests, a_time_with_no_sound_value_fails_its_node_and_is_logged);
    tcase_add_test(tests, a_cooldown_rests_only_after_the_result_that_it_names);
    tcase_add_test(tests, the_formula_of_a_cooldown_is_worked_out_as_the_rest_begins);
}
