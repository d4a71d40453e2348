#include "report/trace_summary.h"

#include "base/hash.h"
#include "report/agent_tracker.h"
#include "report/judge.h"
#include "report/pace.h"
#include "support/allocation.h"
#include "support/json_output.h"
#include "support/trace_file.h"
#include <deem/deem.h>
#include <math.h>

struct trace_summary {
    deem_reasoner *reasoner;
    deem_document document;
    deem_faults faults;
    deem_text text;
    statistics counts;
    timelines detail;
    agent_tracker agents;
    pace_keeper paces;
    judge judge;
    uint64_t model;         /* as model_of() gives it */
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

static uint64_t model_of(const deem_json *line) {
    const char *hash = trace_string(line, "model");
    return deem_hash_text(hash ? hash : "");
}

/* NULL unless it is whole JSON. */
static const deem_json *parse(trace_summary *self, const char *text, size_t length) {
    deem_faults_clear(&self->faults);
    const deem_json *root = deem_document_read(&self->document, "", text, length, &self->faults);
    return deem_faults_result(&self->faults) == DEEM_OK ? root : NULL;
}

/* From the header that a trace of the loaded model would have. */
static uint64_t loaded_model(trace_summary *self) {
    deem_trace_start(self->reasoner, &(deem_trace){DEEM_SIZE(deem_trace), .user = &self->text,
                                                   .write = write_to_text});
    uint64_t model = model_of(parse(self, deem_text_string(&self->text), self->text.length));
    deem_trace_stop(self->reasoner);
    return model;
}

trace_summary *trace_summary_create(deem_reasoner *reasoner, double dither_seconds) {
    trace_summary *self = deem_allocate(&command_allocator, sizeof *self);
    *self = (trace_summary){.reasoner = reasoner,
                            .text = new_text(),
                            .counts = {.arena = new_arena(), .layouts = new_text()},
                            .detail = timelines_make(),
                            .sampled = 1};
    self->agents = (agent_tracker){
        .counts = &self->counts, .detail = &self->detail, .dither_seconds = dither_seconds};
    judge_init(&self->judge, reasoner);
    deem_faults_init(&self->faults, &command_allocator);
    deem_document_init(&self->document, &command_allocator);
    self->document.max_bytes = TRACE_MAX_LINE_BYTES;
    self->model = reasoner ? loaded_model(self) : 0;
    return self;
}

void trace_summary_destroy(trace_summary *self) {
    tracker_free(&self->agents);
    timelines_free(&self->detail);
    paces_free(&self->paces);
    statistics_free(&self->counts);
    judge_free(&self->judge);
    deem_text_free(&self->text);
    deem_document_free(&self->document);
    deem_faults_free(&self->faults);
    deem_release(&command_allocator, self, sizeof *self);
}

static void note_model(trace_summary *self, const deem_json *line) {
    self->under_other_model = self->reasoner && model_of(line) != self->model;
}

/* The library says what is wrong with a header, but it would also refuse a sound light one. */
static const char *read_header(trace_summary *self, const deem_json *header) {
    const deem_json *full = deem_json_member(header, "full");
    bool is_sound = trace_number(deem_json_member(header, "deem_trace")) == 1 && full &&
                    full->type == DEEM_JSON_BOOL;
    const char *fault = is_sound ? NULL : "this is not a deem trace of version 1";
    if (self->reasoner && (!is_sound || full->boolean)) {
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
    statistics_add_decision(&self->counts, facts.judged ? facts.judged : line,
                            facts.judged ? AS_JUDGED : AS_RECORDED);
    profile->unjudged += facts.foreign && !facts.judged;
    self->foreign += facts.foreign;
    self->replayed += judged.replay != NULL;
    self->changed += facts.changed;
    timeline_add_decision(&self->detail, tracker_add_line(&self->agents, line, facts.place), line,
                          &facts);
    return NULL;
}

static const char *read_event(trace_summary *self, const deem_json *root) {
    trace_line line;
    const char *damaged = trace_line_read(&line, root);
    if (damaged) {
        deem_text_clear(&self->text);
        deem_text_format(&self->text,
                         "the line is damaged: its \"%s\" is missing or has the wrong form",
                         damaged);
        return deem_text_string(&self->text);
    }
    if (line.type == LINE_DECISION || line.type == LINE_INNER_DECISION || line.type == LINE_QUERY) {
        return read_decision(self, &line);
    }
    if (line.type == LINE_PROFILE) {
        statistics_add_layout(&self->counts, &line, AS_RECORDED);
    } else if (line.type == LINE_LOAD) {
        note_model(self, root);
        self->loads++;
    } else if (line.type == LINE_STOP) {
        self->stops++;
    } else if (line.agent) {
        tracker_add_line(&self->agents, &line, paces_place(&self->paces, &line));
    }
    return NULL;
}

const char *trace_summary_add_line(trace_summary *self, const deem_json *line) {
    if (self->recordings == 0 || deem_json_member(line, "deem_trace")) {
        return read_header(self, line);
    }
    return line ? read_event(self, line) : "the line is cut off or damaged: it is not whole JSON";
}

const char *trace_summary_read_line(void *summary, const char *text, size_t length) {
    return trace_summary_add_line(summary, parse(summary, text, length));
}

void trace_summary_end(trace_summary *self, uint64_t cut_line) {
    tracker_end_recording(&self->agents);
    self->cut_line = cut_line;
}

void trace_summary_add_json(deem_text *json, const char *key, const trace_summary *self,
                            uint64_t since) {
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
    deem_json_add_count(json, "since", since);
    paces_add_json(json, &self->paces);
    statistics_add_json(json, &self->counts);
    timelines_add_json(json, &self->detail, since, paces_end(&self->paces));
    deem_json_close(json, '}');
}
