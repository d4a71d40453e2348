#include "report/agent_tracker.h"

#include "base/hash.h"
#include "support/allocation.h"
#include <math.h>
#include <string.h>

enum {
    MAX_INNER_INSTANCES = 256 /* that are counted at once, for one agent */
};

/* A time spent on one candidate, through any number of its instances, or on nothing. */
typedef struct activity {
    uint64_t key; /* 0 for nothing */
    option_statistics *option;
    double since;
    bool was_left; /* it happened, and did not end of its own accord */
} activity;

typedef struct inner_instance {
    uint64_t node;
    uint64_t key;
    profile_statistics *profile;
    option_statistics *option;
    bool finishing;
} inner_instance;

typedef struct tracked_agent {
    bool is_met; /* it has had a line other than its name, and so has an ordinal */
    bool decides;
    uint64_t ordinal;
    char *name;
    profile_statistics *profile;
    uint64_t place;
    double clock;
    double dt;      /* of its last tick, as far as the trace shows */
    double seconds; /* since its first line; unlike the clock, this never falls */
    bool has_ticked;
    bool running;
    bool finishing; /* the running instance has ended, but this tick is still its own */
    activity current;
    activity earlier;
    deem_array inner; /* of inner_instance: those of the running instance */
} tracked_agent;

static timeline *timeline_of(const agent_tracker *self, const tracked_agent *agent) {
    return agent->is_met ? timelines_find(self->detail, agent->ordinal) : NULL;
}

static bool is_order(const activity *spent) {
    return spent->option && !spent->option->name;
}

static void begin_activity(agent_tracker *self, tracked_agent *agent, uint64_t key,
                           option_statistics *option) {
    activity next = {key, option, agent->seconds, .was_left = key == 0};
    if (key == agent->current.key) {
        agent->current.was_left = next.was_left;
        return;
    }
    bool dithers = key == agent->earlier.key && agent->earlier.was_left &&
                   agent->current.was_left && !is_order(&next) && !is_order(&agent->current) &&
                   agent->seconds - agent->current.since <= self->dither_seconds * (1 + 1e-6);
    if (dithers) {
        statistics_add_dither(self->counts, agent->profile, option, agent->current.option);
        timeline_mark_dither(timeline_of(self, agent), key == 0);
    }
    agent->profile->switches += agent->current.option || agent->current.was_left;
    agent->earlier = agent->current;
    agent->current = next;
}

static void stop_running(agent_tracker *self, tracked_agent *agent) {
    if (agent->running) {
        timeline_close_span(self->detail, timeline_of(self, agent), agent->place);
    }
    agent->inner.count = 0;
    agent->running = false;
    agent->finishing = false;
}

static void advance_inner(tracked_agent *agent, double seconds) {
    inner_instance *inner = agent->inner.items;
    size_t kept = 0;
    for (size_t i = 0; i < agent->inner.count; i++) {
        inner[i].option->seconds += seconds;
        inner[i].profile->inner_seconds += seconds;
        if (!inner[i].finishing) {
            inner[kept++] = inner[i];
        }
    }
    agent->inner.count = kept;
}

static void advance(agent_tracker *self, tracked_agent *agent, uint64_t place, double seconds) {
    timeline *kept = timeline_of(self, agent);
    timeline_end_tick(self->detail, kept);
    if (kept && kept->open.label) {
        kept->open.seconds += seconds;
    }
    if (agent->running) {
        agent->current.option->seconds += seconds;
        advance_inner(agent, seconds);
    } else {
        begin_activity(self, agent, 0, NULL);
        agent->profile->idle_seconds += seconds;
    }
    agent->dt = seconds / (double)(place - agent->place);
    agent->seconds += seconds;
    agent->place = place;
    if (agent->finishing) {
        stop_running(self, agent);
    }
}

static tracked_agent *find_agent(agent_tracker *self, const trace_line *line) {
    deem_map_value *number =
        deem_map_insert(&self->by_id, &command_allocator, deem_hash_text(line->agent), 0);
    if (number->count == 0) {
        *(tracked_agent *)array_push(&self->agents, sizeof(tracked_agent)) =
            (tracked_agent){.profile = statistics_profile(self->counts, "")};
        number->count = self->agents.count;
    }
    return (tracked_agent *)self->agents.items + number->count - 1;
}

static void move_to(agent_tracker *self, tracked_agent *agent, const trace_line *line,
                    uint64_t place) {
    if (!agent->has_ticked) {
        agent->has_ticked = true;
        agent->place = place;
        agent->dt = line->tick > 0 ? fmax(0, line->clock) / (double)line->tick : 0;
    } else if (place != agent->place) {
        advance(self, agent, place, fmax(0, line->clock - agent->clock));
    }
    agent->clock = line->clock;
}

static void start_instance(agent_tracker *self, tracked_agent *agent, const trace_line *line) {
    if (line->type == LINE_RUNNING && agent->running && agent->current.key == line->who.key) {
        return;
    }
    stop_running(self, agent);
    option_statistics *option = statistics_option(self->counts, agent->profile, line->who.option);
    option->starts++;
    begin_activity(self, agent, line->who.key, option);
    agent->current.option = option;
    agent->running = true;
    timeline_open_span(timeline_of(self, agent), line, option->name, agent->place);
}

static bool is_result(const char *reason) {
    return strcmp(reason, "success") == 0 || strcmp(reason, "failure") == 0;
}

