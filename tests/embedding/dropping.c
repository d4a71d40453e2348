/* An action whose state is the handle of a coroutine, which must be cleaned up exactly once. */
#include "suites.h"
#include <stdio.h>
#include <string.h>

enum {
    MOST_COROUTINES = 1 << 16
};

typedef struct game {
    deem_reasoner *ai;
    bool alive[MOST_COROUTINES]; /* by handle, from 1 */
    uint32_t started, cleaned, dropped, resumed;
    bool keeps_no_handle;
    deem_result waking_in_drop;
    int64_t number_in_drop;
    random_source *random; /* if set, actions end and destroy their agents at random */
} game;

static void clean_up(const deem_call *call) {
    game *played = call->user;
    uint32_t handle = *(uint32_t *)call->state;
    REQUIRE(played->keeps_no_handle || played->alive[handle]);
    played->alive[handle] = false;
    played->cleaned++;
}

static void start(const deem_call *call) {
    game *played = call->user;
    uint32_t *handle = call->state;
    if (*handle != 0) {
        REQUIRE(call->resumed && played->alive[*handle]);
        played->resumed++;
    } else if (!played->keeps_no_handle) {
        *handle = ++played->started;
        REQUIRE(*handle < MOST_COROUTINES);
        played->alive[*handle] = true;
    }
}

static deem_status update(const deem_call *call) {
    random_source *random = ((game *)call->user)->random;
    return random && random_chance(random, 0.1) ? (deem_status)random_below(random, 2)
                                                : DEEM_RUNNING;
}

static void finish(const deem_call *call, deem_reason reason) {
    random_source *random = ((game *)call->user)->random;
    if (reason != DEEM_REASON_SUSPENDED) {
        clean_up(call);
    }
    if (random && random_chance(random, 0.03)) {
        deem_agent_destroy(call->reasoner, call->agent);
    }
}

static void drop(const deem_call *call) {
    game *played = call->user;
    clean_up(call);
    played->dropped++;
    played->waking_in_drop = deem_agent_wake(call->reasoner, call->agent);
    deem_call_get_int(call, deem_key_of("number"), &played->number_in_drop);
}

/* The option "work" runs the tree, and is suspended while the agent's "alarm" is set. */
static void load(game *played, const char *tree) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'trees': {'named': {'sequence': ['dig', 'dig']}}, 'profiles': {"
             "'hands': {'options': [{'name': 'dig', 'behavior': 'named'}]},"
             "'miner': {'options': [{'name': 'work', 'weight': 0.5, 'resume': 1,"
             "   'failure_cooldown': 0, 'args': {'number': 7}, 'behavior': %s},"
             " {'name': 'hide', 'behavior': {'wait': 99},"
             "   'require': [{'input': 'agent.alarm', 'default': 0}]}]}}}",
             tree);
    LOAD_JSON(played->ai, text);
}

static game *open_game(const char *tree) {
    static game played;
    memset(&played, 0, sizeof played);
    played.ai = deem_reasoner_create(NULL);
    REQUIRE_OK(played.ai, deem_add_action(played.ai, &(deem_action){sizeof(deem_action), "dig",
                                                                    &played, update, start, finish,
                                                                    sizeof(uint32_t), drop}));
    load(&played, tree);
    return &played;
}

static void close_game(game *played) {
    deem_reasoner_destroy(played->ai);
    REQUIRE(played->keeps_no_handle || played->cleaned == played->started);
}

static void set_alarm(game *played, deem_agent agent, bool alarm) {
    deem_blackboard_set_bool(deem_agent_blackboard(played->ai, agent), deem_key_of("alarm"), alarm);
}

static deem_agent add_miner(game *played, bool suspended) {
    deem_agent agent = deem_agent_create(played->ai, "miner", NULL);
    REQUIRE_OK(played->ai, deem_tick(played->ai, 0.1));
    set_alarm(played, agent, suspended);
    REQUIRE_OK(played->ai, deem_tick(played->ai, 0.1));
    return agent;
}

static const char *const trees[] = {
    "'dig'", "{'decide': 'hands'}", "{'do': 'named', 'bind': {'depth': '= 2'}}",
    "{'together': ['dig', {'timeout': 'named', 'seconds': 9}, {'decide': 'hands'}]}",
    ("{'selector': [{'sequence': [{'check': 'agent.busy', 'default': 0}, 'dig']}, 'named'],"
     " 'reactive': true, 'stop_first': true}")};

