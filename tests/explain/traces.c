#include "game.h"
#include "suites.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIGHTER PROFILE("", ATTACK("'considerations': [" NEAR ", {'input': 'sight'}]") "," IDLE)

static void open_fight(game *played, size_t agent_count) {
    game_open(played, FIGHTER, agent_count);
    game_place(played, TROLL, 24)->sight = 1;
    game_place(played, GOBLIN, 3)->sight = 1;
}

/* The part is written with ' for ". */
static void require_traced(const game *played, const char *part) {
    char *json = json_from(part);
    REQUIRE_CONTAINS(played->trace.bytes, json);
    free(json);
}

/* Each line but decisions and profiles, without its tick, agent, time, quotes and braces. */
static void list_events(const char *trace, event_log *events) {
    for (const char *line = strchr(trace, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        char type[16] = "";
        char rest[160] = "";
        REQUIRE(
            sscanf(line,
                   "{\"type\":\"%15[a-z_]\",\"tick\":%*d,\"agent\":\"%*[0-9]\",\"clock\":%159[^}]",
                   type, rest) >= 1);
        char *time = strstr(rest, ",\"time\":");
        if (time) {
            const char *after = time + 1 + strcspn(time + 1, ",");
            memmove(time, after, strlen(after) + 1);
        }
        char *end = rest;
        for (const char *at = rest; *at; at++) {
            *end = *at;
            end += *at != '"';
        }
        *end = '\0';
        if (!strstr("decision profile", type)) {
            event_log_add(events, "%s%s%s", type, *rest ? " " : "", rest);
        }
    }
}

START_TEST(a_trace_tells_of_instances_leaves_and_the_running_path_when_it_changes) {
    game played;
    game_open(&played,
              "{'trees': {'charge': {'sequence': [{'wait': 2}, {'parallel': ['work', 'pause']}]}, "
              "'pause': {'wait': 9}}, 'profiles': {'p': {'options': ["
              "{'blueprint': 'attack', 'behavior': 'charge', 'resume': 9}, "
              "{'blueprint': 'loot', 'behavior': {'wait': 0}, 'rank': 1}]}}}",
              1);
    game_place(&played, TROLL, 1);
    game_record(&played, false);
    for (int tick = 1; tick <= 5; tick++) {
        played.agents[0].things[GOLD].present = tick == 4;
        game_tick(&played, 1);
    }
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    event_log events = {0};
    list_events(played.trace.bytes, &events);
    REQUIRE_EVENTS(&events,
                   "start 1,instance:[attack,1,attack(troll)],profile:p,behavior:charge, "
                   "paths 1,paths:[[0]], leaf_start 3,leaf:work, paths 3,paths:[[1,0],[1,1,0]], "
                   "leaf_finish 4,leaf:work,reason:suspended, "
                   "suspend 4,instance:[attack,1,attack(troll)], "
                   "start 4,instance:[loot,18446744073709551614,loot(gold)],profile:p, "
                   "end 4,instance:[loot,18446744073709551614,loot(gold)],reason:success, "
                   "resume 5,instance:[attack,1,attack(troll)],profile:p,behavior:charge, "
                   "leaf_start 5,leaf:work, paths 5,paths:[[1,0],[1,1,0]], "
                   "running 5,instance:[attack,1,attack(troll)],profile:p,behavior:charge, stop");
    game_close(&played);
}
END_TEST

START_TEST(a_trace_begun_in_mid_play_tells_of_orders_and_loads) {
    game played;
    open_fight(&played, 1);
    game_tick(&played, 0.5);
    game_record(&played, false);
    deem_behavior work = deem_behavior_find(played.ai, "work");
    REQUIRE_OK(played.ai, deem_agent_order(played.ai, played.agents[0].handle, work, 9, NULL));
    LOAD_JSON(played.ai, FIGHTER);
    event_log events = {0};
    list_events(played.trace.bytes, &events);
    REQUIRE_EVENTS(&events,
                   "running 0.5,instance:[attack,2,attack(goblin)],profile:p,behavior:work, "
                   "leaf_finish 0.5,leaf:work,reason:interrupted, "
                   "end 0.5,instance:[attack,2,attack(goblin)],reason:interrupted, "
                   "start 0.5,instance:[null,9,work],behavior:work, load");
    game_close(&played);
}
END_TEST

START_TEST(a_profile_is_described_once_and_again_after_a_load) {
    game played;
    open_fight(&played, 2);
    game_record(&played, false);
    game_tick(&played, 1);
    game_tick(&played, 1);
    const char *described = strstr(played.trace.bytes, "\"options\"");
    ck_assert(described && !strstr(described + 1, "\"options\""));
    LOAD_JSON(played.ai, PROFILE("", IDLE));
    game_tick(&played, 1);
    require_traced(&played, "{'type':'profile','tick':3,'name':'p','options':[{'name':'idle',"
                            "'rank':0,'weight':0.5,'combine':'product','readings':[]}]}\n");
    game_close(&played);
}
END_TEST

START_TEST(a_light_trace_marks_what_was_skipped_and_a_full_one_asks_it) {
    game played;
    open_fight(&played, 1);
    game_record(&played, false);
    game_tick(&played, 1);
    require_traced(&played, "['attack','1','attack(troll)','skipped',0,'nan',1,"
                            "[[24,0.2,0.2],['skipped','nan','nan']]]");
    ck_assert_ptr_null(strstr(played.trace.bytes, "\"state\""));
    game_record(&played, true);
    game_tick(&played, 1);
    require_traced(&played, ",0.2,1,[[24,0.2,0.2],[1,1,1]]]");
    require_traced(&played, "{'id':'1','name':'troll','values':{");
    game_close(&played);
}
END_TEST

START_TEST(odd_numbers_and_names_stay_valid_json) {
    game played;
    open_fight(&played, 1);
    played.names[GOBLIN] = "\"\n\xff";
    game_place(&played, TROLL, -INFINITY)->sight = deem_input_missing();
    game_place(&played, WOLF, NAN)->sight = 1e-30F;
    game_set(&played, "gold", 0.1F);
    game_set(&played, "unnamed", 2);
    REQUIRE_OK(played.ai, deem_key_declare(played.ai, "gold"));
    game_record(&played, true);
    game_tick(&played, 1.0 / 3);
    require_traced(&played, "'clock':0.33333333333333331,");
    require_traced(&played, "[['-inf',1,1],[null,'nan','nan']]");
    require_traced(&played, "[['nan','nan','nan'],[1e-30,");
    require_traced(&played, "\xef\xbf\xbd)'");
    char board[64];
    snprintf(board, sizeof board, "'board':{'gold':0.1,'#%016llx':2}",
             (unsigned long long)deem_key_of("unnamed").hash);
    require_traced(&played, board);
    game_close(&played);
}
END_TEST

static bool is_first_agent(void *user, deem_agent agent, void *agent_user) {
    (void)user;
    REQUIRE(((const game_agent *)agent_user)->handle.id == agent.id);
    return ((const game_agent *)agent_user)->things[TROLL].present;
}

START_TEST(a_filter_chooses_the_agents) {
    game played;
    open_fight(&played, 3);
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = &played.trace, .write = buffer_write,
                        .filter = is_first_agent};
    REQUIRE_OK(played.ai, deem_trace_start(played.ai, &trace));
    game_tick(&played, 1);
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    size_t length = played.trace.length;
    for (size_t i = 0; i < played.agent_count; i++) {
        char agent[64];
        snprintf(agent, sizeof agent, "\"agent\":\"%llu\"",
                 (unsigned long long)played.agents[i].handle.id);
        ck_assert((strstr(played.trace.bytes, agent) != NULL) == (i == 0));
    }
    game_tick(&played, 1);
    ck_assert_uint_eq(played.trace.length, length);
    game_close(&played);
}
END_TEST

