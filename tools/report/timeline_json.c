/* The timelines, as page/types.js describes them. */
#include "report/timeline.h"

#include "support/allocation.h"
#include "support/json_output.h"

static const char *const detail_keys[] = {[DETAIL_SWITCH] = "switches",
                                          [DETAIL_STAY] = "stays",
                                          [DETAIL_CHANGE] = "changes",
                                          [DETAIL_TREE] = "trees"};

/* The part of an agent's life that is written. */
typedef struct stretch {
    uint64_t since;
    uint64_t end;
} stretch;

static void add_span(deem_text *json, const span *bar, uint64_t to) {
    deem_json_open(json, NULL, '[');
    deem_json_add_count(json, NULL, bar->from);
    deem_json_add_count(json, NULL, to);
    deem_json_add_string(json, NULL, bar->option);
    deem_json_add_string(json, NULL, bar->label);
    deem_json_add_number(json, NULL, bar->seconds, 4);
    deem_json_add_count(json, NULL, bar->instances);
    deem_json_add_count(json, NULL, bar->dithers);
    deem_json_close(json, ']');
}

static void add_spans(deem_text *json, const timeline *agent, stretch shown) {
    deem_json_open(json, "spans", '[');
    for (size_t i = 0; i < agent->spans.count; i++) {
        const span *bar = (const span *)agent->spans.items + i;
        if (bar->to >= shown.since) {
            add_span(json, bar, bar->to);
        }
    }
    if (agent->open.label) {
        add_span(json, &agent->open, shown.end);
    }
    deem_json_close(json, ']');
}

static void add_details(deem_text *json, const timelines *all, detail_kind kind,
                        const timeline *agent, stretch shown) {
    const deem_array *items = &all->details[kind].items;
    deem_json_open(json, detail_keys[kind], '[');
    for (size_t i = 0; i < items->count; i++) {
        const sample_item *item = (const sample_item *)items->items + i;
        if (item->owner == agent->ordinal && item->place >= shown.since) {
            deem_json_add_raw(json, NULL, item->text);
        }
    }
    for (size_t i = 0; i < agent->waiting.count; i++) {
        const waiting_decision *decision = (const waiting_decision *)agent->waiting.items + i;
        if (decision->kind == kind && decision->place >= shown.since) {
            timeline_add_waiting(json, agent, decision);
        }
    }
    if (kind == DETAIL_TREE && agent->open.label) {
        timeline_add_tree(json, agent, shown.end);
    }
    deem_json_close(json, ']');
}

static void add_timeline(deem_text *json, const timelines *all, const timeline *agent,
                         stretch shown) {
    deem_json_open(json, NULL, '{');
    deem_json_add_string(json, "id", agent->agent);
    deem_json_add_count(json, "ordinal", agent->ordinal);
    deem_json_add_string(json, "name", agent->name);
    deem_json_add_bool(json, "decides", agent->decides);
    deem_json_add_string(json, "profile", agent->profile);
    deem_json_add_count(json, "first", agent->first);
    deem_json_add_count(json, "last", shown.end - 1);
    add_spans(json, agent, shown);
    for (size_t kind = 0; kind < DETAIL_KINDS; kind++) {
        add_details(json, all, (detail_kind)kind, agent, shown);
    }
    deem_json_close(json, '}');
}

void timelines_add_json(deem_text *json, const timelines *self, uint64_t since, uint64_t end) {
    deem_json_add_count(json, "deciders", self->deciding.met);
    deem_json_open(json, "one_in", '{');
    deem_json_add_count(json, "agents", UINT64_C(1) << self->deciding.level);
    deem_json_add_count(json, "instances", self->instances_per_span);
    for (size_t kind = 0; kind < DETAIL_KINDS; kind++) {
        deem_json_add_count(json, detail_keys[kind], UINT64_C(1) << self->details[kind].level);
    }
    deem_json_close(json, '}');
    deem_json_open(json, "timelines", '[');
    for (size_t i = 0; i < self->kept.count; i++) {
        const timeline *agent = array_pointer_at(&self->kept, i);
        stretch shown = {since, agent->open.label && !agent->has_result ? end : agent->last + 1};
        if (shown.end >= since) {
            add_timeline(json, self, agent, shown);
        }
    }
    deem_json_close(json, ']');
}
