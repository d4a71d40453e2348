/* The rules that make one candidate eligible, and better than another. Selection applies them to
   columns and explanations to single candidates, so they stand here once. */
#ifndef DEEM_THINK_RULES_H
#define DEEM_THINK_RULES_H

#include "agent/agent.h"
#include "base/map.h"

typedef struct deem_contender {
    const deem_option *option;
    uint64_t id;
    float score;
    uint32_t row;
    bool running;
} deem_contender;

/* By rank, score, being the one that runs, option and id. */
bool deem_contender_precedes(const deem_contender *a, const deem_contender *b);

static inline bool deem_rule_is_running(const deem_agent_state *mind, const deem_option *option,
                                        uint64_t id) {
    return mind->decider.running && mind->decider.running->option == option &&
           mind->decider.running->context_id == id;
}

static inline bool deem_rule_reaches_threshold(const deem_profile *profile, float score) {
    return score > 0 && score >= profile->threshold;
}

/* The suspended instance of a candidate, or NULL. One whose `resume` time is over does not
   count. */
deem_instance *deem_rule_suspended(const deem_agent_state *mind, const deem_option *option,
                                   uint64_t id);
bool deem_rule_has_expired(const deem_agent_state *mind, const deem_instance *suspended);

/* What a candidate's score is scaled by: for persistence, for being suspended, or 1. */
float deem_rule_bonus(const deem_agent_state *mind, const deem_option *option, uint64_t id);

static inline bool deem_rule_failure_rests(const deem_agent_state *mind, const deem_option *option,
                                           const deem_mark *failure) {
    return !deem_span_is_over(mind->clock - failure->at, option->failure_cooldown);
}

/* Neither exempts the running candidate. */
bool deem_rule_is_cooling(const deem_agent_state *mind, const deem_option *option);
bool deem_rule_has_failed(const deem_agent_state *mind, const deem_option *option, uint64_t id);

/* Whether any instance of the agent but `except` holds that context under that claim. */
bool deem_rule_holds_claim(const deem_agent_state *mind, const deem_claim *claim, uint64_t id,
                           const deem_instance *except);

/* `claims` maps (the claim's hash, a context id) to how many agents hold it. */
bool deem_rule_claim_has_room(const deem_map *claims, const deem_agent_state *mind,
                              const deem_option *option, uint64_t id);

/* Whether `weighted` lists a candidate after `listed` others, of which `best` is the first. */
bool deem_rule_is_listed(const deem_profile *profile, const deem_contender *best,
                         const deem_contender *next, size_t listed);

/* The index of one of those listed, in proportion to its score. A list of one takes no draw. */
size_t deem_rule_draw(const deem_contender *listed, size_t count, uint64_t *random);

#endif
