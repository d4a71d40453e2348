/* Statistics over the whole of a trace, by profile and option. They go by name, and so carry on
   through reloads and from one recording to the next. */
#ifndef TOOLS_REPORT_STATISTICS_H
#define TOOLS_REPORT_STATISTICS_H

#include "report/histogram.h"
#include "report/trace_line.h"

/* A decision's candidates are as the trace has them, or as the loaded model judges them again. */
typedef enum scoring {
    AS_RECORDED,
    AS_JUDGED,
    SCORINGS
} scoring;

/* How often each of a few words was met. */
typedef struct word_count {
    const char *word;
    uint64_t count;
    struct word_count *next;
} word_count;

/* What one gate, consideration or group of an option read. */
typedef struct reading_statistics {
    const char *kind;
    const char *input; /* "" for a group */
    size_t occurrence; /* among the option's readings of that kind and input */
    histogram values;
    uint64_t unread; /* missing, or no number */
    uint64_t skipped;
    uint64_t passed; /* a gate's */
    uint64_t blamed; /* decisions that the option lost, with this as its weakest reading */
} reading_statistics;

typedef struct option_statistics {
    const char *name; /* NULL for the profile's orders */
    size_t number;    /* among all options */
    double seconds;
    uint64_t starts; /* and resumptions */
    uint64_t wins;
    double best_score;
    word_count *verdicts; /* of its best candidate in each decision */
    word_count *lost_to;  /* the options that won while that was eligible */
    word_count *endings;
    deem_array readings; /* of reading_statistics * */
    /* The same, in the order of the latest `profile` line. */
    deem_array latest_readings[SCORINGS];
    uint64_t last_decision; /* the last in which it had a candidate, from 1 */
} option_statistics;

/* Going from one option to another and straight back. Either may be NULL, for doing nothing. */
typedef struct dither_statistics {
    const option_statistics *pair[2];
    uint64_t count;
} dither_statistics;

typedef struct profile_statistics {
    const char *name;        /* "" for agents that have none */
    size_t layout[SCORINGS]; /* its latest `profile` line, from 1; 0 before the first */
    uint64_t decisions;      /* inner ones and queries too */
    uint64_t queries;
    uint64_t unjudged;    /* decisions of another model that are counted as recorded */
    double inner_seconds; /* the part of its options' time that was under `decide` nodes */
    uint64_t switches;
    double idle_seconds;
    deem_array options; /* of option_statistics * */
    deem_array dithers; /* of dither_statistics * */
} profile_statistics;

/* Zero it, and initialise the arena and the text. */
typedef struct statistics {
    deem_arena arena;
    deem_map index;
    deem_array profiles; /* of profile_statistics * */
    size_t option_count;
    deem_text layouts; /* each different `profile` line once, as the items of a list */
    size_t layout_count;
} statistics;

void statistics_free(statistics *self);

/* Each adds the entry if it is new. */
profile_statistics *statistics_profile(statistics *self, const char *name);
option_statistics *statistics_option(statistics *self, profile_statistics *profile,
                                     const char *name);

void statistics_add_layout(statistics *self, const trace_line *line, scoring kind);

/* Whether a recorded decision's candidates fit its profile's latest `profile` line. */
bool statistics_fit(statistics *self, const trace_line *line);

/* The candidates must fit. */
void statistics_add_decision(statistics *self, const trace_line *line, scoring kind);

void statistics_add_ending(statistics *self, option_statistics *option, const char *reason);
void statistics_add_dither(statistics *self, profile_statistics *profile,
                           const option_statistics *first, const option_statistics *second);

/* Appends "layouts" and "profiles". */
void statistics_add_json(deem_text *json, const statistics *self);

#endif
