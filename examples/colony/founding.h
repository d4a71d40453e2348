/* Builds the village from its model. The tree "found_village" is run once, as an order, and its
   leaves turn their arguments into things and villagers. */
#ifndef COLONY_FOUNDING_H
#define COLONY_FOUNDING_H

#include "village.h"

deem_result founding_register(village *self);
bool founding_run(village *self);

/* The `end_order` hook. The game gives no other order. */
void founding_end(const deem_call *call, deem_reason reason);

#endif
