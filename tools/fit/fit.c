#include "fit/fit.h"

#include "fit/demands.h"
#include "support/allocation.h"

enum {
    SCENARIO_ROUNDS = 4,
    EXPLAINED_MARKS = 5 /* of those that are not met, since each takes a search of its own */
};

/* Plays them under the edit that the files hold. */
static bool play_scenarios(fitting *self, bool *met, bool records) {
    const fit_request *request = self->request;
    game_files files = model_files_for_game(&self->files);
    size_t next_mark = self->first_scenario_mark;
    bool sound = true;
    for (size_t i = 0; i < request->scenarios.count; i++) {
        sound &= playtest_play(&self->test, &files, request->model,
                               array_pointer_at(&request->scenarios, i), &next_mark, met, records);
    }
    return sound;
}

static bool read_marks(fitting *self) {
    const fit_request *request = self->request;
    playtest *test = &self->test;
    if (request->marks) {
        marks_read_file(request->marks, &test->marks, &test->columns.arena, &test->faults);
    }
    for (size_t i = 0; request->given_marks && i < request->given_marks->count; i++) {
        *(choice_mark *)array_push(&test->marks, sizeof(choice_mark)) =
            ((const choice_mark *)request->given_marks->items)[i];
    }
    bool sound = !console_faults(&test->faults);
    for (size_t i = 0; sound && i < request->traces.count; i++) {
        sound = playtest_read_trace(test, array_pointer_at(&request->traces, i),
                                    request->trace_lines ? request->trace_lines : UINT64_MAX);
    }
    if (!sound) {
        return false;
    }
    playtest_tie_file_marks(test);
    self->first_scenario_mark = test->marks.count;
    if (!play_scenarios(self, NULL, true)) {
        return false;
    }
    self->is_at_odds = demands_check(test);
    if (test->marks.count == 0) {
        console_fail("there are no marks to fit; give some with --marks, or with --scenario and "
                     "\"expect\", or have the game call deem_trace_mark()");
    }
    return !console_faults(&test->faults) && test->marks.count > 0;
}

static void print_notes(const playtest *test) {
    if (test->differing > 0) {
        console_note("with no edit this model already differs from the recording in %s of %s "
                     "decisions; changes are counted from the model",
                     console_count(test->differing).text, console_count(test->traced_count).text);
    }
    if (test->unrecorded) {
        console_note("the model needs %s, which was not recorded; record again to fit it",
                     test->unrecorded);
    }
}

exit_status fit_open(fitting *self, const fit_request *request) {
    *self = (fitting){.request = request, .files.source = request->files};
    game_files files = model_files_for_game(&self->files);
    self->game = game_open_files(&files, request->model, 0, NULL);
    if (!self->game) {
        return STATUS_FAULT;
    }
    playtest_init(&self->test, self->game->reasoner);
    const char *unused = numbers_find(&self->numbers, self->game->reasoner, &request->only);
    if (unused) {
        console_fail("--only %s names nothing in which a number is written", unused);
        return STATUS_USAGE;
    }
    if (!read_marks(self)) {
        return STATUS_FAULT;
    }
    for (size_t i = 0; i < self->test.traced_count; i++) {
        self->other_count += playtest_decision(&self->test, i)->first_tie == 0;
    }
    print_notes(&self->test);
    return STATUS_OK;
}

static void free_edit(checked_edit *edit) {
    deem_array_free(&edit->kinds, &command_allocator, sizeof(change_kind));
}

void fit_close(fitting *self) {
    for (size_t i = 0; i < self->edit_count; i++) {
        free_edit(&self->edits[i]);
    }
    if (self->game) {
        numbers_free(&self->numbers);
        playtest_free(&self->test);
        game_close(self->game);
    }
    model_files_free(&self->files);
}

static size_t search_for(fitting *self, size_t mark, const double *edits[MOST_EDITS]) {
    demand_columns demands;
    edit_search search;
    size_t count = 1;
    demands_gather(&demands, &self->test, mark);
    search_open(&search, &self->numbers, &demands.marked, &demands.others, demands.others_weight);
    if (self->request->learns) {
        edits[0] = search_learn(&search);
    } else {
        count = search_fewest(&search, edits);
    }
    search_close(&search);
    demands_free(&demands);
    return count;
}

/* Keeps the edits that meet the most marks, in the order that they had. */
static void keep_fullest(fitting *self) {
    size_t most = 0;
    size_t kept = 0;
    for (size_t i = 0; i < self->edit_count; i++) {
        most = self->edits[i].met_count > most ? self->edits[i].met_count : most;
    }
    for (size_t i = 0; i < self->edit_count; i++) {
        if (self->edits[i].met_count == most) {
            self->edits[kept++] = self->edits[i];
        } else {
            free_edit(&self->edits[i]);
        }
    }
    self->edit_count = kept;
}

static bool play_edit(fitting *self, checked_edit *edit, const double *values) {
    size_t count = self->test.marks.count;
    *edit = (checked_edit){.values = values,
                           .met = deem_arena_zeroed(&self->numbers.arena, count, sizeof(bool))};
    numbers_edit_files(&self->numbers, values, &self->files);
    bool sound = play_scenarios(self, edit->met, false);
    for (size_t i = 0; i < count; i++) {
        edit->met_count += edit->met[i];
    }
    return sound;
}

/* An edit changes what a scenario goes on to do, and so the decisions that its later steps meet. So
   the scenarios are recorded again under the best edit, and fitted again, until they pass. */
