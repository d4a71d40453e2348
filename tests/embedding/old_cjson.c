/* A game that links an old cJSON of its own, whose functions then take the place of those that deem
   was built against. Before 1.0, cJSON numbered its types 0, 1, 2 and so on, and not by bits. */
#include "support/support.h"
#include <cJSON.h>
#include <string.h>

static size_t parses;

static void renumber(cJSON *value) {
    for (; value; value = value->next) {
        int old_type = 0;
        while (value->type >> old_type > 1) {
            old_type++;
        }
        value->type = old_type;
        renumber(value->child);
    }
}

cJSON *cJSON_ParseWithOpts(const char *text, const char **end, cJSON_bool terminated) {
    cJSON *parsed = cJSON_ParseWithLengthOpts(text, strlen(text) + 1, end, terminated);
    renumber(parsed);
    parses++;
    return parsed;
}

static bool read_args(const deem_call *call) {
    bool yes = false;
    bool no = true;
    float half = 0;
    const char *word = "";
    deem_call_get_bool(call, deem_key_of("yes"), &yes);
    deem_call_get_bool(call, deem_key_of("no"), &no);
    deem_call_get_float(call, deem_key_of("half"), &half);
    deem_call_get_string(call, deem_key_of("word"), &word);
    *(bool *)call->user = yes && !no && half == 0.5F && strcmp(word, "a\tb") == 0;
    return true;
}

START_TEST(every_type_of_value_reads_as_it_is_written) {
    bool as_written = false;
    deem_reasoner *ai = deem_reasoner_create(NULL);
    REQUIRE_OK(ai, deem_add_instant(ai, &(deem_instant){DEEM_SIZE(deem_instant), .name = "read",
                                                        .user = &as_written, .run = read_args}));
    LOAD_JSON(ai, "{'profiles': {'p': {'options': [{'name': 'o', 'behavior': {'do': 'read', "
                  "'args': {'yes': true, 'no': false, 'half': 0.5, 'word': 'a\\tb'}}}]}}}");
    deem_agent_create(ai, "p", NULL);
    REQUIRE_OK(ai, deem_tick(ai, 1));
    REQUIRE(as_written && parses > 0);
    deem_reasoner_destroy(ai);
}
END_TEST

void add_suites(SRunner *runner) {
    tcase_add_test(add_suite(runner, "old cJSON"), every_type_of_value_reads_as_it_is_written);
}