static void require_file_holds(const char *path, const text_buffer *expected) {
    text_buffer file = {0};
    buffer_add_file(&file, path);
    ck_assert_uint_eq(file.length, expected->length);
    ck_assert(strcmp(file.bytes, expected->bytes) == 0);
    buffer_free(&file);
}

START_TEST(a_file_holds_every_line_at_once_and_a_new_trace_replaces_it) {
    char path[] = "trace-XXXXXX";
    int descriptor = mkstemp(path);
    ck_assert(descriptor >= 0 && close(descriptor) == 0);
    game played;
    open_fight(&played, 1);
    deem_trace trace = {DEEM_SIZE(deem_trace), .path = path};
    REQUIRE_OK(played.ai, deem_trace_start(played.ai, &trace));
    game_play(&played, 5);
    trace.write = buffer_write;
    trace.user = &played.trace;
    REQUIRE_OK(played.ai, deem_trace_start(played.ai, &trace));
    game_tick(&played, 1);
    require_file_holds(path, &played.trace);
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    require_file_holds(path, &played.trace);
    ck_assert_int_eq(remove(path), 0);
    game_close(&played);
}
END_TEST

START_TEST(a_trace_that_cannot_start_leaves_the_earlier_one_on) {
    game played;
    open_fight(&played, 1);
    game_record(&played, false);
    deem_trace trace = {DEEM_SIZE(deem_trace), .path = "no such folder/trace.jsonl"};
    ck_assert_int_eq(deem_trace_start(played.ai, &trace), DEEM_ERROR_ARGUMENT);
    REQUIRE_CONTAINS(deem_error_text(played.ai), "cannot create \"no such folder/trace.jsonl\"");
    ck_assert_int_eq(deem_trace_start(played.ai, NULL), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_trace_start(played.ai, &(deem_trace){.full = true}), DEEM_ERROR_ARGUMENT);
    game_tick(&played, 1);
    require_traced(&played, "'choice':['attack','2','attack(goblin)']");
    game_close(&played);
}
END_TEST

