#include "suites.h"

static deem_agent start_getting(const char *model) {
    LOAD_JSON(the.ai, model);
    OFFER(0.5F, 0.2F, 0.1F);
    deem_agent agent = create_agent("p");
    tick(1);
    REQUIRE_EVENTS(&the.events, "produce 0, start 0");
    return agent;
}

START_TEST(only_the_winner_is_produced_and_before_the_old_instance_ends) {
    start_getting(GETTER("", ""));
    OFFER(0.5F, 0.9F, 0.8F);
    tick(1);
    REQUIRE_EVENTS(&the.events, "produce 1, finish 0 interrupted, end 0 interrupted, start 1");
}
END_TEST

START_TEST(a_refusal_leaves_what_is_running_undisturbed_and_rests) {
    deem_agent agent = start_getting(GETTER("", "'failure_cooldown': 2,"));
    OFFER(0.5F, 0.9F);
    the.things[1].refused = true;
    tick(1);
    tick(1);
    REQUIRE_EVENTS(&the.events, "refuse 1");
    REQUIRE_DOING(agent, "get(0)");
    the.things[1].refused = false;
    tick(1);
    REQUIRE_DOING(agent, "get(1)");
}
END_TEST

START_TEST(after_eight_refusals_the_agent_falls_back_and_tries_again_in_the_next_tick) {
    LOAD_JSON(the.ai, GETTER("'interval': 100,", ""));
    OFFER(1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
    for (size_t i = 0; i < 9; i++) {
        the.things[i].refused = true;
    }
    deem_agent agent = create_agent("p");
    tick(1);
    REQUIRE_EVENTS(
        &the.events,
        "refuse 0, refuse 1, refuse 2, refuse 3, refuse 4, refuse 5, refuse 6, refuse 7");
    REQUIRE_DOING(agent, "idle(0)");
    tick(1);
    REQUIRE_EVENTS(&the.events, "refuse 8, produce 9, start 9");
}
END_TEST

START_TEST(the_fallback_runs_though_every_context_is_refused_and_the_log_hears_once) {
    LOAD_JSON(the.ai, GETTER("", ""));
    the.quiet = true;
    the.thing_count = MAX_THINGS;
    for (size_t i = 0; i < MAX_THINGS; i++) {
        the.things[i] = (thing){.worth = 1, .refused = true};
    }
    deem_agent agent = create_agent("p");
    for (int step = 0; step < 600; step++) {
        tick(1);
        REQUIRE_DOING(agent, "idle(0)");
    }
    const char *first = strstr(the.log.text, "8 winners refused");
    REQUIRE_MSG(first && !strstr(first + 1, "8 winners refused"), "%s", the.log.text);
    REQUIRE_TEXT(the.log.text, "option \"get\"");
}
END_TEST

static void produce_a_mark(const deem_call *call, deem_contexts *out) {
    deem_context_set_float(deem_contexts_add(out, 1), KEY("x"), *(const float *)call->user);
}

static deem_status note_the_mark(const deem_call *call) {
    REQUIRE(deem_call_get_float(call, KEY("x"), call->user) == DEEM_OK);
    return DEEM_RUNNING;
}

/* With a second option that refuses, even the last decision of the tick has another winner. */
START_TEST(an_instance_that_outlasts_its_refused_rivals_sees_its_fresh_context) {
    float x = 0;
    float seen = -1;
    REQUIRE_OK(the.ai,
               deem_add_blueprint(the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint),
                                                            .name = "chase", .user = &x,
                                                            .produce_contexts = produce_a_mark}));
    REQUIRE_OK(the.ai,
               deem_add_action(the.ai, &(deem_action){DEEM_SIZE(deem_action), .name = "chase",
                                                      .user = &seen, .update = note_the_mark}));
    LOAD_JSON(the.ai,
              "{'profiles': {'p': {'options': [{'blueprint': 'chase', 'weight': 0.1},"
              " {'blueprint': 'get', 'failure_cooldown': 0},"
              " {'blueprint': 'get', 'name': 'beg', 'weight': 0.5, 'failure_cooldown': 0}]}}}");
    the.quiet = true;
    create_agent("p");
    for (size_t rivals = 0; rivals <= MAX_THINGS; rivals++) {
        the.thing_count = rivals;
        the.things[rivals % MAX_THINGS].refused = true;
        x++;
        tick(1);
        REQUIRE_MSG(seen == x, "with %zu rivals it saw %g, not %g", rivals, seen, x);
    }
}
END_TEST

