/* Each warning, beside the nearest models that are sound and must get none. */
#include "cases.h"
#include "suites.h"

#define NEVER_WINS "the option 'o' can never win"
#define BEATEN NEVER_WINS " in the profile 'p': 'top' is always eligible and "
#define UNREACHED "this node can never be reached: "
#define ZERO "{'input': 'agent.a', 'curve': {'type': 'constant', 'value': 0}}"
#define GATED(gates) OPTION("'require': [" gates "]")

/* An option with these keys, and after it one that scores at most a half. */
#define RIVALS(keys, rival)                                                                        \
    PROFILE(keys, "{'name': 'top', " rival "},"                                                    \
                  "{'name': 'o', 'weight': 0.5, 'considerations': [{'input': 'luck'}]}")
#define TIRELESS "'behavior': {'wait': 1}"

static const model_case curve_cases[] = {
    {CURVE("'type': 'linear', 'y_shift': 1"), "the curve 'c' is flat: it gives 1 for every x"},
    {CURVE("'type': 'step', 'threshold': 50"), "the curve 'c' is flat: it gives 0"},
    {CURVE("'type': 'piecewise', 'points': [[0.5, 0.3]]"), "the curve 'c' is flat: it gives 0.3 "},
    {CONSIDERING("{'input': 'luck', 'curve': {'type': 'sine', 'slope': 0}}"), "this curve is flat"},
    {CURVE("'type': 'constant', 'value': 0.5"), ""},
    {CONSIDERING("{'input': 'luck', 'curve': 'deem/half'}"), ""},
    {CURVE("'type': 'step', 'threshold': 1"), ""},
    {CURVE("'type': 'normal', 'exponent': 100000, 'x_shift': 0.013"), ""},
    {CURVE("'type': 'sine', 'y_shift': -0.99, 'x_shift': -3.4"), ""},
    {CURVE("'type': 'polynomial', 'exponent': 2, 'slope': 99, 'x_shift': 0.3"), ""},
    {CURVE("'type': 'piecewise', 'points': [[0.5, 0], [0.6, 1], [0.6, 0]]"), ""},
    {CURVE(
         "'type': 'piecewise', 'interpolation': 'hermite', 'points': [[0, 0, 0, 1], [1, 0, 1, 0]]"),
     ""}};

static const model_case gate_cases[] = {
    {GATED("{'input': 'luck', 'at_least': 5, 'at_most': 2}"),
     "this gate can never pass: nothing is at least 5 and at most 2"},
    {TREE("{'sequence': [{'check': 'luck', 'at_least': 5, 'at_most': 2}, 'walk']}"),
     "this 'check' can never pass"},
    {TREE("{'check': 'time.running', 'at_most': -1}"), "this 'check' can never pass: 'time."},
    {GATED("{'input': 'time.running', 'at_least': 1}"), "this gate can never pass: 'time.running'"},
    {GATED("{'input': 'time.since_ended', 'at_most': 9}"), "this gate can never pass: 'time.since"},
    {GATED("{'input': 'luck', 'at_least': 5}, {'input': 'luck', 'at_most': 2}"),
     NEVER_WINS ": no value of 'luck' passes both"},
    {GATED("{'input': 'luck'}, {'input': 'luck', 'at_least': 0, 'at_most': 0}"), NEVER_WINS},
    {OPTION("'require': [{'input': 'luck', 'at_least': 30}],"
            "'considerations': [{'input': 'luck', 'range': [30, 0]}]"),
     NEVER_WINS ": it scores 0 for every value of 'luck' that passes its gates"},
    {OPTION("'require': [{'input': 'luck', 'at_least': 29}],"
            "'considerations': [{'input': 'luck', 'range': [30, 0]}]"),
     ""},
    {GATED("{'input': 'luck', 'at_least': 5, 'at_most': 5}"), ""},
    {GATED("{'input': 'agent.a', 'at_least': 5}, {'input': 'context.a', 'at_most': 2}"), ""},
    {GATED("{'input': 'agent.a', 'at_least': 5, 'default': 5},"
           "{'input': 'agent.a', 'at_most': 2, 'default': 0}"),
     ""},
    {GATED("{'input': 'time.running', 'at_most': 9}, {'input': 'time.since_ended', 'at_least': 9}"),
     ""},
    {TREE("{'check': 'time.running', 'at_least': 1}"), ""}};

