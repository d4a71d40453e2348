/* The kinds of tree node. */
#ifndef DEEM_SCHEMA_NODES_H
#define DEEM_SCHEMA_NODES_H

#include <deem/source.h>

/* The public elements that are nodes, as an enum of their own so that a switch can name them all.
   These values feed the hashes of trees, which snapshots and traces store: never change one. */
typedef enum deem_node_kind {
    DEEM_NODE_DO = DEEM_ELEMENT_DO,
    DEEM_NODE_CHECK = DEEM_ELEMENT_CHECK,
    DEEM_NODE_WAIT = DEEM_ELEMENT_WAIT,
    DEEM_NODE_SEQUENCE = DEEM_ELEMENT_SEQUENCE,
    DEEM_NODE_SELECTOR = DEEM_ELEMENT_SELECTOR,
    DEEM_NODE_PARALLEL = DEEM_ELEMENT_PARALLEL,
    DEEM_NODE_TOGETHER = DEEM_ELEMENT_TOGETHER,
    DEEM_NODE_PING_PONG = DEEM_ELEMENT_PING_PONG,
    DEEM_NODE_IF = DEEM_ELEMENT_IF,
    DEEM_NODE_NOT = DEEM_ELEMENT_NOT,
    DEEM_NODE_REPEAT = DEEM_ELEMENT_REPEAT,
    DEEM_NODE_RETRY = DEEM_ELEMENT_RETRY,
    DEEM_NODE_TIMEOUT = DEEM_ELEMENT_TIMEOUT,
    DEEM_NODE_COOLDOWN = DEEM_ELEMENT_COOLDOWN
} deem_node_kind;

/* As a file spells it. */
const char *deem_node_kind_name(deem_node_kind kind);

#endif
