/* One match that never ends. In each round its model is edited, and a snapshot of it is restored
   into a twin. The match itself is never restored, since that could sweep a leak away.
   DEEM_SOAK_TICKS sets the length; `make soak` makes it a million. */
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROUND_TICKS = 250,
    TWIN_TICKS = 10,
    EDITS = 4,
    /* A pool may still grow late, the first time that very many missiles are in the air at once,
       and so may think's scratch, by a step of about 5 KiB, at its largest decision yet. */
    SLACK_BYTES = 8192
};

typedef struct soak {
    char model[32];
    game *match, *twin;
    counting_allocator memory[2];
    size_t peaks[2][2]; /* of each game, in each half */
    long reloads;
} soak;

/* Each edit changes a weight, two of them change a tree, and the last is faulty. */
static void write_model(const soak *run, long round) {
    static const char *const leaves[EDITS] = {"shoot", "shoot", "attack", "misspelt"};
    FILE *file = fopen(run->model, "w");
    REQUIRE(file);
    fprintf(file,
            "{\"include\": [\"%s\"], \"profiles\": {\"restless\": {\"extends\": \"veteran\","
            "\"options\": [{\"name\": \"attack\", \"weight\": 1.%ld, \"resume\": 1,"
            "\"behavior\": {\"sequence\": [{\"wait\": 0.4}, \"%s\"]}}]}}}",
            ARENA_MODEL, round % EDITS, leaves[round % EDITS]);
    REQUIRE(fclose(file) == 0);
}

static void *find_user(void *user, const deem_arrival *arrival) {
    world *arena = user;
    for (int i = 0; i < SOLDIERS; i++) {
        if (arena->soldiers[i].agent.id == arrival->agent.id) {
            return &arena->soldiers[i];
        }
        if (arena->missiles[i].agent.id == arrival->agent.id) {
            return &arena->missiles[i];
        }
    }
    fail_test_at(__FILE__, __LINE__, "the reasoner has an agent that the world has forgotten");
}

static void copy_game(game *to, game *from) {
    static unsigned char bytes[1 << 16];
    size_t size = 0;
    REQUIRE_OK(from->ai,
               deem_reasoner_save(from->ai, DEEM_SNAPSHOT_PORTABLE, bytes, sizeof bytes, &size));
    to->world = from->world;
    to->profiles[RED] = from->profiles[RED];
    to->profiles[BLUE] = from->profiles[BLUE];
    deem_binding binding = {DEEM_SIZE(deem_binding), .user = &to->world, .bind_user = find_user};
    REQUIRE_OK(to->ai, deem_reasoner_restore(to->ai, bytes, size, &binding));
}

static uint64_t hash_game(game *match) {
    uint64_t hash = 0;
    REQUIRE_OK(match->ai, deem_reasoner_hash(match->ai, &hash));
    return hash ^ hash_world(&match->world);
}

static void play_round(soak *run, long round) {
    write_model(run, round);
    bool sound = round % EDITS != EDITS - 1;
    REQUIRE(game_reload(run->match) == sound && game_reload(run->twin) == sound);
    run->reloads += sound;
    copy_game(run->twin, run->match);
    play_ticks(run->match, TWIN_TICKS);
    play_ticks(run->twin, TWIN_TICKS);
    REQUIRE_MSG(hash_game(run->twin) == hash_game(run->match), "the twin strays in round %ld",
                round);
    play_ticks(run->match, ROUND_TICKS - TWIN_TICKS);
}

static void note_peaks(soak *run, bool second_half) {
    for (int i = 0; i < 2; i++) {
        size_t *peak = &run->peaks[i][second_half];
        *peak = run->memory[i].live_bytes > *peak ? run->memory[i].live_bytes : *peak;
    }
}

START_TEST(memory_stays_flat_through_deaths_reloads_and_snapshots) {
    const char *asked = getenv("DEEM_SOAK_TICKS");
    long rounds = (asked ? strtol(asked, NULL, 10) : 6000) / ROUND_TICKS;
    static soak run = {.model = "arena-soak-XXXXXX"};
    REQUIRE(close(mkstemp(run.model)) == 0);
    write_model(&run, 0);
    counting_allocator_init(&run.memory[0]);
    counting_allocator_init(&run.memory[1]);
    run.match = load_game(&run.memory[0].allocator, run.model);
    run.twin = load_game(&run.memory[1].allocator, run.model);
    REQUIRE_GAME(run.match, game_start(run.match, 1, "restless", "plain"));
    for (long round = 1; round <= rounds; round++) {
        play_round(&run, round);
        note_peaks(&run, round > rounds / 2);
    }
    REQUIRE(remove(run.model) == 0);

    const world *arena = &run.match->world;
    int deaths = arena->kills[RED] + arena->kills[BLUE];
    printf("# %d ticks, %d deaths, %ld reloads, %ld snapshots\n", arena->tick, deaths, run.reloads,
           rounds);
    REQUIRE(deaths > rounds);
    game_destroy(run.match);
    game_destroy(run.twin);
    for (int i = 0; i < 2; i++) {
        printf("# the %s held at most %zu bytes in the first half, and %zu in the second\n",
               i == 0 ? "match" : "twin", run.peaks[i][0], run.peaks[i][1]);
        fflush(stdout);
        REQUIRE(run.peaks[i][1] <= run.peaks[i][0] + SLACK_BYTES);
        REQUIRE_NO_LEAKS(&run.memory[i]);
    }
}
END_TEST

void add_soak_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "soak");
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, memory_stays_flat_through_deaths_reloads_and_snapshots);
}
