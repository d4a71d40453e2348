/* The inside of a reasoner, shared by the files that make up its public functions. */
#ifndef DEEM_REASONER_REASONER_H
#define DEEM_REASONER_REASONER_H

#include "agent/claims.h"
#include "agent/marks.h"
#include "agent/slots.h"
#include "base/nearest.h"
#include "base/threads.h"
#include "select/thinker.h"
#include "tree/executor.h"
#include <deem/deem.h>

typedef enum deem_instance_event {
    DEEM_INSTANCE_STARTED,
    DEEM_INSTANCE_RESUMED,
    DEEM_INSTANCE_SUSPENDED,
    DEEM_INSTANCE_ENDED
} deem_instance_event;

struct deem_explanation;

/* How a trace hears of act; it hears of decisions through the world's `observe`, and of leaves
   through the run's `on_leaf`. Each is called with the reasoner read-only. */
typedef struct deem_watcher {
    void (*on_think)(deem_reasoner *reasoner); /* before anyone decides */
    void (*on_instance)(const deem_run *run, const deem_instance *instance,
                        deem_instance_event event, deem_reason reason);
    void (*on_tree_ticked)(deem_reasoner *reasoner, const deem_agent_state *agent,
                           deem_status status);
    /* The first thinker's block is still the query's. `explained` is its explanation, or NULL for
       deem_query(), which had that `limit`. */
    void (*on_query)(deem_reasoner *reasoner, const deem_ranking *ranking,
                     const struct deem_explanation *explained, size_t limit);
    void (*on_load)(deem_reasoner *reasoner);
    /* `arrived` is NULL when a snapshot has replaced every agent. */
    void (*on_restore)(deem_reasoner *reasoner, const deem_agent_state *arrived);
} deem_watcher;

/* State that a higher layer keeps in the reasoner, and how to free it. */
typedef struct deem_attachment {
    void *data;
    void (*destroy)(deem_reasoner *reasoner, void *data);
} deem_attachment;

typedef enum deem_attachment_slot {
    DEEM_ATTACHED_TRACE,
    DEEM_ATTACHED_REPLAY,
    DEEM_ATTACHED_RANKING,
    DEEM_ATTACHED_SNAPSHOT,
    DEEM_ATTACHMENTS
} deem_attachment_slot;

/* Whose code is on the stack. */
typedef enum deem_phase {
    DEEM_PHASE_IDLE,
    DEEM_PHASE_ACTING,   /* callbacks of act */
    DEEM_PHASE_READING,  /* callbacks of think, and hooks that only read */
    DEEM_PHASE_RESOLVING /* the resolve hook */
} deem_phase;

struct deem_reasoner {
    deem_run run; /* the lowest level of the stack of calls */
    deem_phase phase;
    bool awaiting_act;
    bool in_act;
    bool has_drops;              /* some action has a `drop` */
    bool on_workers;             /* think is on several threads, so nothing may write here */
    bool closing;                /* being destroyed, so no agent may be created */
    const deem_watcher *watcher; /* NULL unless a trace is on */

    deem_world world;
    deem_model *model;  /* never NULL */
    deem_array sources; /* of deem_source *, oldest first */
    deem_registry registry;

    deem_agents agents;
    deem_pool pool;
    deem_store store;        /* of every board, over `pool` */
    deem_map board_children; /* the store's */
    deem_map claims;
    deem_map logged;
    uint64_t ticks; /* thinks so far */
    size_t budget;
    size_t budget_left; /* for agents that did not decide in this think, to do so in act */

    deem_array roster; /* of deem_agent_slot *: who thought, unless all did */
    bool whole_roster;
    deem_array longest_waits;
    deem_array requests;
    struct {
        uint32_t length;  /* of the chain that led to the request in hand */
        uint32_t alive;   /* agents, when the queue began to be carried out */
        uint64_t created; /* likewise */
    } chain;

    deem_array thinkers; /* one for each task; the first also serves act and queries */
    deem_threads *threads;
    deem_attachment attachments[DEEM_ATTACHMENTS];

    deem_config config;
    deem_allocator allocator;
    deem_result error;
    deem_result tick_error; /* the first of the tick in hand */
    bool error_is_long;     /* its text is in `long_message` */
    char message[DEEM_MESSAGE_SIZE];
    char tick_message[DEEM_MESSAGE_SIZE];
    deem_text long_message;
    deem_faults faults;
};

static inline deem_thinker *deem_thinker_of(const deem_reasoner *reasoner, size_t task) {
    return ((deem_thinker *const *)reasoner->thinkers.items)[task];
}

