/* Each fault of a formula: where it is, what caused it, and how to mend it. */
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require_one_fault(deem_result result, const char *about, const char *words) {
    REQUIRE_MSG(result == DEEM_ERROR_MODEL, "%.80s was not refused", about);
    REQUIRE_MSG(!deem_fault_at(game, 1) && strstr(deem_fault_at(game, 0)->message, words),
                "wanted just \"%s\", but got %s", words, deem_error_text(game));
}

/* A # marks where the fault is, and is taken out. */
static void require_fault_at_mark(const char *marked, const char *words) {
    char text[1024];
    size_t at = strcspn(marked, "#");
    unsigned line = 1;
    unsigned column = 1;
    snprintf(text, sizeof text, "%.*s%s", (int)at, marked, marked + at + 1);
    for (size_t i = 0; i < at; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + ((text[i] & 0xc0) != 0x80);
    }
    require_one_fault(deem_load_memory(game, "model.json", text, strlen(text)), text, words);
    const deem_fault *fault = deem_fault_at(game, 0);
    REQUIRE_MSG(strcmp(fault->file, "model.json") == 0 && fault->line == line &&
                    fault->column == column,
                "wanted %u:%u, but got %s", line, column, deem_error_text(game));
}

static void require_marked(const char *frame, const char *formula, const char *words) {
    char text[1024];
    const char *gap = strchr(frame, '@');
    snprintf(text, sizeof text, "%.*s\"%s\"%s", (int)(gap - frame), frame, formula, gap + 1);
    require_fault_at_mark(text, words);
}

#define IN_OPTION(keys)                                                                            \
    "{\"profiles\": {\"p\": {\"options\": [\n {\"name\": \"idle\", " keys "}]}}}"
#define IN_GATE IN_OPTION("\"require\": [{\"input\": @}]")

START_TEST(each_fault_has_its_column_its_cause_and_a_mend) {
    static const char *const faults[][2] = {
        {"=#", "it ends where a value is wanted; add a number"},
        {"= 1 + #", "it ends where a value is wanted"},
        {"=#= 1", "it begins with a single =; remove this one"},
        {"= agent.team #= 1", "a single = does not compare; write =="},
        {"= 1 #=== 1", "write =="},
        {"= 1 #<> 1", "write !="},
        {"= 1 #=> 1", "write >="},
        {"= 1 #=< 1", "write <="},
        {"= 1 #\xe2\x89\xa4 1", "write <="},
        {"= 1 #&& 1", "write and"},
        {"= 1 #AND 1", "write and"},
        {"= 1 #|| 1", "write or"},
        {"= #!agent.seen", "write not"},
        {"= 5 #% 2", "write mod(a, b)"},
        {"= 5 #^ 2", "multiply"},
        {"= 5 #** 2", "multiply"},
        {"= 1 #? 2 : 3", "write if(test, a, b)"},
        {"= min(1#; 2)", "write a comma"},
        {"= agent.s == #\\\"a\\\"", "write 'text'"},
        {"= 1 < agent.x #< 3", "comparisons do not chain; write a < b and b < c"},
        {"= not 1 == 1 #== 1", "comparisons do not chain"},
        {"= agent.x * 0#,5", "a decimal point, not a comma"},
        {"= (0#,5)", "a decimal point, not a comma"},
        {"= #abs(0,5)", "a decimal point in place of any decimal comma"},
        {"= 1#, 2", "a comma only parts the arguments"},
        {"= #.5", "write 0.5"},
        {"= #1.", "a digit after its point"},
        {"= #007", "a spare 0"},
        {"= #1e+", "digits after its e"},
        {"= #1e39", "not finite as a float"},
        {"= #'a''", "add the closing quote"},
        {"= 2#x", "an operator is missing before x"},
        {"= 2 #(3)", "an operator is missing before ("},
        {"= true#(3)", "an operator is missing"},
        {"= agent.a#$b", "another name under \"inputs\""},
        {"= #+1", "+ stands where a value is wanted"},
        {"= 1 * #and", "and stands where a value is wanted"},
        {"= min(1, #)", ") stands where a value is wanted"},
        {"= 1 + #not 0", "write (not ...)"},
        {"= 2 * #(1 + (3)", "never closed; add a )"},
        {"= abs#(1", "never closed"},
        {"= (1)#)", "closes nothing"},
        {"= #sqr(4)", "unknown function \"sqr\"; did you mean \"sqrt\"?"},
        {"= #MAX(1, 2)", "did you mean \"max\"?"},
        {"= #logarithm(4)", "the functions are \"min\", \"max\""},
        {"= #clamp(1, 2)", "clamp takes 3 arguments, not 2; write clamp(x, low, high)"},
        {"= #if(1, 2, 3, 4)", "if takes 3 arguments, not 4"},
        {"= #min(1)", "min takes 2 or more arguments, not 1"},
        {"= #abs()", "abs takes 1 argument, not 0"},
        {"= #curve('deem/linear')", "curve takes 2 arguments, not 1"},
        {"= has(#1)", "just the name of an input"},
        {"= has(#agent.a + 1)", "just the name of an input"},
        {"= distance(agent.a, #abs(1))", "just the name of an input"},
        {"= curve(#steep, 1)", "just a name in quotes"},
        {"= curve(#'linear', 1)", "did you mean \"deem/linear\"?"},
        {"= best(#'nobody')", "unknown profile \"nobody\""},
        {"= 1 + #agnet.x", "did you mean \"agent.x\"?"},
        {"= #time.aliv", "did you mean \"time.alive\"?"},
        {"= #agent. + 1", "is empty"},
        {"= 1 + #cheep", "unknown input \"cheep\"; did you mean \"cheap\"?"},
        {"= 1 + #random(0, 1)", "only in a node"},
        {"\\u003d '\\\\\\u00e9\\ud83d\\ude00\xc3\xa9\xf0\x9f\x98\x80'\\n#&& 1",
         "at column 11: && is no"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        require_marked(IN_GATE, faults[i][0], faults[i][1]);
    }
}
END_TEST

START_TEST(a_fault_is_placed_wherever_a_formula_may_stand) {
    static const char *const frames[] = {
        IN_OPTION("\"weight\": @"),
        IN_OPTION("\"rank\":\n\n @"),
        IN_OPTION("\"considerations\": [{\"input\": @}]"),
        "{\"inputs\": {\"x\": @}}",
        "{\"inputs\": {\"x\": {\"input\": @}}}",
        "{\"trees\": {\"t\": {\"check\": @}}}",
        "{\"trees\": {\"t\": {\"wait\": @}}}",
        "{\"trees\": {\"t\": {\"timeout\": \"idle\", \"seconds\": @}}}",
        "{\"trees\": {\"t\": {\"cooldown\": \"idle\", \"seconds\": @}}}",
        "{\"trees\": {\"t\": {\"random\": [\"idle\", \"idle\"], \"weights\": [1, @]}}}",
        "{\"trees\": {\"t\": {\"set\": \"agent.x\", \"to\": @}}}",
        "{\"trees\": {\"t\": {\"do\": \"idle\", \"bind\": {\"x\": @}}}}"};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        require_marked(frames[i], "= \\t1 #&& 2", "write and");
    }
}
END_TEST

