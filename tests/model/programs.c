/* Files as programs write them: each must mean what a person would have written. */
#include "cases.h"
#include "suites.h"

typedef struct equal_models {
    const char *by_program;
    const char *by_hand;
} equal_models;

#define POINTS(list) CURVE("'type': 'piecewise', 'points': [" list "]")
#define CHILD_OF(keys)                                                                             \
    PROFILES("'a': {'options': [{'name': 'o', 'weight': 2, 'require': [{'input': 'luck'}]}]},"     \
             "'b': {'extends': 'a', 'options': [{'name': 'o', " keys "}]}")

static const equal_models equal_cases[] = {
    {"{'$schema': null, 'version': null, 'description': null, 'include': null, 'curves': null,"
     " 'inputs': null, 'considerations': null, 'trees': null, 'claims': null, 'profiles': null}",
     "{}"},
    {"{'include': {}, 'curves': [], 'considerations': [], 'trees': [], 'claims': [], 'profiles': "
     "[]}",
     "{}"},
    {"[]", "{}"},
    {CURVE("'type': 'linear', 'slope': null, 'points': null, 'value': null, 'interpolation': ''"),
     CURVE("'type': 'linear'")},
    {OPTION("'blueprint': '', 'behavior': '', 'claim': '', 'claim_key': '', 'cooldown_group': ''"),
     OPTION("")},
    {OPTION("'behavior': null, 'rank': null, 'require': null, 'interrupt': null, 'args': null"),
     OPTION("")},
    {OPTION("'require': {}, 'considerations': {}, 'args': []"), OPTION("")},
    {PROFILE("'extends': '', 'cutoff': null, 'top': null,", "{'blueprint': 'rest', 'name': ''}"),
     PROFILE("", "{'blueprint': 'rest'}")},
    {PROFILES("'p': {'options': {}, 'extends': {}}"), PROFILE("", "")},
    {CHILD_OF("'weight': null, 'require': null"), CHILD_OF("")},
    {CHILD_OF("'require': {}"), CHILD_OF("'require': []")},
    {CONSIDERING("{'input': 'luck', 'curve': '', 'name': '', 'default': null, 'range': null, "
                 "'considerations': null, 'combine': null}"),
     CONSIDERING("{'input': 'luck'}")},
    {CONSIDERING("{'input': '', 'range': null, 'considerations': [{'input': 'luck'}]}"),
     CONSIDERING("{'considerations': [{'input': 'luck'}]}")},
    {TREE("{'sequence': null, 'check': '', 'do': 'walk', 'wait': null, 'times': null, 'args': []}"),
     TREE("'walk'")},
    {TREE("{'do': 'walk', 'args': {'a': null, 'b': ''}, 'bind': []}"),
     TREE("{'do': 'walk', 'args': {'b': ''}}")},
    {TREE("{'do': '', 'if': 'ready', 'then': {'selector': {}}, 'else': null, 'name': ''}"),
     TREE("{'if': 'ready', 'then': {'selector': []}}")},
    {TREE("{'wait': 1, 'seconds': null, 'to': null}"), TREE("{'wait': 1}")},
    {CONSIDERING("{'input': 'luck', 'weight': 1}"), CONSIDERING("{'input': 'luck'}")},
    {OPTION("'combine': 'min', 'considerations': [{'weight': 1.0, 'considerations': [{'input': "
            "'luck'}]}]"),
     OPTION("'combine': 'min', 'considerations': [{'considerations': [{'input': 'luck'}]}]")},
    {POINTS("[-9e-7, 1.0000009], [0.3, -2.8e-17], [1.0000005, 1]"),
     POINTS("[0, 1], [0.3, 0], [1, 1]")},
    {PROFILE("'select': 'weighted', 'cutoff': 1.0000002, 'interval': -2.8e-17,", ""),
     PROFILE("'select': 'weighted', 'cutoff': 1,", "")}};

static char *hash_of_model(const char *json) {
    LOAD_JSON(ai, json);
    return cJSON_PrintUnformatted(item_at(describe_model(), "model"));
}

START_TEST(what_a_program_leaves_unset_or_empty_is_left_out) {
    for (size_t i = 0; i < COUNT_OF(equal_cases); i++) {
        char *by_program = hash_of_model(equal_cases[i].by_program);
        char *by_hand = hash_of_model(equal_cases[i].by_hand);
        REQUIRE_MSG(strcmp(by_program, by_hand) == 0, "%s", equal_cases[i].by_program);
        cJSON_free(by_program);
        cJSON_free(by_hand);
    }
}
END_TEST