/* Points the lowest run at an agent and its own decider. */
static inline deem_run *deem_run_for(deem_reasoner *reasoner, deem_agent_state *agent) {
    deem_run *run = &reasoner->run;
    run->agent = agent;
    run->decider = &agent->decider;
    run->frame.call.agent = agent->handle;
    run->frame.call.agent_user = agent->user;
    return run;
}

/* Gives the lowest run the pool and the functions that trees need of the reasoner. */
void deem_lend_to_trees(deem_reasoner *reasoner);

/* Records an error, and returns its code. */
deem_result deem_fail(deem_reasoner *reasoner, deem_result code, const char *format, ...)
    DEEM_PRINTF(3, 4);
deem_result deem_fail_memory(deem_reasoner *reasoner, const char *function);

/* Records that nothing of this kind has the wanted name, with the nearest that does. */
void deem_fail_unknown_name(deem_reasoner *reasoner, const char *function, const char *kind,
                            const deem_nearest *nearest);

/* Records `reasoner->faults` as the error, if any is more than a warning, and returns its code. */
deem_result deem_fail_with_faults(deem_reasoner *reasoner);

/* Notes an error that does not stop the tick, which returns the first. */
void deem_fail_in_tick(deem_reasoner *reasoner, deem_result code, const char *format, ...)
    DEEM_PRINTF(3, 4);

void deem_log(deem_reasoner *reasoner, const char *format, ...) DEEM_PRINTF(2, 3);

/* Whether the log has yet to hear of this pair since the last load. It is then taken to have. */
bool deem_is_news(deem_reasoner *reasoner, uint64_t subject, uint64_t detail);

/* Logs each claim that the agent holds along with more others than the model now allows. */
void deem_log_overfull_claims(deem_reasoner *reasoner, const deem_agent_state *agent);

/* Logs each that is new for its option and input. */
void deem_log_bad_inputs(deem_reasoner *reasoner, const deem_agent_state *agent,
                         const deem_bad_input *bad);

/* Makes it the tick's error. */
void deem_report_decision_error(deem_reasoner *reasoner, const deem_agent_state *agent,
                                const deem_decision_error *error);

/* Reports and clears whatever went wrong with a best() that a tree has just read. */
void deem_report_lookahead(deem_reasoner *reasoner, const deem_agent_state *agent);

void deem_report_tree_error(const deem_run *run, deem_tree_error error, const deem_node *node);

/* Each gives DEEM_OK, or records why `function` cannot be called now. A NULL reasoner fails all.
   Idle is outside every callback and not between think and act. Changeable is anywhere but in a
   callback that only reads. */
deem_result deem_require_outside_callbacks(deem_reasoner *reasoner, const char *function);
deem_result deem_require_idle(deem_reasoner *reasoner, const char *function);
deem_result deem_require_changeable(deem_reasoner *reasoner, const char *function);

/* Enters a phase, freezing the boards if it only reads, and returns the phase to go back to. */
static inline deem_phase deem_enter_phase(deem_reasoner *reasoner, deem_phase phase) {
    deem_phase before = reasoner->phase;
    reasoner->phase = phase;
    reasoner->store.frozen = phase == DEEM_PHASE_READING;
    return before;
}

/* The agent, or NULL after recording that the handle is stale. One being destroyed is still
   found. */
deem_agent_slot *deem_require_agent(deem_reasoner *reasoner, deem_agent agent,
                                    const char *function);

/* The profile, or NULL after recording that there is none, with the nearest name. */
const deem_profile *deem_require_profile(deem_reasoner *reasoner, const char *name,
                                         const char *function);

/* A named tree, or a leaf as a tree, by the hash of its name; NULL if there is none. */
const deem_tree *deem_find_tree(const deem_reasoner *reasoner, uint64_t hash);

/* The same, or NULL after recording that there is none. */
const deem_tree *deem_require_behavior(deem_reasoner *reasoner, deem_behavior behavior,
                                       const char *function);

/* A key's name from the model or a declaration, or NULL. */
const char *deem_find_key_name(const deem_reasoner *reasoner, uint64_t hash);

/* `instance` may be NULL. */
void deem_describe_activity(const deem_agent_state *agent, const deem_instance *instance,
                            deem_activity *activity);

/* Links these sources, makes them the reasoner's in place of all that it had, and moves every agent
   over, all or nothing. It destroys no source, and records faults and errors. The caller has
   checked that the reasoner is idle. */
deem_result deem_install_sources(deem_reasoner *reasoner, deem_source *const *sources,
                                 size_t count);

#endif
