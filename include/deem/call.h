/* What every callback of the game is given.

   Callbacks are of two kinds. Those of think (producers, inputs, is_legal, is_interruptible) only
   read: they may run on several threads at once, deem may skip, share or reorder them, and a call
   from one that would change the reasoner gives DEEM_ERROR_BUSY. Those of act (all the others) run
   one at a time on the thread that called deem, and may create, destroy, order, wake, interrupt and
   query agents. No callback may tick, load, save, restore or destroy the reasoner, or leave by
   longjmp or an exception: catch that inside the callback, and call deem_call_fail(). */
#ifndef DEEM_CALL_H
#define DEEM_CALL_H

#include <deem/blackboard.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Why an action finishes, or an instance ends. Whatever stops one early is an interruption: a
   better winner, a node above it, an order, a load, or the end of its agent (see
   deem_agent_exists()). */
typedef enum deem_reason {
    DEEM_REASON_FAILURE = 0,
    DEEM_REASON_SUCCESS = 1,
    DEEM_REASON_INTERRUPTED = 2,
    DEEM_REASON_ILLEGAL = 3,
    DEEM_REASON_SUSPENDED = 4 /* actions only: a suspended instance has not ended */
} deem_reason;

/* Lent for the length of one callback. Pass on the pointer, never a copy. */
typedef struct deem_call {
    deem_reasoner *reasoner;
    void *user;       /* as registered with the callback */
    void *agent_user; /* as given to deem_agent_create() */
    deem_agent agent;
    uint64_t context_id; /* of the candidate, the instance or the order; 0 in a producer */
    double dt;           /* the seconds of this tick; 0 outside a tick */
    void *state;         /* in an action, its bytes for this place in the tree; else NULL */
    bool resumed;        /* in an action's start: it goes on after a suspension, with its state */
} deem_call;

/* Each reads a parameter, as its namesake deem_blackboard_get_...() does. For a candidate that is
   its context. A leaf looks in its own `args`, then in those of the `do` nodes above it, then in
   the instance. Beneath a context or an instance lie its option's `args`, and then whatever
   deem_call_outer() would read. A string or bytes is lent until the callback returns or changes
   that key. Whole and fractional numbers look alike in a file, so a number in `args` reads as a
   float. If it is whole, and at most 2^53 in size, it also reads as an int and, unless it is
   negative, as an id. */
DEEM_API deem_result deem_call_get_bool(const deem_call *call, deem_key key, bool *value);
DEEM_API deem_result deem_call_get_int(const deem_call *call, deem_key key, int64_t *value);
DEEM_API deem_result deem_call_get_float(const deem_call *call, deem_key key, float *value);
DEEM_API deem_result deem_call_get_id(const deem_call *call, deem_key key, uint64_t *value);
DEEM_API deem_result deem_call_get_vec3(const deem_call *call, deem_key key, deem_vec3 *value);
DEEM_API deem_result deem_call_get_string(const deem_call *call, deem_key key, const char **value);
DEEM_API deem_result deem_call_get_bytes(const deem_call *call, deem_key key, const void **value,
                                         size_t *size);
DEEM_API deem_result deem_call_get_pointer(const deem_call *call, deem_key key, void **value);

/* The type of the parameter that a read of `key` would find, or DEEM_TYPE_NONE. A whole number in
   `args` is an int. */
DEEM_API deem_type deem_call_type(const deem_call *call, deem_key key);

/* Lists the key of every parameter that the call can read, each once, and returns their count. If
   `capacity` is too small, it returns a greater one that is enough. */
DEEM_API size_t deem_call_keys(const deem_call *call, deem_key *keys, size_t capacity);

/* The name of the instance's option, lent until the next load. NULL in a callback that has no
   instance, for an order, and for an instance that a restore ends. */
DEEM_API const char *deem_call_option(const deem_call *call);

/* The instance's parameters, for a leaf to leave values for later ones. deem owns the board, which
   lives until the instance has ended; it may move once, as produce_instance returns. NULL in a
   callback that has no instance or only reads. */
DEEM_API deem_blackboard *deem_call_parameters(const deem_call *call);

/* In a callback under a `decide` node, the call of the enclosing instance, as a leaf in that node's
   place would get it; under best(), that of the candidate that asks. Else NULL. It is lent for the
   callback, and its `user` and `state` mean nothing. */
DEEM_API const deem_call *deem_call_outer(const deem_call *call);

/* Draws evenly from 0 up to but not including 1, from the agent's own random stream, which
   snapshots keep. A callback that only reads gets DEEM_ERROR_BUSY, and no draw is made. */
DEEM_API deem_result deem_call_random(const deem_call *call, double *value);

/* Reports that the callback has failed, with a message that is copied and may be cut short. If the
   agent was deciding, it skips that decision. Otherwise what the callback returns still counts, so
   return DEEM_FAILURE, false or a NaN. The tick or the query gives DEEM_ERROR_CALLBACK, with the
   first such message in its text; outside both, the log hears it. Allowed in any callback.

   An input that is not costly is read for many agents at once, some of whom may not need it. So if
   it fails, who skips a decision can depend on the number of threads. */
DEEM_API void deem_call_fail(const deem_call *call, const char *message);

#ifdef __cplusplus
}
#endif

#endif
