/* What a tick and an agent cost in memory, counted through the allocator hook. */
#include "suites.h"

#include "support/scene.h"

START_TEST(warm_ticks_allocate_nothing_while_behaviors_switch) {
    counting_allocator memory;
    counting_allocator_init(&memory);
    scene *played = scene_create(&(scene_setup){
        .seed = (uint64_t)_i,
        .agents = 80,
        .contexts = 5,
        .costly = 3,
        .claims = true,
        .one_at_a_time = _i == 3,
        .period = 5,
        .config = {.allocator = &memory.allocator, .thread_count = _i == 2 ? 2 : 1}});
    for (int step = 0; step < 150; step++) {
        scene_tick(played);
    }
    size_t calls = memory.calls;
    size_t starts = scene_starts(played);
    for (int step = 0; step < 50; step++) {
        scene_tick(played);
    }
    REQUIRE(scene_starts(played) > starts + 100);
    REQUIRE_MSG(memory.calls == calls, "%zu allocations", memory.calls - calls);
    scene_destroy(played);
    REQUIRE_NO_LEAKS(&memory);
}
END_TEST

START_TEST(agents_that_come_and_go_reuse_their_memory) {
    LOAD_JSON(the.ai, GETTER("", ""));
    OFFER(0.5F);
    the.quiet = true;
    size_t calls = 0;
    for (int round = 0; round < 1000; round++) {
        calls = round == 2 ? the.memory.calls : calls;
        deem_agent agent = create_agent("p");
        set_float(agent, "health", 1);
        tick(1);
        REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, agent));
    }
    REQUIRE(the.memory.calls == calls);
}
END_TEST

static void produce_a_new_thing(const deem_call *call, deem_contexts *out) {
    deem_contexts_add(out, ++*(uint64_t *)call->user);
}

START_TEST(failures_at_ever_new_contexts_do_not_pile_up) {
    uint64_t id = 0;
    REQUIRE_OK(the.ai,
               deem_add_blueprint(
                   the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "work", .user = &id,
                                             .produce_contexts = produce_a_new_thing}));
    LOAD_JSON(the.ai, "{'profiles': {'p': {'options': [{'blueprint': 'work'}]}}}");
    create_agent("p");
    the.status = DEEM_FAILURE;
    size_t calls = 0;
    for (int step = 0; step < 5000; step++) {
        calls = step == 50 ? the.memory.calls : calls;
        tick(0.1);
    }
    REQUIRE(the.memory.calls == calls);
}
END_TEST

static void add_ordered_agents(size_t count) {
    deem_behavior behavior = deem_behavior_find(the.ai, "t");
    for (size_t i = 0; i < count; i++) {
        REQUIRE_OK(the.ai, deem_agent_order(the.ai, create_agent(NULL), behavior, 0, NULL));
    }
}

START_TEST(an_agent_that_runs_a_tree_takes_at_most_256_bytes) {
    LOAD_JSON(the.ai, "{'trees': {'t': {'together': [{'sequence': ['work', {'not': 'work'}]}, "
                      "{'selector': ['work', {'sequence': ['work', 'work']}]}, 'work']}}}");
    add_ordered_agents(10000);
    tick(1);
    REQUIRE_MSG(the.memory.live_bytes <= (size_t)256 * 10000, "%zu bytes",
                (size_t)the.memory.live_bytes);
}
END_TEST

/* Think keeps one decision for each agent until it acts. All else that it takes is scratch. */
static size_t bytes_taken_by_think(size_t agents) {
    for (size_t i = 0; i < agents; i++) {
        create_agent("p");
    }
    size_t before = the.memory.live_bytes;
    REQUIRE_OK(the.ai, deem_think(the.ai, 1));
    size_t taken = the.memory.live_bytes - before;
    REQUIRE_OK(the.ai, deem_act(the.ai));
    return taken;
}

START_TEST(scratch_does_not_grow_with_the_number_of_agents) {
    LOAD_JSON(the.ai, "{'profiles': {'p': {'threshold': 0.9, 'options': [{'blueprint': 'get', "
                      "'considerations': [{'input': 'context.v'}]}]}}}");
    OFFER(0.1F, 0.2F, 0.3F, 0.4F, 0.5F, 0.6F, 0.7F, 0.8F);
    REQUIRE(bytes_taken_by_think(200) > 0);
    REQUIRE(bytes_taken_by_think(20000) == 0);
}
END_TEST

