/* What both searches need: trying the numbers as they stand. */
#include "fit/search.h"

#include "support/console.h"

enum {
    TRIES_BETWEEN_REPORTS = 1024
};

const decision_verdict *search_try(edit_search *self) {
    if (++self->tries % TRIES_BETWEEN_REPORTS == 0) {
        console_progress("%s edits tried", console_count(self->tries).text);
    }
    if (console_is_cancelled()) {
        return NULL;
    }
    deem_model_destroy(self->model);
    self->model = numbers_link(self->numbers);
    return self->model ? scores_try(&self->marked, self->model) : NULL;
}

double search_count_changes(edit_search *self) {
    if (console_is_cancelled()) {
        return 0;
    }
    const decision_verdict *verdicts = scores_try(&self->others, self->model);
    size_t changed = 0;
    for (size_t i = 0; i < self->others.columns->count; i++) {
        changed += !verdicts[i].right;
    }
    return (double)changed * self->others_weight;
}

void search_open(edit_search *self, movable_numbers *numbers, decision_columns *marked,
                 decision_columns *others, double others_weight) {
    *self = (edit_search){.numbers = numbers, .others_weight = others_weight};
    scores_init(&self->marked, marked);
    scores_init(&self->others, others);
    self->reached = deem_arena_zeroed(&numbers->arena, numbers->list.count, sizeof(uint64_t));
    numbers_set_all(numbers, numbers_copy_edit(numbers, NULL));
    search_try(self);
    scores_keep(&self->marked);
    for (size_t i = 0; i < numbers->list.count; i++) {
        const movable_number *number = numbers_at(numbers, i);
        for (int side = -1; side <= 1 && !self->reached[i]; side += 2) {
            numbers_set(numbers, i, number_moved(number, number->original, 0.1 * side));
            self->reached[i] = search_try(self) ? scores_differing_options(&self->marked) : 0;
        }
        numbers_set(numbers, i, number->original);
    }
}

void search_close(edit_search *self) {
    console_end_progress();
    deem_model_destroy(self->model);
    scores_free(&self->marked);
    scores_free(&self->others);
}
