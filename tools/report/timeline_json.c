/* The timelines, as page/types.js describes them. */
#include "report/timeline.h"

#include "support/allocation.h"
#include "support/json_output.h"

static const char *const detail_keys[] = {[DETAIL_SWITCH] = "switches",
                                          [DETAIL_STAY] = "stays",
                                          [DETAIL_CHANGE] = "changes",
                                          [DETAIL_TREE] = "trees"};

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

static void add_spans(deem_text *json, const timeline *agent, uint64_t end) {
    deem_json_open(json, "spans", '[');
    for (size_t i = 0; i < agent->spans.count; i++) {
        const span *bar = (const span *)agent->spans.items + i;
        add_span(json, bar, bar->to);
    }
    if (agent->open.label) {
        add_span(json, &agent->open, end);
    }
    deem_json_close(json, ']');
}

static void add_details(deem_text *json, const timelines *all, detail_kind kind,
                        const timeline *agent) {
    const deem_array *items = &all->details[kind].items;
    deem_json_open(json, detail_keys[kind], '[');
    for (size_t i = 0; i < items->count; i++) {
        const sample_item *item = (const sample_item *)items->items + i;
        if (item->owner == agent->ordinal) {
            deem_json_add_raw(json, NULL, item->text);
        }
    }
    deem_json_close(json, ']');
}

static void add_timeline(deem_text *json, const timelines *all, const timeline *agent,
                         uint64_t end) {
    deem_json_open(json, NULL, '{');
    deem_json_add_string(json, "id", agent->agent);
    deem_json_add_count(json, "ordinal", agent->ordinal);
    deem_json_add_string(json, "name", agent->name);
    deem_json_add_bool(json, "decides", agent->decides);
    deem_json_add_string(json, "profile", agent->profile);
    deem_json_add_count(json, "first", agent->first);
    deem_json_add_count(json, "last", end - 1);
    add_spans(json, agent, end);
    for (size_t kind = 0; kind < DETAIL_KINDS; kind++) {
        add_details(json, all, (detail_kind)kind, agent);
    }
    deem_json_close(json, '}');
}

void timelines_add_json(deem_text *json, const timelines *self, uint64_t end) {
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
        add_timeline(json, self, agent,
                     agent->open.label && !agent->has_result ? end : agent->last + 1);
    }
    deem_json_close(json, ']');
}
