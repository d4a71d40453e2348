#include "needs.h"
#include <stdlib.h>

enum {
    AGENTS = 100000,
    TICKS = 4,
    /* Each is the sum of the winners' indices in a round's last tick. */
    STILL_CHECKSUM = 260292,
    MOVING_CHECKSUM = 259613
};

typedef enum needs_source {
    FROM_COLUMNS,
    FROM_FUNCTIONS,
    FROM_BOARDS
} needs_source;

typedef struct needs_setup {
    needs_source source;
    bool one_at_a_time;
    bool moving; /* every input is new in every tick; not for boards */
} needs_setup;

static const char *const input_names[NEEDS_INPUTS] = {"hunger",  "thirst", "fatigue",
                                                      "boredom", "fear",   "cold"};

typedef struct needs_world {
    needs_setup setup;
    needs_option options[NEEDS_OPTIONS];
    size_t places[NEEDS_INPUTS]; /* an input's user pointer is to its own index here */
    float inputs[AGENTS * NEEDS_INPUTS];
    uint32_t winners[AGENTS];
} needs_world;

typedef struct needs_library {
    deem_reasoner *reasoner;
    deem_agent *agents;
    needs_world *world;
} needs_library;

static void set_inputs(needs_world *world, size_t frame) {
    for (size_t i = 0; i < COUNT_OF(world->inputs); i++) {
        world->inputs[i] = bench_unit(frame * COUNT_OF(world->inputs) + i + 1);
    }
}

static needs_world *create_world(needs_setup setup) {
    needs_world *world = bench_zeroed(1, sizeof *world);
    world->setup = setup;
    for (size_t i = 0; i < NEEDS_OPTIONS; i++) {
        world->options[i] = (needs_option){.line_input = i % NEEDS_INPUTS,
                                           .power_input = (i + 1) % NEEDS_INPUTS,
                                           .logistic_input = (i + 3) % NEEDS_INPUTS,
                                           .line_slope = -0.9F,
                                           .line_shift = 1,
                                           .power = (float)(13 + 2 * i) / 10,
                                           .steepness = (float)(5 + i) / 10};
    }
    for (size_t i = 0; i < NEEDS_INPUTS; i++) {
        world->places[i] = i;
    }
    set_inputs(world, 0);
    return world;
}

/* Returns the seconds that one tick of one agent took. */
static double time_ticks(needs_world *world, void (*tick)(void *state), void *state) {
    double seconds = 0;
    for (size_t frame = 1; frame <= TICKS; frame++) {
        if (world->setup.moving) {
            set_inputs(world, frame);
        }
        double start = bench_now();
        tick(state);
        seconds += bench_since(start);
    }
    return seconds / (TICKS * AGENTS);
}

static void tick_baseline(void *state) {
    needs_world *world = state;
    needs_choose(world->options, world->inputs, AGENTS, world->winners);
}

static bench_round play_baseline(void *state) {
    needs_world *world = state;
    bench_round round = {.seconds = time_ticks(world, tick_baseline, world)};
    for (size_t i = 0; i < AGENTS; i++) {
        round.checksum += world->winners[i];
    }
    return round;
}

static void tick_library(void *state) {
    const needs_library *library = state;
    deem_reasoner *reasoner = library->reasoner;
    if (!library->world->setup.one_at_a_time) {
        bench_require(reasoner, deem_tick(reasoner, 1 / 60.0));
        return;
    }
    for (size_t i = 0; i < AGENTS; i++) {
        bench_require(reasoner, deem_tick_agents(reasoner, &library->agents[i], 1, 1 / 60.0));
    }
}

static bench_round play_library(void *state) {
    const needs_library *library = state;
    bench_round round = {.seconds = time_ticks(library->world, tick_library, state)};
    for (size_t i = 0; i < AGENTS; i++) {
        deem_activity activity = bench_activity(library->reasoner, library->agents[i]);
        round.checksum += (uint64_t)(activity.option[0] - '0');
    }
    return round;
}

static void read_column(const deem_column *column, float *values) {
    size_t place = *(const size_t *)column->user;
    for (size_t i = 0; i < column->count; i++) {
        values[i] = ((const float *)column->agent_users[i])[place];
    }
}

static float read_one(const deem_call *call) {
    return ((const float *)call->agent_user)[*(const size_t *)call->user];
}

