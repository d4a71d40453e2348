/* What there is to choose from: the things of a kind, and the people who are passing by. */
#ifndef COLONY_BLUEPRINTS_H
#define COLONY_BLUEPRINTS_H

#include "world.h"

deem_result blueprints_register(deem_reasoner *ai, world *place);

/* The name of the thing or the villager that a context stands for, or NULL. */
const char *blueprints_name_context(world *place, const char *blueprint, uint64_t id);

#endif
