/* The inside of replay, which turns each recorded decision back into an explanation under the
   loaded model. */
#ifndef DEEM_TRACE_REPLAY_H
#define DEEM_TRACE_REPLAY_H

#include "explain/explanation.h"
#include "reasoner/reasoner.h"
#include "trace/values.h"

/* Only `begun` and `model` matter from one line to the next; the rest is kept for its memory. */
typedef struct deem_replayer {
    deem_reasoner *reasoner;
    bool begun;     /* the header of a trace that can be replayed has been read */
    uint64_t model; /* the hash of the model that the line was recorded under */
    deem_document document;
    deem_faults faults;
    const deem_json *state; /* of the line in hand */
    deem_explanation explanation;
    deem_replay result;

    /* Stand-ins for the agent and the world, so that think's own rules can be asked. */
    deem_agent_state agent;
    deem_instance order;
    deem_refusals refusals;
    deem_map claims;

    deem_array unrecorded; /* of const char * */
    deem_map noted;        /* the hashes of those */
    const char *damaged;   /* the key of the first value that is not as it should be */
    bool out_of_memory;
} deem_replayer;

/* Hears a decision that has been judged, while its situation can still be asked. */
typedef struct deem_replay_listener {
    void (*hear)(void *user, deem_explanation *explanation,
                 const deem_replay *result); /* or NULL */
    void *user;
    bool needs_no_readings; /* so the ranking's candidates are given none */
} deem_replay_listener;

/* deem_trace_replay() for a line that has been parsed, so that several models can judge it. `line`
   is NULL if it is not whole JSON, and `listener` may be NULL. */
deem_result deem_replay_line(deem_reasoner *reasoner, const deem_json *line,
                             const deem_replay_listener *listener, const deem_replay **judged);

/* Notes that the value under `key` is damaged unless `sound`, and returns `sound`. */
static inline bool deem_replay_expect(deem_replayer *replay, bool sound, const char *key) {
    if (!sound && !replay->damaged) {
        replay->damaged = key;
    }
    return sound;
}

/* A value that may be left out; NULL if it is, or if it is of another type and so damaged. */
static inline const deem_json *deem_replay_member(deem_replayer *replay, const deem_json *object,
                                                  const char *key, deem_json_type type) {
    const deem_json *member = deem_json_member(object, key);
    return member && deem_replay_expect(replay, member->type == type, key) ? member : NULL;
}

static inline bool deem_replay_flag(deem_replayer *replay, const deem_json *object,
                                    const char *key) {
    const deem_json *flag = deem_replay_member(replay, object, key, DEEM_JSON_BOOL);
    return flag && flag->boolean;
}

/* state.c: fills in `refusals`, and `agent`, whose clock, handle and profile are set. */
void deem_replay_read_state(deem_replayer *replay);

/* replay_inputs.c: adds the candidates to the explanation, which has begun, and fills in `claims`.
 */
void deem_replay_read_candidates(deem_replayer *replay);

#endif