typedef enum ending {
    BY_EXPIRY,
    BY_DESTROYING,
    BY_PROFILE,
    BY_RELOAD,
    BY_DISCARDING,
    BY_RESTORING,
    ENDINGS
} ending;

static void end_work(game *played, deem_agent agent, ending how, const void *empty, size_t size) {
    deem_reasoner *ai = played->ai;
    switch (how) {
    case BY_EXPIRY:
        set_alarm(played, agent, true);
        REQUIRE_OK(ai, deem_tick(ai, 2));
        REQUIRE_OK(ai, deem_tick(ai, 2));
        break;
    case BY_DESTROYING:
        REQUIRE_OK(ai, deem_agent_destroy(ai, agent));
        break;
    case BY_PROFILE:
        REQUIRE_OK(ai, deem_agent_set_profile(ai, agent, NULL));
        break;
    case BY_RELOAD:
        load(played, "{'wait': 1}");
        break;
    case BY_DISCARDING:
        REQUIRE_OK(ai, deem_agent_discard(ai, agent));
        break;
    case BY_RESTORING:
    case ENDINGS:
        REQUIRE_OK(ai, deem_reasoner_restore(ai, empty, size, NULL));
        break;
    }
}

START_TEST(state_that_gets_no_last_finish_is_dropped_once) {
    for (int variant = 0; variant < 2 * ENDINGS; variant++) {
        ending how = (ending)(variant / 2);
        bool suspended = variant % 2;
        game *played = open_game(trees[_i]);
        char empty[256];
        size_t size;
        REQUIRE_OK(played->ai, deem_reasoner_save(played->ai, DEEM_SNAPSHOT_PORTABLE, empty,
                                                  sizeof empty, &size));
        deem_agent agent = add_miner(played, suspended);
        REQUIRE(played->started > 0 && played->cleaned == 0);
        end_work(played, agent, how, empty, size);
        bool is_silent = how == BY_DISCARDING || how == BY_RESTORING;
        bool drops = suspended || is_silent || how == BY_EXPIRY;
        REQUIRE(played->cleaned == played->started);
        REQUIRE_MSG(played->dropped == (drops ? played->started : 0), "variant %d", variant);
        REQUIRE(!drops || played->number_in_drop == 7);
        REQUIRE((played->waking_in_drop == DEEM_ERROR_BUSY) == is_silent);
        close_game(played);
    }
}
END_TEST

START_TEST(state_lasts_through_a_suspension_a_like_reload_and_a_failed_restore) {
    game *played = open_game(trees[_i]);
    deem_agent agent = add_miner(played, true);
    load(played, trees[_i]);
    REQUIRE(deem_reasoner_restore(played->ai, "rubbish", 7, NULL) == DEEM_ERROR_DATA);
    set_alarm(played, agent, false);
    REQUIRE_OK(played->ai, deem_tick(played->ai, 0.1));
    REQUIRE(played->resumed == played->started && played->cleaned == 0);
    close_game(played);
    REQUIRE(played->dropped == 0);
}
END_TEST

START_TEST(a_save_that_meets_such_state_fails_and_names_the_action) {
    for (int suspended = 0; suspended < 2; suspended++) {
        game *played = open_game(trees[_i]);
        deem_reasoner *ai = played->ai;
        deem_agent agent = add_miner(played, suspended);
        size_t size;
        uint64_t hash;
        REQUIRE(deem_reasoner_save(ai, DEEM_SNAPSHOT_THIS_PROCESS, NULL, 0, &size) ==
                DEEM_ERROR_BUSY);
        REQUIRE(deem_agent_save(ai, agent, DEEM_SNAPSHOT_PORTABLE, NULL, 0, &size) ==
                DEEM_ERROR_BUSY);
        REQUIRE(strstr(deem_error_text(ai), "agent 1 is in the middle of the action \"dig\""));
        REQUIRE_OK(ai, deem_reasoner_hash(ai, &hash));
        REQUIRE_OK(ai, deem_agent_set_profile(ai, agent, NULL));
        REQUIRE_OK(ai, deem_agent_save(ai, agent, DEEM_SNAPSHOT_PORTABLE, NULL, 0, &size));
        close_game(played);
    }
}
END_TEST

