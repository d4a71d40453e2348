/* A crowd on random trees, whose every callback may destroy, create, order or interrupt anyone,
   while between ticks the trees are replaced and the crowd is rolled back. Each agent keeps books
   that must balance. */
#include "sketch.h"

enum {
    SEEDS = 80,
    TICKS = 120,
    CROWD = 10,
    MAX_LIVES = 2048,
    MAX_INSTANCES = 1 << 15
};

typedef struct ledger {
    deem_agent agent;
    int open[SKETCH_LEAVES]; /* starts less finishes */
    int instances, orders;   /* begun less ended */
    bool destroyed, gone;
} ledger;

/* An instance of an option. Its index is its parameter "serial". */
typedef struct instance_entry {
    int outer; /* or 0 */
    int open_inners;
    bool open;
} instance_entry;

/* All that goes back with a rollback. */
typedef struct game_state {
    ledger lives[MAX_LIVES];
    size_t life_count;
    ledger *crowd[CROWD];
    instance_entry instances[MAX_INSTANCES];
    int instance_count;
} game_state;

static game_state game;

static struct {
    deem_reasoner *ai;
    counting_allocator memory;
    random_source random;
    bool calm; /* callbacks change nothing */
    bool closing;
    size_t finishes[DEEM_REASON_SUSPENDED + 1];
    size_t inner_ends[DEEM_REASON_SUSPENDED];

    game_state saved_game;
    size_t snapshot_size; /* 0 if there is none */
    unsigned char snapshot[1 << 20];
} chaos;

static ledger *books_of(const deem_call *call) {
    ledger *books = call->agent_user;
    REQUIRE_MSG(!books->gone, "a callback came after the agent was gone");
    return books;
}

static void spawn(ledger **seat) {
    REQUIRE(game.life_count < MAX_LIVES);
    ledger *books = &game.lives[game.life_count++];
    const char *profile = random_chance(&chaos.random, 0.8) ? "p" : NULL;
    *books = (ledger){.agent = deem_agent_create(chaos.ai, profile, books)};
    REQUIRE_MSG(books->agent.id != 0, "%s", deem_error_text(chaos.ai));
    sketch_set_inputs(chaos.ai, books->agent, SKETCH_TREES - 1, true, 0);
    *seat = books;
}

static deem_result change(ledger *books) {
    const char *tree = sketch_tree_names[random_below(&chaos.random, SKETCH_TREES)];
    bool alive = !books->destroyed;
    switch (random_below(&chaos.random, 6)) {
    case 0:
        books->destroyed = true;
        return deem_agent_destroy(chaos.ai, books->agent);
    case 1:
        books->orders += alive;
        return deem_agent_order(chaos.ai, books->agent, deem_behavior_find(chaos.ai, tree), 0,
                                NULL);
    case 2:
        return deem_agent_set_profile(chaos.ai, books->agent, tree[1] == '0' ? NULL : "p");
    case 3:
        return deem_agent_wake(chaos.ai, books->agent);
    default:
        return deem_agent_interrupt(chaos.ai, books->agent);
    }
}

/* Now and then changes an agent: the caller's own, if there is one, as often as any other. */
static void meddle(ledger *own, double probability) {
    if (chaos.calm || !random_chance(&chaos.random, probability)) {
        return;
    }
    ledger **seat = &game.crowd[random_below(&chaos.random, CROWD)];
    if ((*seat)->destroyed && random_chance(&chaos.random, 0.8)) {
        spawn(seat);
    }
    ledger *books = own && random_chance(&chaos.random, 0.5) ? own : *seat;
    deem_result due = books->destroyed ? DEEM_ERROR_STALE : DEEM_OK;
    deem_result result = change(books);
    REQUIRE_MSG(result == due, "%d, not %d: %s", result, due, deem_error_text(chaos.ai));
}

static int *open_count(const deem_call *call) {
    return &books_of(call)->open[(const sketch_leaf *)call->user - sketch_leaves];
}

/* An action that has state keeps in it whether this very place is between start and finish. */
static void require_open(const deem_call *call, bool before, bool after) {
    unsigned char *open = call->state;
    if (open) {
        REQUIRE(*open == before);
        *open = after;
    }
    REQUIRE(!before || *open_count(call) > 0);
    *open_count(call) += after - before;
}

/* 0 for an order, and for NULL. */
static int serial_of(const deem_call *call) {
    int64_t serial = 0;
    deem_call_get_int(call, deem_key_of("serial"), &serial);
    return (int)serial;
}

static void chaotic_start(const deem_call *call) {
    REQUIRE(!books_of(call)->destroyed);
    require_open(call, false, true);
    meddle(books_of(call), 0.03);
}

