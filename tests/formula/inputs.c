/* Named inputs, the inputs that deem supplies, and how often the game is asked. */
#include "suites.h"

#include <string.h>

/* 0 if the candidate is not eligible. */
static float score_of(deem_agent agent, const char *option, uint64_t id) {
    const deem_ranking *ranking = deem_query(game, agent, NULL, SIZE_MAX);
    REQUIRE_MSG(ranking, "%s", deem_error_text(game));
    for (size_t i = 0; i < ranking->count; i++) {
        const deem_candidate *each = ranking->candidates[i];
        if (strcmp(each->option, option) == 0 && each->context_id == id) {
            return each->score;
        }
    }
    return 0;
}

START_TEST(an_operand_is_asked_once_however_many_formulas_read_it) {
    LOAD_JSON(game,
              "{'inputs': {'half': '= stat / 14'}, 'profiles': {'p': {'options': ["
              " {'name': 'idle', 'considerations': [{'input': 'half'}, {'input': 'stat'}]},"
              " {'name': 'a', 'blueprint': 'foe', 'behavior': 'idle', 'weight': '= half * cheap'},"
              " {'name': 'b', 'blueprint': 'foe', 'behavior': 'idle', 'rank': '= stat < 0',"
              "  'require': [{'input': '= cheap + stat > 0 and context.team != 16777217'}]}]}}}");
    for (size_t agents = 1; agents <= 3; agents++) {
        deem_agent_create(game, "p", NULL);
        stat_calls = cheap_calls = 0;
        REQUIRE_OK(game, deem_tick(game, 1));
        ck_assert_uint_eq(stat_calls, agents);
        ck_assert_uint_eq(cheap_calls, 3 * agents);
    }
}
END_TEST

START_TEST(a_costly_operand_is_asked_only_where_it_is_needed_and_could_win) {
    LOAD_JSON(game, "{'profiles': {'p': {'options': [{'blueprint': 'foe', 'behavior': 'idle',"
                    " 'weight': '= context.size',"
                    " 'require': [{'input': '= context.size < 3 and costly + costly > 0'}]}]}}}");
    deem_agent agent = deem_agent_create(game, "p", NULL);
    REQUIRE_OK(game, deem_tick(game, 1));
    ck_assert_uint_eq(activity_of(game, agent).context_id, 2);
    ck_assert_uint_eq(costly_calls, 1);
}
END_TEST

static float read_own_name(const deem_call *call) {
    const char *name = "";
    (void)deem_call_get_string(call, deem_key_of("deem/input"), &name);
    return (float)strlen(name);
}

static void read_plus_column(const deem_column *column, float *values) {
    for (size_t row = 0; row < column->count; row++) {
        (void)deem_call_get_float(deem_column_call(column, row), deem_key_of("plus"), &values[row]);
    }
}

START_TEST(every_kind_of_callback_reads_a_named_inputs_args_first) {
    REQUIRE_OK(game, deem_add_input(game, &(deem_input){DEEM_SIZE(deem_input), "column",
                                                        .read_column = read_plus_column}));
    REQUIRE_OK(game, deem_add_input(game, &(deem_input){DEEM_SIZE(deem_input), "name",
                                                        .read = read_own_name}));
    LOAD_JSON(
        game,
        "{'inputs': {'a': {'input': 'cheap', 'args': {'plus': 10}},"
        " 'b': {'input': 'same', 'args': {'plus': 200}}, 'same': {'input': 'stat'},"
        " 'c': {'input': 'column', 'args': {'plus': 3000}},"
        " 'd': {'input': 'costly', 'args': {'plus': 4}},"
        " 'e': {'input': 'costly_stat', 'args': {'plus': 5}},"
        " 'four': {'input': 'name', 'args': {}},"
        " 'right': '= d == cheap - 96 and e == 12 and four == 4 and name == 0'},"
        " 'profiles': {'p': {'options': [{'blueprint': 'foe', 'args': {'plus': 100},"
        "  'weight': '= a + b + c', 'require': [{'input': 'right'}], 'behavior': {'sequence': ["
        "   {'check': '= right and a + b + c == 3220'}, 'idle']}}]}}}");
    deem_agent agent = deem_agent_create(game, "p", NULL);
    ck_assert_float_eq(score_of(agent, "foe", 1), 11 + 207 + 3000);
    REQUIRE_OK(game, deem_tick(game, 1));
    ck_assert_uint_eq(activity_of(game, agent).context_id, 3);
}
END_TEST

START_TEST(an_options_args_lie_beneath_each_context_with_their_types) {
    LOAD_JSON(game, "{'profiles': {'p': {'options': [{'blueprint': 'foe', 'behavior': 'idle',"
                    " 'args': {'home': [1, 4, 0], 'size': 9, 'side': 16777217},"
                    " 'weight': '= distance(context.home, context.at) * context.size',"
                    " 'require': [{'input': '= context.side != 16777216'}]}]}}}");
    ck_assert_float_eq(score_of(deem_agent_create(game, "p", NULL), "foe", 1), 4);
}
END_TEST

START_TEST(an_input_that_is_registered_under_a_formulas_text_wins) {
    REQUIRE_OK(game, deem_add_input(game, &(deem_input){DEEM_SIZE(deem_input), "= 1 + 1",
                                                        .read = read_own_name}));
    REQUIRE_OK(game, try_formula("= 1 + 1"));
    ck_assert_float_eq(score_of(deem_agent_create(game, "p", NULL), "idle", 0), 0);
}
END_TEST

