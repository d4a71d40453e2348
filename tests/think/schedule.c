#include "suites.h"

#include <math.h>

enum {
    CROWD = 1000
};

#define PONDERER(keys)                                                                             \
    "{'profiles': {'p': {" keys                                                                    \
    " 'options': [{'name': 'idle', 'considerations': [{'input': 'ponder'}]}]}}}"

static deem_agent crowd[CROWD];
static int decisions[CROWD];
static int decisions_in_all;

static float count_decision(const deem_call *call) {
    ++*(int *)call->agent_user;
    decisions_in_all++;
    return 1;
}

static void gather_crowd(const char *model, size_t count) {
    REQUIRE_OK(the.ai, deem_add_input(the.ai, &(deem_input){DEEM_SIZE(deem_input), .name = "ponder",
                                                            .read = count_decision}));
    LOAD_JSON(the.ai, model);
    for (size_t i = 0; i < count; i++) {
        decisions[i] = 0;
        crowd[i] = deem_agent_create(the.ai, "p", &decisions[i]);
    }
}

static int decisions_in_tick(double dt) {
    decisions_in_all = 0;
    tick(dt);
    return decisions_in_all;
}

START_TEST(intervals_are_spread_evenly_over_agents) {
    gather_crowd(PONDERER("'interval': 0.2,"), CROWD);
    REQUIRE(decisions_in_tick(0.02) == CROWD);
    for (int step = 0; step < 50; step++) {
        int count = decisions_in_tick(0.02);
        REQUIRE_MSG(count >= 97 && count <= 103, "%d decided", count);
    }
    for (size_t i = 0; i < CROWD; i++) {
        REQUIRE(decisions[i] == 6);
    }
}
END_TEST

START_TEST(a_seed_also_sets_the_offset_within_the_interval) {
    gather_crowd(PONDERER("'interval': 10,"), 3);
    REQUIRE_OK(the.ai, deem_agent_set_seed(the.ai, crowd[2], 0));
    bool second_differs = false;
    for (int step = 0; step < 30; step++) {
        tick(1);
        REQUIRE(decisions[2] == decisions[0]);
        second_differs |= decisions[1] != decisions[0];
    }
    REQUIRE(second_differs);
}
END_TEST

START_TEST(waking_makes_one_decision_before_the_interval) {
    gather_crowd(PONDERER("'interval': 100,"), 1);
    REQUIRE(decisions_in_tick(1) == 1);
    REQUIRE(decisions_in_tick(1) == 0);
    REQUIRE_OK(the.ai, deem_agent_wake(the.ai, crowd[0]));
    REQUIRE(decisions_in_tick(1) == 1);
    REQUIRE(decisions_in_tick(1) == 0);
}
END_TEST

START_TEST(under_a_budget_nobody_waits_longer_than_one_round) {
    gather_crowd(PONDERER(""), CROWD);
    REQUIRE_OK(the.ai, deem_reasoner_set_budget(the.ai, 30));
    int waits[CROWD] = {0};
    for (int step = 0; step < 200; step++) {
        REQUIRE(decisions_in_tick(1) == 30);
        for (size_t i = 0; i < CROWD; i++) {
            waits[i] = decisions[i] ? 0 : waits[i] + 1;
            decisions[i] = 0;
            REQUIRE_MSG(waits[i] <= CROWD / 30, "agent %zu has waited %d ticks", i, waits[i]);
        }
    }
}
END_TEST

START_TEST(a_decision_that_the_budget_put_off_is_not_forgotten) {
    gather_crowd(PONDERER("'interval': 1e9,"), 5);
    REQUIRE_OK(the.ai, deem_reasoner_set_budget(the.ai, 2));
    REQUIRE(decisions_in_tick(1) == 2);
    REQUIRE(decisions_in_tick(1) == 2);
    REQUIRE(decisions_in_tick(1) == 1);
    REQUIRE(decisions_in_tick(1) == 0);
}
END_TEST

static double seconds_run(deem_agent agent) {
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(the.ai, deem_agent_activity(the.ai, agent, &activity));
    return activity.seconds;
}

START_TEST(an_agent_that_is_not_ticked_is_paused) {
    gather_crowd(PONDERER(""), 3);
    tick(1);
    REQUIRE_OK(the.ai, deem_tick_agents(the.ai, crowd + 1, 2, 5));
    REQUIRE_OK(the.ai, deem_tick_agents(the.ai, NULL, 0, 5));
    REQUIRE(seconds_run(crowd[0]) == 0 && seconds_run(crowd[2]) == 5);
    REQUIRE(decisions[0] == 1 && decisions[2] == 2);
}
END_TEST

