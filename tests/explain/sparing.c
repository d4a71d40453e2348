/* Think leaves out the contexts that cannot win, unless a trace is on. So two games that differ
   only in being traced must do the same. */
#include "game.h"
#include "suites.h"

enum {
    SPARING_MODELS = 150,
    CROWD = 70
};

static void hear_nothing(void *user, const deem_ranking *ranking) {
    (void)user;
    (void)ranking;
}

/* Every option begins with what depends on the agent alone, so those with contexts have heads. */
static void add_headed_model(text_buffer *model, random_source *random) {
    static const char *const kinds[] = {"'blueprint': 'attack',", "'blueprint': 'flee',",
                                        "'blueprint': 'loot', 'claim': 'c',", "", ""};
    static const char *const extras[] = {"",
                                         "",
                                         "'cooldown': 1,",
                                         "'resume': 3, 'resume_bonus': 2,",
                                         "'rank': 1,",
                                         "'interrupt': 'higher_rank',"};
    buffer_add(model, "{'claims': {'c': 1}, 'profiles': {'p': {'persistence': 0.5, %s 'options': [",
               random_chance(random, 0.25) ? "'select': 'weighted', 'cutoff': 0.3," : "");
    for (int i = 0; i < 8; i++) {
        const char *kind = kinds[random_below(random, COUNT_OF(kinds))];
        const char *extra = extras[random_below(random, COUNT_OF(extras))];
        int weight = 1 + (int)random_below(random, 4);
        int least = (int)random_below(random, 60);
        buffer_add(model,
                   "{'name': 'o%d', 'behavior': 'work', %s %s 'weight': %d,"
                   " 'require': [{'input': 'agent.hunger', 'at_least': %d}],"
                   " 'considerations': [{'input': 'agent.health', 'range': [%s]}, %s]},",
                   i, kind, extra, weight, least, i % 2 ? "0, 100" : "100, 0",
                   *kind ? NEAR ", {'input': 'sight'}" : "");
    }
    buffer_add(model, "]}}}");
}

START_TEST(sparing_contexts_never_changes_what_runs) {
    size_t spared_calls = 0;
    size_t traced_calls = 0;
    for (uint64_t seed = 0; seed < SPARING_MODELS; seed++) {
        text_buffer model = {0};
        add_headed_model(&model, &(random_source){seed});
        game games[2];
        for (int traced = 0; traced < 2; traced++) {
            game *played = &games[traced];
            game_open(played, model.bytes, 1 + seed % MOST_AGENTS);
            played->random = (random_source){seed};
            deem_trace trace = {DEEM_SIZE(deem_trace), .on_decision = hear_nothing};
            if (traced) {
                REQUIRE_OK(played->ai, deem_trace_start(played->ai, &trace));
            }
            game_play(played, 20);
        }
        REQUIRE_MSG(games[0].history == games[1].history, "seed %d differs", (int)seed);
        spared_calls += games[0].producer_calls;
        traced_calls += games[1].producer_calls;
        game_close(&games[0]);
        game_close(&games[1]);
        buffer_free(&model);
    }
    ck_assert_uint_lt(spared_calls, traced_calls * 9 / 10);
}
END_TEST

#define WHEN_HUNGRY                                                                                \
    PROFILE("", ATTACK("'considerations': [{'input': 'agent.hunger'}, " NEAR "]") "," IDLE)

START_TEST(a_producer_is_called_only_if_a_context_could_win_or_runs) {
    game played;
    game_open(&played, WHEN_HUNGRY, 1);
    game_place(&played, TROLL, 3);
    game_set(&played, "hunger", 0.4F);
    game_tick(&played, 1);
    ck_assert_uint_eq(played.producer_calls, 0);
    game_set(&played, "hunger", 1);
    game_tick(&played, 1);
    ck_assert_uint_eq(played.producer_calls, 1);
    game_set(&played, "hunger", 0.4F);
    game_tick(&played, 1);
    ck_assert_uint_eq(played.producer_calls, 2);
    ck_assert_uint_eq(deem_query(played.ai, played.agents[0].handle, NULL, SIZE_MAX)->count, 2);
    game_close(&played);
}
END_TEST

START_TEST(a_missing_key_of_the_agent_is_logged_though_its_option_cannot_win) {
    game played;
    game_open(&played, WHEN_HUNGRY, 1);
    game_place(&played, TROLL, 3);
    game_tick(&played, 1);
    ck_assert_uint_eq(played.log_count, 1);
    game_close(&played);
}
END_TEST

typedef struct crowd_member {
    size_t contexts;
    uint64_t chosen;
} crowd_member;

static void list_numbers(const deem_call *call, deem_contexts *out) {
    for (size_t id = 1; id <= ((const crowd_member *)call->agent_user)->contexts; id++) {
        deem_context_set_float(deem_contexts_add(out, id), deem_key_of("distance"), 1 / (float)id);
    }
}

static deem_status note_choice(const deem_call *call) {
    ((crowd_member *)call->agent_user)->chosen = call->context_id;
    return DEEM_RUNNING;
}

/* The rows fill up after the agents have been scored, so some must wait for the next block. */
START_TEST(a_crowd_with_more_contexts_than_a_block_holds_decides_rightly) {
    deem_reasoner *ai = deem_reasoner_create(NULL);
    deem_action work = {DEEM_SIZE(deem_action), .name = "work", .update = note_choice};
    deem_blueprint attack = {DEEM_SIZE(deem_blueprint), .name = "attack",
                             .produce_contexts = list_numbers};
    REQUIRE_OK(ai, deem_add_action(ai, &work));
    REQUIRE_OK(ai, deem_add_blueprint(ai, &attack));
    LOAD_JSON(ai, WHEN_HUNGRY);
    crowd_member crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        crowd[i] = (crowd_member){i % 7 == 0 ? 600 : 1 + i, UINT64_MAX};
        deem_blackboard *board = deem_agent_blackboard(ai, deem_agent_create(ai, "p", &crowd[i]));
        REQUIRE_OK(ai, deem_blackboard_set_float(board, deem_key_of("hunger"), i % 3 ? 1 : 0.25F));
    }
    REQUIRE_OK(ai, deem_tick(ai, 1));
    for (size_t i = 0; i < CROWD; i++) {
        ck_assert_uint_eq(crowd[i].chosen, i % 3 ? crowd[i].contexts : 0);
    }
    deem_reasoner_destroy(ai);
}
END_TEST

void add_sparing_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "sparing");
    tcase_add_test(tests, sparing_contexts_never_changes_what_runs);
    tcase_add_test(tests, a_producer_is_called_only_if_a_context_could_win_or_runs);
    tcase_add_test(tests, a_missing_key_of_the_agent_is_logged_though_its_option_cannot_win);
    tcase_add_test(tests, a_crowd_with_more_contexts_than_a_block_holds_decides_rightly);
}
