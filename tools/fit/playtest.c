#include "fit/playtest.h"

#include "scenario/scenario.h"
#include "support/allocation.h"
#include "support/platform.h"
#include "support/trace_file.h"
#include "trace/replay.h"

void playtest_init(playtest *self, deem_reasoner *reasoner) {
    *self = (playtest){.reasoner = reasoner};
    columns_init(&self->columns, reasoner->model);
    line_parser_init(&self->parser);
    deem_faults_init(&self->faults, &command_allocator);
}

void playtest_free(playtest *self) {
    columns_free(&self->columns);
    deem_array_free(&self->inputs, &command_allocator, sizeof(trace_input));
    deem_array_free(&self->decisions, &command_allocator, sizeof(recorded_decision));
    deem_array_free(&self->marks, &command_allocator, sizeof(choice_mark));
    deem_array_free(&self->ties, &command_allocator, sizeof(mark_tie));
    deem_map_free(&self->by_tick, &command_allocator);
    line_parser_free(&self->parser);
    deem_faults_free(&self->faults);
}

static uint64_t outcome_of(const deem_replay *replay) {
    const deem_candidate *winner = replay->ranking->winner;
    uint64_t hash = deem_hash_text(replay->now ? replay->now : "");
    return replay->changed ? deem_hash_add(hash, winner ? winner->context_id : 0) | 1 : 0;
}

static const char *chosen_option(const playtest *self, decision_place place,
                                 const deem_ranking *ranking) {
    if (ranking->winner) {
        return ranking->winner->option;
    }
    return ranking->held ? columns_decision(&self->columns, place)->held_option : NULL;
}

/* The key of an agent's last decision in a tick. `inner` is NULL for a top-level one. */
static uint64_t tick_key(uint64_t trace, uint64_t tick, const char *inner) {
    return deem_hash_add(deem_hash_add(trace, tick), inner ? deem_hash_text(inner) : 0);
}

#define LATEST_TICK UINT64_MAX

static size_t find_decision(const playtest *self, uint64_t key, uint64_t agent) {
    const deem_map_value *found = deem_map_find(&self->by_tick, key, agent);
    return found ? found->count : 0;
}

static void tie(playtest *self, size_t mark, size_t index) {
    recorded_decision *decision = playtest_decision(self, index);
    *(mark_tie *)array_push(&self->ties, sizeof(mark_tie)) =
        (mark_tie){mark, index, decision->first_tie};
    decision->first_tie = self->ties.count;
}

typedef struct line_reading {
    playtest *owner;
    trace_input *input;
    decision_place place;
} line_reading;

static void add_to_columns(void *user, deem_explanation *judged, const deem_replay *result) {
    line_reading *reading = user;
    reading->place = columns_add(&reading->owner->columns, judged, result->now);
}

static void add_decision(playtest *self, decision_place place, const deem_replay *replay) {
    recorded_decision *decision = array_push(&self->decisions, sizeof *decision);
    *decision = (recorded_decision){place, chosen_option(self, place, replay->ranking),
                                    outcome_of(replay), 0};
    const char *inner = replay->inner ? replay->ranking->profile : NULL;
    const uint64_t ticks[] = {replay->tick, LATEST_TICK};
    for (size_t i = 0; i < 2 && !replay->query; i++) {
        deem_map_insert(&self->by_tick, &command_allocator,
                        tick_key(self->trace_count, ticks[i], inner), replay->agent.id)
            ->count = self->decisions.count;
    }
}

static const char *string_member(playtest *self, const deem_json *object, const char *key) {
    const deem_json *value = deem_json_member(object, key);
    return value && value->type == DEEM_JSON_STRING
               ? columns_keep_text(&self->columns, value->string)
               : NULL;
}

/* A game may mark a decision again and again until the next is made, and its last word counts. */
static const char *add_game_mark(const line_reading *reading, const deem_json *line) {
    playtest *self = reading->owner;
    const deem_json *tick = deem_json_member(line, "tick");
    choice_mark mark = {.origin = MARK_FROM_GAME,
                        .place = {reading->input->path, (uint32_t)reading->input->lines + 1, 1},
                        .want = string_member(self, line, "want"),
                        .avoid = string_member(self, line, "avoid")};
    if (!tick || tick->type != DEEM_JSON_NUMBER || tick->number < 0 || tick->number >= 0x1p64 ||
        !mark_read_agent(&mark, line) || (!mark.want && !mark.avoid)) {
        return "the mark is damaged: it needs \"tick\", \"agent\", and \"want\" or \"avoid\"";
    }
    mark.tick = (uint64_t)tick->number;
    size_t found = find_decision(self, tick_key(self->trace_count, LATEST_TICK, NULL), mark.agent);
    const mark_tie *earlier =
        found ? playtest_tie(self, playtest_decision(self, found - 1)->first_tie) : NULL;
    if (earlier) {
        *playtest_mark(self, earlier->mark) = mark;
        return NULL;
    }
    mark.is_blocked = !found;
    mark.why_unmet = found ? NULL : "the trace has no earlier decision of this agent";
    *(choice_mark *)array_push(&self->marks, sizeof mark) = mark;
    if (found) {
        tie(self, self->marks.count - 1, found - 1);
    }
    return NULL;
}

