/* The decide node. The random trees of property.c and chaos.c have it too. */
#include "stage.h"
#include <stdio.h>
#include <string.h>

/* Loads the profile "q", whose one option runs "a" on the thing of the highest value. */
static void load_stoves(const char *profile_keys, const char *option_keys) {
    char model[512];
    snprintf(model, sizeof model,
             "{'claims': {'c': 1}, 'profiles': {'q': {%s 'options': [{%s 'blueprint': 'stove',"
             " 'behavior': 'a', 'considerations': [{'input': 'context.v'}]}]}}}",
             profile_keys, option_keys);
    REQUIRE_OK(stage.ai, try_load_json(stage.ai, "stoves.json", model));
}

static void set_values(float first, float second) {
    stage.things[1].value = first;
    stage.things[2].value = second;
}

/* Thing 1 is the better. */
static void run_with_stoves(const char *node, const char *option_keys) {
    set_values(0.75F, 0.5F);
    load_stoves("", option_keys);
    run_tree(node);
}

static void start_as_option(const char *node, const char *option_keys) {
    set_values(0.75F, 0.5F);
    load_stoves("", option_keys);
    run_as_option(node);
    TICK(">stove1, +a, a");
}

static deem_agent add_rival(void) {
    deem_agent rival = deem_agent_create(stage.ai, NULL, NULL);
    order(rival, "t");
    return rival;
}

static void tick_only(deem_agent agent) {
    REQUIRE_OK(stage.ai, deem_tick_agents(stage.ai, &agent, 1, 1));
}

START_TEST(the_winner_runs_at_once_and_the_node_ends_as_it_does) {
    script("a", "RS");
    run_with_stoves("{'sequence': [{'decide': 'q'}, 'x?']}", "");
    TICK(">stove1, +a, a");
    set_values(0, 1);
    TICK("a, -a success, <stove1 success, x?, end success");
}
END_TEST

START_TEST(refused_and_failed_candidates_rest_even_under_an_order) {
    script("a", "F");
    stage.things[3] = (stage_thing){.value = 1, .refused = true};
    run_with_stoves("{'retry': {'decide': 'q'}}", "'failure_cooldown': 3,");
    TICK(">stove3, >stove1, +a, a, -a failure, <stove1 failure");
    TICK(">stove2, +a, a, -a failure, <stove2 failure");
    TICK("");
    TICK(">stove3, >stove1, +a, a, -a failure, <stove1 failure");
}
END_TEST

START_TEST(a_reactive_node_secures_its_new_winner_before_the_old_one_ends) {
    run_with_stoves("{'decide': 'q', 'reactive': true}", "'resume': 60,");
    skip_tick();
    set_values(0.25F, 0.5F);
    stage.things[3] = (stage_thing){.value = 1, .refused = true};
    TICK(">stove3, >stove2, -a interrupted, <stove1 interrupted, +a, a");
}
END_TEST

START_TEST(a_reactive_node_among_reactive_lists_stays_a_decision) {
    run_with_stoves("{'reactive': true, 'sequence': ['x?',"
                    " {'decide': 'q', 'reactive': true, 'then': 'b'}]}",
                    "");
    TICK("x?, >stove1, +b, b");
}
END_TEST

static void wake_self(const deem_call *call) {
    REQUIRE_OK(stage.ai, deem_agent_wake(stage.ai, call->agent));
}

START_TEST(waking_makes_every_reactive_node_decide_in_one_tick) {
    set_values(0.75F, 0.5F);
    load_stoves("'interval': 100,", "");
    run_tree("{'together': [{'decide': 'q', 'reactive': true}, {'decide': 'q'},"
             " {'decide': 'q', 'reactive': true, 'then': 'b'}]}");
    skip_tick();
    set_values(0.25F, 0.5F);
    on_event("a", wake_self);
    TICK("a, a, b");
    save_stage();
    restore_stage();
    TICK(">stove2, -a interrupted, <stove1 interrupted, +a, a, a,"
         " >stove2, -b interrupted, <stove1 interrupted, +b, b");
    set_values(0.75F, 0.5F);
    TICK("a, a, b");
}
END_TEST

