/* Telling the host what went wrong with one agent. */
#ifndef DEEM_REASONER_TROUBLES_H
#define DEEM_REASONER_TROUBLES_H

#include "reasoner/reasoner.h"

/* Logs each that is new for its option and input. */
void deem_log_bad_inputs(deem_reasoner *reasoner, const deem_agent_state *agent,
                         const deem_bad_input *complaint);

/* Makes it the tick's error, and has the agent decide again in its next tick. */
void deem_report_decision_error(deem_reasoner *reasoner, deem_agent_state *agent,
                                const deem_decision_error *mishap);

void deem_tell_tree_trouble(const deem_run *run, deem_trouble trouble, const deem_node *node);

#endif
