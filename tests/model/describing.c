/* Looking into a model: its description, and its curves. */
#include "cases.h"
#include "suites.h"

#include <math.h>

START_TEST(a_description_has_profiles_with_their_defaults_filled_in) {
    LOAD_JSON(ai,
              "{'claims': {'c': 2}, 'profiles': {'p': {'select': 'weighted', 'cutoff': 0.1,"
              " 'options': [{'name': 'walk', 'blueprint': 'attack', 'claim': 'c',"
              "   'require': [{'input': 'sight', 'at_most': 2, 'only_to_start': true}],"
              "   'considerations': [{'input': 'agent.a', 'default': 1, 'range': [9, 0]}]}]}}}");
    const cJSON *model = describe_model();
    REQUIRE_JSON(item_at(model, "version"), "1");
    REQUIRE_JSON(item_at(model, "curves"), "[]");
    REQUIRE_JSON(item_at(model, "gate_lists"),
                 "[[{'input': 'sight', 'costly': true, 'at_most': 2, 'only_to_start': true}]]");
    REQUIRE_JSON(item_at(model, "considerations"),
                 "[{'name': null, 'input': 'agent.a', 'default': 1, 'costly': false,"
                 "  'range': [9, 0], 'curve': null},"
                 " {'name': null, 'combine': 'product', 'members': [0], 'weights': [1],"
                 "  'curve': null}]");
    REQUIRE_JSON(item_at(model, "profiles"),
                 "[{'name': 'p', 'extends': null, 'persistence': 0, 'threshold': 0, 'interval': 0,"
                 "  'select': 'weighted', 'cutoff': 0.1, 'options': [{'name': 'walk',"
                 "  'blueprint': 'attack', 'tree': null, 'default_behavior': true, 'gates': 0,"
                 "  'group': 1, 'weight': 1, 'rank': 0, 'persistence': 0, 'interrupt': 'always',"
                 "  'resume': 0, 'resume_bonus': 0, 'cooldown': 0, 'failure_cooldown': 2, "
                 "'success_cooldown': 0,"
                 "  'failure_backoff': 1, 'keep_claim': true, 'commit': false,"
                 "  'claim': 'c', 'claim_agents': 2}]}]");
}
END_TEST

START_TEST(a_description_has_trees_that_refer_to_each_other) {
    LOAD_JSON(ai, "{'trees': {'outer': {'name': '<\\u00e9\\n>', 'parallel': [{'wait': 0.1},"
                  "  {'do': 'inner', 'args': {'b': true, 'i': 9007199254740992, 'f': 0.1,"
                  "                           's': 'x', 'v': [1, 2, 3]}}]},\n"
                  "  'inner': {'retry': {'check': 'luck'}, 'times': 3}},"
                  " 'profiles': {'p': {'options': [{'name': 'ready'}]}}}");
    const cJSON *model = describe_model();
    REQUIRE_JSON(item_at(model, "trees/0/root/place/line"), "2");
    REQUIRE_JSON(item_at(model, "profiles/0/options/0/tree"), "2");
    REQUIRE_JSON(
        item_at(model, "trees"),
        "[{'name': 'inner', 'is_leaf': false, 'root': {'kind': 'retry', 'name': null, 'times': 3,"
        "  'children': [{'kind': 'check', 'name': null, 'input': 'luck', 'costly': false,"
        "                'children': []}]}},"
        " {'name': 'outer', 'is_leaf': false, 'root': {'kind': 'parallel', 'name': '<\\u00e9\\n>',"
        "  'succeed': 2, 'fail': 1, 'children': ["
        "     {'kind': 'wait', 'name': null, 'seconds': 0.1, 'carry': false, 'children': []},"
        "     {'kind': 'do', 'name': null, 'tree': 0, 'children': [], 'args': {'b': true,"
        "      'i': 9007199254740992, 'f': 0.1, 's': 'x', 'v': [1, 2, 3]}}]}},"
        " {'name': 'ready', 'is_leaf': true, 'root': {'kind': 'do', 'name': null, 'leaf': 'ready',"
        "  'instant': true, 'children': []}}]");
}
END_TEST

