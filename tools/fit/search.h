/* The search for an edit under which the marked decisions are right. */
#ifndef TOOLS_FIT_SEARCH_H
#define TOOLS_FIT_SEARCH_H

#include "fit/numbers.h"
#include "fit/scores.h"

enum {
    MOST_EDITS = 3
};

typedef struct edit_search {
    movable_numbers *numbers;
    column_scores marked;
    column_scores others; /* decisions that should stay as they are */
    double others_weight; /* how many decisions each of those stands for */
    uint64_t *reached;    /* for each number, the set of marked options that it takes part in */
    deem_model *model;    /* of the last try; NULL if it did not link */
    size_t tries;
} edit_search;

/* All three must outlive the search. */
void search_open(edit_search *self, movable_numbers *numbers, decision_columns *marked,
                 decision_columns *others, double others_weight);
void search_close(edit_search *self);

/* Links the numbers as they have been set, and gives the verdicts of the marked decisions; or NULL
   if they make no model, or if the work has been cancelled. */
const decision_verdict *search_try(edit_search *self);

/* How many other decisions the last try changes. */
double search_count_changes(edit_search *self);

/* fewest.c: gives one to MOST_EDITS different edits, best first, that move few numbers. The first
   moves none if nothing helps. */
size_t search_fewest(edit_search *search, const double *edits[MOST_EDITS]);

/* learn.c: moves every number, to make as many marked decisions right as it can. */
const double *search_learn(edit_search *search);

#endif
