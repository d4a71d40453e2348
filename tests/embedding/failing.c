/* A callback that reports a failure, as a binding does for an exception. */
#include "suites.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct game {
    deem_reasoner *ai;
    const char *failing; /* the callback that fails, for an agent whose board has "cursed" */
    counting_allocator memory;
    event_log log;
} game;

static bool fails(const deem_call *call, const char *callback) {
    const game *played = call->user;
    const deem_blackboard *board = deem_agent_blackboard(call->reasoner, call->agent);
    if (!played->failing || strcmp(played->failing, callback) != 0 ||
        deem_blackboard_type(board, deem_key_of("cursed")) == DEEM_TYPE_NONE) {
        return false;
    }
    char message[64];
    snprintf(message, sizeof message, "%s broke, 100%%s", callback);
    deem_call_fail(call, message);
    memset(message, '?', sizeof message - 1);
    return true;
}

static void produce_contexts(const deem_call *call, deem_contexts *out) {
    deem_contexts_add_many(out, NULL, 0, 3);
    fails(call, "produce_contexts");
}

static bool produce_instance(const deem_call *call, deem_instance *instance) {
    (void)instance;
    return !fails(call, "produce_instance");
}

static bool is_legal(const deem_call *call) {
    return !fails(call, "is_legal");
}

static bool is_interruptible(const deem_call *call) {
    return !fails(call, "is_interruptible");
}

static void end_instance(const deem_call *call, deem_reason reason) {
    (void)reason;
    fails(call, "end_instance");
}

static float read_cheap(const deem_call *call) {
    return fails(call, "cheap") ? 0.75F : 0.5F;
}

static float read_costly(const deem_call *call) {
    return fails(call, "costly") ? 0.75F : 0.5F;
}

static float read_personal(const deem_call *call) {
    return fails(call, "personal") ? 0.75F : 0.5F;
}

static void read_column(const deem_column *column, float *values) {
    for (size_t row = 0; row < column->count; row++) {
        values[row] = fails(deem_column_call(column, row), "column") ? 0.75F : 0.5F;
    }
}

static float read_checked(const deem_call *call) {
    return fails(call, "checked") ? NAN : 1;
}

static bool run_instant(const deem_call *call) {
    return !fails(call, "run");
}

static void start(const deem_call *call) {
    fails(call, "start");
}

static deem_status update(const deem_call *call) {
    return fails(call, "update") ? DEEM_FAILURE : DEEM_RUNNING;
}

static void finish(const deem_call *call, deem_reason reason) {
    (void)reason;
    fails(call, "finish");
}

static void end_agent(const deem_call *call) {
    fails(call, "end_agent");
}

static void note_log(void *user, const char *message) {
    event_log_add(&((game *)user)->log, "%s", message);
}

static void open_game(game *played, uint32_t thread_count) {
    *played = (game){0};
    counting_allocator_init(&played->memory);
    deem_reasoner *ai = played->ai = deem_reasoner_create(&(deem_config){
        DEEM_SIZE(deem_config), .user = played, .thread_count = thread_count,
        .allocator = &played->memory.allocator, .log = note_log, .end_agent = end_agent});
    REQUIRE_OK(ai, deem_add_blueprint(ai, &(deem_blueprint){sizeof(deem_blueprint), "hunt", played,
                                                            produce_contexts, produce_instance,
                                                            is_legal, is_interruptible,
                                                            .end_instance = end_instance}));
    const deem_input inputs[] = {
        {sizeof(deem_input), "cheap", played, .read = read_cheap},
        {sizeof(deem_input), "costly", played, .costly = true, .read = read_costly},
        {sizeof(deem_input), "personal", played, .per_agent = true, .read = read_personal},
        {sizeof(deem_input), "column", played, .read_column = read_column},
        {sizeof(deem_input), "checked", played, .read = read_checked}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        REQUIRE_OK(ai, deem_add_input(ai, &inputs[i]));
    }
    REQUIRE_OK(ai, deem_add_instant(
                       ai, &(deem_instant){sizeof(deem_instant), "aim", played, run_instant}));
    REQUIRE_OK(ai, deem_add_action(ai, &(deem_action){sizeof(deem_action), "chase", played, update,
                                                      start, .finish = finish}));
    LOAD_JSON(ai, "{'profiles': {"
                  "'wolf': {'options': [{'blueprint': 'hunt',"
                  "  'behavior': {'sequence': [{'check': 'checked'}, 'aim', 'chase']},"
                  "  'considerations': [{'input': 'cheap'}, {'input': 'costly'},"
                  "                     {'input': 'personal'}, {'input': 'column'}]}]},"
                  "'planner': {'options': [{'name': 'plan', 'behavior': {'wait': 9},"
                  "  'considerations': [{'input': '= best(\\u0027wolf\\u0027)'}]}]},"
                  "'leader': {'options': [{'name': 'lead', 'behavior': {'decide': 'wolf'}}]}}}");
}

