/* The life of an instance: made, started, suspended, resumed and ended, with its claim and with the
   marks that it leaves. All that calls the game needs DEEM_PHASE_ACTING. */
#ifndef DEEM_REASONER_INSTANCE_H
#define DEEM_REASONER_INSTANCE_H

#include "reasoner/reasoner.h"

/* With empty parameters and zeroed state. `tree` may be NULL for now. NULL if memory is short. */
deem_instance *deem_instance_new(deem_reasoner *reasoner, const deem_option *option,
                                 const deem_tree *tree, uint64_t context_id);

/* Frees it, calling nothing. */
void deem_instance_free(deem_reasoner *reasoner, deem_instance *instance);

/* Gives one that has not started the room that its present tree needs. It may move. */
bool deem_instance_refit(deem_reasoner *reasoner, deem_instance **instance);

/* Points the reasoner's frame at an instance, and returns the call for a callback. */
static inline const deem_call *deem_instance_call(deem_reasoner *reasoner, deem_agent_state *agent,
                                                  deem_instance *instance, void *user) {
    deem_run *run = &reasoner->run;
    run->agent = agent;
    run->instance = instance;
    run->elapsed = agent->clock - instance->started;
    run->frame.parameters = &instance->parameters;
    run->frame.call.user = user;
    run->frame.call.agent = agent->handle;
    run->frame.call.agent_user = agent->user;
    run->frame.call.context_id = instance->context_id;
    return &run->frame.call;
}

/* Counts the agent among the holders of the instance's context, unless another of its instances
   holds it too. Room in the claims was reserved. */
void deem_instance_take_claim(deem_reasoner *reasoner, const deem_agent_state *agent,
                              const deem_instance *instance);

/* For an agent that comes or goes with all its instances at once. To take, room was reserved. */
void deem_agent_state_take_claims(deem_reasoner *reasoner, const deem_agent_state *agent);
void deem_agent_state_release_claims(deem_reasoner *reasoner, const deem_agent_state *agent);

/* Each displaces what is running, and makes this the running instance. */
void deem_instance_start(deem_reasoner *reasoner, deem_agent_state *agent, deem_instance *instance);
void deem_instance_resume(deem_reasoner *reasoner, deem_agent_state *agent,
                          deem_instance *suspended);

void deem_end_running(deem_reasoner *reasoner, deem_agent_state *agent, deem_reason reason);
void deem_end_suspended(deem_reasoner *reasoner, deem_agent_state *agent, deem_instance *suspended,
                        deem_reason reason);

static inline bool deem_suspension_is_over(const deem_agent_state *agent,
                                           const deem_instance *suspended) {
    return suspended->lost || deem_rule_has_expired(agent, suspended);
}

/* Ends those that `should_end` picks, oldest first, as illegal if a decision found them so. */
void deem_end_suspended_if(deem_reasoner *reasoner, deem_agent_state *agent,
                           bool (*should_end)(const deem_agent_state *agent,
                                              const deem_instance *suspended));

/* Tells the game of the end of one that the agent does not hold, and frees it. */
void deem_instance_dismiss(deem_reasoner *reasoner, deem_agent_state *agent,
                           deem_instance *instance, deem_reason reason);

#endif
