/* Gathers the facts of one agent's decision from the block that a thinker has open. */
#ifndef DEEM_EXPLAIN_SURVEY_H
#define DEEM_EXPLAIN_SURVEY_H

#include "explain/facts.h"

typedef struct deem_survey {
    deem_thinker *thinker;
    size_t agent;              /* its index in the block */
    bool ask;                  /* the game is asked for all that think skipped */
    const deem_config *config; /* for its `name_context` */
} deem_survey;

/* Replaces the facts. False if memory is short. */
bool deem_survey_gather(const deem_survey *survey, const deem_situation *situation,
                        deem_facts *facts);

/* What the game calls a context: "" for the empty one, NULL if it has no name. Copy it at once. */
const char *deem_survey_context_name(const deem_config *config, const deem_option *option,
                                     uint64_t id);

/* Asks the game's is_interruptible about the running instance; false if there is nobody to ask. */
bool deem_survey_is_uninterruptible(const deem_world *world, const deem_agent_state *agent);

#endif
