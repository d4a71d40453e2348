#include "report/agent_tracker.h"

#include "base/hash.h"
#include "support/allocation.h"
#include <math.h>
#include <string.h>

/* A time spent on one candidate, through any number of its instances, or on nothing. */
typedef struct activity {
    uint64_t key; /* 0 for nothing */
    option_statistics *option;
    double since;
    bool was_left; /* it happened, and did not end of its own accord */
} activity;

typedef struct tracked_agent {
    uint64_t ordinal;
    profile_statistics *profile;
    uint64_t tick;
    double clock;
    double dt;      /* of its last tick, as far as the trace shows */
    double seconds; /* since its first line; unlike the clock, this never falls */
    double started; /* when the running instance did */
    bool running;
    bool finishing; /* the running instance has ended, but this tick is still its own */
    activity current;
    activity earlier;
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
    agent->running = false;
    agent->finishing = false;
}

static void advance(agent_tracker *self, tracked_agent *agent, uint64_t tick, double seconds) {
    timeline_end_tick(self->detail, timeline_of(self, agent));
    if (agent->running) {
        agent->current.option->seconds += seconds;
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

static tracked_agent *find_agent(agent_tracker *self, const trace_line *line, uint64_t tick) {
    deem_map_value *number =
        deem_map_insert(&self->by_id, &command_allocator, deem_hash_text(line->agent), 0);
    if (number->count == 0) {
        *(tracked_agent *)array_push(&self->agents, sizeof(tracked_agent)) =
            (tracked_agent){.ordinal = self->agent_count,
                            .profile = statistics_profile(self->counts, ""),
                            .tick = tick,
                            .clock = line->clock,
                            .dt = tick > 0 ? fmax(0, line->clock) / (double)tick : 0};
        number->count = self->agents.count;
        timelines_offer(self->detail, self->agent_count++, line->agent);
    }
    return (tracked_agent *)self->agents.items + number->count - 1;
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

static void end_instance(agent_tracker *self, tracked_agent *agent, const trace_line *line) {
    if (!agent->running || agent->finishing || agent->current.key != line->who.key) {
        return; /* It was suspended, and has been counted as that. */
    }
    const char *reason = line->type == LINE_SUSPEND ? "suspended" : line->reason;
    statistics_add_ending(self->counts, agent->current.option, reason);
    agent->finishing = strcmp(reason, "success") == 0 || strcmp(reason, "failure") == 0;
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

timeline *tracker_add_line(agent_tracker *self, const trace_line *line) {
    if (line->tick < self->tick) {
        self->rewound += self->tick - line->tick + 1;
    }
    self->tick = line->tick;
    uint64_t tick = line->tick + self->rewound;
    tracked_agent *agent = find_agent(self, line, tick);
    if (tick != agent->tick) {
        advance(self, agent, tick, fmax(0, line->clock - agent->clock));
    }
    agent->clock = line->clock;
    if (line->profile && strcmp(line->profile, agent->profile->name) != 0) {
        agent->profile = statistics_profile(self->counts, line->profile);
    }
    timeline_note_tick(timeline_of(self, agent), tick, agent->profile->name);
    if (line->type == LINE_START || line->type == LINE_RESUME || line->type == LINE_RUNNING) {
        start_instance(self, agent, line);
    } else if (line->type == LINE_SUSPEND || line->type == LINE_END) {
        end_instance(self, agent, line);
    } else if (line->type == LINE_PATHS) {
        timeline_set_paths(timeline_of(self, agent), line->list);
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
    }
    self->agents.count = 0;
    deem_map_clear(&self->by_id);
    self->tick = 0;
    self->rewound = 0;
}

void tracker_free(agent_tracker *self) {
    deem_array_free(&self->agents, &command_allocator, sizeof(tracked_agent));
    deem_map_free(&self->by_id, &command_allocator);
}
