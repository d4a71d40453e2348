/* A scenario: one agent in a world that is written down. docs/command.md gives the format. */
#ifndef TOOLS_SCENARIO_SCENARIO_H
#define TOOLS_SCENARIO_SCENARIO_H

#include "game/game.h"
#include "support/console.h"

enum {
    SCENARIO_MAX_TICKS = 1000000
};

typedef struct scenario {
    const char *path;
    deem_faults faults;
    deem_document document;
    const deem_json *root;
    stand_in_game *game; /* NULL if the model has faults */
    deem_agent agent;
    const char *behavior; /* NULL if it has a profile */
} scenario;

/* Reads a scenario, loads the model for it and creates its agent, or prints every fault and
   returns false. Close it in either case. `files` is as for game_open_files(). */
bool scenario_open(scenario *self, const game_files *files, const char *model, const char *path);

/* The same, from this text in place of the file's unless it is NULL. */
bool scenario_open_text(scenario *self, const game_files *files, const char *model,
                        const char *path, const char *text);
void scenario_close(scenario *self);

/* Makes what programs write for "not given" and for "empty" read as that. */
void scenario_normalise(deem_json *root);

/* Adds every fault of the file's content, and tells the game of its scripts and contexts. */
void scenario_check(scenario *self);

/* A check that was ticked, or an inner decision. */
typedef struct tick_detail {
    size_t position; /* how many bytes of the tick's events came before it */
    bool is_check;
    const char *name;     /* the check's input, or the profile */
    const char *decision; /* what `describe` made of it */
    float value;          /* the check's */
    bool passed;
} tick_detail;

/* What happened in one tick. All of it is lent for the call that shows it. */
typedef struct played_tick {
    const scenario *source;
    uint64_t number; /* from 1 */
    double clock;
    const char *acted; /* NULL if nothing did */
    deem_status status;
    const deem_text *events;   /* terminated strings, end to end */
    const char *decision;      /* what `describe` made of the last one; NULL if there was none */
    const deem_array *details; /* of tick_detail, in order */
    const deem_json *expect;   /* NULL if the step has none */
    bool met;
} played_tick;

/* Who is told of a scenario as it plays. `describe` and `record` may be NULL. */
typedef struct scenario_observer {
    void *user;
    void (*describe)(void *user, const deem_ranking *ranking, deem_text *out);
    bool (*show)(void *user, const played_tick *tick); /* false stops the play */
    deem_writer record;                                /* takes a full trace */
} scenario_observer;

/* Plays every step. False if the observer stops it or, with a message, if the reasoner fails. */
bool scenario_play(scenario *self, const scenario_observer *observer);

/* Zero it before the first tick. */
typedef struct expectations {
    uint64_t count; /* of the steps that expect something */
    uint64_t unmet;
    const deem_json *last, *last_unmet;
} expectations;

/* Prints a fault for the first tick of a step that misses what the step expects. */
void expectations_count(expectations *self, const played_tick *tick);

#endif
