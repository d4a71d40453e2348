#include "game.h"
#include "suites.h"
#include <string.h>

#define MODEL                                                                                      \
    "{'claims': {'foe': 1}, 'profiles': {'p': {'select': 'weighted', 'cutoff': 0.9, 'options': "   \
    "[" IDLE ", {'blueprint': 'attack', 'behavior': 'work', 'claim': 'foe', 'resume': 5, "         \
    "'require': [{'input': 'agent.health', 'default': 1}], 'considerations': [{'considerations': " \
    "[" NEAR ", {'input': 'sight'}]}]}]}}}"

static void open_fight(game *played) {
    game_open(played, MODEL, 1);
    game_place(played, TROLL, 24)->sight = 1;
    game_place(played, GOBLIN, 3)->sight = 1;
    game_tick(played, 1);
    game_tick(played, 1);
}

static void discard_text(void *user, const char *text, size_t length) {
    (void)user;
    REQUIRE(text[0] == '{' && memchr(text, '\n', length) == text + length - 1);
}

static void discard_ranking(void *user, const deem_ranking *ranking) {
    (void)user;
    REQUIRE(ranking->winner);
}

static const deem_trace discarded = {DEEM_SIZE(deem_trace), .full = true, .write = discard_text,
                                     .flips = true, .on_decision = discard_ranking};

START_TEST(warm_queries_and_traced_ticks_allocate_nothing) {
    game played;
    open_fight(&played);
    REQUIRE_OK(played.ai, deem_trace_start(played.ai, &discarded));
    size_t calls = 0;
    for (int round = 0; round < 20; round++) {
        calls = round <= 4 ? played.memory.calls : calls;
        REQUIRE(deem_query(played.ai, played.agents[0].handle, NULL, SIZE_MAX));
        REQUIRE(game_explain(&played)->flip_count > 0);
        game_tick(&played, 1);
    }
    ck_assert_uint_eq(played.memory.calls, calls);
    game_close(&played);
}
END_TEST

static deem_result attempt_query(game *played) {
    const deem_ranking *ranking = deem_query(played->ai, played->agents[0].handle, NULL, SIZE_MAX);
    REQUIRE(!ranking || ranking->count == 3);
    return ranking ? DEEM_OK : deem_error_code(played->ai);
}

static deem_result attempt_explanation(game *played) {
    const deem_ranking *ranking = deem_explain(played->ai, played->agents[0].handle, NULL, true);
    REQUIRE(!ranking || (ranking->count == 3 && ranking->flip_count == 3));
    return ranking ? DEEM_OK : deem_error_code(played->ai);
}

static deem_result attempt_trace(game *played) {
    deem_trace sample = discarded;
    sample.one_in = SIZE_MAX;
    played->agents[0].name = "Ada";
    deem_result result = deem_trace_start(played->ai, &sample);
    deem_result ticked = deem_tick_agents(played->ai, &played->agents[0].handle, 1, 1);
    deem_result stopped = deem_trace_stop(played->ai);
    if (result == DEEM_OK) {
        result = ticked == DEEM_OK ? stopped : ticked;
    }
    return result;
}

static deem_result attempt_replay(game *played) {
    deem_result result = DEEM_OK;
    for (const char *line = played->trace.bytes; *line && result == DEEM_OK;
         line = strchr(line, '\n') + 1) {
        const deem_replay *replay = NULL;
        result = deem_trace_replay(played->ai, line, strcspn(line, "\n"), &replay);
        REQUIRE(!replay || (!replay->changed && replay->unrecorded_count == 1));
    }
    return result;
}

static deem_result (*const attempts[])(game *) = {attempt_query, attempt_explanation, attempt_trace,
                                                  attempt_replay};

static void prepare_replay(game *played) {
    game_record(played, true);
    game_tick(played, 1);
    REQUIRE_OK(played->ai, deem_trace_stop(played->ai));
    LOAD_JSON(played->ai, "{'claims': {'foe': 1}, 'profiles': {'p': {'options': [" ATTACK(
                              "'claim': 'foe', 'considerations': [" NEAR
                              ", {'input': 'luck', 'default': 1}]") "]}}}");
}

START_TEST(each_allocation_may_fail_and_the_next_attempt_succeeds) {
    size_t failures = 0;
    bool refused = true;
    for (size_t nth = 1; refused; nth++) {
        game played;
        open_fight(&played);
        if (attempts[_i] == attempt_replay) {
            prepare_replay(&played);
        }
        counting_allocator_fail(&played.memory, nth);
        deem_result result = attempts[_i](&played);
        refused = played.memory.refusals > 0;
        REQUIRE(result == DEEM_OK || (refused && result == DEEM_ERROR_MEMORY));
        failures += result != DEEM_OK;
        counting_allocator_fail(&played.memory, 0);
        REQUIRE_OK(played.ai, attempts[_i](&played));
        game_close(&played);
    }
    ck_assert_uint_ge(failures, 3);
}
END_TEST

typedef struct replay_pipe {
    game judge;
    size_t decisions;
} replay_pipe;

static void replay_at_once(void *user, const char *text, size_t length) {
    replay_pipe *pipe = user;
    const deem_replay *replay = NULL;
    REQUIRE_OK(pipe->judge.ai, deem_trace_replay(pipe->judge.ai, text, length, &replay));
    REQUIRE(!replay || !replay->changed);
    pipe->decisions += replay != NULL;
}

START_TEST(replay_needs_no_more_memory_as_the_trace_goes_on) {
    game played;
    replay_pipe pipe = {0};
    game_open(&played, MODEL, MOST_AGENTS);
    game_open(&pipe.judge, MODEL, 0);
    size_t before = pipe.judge.memory.live_bytes;
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = &pipe, .full = true,
                        .write = replay_at_once};
    REQUIRE_OK(played.ai, deem_trace_start(played.ai, &trace));
    game_play(&played, 100);
    size_t warm = pipe.judge.memory.live_bytes;
    game_play(&played, 300);
    ck_assert_uint_ge(pipe.decisions, 2000);
    ck_assert_uint_eq(pipe.judge.memory.live_bytes, warm);
    ck_assert_uint_lt(warm - before, 256 * 1024);
    game_close(&played);
    game_close(&pipe.judge);
}
END_TEST

void add_memory_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "memory");
    tcase_add_test(tests, warm_queries_and_traced_ticks_allocate_nothing);
    tcase_add_loop_test(tests, each_allocation_may_fail_and_the_next_attempt_succeeds, 0,
                        COUNT_OF(attempts));
    tcase_add_test(tests, replay_needs_no_more_memory_as_the_trace_goes_on);
}
