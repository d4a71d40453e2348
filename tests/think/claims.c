#include "suites.h"

static size_t idle_starts;

static void count_idle_start(const deem_call *call) {
    (void)call;
    idle_starts++;
}

static deem_status keep_loitering(const deem_call *call) {
    (void)call;
    return DEEM_RUNNING;
}

static size_t count_holders(const deem_agent *agents, size_t count, uint64_t coin) {
    size_t holders = 0;
    for (size_t i = 0; i < count; i++) {
        deem_activity activity = {DEEM_SIZE(deem_activity)};
        REQUIRE_OK(the.ai, deem_agent_activity(the.ai, agents[i], &activity));
        holders += activity.blueprint && activity.context_id == coin;
    }
    return holders;
}

START_TEST(a_hundred_agents_never_hold_one_of_ten_coins_twice_and_the_rest_carry_on) {
    REQUIRE_OK(the.ai,
               deem_add_action(the.ai, &(deem_action){DEEM_SIZE(deem_action), .name = "loiter",
                                                      .update = keep_loitering,
                                                      .start = count_idle_start}));
    LOAD_JSON(the.ai, "{'claims': {'coin': 1}, 'profiles': {'p': {'options': [{'blueprint': 'get', "
                      "'claim': 'coin', 'considerations': [{'input': 'context.v'}]}, {'name': "
                      "'loiter', 'weight': 0.01}]}}}");
    deem_agent agents[100];
    for (size_t i = 0; i < COUNT_OF(agents); i++) {
        agents[i] = create_agent("p");
    }
    the.quiet = true;
    idle_starts = 0;
    tick(1);
    OFFER(1, 0.9F, 0.8F, 0.7F, 0.6F, 0.5F, 0.4F, 0.3F, 0.2F, 0.1F);
    for (int step = 0; step < 5; step++) {
        tick(1);
        for (uint64_t coin = 0; coin < 10; coin++) {
            REQUIRE(count_holders(agents, COUNT_OF(agents), coin) == 1);
        }
    }
    REQUIRE(idle_starts == 100 && the.produced == 10 && the.ended == 0);
}
END_TEST

START_TEST(a_claim_admits_as_many_as_it_says) {
    LOAD_JSON(the.ai, GETTER("", "'claim': 'two',"));
    OFFER(1);
    deem_agent agents[] = {create_agent("p"), create_agent("p"), create_agent("p")};
    tick(1);
    REQUIRE(count_holders(agents, 3, 0) == 2);
    REQUIRE_DOING(agents[2], "idle(0)");
}
END_TEST

#define HOLDER(keys)                                                                               \
    "{'claims': {'one': 1}, 'profiles': {'p': {'options': [{'blueprint': 'get', 'claim': "         \
    "'one'," keys "'considerations': [{'input': 'context.v'}]},"                                   \
    "{'name': 'idle', 'weight': 2, 'considerations': [{'input': 'agent.tired', 'default': "        \
    "0}]}]}}}"

typedef enum ending {
    BY_SUCCESS,
    BY_FAILURE,
    BY_A_BETTER_CHOICE,
    BY_NOTHING_ELIGIBLE,
    BY_TURNING_ILLEGAL,
    BY_INTERRUPTION,
    BY_AN_ORDER,
    BY_ANOTHER_PROFILE,
    BY_DESTRUCTION,
    BY_A_RELOAD,
    ENDINGS
} ending;

static void end_by_call(ending way, deem_agent holder) {
    if (way == BY_INTERRUPTION) {
        REQUIRE_OK(the.ai, deem_agent_interrupt(the.ai, holder));
    } else if (way == BY_AN_ORDER) {
        REQUIRE_OK(the.ai,
                   deem_agent_order(the.ai, holder, deem_behavior_find(the.ai, "idle"), 0, NULL));
    } else if (way == BY_ANOTHER_PROFILE) {
        REQUIRE_OK(the.ai, deem_agent_set_profile(the.ai, holder, NULL));
    } else if (way == BY_DESTRUCTION) {
        REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, holder));
    } else {
        LOAD_JSON(the.ai, HOLDER("'behavior': 'work',"));
    }
}

static void end_in_a_tick(ending way, deem_agent holder) {
    the.status = way == BY_SUCCESS ? DEEM_SUCCESS : DEEM_RUNNING;
    the.status = way == BY_FAILURE ? DEEM_FAILURE : the.status;
    the.things[0].hidden = way == BY_NOTHING_ELIGIBLE;
    the.things[0].illegal = way == BY_TURNING_ILLEGAL;
    set_float(holder, "tired", way == BY_A_BETTER_CHOICE ? 1 : 0);
    REQUIRE_OK(the.ai, deem_tick_agents(the.ai, &holder, 1, 1));
    the.status = DEEM_RUNNING;
    the.things[0] = (thing){.worth = 1};
}

