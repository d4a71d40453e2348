/* Long runs of the scene, broken by snapshots, against the same runs unbroken. */
#include "cross/scene.h"
#include "stage.h"

enum {
    ACTORS = 7,
    LATEST_SAVE = 300,
    STEPS_AFTER = 1000
};

/* Each test is run with each of these. */
static const char *const models[] = {"tests/cross/scene.json", "tests/cross/jobs.json"};

static void open_scene(scene *game, int test, uint64_t seed) {
    const char *model = models[(size_t)test % COUNT_OF(models)];
    REQUIRE_MSG(scene_open(game, (deem_config){.seed = seed}, source_path(model).text), "%s",
                deem_error_text(game->reasoner));
}

static void step_scene(scene *game) {
    REQUIRE_MSG(scene_step(game), "%s", deem_error_text(game->reasoner));
}

static void restore_scene(scene *game, const snapshot *saved) {
    REQUIRE_OK(game->reasoner,
               deem_reasoner_restore(game->reasoner, saved->bytes, saved->size, &game->binding));
}

START_TEST(a_new_reasoner_restored_at_a_random_tick_matches_for_a_thousand_more) {
    static uint64_t hashes[LATEST_SAVE + STEPS_AFTER];
    static snapshot saves[4];
    size_t saved_after[COUNT_OF(saves)];
    random_source random = {71};
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        saved_after[i] = random_below(&random, LATEST_SAVE);
    }
    scene game;
    open_scene(&game, _i, 5);
    scene_populate(&game, ACTORS);
    for (size_t step = 0; step < COUNT_OF(hashes); step++) {
        step_scene(&game);
        hashes[step] = hash_all(game.reasoner);
        for (size_t i = 0; i < COUNT_OF(saves); i++) {
            if (saved_after[i] == step) {
                saves[i] = save_all(game.reasoner, DEEM_SNAPSHOT_PORTABLE);
            }
        }
    }
    scene_close(&game);
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        open_scene(&game, _i, 99);
        restore_scene(&game, &saves[i]);
        for (size_t step = saved_after[i] + 1; step <= saved_after[i] + STEPS_AFTER; step++) {
            step_scene(&game);
            REQUIRE_MSG(hash_all(game.reasoner) == hashes[step], "saved after %zu, off at %zu",
                        saved_after[i], step);
        }
        scene_close(&game);
    }
}
END_TEST

/* Whatever a restore left out would be lost here in the very tick in which it mattered. */
START_TEST(rolling_back_before_every_tick_changes_no_byte) {
    scene unbroken;
    scene broken;
    open_scene(&unbroken, _i, 6);
    open_scene(&broken, _i, 6);
    scene_populate(&unbroken, 2 * ACTORS);
    scene_populate(&broken, 2 * ACTORS);
    for (size_t step = 0; step < 600; step++) {
        snapshot expected = save_all(unbroken.reasoner, DEEM_SNAPSHOT_PORTABLE);
        snapshot saved = save_all(broken.reasoner, DEEM_SNAPSHOT_PORTABLE);
        REQUIRE_MSG(saved.size == expected.size && !memcmp(saved.bytes, expected.bytes, saved.size),
                    "off at %zu", step);
        if (step % 4 == 0) {
            step_scene(&broken);
        }
        restore_scene(&broken, &saved);
        step_scene(&broken);
        step_scene(&unbroken);
    }
    for (size_t reason = 0; reason < COUNT_OF(unbroken.tally.finishes); reason++) {
        REQUIRE_MSG(unbroken.tally.finishes[reason] > 0, "nothing finished for reason %zu", reason);
    }
    REQUIRE(unbroken.tally.resumptions > 0);
    scene_close(&unbroken);
    scene_close(&broken);
}
END_TEST

static void count_traced_bytes(void *user, const char *text, size_t length) {
    (void)text;
    *(size_t *)user += length;
}

