/* What the marks demand of their decisions: whether that can be had at all, and the columns that a
   search works on. */
#ifndef TOOLS_FIT_DEMANDS_H
#define TOOLS_FIT_DEMANDS_H

#include "fit/playtest.h"

/* Blocks each mark that no number can meet, with the reason. A mark that a person wrote and that
   names no candidate is a fault. Returns whether two marks on one decision contradict each other.
 */
bool demands_check(playtest *test);

/* Says in a mark that it is at odds with another. */
void demands_note_odds(playtest *test, choice_mark *mark, const choice_mark *other);

#define EVERY_MARK SIZE_MAX

/* A search needs no more than an even sample of a long trace, since a replay checks its edits. */
typedef struct demand_columns {
    decision_columns marked; /* what is wanted in these is what their marks allow */
    decision_columns others;
    double others_weight; /* how many decisions each of the others stands for */
    deem_array sources;   /* of size_t: for each marked decision, its index in the playtest */
} demand_columns;

/* Takes the decisions of one mark, or of EVERY_MARK along with the others. */
void demands_gather(demand_columns *self, const playtest *test, size_t mark);
void demands_free(demand_columns *self);

#endif
