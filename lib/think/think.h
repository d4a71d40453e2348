/* Think: produces the contexts of a block of agents, scores them in columns, and selects.

   It reads the game and the model, and writes only to its thinker and to the minds that it is
   given, so thinkers on different minds can run at once. */
#ifndef DEEM_THINK_THINK_H
#define DEEM_THINK_THINK_H

#include "input/context_table.h"
#include "input/frame.h"
#include "think/rules.h"

enum {
    DEEM_MAX_REFUSALS = 8
};

/* A context that outlives its table. */
typedef struct deem_kept_row {
    const deem_entry *entries;
    uint32_t count;
} deem_kept_row;

/* An unsound input, of which the log has not been told. Workers never log, so act does. */
typedef struct deem_bad_input {
    const deem_option *option;
    const deem_model_input *read;
    float raw;
    struct deem_bad_input *next;
} deem_bad_input;

/* Why an agent could not decide. */
typedef struct deem_decision_error {
    deem_result error;
    const char *text;      /* static */
    const char *blueprint; /* whose producer it concerns, or NULL */
} deem_decision_error;

extern const deem_decision_error deem_decision_error_memory;

/* What act must do about a decision. */
typedef struct deem_decision {
    const deem_option *option; /* the new winner; NULL if what runs stays, or nothing is eligible */
    uint64_t context_id;
    deem_kept_row context; /* the winner's */
    deem_kept_row fresh;   /* the running candidate's, if it was produced again */
    const deem_bad_input *bad_inputs;
    const deem_decision_error *error; /* if set, there is no decision, and the rest is zero */
    uint16_t place;                   /* of the winner among the agent's contexts, as a hint */
    bool stays;
} deem_decision;

extern const deem_decision deem_decision_out_of_memory;

/* Candidates that act has passed over in this tick. */
typedef struct deem_refusals {
    deem_contender passed[DEEM_MAX_REFUSALS];
    size_t count;
} deem_refusals;

/* One thread's scratch. While it holds a block, agents are named by their index in it. */
typedef struct deem_thinker deem_thinker;

/* A decision as it was made, for an observer. */
typedef struct deem_choice {
    const deem_option *option; /* the winner, which may be the running one; NULL for none */
    uint64_t context_id;
    bool held;                     /* what runs stays because it may not be interrupted */
    bool uninterruptible;          /* the game's is_interruptible said no */
    uint64_t random_before;        /* the agent's stream, before any draw */
    const deem_refusals *refusals; /* or NULL */
} deem_choice;

/* What thinkers share, and only read. */
typedef struct deem_world {
    deem_reasoner *reasoner; /* only to pass on in calls */
    const deem_model *model;
    const deem_kernels *kernels;
    const deem_map *claims;
    const deem_map *logged; /* (an option's hash, deem_input_hash()) already logged */
    double dt;
    /* Called after each decision, while the block is still there to look into. May be NULL. */
    void (*observe)(void *observer, deem_thinker *thinker, size_t agent, const deem_choice *choice);
    void *observer;
} deem_world;

static inline uint64_t deem_input_hash(const deem_model_input *read) {
    return read->key + read->kind;
}

/* Fills in every profile's plan. False if memory is short. */
bool deem_think_prepare(deem_model *model);

deem_thinker *deem_thinker_create(const deem_allocator *allocator, const deem_world *world);
void deem_thinker_destroy(deem_thinker *thinker);

/* Forgets the decisions of the last tick. */
void deem_thinker_begin_tick(deem_thinker *thinker);

/* Names the minds that are likely to come after those of the next decisions, for the thinker to
   fetch while it scores. They are borrowed until the next call, which is at the latest with
   none. */
void deem_thinker_expect(deem_thinker *thinker, deem_agent_state *const *minds, size_t count);

/* Decides for minds of one profile, each with no `decision` yet, and leaves one where act has
   something to do, until the next tick begins. */
void deem_thinker_decide(deem_thinker *thinker, deem_agent_state *const *minds, size_t count,
                         const deem_refusals *refusals);

/* Makes a block of one agent under any profile, and scores it, with no consequences. Then
   deem_thinker_next() gives its eligible candidates, best first, until it returns false. False
   after a mishap. */
bool deem_thinker_open(deem_thinker *thinker, deem_agent_state *mind, const deem_profile *profile);
bool deem_thinker_next(deem_thinker *thinker, deem_contender *contender);

/* What has gone wrong in the open block, or NULL. */
const deem_decision_error *deem_thinker_mishap(const deem_thinker *thinker);

/* Of the open block. */
const deem_bad_input *deem_thinker_complaints(const deem_thinker *thinker);

/* Looking into the open block, or the one being observed. */
const deem_agent_state *deem_thinker_mind(const deem_thinker *thinker, size_t agent);

typedef struct deem_rows {
    const deem_context_table
        *table; /* NULL for an option with no producer, which has one row, of id 0 */
    uint32_t first;
    uint32_t end;
} deem_rows;

deem_rows deem_thinker_rows(const deem_thinker *thinker, const deem_option *option, size_t agent);

/* A raw input, before any default. A costly one that think skipped is asked if `ask` is set, and is
   otherwise DEEM_RAW_UNASKED. The read need not be one that this option makes. */
float deem_thinker_raw(deem_thinker *thinker, const deem_option *option, size_t agent, uint32_t row,
                       const deem_model_input *read, bool ask);

typedef enum deem_legality {
    DEEM_LEGALITY_UNASKED,
    DEEM_LEGALITY_LEGAL,
    DEEM_LEGALITY_ILLEGAL
} deem_legality;

deem_legality deem_thinker_legality(deem_thinker *thinker, const deem_option *option, size_t agent,
                                    uint32_t row, bool ask);

#endif
