#include "studio/trace_index.h"

#include "base/hash.h"
#include "base/json_writer.h"
#include "report/sample.h"
#include "support/line_parser.h"
#include <string.h>

enum {
    MOST_KEPT_BYTES = 128 * 1024 * 1024
};

void index_free(trace_index *self) {
    for (size_t i = 0; i < self->stretches.count; i++) {
        json_copy_free(&((trace_stretch *)self->stretches.items)[i].header);
    }
    for (size_t i = 0; i < self->decisions.count; i++) {
        json_copy_free(&((indexed_decision *)self->decisions.items)[i].parsed);
    }
    for (size_t i = 0; i < self->agents.count; i++) {
        indexed_agent *agent = array_pointer_at(&self->agents, i);
        deem_array_free(&agent->decisions, &command_allocator, sizeof(size_t));
        deem_array_free(&agent->events, &command_allocator, sizeof(agent_event));
        deem_release(&command_allocator, agent, sizeof *agent);
    }
    for (size_t kind = 0; kind < MET_NAME_KINDS; kind++) {
        text_set_free(&self->names[kind]);
    }
    deem_array_free(&self->stretches, &command_allocator, sizeof(trace_stretch));
    deem_array_free(&self->decisions, &command_allocator, sizeof(indexed_decision));
    deem_array_free(&self->marks, &command_allocator, sizeof(game_mark));
    array_free_pointers(&self->agents);
    deem_map_free(&self->agents_by_id, &command_allocator);
    deem_map_free(&self->marks_by_decision, &command_allocator);
    deem_map_free(&self->layouts, &command_allocator);
    text_set_free(&self->texts);
}

static bool is_of_type(const trace_line *line, const char *type) {
    return line->type == LINE_OTHER && strcmp(trace_string(line->root, "type"), type) == 0;
}

static json_copy make_header(const char *model) {
    deem_text text = new_text();
    line_parser parser;
    line_parser_init(&parser);
    deem_text_add(&text, "{\"deem_trace\":1,\"full\":true");
    deem_json_add_string(&text, "model", model ? model : "0");
    deem_json_close(&text, '}');
    json_copy header = json_copy_make(line_parser_read(&parser, text.bytes, text.length), NULL);
    line_parser_free(&parser);
    deem_text_free(&text);
    return header;
}

static void begin_stretch(trace_index *self, const trace_line *line) {
    size_t count = self->stretches.count;
    trace_stretch next = count > 0 ? *index_stretch(self, count - 1) : (trace_stretch){0};
    next.recording += line->type == LINE_HEADER;
    next.world += line->type != LINE_LOAD;
    if (line->type != LINE_OTHER) {
        const char *model = text_set_add(&self->texts, trace_string(line->root, "model"));
        bool is_other = line->type == LINE_LOAD || model != next.model;
        self->since_load = is_other ? self->decisions.count : self->since_load;
        next.model = model;
    }
    next.header = make_header(next.model);
    *(trace_stretch *)array_push(&self->stretches, sizeof next) = next;
    for (size_t i = 0; line->type != LINE_LOAD && i < self->agents.count; i++) {
        indexed_agent *agent = array_pointer_at(&self->agents, i);
        agent->doing = agent->option = NULL;
    }
    self->loads += line->type == LINE_LOAD;
    self->is_light |= line->type == LINE_HEADER && !trace_flag(line->root, "full");
    self->has_ended = false;
}

static indexed_agent *meet_agent(trace_index *self, const trace_line *line) {
    deem_map_value *known =
        deem_map_insert(&self->agents_by_id, &command_allocator, deem_hash_text(line->agent), 0);
    if (!known->pointer) {
        indexed_agent *agent = deem_allocate_zeroed(&command_allocator, 1, sizeof *agent);
        agent->id = text_set_add(&self->texts, line->agent);
        agent->first_tick = agent->last_tick = line->tick;
        array_push_pointer(&self->agents, agent);
        known->pointer = agent;
    }
    return known->pointer;
}

const indexed_agent *index_find_agent(const trace_index *self, const char *id) {
    const deem_map_value *known = deem_map_find(&self->agents_by_id, deem_hash_text(id), 0);
    return known ? known->pointer : NULL;
}

static void thin_kept_sample(trace_index *self) {
    self->kept_level++;
    for (size_t i = 0; i < self->decisions.count; i++) {
        indexed_decision *decision = (indexed_decision *)self->decisions.items + i;
        if (decision->level < self->kept_level) {
            self->kept_bytes -= decision->parsed.bytes;
            json_copy_free(&decision->parsed);
        }
    }
}

static void add_decision(trace_index *self, indexed_agent *agent, const trace_line *line,
                         line_place place) {
    size_t index = self->decisions.count;
    indexed_decision *decision = array_push(&self->decisions, sizeof *decision);
    *decision = (indexed_decision){
        .place = place,
        .tick = line->tick,
        .node = line->node,
        .agent = agent,
        .profile = text_set_add(&self->texts, line->profile),
        .layout = deem_map_find(&self->layouts, deem_hash_text(line->profile), 0)->constant,
        .label = text_set_add(&self->texts, line->who.label),
        .option = text_set_add(&self->texts, line->who.option),
        .stretch = (uint32_t)self->stretches.count - 1,
        .type = line->type};
    while (decision->level < TOP_LEVEL && sample_chooses(index, decision->level + 1)) {
        decision->level++;
    }
    *(size_t *)array_push(&agent->decisions, sizeof index) = index;
    if (decision->level >= self->kept_level && !self->is_light) {
        decision->parsed = json_copy_make(line->root, "candidates");
        self->kept_bytes += decision->parsed.bytes;
    }
    if (self->kept_bytes > MOST_KEPT_BYTES) {
        thin_kept_sample(self);
    }
}

