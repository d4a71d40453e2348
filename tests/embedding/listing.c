/* What a binding asks of deem: which parameters, names and agents there are, and to share the
   call of a producer that stands for a closure. */
#include "suites.h"
#include <stdio.h>
#include <string.h>

/* Notes the option, and each parameter with the number of its type. */
static bool note_call(const deem_call *call) {
    deem_key keys[16];
    size_t count = deem_call_keys(call, keys, COUNT_OF(keys));
    REQUIRE(deem_call_keys(call, NULL, 0) >= count && deem_call_keys(call, keys, 1) >= count);
    const char *option = deem_call_option(call);
    char text[256];
    size_t length = (size_t)snprintf(text, sizeof text, "%s:", option ? option : "none");
    for (size_t i = 0; i < count; i++) {
        length +=
            (size_t)snprintf(text + length, sizeof text - length, " %s=%d",
                             deem_key_name(call->reasoner, keys[i]), deem_call_type(call, keys[i]));
    }
    REQUIRE(deem_call_type(call, deem_key_of("absent")) == DEEM_TYPE_NONE);
    event_log_add(call->user, "%s", text);
    return true;
}

static float note_input(const deem_call *call) {
    return note_call(call);
}

static void produce_prey(const deem_call *call, deem_contexts *out) {
    (void)call;
    deem_context *context = deem_contexts_add(out, 1);
    deem_context_set_id(context, deem_key_of("prey"), 9);
}

START_TEST(a_call_lists_each_parameter_once_with_the_type_that_a_read_finds) {
    static event_log events;
    deem_reasoner *ai = deem_reasoner_create(NULL);
    deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "hunt",
                                             .produce_contexts = produce_prey});
    deem_add_input(ai, &(deem_input){sizeof(deem_input), "look", &events, .read = note_input});
    deem_add_instant(ai, &(deem_instant){sizeof(deem_instant), "note", &events, note_call});
    REQUIRE_OK(ai, deem_key_declare(ai, "prey"));
    LOAD_JSON(ai, "{'profiles': {"
                  "'jaws': {'options': [{'name': 'bite', 'args': {'force': 0.5},"
                  "  'behavior': {'do': 'note', 'args': {'cry': true}}}]},"
                  "'wolf': {'options': [{'blueprint': 'hunt', 'args': {'cry': 'howl'},"
                  "  'considerations': [{'input': 'look'}],"
                  "  'behavior': {'sequence': [{'do': 'note', 'args': {'prey': 3}},"
                  "                            {'decide': 'jaws'}]}}]}}}");
    deem_agent wolf = deem_agent_create(ai, "wolf", NULL);
    REQUIRE_OK(ai, deem_tick(ai, 0.1));
    REQUIRE_EVENTS(&events, "none: prey=4 cry=6, hunt: prey=2 cry=6, bite: cry=1 force=3 prey=4");

    deem_blackboard *parameters = deem_blackboard_create(NULL);
    deem_blackboard_set_vec3(parameters, deem_key_of("prey"), &(deem_vec3){1, 2, 3});
    REQUIRE_OK(ai, deem_agent_order(ai, wolf, deem_behavior_find(ai, "note"), 1, parameters));
    REQUIRE_OK(ai, deem_tick(ai, 0.1));
    REQUIRE_EVENTS(&events, "none: prey=5");
    deem_blackboard_destroy(parameters);
    deem_reasoner_destroy(ai);
}
END_TEST

START_TEST(a_null_or_an_unknown_key_has_nothing_to_list) {
    deem_key key = deem_key_of("absent");
    REQUIRE(deem_call_keys(NULL, &key, 1) == 0 && deem_call_type(NULL, key) == DEEM_TYPE_NONE);
    REQUIRE(!deem_call_option(NULL) && !deem_key_name(NULL, key));
    deem_reasoner *ai = deem_reasoner_create(NULL);
    REQUIRE(!deem_key_name(ai, key));
    deem_reasoner_destroy(ai);
}
END_TEST

START_TEST(the_agents_that_exist_are_listed_with_their_user_pointers) {
    deem_reasoner *ai = deem_reasoner_create(NULL);
    static deem_agent agents[300];
    for (size_t i = 0; i < COUNT_OF(agents); i++) {
        agents[i] = deem_agent_create(ai, NULL, &agents[i]);
    }
    deem_agent agent;
    for (size_t step = 1; step <= 2; step++) {
        size_t i = 0;
        for (size_t cursor = 0; deem_agent_next(ai, &cursor, &agent); i += step) {
            REQUIRE(agent.id == agents[i].id && deem_agent_user(ai, agent) == &agents[i]);
            if (i % 2 == 1) {
                REQUIRE_OK(ai, deem_agent_destroy(ai, agent));
            }
        }
        REQUIRE(i == COUNT_OF(agents));
    }
    REQUIRE(!deem_agent_user(ai, agents[1]) && !deem_agent_user(NULL, agents[0]));
    REQUIRE(!deem_agent_next(NULL, &(size_t){0}, &agent) && !deem_agent_next(ai, NULL, &agent));
    deem_reasoner_destroy(ai);
}
END_TEST

START_TEST(the_hash_of_the_model_follows_its_meaning_and_not_its_text) {
    deem_reasoner *ai = deem_reasoner_create(NULL);
    LOAD_JSON(ai, "{'trees': {'nap': {'wait': 1}}}");
    uint64_t first = deem_model_hash(ai);
    LOAD_JSON(ai, "{'trees': {'nap': {'wait': 2}}}");
    REQUIRE(deem_model_hash(ai) != first);
    LOAD_JSON(ai, "{'description': 'As before.', 'trees': {'nap': {'wait': 1.0}}}");
    REQUIRE(deem_model_hash(ai) == first && deem_model_hash(NULL) == 0);
    deem_reasoner_destroy(ai);
}
END_TEST

static void count_and_produce(const deem_call *call, deem_contexts *out) {
    ++*(int *)call->user;
    deem_contexts_add(out, 1);
}

static bool count_and_refuse(const deem_call *call) {
    ++*(int *)call->user;
    return false;
}

START_TEST(blueprints_with_one_producer_user_share_a_call_and_keep_their_own_user) {
    int produced = 0;
    int asked[2] = {0};
    deem_reasoner *ai = deem_reasoner_create(NULL);
    for (int i = 0; i < 2; i++) {
        deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = i ? "b" : "a",
                                                 .user = &asked[i], .is_legal = count_and_refuse,
                                                 .produce_contexts = count_and_produce,
                                                 .producer_user = &produced});
    }
    LOAD_JSON(ai,
              "{'profiles': {'p': {'options': [{'blueprint': 'a', 'behavior': {'wait': 1}},"
              "                                {'blueprint': 'b', 'behavior': {'wait': 1}}]}}}");
    deem_agent_create(ai, "p", NULL);
    REQUIRE_OK(ai, deem_tick(ai, 0.1));
    REQUIRE(produced == 1 && asked[0] == 1 && asked[1] == 1);
    deem_reasoner_destroy(ai);
}
END_TEST

void add_listing_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "listing");
    tcase_add_test(tests, a_call_lists_each_parameter_once_with_the_type_that_a_read_finds);
    tcase_add_test(tests, a_null_or_an_unknown_key_has_nothing_to_list);
    tcase_add_test(tests, the_agents_that_exist_are_listed_with_their_user_pointers);
    tcase_add_test(tests, the_hash_of_the_model_follows_its_meaning_and_not_its_text);
    tcase_add_test(tests, blueprints_with_one_producer_user_share_a_call_and_keep_their_own_user);
}
