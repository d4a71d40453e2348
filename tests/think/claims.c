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

START_TEST(another_takes_over_a_claim_that_a_suspended_instance_does_not_keep) {
    LOAD_JSON(the.ai, HOLDER("'resume': 99, 'keep_claim': false,"));
    OFFER(1);
    deem_agent first = create_agent("p");
    deem_agent second = create_agent("p");
    tick(1);
    set_float(first, "tired", 1);
    tick(1);
    tick(1);
    REQUIRE_DOING(second, "get(0)");
    set_float(first, "tired", 0);
    tick(1);
    REQUIRE_DOING(first, "nothing");
    REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, second));
    deem_agent third = create_agent("p");
    event_log_clear(&the.events);
    tick(1);
    REQUIRE_EVENTS(&the.events, "resume 0");
    REQUIRE_DOING(third, "nothing");
}
END_TEST

START_TEST(a_suspended_instance_that_loses_the_race_for_its_claim_stays_suspended) {
    LOAD_JSON(the.ai, HOLDER("'resume': 99, 'keep_claim': false,"));
    OFFER(1);
    deem_agent rival = create_agent(NULL);
    deem_agent first = create_agent("p");
    tick(1);
    set_float(first, "tired", 1);
    tick(1);
    set_float(first, "tired", 0.1F);
    REQUIRE_OK(the.ai, deem_agent_set_profile(the.ai, rival, "p"));
    tick(1);
    REQUIRE_DOING(rival, "get(0)");
    REQUIRE_DOING(first, "idle(0)");
    REQUIRE(the.ended == 0);
}
END_TEST

enum {
    COOKS = 6,
    RECIPES = 8,
    STOVES = 3
};

static size_t resumptions;
static int64_t stove_of_recipe[RECIPES];
static int64_t stove_in_use[COOKS]; /* or -1 */

static void produce_recipes(const deem_call *call, deem_contexts *out) {
    for (uint64_t id = 0; id < RECIPES; id++) {
        deem_context *context = deem_contexts_add(out, id);
        deem_context_set_int(context, KEY("stove"), stove_of_recipe[id]);
        deem_context_set_float(context, KEY("v"), random_between(call->user, 0.1F, 1));
    }
}

static void take_stove(const deem_call *call) {
    int64_t *stove = call->agent_user;
    if (!call->resumed) {
        REQUIRE(deem_call_get_int(call, KEY("stove"), call->state) == DEEM_OK);
    }
    for (size_t i = 0; i < COOKS; i++) {
        REQUIRE_MSG(stove_in_use[i] != *(int64_t *)call->state, "two agents have one stove");
    }
    *stove = *(int64_t *)call->state;
    resumptions += call->resumed;
}

static deem_status stir(const deem_call *call) {
    double drawn = 0;
    REQUIRE_OK(the.ai, deem_call_random(call, &drawn));
    return drawn < 0.1 ? DEEM_SUCCESS : DEEM_RUNNING;
}

static void leave_stove(const deem_call *call, deem_reason reason) {
    (void)reason;
    *(int64_t *)call->agent_user = -1;
}

/* Recipes move from stove to stove, but an instance keeps the one that it started on. */
START_TEST(two_agents_never_hold_one_claim_key) {
    static const char *const models[] = {
        "{'claims': {'stove': 1}, 'profiles': {'p': {'options': [{'blueprint': 'cook', 'resume': 5,"
        " 'claim': 'stove', 'claim_key': 'context.stove', 'keep_claim': true,"
        " 'considerations': [{'input': 'context.v'}]}]}}}",
        "{'claims': {'stove': 1}, 'profiles': {'p': {'options': [{'blueprint': 'cook', 'resume': 5,"
        " 'claim': 'stove', 'claim_key': 'context.stove', 'keep_claim': false,"
        " 'considerations': [{'input': 'context.v'}]}]}}}"};
    static random_source random = {4};
    REQUIRE_OK(the.ai,
               deem_add_blueprint(the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint),
                                                            .name = "cook", .user = &random,
                                                            .produce_contexts = produce_recipes}));
    REQUIRE_OK(
        the.ai,
        deem_add_action(the.ai, &(deem_action){DEEM_SIZE(deem_action), .name = "cook",
                                               .state_size = sizeof(int64_t), .start = take_stove,
                                               .update = stir, .finish = leave_stove}));
    LOAD_JSON(the.ai, models[0]);
    for (size_t i = 0; i < COOKS; i++) {
        stove_in_use[i] = -1;
        deem_agent_create(the.ai, "p", &stove_in_use[i]);
    }
    for (int step = 0; step < 2000; step++) {
        stove_of_recipe[random_below(&random, RECIPES)] = (int64_t)random_below(&random, STOVES);
        if (step % 50 == 0) {
            LOAD_JSON(the.ai, models[step / 50 % 2]);
        }
        tick(1);
    }
    REQUIRE_MSG(resumptions > 100, "only %zu instances were resumed", resumptions);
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
    tcase_add_test(tests, another_takes_over_a_claim_that_a_suspended_instance_does_not_keep);
    tcase_add_test(tests, a_suspended_instance_that_loses_the_race_for_its_claim_stays_suspended);
    tcase_add_test(tests, two_agents_never_hold_one_claim_key);
}
