/* The inside of a trace that is on, shared by the files that write its lines. */
#ifndef DEEM_TRACE_RECORDER_H
#define DEEM_TRACE_RECORDER_H

#include "explain/explanation.h"
#include "reasoner/reasoner.h"
#include "trace/values.h"
#include <stdio.h>

/* What is remembered of the agent in one slot, so that only changes need be written. */
typedef struct deem_traced_agent {
    deem_agent handle;
    bool is_named;      /* the game has been asked */
    uint64_t paths;     /* the hash of its last paths; 0 for none */
    size_t starts;      /* counts the instances that have started or resumed */
    uint64_t round;     /* the last in which the game listed it for a think */
    deem_text withheld; /* the open line of its latest decision, if the sample left that out */
} deem_traced_agent;

typedef struct deem_recorder {
    deem_reasoner *reasoner;
    deem_observer observer;
    deem_trace hooks; /* with no `path` */
    FILE *file;       /* NULL if there is none, or it could not be written */
    deem_text path;
    deem_result error; /* the first */
    int file_errno;

    uint64_t model; /* the hash that was last written */
    double time;    /* seconds since the trace began */
    uint64_t round; /* see deem_recorder_pass_time() */
    bool round_has_room;
    uint64_t draws; /* for the sample */
    deem_text line;
    deem_explanation explanation;
    deem_map described; /* the profiles whose lines have been written since the last load */
    deem_map written;   /* scratch, for the keys of a decision's objects */
    deem_array agents;  /* of deem_traced_agent, by slot */
    deem_map checks; /* by slot and node: the agent's `starts` at its last line, and its result */
} deem_recorder;

static inline bool deem_recorder_writes(const deem_recorder *recorder) {
    return recorder->file || recorder->hooks.write;
}

static inline deem_recorder *deem_recorder_of(const deem_reasoner *reasoner) {
    return reasoner->attachments[DEEM_ATTACHED_TRACE].data;
}

static inline bool deem_recorder_follows(const deem_recorder *recorder,
                                         const deem_agent_state *agent) {
    const deem_trace *hooks = &recorder->hooks;
    return !hooks->filter || DEEM_CALL_GAME(hooks->filter(hooks->user, agent->handle, agent->user));
}

/* --- trace.c. Whatever writes a line needs the reasoner to be read-only. --- */

/* Notes that something is lost, for the log and for deem_trace_stop(). */
void deem_recorder_fail(deem_recorder *recorder, deem_result error);

/* Starts a line, with the tick, and unless `agent` is NULL, the agent, its clock and the time. */
deem_text *deem_recorder_begin(deem_recorder *recorder, const char *type,
                               const deem_agent_state *agent);

/* Closes the line and sends it. False if memory was short, so that it is lost. */
bool deem_recorder_send(deem_recorder *recorder);

/* Adds the hash of the loaded model to the line. */
void deem_record_model(deem_recorder *recorder);

/* --- agents.c --- */

/* NULL if memory is short, which it notes. Good until it is called for another agent. */
deem_traced_agent *deem_traced_agent_of(deem_recorder *recorder, const deem_agent_state *agent);

/* Takes every agent for a new one from now on. */
void deem_recorder_forget_agents(deem_recorder *recorder);
void deem_recorder_free_agents(deem_recorder *recorder);

/* Writes a line with the agent's name, unless the game has been asked for that before. */
void deem_record_name(deem_recorder *recorder, const deem_agent_state *agent);

/* Moves the time on, as a think begins. */
void deem_recorder_pass_time(deem_recorder *recorder);

/* --- sampling.c --- */

/* Whether it is something other than what runs, or has just succeeded. */
bool deem_choice_is_new(const deem_decider *decider, const deem_choice *choice);

/* Whether the sample takes the next of the decisions that it could leave out. */
bool deem_recorder_draws(deem_recorder *recorder);

/* Ends the line of an agent's top-level decision. */
void deem_recorder_send_or_withhold(deem_recorder *recorder, const deem_agent_state *agent,
                                    bool sends);

/* Writes the agent's latest top-level decision, if that was withheld. */
void deem_record_withheld(deem_recorder *recorder, const deem_agent_state *agent);

/* --- events.c --- */

/* Points the reasoner's hooks for act at the recorder, or for NULL at nothing. */
void deem_recorder_watch(deem_reasoner *reasoner, const deem_recorder *recorder);

/* Writes a line for each instance that is running. */
void deem_record_all_running(deem_recorder *recorder);

/* Adds [option, id, label] for an instance; the option is null for an order. */
void deem_record_identity(deem_recorder *recorder, const char *key, const deem_instance *instance);

/* --- nodes.c: where in their trees agents are --- */

/* Has the agent's next paths and checks written, whatever the last were. */
void deem_recorder_forget_nodes(deem_recorder *recorder, const deem_agent_state *agent);

/* Adds the path to a `decide` node to the line. */
void deem_record_inner_path(deem_recorder *recorder, const deem_inner *inner);

/* Each writes a line if something has changed. */
void deem_record_paths(deem_recorder *recorder, const deem_agent_state *agent);
void deem_record_check(deem_recorder *recorder, const deem_run *run, const deem_node *node,
                       float value, bool passed);

/* --- decision.c: the function of the recorder's `observer`, and the watcher's `on_query`. --- */

void deem_record_decision(void *user, deem_thinker *thinker, size_t who, const deem_choice *choice);
void deem_record_query(deem_reasoner *reasoner, const deem_ranking *ranking,
                       const deem_explanation *explained, size_t limit);

/* --- state.c and inputs.c: each adds its part of what replay needs to a decision's line. The
   recorder's explanation is of that decision, and was captured from `block`. --- */

void deem_record_state(deem_recorder *recorder, bool uninterruptible);
void deem_record_inputs(deem_recorder *recorder, deem_block *block, size_t who);

/* A hash of the keys whose rests cannot be worked out again from a trace that was recorded without
   them. 0 if no option has any. */
uint64_t deem_hash_of_rest_keys(const deem_profile *profile);

#endif