START_TEST(a_machine_that_traces_keeps_the_hash_of_one_that_does_not) {
    scene games[2];
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        open_scene(&games[i], _i, 4);
        scene_populate(&games[i], ACTORS);
    }
    size_t traced = 0;
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = &traced, .write = count_traced_bytes};
    REQUIRE_OK(games[0].reasoner, deem_trace_start(games[0].reasoner, &trace));
    for (size_t step = 0; step < 200; step++) {
        step_scene(&games[0]);
        step_scene(&games[1]);
        REQUIRE_MSG(hash_all(games[0].reasoner) == hash_all(games[1].reasoner), "off at %zu", step);
    }
    scene_close(&games[0]);
    scene_close(&games[1]);
    REQUIRE(traced > 0);
}
END_TEST

static void step_actor(scene *game, deem_agent actor, uint64_t step) {
    scene_set_weather(game, step);
    scene_prompt_actor(game, actor);
    REQUIRE_OK(game->reasoner, deem_tick(game->reasoner, 1 / 60.0));
}

static deem_agent hand_over(scene *from, deem_agent actor, scene *to) {
    snapshot saved = save_one(from->reasoner, actor, DEEM_SNAPSHOT_PORTABLE);
    deem_agent moved = deem_agent_restore(to->reasoner, saved.bytes, saved.size, &to->binding);
    REQUIRE_MSG(moved.id != 0, "%s", deem_error_text(to->reasoner));
    REQUIRE_OK(from->reasoner, deem_agent_discard(from->reasoner, actor));
    return moved;
}

static size_t finishes_owed(const scene *servers) {
    size_t owed = servers[0].tally.starts + servers[1].tally.starts;
    for (size_t reason = 0; reason < COUNT_OF(servers->tally.finishes); reason++) {
        owed -= servers[0].tally.finishes[reason] + servers[1].tally.finishes[reason];
    }
    return owed;
}

static const uint64_t travellers[] = {0, 1, 2, 3};

START_TEST(an_agent_moved_in_mid_behavior_matches_one_that_stayed) {
    uint64_t number = travellers[(size_t)_i / COUNT_OF(models)];
    scene home;
    scene servers[2];
    open_scene(&home, _i, 7);
    open_scene(&servers[0], _i, 7);
    open_scene(&servers[1], _i, 8);
    deem_agent_create(servers[1].reasoner, NULL, NULL);
    deem_agent stayer = scene_add_actor(&home, number);
    deem_agent mover = scene_add_actor(&servers[0], number);
    random_source random = {number};
    size_t at = 0;
    size_t moves_in_mid_action = 0;
    for (uint64_t step = 1; step <= STEPS_AFTER; step++) {
        step_actor(&home, stayer, step);
        step_actor(&servers[at], mover, step);
        if (random_chance(&random, 0.3)) {
            moves_in_mid_action += finishes_owed(servers) > 0;
            mover = hand_over(&servers[at], mover, &servers[1 - at]);
            at = 1 - at;
        }
        REQUIRE(hash_one(servers[at].reasoner, mover) == hash_one(home.reasoner, stayer));
    }
    scene_close(&home);
    scene_close(&servers[0]);
    scene_close(&servers[1]);
    REQUIRE(moves_in_mid_action > 10 && finishes_owed(servers) == 0);
    REQUIRE(servers[0].tally.instances + servers[1].tally.instances ==
            servers[0].tally.instance_ends + servers[1].tally.instance_ends);
}
END_TEST

void add_property_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "properties");
    tcase_add_loop_test(tests, a_new_reasoner_restored_at_a_random_tick_matches_for_a_thousand_more,
                        0, COUNT_OF(models));
    tcase_add_loop_test(tests, rolling_back_before_every_tick_changes_no_byte, 0, COUNT_OF(models));
    tcase_add_loop_test(tests, a_machine_that_traces_keeps_the_hash_of_one_that_does_not, 0,
                        COUNT_OF(models));
    tcase_add_loop_test(tests, an_agent_moved_in_mid_behavior_matches_one_that_stayed, 0,
                        COUNT_OF(travellers) * COUNT_OF(models));
}