/* `input` is NULL for a scenario's line. Returns NULL, or what is wrong. */
static const char *read_line(playtest *self, trace_input *input, const char *text, size_t length) {
    line_reading reading = {self, input, {NO_PROFILE, 0}};
    const deem_json *line = line_parser_read_for_replay(&self->parser, text, length);
    const deem_replay *replay = NULL;
    if (deem_replay_line(self->reasoner, line,
                         &(deem_replay_listener){.hear = add_to_columns, .user = &reading},
                         &replay) != DEEM_OK) {
        return deem_error_text(self->reasoner);
    }
    self->trace_count += deem_json_member(line, "deem_trace") != NULL;
    if (replay) {
        add_decision(self, reading.place, replay);
    }
    if (replay && input) {
        self->differing += replay->changed;
        if (replay->unrecorded_count > 0 && !self->unrecorded) {
            self->unrecorded = columns_keep_text(&self->columns, replay->unrecorded[0]);
        }
    }
    const char *type = string_member(self, line, "type");
    return input && type && strcmp(type, "mark") == 0 ? add_game_mark(&reading, line) : NULL;
}

static const char *read_trace_line(void *user, const char *text, size_t length) {
    playtest *self = user;
    trace_input *input = (trace_input *)self->inputs.items + self->inputs.count - 1;
    if (input->lines == input->most_lines) {
        return NULL;
    }
    if (input->lines == 0 &&
        !deem_json_member(line_parser_read_for_replay(&self->parser, text, length), "deem_trace")) {
        return "this is not a deem trace; give marks after --marks, and a scenario after "
               "--scenario";
    }
    const char *fault = read_line(self, input, text, length);
    input->lines += !fault;
    return fault;
}

bool playtest_read_trace(playtest *self, const char *path, uint64_t most_lines) {
    if (strcmp(path, "-") == 0 || platform_path_content(path) == PATH_OTHER) {
        console_fail("the trace %s is not a file; fit reads it again to check each edit, so save "
                     "it as one",
                     path);
        return false;
    }
    *(trace_input *)array_push(&self->inputs, sizeof(trace_input)) =
        (trace_input){path, self->trace_count + 1, 0, most_lines};
    bool sound = trace_file_read(path, read_trace_line, self).sound;
    self->traced_count = self->decisions.count;
    return sound;
}

/* By its path as given, or by the end of that. 0 if there is none. */
static uint64_t trace_named(const playtest *self, const choice_mark *mark) {
    uint64_t by_end = 0;
    for (size_t i = 0; i < self->inputs.count; i++) {
        const trace_input *input = (const trace_input *)self->inputs.items + i;
        if (strcmp(input->path, mark->trace_path) == 0) {
            return input->first_trace;
        }
        if (!by_end && mark_names_trace(mark, input->path)) {
            by_end = input->first_trace;
        }
    }
    return by_end;
}

static void report_no_decision(playtest *self, const choice_mark *mark, uint64_t trace) {
    enum {
        TICKS_LOOKED_BACK = 1000
    };
    deem_text text = new_text();
    deem_text_format(&text, "agent %llu made no decision", (unsigned long long)mark->agent);
    if (mark->inner) {
        deem_text_format(&text, " of the inner profile \"%s\"", mark->inner);
    }
    uint64_t back = 1;
    while (back <= mark->tick && back <= TICKS_LOOKED_BACK &&
           !find_decision(self, tick_key(trace, mark->tick - back, mark->inner), mark->agent)) {
        back++;
    }
    if (!find_decision(self, tick_key(trace, LATEST_TICK, mark->inner), mark->agent)) {
        deem_text_format(&text, " in trace %llu", (unsigned long long)trace);
    } else {
        deem_text_format(&text, " in tick %llu", (unsigned long long)mark->tick);
    }
    if (back <= mark->tick && back <= TICKS_LOOKED_BACK) {
        deem_text_format(&text, "; its last before that was in tick %llu",
                         (unsigned long long)(mark->tick - back));
    }
    deem_faults_add(&self->faults, mark->place, "%s", deem_text_string(&text));
    deem_text_free(&text);
}

void playtest_tie_file_marks(playtest *self) {
    for (size_t i = 0; i < self->marks.count && !deem_faults_are_full(&self->faults); i++) {
        const choice_mark *mark = playtest_mark(self, i);
        if (mark->origin != MARK_FROM_FILE) {
            continue;
        }
        uint64_t trace = mark->trace_path ? trace_named(self, mark) : mark->trace;
        size_t found =
            mark->tick == LATEST_TICK
                ? 0
                : find_decision(self, tick_key(trace, mark->tick, mark->inner), mark->agent);
        if (found) {
            tie(self, i, found - 1);
        } else if (trace == 0 && mark->trace_path) {
            deem_faults_add(&self->faults, mark->place,
                            "the trace \"%s\" was not given; name it after the model",
                            mark->trace_path);
        } else if (trace == 0 || trace > self->trace_count) {
            deem_faults_add(&self->faults, mark->place,
                            "there is no trace %llu; they count from 1, and %llu %s given",
                            (unsigned long long)trace, (unsigned long long)self->trace_count,
                            self->trace_count == 1 ? "was" : "were");
        } else {
            report_no_decision(self, mark, trace);
        }
    }
}

