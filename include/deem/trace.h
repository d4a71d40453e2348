/* Traces: watching and recording decisions, and judging them again under another model.

   Tracing never changes a decision, and costs nothing while it is off. While it is on, think runs
   on the calling thread. The hooks of a trace only read, as callbacks of think do. */
#ifndef DEEM_TRACE_H
#define DEEM_TRACE_H

#include <deem/agent.h>
#include <deem/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every hook is optional, and is given `user`, which is borrowed until the trace ends. */
typedef struct deem_trace {
    size_t size;
    void *user;
    /* Asks every input, costly ones too, as replay needs, and records queries as well as decisions.
       Otherwise skipped inputs are marked so. */
    bool full;
    bool flips;        /* searches for them for `on_decision`, as deem_explain() does */
    const char *path;  /* a file to create and record to, as JSON Lines */
    deem_writer write; /* receives the same text, a whole line at a time */
    /* Whether to trace this agent. With no filter, all are traced. */
    bool (*filter)(void *user, deem_agent agent, void *agent_user);
    /* Hears each decision, explained, but no query. The ranking is lent for the call. */
    void (*on_decision)(void *user, const deem_ranking *ranking);
    /* Hears each tick of an instance's tree, and its result, before the instance ends. */
    void (*on_act)(void *user, deem_agent agent, const deem_activity *activity, deem_status status);
    /* Hears each instance or order end, suspended ones too, with what it was. */
    void (*on_end)(void *user, deem_agent agent, const deem_activity *activity, deem_reason reason);
    /* Hears each tick of a `check` node. `value` is its input after any default, or NaN. */
    void (*on_check)(void *user, deem_agent agent, const char *input, float value, bool passed);
    /* These hear of the decisions and the inner instances of `decide` nodes, which the hooks above
       do not. An inner instance starts once, however often the outer one is suspended. */
    void (*on_inner_decision)(void *user, const deem_ranking *ranking);
    void (*on_inner_start)(void *user, deem_agent agent, const deem_activity *activity);
    void (*on_inner_end)(void *user, deem_agent agent, const deem_activity *activity,
                         deem_reason reason);
    /* Above 1, the text has every decision that changes an agent's choice or gets a mark, but only
       about one in this many of the others and of the queries. The hooks above still hear all. */
    size_t one_in;
} deem_trace;

/* Starts a trace, in place of any other. DEEM_ERROR_ARGUMENT if the file cannot be created, or if
   it exists and is neither empty nor a trace; a pipe or a device is always accepted. Not from a
   callback, nor between think and act. */
DEEM_API deem_result deem_trace_start(deem_reasoner *reasoner, const deem_trace *trace);

/* Ends the trace, if any, and closes its file. DEEM_ERROR_DATA or DEEM_ERROR_MEMORY if some of it
   could not be written; it has ended all the same. Allowed where deem_trace_start() is. */
DEEM_API deem_result deem_trace_stop(deem_reasoner *reasoner);

/* Puts a mark into the trace, for `deem fit`: the agent's latest top-level decision should have
   chosen `want`, or anything but `avoid`. Each is a label, such as "attack(wolf)", or an option's
   name for any of its contexts. One of the two may be NULL. It does nothing unless a trace is
   recording this agent. Not from a callback that only reads. */
DEEM_API deem_result deem_trace_mark(deem_reasoner *reasoner, deem_agent agent, const char *want,
                                     const char *avoid);

/* One recorded decision or query, judged again. */
typedef struct deem_replay {
    uint64_t tick;
    deem_agent agent;
    const char *was;             /* the label of the recorded choice, or NULL for none */
    const char *now;             /* that of the choice under the loaded model */
    const deem_ranking *ranking; /* explained, but with no flips */
    /* What the loaded model reads but the trace lacks: an input, taken as missing, or "the contexts
       of BLUEPRINT", or "the claim NAME", or words for an answer that the edit may have outdated.
     */
    size_t unrecorded_count;
    const char *const *unrecorded;
    bool changed; /* another option or context id is chosen; two contexts can share a label */
    /* It is a call of deem_explain() or deem_query(). For the second, `was` and `now` are from the
       first place in which the two lists differ, or else from the first place. */
    bool query;
    bool inner; /* it is the decision of a `decide` node */
} deem_replay;

/* Reads one line of a full trace, the header first. For a decision or a query, it judges the
   recorded state under the loaded model, calling none of the game's callbacks, and lends the result
   as a query does; for any other line `*replay` is NULL. DEEM_ERROR_DATA if the line is damaged, or
   the trace is too new, not full, or no trace. Allowed where deem_trace_start() is. */
DEEM_API deem_result deem_trace_replay(deem_reasoner *reasoner, const char *line, size_t length,
                                       const deem_replay **replay);

#ifdef __cplusplus
}
#endif

#endif