START_TEST(time_alive_is_the_agents_own_clock) {
    LOAD_JSON(game,
              "{'profiles': {'p': {'options': [{'name': 'idle', 'weight': '= time.alive'}]}}}");
    deem_agent first = deem_agent_create(game, "p", NULL);
    REQUIRE_OK(game, deem_tick(game, 2));
    ck_assert_str_eq(activity_of(game, first).option, "idle");
    deem_agent second = deem_agent_create(game, "p", NULL);
    REQUIRE_OK(game, deem_tick(game, 0.5));
    ck_assert_float_eq(score_of(first, "idle", 0), 2.5F);
    ck_assert_float_eq(score_of(second, "idle", 0), 0.5F);
}
END_TEST

START_TEST(a_suspended_candidate_is_current_until_it_expires) {
    LOAD_JSON(game, "{'profiles': {'p': {'options': ["
                    " {'blueprint': 'foe', 'behavior': 'idle', 'resume': 2,"
                    "  'weight': '= context.size + 10 * candidate.current'},"
                    " {'name': 'idle', 'rank': 1, 'require': [{'input': '= time.alive > 1'}]}]}}}");
    deem_agent agent = deem_agent_create(game, "p", NULL);
    const float scores[] = {13, 13, 13, 3};
    ck_assert_float_eq(score_of(agent, "foe", 3), 3);
    for (size_t i = 0; i < COUNT_OF(scores); i++) {
        REQUIRE_OK(game, deem_tick(game, 1));
        ck_assert_float_eq(score_of(agent, "foe", 3), scores[i]);
        ck_assert_float_eq(score_of(agent, "foe", 2), 2);
    }
}
END_TEST

START_TEST(a_reload_of_a_named_input_or_its_curve_reaches_those_that_use_it) {
    const char *const parts[] = {"{'inputs': {'x': '= curve(\\u0027c\\u0027, 0) * 2'},"
                                 " 'curves': {'c': {'type': 'constant', 'value': 0.5}}}",
                                 "{'inputs': {'x': '= curve(\\u0027c\\u0027, 0) * 4'},"
                                 " 'curves': {'c': {'type': 'constant', 'value': 0.5}}}",
                                 "{'inputs': {'x': '= curve(\\u0027c\\u0027, 0) * 4'},"
                                 " 'curves': {'c': {'type': 'constant', 'value': 0.75}}}"};
    REQUIRE_OK(game, try_load_json(game, "part.json", parts[0]));
    LOAD_JSON(game, "{'profiles': {'p': {'options': [{'name': 'idle', 'weight': '= x'}]}}}");
    deem_agent agent = deem_agent_create(game, "p", NULL);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        REQUIRE_OK(game, try_load_json(game, "part.json", parts[i]));
        REQUIRE_OK(game, deem_tick(game, 1));
        ck_assert_float_eq(score_of(agent, "idle", 0), (float)i + 1);
    }
}
END_TEST

static event_log logged;

static void keep_message(void *user, const char *message) {
    event_log_add(user, "%s", strstr(message, "its input"));
}

START_TEST(the_log_says_why_a_formula_has_no_value) {
    deem_reasoner *ai =
        deem_reasoner_create(&(deem_config){DEEM_SIZE(deem_config), &logged, .log = keep_message});
    add_idle_action(ai);
    LOAD_JSON(ai,
              "{'profiles': {'p': {'options': [{'name': 'idle', 'weight': '= agent.x / 0'}]}}}");
    deem_agent agent = deem_agent_create(ai, "p", NULL);
    REQUIRE_OK(ai, deem_tick(ai, 1));
    REQUIRE_EVENTS(&logged,
                   "its input \"= agent.x / 0\" has an operand that is missing; supply it, "
                   "or use otherwise()");
    LOAD_JSON(ai,
              "{'profiles': {'p': {'options': [{'name': 'idle', 'weight': '= agent.x + 1'}]}}}");
    deem_blackboard_set_string(deem_agent_blackboard(ai, agent), deem_key_of("x"), "1");
    REQUIRE_OK(ai, deem_tick(ai, 1));
    REQUIRE_EVENTS(&logged, "its input \"= agent.x + 1\" has no sound value; look for 0 / 0, or an "
                            "operand that is NaN or of the wrong type");
    deem_reasoner_destroy(ai);
}
END_TEST

void add_input_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "inputs");
    tcase_add_test(tests, an_operand_is_asked_once_however_many_formulas_read_it);
    tcase_add_test(tests, a_costly_operand_is_asked_only_where_it_is_needed_and_could_win);
    tcase_add_test(tests, every_kind_of_callback_reads_a_named_inputs_args_first);
    tcase_add_test(tests, an_options_args_lie_beneath_each_context_with_their_types);
    tcase_add_test(tests, an_input_that_is_registered_under_a_formulas_text_wins);
    tcase_add_test(tests, the_log_says_why_a_formula_has_no_value);
    tcase_add_test(tests, time_alive_is_the_agents_own_clock);
    tcase_add_test(tests, a_suspended_candidate_is_current_until_it_expires);
    tcase_add_test(tests, a_reload_of_a_named_input_or_its_curve_reaches_those_that_use_it);
}