START_TEST(a_hash_leaves_out_such_state_and_nothing_else) {
    uint64_t hashes[3];
    for (uint32_t i = 0; i < COUNT_OF(hashes); i++) {
        game *played = open_game(trees[_i]);
        played->started = played->cleaned = 1000 * i;
        deem_agent agent = add_miner(played, i == 2);
        REQUIRE_OK(played->ai, deem_agent_hash(played->ai, agent, &hashes[i]));
        close_game(played);
    }
    REQUIRE(hashes[0] == hashes[1] && hashes[1] != hashes[2]);
}
END_TEST

START_TEST(state_of_zeroes_is_saved_and_never_dropped) {
    game *played = open_game(trees[_i]);
    played->keeps_no_handle = true;
    add_miner(played, true);
    char bytes[2048];
    size_t size;
    REQUIRE_OK(played->ai,
               deem_reasoner_save(played->ai, DEEM_SNAPSHOT_PORTABLE, bytes, sizeof bytes, &size));
    REQUIRE_OK(played->ai, deem_reasoner_restore(played->ai, bytes, size, NULL));
    close_game(played);
    REQUIRE(played->dropped == 0);
}
END_TEST

START_TEST(every_coroutine_is_cleaned_up_once_in_a_random_game) {
    random_source random = {(uint64_t)_i};
    game *played = open_game(trees[_i]);
    deem_reasoner *ai = played->ai;
    played->random = &random;
    deem_agent agents[8] = {0};
    for (int move = 0; move < 5000; move++) {
        deem_agent *agent = &agents[random_below(&random, COUNT_OF(agents))];
        if (!deem_agent_exists(ai, *agent)) {
            *agent = deem_agent_create(ai, "miner", NULL);
        }
        set_alarm(played, *agent, random_chance(&random, 0.4));
        deem_blackboard_set_bool(deem_agent_blackboard(ai, *agent), deem_key_of("busy"),
                                 random_chance(&random, 0.5));
        size_t draw = random_below(&random, 100);
        if (draw < 2) {
            REQUIRE_OK(ai, deem_agent_discard(ai, *agent));
        } else if (draw < 5) {
            REQUIRE_OK(ai, deem_agent_order(ai, *agent, deem_behavior_find(ai, "dig"), 1, NULL));
        } else if (draw < 6) {
            load(played, trees[random_below(&random, COUNT_OF(trees))]);
        }
        REQUIRE_OK(ai, deem_tick(ai, 0.1));
        REQUIRE_OK(ai, deem_reasoner_hash(ai, &(uint64_t){0}));
    }
    close_game(played);
    REQUIRE(played->dropped > 100 && played->resumed > 100);
}
END_TEST

START_TEST(a_drop_needs_state_and_an_older_action_has_none) {
    deem_reasoner *ai = deem_reasoner_create(NULL);
    deem_action action = {DEEM_SIZE(deem_action), .name = "dig", .update = update, .drop = drop};
    REQUIRE(deem_add_action(ai, &action) == DEEM_ERROR_ARGUMENT);
    REQUIRE(strstr(deem_error_text(ai), "`state_size`"));
    action.size = offsetof(deem_action, drop);
    REQUIRE_OK(ai, deem_add_action(ai, &action));
    deem_reasoner_destroy(ai);
}
END_TEST

void add_dropping_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "dropping");
    const int count = COUNT_OF(trees);
    tcase_add_loop_test(tests, state_that_gets_no_last_finish_is_dropped_once, 0, count);
    tcase_add_loop_test(tests, state_lasts_through_a_suspension_a_like_reload_and_a_failed_restore,
                        0, count);
    tcase_add_loop_test(tests, a_save_that_meets_such_state_fails_and_names_the_action, 0, count);
    tcase_add_loop_test(tests, a_hash_leaves_out_such_state_and_nothing_else, 0, count);
    tcase_add_loop_test(tests, state_of_zeroes_is_saved_and_never_dropped, 0, count);
    tcase_add_loop_test(tests, every_coroutine_is_cleaned_up_once_in_a_random_game, 0, count);
    tcase_add_test(tests, a_drop_needs_state_and_an_older_action_has_none);
}
