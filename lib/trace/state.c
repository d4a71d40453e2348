/* What a full trace records of the agent's agent. Times are kept as they are, never as what the
   model makes of them, so that an edited cooldown can be judged. */
#include "explain/explanation.h"
#include "trace/recorder.h"

/* A list that is left out while it is empty. */
typedef struct state_list {
    deem_recorder *recorder;
    const char *key;
    bool open;
} state_list;

static void state_begin_entry(deem_recorder *recorder, uint64_t option_hash) {
    const deem_option *option = deem_model_option(
        recorder->reasoner->model, recorder->explanation.situation.profile, option_hash);
    deem_json_open(&recorder->line, NULL, '[');
    deem_line_add_name(&recorder->line, NULL, option ? option->name : NULL, option_hash);
}

static deem_text *state_begin_item(state_list *list, uint64_t option_hash) {
    deem_text *line = &list->recorder->line;
    if (!list->open) {
        deem_json_open(line, list->key, '[');
        list->open = true;
    }
    state_begin_entry(list->recorder, option_hash);
    return line;
}

static void state_end_list(const state_list *list) {
    if (list->open) {
        deem_json_close(&list->recorder->line, ']');
    }
}

static void state_end_timed(deem_text *line, uint64_t id, double at) {
    deem_line_add_id(line, NULL, id);
    deem_line_add_time(line, NULL, at);
    deem_json_close(line, ']');
}

static void state_add_running(deem_recorder *recorder, const deem_choice *choice) {
    const deem_agent_state *agent = recorder->explanation.situation.agent;
    const deem_instance *running = agent->decider.running;
    deem_text *line = &recorder->line;
    deem_json_begin(line, "running");
    state_begin_entry(recorder, running->option->hash);
    state_end_timed(line, running->context_id, running->started);
    /* Under `never` think has no need to ask, but an edit may lift that. */
    if (choice->uninterruptible ||
        (choice->held &&
         deem_ask_uninterruptible(&recorder->reasoner->world, agent, &agent->decider))) {
        deem_json_add_bool(line, "uninterruptible", true);
    }
}

static void state_add_suspended(deem_recorder *recorder, const deem_past *past) {
    state_list list = {recorder, "suspended", false};
    for (const deem_instance *at = past->suspended; at; at = at->next_suspended) {
        state_end_timed(state_begin_item(&list, at->option->hash), at->context_id,
                        at->suspended_at);
    }
    state_end_list(&list);
}

static void state_add_ended(deem_recorder *recorder, const deem_agent_state *agent) {
    state_list list = {recorder, "ended", false};
    for (uint32_t i = 0; i < deem_mark_count(agent); i++) {
        const deem_mark *mark = deem_mark_at(agent, i);
        if (mark->kind == DEEM_MARK_OPTION) {
            deem_text *line = state_begin_item(&list, mark->name);
            deem_line_add_time(line, NULL, mark->at);
            deem_line_add_time(line, NULL, mark->with.cooling_at);
            deem_json_close(line, ']');
        }
    }
    state_end_list(&list);
}

static void state_add_failed(deem_recorder *recorder, const deem_agent_state *agent) {
    state_list list = {recorder, "failed", false};
    for (uint32_t i = 0; i < deem_mark_count(agent); i++) {
        const deem_mark *mark = deem_mark_at(agent, i);
        if (mark->kind == DEEM_MARK_FAILURE) {
            state_end_timed(state_begin_item(&list, mark->name), mark->with.id, mark->at);
        }
    }
    state_end_list(&list);
}

static void state_add_refused(deem_recorder *recorder, const deem_refusals *refusals) {
    state_list list = {recorder, "refused", false};
    for (size_t i = 0; i < refusals->count; i++) {
        deem_text *line = state_begin_item(&list, refusals->passed[i].option->hash);
        deem_line_add_id(line, NULL, refusals->passed[i].id);
        deem_json_close(line, ']');
    }
    state_end_list(&list);
}

void deem_record_state(deem_recorder *recorder, const deem_observed *observed) {
    const deem_situation *situation = &recorder->explanation.situation;
    const deem_agent_state *agent = situation->agent;
    deem_text *line = &recorder->line;
    deem_line_add_id(line, "random", situation->random);
    if (agent->decider.running && agent->decider.running->option) {
        state_add_running(recorder, observed->choice);
    }
    if (agent->decider.past && agent->decider.succeeded) {
        deem_json_begin(line, "succeeded");
        state_begin_entry(recorder, agent->decider.past->success_option);
        deem_line_add_id(line, NULL, agent->decider.past->success_id);
        deem_json_close(line, ']');
    }
    if (agent->decider.past) {
        state_add_suspended(recorder, agent->decider.past);
        state_add_ended(recorder, agent);
        state_add_failed(recorder, agent);
    }
    if (situation->refusals) {
        state_add_refused(recorder, situation->refusals);
    }
}