static void note_activity(trace_index *self, indexed_agent *agent, const trace_line *line) {
    if (line->type == LINE_START || line->type == LINE_RESUME || line->type == LINE_RUNNING) {
        agent->running = line->who.key;
        agent->doing = text_set_add(&self->texts, line->who.label);
        agent->option = text_set_add(&self->texts, line->who.option);
    } else if ((line->type == LINE_END || line->type == LINE_SUSPEND) &&
               agent->running == line->who.key) {
        agent->doing = agent->option = NULL;
    }
    if (line->profile && !line->path) {
        agent->profile = text_set_add(&self->texts, line->profile);
    }
}

static void add_agent_line(trace_index *self, const trace_line *line, line_place place) {
    indexed_agent *agent = meet_agent(self, line);
    if (line->type == LINE_AGENT) {
        agent->name = text_set_add(&self->texts, trace_string(line->root, "name"));
        return;
    }
    if (trace_line_is_decision(line)) {
        add_decision(self, agent, line, place);
    }
    if (!line->late) {
        self->tick = agent->last_tick = line->tick;
    }
    if (!line->late && line->type != LINE_QUERY) {
        *(agent_event *)array_push(&agent->events, sizeof(agent_event)) = (agent_event){
            place, line->tick, line->time, (uint32_t)self->stretches.count - 1, line->type};
        note_activity(self, agent, line);
    }
}

/* Of several marks on one decision, the last counts. */
static void add_game_mark(trace_index *self, const deem_json *line) {
    double tick = trace_number(deem_json_member(line, "tick"));
    game_mark mark = {.agent = text_set_add(&self->texts, trace_string(line, "agent")),
                      .want = text_set_add(&self->texts, trace_string(line, "want")),
                      .avoid = text_set_add(&self->texts, trace_string(line, "avoid"))};
    if (!mark.agent || !(tick >= 0 && tick < 0x1p53)) {
        return;
    }
    uint64_t recording = index_stretch(self, self->stretches.count - 1)->recording;
    mark.decision =
        index_find_decision(self, (decision_query){mark.agent, UINT64_MAX, true, NULL, recording});
    mark.tick =
        mark.decision != NO_DECISION ? index_decision(self, mark.decision)->tick : (uint64_t)tick;
    deem_map_value *number =
        deem_map_insert(&self->marks_by_decision, &command_allocator, mark.decision, 0);
    if (number->count == 0 || mark.decision == NO_DECISION) {
        array_push(&self->marks, sizeof mark);
        number->count = self->marks.count;
    }
    ((game_mark *)self->marks.items)[number->count - 1] = mark;
}

void index_add_line(trace_index *self, const trace_line *line, const char *text, line_place place) {
    index_add_names(self, line);
    if (line->agent) {
        add_agent_line(self, line, place);
    } else if (line->type == LINE_HEADER || line->type == LINE_LOAD ||
               is_of_type(line, "restore")) {
        begin_stretch(self, line);
    } else if (line->type == LINE_PROFILE) {
        deem_map_insert(&self->layouts, &command_allocator, deem_hash_text(line->profile), 0)
            ->constant = text_set_add(&self->texts, text);
    } else if (line->type == LINE_STOP) {
        self->has_ended = true;
    } else if (is_of_type(line, "mark")) {
        add_game_mark(self, line->root);
    }
}

static bool fits(const trace_index *self, const indexed_decision *decision, decision_query query) {
    bool is_of_kind = query.inner ? decision->type == LINE_INNER_DECISION &&
                                        strcmp(decision->profile, query.inner) == 0
                                  : decision->type == LINE_DECISION;
    return is_of_kind &&
           (query.or_earlier ? decision->tick <= query.tick : decision->tick == query.tick) &&
           (!query.recording ||
            index_stretch(self, decision->stretch)->recording == query.recording);
}

size_t index_find_decision(const trace_index *self, decision_query query) {
    const indexed_agent *agent = index_find_agent(self, query.agent);
    for (size_t i = agent ? agent->decisions.count : 0; i > 0; i--) {
        size_t index = ((const size_t *)agent->decisions.items)[i - 1];
        if (fits(self, index_decision(self, index), query)) {
            return index;
        }
    }
    return NO_DECISION;
}

void index_add_heading(deem_text *json, const trace_index *self, size_t index) {
    const indexed_decision *decision = index_decision(self, index);
    deem_json_add_count(json, "index", index);
    deem_json_add_string(json, "kind",
                         decision->type == LINE_DECISION ? "decision"
                         : decision->type == LINE_QUERY  ? "query"
                                                         : "inner");
    deem_json_add_count(json, "tick", decision->tick);
    deem_json_add_string(json, "agent", decision->agent->id);
    deem_json_add_string(json, "profile", decision->profile);
}

void json_add_decision_index(deem_text *json, const char *key, size_t index) {
    if (index == NO_DECISION) {
        deem_json_add_raw(json, key, "null");
    } else {
        deem_json_add_count(json, key, index);
    }
}