START_TEST(a_description_has_formulas_where_they_stand_and_lists_their_operands) {
    LOAD_JSON(ai, "{'inputs': {'half': '= luck / 2', 'far': {'input': 'sight', 'args': {'n': 1}}},"
                  " 'trees': {'t': {'random': [{'set': 'agent.a', 'to': null}, {'do': 'walk', "
                  "'bind': {'b': '= half'}}], 'weights': [2, '= half']}},"
                  " 'profiles': {'p': {'options': [{'name': 'o', 'weight': '= half'}]}}}");
    const cJSON *model = describe_model();
    REQUIRE_JSON(item_at(model, "inputs/0"),
                 "{'name': 'half', 'input': '= luck / 2', 'costly': false, 'operands': ['luck']}");
    REQUIRE_JSON(
        item_at(model, "inputs/1"),
        "{'name': 'far', 'input': 'sight', 'costly': true, 'args': {'n': 1}, 'operands': []}");
    REQUIRE_JSON(item_at(model, "profiles/0/options/0/weight"), "'= half'");
    REQUIRE_JSON(item_at(model, "trees/0/root/weights"), "[2, '= half']");
    REQUIRE_JSON(item_at(model, "trees/0/root/children/0"),
                 "{'kind': 'set', 'name': null, 'key': 'agent.a', 'to': null, 'children': []}");
    REQUIRE_JSON(item_at(model, "trees/0/root/children/1/bind"), "{'b': '= half'}");
}
END_TEST

START_TEST(a_description_has_only_the_stock_curves_that_are_used) {
    LOAD_JSON(ai, CONSIDERING("{'input': 'luck', 'curve': 'deem/logistic'},"
                              "{'input': 'luck', 'curve': {'type': 'step'}}"));
    const cJSON *model = describe_model();
    ck_assert_int_eq(cJSON_GetArraySize(item_at(model, "curves")), 2);
    REQUIRE_JSON(item_at(model, "curves/0/name"), "'deem/logistic'");
    REQUIRE_JSON(item_at(model, "curves/0/place"), "null");
    REQUIRE_JSON(item_at(model, "curves/1/threshold"), "0.5");
    REQUIRE_JSON(item_at(model, "considerations/1/curve"), "1");
}
END_TEST

static float evaluate_at(float x) {
    float y;
    REQUIRE_OK(ai, deem_curve_evaluate(ai, "c", &x, &y, 1));
    return y;
}

static const char *const drawn_curves[] = {
    CURVE("'type': 'step', 'threshold': 0.3"),
    CURVE("'type': 'logistic', 'exponent': 40, 'x_shift': 0.11"),
    CURVE("'type': 'normal', 'exponent': 3000, 'x_shift': 0.013"),
    CURVE("'type': 'sine', 'slope': 4, 'x_shift': -0.07"),
    CURVE("'type': 'polynomial', 'exponent': 0.5, 'x_shift': 0.2"),
    CURVE("'type': 'piecewise', 'points': [[0.1, 0], [0.51, 1], [0.51, 0.2], [0.52, 0.9]]"),
    CURVE("'type': 'piecewise', 'interpolation': 'step', 'points': [[0, 1], [0.41, 0], [1, 1]]"),
    CURVE("'type': 'piecewise', 'interpolation': 'hermite',"
          "'points': [[0.5, 0.5, 0, 90], [0.52, 0.5, 90, 0]]")};

