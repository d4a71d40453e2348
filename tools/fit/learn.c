/* Learning from many marks, with every number free to move.

   Each round moves the numbers all at once, and then one at a time, which can cross a gate or a
   stretch where nothing changes. Early rounds ask every wanted candidate to lead by a wide margin,
   which gives even a far miss a slope to follow, and later ones ask for less and less. Weights go
   first and curves last, or else curves would be bent to make up for weights that are wrong. */
#include "fit/joint_step.h"

#include <math.h>

#define FIRST_MARGIN 0.2
#define LAST_MARGIN 0.005
#define MISS_COST 0.2
#define DISTANCE_COST 0.1 /* which keeps a number that the marks say nothing about where it is */
#define FIRST_STEP 0.2
#define LEAST_STEP 0.01
#define LONGEST_JOINT_REACH 0.5
#define WIDEST_SLACK 0.04 /* how far a number may be from its best value, to be round */
#define LEAST_SLACK 0.0005

enum {
    ROUNDS = 24,
    FIRST_ROUND_OF_RANGES = 2,
    FIRST_ROUND_OF_ALL = 12,
    JOINT_STEPS = 2,
    DAMPINGS = 6,
    ROUNDINGS = 4,
    ROUNDS_BETWEEN_WIDE_STEPS = 3,
    MOST_STRIDES = 3
};

typedef struct learner {
    edit_search *search;
    movable_numbers *numbers;
    double margin;
    double cost; /* of the numbers as they stand */
    size_t misses;
} learner;

static double try_cost(const learner *self, size_t *misses) {
    const decision_verdict *verdicts = search_try(self->search);
    double cost = verdicts ? 0 : (double)INFINITY;
    *misses = verdicts ? 0 : SIZE_MAX;
    for (size_t i = 0; verdicts && i < self->search->marked.columns->count; i++) {
        cost += cost_of_gap((double)verdicts[i].gap, self->margin);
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

/* The roundest value within `slack` of where that reach leads. */
static double round_near(const movable_number *number, double from, double reach, double slack) {
    return roundest_between(number_moved(number, from, reach - slack),
                            number_moved(number, from, reach + slack));
}

static double round_step(const movable_number *number, double from, double step) {
    return round_near(number, from, step, step * 0.3);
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

/* Tries the step at several lengths, the shortest first, and keeps the best. */
static void move_jointly(learner *self, const bool *may_move) {
    movable_numbers *numbers = self->numbers;
    const double *start = numbers_copy_edit(numbers, numbers->values);
    const double *best = start;
    joint_step step;
    joint_step_measure(&step, self->search, may_move, self->margin);
    for (int i = 0; i < DAMPINGS; i++) {
        joint_step_solve(&step, pow(5, DAMPINGS - 1 - i) / self->margin / 4);
        numbers_set_all(numbers, start);
        for (size_t j = 0; j < step.count; j++) {
            size_t index = step.numbers[j];
            const movable_number *number = numbers_at(numbers, index);
            double reach = fmax(fmin(step.reaches[j], LONGEST_JOINT_REACH), -LONGEST_JOINT_REACH);
            double slack = fmax(fabs(reach) * 0.03, LEAST_SLACK);
            numbers_set(numbers, index, round_near(number, start[index], reach, slack));
        }
        best = keep_if_better(self, false) ? numbers_copy_edit(numbers, numbers->values) : best;
    }
    numbers_set_all(numbers, best);
    joint_step_free(&step);
}

static int first_round_of(const movable_number *number) {
    if (strcmp(number->setting->name, "weight") == 0) {
        return 0;
    }
    return strcmp(number->setting->name, "range") == 0 ? FIRST_ROUND_OF_RANGES : FIRST_ROUND_OF_ALL;
}

/* Puts a number back, or rounds it, wherever that misses no more marks. */
static void tidy(learner *self, size_t index) {
    const movable_number *number = numbers_at(self->numbers, index);
    double value = self->numbers->values[index];
    bool is_done = value == number->original || move_if_better(self, index, number->original, true);
    for (int i = 0; !is_done && i < ROUNDINGS; i++) {
        double rounded = round_near(number, value, 0, WIDEST_SLACK / pow(3, i));
        is_done = rounded == value || move_if_better(self, index, rounded, true);
    }
}

const double *search_learn(edit_search *search) {
    movable_numbers *numbers = search->numbers;
    learner self = {search, numbers, FIRST_MARGIN, INFINITY, SIZE_MAX};
    double *steps = deem_arena_zeroed(&numbers->arena, numbers->list.count, sizeof *steps);
    bool *may_move = deem_arena_zeroed(&numbers->arena, numbers->list.count, sizeof *may_move);
    double *best = numbers_copy_edit(numbers, NULL);
    numbers_set_all(numbers, best);
    keep_if_better(&self, true);
    size_t fewest = self.misses;
    for (int round = 0; round < ROUNDS && fewest > 0; round++) {
        self.margin = FIRST_MARGIN * pow(LAST_MARGIN / FIRST_MARGIN, round / (ROUNDS - 1.0));
        keep_if_better(&self, true);
        for (size_t i = 0; i < numbers->list.count; i++) {
            may_move[i] = search->reached[i] && round >= first_round_of(numbers_at(numbers, i));
        }
        for (int i = 0; i < JOINT_STEPS; i++) {
            move_jointly(&self, may_move);
        }
        for (size_t i = 0; i < numbers->list.count; i++) {
            bool is_wide = steps[i] == 0 || round % ROUNDS_BETWEEN_WIDE_STEPS == 0;
            steps[i] = may_move[i] ? descend(&self, i, is_wide ? FIRST_STEP : steps[i]) : 0;
        }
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
