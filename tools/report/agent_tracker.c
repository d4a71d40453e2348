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
    uint64_t ordinal;
    profile_statistics *profile;
    uint64_t tick;
    double clock;
    double dt;      /* of its last tick, as far as the trace shows */
    double seconds; /* since its first line; unlike the clock, this never falls */
    double started; /* when the running instance did */
    bool has_ticked;
    bool running;
    bool finishing; /* the running instance has ended, but this tick is still its own */
    activity current;
    activity earlier;
    deem_array inner; /* of inner_instance: those of the running instance */
} tracked_agent;

static timeline *timeline_of(const agent_tracker *self, const tracked_agent *agent) {
    return timelines_find(self->detail, agent->ordinal);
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
        timeline_close_span(self->detail, timeline_of(self, agent), agent->tick,
                            agent->seconds - agent->started);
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

static void advance(agent_tracker *self, tracked_agent *agent, uint64_t tick, double seconds) {
    timeline_end_tick(self->detail, timeline_of(self, agent));
    if (agent->running) {
        agent->current.option->seconds += seconds;
        advance_inner(agent, seconds);
    } else {
        begin_activity(self, agent, 0, NULL);
        agent->profile->idle_seconds += seconds;
    }
    agent->dt = seconds / (double)(tick - agent->tick);
    agent->seconds += seconds;
    agent->tick = tick;
    if (agent->finishing) {
        stop_running(self, agent);
    }
}

static tracked_agent *find_agent(agent_tracker *self, const trace_line *line) {
    deem_map_value *number =
        deem_map_insert(&self->by_id, &command_allocator, deem_hash_text(line->agent), 0);
    if (number->count == 0) {
        *(tracked_agent *)array_push(&self->agents, sizeof(tracked_agent)) = (tracked_agent){
            .ordinal = self->agent_count, .profile = statistics_profile(self->counts, "")};
        number->count = self->agents.count;
        timelines_offer(self->detail, self->agent_count++, line->agent);
    }
    return (tracked_agent *)self->agents.items + number->count - 1;
}

static void move_to(agent_tracker *self, tracked_agent *agent, uint64_t tick, double clock) {
    if (!agent->has_ticked) {
        agent->has_ticked = true;
        agent->tick = tick;
        agent->dt = tick > 0 ? fmax(0, clock) / (double)tick : 0;
    } else if (tick != agent->tick) {
        advance(self, agent, tick, fmax(0, clock - agent->clock));
    }
    agent->clock = clock;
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
    agent->started = agent->seconds;
    timeline_open_span(timeline_of(self, agent), line, option->name, agent->tick);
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
        timeline_set_result(timeline_of(self, agent), reason);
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
    timeline_set_node(timeline_of(self, agent), line);
}

static void end_inner(agent_tracker *self, tracked_agent *agent, const trace_line *line) {
    inner_instance *inner = find_inner(agent, line->node);
    if (!inner || inner->finishing || inner->key != line->who.key) {
        return; /* It belongs to a suspended instance. */
    }
    statistics_add_ending(self->counts, inner->option, line->reason);
    timeline_set_node(timeline_of(self, agent), line);
    inner->finishing = true;
    if (!is_result(line->reason)) {
        *inner = ((inner_instance *)agent->inner.items)[--agent->inner.count];
    }
}

timeline *tracker_add_line(agent_tracker *self, const trace_line *line) {
    if (line->tick < self->tick) {
        self->rewound += self->tick - line->tick + 1;
    }
    self->tick = line->tick;
    uint64_t tick = line->tick + self->rewound;
    tracked_agent *agent = find_agent(self, line);
    /* A query may come at any time, and says nothing of how the agent spends it. */
    if (line->type != LINE_QUERY) {
        move_to(self, agent, tick, line->clock);
    }
    const char *own = line->type == LINE_QUERY ? trace_string(line->root, "own_profile")
                      : line->path             ? NULL
                                               : line->profile;
    if (own && strcmp(own, agent->profile->name) != 0) {
        agent->profile = statistics_profile(self->counts, own);
    }
    timeline_note_tick(timeline_of(self, agent), tick, agent->profile->name);
    if (line->type == LINE_START || line->type == LINE_RESUME || line->type == LINE_RUNNING) {
        start_instance(self, agent, line);
    } else if (line->type == LINE_SUSPEND || line->type == LINE_END) {
        end_instance(self, agent, line);
    } else if (line->type == LINE_PATHS) {
        timeline_set_paths(timeline_of(self, agent), line->list);
    } else if (line->type == LINE_INNER_START || line->type == LINE_INNER_RUNNING) {
        start_inner(self, agent, line);
    } else if (line->type == LINE_INNER_END) {
        end_inner(self, agent, line);
    } else if (line->type == LINE_CHECK) {
        timeline_set_node(timeline_of(self, agent), line);
    }
    return timeline_of(self, agent);
}

void tracker_end_recording(agent_tracker *self) {
    for (size_t i = 0; i < self->agents.count; i++) {
        tracked_agent *agent = (tracked_agent *)self->agents.items + i;
        if (agent->running) {
            advance(self, agent, agent->tick + 1, agent->dt);
            stop_running(self, agent);
        }
        timeline_end_tick(self->detail, timeline_of(self, agent));
        deem_array_free(&agent->inner, &command_allocator, sizeof(inner_instance));
    }
    self->agents.count = 0;
    deem_map_clear(&self->by_id);
    self->tick = 0;
    self->rewound = 0;
}

void tracker_free(agent_tracker *self) {
    tracker_end_recording(self);
    deem_array_free(&self->agents, &command_allocator, sizeof(tracked_agent));
    deem_map_free(&self->by_id, &command_allocator);
}
