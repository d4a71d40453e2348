#include "studio/survey.h"

#include "explain/breakdown.h"
#include <math.h>
#include <string.h>

enum {
    MOST_DECISIONS = 8192
};

typedef struct input_series {
    const char *input, *profile, *option;
    deem_array values;     /* of float */
    size_t last_candidate; /* the number of the one that gave the last */
} input_series;

void survey_free(input_survey *self) {
    for (size_t i = 0; i < self->series.count; i++) {
        input_series *series = array_pointer_at(&self->series, i);
        deem_array_free(&series->values, &command_allocator, sizeof(float));
        deem_release(&command_allocator, series, sizeof *series);
    }
    array_free_pointers(&self->series);
    deem_map_free(&self->by_hash, &command_allocator);
    text_set_free(&self->texts);
    *self = (input_survey){0};
}

static uint64_t hash_option_inputs(uint64_t hash, const deem_breakdown *breakdown) {
    const deem_option *option = breakdown->option;
    const uint64_t parts[] = {option->hash, option->blueprint ? option->blueprint->hash : 0,
                              option->args_hash, option->commit};
    hash = deem_hash_add(hash, deem_hash_bytes(parts, sizeof parts));
    for (const deem_breakdown_line *line = breakdown->lines;
         line && line < breakdown->lines + breakdown->line_count; line++) {
        if (line->input) {
            hash = deem_hash_add(deem_hash_add(hash, line->input->key),
                                 deem_hash_text(line->input->text));
        }
        if (line->operand && line->operand->has_default) {
            hash = deem_hash_add(hash, deem_hash_bytes(&line->operand->fallback, sizeof(float)));
        }
    }
    return hash;
}

/* A hash of all in the model that the raw values of its readings depend on. */
static uint64_t hash_inputs(const deem_model *model) {
    deem_breakdown_scratch scratch = {0};
    deem_arena arena = new_arena();
    uint64_t hash = 0;
    for (size_t i = 0; i < model->profile_count; i++) {
        const deem_profile *profile = &model->profiles[i];
        deem_arena_reset(&arena);
        const deem_breakdown *breakdowns = deem_break_down_profile(&scratch, &arena, profile);
        hash = deem_hash_add(hash, deem_hash_text(profile->name));
        for (uint32_t j = 0; j < profile->option_count; j++) {
            hash = hash_option_inputs(hash, &breakdowns[j]);
        }
    }
    deem_arena_free(&arena);
    deem_breakdown_scratch_free(&scratch, &command_allocator);
    return hash;
}

static input_series *series_of(input_survey *self, uint64_t option_hash, const char *profile,
                               const char *option, const char *input) {
    deem_map_value *known =
        deem_map_insert(&self->by_hash, &command_allocator, option_hash, deem_hash_text(input));
    if (!known->pointer) {
        input_series *series = deem_allocate(&command_allocator, sizeof *series);
        *series = (input_series){.input = text_set_add(&self->texts, input),
                                 .profile = text_set_add(&self->texts, profile),
                                 .option = text_set_add(&self->texts, option)};
        array_push_pointer(&self->series, series);
        known->pointer = series;
    }
    return known->pointer;
}

static void add_ranking(input_survey *self, const deem_ranking *ranking) {
    for (size_t i = 0; i < ranking->count; i++) {
        const deem_candidate *candidate = ranking->candidates[i];
        uint64_t hash =
            deem_hash_add(deem_hash_text(ranking->profile), deem_hash_text(candidate->option));
        self->candidates++;
        for (size_t j = 0; j < candidate->reading_count; j++) {
            const deem_reading *reading = candidate->readings[j];
            input_series *series = reading->input ? series_of(self, hash, ranking->profile,
                                                              candidate->option, reading->input)
                                                  : NULL;
            if (series && series->last_candidate != self->candidates) {
                series->last_candidate = self->candidates;
                *(float *)array_push(&series->values, sizeof(float)) = reading->raw;
            }
        }
    }
}

void survey_update(input_survey *self, followed_trace *trace, deem_reasoner *reasoner) {
    const trace_index *index = &trace->index;
    unsigned level = index->kept_level;
    while (index->decisions.count >> level > MOST_DECISIONS) {
        level++;
    }
    uint64_t key =
        deem_hash_add(deem_hash_add(trace->generation, level), hash_inputs(reasoner->model));
    if (key != self->key) {
        survey_free(self);
        *self = (input_survey){.key = key, .level = level};
    }
    for (; self->end < index->decisions.count; self->end++) {
        const deem_replay *replay =
            index_decision(index, self->end)->level >= level
                ? followed_trace_judge(trace, reasoner, self->end, NULL, NULL)
                : NULL;
        if (replay) {
            add_ranking(self, replay->ranking);
        }
    }
}

static bool matches(const char *name, const char *wanted) {
    return !wanted || strcmp(name, wanted) == 0;
}

uint64_t survey_gather(const input_survey *self, const char *input, const char *profile,
                       const char *option, histogram *values) {
    uint64_t unread = 0;
    for (size_t i = 0; i < self->series.count; i++) {
        const input_series *series = array_pointer_at(&self->series, i);
        bool is_wanted = matches(series->input, input) && matches(series->profile, profile) &&
                         matches(series->option, option);
        for (size_t j = 0; is_wanted && j < series->values.count; j++) {
            float value = ((const float *)series->values.items)[j];
            if (isnan(value)) {
                unread++;
            } else {
                histogram_add(values, (double)value);
            }
        }
    }
    return unread;
}
