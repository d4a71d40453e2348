/* Behaviors: the leaves that the game supplies, and handles of leaves and trees.

   Register a leaf before loading a model that names it. Leaves and trees share one set of names.
   Nothing can be unregistered, so keep callbacks and their `user` alive until the reasoner is
   destroyed. Registering gives DEEM_ERROR_NAME_TAKEN, DEEM_ERROR_ARGUMENT or DEEM_ERROR_MEMORY, or
   DEEM_ERROR_BUSY in any callback but the `resolve` hook. */
#ifndef DEEM_BEHAVIOR_H
#define DEEM_BEHAVIOR_H

#include <deem/call.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum deem_status {
    DEEM_FAILURE = 0,
    DEEM_SUCCESS = 1,
    DEEM_RUNNING = 2
} deem_status;

/* A leaf that may take time. Every start gets exactly one finish, whatever stops it, and updates
   come only between the two. */
typedef struct deem_action {
    size_t size;
    const char *name;
    void *user;
    /* Called once a tick, first in the tick of the start. Anything but a deem_status counts as
       failure, and the tick returns DEEM_ERROR_CALLBACK. Mind that DEEM_OK equals DEEM_FAILURE. */
    deem_status (*update)(const deem_call *call);
    void (*start)(const deem_call *call);                      /* optional */
    void (*finish)(const deem_call *call, deem_reason reason); /* optional */
    /* Bytes at call->state, up to 65,536, for each place where the action is used. They are zeroed
       before each start that does not resume, and aligned for any type of that size. A snapshot
       copies them as they are, so keep pointers out. */
    size_t state_size;
    /* Optional, for an action whose state stands for something of yours, such as a coroutine,
       unless it is all zeroes. It hears when such state goes with no finish to say so: the action
       was suspended and will not resume, or its agent is discarded or replaced by a restore. In
       those last two it only reads. A save that meets such state gives DEEM_ERROR_BUSY. */
    void (*drop)(const deem_call *call);
} deem_action;

/* A leaf that answers at once: a condition, or a one-shot effect. True is success. */
typedef struct deem_instant {
    size_t size;
    const char *name;
    void *user;
    bool (*run)(const deem_call *call);
} deem_instant;

/* Names a leaf or a named tree. It stays good through reloads; the id 0 names none. */
typedef struct deem_behavior {
    uint64_t id;
} deem_behavior;

DEEM_API deem_result deem_add_action(deem_reasoner *reasoner, const deem_action *action);
DEEM_API deem_result deem_add_instant(deem_reasoner *reasoner, const deem_instant *instant);

/* Finds a leaf or a named tree. If there is none, the id is 0 and the error DEEM_ERROR_MISSING.
   Allowed in any callback. */
DEEM_API deem_behavior deem_behavior_find(deem_reasoner *reasoner, const char *name);

#ifdef __cplusplus
}
#endif

#endif
