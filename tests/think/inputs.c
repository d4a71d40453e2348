#include "suites.h"

#include <math.h>

#define SCORED_BY(input)                                                                           \
    "{'profiles': {'p': {'options': [{'blueprint': 'get', 'considerations': [{'input': "           \
    "'context.v'}, " input "]}, {'name': 'idle', 'weight': 0.01}]}}}"

static size_t asks;
static float answers[MAX_THINGS];

static float answer(const deem_call *call) {
    asks++;
    return answers[call->context_id];
}

static void add_input(deem_input input) {
    input.size = sizeof input;
    input.name = "sight";
    asks = 0;
    REQUIRE_OK(the.ai, deem_add_input(the.ai, &input));
}

static float invert_worth(const deem_call *call) {
    float worth = NAN;
    REQUIRE(call->user == &the && deem_agent_exists(call->reasoner, call->agent));
    deem_call_get_float(call, KEY("v"), &worth);
    REQUIRE(worth == the.things[call->context_id].worth);
    return 1 - worth;
}

static void invert_worths(const deem_column *column, float *values) {
    for (size_t row = 0; row < column->count; row++) {
        const deem_call *call = deem_column_call(column, row);
        REQUIRE(call->agent.id == column->agents[row].id &&
                call->context_id == column->context_ids[row]);
        values[row] = invert_worth(call);
    }
    REQUIRE(deem_column_call(column, column->count) == NULL);
}

START_TEST(an_input_reads_the_context_singly_or_by_column_costly_or_not) {
    add_input((deem_input){.user = &the,
                           .read = _i & 1 ? invert_worth : NULL,
                           .read_column = _i & 1 ? NULL : invert_worths,
                           .costly = _i & 2});
    LOAD_JSON(the.ai, SCORED_BY("{'input': 'sight'}"));
    OFFER(0.9F, 0.5F, 0.2F);
    deem_agent first = create_agent("p");
    deem_agent second = create_agent("p");
    tick(1);
    REQUIRE_DOING(first, "get(1)");
    REQUIRE_DOING(second, "get(1)");
}
END_TEST

START_TEST(an_input_of_the_agent_alone_is_asked_once_for_all_its_candidates) {
    add_input((deem_input){.read = answer, .per_agent = true, .costly = _i});
    LOAD_JSON(the.ai, SCORED_BY("{'input': 'sight'}, {'input': 'sight', 'range': [0, 2]}"));
    OFFER(0.5F, 0.9F, 0.8F);
    answers[0] = 0.5F;
    deem_agent agent = create_agent("p");
    tick(1);
    REQUIRE_DOING(agent, "get(1)");
    REQUIRE(asks == 1);
}
END_TEST

START_TEST(a_costly_input_is_asked_best_bound_first_until_the_winner_is_certain) {
    add_input((deem_input){.read = answer, .costly = true});
    LOAD_JSON(the.ai, SCORED_BY("{'input': 'sight'}"));
    OFFER(0.1F, 0.7F, 0.9F, 0.8F, 0.95F, 0.3F);
    the.things[4].illegal = true;
    memcpy(answers, (const float[]){1, 1, 0, 0.9F, 1, 1}, 6 * sizeof(float));
    deem_agent agent = create_agent("p");
    tick(1);
    REQUIRE_DOING(agent, "get(3)");
    REQUIRE_MSG(asks == 2, "%zu asks", asks);
}
END_TEST

START_TEST(a_costly_input_is_not_asked_while_nothing_may_interrupt) {
    add_input((deem_input){.read = answer, .costly = true});
    LOAD_JSON(the.ai, SCORED_BY("{'input': 'sight'}"));
    OFFER(0.5F);
    answers[0] = 1;
    create_agent("p");
    tick(1);
    the.uninterruptible = true;
    tick(1);
    REQUIRE(asks == 1);
}
END_TEST

START_TEST(a_default_stands_in_for_missing_but_not_for_nan) {
    add_input((deem_input){.read = answer, .costly = _i});
    LOAD_JSON(the.ai, SCORED_BY("{'input': 'sight', 'default': 0.5}"));
    OFFER(0.9F, 0.8F, 0.3F);
    memcpy(answers, (const float[]){NAN, deem_input_missing(), 1}, 3 * sizeof(float));
    deem_agent agent = create_agent("p");
    tick(1);
    REQUIRE_DOING(agent, "get(1)");
    REQUIRE_TEXT(the.log.text, "its input \"sight\" is NaN");
}
END_TEST

START_TEST(an_agent_s_key_falls_back_to_its_squad_and_its_world) {
    LOAD_JSON(the.ai, SCORED_BY("{'input': 'agent.alarm'}"));
    OFFER(1);
    deem_agent world = create_agent(NULL);
    deem_agent squad = create_agent(NULL);
    deem_agent agent = create_agent("p");
    deem_blackboard_set_parent(deem_agent_blackboard(the.ai, squad),
                               deem_agent_blackboard(the.ai, world));
    deem_blackboard_set_parent(deem_agent_blackboard(the.ai, agent),
                               deem_agent_blackboard(the.ai, squad));
    set_float(world, "alarm", 1);
    tick(1);
    REQUIRE_DOING(agent, "get(0)");
    set_float(squad, "alarm", 0);
    tick(1);
    REQUIRE_DOING(agent, "idle(0)");
}
END_TEST

