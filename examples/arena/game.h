/* The world and its reasoner, joined. Start reading here. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "blueprints.h"
#include "world.h"

typedef struct game {
    deem_reasoner *ai;
    world world;
    const char *profiles[2]; /* of red and blue; borrowed */
    uint64_t seed;
    char fault[2048];  /* why the last call gave false */
    char warning[512]; /* the last thing that deem logged, such as a missing input */

    map ground;
    rules_reader reader;
    char context_name[CONTEXT_NAME_SIZE];
    char missile_name[32];
} game;

/* NULL if memory is short. A NULL allocator means malloc. */
game *game_create(const deem_allocator *allocator);
void game_destroy(game *self);

bool game_load(game *self, const char *model_path);

/* Loads whatever has been edited. A fault leaves the old model or the old rules in force, and stays
   in `fault` until it is mended. Returns whether the model was replaced. */
bool game_reload(game *self);

/* Begins a match, in place of any other. The same seed and model give the same match. */
bool game_start(game *self, uint64_t seed, const char *red, const char *blue);
bool game_tick(game *self);

/* Whether a call of deem went well. If not, its error goes into `fault`. */
bool game_succeeds(game *self, deem_result result);

/* RED, BLUE, or NOBODY while the kills are level. */
int game_leader(const game *self);

#endif
