#include "fit/scores.h"

#include "base/heap.h"
#include "formula/evaluate.h"
#include "link/fingerprint.h"
#include "score/plan.h"
#include "support/allocation.h"

typedef struct scored_rows {
    uint64_t fingerprint; /* of the option that gave them */
    uint64_t *merits;     /* 0 for a row that is not eligible */
    float *ranks;         /* raw, if the rank is a formula */
} scored_rows;

/* The values of a formula down an option's rows. */
typedef struct formula_column {
    struct formula_column *next;
    uint64_t key;
    uint64_t used; /* in which scoring of the option */
    float *values;
} formula_column;

typedef struct option_scores {
    scored_rows kept, tried;
    bool differs; /* in the last try, so that `tried` counts */
    formula_column *formulas;
    uint64_t scorings;
} option_scores;

/* One option on its way down its columns. */
typedef struct option_run {
    deem_formula_reader reader; /* first, so that it can be cast back */
    column_scores *owner;
    const option_columns *columns;
    option_scores *scores;
    size_t count;
    size_t row; /* that a formula is reading */
} option_run;

static float *new_column(deem_arena *arena, size_t count) {
    return deem_arena_zeroed(arena, count + DEEM_LANES, sizeof(float));
}

static float *column_of_ones(const option_run *run) {
    float *ones = new_column(&run->owner->scratch, run->count);
    for (size_t i = 0; i < run->count; i++) {
        ones[i] = 1;
    }
    return ones;
}

/* An edit adds no input, but a link may number them anew. */
static const input_column *column_of_input(const option_run *run, const deem_model_input *input) {
    const input_column *column = run->columns->inputs;
    while (column->input->key != input->key || column->input->kind != input->kind) {
        column++;
    }
    return column;
}

static deem_value read_operand(const deem_formula_reader *reader, const deem_model_input *input) {
    const option_run *run = (const option_run *)reader;
    return input_column_value(column_of_input(run, input), run->row);
}

static const float *formula_values(option_run *run, const deem_model_input *input) {
    option_scores *scores = run->scores;
    formula_column *column = scores->formulas;
    formula_column *stale = NULL;
    for (; column && column->key != input->key; column = column->next) {
        stale = column->used + 2 < scores->scorings ? column : stale;
    }
    if (column) {
        column->used = scores->scorings;
        return column->values;
    }
    if (!stale) {
        stale = deem_arena_take(&run->owner->arena, sizeof *stale);
        stale->values = new_column(&run->owner->arena, run->count);
        stale->next = scores->formulas;
        scores->formulas = stale;
    }
    stale->key = input->key;
    stale->used = scores->scorings;
    for (run->row = 0; run->row < run->count; run->row++) {
        deem_value value = deem_formula_evaluate(input->formula, &run->reader);
        stale->values[run->row] = deem_value_raw(&value);
    }
    return stale->values;
}

static const float *input_values(option_run *run, const deem_model_input *input) {
    if (!input) {
        return NULL;
    }
    return input->formula ? formula_values(run, input) : column_of_input(run, input)->raws.items;
}

static const float *operand_values(option_run *run, const deem_operand *operand) {
    const float *raws = input_values(run, operand->input);
    float *values = operand->has_default ? new_column(&run->owner->scratch, run->count) : NULL;
    for (size_t i = 0; values && i < run->count; i++) {
        values[i] = deem_operand_apply(operand, raws[i]);
    }
    return values ? values : raws;
}

/* Runs steps from `*next` until the one that closes the group, or else until `end`. */
static float *score_group(option_run *run, const deem_consideration *group,
                          const deem_score_step **next, const deem_score_step *end) {
    const deem_kernels *kernels = run->owner->kernels;
    float *total = new_column(&run->owner->scratch, run->count);
    float *response = new_column(&run->owner->scratch, run->count);
    for (; *next < end && (*next)->kind != DEEM_SCORE_CLOSE; ++*next) {
        const deem_score_step *step = *next;
        const deem_consideration *member = step->consideration;
        const deem_score_step *called = NULL;
        const float *y = response;
        switch (step->kind) {
        case DEEM_SCORE_RESPOND:
            kernels->respond(member->curve, member->range, operand_values(run, &member->operand),
                             response, run->count);
            break;
        case DEEM_SCORE_OPEN:
            ++*next;
            y = score_group(run, member, next, end);
            break;
        case DEEM_SCORE_CALL:
            called = step->called->first;
            y = score_group(run, member, &called, called + step->called->count);
            break;
        case DEEM_SCORE_CLOSE:
            break;
        }
        kernels->fold((*next)->fold, y, total, run->count);
    }
    if (group->curve) {
        kernels->respond(group->curve, (deem_range){0, 1}, total, total, run->count);
    }
    return total;
}

