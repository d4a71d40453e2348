/* The detail that the page keeps, within fixed budgets: some agents, what they ran, and some of
   their decisions. Every function that changes a timeline ignores NULL, an agent that is not kept.
   pace.h says what a place is. */
#ifndef TOOLS_REPORT_TIMELINE_H
#define TOOLS_REPORT_TIMELINE_H

#include "report/sample.h"
#include "report/trace_line.h"

/* The rarer kinds of decision tell more, so each kind is sampled apart. */
typedef enum detail_kind {
    DETAIL_SWITCH, /* a decision with another choice than the one before */
    DETAIL_STAY,
    DETAIL_CHANGE, /* a decision of either kind, which the loaded model makes otherwise */
    DETAIL_TREE,   /* the state of a tree, for as long as it lasts */
    DETAIL_KINDS
} detail_kind;

/* One instance, or several in a row, of which the longest gives its name. */
typedef struct span {
    uint64_t from; /* places */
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
    detail_kind kind;
    uint64_t ordinal;
    bool superseded; /* the same place decided again in this tick */
} waiting_decision;

typedef struct timeline {
    uint64_t ordinal;
    char *agent;
    char *name; /* or NULL */
    bool decides;
    uint64_t number; /* in its pool */
    const char *profile;
    uint64_t first; /* places */
    uint64_t last;
    deem_array spans;
    span open;          /* has no label while nothing runs */
    deem_text instance; /* JSON members that say which tree runs */
    deem_text paths;
    bool has_result;     /* the open span ends with the agent's last tick */
    uint64_t tree_since; /* the place from which the tree has been as it is */
    uint64_t choice;     /* the key of the last decision's */

    deem_array nodes;   /* of node_state */
    deem_array waiting; /* of waiting_decision */
    deem_map choices; /* from a `decide` node or a queried profile to the key of its last choice */
} timeline;

/* Agents that decide are sampled apart from those that only carry out orders, such as missiles. */
typedef struct agent_pool {
    uint64_t met;
    size_t kept;
    unsigned level;
} agent_pool;

typedef struct timelines {
    bool is_outline; /* it has spans alone, and room for many more agents */
    deem_array kept; /* of timeline *, by rising ordinal */
    agent_pool deciding;
    agent_pool ordered;
    size_t span_count;
    size_t instances_per_span;
    sample details[DETAIL_KINDS];
} timelines;

timelines timelines_make(bool is_outline);
void timelines_free(timelines *self);

/* Tells of a new agent, or that one decides after all. This may drop the timelines of others. */
void timelines_meet(timelines *self, uint64_t ordinal, const char *agent, bool decides);
timeline *timelines_find(const timelines *self, uint64_t ordinal);

/* `name` may be NULL. */
void timeline_set_name(timeline *self, const char *name);

/* `profile` and `option` must outlive the timelines. */
void timeline_note_tick(timeline *self, uint64_t place, const char *profile);
void timeline_open_span(timeline *self, const trace_line *line, const char *option, uint64_t place);
void timeline_close_span(timelines *all, timeline *self, uint64_t place);
void timeline_set_paths(timelines *all, timeline *self, const deem_json *paths);

/* Takes a line about a `check` or an inner instance. */
void timeline_set_node(timelines *all, timeline *self, const trace_line *line);

/* Says that the running tree was ticked to its end. */
void timeline_set_result(timelines *all, timeline *self, const char *result);

/* Marks the span that opens next or, for a return to doing nothing, the one just closed. */
void timeline_mark_dither(timeline *self, bool to_nothing);

/* Appends the running instance, with the state of its tree. */
void timeline_add_instance(deem_text *json, const char *key, const timeline *self);

/* What is known of a decision besides its line. */
typedef struct decision_facts {
    uint64_t order; /* its index in the trace */
    uint64_t place;
    size_t layout;
    bool foreign;             /* it was made under another model */
    const trace_line *judged; /* the same decision under the loaded model, or NULL */
    size_t judged_layout;
    bool changed;
    const char *now; /* if it has changed, the label of the new choice, or NULL for none */
} decision_facts;

void timeline_add_decision(timelines *all, timeline *self, const trace_line *line,
                           const decision_facts *facts);

/* Keeps the waiting decisions. */
void timeline_end_tick(timelines *all, timeline *self);

/* Appends "deciders", "one_in" and "timelines". A span that is still open lasts to `end`. */
void timelines_add_json(deem_text *json, const timelines *self, uint64_t end);

#endif
