/* Lays a trace's ticks along the timeline, and remembers what time it was at each.

   A place on the timeline is one tick. Places start as the ticks do, but go on rising when the game
   restores a snapshot or another recording begins. */
#ifndef TOOLS_REPORT_PACE_H
#define TOOLS_REPORT_PACE_H

#include "base/memory.h"
#include "base/text.h"
#include "report/trace_line.h"

/* From this place on, each place is one tick and `dt` seconds later. */
typedef struct pace {
    uint64_t place;
    uint64_t tick;
    double time; /* NaN in an older trace */
    double dt;
} pace;

/* Zeroed, it is empty. A game with a steady tick needs one pace, however long it plays. */
typedef struct pace_keeper {
    deem_array paces;
    pace latest;         /* of the latest tick; its `dt` is unused */
    unsigned coarseness; /* how often the paces have been thinned */
    bool between_recordings;
} pace_keeper;

/* Returns the place of a line about an agent. */
uint64_t paces_place(pace_keeper *self, const trace_line *line);

/* The place after the last. */
uint64_t paces_end(const pace_keeper *self);

/* Appends "end" and "paces". */
void paces_add_json(deem_text *json, const pace_keeper *self);

void paces_free(pace_keeper *self);

#endif
