/* What soldiers know. A squad shares what its members see and hear, and forgets it after a while;
   decisions rest on that, and not on where the enemy really is. */
#ifndef ARENA_PERCEPTION_H
#define ARENA_PERCEPTION_H

#include "world.h"

/* Registers the costly inputs "line_of_sight" and "watchers". */
deem_result perception_register(deem_reasoner *ai, world *arena);

/* Spots enemies, and writes what `agent.KEY` reads on each soldier's blackboard. */
deem_result perception_update(deem_reasoner *ai, world *arena);

/* Whether the other side knows of this soldier. */
bool is_known(const world *arena, const soldier *who);

/* The enemy that `side` believes to be nearest to a cell, or NULL if it knows of none. */
const soldier *nearest_enemy(const world *arena, int side, cell at);

/* From a cell to that enemy; infinite if there is none. */
float enemy_distance(const world *arena, int side, cell at);

/* From a cell to the nearest other living soldier of the squad; infinite if there is none. */
float ally_distance(const world *arena, const soldier *who, cell at);

/* The share of the known enemies within range from whom a cell is sheltered; 0 if none is. */
float shelter(const world *arena, int side, cell at);

/* Every context has a "place": where to walk to, or to look at. */
void context_set_place(deem_context *context, const world *arena, cell at);

/* For a callback whose `user` is the world. */
bool call_get_place(const deem_call *call, cell *at);

#endif
