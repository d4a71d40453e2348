/* Judging a decision again with one input changed, only to learn whether one loser now wins. */
#ifndef DEEM_EXPLAIN_TRIAL_H
#define DEEM_EXPLAIN_TRIAL_H

#include "explain/facts.h"

typedef struct deem_trial {
    deem_facts *facts; /* judged already */
    const deem_fact *loser;
    const deem_model_input *read;
    const deem_fact *subject; /* whose context it changes for; NULL for all the agent's */
} deem_trial;

/* Whether the change reaches a candidate, if its option makes that read. */
bool deem_trial_reaches(const deem_trial *trial, const deem_fact *fact);

/* Whether the loser is certain to win with this raw input. The facts are left as they were. */
bool deem_trial_wins(const deem_trial *trial, float raw);

#endif