START_TEST(a_bad_list_or_dt_ticks_nobody) {
    gather_crowd(PONDERER(""), 2);
    REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, crowd[1]));
    REQUIRE(deem_tick_agents(the.ai, crowd, 2, 1) == DEEM_ERROR_STALE);
    REQUIRE(deem_tick_agents(the.ai, (deem_agent[]){crowd[0], crowd[0]}, 2, 1) ==
            DEEM_ERROR_ARGUMENT);
    REQUIRE_TEXT(deem_error_text(the.ai), "listed twice");
    REQUIRE(deem_tick_agents(the.ai, NULL, 1, 1) == DEEM_ERROR_ARGUMENT);
    REQUIRE(deem_tick(the.ai, NAN) == DEEM_ERROR_ARGUMENT);
    REQUIRE(deem_tick(the.ai, INFINITY) == DEEM_ERROR_ARGUMENT);
    REQUIRE(deem_tick(the.ai, -0.5) == DEEM_ERROR_ARGUMENT);
    REQUIRE_TEXT(deem_error_text(the.ai), "dt is -0.5");
    REQUIRE(deem_tick(NULL, 1) == DEEM_ERROR_ARGUMENT);
    REQUIRE(decisions[0] == 0);
    REQUIRE_OK(the.ai, deem_tick_agents(the.ai, crowd, 1, 1));
    REQUIRE(decisions[0] == 1);
}
END_TEST

START_TEST(think_starts_nothing_and_must_be_followed_by_act) {
    gather_crowd(PONDERER(""), 1);
    REQUIRE(deem_act(the.ai) == DEEM_ERROR_BUSY);
    REQUIRE_OK(the.ai, deem_think_agents(the.ai, crowd, 1, 1));
    REQUIRE_DOING(crowd[0], "nothing");
    REQUIRE(deem_think(the.ai, 1) == DEEM_ERROR_BUSY);
    REQUIRE(try_load_json(the.ai, "other", "{}") == DEEM_ERROR_BUSY);
    REQUIRE_TEXT(deem_error_text(the.ai), "between think and act");
    REQUIRE_OK(the.ai, deem_act(the.ai));
    REQUIRE_DOING(crowd[0], "idle(0)");
}
END_TEST

START_TEST(an_agent_that_takes_a_slot_between_think_and_act_does_not_act) {
    gather_crowd(PONDERER(""), 1);
    REQUIRE_OK(the.ai, deem_think_agents(the.ai, crowd, 1, 1));
    REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, crowd[0]));
    deem_agent newcomer = deem_agent_create(the.ai, "p", &decisions[1]);
    REQUIRE_OK(the.ai, deem_act(the.ai));
    REQUIRE_DOING(newcomer, "nothing");
    REQUIRE(!deem_agent_exists(the.ai, crowd[0]));
}
END_TEST

START_TEST(under_a_budget_the_woken_go_first) {
    gather_crowd(PONDERER(""), CROWD);
    REQUIRE_OK(the.ai, deem_reasoner_set_budget(the.ai, 10));
    random_source random = {1};
    for (int step = 0; step < 500; step++) {
        size_t who = random_below(&random, CROWD);
        int before = decisions[who];
        REQUIRE_OK(the.ai, (step % 2 ? deem_agent_wake : deem_agent_interrupt)(the.ai, crowd[who]));
        REQUIRE(decisions_in_tick(1) == 10);
        REQUIRE_MSG(decisions[who] == before + 1, "in tick %d", step);
    }
}
END_TEST

START_TEST(a_flood_of_waking_starves_nobody) {
    gather_crowd(PONDERER(""), CROWD);
    REQUIRE_OK(the.ai, deem_reasoner_set_budget(the.ai, 10));
    int waits[CROWD] = {0};
    for (int step = 0; step < 900; step++) {
        for (size_t i = 0; i < 50; i++) {
            REQUIRE_OK(the.ai, deem_agent_wake(the.ai, crowd[i]));
        }
        REQUIRE(decisions_in_tick(1) == 10);
        for (size_t i = 0; i < CROWD; i++) {
            waits[i] = decisions[i] ? 0 : waits[i] + 1;
            decisions[i] = 0;
            REQUIRE_MSG(waits[i] <= 3 * CROWD / 10, "agent %zu has waited %d ticks", i, waits[i]);
        }
    }
}
END_TEST

START_TEST(a_snapshot_keeps_who_was_woken) {
    gather_crowd(PONDERER(""), 20);
    REQUIRE_OK(the.ai, deem_reasoner_set_budget(the.ai, 1));
    REQUIRE_OK(the.ai, deem_agent_wake(the.ai, crowd[15]));
    unsigned char saved[4000];
    size_t size = 0;
    REQUIRE_OK(the.ai,
               deem_reasoner_save(the.ai, DEEM_SNAPSHOT_THIS_PROCESS, saved, sizeof saved, &size));
    tick(1);
    REQUIRE_OK(the.ai, deem_reasoner_restore(the.ai, saved, size,
                                             &(deem_binding){DEEM_SIZE(deem_binding),
                                                             .scope = DEEM_SNAPSHOT_THIS_PROCESS}));
    tick(1);
    REQUIRE(decisions[15] == 2);
}
END_TEST