START_TEST(options_of_one_name_in_two_profiles_are_each_logged_once) {
    LOAD_JSON(the.ai,
              "{'profiles': {'p': {'options': [{'name': 'idle', 'require': [{'input': 'agent.a'}]},"
              " {'name': 'o', 'behavior': {'check': 'agent.b'}}]},"
              " 'q': {'options': [{'name': 'idle', 'require': [{'input': 'agent.a'}]},"
              " {'name': 'o', 'behavior': {'check': 'agent.b'}}]}}}");
    create_agent("p");
    create_agent("q");
    create_agent("q");
    tick(9);
    tick(9);
    REQUIRE_TEXT(the.log.text, "not eligible for agent 1");
    REQUIRE_TEXT(the.log.text, "not eligible for agent 2");
    REQUIRE_TEXT(the.log.text, "check failed for agent 1");
    REQUIRE_TEXT(the.log.text, "check failed for agent 2");
    REQUIRE(!strstr(the.log.text, "agent 3"));
}
END_TEST

START_TEST(a_refusal_with_no_cooldown_is_still_passed_over_in_its_tick) {
    start_getting(GETTER("", "'failure_cooldown': 0,"));
    OFFER(0.5F, 0.9F);
    the.things[1].refused = true;
    tick(1);
    tick(1);
    REQUIRE_EVENTS(&the.events, "refuse 1, refuse 1");
}
END_TEST

START_TEST(the_game_can_hold_an_instance_until_it_is_illegal) {
    deem_agent agent = start_getting(GETTER("", ""));
    the.uninterruptible = true;
    OFFER(0, 0.9F);
    tick(1);
    REQUIRE_DOING(agent, "get(0)");
    the.things[0].illegal = true;
    tick(1);
    REQUIRE_EVENTS(&the.events, "finish 0 illegal, end 0 illegal, produce 1, start 1");
}
END_TEST

START_TEST(a_winner_that_turns_illegal_between_think_and_act_never_starts) {
    start_getting(GETTER("", ""));
    OFFER(0.5F, 0.9F, 0.8F);
    REQUIRE_OK(the.ai, deem_think(the.ai, 1));
    the.things[1].illegal = true;
    REQUIRE_OK(the.ai, deem_act(the.ai));
    REQUIRE_EVENTS(&the.events, "produce 2, finish 0 interrupted, end 0 interrupted, start 2");
}
END_TEST

START_TEST(an_interruption_between_think_and_act_makes_the_agent_decide_again) {
    deem_agent agent = start_getting(GETTER("", ""));
    REQUIRE_OK(the.ai, deem_think(the.ai, 1));
    REQUIRE_OK(the.ai, deem_agent_interrupt(the.ai, agent));
    REQUIRE_OK(the.ai, deem_act(the.ai));
    REQUIRE_EVENTS(&the.events, "finish 0 interrupted, end 0 interrupted, produce 0, start 0");
}
END_TEST

static bool choose_behavior(const deem_call *call, deem_instance *instance) {
    REQUIRE(deem_instance_set_behavior(instance, (deem_behavior){0}) == DEEM_ERROR_MISSING);
    deem_blackboard_set_bool(deem_instance_parameters(instance), KEY("go"), true);
    return !call->agent_user ||
           deem_instance_set_behavior(instance, deem_behavior_find(call->reasoner, "long")) ==
               DEEM_OK;
}

static void load_chooser(void) {
    REQUIRE_OK(the.ai, deem_add_blueprint(
                           the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "choose",
                                                     .produce_instance = choose_behavior}));
    LOAD_JSON(the.ai, "{'trees': {'long': {'sequence': [{'check': 'context.go'}, {'parallel': "
                      "[{'wait': 9}, {'wait': 9}, 'get']}]}},"
                      "'profiles': {'p': {'options': [{'blueprint': 'choose'}, {'name': 'idle', "
                      "'weight': 0.1}]}}}");
}

START_TEST(produce_instance_may_choose_the_behavior) {
    load_chooser();
    deem_agent agent = deem_agent_create(the.ai, "p", &the);
    tick(1);
    REQUIRE_DOING(agent, "choose(0)");
    REQUIRE_EVENTS(&the.events, "start 0");
}
END_TEST

START_TEST(an_instance_with_nothing_to_run_is_an_error_and_the_next_best_runs) {
    load_chooser();
    deem_agent agent = create_agent("p");
    REQUIRE(deem_tick(the.ai, 1) == DEEM_ERROR_MODEL);
    REQUIRE_TEXT(deem_error_text(the.ai), "option \"choose\"");
    REQUIRE_DOING(agent, "idle(0)");
}
END_TEST

START_TEST(a_profile_without_behaviors_can_be_queried_but_not_given) {
    LOAD_JSON(the.ai, "{'profiles': {'p': {'options': [{'name': 'dream'}]}}}");
    REQUIRE(deem_agent_create(the.ai, "p", NULL).id == 0);
    REQUIRE(deem_error_code(the.ai) == DEEM_ERROR_MODEL);
    REQUIRE_TEXT(deem_error_text(the.ai), "register a leaf named \"dream\"");
    REQUIRE(deem_query(the.ai, create_agent(NULL), "p", 5)->count == 1);
}
END_TEST

