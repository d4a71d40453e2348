/* Operands in explanations, in the ranking's table, and in flips. */
#include "suites.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static event_log lines;

static deem_agent create_watcher(void) {
    deem_agent agent = deem_agent_create(game, "p", NULL);
    deem_blackboard *board = deem_agent_blackboard(game, agent);
    deem_blackboard_set_float(board, deem_key_of("vision"), 4);
    deem_blackboard_set_int(board, deem_key_of("team"), 1);
    deem_blackboard_set_id(board, deem_key_of("self"), 9);
    deem_blackboard_set_string(board, deem_key_of("mood"), "calm");
    deem_blackboard_set_vec3(board, deem_key_of("at"), &(deem_vec3){0, 0, 0});
    return agent;
}

static void collect(void *user, const char *text, size_t length) {
    strncat(user, text, length);
}

START_TEST(operands_stand_beneath_their_formula) {
    LOAD_JSON(game, "{'inputs': {'reach': '= distance(agent.at, context.at) / agent.vision'},"
                    " 'profiles': {'p': {'options': [{'blueprint': 'foe', 'behavior': 'idle',"
                    "  'weight': '= 2 * stat', 'rank': '= 1.5',"
                    "  'require': [{'input': '= has(agent.mood) or agent.gone'}, {'input': '= "
                    "agent.self != 3'}],"
                    "  'considerations': [{'input': '= 1 - reach * has(agent.at)'}]}]}}}");
    const deem_ranking *ranking = deem_explain(game, create_watcher(), NULL, false);
    const deem_candidate *best = ranking->candidates[0];
    for (size_t i = 0; i < best->reading_count; i++) {
        const deem_reading *each = best->readings[i];
        char raw[32];
        snprintf(raw, sizeof raw, "%g", (double)each->raw);
        event_log_add(&lines, "%d/%u %s: %s", (int)each->kind, (unsigned)each->depth, each->input,
                      each->value ? each->value : raw);
    }
    REQUIRE_EVENTS(&lines,
                   "0/0 = has(agent.mood) or agent.gone: 1, 3/1 agent.mood: 'calm', "
                   "3/1 agent.gone: missing, 0/0 = agent.self != 3: 1, 3/1 agent.self: id 9, "
                   "1/0 = 1 - reach * has(agent.at): 0.75, 3/1 reach: 0.25, "
                   "3/2 agent.at: [0, 0, 0], 3/2 context.at: [1, 0, 0], 3/2 agent.vision: 4, "
                   "3/1 agent.at: [0, 0, 0], 4/0 = 2 * stat: 14, 3/1 stat: 7, 5/0 = 1.5: 1.5");
    ck_assert_str_eq(best->readings[6]->formula, "= distance(agent.at, context.at) / agent.vision");
    ck_assert_float_eq(best->score, 10.5F);

    static char table[1 << 14];
    ck_assert_int_eq(deem_ranking_write(ranking, 1, collect, table), DEEM_OK);
    const char *vision = strstr(table, "\n          agent.vision ");
    REQUIRE_MSG(vision && strstr(table, "\n      weight = 2 * stat "), "%s", table);
    ck_assert_int_eq(strchr(vision + 1, '\n')[-1], '4');
}
END_TEST

START_TEST(names_that_use_each_other_twice_over_do_not_flood_an_explanation) {
    LOAD_JSON(game,
              "{'inputs': {'a': '= stat', 'b': '= a', 'c': '= a + b', 'd': '= b + c',"
              " 'e': '= c + d', 'f': '= d + e', 'g': '= e + f', 'h': '= f + g', 'i': '= g + h',"
              " 'j': '= h + i', 'k': '= i + j', 'l': '= j + k', 'm': '= k + l', 'n': '= l + m',"
              " 'o': '= m + n', 'p': '= n + o + cheap'}}");
    REQUIRE_OK(game, try_formula("p"));
    const deem_candidate *only = deem_explain(game, create_watcher(), NULL, true)->candidates[0];
    ck_assert_uint_lt(only->reading_count, 1100);
    ck_assert_str_eq(only->readings[only->reading_count - 1]->input, "cheap");
}
END_TEST

