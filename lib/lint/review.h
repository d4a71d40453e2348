/* One search for warnings in progress. */
#ifndef DEEM_LINT_REVIEW_H
#define DEEM_LINT_REVIEW_H

#include "lint/curve_extent.h"
#include "schema/wording.h"

/* What a consideration can score. */
typedef struct deem_prospect {
    deem_interval ever;
    deem_interval at_first; /* in an option that has never run, whose time inputs are known */
    bool always_sound;      /* no input of it can be missing */
} deem_prospect;

/* What the gates in hand leave of one input. */
typedef struct deem_leeway {
    const deem_gate *gates; /* for which the rest holds */
    deem_interval raw;
    bool nonzero;
    bool may_be_missing; /* every gate on it passes by its default */
} deem_leeway;

/* What the review remembers about an object of the model. */
typedef enum deem_memo {
    DEEM_MEMO_TREE_OUTCOMES,
    DEEM_MEMO_LEAF_USE,
    DEEM_MEMO_EVER_WEIGHTED,
    DEEM_MEMO_WARNED_OPTION
} deem_memo;

typedef struct deem_review {
    const deem_model *model;
    const deem_registry *registry;
    deem_faults *faults;
    deem_map memos;
    deem_interval *curve_extents; /* by a curve's index */
    deem_prospect *prospects;     /* by a consideration's */
    deem_leeway *leeways;         /* by a read's */
    size_t work;
} deem_review;

/* Whether one member that scores 0 makes the whole 0. */
static inline bool deem_combine_has_veto(deem_combine combine) {
    return combine != DEEM_COMBINE_MEAN && combine != DEEM_COMBINE_SUM &&
           combine != DEEM_COMBINE_MAX;
}

/* Finds or adds an entry. NULL if memory is short, which ends the review. */
deem_map_value *deem_review_memo(deem_review *review, deem_memo memo, const void *object,
                                 uint64_t detail);

/* Pays for steps of a search that could outgrow the model. False once too many were taken. */
bool deem_review_afford(deem_review *review, size_t steps);

/* What a consideration's curve, if any, makes of these x. */
deem_interval deem_review_respond(deem_review *review, const deem_consideration *consideration,
                                  deem_interval x);

/* The value of a time input in an option that has never run. False for any other input. */
bool deem_first_reading(const deem_model_input *read, float *raw);

/* Warns of a gate or a `check` whose own bounds let nothing pass, and returns whether it did. */
bool deem_review_gate(deem_review *review, const deem_gate *gate, const char *noun);

/* Warns if an option's gates keep it from ever starting, and returns whether they do. */
bool deem_review_gates(deem_review *review, const deem_option *option);

/* Trees come first, since an option's chances depend on whether the trees of others can fail. */
void deem_review_trees(deem_review *review);
bool deem_review_tree_can_fail(deem_review *review, const deem_tree *tree);
void deem_review_options(deem_review *review);
void deem_review_tree_names(deem_review *review);

/* Notes where a leaf is used, unless that is known already. */
void deem_review_note_leaf(deem_review *review, const deem_leaf *leaf, const deem_place *place);

#endif
