/* Random trees, run side by side by the library and by the reference executor. They must agree on
   every callback, on the args and state that it sees, and on the paths. */
#include "reference.h"
#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 400,
    LIVES = 4,
    MOVES = 60,
    ORDER = SKETCH_TREES /* the index of the instance that is an order */
};

typedef struct mirrored_instance {
    reference_node *root; /* NULL unless it is running or suspended */
    double elapsed;
    bool ticked;
} mirrored_instance;

/* One agent in the library, and its mirror. */
typedef struct duel {
    deem_reasoner *ai;
    deem_agent agent;
    const sketch *trees;
    diary actual;
    reference_world expected;
    mirrored_instance instances[SKETCH_TREES + 1];
    int running; /* or -1 */
    int pick;
    size_t entries_compared;
} duel;

static void witness(const deem_call *call, diary_verb verb, int detail) {
    duel *game = call->agent_user;
    const sketch_leaf *leaf = call->user;
    const unsigned char *state = call->state;
    for (size_t i = 1; i < leaf->state_size; i++) {
        REQUIRE(state[i] == state[0]);
    }
    int64_t tag = 0;
    deem_call_get_int(call, deem_key_of("tag"), &tag);
    diary_add(&game->actual, (diary_entry){(int)verb, detail, (int)(leaf - sketch_leaves), (int)tag,
                                           leaf->state_size ? state[0] : 0});
    if (game->actual.fuse == 0) {
        REQUIRE_OK(game->ai, deem_agent_destroy(game->ai, game->agent));
    }
}

static void witness_start(const deem_call *call) {
    witness(call, DIARY_START, call->resumed);
}

static deem_status witness_update(const deem_call *call) {
    const sketch_leaf *leaf = call->user;
    unsigned char *state = call->state;
    for (size_t i = 0; i < leaf->state_size; i++) {
        state[i]++;
    }
    deem_status status = diary_draw_result(&((duel *)call->agent_user)->actual, leaf);
    witness(call, DIARY_UPDATE, (int)status);
    return status;
}

static bool witness_instant(const deem_call *call) {
    return witness_update(call) == DEEM_SUCCESS;
}

static void witness_finish(const deem_call *call, deem_reason reason) {
    witness(call, DIARY_FINISH, (int)reason);
}

static void witness_end(const deem_call *call, deem_reason reason) {
    diary_add_end(&((duel *)call->agent_user)->actual, reason);
}

static void witness_path(void *user, const char *const *path, size_t length) {
    for (size_t i = 0; i < length; i++) {
        diary_add(user,
                  (diary_entry){.verb = DIARY_PATH, .detail = (int)strtol(path[i], NULL, 10)});
    }
}

static void mirror_end(duel *game, deem_reason reason) {
    if (game->running >= 0) {
        mirrored_instance *instance = &game->instances[game->running];
        reference_stop(&game->expected, instance->root, reason);
        diary_add_end(&game->expected.diary, reason);
        reference_destroy(instance->root);
        *instance = (mirrored_instance){0};
        game->running = -1;
    }
}

static void mirror_switch(duel *game, int next, int tree) {
    if (game->running > 0 && game->running != ORDER) {
        reference_stop(&game->expected, game->instances[game->running].root, DEEM_REASON_SUSPENDED);
    } else {
        mirror_end(game, DEEM_REASON_INTERRUPTED);
    }
    game->running = next;
    if (!game->instances[next].root) {
        game->instances[next].root = reference_create(game->trees, tree);
    }
}

static void require_bounded_work(const diary *side, size_t limit) {
    size_t updates = 0;
    for (size_t i = 0; i < side->count; i++) {
        updates += side->entries[i].verb == DIARY_UPDATE;
    }
    REQUIRE_MSG(updates <= limit, "%zu updates in a tick, of at most %zu", updates, limit);
}

static void tick_both(duel *game, double dt) {
    sketch_set_inputs(game->ai, game->agent, game->pick, game->expected.flag, game->expected.count);
    REQUIRE_OK(game->ai, deem_tick(game->ai, dt));

    game->expected.clock += dt;
    game->expected.ticks++;
    if (game->running >= 0 && game->instances[game->running].ticked) {
        game->instances[game->running].elapsed += dt;
    }
    if (game->running != ORDER && game->running != game->pick) {
        mirror_switch(game, game->pick, game->pick);
    }
    mirrored_instance *instance = &game->instances[game->running];
    require_bounded_work(&game->actual, reference_work_limit(instance->root));
    instance->ticked = true;
    game->expected.elapsed = instance->elapsed;
    deem_status status = reference_tick(&game->expected, instance->root);
    game->expected.woken = false;
    if (status != DEEM_RUNNING) {
        mirror_end(game, status == DEEM_SUCCESS ? DEEM_REASON_SUCCESS : DEEM_REASON_FAILURE);
    }
}

/* Replaces the agent with a copy of itself, which must make no difference. */
static void save_and_restore(deem_reasoner *ai) {
    static unsigned char snapshot[1 << 18];
    size_t size = 0;
    REQUIRE_OK(
        ai, deem_reasoner_save(ai, DEEM_SNAPSHOT_THIS_PROCESS, snapshot, sizeof snapshot, &size));
    deem_binding binding = {DEEM_SIZE(deem_binding), .scope = DEEM_SNAPSHOT_THIS_PROCESS};
    REQUIRE_OK(ai, deem_reasoner_restore(ai, snapshot, size, &binding));
}

