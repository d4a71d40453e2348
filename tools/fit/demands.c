#include "fit/demands.h"

#include "base/nearest.h"
#include "support/allocation.h"

enum {
    MOST_MARKED = 4000,
    MOST_WRONG = 200, /* that are added to the sample of marked decisions */
    MOST_OTHERS = 4000,
    LISTED_CANDIDATES = 8
};

/* Up to two marks, which a choice must both meet. */
static bool pair_allows(const choice_mark *a, const choice_mark *b, const char *option,
                        const char *label) {
    return mark_allows(a, option, label) && (!b || mark_allows(b, option, label));
}

static bool may_hold(const decision_row *decision) {
    return decision->least_rank != DEEM_ANY_RANK;
}

/* Whether any choice meets both marks, whatever keeps that choice out. */
static bool can_agree(const playtest *test, decision_place place, const choice_mark *a,
                      const choice_mark *b) {
    const decision_row *decision = columns_decision(&test->columns, place);
    candidate_walk walk = {.columns = &test->columns, .place = place};
    for (const candidate_row *row; (row = candidate_walk_next(&walk));) {
        if (pair_allows(a, b, walk.option->name, row->label)) {
            return true;
        }
    }
    return pair_allows(a, b, NULL, NULL) ||
           (may_hold(decision) && pair_allows(a, b, decision->held_option, decision->held_label));
}

static const char *keep_words(playtest *test, deem_text *text) {
    const char *kept = columns_keep_text(&test->columns, deem_text_string(text));
    deem_text_free(text);
    return kept;
}

/* NULL if the name is NULL or is a candidate's. */
static const char *words_for_unknown(playtest *test, decision_place place, const char *name) {
    const decision_row *decision = columns_decision(&test->columns, place);
    if (!name ||
        (may_hold(decision) && mark_names(name, decision->held_option, decision->held_label))) {
        return NULL;
    }
    deem_text listed = new_text();
    deem_nearest nearest = {.wanted = name};
    candidate_walk walk = {.columns = &test->columns, .place = place};
    size_t count = 0;
    for (const candidate_row *row; (row = candidate_walk_next(&walk)); count++) {
        if (mark_names(name, walk.option->name, row->label)) {
            deem_text_free(&listed);
            return NULL;
        }
        deem_nearest_consider(&nearest, walk.option->name);
        deem_nearest_consider(&nearest, row->label);
        if (count <= LISTED_CANDIDATES) {
            deem_text_format(&listed, "%s%s", count > 0 ? ", " : "",
                             count < LISTED_CANDIDATES ? row->label : "and more");
        }
    }
    deem_text text = new_text();
    deem_text_format(&text, "that decision has no candidate \"%s\"; ", name);
    if (nearest.best) {
        deem_text_format(&text, "did you mean \"%s\"?", nearest.best);
    } else {
        deem_text_format(&text, "it has %s", count > 0 ? deem_text_string(&listed) : "none");
    }
    deem_text_free(&listed);
    return keep_words(test, &text);
}

static const char *words_for_obstacle(deem_verdict obstacle) {
    if (obstacle == DEEM_VERDICT_COOLDOWN || obstacle == DEEM_VERDICT_FAILURE_COOLDOWN) {
        return "resting";
    }
    if (obstacle == DEEM_VERDICT_CLAIMED) {
        return "claimed by other agents";
    }
    if (obstacle == DEEM_VERDICT_REFUSED) {
        return "refused";
    }
    return obstacle == DEEM_VERDICT_ILLEGAL ? "illegal" : "unsound";
}

