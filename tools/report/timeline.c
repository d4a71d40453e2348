#include "report/timeline.h"

#include "support/allocation.h"
#include "support/json_output.h"

enum {
    MAX_DECIDING = 256,
    MAX_ORDERED = 128,
    OUTLINE_FACTOR = 16, /* by which an outline has more of both */
    MAX_NODES = 256,     /* whose state is kept for one agent */
    MAX_SPANS = 40000,
    MEBIBYTE = 1024 * 1024
};

timelines timelines_make(bool is_outline) {
    return (timelines){.is_outline = is_outline,
                       .instances_per_span = 1,
                       .details = {[DETAIL_SWITCH].budget = 4 * MEBIBYTE,
                                   [DETAIL_STAY].budget = 2 * MEBIBYTE,
                                   [DETAIL_CHANGE].budget = 3 * MEBIBYTE,
                                   [DETAIL_TREE].budget = 2 * MEBIBYTE}};
}

static void forget_nodes(timeline *self) {
    for (size_t i = 0; i < self->nodes.count; i++) {
        deem_text_free(&((node_state *)self->nodes.items)[i].members);
    }
    self->nodes.count = 0;
}

static void destroy(timelines *all, timeline *self) {
    for (size_t i = 0; i < self->spans.count; i++) {
        free_string(((span *)self->spans.items)[i].label);
    }
    all->span_count -= self->spans.count;
    deem_array_free(&self->spans, &command_allocator, sizeof(span));
    free_string(self->open.label);
    free_string(self->agent);
    free_string(self->name);
    deem_text_free(&self->instance);
    deem_text_free(&self->paths);
    forget_nodes(self);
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
    for (size_t kind = 0; kind < DETAIL_KINDS; kind++) {
        sample_free(&self->details[kind]);
    }
}

/* Where the agent's timeline is, or would be. */
static size_t index_of(const timelines *self, uint64_t ordinal) {
    size_t low = 0;
    for (size_t high = self->kept.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (((const timeline *)array_pointer_at(&self->kept, middle))->ordinal < ordinal) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

timeline *timelines_find(const timelines *self, uint64_t ordinal) {
    size_t index = index_of(self, ordinal);
    timeline *found = index < self->kept.count ? array_pointer_at(&self->kept, index) : NULL;
    return found && found->ordinal == ordinal ? found : NULL;
}

static agent_pool *pool_of(timelines *self, bool decides) {
    return decides ? &self->deciding : &self->ordered;
}

static bool is_dropped(const void *all, uint64_t ordinal) {
    return !timelines_find(all, ordinal);
}

static void drop_unchosen_agents(timelines *self) {
    size_t count = self->kept.count;
    self->kept.count = 0;
    for (size_t i = 0; i < count; i++) {
        timeline *agent = array_pointer_at(&self->kept, i);
        agent_pool *pool = pool_of(self, agent->decides);
        if (sample_chooses(agent->number, pool->level)) {
            array_push_pointer(&self->kept, agent);
        } else {
            pool->kept--;
            destroy(self, agent);
        }
    }
    for (size_t kind = 0; kind < DETAIL_KINDS; kind++) {
        sample_drop_owners(&self->details[kind], is_dropped, self);
    }
}

static timeline *add_timeline(timelines *self, uint64_t ordinal, const char *agent) {
    timeline *added = deem_allocate(&command_allocator, sizeof *added);
    *added = (timeline){.ordinal = ordinal,
                        .agent = copy_string(agent),
                        .instance = new_text(),
                        .paths = new_text()};
    size_t index = index_of(self, ordinal);
    array_push_pointer(&self->kept, added);
    void **kept = self->kept.items;
    for (size_t i = self->kept.count - 1; i > index; i--) {
        kept[i] = kept[i - 1];
    }
    kept[index] = added;
    return added;
}

void timelines_meet(timelines *self, uint64_t ordinal, const char *agent, bool decides) {
    agent_pool *pool = pool_of(self, decides);
    uint64_t number = pool->met++;
    bool is_chosen = sample_chooses(number, pool->level);
    timeline *met = timelines_find(self, ordinal);
    if (!met && !is_chosen) {
        return;
    }
    self->ordered.kept -= met != NULL;
    met = met ? met : add_timeline(self, ordinal, agent);
    met->decides = decides;
    met->number = number;
    size_t most = decides ? MAX_DECIDING : MAX_ORDERED;
    bool is_full = ++pool->kept > most * (self->is_outline ? OUTLINE_FACTOR : 1) && is_chosen;
    pool->level += is_full;
    if (is_full || !is_chosen) {
        drop_unchosen_agents(self);
    }
}

void timeline_set_name(timeline *self, const char *name) {
    if (self) {
        free_string(self->name);
        self->name = name ? copy_string(name) : NULL;
    }
}

void timeline_note_tick(timeline *self, uint64_t place, const char *profile) {
    if (self) {
        self->first = self->profile && self->first < place ? self->first : place;
        self->last = self->last > place ? self->last : place;
        self->profile = profile;
    }
}

void timeline_add_instance(deem_text *json, const char *key, const timeline *self) {
    deem_json_open(json, key, '{');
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

static void add_tree(deem_text *json, const timeline *self, uint64_t to) {
    deem_json_open(json, NULL, '[');
    deem_json_add_count(json, NULL, self->tree_since);
    deem_json_add_count(json, NULL, to);
    timeline_add_instance(json, NULL, self);
    deem_json_close(json, ']');
}

/* Keeps the state that the tree has been in, since at this place it changes. */
static void keep_tree(timelines *all, timeline *self, uint64_t place) {
    sample *trees = &all->details[DETAIL_TREE];
    if (!all->is_outline && self->open.label && place > self->tree_since &&
        sample_chooses(trees->met++, trees->level)) {
        deem_text json = new_text();
        add_tree(&json, self, place);
        sample_add(trees, trees->met - 1, self->ordinal, deem_text_string(&json));
        deem_text_free(&json);
    }
    self->tree_since = place;
}

void timeline_open_span(timeline *self, const trace_line *line, const char *option,
                        uint64_t place) {
    if (!self) {
        return;
    }
    self->open = (span){.from = place,
                        .option = option,
                        .label = copy_string(line->who.label),
                        .instances = 1,
                        .dithers = self->open.dithers};
    self->tree_since = place;
    self->has_result = false;
    forget_nodes(self);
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

void timeline_close_span(timelines *all, timeline *self, uint64_t place) {
    if (!self || !self->open.label) {
        return;
    }
    keep_tree(all, self, place);
    self->open.to = place;
    self->open.longest = self->open.seconds;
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

void timeline_set_paths(timelines *all, timeline *self, const deem_json *paths) {
    if (self) {
        keep_tree(all, self, self->last);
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

void timeline_set_node(timelines *all, timeline *self, const trace_line *line) {
    if (!self) {
        return;
    }
    keep_tree(all, self, self->last);
    deem_text *json = members_of_node(self, line->node);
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

void timeline_set_result(timelines *all, timeline *self, const char *result) {
    if (self) {
        keep_tree(all, self, self->last);
        self->has_result = true;
        deem_text_clear(&self->paths);
        deem_json_add_string(&self->paths, "ended", result);
    }
}
