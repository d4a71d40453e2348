/* Restores any bytes into the scene, after giving them the right length and checksum. A refusal
   must change nothing, and whatever is accepted must play on, save and restore.

   The seeds are snapshots of the scene. When its trees change, write them again by running this
   with SNAPSHOT_SEEDS set to their folder. */
#include "cross/scene.h"
#include "snapshot/format.h"
#include <stdio.h>
#include <stdlib.h>

enum {
    FLAGS_OFFSET = 12,
    RESIDENTS = 2,
    SEED_COUNT = 6
};

typedef struct saved_bytes {
    unsigned char *bytes;
    size_t size;
} saved_bytes;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The last byte of an input, which sealing overwrites, picks the model. */
static const char *const models[] = {SOURCE_FOLDER "/tests/cross/scene.json",
                                     SOURCE_FOLDER "/tests/cross/jobs.json"};
static scene games[2];
static saved_bytes at_first[2];
static scene *game;

static void insist(bool promise, const char *what) {
    if (!promise) {
        (void)fprintf(stderr, "broken promise: %s (last error: %s)\n", what,
                      deem_error_text(game->reasoner));
        abort();
    }
}

/* Of the whole reasoner if the agent's id is 0. */
static deem_result save_into(deem_agent agent, saved_bytes *saved) {
    const deem_snapshot_scope scope = DEEM_SNAPSHOT_PORTABLE;
    return agent.id
               ? deem_agent_save(game->reasoner, agent, scope, saved->bytes, saved->size,
                                 &saved->size)
               : deem_reasoner_save(game->reasoner, scope, saved->bytes, saved->size, &saved->size);
}

static saved_bytes save(deem_agent agent) {
    saved_bytes saved = {NULL, 0};
    insist(save_into(agent, &saved) == DEEM_OK, "it can be measured");
    saved.bytes = malloc(saved.size);
    insist(save_into(agent, &saved) == DEEM_OK, "it can be saved");
    return saved;
}

static deem_result restore(saved_bytes saved) {
    return deem_reasoner_restore(game->reasoner, saved.bytes, saved.size, &game->binding);
}

static uint64_t hash_of_game(void) {
    uint64_t hash = 0;
    insist(deem_reasoner_hash(game->reasoner, &hash) == DEEM_OK, "it can be hashed");
    return hash;
}

static void play_scene(size_t steps) {
    while (steps-- > 0) {
        scene_step(game);
    }
}

static void write_seed(const char *folder, const char *kind, uint32_t number, deem_agent agent) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s-%d-%u.snapshot", folder, kind, (int)(game - games),
                   (unsigned)number);
    saved_bytes saved = save(agent);
    saved.bytes[saved.size - 1] = (unsigned char)(game - games);
    FILE *file = fopen(path, "wb");
    insist(file && fwrite(saved.bytes, 1, saved.size, file) == saved.size && fclose(file) == 0,
           "a seed can be written");
    free(saved.bytes);
}

static void write_seeds(const char *folder) {
    scene_populate(game, SEED_COUNT);
    for (uint32_t i = 0; i < SEED_COUNT; i++) {
        play_scene(97);
        const deem_agent_slot *actor = deem_agents_at(&game->reasoner->agents, i + 1);
        if (deem_slot_is_alive(actor)) {
            write_seed(folder, "agent", i, actor->agent.handle);
        }
        write_seed(folder, "reasoner", i, (deem_agent){0});
    }
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    const char *seeds = getenv("SNAPSHOT_SEEDS");
    for (size_t i = 0; i < 2; i++) {
        game = &games[i];
        insist(scene_open(game, (deem_config){0}, models[i]), "the scene loads");
        if (seeds) {
            write_seeds(seeds);
        } else {
            scene_populate(game, RESIDENTS);
            play_scene(30);
            at_first[i] = save((deem_agent){0});
        }
    }
    if (seeds) {
        exit(0);
    }
    return 0;
}

static bool restore_forged(const uint8_t *data, size_t size) {
    saved_bytes forged = {memcpy(malloc(size), data, size), size};
    deem_snapshot_seal(forged.bytes, size);
    bool one_agent = forged.bytes[FLAGS_OFFSET] & DEEM_SAVED_ONE_AGENT;
    bool restored = one_agent
                        ? deem_agent_restore(game->reasoner, forged.bytes, size, &game->binding).id
                        : restore(forged) == DEEM_OK;
    free(forged.bytes);
    return restored;
}

static void insist_on_round_trip(void) {
    uint64_t hash = hash_of_game();
    saved_bytes saved = save((deem_agent){0});
    insist(restore(saved) == DEEM_OK, "what was saved can be restored");
    insist(hash_of_game() == hash, "a restore brings back what was saved");
    free(saved.bytes);
}

/* Ending every instance uses the marks that were kept spare, and must release every claim. */
static void insist_on_clean_end(void) {
    const deem_agents *agents = &game->reasoner->agents;
    for (uint32_t slot = 0; slot < agents->slot_count; slot++) {
        deem_agent_destroy(game->reasoner, deem_agents_at(agents, slot)->agent.handle);
    }
    insist(agents->alive == 0 && game->reasoner->claims.count == 0, "nothing is left");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < DEEM_SNAPSHOT_HEADER_SIZE + DEEM_SNAPSHOT_CHECKSUM_SIZE) {
        return 0;
    }
    game = &games[data[size - 1] % 2];
    insist(restore(at_first[game - games]) == DEEM_OK, "the scene can be reset");
    uint64_t before = hash_of_game();
    if (!restore_forged(data, size)) {
        insist(deem_error_code(game->reasoner) == DEEM_ERROR_DATA, "a refusal blames the data");
        insist(hash_of_game() == before, "a refusal changes nothing");
        return 0;
    }
    /* A round trip would mend some faults of the restore, so some runs go without. */
    if (size % 2) {
        insist_on_round_trip();
    }
    play_scene(2);
    deem_tick(game->reasoner, 0.3);
    if (size % 4 < 2) {
        insist_on_round_trip();
    }
    insist_on_clean_end();
    return 0;
}
