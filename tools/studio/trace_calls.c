/* The calls about the trace as a whole. */
#include "studio/studio.h"

void answer_summary(studio *self, page_call *call) {
    const followed_trace *trace = studio_trace(self, call);
    if (trace) {
        deem_json_add_count(&call->reply, "generation", trace->generation);
        deem_json_add_count(&call->reply, "revision", trace->revision);
        trace_summary_add_json(&call->reply, "trace", trace->summary);
    }
}

void answer_names(studio *self, page_call *call) {
    static const char *const keys[MET_NAME_KINDS] = {[MET_AGENT_KEY] = "agent_keys",
                                                     [MET_CONTEXT_KEY] = "context_keys",
                                                     [MET_INPUT] = "inputs",
                                                     [MET_BLUEPRINT] = "blueprints",
                                                     [MET_LEAF] = "leaves"};
    followed_trace *trace = studio_trace(self, call);
    for (size_t kind = 0; trace && kind < MET_NAME_KINDS; kind++) {
        text_set_sort(&trace->index.names[kind]);
        text_set_add_json(&call->reply, keys[kind], &trace->index.names[kind]);
    }
}

void answer_agents(studio *self, page_call *call) {
    const followed_trace *trace = studio_trace(self, call);
    deem_text *json = &call->reply;
    deem_json_open(json, "agents", '[');
    for (size_t i = 0; trace && i < trace->index.agents.count; i++) {
        const indexed_agent *agent = array_pointer_at(&trace->index.agents, i);
        deem_json_open(json, NULL, '{');
        deem_json_add_string(json, "id", agent->id);
        deem_json_add_string(json, "name", agent->name);
        deem_json_add_string(json, "profile", agent->profile);
        deem_json_add_count(json, "decisions", agent->decisions.count);
        deem_json_add_count(json, "first_tick", agent->first_tick);
        deem_json_add_count(json, "last_tick", agent->last_tick);
        deem_json_add_string(json, "doing", agent->doing);
        deem_json_add_string(json, "option", agent->option);
        deem_json_close(json, '}');
    }
    deem_json_close(json, ']');
}

void answer_histogram(studio *self, page_call *call) {
    const char *input = call_need_string(call, call->request, "input");
    const char *profile = call_allow_string(call, call->request, "profile");
    const char *option = call_allow_string(call, call->request, "option");
    followed_trace *trace = studio_full_trace(self, call);
    const model_draft *draft = studio_sound_draft(self, call);
    if (!draft) {
        return;
    }
    histogram values = {0};
    survey_update(&self->survey, trace, draft->game->reasoner);
    deem_json_add_count(&call->reply, "unread",
                        survey_gather(&self->survey, input, profile, option, &values));
    deem_json_add_count(&call->reply, "count", values.count);
    deem_json_add_bool(&call->reply, "sampled", self->survey.level > 0);
    histogram_add_json(&call->reply, "buckets", &values);
    histogram_free(&values);
}
