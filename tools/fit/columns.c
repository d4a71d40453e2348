#include "fit/columns.h"

#include "support/allocation.h"

void columns_init(decision_columns *self, const deem_model *model) {
    *self = (decision_columns){.model = model, .arena = new_arena()};
    self->profiles = deem_arena_zeroed(&self->arena, model->profile_count, sizeof *self->profiles);
}

static void free_option(option_columns *option) {
    for (uint32_t i = 0; i < option->input_count; i++) {
        deem_array_free(&option->inputs[i].raws, &command_allocator, sizeof(float));
        deem_array_free(&option->inputs[i].typed, &command_allocator, sizeof(deem_value));
    }
    deem_array_free(&option->rows, &command_allocator, sizeof(candidate_row));
    deem_array_free(&option->ends, &command_allocator, sizeof(uint32_t));
}

void columns_free(decision_columns *self) {
    for (size_t i = 0; i < self->model->profile_count; i++) {
        profile_columns *profile = &self->profiles[i];
        for (uint32_t j = 0; profile->options && j < self->model->profiles[i].option_count; j++) {
            free_option(&profile->options[j]);
        }
        deem_array_free(&profile->decisions, &command_allocator, sizeof(decision_row));
    }
    text_set_free(&self->texts);
    deem_arena_free(&self->arena);
}

const char *columns_keep_text(decision_columns *self, const char *text) {
    return text_set_add(&self->texts, text);
}

deem_value input_column_value(const input_column *column, size_t row) {
    const deem_value *typed = column->typed.items;
    return row < column->typed.count && typed[row].type != DEEM_TYPE_NONE
               ? typed[row]
               : deem_value_of_raw(((const float *)column->raws.items)[row]);
}

static void add_value(decision_columns *self, option_columns *option, uint32_t slot,
                      const deem_model_input *input, deem_value value) {
    input_column *column = &option->inputs[slot];
    column->input = input;
    *(float *)array_push(&column->raws, sizeof(float)) = deem_value_raw(&value);
    if (value.type == DEEM_TYPE_STRING) {
        value.as.bytes = columns_keep_text(self, value.as.bytes);
    }
    while (value.type != DEEM_TYPE_FLOAT && column->typed.count < column->raws.count) {
        deem_value *added = array_push(&column->typed, sizeof value);
        *added = column->typed.count == column->raws.count ? value : (deem_value){0};
    }
}

static void add_row(decision_columns *self, option_columns *option, const candidate_row *row,
                    uint32_t input_count) {
    if (!option->inputs) {
        option->inputs = deem_arena_zeroed(&self->arena, input_count, sizeof *option->inputs);
        option->input_count = input_count;
    }
    *(candidate_row *)array_push(&option->rows, sizeof *row) = *row;
}

static option_columns *options_of(decision_columns *self, uint32_t index) {
    profile_columns *profile = &self->profiles[index];
    if (!profile->options) {
        profile->options = deem_arena_zeroed(
            &self->arena, self->model->profiles[index].option_count, sizeof *profile->options);
    }
    return profile->options;
}

static decision_place end_decision(decision_columns *self, uint32_t index, decision_row decision) {
    option_columns *options = options_of(self, index);
    for (uint32_t i = 0; i < self->model->profiles[index].option_count; i++) {
        *(uint32_t *)array_push(&options[i].ends, sizeof(uint32_t)) =
            (uint32_t)options[i].rows.count;
    }
    deem_array *decisions = &self->profiles[index].decisions;
    decision.number = self->count++;
    *(decision_row *)array_push(decisions, sizeof decision) = decision;
    return (decision_place){index, (uint32_t)decisions->count - 1};
}

static candidate_row row_of(const deem_situation *situation, const deem_explained *candidate) {
    const deem_contender *contender = &candidate->contender;
    const deem_option *option = contender->option;
    const deem_instance *instance = deem_decider_find_instance(
        situation->decider, situation->agent->clock, option, contender->id);
    bool persists = contender->running ||
                    deem_decider_just_succeeded(situation->decider, option, contender->id);
    bonus_kind bonus = instance ? BONUS_RESUME : BONUS_NONE;
    uint64_t claim_id = 0;
    bool is_sound = !option->claim_key || deem_claim_id_of(&candidate->claim_key, &claim_id);
    return (candidate_row){.id = contender->id,
                           .kept_score = instance ? deem_instance_start_score(instance) : 0,
                           .kept_rank = deem_committed_rank(instance, INT32_MIN),
                           .obstacle =
                               (uint8_t)(is_sound ? candidate->obstacle : DEEM_VERDICT_UNSOUND),
                           .bonus = (uint8_t)(persists ? BONUS_PERSISTENCE : bonus),
                           .running = contender->running,
                           .has_started = contender->running || (instance && option->commit)};
}

