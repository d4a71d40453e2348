/* What the studio remembers of a trace: where each decision and each event of an agent lies in the
   file, and an even sample of the decisions, parsed and ready to be judged. */
#ifndef TOOLS_STUDIO_TRACE_INDEX_H
#define TOOLS_STUDIO_TRACE_INDEX_H

#include "report/trace_line.h"
#include "studio/json_copy.h"
#include "support/text_set.h"

#define NO_DECISION SIZE_MAX

enum {
    TOP_LEVEL = 24 /* the sample of a level has one decision in 2 to that power; see sample.h */
};

typedef struct line_place {
    uint64_t offset;
    uint32_t length;
    uint32_t number; /* from 1 */
} line_place;

/* The lines from one header, load or restore to the next. */
typedef struct trace_stretch {
    uint64_t recording; /* from 1, counting every header */
    uint64_t world;     /* rises with each header and restore, which replace every agent */
    const char *model;  /* its hash, or NULL */
    json_copy header;   /* with which replay must begin, to know that model */
} trace_stretch;

typedef struct indexed_agent {
    const char *id, *name, *profile;
    const char *doing, *option; /* of what is running, or NULL */
    uint64_t running;           /* the key of that */
    uint64_t first_tick, last_tick;
    deem_array decisions; /* of size_t: their indexes */
    deem_array events;    /* of agent_event */
} indexed_agent;

/* A line about what an agent does, which a query and a late decision are not. */
typedef struct agent_event {
    line_place place;
    uint64_t tick;
    double time;
    uint32_t stretch;
    line_type type;
} agent_event;

typedef struct indexed_decision {
    line_place place;
    uint64_t tick;
    uint64_t node; /* as in trace_line */
    const indexed_agent *agent;
    const char *profile;
    const char *layout;         /* the text of its `profile` line */
    const char *label, *option; /* of its choice, or NULL */
    json_copy parsed;           /* if it is in the sample that is kept */
    uint32_t stretch;
    line_type type;
    unsigned level; /* the highest whose sample has it */
} indexed_decision;

/* A mark that the game put into the trace. */
typedef struct game_mark {
    size_t decision; /* may be NO_DECISION */
    uint64_t tick;
    const char *agent, *want, *avoid;
} game_mark;

typedef enum met_name_kind {
    MET_AGENT_KEY,
    MET_CONTEXT_KEY,
    MET_INPUT,
    MET_BLUEPRINT,
    MET_LEAF,
    MET_NAME_KINDS
} met_name_kind;

/* Zeroed, it is empty. Every text in it is one of `texts`. */
typedef struct trace_index {
    text_set texts;
    deem_array stretches, decisions, marks; /* each of the type that its name suggests */
    deem_array agents;                      /* of indexed_agent *, as first met */
    deem_map agents_by_id;
    deem_map marks_by_decision; /* an index in `marks`, plus 1 */
    deem_map layouts;           /* the latest of each profile */
    text_set names[MET_NAME_KINDS];
    unsigned kept_level; /* of the sample that is kept parsed */
    size_t kept_bytes;
    uint64_t tick;
    uint64_t loads;
    size_t since_load; /* the first decision under the game's present model */
    bool is_light;     /* some recording is */
    bool has_ended;
} trace_index;

void index_free(trace_index *self);

/* `text` is that of the line, and is terminated. */
void index_add_line(trace_index *self, const trace_line *line, const char *text, line_place place);

/* met_names.c: adds the names that a line shows. */
void index_add_names(trace_index *self, const trace_line *line);

static inline const indexed_decision *index_decision(const trace_index *self, size_t index) {
    return (const indexed_decision *)self->decisions.items + index;
}

static inline const trace_stretch *index_stretch(const trace_index *self, size_t index) {
    return (const trace_stretch *)self->stretches.items + index;
}

/* NULL if the trace has no such agent. */
const indexed_agent *index_find_agent(const trace_index *self, const char *id);

typedef struct decision_query {
    const char *agent;
    uint64_t tick;
    bool or_earlier;
    const char *inner;  /* the profile of an inner decision, or NULL for a top-level one */
    uint64_t recording; /* 0 for any */
} decision_query;

/* The last that fits, or NO_DECISION. */
size_t index_find_decision(const trace_index *self, decision_query query);

/* Appends the members of a DecisionHeading. */
void index_add_heading(deem_text *json, const trace_index *self, size_t index);

/* Appends an index, or null for NO_DECISION. */
void json_add_decision_index(deem_text *json, const char *key, size_t index);

#endif