START_TEST(an_inner_instance_holds_its_claim_until_it_ends) {
    run_with_stoves("{'together': [{'decide': 'q'}, {'decide': 'q', 'then': 'b'}]}",
                    "'claim': 'c',");
    add_rival();
    TICK(">stove1, +a, a, >stove1, +b, b, >stove2, +a, a, >stove2, +b, b");
    deem_agent third = add_rival();
    tick_only(third);
    REQUIRE_EVENTS(&stage.events, "");
    deem_agent_interrupt(stage.ai, stage.agent);
    event_log_clear(&stage.events);
    tick_only(third);
    REQUIRE_EVENTS(&stage.events, ">stove1, +a, a, >stove1, +b, b");
}
END_TEST

START_TEST(an_inner_instance_is_suspended_with_its_claim_and_its_timers) {
    start_as_option("{'decide': 'q', 'then': {'timeout': 'a', 'seconds': 3}}", "'claim': 'c',");
    distract(true);
    TICK("-a suspended, +other, other");
    add_rival();
    TICK_BY(50, "other, >stove2, +a, a");
    distract(false);
    TICK("-other interrupted, ++a, a, a");
    TICK("a, a");
    tick_only(stage.agent);
    REQUIRE_EVENTS(&stage.events, "-a interrupted, <stove1 failure");
}
END_TEST

START_TEST(an_inner_instance_that_gave_up_its_claim_needs_room_to_go_on) {
    start_as_option("{'decide': 'q'}", "'claim': 'c', 'keep_claim': false, 'cooldown': 99,");
    distract(true);
    skip_tick();
    distract(false);
    TICK("-other interrupted, ++a, a");
    deem_agent rival = add_rival();
    TICK("a, >stove2, +a, a");
    deem_agent_destroy(stage.ai, rival);
    distract(true);
    skip_tick();
    add_rival();
    TICK("other, >stove1, +a, a");
    distract(false);
    TICK("-other interrupted, <stove1 interrupted, >stove2, +a, a, a");
}
END_TEST

START_TEST(a_stopped_inner_instance_starts_its_cooldown_unless_it_was_suspended) {
    start_as_option("{'decide': 'q'}", "'cooldown': 99,");
    distract(true);
    skip_tick();
    TICK_BY(1000, "<stove1 interrupted, other");
    distract(false);
    TICK("-other interrupted, >stove1, +a, a");
    deem_agent_interrupt(stage.ai, stage.agent);
    TICK("-a interrupted, <stove1 interrupted");
}
END_TEST

START_TEST(a_node_favors_only_its_own_recent_success) {
    script("a", "S");
    script("b", "S");
    script("go?", "FSSSS");
    script("pause?", "SSFS");
    set_values(0.75F, 0.5F);
    load_stoves("'persistence': 1,", "");
    run_tree("{'together': [{'sequence': ['pause?', {'decide': 'q'}]},"
             " {'sequence': ['go?', {'decide': 'q', 'then': 'b'}]}]}");
    skip_tick();
    set_values(0.5F, 0.75F);
    TICK_BY(0, "pause?, >stove1, +a, a, -a success, <stove1 success,"
               " go?, >stove2, +b, b, -b success, <stove2 success");
    REQUIRE_OK(stage.ai, deem_tick(stage.ai, 0));
    event_log_clear(&stage.events);
    TICK_BY(0, "pause?, >stove2, +a, a, -a success, <stove2 success,"
               " go?, >stove2, +b, b, -b success, <stove2 success");
}
END_TEST

START_TEST(stop_first_waits_for_an_inner_action_to_start) {
    script("x?", "FS");
    run_with_stoves(
        "{'reactive': true, 'stop_first': true, 'selector': ["
        " {'decide': 'q', 'then': {'sequence': ['x?', 'a']}}, {'decide': 'q', 'then': 'b'}]}",
        "'failure_cooldown': 0,");
    TICK(">stove1, x?, <stove1 failure, >stove1, +b, b");
    TICK(">stove1, x?, -b interrupted, <stove1 interrupted, +a, a");
}
END_TEST

static void require_outer_view(const deem_call *call) {
    const deem_call *outer = deem_call_outer(call);
    float inner_value = 0;
    float outer_value = 0;
    deem_call_get_float(call, deem_key_of("v"), &inner_value);
    deem_call_get_float(outer, deem_key_of("v"), &outer_value);
    REQUIRE(call->context_id == 1 && inner_value == 0.75F);
    REQUIRE(outer->context_id == 0 && outer_value == 9 && !deem_call_outer(outer));
}

