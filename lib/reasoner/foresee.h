/* Explaining the decision that an agent's next tick would come to. */
#ifndef DEEM_REASONER_FORESEE_H
#define DEEM_REASONER_FORESEE_H

#include "explain/explanation.h"
#include "reasoner/reasoner.h"

/* Set the first two fields, and zero the rest. */
typedef struct deem_foresight {
    deem_reasoner *reasoner;
    deem_agent_state *agent;
    bool has_copy; /* so the reasoner's claims count the copy in place of the agent */
    deem_agent_state copy;
    deem_refusals refusals;
} deem_foresight;

/* Captures and judges the decision of the agent, whose block the thinker has open. The reasoner
   must be read-only. False after an error of the thinker's, or if memory is short. */
bool deem_foresee(deem_foresight *sight, deem_thinker *thinker, deem_explanation *explanation);

/* Puts everything back, after which only the explanation's ranking may be used. */
void deem_foresight_end(deem_foresight *sight);

#endif
