/* What was recorded and what was asked of it: the decisions of traces and scenarios, and the marks
   that are tied to them. */
#ifndef TOOLS_FIT_PLAYTEST_H
#define TOOLS_FIT_PLAYTEST_H

#include "fit/columns.h"
#include "fit/marks.h"
#include "game/game.h"
#include "support/line_parser.h"

#define NO_PROFILE UINT32_MAX

/* A decision, an inner decision or a query, as the model with no edit judges it. */
typedef struct recorded_decision {
    decision_place place; /* its profile is NO_PROFILE if the model lacks that */
    const char *option;   /* that is chosen, or NULL */
    uint64_t outcome;     /* 0 if the choice is the recorded one, and else a hash of it */
    size_t first_tie;     /* plus 1; 0 if it has no mark */
} recorded_decision;

/* A mark on a decision. That of a scenario's step may be tied to several. */
typedef struct mark_tie {
    size_t mark;
    size_t decision;
    size_t next; /* of the same decision, plus 1 */
} mark_tie;

typedef struct trace_input {
    const char *path;
    uint64_t first_trace; /* the number of its first header */
    uint64_t lines;       /* that were read, so that a file that grows is replayed as it was */
    uint64_t most_lines;
} trace_input;

/* Each array's items are of the type that its name suggests. */
typedef struct playtest {
    deem_reasoner *reasoner;
    decision_columns columns;
    deem_array inputs;
    deem_array decisions;
    size_t traced_count; /* the first so many decisions are from traces, and the rest scenarios' */
    size_t differing;    /* how many of those the model does not decide as they were recorded */
    const char *unrecorded; /* the first thing that the model reads but a trace lacks, or NULL */
    deem_array marks;
    deem_array ties;
    uint64_t trace_count;
    deem_map by_tick; /* by trace, tick, agent and inner profile: a decision's index, plus 1 */
    line_parser parser;
    deem_faults faults; /* of the marks */
} playtest;

void playtest_init(playtest *self, deem_reasoner *reasoner);
void playtest_free(playtest *self);

static inline choice_mark *playtest_mark(const playtest *self, size_t index) {
    return (choice_mark *)self->marks.items + index;
}

static inline recorded_decision *playtest_decision(const playtest *self, size_t index) {
    return (recorded_decision *)self->decisions.items + index;
}

/* Walks the ties of a decision, from its `first_tie` and then by `next`. NULL for 0. */
static inline const mark_tie *playtest_tie(const playtest *self, size_t link) {
    return link > 0 ? (const mark_tie *)self->ties.items + link - 1 : NULL;
}

/* Reads a trace with the marks that the game put into it, or says why not. Paths are borrowed.
   Lines that are not blank count towards `most_lines`, and those past it are left out. */
bool playtest_read_trace(playtest *self, const char *path, uint64_t most_lines);

/* Ties each mark that came from a file to its decision, or adds a fault. */
void playtest_tie_file_marks(playtest *self);

/* Plays a scenario under the model that these files hold, or says why not. Its marks are numbered
   from `*next_mark`, which moves past them, and are added if they are new. `met` may be NULL, and
   otherwise receives whether each was met. With `records`, its decisions are added and marked. */
bool playtest_play(playtest *self, const game_files *files, const char *model, const char *path,
                   size_t *next_mark, bool *met, bool records);

/* Forgets the decisions that scenarios made, so that they can be played again. */
void playtest_forget_scenarios(playtest *self);

/* What an edited model makes of a decision of a trace. */
typedef struct replayed_choice {
    size_t model; /* which of those that were given */
    const recorded_decision *decision;
    bool changed; /* by the edit */
    const char *option, *label;
} replayed_choice;

typedef void (*choice_listener)(void *user, const replayed_choice *choice);

/* Replays the traces from their files under each game's model, or says why not. */
bool playtest_replay(playtest *self, stand_in_game *const *games, size_t count,
                     choice_listener listen, void *user);

#endif