/* The option "idle" scores 0.5, and "other" has these keys. */
static void require_flips(const char *keys, const char *expected) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'profiles': {'p': {'options': [{'name': 'idle', 'weight': 0.5},"
             " {'name': 'other', 'behavior': 'idle', %s}]}}}",
             keys);
    LOAD_JSON(game, text);
    const deem_ranking *ranking = deem_explain(game, create_watcher(), NULL, true);
    for (size_t i = 0; i < ranking->flip_count; i++) {
        event_log_add(&lines, "%s", ranking->flips[i]->text);
    }
    REQUIRE_EVENTS(&lines, expected);
}

START_TEST(a_flip_speaks_of_an_operand) {
    require_flips("'considerations': [{'input': '= (agent.vision - 2) / 8'}]",
                  "other wins if agent.vision is over 6");
    require_flips("'weight': '= agent.vision / 1000'", "other wins if agent.vision is over 500");
    require_flips("'weight': 0.1, 'rank': '= agent.vision > 90'",
                  "other wins if agent.vision is over 90");
    require_flips("'require': [{'input': '= agent.vision == 37.3'}]",
                  "other wins if agent.vision is 37.3");
    require_flips("'require': [{'input': '= agent.vision == stat'}]",
                  "other wins if agent.vision is 7, other wins if stat is 4");
    require_flips("'require': [{'input': '= abs(agent.vision - 10) < 2 and has(agent.mood)'}]",
                  "other wins if agent.vision is over 8 and under 12");
    require_flips("'require': [{'input': '= not agent.vision'}]",
                  "other wins if agent.vision is 0");
    require_flips("'weight': 0.1, 'rank': '= agent.vision < 0'",
                  "other wins if agent.vision is under 0");
    require_flips("'weight': 0.1, 'rank': '= agent.vision <= 0'",
                  "other wins if agent.vision is at most 0");
    require_flips("'blueprint': 'foe', 'weight': '= context.size / 10'",
                  "other(3) wins if its size is over 5");
}
END_TEST

START_TEST(each_flip_of_an_operand_comes_true) {
    LOAD_JSON(game, "{'inputs': {'reach': '= distance(agent.at, context.at) / agent.vision'},"
                    " 'profiles': {'p': {'options': [{'name': 'idle', 'weight': '= agent.team'},"
                    "  {'blueprint': 'foe', 'behavior': 'idle', 'weight': 1.1, 'require': "
                    "[{'input': '= costly > 1'}],"
                    "   'considerations': [{'input': 'reach', 'range': [1, 0]}]}]}}}");
    deem_agent agent = create_watcher();
    const deem_ranking *ranking = deem_explain(game, agent, NULL, true);
    ck_assert_uint_gt(ranking->flip_count, 0);
    deem_flip flip = *ranking->flips[0];
    uint64_t loser = flip.candidate->context_id;
    ck_assert_str_eq(flip.input, "agent.vision");
    deem_blackboard *board = deem_agent_blackboard(game, agent);
    deem_blackboard_set_float(board, deem_key_of("vision"), flip.value);
    ck_assert_uint_eq(deem_query(game, agent, NULL, 1)->candidates[0]->context_id, loser);
    deem_blackboard_set_float(board, deem_key_of("vision"), nextafterf(flip.value, 0));
    ck_assert_str_eq(deem_query(game, agent, NULL, 1)->candidates[0]->option, "idle");
}
END_TEST

void add_explaining_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "explaining");
    tcase_add_test(tests, operands_stand_beneath_their_formula);
    tcase_add_test(tests, names_that_use_each_other_twice_over_do_not_flood_an_explanation);
    tcase_add_test(tests, a_flip_speaks_of_an_operand);
    tcase_add_test(tests, each_flip_of_an_operand_comes_true);
}