static const model_case refused_cases[] = {
    {OPTION("'wieght': null"), "unknown key 'wieght'"},
    {OPTION("'weight': ''"), "'weight' must be a number"},
    {CURVE("'type': null"), "'type' must be"},
    {CURVE("'type': 'constant', 'value': null"), "a curve of type 'constant' needs a 'value'"},
    {CONSIDERING("{'input': ''}"), "the name of an input is empty"},
    {PROFILE("", "{'name': '', 'blueprint': null}"), "an option needs a 'name' or a 'blueprint'"},
    {TREE("{'if': 'ready', 'then': null, 'else': 'walk'}"), "an 'if' needs a test"},
    {TREE("{'parallel': {}}"), "a 'parallel' may not be empty"},
    {TREE("{'do': ''}"), "the name of a leaf or a tree is empty"},
    {CONSIDERING("{'input': 'luck', 'weight': 1.5}"), "a consideration"},
    {POINTS("[0.3, -2e-6]"), "the point [0.3, -2e-06] is out of range"},
    {"{'include': ['sub\\trees.json']}", "cannot include"}};

START_TEST(what_is_needed_or_wrong_is_still_refused) {
    for (size_t i = 0; i < COUNT_OF(refused_cases); i++) {
        REQUIRE_REFUSED(try_load_json(ai, "model.json", refused_cases[i].model),
                        refused_cases[i].messages);
    }
    REQUIRE(strstr(deem_error_text(ai), "\\t in the path was read as a tab, so write /"));
    REQUIRE(deem_load_file(ai, "C:\new.json") == DEEM_ERROR_MODEL);
    REQUIRE(strstr(deem_error_text(ai), "\\n in the path was read as a line break"));
}
END_TEST

static struct {
    deem_result int_result, id_result;
    int64_t integer;
    uint64_t id;
    float number;
} seen;

static bool read_argument(const deem_call *call) {
    seen.int_result = deem_call_get_int(call, deem_key_of("n"), &seen.integer);
    seen.id_result = deem_call_get_id(call, deem_key_of("n"), &seen.id);
    return deem_call_get_float(call, deem_key_of("n"), &seen.number) == DEEM_OK;
}

START_TEST(a_whole_argument_reads_as_itself_or_not_at_all) {
    static const struct {
        const char *text;
        bool is_int;
        int64_t value;
    } cases[] = {{"7", true, 7},
                 {"0", true, 0},
                 {"-7", true, -7},
                 {"7.0", true, 7},
                 {"7.5", false, 0},
                 {"9007199254740992", true, INT64_C(1) << 53},
                 {"9.0071992547409920e15", true, INT64_C(1) << 53},
                 {"9007199254740993", false, 0},
                 {"-9007199254740993", false, 0},
                 {"9.007199254740993e15", false, 0},
                 {"18446744073709551615", false, 0}};
    REQUIRE_OK(ai, deem_add_instant(ai, &(deem_instant){DEEM_SIZE(deem_instant), .name = "read",
                                                        .run = read_argument}));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char json[200];
        (void)snprintf(json, sizeof json, OPTION("'behavior': {'do': 'read', 'args': {'n': %s}}"),
                       cases[i].text);
        LOAD_JSON(ai, json);
        deem_agent agent = create_agent("p");
        REQUIRE_OK(ai, deem_tick(ai, 1));
        REQUIRE_OK(ai, deem_agent_destroy(ai, agent));
        bool is_id = cases[i].is_int && cases[i].value >= 0;
        ck_assert_int_eq(seen.int_result, cases[i].is_int ? DEEM_OK : DEEM_ERROR_WRONG_TYPE);
        ck_assert_int_eq(seen.id_result, is_id ? DEEM_OK : DEEM_ERROR_WRONG_TYPE);
        REQUIRE(!cases[i].is_int || seen.integer == cases[i].value);
        REQUIRE(!is_id || seen.id == (uint64_t)cases[i].value);
        ck_assert_float_eq(seen.number, strtof(cases[i].text, NULL));
    }
}
END_TEST

void add_program_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "programs");
    tcase_add_test(tests, what_a_program_leaves_unset_or_empty_is_left_out);
    tcase_add_test(tests, what_is_needed_or_wrong_is_still_refused);
    tcase_add_test(tests, a_whole_argument_reads_as_itself_or_not_at_all);
}
