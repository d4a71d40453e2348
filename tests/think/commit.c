/* What an instance keeps from its start: under `commit`, and under a rank that is a formula. */
#include "suites.h"

/* "get" has these keys, and its rival "work" takes its weight and its rank from the agent. */
#define RIVALS(keys)                                                                               \
    "{'profiles': {'p': {'options': ["                                                             \
    " {'blueprint': 'get', " keys " 'considerations': [{'input': 'context.v'}]},"                  \
    " {'name': 'work', 'weight': '= otherwise(agent.weight, 0.5)',"                                \
    "  'rank': '= otherwise(agent.rank, 0)'}]}}}"

static deem_agent start_getting_at(const char *model, float urgency) {
    LOAD_JSON(the.ai, model);
    OFFER(0.75F);
    deem_agent agent = create_agent("p");
    set_float(agent, "urgency", urgency);
    tick(1);
    REQUIRE_DOING(agent, "get(0)");
    return agent;
}

static void require_after_setting(deem_agent agent, const char *key, float value,
                                  const char *label) {
    set_float(agent, key, value);
    tick(1);
    REQUIRE_DOING(agent, label);
}

START_TEST(a_committed_score_outlasts_its_context_a_rollback_and_a_reload) {
    deem_agent agent = start_getting_at(RIVALS("'commit': true,"), 0);
    OFFER(0);
    require_after_setting(agent, "weight", 0.7F, "get(0)");
    the.things[0].hidden = true;
    unsigned char snapshot[2000];
    size_t size = 0;
    REQUIRE_OK(the.ai, deem_reasoner_save(the.ai, DEEM_SNAPSHOT_PORTABLE, snapshot, sizeof snapshot,
                                          &size));
    REQUIRE_OK(the.ai, deem_reasoner_restore(the.ai, snapshot, size, NULL));
    require_after_setting(agent, "weight", 0.7F, "get(0)");
    LOAD_JSON(the.ai, RIVALS("'commit': true, 'weight': 0.5,"));
    require_after_setting(agent, "weight", 0.7F, "get(0)");
    require_after_setting(agent, "weight", 0.8F, "work(0)");
    ck_assert_uint_eq(the.produced, 1);
}
END_TEST

START_TEST(a_reload_may_add_commit_to_what_runs_or_take_it_away) {
    deem_agent agent = start_getting_at(RIVALS(""), 0);
    LOAD_JSON(the.ai, RIVALS("'commit': true,"));
    the.things[0].hidden = true;
    require_after_setting(agent, "weight", 0.5F, "get(0)");
    LOAD_JSON(the.ai, RIVALS(""));
    require_after_setting(agent, "weight", 0.5F, "work(0)");
}
END_TEST

START_TEST(a_committed_rank_does_not_fall_even_while_suspended) {
    deem_agent agent =
        start_getting_at(RIVALS("'commit': true, 'resume': 9, 'rank': '= agent.urgency',"), 2);
    set_float(agent, "urgency", 0);
    require_after_setting(agent, "rank", 1, "get(0)");
    require_after_setting(agent, "rank", 3, "work(0)");
    require_after_setting(agent, "rank", 1, "get(0)");
    ck_assert_uint_eq(the.produced, 1);
}
END_TEST

START_TEST(higher_rank_must_beat_the_rank_now_and_the_rank_at_the_start) {
    deem_agent agent =
        start_getting_at(RIVALS("'interrupt': 'higher_rank', 'rank': '= agent.urgency',"), 2);
    set_float(agent, "weight", 9);
    set_float(agent, "urgency", 5);
    require_after_setting(agent, "rank", 5, "get(0)");
    set_float(agent, "urgency", 0);
    require_after_setting(agent, "rank", 2, "get(0)");
    require_after_setting(agent, "rank", 3, "work(0)");
}
END_TEST

static void add_to_table(void *table, const char *text, size_t length) {
    event_log *kept = table;
    REQUIRE(kept->length + length < sizeof kept->text);
    memcpy(kept->text + kept->length, text, length);
    kept->length += length;
}

START_TEST(a_table_says_when_commit_keeps_a_score_up) {
    deem_agent agent = start_getting_at(RIVALS("'commit': true, 'persistence': 0.1,"), 0);
    for (int has_fallen = 0; has_fallen < 2; has_fallen++) {
        OFFER(has_fallen ? 0.25F : 0.75F);
        event_log table = {0};
        REQUIRE_OK(the.ai, deem_ranking_write(deem_explain(the.ai, agent, NULL, false), 8,
                                              add_to_table, &table));
        ck_assert_int_eq(strstr(table.text, "but commit keeps the score") != NULL, has_fallen);
    }
}
END_TEST

void add_commit_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "commit");
    tcase_add_test(tests, a_committed_score_outlasts_its_context_a_rollback_and_a_reload);
    tcase_add_test(tests, a_reload_may_add_commit_to_what_runs_or_take_it_away);
    tcase_add_test(tests, a_committed_rank_does_not_fall_even_while_suspended);
    tcase_add_test(tests, higher_rank_must_beat_the_rank_now_and_the_rank_at_the_start);
    tcase_add_test(tests, a_table_says_when_commit_keeps_a_score_up);
}
