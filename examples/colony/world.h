/* The things and the people of the village. Nothing here chooses what anyone does. */
#ifndef COLONY_WORLD_H
#define COLONY_WORLD_H

#include <deem/deem.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    NEEDS = 6,
    MOST_THINGS = 64,
    MOST_VILLAGERS = 32,
    NAME_SIZE = 32
};

extern const char *const need_names[NEEDS];

typedef struct thing {
    char name[NAME_SIZE];
    char kind[NAME_SIZE];
    char verb[NAME_SIZE]; /* for the diary: "drinks at" */
    deem_vec3 position;
    float minutes;       /* that one use takes */
    float relief[NEEDS]; /* how much of each need one use takes away */
    float stock;         /* the vegetables of a crop, or the portions on a table */
    int users;           /* at this moment */
} thing;

typedef enum burden {
    EMPTY_HANDED,
    VEGETABLES,
    MEAL
} burden;

/* Needs, traits and the position are kept on the agent's board, where the model reads them. */
typedef struct villager {
    char name[NAME_SIZE];
    deem_agent agent;
    deem_blackboard *board;
    float growth[NEEDS]; /* in an hour */
    burden carrying;
    const thing *bound_for; /* NULL unless walking */
} villager;

typedef struct world {
    thing things[MOST_THINGS];
    villager villagers[MOST_VILLAGERS];
    size_t thing_count, villager_count;
    deem_blackboard *common; /* what everyone knows: the parent of each villager's board */
    int minute;              /* since the first midnight */
    int last_minute;
    int meals_begun, meals_served, portions_eaten;
    FILE *diary;              /* NULL for none */
    const villager *followed; /* the only one in the diary; NULL for everyone */
} world;

/* The id of a context is its thing's or its villager's place, counted from 1. NULL for no such. */
thing *world_thing(world *self, uint64_t id);
villager *world_villager(world *self, uint64_t id);

/* Writes the hour, and the portions on the tables, to the common board. */
deem_result world_publish(world *self);

/* Moves the clock on, and lets every need grow. */
void world_pass_minute(world *self);

/* Writes a line of the diary, such as "07:15 Ada drinks at the well". */
void world_note(const world *self, const villager *who, const char *verb, const thing *object);

deem_vec3 villager_position(const villager *who);
float villager_need(const villager *who, const char *need);

/* A need stays within 0 to 100. */
void villager_change_need(villager *who, const char *need, float change);

float distance_between(deem_vec3 a, deem_vec3 b);

#endif