static void end_instance(agent_tracker *self, tracked_agent *agent, const trace_line *line) {
    if (!agent->running || agent->finishing || agent->current.key != line->who.key) {
        return; /* It was suspended, and has been counted as that. */
    }
    const char *reason = line->type == LINE_SUSPEND ? "suspended" : line->reason;
    statistics_add_ending(self->counts, agent->current.option, reason);
    agent->finishing = is_result(reason);
    if (agent->finishing) {
        timeline_set_result(self->detail, timeline_of(self, agent), reason);
        return;
    }
    agent->current.was_left = strcmp(reason, "illegal") != 0;
    timeline *kept = timeline_of(self, agent);
    if (kept && kept->choice == line->who.key && agent->current.was_left) {
        /* The agent did not choose this: the game stopped it, after the tick's act. */
        timeline_end_tick(self->detail, kept);
    }
    stop_running(self, agent);
}

static inner_instance *find_inner(const tracked_agent *agent, uint64_t node) {
    for (size_t i = 0; i < agent->inner.count; i++) {
        inner_instance *inner = (inner_instance *)agent->inner.items + i;
        if (inner->node == node) {
            return inner;
        }
    }
    return NULL;
}

/* If the node's last instance ended in this same tick, the new one gets the tick's time. */
static void start_inner(agent_tracker *self, tracked_agent *agent, const trace_line *line) {
    inner_instance *inner = find_inner(agent, line->node);
    if (inner ? line->type == LINE_INNER_RUNNING : agent->inner.count == MAX_INNER_INSTANCES) {
        return;
    }
    inner = inner ? inner : array_push(&agent->inner, sizeof *inner);
    profile_statistics *profile = statistics_profile(self->counts, line->profile);
    *inner = (inner_instance){line->node, line->who.key, profile,
                              statistics_option(self->counts, profile, line->who.option), false};
    inner->option->starts++;
    timeline_set_node(self->detail, timeline_of(self, agent), line);
}

static void end_inner(agent_tracker *self, tracked_agent *agent, const trace_line *line) {
    inner_instance *inner = find_inner(agent, line->node);
    if (!inner || inner->finishing || inner->key != line->who.key) {
        return; /* It belongs to a suspended instance. */
    }
    statistics_add_ending(self->counts, inner->option, line->reason);
    timeline_set_node(self->detail, timeline_of(self, agent), line);
    inner->finishing = true;
    if (!is_result(line->reason)) {
        *inner = ((inner_instance *)agent->inner.items)[--agent->inner.count];
    }
}

/* A name comes before the line that shows whether its agent decides. */
static void meet(agent_tracker *self, tracked_agent *agent, const trace_line *line) {
    bool decides = line->type == LINE_DECISION || line->type == LINE_QUERY ||
                   (line->who.option && !line->path);
    if (!agent->is_met || (decides && !agent->decides)) {
        self->agent_count += !agent->is_met;
        agent->ordinal = agent->is_met ? agent->ordinal : self->agent_count - 1;
        agent->is_met = true;
        agent->decides = decides;
        timelines_meet(self->detail, agent->ordinal, line->agent, decides);
        timeline_set_name(timeline_of(self, agent), agent->name);
    }
}

static void rename_agent(agent_tracker *self, tracked_agent *agent, const char *name) {
    free_string(agent->name);
    agent->name = name ? copy_string(name) : NULL;
    timeline_set_name(timeline_of(self, agent), name);
}

timeline *tracker_add_line(agent_tracker *self, const trace_line *line, uint64_t place) {
    tracked_agent *agent = find_agent(self, line);
    if (line->type == LINE_AGENT) {
        rename_agent(self, agent, trace_string(line->root, "name"));
        return NULL;
    }
    meet(self, agent, line);
    /* A query may come at any time, and says nothing of how the agent spends it. */
    if (line->type != LINE_QUERY && (!agent->has_ticked || place >= agent->place)) {
        move_to(self, agent, line, place);
    }
    const char *own = line->type == LINE_QUERY ? trace_string(line->root, "own_profile")
                      : line->path             ? NULL
                                               : line->profile;
    if (own && strcmp(own, agent->profile->name) != 0) {
        agent->profile = statistics_profile(self->counts, own);
    }
    timeline_note_tick(timeline_of(self, agent), place, agent->profile->name);
    if (line->type == LINE_START || line->type == LINE_RESUME || line->type == LINE_RUNNING) {
        start_instance(self, agent, line);
    } else if (line->type == LINE_SUSPEND || line->type == LINE_END) {
        end_instance(self, agent, line);
    } else if (line->type == LINE_PATHS) {
        timeline_set_paths(self->detail, timeline_of(self, agent), line->list);
    } else if (line->type == LINE_INNER_START || line->type == LINE_INNER_RUNNING) {
        start_inner(self, agent, line);
    } else if (line->type == LINE_INNER_END) {
        end_inner(self, agent, line);
    } else if (line->type == LINE_CHECK) {
        timeline_set_node(self->detail, timeline_of(self, agent), line);
    }
    return timeline_of(self, agent);
}

void tracker_end_recording(agent_tracker *self) {
    for (size_t i = 0; i < self->agents.count; i++) {
        tracked_agent *agent = (tracked_agent *)self->agents.items + i;
        if (agent->running) {
            advance(self, agent, agent->place + 1, agent->dt);
            stop_running(self, agent);
        }
        timeline_end_tick(self->detail, timeline_of(self, agent));
        free_string(agent->name);
        deem_array_free(&agent->inner, &command_allocator, sizeof(inner_instance));
    }
    self->agents.count = 0;
    deem_map_clear(&self->by_id);
}

void tracker_free(agent_tracker *self) {
    tracker_end_recording(self);
    deem_array_free(&self->agents, &command_allocator, sizeof(tracked_agent));
    deem_map_free(&self->by_id, &command_allocator);
}
