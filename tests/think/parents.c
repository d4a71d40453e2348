/* Boards whose parent goes with its agent or its instance. */
#include "suites.h"

enum {
    BAND = 12,
    NO_PARENT = -1
};

typedef struct band {
    deem_agent agents[BAND];
    int parents[BAND]; /* what each one's should be */
} band;

static deem_key own_key(int index) {
    return (deem_key){(uint64_t)index + 1};
}

static deem_blackboard *board_of(const band *all, int index) {
    return deem_agent_blackboard(the.ai, all->agents[index]);
}

static void join_band(band *all, int index) {
    all->agents[index] = create_agent(NULL);
    all->parents[index] = NO_PARENT;
    REQUIRE_OK(the.ai, deem_blackboard_set_bool(board_of(all, index), own_key(index), true));
}

static bool descends_from(const band *all, int child, int ancestor) {
    while (child != NO_PARENT && child != ancestor) {
        child = all->parents[child];
    }
    return child == ancestor;
}

static void replace_with_a_stranger(band *all, int index, bool quietly) {
    REQUIRE_OK(the.ai,
               (quietly ? deem_agent_discard : deem_agent_destroy)(the.ai, all->agents[index]));
    join_band(all, index);
    for (int i = 0; i < BAND; i++) {
        all->parents[i] = all->parents[i] == index ? NO_PARENT : all->parents[i];
    }
}

START_TEST(a_board_reads_only_its_living_ancestors_through_destruction_and_rollback) {
    band all;
    for (int i = 0; i < BAND; i++) {
        join_band(&all, i);
    }
    band saved_band = all;
    unsigned char saved[4000];
    size_t size = 0;
    random_source random = {3};
    for (int step = 0; step < 5000; step++) {
        int one = (int)random_below(&random, BAND);
        int other = (int)random_below(&random, BAND + 1) - 1;
        size_t deed = step == 0 ? 0 : random_below(&random, 12);
        if (deed == 0) {
            REQUIRE_OK(the.ai, deem_reasoner_save(the.ai, DEEM_SNAPSHOT_PORTABLE, saved,
                                                  sizeof saved, &size));
            saved_band = all;
        } else if (deed == 1) {
            REQUIRE_OK(the.ai, deem_reasoner_restore(the.ai, saved, size, NULL));
            all = saved_band;
        } else if (deed < 4) {
            replace_with_a_stranger(&all, one, deed == 3);
        } else if (!descends_from(&all, other, one)) {
            REQUIRE_OK(the.ai,
                       deem_blackboard_set_parent(
                           board_of(&all, one), other == NO_PARENT ? NULL : board_of(&all, other)));
            all.parents[one] = other;
        }
        for (int i = 0; i < BAND * BAND; i++) {
            bool reads =
                deem_blackboard_type(board_of(&all, i / BAND), own_key(i % BAND)) != DEEM_TYPE_NONE;
            REQUIRE_MSG(reads == descends_from(&all, i / BAND, i % BAND), "at step %d", step);
        }
    }
}
END_TEST

static deem_agent leader;
static deem_agent watcher;
static float heard;

/* It chooses a tree with more state than the option's, so the instance moves. */
static bool join_the_family(const deem_call *call, deem_instance *instance) {
    deem_blackboard *parameters = deem_instance_parameters(instance);
    REQUIRE_OK(the.ai, deem_blackboard_set_float(parameters, KEY("own"), 5));
    REQUIRE_OK(the.ai,
               deem_blackboard_set_parent(parameters, deem_agent_blackboard(the.ai, leader)));
    REQUIRE_OK(the.ai,
               deem_blackboard_set_parent(deem_agent_blackboard(the.ai, watcher), parameters));
    return deem_instance_set_behavior(instance, deem_behavior_find(call->reasoner, "large")) ==
           DEEM_OK;
}

static deem_status hear_the_word(const deem_call *call) {
    heard = 0;
    deem_call_get_float(call, KEY("word"), &heard);
    return DEEM_RUNNING;
}

