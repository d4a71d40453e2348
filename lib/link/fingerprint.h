/* Hashes of what the parts of a model say, the same in every process and on every target. Each
   takes those of the parts that it points to as they stand, so nothing shared is hashed twice. */
#ifndef DEEM_LINK_FINGERPRINT_H
#define DEEM_LINK_FINGERPRINT_H

#include "model/model.h"

uint64_t deem_fingerprint_shape(const deem_shape *shape);
uint64_t deem_fingerprint_consideration(const deem_consideration *consideration);
uint64_t deem_fingerprint_gates(const deem_gate *gates, size_t count);

/* With `registered`, the kinds and state sizes that the game gave its leaves count too. */
uint64_t deem_fingerprint_nodes(const deem_node *nodes, size_t count, bool registered);

/* 0 for none. */
uint64_t deem_fingerprint_args(const deem_entry *args, size_t count);

/* `gates` is the fingerprint of its gates. */
uint64_t deem_fingerprint_option(const deem_option *option, uint64_t gates);

/* Of its own keys alone. */
uint64_t deem_fingerprint_profile(const deem_profile *profile);

#endif