static deem_status chaotic_update(const deem_call *call) {
    const sketch_leaf *leaf = call->user;
    REQUIRE(!books_of(call)->destroyed);
    if (!leaf->instant && !leaf->bare) {
        require_open(call, true, true);
    }
    meddle(books_of(call), 0.03);
    size_t roll = random_below(&chaos.random, 4);
    return roll < DEEM_RUNNING ? (deem_status)roll : DEEM_RUNNING;
}

static bool chaotic_instant(const deem_call *call) {
    return chaotic_update(call) != DEEM_FAILURE;
}

static void chaotic_finish(const deem_call *call, deem_reason reason) {
    require_open(call, true, false);
    REQUIRE(serial_of(call) == 0 || game.instances[serial_of(call)].open);
    chaos.finishes[reason]++;
    meddle(books_of(call), 0.05);
}

static bool chaotic_produce(const deem_call *call, deem_instance *instance) {
    int serial = game.instance_count + 1;
    REQUIRE(serial < MAX_INSTANCES);
    bool accepted = random_chance(&chaos.random, 0.9) &&
                    deem_blackboard_set_int(deem_instance_parameters(instance),
                                            deem_key_of("serial"), serial) == DEEM_OK;
    if (accepted) {
        int outer = serial_of(deem_call_outer(call));
        game.instances[++game.instance_count] = (instance_entry){.outer = outer, .open = true};
        game.instances[outer].open_inners++;
        books_of(call)->instances++;
    }
    meddle(books_of(call), 0.05);
    return accepted;
}

static bool chaotic_is_legal(const deem_call *call) {
    return books_of(call) && random_chance(&chaos.random, 0.98);
}

static void chaotic_end_instance(const deem_call *call, deem_reason reason) {
    REQUIRE(reason != DEEM_REASON_SUSPENDED && books_of(call)->instances-- > 0);
    instance_entry *ended = &game.instances[serial_of(call)];
    REQUIRE_MSG(ended->open, "an instance ended twice");
    REQUIRE_MSG(ended->open_inners == 0, "an instance ended before one inside it");
    ended->open = false;
    game.instances[ended->outer].open_inners--;
    chaos.inner_ends[reason] += ended->outer != 0;
    meddle(books_of(call), 0.05);
}

static void chaotic_end_order(const deem_call *call, deem_reason reason) {
    REQUIRE(reason != DEEM_REASON_SUSPENDED && books_of(call)->orders-- > 0);
    meddle(books_of(call), 0.1);
}

static void chaotic_end_agent(const deem_call *call) {
    ledger *books = books_of(call);
    REQUIRE(books->destroyed || chaos.closing);
    REQUIRE_MSG(books->instances == 0 && books->orders == 0,
                "%d instances and %d orders never ended", books->instances, books->orders);
    for (size_t i = 0; i < SKETCH_LEAVES; i++) {
        REQUIRE_MSG(books->open[i] == 0, "%s was not finished", sketch_leaves[i].name);
    }
    books->gone = true;
    meddle(books, 0.2);
}

static void load_random_trees(void) {
    sketch trees;
    sketch_draw(&trees, &chaos.random);
    sketch_load_source(&trees, chaos.ai);
}

static void open_chaos(uint64_t seed) {
    counting_allocator_init(&chaos.memory);
    chaos.random.state = seed;
    chaos.calm = chaos.closing = false;
    chaos.snapshot_size = 0;
    game.life_count = 0;
    game.instance_count = 0;
    chaos.ai = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .allocator = &chaos.memory.allocator,
                       .end_order = chaotic_end_order, .end_agent = chaotic_end_agent});
    deem_add_blueprint(chaos.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "job",
                                                   .produce_instance = chaotic_produce,
                                                   .is_legal = chaotic_is_legal,
                                                   .end_instance = chaotic_end_instance});
    sketch_add_leaves(chaos.ai, (sketch_callbacks){chaotic_start, chaotic_update, chaotic_finish,
                                                   chaotic_instant});
    load_random_trees();
    sketch_load_profile(chaos.ai);
    LOAD_JSON(chaos.ai, "{'profiles': {'probe': {'options': ["
                        " {'name': 'hold', 'claim': 'c', 'behavior': {'wait': 9}}]}}}");
    for (size_t i = 0; i < CROWD; i++) {
        spawn(&game.crowd[i]);
    }
}

static void save_or_roll_back(void) {
    if (chaos.snapshot_size == 0) {
        chaos.saved_game = game;
        REQUIRE_OK(chaos.ai,
                   deem_reasoner_save(chaos.ai, DEEM_SNAPSHOT_THIS_PROCESS, chaos.snapshot,
                                      sizeof chaos.snapshot, &chaos.snapshot_size));
        return;
    }
    game = chaos.saved_game;
    deem_binding binding = {DEEM_SIZE(deem_binding), .scope = DEEM_SNAPSHOT_THIS_PROCESS};
    REQUIRE_OK(chaos.ai,
               deem_reasoner_restore(chaos.ai, chaos.snapshot, chaos.snapshot_size, &binding));
    chaos.snapshot_size = 0;
}

