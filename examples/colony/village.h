/* The world and its reasoner, joined. Start reading here. */
#ifndef COLONY_VILLAGE_H
#define COLONY_VILLAGE_H

#include "world.h"

typedef struct village {
    deem_reasoner *ai;
    world world;
    char fault[2048];  /* why the last call gave false */
    char warning[512]; /* the last thing that deem logged, such as a missing input */
} village;

/* NULL if memory is short. A NULL allocator means malloc. The same seed and model give the same
   day. */
village *village_create(const deem_allocator *allocator, uint64_t seed);
void village_destroy(village *self);

/* Loads the model, and builds and peoples the village that it describes. Call it once. */
bool village_load(village *self, const char *model_path);

/* Plays one minute. It can go on past the end of the day, into the next. */
bool village_tick(village *self);
bool village_day_is_over(const village *self);

/* Whether a call of deem went well. If not, its error goes into `fault`. */
bool village_succeeds(village *self, deem_result result);

#endif