/* Above 0 in the rows that pass all the gates of one kind. NULL if there is no such gate. */
static const float *pass_gates(option_run *run, const deem_option *option, bool only_to_start) {
    float *open = NULL;
    for (const deem_gate *gate = option->gates;
         option->gate_count > 0 && gate < option->gates + option->gate_count; gate++) {
        if (gate->only_to_start == only_to_start) {
            const deem_kernels *kernels = run->owner->kernels;
            float *passed = new_column(&run->owner->scratch, run->count);
            kernels->gate(&gate->bounds, operand_values(run, &gate->operand), passed, run->count);
            if (open) {
                kernels->multiply(&(deem_factors){{open, passed}, 2}, 1, passed, run->count);
            }
            open = passed;
        }
    }
    return open;
}

static void score_option(option_run *run, const deem_profile *profile, const deem_option *option) {
    const deem_score_steps *steps = &profile->plan->options[option->index].program.steps;
    const deem_score_step *first = steps->first;
    const float bonuses[] = {[BONUS_NONE] = 1,
                             [BONUS_PERSISTENCE] = deem_persistence_bonus(option),
                             [BONUS_RESUME] = 1 + option->resume_bonus};
    const candidate_row *rows = run->columns->rows.items;
    scored_rows *out = &run->scores->tried;
    deem_arena_reset(&run->owner->scratch);
    run->scores->scorings++;
    const float *combined = option->group
                                ? score_group(run, option->group, &first, first + steps->count)
                                : column_of_ones(run);
    const float *open = pass_gates(run, option, false);
    const float *may_start = pass_gates(run, option, true);
    const float *weights = input_values(run, option->weight_formula);
    const float *ranks = input_values(run, option->rank_formula);
    if (ranks) {
        memcpy(out->ranks, ranks, run->count * sizeof *ranks);
    }
    for (size_t i = 0; i < run->count; i++) {
        const candidate_row *row = &rows[i];
        float weight = weights ? weights[i] : option->weight;
        int32_t rank = option->rank;
        out->merits[i] = 0;
        if (row->obstacle == DEEM_VERDICT_WON && (!open || open[i] > 0) &&
            (!may_start || row->has_started || may_start[i] > 0) && deem_is_weight(weight) &&
            (!ranks || deem_rank_of(ranks[i], &rank))) {
            float score = deem_score_times(combined[i], weight);
            score = deem_score_times(score < row->kept_score ? row->kept_score : score,
                                     bonuses[row->bonus]);
            rank = rank < row->kept_rank ? row->kept_rank : rank;
            out->merits[i] = deem_reaches_threshold(profile, score) ? deem_merit(rank, score) : 0;
        }
    }
}

/* One decision that is being judged. */
typedef struct decision_view {
    const deem_profile *profile;
    const option_columns *columns;
    const option_scores *scores;
    uint32_t index;
} decision_view;

static const scored_rows *rows_in_force(const option_scores *scores) {
    return scores->differs ? &scores->tried : &scores->kept;
}

static deem_contender contender_at(const decision_view *view, uint32_t option, uint32_t row) {
    const candidate_row *candidate = (const candidate_row *)view->columns[option].rows.items + row;
    uint64_t merit = rows_in_force(&view->scores[option])->merits[row];
    uint32_t bits = (uint32_t)merit;
    deem_contender contender = {.option = &view->profile->options[option],
                                .id = candidate->id,
                                .rank = (int32_t)((int64_t)(merit >> 32) + INT32_MIN),
                                .row = row,
                                .running = candidate->running};
    memcpy(&contender.score, &bits, sizeof bits);
    return contender;
}

static int64_t least_rank_of(const decision_view *view, const decision_row *decision) {
    for (uint32_t i = 0; decision->follows_rank && i < view->profile->option_count; i++) {
        const candidate_row *rows = view->columns[i].rows.items;
        uint32_t end = option_rows_start(&view->columns[i], view->index + 1);
        for (uint32_t row = option_rows_start(&view->columns[i], view->index); row < end; row++) {
            int32_t rank = 0;
            if (rows[row].running &&
                deem_rank_of(rows_in_force(&view->scores[i])->ranks[row], &rank) &&
                rank >= decision->least_rank) {
                return (int64_t)rank + 1;
            }
        }
    }
    return decision->least_rank;
}

/* Finds the best unwanted and the best wanted candidate, in that order. `all` may be NULL, and
   otherwise receives every eligible one. */