#define TWO_PROFILES(one, other)                                                                   \
    PROFILES("'a': {'options': [{" one "}]}, 'b': {'options': [{'name': 'o', " other "}]}")
#define SOON_AFTER "'require': [{'input': 'time.since_ended', 'at_most': 9}]"
#define ONLY_SOON_AFTER "'considerations': [{'input': 'time.since_ended', 'range': [9, 0]}]"
#define HERMITE(points)                                                                            \
    CURVE("'type': 'piecewise', 'interpolation': 'hermite', 'points': [" points "]")
#define CALLING(inner)                                                                             \
    "{'trees': {'t': {'do': 'u', 'args': {'pace': 1}}, 'u': " inner ", 'v': " HIDING "}}"
#define HIDING "{'do': 'walk', 'args': {'pace': 2}}"

static const model_case writing_cases[] = {
    {GATED("{'input': 'agent.health '}"), "'agent.health ' has a space at an end"},
    {CONSIDERING("{'input': 'context.\\u00a0x'}"),
     "'context.\xc2\xa0x' has a no-break space at an end"},
    {TREE("{'check': 'agent.x\\u00a0'}"), "'agent.x\xc2\xa0' has a no-break space"},
    {TREE("{'check': '= agent.x\\u00a0> 1'}"), "this formula has a no-break space, which is"},
    {TREE("{'wait': '= agent.x\\u00d72'}"), "this formula has \xc3\x97, which is read as"},
    {TREE("{'set': 'agent.y', 'to': '= agent.x\\u22121'}"), "this formula has \xe2\x88\x92"},
    {TREE("{'do': 'walk', 'bind': {'y': '= agent.x\\u200b'}}"), "this formula has a zero-width"},
    {TREE("{'check': '= agent.\\u00e9 == \\u0027\\u00a0\\u00d7\\u0027'}"), ""},
    {TREE("{'do': 'walk', 'args': {' pace': 1}}"), "' pace' has a space"},
    {TREE("{'set': 'agent.x ', 'to': ' free text '}"), "'agent.x ' has a space"},
    {PROFILES("'p ': {'options': [{'name': 'o '}]}"), "'p ' has a space\n'o ' has a space"},
    {GATED("{'input': 'agent.hit points', 'description': ' '}"), ""},
    {GATED("{'input': 'agent.a + agent.b'}"),
     "'agent.a + agent.b' is read as the name of one input"},
    {GATED("{'input': 'agent.well-fed'}"), ""},
    {CONSIDERING("{'input': 'time.since_ended', 'default': 1}"), "this 'default' is never used"},
    {TREE("{'check': 'time.running', 'default': 1}"), "this 'default' is never used"},
    {HERMITE("[0, 0.2, 0, 1e30], [0.5, 1, 0, 0]"),
     "a slope of 1e+30 throws the curve to 0 or 1 between these points; to hold 0.2 until x = 0.5"},
    {HERMITE("[0, 0.2, 0, 0], [0.5, 1, -3e38, 0]"), "a slope of -3e+38"},
    {HERMITE("[0, 0.2, 1e30, 0], [0.5, 0.2, 0, 0], [0.5, 1, 1e30, 1e30]"), ""},
    {HERMITE("[0, 0, 0, 1e4], [0.0001, 1, 1e4, 0]"), ""},
    {TREE("{'do': 'walk', 'args': {'pace': '= 4 - agent.fatigue'}}"),
     "the argument 'pace' is the text"},
    {OPTION("'args': {'pace': '=2*3'}"), "the argument 'pace' is the text"},
    {TREE("{'do': 'walk', 'args': {'face': '=)', 'rule': '===='}, 'bind': {'pace': '= 4'}}"), ""},
    {"{'inputs': {'lick': '= 1', 'fortune': '= luck'}}",
     "the named input 'lick' is one letter away from the game"},
    {CALLING("{'sequence': [{'wait': '= context.pace'}, 'v']}"), ""},
    {CALLING(HIDING), "the argument 'pace' is never seen: inside the tree 'u'"},
    {CALLING("{'sequence': ['v', {'wait': 1}, {'check': 'agent.pace'}]}"), "the argument 'pace'"},
    {CALLING("{'sequence': ['v', 'strike']}"), ""},
    {CALLING("{'sequence': [{'check': 'context.pace'}, 'v']}"), ""},
    {CALLING("{'sequence': [{'check': 'luck'}, 'v']}"), ""},
    {CALLING("{'wait': 1}"), ""}};

