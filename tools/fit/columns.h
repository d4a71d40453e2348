/* Recorded decisions in columns: for each option, the raw inputs of its candidates end to end, with
   all else that no edit of a number can change. */
#ifndef TOOLS_FIT_COLUMNS_H
#define TOOLS_FIT_COLUMNS_H

#include "explain/explanation.h"
#include "support/text_set.h"

typedef enum bonus_kind {
    BONUS_NONE,
    BONUS_PERSISTENCE,
    BONUS_RESUME
} bonus_kind;

/* One candidate of one decision. */
typedef struct candidate_row {
    uint64_t id;
    const char *label;
    float kept_score; /* what `commit` keeps its score and its rank from falling below */
    int32_t kept_rank;
    uint8_t obstacle; /* a deem_verdict: what keeps it out whatever it scores, or WON */
    uint8_t bonus;    /* a bonus_kind */
    bool running;
    bool has_started; /* so it skips gates that are only_to_start */
    bool wanted;      /* choosing it is right */
} candidate_row;

typedef struct input_column {
    const deem_model_input *input; /* no formula */
    deem_array raws;               /* of float */
    deem_array typed; /* of deem_value, as far as the last row whose value is no float */
} input_column;

typedef struct option_columns {
    deem_array rows;
    deem_array ends; /* of uint32_t: where the rows of each decision end */
    input_column *inputs;
    uint32_t input_count;
} option_columns;

typedef struct decision_row {
    uint64_t random;
    /* The least rank that may replace what runs. If it `follows_rank`, a formula for the running
       option's rank can raise it. */
    int64_t least_rank;
    bool follows_rank;
    bool wants_nothing;      /* choosing nothing is right */
    bool wants_hold;         /* so is holding on to what runs */
    const char *held_option; /* of what runs, or NULL */
    const char *held_label;
    size_t number; /* in the order in which the decisions were added */
} decision_row;

typedef struct profile_columns {
    deem_array decisions;
    option_columns *options; /* NULL until it has a decision */
} profile_columns;

/* Until a caller says otherwise, what is right in each decision is what the model chose. */
typedef struct decision_columns {
    const deem_model *model;
    profile_columns *profiles; /* as in the model */
    size_t count;
    deem_arena arena;
    text_set texts;
} decision_columns;

typedef struct decision_place {
    uint32_t profile;
    uint32_t index;
} decision_place;

void columns_init(decision_columns *self, const deem_model *model);
void columns_free(decision_columns *self);

/* Adds a decision that has been judged under the columns' model, where it chose `label`. */
decision_place columns_add(decision_columns *self, deem_explanation *judged, const char *label);

/* Adds a decision of other columns, which must outlive these. */
decision_place columns_copy(decision_columns *self, const decision_columns *from,
                            decision_place place);

/* One copy of each text, for as long as the columns last. NULL stays NULL. */
const char *columns_keep_text(decision_columns *self, const char *text);

static inline decision_row *columns_decision(const decision_columns *self, decision_place place) {
    return (decision_row *)self->profiles[place.profile].decisions.items + place.index;
}

/* The rows of a decision run from its start to the start of the next. */
static inline uint32_t option_rows_start(const option_columns *option, uint32_t decision) {
    return decision > 0 ? ((const uint32_t *)option->ends.items)[decision - 1] : 0;
}

/* The value of an input in a row, as a formula reads it. */
deem_value input_column_value(const input_column *column, size_t row);

/* Walks the candidates of one decision. Set the first two fields, and zero the rest. */
typedef struct candidate_walk {
    const decision_columns *columns;
    decision_place place;
    uint32_t option_index;
    uint32_t next;
    const deem_option *option; /* of the candidate that was given last */
} candidate_walk;

candidate_row *candidate_walk_next(candidate_walk *walk);

#endif