static void play_a_tick(void) {
    const ledger *books = game.crowd[random_below(&chaos.random, CROWD)];
    if (!books->destroyed) {
        int pick = (int)random_below(&chaos.random, SKETCH_TREES + 1);
        sketch_set_inputs(chaos.ai, books->agent, pick, random_chance(&chaos.random, 0.5),
                          (int)random_below(&chaos.random, SKETCH_COUNTS));
    }
    if (random_chance(&chaos.random, 0.06)) {
        save_or_roll_back();
    }
    if (random_chance(&chaos.random, 0.03)) {
        load_random_trees();
    }
    meddle(NULL, 0.3);
    REQUIRE_OK(chaos.ai, deem_think(chaos.ai, 0.5));
    meddle(NULL, 0.3);
    REQUIRE_OK(chaos.ai, deem_act(chaos.ai));
    for (size_t i = 0; i < game.life_count; i++) {
        REQUIRE(game.lives[i].gone == game.lives[i].destroyed);
    }
}

/* With everyone else gone, just so many newcomers must find room in the claim. */
static void require_claim_free(void) {
    deem_agent newcomers[SKETCH_CLAIM_AGENTS + 1];
    for (size_t i = 0; i < COUNT_OF(newcomers); i++) {
        spawn(game.crowd);
        newcomers[i] = game.crowd[0]->agent;
        REQUIRE_OK(chaos.ai, deem_agent_set_profile(chaos.ai, newcomers[i], "probe"));
    }
    REQUIRE_OK(chaos.ai, deem_tick(chaos.ai, 1));
    int holders = 0;
    for (size_t i = 0; i < COUNT_OF(newcomers); i++) {
        deem_activity activity = {DEEM_SIZE(deem_activity)};
        REQUIRE_OK(chaos.ai, deem_agent_activity(chaos.ai, newcomers[i], &activity));
        holders += activity.running;
    }
    REQUIRE_MSG(holders == SKETCH_CLAIM_AGENTS, "%d newcomers found room in the claim", holders);
}

static void close_chaos(bool checks_claim) {
    chaos.calm = chaos.closing = true;
    for (size_t i = 0; checks_claim && i < game.life_count; i++) {
        deem_agent_destroy(chaos.ai, game.lives[i].agent);
    }
    if (checks_claim) {
        require_claim_free();
    }
    REQUIRE(deem_reasoner_destroy(chaos.ai) == DEEM_OK);
    for (size_t i = 0; i < game.life_count; i++) {
        REQUIRE(game.lives[i].gone);
    }
    REQUIRE_NO_LEAKS(&chaos.memory);
}

START_TEST(every_start_gets_one_finish_whatever_callbacks_do) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        open_chaos(seed);
        for (int tick = 0; tick < TICKS; tick++) {
            play_a_tick();
        }
        close_chaos(seed % 4 != 0);
    }
    for (size_t reason = 0; reason < COUNT_OF(chaos.finishes); reason++) {
        ck_assert_uint_gt(chaos.finishes[reason], SEEDS);
    }
    for (size_t reason = 0; reason < COUNT_OF(chaos.inner_ends); reason++) {
        ck_assert_uint_gt(chaos.inner_ends[reason], SEEDS);
    }
}
END_TEST

/* Instances come from a pool, so only a crowd that outgrows it finds memory short. */
START_TEST(the_books_balance_when_memory_runs_short) {
    size_t short_ticks = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        open_chaos(seed);
        chaos.calm = true;
        REQUIRE_OK(chaos.ai, deem_tick(chaos.ai, 0.5));
        for (uint64_t i = 0; i < 20 + 3 * seed; i++) {
            spawn(game.crowd);
        }
        chaos.memory.keep_failing = true;
        counting_allocator_fail(&chaos.memory, 1 + seed % 4);
        for (int tick = 0; tick < 12; tick++) {
            deem_result result = deem_tick(chaos.ai, 0.5);
            REQUIRE(result == DEEM_OK || result == DEEM_ERROR_MEMORY);
            short_ticks += result == DEEM_ERROR_MEMORY;
        }
        counting_allocator_fail(&chaos.memory, 0);
        REQUIRE_OK(chaos.ai, deem_tick(chaos.ai, 0.5));
        close_chaos(true);
    }
    ck_assert_uint_gt(short_ticks, SEEDS);
}
END_TEST

void add_chaos_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "chaos");
    tcase_add_test(tests, every_start_gets_one_finish_whatever_callbacks_do);
    tcase_add_test(tests, the_books_balance_when_memory_runs_short);
}
