/* A trace with `one_in` leaves most decisions out. A mark is about an agent's latest, though, so
   that line is withheld rather than dropped, and is written late if it is needed after all. */
#include "base/hash.h"
#include "trace/recorder.h"

bool deem_choice_is_new(const deem_decider *decider, const deem_choice *choice) {
    if (!choice->option) {
        return !choice->held && decider->running;
    }
    return !choice->held && !deem_decider_is_running(decider, choice->option, choice->context_id) &&
           !deem_decider_just_succeeded(decider, choice->option, choice->context_id);
}

/* Taking every Nth would keep meeting the same agents, since they decide in turn. */
bool deem_recorder_draws(deem_recorder *recorder) {
    size_t one_in = recorder->hooks.one_in;
    return one_in <= 1 || deem_hash_add(0, recorder->draws++) % one_in == 0;
}

void deem_recorder_send_or_withhold(deem_recorder *recorder, const deem_agent_state *agent,
                                    bool sends) {
    deem_traced_agent *traced =
        recorder->hooks.one_in > 1 ? deem_traced_agent_of(recorder, agent) : NULL;
    if (traced) {
        deem_text_clear(&traced->withheld);
    }
    if (traced && !sends && !recorder->line.failed) {
        deem_text_add_bytes(&traced->withheld, recorder->line.bytes, recorder->line.length);
    }
    if (!traced || traced->withheld.length == 0) {
        deem_recorder_send(recorder);
    }
}

void deem_record_withheld(deem_recorder *recorder, const deem_agent_state *agent) {
    deem_traced_agent *traced =
        recorder->hooks.one_in > 1 ? deem_traced_agent_of(recorder, agent) : NULL;
    if (traced && traced->withheld.length > 0) {
        deem_text_clear(&recorder->line);
        deem_text_add_bytes(&recorder->line, traced->withheld.bytes, traced->withheld.length);
        deem_json_add_bool(&recorder->line, "late", true);
        deem_recorder_send(recorder);
        deem_text_clear(&traced->withheld);
    }
}
