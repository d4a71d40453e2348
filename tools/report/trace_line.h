/* One line of a trace, checked as far as the report relies on it. docs/traces.md has the format. */
#ifndef TOOLS_REPORT_TRACE_LINE_H
#define TOOLS_REPORT_TRACE_LINE_H

#include "json/document.h"

typedef enum line_type {
    LINE_OTHER,
    LINE_HEADER,
    LINE_PROFILE,
    LINE_LOAD,
    LINE_STOP,
    LINE_DECISION,
    LINE_START,
    LINE_RESUME,
    LINE_RUNNING,
    LINE_SUSPEND,
    LINE_END,
    LINE_PATHS,
    LINE_QUERY,
    LINE_INNER_DECISION,
    LINE_INNER_START,
    LINE_INNER_RUNNING,
    LINE_INNER_END,
    LINE_CHECK,
    LINE_AGENT
} line_type;

typedef struct identity {
    const char *option; /* NULL for an order */
    const char *label;
    uint64_t key; /* of the option and the context id; 0 for nobody */
} identity;

/* Its texts and values are those of the document. */
typedef struct trace_line {
    const deem_json *root;
    line_type type;
    uint64_t tick;
    const char *agent;
    double clock;
    double time;         /* of the match; NaN in an older trace */
    bool late;           /* a decision that was written after lines of later ticks */
    const char *profile; /* may be NULL, but not in a decision */
    identity who;        /* the choice, or the instance */
    const char *reason;
    const deem_json *list;   /* the options, the candidates or the paths */
    const deem_json *choice; /* NULL for none; of a query, the first that it listed */
    const deem_json *path;   /* of a `check` or `decide` node; else NULL */
    uint64_t node;           /* a hash of that path */
} trace_line;

typedef struct trace_candidate {
    identity who;
    const char *verdict;
    double score;
    const deem_json *readings;
} trace_candidate;

/* Returns NULL, or the key that is missing or has the wrong form. */
const char *trace_line_read(trace_line *line, const deem_json *root);

/* Inner decisions and queries count. */
static inline bool trace_line_is_decision(const trace_line *line) {
    return line->type == LINE_DECISION || line->type == LINE_INNER_DECISION ||
           line->type == LINE_QUERY;
}

/* False if it has the wrong form, which none of a line that has been read does. */
bool trace_candidate_read(trace_candidate *candidate, const deem_json *value);

/* NaN for what is missing, skipped or no number. */
double trace_number(const deem_json *value);

/* Whether the member is true. */
bool trace_flag(const deem_json *object, const char *key);

/* NULL unless the member is a string. */
const char *trace_string(const deem_json *object, const char *key);

#endif