START_TEST(a_load_that_would_leave_a_living_agent_nothing_to_run_is_refused) {
    deem_agent agent = start_getting(GETTER("", ""));
    REQUIRE(try_load_json(the.ai, "model.json",
                          "{'profiles': {'p': {'options': [{'name': 'dream'}]}}}") ==
            DEEM_ERROR_MODEL);
    REQUIRE_TEXT(deem_error_text(the.ai), "model.json:1:");
    REQUIRE_DOING(agent, "get(0)");
}
END_TEST

static void disturb(random_source *random, deem_agent *agent) {
    switch (random_below(random, 12)) {
    case 0:
        REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, *agent));
        *agent = create_agent("p");
        break;
    case 1:
        REQUIRE_OK(the.ai, deem_agent_interrupt(the.ai, *agent));
        break;
    case 2:
        REQUIRE_OK(the.ai,
                   deem_agent_order(the.ai, *agent, deem_behavior_find(the.ai, "work"), 0, NULL));
        break;
    case 3:
        REQUIRE_OK(the.ai,
                   deem_agent_set_profile(the.ai, *agent, random_chance(random, 0.3) ? NULL : "p"));
        break;
    default:
        the.things[random_below(random, the.thing_count)] =
            (thing){random_between(random, 0, 1), random_chance(random, 0.1),
                    random_chance(random, 0.1), random_chance(random, 0.2)};
    }
}

START_TEST(every_produced_instance_ends_exactly_once) {
    static const char *const models[] = {
        GETTER("", "'resume': 6, 'claim': 'two',"),
        GETTER("'interval': 2,",
               "'cooldown': 1, 'claim': 'one', 'behavior': {'sequence': ['get']},"),
        GETTER("'select': 'weighted', 'cutoff': 0.2,", "'resume': 50,")};
    random_source random = {7};
    deem_agent agents[6];
    the.quiet = true;
    the.thing_count = 9;
    LOAD_JSON(the.ai, models[0]);
    for (size_t i = 0; i < COUNT_OF(agents); i++) {
        agents[i] = create_agent("p");
    }
    for (int step = 0; step < 5000; step++) {
        the.status =
            random_chance(&random, 0.85) ? DEEM_RUNNING : (deem_status)random_below(&random, 2);
        REQUIRE_OK(the.ai, deem_think(the.ai, 1));
        disturb(&random, &agents[random_below(&random, COUNT_OF(agents))]);
        REQUIRE_OK(the.ai, deem_act(the.ai));
        disturb(&random, &agents[random_below(&random, COUNT_OF(agents))]);
        if (random_chance(&random, 0.02)) {
            LOAD_JSON(the.ai, models[random_below(&random, COUNT_OF(models))]);
        }
        REQUIRE(the.ended <= the.produced && the.produced - the.ended <= COUNT_OF(agents) * 5);
    }
    REQUIRE(the.produced > 2000);
    for (size_t i = 0; i < COUNT_OF(agents); i++) {
        REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, agents[i]));
    }
    REQUIRE(the.ended == the.produced);
}
END_TEST

void add_instance_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "instances");
    tcase_add_test(tests, only_the_winner_is_produced_and_before_the_old_instance_ends);
    tcase_add_test(tests, a_refusal_leaves_what_is_running_undisturbed_and_rests);
    tcase_add_test(tests,
                   after_eight_refusals_the_agent_falls_back_and_tries_again_in_the_next_tick);
    tcase_add_test(tests, the_fallback_runs_though_every_context_is_refused_and_the_log_hears_once);
    tcase_add_test(tests, an_instance_that_outlasts_its_refused_rivals_sees_its_fresh_context);
    tcase_add_test(tests, options_of_one_name_in_two_profiles_are_each_logged_once);
    tcase_add_test(tests, a_refusal_with_no_cooldown_is_still_passed_over_in_its_tick);
    tcase_add_test(tests, the_game_can_hold_an_instance_until_it_is_illegal);
    tcase_add_test(tests, a_winner_that_turns_illegal_between_think_and_act_never_starts);
    tcase_add_test(tests, an_interruption_between_think_and_act_makes_the_agent_decide_again);
    tcase_add_test(tests, produce_instance_may_choose_the_behavior);
    tcase_add_test(tests, an_instance_with_nothing_to_run_is_an_error_and_the_next_best_runs);
    tcase_add_test(tests, a_profile_without_behaviors_can_be_queried_but_not_given);
    tcase_add_test(tests, a_load_that_would_leave_a_living_agent_nothing_to_run_is_refused);
    tcase_add_test(tests, every_produced_instance_ends_exactly_once);
}
