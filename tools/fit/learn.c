/* Learning from many marks, with every number free to move.

   Each round moves the numbers one at a time, each by a step of its own that grows while it helps
   and shrinks when it does not. Early rounds ask every wanted candidate to lead by a wide margin,
   which gives even a far miss a slope to follow. Later ones ask for less and less. */
#include "fit/search.h"

#include <math.h>

#define FIRST_MARGIN 0.3
#define LAST_MARGIN 0.01
#define MISS_COST 0.3
#define DISTANCE_COST 0.1 /* which keeps a number that the marks say nothing about where it is */
#define FIRST_STEP 0.3
#define LEAST_STEP 0.01
#define WIDE_STEP 0.5

enum {
    ROUNDS = 24,
    ROUNDS_BETWEEN_WIDE_STEPS = 4,
    MOST_STRIDES = 5
};

typedef struct learner {
    edit_search *search;
    movable_numbers *numbers;
    double margin;
    double cost; /* of the numbers as they stand */
    size_t misses;
} learner;

/* The roots keep a mark that cannot be met from outweighing many that can. */
static double try_cost(const learner *self, size_t *misses) {
    const decision_verdict *verdicts = search_try(self->search);
    double cost = verdicts ? 0 : (double)INFINITY;
    *misses = verdicts ? 0 : SIZE_MAX;
    for (size_t i = 0; verdicts && i < self->search->marked.columns->count; i++) {
        double lack = 1 + (double)verdicts[i].gap / self->margin;
        cost += lack > 0 ? sqrt(sqrt(1 + lack * lack)) - 1 : 0;
        cost += verdicts[i].right ? 0 : MISS_COST;
        *misses += !verdicts[i].right;
    }
    for (size_t i = 0; i < self->numbers->list.count; i++) {
        cost +=
            DISTANCE_COST * number_distance(numbers_at(self->numbers, i), self->numbers->values[i]);
    }
    return cost;
}

/* Keeps the numbers as they stand if they cost less, or for `by_misses` if they miss no more. */
static bool keep_if_better(learner *self, bool by_misses) {
    size_t misses = 0;
    double cost = try_cost(self, &misses);
    if (by_misses ? misses > self->misses : cost >= self->cost) {
        return false;
    }
    self->cost = cost;
    self->misses = misses;
    scores_keep(&self->search->marked);
    return true;
}

static bool move_if_better(learner *self, size_t index, double value, bool by_misses) {
    double before = self->numbers->values[index];
    numbers_set(self->numbers, index, value);
    if (value != before && keep_if_better(self, by_misses)) {
        return true;
    }
    numbers_set(self->numbers, index, before);
    return false;
}

static double round_step(const movable_number *number, double from, double step) {
    return roundest_between(number_moved(number, from, step * 0.7),
                            number_moved(number, from, step * 1.3));
}

/* Returns the step to try in the next round. */
static double descend(learner *self, size_t index, double step) {
    const movable_number *number = numbers_at(self->numbers, index);
    for (int turn = 0; turn < 2; turn++, step = -step) {
        int strides = 0;
        while (strides < MOST_STRIDES &&
               move_if_better(self, index, round_step(number, self->numbers->values[index], step),
                              false)) {
            step *= 2;
            strides++;
        }
        if (strides > 0) {
            return step / 2;
        }
    }
    return copysign(fmax(fabs(step) / 2, LEAST_STEP), step);
}

/* Numbers that depend on each other creep along a valley, so a whole round's move is made again. */
static void repeat_round(learner *self, const double *before) {
    movable_numbers *numbers = self->numbers;
    for (int strides = 0; strides < MOST_STRIDES; strides++) {
        const double *now = numbers_copy_edit(numbers, numbers->values);
        for (size_t i = 0; i < numbers->list.count; i++) {
            const movable_number *number = numbers_at(numbers, i);
            double step = number_reach(number, before[i], now[i]);
            numbers_set(numbers, i, step != 0 ? round_step(number, now[i], step) : now[i]);
        }
        if (!keep_if_better(self, false)) {
            numbers_set_all(numbers, now);
            return;
        }
    }
}

/* Puts a number back, or rounds it, wherever that misses no more marks. */
static void tidy(learner *self, size_t index) {
    const movable_number *number = numbers_at(self->numbers, index);
    double value = self->numbers->values[index];
    bool is_done = value == number->original || move_if_better(self, index, number->original, true);
    for (int shift = 0; !is_done && shift < 2; shift++) {
        double reach = shift == 0 ? 0.04 : 0.01;
        double rounded = roundest_between(number_moved(number, value, -reach),
                                          number_moved(number, value, reach));
        is_done = rounded == value || move_if_better(self, index, rounded, true);
    }
}

const double *search_learn(edit_search *search) {
    movable_numbers *numbers = search->numbers;
    learner self = {search, numbers, FIRST_MARGIN, INFINITY, SIZE_MAX};
    double *steps = deem_arena_zeroed(&numbers->arena, numbers->list.count, sizeof *steps);
    double *best = numbers_copy_edit(numbers, NULL);
    numbers_set_all(numbers, best);
    keep_if_better(&self, true);
    size_t fewest = self.misses;
    for (int round = 0; round < ROUNDS && fewest > 0; round++) {
        const double *before = numbers_copy_edit(numbers, numbers->values);
        self.margin = FIRST_MARGIN * pow(LAST_MARGIN / FIRST_MARGIN, round / (ROUNDS - 1.0));
        keep_if_better(&self, true);
        for (size_t i = 0; i < numbers->list.count; i++) {
            if (search->reached[i] && round > 0 && round % ROUNDS_BETWEEN_WIDE_STEPS == 0) {
                descend(&self, i, WIDE_STEP);
            }
            steps[i] =
                search->reached[i] ? descend(&self, i, round > 0 ? steps[i] : FIRST_STEP) : 0;
        }
        repeat_round(&self, before);
        if (self.misses < fewest) {
            fewest = self.misses;
            best = numbers_copy_edit(numbers, numbers->values);
        }
    }
    numbers_set_all(numbers, best);
    self.misses = fewest;
    keep_if_better(&self, true);
    for (size_t i = 0; i < numbers->list.count; i++) {
        tidy(&self, i);
    }
    return numbers_copy_edit(numbers, numbers->values);
}
