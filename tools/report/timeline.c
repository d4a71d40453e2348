#include "report/timeline.h"

#include "support/allocation.h"
#include "support/json_output.h"

enum {
    MAX_TIMELINES = 48,
    MAX_NODES = 256, /* whose state is kept for one agent */
    MAX_SPANS = 40000,
    SWITCH_BYTES = 4 * 1024 * 1024,
    STAY_BYTES = 2 * 1024 * 1024
};

timelines timelines_make(void) {
    return (timelines){
        .instances_per_span = 1,
        .decisions = {
            [DECISION_SWITCH].budget = SWITCH_BYTES, [DECISION_STAY].budget = STAY_BYTES}};
}

static void destroy(timelines *all, timeline *self) {
    for (size_t i = 0; i < self->spans.count; i++) {
        free_string(((span *)self->spans.items)[i].label);
    }
    all->span_count -= self->spans.count;
    deem_array_free(&self->spans, &command_allocator, sizeof(span));
    free_string(self->open.label);
    free_string(self->agent);
    deem_text_free(&self->instance);
    deem_text_free(&self->paths);
    timeline_forget_nodes(self);
    deem_array_free(&self->nodes, &command_allocator, sizeof(node_state));
    for (size_t i = 0; i < self->waiting.count; i++) {
        deem_text_free(&((waiting_decision *)self->waiting.items)[i].json);
    }
    deem_array_free(&self->waiting, &command_allocator, sizeof(waiting_decision));
    deem_map_free(&self->choices, &command_allocator);
    deem_release(&command_allocator, self, sizeof *self);
}

void timelines_free(timelines *self) {
    for (size_t i = 0; i < self->kept.count; i++) {
        destroy(self, array_pointer_at(&self->kept, i));
    }
    array_free_pointers(&self->kept);
    sample_free(&self->decisions[DECISION_SWITCH]);
    sample_free(&self->decisions[DECISION_STAY]);
}

static void halve_agents(timelines *self) {
    size_t count = self->kept.count;
    self->agent_level++;
    self->kept.count = 0;
    for (size_t i = 0; i < count; i++) {
        timeline *agent = array_pointer_at(&self->kept, i);
        if (sample_chooses(agent->ordinal, self->agent_level)) {
            array_push_pointer(&self->kept, agent);
        } else {
            destroy(self, agent);
        }
    }
    sample_thin_owners(&self->decisions[DECISION_SWITCH], self->agent_level);
    sample_thin_owners(&self->decisions[DECISION_STAY], self->agent_level);
}

void timelines_offer(timelines *self, uint64_t ordinal, const char *agent) {
    if (!sample_chooses(ordinal, self->agent_level)) {
        return;
    }
    timeline *added = deem_allocate(&command_allocator, sizeof *added);
    *added = (timeline){.ordinal = ordinal,
                        .agent = copy_string(agent),
                        .instance = new_text(),
                        .paths = new_text()};
    array_push_pointer(&self->kept, added);
    if (self->kept.count > MAX_TIMELINES) {
        halve_agents(self);
    }
}

timeline *timelines_find(const timelines *self, uint64_t ordinal) {
    for (size_t i = 0; i < self->kept.count; i++) {
        timeline *agent = array_pointer_at(&self->kept, i);
        if (agent->ordinal >= ordinal) {
            return agent->ordinal == ordinal ? agent : NULL;
        }
    }
    return NULL;
}

void timeline_note_tick(timeline *self, uint64_t tick, const char *profile) {
    if (self) {
        self->first = self->profile ? self->first : tick;
        self->last = tick;
        self->profile = profile;
    }
}

void timeline_open_span(timeline *self, const trace_line *line, const char *option, uint64_t tick) {
    if (!self) {
        return;
    }
    self->open = (span){.from = tick,
                        .option = option,
                        .label = copy_string(line->who.label),
                        .instances = 1,
                        .dithers = self->open.dithers};
    timeline_forget_nodes(self);
    deem_text_clear(&self->paths);
    deem_text_clear(&self->instance);
    deem_json_add_string(&self->instance, "profile", self->profile);
    deem_json_add_string(&self->instance, "option", option);
    deem_json_add_string(&self->instance, "behavior", trace_string(line->root, "behavior"));
}

