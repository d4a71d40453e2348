/* Carrying agents over to another model, for a load and for a snapshot alike. */
#ifndef DEEM_REASONER_REBIND_H
#define DEEM_REASONER_REBIND_H

#include "reasoner/reasoner.h"

/* What an instance runs, in hashes that outlast a model. */
typedef struct deem_instance_key {
    bool ordered;
    bool chosen_tree;
    uint64_t option;    /* unless it is ordered */
    uint64_t blueprint; /* 0 for none */
    uint64_t behavior;  /* the name of a chosen tree */
    uint64_t tree;
} deem_instance_key;

/* What it runs under the reasoner's model. With no tree, it cannot live on. */
typedef struct deem_rebinding {
    const deem_option *option;
    const deem_tree *tree;
} deem_rebinding;

static inline uint64_t deem_option_blueprint_hash(const deem_option *option) {
    return option->blueprint ? option->blueprint->hash : 0;
}

static inline deem_instance_key deem_instance_key_of(const deem_instance *instance) {
    const deem_option *option = instance->option;
    return (deem_instance_key){.ordered = !option,
                               .chosen_tree = instance->chosen_tree,
                               .option = option ? option->hash : 0,
                               .blueprint = option ? deem_option_blueprint_hash(option) : 0,
                               .behavior = instance->tree->name_hash,
                               .tree = instance->tree->hash};
}

/* `profile` is the agent's in the reasoner's model, or NULL. */
deem_rebinding deem_rebind(const deem_reasoner *reasoner, const deem_profile *profile,
                           const deem_instance_key *key);

/* The same for the instance of an inner, after deem_inner_find_node(). */
deem_rebinding deem_rebind_inner(const deem_reasoner *reasoner, const deem_inner *inner,
                                 const deem_instance_key *key);

/* Logs that the model no longer has a profile, once for each profile and model. */
void deem_log_lost_profile(deem_reasoner *reasoner, uint64_t hash, const char *name);

#endif