START_TEST(every_inner_callback_sees_the_keys_at_the_node) {
    stage.watched = "n";
    set_values(0.75F, 0);
    load_stoves("", "");
    LOAD_JSON(stage.ai, "{'trees': {'t': {'do': 'u', 'args': {'v': 9}, 'bind': {'n': '= 4'}},"
                        " 'u': {'decide': 'q'}}}");
    order(stage.agent, "t");
    TICK(">stove1=4, +a=4, a=4");
    on_event("<stove1 interrupted", require_outer_view);
    deem_agent_destroy(stage.ai, stage.agent);
    REQUIRE_EVENTS(&stage.events, "-a interrupted=4, <stove1 interrupted=4, end interrupted, gone");
}
END_TEST

START_TEST(set_writes_the_inner_parameters) {
    stage.watched = "n";
    run_with_stoves("{'sequence': [{'set': 'context.n', 'to': 1},"
                    " {'decide': 'q', 'then': {'set': 'context.n', 'to': 2}}, 'x?']}",
                    "");
    TICK(">stove1=1, <stove1 success=2, x?=1, end success=1");
}
END_TEST

START_TEST(an_inner_instance_lives_through_a_reload_or_the_node_decides_afresh) {
    run_with_stoves("{'decide': 'q'}", "");
    skip_tick();
    set_values(0.25F, 0.5F);
    load_stoves("", "'weight': 0.5,");
    TICK("a");
    load_stoves("", "'name': 'renamed',");
    REQUIRE_EVENTS(&stage.events, "-a interrupted, <stove1 interrupted");
    load_stoves("", "'name': 'again',");
    save_stage();
    restore_stage();
    TICK(">stove2, +a, a");
}
END_TEST

START_TEST(a_reload_ends_the_inner_instance_of_a_suspended_one) {
    start_as_option("{'decide': 'q'}", "");
    distract(true);
    skip_tick();
    load_stoves("", "'name': 'renamed',");
    REQUIRE_EVENTS(&stage.events, "<stove1 interrupted");
    distract(false);
    TICK("-other interrupted, >stove1, +a, a");
}
END_TEST

static void destroy_self(const deem_call *call) {
    REQUIRE_OK(stage.ai, deem_agent_destroy(stage.ai, call->agent));
}

START_TEST(an_agent_that_is_destroyed_in_mid_decision_starts_nothing) {
    on_event(">stove1", destroy_self);
    run_with_stoves("{'selector': [{'decide': 'q'}, 'b']}", "'claim': 'c',");
    TICK(">stove1, <stove1 interrupted, end interrupted, gone");
    add_rival();
    TICK(">stove1, +a, a");
}
END_TEST

static bool choose_t_again(const deem_call *call, deem_instance *instance) {
    return deem_instance_set_behavior(instance, deem_behavior_find(call->reasoner, "t")) == DEEM_OK;
}

START_TEST(a_loop_that_only_produce_instance_makes_stops_at_the_limit) {
    deem_add_blueprint(stage.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "again",
                                                   .produce_instance = choose_t_again});
    LOAD_JSON(stage.ai,
              "{'trees': {'t': {'sequence': ['x?', {'decide': 'q'}]}},"
              " 'profiles': {'q': {'options': [{'blueprint': 'again', 'behavior': 'a'}]}}}");
    order(stage.agent, "t");
    ck_assert_int_eq(deem_tick(stage.ai, 1), DEEM_ERROR_MODEL);
    ck_assert_ptr_nonnull(strstr(deem_error_text(stage.ai), "more than 8"));
    REQUIRE_EVENTS(&stage.events, "x?, x?, x?, x?, x?, x?, x?, x?, x?, end failure");
}
END_TEST

/* Loads the profile "qN", whose option runs the node at the bottom of as deep a tree as can be. */
static void load_deep_profile(int level, const char *node) {
    enum {
        DEPTH = 127
    };
    char model[16384];
    size_t used = (size_t)snprintf(model, sizeof model, "{'trees': {'d%d_0': %s", level, node);
    for (int depth = 1; depth <= DEPTH; depth++) {
        used += (size_t)snprintf(model + used, sizeof model - used,
                                 ", 'd%d_%d': {'do': 'd%d_%d', 'args': {'m': 1},"
                                 " 'bind': {'n': '= context.n + 1'}}",
                                 level, depth, level, depth - 1);
    }
    snprintf(model + used, sizeof model - used,
             "}, 'profiles': {'q%d': {'options': [{'name': 'o', 'behavior': 'd%d_%d'}]}}}", level,
             level, DEPTH);
    char name[16];
    snprintf(name, sizeof name, "level%d", level);
    REQUIRE_OK(stage.ai, try_load_json(stage.ai, name, model));
}

