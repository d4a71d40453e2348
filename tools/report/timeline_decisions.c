/* The decisions that the page keeps. Each is written as JSON at once, which bounds its size. */
#include "report/timeline.h"

#include "base/hash.h"
#include "support/allocation.h"
#include "support/json_output.h"
#include <math.h>
#include <string.h>

enum {
    BEST_CANDIDATES = 8,
    MAX_CANDIDATES = 40,
    MAX_WAITING = 256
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

/* Whether the choice differs from the last one that was made in the same place. */
static detail_kind note_choice(timeline *self, const trace_line *line) {
    bool is_same = self->choice == line->who.key;
    if (line->type == LINE_DECISION) {
        self->choice = line->who.key;
    } else {
        deem_map_value *known = deem_map_insert(&self->choices, &command_allocator, line->node,
                                                deem_hash_text(line->profile));
        is_same = known->count == (size_t)line->who.key;
        known->count = (size_t)line->who.key;
    }
    return is_same ? DETAIL_STAY : DETAIL_SWITCH;
}

/* Closes the decision's JSON, and frees it. */
static void keep_decision(timelines *all, const timeline *self, waiting_decision *decision) {
    deem_json_close(&decision->json, '}');
    sample_add(&all->details[decision->kind], decision->ordinal, self->ordinal,
               deem_text_string(&decision->json));
    deem_text_free(&decision->json);
}

static void add_ranking(deem_text *json, const trace_line *line, size_t layout) {
    deem_json_add_count(json, "layout", layout);
    json_add_value(json, "choice", line->choice);
    add_candidates(json, line);
}

static void add_flag(deem_text *json, const char *key, bool is_set) {
    if (is_set) {
        deem_json_add_bool(json, key, true);
    }
}

/* Leaves the object open. */
static void open_decision(deem_text *json, const trace_line *line, const decision_facts *facts) {
    deem_json_open(json, NULL, '{');
    deem_json_add_count(json, "order", facts->order);
    deem_json_add_count(json, "at", facts->place);
    deem_json_add_count(json, "tick", line->tick);
    if (!isnan(line->time)) {
        deem_json_add_number(json, "time", line->time, 9);
    }
    add_flag(json, "held", trace_flag(line->root, "held"));
    add_flag(json, "query", line->type == LINE_QUERY);
    add_flag(json, "foreign", facts->foreign);
    if (line->path) {
        json_add_value(json, "path", line->path);
    }
    add_ranking(json, line, facts->layout);
    if (facts->judged) {
        deem_json_open(json, "judged", '{');
        add_ranking(json, facts->judged, facts->judged_layout);
        deem_json_close(json, '}');
    }
    if (facts->changed) {
        deem_json_add_string(json, "now", facts->now);
    }
}

void timeline_add_decision(timelines *all, timeline *self, const trace_line *line,
                           const decision_facts *facts) {
    if (!self || all->is_outline) {
        return;
    }
    /* Only these have a part in what the tick leaves running. */
    bool waits = line->type != LINE_QUERY && !line->late;
    for (size_t i = 0; waits && i < self->waiting.count; i++) {
        waiting_decision *earlier = (waiting_decision *)self->waiting.items + i;
        earlier->superseded |= earlier->node == line->node;
    }
    detail_kind kind = note_choice(self, line);
    waiting_decision decision = {
        .json = new_text(), .node = line->node, .kind = facts->changed ? DETAIL_CHANGE : kind};
    sample *decisions = &all->details[decision.kind];
    decision.ordinal = decisions->met++;
    if (!sample_chooses(decision.ordinal, decisions->level)) {
        return;
    }
    open_decision(&decision.json, line, facts);
    add_flag(&decision.json, "switches", kind == DETAIL_SWITCH);
    if (waits) {
        *(waiting_decision *)array_push(&self->waiting, sizeof decision) = decision;
    } else {
        keep_decision(all, self, &decision);
    }
    if (self->waiting.count == MAX_WAITING) {
        timeline_end_tick(all, self);
    }
}

void timeline_end_tick(timelines *all, timeline *self) {
    if (!self) {
        return;
    }
    for (size_t i = 0; i < self->waiting.count; i++) {
        waiting_decision *decision = (waiting_decision *)self->waiting.items + i;
        if (decision->superseded) {
            deem_json_add_bool(&decision->json, "superseded", true);
        } else if (self->instance.length > 0) {
            timeline_add_instance(&decision->json, "instance", self);
        }
        keep_decision(all, self, decision);
    }
    self->waiting.count = 0;
}
