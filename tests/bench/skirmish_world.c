/* The numbers of the skirmish workload, which all come from bench_mix(). */
#include "skirmish.h"

/* Moves in a straight line to a new random value every second. */
static float wave(uint32_t number, uint32_t tick) {
    uint32_t time = tick + number % 64;
    uint32_t second = 64 * number + time / 64;
    uint32_t along = time % 64;
    uint32_t from = bench_mix(second) >> 8;
    uint32_t to = bench_mix(second + 1) >> 8;
    return (float)((from * (64 - along) + to * along) >> 6) * 0x1p-24F;
}

void skirmish_set_world(skirmish_world *world, uint32_t tick) {
    static const uint32_t most_seen[SKIRMISH_KINDS] = {SKIRMISH_MOST_SEEN, 10, 10};
    world->tick = tick;
    for (uint32_t a = 0; a < SKIRMISH_AGENTS; a++) {
        skirmish_agent *agent = &world->agents[a];
        agent->number = a;
        for (uint32_t i = 0; i < SKIRMISH_STATS; i++) {
            agent->stats[i] = wave(16 * a + i + 1, tick);
        }
        for (uint32_t kind = 0; kind < SKIRMISH_KINDS; kind++) {
            uint32_t second = 64 * (4 * a + kind) + (tick + a % 64) / 64;
            agent->seen[kind] = bench_mix(3 * SKIRMISH_SALT + second) % (most_seen[kind] + 1);
        }
    }
    for (uint32_t n = 0; n < SKIRMISH_THINGS; n++) {
        skirmish_thing *thing = &world->things[n];
        for (uint32_t i = 0; i < SKIRMISH_TRAITS; i++) {
            thing->traits[i] = wave(4096 + 8 * n + i, tick);
        }
        thing->x = wave(4096 + 8 * n + 3, tick);
        thing->y = wave(4096 + 8 * n + 4, tick);
        thing->alive = bench_mix(2 * SKIRMISH_SALT + 64 * n + (tick + n % 64) / 64) % 8 != 0;
    }
}

/* The option's consideration number `place`, of the input given. */
static skirmish_consideration consider(uint32_t seed, uint32_t place, uint32_t input) {
    return (skirmish_consideration){(uint8_t)input,
                                    (uint8_t)(bench_mix(seed + 8 + place) % SKIRMISH_CURVES)};
}

/* Options 0 to 14 have no contexts, 15 to 19 fight, and the rest claim a thing and fetch it. */
static skirmish_option make_option(uint32_t profile, uint32_t index) {
    uint32_t seed = SKIRMISH_SALT + 16 * (32 * profile + index);
    skirmish_option option = {.weight = 0.5F + (float)(bench_mix(seed) % 8) / 8,
                              .cooldown = index % 3 == 0 ? 1 : 0,
                              .gate_stat = (uint8_t)(bench_mix(seed + 1) % SKIRMISH_STATS),
                              .gate_least = 0.25F + (float)(bench_mix(seed + 2) % 4) / 8,
                              .stat_count = index < 15 ? 3 : 1};
    for (uint32_t i = 0; i < option.stat_count; i++) {
        option.of_stats[i] = consider(seed, i, bench_mix(seed + 4 + i) % SKIRMISH_STATS);
    }
    if (index < 15) {
        return option;
    }
    uint32_t trait = bench_mix(seed + 5);
    option.kind = index < 20 ? 0 : index < 23 ? 1 : 2;
    option.needs_sight = index < 18;
    option.scores_path = index == 20 || index == 21 || index == 23;
    option.claims = index >= 20;
    option.context_count = 3;
    option.of_context[0] = consider(seed, 1, trait % SKIRMISH_TRAITS);
    option.of_context[1] = consider(seed, 2, SKIRMISH_DISTANCE);
    option.of_context[2] =
        consider(seed, 3, index < 20 ? SKIRMISH_THREAT : (trait + 1) % SKIRMISH_TRAITS);
    return option;
}

void skirmish_set_model(skirmish_model *model) {
    *model = (skirmish_model){
        .persistence = 0.25F,
        .farthest = 1.5F,
        .path_curve = 1,
        .curves = {
            {SKIRMISH_LINE, .slope = 0.8F, .exponent = 1, .y_shift = 0.2F},
            {SKIRMISH_LINE, .slope = -0.8F, .exponent = 1, .y_shift = 1},
            {SKIRMISH_SQUARE, .slope = 0.9F, .exponent = 2, .y_shift = 0.1F},
            {SKIRMISH_POWER, .slope = 0.9F, .exponent = 1.7F, .y_shift = 0.1F},
            {SKIRMISH_LOGISTIC, .slope = 0.9F, .exponent = 1, .y_shift = 0.1F},
            {SKIRMISH_PIECES, .x = {0, 0.25F, 0.75F, 1}, .y = {0.2F, 1, 0.5F, 0.1F}},
        }};
    for (uint32_t profile = 0; profile < SKIRMISH_PROFILES; profile++) {
        for (uint32_t i = 0; i < SKIRMISH_OPTIONS; i++) {
            model->profiles[profile][i] = make_option(profile, i);
        }
    }
}