/* NULL if nothing but scores stands in the mark's way. */
static const char *words_for_block(playtest *test, decision_place place, const choice_mark *mark) {
    const decision_row *decision = columns_decision(&test->columns, place);
    if (may_hold(decision) ? mark_allows(mark, decision->held_option, decision->held_label)
                           : mark_allows(mark, NULL, NULL)) {
        return NULL;
    }
    const candidate_row *kept_out = NULL;
    candidate_walk walk = {.columns = &test->columns, .place = place};
    for (const candidate_row *row; (row = candidate_walk_next(&walk));) {
        bool may_replace = walk.option->rank_formula ? decision->least_rank != DEEM_NO_RANK
                                                     : walk.option->rank >= decision->least_rank ||
                                                           row->kept_rank >= decision->least_rank;
        if (mark_allows(mark, walk.option->name, row->label)) {
            if (row->obstacle == DEEM_VERDICT_WON && may_replace) {
                return NULL;
            }
            kept_out = kept_out ? kept_out : row;
        }
    }
    deem_text text = new_text();
    if (kept_out && kept_out->obstacle != DEEM_VERDICT_WON) {
        deem_text_format(&text, "%s was %s", kept_out->label,
                         words_for_obstacle((deem_verdict)kept_out->obstacle));
    } else {
        deem_text_format(&text, "%s was running, and could not be interrupted",
                         decision->held_option ? decision->held_option : "an order");
    }
    return keep_words(test, &text);
}

void demands_note_odds(playtest *test, choice_mark *mark, const choice_mark *other) {
    deem_text text = new_text();
    deem_text_format(&text, "it is at odds with %s", other == mark ? "itself" : "the mark at ");
    if (other != mark) {
        deem_text_format(&text, "%s:%lu (", other->place.file, (unsigned long)other->place.line);
        mark_add_words(other, &text);
        deem_text_add(&text, ")");
    }
    mark->why_unmet = keep_words(test, &text);
}

static void check_tie(playtest *test, const mark_tie *tie) {
    choice_mark *mark = playtest_mark(test, tie->mark);
    decision_place place = playtest_decision(test, tie->decision)->place;
    const char *unknown = "the model lacks the profile that made that decision";
    if (place.profile != NO_PROFILE) {
        unknown = words_for_unknown(test, place, mark->want);
        /* A game may avoid what is not there, and that is met. */
        if (!unknown && mark->origin == MARK_FROM_FILE) {
            unknown = words_for_unknown(test, place, mark->avoid);
        }
    }
    if (unknown && mark->origin != MARK_FROM_GAME &&
        (mark->origin == MARK_FROM_FILE || !playtest_tie(test, tie->next))) {
        deem_faults_add(&test->faults, mark->place, "%s", unknown);
    }
    const char *why = unknown ? unknown : words_for_block(test, place, mark);
    if (why && !mark->is_blocked) {
        mark->why_unmet = why;
        mark->is_blocked = true;
    }
}

bool demands_check(playtest *test) {
    bool contradicts = false;
    for (size_t i = 1; i <= test->ties.count; i++) {
        choice_mark *mark = playtest_mark(test, playtest_tie(test, i)->mark);
        if (mark->origin == MARK_FROM_SCENARIO) {
            mark->is_blocked = false;
            mark->why_unmet = NULL;
        }
    }
    for (size_t i = 1; i <= test->ties.count; i++) {
        const mark_tie *tie = playtest_tie(test, i);
        choice_mark *mark = playtest_mark(test, tie->mark);
        decision_place place = playtest_decision(test, tie->decision)->place;
        check_tie(test, tie);
        bool is_known = place.profile != NO_PROFILE && !words_for_unknown(test, place, mark->want);
        for (const mark_tie *other = tie; is_known && other;
             other = playtest_tie(test, other->next)) {
            const choice_mark *earlier = playtest_mark(test, other->mark);
            if (!words_for_unknown(test, place, earlier->want) &&
                !can_agree(test, place, mark, earlier)) {
                demands_note_odds(test, mark, earlier);
                mark->is_blocked = contradicts = true;
                break;
            }
        }
    }
    return contradicts;
}

static bool counts(const playtest *test, const mark_tie *tie, size_t only) {
    return only == EVERY_MARK ? !playtest_mark(test, tie->mark)->is_blocked : tie->mark == only;
}

static bool is_marked(const playtest *test, const recorded_decision *decision, size_t only) {
    const mark_tie *tie = playtest_tie(test, decision->first_tie);
    while (tie && !counts(test, tie, only)) {
        tie = playtest_tie(test, tie->next);
    }
    return tie != NULL;
}

