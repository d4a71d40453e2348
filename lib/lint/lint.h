/* One search for warnings in progress. */
#ifndef DEEM_LINT_LINT_H
#define DEEM_LINT_LINT_H

#include "model/curve_extent.h"
#include "schema/wording.h"

/* What a consideration can score. */
typedef struct deem_score_range {
    deem_interval ever;
    /* In an option that is not running. It has never ended either, unless the index is true: an
       option of its name may have ended in another profile. */
    deem_interval to_start[2];
    bool always_sound; /* no input of it can be missing */
} deem_score_range;

/* What the gates of one option leave of one input. */
typedef struct deem_gate_range {
    const deem_gate *gates; /* for which the rest holds */
    deem_interval raw;
    bool nonzero;
    bool may_be_missing; /* every gate on it passes by its default */
} deem_gate_range;

/* What the search remembers about an object of the model. */
typedef enum deem_memo {
    DEEM_MEMO_TREE_OUTCOMES,
    DEEM_MEMO_LEAF_USE,
    DEEM_MEMO_EVER_WEIGHTED,
    DEEM_MEMO_STARTERS,
    DEEM_MEMO_ARGUMENT,
    DEEM_MEMO_DECIDED,
    DEEM_MEMO_WARNED_OPTION
} deem_memo;

typedef struct deem_lint {
    const deem_model *model;
    const deem_registry *registry;
    deem_faults *faults;
    deem_map memos;
    deem_interval *curve_extents;   /* by a curve's index */
    deem_score_range *score_ranges; /* by a consideration's */
    deem_gate_range *gate_ranges;   /* by an input's */
    size_t work;
} deem_lint;

/* Whether one member that scores 0 makes the whole 0. */
static inline bool deem_combine_has_veto(deem_combine combine) {
    return combine != DEEM_COMBINE_MEAN && combine != DEEM_COMBINE_SUM &&
           combine != DEEM_COMBINE_MAX;
}

/* Finds or adds an entry. NULL if memory is short, which ends the search. */
deem_map_value *deem_lint_memo(deem_lint *lint, deem_memo memo, const void *object,
                               uint64_t detail);

/* Pays for steps of a search that could outgrow the model. False once too many were taken. */
bool deem_lint_may_spend(deem_lint *lint, size_t steps);

/* What a consideration's curve, if any, makes of these x. */
deem_interval deem_lint_respond(deem_lint *lint, const deem_consideration *consideration,
                                deem_interval x);

/* Whether the input has a known value in an option that is yet to start, and if so which. */
bool deem_reading_at_start(const deem_model_input *input, bool may_have_ended, float *raw);

/* Warns of a gate or a `check` whose own bounds let nothing pass, and returns whether it did. */
bool deem_lint_gate(deem_lint *lint, const deem_gate *gate, const char *noun);

/* Warns if an option's gates keep it from ever starting, and returns whether they do. */
bool deem_lint_gates(deem_lint *lint, const deem_option *option, bool may_have_ended);

/* Whether a gate keeps its option from starting, by the value of a time input. */
bool deem_gate_bars_start(const deem_gate *gate, bool may_have_ended);

/* Trees come first, since an option's chances depend on whether the trees of others can fail. */
void deem_lint_trees(deem_lint *lint);
bool deem_lint_tree_can_fail(deem_lint *lint, const deem_tree *tree);
void deem_lint_options(deem_lint *lint);
void deem_lint_source(deem_lint *lint, const deem_source *source);

/* For a tree or a named input, which would be mistaken for a registered name of this kind. */
void deem_lint_defined_name(deem_lint *lint, deem_name_kind kind, const char *name,
                            const deem_place *place);

/* For a `do` that names a tree. */
void deem_lint_arguments(deem_lint *lint, const deem_node *node);

/* Notes where a leaf is used, unless that is known already. */
void deem_lint_note_leaf(deem_lint *lint, const deem_leaf *leaf, const deem_place *place);

#endif
