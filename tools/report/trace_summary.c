#include "report/trace_summary.h"

#include "base/hash.h"
#include "report/agent_tracker.h"
#include "support/allocation.h"
#include "support/json_output.h"
#include "support/trace_file.h"
#include <deem/deem.h>

typedef struct trace_summary {
    deem_reasoner *reasoner;
    deem_document document;
    deem_faults faults;
    deem_text text;
    statistics counts;
    timelines detail;
    agent_tracker agents;
    uint64_t model;         /* as model_of() gives it */
    bool full;              /* the recording being read is */
    bool under_other_model; /* it is under another model just now */
    uint64_t recordings;
    uint64_t loads;
    uint64_t stops;
    uint64_t foreign; /* decisions */
    uint64_t replayed;
    uint64_t changed;
} trace_summary;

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

/* The library says what is wrong with a header, but it would also refuse a sound light one. */
static const char *read_header(trace_summary *self, const deem_json *header, const char *text,
                               size_t length) {
    const deem_json *full = deem_json_member(header, "full");
    bool light = trace_number(deem_json_member(header, "deem_trace")) == 1 && full &&
                 full->type == DEEM_JSON_BOOL && !full->boolean;
    const deem_replay *judged = NULL;
    if (!light && deem_trace_replay(self->reasoner, text, length, &judged) != DEEM_OK) {
        return deem_error_text(self->reasoner);
    }
    tracker_end_recording(&self->agents);
    self->recordings++;
    self->full = !light;
    self->under_other_model = model_of(header) != self->model;
    return NULL;
}

static const char *read_decision(trace_summary *self, const trace_line *line, const char *text,
                                 size_t length) {
    const deem_replay *judged = NULL;
    if (self->under_other_model && self->full &&
        deem_trace_replay(self->reasoner, text, length, &judged) != DEEM_OK) {
        return deem_error_text(self->reasoner);
    }
    if (!statistics_add_decision(&self->counts, line)) {
        return "the trace is damaged: this decision does not fit a \"profile\" line before it";
    }
    deem_text *extra_members = &self->text;
    deem_text_clear(extra_members);
    deem_json_add_count(extra_members, "layout",
                        statistics_profile(&self->counts, line->profile)->layout - 1);
    if (self->under_other_model) {
        deem_json_add_bool(extra_members, "foreign", true);
        self->foreign++;
        self->replayed += judged != NULL;
    }
    if (judged && judged->changed) {
        deem_json_add_string(extra_members, "now", judged->now);
        self->changed++;
    }
    timeline_add_decision(&self->detail, tracker_add_line(&self->agents, line), line,
                          deem_text_string(extra_members));
    return NULL;
}

static const char *read_event(trace_summary *self, const deem_json *root, const char *text,
                              size_t length) {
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
        return read_decision(self, &line, text, length);
    }
    if (line.type == LINE_PROFILE) {
        statistics_add_layout(&self->counts, &line);
    } else if (line.type == LINE_LOAD) {
        self->under_other_model = model_of(root) != self->model;
        self->loads++;
    } else if (line.type == LINE_STOP) {
        self->stops++;
    } else if (line.agent) {
        tracker_add_line(&self->agents, &line);
    }
    return NULL;
}

static const char *read_line(void *user, const char *text, size_t length) {
    trace_summary *self = user;
    const deem_json *root = parse(self, text, length);
    if (self->recordings == 0 || deem_json_member(root, "deem_trace")) {
        return read_header(self, root, text, length);
    }
    return root ? read_event(self, root, text, length)
                : "the line is cut off or damaged: it is not whole JSON";
}

static void add_trace(deem_text *json, const trace_summary *self, uint64_t cut_line) {
    deem_json_open(json, "trace", '{');
    deem_json_add_count(json, "agents", self->agents.agent_count);
    deem_json_add_count(json, "recordings", self->recordings);
    deem_json_add_count(json, "stops", self->stops);
    deem_json_add_count(json, "loads", self->loads);
    deem_json_add_count(json, "cut_line", cut_line);
    deem_json_add_count(json, "replayed", self->replayed);
    deem_json_add_count(json, "foreign", self->foreign);
    deem_json_add_count(json, "changed", self->changed);
    deem_json_add_number(json, "dither_seconds", self->agents.dither_seconds, 9);
    statistics_add_json(json, &self->counts);
    timelines_add_json(json, &self->detail);
    deem_json_close(json, '}');
}

bool trace_summary_add_json(deem_text *json, const char *path, deem_reasoner *reasoner,
                            double dither_seconds) {
    trace_summary self = {.reasoner = reasoner,
                          .text = new_text(),
                          .counts = {.arena = new_arena(), .layouts = new_text()},
                          .detail = timelines_make()};
    self.agents = (agent_tracker){
        .counts = &self.counts, .detail = &self.detail, .dither_seconds = dither_seconds};
    deem_faults_init(&self.faults, &command_allocator);
    deem_document_init(&self.document, &command_allocator);
    self.document.max_bytes = TRACE_MAX_LINE_BYTES;
    self.model = loaded_model(&self);
    trace_outcome outcome = trace_file_read(path, read_line, &self);
    if (outcome.sound) {
        tracker_end_recording(&self.agents);
        add_trace(json, &self, outcome.cut_line);
    }
    tracker_free(&self.agents);
    timelines_free(&self.detail);
    statistics_free(&self.counts);
    deem_text_free(&self.text);
    deem_document_free(&self.document);
    deem_faults_free(&self.faults);
    return outcome.sound;
}
