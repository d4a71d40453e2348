/* Values that the random formulas of properties.c do not reach. */
#include "suites.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static deem_agent create_typed_agent(void) {
    deem_agent agent = deem_agent_create(game, "p", NULL);
    deem_blackboard *board = deem_agent_blackboard(game, agent);
    deem_blackboard_set_id(board, deem_key_of("last"), UINT64_MAX);
    deem_blackboard_set_int(board, deem_key_of("minus"), -1);
    deem_blackboard_set_pointer(board, deem_key_of("pointer"), &game);
    deem_blackboard_set_bytes(board, deem_key_of("bytes"), "a", 2);
    deem_blackboard_set_float(board, deem_key_of("gr\xc3\xb6\xc3\x9f.e"), 3);
    return agent;
}

/* Both the columns and the single evaluator must agree with it. NaN stands for unsound. */
static void require_value(const char *formula, float expected) {
    REQUIRE_OK(game, try_formula(formula));
    deem_agent agent = create_typed_agent();
    float raw = deem_explain(game, agent, NULL, false)->candidates[0]->readings[0]->raw;
    REQUIRE_MSG(isnan(expected) ? isnan(raw) : raw == expected, "%.80s is %a, not %a", formula,
                (double)raw, (double)expected);
    REQUIRE_MSG(deem_query(game, agent, NULL, 1)->count == (!isnan(expected) && expected != 0),
                "%.80s", formula);
    deem_agent_destroy(game, agent);
}

START_TEST(literals_are_read_exactly) {
    require_value("=0e999999999999999999999", 0);
    require_value("= 1e-999999999999999999999", 0);
    require_value("= 3.4028235e38", 0x1.fffffep127F);
    require_value(repeated("= 0.", "0", 3000, "25e3001"), 2.5F);
    require_value(repeated("= 1", "0", 3000, "e-3000"), 1);
    require_value("= agent.last == 18446744073709551615", 1);
    require_value("= agent.last == 18446744073709551614", 0);
    require_value("= agent.last == 1844674407370955161.5e1", 1);
    require_value("= agent.minus == 18446744073709551615", 0);
    require_value("= agent.minus == agent.last", 0);
    require_value("= agent.minus == -1", 1);
    require_value("= 18446744073709551615 / 2", 0x1p63F);
    require_value("= 18446744073709551615", 0x1p64F);
    require_value("= 16777217 == 16777216", 0);
    require_value("= 16777217 + 0 == 16777216", 1);
    require_value("= '''' == ''''", 1);
    require_value("= 'a, (b' != 'a, (b '", 1);
}
END_TEST

START_TEST(spaces_are_free_and_names_may_go_beyond_ascii) {
    require_value("=\tmin (\n4 ,\r2)", 2);
    require_value("=not(0)and(2)", 1);
    require_value("=agent.gr\xc3\xb6\xc3\x9f.e-1", 2);
    require_value("= min(0,5) + max(0,5)", 5);
}
END_TEST

START_TEST(pointers_and_bytes_are_present_but_cannot_be_compared) {
    require_value("= has(agent.pointer) + has(agent.bytes)", 2);
    require_value("= agent.pointer == agent.pointer", NAN);
    require_value("= agent.bytes == 'a'", NAN);
    require_value("= agent.last > 0", NAN);
}
END_TEST

START_TEST(a_formula_may_reach_each_limit) {
    require_value(repeated("=1", "+1", 2047, ""), 2048);
    require_value(repeated(repeated("=", "(", 64, "2"), ")", 64, ""), 2);
    require_value(repeated("=", "-", 64, "2"), 2);
    require_value(repeated("=max(1", ",1", 2000, ",2)"), 2);
    require_value(repeated(repeated("=", "0 or 1 and 0<1+1*if(0,0,", 64, "1"), ")", 64, ""), 1);
}
END_TEST

