/* Fitting: from a model, traces and marks to edits that have been checked by replay and by play.
   It prints only what stops it, notes and progress. docs/command.md says what it promises. */
#ifndef TOOLS_FIT_FIT_H
#define TOOLS_FIT_FIT_H

#include "fit/playtest.h"
#include "fit/search.h"
#include "support/console.h"

/* Each array is of const char *. All of it is borrowed for as long as the fitting lasts. */
typedef struct fit_request {
    const char *model;
    const game_files *files; /* that stand for the model's on the disk; or NULL */
    const char *marks;       /* or NULL */
    deem_array traces, scenarios, only;
    const deem_array *given_marks; /* of choice_mark, besides the file's; or NULL */
    uint64_t trace_lines;          /* how many to read of each trace; 0 for all */
    bool learns;                   /* every number may move */
} fit_request;

/* How many decisions change from one option to another. NULL stands for no choice. */
typedef struct change_kind {
    const char *was, *now;
    size_t count;
} change_kind;

typedef struct checked_edit {
    const double *values;
    bool *met; /* for each mark */
    size_t met_count;
    size_t changed;   /* of the decisions that have no mark */
    deem_array kinds; /* of change_kind, the most frequent first */
} checked_edit;

typedef struct fitting {
    const fit_request *request;
    model_files files;
    stand_in_game *game;
    movable_numbers numbers;
    playtest test;
    size_t first_scenario_mark;

    checked_edit edits[MOST_EDITS]; /* best first; the first may move nothing */
    size_t edit_count;
    size_t other_count; /* decisions of the traces that have no mark */
    bool is_at_odds;    /* some marks contradict each other */
} fitting;

/* Reads all that the request names, or says what is wrong with it. Close it in either case. */
exit_status fit_open(fitting *self, const fit_request *request);
void fit_close(fitting *self);

/* Finds the edits, and gives each mark that the best leaves unmet its reason; or says why not. */
bool fit_find_edits(fitting *self);

/* Appends the text of each file that an edit changes, as a member that is named by its path. */
void fit_add_edited_files_json(fitting *self, const checked_edit *edit, deem_text *json);

/* Applies an edit to the model's files, or says why not and leaves them all as they were. */
bool fit_write(fitting *self, const checked_edit *edit);

#endif
