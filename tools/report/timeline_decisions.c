/* The decisions that the page keeps. Each is written as JSON at once, which bounds its size. */
#include "report/timeline.h"

#include "support/json_output.h"
#include <string.h>

enum {
    BEST_CANDIDATES = 8,
    MAX_CANDIDATES = 40
};

/* Keeps the best, the choice, and the best of each other option as far as there is room. */
static void add_candidates(deem_text *json, const trace_line *line) {
    const char *options[MAX_CANDIDATES];
    size_t count = 0;
    deem_json_open(json, "candidates", '[');
    for (const deem_json *item = deem_json_first(line->list); item; item = item->next) {
        trace_candidate candidate;
        trace_candidate_read(&candidate, item);
        bool wanted = count < MAX_CANDIDATES;
        for (size_t i = 0; wanted && count >= BEST_CANDIDATES && i < count; i++) {
            wanted = strcmp(options[i], candidate.who.option) != 0;
        }
        if (wanted) {
            options[count++] = candidate.who.option;
        }
        if (wanted || candidate.who.key == line->who.key) {
            json_add_value(json, NULL, item);
        }
    }
    deem_json_close(json, ']');
    deem_json_add_count(json, "total", line->list->count);
}

static void keep_decision(timelines *all, timeline *self) {
    deem_json_close(&self->decision, '}');
    sample_add(&all->decisions[self->decision_kind], self->decision_ordinal, self->ordinal,
               deem_text_string(&self->decision));
    deem_text_clear(&self->decision);
}

void timeline_add_decision(timelines *all, timeline *self, const trace_line *line,
                           const char *extra_members) {
    if (!self) {
        return;
    }
    deem_text *json = &self->decision;
    if (json->length > 0) {
        deem_json_add_bool(json, "superseded", true);
        keep_decision(all, self);
    }
    self->decision_kind = line->who.key == self->choice ? DECISION_STAY : DECISION_SWITCH;
    self->choice = line->who.key;
    sample *decisions = &all->decisions[self->decision_kind];
    self->decision_ordinal = decisions->offered++;
    if (!sample_chooses(self->decision_ordinal, decisions->level)) {
        return;
    }
    const deem_json *held = deem_json_member(line->root, "held");
    deem_json_open(json, NULL, '{');
    deem_json_add_count(json, "order", all->decisions[0].offered + all->decisions[1].offered);
    deem_json_add_count(json, "at", self->last);
    deem_json_add_count(json, "tick", line->tick);
    deem_json_add_number(json, "clock", line->clock, 9);
    deem_json_add_raw(json, NULL, extra_members);
    json_add_value(json, "choice", deem_json_member(line->root, "choice"));
    if (held && held->type == DEEM_JSON_BOOL && held->boolean) {
        deem_json_add_bool(json, "held", true);
    }
    add_candidates(json, line);
}

void timeline_end_tick(timelines *all, timeline *self) {
    if (!self || self->decision.length == 0) {
        return;
    }
    if (self->instance.length > 0) {
        deem_json_open(&self->decision, "instance", '{');
        deem_json_add_raw(&self->decision, NULL, self->instance.bytes);
        if (self->paths.length > 0) {
            deem_json_add_raw(&self->decision, NULL, self->paths.bytes);
        }
        deem_json_close(&self->decision, '}');
    }
    keep_decision(all, self);
}