typedef struct scenario_watch {
    playtest *owner;
    size_t *next_mark;
    bool *met;
    bool records;
    const deem_json *expect; /* of the last step that had one */
    size_t tied;             /* the decision that its mark was last tied to, plus 1 */
} scenario_watch;

static void record_scenario_line(void *user, const char *text, size_t length) {
    read_line(((const scenario_watch *)user)->owner, NULL, text, length);
}

/* What acts in a tick was chosen by the latest decision, which may be from an earlier tick. */
static bool watch_tick(void *user, const played_tick *tick) {
    scenario_watch *watch = user;
    playtest *self = watch->owner;
    if (!tick->expect) {
        return true;
    }
    bool is_new_step = tick->expect != watch->expect;
    size_t mark = is_new_step ? (*watch->next_mark)++ : *watch->next_mark - 1;
    if (mark == self->marks.count) {
        const deem_json *expect = tick->expect;
        *(choice_mark *)array_push(&self->marks, sizeof(choice_mark)) = (choice_mark){
            .origin = MARK_FROM_SCENARIO,
            .place = {tick->source->path, expect->line, expect->column},
            .want = columns_keep_text(&self->columns,
                                      expect->type == DEEM_JSON_STRING ? expect->string : NULL),
            .tick = tick->number};
    }
    if (watch->met) {
        watch->met[mark] = tick->met && (is_new_step || watch->met[mark]);
    }
    size_t latest =
        find_decision(self, tick_key(self->trace_count, LATEST_TICK, NULL), tick->source->agent.id);
    if (watch->records && latest && (is_new_step || latest != watch->tied)) {
        tie(self, mark, latest - 1);
    }
    watch->expect = tick->expect;
    watch->tied = latest;
    return true;
}

bool playtest_play(playtest *self, const game_files *files, const char *model, const char *path,
                   size_t *next_mark, bool *met, bool records) {
    scenario_watch watch = {.owner = self, .records = records};
    watch.next_mark = next_mark;
    watch.met = met;
    scenario_observer observer = {
        .user = &watch, .show = watch_tick, .record = records ? record_scenario_line : NULL};
    scenario played;
    bool sound = scenario_open(&played, files, model, path) && scenario_play(&played, &observer);
    scenario_close(&played);
    return sound;
}

void playtest_forget_scenarios(playtest *self) {
    self->decisions.count = self->traced_count;
    while (self->ties.count > 0 &&
           playtest_tie(self, self->ties.count)->decision >= self->traced_count) {
        self->ties.count--;
    }
}

typedef struct trace_replay {
    playtest *owner;
    stand_in_game *const *games;
    size_t game_count;
    choice_listener listen;
    void *user;
    uint64_t lines_left;
    size_t decision;
} trace_replay;

static const char *replay_line(void *user, const char *text, size_t length) {
    trace_replay *self = user;
    if (self->lines_left == 0) {
        return NULL;
    }
    self->lines_left--;
    const deem_json *line = line_parser_read_for_replay(&self->owner->parser, text, length);
    const deem_replay *replay = NULL;
    for (size_t i = 0; i < self->game_count; i++) {
        deem_reasoner *reasoner = self->games[i]->reasoner;
        if (deem_replay_line(reasoner, line, &(deem_replay_listener){.needs_no_readings = true},
                             &replay) != DEEM_OK) {
            return deem_error_text(reasoner);
        }
        if (replay && self->decision < self->owner->traced_count) {
            const recorded_decision *decision = playtest_decision(self->owner, self->decision);
            replayed_choice choice = {i, decision, outcome_of(replay) != decision->outcome,
                                      chosen_option(self->owner, decision->place, replay->ranking),
                                      replay->now};
            self->listen(self->user, &choice);
        }
    }
    self->decision += replay != NULL;
    return NULL;
}

bool playtest_replay(playtest *self, stand_in_game *const *games, size_t count,
                     choice_listener listen, void *user) {
    trace_replay replay = {self, games, count, listen, user, 0, 0};
    for (size_t i = 0; i < self->inputs.count; i++) {
        const trace_input *input = (const trace_input *)self->inputs.items + i;
        replay.lines_left = input->lines;
        if (!trace_file_read(input->path, replay_line, &replay).sound) {
            return false;
        }
    }
    if (replay.decision != self->traced_count) {
        console_fail("a trace was replaced while fit was at work; fit again");
    }
    return replay.decision == self->traced_count;
}