START_TEST(a_column_counts_characters_in_utf16_too) {
    const char *text = "{\"inputs\": {\"x\": \"= '\\u00e9\xe9' && 1\"}}";
    char wide[128] = {0};
    for (size_t i = 0; text[i]; i++) {
        wide[2 * i] = text[i];
    }
    require_one_fault(deem_load_memory(game, "wide.json", wide, 2 * strlen(text)), text, "&&");
    ck_assert_uint_eq(deem_fault_at(game, 0)->column, strcspn(text, "&") + 1);
}
END_TEST

START_TEST(a_weight_and_a_rank_are_held_to_what_they_may_read) {
    static const char *const barred_in_rank[] = {"= 1 + #context.size", "= #cheap",
                                                 "= #costly_stat",      "= #time.running",
                                                 "= #time.since_ended", "= #candidate.current"};
    for (size_t i = 0; i < COUNT_OF(barred_in_rank); i++) {
        require_marked(IN_OPTION("\"rank\": @"), barred_in_rank[i], "a rank cannot read");
    }
    require_marked(IN_OPTION("\"weight\": @"), "= 0 and #costly", "the costly input \"costly\"");
    require_marked(IN_OPTION("\"weight\": @"), "= #random(1, 2)", "only in a node");
    require_marked("{\"inputs\": {\"x\": @}}", "= #random(1, 2)", "only in a node");
    REQUIRE_OK(game, try_load_json(game, "names.json",
                                   "{'inputs': {'a': '= stat + b', 'b': '= costly'},"
                                   " 'trees': {'t': {'check': '= random(1, 2)'}},"
                                   " 'profiles': {'q': {'options': [{'name': 'idle',"
                                   "  'rank': '= stat + agent.x + time.alive'}]}}}"));
    require_marked(IN_OPTION("\"weight\": @"), "= 1 + #a", "\"costly\", through \"a\"");
    require_marked(IN_OPTION("\"weight\": @"), "= best(#'q')", "the costly input \"best('q')\"");
    require_marked(IN_GATE, "= #random(1, 2)", "only in a node");
}
END_TEST

