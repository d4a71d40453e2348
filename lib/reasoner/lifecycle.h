/* The life of an instance: it is made, started, suspended, resumed and ended here, with its claim
   and the marks that it leaves. A function that takes a run works on that run's agent and decider,
   may call the game, and needs DEEM_PHASE_ACTING. */
#ifndef DEEM_REASONER_LIFECYCLE_H
#define DEEM_REASONER_LIFECYCLE_H

#include "reasoner/reasoner.h"

/* With empty parameters and zeroed state. `tree` may be NULL for now. NULL if memory is short. */
deem_instance *deem_instance_new(deem_reasoner *reasoner, const deem_option *option,
                                 const deem_tree *tree, uint64_t context_id);

/* Frees it, calling nothing. Its nodes must hold nothing; see agent/held.h. */
void deem_instance_free(deem_reasoner *reasoner, deem_instance *instance);

/* Frees all that an agent holds, calling nothing, and leaves its slot and the claims as they
   are. */
void deem_agent_state_discard(deem_reasoner *reasoner, deem_agent_state *agent);

/* Calls the `drop` of each action that needs it, before a living agent is discarded. */
void deem_agent_state_drop(deem_reasoner *reasoner, deem_agent_state *agent);

static inline bool deem_option_asks_legality(const deem_option *option) {
    return option && option->has_is_legal;
}

/* Asks the game's is_legal, if the instance's option has one. */
bool deem_instance_is_legal(deem_run *run, deem_instance *instance);

typedef enum deem_start_result {
    DEEM_START_DONE,
    DEEM_START_PASSED_OVER, /* it is illegal or refused, or its claim is full */
    DEEM_START_ERROR        /* memory is short, or the decision itself failed */
} deem_start_result;

/* Resumes the winner's suspended instance, or makes and starts a new one. What was running is
   displaced only once that is sure to succeed. */
deem_start_result deem_start_winner(deem_run *run, const deem_decision *decision);

/* Displaces what is running, and makes this the running instance. */
void deem_instance_start(deem_run *run, deem_instance *instance);

/* Has an instance that gave up its claim take it again, if there is room. */
deem_start_result deem_retake_claim(deem_run *run, deem_instance *instance);

/* Stops the running instance's leaves, leaves its marks, tells the game, and frees it. */
void deem_end_running_with(deem_run *run, deem_reason reason, bool starts_cooldown);

static inline void deem_end_running(deem_run *run, deem_reason reason) {
    deem_end_running_with(run, reason, true);
}

typedef enum deem_suspended_set {
    DEEM_SUSPENDED_ALL,
    DEEM_SUSPENDED_OVER, /* expired, or lost to a decision */
    DEEM_SUSPENDED_OUTDATED
} deem_suspended_set;

/* Ends them oldest first, as illegal if a decision found them so, and else as interrupted. */
void deem_end_suspended(deem_run *run, deem_suspended_set which);

/* Tells the game of the end of an instance that no decider holds, and frees it. */
void deem_instance_dismiss(deem_run *run, deem_instance *instance, deem_reason reason);

#endif