/* Fills the parameters of the agent that `user` names. */
static deem_status hoard(const deem_call *call) {
    for (uint64_t key = 1; call->agent.id == *(uint64_t *)call->user && key <= 10000; key++) {
        REQUIRE_OK(the.ai, deem_blackboard_set_int(deem_call_parameters(call), (deem_key){key}, 1));
    }
    return DEEM_RUNNING;
}

START_TEST(the_room_that_one_instance_took_for_parameters_is_free_once_it_ends) {
    uint64_t id = 0;
    uint64_t hoarder = 0;
    REQUIRE_OK(the.ai, deem_add_blueprint(
                           the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "hoard",
                                                     .user = &id,
                                                     .produce_contexts = produce_a_new_thing}));
    REQUIRE_OK(the.ai,
               deem_add_action(the.ai, &(deem_action){DEEM_SIZE(deem_action), .name = "hoard",
                                                      .user = &hoarder, .update = hoard}));
    LOAD_JSON(the.ai, "{'profiles': {'p': {'options': [{'blueprint': 'hoard'}]}}}");
    deem_agent first = create_agent("p");
    deem_agent second = create_agent("p");
    hoarder = first.id;
    tick(1);
    tick(1);
    size_t before = the.memory.live_bytes;
    hoarder = second.id;
    tick(1);
    REQUIRE(the.memory.live_bytes == before);
}
END_TEST

static void produce_a_burst_for_one(const deem_call *call, deem_contexts *out) {
    deem_contexts_add_many(out, NULL, 0, call->agent.id == *(uint64_t *)call->user ? 200000 : 1);
}

/* What the bursts add to all that the reasoner holds. */
static size_t bytes_taken_by_wandering_burst(uint32_t threads) {
    enum {
        AGENTS = 4096
    };
    counting_allocator memory;
    counting_allocator_init(&memory);
    uint64_t bursting = 0;
    deem_reasoner *ai = deem_reasoner_create(&(deem_config){
        DEEM_SIZE(deem_config), .allocator = &memory.allocator, .thread_count = threads});
    REQUIRE_OK(ai,
               deem_add_blueprint(
                   ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "b", .user = &bursting,
                                         .produce_contexts = produce_a_burst_for_one}));
    LOAD_JSON(ai,
              "{'profiles': {'p': {'options': [{'blueprint': 'b', 'behavior': {'wait': 99}}]}}}");
    static deem_agent agents[AGENTS];
    for (size_t i = 0; i < AGENTS; i++) {
        agents[i] = deem_agent_create(ai, "p", NULL);
    }
    REQUIRE_OK(ai, deem_tick(ai, 1));
    size_t before = memory.live_bytes;
    for (size_t i = 0; i < AGENTS; i += 128) {
        bursting = agents[i].id;
        REQUIRE_OK(ai, deem_tick(ai, 1));
    }
    size_t taken = memory.live_bytes - before;
    deem_reasoner_destroy(ai);
    return taken;
}

START_TEST(four_threads_take_about_four_times_the_scratch_of_one) {
    size_t alone = bytes_taken_by_wandering_burst(1);
    size_t together = bytes_taken_by_wandering_burst(4);
    REQUIRE_MSG(together <= alone * 9 / 2, "%zu bytes against %zu", together, alone);
}
END_TEST

void add_footprint_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "footprint");
    tcase_add_loop_test(tests, warm_ticks_allocate_nothing_while_behaviors_switch, 0, 4);
    tcase_add_test(tests, agents_that_come_and_go_reuse_their_memory);
    tcase_add_test(tests, failures_at_ever_new_contexts_do_not_pile_up);
    tcase_add_test(tests, the_room_that_one_instance_took_for_parameters_is_free_once_it_ends);
    tcase_add_test(tests, an_agent_that_runs_a_tree_takes_at_most_256_bytes);
    tcase_add_test(tests, four_threads_take_about_four_times_the_scratch_of_one);
    tcase_add_test(tests, scratch_does_not_grow_with_the_number_of_agents);
}