START_TEST(named_inputs_have_faults_of_their_own) {
    static const char *const faults[][2] = {
        {"{\"inputs\": {\"a\": \"= 1 + #a\"}}", "\"a\" reads itself: a -> a; break the cycle"},
        {"{\"inputs\": {\"a\": \"= b\", \"b\": {\"input\": \"c\"}, \"c\": \"= has(#a)\"}}",
         "a -> b -> c -> a"},
        {"{\"inputs\": {#\"cheap\": \"= 1\"}}", "the game has registered an input named \"cheap\""},
        {"{\"inputs\": {\"reach\": \"= 1\", \"b\": \"= #raech\"}}", "did you mean \"reach\"?"},
        {"{\"inputs\": {\"a\": {\"input\": \"agent.x\", #\"args\": {\"x\": 1}}}}",
         "takes \"args\""},
        {"{\"inputs\": {\"a\": {\"input\": \"= cheap\", #\"args\": {\"x\": 1}}}}",
         "takes \"args\""},
        {"{\"inputs\": {\"a\": {\"input\": \"b\", #\"args\": {}},"
         " \"b\": {\"input\": \"cheap\", \"args\": {}}}}",
         "takes \"args\""},
        {"{\"inputs\": {\"a\": \"= 1 +#\", \"b\": \"= a + a\"}}", "it ends where"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        require_fault_at_mark(faults[i][0], faults[i][1]);
    }
    LOAD_JSON(game, "{'inputs': {'min': '= min(1, 2)', 'and': '= min and min'}}");
}
END_TEST

static float read_nothing(const deem_call *call) {
    (void)call;
    return 0;
}

START_TEST(the_game_cannot_take_a_name_that_the_model_has) {
    LOAD_JSON(game, "{'inputs': {'reach': '= 1', 'alias': {'input': 'cheap'}}}");
    deem_input input = {DEEM_SIZE(deem_input), "reach", .read = read_nothing};
    ck_assert_int_eq(deem_add_input(game, &input), DEEM_ERROR_NAME_TAKEN);
    input.name = "alias";
    ck_assert_int_eq(deem_add_input(game, &input), DEEM_ERROR_NAME_TAKEN);
}
END_TEST

static void require_over_limit(const char *formula, const char *words) {
    require_one_fault(try_formula(formula), formula, words);
}

START_TEST(one_past_each_limit_is_refused) {
    require_over_limit(repeated("=1", "+1", 2047, " "), "longer than 4096 bytes");
    require_over_limit(repeated(repeated("=", "(", 65, "2"), ")", 65, ""), "more than 64 levels");
    require_over_limit(repeated("=", "abs(", 1000, ""), "more than 64 levels");
    require_over_limit(repeated("=", "-", 65, "2"), "at column 66: it is more than 64 levels");
    require_over_limit(repeated("=", "not ", 1000, "2"), "more than 64 levels");
    require_over_limit(repeated("= agent.", "x", 256, ""), "longer than 255 bytes");
    LOAD_JSON(game, "{'inputs': {'a': '= 1+1+1+1+1+1+1+1', 'b': '= a+a+a+a+a+a+a+a',"
                    " 'c': '= b+b+b+b+b+b+b+b'}}");
    require_over_limit("= c+c+c+c+c", "more than 4096 steps");
}
END_TEST

START_TEST(a_fault_reads_as_one_line) {
    (void)try_load_json(game, "model.json", "{'inputs': {'us': '= agent.team = 1'}}");
    ck_assert_str_eq(deem_error_text(game),
                     "model.json:1:33: in the formula \"= agent.team = 1\", at column 14: a single "
                     "= does not compare; write ==");
}
END_TEST

START_TEST(a_bad_formula_changes_nothing) {
    REQUIRE_OK(game, try_formula("= 3"));
    deem_agent agent = deem_agent_create(game, "p", NULL);
    ck_assert_int_eq(try_formula("= 4 +"), DEEM_ERROR_MODEL);
    ck_assert_float_eq(deem_explain(game, agent, NULL, false)->candidates[0]->readings[0]->raw, 3);
}
END_TEST

void add_fault_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "faults");
    tcase_add_test(tests, each_fault_has_its_column_its_cause_and_a_mend);
    tcase_add_test(tests, a_fault_is_placed_wherever_a_formula_may_stand);
    tcase_add_test(tests, a_column_counts_characters_in_utf16_too);
    tcase_add_test(tests, a_weight_and_a_rank_are_held_to_what_they_may_read);
    tcase_add_test(tests, named_inputs_have_faults_of_their_own);
    tcase_add_test(tests, the_game_cannot_take_a_name_that_the_model_has);
    tcase_add_test(tests, one_past_each_limit_is_refused);
    tcase_add_test(tests, a_fault_reads_as_one_line);
    tcase_add_test(tests, a_bad_formula_changes_nothing);
}