START_TEST(lines_through_the_samples_draw_the_curve_with_its_jumps) {
    for (size_t i = 0; i < COUNT_OF(drawn_curves); i++) {
        LOAD_JSON(ai, drawn_curves[i]);
        const cJSON *sample = item_at(describe_model(), "curves/0/samples/0");
        float x = 0;
        float y = (float)item_at(sample, "1")->valuedouble;
        REQUIRE(item_at(sample, "0")->valuedouble == 0 && y == evaluate_at(0));
        for (sample = sample->next; sample; sample = sample->next) {
            float next_x = (float)item_at(sample, "0")->valuedouble;
            float next_y = (float)item_at(sample, "1")->valuedouble;
            REQUIRE(next_x > x && next_y == evaluate_at(next_x));
            for (int tenth = 1; tenth < 10; tenth++) {
                float between = x + (next_x - x) * (float)tenth / 10;
                float drawn = y + (next_y - y) * (between - x) / (next_x - x);
                REQUIRE_MSG(fabsf(drawn - evaluate_at(between)) < 0.01F, "%s at %.9g",
                            drawn_curves[i], (double)between);
            }
            x = next_x;
            y = next_y;
        }
        REQUIRE(x == 1);
    }
}
END_TEST

static void try_to_load(void *result, const char *text, size_t length) {
    (void)text;
    (void)length;
    *(deem_result *)result = try_load_json(ai, "model.json", "{}");
}

START_TEST(the_writer_cannot_replace_the_model_that_it_is_given) {
    deem_result inner = DEEM_OK;
    REQUIRE_OK(ai, deem_model_describe(ai, try_to_load, &inner));
    ck_assert_int_eq(inner, DEEM_ERROR_BUSY);
    ck_assert_int_eq(deem_model_describe(ai, NULL, NULL), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_model_describe(NULL, try_to_load, NULL), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_model_check(NULL), DEEM_ERROR_ARGUMENT);
}
END_TEST

START_TEST(a_curve_is_evaluated_for_exactly_as_many_values_as_given) {
    const size_t counts[] = {1, 7, 9, 256, 257, 1000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        size_t count = counts[i];
        float *values = malloc(count * sizeof *values);
        REQUIRE(values);
        for (size_t j = 0; j < count; j++) {
            values[j] = j + 1 < count ? (float)j / 512 : NAN;
        }
        REQUIRE_OK(ai, deem_curve_evaluate(ai, "deem/inverse_linear", values, values, count));
        for (size_t j = 0; j + 1 < count; j++) {
            REQUIRE(values[j] == fmaxf(0, 1 - (float)j / 512));
        }
        REQUIRE(isnan(values[count - 1]));
        free(values);
    }
}
END_TEST

START_TEST(evaluating_an_unknown_curve_suggests_the_nearest) {
    float x = 0;
    ck_assert_int_eq(deem_curve_evaluate(ai, "deem/lniear", &x, &x, 1), DEEM_ERROR_MISSING);
    ck_assert_ptr_nonnull(strstr(deem_error_text(ai), "did you mean \"deem/linear\"?"));
    ck_assert_int_eq(deem_curve_evaluate(ai, "deem/linear", NULL, &x, 1), DEEM_ERROR_ARGUMENT);
    REQUIRE_OK(ai, deem_curve_evaluate(ai, "deem/linear", NULL, NULL, 0));
}
END_TEST

void add_describing_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "describing");
    tcase_add_test(tests, a_description_has_profiles_with_their_defaults_filled_in);
    tcase_add_test(tests, a_description_has_trees_that_refer_to_each_other);
    tcase_add_test(tests, a_description_has_formulas_where_they_stand_and_lists_their_operands);
    tcase_add_test(tests, a_description_has_only_the_stock_curves_that_are_used);
    tcase_add_test(tests, lines_through_the_samples_draw_the_curve_with_its_jumps);
    tcase_add_test(tests, the_writer_cannot_replace_the_model_that_it_is_given);
    tcase_add_test(tests, a_curve_is_evaluated_for_exactly_as_many_values_as_given);
    tcase_add_test(tests, evaluating_an_unknown_curve_suggests_the_nearest);
}