static bool find_and_play(fitting *self) {
    size_t expected = self->test.marks.count - self->first_scenario_mark;
    for (int round = 1;; round++) {
        const double *found[MOST_EDITS];
        checked_edit played[MOST_EDITS] = {{0}};
        size_t count = search_for(self, EVERY_MARK, found);
        size_t best = 0;
        for (size_t i = 0; i < count; i++) {
            if (!play_edit(self, &played[i], found[i])) {
                return false;
            }
            best = played[i].met_count > played[best].met_count ? i : best;
        }
        if (round == 1 || played[best].met_count > self->edits[0].met_count) {
            memcpy(self->edits, played, count * sizeof *played);
            self->edit_count = count;
            keep_fullest(self);
        }
        if (self->edits[0].met_count == expected || round == SCENARIO_ROUNDS) {
            return true;
        }
        numbers_edit_files(&self->numbers, found[best], &self->files);
        playtest_forget_scenarios(&self->test);
        if (!play_scenarios(self, NULL, true)) {
            return false;
        }
        self->is_at_odds = demands_check(&self->test);
    }
}

static void count_change(fitting *self, checked_edit *edit, const replayed_choice *choice) {
    const char *was = columns_keep_text(&self->test.columns, choice->decision->option);
    const char *now = columns_keep_text(&self->test.columns, choice->option);
    change_kind *kinds = edit->kinds.items;
    size_t at = 0;
    while (at < edit->kinds.count && (kinds[at].was != was || kinds[at].now != now)) {
        at++;
    }
    if (at == edit->kinds.count) {
        *(change_kind *)array_push(&edit->kinds, sizeof *kinds) = (change_kind){was, now, 0};
        kinds = edit->kinds.items;
    }
    edit->changed++;
    change_kind counted = {was, now, kinds[at].count + 1};
    for (; at > 0 && kinds[at - 1].count < counted.count; at--) {
        kinds[at] = kinds[at - 1];
    }
    kinds[at] = counted;
}

static void hear_choice(void *user, const replayed_choice *choice) {
    fitting *self = user;
    checked_edit *edit = &self->edits[choice->model];
    const mark_tie *tie = playtest_tie(&self->test, choice->decision->first_tie);
    if (!tie && choice->changed) {
        count_change(self, edit, choice);
    }
    for (; tie; tie = playtest_tie(&self->test, tie->next)) {
        edit->met[tie->mark] =
            mark_allows(playtest_mark(&self->test, tie->mark), choice->option, choice->label);
        edit->met_count += edit->met[tie->mark];
    }
}

/* Each edit is loaded from the very bytes that would be written. */
static bool replay_edits(fitting *self) {
    stand_in_game *games[MOST_EDITS];
    game_files files = model_files_for_game(&self->files);
    size_t loaded = 0;
    for (; loaded < self->edit_count; loaded++) {
        numbers_edit_files(&self->numbers, self->edits[loaded].values, &self->files);
        games[loaded] = game_open_files(&files, self->request->model, 0, NULL);
        if (!games[loaded]) {
            console_fail("an edit that fit found does not load, so nothing was written");
            break;
        }
    }
    bool sound = loaded == self->edit_count &&
                 playtest_replay(&self->test, games, loaded, hear_choice, self);
    while (loaded > 0) {
        game_close(games[--loaded]);
    }
    keep_fullest(self);
    return sound;
}

/* If an edit can meet the mark alone, the first mark that this costs is the one that it is at odds
   with. Returns that mark, or NULL. */
static const choice_mark *find_rival(fitting *self, size_t mark) {
    const playtest *test = &self->test;
    const double *alone[MOST_EDITS];
    const choice_mark *rival = NULL;
    bool is_met = true;
    demand_columns demands;
    column_scores scores;
    search_for(self, mark, alone);
    numbers_set_all(&self->numbers, alone[0]);
    deem_model *model = numbers_link(&self->numbers);
    demands_gather(&demands, test, EVERY_MARK);
    scores_init(&scores, &demands.marked);
    const decision_verdict *verdicts = scores_try(&scores, model);
    for (size_t i = 0; i < demands.sources.count; i++) {
        size_t link =
            playtest_decision(test, ((const size_t *)demands.sources.items)[i])->first_tie;
        for (const mark_tie *tie; !verdicts[i].right && (tie = playtest_tie(test, link));
             link = tie->next) {
            is_met &= tie->mark != mark;
            rival =
                !rival && self->edits[0].met[tie->mark] ? playtest_mark(test, tie->mark) : rival;
        }
    }
    scores_free(&scores);
    demands_free(&demands);
    deem_model_destroy(model);
    return is_met ? rival : NULL;
}

static void explain_unmet(fitting *self) {
    size_t explained = self->request->learns ? EXPLAINED_MARKS : 0;
    for (size_t i = 0; i < self->test.marks.count; i++) {
        choice_mark *mark = playtest_mark(&self->test, i);
        if (self->edits[0].met[i] || mark->why_unmet) {
            continue;
        }
        bool is_searched = explained++ < EXPLAINED_MARKS;
        const choice_mark *rival = is_searched ? find_rival(self, i) : NULL;
        if (rival) {
            demands_note_odds(&self->test, mark, rival);
            self->is_at_odds = true;
        } else if (is_searched) {
            mark->why_unmet = "fit found no values that meet it, of the numbers that may move";
        }
    }
}

bool fit_find_edits(fitting *self) {
    if (!find_and_play(self) || !replay_edits(self)) {
        return false;
    }
    explain_unmet(self);
    return true;
}

void fit_add_edited_files_json(fitting *self, const checked_edit *edit, deem_text *json) {
    numbers_edit_files(&self->numbers, edit->values, &self->files);
    model_files_add_edited_json(&self->files, json);
}

bool fit_write(fitting *self, const checked_edit *edit) {
    numbers_edit_files(&self->numbers, edit->values, &self->files);
    return model_files_write(&self->files);
}