static void find_leaders(const decision_view *view, deem_contender leaders[2], deem_array *all) {
    uint64_t to_beat[2] = {1, 1};
    for (uint32_t i = 0; i < view->profile->option_count; i++) {
        const candidate_row *rows = view->columns[i].rows.items;
        const uint64_t *merits = rows_in_force(&view->scores[i])->merits;
        uint32_t end = option_rows_start(&view->columns[i], view->index + 1);
        for (uint32_t row = option_rows_start(&view->columns[i], view->index); row < end; row++) {
            bool side = rows[row].wanted;
            if (merits[row] < (all ? 1 : to_beat[side])) {
                continue;
            }
            deem_contender contender = contender_at(view, i, row);
            if (merits[row] > to_beat[side] ||
                deem_contender_precedes(&contender, &leaders[side])) {
                leaders[side] = contender;
                to_beat[side] = merits[row];
            }
            if (all) {
                *(deem_contender *)array_push(all, sizeof contender) = contender;
            }
        }
    }
}

static float gap_between(const deem_contender *wanted, const deem_contender *rival, int64_t least) {
    bool has_rival = rival->option && rival->rank >= least;
    if (!wanted->option || wanted->rank < least) {
        return has_rival ? 1 - 0.1F / (1 + rival->score) : 1;
    }
    if (!has_rival || wanted->rank > rival->rank) {
        return -1;
    }
    float gap = (rival->score / 2 - wanted->score / 2) / (rival->score / 2 + wanted->score / 2);
    return wanted->rank < rival->rank ? 1 : gap;
}

static decision_verdict judge(column_scores *self, const decision_view *view,
                              const decision_row *decision) {
    deem_contender leaders[2] = {{0}};
    bool weighted = view->profile->weighted;
    self->contenders.count = 0;
    find_leaders(view, leaders, weighted ? &self->contenders : NULL);
    bool wanted_leads = leaders[1].option &&
                        (!leaders[0].option || deem_contender_precedes(&leaders[1], &leaders[0]));
    deem_contender *order = weighted ? self->contenders.items : &leaders[wanted_leads];
    size_t count = weighted ? self->contenders.count : order->option != NULL;
    if (count > 1) {
        deem_sort(order, count, sizeof *order, deem_contender_precedes);
    }
    deem_selection selection = {.profile = view->profile,
                                .least_rank = least_rank_of(view, decision),
                                .listed = &self->listed};
    for (size_t i = 0; i < count && deem_selection_wants(&selection, &order[i]); i++) {
        deem_selection_take(&selection, &command_allocator, &order[i]);
    }
    uint64_t random = decision->random;
    const deem_contender *winner = deem_selection_finish(&selection, &random);
    if (!winner) {
        bool right =
            deem_selection_holds(&selection) ? decision->wants_hold : decision->wants_nothing;
        return (decision_verdict){right, right ? -1 : 1};
    }
    const candidate_row *rows = view->columns[winner->option->index].rows.items;
    return (decision_verdict){rows[winner->row].wanted,
                              gap_between(&leaders[1], &leaders[0], selection.least_rank)};
}

static bool rows_have_changed(const decision_view *view, const uint32_t *differing, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const option_scores *scores = &view->scores[differing[i]];
        const option_columns *columns = &view->columns[differing[i]];
        uint32_t end = option_rows_start(columns, view->index + 1);
        for (uint32_t row = option_rows_start(columns, view->index); row < end; row++) {
            if (scores->kept.merits[row] != scores->tried.merits[row]) {
                return true;
            }
        }
    }
    return false;
}

static void try_profile(column_scores *self, const deem_profile *profile, size_t index, bool anew) {
    const profile_columns *columns = &self->columns->profiles[index];
    uint32_t differing[DEEM_MAX_OPTIONS];
    size_t count = 0;
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_option *option = &profile->options[i];
        option_scores *scores = &self->options[index][i];
        option_run run = {{read_operand, NULL},           self, &columns->options[i], scores,
                          columns->options[i].rows.count, 0};
        scores->tried.fingerprint = deem_fingerprint_option(
            option, deem_fingerprint_gates(option->gates, option->gate_count));
        scores->differs = run.count > 0 && scores->tried.fingerprint != scores->kept.fingerprint;
        if (scores->differs) {
            score_option(&run, profile, option);
            differing[count++] = i;
        }
    }
    decision_view view = {profile, columns->options, self->options[index], 0};
    for (; (anew || count > 0) && view.index < columns->decisions.count; view.index++) {
        const decision_row *decision = (const decision_row *)columns->decisions.items + view.index;
        if (anew || decision->follows_rank || rows_have_changed(&view, differing, count)) {
            self->tried[decision->number] = judge(self, &view, decision);
        }
    }
}

static const decision_verdict *try_model(column_scores *self, const deem_model *model, bool anew) {
    memcpy(self->tried, self->kept, self->columns->count * sizeof *self->tried);
    for (size_t i = 0; i < model->profile_count; i++) {
        if (self->options[i]) {
            try_profile(self, &model->profiles[i], i, anew);
        }
    }
    return self->tried;
}

