#include "report/trace_summary.h"

#include "report/agent_tracker.h"
#include "report/judge.h"
#include "report/pace.h"
#include "support/allocation.h"
#include "support/json_output.h"
#include "support/line_parser.h"
#include <deem/deem.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

struct trace_summary {
    line_parser parser;
    deem_text text;
    statistics counts;
    timelines detail;
    agent_tracker agents;
    pace_keeper paces;
    judge judge;
    char model[17];         /* the loaded one's hash, as a trace spells it */
    bool full;              /* the recording being read is */
    bool under_other_model; /* it is under another model just now */
    uint64_t recordings;
    uint64_t loads;
    uint64_t stops;
    uint64_t cut_line;
    double sampled; /* the greatest `one_in` of any recording */
    uint64_t decisions;
    uint64_t foreign; /* of those */
    uint64_t replayed;
    uint64_t changed;
};

trace_summary *trace_summary_create(deem_reasoner *reasoner, double dither_seconds,
                                    bool is_outline) {
    trace_summary *self = deem_allocate(&command_allocator, sizeof *self);
    *self = (trace_summary){.text = new_text(),
                            .counts = {.arena = new_arena(), .layouts = new_text()},
                            .detail = timelines_make(is_outline),
                            .sampled = 1};
    self->agents = (agent_tracker){
        .counts = &self->counts, .detail = &self->detail, .dither_seconds = dither_seconds};
    judge_init(&self->judge, reasoner);
    line_parser_init(&self->parser);
    (void)snprintf(self->model, sizeof self->model, "%016" PRIx64, deem_model_hash(reasoner));
    return self;
}

void trace_summary_destroy(trace_summary *self) {
    tracker_free(&self->agents);
    timelines_free(&self->detail);
    paces_free(&self->paces);
    statistics_free(&self->counts);
    judge_free(&self->judge);
    deem_text_free(&self->text);
    line_parser_free(&self->parser);
    deem_release(&command_allocator, self, sizeof *self);
}

static void note_model(trace_summary *self, const deem_json *line) {
    const char *recorded = trace_string(line, "model");
    self->under_other_model =
        !self->detail.is_outline && (!recorded || strcmp(recorded, self->model) != 0);
}

/* The library says what is wrong with a header, but it would also refuse a sound light one. */
static const char *read_header(trace_summary *self, const deem_json *header) {
    const deem_json *full = deem_json_member(header, "full");
    bool is_sound = trace_number(deem_json_member(header, "deem_trace")) == 1 && full &&
                    full->type == DEEM_JSON_BOOL;
    const char *fault = is_sound ? NULL : "this is not a deem trace of version 1";
    if (!is_sound || full->boolean) {
        fault = judge_header(&self->judge, header);
    }
    if (fault) {
        return fault;
    }
    tracker_end_recording(&self->agents);
    self->paces.between_recordings = true;
    self->recordings++;
    self->full = trace_flag(header, "full");
    self->sampled = fmax(self->sampled, trace_number(deem_json_member(header, "one_in")));
    note_model(self, header);
    return NULL;
}

static const char *read_decision(trace_summary *self, const trace_line *line) {
    profile_statistics *profile = statistics_profile(&self->counts, line->profile);
    bool is_new = profile->layout[AS_JUDGED] == 0;
    judgement judged = {0};
    const char *fault = self->under_other_model && self->full
                            ? judge_decision(&self->judge, line, is_new, &judged)
                            : NULL;
    if (fault || !statistics_fit(&self->counts, line)) {
        return fault ? fault
                     : "the trace is damaged: this decision does not fit a \"profile\" line before "
                       "it";
    }
    if (judged.has_lines && is_new) {
        statistics_add_layout(&self->counts, &judged.profile, AS_JUDGED);
    }
    decision_facts facts = {.order = self->decisions++,
                            .place = paces_place(&self->paces, line),
                            .layout = profile->layout[AS_RECORDED] - 1,
                            .foreign = self->under_other_model,
                            .judged = judged.has_lines ? &judged.decision : NULL,
                            .judged_layout = profile->layout[AS_JUDGED] - 1,
                            .changed = judged.replay && judged.replay->changed,
                            .now = judged.replay ? judged.replay->now : NULL};
    if (!self->detail.is_outline) {
        statistics_add_decision(&self->counts, facts.judged ? facts.judged : line,
                                facts.judged ? AS_JUDGED : AS_RECORDED);
    }
    profile->unjudged += facts.foreign && !facts.judged;
    self->foreign += facts.foreign;
    self->replayed += judged.replay != NULL;
    self->changed += facts.changed;
    timeline_add_decision(&self->detail, tracker_add_line(&self->agents, line, facts.place), line,
                          &facts);
    return NULL;
}

static const char *read_event(trace_summary *self, const deem_json *root, trace_line *line) {
    const char *damaged = trace_line_read(line, root);
    if (damaged) {
        deem_text_clear(&self->text);
        deem_text_format(&self->text,
                         "the line is damaged: its \"%s\" is missing or has the wrong form",
                         damaged);
        return deem_text_string(&self->text);
    }
    if (trace_line_is_decision(line)) {
        return read_decision(self, line);
    }
    if (line->type == LINE_PROFILE) {
        statistics_add_layout(&self->counts, line, AS_RECORDED);
    } else if (line->type == LINE_LOAD) {
        note_model(self, root);
        self->loads++;
    } else if (line->type == LINE_STOP) {
        self->stops++;
    } else if (line->agent) {
        tracker_add_line(&self->agents, line, paces_place(&self->paces, line));
    }
    return NULL;
}

const char *trace_summary_add_line(trace_summary *self, const char *text, size_t length,
                                   trace_line *line) {
    const deem_json *root = line_parser_read(&self->parser, text, length);
    if (self->recordings == 0 || deem_json_member(root, "deem_trace")) {
        *line = (trace_line){.root = root, .type = LINE_HEADER};
        return read_header(self, root);
    }
    return root ? read_event(self, root, line)
                : "the line is cut off or damaged: it is not whole JSON";
}

const char *trace_summary_read_line(void *summary, const char *text, size_t length) {
    trace_line line;
    return trace_summary_add_line(summary, text, length, &line);
}

void trace_summary_end(trace_summary *self, uint64_t cut_line) {
    tracker_end_recording(&self->agents);
    self->cut_line = cut_line;
}

void trace_summary_add_json(deem_text *json, const char *key, const trace_summary *self) {
    deem_json_open(json, key, '{');
    deem_json_add_count(json, "agents", self->agents.agent_count);
    deem_json_add_count(json, "recordings", self->recordings);
    deem_json_add_count(json, "stops", self->stops);
    deem_json_add_count(json, "loads", self->loads);
    deem_json_add_count(json, "cut_line", self->cut_line);
    deem_json_add_number(json, "sampled", fmin(self->sampled, UINT32_MAX), 10);
    deem_json_add_count(json, "replayed", self->replayed);
    deem_json_add_count(json, "foreign", self->foreign);
    deem_json_add_count(json, "changed", self->changed);
    deem_json_add_number(json, "dither_seconds", self->agents.dither_seconds, 9);
    paces_add_json(json, &self->paces);
    statistics_add_json(json, &self->counts);
    timelines_add_json(json, &self->detail, paces_end(&self->paces));
    deem_json_close(json, '}');
}
