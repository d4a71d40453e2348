/* Each mistake is reported once, and brings no others after it. */
#include "cases.h"
#include "suites.h"

static const model_case key_cases[] = {
    {CURVE("'tpye': 'linear'"), "unknown key 'tpye' in a curve; did you mean 'type'?"},
    {CURVE("'type': 'linaer', 'value': 1"), "unknown 'type' 'linaer'; did you mean 'linear'?"},
    {CURVE("'type': 'step', 'slope': 1"),
     "a curve of type 'step' has no key 'slope'; it takes 'threshold', 'above' and 'below'"},
    {CURVE("'type': 'linear', 'slope': '2'"),
     "'slope' must be a number, not '2'; a number in quotes is text"},
    {CURVE("'type': 'normal', 'exponent': -1"), "'exponent' must be 0 or more"},
    {CURVE("'exponent': 51, 'type': 'exponential'"), "'exponent' must be from -50 to 50"},
    {CURVE("'type': 'constant'"), "a curve of type 'constant' needs a 'value'"},
    {CURVE("'type': 'constant', 'value': 3.5e38"), "'value' has a value that is not finite"},
    {CURVE("'type': 'piecewise', 'points': []"), "a curve of type 'piecewise' needs 'points'"},
    {CURVE("'type': 'piecewise', 'pionts': [[0, 0]]"), "unknown key 'pionts' in a curve; did"},
    {CURVE("'type': 'piecewise', 'points': [[0, 0], [30, 1]]"), "the point [30, 1] is out of"},
    {CURVE("'type': 'piecewise', 'points': [[0, 0, 1, 1], [1, 1, 1, 1]]"), "only 'hermite'"},
    {CURVE("'type': 'piecewise', 'interpolation': 'hermite', 'points': [[0, 0], [1, 1]]"),
     "under 'hermite' a point needs slopes"},
    {CURVE("'type': 'piecewise', 'interpolation': 'smooth', 'points': [[0.1, 0], [0.1, 1]]"),
     "two points have the x 0.1,"},
    {CONSIDERING("{'input': 'luck', 'range': [1, 1.00000000001]}"), "'range' is empty"},
    {CONSIDERING("{'input': 'contxt.a'}"), "unknown input 'contxt.a'; did you mean 'context.a'?"},
    {CONSIDERING("{'input': 'time.runing'}"), "unknown input 'time.runing'; did you mean 'time."},
    {CONSIDERING("{'input': 'agent.'}"), "the key after an input's dot is empty"},
    {CONSIDERING("{'input': 'luck', 'weight': 2}"), "a consideration's 'weight' has no use"},
    {CONSIDERING("{'considerations': []}"), "a group may not be empty"},
    {OPTION("'combine': 'meen', 'considerations': [{'input': 'luck', 'weight': 2}]"),
     "unknown 'combine' 'meen'; did you mean 'mean'?"},
    {OPTION("'combine': 'sum', 'considerations': [{'input': 'luck', 'weight': 0}]"),
     "'weight' must be a number above 0, not 0"},
    {OPTION("'rank': 1.5"), "'rank' must be a whole number"},
    {OPTION("'interrupt': 'sometimes'"),
     "'interrupt' must be 'always', 'higher_rank' or 'never', not 'sometimes'"},
    {OPTION("'requires': []"), "unknown key 'requires' in an option; did you mean 'require'?"},
    {PROFILE("", "{'weight': 1}"), "an option needs a 'name' or a 'blueprint'"},
    {PROFILES("'p': {}"), "a profile needs 'options'"},
    {PROFILE("'select': 'weighted',", ""), "weighted selection needs a 'cutoff'"},
    {PROFILE("'select': 'weighted', 'cutoff': 2,", ""), "'cutoff' must be a number from 0 to 1"},
    {PROFILE("'select': 'wieghted', 'cutoff': 1,", ""), "unknown 'select' 'wieghted'"},
    {PROFILE("'top': 2,", ""), "'top' only applies to weighted selection"},
    {TREE("{'sequence': [], 'stop_first': true}"), "'stop_first' only applies to a reactive"},
    {TREE("{'sequence': [], 'stop_first': true, 'reactive': 'true'}"),
     "'reactive' must be true or false, not 'true'; remove the quotes"},
    {TREE("{'parallel': ['walk'], 'fail': 2}"), "'fail' must be from 1 to the number of children"},
    {TREE("{'repeat': 'walk', 'times': 0}"), "'times' must be a whole number from 1"},
    {TREE("{'wait': -1}"), "the length of a 'wait' must be a number, 0 or more, not -1"},
    {TREE("{'timeout': 'walk'}"), "a 'timeout' needs 'seconds'"},
    {TREE("{'do': 'walk', 'args': {'to': [1, 2]}}"), "the argument 'to' must be true, false,"},
    {"{'claims': {'c': 0}}", "a claim's number of agents must be a whole number from 1"}};