static void close_game(game *played) {
    deem_reasoner_destroy(played->ai);
    REQUIRE_NO_LEAKS(&played->memory);
}

static deem_agent add_agent(game *played, const char *profile, bool cursed) {
    deem_agent agent = deem_agent_create(played->ai, profile, NULL);
    if (cursed) {
        deem_blackboard_set_bool(deem_agent_blackboard(played->ai, agent), deem_key_of("cursed"),
                                 true);
    }
    return agent;
}

static bool is_running(const game *played, deem_agent agent) {
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(played->ai, deem_agent_activity(played->ai, agent, &activity));
    return activity.running;
}

static void require_failure(const game *played, deem_result result) {
    char expected[64];
    snprintf(expected, sizeof expected, ": %s broke, 100%%s", played->failing);
    const char *text = deem_error_text(played->ai);
    REQUIRE_MSG(result == DEEM_ERROR_CALLBACK && strstr(text, expected), "%s gave %d: %s",
                played->failing, result, text);
}

static const char *const deciding[] = {"produce_contexts", "is_legal", "cheap",
                                       "costly",           "personal", "column"};

START_TEST(only_the_agent_whose_callback_fails_skips_its_decision_on_any_thread) {
    const char *profiles[] = {"wolf", "planner", "leader"};
    for (uint32_t variant = 0; variant < 2 * COUNT_OF(profiles); variant++) {
        game played;
        open_game(&played, variant % 2 ? 4 : 1);
        deem_agent agents[1500];
        for (size_t i = 0; i < COUNT_OF(agents); i++) {
            agents[i] = add_agent(&played, profiles[variant / 2], i % 97 == 5);
        }
        played.failing = deciding[_i];
        require_failure(&played, deem_tick(played.ai, 0.1));
        REQUIRE(strstr(deem_error_text(played.ai), "agent 6 skipped its decision"));
        for (size_t i = 0; i < COUNT_OF(agents); i++) {
            REQUIRE(is_running(&played, agents[i]) == (i % 97 != 5));
        }
        played.failing = NULL;
        REQUIRE_OK(played.ai, deem_tick(played.ai, 3));
        REQUIRE(is_running(&played, agents[5]));
        close_game(&played);
    }
}
END_TEST

START_TEST(a_query_gives_the_failure_of_a_callback) {
    game played;
    open_game(&played, 1);
    deem_agent agent = add_agent(&played, "wolf", true);
    played.failing = deciding[_i];
    REQUIRE(!deem_query(played.ai, agent, NULL, 1));
    require_failure(&played, deem_error_code(played.ai));
    REQUIRE(!deem_explain(played.ai, agent, "planner", true));
    require_failure(&played, deem_error_code(played.ai));
    played.failing = NULL;
    REQUIRE(deem_query(played.ai, agent, NULL, 1)->count == 1);
    close_game(&played);
}
END_TEST

START_TEST(a_skipped_decision_leaves_the_instance_running_and_allocates_nothing_once_warm) {
    game played;
    open_game(&played, 1);
    deem_agent agent = add_agent(&played, "wolf", true);
    REQUIRE_OK(played.ai, deem_tick(played.ai, 0.1));
    played.failing = "is_interruptible";
    size_t calls = 0;
    for (int tick = 0; tick < 500; tick++) {
        calls = tick == 5 ? played.memory.calls : calls;
        require_failure(&played, deem_tick(played.ai, 0.1));
        REQUIRE(is_running(&played, agent));
    }
    REQUIRE(played.memory.calls == calls);
    close_game(&played);
}
END_TEST

static const char *const acting[] = {"produce_instance", "checked", "run", "update", "start"};

START_TEST(the_tick_gives_a_failure_in_act_and_what_was_returned_counts) {
    game played;
    open_game(&played, 1);
    deem_agent cursed = add_agent(&played, "wolf", true);
    deem_agent other = add_agent(&played, "wolf", false);
    played.failing = acting[_i];
    require_failure(&played, deem_tick(played.ai, 0.1));
    REQUIRE(is_running(&played, cursed) == (strcmp(played.failing, "start") == 0));
    REQUIRE(is_running(&played, other));
    played.failing = NULL;
    REQUIRE_OK(played.ai, deem_tick(played.ai, 3));
    REQUIRE(is_running(&played, cursed));
    close_game(&played);
}
END_TEST

static const char *const ending[] = {"finish", "end_instance", "end_agent"};

START_TEST(the_log_hears_a_failure_outside_a_tick_even_between_its_halves) {
    game played;
    open_game(&played, 1);
    deem_agent agent = add_agent(&played, "wolf", true);
    REQUIRE_OK(played.ai, deem_tick(played.ai, 0.1));
    played.failing = ending[_i];
    REQUIRE_OK(played.ai, deem_think(played.ai, 0.1));
    REQUIRE_OK(played.ai, deem_agent_destroy(played.ai, agent));
    char expected[96];
    snprintf(expected, sizeof expected, "a callback of agent 1 failed: %s broke, 100%%s",
             played.failing);
    REQUIRE_EVENTS(&played.log, expected);
    REQUIRE_OK(played.ai, deem_act(played.ai));
    close_game(&played);
}
END_TEST

