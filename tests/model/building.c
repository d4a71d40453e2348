/* A model built in C is the same model as in JSON. */
#include "suites.h"

#define CURVES_JSON                                                                                \
    "'curves': {'near': {'type': 'linear', 'slope': -1, 'y_shift': 1},"                            \
    "           'bump': {'type': 'piecewise', 'interpolation': 'smooth',"                          \
    "                    'points': [[0, 0], [0.5, 1], [1, 0.25]]}}"

static const char whole_model[] =
    "{" CURVES_JSON ","
    " 'claims': {'enemy': 2},"
    " 'considerations': {'fit': {'input': 'agent.health', 'range': [0, 100], 'curve': 'bump'}},"
    " 'trees': {'charge': {'reactive': true, 'name': 'all', 'sequence': ["
    "     {'check': 'agent.health', 'at_least': 1},"
    "     {'if': 'ready', 'then': {'do': 'strike', 'args': {'pace': 3, 'to': [1, 2, 3]}},"
    "      'else': {'wait': 2}}]}},"
    " 'profiles': {'fighter': {'persistence': 0.25, 'options': ["
    "     {'blueprint': 'attack', 'behavior': 'charge', 'claim': 'enemy', 'cooldown': 2,"
    "      'require': [{'input': 'agent.health', 'at_least': 30}],"
    "      'considerations': ['fit', {'combine': 'mean', 'considerations': ["
    "          {'input': 'context.distance', 'range': [0, 30], 'curve': 'near', 'weight': 3},"
    "          {'input': 'sight', 'curve': {'type': 'polynomial', 'exponent': 0.5}}]}]},"
    "     {'name': 'wander', 'weight': 0.3, 'behavior': {'timeout': 'walk', 'seconds': 9}}]}}}";

static void build_curves(deem_source *source) {
    deem_source_begin(source, DEEM_ELEMENT_CURVE, "near");
    deem_source_set_string(source, "type", "linear");
    deem_source_set_number(source, "slope", -1);
    deem_source_set_number(source, "y_shift", 1);
    deem_source_end(source);

    const double points[][2] = {{0, 0}, {0.5, 1}, {1, 0.25}};
    deem_source_begin(source, DEEM_ELEMENT_CURVE, "bump");
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        deem_source_begin(source, DEEM_ELEMENT_POINT, NULL);
        deem_source_set_numbers(source, "at", points[i], 2);
        deem_source_end(source);
    }
    deem_source_set_string(source, "interpolation", "smooth");
    deem_source_set_string(source, "type", "piecewise");
    deem_source_end(source);
}

static void build_tree(deem_source *source) {
    deem_source_begin(source, DEEM_ELEMENT_TREE, "charge");
    deem_source_begin(source, DEEM_ELEMENT_SEQUENCE, "all");
    {
        deem_source_set_bool(source, "reactive", true);
        add_with_number(source, DEEM_ELEMENT_CHECK, "agent.health", "at_least", 1);
        deem_source_begin(source, DEEM_ELEMENT_IF, NULL);
        {
            deem_source_add(source, DEEM_ELEMENT_DO, "ready");
            deem_source_begin(source, DEEM_ELEMENT_DO, "strike");
            {
                deem_source_begin(source, DEEM_ELEMENT_ARGS, NULL);
                deem_source_set_numbers(source, "to", (const double[]){1, 2, 3}, 3);
                deem_source_set_number(source, "pace", 3);
                deem_source_end(source);
            }
            deem_source_end(source);
            add_with_number(source, DEEM_ELEMENT_WAIT, NULL, "seconds", 2);
        }
        deem_source_end(source);
    }
    deem_source_end(source);
    deem_source_end(source);
}

static void begin_ranged(deem_source *source, const char *name, const char *input, double high,
                         const char *curve) {
    deem_source_begin(source, DEEM_ELEMENT_CONSIDERATION, name);
    deem_source_set_string(source, "input", input);
    deem_source_set_numbers(source, "range", (const double[]){0, high}, 2);
    deem_source_set_string(source, "curve", curve);
}

static void build_attack(deem_source *source) {
    deem_source_begin(source, DEEM_ELEMENT_OPTION, NULL);
    deem_source_set_string(source, "blueprint", "attack");
    deem_source_set_string(source, "behavior", "charge");
    deem_source_set_string(source, "claim", "enemy");
    deem_source_set_number(source, "cooldown", 2);
    deem_source_add(source, DEEM_ELEMENT_REFERENCE, "fit");
    add_with_number(source, DEEM_ELEMENT_GATE, "agent.health", "at_least", 30);
    deem_source_begin(source, DEEM_ELEMENT_GROUP, NULL);
    {
        deem_source_set_string(source, "combine", "mean");
        begin_ranged(source, NULL, "context.distance", 30, "near");
        deem_source_set_number(source, "weight", 3);
        deem_source_end(source);
        deem_source_begin(source, DEEM_ELEMENT_CONSIDERATION, NULL);
        {
            deem_source_set_string(source, "input", "sight");
            deem_source_begin(source, DEEM_ELEMENT_CURVE, NULL);
            deem_source_set_string(source, "type", "polynomial");
            deem_source_set_number(source, "exponent", 0.5);
            deem_source_end(source);
        }
        deem_source_end(source);
    }
    deem_source_end(source);
    deem_source_end(source);
}

