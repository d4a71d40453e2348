/* The decisions that the page keeps. Each is written as JSON at once, which bounds its size. */
#include "report/timeline.h"

#include "base/hash.h"
#include "support/allocation.h"
#include "support/json_output.h"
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
static decision_kind note_choice(timeline *self, const trace_line *line) {
    bool is_same = self->choice == line->who.key;
    if (line->type == LINE_DECISION) {
        self->choice = line->who.key;
    } else {
        deem_map_value *known = deem_map_insert(&self->choices, &command_allocator, line->node,
                                                deem_hash_text(line->profile));
        is_same = known->count == (size_t)line->who.key;
        known->count = (size_t)line->who.key;
    }
    return is_same ? DECISION_STAY : DECISION_SWITCH;
}

static void add_instance(deem_text *json, const timeline *self) {
    deem_json_open(json, "instance", '{');
    deem_json_add_raw(json, NULL, self->instance.bytes);
    if (self->paths.length > 0) {
        deem_json_add_raw(json, NULL, self->paths.bytes);
    }
    if (self->nodes.count > 0) {
        deem_json_open(json, "nodes", '[');
        for (size_t i = 0; i < self->nodes.count; i++) {
            const node_state *node = (const node_state *)self->nodes.items + i;
            deem_text_format(deem_json_begin(json, NULL), "{%s}", node->members.bytes);
        }
        deem_json_close(json, ']');
    }
    deem_json_close(json, '}');
}

static void keep_decision(timelines *all, const timeline *self, waiting_decision *decision) {
    deem_json_close(&decision->json, '}');
    sample_add(&all->decisions[decision->kind], decision->ordinal, self->ordinal,
               deem_text_string(&decision->json));
    deem_text_free(&decision->json);
}

void timeline_add_decision(timelines *all, timeline *self, const trace_line *line,
                           const char *extra_members) {
    if (!self) {
        return;
    }
    bool is_query = line->type == LINE_QUERY;
    for (size_t i = 0; !is_query && i < self->waiting.count; i++) {
        waiting_decision *earlier = (waiting_decision *)self->waiting.items + i;
        earlier->superseded |= earlier->node == line->node;
    }
    waiting_decision decision = {new_text(), line->node, note_choice(self, line), 0, false};
    sample *decisions = &all->decisions[decision.kind];
    decision.ordinal = decisions->offered++;
    if (!sample_chooses(decision.ordinal, decisions->level)) {
        return;
    }
    deem_text *json = &decision.json;
    const deem_json *held = deem_json_member(line->root, "held");
    deem_json_open(json, NULL, '{');
    deem_json_add_count(json, "order", all->decisions[0].offered + all->decisions[1].offered);
    deem_json_add_count(json, "at", self->last);
    deem_json_add_count(json, "tick", line->tick);
    deem_json_add_number(json, "clock", line->clock, 9);
    deem_json_add_raw(json, NULL, extra_members);
    json_add_value(json, "choice", line->choice);
    if (held && held->type == DEEM_JSON_BOOL && held->boolean) {
        deem_json_add_bool(json, "held", true);
    }
    if (line->path) {
        json_add_value(json, "path", line->path);
    }
    add_candidates(json, line);
    if (is_query) {
        deem_json_add_bool(json, "query", true);
        keep_decision(all, self, &decision);
    } else {
        *(waiting_decision *)array_push(&self->waiting, sizeof decision) = decision;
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
            add_instance(&decision->json, self);
        }
        keep_decision(all, self, decision);
    }
    self->waiting.count = 0;
}
