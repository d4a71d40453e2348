/* Profiles that extend several others, and profiles inside profiles. */
#include "base/text.h"
#include "cases.h"
#include "suites.h"

enum {
    FAMILY_SIZE = 7,
    FAMILY_OPTIONS = 4
};

/* A random family. Each profile may extend earlier ones, and writes the weights that are not 0. */
static struct {
    size_t parents[FAMILY_SIZE][3];
    size_t parent_count[FAMILY_SIZE];
    size_t weights[FAMILY_SIZE][FAMILY_OPTIONS];
    size_t intervals[FAMILY_SIZE];
} family;

typedef struct expected_profile {
    bool is_applied[FAMILY_SIZE];
    size_t weights[FAMILY_OPTIONS];
    size_t order[FAMILY_OPTIONS];
    size_t count;
    size_t interval;
} expected_profile;

static void apply_as_the_manual_says(expected_profile *expected, size_t profile) {
    if (expected->is_applied[profile]) {
        return;
    }
    expected->is_applied[profile] = true;
    for (size_t i = 0; i < family.parent_count[profile]; i++) {
        apply_as_the_manual_says(expected, family.parents[profile][i]);
    }
    expected->interval = family.intervals[profile] ? family.intervals[profile] : expected->interval;
    for (size_t option = 0; option < FAMILY_OPTIONS; option++) {
        if (family.weights[profile][option] && !expected->weights[option]) {
            expected->order[expected->count++] = option;
        }
        if (family.weights[profile][option]) {
            expected->weights[option] = family.weights[profile][option];
        }
    }
}

static void write_family_member(deem_text *text, random_source *dice, size_t profile) {
    deem_text_format(text, "'p%zu': {'extends': [", profile);
    family.parent_count[profile] = profile > 0 ? random_below(dice, 4) : 0;
    for (size_t i = 0; i < family.parent_count[profile]; i++) {
        family.parents[profile][i] = random_below(dice, profile);
        deem_text_format(text, "'p%zu',", family.parents[profile][i]);
    }
    family.intervals[profile] = random_chance(dice, 0.4) ? profile + 1 : 0;
    deem_text_format(text, family.intervals[profile] ? "], 'interval': %zu," : "], /* %zu */",
                     family.intervals[profile]);
    deem_text_add(text, "'options': [");
    for (size_t option = 0; option < FAMILY_OPTIONS; option++) {
        family.weights[profile][option] = random_chance(dice, 0.3) ? profile + 1 : 0;
        if (family.weights[profile][option]) {
            deem_text_format(text, "{'name': '%zu', 'weight': %zu},", option, profile + 1);
        }
    }
    deem_text_add(text, "]},");
}

START_TEST(each_ancestor_is_applied_once_after_its_parents) {
    random_source dice = {5};
    for (int round = 0; round < 200; round++) {
        deem_text text;
        deem_text_init(&text, &memory.allocator);
        deem_text_add(&text, "{'profiles': {");
        for (size_t profile = FAMILY_SIZE; profile-- > 0;) {
            write_family_member(&text, &dice, profile);
        }
        deem_text_add(&text, "}}");
        LOAD_JSON(ai, deem_text_string(&text));
        const cJSON *last = item_at(describe_model(), "profiles/0");
        expected_profile expected = {0};
        apply_as_the_manual_says(&expected, FAMILY_SIZE - 1);
        const cJSON *option = item_at(last, "options")->child;
        for (size_t i = 0; i < expected.count; i++, option = option->next) {
            REQUIRE_MSG(
                option &&
                    *item_at(option, "name")->valuestring == (char)('0' + expected.order[i]) &&
                    item_at(option, "weight")->valueint == (int)expected.weights[expected.order[i]],
                "%s", text.bytes);
        }
        REQUIRE_MSG(!option && item_at(last, "interval")->valueint == (int)expected.interval, "%s",
                    text.bytes);
        deem_text_free(&text);
    }
}
END_TEST

