/* Plays a scenario that has been checked. */
#include "scenario/scenario.h"

#include "support/allocation.h"
#include <string.h>

typedef struct player {
    scenario *source;
    stand_in_game *game;
    const scenario_observer *observer;
    double dt;
    bool stopped; /* by the observer */
    played_tick tick;
    deem_text acted;
    deem_text decision;
    deem_array details;
    deem_arena texts; /* of the details */
} player;

static void hear_decision(void *user, const deem_ranking *ranking) {
    player *self = user;
    deem_text_clear(&self->decision);
    self->observer->describe(self->observer->user, ranking, &self->decision);
    self->tick.decision = deem_text_string(&self->decision);
}

static void hear_act(void *user, deem_agent agent, const deem_activity *activity,
                     deem_status status) {
    (void)agent;
    player *self = user;
    deem_text_clear(&self->acted);
    game_add_label(self->game, &self->acted,
                   activity->ordered ? self->source->behavior : activity->option,
                   activity->context_id);
    self->tick.acted = deem_text_string(&self->acted);
    self->tick.status = status;
}

static tick_detail *add_detail(player *self, const char *name) {
    tick_detail *detail = array_push(&self->details, sizeof *detail);
    detail->position = self->game->events.length;
    detail->name = deem_arena_copy_text(&self->texts, name);
    return detail;
}

static void hear_check(void *user, deem_agent agent, const char *input, float value, bool passed) {
    (void)agent;
    tick_detail *detail = add_detail(user, input);
    detail->is_check = true;
    detail->value = value;
    detail->passed = passed;
}

static void hear_inner_decision(void *user, const deem_ranking *ranking) {
    player *self = user;
    deem_text text = new_text();
    self->observer->describe(self->observer->user, ranking, &text);
    add_detail(self, ranking->profile)->decision =
        deem_arena_copy_text(&self->texts, deem_text_string(&text));
    deem_text_free(&text);
}

/* `reason` may be NULL. */
static void add_inner_event(const player *self, const char *verb, const deem_activity *activity,
                            const char *reason) {
    deem_text *events = &self->game->events;
    deem_text_format(events, "%s ", verb);
    game_add_label(self->game, events, activity->option, activity->context_id);
    if (reason) {
        deem_text_format(events, " %s", reason);
    }
    deem_text_add_bytes(events, "", 1);
}

static void hear_inner_start(void *user, deem_agent agent, const deem_activity *activity) {
    (void)agent;
    add_inner_event(user, "choose", activity, NULL);
}

static void hear_inner_end(void *user, deem_agent agent, const deem_activity *activity,
                           deem_reason reason) {
    (void)agent;
    add_inner_event(user, "end", activity, reason_name(reason));
}

static void record(void *user, const char *text, size_t length) {
    const scenario_observer *observer = ((const player *)user)->observer;
    observer->record(observer->user, text, length);
}

static void set_value(deem_blackboard *board, const deem_json *value) {
    deem_key key = deem_key_of(value->key);
    if (value->type == DEEM_JSON_BOOL) {
        deem_blackboard_set_bool(board, key, value->boolean);
    } else if (value->type == DEEM_JSON_NUMBER) {
        deem_blackboard_set_float(board, key, (float)value->number);
    } else if (value->type == DEEM_JSON_STRING) {
        deem_blackboard_set_string(board, key, value->string);
    } else if (value->type == DEEM_JSON_ARRAY) {
        deem_vec3 vector = vec3_of(value);
        deem_blackboard_set_vec3(board, key, &vector);
    } else {
        deem_blackboard_erase(board, key);
    }
}

static void set_illegal(stand_in_game *game, const deem_json *labels) {
    deem_text name = new_text();
    deem_text context = new_text();
    deem_map_clear(&game->illegal);
    for (const deem_json *label = deem_json_first(labels); label; label = label->next) {
        const stand_in *blueprint = game_split_label(game, label->string, &name, &context);
        deem_map_insert(&game->illegal, &command_allocator, blueprint->key.hash,
                        game_context_id(game, deem_text_string(&context)));
    }
    deem_text_free(&name);
    deem_text_free(&context);
}