static const model_case option_cases[] = {
    {TWO_PROFILES("'name': 'o'", SOON_AFTER), ""},
    {TWO_PROFILES("'name': 'o'", ONLY_SOON_AFTER), ""},
    {TWO_PROFILES("'name': 'x'", SOON_AFTER), "this gate can never pass"},
    {TWO_PROFILES("'name': 'o', " ONLY_SOON_AFTER, SOON_AFTER),
     NEVER_WINS "\nthis gate can never pass"},
    {TWO_PROFILES("'name': 'o'", "'require': [{'input': 'time.running'}]"), "this gate can never"},
    {RIVALS("", TIRELESS ", 'success_cooldown': 1"), ""},
    {RIVALS("", TIRELESS ", 'cooldown_group': 'g'"), ""},
    {RIVALS("", TIRELESS ", 'weight': '= agent.a'"), ""},
    {RIVALS("", TIRELESS ", 'rank': '= agent.a'"), ""},
    {RIVALS("", "'behavior': {'wait': '= agent.a'}"), ""},
    {PROFILE("'threshold': 2,",
             "{'name': 'top', 'weight': 3, " TIRELESS "}, {'name': 'o', 'weight': '= agent.a'}"),
     ""},
    {PROFILE("", "{'name': 'top', " TIRELESS "}, {'name': 'o', 'rank': '= agent.a'}"), ""},
    {GATED("{'input': 'candidate.current'}"), "this gate can never pass: 'candidate.current' is 0"},
    {OPTION("'weight': 0"), NEVER_WINS ": its weight is 0"},
    {PROFILES("'a': {'options': [{'name': 'o', 'weight': 0}]}, 'b': {'extends': 'a'}"), NEVER_WINS},
    {PROFILES("'a': {'options': [{'name': 'o'}]},"
              "'b': {'extends': 'a', 'options': [{'name': 'o', 'weight': 0}]}"),
     ""},
    {CONSIDERING("{'input': 'luck'}, {'considerations': [" ZERO "]}"),
     NEVER_WINS ": its consideration of 'agent.a' always scores 0"},
    {OPTION("'combine': 'mean', 'considerations': [{'input': 'luck'}, " ZERO "]"), ""},
    {CONSIDERING("{'curve': 'deem/inverse_linear', 'considerations': [" ZERO "]}"), ""},
    {CONSIDERING("{'input': 'time.running'}"),
     NEVER_WINS ": its consideration of 'time.running' scores 0 until the option has run"},
    {CONSIDERING("{'input': 'time.running', 'range': [2, 0]}, {'input': 'time.since_ended'}"), ""},
    {PROFILE("'threshold': 0.5, 'persistence': 9,", "{'name': 'o', 'weight': 0.4}"),
     NEVER_WINS " in the profile 'p': its best score, 0.4, is under the threshold of 0.5"},
    {PROFILE("'threshold': 0.4,", "{'name': 'o', 'weight': 0.4}"), ""},
    {RIVALS("", TIRELESS), BEATEN "scores more"},
    {RIVALS("", TIRELESS ", 'success_cooldown': 1"), ""},
    {RIVALS("", TIRELESS ", 'weight': 0.5"), BEATEN "scores as much and comes first"},
    {RIVALS("", TIRELESS ", 'weight': 0.1, 'rank': 1"), BEATEN "has a higher rank"},
    {RIVALS("", "'behavior': 'walk', 'failure_cooldown': 0, 'blueprint': 'rest'"), BEATEN},
    {RIVALS("'select': 'weighted', 'cutoff': 0.6,", TIRELESS), BEATEN "scores so much more"},
    {RIVALS("'select': 'weighted', 'cutoff': 0, 'top': 1,", TIRELESS), BEATEN "scores more"},
    {RIVALS("'select': 'weighted', 'cutoff': 0.5,", TIRELESS), ""},
    {RIVALS("", TIRELESS ", 'weight': 0.4"), ""},
    {RIVALS("", "'behavior': 'walk'"), ""},
    {RIVALS("", TIRELESS ", 'cooldown': 1"), ""},
    {RIVALS("", TIRELESS ", 'blueprint': 'attack'"), ""},
    {RIVALS("", TIRELESS ", 'require': [{'input': 'luck'}]"), ""},
    {RIVALS("", TIRELESS ", 'rank': 1, 'considerations': [{'input': 'luck', 'default': 1}]"), ""},
    {RIVALS("",
            TIRELESS ", 'rank': 1, 'considerations': [{'input': 'luck', 'curve': 'deem/half'}]"),
     ""},
    {"{'claims': {'c': 1}, 'profiles': {'p': {'options': ["
     "{'name': 'top', " TIRELESS ", 'claim': 'c'}, {'name': 'o', 'weight': 0.5}]}}}",
     ""}};