static bool can_get_the_coin(deem_agent agent) {
    REQUIRE_OK(the.ai, deem_tick_agents(the.ai, &agent, 1, 1));
    return strcmp(doing(the.ai, agent), "get(0)") == 0;
}

START_TEST(every_way_of_ending_frees_the_claim) {
    LOAD_JSON(the.ai, HOLDER(""));
    OFFER(1);
    deem_agent holder = create_agent("p");
    deem_agent rival = create_agent("p");
    REQUIRE(can_get_the_coin(holder) && !can_get_the_coin(rival));
    (_i < BY_INTERRUPTION ? end_in_a_tick : end_by_call)((ending)_i, holder);
    REQUIRE(can_get_the_coin(rival));
}
END_TEST

START_TEST(a_suspended_instance_keeps_its_claim_through_a_reload_until_it_ends) {
    LOAD_JSON(the.ai, HOLDER("'resume': 5,"));
    OFFER(1);
    deem_agent holder = create_agent("p");
    deem_agent rival = create_agent("p");
    REQUIRE(can_get_the_coin(holder));
    end_in_a_tick(BY_A_BETTER_CHOICE, holder);
    LOAD_JSON(the.ai, HOLDER("'resume': 4,"));
    REQUIRE(!can_get_the_coin(rival));
    REQUIRE_OK(the.ai, deem_tick_agents(the.ai, &holder, 1, 4));
    REQUIRE(can_get_the_coin(rival));
}
END_TEST

START_TEST(an_agent_may_pass_its_claim_from_one_of_its_options_to_another) {
    LOAD_JSON(the.ai, "{'claims': {'one': 1}, 'profiles': {'p': {'options': [{'blueprint': 'get', "
                      "'claim': 'one', 'weight': 0.5},"
                      "{'name': 'grab', 'blueprint': 'get', 'claim': 'one', 'require': [{'input': "
                      "'agent.near', 'default': 0}]}]}}}");
    OFFER(1);
    deem_agent holder = create_agent("p");
    deem_agent rival = create_agent("p");
    tick(1);
    set_float(holder, "near", 1);
    tick(1);
    tick(1);
    REQUIRE_DOING(holder, "grab(0)");
    REQUIRE_DOING(rival, "nothing");
}
END_TEST

START_TEST(holders_stay_when_a_claim_is_lowered_and_the_log_hears_once) {
    LOAD_JSON(the.ai, GETTER("", "'claim': 'two',"));
    OFFER(1);
    deem_agent agents[] = {create_agent("p"), create_agent("p"), create_agent("p")};
    tick(1);
    unsigned char saved[2000];
    size_t size = 0;
    REQUIRE_OK(the.ai,
               deem_reasoner_save(the.ai, DEEM_SNAPSHOT_PORTABLE, saved, sizeof saved, &size));
    const char *message =
        "the claim \"one\" now admits 1, but 2 agents hold it on 0; they keep it, "
        "and no other gets it until there is room";
    LOAD_JSON(the.ai, GETTER("", "'claim': 'one',"));
    REQUIRE_EVENTS(&the.log, message);
    tick(1);
    REQUIRE(count_holders(agents, 2, 0) == 2);
    REQUIRE_OK(the.ai, deem_agent_set_profile(the.ai, agents[0], NULL));
    tick(1);
    REQUIRE_DOING(agents[2], "idle(0)");

    LOAD_JSON(the.ai, GETTER("", "'claim': 'one',"));
    REQUIRE_EVENTS(&the.log, "");
    REQUIRE_OK(the.ai, deem_reasoner_restore(the.ai, saved, size, NULL));
    the.produced++; /* The restore has brought back an instance that had ended. */
    REQUIRE_EVENTS(&the.log, message);
}
END_TEST

void add_claim_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "claims");
    tcase_add_loop_test(tests, every_way_of_ending_frees_the_claim, 0, ENDINGS);
    tcase_add_test(tests, a_hundred_agents_never_hold_one_of_ten_coins_twice_and_the_rest_carry_on);
    tcase_add_test(tests, a_claim_admits_as_many_as_it_says);
    tcase_add_test(tests, a_suspended_instance_keeps_its_claim_through_a_reload_until_it_ends);
    tcase_add_test(tests, an_agent_may_pass_its_claim_from_one_of_its_options_to_another);
    tcase_add_test(tests, holders_stay_when_a_claim_is_lowered_and_the_log_hears_once);
}
