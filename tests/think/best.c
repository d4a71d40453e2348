/* The input best('PROFILE'), by which an option asks what an inner decision would find. */
#include "suites.h"

#define GET(keys) "{'blueprint': 'get', " keys " 'considerations': [{'input': 'context.v'}]}"

/* The one option of "asker" scores what best() finds in "inner". */
#define ASKER(asker_keys, inner_keys, inner_options)                                               \
    "{'claims': {'one': 1}, 'profiles': {"                                                         \
    " 'asker': {'options': [{'name': 'ask', 'behavior': {'decide': 'inner'}, " asker_keys          \
    "   'considerations': [{'input': '= best(\\u0027inner\\u0027)'}]}]},"                          \
    " 'inner': {" inner_keys " 'options': [" inner_options "]}}}"

static float best_for(deem_agent agent) {
    const deem_ranking *ranking = deem_explain(the.ai, agent, NULL, false);
    REQUIRE_MSG(ranking, "%s", deem_error_text(the.ai));
    return ranking->candidates[0]->readings[0]->raw;
}

START_TEST(best_is_the_highest_score_of_the_highest_rank_or_else_0) {
    LOAD_JSON(the.ai, ASKER("", "'threshold': 0.1,",
                            GET("") ", {'name': 'idle', 'weight': '= agent.w', 'rank': 1}"));
    deem_agent agent = create_agent("asker");
    set_float(agent, "w", 0);
    OFFER(0.5F, 0.75F, 0.0625F);
    ck_assert_float_eq(best_for(agent), 0.75F);
    the.things[1].illegal = true;
    ck_assert_float_eq(best_for(agent), 0.5F);
    set_float(agent, "w", 0.25F);
    ck_assert_float_eq(best_for(agent), 0.25F);
    set_float(agent, "w", 0);
    the.things[0].hidden = true;
    ck_assert_float_eq(best_for(agent), 0);
}
END_TEST

START_TEST(best_sees_the_keys_of_the_candidate_that_asks) {
    LOAD_JSON(the.ai, ASKER("'blueprint': 'get', 'args': {'half': 0.5},", "",
                            "{'name': 'idle', 'weight': '= context.v * context.half'}"));
    OFFER(0.5F, 0.75F);
    deem_agent agent = create_agent("asker");
    ck_assert_float_eq(best_for(agent), 0.375F);
    tick(1);
    REQUIRE_DOING(agent, "ask(1)");
}
END_TEST

START_TEST(best_counts_nothing_as_running_and_has_room_in_the_agents_own_claim) {
    LOAD_JSON(the.ai, ASKER("", "'persistence': 1,",
                            GET("'claim': 'one', 'weight': '= 1 + candidate.current',")));
    OFFER(0.25F, 0.125F);
    deem_agent holder = create_agent("asker");
    tick(1);
    ck_assert_int_eq(the.started, 0);
    ck_assert_float_eq(best_for(holder), 0.25F);
    ck_assert_float_eq(best_for(create_agent("asker")), 0.125F);
}
END_TEST

START_TEST(best_draws_nothing_and_changes_nothing) {
    LOAD_JSON(the.ai, ASKER("", "'select': 'weighted', 'cutoff': 0,", GET("'claim': 'one',")));
    OFFER(0.5F, 0.75F, 0.625F);
    deem_agent agent = create_agent("asker");
    uint64_t before = 0;
    uint64_t after = 1;
    REQUIRE_OK(the.ai, deem_reasoner_hash(the.ai, &before));
    for (int i = 0; i < 20; i++) {
        ck_assert_float_eq(best_for(agent), 0.75F);
    }
    REQUIRE_OK(the.ai, deem_reasoner_hash(the.ai, &after));
    ck_assert_uint_eq(after, before);
    REQUIRE_EVENTS(&the.events, "");
}
END_TEST

void add_best_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "best");
    tcase_add_test(tests, best_is_the_highest_score_of_the_highest_rank_or_else_0);
    tcase_add_test(tests, best_sees_the_keys_of_the_candidate_that_asks);
    tcase_add_test(tests, best_counts_nothing_as_running_and_has_room_in_the_agents_own_claim);
    tcase_add_test(tests, best_draws_nothing_and_changes_nothing);
}