static bool target_is_there;

static bool has_target(const deem_call *call) {
    (void)call;
    return target_is_there;
}

/* Everyone runs an instance, and then loses its target under a budget of 10. Returns how many
   decide in that tick. */
static int decisions_after_a_loss(uint64_t flags) {
    deem_reasoner_destroy(the.ai);
    the.ai = deem_reasoner_create(&(deem_config){DEEM_SIZE(deem_config), .flags = flags});
    REQUIRE_OK(the.ai, deem_add_blueprint(the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint),
                                                                    .name = "hunt",
                                                                    .is_legal = has_target}));
    gather_crowd("{'profiles': {'p': {'interval': 1e9, 'options': [{'blueprint': 'hunt', "
                 "'behavior': {'wait': 999}},"
                 " {'name': 'rest', 'weight': 0.1, 'behavior': {'wait': 999}, 'considerations': "
                 "[{'input': 'ponder'}]}]}}}",
                 CROWD);
    target_is_there = true;
    tick(1);
    REQUIRE_OK(the.ai, deem_reasoner_set_budget(the.ai, 10));
    target_is_there = false;
    return decisions_in_tick(1);
}

START_TEST(a_strict_budget_caps_the_decisions_of_act_too) {
    REQUIRE(decisions_after_a_loss(0) == CROWD);
    REQUIRE(decisions_after_a_loss(DEEM_STRICT_BUDGET) == 10);
    REQUIRE_DOING(crowd[9], "rest(0)");
    REQUIRE_DOING(crowd[10], "nothing");
    for (int step = 1; step < CROWD / 10; step++) {
        REQUIRE(decisions_in_tick(1) == 10);
    }
    REQUIRE_DOING(crowd[CROWD - 1], "rest(0)");
    REQUIRE(decisions_in_tick(1) == 0);
    REQUIRE(!deem_reasoner_create(&(deem_config){DEEM_SIZE(deem_config), .flags = 2}));
}
END_TEST

enum {
    HORDE = 9000
};

static int last_to_act;

static deem_status act_in_order(const deem_call *call) {
    int *ticks = call->agent_user;
    int slot = (int)(call->agent.id & UINT32_MAX);
    REQUIRE(slot > last_to_act);
    last_to_act = slot;
    ++*ticks;
    return DEEM_RUNNING;
}

START_TEST(just_the_living_are_ticked_in_order_however_they_are_scattered) {
    static deem_agent horde[HORDE];
    static int ticks[HORDE];
    REQUIRE_OK(the.ai,
               deem_add_action(the.ai, &(deem_action){DEEM_SIZE(deem_action), .name = "march",
                                                      .update = act_in_order}));
    LOAD_JSON(the.ai, "{'profiles': {'p': {'options': [{'name': 'march'}]}}}");
    random_source random = {2};
    const double shares[] = {1, 0.99, 0.5, 0.01, 0.0002, 0, 0.001, 0.9, 0.06};
    for (size_t round = 0; round < COUNT_OF(shares); round++) {
        for (size_t i = 0; i < HORDE; i++) {
            bool lives = random_chance(&random, shares[round]);
            if (lives && horde[i].id == 0) {
                horde[i] = deem_agent_create(the.ai, "p", &ticks[i]);
            } else if (!lives && horde[i].id != 0) {
                REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, horde[i]));
                horde[i].id = 0;
            }
            ticks[i] = 0;
        }
        last_to_act = 0;
        tick(1);
        for (size_t i = 0; i < HORDE; i++) {
            REQUIRE(ticks[i] == (horde[i].id != 0));
        }
    }
}
END_TEST

void add_schedule_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "schedule");
    tcase_add_test(tests, intervals_are_spread_evenly_over_agents);
    tcase_add_test(tests, a_seed_also_sets_the_offset_within_the_interval);
    tcase_add_test(tests, waking_makes_one_decision_before_the_interval);
    tcase_add_test(tests, under_a_budget_nobody_waits_longer_than_one_round);
    tcase_add_test(tests, a_decision_that_the_budget_put_off_is_not_forgotten);
    tcase_add_test(tests, an_agent_that_is_not_ticked_is_paused);
    tcase_add_test(tests, a_bad_list_or_dt_ticks_nobody);
    tcase_add_test(tests, think_starts_nothing_and_must_be_followed_by_act);
    tcase_add_test(tests, an_agent_that_takes_a_slot_between_think_and_act_does_not_act);
    tcase_add_test(tests, under_a_budget_the_woken_go_first);
    tcase_add_test(tests, a_flood_of_waking_starves_nobody);
    tcase_add_test(tests, a_snapshot_keeps_who_was_woken);
    tcase_add_test(tests, a_strict_budget_caps_the_decisions_of_act_too);
    tcase_add_test(tests, just_the_living_are_ticked_in_order_however_they_are_scattered);
}
