#include "suites.h"

#include <string.h>

deem_reasoner *game;
size_t cheap_calls, costly_calls, stat_calls;

static deem_status idle(const deem_call *call) {
    (void)call;
    return DEEM_RUNNING;
}

static const deem_action idle_action = {DEEM_SIZE(deem_action), .name = "idle", .update = idle};

void add_idle_action(deem_reasoner *reasoner) {
    REQUIRE_OK(reasoner, deem_add_action(reasoner, &idle_action));
}

static void produce_foes(const deem_call *call, deem_contexts *out) {
    (void)call;
    for (int id = 1; id <= 3; id++) {
        deem_context *foe = deem_contexts_add(out, (uint64_t)id);
        deem_context_set_float(foe, deem_key_of("size"), (float)id);
        deem_context_set_int(foe, deem_key_of("team"), id);
        deem_context_set_vec3(foe, deem_key_of("at"), &(deem_vec3){(float)id, 0, 0});
    }
}

static float read_counted(const deem_call *call) {
    float plus = 0;
    (void)deem_call_get_float(call, deem_key_of("plus"), &plus);
    ++*(size_t *)call->user;
    return plus + (call->context_id == 0 ? 7 : (float)call->context_id);
}

bool create_game(const deem_allocator *allocator) {
    const deem_input inputs[] = {
        {DEEM_SIZE(deem_input), "cheap", &cheap_calls, .read = read_counted},
        {DEEM_SIZE(deem_input), "costly", &costly_calls, .costly = true, .read = read_counted},
        {DEEM_SIZE(deem_input), "stat", &stat_calls, .per_agent = true, .read = read_counted},
        {DEEM_SIZE(deem_input), "costly_stat", &costly_calls, true, true, .read = read_counted}};
    const deem_blueprint foe = {DEEM_SIZE(deem_blueprint), "foe", .produce_contexts = produce_foes};
    cheap_calls = costly_calls = stat_calls = 0;
    game = deem_reasoner_create(&(deem_config){DEEM_SIZE(deem_config), .allocator = allocator});
    bool made = game && deem_add_action(game, &idle_action) == DEEM_OK &&
                deem_add_blueprint(game, &foe) == DEEM_OK;
    for (size_t i = 0; made && i < COUNT_OF(inputs); i++) {
        made = deem_add_input(game, &inputs[i]) == DEEM_OK;
    }
    return made;
}

void destroy_game(void) {
    deem_reasoner_destroy(game);
    game = NULL;
}

static void set_up_game(void) {
    REQUIRE(create_game(NULL));
}

TCase *add_game_suite(SRunner *runner, const char *name) {
    TCase *tests = add_suite(runner, name);
    tcase_add_checked_fixture(tests, set_up_game, destroy_game);
    return tests;
}

deem_activity activity_of(deem_reasoner *reasoner, deem_agent agent) {
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(reasoner, deem_agent_activity(reasoner, agent, &activity));
    return activity;
}

deem_result try_formula(const char *formula) {
    deem_source *source = deem_source_create(game, "built");
    deem_source_begin(source, DEEM_ELEMENT_PROFILE, "p");
    deem_source_begin(source, DEEM_ELEMENT_OPTION, "idle");
    deem_source_add(source, DEEM_ELEMENT_GATE, formula);
    deem_source_end(source);
    deem_source_end(source);
    return deem_load_source(game, source);
}

const char *repeated(const char *start, const char *middle, size_t count, const char *end) {
    static char text[1 << 15];
    size_t length = strlen(start);
    REQUIRE(length + count * strlen(middle) + strlen(end) < sizeof text);
    memmove(text, start, length + 1);
    for (size_t i = 0; i < count; i++, length += strlen(middle)) {
        memcpy(text + length, middle, strlen(middle) + 1);
    }
    memcpy(text + length, end, strlen(end) + 1);
    return text;
}

void add_suites(SRunner *runner) {
    add_value_suite(runner);
    add_input_suite(runner);
    add_fault_suite(runner);
    add_explaining_suite(runner);
    add_property_suite(runner);
    add_memory_suite(runner);
}
