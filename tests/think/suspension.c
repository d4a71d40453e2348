#include "suites.h"

static deem_agent suspend_first_for_second(const char *model) {
    LOAD_JSON(the.ai, model);
    OFFER(0.5F, 0.1F);
    deem_agent agent = create_agent("p");
    tick(1);
    OFFER(0.5F, 0.9F);
    tick(1);
    REQUIRE_EVENTS(&the.events, "produce 0, start 0, produce 1, finish 0 suspended, start 1");
    return agent;
}

START_TEST(a_suspended_instance_resumes_without_being_produced_again) {
    suspend_first_for_second(GETTER("", "'resume': 9,"));
    OFFER(0.5F, 0.1F);
    tick(1);
    REQUIRE_EVENTS(&the.events, "finish 1 suspended, resume 0");
}
END_TEST

START_TEST(the_resume_bonus_lifts_a_suspended_candidate) {
    deem_agent agent = suspend_first_for_second(GETTER("", "'resume': 9, 'resume_bonus': 0.5,"));
    OFFER(0.5F, 0.76F);
    tick(1);
    REQUIRE_DOING(agent, "get(1)");
    OFFER(0.5F, 0.74F);
    tick(1);
    REQUIRE_DOING(agent, "get(0)");
}
END_TEST

START_TEST(a_suspended_instance_ends_when_its_time_is_over_even_between_decisions) {
    deem_agent agent = suspend_first_for_second(GETTER("", "'resume': 2,"));
    REQUIRE_OK(the.ai, deem_reasoner_set_budget(the.ai, 0));
    tick(1);
    REQUIRE_EVENTS(&the.events, "");
    tick(1);
    REQUIRE_EVENTS(&the.events, "end 0 interrupted");
    REQUIRE_DOING(agent, "get(1)");
}
END_TEST

START_TEST(a_suspended_instance_ends_when_it_is_illegal) {
    suspend_first_for_second(GETTER("", "'resume': 9,"));
    the.things[0].illegal = true;
    tick(1);
    REQUIRE_EVENTS(&the.events, "end 0 illegal");
}
END_TEST

START_TEST(a_suspended_instance_that_is_no_longer_produced_ends_with_no_cooldown) {
    deem_agent agent = suspend_first_for_second(GETTER("", "'resume': 9, 'cooldown': 99,"));
    the.things[0].hidden = true;
    tick(1);
    REQUIRE_EVENTS(&the.events, "end 0 interrupted");
    OFFER(0.5F, 0.9F, 1);
    tick(1);
    REQUIRE_DOING(agent, "get(2)");
}
END_TEST

START_TEST(the_oldest_of_five_suspended_instances_ends) {
    LOAD_JSON(the.ai, GETTER("", "'resume': 99,"));
    create_agent("p");
    for (size_t count = 1; count <= 6; count++) {
        REQUIRE(the.ended == 0);
        event_log_clear(&the.events);
        offer_things(count, (const float[]){0.1F, 0.2F, 0.3F, 0.4F, 0.5F, 0.6F});
        tick(1);
    }
    REQUIRE_EVENTS(&the.events, "produce 5, finish 4 suspended, end 0 interrupted, start 5");
}
END_TEST

START_TEST(with_nothing_eligible_an_instance_ends_rather_than_suspends) {
    LOAD_JSON(the.ai, GETTER("'threshold': 0.1,", "'resume': 9,"));
    OFFER(0.5F);
    create_agent("p");
    tick(1);
    OFFER(0);
    tick(1);
    REQUIRE_EVENTS(&the.events, "produce 0, start 0, finish 0 interrupted, end 0 interrupted");
}
END_TEST

static void note_end(void *user, deem_agent agent, const deem_activity *activity,
                     deem_reason reason) {
    event_log_add(user, "%d %s(%d) %s after %d", (int)agent.id, activity->option,
                  (int)activity->context_id, reason == DEEM_REASON_ILLEGAL ? "illegal" : "other",
                  (int)activity->seconds);
}

START_TEST(a_trace_hears_why_an_instance_ends_and_how_long_it_had_run) {
    suspend_first_for_second(GETTER("", "'resume': 99,"));
    event_log ends = {0};
    REQUIRE_OK(the.ai, deem_trace_start(the.ai, &(deem_trace){DEEM_SIZE(deem_trace), .user = &ends,
                                                              .on_end = note_end}));
    the.things[0].illegal = true;
    the.status = DEEM_SUCCESS;
    tick(5);
    REQUIRE_OK(the.ai, deem_trace_stop(the.ai));
    REQUIRE_EVENTS(&ends, "1 get(0) illegal after 1, 1 get(1) other after 5");
}
END_TEST

START_TEST(a_committed_context_that_is_no_longer_produced_ends_with_its_suspension) {
    LOAD_JSON(the.ai,
              GETTER("", "'name': 'work', 'rank': 1, 'require': [{'input': 'agent.alarm'}]},"
                         "{'commit': true, 'resume': 2,"));
    OFFER(0.5F);
    deem_agent agent = create_agent("p");
    set_float(agent, "alarm", 0);
    tick(1);
    REQUIRE_DOING(agent, "get(0)");
    the.things[0].hidden = true;
    set_float(agent, "alarm", 1);
    tick(1);
    REQUIRE_DOING(agent, "work(0)");
    set_float(agent, "alarm", 0);
    tick(_i ? 2 : 1.5);
    REQUIRE_DOING(agent, _i ? "idle(0)" : "get(0)");
    ck_assert_uint_eq(the.produced, 1);
}
END_TEST

void add_suspension_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "suspension");
    tcase_add_test(tests, a_suspended_instance_resumes_without_being_produced_again);
    tcase_add_test(tests, the_resume_bonus_lifts_a_suspended_candidate);
    tcase_add_test(tests, a_suspended_instance_ends_when_its_time_is_over_even_between_decisions);
    tcase_add_test(tests, a_suspended_instance_ends_when_it_is_illegal);
    tcase_add_test(tests, a_suspended_instance_that_is_no_longer_produced_ends_with_no_cooldown);
    tcase_add_loop_test(
        tests, a_committed_context_that_is_no_longer_produced_ends_with_its_suspension, 0, 2);
    tcase_add_test(tests, the_oldest_of_five_suspended_instances_ends);
    tcase_add_test(tests, a_trace_hears_why_an_instance_ends_and_how_long_it_had_run);
    tcase_add_test(tests, with_nothing_eligible_an_instance_ends_rather_than_suspends);
}