/* Takes over `next`. */
static void absorb(span *into, span *next) {
    into->to = next->to;
    into->seconds += next->seconds;
    into->instances += next->instances;
    into->dithers += next->dithers;
    if (next->longest > into->longest) {
        free_string(into->label);
        into->label = next->label;
        into->option = next->option;
        into->longest = next->longest;
    } else {
        free_string(next->label);
    }
}

static void append_span(timelines *all, timeline *self, span next) {
    span *spans = self->spans.items;
    size_t count = self->spans.count;
    if (count > 0 && spans[count - 1].instances + next.instances <= all->instances_per_span) {
        absorb(&spans[count - 1], &next);
    } else {
        *(span *)array_push(&self->spans, sizeof next) = next;
        all->span_count++;
    }
}

static void halve_spans(timelines *all) {
    all->instances_per_span *= 2;
    all->span_count = 0;
    for (size_t i = 0; i < all->kept.count; i++) {
        timeline *agent = array_pointer_at(&all->kept, i);
        size_t count = agent->spans.count;
        agent->spans.count = 0;
        for (size_t j = 0; j < count; j++) {
            append_span(all, agent, ((span *)agent->spans.items)[j]);
        }
    }
}

void timeline_close_span(timelines *all, timeline *self, uint64_t tick, double seconds) {
    if (!self) {
        return;
    }
    self->open.to = tick;
    self->open.seconds = seconds;
    self->open.longest = seconds;
    append_span(all, self, self->open);
    self->open = (span){0};
    deem_text_clear(&self->instance);
    if (all->span_count > MAX_SPANS) {
        halve_spans(all);
    }
}

void timeline_mark_dither(timeline *self, bool to_nothing) {
    if (self) {
        span *spans = self->spans.items;
        (to_nothing && spans ? &spans[self->spans.count - 1] : &self->open)->dithers++;
    }
}

void timeline_set_paths(timeline *self, const deem_json *paths) {
    if (self) {
        deem_text_clear(&self->paths);
        json_add_value(&self->paths, "paths", paths);
    }
}

static deem_text *members_of_node(timeline *self, uint64_t node) {
    node_state *nodes = self->nodes.items;
    for (size_t i = 0; i < self->nodes.count; i++) {
        if (nodes[i].node == node) {
            return &nodes[i].members;
        }
    }
    if (self->nodes.count == MAX_NODES) {
        return NULL;
    }
    node_state *added = array_push(&self->nodes, sizeof *added);
    *added = (node_state){node, new_text()};
    return &added->members;
}

void timeline_set_node(timeline *self, const trace_line *line) {
    deem_text *json = self ? members_of_node(self, line->node) : NULL;
    if (!json) {
        return;
    }
    if (line->type == LINE_INNER_END) {
        deem_json_add_string(json, "ended", line->reason);
        return;
    }
    static const char *const copied[] = {"path",    "raw",      "passed",
                                         "profile", "instance", "behavior"};
    deem_text_clear(json);
    deem_json_add_count(json, "tick", line->tick);
    for (size_t i = 0; i < sizeof copied / sizeof *copied; i++) {
        const deem_json *value = deem_json_member(line->root, copied[i]);
        if (value) {
            json_add_value(json, copied[i], value);
        }
    }
}

void timeline_forget_nodes(timeline *self) {
    for (size_t i = 0; i < self->nodes.count; i++) {
        deem_text_free(&((node_state *)self->nodes.items)[i].members);
    }
    self->nodes.count = 0;
}

void timeline_set_result(timeline *self, const char *result) {
    if (self) {
        deem_text_clear(&self->paths);
        deem_json_add_string(&self->paths, "ended", result);
    }
}