const decision_verdict *scores_try(column_scores *self, const deem_model *model) {
    return try_model(self, model, false);
}

static uint32_t scored_option_count(const column_scores *self, size_t profile) {
    return self->options[profile] ? self->columns->model->profiles[profile].option_count : 0;
}

void scores_keep(column_scores *self) {
    memcpy(self->kept, self->tried, self->columns->count * sizeof *self->tried);
    for (size_t i = 0; i < self->columns->model->profile_count; i++) {
        for (uint32_t j = 0; j < scored_option_count(self, i); j++) {
            option_scores *scores = &self->options[i][j];
            if (scores->differs) {
                *scores = (option_scores){scores->tried, scores->kept, false, scores->formulas,
                                          scores->scorings};
            }
        }
    }
}

static uint64_t option_bit(size_t profile, uint32_t option) {
    return UINT64_C(1) << (profile * 19 + option) % 64;
}

uint64_t scores_differing_options(const column_scores *self) {
    uint64_t set = 0;
    for (size_t i = 0; i < self->columns->model->profile_count; i++) {
        for (uint32_t j = 0; j < scored_option_count(self, i); j++) {
            set |= self->options[i][j].differs ? option_bit(i, j) : 0;
        }
    }
    return set;
}

static uint64_t options_at_fault_in(const column_scores *self, decision_place place) {
    const option_columns *columns = self->columns->profiles[place.profile].options;
    bool draws = self->columns->model->profiles[place.profile].weighted;
    uint64_t best_wanted = 0;
    uint64_t set = 0;
    for (int pass = 0; pass < 2; pass++) {
        candidate_walk walk = {.columns = self->columns, .place = place};
        for (const candidate_row *row; (row = candidate_walk_next(&walk));) {
            const candidate_row *first = columns[walk.option_index].rows.items;
            uint64_t merit =
                self->options[place.profile][walk.option_index].kept.merits[row - first];
            best_wanted = row->wanted && merit > best_wanted ? merit : best_wanted;
            if (row->wanted || row->running || draws ||
                (pass == 1 && merit > 0 && merit >= best_wanted)) {
                set |= option_bit(place.profile, walk.option_index);
            }
        }
    }
    return set;
}

uint64_t scores_options_at_fault(const column_scores *self) {
    uint64_t set = 0;
    for (decision_place place = {0}; place.profile < self->columns->model->profile_count;
         place.profile++) {
        size_t count = self->columns->profiles[place.profile].decisions.count;
        for (place.index = 0; place.index < count; place.index++) {
            if (!self->kept[columns_decision(self->columns, place)->number].right) {
                set |= options_at_fault_in(self, place);
            }
        }
    }
    return set;
}

static void prepare_option(column_scores *self, option_scores *scores, option_columns *columns) {
    size_t count = columns->rows.count;
    scores->kept.merits = deem_arena_zeroed(&self->arena, count, sizeof(uint64_t));
    scores->tried.merits = deem_arena_zeroed(&self->arena, count, sizeof(uint64_t));
    scores->kept.ranks = new_column(&self->arena, count);
    scores->tried.ranks = new_column(&self->arena, count);
    /* A kernel reads whole vectors. */
    for (uint32_t i = 0; i < columns->input_count; i++) {
        while (columns->inputs[i].raws.count < count + DEEM_LANES) {
            array_push(&columns->inputs[i].raws, sizeof(float));
        }
    }
}

void scores_init(column_scores *self, decision_columns *columns) {
    const deem_model *model = columns->model;
    *self = (column_scores){.columns = columns,
                            .kernels = deem_kernels_find(DEEM_INSTRUCTIONS_BEST),
                            .arena = new_arena(),
                            .scratch = new_arena()};
    self->options =
        (option_scores **)deem_arena_zeroed(&self->arena, model->profile_count, sizeof(void *));
    self->kept = deem_arena_zeroed(&self->arena, columns->count, sizeof *self->kept);
    self->tried = deem_arena_zeroed(&self->arena, columns->count, sizeof *self->tried);
    for (size_t i = 0; i < model->profile_count; i++) {
        uint32_t count = model->profiles[i].option_count;
        if (columns->profiles[i].decisions.count > 0) {
            self->options[i] = deem_arena_zeroed(&self->arena, count, sizeof(option_scores));
        }
        for (uint32_t j = 0; j < scored_option_count(self, i); j++) {
            prepare_option(self, &self->options[i][j], &columns->profiles[i].options[j]);
        }
    }
    try_model(self, model, true);
    scores_keep(self);
}

void scores_free(column_scores *self) {
    deem_array_free(&self->contenders, &command_allocator, sizeof(deem_contender));
    deem_array_free(&self->listed, &command_allocator, sizeof(deem_contender));
    deem_arena_free(&self->arena);
    deem_arena_free(&self->scratch);
}
