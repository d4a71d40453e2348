/* What a villager can do. Each leaf acts on the thing or the person that its context stands for,
   and takes its numbers from the model. */
#ifndef COLONY_LEAVES_H
#define COLONY_LEAVES_H

#include "world.h"

deem_result leaves_register(deem_reasoner *ai, world *place);

#endif
