/* The random node. */
#include "stage.h"
#include <string.h>

/* Ticks a tree that logs one event a tick, and returns how often that was `event`. */
static int count_event(const char *event, int ticks) {
    int count = 0;
    for (int tick = 0; tick < ticks; tick++) {
        event_log_clear(&stage.events);
        REQUIRE_OK(stage.ai, deem_tick(stage.ai, 1));
        count += strcmp(stage.events.text, event) == 0;
    }
    event_log_clear(&stage.events);
    return count;
}

START_TEST(weights_of_three_to_one_draw_three_in_four) {
    run_tree("{'repeat': {'random': ['x?', 'y?'], 'weights': [3, 1]}}");
    ck_assert_double_eq_tol(count_event("x?", 100000), 75000, 1000);
}
END_TEST

START_TEST(every_child_is_drawn_by_its_share) {
    static const struct {
        const char *event;
        double share;
    } children[] = {{"w?", 0.1}, {"x?", 0}, {"y?", 0.6}, {"z?", 0.3}};
    set_number("w", 6);
    run_tree("{'repeat': {'random': ['w?', 'x?', 'y?', 'z?'], 'weights': [1, 0, '= agent.w', 3]}}");
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        ck_assert_double_eq_tol(count_event(children[i].event, 10000), children[i].share * 10000,
                                children[i].share > 0 ? 200 : 0.5);
    }
    run_tree("{'repeat': {'random': ['w?', 'x?', 'y?', 'z?']}}");
    ck_assert_double_eq_tol(count_event("z?", 10000), 2500, 200);
}
END_TEST

START_TEST(the_drawn_child_is_kept_to_its_end) {
    script("b", "RRF");
    set_number("a", 0);
    run_tree("{'random': ['a', 'b'], 'weights': ['= agent.a', '= not agent.a']}");
    TICK("+b, b");
    set_number("a", 1);
    TICK("b");
    TICK("b, -b failure, end failure");
}
END_TEST

START_TEST(a_weight_that_is_negative_infinite_or_unsound_counts_as_nothing) {
    run_tree("{'repeat': {'random': ['a', 'a', 'x?', 'a', 'a'],"
             " 'weights': ['= -1', '= 1 / 0', 0.001, '= 0 / 0', '= agent.missing']}}");
    ck_assert_int_eq(count_event("x?", 100), 100);
    run_tree("{'random': ['a', 'b'], 'weights': [0, '= -1']}");
    TICK("end interrupted, end failure");
}
END_TEST

START_TEST(a_rollback_draws_the_same_children_again) {
    script("a", "RS");
    run_tree(
        "{'repeat': {'random': ['a', 'x?', {'wait': '= random(0, 3)'}], 'weights': [3, 1, 1]}}");
    event_log first = {0};
    for (int round = 0; round < 20; round++) {
        skip_tick();
        save_stage();
        for (int pass = 0; pass < 2; pass++) {
            restore_stage();
            script("a", "RS");
            first = stage.events;
            event_log_clear(&stage.events);
            for (int tick = 0; tick < 50; tick++) {
                REQUIRE_OK(stage.ai, deem_tick(stage.ai, 1));
            }
        }
        REQUIRE(strstr(first.text, "x?") && strstr(first.text, "+a"));
        REQUIRE_EVENTS(&stage.events, first.text);
    }
}
END_TEST

void add_drawing_suite(SRunner *runner) {
    TCase *tests = add_staged_suite(runner, "drawing");
    tcase_add_test(tests, weights_of_three_to_one_draw_three_in_four);
    tcase_add_test(tests, every_child_is_drawn_by_its_share);
    tcase_add_test(tests, the_drawn_child_is_kept_to_its_end);
    tcase_add_test(tests, a_weight_that_is_negative_infinite_or_unsound_counts_as_nothing);
    tcase_add_test(tests, a_rollback_draws_the_same_children_again);
}