static const model_case tree_cases[] = {
    {TREE("{'timeout': 'walk', 'seconds': '= agent.a'}"), ""},
    {TREE("{'selector': [{'cooldown': {'wait': 1}, 'seconds': '= agent.a'}, 'walk']}"), ""},
    {TREE("{'selector': [{'random': [{'wait': 1}], 'weights': ['= agent.a']}, 'walk']}"), ""},
    {TREE("{'selector': [{'set': 'agent.b', 'to': '= agent.a'}, 'walk']}"), ""},
    {TREE("{'random': ['walk', 'strike'], 'weights': [1, 0]}"), UNREACHED "its weight is 0"},
    {TREE("{'selector': [{'random': [{'wait': 1}, {'set': 'agent.a', 'to': 1}]}, 'walk']}"),
     UNREACHED},
    {TREE("{'selector': [{'random': [{'wait': 1}, 'walk']}, 'walk']}"), ""},
    {"{'trees': {'t': {'decide': 'p'}}, 'profiles': {'p': {'options': [{'name': 'walk', 'resume': "
     "1}]}}}",
     "the option 'walk' of the profile 'p' has 'resume'"},
    {TREE("{'selector': [{'force': 'walk', 'result': 'success'}, 'walk']}"), UNREACHED},
    {TREE("{'selector': [{'force': {'wait': 1}, 'result': 'failure'}, 'walk']}"), ""},
    {TREE("{'sequence': [{'repeat': 'walk'}, 'strike', 'strike']}"),
     UNREACHED "the one before it never succeeds"},
    {TREE("{'selector': [{'wait': 1}, 'strike']}"), UNREACHED "the one before it never fails"},
    {TREE("{'selector': [{'retry': 'walk'}, 'strike']}"), UNREACHED},
    {TREE("{'ping_pong': [{'not': {'wait': 1}}, 'strike']}"), UNREACHED},
    {"{'trees': {'t': {'sequence': ['u', 'walk']}, 'u': {'together': ['walk']}}}", UNREACHED},
    {OPTION("'behavior': {'if': {'selector': []}, 'then': 'walk'}"), UNREACHED "the test of"},
    {TREE("{'if': {'sequence': []}, 'then': 'walk', 'else': 'walk'}"), UNREACHED "the test of"},
    {TREE("{'timeout': 'walk', 'seconds': 0}"), UNREACHED "its 'timeout' is over at once"},
    {TREE("{'parallel': ['ready', 'walk'], 'succeed': 1}"), UNREACHED "those before it"},
    {TREE("{'sequence': [{'parallel': [{'repeat': 'walk'}, 'walk']}, 'walk']}"), UNREACHED},
    {TREE("{'parallel': ['ready', 'walk']}"), ""},
    {TREE("{'parallel': ['strike', 'walk'], 'succeed': 1}"), ""},
    {TREE("{'sequence': [{'parallel': [{'repeat': 'walk'}, 'walk'], 'succeed': 1}, 'walk']}"), ""},
    {TREE("{'sequence': [{'repeat': 'walk', 'times': 2}, 'strike']}"), ""},
    {TREE("{'selector': [{'timeout': {'together': ['ready']}, 'seconds': 1}, 'strike']}"), ""},
    {TREE("{'selector': [{'cooldown': {'wait': 0}, 'seconds': 1}, 'strike']}"), ""},
    {TREE("{'selector': [{'if': 'ready', 'then': {'wait': 1}}, 'strike']}"), ""},
    {"{'trees': {'strikes': 'walk'}}", "the tree 'strikes' is one letter away from the leaf"},
    {"{'trees': {'Walk': 'strike'}}", "the tree 'Walk' is one letter away from the leaf 'walk'"},
    {"{'trees': {'walk2': 'walk', 'striking': 'strike'}}", ""}};

