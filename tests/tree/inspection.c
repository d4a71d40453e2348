/* Asking what an agent is running. */
#include "stage.h"
#include <stdio.h>
#include <string.h>

static void log_path(void *user, const char *const *path, size_t length) {
    char text[512] = "";
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%s", i ? "/" : "", path[i]);
        REQUIRE(used < sizeof text);
    }
    event_log_add(user, "%s", text);
}

static void keep_length(void *user, const char *const *path, size_t length) {
    REQUIRE(strcmp(path[length - 1], "a") == 0);
    *(size_t *)user = length;
}

#define REQUIRE_PATHS(expected)                                                                    \
    (REQUIRE_OK(stage.ai, deem_agent_visit_paths(stage.ai, stage.agent, log_path, &stage.events)), \
     REQUIRE_EVENTS(&stage.events, expected))

static deem_activity activity(void) {
    deem_activity found = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(stage.ai, deem_agent_activity(stage.ai, stage.agent, &found));
    return found;
}

static void ask_about_self(const deem_call *call) {
    REQUIRE(activity().ordered);
    REQUIRE(deem_agent_visit_paths(call->reasoner, call->agent, log_path, &stage.events) ==
            DEEM_ERROR_BUSY);
}

START_TEST(an_order_is_described_until_it_ends) {
    ck_assert(!activity().running);
    script("a", "RRS");
    load_tree("'a'");
    deem_agent_order(stage.ai, stage.agent, deem_behavior_find(stage.ai, "t"), 9, NULL);
    skip_tick();
    TICK_BY(0.5, "a");
    deem_activity found = activity();
    ck_assert(found.running && found.ordered && !found.option && !found.profile);
    ck_assert_str_eq(found.behavior, "t");
    ck_assert_uint_eq(found.context_id, 9);
    ck_assert_double_eq(found.seconds, 1.5);
    skip_tick();
    ck_assert(!activity().running && !activity().behavior);
}
END_TEST

START_TEST(an_options_running_time_leaves_out_its_suspensions) {
    run_as_option("'a'");
    skip_tick();
    distract(true);
    skip_tick();
    ck_assert_str_eq(activity().option, "other");
    skip_tick();
    distract(false);
    skip_tick();
    deem_activity found = activity();
    ck_assert(found.running && !found.ordered && !found.blueprint);
    ck_assert_str_eq(found.profile, "p");
    ck_assert_str_eq(found.option, "t");
    ck_assert_double_eq(found.seconds, 1);
}
END_TEST

START_TEST(a_path_names_every_node_down_to_each_running_leaf) {
    script("no?", "F");
    LOAD_JSON(stage.ai,
              "{'trees': {'rest': {'if': 'no?', 'then': 'a', 'else': {'not': {'wait': 9}}},"
              " 't': {'name': 'live', 'parallel': ["
              "   {'selector': [{'sequence': ['no?', 'a']}, {'name': 'to flee', 'do': 'b'}, 'c']},"
              "   'yes?', {'repeat': 'rest'}, {'ping_pong': ['yes?', 'c']}]}}}");
    REQUIRE_PATHS("");
    order(stage.agent, "t");
    REQUIRE_PATHS("");
    skip_tick();
    REQUIRE_PATHS("live/selector/to flee, live/repeat/rest/if/not/wait, live/ping_pong/c");
}
END_TEST

START_TEST(a_loop_between_rounds_has_no_path) {
    run_tree("{'repeat': 'x?'}");
    skip_tick();
    REQUIRE_PATHS("");
}
END_TEST

START_TEST(a_leaf_may_ask_its_agents_activity_but_not_its_paths) {
    run_tree("'a'");
    on_event("a", ask_about_self);
    TICK("+a, a");
}
END_TEST

/* Each tree is nothing but a use of the next, and the last is the action. */
static deem_result load_chain(int trees) {
    deem_source *source = deem_source_create(stage.ai, "chain");
    for (int i = 0; i < trees; i++) {
        char name[16];
        snprintf(name, sizeof name, "t%d", i);
        deem_source_begin(source, DEEM_ELEMENT_TREE, name);
        snprintf(name, sizeof name, "t%d", i + 1);
        deem_source_add(source, DEEM_ELEMENT_DO, i + 1 < trees ? name : "a");
        deem_source_end(source);
    }
    return deem_load_source(stage.ai, source);
}

START_TEST(the_deepest_tree_that_loads_has_its_whole_path) {
    ck_assert_int_eq(load_chain(129), DEEM_ERROR_MODEL);
    REQUIRE_OK(stage.ai, load_chain(128));
    order(stage.agent, "t0");
    TICK("+a, a");
    size_t length = 0;
    deem_agent_visit_paths(stage.ai, stage.agent, keep_length, &length);
    ck_assert_uint_eq(length, 128);
}
END_TEST

START_TEST(the_widest_tree_that_loads_reaches_its_last_leaf) {
    deem_source *source = deem_source_create(stage.ai, "wide");
    deem_source_begin(source, DEEM_ELEMENT_TREE, "t");
    deem_source_begin(source, DEEM_ELEMENT_SEQUENCE, NULL);
    for (int i = 0; i < 65533; i++) {
        deem_source_begin(source, DEEM_ELEMENT_WAIT, NULL);
        deem_source_set_number(source, "seconds", 0);
        deem_source_end(source);
    }
    deem_source_add(source, DEEM_ELEMENT_DO, "a");
    deem_source_end(source);
    deem_source_end(source);
    REQUIRE_OK(stage.ai, deem_load_source(stage.ai, source));
    order(stage.agent, "t");
    TICK("+a, a");
    TICK("a");
    REQUIRE_PATHS("sequence/a");
}
END_TEST

START_TEST(paths_go_down_into_inner_instances) {
    LOAD_JSON(stage.ai, "{'trees': {'t': {'together': [{'do': 'u', 'bind': {'n': '= 1'}}, 'c']},"
                        " 'u': {'decide': 'meal', 'name': 'pick'}}, 'profiles': {"
                        " 'meal': {'options': [{'name': 'cook', 'behavior':"
                        "   {'decide': 'place', 'then': {'together': ['a', 'b']}}}]},"
                        " 'place': {'options': [{'name': 'stove'}]}}}");
    order(stage.agent, "t");
    skip_tick();
    REQUIRE_PATHS("together/u/pick/cook/decide/stove/together/a, "
                  "together/u/pick/cook/decide/stove/together/b, together/c");
}
END_TEST

void add_inspection_suite(SRunner *runner) {
    TCase *tests = add_staged_suite(runner, "inspection");
    tcase_add_test(tests, an_order_is_described_until_it_ends);
    tcase_add_test(tests, an_options_running_time_leaves_out_its_suspensions);
    tcase_add_test(tests, a_path_names_every_node_down_to_each_running_leaf);
    tcase_add_test(tests, a_loop_between_rounds_has_no_path);
    tcase_add_test(tests, a_leaf_may_ask_its_agents_activity_but_not_its_paths);
    tcase_add_test(tests, the_deepest_tree_that_loads_has_its_whole_path);
    tcase_add_test(tests, the_widest_tree_that_loads_reaches_its_last_leaf);
    tcase_add_test(tests, paths_go_down_into_inner_instances);
}
