/* Saving, restoring and hashing squad agents in mid-action. There is no baseline: what counts is
   the share of a frame. */
#include "squad.h"
#include <stdio.h>
#include <stdlib.h>

enum {
    SAVED_SOLDIERS = 1000,
    FRAMES_BEFORE = 10,
    CALLS_PER_ROUND = 50,
    SNAPSHOT_ROOM = 1 << 18
};

typedef struct saved_squad {
    deem_reasoner *reasoner;
    squad_soldier soldiers[SAVED_SOLDIERS];
    uint64_t hash;
    size_t size;
    unsigned char snapshot[SNAPSHOT_ROOM];
} saved_squad;

static void *bind_soldier(void *user, const deem_arrival *arrival) {
    int64_t number = 0;
    deem_blackboard_get_int(arrival->board, deem_key_of("number"), &number);
    return &((saved_squad *)user)->soldiers[number];
}

static deem_result save_squad(saved_squad *squad) {
    return deem_reasoner_save(squad->reasoner, DEEM_SNAPSHOT_PORTABLE, squad->snapshot,
                              sizeof squad->snapshot, &squad->size);
}

static deem_result restore_squad(saved_squad *squad) {
    deem_binding binding = {DEEM_SIZE(deem_binding), .user = squad, .bind_user = bind_soldier};
    return deem_reasoner_restore(squad->reasoner, squad->snapshot, squad->size, &binding);
}

static deem_result hash_squad(saved_squad *squad) {
    return deem_reasoner_hash(squad->reasoner, &squad->hash);
}

/* Each agent's board says which soldier it is, as a game's would. */
static saved_squad *muster_squad(void) {
    saved_squad *squad = bench_zeroed(1, sizeof *squad);
    deem_reasoner *reasoner = squad->reasoner = squad_reasoner(false, NULL);
    deem_behavior tree = deem_behavior_find(reasoner, "squad");
    for (int i = 0; i < SAVED_SOLDIERS; i++) {
        deem_agent agent = deem_agent_create(reasoner, NULL, &squad->soldiers[i]);
        deem_blackboard *board = deem_agent_blackboard(reasoner, agent);
        bench_require(reasoner, deem_blackboard_set_int(board, deem_key_of("number"), i));
        bench_require(reasoner, deem_agent_order(reasoner, agent, tree, 0, NULL));
    }
    for (uint32_t frame = 0; frame < FRAMES_BEFORE; frame++) {
        for (uint32_t i = 0; i < SAVED_SOLDIERS; i++) {
            squad->soldiers[i].senses = bench_mix(i * 65536 + frame + 1);
        }
        bench_require(reasoner, deem_tick(reasoner, 1 / 60.0));
    }
    return squad;
}

static void time_squad_call(const bench_options *options, const char *name, const char *suffix,
                            saved_squad *squad, deem_result (*call)(saved_squad *squad)) {
    double times[BENCH_MAX_ROUNDS + 1];
    for (size_t round = 0; round <= options->rounds; round++) {
        double start = bench_now();
        for (int i = 0; i < CALLS_PER_ROUND; i++) {
            bench_require(squad->reasoner, call(squad));
        }
        times[round] = bench_since(start) / CALLS_PER_ROUND;
    }
    double seconds = bench_median(times + 1, NULL, options->rounds);
    printf("%s-%s %.1f  microseconds for %d squad agents, %.2f%% of a 60 Hz frame\n", name, suffix,
           seconds * 1e6, SAVED_SOLDIERS, seconds * 60 * 100);
}

void bench_snapshot(const bench_options *options, const char *name) {
    saved_squad *squad = muster_squad();
    bench_require(squad->reasoner, hash_squad(squad));
    uint64_t before = squad->hash;
    time_squad_call(options, name, "save", squad, save_squad);
    time_squad_call(options, name, "restore", squad, restore_squad);
    time_squad_call(options, name, "hash", squad, hash_squad);
    if (squad->hash != before) {
        bench_fail(name, "the restored agents have another hash");
    }
    printf("%s-bytes %zu  for %d squad agents\n", name, squad->size, SAVED_SOLDIERS);
    deem_reasoner_destroy(squad->reasoner);
    free(squad);
}