static void keep_path_length(void *user, const char *const *path, size_t length) {
    REQUIRE(strcmp(path[length - 1], "a") == 0);
    *(size_t *)user = length;
}

START_TEST(eight_levels_of_the_deepest_trees_run_and_stop) {
    load_deep_profile(8, "'a'");
    for (int level = 7; level > 0; level--) {
        char node[32];
        snprintf(node, sizeof node, "{'decide': 'q%d'}", level + 1);
        load_deep_profile(level, node);
    }
    stage.watched = "n";
    run_tree("{'sequence': [{'set': 'context.n', 'to': 0}, {'decide': 'q1'}]}");
    TICK("+a=1016, a=1016");
    size_t length = 0;
    REQUIRE_OK(stage.ai, deem_agent_visit_paths(stage.ai, stage.agent, keep_path_length, &length));
    ck_assert_uint_eq(length, 2 + 8 * 129);
    deem_agent_interrupt(stage.ai, stage.agent);
    REQUIRE_EVENTS(&stage.events, "-a interrupted=1016, end interrupted=0");
}
END_TEST

START_TEST(warm_ticks_allocate_nothing_while_inner_decisions_switch) {
    deem_blackboard_set_string(deem_agent_blackboard(stage.ai, stage.agent), deem_key_of("s"),
                               "hi");
    script("a", "RRSRF");
    start_as_option("{'together': [{'decide': 'q', 'reactive': true,"
                    " 'then': {'do': 'a', 'bind': {'s': '= agent.s'}}}]}",
                    "'claim': 'c',");
    size_t calls = 0;
    for (int tick = 0; tick < 400; tick++) {
        calls = tick == 200 ? stage.memory.calls : calls;
        set_values(tick % 4 < 2 ? 0.75F : 0.25F, 0.5F);
        distract(tick % 7 == 3);
        skip_tick();
    }
    ck_assert_uint_eq(stage.memory.calls, calls);
}
END_TEST

void add_decide_suite(SRunner *runner) {
    TCase *tests = add_staged_suite(runner, "decide");
    tcase_add_test(tests, the_winner_runs_at_once_and_the_node_ends_as_it_does);
    tcase_add_test(tests, refused_and_failed_candidates_rest_even_under_an_order);
    tcase_add_test(tests, a_reactive_node_secures_its_new_winner_before_the_old_one_ends);
    tcase_add_test(tests, a_reactive_node_among_reactive_lists_stays_a_decision);
    tcase_add_test(tests, waking_makes_every_reactive_node_decide_in_one_tick);
    tcase_add_test(tests, an_inner_instance_holds_its_claim_until_it_ends);
    tcase_add_test(tests, an_inner_instance_is_suspended_with_its_claim_and_its_timers);
    tcase_add_test(tests, an_inner_instance_that_gave_up_its_claim_needs_room_to_go_on);
    tcase_add_test(tests, a_stopped_inner_instance_starts_its_cooldown_unless_it_was_suspended);
    tcase_add_test(tests, a_node_favors_only_its_own_recent_success);
    tcase_add_test(tests, stop_first_waits_for_an_inner_action_to_start);
    tcase_add_test(tests, every_inner_callback_sees_the_keys_at_the_node);
    tcase_add_test(tests, set_writes_the_inner_parameters);
    tcase_add_test(tests, an_inner_instance_lives_through_a_reload_or_the_node_decides_afresh);
    tcase_add_test(tests, a_reload_ends_the_inner_instance_of_a_suspended_one);
    tcase_add_test(tests, an_agent_that_is_destroyed_in_mid_decision_starts_nothing);
    tcase_add_test(tests, a_loop_that_only_produce_instance_makes_stops_at_the_limit);
    tcase_add_test(tests, eight_levels_of_the_deepest_trees_run_and_stop);
    tcase_add_test(tests, warm_ticks_allocate_nothing_while_inner_decisions_switch);
}
