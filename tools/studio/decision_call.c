/* The call that opens one decision: as it was recorded, and as the draft judges it. */
#include "studio/studio.h"

#include "studio/page_ranking.h"

/* NO_DECISION if it fails the call. */
static size_t find_asked(page_call *call, const trace_index *index) {
    const deem_json *at = deem_json_member(call->request, "at");
    uint64_t found = NO_DECISION;
    if (at && at->type == DEEM_JSON_OBJECT) {
        decision_query query = {.agent = call_need_string(call, at, "agent"), .or_earlier = true};
        query.tick = call_need_count(call, at, "tick");
        query.inner = call_allow_string(call, at, "inner");
        found = call->failure ? NO_DECISION : index_find_decision(index, query);
    } else {
        found = call_need_count(call, call->request, "at");
    }
    if (found >= index->decisions.count) {
        call_fail(call, FAILURE_NOT_FOUND, "The trace has no such decision.");
    }
    return call->failure ? NO_DECISION : (size_t)found;
}

static void add_neighbours(deem_text *json, const indexed_agent *agent, size_t index) {
    const size_t *own = agent->decisions.items;
    size_t at = 0;
    while (own[at] != index) {
        at++;
    }
    json_add_decision_index(json, "previous", at > 0 ? own[at - 1] : NO_DECISION);
    json_add_decision_index(json, "next",
                            at + 1 < agent->decisions.count ? own[at + 1] : NO_DECISION);
}

typedef struct ranking_writer {
    deem_text *json;
    bool wants_flips;
    bool has_written;
} ranking_writer;

static void write_ranking(void *user, deem_explanation *judged, const deem_replay *replay) {
    ranking_writer *writer = user;
    if (writer->wants_flips) {
        deem_explanation_find_flips(judged);
    }
    json_add_page_ranking(writer->json, judged, replay->now);
    writer->has_written = true;
}

static void add_judged(page_call *call, followed_trace *trace, deem_reasoner *reasoner,
                       size_t index) {
    const deem_json *state = call_allow(call, call->request, "state", DEEM_JSON_OBJECT);
    const deem_json *flips = call_allow(call, call->request, "flips", DEEM_JSON_BOOL);
    deem_text *json = &call->reply;
    size_t start = json->length;
    ranking_writer writer = {json, flips && flips->boolean, false};
    deem_json_open(json, "now", '{');
    const deem_replay *replay =
        followed_trace_judge(trace, reasoner, index, state,
                             &(deem_replay_listener){.hear = write_ranking, .user = &writer});
    if (!replay && state) {
        call_fail(call, FAILURE_BAD_REQUEST, "That state cannot be judged: %s.",
                  deem_error_text(reasoner));
    }
    if (!replay) {
        deem_text_cut(json, start);
        deem_json_add_raw(json, "now", "null");
        return;
    }
    if (!writer.has_written) {
        json_add_empty_page_ranking(json, replay->ranking->profile);
    }
    deem_json_add_bool(json, "changed", replay->changed);
    deem_json_open(json, "unrecorded", '[');
    for (size_t i = 0; i < replay->unrecorded_count; i++) {
        deem_json_add_string(json, NULL, replay->unrecorded[i]);
    }
    deem_json_close(json, ']');
    deem_json_close(json, '}');
}

void answer_decision(studio *self, page_call *call) {
    followed_trace *trace = studio_trace(self, call);
    const model_draft *draft = studio_draft(self, call);
    size_t index = draft ? find_asked(call, &trace->index) : NO_DECISION;
    if (index == NO_DECISION) {
        return;
    }
    const indexed_decision *decision = index_decision(&trace->index, index);
    const char *line = followed_trace_fetch(trace, decision->place);
    if (!line || !line_parser_read(&trace->parser, line, decision->place.length)) {
        call_fail(call, FAILURE_NOT_FOUND, "The trace has just been replaced.");
        return;
    }
    deem_text *json = &call->reply;
    index_add_heading(json, &trace->index, index);
    deem_json_add_raw(json, "recorded", line);
    deem_json_add_raw(json, "layout", decision->layout);
    add_neighbours(json, decision->agent, index);
    if (draft->game && !trace->index.is_light) {
        add_judged(call, trace, draft->game->reasoner, index);
    } else {
        deem_json_add_raw(json, "now", "null");
    }
}
