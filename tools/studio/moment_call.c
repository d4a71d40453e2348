/* The call that shows one agent as a tick left it. The lines since its instance started are read
   again, and given to the tracker of the report. */
#include "studio/studio.h"

#include "report/agent_tracker.h"
#include <math.h>

/* The events of one agent that lead up to the moment. */
typedef struct event_range {
    const agent_event *events;
    size_t first, end;
} event_range;

static bool starts_instance(const agent_event *event) {
    return event->type == LINE_START || event->type == LINE_RESUME || event->type == LINE_RUNNING;
}

static bool is_in_world_of(const trace_index *index, const agent_event *event,
                           const agent_event *other) {
    return index_stretch(index, event->stretch)->world ==
           index_stretch(index, other->stretch)->world;
}

/* A `running` line may only repeat what runs, as it does when a trace stops. */
static event_range events_up_to(const trace_index *index, const indexed_agent *agent,
                                uint64_t tick) {
    event_range range = {agent->events.items, 0, agent->events.count};
    while (range.end > 0 && range.events[range.end - 1].tick > tick) {
        range.end--;
    }
    range.first = range.end;
    for (size_t i = range.end;
         i > 0 && is_in_world_of(index, &range.events[i - 1], &range.events[range.end - 1]); i--) {
        const agent_event *event = &range.events[i - 1];
        range.first = starts_instance(event) ? i - 1 : range.first;
        if (starts_instance(event) && event->type != LINE_RUNNING) {
            break;
        }
    }
    return range;
}

/* Returns whether an instance is running. */
static bool add_instance(deem_text *json, followed_trace *trace, event_range range, uint64_t tick) {
    statistics counts = {.arena = new_arena(), .layouts = new_text()};
    timelines detail = timelines_make(true);
    agent_tracker tracker = {.counts = &counts, .detail = &detail};
    const timeline *agent = NULL;
    for (const agent_event *event = range.events; range.first < range.end; range.first++) {
        line_place place = event[range.first].place;
        line_type type = event[range.first].type;
        bool is_needed = type != LINE_DECISION && type != LINE_INNER_DECISION;
        const char *text = is_needed ? followed_trace_fetch(trace, place) : NULL;
        const deem_json *root = text ? line_parser_read(&trace->parser, text, place.length) : NULL;
        trace_line line;
        if (root && !trace_line_read(&line, root) && line.agent) {
            agent = tracker_add_line(&tracker, &line, line.tick);
        }
    }
    bool is_running = agent && agent->open.label && (!agent->has_result || agent->last >= tick);
    deem_json_add_string(json, "label", is_running ? agent->open.label : NULL);
    if (is_running) {
        timeline_add_instance(json, "instance", agent);
    } else {
        deem_json_add_raw(json, "instance", "null");
    }
    tracker_free(&tracker);
    timelines_free(&detail);
    statistics_free(&counts);
    return is_running;
}

/* The latest of each node, in the order of the trace. */
static void add_inner_decisions(deem_text *json, const trace_index *index,
                                const indexed_agent *agent, event_range range) {
    deem_array latest = {0};
    deem_map nodes = {0};
    for (size_t i = agent->decisions.count; i > 0; i--) {
        size_t at = ((const size_t *)agent->decisions.items)[i - 1];
        const indexed_decision *decision = index_decision(index, at);
        if (decision->place.offset < range.events[range.first].place.offset) {
            break;
        }
        if (decision->type == LINE_INNER_DECISION &&
            decision->place.offset <= range.events[range.end - 1].place.offset &&
            deem_map_insert(&nodes, &command_allocator, decision->node, 0)->count++ == 0) {
            *(size_t *)array_push(&latest, sizeof at) = at;
        }
    }
    for (size_t i = latest.count; i > 0; i--) {
        deem_json_add_count(json, NULL, ((const size_t *)latest.items)[i - 1]);
    }
    deem_array_free(&latest, &command_allocator, sizeof(size_t));
    deem_map_free(&nodes, &command_allocator);
}

static void add_tick(deem_text *json, const char *key, const agent_event *event) {
    deem_json_add_number(json, key, event ? (double)event->tick : (double)NAN, 17);
}

/* Between two of the agent's events, time is taken to pass evenly. */
static double time_of(uint64_t tick, const agent_event *before, const agent_event *after) {
    if (!before || !after || after->tick <= before->tick || after->time < before->time) {
        return before ? before->time : (double)NAN;
    }
    return before->time + (after->time - before->time) * (double)(tick - before->tick) /
                              (double)(after->tick - before->tick);
}

static void add_times(deem_text *json, const indexed_agent *agent, event_range range,
                      uint64_t tick) {
    const agent_event *next = range.end < agent->events.count ? &range.events[range.end] : NULL;
    size_t earlier = range.end;
    while (earlier > 0 && range.events[earlier - 1].tick >= tick) {
        earlier--;
    }
    deem_json_add_count(json, "tick", tick);
    deem_json_add_number(
        json, "time", time_of(tick, range.end > 0 ? &range.events[range.end - 1] : NULL, next), 10);
    add_tick(json, "previous_tick", earlier > 0 ? &range.events[earlier - 1] : NULL);
    add_tick(json, "next_tick", next);
}

void answer_moment(studio *self, page_call *call) {
    const char *id = call_need_string(call, call->request, "agent");
    followed_trace *trace = studio_trace(self, call);
    const indexed_agent *agent = trace ? index_find_agent(&trace->index, id) : NULL;
    if (!agent) {
        call_fail(call, FAILURE_NOT_FOUND, "The trace has no such agent.");
        return;
    }
    deem_text *json = &call->reply;
    uint64_t tick = call_allow_count(call, call->request, "tick", agent->last_tick);
    event_range range = events_up_to(&trace->index, agent, tick);
    add_times(json, agent, range, tick);
    json_add_decision_index(
        json, "decision",
        index_find_decision(&trace->index,
                            (decision_query){.agent = id, .tick = tick, .or_earlier = true}));
    bool is_running = add_instance(json, trace, range, tick);
    deem_json_open(json, "inner", '[');
    if (is_running) {
        add_inner_decisions(json, &trace->index, agent, range);
    }
    deem_json_close(json, ']');
}
