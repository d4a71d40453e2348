#include "suites.h"

#include <math.h>

#define DRAWER(keys)                                                                               \
    "{'profiles': {'p': {'select': 'weighted'," keys                                               \
    " 'options': [{'blueprint': 'get', 'considerations': [{'input': 'context.v'}]}]}}}"

static uint64_t draw(deem_agent agent) {
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(the.ai, deem_tick_agents(the.ai, &agent, 1, 1));
    REQUIRE_OK(the.ai, deem_agent_activity(the.ai, agent, &activity));
    REQUIRE_OK(the.ai, deem_agent_interrupt(the.ai, agent));
    return activity.context_id;
}

static void require_shares(const char *model, int draws, const double *percents) {
    LOAD_JSON(the.ai, model);
    deem_agent agent = create_agent("p");
    size_t counts[MAX_THINGS] = {0};
    the.quiet = true;
    for (int i = 0; i < draws; i++) {
        counts[draw(agent)]++;
    }
    for (size_t i = 0; i < the.thing_count; i++) {
        double percent = 100.0 * (double)counts[i] / draws;
        REQUIRE_MSG(fabs(percent - percents[i]) <= (percents[i] > 0),
                    "%zu was drawn %g%% of the time", i, percent);
    }
}

START_TEST(candidates_are_drawn_in_proportion_to_their_scores) {
    OFFER(0.25F, 0.25F, 0.5F, 0);
    require_shares(DRAWER("'cutoff': 0,"), 100000, (const double[]){25, 25, 50, 0});
}
END_TEST

START_TEST(the_cutoff_keeps_a_score_that_just_reaches_it) {
    OFFER(0.25F, 0.24F, 0.5F);
    require_shares(DRAWER("'cutoff': 0.5,"), 30000, (const double[]){33.3, 0, 66.7});
}
END_TEST

START_TEST(top_keeps_the_best_and_breaks_ties_by_id) {
    OFFER(0.25F, 0.25F, 0.75F);
    require_shares(DRAWER("'cutoff': 0, 'top': 2,"), 30000, (const double[]){25, 0, 75});
}
END_TEST

/* Two bits for each of 32 draws. */
static uint64_t draws_of(deem_agent agent, deem_agent busybody) {
    uint64_t drawn = 0;
    for (int i = 0; i < 32; i++) {
        if (busybody.id) {
            draw(busybody);
            REQUIRE(deem_query(the.ai, agent, NULL, 3) && deem_explain(the.ai, agent, NULL, false));
        }
        drawn = drawn << 2 | draw(agent);
    }
    return drawn;
}

START_TEST(other_agents_and_queries_never_change_an_agent_s_draws) {
    LOAD_JSON(the.ai, DRAWER("'cutoff': 0,"));
    OFFER(1, 1, 1, 1);
    the.quiet = true;
    deem_agent agents[] = {create_agent("p"), create_agent("p"), create_agent("p"),
                           create_agent("p")};
    REQUIRE_OK(the.ai, deem_agent_set_seed(the.ai, agents[0], 5));
    REQUIRE_OK(the.ai, deem_agent_set_seed(the.ai, agents[1], 5));
    deem_agent nobody = {0};
    REQUIRE(draws_of(agents[0], nobody) == draws_of(agents[1], agents[2]));
    REQUIRE(draws_of(create_agent("p"), nobody) != draws_of(agents[3], nobody));
}
END_TEST

static double last_draw;

static bool draw_in_act(const deem_call *call) {
    REQUIRE(deem_call_random(call, NULL) == DEEM_ERROR_ARGUMENT);
    return deem_call_random(call, &last_draw) == DEEM_OK;
}

static float draw_in_think(const deem_call *call) {
    double untouched = 7;
    REQUIRE(deem_call_random(call, &untouched) == DEEM_ERROR_BUSY && untouched == 7);
    return 1;
}

START_TEST(a_leaf_draws_evenly_from_its_agents_stream_and_an_input_may_not) {
    REQUIRE_OK(the.ai,
               deem_add_instant(the.ai, &(deem_instant){DEEM_SIZE(deem_instant), .name = "toss",
                                                        .run = draw_in_act}));
    REQUIRE_OK(the.ai, deem_add_input(the.ai, &(deem_input){DEEM_SIZE(deem_input), .name = "cheat",
                                                            .read = draw_in_think}));
    LOAD_JSON(
        the.ai,
        "{'profiles': {'p': {'options': [{'name': 'toss', 'require': [{'input': 'cheat'}]}]}}}");
    deem_agent agent = create_agent("p");
    REQUIRE_OK(the.ai, deem_agent_set_seed(the.ai, agent, 5));
    tick(1);
    double first = last_draw;
    int low = 0;
    for (int step = 0; step < 4000; step++) {
        tick(1);
        REQUIRE(last_draw >= 0 && last_draw < 1);
        low += last_draw < 0.25;
    }
    REQUIRE_MSG(low > 900 && low < 1100, "%d draws were low", low);
    REQUIRE_OK(the.ai, deem_agent_set_seed(the.ai, agent, 5));
    tick(1);
    REQUIRE(last_draw == first);
}
END_TEST

void add_weighted_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "weighted");
    tcase_add_test(tests, candidates_are_drawn_in_proportion_to_their_scores);
    tcase_add_test(tests, the_cutoff_keeps_a_score_that_just_reaches_it);
    tcase_add_test(tests, top_keeps_the_best_and_breaks_ties_by_id);
    tcase_add_test(tests, other_agents_and_queries_never_change_an_agent_s_draws);
    tcase_add_test(tests, a_leaf_draws_evenly_from_its_agents_stream_and_an_input_may_not);
}
