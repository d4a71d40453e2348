/* One recorded decision, being turned back into explanation under the loaded model. */
#ifndef DEEM_TRACE_REPLAY_CASE_H
#define DEEM_TRACE_REPLAY_CASE_H

#include "explain/explanation.h"
#include "trace/values.h"

/* Kept from line to line for its memory alone. */
typedef struct deem_replay_case {
    const deem_allocator *allocator;
    const deem_model *model;
    const deem_json *state;
    deem_explanation explanation;

    /* Stand-ins for the agent and the world, so that think's own rules can be asked. */
    deem_agent_state agent;
    deem_refusals refusals;
    deem_map claims;

    deem_array unrecorded; /* of const char * */
    deem_map noted;        /* the hashes of those */
    const char *damaged;   /* the key of the first member that is not as it should be */
    bool out_of_memory;
} deem_replay_case;

/* Notes that the member `key` is damaged unless `sound`, and returns `sound`. */
static inline bool deem_replay_expect(deem_replay_case *replay, bool sound, const char *key) {
    if (!sound && !replay->damaged) {
        replay->damaged = key;
    }
    return sound;
}

/* A member that may be left out; NULL if it is, or if it is of another type and so damaged. */
const deem_json *deem_replay_member(deem_replay_case *replay, const deem_json *object,
                                    const char *key, deem_json_type type);
bool deem_replay_flag(deem_replay_case *replay, const deem_json *object, const char *key);

/* Fills in `refusals`, and `agent`, whose clock, handle and profile are set. */
void deem_replay_read_mind(deem_replay_case *replay);

/* Adds the candidates to the explanation, which have begun, and fills in `claims`. */
void deem_replay_read_candidates(deem_replay_case *replay);

#endif