static void make_a_move(duel *game, random_source *random) {
    size_t roll = random_below(random, 100);
    int tree = (int)random_below(random, SKETCH_TREES);
    if (roll < 3) {
        deem_behavior behavior = deem_behavior_find(game->ai, sketch_tree_names[tree]);
        REQUIRE_OK(game->ai, deem_agent_order(game->ai, game->agent, behavior, 0, NULL));
        mirror_switch(game, ORDER, tree);
    } else if (roll < 8) {
        REQUIRE_OK(game->ai, deem_agent_interrupt(game->ai, game->agent));
        mirror_end(game, DEEM_REASON_INTERRUPTED);
    } else if (roll < 9 && tree == 0) {
        sketch_load_source(game->trees, game->ai);
    } else if (roll < 13) {
        save_and_restore(game->ai);
    } else if (roll < 17) {
        REQUIRE_OK(game->ai, deem_agent_wake(game->ai, game->agent));
        game->expected.woken = true;
    } else {
        game->pick = roll < 30 ? tree : game->pick;
        if (random_chance(random, 0.3)) {
            game->expected.count = (int)random_below(random, SKETCH_COUNTS);
        }
        game->expected.flag = random_chance(random, 0.6);
        tick_both(game, (double)random_below(random, 4) / 2);
    }
}

static void require_agreement(duel *game, uint64_t seed) {
    diary *actual = &game->actual;
    diary *expected = &game->expected.diary;
    if (expected->destroyed) {
        mirror_end(game, DEEM_REASON_INTERRUPTED);
    } else if (game->running >= 0) {
        deem_agent_visit_paths(game->ai, game->agent, witness_path, actual);
        reference_write_paths(&game->expected, game->instances[game->running].root);
    }
    for (size_t i = 0; i < actual->count && i < expected->count; i++) {
        diary_entry was = actual->entries[i];
        diary_entry due = expected->entries[i];
        REQUIRE_MSG(memcmp(&was, &due, sizeof was) == 0,
                    "seed %d, entry %zu: {%d %d %d %d %d}, not {%d %d %d %d %d}", (int)seed, i,
                    was.verb, was.detail, was.leaf, was.tag, was.updates, due.verb, due.detail,
                    due.leaf, due.tag, due.updates);
    }
    REQUIRE_MSG(actual->count == expected->count, "seed %d: %zu entries, not %zu", (int)seed,
                actual->count, expected->count);
    game->entries_compared += actual->count;
    actual->count = expected->count = 0;
}

static size_t live_a_life(deem_reasoner *ai, const sketch *trees, random_source *random,
                          uint64_t seed) {
    duel *game = calloc(1, sizeof *game);
    REQUIRE(game);
    game->ai = ai;
    game->trees = trees;
    game->running = -1;
    game->pick = SKETCH_TREES - 1;
    game->agent = deem_agent_create(ai, "p", game);
    game->actual.results.state = game->expected.diary.results.state = random_bits(random);
    game->actual.fuse = game->expected.diary.fuse = 1 + (int)random_below(random, 4 * MOVES);
    for (int move = 0; move < MOVES && !game->actual.destroyed; move++) {
        make_a_move(game, random);
        require_agreement(game, seed);
    }
    game->actual.fuse = -1;
    deem_agent_destroy(ai, game->agent);
    for (size_t i = 0; i < COUNT_OF(game->instances); i++) {
        if (game->instances[i].root) {
            reference_destroy(game->instances[i].root);
        }
    }
    size_t compared = game->entries_compared;
    free(game);
    return compared;
}

static void discard(void *user, const char *text, size_t length) {
    (void)user;
    REQUIRE(text[length - 1] == '\n');
}

START_TEST(random_trees_from_json_or_c_do_what_a_naive_executor_does) {
    size_t compared = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        random_source random = {seed};
        deem_reasoner *ai =
            deem_reasoner_create(&(deem_config){DEEM_SIZE(deem_config), .end_order = witness_end});
        deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "job",
                                                 .end_instance = witness_end});
        sketch_add_leaves(
            ai, (sketch_callbacks){witness_start, witness_update, witness_finish, witness_instant});
        sketch trees;
        sketch_draw(&trees, &random);
        (seed % 2 ? sketch_load_json : sketch_load_source)(&trees, ai);
        sketch_load_profile(ai);
        if (seed % 8 == 0) {
            /* A trace turns the executor's short cuts off. */
            REQUIRE_OK(
                ai, deem_trace_start(ai, &(deem_trace){DEEM_SIZE(deem_trace), .write = discard}));
        }
        for (int life = 0; life < LIVES; life++) {
            compared += live_a_life(ai, &trees, &random, seed);
        }
        deem_reasoner_destroy(ai);
    }
    ck_assert_uint_gt(compared, SEEDS * LIVES * MOVES);
}
END_TEST

void add_property_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "property");
    tcase_add_test(tests, random_trees_from_json_or_c_do_what_a_naive_executor_does);
}
