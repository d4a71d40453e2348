#include "targets.h"
#include <stdlib.h>

#ifndef __wasm__
#include <pthread.h>
#endif

enum {
    ROUND_INPUTS = TARGETS_FRAMES * TARGETS_AGENTS * TARGETS_EACH * TARGETS_INPUTS,
    FIRST_INPUT = TARGETS_AGENTS * TARGETS_EACH * TARGETS_INPUTS + 1
};

static const targets_curves blueprints[TARGETS_BLUEPRINTS] = {
    {-0.8F, 1, 0.9F, 2, 0.1F, 1, 0, {0, 0.25F, 0.6F, 1}, {0.1F, 0.9F, 0.6F, 0.2F}},
    {0.7F, 0.3F, -0.9F, 3, 1, -0.8F, -0.1F, {0, 0.25F, 0.6F, 1}, {1, 0.7F, 0.3F, 0.1F}},
    {0.9F, 0.1F, 0.8F, 3, 0.2F, 1.2F, 0.1F, {0, 0.25F, 0.6F, 1}, {0.2F, 0.4F, 1, 0.5F}},
    {-0.6F, 0.9F, -0.7F, 2, 1, -0.6F, 0, {0, 0.25F, 0.6F, 1}, {0.3F, 0.2F, 0.7F, 1}},
};

/* Blueprints share a producer's call when they point to the same one of these. */
typedef struct targets_layout {
    deem_key keys[TARGETS_INPUTS];
    size_t targets;
} targets_layout;

typedef struct targets_world {
    targets_setup setup;
    size_t next_input;
    float *inputs;
    uint32_t *winners;
    deem_reasoner *reasoner; /* NULL for the baseline */
    deem_agent *agents;
    targets_layout layouts[TARGETS_BLUEPRINTS];
} targets_world;

static void produce_in_bulk(const deem_call *call, deem_contexts *out) {
    const targets_layout *layout = call->user;
    const float *inputs = call->agent_user;
    deem_contexts_add_many(out, NULL, 0, layout->targets);
    for (size_t i = 0; i < TARGETS_INPUTS; i++) {
        deem_contexts_set_column(out, layout->keys[i], DEEM_TYPE_FLOAT,
                                 inputs + i * layout->targets, sizeof *inputs, layout->targets);
    }
}

static void produce_by_value(const deem_call *call, deem_contexts *out) {
    const targets_layout *layout = call->user;
    const float *inputs = call->agent_user;
    for (size_t target = 0; target < layout->targets; target++) {
        deem_context *context = deem_contexts_add(out, target);
        for (size_t i = 0; i < TARGETS_INPUTS; i++) {
            deem_context_set_float(context, layout->keys[i], inputs[i * layout->targets + target]);
        }
    }
}

static void add_blueprint(targets_world *world, size_t index) {
    targets_producer producer = world->setup.producer;
    world->layouts[index] =
        (targets_layout){{deem_key_of("a"), deem_key_of("b"), deem_key_of("c"), deem_key_of("d")},
                         world->setup.targets};
    const char name[] = {(char)('0' + index), 0};
    const deem_blueprint blueprint = {
        DEEM_SIZE(deem_blueprint), .name = name,
        .user = &world->layouts[producer == TARGETS_UNSHARED ? index : 0],
        .produce_contexts = producer == TARGETS_VALUES ? produce_by_value : produce_in_bulk};
    bench_require(world->reasoner, deem_add_blueprint(world->reasoner, &blueprint));
}

static void write_option(bench_text *text, size_t index) {
    const targets_curves *curves = &blueprints[index];
    bench_write(text, "{'blueprint': '%c', 'behavior': 'idle', 'considerations': [",
                (char)('0' + index));
    bench_write(text,
                "{'input': 'context.a', 'curve': {'type': 'linear', 'slope': %g, 'y_shift': %g}},",
                curves->line_slope, curves->line_shift);
    bench_write(text,
                "{'input': 'context.b',"
                " 'curve': {'type': 'polynomial', 'slope': %g, 'exponent': %d, 'y_shift': %g}},",
                curves->power_slope, curves->power, curves->power_shift);
    bench_write(text,
                "{'input': 'context.c',"
                " 'curve': {'type': 'logistic', 'exponent': %g, 'x_shift': %g}},",
                curves->steepness, curves->centre_shift);
    bench_write(text, "{'input': 'context.d', 'curve': {'type': 'piecewise', 'points': [");
    for (size_t i = 0; i < TARGETS_POINTS; i++) {
        bench_write(text, "[%g, %g],", curves->x[i], curves->y[i]);
    }
    bench_write(text, "]}}]},");
}

void targets_write_model(bench_text *text) {
    bench_write(text, "{'profiles': {'fighter': {'options': [");
    for (size_t i = 0; i < TARGETS_BLUEPRINTS; i++) {
        write_option(text, i);
    }
    bench_write(text, "]}}}");
}

static size_t frame_inputs(const targets_world *world) {
    return world->setup.agents * world->setup.targets * TARGETS_INPUTS;
}

static void advance_inputs(targets_world *world) {
    size_t count = frame_inputs(world);
    size_t first = world->next_input;
    for (size_t i = 0; i < count; i++) {
        size_t index = first + i;
        world->inputs[i] =
            bench_unit(FIRST_INPUT + (index < ROUND_INPUTS ? index : index - ROUND_INPUTS));
    }
    /* Where one frame is a whole round, agents trade inputs, lest they all keep their winners. */
    size_t step = count == ROUND_INPUTS ? world->setup.targets * TARGETS_INPUTS : count;
    world->next_input = (first + step) % ROUND_INPUTS;
}