static void build_all_but_curves(deem_source *source) {
    deem_source_begin(source, DEEM_ELEMENT_PROFILE, "fighter");
    {
        deem_source_set_number(source, "persistence", 0.25);
        build_attack(source);
        deem_source_begin(source, DEEM_ELEMENT_OPTION, "wander");
        {
            deem_source_set_number(source, "weight", 0.3);
            deem_source_set_string(source, "description", "when there is nothing better");
            deem_source_begin(source, DEEM_ELEMENT_TIMEOUT, NULL);
            deem_source_set_number(source, "seconds", 9);
            deem_source_add(source, DEEM_ELEMENT_DO, "walk");
            deem_source_end(source);
        }
        deem_source_end(source);
    }
    deem_source_end(source);
    build_tree(source);
    add_with_number(source, DEEM_ELEMENT_CLAIM, "enemy", "agents", 2);
    begin_ranged(source, "fit", "agent.health", 100, "bump");
    deem_source_end(source);
}

static deem_result load_all_from_c(void) {
    deem_source *source = deem_source_create(ai, "built");
    build_curves(source);
    build_all_but_curves(source);
    return deem_load_source(ai, source);
}

/* Logs the model's hash, and what an agent scores and starts as its health changes. */
static event_log play_fighter(void) {
    event_log_add(&events, "%s", item_at(describe_model(), "model")->valuestring);
    deem_agent agent = create_agent("fighter");
    const float healths[] = {50, 50, 50, 10, 60, 90, 40};
    for (size_t i = 0; i < COUNT_OF(healths); i++) {
        set_agent_number(agent, "health", healths[i]);
        event_log_add(&events, "%a", (double)score_of(agent, "attack"));
        REQUIRE_OK(ai, deem_tick(ai, 1));
    }
    REQUIRE(strstr(events.text, "strike at 3") && strstr(events.text, "walk"));
    return events;
}

static event_log play_from_json(void) {
    LOAD_JSON(ai, whole_model);
    event_log played = play_fighter();
    restart_game(NULL);
    return played;
}

START_TEST(a_model_built_in_c_plays_as_the_same_in_json) {
    event_log expected = play_from_json();
    REQUIRE_OK(ai, load_all_from_c());
    ck_assert_str_eq(play_fighter().text, expected.text);
}
END_TEST

START_TEST(curves_may_be_in_json_with_the_rest_in_c) {
    event_log expected = play_from_json();
    LOAD_JSON(ai, "{" CURVES_JSON "}");
    deem_source *source = deem_source_create(ai, "built");
    build_all_but_curves(source);
    REQUIRE_OK(ai, deem_load_source(ai, source));
    ck_assert_str_eq(play_fighter().text, expected.text);
}
END_TEST

static const char nested_model[] =
    "{'inputs': {'seen': {'input': 'sight', 'args': {'range': 3}}, 'twice': '= 2 * agent.a'},"
    " 'profiles': {'a': {'options': [{'name': 'walk'}]}, 'b': {'options': [{'name': 'strike'}]},"
    "  'both': {'extends': ['a', 'b'], 'options': [{'name': 'job', 'weight': '= twice',"
    "   'args': {'pace': 2}, 'commit': true, 'behavior': {'weights': [3, '= seen', 1, 1],"
    "    'random': [{'decide': 'a', 'reactive': true, 'then': 'strike'},"
    "               {'set': 'agent.a', 'to': null}, {'set': 'context.b', 'to': ''},"
    "               {'do': 'walk', 'bind': {'pace': '= twice'}}]}}]}}}";

static void build_random_node(deem_source *source) {
    deem_source_begin(source, DEEM_ELEMENT_RANDOM, NULL);
    deem_source_begin(source, DEEM_ELEMENT_DECIDE, "a");
    deem_source_set_bool(source, "reactive", true);
    deem_source_add(source, DEEM_ELEMENT_DO, "strike");
    deem_source_end(source);
    add_with_number(source, DEEM_ELEMENT_WEIGHT, NULL, "weight", 3);
    add_with_string(source, DEEM_ELEMENT_SET, "agent.a", "to", NULL);
    add_with_string(source, DEEM_ELEMENT_WEIGHT, NULL, "weight", "= seen");
    add_with_string(source, DEEM_ELEMENT_SET, "context.b", "to", "");
    add_with_number(source, DEEM_ELEMENT_WEIGHT, NULL, "weight", 1);
    deem_source_begin(source, DEEM_ELEMENT_DO, "walk");
    add_with_string(source, DEEM_ELEMENT_BIND, NULL, "pace", "= twice");
    deem_source_end(source);
    add_with_number(source, DEEM_ELEMENT_WEIGHT, NULL, "weight", 1);
    deem_source_end(source);
}

