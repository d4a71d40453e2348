#include "report/judge.h"

#include "support/allocation.h"
#include "support/json_output.h"
#include "trace/ranking_lines.h"
#include "trace/replay.h"

void judge_init(judge *self, deem_reasoner *reasoner) {
    *self = (judge){.reasoner = reasoner, .text = new_text()};
    deem_document_init(&self->document, &command_allocator);
    self->document.max_bytes = SIZE_MAX;
    deem_faults_init(&self->faults, &command_allocator);
}

void judge_free(judge *self) {
    deem_text_free(&self->text);
    deem_document_free(&self->document);
    deem_faults_free(&self->faults);
}

const char *judge_header(judge *self, const deem_json *header) {
    const deem_replay *none = NULL;
    deem_result result = deem_replay_line(self->reasoner, header, NULL, &none);
    return result == DEEM_OK ? NULL : deem_error_text(self->reasoner);
}

void judged_add_choice(deem_text *json, const deem_explanation *judged, const char *held_label) {
    const deem_candidate *winner = judged->ranking.winner;
    const deem_instance *held = judged->ranking.held ? judged->situation.decider->running : NULL;
    const deem_option *option = winner ? deem_explained_of(winner)->contender.option : NULL;
    if (!winner && !held) {
        deem_json_add_string(json, "choice", NULL);
        return;
    }
    option = winner ? option : held->option;
    deem_json_open(json, "choice", '[');
    deem_json_add_string(json, NULL, option ? option->name : NULL);
    deem_line_add_id(json, NULL, winner ? winner->context_id : held->context_id);
    deem_json_add_string(json, NULL, winner ? winner->label : held_label ? held_label : "");
    deem_json_close(json, ']');
}

/* Writes a list of the decision's line, and the profile's if that is wanted. */
static void write_lines(void *user, deem_explanation *judged, const deem_replay *replay) {
    static const char *const copied[] = {"type", "tick", "agent", "clock", "profile", "path"};
    judge *self = user;
    deem_text *json = &self->text;
    deem_text_add(json, "[{");
    for (size_t i = 0; i < sizeof copied / sizeof *copied; i++) {
        json_add_value(json, copied[i], deem_json_member(self->recorded->root, copied[i]));
    }
    judged_add_choice(json, judged, replay->now);
    deem_line_add_candidates(json, &judged->ranking);
    deem_json_close(json, '}');
    if (self->wants_profile) {
        deem_text_add(json, ",{\"type\":\"profile\"");
        deem_json_add_string(json, "name", self->recorded->profile);
        deem_line_add_options(json, judged);
        deem_json_close(json, '}');
    }
    deem_json_close(json, ']');
}

const char *judge_decision(judge *self, const trace_line *recorded, bool wants_profile,
                           judgement *result) {
    *result = (judgement){0};
    self->recorded = recorded;
    self->wants_profile = wants_profile;
    deem_text_clear(&self->text);
    if (deem_replay_line(self->reasoner, recorded->root,
                         &(deem_replay_listener){.hear = write_lines, .user = self},
                         &result->replay) != DEEM_OK) {
        return deem_error_text(self->reasoner);
    }
    deem_faults_clear(&self->faults);
    const deem_json *lines = deem_json_first(deem_document_read(
        &self->document, "", deem_text_string(&self->text), self->text.length, &self->faults));
    result->has_lines = lines && !trace_line_read(&result->decision, lines) &&
                        (!wants_profile || !trace_line_read(&result->profile, lines->next));
    return NULL;
}