static void add_inputs(deem_reasoner *reasoner, needs_world *world, needs_source source) {
    for (size_t i = 0; i < NEEDS_INPUTS; i++) {
        const deem_input input = {DEEM_SIZE(deem_input),
                                  .name = input_names[i],
                                  .user = &world->places[i],
                                  .read = source == FROM_FUNCTIONS ? read_one : NULL,
                                  .read_column = source == FROM_COLUMNS ? read_column : NULL,
                                  .per_agent = true};
        bench_require(reasoner, deem_add_input(reasoner, &input));
    }
}

static void fill_boards(const needs_library *library, const needs_world *world) {
    for (size_t agent = 0; agent < AGENTS; agent++) {
        deem_blackboard *board = deem_agent_blackboard(library->reasoner, library->agents[agent]);
        for (size_t i = 0; i < NEEDS_INPUTS; i++) {
            float value = world->inputs[agent * NEEDS_INPUTS + i];
            bench_require(library->reasoner,
                          deem_blackboard_set_float(board, deem_key_of(input_names[i]), value));
        }
    }
}

static void load_model(deem_reasoner *reasoner, const needs_world *world, const char *prefix) {
    bench_text text = {0};
    bench_write(&text, "{'profiles': {'villager': {'options': [");
    for (size_t i = 0; i < NEEDS_OPTIONS; i++) {
        const needs_option *option = &world->options[i];
        bench_write(&text, "{'name': '%c', 'behavior': 'idle', 'considerations': [",
                    (char)('0' + i));
        bench_write(
            &text, "{'input': '%s%s', 'curve': {'type': 'linear', 'slope': %g, 'y_shift': %g}},",
            prefix, input_names[option->line_input], option->line_slope, option->line_shift);
        bench_write(&text, "{'input': '%s%s', 'curve': {'type': 'polynomial', 'exponent': %g}},",
                    prefix, input_names[option->power_input], option->power);
        bench_write(&text, "{'input': '%s%s', 'curve': {'type': 'logistic', 'exponent': %g}}]},",
                    prefix, input_names[option->logistic_input], option->steepness);
    }
    bench_write(&text, "]}}}");
    bench_load(reasoner, &text);
}

static needs_library create_library(needs_world *world, deem_instruction_set instructions) {
    needs_source source = world->setup.source;
    needs_library library = {bench_reasoner((deem_config){.instruction_set = instructions}),
                             .world = world};
    if (source != FROM_BOARDS) {
        add_inputs(library.reasoner, world, source);
    }
    load_model(library.reasoner, world, source == FROM_BOARDS ? "agent." : "");
    library.agents = bench_agents(library.reasoner, "villager", world->inputs,
                                  NEEDS_INPUTS * sizeof(float), AGENTS);
    if (source == FROM_BOARDS) {
        fill_boards(&library, world);
    }
    return library;
}

static void play_needs(const bench_options *options, const char *name, needs_setup setup) {
    needs_world *world = create_world(setup);
    bench_contest contest = {.name = name, .unit = "agent"};
    contest.checksum = setup.moving ? MOVING_CHECKSUM : STILL_CHECKSUM;
    bench_enter(&contest, (bench_side){"plain loop", NULL, world, play_baseline});
    needs_library libraries[BENCH_MAX_SIDES];
    bench_set sets[BENCH_MAX_SIDES];
    size_t set_count = bench_sets(options, sets);
    for (size_t i = 0; i < set_count; i++) {
        libraries[i] = create_library(world, sets[i].instructions);
        bench_enter(&contest, (bench_side){"deem", sets[i].suffix, &libraries[i], play_library});
    }
    bench_play(options, &contest);
    for (size_t i = 0; i < set_count; i++) {
        deem_reasoner_destroy(libraries[i].reasoner);
        free(libraries[i].agents);
    }
    free(world);
}

void bench_needs_columns(const bench_options *options, const char *name) {
    play_needs(options, name, (needs_setup){.source = FROM_COLUMNS});
}

void bench_needs_moving(const bench_options *options, const char *name) {
    play_needs(options, name, (needs_setup){.source = FROM_COLUMNS, .moving = true});
}

void bench_needs_boards(const bench_options *options, const char *name) {
    play_needs(options, name, (needs_setup){.source = FROM_BOARDS});
}

void bench_needs_single(const bench_options *options, const char *name) {
    play_needs(options, name, (needs_setup){.source = FROM_BOARDS, .one_at_a_time = true});
}

void bench_needs_single_inputs(const bench_options *options, const char *name) {
    play_needs(options, name, (needs_setup){.source = FROM_FUNCTIONS, .one_at_a_time = true});
}
