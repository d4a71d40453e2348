/* Agents: the characters of a reasoner, what they are running, and orders.

   A stale handle gives DEEM_ERROR_STALE. Functions that change an agent give DEEM_ERROR_BUSY in a
   callback of think, and are allowed between think and act.

   Destroying, interrupting, ordering and changing profile call the game back. Outside callbacks
   they do so before they return. From a callback of act they are queued, which can give
   DEEM_ERROR_MEMORY, and take effect in turn: once the agent that is acting has had its tick, and
   before the outermost call of deem returns. A callback that one order causes may give the next
   order, and `end_agent` may create and destroy the next agent. After 64 links of such a chain, or
   once it has branched into more than 64 for each agent, ordering and creating give
   DEEM_ERROR_BUSY. */
#ifndef DEEM_AGENT_H
#define DEEM_AGENT_H

#include <deem/behavior.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Creates an agent, at once and in constant time. It first decides in its next tick. With a NULL
   profile it only runs orders. `user` is borrowed until the `end_agent` hook. On failure the id is
   0: DEEM_ERROR_MISSING for an unknown profile, and DEEM_ERROR_MODEL for one with an option that
   has nothing to run. */
DEEM_API deem_agent deem_agent_create(deem_reasoner *reasoner, const char *profile, void *user);

/* Ends all that the agent runs as interrupted, and calls the `end_agent` hook. From this call on it
   gets no start or update and cannot be changed, but its last callbacks can still read it. */
DEEM_API deem_result deem_agent_destroy(deem_reasoner *reasoner, deem_agent agent);

/* Whether the agent was created and has not been destroyed. Allowed in any callback. */
DEEM_API bool deem_agent_exists(const deem_reasoner *reasoner, deem_agent agent);

/* Steps through the agents that exist, and returns false at the end. Allowed in any callback.
       for (size_t cursor = 0; deem_agent_next(reasoner, &cursor, &agent);) ...
   You may destroy agents as you go. One that you create may or may not be met. */
DEEM_API bool deem_agent_next(const deem_reasoner *reasoner, size_t *cursor, deem_agent *agent);

/* The agent's user pointer, or NULL for a stale handle. Allowed in any callback. */
DEEM_API void *deem_agent_user(const deem_reasoner *reasoner, deem_agent agent);

/* The board that `agent.KEY` reads, or NULL on failure. deem owns it, and it stays at this address
   for as long as the agent exists, through a rollback too. Allowed in any callback. */
DEEM_API deem_blackboard *deem_agent_blackboard(deem_reasoner *reasoner, deem_agent agent);

/* Gives the agent another profile, or none, and wakes it. Its running and suspended instances end
   as interrupted; an order goes on. The profile that it already has changes nothing. Fails as
   deem_agent_create() does. */
DEEM_API deem_result deem_agent_set_profile(deem_reasoner *reasoner, deem_agent agent,
                                            const char *profile);

/* Restarts the agent's random stream, and sets its offset within an interval; consecutive seeds
   spread evenly. By default both follow from how many agents were created before it, and the stream
   from the reasoner's seed too. */
DEEM_API deem_result deem_agent_set_seed(deem_reasoner *reasoner, deem_agent agent, uint64_t seed);

/* Makes the agent decide in its next think, whatever its interval. Under a budget it goes before
   those that were not woken. */
DEEM_API deem_result deem_agent_wake(deem_reasoner *reasoner, deem_agent agent);

/* Ends every rest of the agent at once: those of options, groups, candidates and `cooldown` nodes.
   Its counts of failures in a row begin again. It wakes nobody, and leaves time.since_ended alone.
 */
DEEM_API deem_result deem_agent_clear_cooldowns(deem_reasoner *reasoner, deem_agent agent);

/* Ends the running instance or order, if any, as interrupted, and wakes the agent. */
DEEM_API deem_result deem_agent_interrupt(deem_reasoner *reasoner, deem_agent agent);

/* Displaces whatever is running, as a winner would, and runs `behavior` from the agent's next act
   to its end before the agent decides again. `parameters` may be NULL; its own values are copied at
   once. Callbacks see `order_id` as call->context_id, and the `end_order` hook hears how it ended.
   It fails, and then gets no `end_order`, with DEEM_ERROR_MEMORY, or DEEM_ERROR_MISSING if the
   model has no such behavior. */
DEEM_API deem_result deem_agent_order(deem_reasoner *reasoner, deem_agent agent,
                                      deem_behavior behavior, uint64_t order_id,
                                      const deem_blackboard *parameters);

/* What an agent is running. Set `size`; deem fills the rest. Names are lent until the next load. */
typedef struct deem_activity {
    size_t size;
    bool running;        /* if not, all below but `profile` is zero */
    bool ordered;        /* it is an order, and so has no option */
    const char *profile; /* NULL if it has none, or the model has lost it */
    const char *option;
    const char *blueprint; /* NULL if the option has none */
    const char *behavior;  /* NULL for a tree written inside the option */
    uint64_t context_id;
    double seconds; /* for which it has run, not counting suspensions */
} deem_activity;

/* DEEM_ERROR_ARGUMENT if `size` is not set. Allowed in any callback. Until think is over, `seconds`
   leaves out the tick in hand. */
DEEM_API deem_result deem_agent_activity(deem_reasoner *reasoner, deem_agent agent,
                                         deem_activity *activity);

/* Hears one path, from the root down. Each step is a node's `name`, or else the name of its leaf or
   tree, or else its kind, such as "sequence". After a `decide` node comes the name of the option
   that won there, and then the path in that inner instance. The array is lent for the call. It only
   reads. */
typedef void (*deem_path_visitor)(void *user, const char *const *path, size_t length);

/* Visits the path to each running action or `wait`, left to right. DEEM_ERROR_BUSY in a callback of
   think, and for the agent whose own callback is running. */
DEEM_API deem_result deem_agent_visit_paths(deem_reasoner *reasoner, deem_agent agent,
                                            deem_path_visitor visit, void *user);

#ifdef __cplusplus
}
#endif

#endif
