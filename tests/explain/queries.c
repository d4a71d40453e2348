#include "game.h"
#include "suites.h"
#include <math.h>
#include <string.h>

#define FIGHTER PROFILE("'persistence': 0.25,", ATTACK("'considerations': [" NEAR "]") "," IDLE)

static void open_fight(game *played, const char *model) {
    game_open(played, model, 1);
    game_place(played, TROLL, 24);
    game_place(played, GOBLIN, 3);
}

static void require_verdicts(game *played, const char *expected) {
    const deem_ranking *ranking = game_explain(played);
    event_log verdicts = {0};
    for (size_t i = 0; i < ranking->count; i++) {
        const deem_candidate *candidate = ranking->candidates[i];
        event_log_add(&verdicts, "%s %s", candidate->label, deem_verdict_text(candidate->verdict));
    }
    REQUIRE_EVENTS(&verdicts, expected);
}

START_TEST(a_query_lists_the_best_first_up_to_its_limit) {
    game played;
    open_fight(&played, FIGHTER);
    const deem_ranking *ranking = deem_query(played.ai, played.agents[0].handle, NULL, 2);
    ck_assert_uint_eq(ranking->count, 2);
    ck_assert_str_eq(ranking->profile, "p");
    ck_assert_str_eq(ranking->candidates[0]->blueprint, "attack");
    ck_assert_uint_eq(ranking->candidates[0]->context_id, GOBLIN);
    ck_assert_float_eq_tol(ranking->candidates[0]->score, 0.9F, 1e-6F);
    ck_assert_str_eq(ranking->candidates[1]->option, "idle");
    ck_assert_ptr_null(ranking->winner);
    ck_assert_uint_eq(deem_query(played.ai, played.agents[0].handle, NULL, 0)->count, 0);
    game_close(&played);
}
END_TEST

START_TEST(a_query_asks_costly_inputs_only_as_far_as_its_list_needs) {
    game played;
    open_fight(&played, PROFILE("", ATTACK("'considerations': [" NEAR ", {'input': 'sight'}]")));
    played.agents[0].things[GOBLIN].sight = 1;
    ck_assert_uint_eq(deem_query(played.ai, played.agents[0].handle, NULL, 1)->count, 1);
    ck_assert_uint_eq(played.costly_calls, 1);
    game_explain(&played);
    ck_assert_uint_eq(played.costly_calls, 3);
    game_close(&played);
}
END_TEST

START_TEST(another_profile_needs_no_behaviors_and_owes_nothing_to_what_is_running) {
    game played;
    open_fight(&played, PROFILE("'persistence': 1,", ATTACK("'interrupt': 'never'")));
    REQUIRE_OK(played.ai,
               try_load_json(played.ai, "targets.json",
                             "{'profiles': {'targets': {'persistence': 1, 'options': "
                             "[{'blueprint': 'attack', 'considerations': [" NEAR "]}]}}}"));
    game_tick(&played, 1);
    const deem_ranking *ranking = deem_explain(played.ai, played.agents[0].handle, "targets", true);
    ck_assert(!ranking->held);
    ck_assert_str_eq(ranking->winner->label, "attack(goblin)");
    ck_assert(candidate_labelled(ranking, "attack(troll)")->bonus == 1);
    game_close(&played);
}
END_TEST

START_TEST(an_explanation_shows_gates_then_considerations_with_raw_x_and_y) {
    game played;
    open_fight(&played,
               PROFILE("", ATTACK("'weight': 2, 'considerations': [{'name': 'worth', 'combine': "
                                  "'mean', 'curve': 'deem/inverse_linear', 'considerations': [" NEAR
                                  ", {'input': 'agent.rage', 'default': 0.5, 'weight': 3}]}], "
                                  "'require': [{'input': 'context.distance', 'at_most': 10}]")));
    const deem_candidate *troll = candidate_labelled(game_explain(&played), "attack(troll)");
    event_log lines = {0};
    for (size_t i = 0; i < troll->reading_count; i++) {
        const deem_reading *line = troll->readings[i];
        event_log_add(&lines, "%d %s %.3f %.3f %.3f *%.0f%s", (int)line->depth,
                      line->name ? line->name : line->input, line->raw, line->x, line->y,
                      line->weight, line->defaulted ? " default" : "");
    }
    REQUIRE_EVENTS(&lines, "0 context.distance 24.000 24.000 0.000 *1, "
                           "0 worth 0.425 0.425 0.575 *1, "
                           "1 context.distance 24.000 0.200 0.200 *1, "
                           "1 agent.rage 0.500 0.500 0.500 *3 default");
    ck_assert_int_eq(troll->verdict, DEEM_VERDICT_GATED);
    ck_assert_float_eq_tol(troll->score, 1.15F, 1e-6F);
    game_close(&played);
}
END_TEST

