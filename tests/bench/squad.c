/* The baseline decides nothing, so deem's agents have no profile, and run the tree as an order. */
#include "squad.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SOLDIERS = 10000,
    WARM_FRAMES = 10,
    TIMED_FRAMES = 20,
    CHECKSUM = 1698041793 /* of the soldiers' sums, modulo 2^32 */
};

#define BRANCH(name, count)                                                                        \
    { .kind = SQUAD_##name, .children = (count) }
#define LEAF(number, name, bits)                                                                   \
    { .kind = SQUAD_##name, .id = (number), .mask = (bits) }

/* clang-format off */
static const squad_node tree[] = {
    BRANCH(TOGETHER, 3),
        BRANCH(SEQUENCE, 4),
            LEAF(2, SUCCEED, 0), LEAF(3, IF_ANY, 1),
            BRANCH(NOT, 1), LEAF(5, IF_NONE, 6),
            LEAF(6, SUCCEED, 0),
        BRANCH(SELECTOR, 3),
            BRANCH(SEQUENCE, 2),
                LEAF(9, IF_NONE, 6),
                BRANCH(SELECTOR, 2),
                    BRANCH(SEQUENCE, 3), LEAF(12, IF_ANY, 24), LEAF(13, WORK, 0), LEAF(14, SUCCEED, 0),
                    BRANCH(SEQUENCE, 1), LEAF(16, SUCCEED, 0),
            BRANCH(SEQUENCE, 3),
                LEAF(18, IF_ANY, 96), LEAF(19, SUCCEED, 0),
                BRANCH(SELECTOR, 3),
                    BRANCH(SEQUENCE, 2), LEAF(22, IF_NONE, 384), LEAF(23, WORK, 0),
                    BRANCH(SEQUENCE, 2), LEAF(25, IF_ANY, 512), LEAF(26, SUCCEED, 0),
                    BRANCH(SEQUENCE, 2), LEAF(28, IF_ANY, 1024), LEAF(29, SUCCEED, 0),
            BRANCH(SEQUENCE, 1), LEAF(31, WORK, 0),
        LEAF(32, SUCCEED, 0),
};
/* clang-format on */

typedef struct squad_world {
    squad_soldier soldiers[SOLDIERS];
    void (*tick_by_hand)(squad_soldier *soldiers, size_t count);
    deem_reasoner *reasoner; /* NULL for the baseline */
    deem_agent *agents;
} squad_world;

static bool run_succeed(const deem_call *call) {
    squad_note(call->agent_user, ((const squad_node *)call->user)->id);
    return true;
}

static bool run_if_any(const deem_call *call) {
    const squad_node *leaf = call->user;
    return squad_senses_any(call->agent_user, leaf->id, leaf->mask);
}

static bool run_if_none(const deem_call *call) {
    return !run_if_any(call);
}

static deem_status update_work(const deem_call *call) {
    return squad_work(call->agent_user, ((const squad_node *)call->user)->id);
}

static void start_work(const deem_call *call) {
    squad_note(call->agent_user, SQUAD_START + ((const squad_node *)call->user)->id);
}

static void finish_work(const deem_call *call, deem_reason reason) {
    (void)reason;
    squad_note(call->agent_user, SQUAD_FINISH + ((const squad_node *)call->user)->id);
}

static deem_result add_leaf(deem_reasoner *reasoner, const squad_node *leaf, bool reactive) {
    char name[16];
    snprintf(name, sizeof name, "leaf%d", leaf->id);
    if (leaf->kind == SQUAD_WORK) {
        return deem_add_action(reasoner, &(deem_action){DEEM_SIZE(deem_action), .name = name,
                                                        .user = (void *)leaf, .update = update_work,
                                                        .start = reactive ? start_work : NULL,
                                                        .finish = reactive ? finish_work : NULL});
    }
    deem_instant instant = {DEEM_SIZE(deem_instant), .name = name, .user = (void *)leaf};
    instant.run = leaf->kind == SQUAD_IF_ANY    ? run_if_any
                  : leaf->kind == SQUAD_IF_NONE ? run_if_none
                                                : run_succeed;
    return deem_add_instant(reasoner, &instant);
}

/* Writes a node and registers its leaves. Returns the node that follows its last descendant. */
static const squad_node *describe(deem_reasoner *reasoner, bench_text *text, const squad_node *node,
                                  bool reactive) {
    static const char *const openings[] = {"'together': [", "'sequence': [", "'selector': [",
                                           "'not': "};
    if (node->children == 0) {
        bench_require(reasoner, add_leaf(reasoner, node, reactive));
        bench_write(text, "'leaf%d',", node->id);
        return node + 1;
    }
    bool reacts = reactive && (node->kind == SQUAD_SEQUENCE || node->kind == SQUAD_SELECTOR);
    bench_write(text, "{%s%s", reacts ? "'reactive': true, " : "", openings[node->kind]);
    const squad_node *next = node + 1;
    for (size_t i = 0; i < node->children; i++) {
        next = describe(reasoner, text, next, reactive);
    }
    bench_write(text, "%s},", node->kind == SQUAD_NOT ? "" : "]");
    return next;
}

deem_reasoner *squad_reasoner(bool reactive, const deem_allocator *allocator) {
    deem_reasoner *reasoner = bench_reasoner((deem_config){.allocator = allocator});
    bench_text text = {0};
    bench_write(&text, "{'trees': {'squad': ");
    describe(reasoner, &text, tree, reactive);
    bench_write(&text, "}}");
    bench_load(reasoner, &text);
    return reasoner;
}

static squad_world *create_library(bool reactive, const deem_allocator *allocator) {
    squad_world *world = bench_zeroed(1, sizeof *world);
    world->reasoner = squad_reasoner(reactive, allocator);
    world->agents =
        bench_agents(world->reasoner, NULL, world->soldiers, sizeof(squad_soldier), SOLDIERS);
    return world;
}

static squad_world *create_baseline(bool reactive) {
    squad_world *world = bench_zeroed(1, sizeof *world);
    world->tick_by_hand = reactive ? squad_react_by_hand : squad_tick_by_hand;
    return world;
}

static void destroy_world(squad_world *world) {
    deem_reasoner_destroy(world->reasoner);
    free(world->agents);
    free(world);
}

static void restart(squad_world *world) {
    deem_reasoner *reasoner = world->reasoner;
    for (size_t i = 0; i < SOLDIERS && reasoner; i++) {
        deem_behavior squad = deem_behavior_find(reasoner, "squad");
        bench_require(reasoner, deem_agent_order(reasoner, world->agents[i], squad, 0, NULL));
    }
    memset(world->soldiers, 0, sizeof world->soldiers);
}

/* Returns the seconds that the tick took. */
static double play_frame(squad_world *world, uint32_t frame) {
    for (uint32_t i = 0; i < SOLDIERS; i++) {
        world->soldiers[i].senses = bench_mix(i * 65536 + frame + 1);
    }
    double start = bench_now();
    if (world->reasoner) {
        bench_require(world->reasoner, deem_tick(world->reasoner, 1 / 60.0));
    } else {
        world->tick_by_hand(world->soldiers, SOLDIERS);
    }
    return bench_since(start);
}

static bench_round play_round(void *state) {
    squad_world *world = state;
    restart(world);
    double seconds = 0;
    for (uint32_t frame = 0; frame < WARM_FRAMES + TIMED_FRAMES; frame++) {
        double taken = play_frame(world, frame);
        seconds += frame < WARM_FRAMES ? 0 : taken;
    }
    uint32_t checksum = 0;
    for (size_t i = 0; i < SOLDIERS; i++) {
        checksum += world->soldiers[i].sum;
    }
    return (bench_round){seconds / (TIMED_FRAMES * SOLDIERS), checksum};
}

static void play_squad(const bench_options *options, const char *name, bool reactive) {
    squad_world *baseline = create_baseline(reactive);
    squad_world *library = create_library(reactive, NULL);
    bench_contest contest = {.name = name, .unit = "agent", .checksum = reactive ? 0 : CHECKSUM};
    bench_enter(&contest, (bench_side){"plain ifs", NULL, baseline, play_round});
    bench_enter(&contest, (bench_side){"deem", NULL, library, play_round});
    bench_play(options, &contest);
    destroy_world(library);
    destroy_world(baseline);
}

void bench_squad(const bench_options *options, const char *name) {
    play_squad(options, name, false);
}

void bench_squad_reactive(const bench_options *options, const char *name) {
    play_squad(options, name, true);
}

void bench_squad_bytes(const bench_options *options, const char *name) {
    (void)options;
    bench_memory memory;
    bench_memory_init(&memory);
    squad_world *world = create_library(false, &memory.allocator);
    if (play_round(world).checksum != CHECKSUM) {
        bench_fail(name, "the checksum is wrong");
    }
    printf("%s %.1f  per agent, of all that a reasoner with %d of them holds\n", name,
           (double)memory.live_bytes / SOLDIERS, SOLDIERS);
    destroy_world(world);
}