static void choose_for_agents(const targets_world *world, size_t first, size_t end) {
    size_t targets = world->setup.targets;
    targets_choose(blueprints, world->inputs + first * targets * TARGETS_INPUTS, end - first,
                   targets, world->winners + first);
}

#ifdef __wasm__

static void choose_on_two_threads(targets_world *world) {
    (void)world;
    bench_fail("targets", "WebAssembly has no threads");
}

#else

static void *choose_for_second_half(void *state) {
    const targets_world *world = state;
    choose_for_agents(world, world->setup.agents / 2, world->setup.agents);
    return NULL;
}

static void choose_on_two_threads(targets_world *world) {
    pthread_t other;
    if (pthread_create(&other, NULL, choose_for_second_half, world) != 0) {
        bench_fail("targets", "cannot start a thread");
    }
    choose_for_agents(world, 0, world->setup.agents / 2);
    pthread_join(other, NULL);
}

#endif

static double read_clock(const targets_world *world) {
    return world->setup.wall_clock ? bench_wall_clock() : bench_now();
}

/* Each returns the seconds that it took. */
static double tick_baseline(targets_world *world) {
    double start = read_clock(world);
    if (world->setup.config.thread_count == 2) {
        choose_on_two_threads(world);
    } else {
        choose_for_agents(world, 0, world->setup.agents);
    }
    return read_clock(world) - start;
}

static double tick_library(targets_world *world) {
    deem_reasoner *reasoner = world->reasoner;
    bool think_only = world->setup.think_only;
    double start = read_clock(world);
    bench_require(reasoner, (think_only ? deem_think : deem_tick)(reasoner, 1 / 60.0));
    double seconds = read_clock(world) - start;
    if (think_only) {
        bench_require(reasoner, deem_act(reasoner));
    }
    for (size_t i = 0; i < world->setup.agents; i++) {
        deem_activity activity = bench_activity(reasoner, world->agents[i]);
        size_t blueprint = (size_t)(activity.blueprint[0] - '0');
        world->winners[i] = (uint32_t)(blueprint * world->setup.targets + activity.context_id);
    }
    return seconds;
}

static bench_round play_round(void *state) {
    targets_world *world = state;
    size_t frames = ROUND_INPUTS / frame_inputs(world);
    bench_round round = {0};
    for (size_t frame = 0; frame < frames; frame++) {
        advance_inputs(world);
        round.seconds += world->reasoner ? tick_library(world) : tick_baseline(world);
        for (size_t i = 0; i < world->setup.agents; i++) {
            round.checksum += world->winners[i];
        }
    }
    round.seconds /= (double)(frames * world->setup.agents);
    return round;
}

bench_side targets_baseline(targets_setup setup) {
    targets_world *world = bench_zeroed(1, sizeof *world);
    world->setup = setup;
    world->inputs = bench_zeroed(frame_inputs(world), sizeof *world->inputs);
    world->winners = bench_zeroed(setup.agents, sizeof *world->winners);
    return (bench_side){"plain loop", NULL, world, play_round};
}

bench_side targets_library(targets_setup setup, const char *label, const char *suffix) {
    targets_world *world = targets_baseline(setup).state;
    world->reasoner = bench_reasoner(setup.config);
    for (size_t i = 0; i < TARGETS_BLUEPRINTS; i++) {
        add_blueprint(world, i);
    }
    bench_text text = {0};
    targets_write_model(&text);
    bench_load(world->reasoner, &text);
    world->agents = bench_agents(world->reasoner, "fighter", world->inputs,
                                 setup.targets * TARGETS_INPUTS * sizeof(float), setup.agents);
    return (bench_side){label, suffix, world, play_round};
}

void targets_free(bench_side side) {
    targets_world *world = side.state;
    deem_reasoner_destroy(world->reasoner);
    free(world->agents);
    free(world->winners);
    free(world->inputs);
    free(world);
}

void targets_play(const bench_options *options, const bench_contest *contest) {
    bench_play(options, contest);
    for (size_t i = 0; i < contest->side_count; i++) {
        targets_free(contest->sides[i]);
    }
}

static void play_producer(const bench_options *options, const char *name,
                          targets_producer producer) {
    targets_setup setup = {.agents = TARGETS_AGENTS, .targets = TARGETS_EACH, .producer = producer};
    bench_contest contest = {.name = name, .unit = "agent", .checksum = TARGETS_CHECKSUM};
    bench_enter(&contest, targets_baseline(setup));
    bench_set sets[BENCH_MAX_SIDES];
    size_t set_count = bench_sets(options, sets);
    for (size_t i = 0; i < set_count; i++) {
        setup.config.instruction_set = sets[i].instructions;
        bench_enter(&contest, targets_library(setup, "deem", sets[i].suffix));
    }
    targets_play(options, &contest);
}

void bench_targets_bulk(const bench_options *options, const char *name) {
    play_producer(options, name, TARGETS_BULK);
}

void bench_targets_unshared(const bench_options *options, const char *name) {
    play_producer(options, name, TARGETS_UNSHARED);
}

void bench_targets_values(const bench_options *options, const char *name) {
    play_producer(options, name, TARGETS_VALUES);
}