static void add_candidate(decision_columns *self, option_columns *option, const candidate_row *row,
                          const deem_explained *candidate) {
    const deem_breakdown *breakdown = candidate->breakdown;
    add_row(self, option, row, breakdown->input_count);
    for (uint32_t i = 0; i < breakdown->input_count; i++) {
        bool is_typed = candidate->typed && candidate->typed[i].type != DEEM_TYPE_NONE;
        add_value(self, option, i, breakdown->inputs[i],
                  is_typed ? candidate->typed[i] : deem_value_of_raw(candidate->raws[i]));
    }
}

/* The selection's own rule is asked with no rank and with a very high one, which shows whether the
   rank of the running option plays a part. */
static void note_least_rank(decision_row *decision, const deem_situation *situation) {
    int64_t least = deem_least_replacing_rank(situation->decider, situation->uninterruptible, NAN);
    if (decision->least_rank != DEEM_ANY_RANK &&
        least != deem_least_replacing_rank(situation->decider, situation->uninterruptible, 2e9F)) {
        decision->least_rank = least;
        decision->follows_rank = true;
    }
}

decision_place columns_add(decision_columns *self, deem_explanation *judged, const char *label) {
    const deem_situation *situation = &judged->situation;
    const deem_ranking *ranking = &judged->ranking;
    const deem_option *running = deem_decider_running_option(situation->decider);
    uint32_t profile = (uint32_t)(situation->profile - self->model->profiles);
    decision_row decision = {.random = situation->random,
                             .least_rank = deem_explanation_selection(judged, NULL, 0).least_rank,
                             .wants_nothing = !ranking->winner && !ranking->held,
                             .wants_hold = ranking->held,
                             .held_option = running ? running->name : NULL,
                             .held_label = ranking->held ? columns_keep_text(self, label) : NULL};
    for (size_t i = 0; i < judged->candidates.count; i++) {
        const deem_explained *candidate = deem_explanation_at(judged, i);
        candidate_row row = row_of(situation, candidate);
        row.label = columns_keep_text(self, candidate->shown.label);
        row.wanted = ranking->winner == &candidate->shown;
        add_candidate(self, &options_of(self, profile)[candidate->contender.option->index], &row,
                      candidate);
        if (row.running) {
            decision.wants_hold |= row.wanted;
            decision.held_label = row.label;
            note_least_rank(&decision, situation);
        }
    }
    return end_decision(self, profile, decision);
}

decision_place columns_copy(decision_columns *self, const decision_columns *from,
                            decision_place place) {
    candidate_walk walk = {.columns = from, .place = place};
    for (const candidate_row *row; (row = candidate_walk_next(&walk));) {
        const option_columns *source = &from->profiles[place.profile].options[walk.option_index];
        option_columns *option = &options_of(self, place.profile)[walk.option_index];
        size_t index = (size_t)(row - (const candidate_row *)source->rows.items);
        add_row(self, option, row, source->input_count);
        for (uint32_t i = 0; i < source->input_count; i++) {
            add_value(self, option, i, source->inputs[i].input,
                      input_column_value(&source->inputs[i], index));
        }
    }
    return end_decision(self, place.profile, *columns_decision(from, place));
}

candidate_row *candidate_walk_next(candidate_walk *walk) {
    const deem_profile *profile = &walk->columns->model->profiles[walk->place.profile];
    const option_columns *options = walk->columns->profiles[walk->place.profile].options;
    for (; walk->option_index < profile->option_count; walk->option_index++, walk->next = 0) {
        const option_columns *option = &options[walk->option_index];
        uint32_t row = option_rows_start(option, walk->place.index) + walk->next;
        if (row < option_rows_start(option, walk->place.index + 1)) {
            walk->next++;
            walk->option = &profile->options[walk->option_index];
            return (candidate_row *)option->rows.items + row;
        }
    }
    return NULL;
}