static bool all_allow(const playtest *test, const recorded_decision *decision, size_t only,
                      const char *option, const char *label) {
    const mark_tie *tie = playtest_tie(test, decision->first_tie);
    while (tie && (!counts(test, tie, only) ||
                   mark_allows(playtest_mark(test, tie->mark), option, label))) {
        tie = playtest_tie(test, tie->next);
    }
    return tie == NULL;
}

static void add_marked(demand_columns *self, const playtest *test, size_t index, size_t only) {
    const recorded_decision *recorded = playtest_decision(test, index);
    decision_place place = columns_copy(&self->marked, &test->columns, recorded->place);
    decision_row *decision = columns_decision(&self->marked, place);
    decision->wants_nothing = all_allow(test, recorded, only, NULL, NULL);
    decision->wants_hold =
        all_allow(test, recorded, only, decision->held_option, decision->held_label);
    candidate_walk walk = {.columns = &self->marked, .place = place};
    for (candidate_row *row; (row = candidate_walk_next(&walk));) {
        row->wanted = all_allow(test, recorded, only, walk.option->name, row->label);
    }
    *(size_t *)array_push(&self->sources, sizeof index) = index;
}

/* Whether the model with no edit chooses what a mark forbids. */
static bool is_wrong(const playtest *test, const recorded_decision *decision, size_t only) {
    candidate_walk walk = {.columns = &test->columns, .place = decision->place};
    for (const candidate_row *row; (row = candidate_walk_next(&walk));) {
        if (row->wanted) {
            return !all_allow(test, decision, only, walk.option->name, row->label);
        }
    }
    return !all_allow(test, decision, only, decision->option, decision->option);
}

/* Agents decide in turn, so a fixed stride could pick the same few of them every time. */
static bool is_sampled(size_t index, size_t count, size_t most) {
    return count <= most || deem_hash_mix(index) % count < most;
}

static bool is_other(const playtest *test, size_t index, size_t only) {
    const recorded_decision *decision = playtest_decision(test, index);
    return only == EVERY_MARK && index < test->traced_count && decision->first_tie == 0 &&
           decision->place.profile != NO_PROFILE;
}

void demands_gather(demand_columns *self, const playtest *test, size_t mark) {
    size_t marked = 0;
    size_t wrong = 0;
    size_t others = 0;
    *self = (demand_columns){0};
    columns_init(&self->marked, test->columns.model);
    columns_init(&self->others, test->columns.model);
    for (size_t i = 0; i < test->decisions.count; i++) {
        const recorded_decision *decision = playtest_decision(test, i);
        marked += is_marked(test, decision, mark);
        wrong += is_marked(test, decision, mark) && is_wrong(test, decision, mark);
        others += is_other(test, i, mark);
    }
    size_t last_step = SIZE_MAX;
    for (size_t i = 0; i < test->decisions.count; i++) {
        const recorded_decision *decision = playtest_decision(test, i);
        const mark_tie *tie = playtest_tie(test, decision->first_tie);
        /* However long the steps of a scenario are, each has its first decision in the sample. */
        bool begins_step = tie && i >= test->traced_count && tie->mark != last_step;
        last_step = begins_step ? tie->mark : last_step;
        if (is_marked(test, decision, mark) &&
            (begins_step || is_sampled(i, marked, MOST_MARKED) ||
             (is_wrong(test, decision, mark) && is_sampled(i, wrong, MOST_WRONG)))) {
            add_marked(self, test, i, mark);
        } else if (is_other(test, i, mark) && is_sampled(i, others, MOST_OTHERS)) {
            columns_copy(&self->others, &test->columns, decision->place);
        }
    }
    self->others_weight = self->others.count > 0 ? (double)others / (double)self->others.count : 1;
}

void demands_free(demand_columns *self) {
    columns_free(&self->marked);
    columns_free(&self->others);
    deem_array_free(&self->sources, &command_allocator, sizeof(size_t));
}
