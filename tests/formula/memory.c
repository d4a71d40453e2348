/* Formulas when memory is short, and when it need not be asked for. */
#include "suites.h"

static counting_allocator counter;

static const char *const model =
    "{'inputs': {'reach': '= distance(agent.at, context.at) / 4.5',"
    "  'more': {'input': 'costly', 'args': {'plus': 1}},"
    "  'many': '= max(agent.a, agent.b, agent.c, agent.d, agent.e, agent.f, agent.g, agent.h,"
    " agent.i, agent.j, agent.k, agent.l, agent.m, agent.n, agent.o, agent.p, agent.q)'},"
    " 'profiles': {'p': {'options': [{'blueprint': 'foe', 'behavior': 'idle',"
    "  'weight': '= 1 + otherwise(many, stat)',"
    "  'require': [{'input': '= agent.mood == \\u0027calm\\u0027 and more > 2'}],"
    "  'considerations': [{'input': '= curve(\\u0027deem/quadratic\\u0027, 1 - reach)'}]}]}}}";

static deem_agent create_calm_agent(void) {
    deem_agent agent = deem_agent_create(game, "p", NULL);
    deem_blackboard *board = deem_agent_blackboard(game, agent);
    REQUIRE_OK(game, deem_blackboard_set_string(board, deem_key_of("mood"), "calm"));
    REQUIRE_OK(game, deem_blackboard_set_vec3(board, deem_key_of("at"), &(deem_vec3){0, 0, 0}));
    return agent;
}

static deem_result run_stage(int stage, deem_agent agent) {
    if (stage == 0) {
        return try_load_json(game, "model.json", model);
    }
    if (stage == 1) {
        return deem_explain(game, agent, NULL, true) ? DEEM_OK : deem_error_code(game);
    }
    return deem_tick(game, 1);
}

START_TEST(each_allocation_may_fail) {
    for (size_t nth = 1, refusals = 1; refusals > 0; nth++) {
        counting_allocator_init(&counter);
        REQUIRE(create_game(&counter.allocator));
        deem_agent agent = {0};
        refusals = 0;
        for (int stage = 0; stage < 3; stage++) {
            counting_allocator_fail(&counter, nth);
            deem_result result = run_stage(stage, agent);
            REQUIRE(result == DEEM_OK || (result == DEEM_ERROR_MEMORY && counter.refusals > 0));
            refusals += counter.refusals;
            counting_allocator_fail(&counter, 0);
            if (result != DEEM_OK) {
                REQUIRE_OK(game, run_stage(stage, agent));
            }
            agent = stage == 0 ? create_calm_agent() : agent;
        }
        REQUIRE(activity_of(game, agent).context_id == 2);
        REQUIRE(refusals > 0 || nth > 10);
        destroy_game();
        REQUIRE_NO_LEAKS(&counter);
    }
}
END_TEST

START_TEST(a_warm_tick_allocates_nothing) {
    counting_allocator_init(&counter);
    REQUIRE(create_game(&counter.allocator));
    LOAD_JSON(game, model);
    for (size_t i = 0; i < 300; i++) {
        create_calm_agent();
    }
    size_t calls = 0;
    for (size_t tick = 0; tick < 20; tick++) {
        calls = tick == 5 ? counter.calls : calls;
        REQUIRE_OK(game, deem_tick(game, 1));
    }
    ck_assert_uint_eq(counter.calls, calls);
    destroy_game();
}
END_TEST

void add_memory_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "memory");
    tcase_add_test(tests, each_allocation_may_fail);
    tcase_add_test(tests, a_warm_tick_allocates_nothing);
}