START_TEST(a_failure_is_reported_whichever_allocation_fails) {
    bool refused = true;
    for (size_t nth = 1; refused; nth++) {
        game played;
        open_game(&played, 1);
        add_agent(&played, "planner", true);
        played.failing = "cheap";
        counting_allocator_fail(&played.memory, nth);
        deem_result result = deem_tick(played.ai, 0.1);
        refused = played.memory.refusals > 0;
        if (!refused || result != DEEM_ERROR_MEMORY) {
            require_failure(&played, result);
        }
        close_game(&played);
    }
}
END_TEST

static void *bind_user(void *user, const deem_arrival *arrival) {
    game *played = user;
    event_log_add(&played->log, "user");
    if (strcmp(played->failing, "bind_user") == 0) {
        deem_arrival_fail(arrival, "bind_user broke, 100%s");
    }
    return NULL;
}

static const deem_blackboard *bind_parent(void *user, const deem_arrival *arrival) {
    event_log_add(&((game *)user)->log, "parent");
    deem_arrival_fail(NULL, "nobody hears this");
    deem_arrival_fail(arrival, "bind_parent broke, 100%s");
    return NULL;
}

START_TEST(a_hook_that_fails_stops_the_restore_and_changes_nothing) {
    game played;
    open_game(&played, 1);
    deem_reasoner *ai = played.ai;
    deem_blackboard *world = deem_blackboard_create(NULL);
    for (int i = 0; i < 2; i++) {
        deem_agent agent = add_agent(&played, "wolf", false);
        deem_blackboard_set_parent(deem_agent_blackboard(ai, agent), world);
    }
    char bytes[2048];
    size_t size;
    uint64_t before;
    uint64_t after;
    REQUIRE_OK(ai, deem_reasoner_save(ai, DEEM_SNAPSHOT_PORTABLE, bytes, sizeof bytes, &size));
    REQUIRE_OK(ai, deem_tick(ai, 0.1));
    REQUIRE_OK(ai, deem_reasoner_hash(ai, &before));
    played.failing = _i ? "bind_parent" : "bind_user";
    const deem_binding binding = {DEEM_SIZE(deem_binding), .user = &played, .bind_user = bind_user,
                                  .bind_parent = bind_parent};
    require_failure(&played, deem_reasoner_restore(ai, bytes, size, &binding));
    REQUIRE_EVENTS(&played.log, _i ? "user, parent" : "user");
    REQUIRE_OK(ai, deem_reasoner_hash(ai, &after));
    REQUIRE(before == after);
    close_game(&played);
    deem_blackboard_destroy(world);
}
END_TEST

static bool fail_with_user_as_message(const deem_call *call) {
    deem_call_fail(NULL, "nobody hears this");
    deem_call_fail(call, call->user);
    return false;
}

START_TEST(a_message_may_be_null_or_very_long) {
    static char long_message[5000];
    memset(long_message, 'x', sizeof long_message - 1);
    deem_reasoner *ai = deem_reasoner_create(NULL);
    REQUIRE_OK(ai,
               deem_add_blueprint(ai, &(deem_blueprint){sizeof(deem_blueprint), "try",
                                                        _i ? long_message : NULL,
                                                        .is_legal = fail_with_user_as_message}));
    LOAD_JSON(ai,
              "{'profiles': {'p': {'options': [{'blueprint': 'try', 'behavior': {'wait': 1}}]}}}");
    deem_agent_create(ai, "p", NULL);
    REQUIRE(deem_tick(ai, 0.1) == DEEM_ERROR_CALLBACK);
    REQUIRE(strstr(deem_error_text(ai), _i ? ": xxxxxxxx" : ": it gave no message"));
    deem_reasoner_destroy(ai);
}
END_TEST

void add_failing_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "failing");
    tcase_add_loop_test(tests, only_the_agent_whose_callback_fails_skips_its_decision_on_any_thread,
                        0, COUNT_OF(deciding));
    tcase_add_loop_test(tests, a_query_gives_the_failure_of_a_callback, 0, COUNT_OF(deciding));
    tcase_add_test(tests,
                   a_skipped_decision_leaves_the_instance_running_and_allocates_nothing_once_warm);
    tcase_add_loop_test(tests, the_tick_gives_a_failure_in_act_and_what_was_returned_counts, 0,
                        COUNT_OF(acting));
    tcase_add_loop_test(tests, the_log_hears_a_failure_outside_a_tick_even_between_its_halves, 0,
                        COUNT_OF(ending));
    tcase_add_test(tests, a_failure_is_reported_whichever_allocation_fails);
    tcase_add_loop_test(tests, a_hook_that_fails_stops_the_restore_and_changes_nothing, 0, 2);
    tcase_add_loop_test(tests, a_message_may_be_null_or_very_long, 0, 2);
}
