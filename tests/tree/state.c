/* The bytes of a tree's state, which snapshots copy. These tests alone look inside the library. */
#include "reasoner/reasoner.h"
#include "sketch.h"
#include "stage.h"

static random_source results;
static int open_actions;

static void count_start(const deem_call *call) {
    const sketch_leaf *leaf = call->user;
    if (call->state) {
        memset(call->state, 0xa5, leaf->state_size);
    }
    open_actions++;
}

static deem_status draw_status(const deem_call *call) {
    (void)call;
    return (deem_status)random_below(&results, 3);
}

static bool draw_answer(const deem_call *call) {
    return draw_status(call) != DEEM_FAILURE;
}

static void count_finish(const deem_call *call, deem_reason reason) {
    (void)call;
    (void)reason;
    open_actions--;
}

static deem_agent_state *the_agent(void) {
    deem_agent_slot *slot = deem_agents_find(&stage.ai->agents, stage.agent);
    REQUIRE(slot);
    return &slot->agent;
}

static bool is_valid(deem_instance *instance, bool suspended) {
    return deem_executor_state_is_valid(instance->tree, deem_instance_state(instance), suspended);
}

static void require_every_state_valid(void) {
    deem_instance_walk walk = {.decider = &the_agent()->decider};
    for (deem_instance *each; (each = deem_next_instance(&walk)) != NULL;) {
        REQUIRE(is_valid(each, walk.top != walk.decider->running));
    }
}

/* A restore also refuses whatever is held for a node that does not run. */
static bool holds_only_for_running_nodes(const deem_instance *instance) {
    bool fits = true;
    for (deem_inner *inner = deem_first_inner(instance); inner; inner = inner->next) {
        fits = fits && deem_inner_find_node(inner);
    }
    for (deem_bound_args *bound = deem_first_bound_args(instance); bound; bound = bound->next) {
        fits = fits && deem_executor_binds_at(instance, bound->place);
    }
    return fits;
}

/* Changes one byte, and undoes that unless the state is still valid. Says whether it was kept. */
static bool damage(deem_instance *instance, bool suspended, random_source *random) {
    unsigned char *byte =
        deem_instance_state(instance) + random_below(random, instance->tree->state_size);
    unsigned char before = *byte;
    *byte = (unsigned char)random_below(random, random_chance(random, 0.8) ? 5 : 256);
    if (!is_valid(instance, suspended) || !holds_only_for_running_nodes(instance)) {
        *byte = before;
    }
    return *byte != before;
}

typedef size_t (*meddler)(random_source *random);

/* Returns the sum of what `meddle` returns after each tick. */
static size_t play_random_trees(meddler meddle) {
    sketch_add_leaves(stage.ai,
                      (sketch_callbacks){count_start, draw_status, count_finish, draw_answer});
    deem_add_blueprint(stage.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "job"});
    random_source random = {1};
    size_t sum = 0;
    for (int round = 0; round < 100; round++) {
        sketch trees;
        sketch_draw(&trees, &random);
        sketch_load_source(&trees, stage.ai);
        if (round == 0) {
            sketch_load_profile(stage.ai);
        }
        deem_agent_set_profile(stage.ai, stage.agent, "p");
        for (int tick = 0; tick < 60; tick++) {
            sketch_set_inputs(stage.ai, stage.agent, tick / 3 % SKETCH_TREES, tick % 5 > 1,
                              tick / 5 % SKETCH_COUNTS);
            skip_tick();
            require_every_state_valid();
            sum += meddle(&random);
        }
        deem_agent_set_profile(stage.ai, stage.agent, NULL);
    }
    return sum;
}

static size_t damage_the_running_instance(random_source *random) {
    size_t kept = 0;
    for (int i = 0; i < 20 && the_agent()->decider.running; i++) {
        kept += damage(the_agent()->decider.running, false, random);
    }
    return kept;
}

static size_t damage_a_suspended_instance(random_source *random) {
    const deem_past *past = the_agent()->decider.past;
    size_t kept = 0;
    for (int i = 0; i < 20 && past && past->suspended; i++) {
        kept += damage(past->suspended, true, random);
    }
    return kept;
}