START_TEST(a_trace_overwrites_nothing_but_a_trace) {
    static const char *const others[] = {"{\"profiles\": {}}", "{\"deem_trace_notes\": 1}", "{",
                                         "\n"};
    char path[] = "trace-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    text_buffer contents = {0};
    buffer_add(&contents, "%s", others[_i]);
    ck_assert(file && fputs(contents.bytes, file) >= 0 && fclose(file) == 0);
    game played;
    open_fight(&played, 1);
    game_record(&played, false);
    ck_assert_int_eq(
        deem_trace_start(played.ai, &(deem_trace){DEEM_SIZE(deem_trace), .path = path}),
        DEEM_ERROR_ARGUMENT);
    REQUIRE_CONTAINS(deem_error_text(played.ai), "which is not a trace");
    require_file_holds(path, &contents);
    game_tick(&played, 1);
    require_traced(&played, "'type':'decision'");
    ck_assert_int_eq(remove(path), 0);
    buffer_free(&contents);
    game_close(&played);
}
END_TEST

static event_log checks_heard;

static void hear_check(void *user, deem_agent agent, const char *input, float value, bool passed) {
    (void)user;
    event_log_add(&checks_heard, "%d %s %d %s", (int)agent.id, input, (int)value,
                  passed ? "yes" : "no");
}

