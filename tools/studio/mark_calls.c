/* The calls that list marks and make them. */
#include "studio/studio.h"

#include "studio/marks_text.h"
#include <inttypes.h>
#include <string.h>

enum {
    LISTED_GAME_MARKS = 1000
};

/* Leaves the object open, for the agent. */
static void open_mark(deem_text *json, followed_trace *trace, model_draft *draft,
                      const choice_mark *mark, size_t index) {
    const indexed_decision *decision =
        index != NO_DECISION ? index_decision(&trace->index, index) : NULL;
    deem_json_open(json, NULL, '{');
    json_add_decision_index(json, "index", index);
    deem_json_add_count(json, "tick", mark->tick);
    deem_json_add_string(json, "inner", mark->inner);
    if (mark->trace_path) {
        deem_json_add_string(json, "trace", mark->trace_path);
    } else {
        deem_json_add_count(json, "trace", mark->trace);
    }
    deem_json_add_string(json, "want", mark->want);
    deem_json_add_string(json, "avoid", mark->avoid);
    deem_json_add_bool(json, "from_game", mark->origin == MARK_FROM_GAME);
    deem_json_add_string(json, "was", decision ? decision->label : NULL);
    if (!decision || !draft->game || trace->index.is_light) {
        deem_json_add_raw(json, "now", "null");
        deem_json_add_raw(json, "met", "null");
        return;
    }
    const changed_choice *choice =
        effect_judge(&draft->effect, trace, draft->game->reasoner, index);
    const char *label = choice->kind ? choice->now : decision->label;
    deem_json_add_string(json, "now", label);
    deem_json_add_bool(
        json, "met", mark_allows(mark, choice->kind ? choice->kind->now : decision->option, label));
}

void answer_marks(studio *self, page_call *call) {
    model_draft *draft = studio_draft(self, call);
    if (!draft) {
        return;
    }
    deem_text *json = &call->reply;
    followed_trace *trace = self->trace;
    marks_text file;
    marks_text_read(&file, self->marks_path.bytes);
    deem_json_add_string(json, "path", self->marks_path.bytes);
    json_add_faults(json, &file.faults, self->marks_path.bytes);
    deem_json_open(json, "marks", '[');
    for (size_t i = 0; i < file.marks.count; i++) {
        const choice_mark *mark = marks_text_at(&file, i);
        open_mark(json, trace, draft, mark, mark_find_decision(mark, trace));
        deem_text_format(deem_json_begin(json, "agent"), "\"%" PRIu64 "\"", mark->agent);
        deem_json_close(json, '}');
    }
    for (size_t i = 0; trace && i < trace->index.marks.count && i < LISTED_GAME_MARKS; i++) {
        const game_mark *made = (const game_mark *)trace->index.marks.items + i;
        choice_mark mark = {.origin = MARK_FROM_GAME,
                            .want = made->want,
                            .avoid = made->avoid,
                            .tick = made->tick,
                            .trace = 1};
        open_mark(json, trace, draft, &mark, made->decision);
        deem_json_add_string(json, "agent", made->agent);
        deem_json_close(json, '}');
    }
    deem_json_close(json, ']');
    marks_text_free(&file);
}

static const char *allow_name(page_call *call, const char *key) {
    const char *name = call_allow_string(call, call->request, key);
    if (name && !*name) {
        call_fail(call, FAILURE_BAD_REQUEST, "The request's \"%s\" is empty.", key);
    }
    return name;
}

static choice_mark read_mark(page_call *call) {
    choice_mark mark = {.tick = call_need_count(call, call->request, "tick"), .trace = 1};
    mark.inner = allow_name(call, "inner");
    mark.want = allow_name(call, "want");
    mark.avoid = allow_name(call, "avoid");
    if (!mark_read_agent(&mark, call->request)) {
        call_fail(call, FAILURE_BAD_REQUEST, "The request's \"agent\" must be digits in quotes.");
    }
    const deem_json *trace = deem_json_member(call->request, "trace");
    if (trace && trace->type == DEEM_JSON_STRING) {
        mark.trace_path = allow_name(call, "trace");
    } else {
        mark.trace = call_allow_count(call, call->request, "trace", 1);
    }
    return mark;
}

/* Says in the mark which recording its decision is in. False if the trace has no such decision. */
static bool place_mark(page_call *call, const trace_index *index, choice_mark *mark) {
    uint64_t found = call_allow_count(call, call->request, "index", NO_DECISION);
    const char *agent = call_need_string(call, call->request, "agent");
    const indexed_decision *given =
        found < index->decisions.count ? index_decision(index, (size_t)found) : NULL;
    /* The page's index may be from a trace that has since been replaced. */
    if (!given || given->tick != mark->tick || strcmp(given->agent->id, agent) != 0) {
        found = index_find_decision(
            index, (decision_query){.agent = agent, .tick = mark->tick, .inner = mark->inner});
    }
    if (found != NO_DECISION) {
        mark->trace =
            index_stretch(index, index_decision(index, (size_t)found)->stretch)->recording;
    }
    return found != NO_DECISION;
}

static void put_mark(page_call *call, const marks_text *file, const followed_trace *trace,
                     const choice_mark *mark, bool is_removal) {
    deem_text problem = new_text();
    if (text_file_add_problem(&file->file, &problem)) {
        call_fail(call, FAILURE_UNWRITABLE, "%s", problem.bytes);
    } else if (file->faults.count > 0) {
        fault_add_sentence(&problem, &file->faults.items[0]);
        call_fail(call, FAILURE_FAULTY, "Mend the file of marks first. %s", problem.bytes);
    } else if (!marks_text_put(file, trace, mark, is_removal)) {
        call_fail_as_heard(call, FAILURE_UNWRITABLE);
    }
    deem_text_free(&problem);
}

void answer_mark(studio *self, page_call *call) {
    choice_mark mark = read_mark(call);
    bool is_removal = !mark.avoid && !deem_json_member(call->request, "want");
    const followed_trace *trace = studio_trace(self, call);
    bool was_listed = deem_json_member(call->request, "trace") != NULL;
    if (trace && !was_listed && !place_mark(call, &trace->index, &mark) && !is_removal) {
        call_fail(call, FAILURE_NOT_FOUND, "That agent made no such decision in that tick.");
    }
    if (trace && !call->failure) {
        marks_text file;
        marks_text_read(&file, self->marks_path.bytes);
        put_mark(call, &file, trace, &mark, is_removal);
        marks_text_free(&file);
    }
}