static void set_world(player *self, const deem_json *step) {
    deem_blackboard *board = deem_agent_blackboard(self->game->reasoner, self->source->agent);
    const deem_json *values = deem_json_member(step, "agent");
    for (const deem_json *value = deem_json_first(values); value; value = value->next) {
        set_value(board, value);
    }
    const deem_json *contexts = deem_json_member(step, "contexts");
    for (const deem_json *list = deem_json_first(contexts); list; list = list->next) {
        game_set_contexts(self->game, list->key, list);
    }
    const deem_json *illegal = deem_json_member(step, "illegal");
    if (illegal) {
        set_illegal(self->game, illegal);
    }
    const deem_json *dt = deem_json_member(step, "dt");
    if (dt) {
        self->dt = dt->number;
    }
}

static deem_result keep_ordered(const scenario *source) {
    deem_reasoner *reasoner = source->game->reasoner;
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    deem_result result = deem_agent_activity(reasoner, source->agent, &activity);
    if (result != DEEM_OK || activity.running) {
        return result;
    }
    deem_behavior behavior = deem_behavior_find(reasoner, source->behavior);
    return deem_agent_order(reasoner, source->agent, behavior, 0, NULL);
}

static bool is_met(const deem_json *expect, const char *acted) {
    if (expect->type == DEEM_JSON_NULL) {
        return !acted;
    }
    return acted && strcmp(acted, expect->string) == 0;
}

static bool play_tick(player *self, const deem_json *expect) {
    self->tick = (played_tick){.source = self->source,
                               .number = self->tick.number + 1,
                               .clock = self->tick.clock + self->dt,
                               .events = &self->game->events,
                               .details = &self->details,
                               .expect = expect};
    self->details.count = 0;
    deem_arena_reset(&self->texts);
    deem_text_clear(&self->game->events);
    if ((self->source->behavior && keep_ordered(self->source) != DEEM_OK) ||
        deem_tick(self->game->reasoner, self->dt) != DEEM_OK) {
        return false;
    }
    self->tick.met = !expect || is_met(expect, self->tick.acted);
    self->stopped = !self->observer->show(self->observer->user, &self->tick);
    return !self->stopped;
}

static bool play_steps(player *self) {
    const deem_json *steps = deem_json_member(self->source->root, "steps");
    for (const deem_json *step = deem_json_first(steps); step; step = step->next) {
        set_world(self, step);
        const deem_json *ticks = deem_json_member(step, "ticks");
        for (size_t left = ticks ? (size_t)ticks->number : 1; left > 0; left--) {
            if (!play_tick(self, deem_json_member(step, "expect"))) {
                return false;
            }
        }
    }
    return true;
}

bool scenario_play(scenario *self, const scenario_observer *observer) {
    player playing = {.source = self,
                      .game = self->game,
                      .observer = observer,
                      .dt = 1,
                      .acted = new_text(),
                      .decision = new_text(),
                      .texts = new_arena()};
    deem_trace trace = {DEEM_SIZE(deem_trace),
                        .user = &playing,
                        .full = true,
                        .flips = true,
                        .write = observer->record ? record : NULL,
                        .on_decision = observer->describe ? hear_decision : NULL,
                        .on_act = hear_act,
                        .on_check = hear_check,
                        .on_inner_decision = observer->describe ? hear_inner_decision : NULL,
                        .on_inner_start = hear_inner_start,
                        .on_inner_end = hear_inner_end};
    deem_reasoner *reasoner = self->game->reasoner;
    bool played = deem_trace_start(reasoner, &trace) == DEEM_OK && play_steps(&playing);
    if (deem_trace_stop(reasoner) != DEEM_OK || (!played && !playing.stopped)) {
        console_fail("%s: %s", self->path, deem_error_text(reasoner));
        played = false;
    }
    deem_text_free(&playing.acted);
    deem_text_free(&playing.decision);
    deem_array_free(&playing.details, &command_allocator, sizeof(tick_detail));
    deem_arena_free(&playing.texts);
    return played;
}
