/* Changes to agents that call the game back. Each is queued, and carried out when no callback is on
   the stack, so that no tree is ever stopped from inside itself. */
#ifndef DEEM_REASONER_REQUESTS_H
#define DEEM_REASONER_REQUESTS_H

#include "reasoner/lifecycle.h"

typedef enum deem_request_kind {
    DEEM_REQUEST_DESTROY,
    DEEM_REQUEST_INTERRUPT,
    DEEM_REQUEST_PROFILE,
    DEEM_REQUEST_ORDER
} deem_request_kind;

typedef struct deem_request {
    deem_request_kind kind;
    uint32_t chain_length; /* of the requests that led to this one */
    deem_agent_slot *slot;
    const deem_profile *profile;
    deem_instance *order;
} deem_request;

/* Carries out the queue, and whatever its callbacks add. Needs DEEM_PHASE_ACTING. */
void deem_carry_out_requests(deem_reasoner *reasoner);

/* Whether the request in hand ends so long a chain, each caused by the one before, that it may make
   nothing more that could be ended in turn: no order, and no agent. */
bool deem_chain_is_endless(const deem_reasoner *reasoner);

/* For a reasoner that is closing. */
void deem_destroy_every_agent(deem_reasoner *reasoner);

/* Finds an agent that may be changed now, or records why not. */
deem_result deem_require_changeable_agent(deem_reasoner *reasoner, deem_agent agent,
                                          const char *function, deem_agent_slot **slot);

/* A profile that an agent can be given, or NULL after recording why not. */
const deem_profile *deem_require_runnable_profile(deem_reasoner *reasoner, const char *name,
                                                  const char *function);

#define DEEM_UNRUNNABLE_FORMAT                                                                     \
    "option \"%s\" of profile \"%s\" has nothing to run; give it a \"behavior\", or register a "   \
    "leaf named \"%s\" before loading"
#define DEEM_UNRUNNABLE_ARGUMENTS(profile, option)                                                 \
    (option)->name, (profile)->name,                                                               \
        (option)->blueprint ? (option)->blueprint->callbacks.name : (option)->name

/* What the game asks for by waking an agent. With no budget there is no queue to jump. */
static inline void deem_slot_wake(const deem_reasoner *reasoner, deem_agent_slot *slot) {
    slot->agent.flags |= DEEM_AGENT_DUE;
    if (reasoner->budget != SIZE_MAX) {
        slot->agent.flags |= DEEM_AGENT_WAITING;
        slot->waited |= DEEM_WAITED_WOKEN;
    }
}

#endif