START_TEST(state_that_passes_as_valid_runs_safely_and_stays_valid) {
    ck_assert_uint_gt(play_random_trees(damage_the_running_instance), 1000);
}
END_TEST

START_TEST(suspended_state_that_passes_as_valid_keeps_one_finish_for_each_start) {
    open_actions = 0;
    ck_assert_uint_gt(play_random_trees(damage_a_suspended_instance), 1000);
    ck_assert_int_eq(open_actions, 0);
}
END_TEST

START_TEST(the_layout_of_state_is_fixed) {
    script("b", "S");
    run_tree("{'sequence': ['x?', {'parallel': [{'repeat': 'b', 'times': 9}, 'y?',"
             " {'sequence': [{'wait': 1}, {'wait': 5}]}]}]}");
    skip_tick();
    skip_tick();
    /* clang-format off */
    static const unsigned char expected[] = {
        2, 0, 0, 0,                                /* at the parallel */
        1, 0, 0, 0,  2, 0, 0, 0,  0, 0, 0, 0,      /* at the repeat, after two rounds */
        0, 0, 4, 0,                                /* succeeded */
        2, 0, 0, 0,  0, 0, 0, 0, 0, 0, 0, 0x40};   /* at the second wait, since 2.0 */
    /* clang-format on */
    deem_instance *instance = the_agent()->decider.running;
    ck_assert_uint_eq(instance->tree->state_size, sizeof expected);
    ck_assert_mem_eq(deem_instance_state(instance), expected, sizeof expected);
}
END_TEST

START_TEST(the_layout_of_lasting_state_is_fixed) {
    script("y?", "F");
    run_tree("{'selector': [{'sequence': [{'wait': 1, 'carry': true}, 'y?'], 'memory': true},"
             " {'random': ['a', {'wait': '= 4'}], 'weights': [0, 1]}]}");
    skip_tick();
    skip_tick();
    /* clang-format off */
    static const unsigned char expected[] = {
        2, 0, 0, 0,                                            /* at the random */
        1, 0, 0, 0,  1, 0, 0, 0,                               /* which drew the wait, */
        0, 0, 0, 0, 0, 0, 0, 0x40,  0, 0, 0, 0, 0, 0, 16, 64,  /* since 2.0, for 4.0 */
        1, 0, 0, 0,                                            /* the sequence failed at y? */
        0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0,     0, 0, 0, 0, 0, 0, 0, 0,    /* its wait is not running, */
        2, 0, 0, 0, 0, 0, 0, 0,     0, 0, 0, 0, 0, 0, 0, 0x40, /* and was due in tick 2, at 2.0 */
        0, 0, 0, 0,                                            /* nor is y? running */
        2, 0, 0, 0, 0, 0, 0, 0};                               /* the ticks so far */
    /* clang-format on */
    deem_instance *instance = the_agent()->decider.running;
    ck_assert_uint_eq(instance->tree->state_size, sizeof expected);
    ck_assert_mem_eq(deem_instance_state(instance), expected, sizeof expected);
}
END_TEST

START_TEST(plain_composites_and_leaves_take_no_state) {
    run_tree("{'together': [{'sequence': ['a', 'x?', {'not': 'x?'}, 'b']},"
             " {'selector': [{'sequence': ['x?', {'selector': ['a', {'sequence': ['b']}]}]},"
             "               {'if': 'x?', 'then': 'a', 'else': 'b'}]}, 'c']}");
    ck_assert_uint_eq(the_agent()->decider.running->tree->state_size, 16);
}
END_TEST

void add_state_suite(SRunner *runner) {
    TCase *tests = add_staged_suite(runner, "state");
    tcase_add_test(tests, state_that_passes_as_valid_runs_safely_and_stays_valid);
    tcase_add_test(tests, suspended_state_that_passes_as_valid_keeps_one_finish_for_each_start);
    tcase_add_test(tests, the_layout_of_state_is_fixed);
    tcase_add_test(tests, the_layout_of_lasting_state_is_fixed);
    tcase_add_test(tests, plain_composites_and_leaves_take_no_state);
}