START_TEST(the_parameters_of_an_instance_lose_a_parent_and_are_lost_as_one) {
    REQUIRE_OK(the.ai, deem_add_blueprint(
                           the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "follow",
                                                     .produce_instance = join_the_family}));
    REQUIRE_OK(the.ai,
               deem_add_action(the.ai, &(deem_action){DEEM_SIZE(deem_action), .name = "large",
                                                      .state_size = 200, .update = hear_the_word}));
    LOAD_JSON(the.ai,
              "{'profiles': {'p': {'options': [{'blueprint': 'follow', 'behavior': 'idle'}]}}}");
    leader = create_agent(NULL);
    watcher = create_agent(NULL);
    deem_agent follower = create_agent("p");
    set_float(leader, "word", 1);
    tick(1);
    REQUIRE(heard == 1);
    REQUIRE_OK(the.ai, deem_agent_destroy(the.ai, leader));
    set_float(create_agent(NULL), "word", 2);
    tick(1);
    REQUIRE(heard == 0);

    const deem_blackboard *watching = deem_agent_blackboard(the.ai, watcher);
    REQUIRE(deem_blackboard_type(watching, KEY("own")) == DEEM_TYPE_FLOAT);
    REQUIRE_OK(the.ai, deem_agent_interrupt(the.ai, follower));
    deem_blackboard *given = deem_blackboard_create(NULL);
    REQUIRE_OK(the.ai, deem_blackboard_set_float(given, KEY("own"), 6));
    REQUIRE_OK(the.ai,
               deem_agent_order(the.ai, follower, deem_behavior_find(the.ai, "large"), 0, given));
    deem_blackboard_destroy(given);
    REQUIRE(deem_blackboard_type(watching, KEY("own")) == DEEM_TYPE_NONE);
}
END_TEST

/* Each tick has one context, whose one key is its own id. */
static void produce_the_next(const deem_call *call, deem_contexts *out) {
    int *last = call->user;
    ++*last;
    deem_context_set_int(deem_contexts_add(out, (uint64_t)*last), own_key(*last), *last);
}

/* It leaves more behind each time, until the board has an index. */
static deem_status make_itself_at_home(const deem_call *call) {
    deem_blackboard *parameters = deem_call_parameters(call);
    deem_blackboard *watching = deem_agent_blackboard(the.ai, watcher);
    int id = (int)call->context_id;
    REQUIRE(deem_call_keys(call, NULL, 0) == 1 &&
            deem_call_type(call, own_key(id)) == DEEM_TYPE_INT);
    REQUIRE(deem_blackboard_type(watching, own_key(id)) == DEEM_TYPE_NONE);
    for (int i = 1; i < id; i++) {
        REQUIRE_OK(the.ai, deem_blackboard_set_string(parameters, own_key(id + i), "left behind"));
    }
    REQUIRE_OK(the.ai,
               deem_blackboard_set_parent(parameters, deem_agent_blackboard(the.ai, leader)));
    REQUIRE_OK(the.ai, deem_blackboard_set_parent(watching, parameters));
    return DEEM_RUNNING;
}

START_TEST(a_winner_has_none_of_the_values_or_the_family_of_the_instance_that_it_replaces) {
    int last = 0;
    REQUIRE_OK(the.ai,
               deem_add_blueprint(the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint),
                                                            .name = "next", .user = &last,
                                                            .produce_contexts = produce_the_next}));
    REQUIRE_OK(the.ai,
               deem_add_action(the.ai, &(deem_action){DEEM_SIZE(deem_action), .name = "next",
                                                      .update = make_itself_at_home}));
    LOAD_JSON(the.ai, "{'profiles': {'p': {'options': [{'blueprint': 'next'}]}}}");
    leader = create_agent(NULL);
    watcher = create_agent(NULL);
    set_float(leader, "word", 1);
    deem_agent agent = create_agent("p");
    for (int i = 0; i < BAND; i++) {
        tick(1);
    }
    REQUIRE_DOING(agent, "next(12)");
}
END_TEST

START_TEST(a_parent_that_there_is_no_memory_to_note_is_not_set) {
    deem_agent head = create_agent(NULL);
    set_float(head, "word", 1);
    size_t refused = 0;
    for (int i = 0; i < 300; i++) {
        deem_blackboard *board = deem_agent_blackboard(the.ai, create_agent(NULL));
        counting_allocator_fail(&the.memory, 1);
        deem_result result = deem_blackboard_set_parent(board, deem_agent_blackboard(the.ai, head));
        counting_allocator_fail(&the.memory, 0);
        REQUIRE(result == DEEM_OK || result == DEEM_ERROR_MEMORY);
        REQUIRE((deem_blackboard_type(board, KEY("word")) != DEEM_TYPE_NONE) ==
                (result == DEEM_OK));
        refused += result != DEEM_OK;
        REQUIRE_OK(the.ai, deem_blackboard_set_parent(board, deem_agent_blackboard(the.ai, head)));
    }
    REQUIRE(refused > 0);
}
END_TEST

void add_parent_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "parents");
    tcase_add_test(tests, a_board_reads_only_its_living_ancestors_through_destruction_and_rollback);
    tcase_add_test(tests, the_parameters_of_an_instance_lose_a_parent_and_are_lost_as_one);
    tcase_add_test(tests,
                   a_winner_has_none_of_the_values_or_the_family_of_the_instance_that_it_replaces);
    tcase_add_test(tests, a_parent_that_there_is_no_memory_to_note_is_not_set);
}
