/* An instance is one run of a behavior: a candidate that has won, or an order. This is its data;
   reasoner/lifecycle.h starts, suspends and ends it. */
#ifndef DEEM_AGENT_INSTANCE_H
#define DEEM_AGENT_INSTANCE_H

#include "blackboard/board.h"
#include "model/model.h"

/* The state of its tree follows it in memory. */
struct deem_instance {
    deem_blackboard parameters;
    double suspended_at;
    struct deem_instance *next_suspended;
    bool chosen_tree : 1; /* by produce_instance or an order, rather than by the option */
    bool lost : 1;      /* a decision found this suspended instance illegal or no longer produced */
    bool illegal : 1;   /* which of the two */
    bool outdated : 1;  /* a load has left it pointing into the old model, and it is about to end */
    bool holds : 1;     /* its nodes hold something outside its state; see held.h */
    bool has_terms : 1; /* its memory ends with a deem_terms */
    bool gave_up_claim : 1; /* as it was suspended, and has not taken it again */
    uint16_t last_place;    /* among the agent's contexts: where think looks for it first */
    uint32_t bytes;         /* of the instance with its state and all that follows that */

    /* What every tick touches comes last, beside the state. */
    const deem_option *option; /* NULL for an order */
    const deem_tree *tree;
    uint64_t context_id;
    double started; /* on the agent's clock, and moved on by each suspension */
    double ran;     /* seconds, as its last tick left them; think moves clocks, but never this */
};

enum {
    DEEM_INSTANCE_STATE_OFFSET = (sizeof(deem_instance) + 15) / 16 * 16
};

static inline unsigned char *deem_instance_state(deem_instance *instance) {
    return (unsigned char *)instance + DEEM_INSTANCE_STATE_OFFSET;
}

/* Whether it is an instance of that candidate. `instance` may be NULL. */
static inline bool deem_instance_is_of(const deem_instance *instance, const deem_option *option,
                                       uint64_t id) {
    return instance && instance->option == option && instance->context_id == id;
}

/* What an instance started with. Only the instances of options that need it have room for it. */
typedef struct deem_terms {
    uint64_t claim_id;
    int32_t rank;
    float score; /* `weight` times the combined considerations */
} deem_terms;

/* `option` may be NULL. */
static inline bool deem_option_needs_terms(const deem_option *option) {
    return option && option->has_terms;
}

/* The instance must have `has_terms`. */
static inline void deem_instance_set_terms(deem_instance *instance, deem_terms terms) {
    memcpy((char *)instance + instance->bytes - sizeof terms, &terms, sizeof terms);
}

/* If a reload has given its option `commit`, a rank formula or a `claim_key`, an instance that was
   already running has no terms. It then gets the lowest rank and score, and its context's id. */
static inline deem_terms deem_instance_terms(const deem_instance *instance) {
    deem_terms terms = {instance->context_id, INT32_MIN, 0};
    if (instance->has_terms) {
        memcpy(&terms, (const char *)instance + instance->bytes - sizeof terms, sizeof terms);
    }
    return terms;
}

/* These three are for an instance of an option. */
static inline uint64_t deem_instance_claim_id(const deem_instance *instance) {
    return instance->option->claim_key ? deem_instance_terms(instance).claim_id
                                       : instance->context_id;
}

static inline int32_t deem_instance_start_rank(const deem_instance *instance) {
    const deem_option *option = instance->option;
    int32_t rank = deem_instance_terms(instance).rank;
    return option->rank_formula || (option->commit && rank > option->rank) ? rank : option->rank;
}

static inline float deem_instance_start_score(const deem_instance *instance) {
    return instance->option->commit ? deem_instance_terms(instance).score : 0;
}

#endif
