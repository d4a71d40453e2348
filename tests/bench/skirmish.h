/* The skirmish workload, which has the shape of a game: a few agents of each of several profiles,
   with gates, cooldowns, a claim, costly inputs and a handful of contexts. Both sides share the
   world and the tables of the model that are declared here. */
#ifndef DEEM_BENCH_SKIRMISH_H
#define DEEM_BENCH_SKIRMISH_H

#include "bench.h"
#include <math.h>

enum {
    SKIRMISH_AGENTS = 200,
    SKIRMISH_PROFILES = 10,
    SKIRMISH_OPTIONS = 25, /* of each profile */
    SKIRMISH_TICKS = 640,
    SKIRMISH_TICK_RATE = 64,
    SKIRMISH_STATS = 12,
    SKIRMISH_KINDS = 3,
    SKIRMISH_KIND_SIZE = 256,
    SKIRMISH_THINGS = SKIRMISH_KINDS * SKIRMISH_KIND_SIZE,
    SKIRMISH_MOST_SEEN = 30,
    SKIRMISH_TRAITS = 3,
    SKIRMISH_CURVES = 6,
    SKIRMISH_POINTS = 4,
    SKIRMISH_UPDATES = 48, /* after which an instance succeeds */
    SKIRMISH_SALT = 1 << 24,
    SKIRMISH_CHECKSUM = 723496103 /* of the agents' sums, when all decide in every tick */
};

/* --- The world --- */

typedef struct skirmish_thing {
    float traits[SKIRMISH_TRAITS];
    float x, y;
    bool alive;
} skirmish_thing;

typedef struct skirmish_agent {
    float stats[SKIRMISH_STATS]; /* the first two are its place, and the third its armor */
    uint32_t seen[SKIRMISH_KINDS];
    uint32_t number;
    uint32_t sum; /* a hash of every update so far */
} skirmish_agent;

typedef struct skirmish_world {
    uint32_t tick;
    uint32_t starts; /* of instances, so far */
    skirmish_agent agents[SKIRMISH_AGENTS];
    skirmish_thing things[SKIRMISH_THINGS];
} skirmish_world;

/* Sets all but the sums and the starts, which only the sides change. */
void skirmish_set_world(skirmish_world *world, uint32_t tick);

/* The id of one of the things of a kind that the agent sees. */
static inline uint32_t skirmish_seen(const skirmish_agent *agent, uint32_t kind, uint32_t index) {
    return SKIRMISH_KIND_SIZE * kind + (7 * agent->number + 5 * index) % SKIRMISH_KIND_SIZE;
}

static inline float skirmish_distance(const skirmish_agent *agent, const skirmish_thing *thing) {
    float x = agent->stats[0] - thing->x;
    float y = agent->stats[1] - thing->y;
    return sqrtf(x * x + y * y);
}

static inline float skirmish_threat(const skirmish_agent *agent, const skirmish_thing *thing) {
    return thing->traits[0] * (1 - agent->stats[2]);
}

/* The two costly inputs change twice a second. */
static inline uint32_t skirmish_pair(const skirmish_world *world, const skirmish_agent *agent,
                                     uint32_t id) {
    return 1024 * (256 * (world->tick / 32) + agent->number) + id;
}

static inline bool skirmish_in_sight(const skirmish_world *world, const skirmish_agent *agent,
                                     uint32_t id) {
    return bench_mix(4 * SKIRMISH_SALT + skirmish_pair(world, agent, id)) & 1;
}

static inline float skirmish_path(const skirmish_world *world, const skirmish_agent *agent,
                                  uint32_t id) {
    return bench_unit(5 * SKIRMISH_SALT + skirmish_pair(world, agent, id));
}

/* The only action. `updates` counts those of this instance. Returns whether it has succeeded. */
static inline bool skirmish_update(skirmish_world *world, skirmish_agent *agent, uint32_t option,
                                   uint32_t id, uint32_t *updates) {
    world->starts += *updates == 0;
    agent->sum = agent->sum * 31 + 1024 * option + id + 1;
    return ++*updates == SKIRMISH_UPDATES;
}

/* --- The model --- */

typedef enum skirmish_shape {
    SKIRMISH_LINE,
    SKIRMISH_SQUARE,
    SKIRMISH_POWER,
    SKIRMISH_LOGISTIC,
    SKIRMISH_PIECES
} skirmish_shape;

/* The numbers mean what they do in a model file. */
typedef struct skirmish_curve {
    skirmish_shape shape;
    float slope, exponent, y_shift;
    float x[SKIRMISH_POINTS], y[SKIRMISH_POINTS];
} skirmish_curve;

/* What is scored of a context: one of its traits, or one of these. */
enum {
    SKIRMISH_DISTANCE = SKIRMISH_TRAITS,
    SKIRMISH_THREAT,
    SKIRMISH_CONTEXT_INPUTS
};

typedef struct skirmish_consideration {
    uint8_t input;
    uint8_t curve;
} skirmish_consideration;

typedef struct skirmish_option {
    float weight;
    float cooldown;
    float gate_least;
    uint8_t gate_stat;
    uint8_t stat_count, context_count; /* with no considerations of a context, it has no contexts */
    skirmish_consideration of_stats[3], of_context[3];
    uint8_t kind;
    bool needs_sight, scores_path, claims;
} skirmish_option;

typedef struct skirmish_model {
    float persistence;
    float farthest; /* the distance that is mapped to 0 */
    uint8_t path_curve;
    skirmish_curve curves[SKIRMISH_CURVES];
    skirmish_option profiles[SKIRMISH_PROFILES][SKIRMISH_OPTIONS];
} skirmish_model;

void skirmish_set_model(skirmish_model *model);

/* With `formulas`, the model works out distance and threat. Unless agents are `always_due`, they
   decide only when they are woken. */
void skirmish_write_model(bench_text *text, const skirmish_model *model, bool formulas,
                          bool always_due);

/* --- The hand-written side --- */

typedef struct skirmish_loop skirmish_loop;

/* Both arguments are borrowed. Release it with free(). */
skirmish_loop *skirmish_loop_create(const skirmish_model *model, skirmish_world *world);

/* Makes the agent decide in the next tick. */
void skirmish_loop_wake(skirmish_loop *loop, uint32_t agent);

/* Returns how many decisions it made. */
uint32_t skirmish_loop_tick(skirmish_loop *loop, bool everyone_decides);

#endif
