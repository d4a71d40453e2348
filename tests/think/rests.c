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

void add_rest_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "rests");
    tcase_add_test(tests, a_candidate_that_succeeds_rests_while_the_others_get_their_turn);
    tcase_add_test(tests, only_a_success_starts_a_success_cooldown);
    tcase_add_test(tests, a_reload_changes_a_success_cooldown_that_has_begun);
}
