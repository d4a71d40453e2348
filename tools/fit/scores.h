/* Judging decisions in columns under edited models. One model's scores are kept, and another is
   tried by scoring again only the options in which it differs. */
#ifndef TOOLS_FIT_SCORES_H
#define TOOLS_FIT_SCORES_H

#include "fit/columns.h"

typedef struct decision_verdict {
    bool right; /* the choice is one that is wanted */
    /* How far the best wanted candidate is behind the best of the others, as a share of both their
       scores: from -1, where it has no rival, to 1, where it is out of the running. */
    float gap;
} decision_verdict;

typedef struct column_scores {
    const decision_columns *columns;
    struct option_scores **options; /* by profile, and then by option */
    decision_verdict *kept, *tried; /* by the number of the decision */
    const deem_kernels *kernels;
    deem_array contenders, listed;
    deem_arena arena, scratch;
} column_scores;

/* The columns must not grow after this. Their own model is the first that is kept. */
void scores_init(column_scores *self, decision_columns *columns);
void scores_free(column_scores *self);

/* Gives the verdicts under a model that differs from the columns' only in its numbers. They are
   good until the next try. */
const decision_verdict *scores_try(column_scores *self, const deem_model *model);

/* Keeps the scores of the last try, so that models near it are quick to try. */
void scores_keep(column_scores *self);

/* Sets of options are hashed into 64 bits, so two sets may seem to meet when they do not. These
   give the options that differ in the last try, and those that take part in a wrong verdict of the
   kept model, by being wanted or by being ahead of all that is. */
uint64_t scores_differing_options(const column_scores *self);
uint64_t scores_options_at_fault(const column_scores *self);

#endif