START_TEST(a_check_is_heard_in_every_tick_and_recorded_when_its_result_changes) {
    game played;
    game_open(&played,
              "{'trees': {'hurt': {'not': {'check': 'agent.health', 'at_least': 5, 'default': 9}}},"
              " 'profiles': {'p': {'options': [{'name': 'a', 'behavior':"
              "   {'together': ['work', 'hurt']}}]}}}",
              1);
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = &played.trace, .write = buffer_write,
                        .on_check = hear_check};
    REQUIRE_OK(played.ai, deem_trace_start(played.ai, &trace));
    event_log_clear(&checks_heard);
    for (int health = 6; health > 2; health--) {
        game_tick(&played, 1);
        game_set(&played, "health", (float)health);
    }
    game_tick(&played, 1);
    REQUIRE_EVENTS(&checks_heard,
                   "1 agent.health 9 yes, 1 agent.health 6 yes, 1 agent.health 5 yes, "
                   "1 agent.health 4 no, 1 agent.health 3 no");
    require_traced(
        &played, "'clock':1,'time':1,'path':[1,0,0],'input':'agent.health','raw':9,'passed':true}");
    require_traced(
        &played,
        "'clock':4,'time':4,'path':[1,0,0],'input':'agent.health','raw':4,'passed':false}");
    size_t lines = 0;
    for (const char *at = played.trace.bytes; (at = strstr(at + 1, "\"check\"")) != NULL;) {
        lines++;
    }
    ck_assert_uint_eq(lines, 2);
    game_close(&played);
}
END_TEST

START_TEST(a_mark_goes_into_the_trace_if_one_is_on) {
    game played;
    open_fight(&played, 1);
    deem_agent agent = played.agents[0].handle;
    REQUIRE_OK(played.ai, deem_trace_mark(played.ai, agent, "unrecorded", NULL));
    game_record(&played, true);
    game_tick(&played, 1);
    REQUIRE_OK(played.ai, deem_trace_mark(played.ai, agent, "attack(troll)", NULL));
    REQUIRE_OK(played.ai, deem_trace_mark(played.ai, agent, NULL, "idle"));
    ck_assert_int_eq(deem_trace_mark(played.ai, agent, NULL, NULL), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_trace_mark(played.ai, agent, "", NULL), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_trace_mark(played.ai, (deem_agent){0}, "idle", NULL), DEEM_ERROR_STALE);
    ck_assert_int_ne(deem_trace_mark(NULL, agent, "idle", NULL), DEEM_OK);
    require_traced(
        &played, "{'type':'mark','tick':1,'agent':'1','clock':1,'time':1,'want':'attack(troll)'}");
    require_traced(&played, "'time':1,'avoid':'idle'}");
    ck_assert_ptr_null(strstr(played.trace.bytes, "unrecorded"));
    game_close(&played);
}
END_TEST

#ifdef __linux__
START_TEST(a_full_disk_is_logged_once_and_returned_by_stop) {
    game played;
    open_fight(&played, 1);
    deem_trace trace = {DEEM_SIZE(deem_trace), .path = "/dev/full"};
    REQUIRE_OK(played.ai, deem_trace_start(played.ai, &trace));
    game_tick(&played, 1);
    ck_assert_uint_eq(played.log_count, 1);
    ck_assert_int_eq(deem_trace_stop(played.ai), DEEM_ERROR_DATA);
    REQUIRE_CONTAINS(deem_error_text(played.ai), "\"/dev/full\" is cut off");
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    game_close(&played);
}
END_TEST
#endif

void add_trace_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "traces");
    tcase_add_test(tests, a_trace_tells_of_instances_leaves_and_the_running_path_when_it_changes);
    tcase_add_test(tests, a_trace_begun_in_mid_play_tells_of_orders_and_loads);
    tcase_add_test(tests, a_profile_is_described_once_and_again_after_a_load);
    tcase_add_test(tests, a_light_trace_marks_what_was_skipped_and_a_full_one_asks_it);
    tcase_add_test(tests, odd_numbers_and_names_stay_valid_json);
    tcase_add_test(tests, a_filter_chooses_the_agents);
    tcase_add_test(tests, a_file_holds_every_line_at_once_and_a_new_trace_replaces_it);
    tcase_add_test(tests, a_trace_that_cannot_start_leaves_the_earlier_one_on);
    tcase_add_loop_test(tests, a_trace_overwrites_nothing_but_a_trace, 0, 4);
    tcase_add_test(tests, a_check_is_heard_in_every_tick_and_recorded_when_its_result_changes);
    tcase_add_test(tests, a_mark_goes_into_the_trace_if_one_is_on);
#ifdef __linux__
    tcase_add_test(tests, a_full_disk_is_logged_once_and_returned_by_stop);
#endif
}
