/* What executor.c does for the nodes of nodes.c. */
#ifndef DEEM_TREE_STEPS_H
#define DEEM_TREE_STEPS_H

#include "tree/executor.h"

deem_status deem_tick_child(deem_run *run, const deem_strand *child, unsigned char *state);

void deem_stop_children(deem_run *run, deem_strands children, unsigned char *state,
                        deem_reason reason);

/* Most ticks go through these nodes, so they are written beside the loop that they inline. */
deem_tick_function deem_tick_instant, deem_tick_action, deem_tick_together, deem_tick_reactive;

#endif
