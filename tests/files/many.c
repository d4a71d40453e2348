/* Loading many sources in one call. */
#include "suites.h"
#include <math.h>

static deem_source *source_from(const char *name, const char *text) {
    char *json = json_from(text);
    deem_source *source = deem_source_from_memory(ai, name, json, strlen(json));
    free(json);
    return source;
}

static deem_result load_three_kinds(void) {
    deem_source *built = deem_source_create(ai, "built");
    deem_source_begin(built, DEEM_ELEMENT_PROFILE, "child");
    deem_source_set_string(built, "extends", "parent");
    deem_source_end(built);
    deem_source *sources[] = {
        built,
        source_from("text", "{'profiles': {'parent': {'options': [{'name': 'o', 'considerations': "
                            "[{'input': 'agent.x', 'curve': 'c'}]}]}}}"),
        deem_source_from_file(ai, "curve.json")};
    return deem_load_sources(ai, sources, COUNT_OF(sources));
}

START_TEST(sources_of_one_load_may_name_each_other_and_are_watched) {
    save_constant("curve.json", "c", "0.25", "");
    REQUIRE_OK(ai, load_three_kinds());
    ck_assert_float_eq(middle_of("c"), 0.25F);
    save_constant("curve.json", "c", "0.5", "");
    REQUIRE_OK(ai, deem_load_changes(ai, NULL));
    ck_assert_float_eq(middle_of("c"), 0.5F);
}
END_TEST

START_TEST(the_last_source_of_a_name_counts_and_one_fault_refuses_all) {
    deem_source *twins[] = {
        source_from("a", "{'curves': {'c': {'type': 'constant', 'value': 0.25}}}"),
        source_from("a", "{'curves': {'c': {'type': 'constant', 'value': 0.5}}}")};
    REQUIRE_OK(ai, deem_load_sources(ai, twins, 2));
    ck_assert_float_eq(middle_of("c"), 0.5F);
    deem_source *faulty[] = {source_from("a", "{}"), source_from("b", "{'claims': {'x': 0}}")};
    ck_assert_int_eq(deem_load_sources(ai, faulty, 2), DEEM_ERROR_MODEL);
    ck_assert_float_eq(middle_of("c"), 0.5F);
    REQUIRE_OK(ai, deem_load_sources(ai, NULL, 0));
    ck_assert_float_eq(middle_of("c"), 0.5F);
}
END_TEST

START_TEST(a_bad_list_of_sources_is_refused_and_freed) {
    deem_source *twice = source_from("a", "{}");
    ck_assert_int_eq(deem_load_sources(ai, (deem_source *[]){twice, twice}, 2),
                     DEEM_ERROR_ARGUMENT);
    REQUIRE(strstr(deem_error_text(ai), "listed twice"));
    deem_source *mixed = source_from("a", "{}");
    deem_source_add(mixed, DEEM_ELEMENT_CLAIM, "x");
    ck_assert_int_eq(deem_load_source(ai, mixed), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_load_sources(ai, (deem_source *[]){NULL, source_from("a", "{}")}, 2),
                     DEEM_ERROR_MEMORY);
    ck_assert_int_eq(deem_load_sources(ai, NULL, 1), DEEM_ERROR_ARGUMENT);
}
END_TEST

START_TEST(a_load_of_many_that_runs_out_of_memory_changes_nothing) {
    save_constant("curve.json", "c", "0.25", "");
    deem_result result = DEEM_ERROR_MEMORY;
    for (size_t allowed = 0; result == DEEM_ERROR_MEMORY; allowed++) {
        REQUIRE(isnan(middle_of("c")));
        heap.fail_at = heap.calls + allowed + 1;
        result = load_three_kinds();
        heap.fail_at = 0;
    }
    REQUIRE_OK(ai, result);
}
END_TEST

void add_many_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "many");
    tcase_add_test(tests, sources_of_one_load_may_name_each_other_and_are_watched);
    tcase_add_test(tests, the_last_source_of_a_name_counts_and_one_fault_refuses_all);
    tcase_add_test(tests, a_bad_list_of_sources_is_refused_and_freed);
    tcase_add_test(tests, a_load_of_many_that_runs_out_of_memory_changes_nothing);
}