/* Each name but n0 is `before`, the previous name, and `after`. They are defined last first. */
static deem_result load_chain(const char *before, const char *after, size_t length) {
    deem_source *source = deem_source_create(game, "chain");
    for (size_t i = length + 1; i-- > 0;) {
        char text[64];
        snprintf(text, sizeof text, "n%zu", i);
        deem_source_begin(source, DEEM_ELEMENT_INPUT, text);
        snprintf(text, sizeof text, "= %sn%zu%s", before, i - 1, after);
        deem_source_set_string(source, "input", i > 0 ? text : "= stat");
        deem_source_end(source);
    }
    return deem_load_source(game, source);
}

START_TEST(a_chain_of_names_may_be_as_long_as_the_steps_allow) {
    REQUIRE_OK(game, load_chain("1 + ", "", 2047));
    require_value("= -n2047", -2054);
    ck_assert_int_eq(try_formula("= --n2047"), DEEM_ERROR_MODEL);
    REQUIRE_OK(game, load_chain("", "", 4095));
    require_value("n4095", 7);
    ck_assert_int_eq(load_chain("", "", 50000), DEEM_ERROR_MODEL);
    ck_assert_ptr_nonnull(strstr(deem_error_text(game), "more than 4096 steps"));
    ck_assert_ptr_null(deem_fault_at(game, 1));
}
END_TEST

static float last_drawn;

static bool note_draw(const deem_call *call) {
    return deem_blackboard_get_float(deem_agent_blackboard(call->reasoner, call->agent),
                                     deem_key_of("drawn"), &last_drawn) == DEEM_OK;
}

/* NaN if the draw is not sound. */
static float draw_with(deem_agent agent, float low, float high) {
    deem_blackboard *board = deem_agent_blackboard(game, agent);
    deem_blackboard_set_float(board, deem_key_of("low"), low);
    deem_blackboard_set_float(board, deem_key_of("high"), high);
    last_drawn = NAN;
    REQUIRE_OK(game, deem_agent_order(game, agent, deem_behavior_find(game, "draw"), 0, NULL));
    REQUIRE_OK(game, deem_tick(game, 1));
    return last_drawn;
}

START_TEST(random_is_even_and_stays_under_its_upper_bound) {
    REQUIRE_OK(game, deem_add_instant(
                         game, &(deem_instant){DEEM_SIZE(deem_instant), "note", .run = note_draw}));
    LOAD_JSON(game, "{'trees': {'draw': {'sequence': ["
                    " {'set': 'agent.drawn', 'to': '= random(agent.low, agent.high)'}, 'note']}}}");
    deem_agent agent = deem_agent_create(game, NULL, NULL);
    size_t quarters[4] = {0};
    for (size_t i = 0; i < 4000; i++) {
        /* There are just four floats in this range. */
        float drawn = draw_with(agent, 0x1p23F, 0x1p23F + 4) - 0x1p23F;
        REQUIRE(drawn >= 0 && drawn < 4);
        quarters[(size_t)drawn]++;
        REQUIRE(isfinite(draw_with(agent, -3e38F, 3e38F)));
        REQUIRE(draw_with(agent, -2e-30F, 0) < 0);
    }
    for (size_t i = 0; i < COUNT_OF(quarters); i++) {
        ck_assert_int_lt(abs((int)quarters[i] - 1000), 100);
    }
    ck_assert_float_eq(draw_with(agent, 3, 3), 3);
    ck_assert_float_nan(draw_with(agent, 3, 2));
    ck_assert_float_nan(draw_with(agent, 0, INFINITY));
    ck_assert_float_nan(draw_with(agent, -INFINITY, 0));
}
END_TEST

void add_value_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "values");
    tcase_add_test(tests, literals_are_read_exactly);
    tcase_add_test(tests, spaces_are_free_and_names_may_go_beyond_ascii);
    tcase_add_test(tests, pointers_and_bytes_are_present_but_cannot_be_compared);
    tcase_add_test(tests, a_formula_may_reach_each_limit);
    tcase_add_test(tests, a_chain_of_names_may_be_as_long_as_the_steps_allow);
    tcase_add_test(tests, random_is_even_and_stays_under_its_upper_bound);
}