static void build_nested_model(deem_source *source) {
    deem_source_begin(source, DEEM_ELEMENT_INPUT, "seen");
    deem_source_set_string(source, "input", "sight");
    add_with_number(source, DEEM_ELEMENT_ARGS, NULL, "range", 3);
    deem_source_end(source);
    add_with_string(source, DEEM_ELEMENT_INPUT, "twice", "input", "= 2 * agent.a");
    for (int i = 0; i < 2; i++) {
        deem_source_begin(source, DEEM_ELEMENT_PROFILE, i == 0 ? "a" : "b");
        deem_source_add(source, DEEM_ELEMENT_OPTION, i == 0 ? "walk" : "strike");
        deem_source_end(source);
    }
    deem_source_begin(source, DEEM_ELEMENT_PROFILE, "both");
    deem_source_add(source, DEEM_ELEMENT_PARENT, "a");
    deem_source_add(source, DEEM_ELEMENT_PARENT, "b");
    deem_source_begin(source, DEEM_ELEMENT_OPTION, "job");
    deem_source_set_string(source, "weight", "= twice");
    deem_source_set_bool(source, "commit", true);
    add_with_number(source, DEEM_ELEMENT_ARGS, NULL, "pace", 2);
    build_random_node(source);
    deem_source_end(source);
    deem_source_end(source);
}

START_TEST(formulas_parents_and_inner_decisions_from_c_hash_as_the_same_in_json) {
    LOAD_JSON(ai, nested_model);
    char expected[32];
    snprintf(expected, sizeof expected, "%s", item_at(describe_model(), "model")->valuestring);
    restart_game(NULL);
    deem_source *source = deem_source_create(ai, "built");
    build_nested_model(source);
    REQUIRE_OK(ai, deem_load_source(ai, source));
    ck_assert_str_eq(item_at(describe_model(), "model")->valuestring, expected);
}
END_TEST

START_TEST(a_source_copies_its_text_at_once) {
    char text[16] = "stroll";
    deem_source *source = deem_source_create(ai, text);
    deem_source_locate(source, text, 1, 1);
    deem_source_begin(source, DEEM_ELEMENT_TREE, text);
    snprintf(text, sizeof text, "walk");
    deem_source_add(source, DEEM_ELEMENT_DO, text);
    memset(text, 'x', sizeof text - 1);
    deem_source_end(source);
    REQUIRE_OK(ai, deem_load_source(ai, source));
    const cJSON *tree = item_at(describe_model(), "trees/0");
    REQUIRE_JSON(item_at(tree, "name"), "'stroll'");
    REQUIRE_JSON(item_at(tree, "root/leaf"), "'walk'");
    REQUIRE_JSON(item_at(tree, "root/place/file"), "'stroll'");
}
END_TEST

START_TEST(a_source_that_is_never_loaded_can_be_destroyed) {
    size_t before = memory.live_blocks;
    deem_source *source = deem_source_create(ai, "unused");
    build_curves(source);
    deem_source_begin(source, DEEM_ELEMENT_GATE, "a fault, and left open");
    deem_source_destroy(source);
    ck_assert_uint_eq(memory.live_blocks, before);
}
END_TEST

static void discard_text(void *user, const char *text, size_t length) {
    (void)user;
    (void)text;
    (void)length;
}

static deem_result check_model(void) {
    return deem_model_check(ai);
}

static deem_result describe_to_nowhere(void) {
    return deem_model_describe(ai, discard_text, NULL);
}

START_TEST(any_allocation_may_fail_in_building_checking_and_describing) {
    deem_result (*const steps[])(void) = {load_all_from_c, check_model, describe_to_nowhere};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        for (size_t nth = 1;; nth++) {
            counting_allocator_fail(&memory, nth);
            deem_result result = steps[i]();
            bool refused = memory.refusals > 0;
            counting_allocator_fail(&memory, 0);
            REQUIRE_MSG(result == (refused ? DEEM_ERROR_MEMORY : DEEM_OK), "step %zu, at %zu: %s",
                        i, nth, deem_error_text(ai));
            if (!refused) {
                REQUIRE(nth > 1);
                break;
            }
            REQUIRE(i > 0 || deem_behavior_find(ai, "charge").id == 0);
        }
    }
    play_fighter();
}
END_TEST

void add_building_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "building");
    tcase_add_test(tests, a_model_built_in_c_plays_as_the_same_in_json);
    tcase_add_test(tests, curves_may_be_in_json_with_the_rest_in_c);
    tcase_add_test(tests, formulas_parents_and_inner_decisions_from_c_hash_as_the_same_in_json);
    tcase_add_test(tests, a_source_copies_its_text_at_once);
    tcase_add_test(tests, a_source_that_is_never_loaded_can_be_destroyed);
    tcase_add_test(tests, any_allocation_may_fail_in_building_checking_and_describing);
}