static const model_case name_cases[] = {
    {"{'curves': {'deem/linear': {'type': 'linear'}}}", "'deem/linear' begins with 'deem/'"},
    {TREE("{'sequence': ['walk'], 'memory': true, 'reactive': true}"),
     "'memory' goes on at a later"},
    {TREE("{'selector': ['walk'], 'memory': true}"), "unknown key 'memory'"},
    {TREE("{'random': ['walk', 'walk'], 'weights': [1]}"),
     "'weights' needs one for each child, so 2, but has 1"},
    {TREE("{'random': ['walk'], 'weights': [1, 1]}"), "'weights' needs one for each child"},
    {TREE("{'random': ['walk'], 'weights': [-1]}"),
     "each of 'weights' must be a number, 0 or more"},
    {TREE("{'set': 'agent.a'}"), "a 'set' needs 'to'"},
    {TREE("{'set': 'time.running', 'to': 1}"), "'set' must be 'agent.KEY' or 'context.KEY'"},
    {TREE("{'set': 'agent.a', 'to': []}"), "'to' must be true, false, a number"},
    {TREE("{'do': 'walk', 'bind': {'a': 'agent.a'}}"), "'bind' wants a formula for 'a'"},
    {TREE("{'do': 'walk', 'args': {'a': 1}, 'bind': {'a': '= 2'}}"),
     "the argument 'a' is given twice, in 'args' and in 'bind'"},
    {OPTION("'weight': '1 + agent.a'"), "'weight' must be a number, 0 or more, not '1 + agent.a'; "
                                        "if this is a formula, begin it with ="},
    {OPTION("'weight': '1 + 2'"),
     "'weight' must be a number, 0 or more, not '1 + 2'; if this is a formula, begin it with ="},
    {OPTION("'weight': '1e-3'"),
     "'weight' must be a number, 0 or more, not '1e-3'; a number in quotes is text"},
    {OPTION("'cooldown': '= agent.a'"),
     "'cooldown' must be a number, 0 or more, not '= agent.a'; a formula cannot stand here"},
    {OPTION("'failure_backoff': 0.5"), "'failure_backoff' must be a number, 1 or more"},
    {OPTION("'claim_key': 'context.a'"), "'claim_key' says what a claim is on"},
    {OPTION("'claim_key': 'agent.a'"), "'claim_key' must be a key of the context"},
    {TREE("{'force': 'walk'}"), "a 'force' needs a 'result'"},
    {"{'trees': {'': 'walk'}}", "the name of a tree is empty"},
    {"{'trees': {'walk': 'strike'}}", "the game has registered a leaf named 'walk'"},
    {CONSIDERING("{'input': 'luck', 'curve': 'logistic'}"),
     "unknown curve 'logistic'; did you mean 'deem/logistic'?"},
    {CONSIDERING("{'input': 'lcuk'}"), "unknown input 'lcuk'; did you mean 'luck'?"},
    {CONSIDERING("'hungry'"), "unknown consideration 'hungry'; define it"},
    {OPTION("'claim': 'coin'"), "unknown claim 'coin'"},
    {PROFILE("", "{'blueprint': 'atack'}"), "unknown blueprint 'atack'; did you mean 'attack'?"},
    {PROFILE("", "{'blueprint': 'rest'}, {'name': 'rest'}"), "this profile has an option 'rest'"},
    {PROFILES("'a': {'options': [{'name': 'o'}]},"
              "'b': {'extends': 'a', 'options': [{'name': 'o'}, {'name': 'o'}]}"),
     "this profile has an option 'o' already"},
    {PROFILE("'extends': 'base', 'top': 2,",
             "{'name': 'o', 'considerations': [{'input': 'luck', 'weight': 2}]}"),
     "unknown profile 'base'"},
    {PROFILES("'a': {'extends': 'b'}, 'b': {'extends': 'a'}, 'c': {'extends': 'b'}"),
     "the profile 'a' extends itself: a -> b -> a;"},
    {"{'trees': {'a': {'not': 'b'}, 'b': {'not': 'c'}, 'c': 'a', 'd': 'a'}}",
     "the tree 'a' contains itself: a -> b -> c -> a;"},
    {"{'considerations': {'a': {'considerations': ['a']}}}", "the group 'a' contains itself"},
    {PROFILES("'a': {'options': [{'name': 'o', 'combine': 'sum',"
              "                   'considerations': [{'input': 'luck', 'weight': 2}]}]},"
              "'b': {'extends': 'a', 'options': [{'name': 'o', 'combine': 'min'}]}"),
     "this option inherits considerations with a 'weight'"},
    {"{'considerations': {'c': {'input': 'luck', 'weight': 2}, 'g': {'considerations': ['c']}}}",
     "the consideration 'c' has a 'weight', which 'product' cannot use"},
    {"{'curves': {'c': {'type': 'bad'}}, 'considerations': {'k': {'input': 'luck', 'curve': 'c'}},"
     " 'trees': {'t': 'nothing', 'u': 't'},"
     " 'profiles': {'p': {'options': [{'name': 'o', 'behavior': 'u', 'considerations': ['k']}]},"
     "              'q': {'extends': 'p'}}}",
     "'type' must be 'linear', \nunknown leaf or tree 'nothing'"},
    {"{'trees': {'" TWIN "': 'walk', '" OTHER_TWIN "': 'walk', 't': '" OTHER_TWIN "'}}",
     "'" OTHER_TWIN "' has the same hash as '" TWIN "'"},
    {PROFILE("", "{'name': '" TWIN "'}, {'name': '" OTHER_TWIN "'}"),
     "'" OTHER_TWIN "' has the same hash"},
    {CONSIDERING("{'input': 'agent." TWIN "'}, {'input': 'context." OTHER_TWIN "'}"),
     "'" OTHER_TWIN "' has the same hash"},
    {"{'trees': {'" TWIN "': 'walk', 't': '" OTHER_TWIN "'}}", "unknown leaf or tree"}};

