/* The linked model: immutable, shared by every agent, and replaced whole by each load. Named things
   are shared, never expanded, so it grows in step with its sources. */
#ifndef DEEM_MODEL_MODEL_H
#define DEEM_MODEL_MODEL_H

#include "model/tree.h"

/* A curve, with what it was made from. Those that are written alike share their `curve`, and those
   without a name are then one object. */
typedef struct deem_named_curve {
    const char *name; /* NULL for one written in place */
    const deem_curve *curve;
    deem_place place; /* no file for a stock curve */
    deem_shape shape;
    uint64_t hash;  /* of the shape */
    uint32_t index; /* among the model's all_curves */
} deem_named_curve;

/* A consideration, or a group if it has members. An option's own list is a group too. Those that
   are written alike, names included, may be one object. */
typedef struct deem_consideration {
    uint32_t index;   /* below the model's consideration_count */
    const char *name; /* or NULL */
    deem_place place;
    deem_operand operand;
    deem_range range;
    const deem_curve *curve;               /* NULL for y = x */
    const char *curve_name;                /* NULL for none, or one written in place */
    const deem_named_curve *written_curve; /* or NULL */
    uint64_t hash;                         /* of all that it says, but not of places */

    deem_combine combine;
    uint32_t member_count;
    const struct deem_consideration *const *members;
    const deem_fold *folds;      /* one for each member */
    const float *member_weights; /* as written */

    bool costly; /* it, or a member at any depth, reads a costly input */
    bool timed;  /* the same for a time input, whose value depends on the option */
    bool shared; /* more than one group or option has it as a member */
} deem_consideration;

static inline deem_element deem_consideration_element(const deem_consideration *consideration) {
    return consideration->member_count > 0 ? DEEM_ELEMENT_GROUP : DEEM_ELEMENT_CONSIDERATION;
}

typedef struct deem_claim {
    const char *name;
    uint64_t hash;
    uint32_t agents;
} deem_claim;

/* These values feed the model's hash, which snapshots and traces store: never change one. */
typedef enum deem_interrupt {
    DEEM_INTERRUPT_ALWAYS = 0,
    DEEM_INTERRUPT_HIGHER_RANK = 1,
    DEEM_INTERRUPT_NEVER = 2
} deem_interrupt;

/* Each profile has options of its own, with all that they inherit filled in. */
typedef struct deem_option {
    const deem_bound_blueprint *blueprint; /* or NULL */
    const deem_tree *tree;   /* NULL if no `behavior` is written and its default names nothing */
    const deem_claim *claim; /* or NULL */
    uint64_t hash;           /* of the name */
    uint32_t index;          /* in the profile */
    /* 0 for none. Options share a number, and so a call, if their blueprints have one producer and
       `user`, their `args` are equal, and neither has `commit`. */
    uint32_t producer;
    int32_t rank;
    deem_interrupt interrupt;
    float weight;
    float persistence;
    float resume_bonus;
    bool costly;       /* a gate or a consideration is */
    bool has_is_legal; /* its blueprint has */
    bool has_terms;    /* it has `commit`, a rank that is a formula, or a claim_key */
    bool commit;
    bool keep_claim;
    bool has_behavior; /* one is written or inherited, rather than the default */
    double resume;
    double cooldown;
    double failure_cooldown;
    double success_cooldown;
    const deem_consideration *group; /* NULL if it has no considerations */
    const deem_gate *gates;
    uint32_t gate_count;
    uint32_t arg_count;
    const deem_entry *args;                 /* as a node's */
    uint64_t args_hash;                     /* 0 for none; equal hashes stand for equal `args` */
    const deem_model_input *weight_formula; /* in place of `weight`, which is then 1; or NULL */
    const deem_model_input *rank_formula;   /* in place of `rank`, which is then 0; or NULL */
    const deem_model_input *claim_key;      /* a key of the context; NULL for the context's id */
    const char *cooldown_group;             /* or NULL */
    uint64_t cooldown_group_hash;           /* 0 for none */
    double failure_backoff;
    const char *name;
    deem_place place;
} deem_option;

/* Whether it has `args` but no producer. It then sees another context than the empty one. */
static inline bool deem_option_has_bare_args(const deem_option *option) {
    return option->producer == 0 && option->arg_count > 0;
}

typedef struct deem_profile {
    const deem_option *options;
    uint32_t option_count;
    float threshold;
    double interval;
    bool weighted;
    float cutoff;
    uint32_t top; /* UINT32_MAX if not given */
    const char *name;
    uint64_t hash;         /* of the name */
    uint64_t written_hash; /* of its keys and its options */
    deem_place place;
    float persistence;                         /* for options that give none; theirs is filled in */
    const struct deem_profile *const *parents; /* those that it extends itself */
    uint32_t parent_count;
    const struct deem_plan *plan; /* think's, which fills it in before the model is used */
} deem_profile;

typedef struct deem_model {
    const deem_allocator *allocator;
    deem_arena arena;
    deem_map by_name;
    deem_map by_draft; /* what each element of its sources became; see link/link.h */
    deem_profile *profiles;
    size_t profile_count;
    const deem_profile *const *inner_profiles; /* those that a `decide` node names */
    size_t inner_profile_count;
    const deem_tree *const *trees; /* the named ones */
    size_t tree_count;
    const deem_named_curve *curves; /* the named ones, stock curves first */
    size_t curve_count;
    const deem_model_input *const *inputs;
    uint32_t input_count;
    uint32_t consideration_count;
    const deem_consideration *const *considerations; /* members before their groups */
    const deem_named_curve *const *all_curves;       /* `curves`, then those written in place */
    size_t all_curve_count;
    const deem_tree *const *all_trees; /* those inside options too; each after those that it uses */
    size_t all_tree_count;
    uint64_t hash; /* of all that it says, but not of places or descriptions */
} deem_model;

/* The second half of a key of `by_name`. A profile's options have OPTIONS plus its index. */
typedef enum deem_model_section {
    DEEM_MODEL_PROFILES,
    DEEM_MODEL_TREES,
    DEEM_MODEL_CURVES,
    DEEM_MODEL_KEYS,
    DEEM_MODEL_NAMED_INPUTS,
    DEEM_MODEL_OPTIONS
} deem_model_section;

void deem_model_destroy(deem_model *model);

/* By the hash of the name; NULL if there is none. */
const deem_profile *deem_model_profile(const deem_model *model, uint64_t hash);
const deem_option *deem_model_option(const deem_model *model, const deem_profile *profile,
                                     uint64_t hash);
const deem_tree *deem_model_tree(const deem_model *model, uint64_t hash);
const deem_named_curve *deem_model_curve(const deem_model *model, uint64_t hash);
const deem_model_input *deem_model_named_input(const deem_model *model, uint64_t hash);
const char *deem_model_key_name(const deem_model *model, uint64_t hash);

#endif