START_TEST(a_later_parent_changes_only_the_keys_that_it_writes_and_shares_its_parts) {
    LOAD_JSON(ai, PROFILES("'a': {'options': [{'name': 'o', 'rank': 2, 'args': {'x': 1}, "
                           "'considerations': [{'input': 'luck'}]}]},"
                           "'b': {'options': [{'name': 'o', 'behavior': {'wait': 1}, 'args': {'y': "
                           "2}, 'require': [{'input': 'luck'}]}]},"
                           "'c': {'extends': ['a', 'b']}"));
    const cJSON *model = describe_model();
    REQUIRE_JSON(item_at(model, "profiles/2/parents"), "['a', 'b']");
    REQUIRE_JSON(item_at(model, "profiles/2/options/0/rank"), "2");
    REQUIRE_JSON(item_at(model, "profiles/2/options/0/group"), "1");
    REQUIRE_JSON(item_at(model, "profiles/2/options/0/args"), "{'y': 2}");
    REQUIRE_JSON(item_at(model, "profiles/2/options/0/tree"), "0");
    REQUIRE_JSON(item_at(model, "profiles/2/options/0/gates"), "0");
}
END_TEST

#define DECIDING(name, inner)                                                                      \
    "'" name "': {'options': [{'name': 'o', 'behavior': {'decide': '" inner "'}}]},"
#define FOUR(node) node "," node "," node "," node
#define WIDE(name, inner)                                                                          \
    "'" name "': {'options': [{'name': 'o', 'behavior': {'together': [" FOUR(                      \
        FOUR("{'decide': '" inner "'}")) "]}}]},"
#define INNERMOST "'z': {'options': [{'name': 'walk'}]}"
#define EIGHT_DEEP                                                                                 \
    DECIDING("a", "b")                                                                             \
    DECIDING("b", "c")                                                                             \
    DECIDING("c", "d")                                                                             \
    DECIDING("d", "e") DECIDING("e", "f") DECIDING("f", "g") DECIDING("g", "z") INNERMOST

static const model_case profile_cases[] = {
    {PROFILES("'a': {'extends': ['z', 'b']}, 'b': {'extends': ['a']}," INNERMOST),
     "the profile 'a' extends itself: a -> b -> a"},
    {PROFILES("'a': {'extends': ['z', 'nobody']}," INNERMOST), "unknown profile 'nobody'"},
    {PROFILES("'a': {'extends': ['z', 3]}," INNERMOST), "each item of 'extends' must be a string"},
    {PROFILES(DECIDING("a", "a")), "the profile 'a' reaches itself by 'decide' or best(): a -> a"},
    {PROFILES(DECIDING("a", "b") DECIDING("b", "c") DECIDING("c", "b")),
     "the profile 'b' reaches itself by 'decide' or best(): b -> c -> b"},
    {PROFILES(DECIDING("a", "b") "'b': {'options': [{'name': 'walk', 'require': [{'input': '= "
                                 "best(\\u0027a\\u0027) > 0'}]}]}"),
     "the profile 'a' reaches itself by 'decide' or best(): a -> b -> a"},
    {PROFILES(WIDE("a", "b") WIDE("b", "c") WIDE("c", "d") WIDE("d", "e") WIDE("e", "f")
                  WIDE("f", "g") WIDE("g", "z") INNERMOST),
     "this tree has more than 16777216 nodes"},
    {PROFILES(DECIDING("top", "a") EIGHT_DEEP), "more than 8 profiles lie one inside another"},
    {"{'trees': {'t': {'decide': 'z', 'then': {'decide': 'a'}}}, 'profiles': {" EIGHT_DEEP "}}",
     "in this tree more than 8 profiles"},
    {PROFILES(DECIDING("a", "b") "'b': {'options': [{'name': 'bare'}]}"),
     "the option 'bare' of the profile 'b' has nothing to run"}};