static void require_each_refused(const model_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        REQUIRE_MSG(try_load_json(ai, "model.json", cases[i].model) == DEEM_ERROR_MODEL,
                    "this loaded: %s", cases[i].model);
        REQUIRE_FAULTS(cases[i].messages);
    }
}

START_TEST(a_bad_key_gives_one_fault) {
    require_each_refused(key_cases, COUNT_OF(key_cases));
}
END_TEST

START_TEST(a_bad_name_gives_one_fault) {
    require_each_refused(name_cases, COUNT_OF(name_cases));
}
END_TEST

START_TEST(values_at_the_edges_of_their_ranges_load) {
    const char *const models[] = {
        CURVE("'type': 'sine', 'exponent': -7, 'slope': 3.4028235e38, 'description': ''"),
        CURVE("'type': 'exponential', 'exponent': -50"),
        CURVE("'type': 'piecewise', 'points': [[0.5, 0], [0.5, 1]]"),
        OPTION("'rank': -2147483648, 'weight': 0, 'require': [], 'considerations': []"),
        PROFILE("'select': 'weighted', 'cutoff': 1, 'top': 12.0,", ""),
        TREE("{'do': 'walk', 'args': {}}")};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        LOAD_JSON(ai, models[i]);
    }
}
END_TEST

START_TEST(a_key_may_not_collide_with_a_declared_one) {
    REQUIRE_OK(ai, deem_key_declare(ai, TWIN));
    ck_assert_int_eq(deem_key_declare(ai, OTHER_TWIN), DEEM_ERROR_NAME_TAKEN);
    REQUIRE_REFUSED(
        try_load_json(ai, "model.json", TREE("{'do': 'walk', 'args': {'" OTHER_TWIN "': 1}}")),
        "'" OTHER_TWIN "' has the same hash as '" TWIN "'");
    LOAD_JSON(ai, TREE("{'do': 'walk', 'args': {'" TWIN "': 1}}"));
}
END_TEST

void add_fault_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "faults");
    tcase_add_test(tests, a_bad_key_gives_one_fault);
    tcase_add_test(tests, a_bad_name_gives_one_fault);
    tcase_add_test(tests, values_at_the_edges_of_their_ranges_load);
    tcase_add_test(tests, a_key_may_not_collide_with_a_declared_one);
}
