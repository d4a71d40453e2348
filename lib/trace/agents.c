/* What a trace remembers of each agent, and two things that follow from it: when an agent must be
   named, and what time it is. */
#include "trace/recorder.h"

static deem_traced_agent *traced_at(const deem_recorder *recorder, size_t slot) {
    return (deem_traced_agent *)recorder->agents.items + slot;
}

deem_traced_agent *deem_traced_agent_of(deem_recorder *recorder, const deem_agent_state *agent) {
    const deem_allocator *allocator = &recorder->reasoner->allocator;
    uint32_t slot = deem_handle_slot(agent->handle);
    while (recorder->agents.count <= slot) {
        deem_traced_agent *added = deem_array_push(&recorder->agents, allocator, sizeof *added);
        if (!added) {
            deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
            return NULL;
        }
        *added = (deem_traced_agent){0};
        deem_text_init(&added->withheld, allocator);
    }
    deem_traced_agent *traced = traced_at(recorder, slot);
    if (traced->handle.id != agent->handle.id) {
        traced->handle = agent->handle;
        traced->is_named = false;
        deem_text_clear(&traced->withheld);
    }
    return traced;
}

void deem_recorder_forget_agents(deem_recorder *recorder) {
    for (size_t slot = 0; slot < recorder->agents.count; slot++) {
        traced_at(recorder, slot)->handle.id = 0;
    }
}

void deem_recorder_free_agents(deem_recorder *recorder) {
    for (size_t slot = 0; slot < recorder->agents.count; slot++) {
        deem_text_free(&traced_at(recorder, slot)->withheld);
    }
    deem_array_free(&recorder->agents, &recorder->reasoner->allocator, sizeof(deem_traced_agent));
}

void deem_record_name(deem_recorder *recorder, const deem_agent_state *agent) {
    const deem_config *config = &recorder->reasoner->config;
    deem_traced_agent *traced = config->name_agent ? deem_traced_agent_of(recorder, agent) : NULL;
    if (!traced || traced->is_named) {
        return;
    }
    traced->is_named = true;
    const char *name = DEEM_CALL_GAME(config->name_agent(config->user, agent->handle, agent->user));
    if (name) {
        deem_json_add_string(deem_recorder_begin(recorder, "agent", agent), "name", name);
        deem_recorder_send(recorder);
    }
}

/* Puts the listed agents into the round, and says whether any was there already. */
static bool join_round(deem_recorder *recorder) {
    const deem_array *roster = &recorder->reasoner->roster;
    bool repeats = false;
    for (size_t i = 0; i < roster->count; i++) {
        const deem_agent_slot *slot = ((deem_agent_slot *const *)roster->items)[i];
        deem_traced_agent *traced = deem_traced_agent_of(recorder, &slot->agent);
        if (traced) {
            repeats = repeats || traced->round == recorder->round;
            traced->round = recorder->round;
        }
    }
    return repeats;
}

/* A game may tick its agents in groups, several to a frame, so the sum of every `dt` would run too
   fast. A round lasts until some agent thinks a second time, and only its first `dt` counts. */
void deem_recorder_pass_time(deem_recorder *recorder) {
    const deem_reasoner *reasoner = recorder->reasoner;
    if (reasoner->whole_roster || !recorder->round_has_room || join_round(recorder)) {
        recorder->time += reasoner->world.dt;
        recorder->round++;
        recorder->round_has_room = !reasoner->whole_roster;
        if (recorder->round_has_room) {
            join_round(recorder);
        }
    }
}