START_TEST(profiles_may_not_form_a_cycle_or_lie_too_deep) {
    for (size_t i = 0; i < COUNT_OF(profile_cases); i++) {
        REQUIRE_REFUSED(try_load_json(ai, "model.json", profile_cases[i].model),
                        profile_cases[i].messages);
    }
    LOAD_JSON(ai, "{'trees': {'t': {'decide': 'a'}}, 'profiles': {" EIGHT_DEEP "}}");
    LOAD_JSON(ai, "{'trees': {'t': {'decide': 'b', 'then': 'walk'}}, 'profiles': {'b': {'options': "
                  "[{'name': 'bare'}]}}}");
}
END_TEST

START_TEST(a_cycle_is_reported_at_the_node_that_closes_it) {
    REQUIRE_REFUSED(try_load_json(ai, "model.json",
                                  "{'profiles': {'p': {'options': [{'name': 'go'}]}},\n'trees': "
                                  "{'go': {'not':\n{'decide': 'p'}}}}"),
                    "the profile 'p' reaches itself");
    ck_assert_uint_eq(deem_fault_at(ai, 0)->line, 3);
}
END_TEST

START_TEST(each_new_key_changes_the_hash_only_when_it_is_set) {
    static const char *const models[] = {
        OPTION("'commit': false, 'keep_claim': true, 'failure_backoff': 1, 'args': {}"),
        OPTION(""),
        OPTION("'commit': true"),
        OPTION("'keep_claim': false"),
        OPTION("'failure_backoff': 2"),
        OPTION("'cooldown_group': 'g'"),
        OPTION("'args': {'a': 1}"),
        OPTION("'args': {'a': 2}"),
        OPTION("'weight': '= 1'"),
        OPTION("'weight': '= 2'"),
        OPTION("'rank': '= 1'"),
        TREE("{'wait': 0}"),
        TREE("{'wait': '= 1'}"),
        TREE("{'wait': 0, 'carry': true}"),
        TREE("{'random': ['walk', 'walk']}"),
        TREE("{'random': ['walk', 'walk'], 'weights': [2, 1]}"),
        TREE("{'random': ['walk', 'walk'], 'weights': [1, 2]}"),
        TREE("{'set': 'agent.a', 'to': 0}"),
        TREE("{'set': 'agent.a', 'to': null}"),
        TREE("{'set': 'context.a', 'to': 0}"),
        TREE("{'set': 'agent.a', 'to': '= 1'}"),
        TREE("'walk'"),
        TREE("{'do': 'walk', 'bind': {'a': '= 1'}}"),
        TREE("{'do': 'walk', 'bind': {'a': '= 2'}}")};
    char hashes[COUNT_OF(models)][17];
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        LOAD_JSON(ai, models[i]);
        memcpy(hashes[i], item_at(describe_model(), "model")->valuestring, sizeof hashes[i]);
        for (size_t j = 0; j < i; j++) {
            REQUIRE_MSG((strcmp(hashes[i], hashes[j]) == 0) == (i == 1), "%s and %s", models[i],
                        models[j]);
        }
    }
}
END_TEST

START_TEST(empty_weights_are_as_if_left_out) {
    LOAD_JSON(ai, TREE("{'random': ['walk', 'walk']}"));
    char plain[17];
    memcpy(plain, item_at(describe_model(), "model")->valuestring, sizeof plain);
    LOAD_JSON(ai, _i ? TREE("{'random': ['walk', 'walk'], 'weights': []}")
                     : TREE("{'random': ['walk', 'walk'], 'weights': {}}"));
    ck_assert_str_eq(item_at(describe_model(), "model")->valuestring, plain);
}
END_TEST

void add_profile_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "profiles");
    tcase_add_test(tests, each_ancestor_is_applied_once_after_its_parents);
    tcase_add_test(tests, a_later_parent_changes_only_the_keys_that_it_writes_and_shares_its_parts);
    tcase_add_test(tests, a_cycle_is_reported_at_the_node_that_closes_it);
    tcase_add_test(tests, each_new_key_changes_the_hash_only_when_it_is_set);
    tcase_add_loop_test(tests, empty_weights_are_as_if_left_out, 0, 2);
    tcase_add_test(tests, profiles_may_not_form_a_cycle_or_lie_too_deep);
}
