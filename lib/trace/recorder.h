/* The inside of a trace that is on, shared by the files that write its lines. */
#ifndef DEEM_TRACE_RECORDER_H
#define DEEM_TRACE_RECORDER_H

#include "explain/explanation.h"
#include "reasoner/reasoner.h"
#include "trace/values.h"
#include <stdio.h>

typedef struct deem_recorder {
    deem_reasoner *reasoner;
    deem_observer observer;
    deem_trace hooks; /* with no `path` */
    FILE *file;       /* NULL if there is none, or it could not be written */
    deem_text path;
    deem_result error; /* the first */
    int file_errno;

    deem_text line;
    deem_explanation explanation;
    deem_map described; /* the profiles whose lines have been written since the last load */
    deem_map written;   /* scratch, for the keys of a decision's objects */
    deem_array paths;   /* of uint64_t, by agent slot: the hash of its last paths; 0 for none */
} deem_recorder;

static inline bool deem_recorder_writes(const deem_recorder *recorder) {
    return recorder->file || recorder->hooks.write;
}

/* Notes that something is lost, for the log and for deem_trace_stop(). */
void deem_recorder_fail(deem_recorder *recorder, deem_result error);

/* Starts a line, with the tick, and the agent and its clock unless `agent` is NULL. */
deem_text *deem_recorder_begin(deem_recorder *recorder, const char *type,
                               const deem_agent_state *agent);

/* Hands the line, as it is, to the file and the hook. */
void deem_recorder_output(deem_recorder *recorder);

/* Closes the line and sends it. False if memory was short, so that it is lost. */
bool deem_recorder_send(deem_recorder *recorder);

/* Writes [option, id, label] for an instance; the option is null for an order. */
void deem_record_identity(deem_recorder *recorder, const deem_instance *instance);

/* Each writes a line. They need the reasoner to be read-only. `reason` is for an end or finish. */
void deem_record_running(deem_recorder *recorder, const deem_agent_state *agent);
void deem_record_instance(deem_recorder *recorder, const deem_agent_state *agent,
                          const deem_instance *instance, deem_instance_event event,
                          deem_reason reason);
void deem_record_leaf(deem_recorder *recorder, const deem_agent_state *agent, deem_leaf_event event,
                      const deem_node *node, deem_reason reason);
void deem_record_paths(deem_recorder *recorder, const deem_agent_state *agent);

/* A decision under way: the recorder's explanation is its, and has been judged. */
typedef struct deem_observed {
    deem_thinker *thinker;
    size_t who;
    const deem_choice *choice;
} deem_observed;

void deem_record_decision(deem_recorder *recorder, const deem_observed *observed);

/* Adds to a decision's line all that replay needs. */
void deem_record_state(deem_recorder *recorder, const deem_observed *observed);
void deem_record_inputs(deem_recorder *recorder, const deem_observed *observed);

#endif