START_TEST(the_log_hears_once_of_each_option_and_unsound_input) {
    LOAD_JSON(the.ai, "{'profiles': {'p': {'options': [{'name': 'work', 'considerations': "
                      "[{'input': 'agent.zeal'}]}]}}}");
    for (int i = 0; i <= _i * 20; i++) {
        create_agent("p");
    }
    tick(1);
    tick(1);
    REQUIRE_EVENTS(&the.log,
                   "model.json:1:33: option \"work\" is not eligible for agent 1: its "
                   "input \"agent.zeal\" is missing; supply it, or write a \"default\" beside it");
}
END_TEST

START_TEST(a_query_tells_the_log_of_an_unsound_input_too) {
    LOAD_JSON(the.ai, SCORED_BY("{'input': 'agent.zeal'}"));
    OFFER(1);
    REQUIRE(deem_query(the.ai, create_agent(NULL), "p", 1) != NULL);
    REQUIRE_TEXT(the.log.text, "\"agent.zeal\" is missing");
}
END_TEST

#define ASKS_BESTS(option)                                                                         \
    "{'profiles': {'p': {'options': [{'name': 'idle', " option "}]},"                              \
    " 'a': {'options': [{'name': 'work', 'considerations': [{'input': 'agent.zeal'}]}]},"          \
    " 'b': {'options': [{'name': 'work', 'considerations': [{'input': 'agent.wit'}]}]},"           \
    " 'c': {'options': [{'name': 'work'}]}}}"
#define BESTS "'= best(\\u0027a\\u0027) + best(\\u0027b\\u0027) + best(\\u0027c\\u0027)'"

START_TEST(the_log_hears_of_unsound_inputs_under_every_best_of_a_formula) {
    LOAD_JSON(the.ai, _i ? ASKS_BESTS("'behavior': {'check': " BESTS "}")
                         : ASKS_BESTS("'require': [{'input': " BESTS "}]"));
    create_agent("p");
    for (int i = 0; i < 3; i++) {
        tick(1);
    }
    REQUIRE_TEXT(the.log.text, "\"agent.zeal\" is missing");
    REQUIRE_TEXT(the.log.text, "\"agent.wit\" is missing");
}
END_TEST

START_TEST(flips_are_sought_only_on_request) {
    LOAD_JSON(the.ai, GETTER("", ""));
    OFFER(0.5F, 0.4F);
    deem_agent agent = create_agent("p");
    REQUIRE(deem_explain(the.ai, agent, NULL, false)->flip_count == 0);
    REQUIRE(deem_explain(the.ai, agent, NULL, true)->flip_count > 0);
}
END_TEST

START_TEST(time_since_ended_is_infinite_at_first_and_then_counts_up) {
    LOAD_JSON(the.ai,
              "{'profiles': {'p': {'options': [{'name': 'work', 'considerations': [{'input': "
              "'time.since_ended', 'range': [0, 10]}]}, {'name': 'idle', 'weight': 0.35}]}}}");
    deem_agent agent = create_agent("p");
    the.status = DEEM_SUCCESS;
    tick(1);
    REQUIRE_DOING(agent, "nothing");
    the.status = DEEM_RUNNING;
    tick(3);
    REQUIRE_DOING(agent, "idle(0)");
    tick(1);
    REQUIRE_DOING(agent, "work(0)");
}
END_TEST

void add_input_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "inputs");
    tcase_add_loop_test(tests, an_input_reads_the_context_singly_or_by_column_costly_or_not, 0, 4);
    tcase_add_loop_test(tests, an_input_of_the_agent_alone_is_asked_once_for_all_its_candidates, 0,
                        2);
    tcase_add_loop_test(tests, a_default_stands_in_for_missing_but_not_for_nan, 0, 2);
    tcase_add_loop_test(tests, the_log_hears_once_of_each_option_and_unsound_input, 0, 2);
    tcase_add_test(tests, a_costly_input_is_asked_best_bound_first_until_the_winner_is_certain);
    tcase_add_test(tests, a_costly_input_is_not_asked_while_nothing_may_interrupt);
    tcase_add_test(tests, an_agent_s_key_falls_back_to_its_squad_and_its_world);
    tcase_add_test(tests, a_query_tells_the_log_of_an_unsound_input_too);
    tcase_add_loop_test(tests, the_log_hears_of_unsound_inputs_under_every_best_of_a_formula, 0, 2);
    tcase_add_test(tests, flips_are_sought_only_on_request);
    tcase_add_test(tests, time_since_ended_is_infinite_at_first_and_then_counts_up);
}
