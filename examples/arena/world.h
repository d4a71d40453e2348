/* Everything that happens in a match. It is plain data, so a copy of it and a snapshot of the
   reasoner are a saved game.

   Agents act one after another, yet nobody gains by going first: a leaf only leaves a wish, such
   as `next` or `wounds`, and world_settle() grants them all at once. */
#ifndef ARENA_WORLD_H
#define ARENA_WORLD_H

#include "keys.h"
#include "map.h"
#include "rules.h"

enum {
    RED = 0,
    BLUE = 1,
    SQUAD = 5,
    SOLDIERS = 2 * SQUAD, /* red's, then blue's */
    FULL_HEALTH = 100,
    TICKS_PER_SECOND = 10,
    LONG_AGO = -1000000, /* the tick of what has never happened */
    NOBODY = -1
};

/* What the other side knows of a soldier. */
typedef struct contact {
    int seen; /* a tick, as all times here are */
    cell at;
    float health;
} contact;

typedef struct soldier {
    deem_agent agent; /* id 0 while dead */
    int number;
    int side;
    uint64_t random;
    cell at;
    float health;
    int loaded, spare, missiles;
    int arrived, died, fired, shot_at;
    int target; /* of the last shot */
    contact known;

    cell next;
    float wounds;
    bool walking, firing, taking;
    int aim; /* at whom, if firing */
} soldier;

typedef struct missile {
    deem_agent agent; /* id 0 unless it is in the air */
    int side;
    cell at;
    int exploded;
} missile;

typedef struct world {
    const map *ground;
    rules rules;
    arena_keys keys;
    int tick;
    int kills[2];
    soldier soldiers[SOLDIERS];
    missile missiles[SOLDIERS]; /* each soldier can have one in the air */
    int taken[MAP_CELLS];       /* when a pickup last was */
    int visited[2][MAP_CELLS];  /* when each side last stood there */
} world;

/* Starts a match, with every soldier due to spawn. */
void world_init(world *self, const map *ground, rules numbers, uint64_t seed);
void world_spawn(world *self, soldier *who);
void world_settle(world *self);
bool world_is_over(const world *self);

/* The seconds since that tick. */
float world_since(const world *self, int tick);
bool world_has_pickup(const world *self, cell at);

bool world_is_occupied(const world *self, cell at);

/* The next cell on a shortest path, by choice one that is free. */
cell world_step(const world *self, const soldier *who, cell goal);

/* Whether `who` could hit `target` from where they both are. It casts a ray. */
bool world_has_shot(const world *self, const soldier *who, const soldier *target);
void world_shoot(world *self, soldier *who, soldier *target);
void world_explode(world *self, missile *shell);

const char *soldier_name(int number);

static inline bool soldier_is_alive(const soldier *who) {
    return who->health > 0;
}

/* The number of the first soldier of a side; the rest of the SQUAD follow. */
static inline int side_first(int side) {
    return side * SQUAD;
}

#endif
