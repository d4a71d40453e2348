/* Handing values on, with `set` and `bind`. */
#include "stage.h"
#include <string.h>

static deem_blackboard *agent_board(void) {
    return deem_agent_blackboard(stage.ai, stage.agent);
}

START_TEST(set_writes_each_kind_of_value_and_every_number_as_a_float) {
    deem_blackboard_set_int(agent_board(), deem_key_of("count"), 7);
    deem_blackboard_set_id(agent_board(), deem_key_of("friend"), UINT64_MAX);
    run_tree("{'sequence': [{'set': 'agent.n', 'to': 3}, {'set': 'agent.m', 'to': '= agent.count'},"
             " {'set': 'agent.k', 'to': '= 4'}, {'set': 'agent.b', 'to': true},"
             " {'set': 'agent.s', 'to': 'hello'}, {'set': 'agent.s', 'to': '= agent.s'},"
             " {'set': 'agent.p', 'to': [1, 2, 3]}, {'set': 'agent.f', 'to': '= agent.friend'}]}");
    TICK("end success");
    ck_assert(get_number("n") == 3 && get_number("m") == 7 && get_number("k") == 4);
    bool truth = false;
    const char *text = "";
    deem_vec3 point = {0};
    uint64_t id = 0;
    deem_blackboard_get_bool(agent_board(), deem_key_of("b"), &truth);
    deem_blackboard_get_string(agent_board(), deem_key_of("s"), &text);
    deem_blackboard_get_vec3(agent_board(), deem_key_of("p"), &point);
    deem_blackboard_get_id(agent_board(), deem_key_of("f"), &id);
    ck_assert(truth && strcmp(text, "hello") == 0 && point.z == 3 && id == UINT64_MAX);
}
END_TEST

START_TEST(set_to_null_erases_and_succeeds_even_with_nothing_to_erase) {
    set_number("n", 1);
    run_tree("{'sequence': [{'set': 'agent.n', 'to': null}, {'set': 'agent.n', 'to': null},"
             " {'check': '= not has(agent.n)'}]}");
    TICK("end success");
}
END_TEST

START_TEST(set_with_no_sound_value_writes_nothing_and_fails) {
    set_number("n", 1);
    run_tree("{'selector': [{'set': 'agent.n', 'to': '= agent.gone'},"
             " {'set': 'agent.n', 'to': '= 0 / 0'}]}");
    TICK("end failure");
    ck_assert_float_eq(get_number("n"), 1);
    ck_assert_ptr_nonnull(strstr(stage.messages.text, "= agent.gone"));
}
END_TEST

START_TEST(set_writes_a_parameter_that_args_above_still_hide) {
    stage.watched = "n";
    LOAD_JSON(stage.ai, "{'trees': {'u': {'sequence': [{'set': 'context.n', 'to': 2}, 'x?']},"
                        " 't': {'sequence': [{'do': 'u', 'args': {'n': 1}}, 'y?']}}}");
    order(stage.agent, "t");
    TICK("x?=1, y?=2, end success=2");
}
END_TEST

START_TEST(bind_is_worked_out_in_each_tick_and_a_stop_sees_the_last_values) {
    stage.watched = "n";
    set_number("n", 1);
    run_as_option("{'timeout': {'do': 'a', 'bind': {'n': '= agent.n / 2'}}, 'seconds': 4}");
    TICK("+a=0.5, a=0.5");
    set_number("n", 4);
    TICK("a=2");
    set_number("n", 6);
    distract(true);
    TICK("-a suspended=2, +other, other");
    distract(false);
    TICK("-other interrupted, ++a=3, a=3");
    set_number("n", 8);
    save_stage();
    restore_stage();
    TICK_BY(9, "-a interrupted=3");
}
END_TEST

START_TEST(bind_sees_what_lies_above_and_lets_it_show_through) {
    stage.watched = "n";
    LOAD_JSON(stage.ai,
              "{'trees': {'t': {'do': 'u', 'args': {'n': 1, 'm': 10}}, 'u': {'sequence': ["
              " {'do': 'x?', 'bind': {'n': '= context.n + context.m'}, 'args': {'m': 0}},"
              " {'do': 'x?', 'bind': {'m': '= 0', 'n': '= context.m'}},"
              " {'do': 'x?', 'bind': {'n': '= agent.gone'}},"
              " {'do': 'v', 'bind': {'n': '= 5'}}]},"
              " 'v': {'sequence': ['y?', {'do': 'z?', 'bind': {'n': '= -context.n'}}]}}}");
    order(stage.agent, "t");
    TICK("x?=11, x?=10, x?=1, y?=5, z?=-5, end success");
}
END_TEST

static void require_bound_types(const deem_call *call) {
    deem_blackboard_set_string(agent_board(), deem_key_of("word"), "a longer word than before");
    const char *word = "";
    uint64_t id = 0;
    int64_t whole = 0;
    deem_call_get_string(call, deem_key_of("word"), &word);
    deem_call_get_id(call, deem_key_of("who"), &id);
    deem_call_get_int(call, deem_key_of("sum"), &whole);
    REQUIRE(strcmp(word, "hello") == 0 && id == UINT64_MAX && whole == 4);
    REQUIRE(deem_call_get_int(call, deem_key_of("n"), &whole) == DEEM_ERROR_WRONG_TYPE);
}

START_TEST(a_bound_input_keeps_its_type_and_a_whole_result_reads_as_args_do) {
    deem_blackboard_set_string(agent_board(), deem_key_of("word"), "hello");
    deem_blackboard_set_id(agent_board(), deem_key_of("who"), UINT64_MAX);
    set_number("n", 3);
    on_event("a", require_bound_types);
    run_tree("{'do': 'a', 'bind': {'word': '= agent.word', 'who': '= agent.who', 'n': '= agent.n',"
             " 'sum': '= agent.n + 1'}}");
    TICK("+a, a");
}
END_TEST

START_TEST(a_handover_finishes_the_old_action_with_its_own_bound_values) {
    stage.watched = "n";
    script("x?", "FS");
    run_tree("{'reactive': true, 'stop_first': true, 'selector': ["
             " {'sequence': ['x?', {'do': 'a', 'bind': {'n': '= 1'}}]},"
             " {'do': 'b', 'bind': {'n': '= 2'}}]}");
    skip_tick();
    TICK("x?, -b interrupted=2, +a=1, a=1");
}
END_TEST

void add_value_suite(SRunner *runner) {
    TCase *tests = add_staged_suite(runner, "value");
    tcase_add_test(tests, set_writes_each_kind_of_value_and_every_number_as_a_float);
    tcase_add_test(tests, set_to_null_erases_and_succeeds_even_with_nothing_to_erase);
    tcase_add_test(tests, set_with_no_sound_value_writes_nothing_and_fails);
    tcase_add_test(tests, set_writes_a_parameter_that_args_above_still_hide);
    tcase_add_test(tests, bind_is_worked_out_in_each_tick_and_a_stop_sees_the_last_values);
    tcase_add_test(tests, bind_sees_what_lies_above_and_lets_it_show_through);
    tcase_add_test(tests, a_bound_input_keeps_its_type_and_a_whole_result_reads_as_args_do);
    tcase_add_test(tests, a_handover_finishes_the_old_action_with_its_own_bound_values);
}
