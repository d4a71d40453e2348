/* The detail that the page keeps, within fixed budgets: some agents, what they ran, and some of
   their decisions. Every function that takes a timeline ignores NULL, an agent that is not kept. */
#ifndef TOOLS_REPORT_TIMELINE_H
#define TOOLS_REPORT_TIMELINE_H

#include "report/sample.h"
#include "report/trace_line.h"

/* Decisions that change what the agent does are rarer and tell more, so they are sampled apart. */
typedef enum decision_kind {
    DECISION_SWITCH,
    DECISION_STAY,
    DECISION_KINDS
} decision_kind;

/* One instance, or several in a row, of which the longest gives its name. */
typedef struct span {
    uint64_t from; /* ticks */
    uint64_t to;
    double seconds;
    double longest;
    const char *option;
    char *label;
    size_t instances;
    size_t dithers;
} span;

/* The latest that is known of a `check` or `decide` node of the running instance. */
typedef struct node_state {
    uint64_t node;
    deem_text members; /* JSON */
} node_state;

/* A decision that is kept at the end of its tick, with the state in which that left the tree. */
typedef struct waiting_decision {
    deem_text json; /* an object that is still open */
    uint64_t node;  /* 0 for the agent's own decision */
    decision_kind kind;
    uint64_t ordinal;
    bool superseded; /* the same place decided again in this tick */
} waiting_decision;

typedef struct timeline {
    uint64_t ordinal;
    char *agent;
    const char *profile;
    uint64_t first; /* ticks */
    uint64_t last;
    deem_array spans;
    span open;          /* has no label while nothing runs */
    deem_text instance; /* JSON members that say which tree runs */
    deem_text paths;
    uint64_t choice; /* the key of the last decision's */

    deem_array nodes;   /* of node_state */
    deem_array waiting; /* of waiting_decision */
    deem_map choices; /* from a `decide` node or a queried profile to the key of its last choice */
} timeline;

typedef struct timelines {
    deem_array kept; /* of timeline *, by rising ordinal */
    unsigned agent_level;
    size_t span_count;
    size_t instances_per_span;
    sample decisions[DECISION_KINDS];
} timelines;

timelines timelines_make(void);
void timelines_free(timelines *self);

/* Tells of a new agent. This may drop the timelines of others. */
void timelines_offer(timelines *self, uint64_t ordinal, const char *agent);
timeline *timelines_find(const timelines *self, uint64_t ordinal);

/* `profile` and `option` must outlive the timelines. */
void timeline_note_tick(timeline *self, uint64_t tick, const char *profile);
void timeline_open_span(timeline *self, const trace_line *line, const char *option, uint64_t tick);
void timeline_close_span(timelines *all, timeline *self, uint64_t tick, double seconds);
void timeline_set_paths(timeline *self, const deem_json *paths);

/* Takes a line about a `check` or an inner instance. */
void timeline_set_node(timeline *self, const trace_line *line);
void timeline_forget_nodes(timeline *self);

/* Says that the running tree was ticked to its end. */
void timeline_set_result(timeline *self, const char *result);

/* Marks the span that opens next or, for a return to doing nothing, the one just closed. */
void timeline_mark_dither(timeline *self, bool to_nothing);

/* `extra_members` are JSON members to keep with it. */
void timeline_add_decision(timelines *all, timeline *self, const trace_line *line,
                           const char *extra_members);

/* Keeps the waiting decisions. */
void timeline_end_tick(timelines *all, timeline *self);

/* Appends "timelines" and "one_in". */
void timelines_add_json(deem_text *json, const timelines *self);

#endif