START_TEST(each_loser_is_told_why_it_lost) {
    game played;
    open_fight(&played,
               PROFILE("'threshold': 0.3,",
                       ATTACK("'considerations': [" NEAR
                              "]") "," IDLE ","
                                   "{'name': 'low', 'behavior': 'work', 'rank': -1},"
                                   "{'name': 'twin', 'behavior': 'work', 'weight': 0.5},"
                                   "{'name': 'off', 'behavior': 'work', 'weight': 0, 'rank': -2},"
                                   "{'blueprint': 'loot', 'behavior': 'work', 'considerations': "
                                   "[{'input': 'context.kind', 'default': 1}]}"));
    game_place(&played, GOLD, 1);
    played.agents[0].things[GOBLIN].illegal = true;
    require_verdicts(&played, "idle won, twin lost the tie, low lower rank, "
                              "attack(goblin) illegal, attack(troll) below the threshold, "
                              "loot(gold) an input is missing or no number, off scores 0");
    game_close(&played);
}
END_TEST

START_TEST(an_instance_that_may_not_be_interrupted_is_held_until_it_is_illegal) {
    game played;
    open_fight(&played, FIGHTER);
    game_tick(&played, 1);
    played.agents[0].stubborn = true;
    game_place(&played, GOBLIN, 21);
    require_verdicts(&played,
                     "idle may not interrupt, attack(goblin) won, attack(troll) lower score");
    ck_assert(game_explain(&played)->held);
    played.agents[0].things[GOBLIN].illegal = true;
    require_verdicts(&played, "idle won, attack(troll) lower score, attack(goblin) illegal");
    game_close(&played);
}
END_TEST

START_TEST(an_order_holds_off_every_candidate) {
    game played;
    open_fight(&played, FIGHTER);
    deem_behavior work = deem_behavior_find(played.ai, "work");
    REQUIRE_OK(played.ai, deem_agent_order(played.ai, played.agents[0].handle, work, 1, NULL));
    const deem_ranking *ranking = game_explain(&played);
    ck_assert(ranking->held && !ranking->winner && ranking->flip_count == 0);
    ck_assert_int_eq(ranking->candidates[0]->verdict, DEEM_VERDICT_HELD_OFF);
    game_close(&played);
}
END_TEST

START_TEST(groups_that_double_at_every_level_are_explained_in_few_lines) {
    text_buffer model = {0};
    buffer_add(&model, "{'considerations': {'g0': " NEAR);
    for (int level = 1; level <= 14; level++) {
        buffer_add(&model, ", 'g%d': {'combine': 'mean', 'considerations': ['g%d', 'g%d']}", level,
                   level - 1, level - 1);
    }
    buffer_add(&model,
               "}, 'profiles': {'p': {'options': [" ATTACK("'considerations': ['g14']") "]}}}");
    game played;
    open_fight(&played, model.bytes);
    const deem_candidate *winner = game_explain(&played)->winner;
    ck_assert_uint_lt(winner->reading_count, 1100);
    ck_assert_float_eq_tol(winner->score, 0.9F, 1e-5F);
    game_close(&played);
    buffer_free(&model);
}
END_TEST

static void query_while_reading(void *user, const deem_ranking *ranking) {
    game *played = user;
    REQUIRE(!deem_query(played->ai, ranking->agent, NULL, 1));
    REQUIRE(deem_trace_stop(played->ai) == DEEM_ERROR_BUSY);
}

START_TEST(a_query_that_cannot_be_made_says_why) {
    game played;
    open_fight(&played, FIGHTER);
    deem_reasoner *ai = played.ai;
    ck_assert_ptr_null(deem_query(NULL, played.agents[0].handle, NULL, 1));
    ck_assert(!deem_explain(ai, (deem_agent){0}, NULL, true) &&
              deem_error_code(ai) == DEEM_ERROR_STALE);
    ck_assert(!deem_explain(ai, played.agents[0].handle, "nobody", true));
    REQUIRE_CONTAINS(deem_error_text(ai), "nobody");
    ck_assert(!deem_query(ai, deem_agent_create(ai, NULL, NULL), NULL, 1));
    REQUIRE_CONTAINS(deem_error_text(ai), "the agent has no profile");
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = &played, .on_decision = query_while_reading};
    REQUIRE_OK(ai, deem_trace_start(ai, &trace));
    game_tick(&played, 1);
    ck_assert_int_eq(deem_error_code(ai), DEEM_ERROR_BUSY);
    game_close(&played);
}
END_TEST

