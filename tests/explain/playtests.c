/* What a trace offers a long playtest: the agents' names, the time, and a sample of decisions. */
#include "game.h"
#include "suites.h"
#include <stdlib.h>
#include <string.h>

#define FIGHTER PROFILE("", ATTACK("'considerations': [" NEAR "]") "," IDLE)

static size_t count_traced(const game *played, const char *part) {
    char *json = json_from(part);
    size_t count = 0;
    for (const char *at = played->trace.bytes; (at = strstr(at, json)) != NULL; at++) {
        count++;
    }
    free(json);
    return count;
}

static double last_time(const game *played) {
    static const char key[] = "\"time\":";
    double time = -1;
    for (const char *at = played->trace.bytes; (at = strstr(at, key)) != NULL; at++) {
        time = strtod(at + strlen(key), NULL);
    }
    return time;
}

static void record_one_in(game *played, size_t one_in) {
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = &played->trace, .full = true,
                        .write = buffer_write, .one_in = one_in};
    REQUIRE_OK(played->ai, deem_trace_start(played->ai, &trace));
}

static void tick_alone(game *played, size_t agent, double dt) {
    REQUIRE_OK(played->ai, deem_tick_agents(played->ai, &played->agents[agent].handle, 1, dt));
}

START_TEST(an_agent_is_named_once_before_its_first_line) {
    game played;
    game_open(&played, FIGHTER, 2);
    played.agents[0].name = "Ada \"<b>\"";
    game_record(&played, false);
    game_tick(&played, 1);
    LOAD_JSON(played.ai, FIGHTER);
    game_tick(&played, 1);
    ck_assert_uint_eq(count_traced(&played, "{'type':'agent'"), 1);
    const char *named = strstr(played.trace.bytes, "\"name\":\"Ada \\\"<b>\\\"\"}\n");
    ck_assert(named && named < strstr(played.trace.bytes, "\"decision\""));

    REQUIRE_OK(played.ai, deem_agent_destroy(played.ai, played.agents[0].handle));
    played.agents[0].name = "Bo";
    played.agents[0].handle = deem_agent_create(played.ai, "p", &played.agents[0]);
    game_tick(&played, 1);
    ck_assert_uint_eq(count_traced(&played, "'agent':'4294967297','clock':1,'time':3,'name':'Bo'}"),
                      1);
    game_close(&played);
}
END_TEST

START_TEST(the_time_is_that_of_the_trace_and_not_the_age_of_the_agent) {
    game played;
    game_open(&played, FIGHTER, 1);
    game_tick(&played, 100);
    game_record(&played, false);
    game_tick(&played, 0.1);
    game_tick(&played, 0.1);
    REQUIRE(deem_agent_create(played.ai, "p", &played.agents[0]).id == 2);
    game_tick(&played, 0.1);
    REQUIRE(count_traced(&played, "'agent':'2','clock':0.1,'time':0.3,") > 0);
    game_close(&played);
}
END_TEST

START_TEST(a_frame_counts_once_though_its_agents_are_ticked_in_groups) {
    game played;
    game_open(&played, FIGHTER, 3);
    game_record(&played, false);
    for (int frame = 1; frame <= 8; frame++) {
        tick_alone(&played, 0, 0.25);
        tick_alone(&played, 1, 0.25);
        if (frame % 4 == 0) {
            tick_alone(&played, 2, 1);
        }
        ck_assert_double_eq(last_time(&played), frame * 0.25);
    }
    game_tick(&played, 1);
    tick_alone(&played, 2, 1);
    ck_assert_double_eq(last_time(&played), 4);
    game_close(&played);
}
END_TEST