static void require_warnings(const model_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        LOAD_JSON(ai, cases[i].model);
        REQUIRE_OK(ai, deem_model_check(ai));
        const deem_fault *first = deem_fault_at(ai, 0);
        REQUIRE_MSG(*cases[i].messages ? first && first->warning : !first, "%s gave: %s",
                    cases[i].model, first ? first->message : "nothing");
        REQUIRE_FAULTS(cases[i].messages);
    }
}

START_TEST(a_curve_is_warned_of_only_if_it_is_flat) {
    require_warnings(curve_cases, COUNT_OF(curve_cases));
}
END_TEST

START_TEST(gates_are_warned_of_only_if_nothing_can_pass) {
    require_warnings(gate_cases, COUNT_OF(gate_cases));
}
END_TEST

START_TEST(an_option_is_warned_of_only_if_it_can_never_win) {
    require_warnings(option_cases, COUNT_OF(option_cases));
}
END_TEST

START_TEST(a_tree_is_warned_of_only_for_a_dead_node_or_a_near_name) {
    require_warnings(tree_cases, COUNT_OF(tree_cases));
}
END_TEST

START_TEST(what_was_written_by_a_slip_is_warned_of) {
    require_warnings(writing_cases, COUNT_OF(writing_cases));
}
END_TEST

static bool agree(const deem_call *call) {
    (void)call;
    return true;
}

START_TEST(an_option_that_the_game_can_forbid_is_no_sure_rival) {
    REQUIRE_OK(ai, deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint),
                                                            .name = "lawful", .is_legal = agree}));
    require_warnings(&(model_case){RIVALS("", TIRELESS ", 'blueprint': 'lawful'"), ""}, 1);
}
END_TEST

START_TEST(warnings_point_at_their_causes_in_order) {
    LOAD_JSON(ai, "{'trees': {'walks': {'selector': [{'wait': 1},\n"
                  "  'strike']}, 't':\n"
                  "    'walk'},\n"
                  "'curves': {'c': {'type': 'linear', 'slope': 0}}}");
    REQUIRE_OK(ai, deem_model_check(ai));
    REQUIRE_FAULTS(UNREACHED "\nthe tree 'walks' is one letter\nthe curve 'c' is flat");
    for (uint32_t i = 0; i < 3; i++) {
        ck_assert_str_eq(deem_fault_at(ai, i)->file, "model.json");
        ck_assert_uint_eq(deem_fault_at(ai, i)->line, i + 2);
    }
}
END_TEST

void add_warning_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "warnings");
    tcase_add_test(tests, a_curve_is_warned_of_only_if_it_is_flat);
    tcase_add_test(tests, gates_are_warned_of_only_if_nothing_can_pass);
    tcase_add_test(tests, an_option_is_warned_of_only_if_it_can_never_win);
    tcase_add_test(tests, a_tree_is_warned_of_only_for_a_dead_node_or_a_near_name);
    tcase_add_test(tests, what_was_written_by_a_slip_is_warned_of);
    tcase_add_test(tests, an_option_that_the_game_can_forbid_is_no_sure_rival);
    tcase_add_test(tests, warnings_point_at_their_causes_in_order);
}
