/* Follows every agent through a trace: where its time goes, and when it dithers.

   A tick lasts until the agent's next one. So an instance that succeeds or fails has the tick in
   which it does so, and one that is stopped does not. */
#ifndef TOOLS_REPORT_AGENT_TRACKER_H
#define TOOLS_REPORT_AGENT_TRACKER_H

#include "report/statistics.h"
#include "report/timeline.h"

/* Zero it, and set the first three. */
typedef struct agent_tracker {
    statistics *counts;
    timelines *detail;
    double dither_seconds;
    deem_array agents; /* of this recording */
    deem_map by_id;
    uint64_t agent_count; /* in all recordings */
} agent_tracker;

/* Takes a line about an agent, and returns the agent's timeline, or NULL if it has none. */
timeline *tracker_add_line(agent_tracker *self, const trace_line *line, uint64_t place);

/* Closes what is still running, and forgets the agents. */
void tracker_end_recording(agent_tracker *self);

void tracker_free(agent_tracker *self);

#endif