START_TEST(a_ranking_is_written_as_a_table_with_bars) {
    game played;
    open_fight(&played, FIGHTER);
    game_tick(&played, 1);
    text_buffer table = {0};
    ck_assert_int_eq(deem_ranking_write(game_explain(&played), 2, buffer_write, &table), DEEM_OK);
    ck_assert_str_eq(table.bytes,
                     "> attack(goblin)        ████████████ 1.125      won, running\n"
                     "      context.distance  ▒▒▒▒▒▒▒▒▒▒▒· y 0.9      raw 3        x 0.9\n"
                     "      = product 0.9 × weight 1 × bonus 1.25\n"
                     "  idle                  █████······· 0.5        lower score\n"
                     "      = product 1 × weight 0.5\n"
                     "  and 1 more\n"
                     "  idle wins if the distance of attack(goblin) is over 18\n");
    buffer_free(&table);
    const deem_ranking *best = deem_query(played.ai, played.agents[0].handle, NULL, 1);
    ck_assert_int_eq(deem_ranking_write(best, SIZE_MAX, buffer_write, &table), DEEM_OK);
    ck_assert_str_eq(table.bytes, "  attack(2)  ████████████ 1.125, running\n");
    ck_assert_int_eq(deem_ranking_write(NULL, 1, buffer_write, &table), DEEM_ERROR_ARGUMENT);
    buffer_free(&table);
    game_close(&played);
}
END_TEST

START_TEST(names_in_a_table_cannot_drive_a_terminal) {
    game played;
    open_fight(&played, FIGHTER);
    played.names[GOBLIN] = "\x1b[2J\n\xc2\x9b\xff\xc3\xa9";
    played.names[TROLL] = NULL;
    text_buffer table = {0};
    deem_ranking_write(game_explain(&played), SIZE_MAX, buffer_write, &table);
    REQUIRE_CONTAINS(table.bytes, "> attack(\\x1b[2J\\x0a\\xc2\\x9b\\xff\xc3\xa9) ");
    REQUIRE_CONTAINS(table.bytes, "  attack(1) ");
    ck_assert_ptr_null(strchr(table.bytes, 0x1b));
    buffer_free(&table);
    game_close(&played);
}
END_TEST

START_TEST(an_option_with_no_producer_has_one_label_in_every_table) {
    game played;
    game_open(&played, PROFILE("", "{'blueprint': 'rest', 'behavior': 'work'}"), 1);
    text_buffer table = {0};
    deem_ranking_write(deem_query(played.ai, played.agents[0].handle, NULL, 1), 1, buffer_write,
                       &table);
    deem_ranking_write(game_explain(&played), 1, buffer_write, &table);
    ck_assert_str_eq(table.bytes, "  rest  ████████████ 1\n> rest  ████████████ 1          won\n");
    buffer_free(&table);
    game_close(&played);
}
END_TEST

START_TEST(the_columns_of_a_table_line_up_behind_wide_and_combined_characters) {
    game played;
    game_open(&played,
              PROFILE("", "{'name': '食べる', 'behavior': 'work'},"
                          "{'name': 'cafe\\u0301', 'behavior': 'work'},"
                          "{'name': '🐺', 'behavior': 'work'}"),
              1);
    text_buffer table = {0};
    deem_ranking_write(deem_query(played.ai, played.agents[0].handle, NULL, 3), 3, buffer_write,
                       &table);
    ck_assert_str_eq(table.bytes, "  食べる  ████████████ 1\n"
                                  "  cafe\u0301    ████████████ 1\n"
                                  "  🐺      ████████████ 1\n");
    buffer_free(&table);
    game_close(&played);
}
END_TEST

void add_query_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "queries");
    tcase_add_test(tests, a_query_lists_the_best_first_up_to_its_limit);
    tcase_add_test(tests, a_query_asks_costly_inputs_only_as_far_as_its_list_needs);
    tcase_add_test(tests, another_profile_needs_no_behaviors_and_owes_nothing_to_what_is_running);
    tcase_add_test(tests, an_explanation_shows_gates_then_considerations_with_raw_x_and_y);
    tcase_add_test(tests, each_loser_is_told_why_it_lost);
    tcase_add_test(tests, an_instance_that_may_not_be_interrupted_is_held_until_it_is_illegal);
    tcase_add_test(tests, an_order_holds_off_every_candidate);
    tcase_add_test(tests, groups_that_double_at_every_level_are_explained_in_few_lines);
    tcase_add_test(tests, a_query_that_cannot_be_made_says_why);
    tcase_add_test(tests, a_ranking_is_written_as_a_table_with_bars);
    tcase_add_test(tests, an_option_with_no_producer_has_one_label_in_every_table);
    tcase_add_test(tests, the_columns_of_a_table_line_up_behind_wide_and_combined_characters);
    tcase_add_test(tests, names_in_a_table_cannot_drive_a_terminal);
}