START_TEST(a_sample_has_every_change_of_choice_and_some_of_each_agents_other_decisions) {
    game played;
    game_open(&played, FIGHTER, 2);
    record_one_in(&played, 10);
    game_thing *troll = game_place(&played, TROLL, 3);
    for (int tick = 1; tick <= 1000; tick++) {
        troll->present = tick % 100 == 50;
        game_tick(&played, 1);
    }
    ck_assert_uint_eq(count_traced(&played, "'full':true,'one_in':10,"), 1);
    ck_assert_uint_eq(count_traced(&played, "'choice':['attack'"), 10);
    for (int tick = 51; tick <= 1000; tick += 100) {
        text_buffer part = {0};
        buffer_add(&part, "'decision','tick':%d,'agent':'1'", tick);
        REQUIRE_MSG(count_traced(&played, part.bytes) > 0, "%s", part.bytes);
        buffer_free(&part);
    }
    size_t all = count_traced(&played, "'type':'decision'");
    size_t of_second = count_traced(&played, "'agent':'2'");
    REQUIRE_MSG(all > 170 && all < 270 && of_second > 70, "%zu, %zu", all, of_second);
    game_close(&played);
}
END_TEST

START_TEST(choosing_again_what_has_just_succeeded_is_no_change) {
    game played;
    game_open(&played, FIGHTER, 1);
    played.agents[0].outcome = DEEM_SUCCESS;
    record_one_in(&played, SIZE_MAX);
    for (int tick = 0; tick < 20; tick++) {
        game_tick(&played, 1);
    }
    ck_assert_uint_eq(count_traced(&played, "'type':'start'"), 20);
    ck_assert_uint_eq(count_traced(&played, "'type':'decision'"), 1);
    game_close(&played);
}
END_TEST

START_TEST(a_mark_brings_its_decision_into_a_sample) {
    game played;
    game_open(&played, FIGHTER, 1);
    record_one_in(&played, SIZE_MAX);
    for (int tick = 0; tick < 5; tick++) {
        game_tick(&played, 1);
    }
    if (_i == 1) {
        LOAD_JSON(played.ai, FIGHTER);
    }
    for (int again = 0; again < 2; again++) {
        REQUIRE_OK(played.ai, deem_trace_mark(played.ai, played.agents[0].handle, "attack", NULL));
    }
    ck_assert_uint_eq(count_traced(&played, "'type':'decision'"), 2);
    const char *late = strstr(played.trace.bytes, "\"decision\",\"tick\":5,");
    REQUIRE(late);
    REQUIRE_CONTAINS(late, _i == 1 ? "\"late\":true}\n{\"type\":\"load\""
                                   : "\"late\":true}\n{\"type\":\"mark\"");
    game_close(&played);
}
END_TEST

START_TEST(a_sample_changes_no_decision_and_replays_unchanged) {
    game plain;
    game sampled;
    game_open_random(&plain, (uint64_t)_i);
    game_open_random(&sampled, (uint64_t)_i);
    record_one_in(&sampled, 4);
    game_play(&plain, 40);
    game_play(&sampled, 40);
    ck_assert_uint_eq(sampled.history, plain.history);
    size_t decisions = 0;
    for (const char *line = sampled.trace.bytes; *line; line = strchr(line, '\n') + 1) {
        const deem_replay *replay = NULL;
        REQUIRE_OK(plain.ai, deem_trace_replay(plain.ai, line, strcspn(line, "\n"), &replay));
        REQUIRE(!replay || !replay->changed);
        decisions += replay != NULL;
    }
    REQUIRE(decisions > 0);
    game_close(&plain);
    game_close(&sampled);
}
END_TEST

void add_playtest_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "playtests");
    tcase_add_test(tests, an_agent_is_named_once_before_its_first_line);
    tcase_add_test(tests, the_time_is_that_of_the_trace_and_not_the_age_of_the_agent);
    tcase_add_test(tests, a_frame_counts_once_though_its_agents_are_ticked_in_groups);
    tcase_add_test(tests,
                   a_sample_has_every_change_of_choice_and_some_of_each_agents_other_decisions);
    tcase_add_test(tests, choosing_again_what_has_just_succeeded_is_no_change);
    tcase_add_loop_test(tests, a_mark_brings_its_decision_into_a_sample, 0, 2);
    tcase_add_loop_test(tests, a_sample_changes_no_decision_and_replays_unchanged, 1, 9);
}
