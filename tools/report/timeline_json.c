/* The timelines, as page/types.js describes them. */
#include "report/timeline.h"

#include "support/allocation.h"
#include "support/json_output.h"

static void add_spans(deem_text *json, const timeline *agent) {
    deem_json_open(json, "spans", '[');
    for (size_t i = 0; i < agent->spans.count; i++) {
        const span *bar = (const span *)agent->spans.items + i;
        deem_json_open(json, NULL, '[');
        deem_json_add_count(json, NULL, bar->from);
        deem_json_add_count(json, NULL, bar->to);
        deem_json_add_string(json, NULL, bar->option);
        deem_json_add_string(json, NULL, bar->label);
        deem_json_add_number(json, NULL, bar->seconds, 4);
        deem_json_add_count(json, NULL, bar->instances);
        deem_json_add_count(json, NULL, bar->dithers);
        deem_json_close(json, ']');
    }
    deem_json_close(json, ']');
}

static void add_decisions(deem_text *json, const char *key, const sample *decisions,
                          uint64_t owner) {
    deem_json_open(json, key, '[');
    for (size_t i = 0; i < decisions->items.count; i++) {
        const sample_item *item = (const sample_item *)decisions->items.items + i;
        if (item->owner == owner) {
            deem_json_add_raw(json, NULL, item->text);
        }
    }
    deem_json_close(json, ']');
}

static void add_timeline(deem_text *json, const timelines *all, const timeline *agent) {
    deem_json_open(json, NULL, '{');
    deem_json_add_string(json, "id", agent->agent);
    deem_json_add_count(json, "ordinal", agent->ordinal);
    deem_json_add_string(json, "profile", agent->profile);
    deem_json_add_count(json, "first", agent->first);
    deem_json_add_count(json, "last", agent->last);
    add_spans(json, agent);
    add_decisions(json, "switches", &all->decisions[DECISION_SWITCH], agent->ordinal);
    add_decisions(json, "stays", &all->decisions[DECISION_STAY], agent->ordinal);
    deem_json_close(json, '}');
}

void timelines_add_json(deem_text *json, const timelines *self) {
    deem_json_open(json, "timelines", '[');
    for (size_t i = 0; i < self->kept.count; i++) {
        add_timeline(json, self, array_pointer_at(&self->kept, i));
    }
    deem_json_close(json, ']');
    deem_json_open(json, "one_in", '{');
    deem_json_add_count(json, "agents", UINT64_C(1) << self->agent_level);
    deem_json_add_count(json, "instances", self->instances_per_span);
    deem_json_add_count(json, "switches", UINT64_C(1) << self->decisions[DECISION_SWITCH].level);
    deem_json_add_count(json, "stays", UINT64_C(1) << self->decisions[DECISION_STAY].level);
    deem_json_close(json, '}');
}
