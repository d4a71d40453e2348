/* The keys that rest a candidate or an option after it has run. */
#include "suites.h"

/* Ticks by a second for each letter, and requires the context with that digit to start, or for a
   dot none. */
static void require_starts(const char *expected) {
    char seen[200] = "";
    for (size_t i = 0; expected[i]; i++) {
        the.started = -1;
        tick(1);
        seen[i] = the.started < 0 ? '.' : (char)('0' + the.started);
    }
    REQUIRE_MSG(strcmp(seen, expected) == 0, "it started %s, not %s", seen, expected);
}

static deem_agent begin(const char *model, deem_status status) {
    LOAD_JSON(the.ai, model);
    the.quiet = true;
    the.status = status;
    return create_agent("p");
}

/* Saves the reasoner, plays on, and then plays the same again from the snapshot. */
static void require_starts_after_a_rollback_too(const char *expected) {
    unsigned char snapshot[2000];
    size_t size = 0;
    REQUIRE_OK(the.ai, deem_reasoner_save(the.ai, DEEM_SNAPSHOT_PORTABLE, snapshot, sizeof snapshot,
                                          &size));
    require_starts(expected);
    REQUIRE_OK(the.ai, deem_reasoner_restore(the.ai, snapshot, size, NULL));
    require_starts(expected);
}

START_TEST(a_candidate_that_succeeds_rests_while_the_others_get_their_turn) {
    begin(GETTER("", "'success_cooldown': 4, 'persistence': 9,"), DEEM_SUCCESS);
    OFFER(0.9F, 0.6F);
    require_starts("01");
    require_starts_after_a_rollback_too("..01..0");
}
END_TEST

START_TEST(only_a_success_starts_a_success_cooldown) {
    deem_agent agent =
        begin(GETTER("", "'success_cooldown': 9, 'failure_cooldown': 0,"), DEEM_FAILURE);
    OFFER(0.9F);
    require_starts("00");
    the.status = DEEM_RUNNING;
    require_starts("0");
    REQUIRE_OK(the.ai, deem_agent_interrupt(the.ai, agent));
    require_starts("0");
}
END_TEST

START_TEST(a_reload_changes_a_success_cooldown_that_has_begun) {
    begin(GETTER("", "'success_cooldown': 100,"), DEEM_SUCCESS);
    OFFER(0.9F);
    require_starts("0.");
    LOAD_JSON(the.ai, GETTER("", "'success_cooldown': 3,"));
    require_starts(".0..0");
}
END_TEST

START_TEST(each_failure_in_a_row_rests_longer_up_to_a_limit) {
    begin(GETTER("", "'failure_cooldown': 1, 'failure_backoff': 3,"), DEEM_FAILURE);
    OFFER(0.9F);
    require_starts("00..0");
    require_starts_after_a_rollback_too("........0..........................0");
    for (int round = 0; round < 40; round++) {
        require_starts("...............................................................0");
    }
}
END_TEST

START_TEST(a_refusal_counts_among_the_failures_in_a_row) {
    begin(GETTER("", "'failure_cooldown': 1, 'failure_backoff': 2,"), DEEM_FAILURE);
    OFFER(0.9F);
    the.things[0].refused = true;
    require_starts("..");
    the.things[0].refused = false;
    require_starts(".0...0");
}
END_TEST

START_TEST(a_success_or_a_long_quiet_ends_a_row_of_failures) {
    begin(GETTER("", "'failure_cooldown': 1, 'failure_backoff': 3,"), DEEM_FAILURE);
    OFFER(0.9F);
    require_starts("00..");
    the.status = DEEM_SUCCESS;
    require_starts("0");
    the.status = DEEM_FAILURE;
    require_starts("00..0");
    the.things[0].hidden = true;
    tick(126);
    the.things[0].hidden = false;
    require_starts("0.........");
    the.things[0].hidden = true;
    tick(118);
    the.things[0].hidden = false;
    require_starts("00..0");
}
END_TEST

#define GROUPED(get_keys)                                                                          \
    "{'profiles': {'p': {'options': [{'blueprint': 'get', " get_keys " 'weight': 1}]},"            \
    " 'q': {'options': [{'blueprint': 'get', 'name': 'beg', 'cooldown_group': 'hands'}]}}}"

START_TEST(a_group_rests_across_profiles_and_an_option_with_no_cooldown_only_obeys_it) {
    deem_agent agent = begin(GROUPED("'cooldown': 4, 'cooldown_group': 'hands',"), DEEM_SUCCESS);
    OFFER(0.9F);
    require_starts("0");
    REQUIRE_OK(the.ai, deem_agent_set_profile(the.ai, agent, "q"));
    require_starts_after_a_rollback_too("...000");
}
END_TEST

START_TEST(a_running_instance_that_a_reload_puts_in_a_group_rests_it) {
    deem_agent agent = begin(GROUPED(""), DEEM_RUNNING);
    OFFER(0.9F);
    require_starts("0");
    LOAD_JSON(the.ai, GROUPED("'cooldown': 3, 'cooldown_group': 'hands',"));
    REQUIRE_OK(the.ai, deem_agent_set_profile(the.ai, agent, "q"));
    require_starts("..0");
}
END_TEST

START_TEST(clearing_cooldowns_ends_every_kind_of_rest) {
    static const char *const models[] = {
        GETTER("", "'cooldown': 99, 'cooldown_group': 'g', 'failure_cooldown': 0,"),
        GETTER("", "'success_cooldown': 99, 'failure_cooldown': 99,"),
        GETTER("", "'failure_cooldown': 0, 'behavior': {'cooldown': 'get', 'seconds': 99},")};
    OFFER(0.9F);
    for (size_t i = 0; i < 2 * COUNT_OF(models); i++) {
        deem_agent agent = begin(models[i / 2], i % 2 ? DEEM_SUCCESS : DEEM_FAILURE);
        require_starts("0..");
        REQUIRE_OK(the.ai, deem_agent_clear_cooldowns(the.ai, agent));
        require_starts("0..");
        REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, agent));
        REQUIRE(deem_agent_clear_cooldowns(the.ai, agent) == DEEM_ERROR_STALE);
    }
}
END_TEST

void add_rest_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "rests");
    tcase_add_test(tests, a_candidate_that_succeeds_rests_while_the_others_get_their_turn);
    tcase_add_test(tests, only_a_success_starts_a_success_cooldown);
    tcase_add_test(tests, a_reload_changes_a_success_cooldown_that_has_begun);
    tcase_add_test(tests, each_failure_in_a_row_rests_longer_up_to_a_limit);
    tcase_add_test(tests, a_refusal_counts_among_the_failures_in_a_row);
    tcase_add_test(tests, a_success_or_a_long_quiet_ends_a_row_of_failures);
    tcase_add_test(tests,
                   a_group_rests_across_profiles_and_an_option_with_no_cooldown_only_obeys_it);
    tcase_add_test(tests, a_running_instance_that_a_reload_puts_in_a_group_rests_it);
    tcase_add_test(tests, clearing_cooldowns_ends_every_kind_of_rest);
}
