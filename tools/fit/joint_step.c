#include "fit/joint_step.h"

#include "support/allocation.h"
#include <math.h>

#define NUDGE 0.02
#define JUMP 0.3 /* a gap that moves by more has met a gate or a rank, and has no slope */

enum {
    MOST_NUMBERS = 400 /* the work grows with the cube of their count */
};

double cost_of_gap(double gap, double margin) {
    double lack = 1 + gap / margin;
    return lack > 0 ? sqrt(sqrt(1 + lack * lack)) - 1 : 0;
}

/* Fills in how fast each gap moves with one number, and says whether any does. */
static bool measure_number(edit_search *search, size_t index, float *slopes) {
    const movable_number *number = numbers_at(search->numbers, index);
    double from = search->numbers->values[index];
    double to = number_moved(number, from, NUDGE);
    to = number_reach(number, from, to) > NUDGE / 2 ? to : number_moved(number, from, -NUDGE);
    double reach = number_reach(number, from, to);
    numbers_set(search->numbers, index, to);
    const decision_verdict *verdicts = reach != 0 ? search_try(search) : NULL;
    numbers_set(search->numbers, index, from);
    bool any = false;
    for (size_t i = 0; verdicts && i < search->marked.columns->count; i++) {
        double change = (double)(verdicts[i].gap - search->marked.kept[i].gap);
        slopes[i] = fabs(change) < JUMP ? (float)(change / reach) : 0;
        any |= slopes[i] != 0;
    }
    return any;
}

static void add_decision(joint_step *self, const float *slopes, size_t stride, double lack,
                         double margin) {
    double weight = 0.5 * pow(1 + lack * lack, -0.75);
    for (size_t i = 0; i < self->count; i++) {
        double slope = (double)slopes[i * stride] / margin;
        self->slope[i] += weight * lack * slope;
        for (size_t j = 0; slope != 0 && j <= i; j++) {
            self->curvature[i * self->count + j] +=
                weight * slope * (double)slopes[j * stride] / margin;
        }
    }
}

void joint_step_measure(joint_step *self, edit_search *search, const bool *may_move,
                        double margin) {
    size_t decisions = search->marked.columns->count;
    size_t most = search->numbers->list.count;
    most = most < MOST_NUMBERS ? most : MOST_NUMBERS;
    *self = (joint_step){.arena = new_arena()};
    self->numbers = deem_arena_zeroed(&self->arena, most, sizeof *self->numbers);
    float *slopes = deem_arena_zeroed(&self->arena, most * decisions, sizeof *slopes);
    for (size_t i = 0; i < search->numbers->list.count && self->count < most; i++) {
        if (may_move[i] && measure_number(search, i, slopes + self->count * decisions)) {
            self->numbers[self->count++] = i;
        }
    }
    self->curvature = deem_arena_zeroed(&self->arena, self->count * self->count, sizeof(double));
    self->factors = deem_arena_zeroed(&self->arena, self->count * self->count, sizeof(double));
    self->slope = deem_arena_zeroed(&self->arena, self->count, sizeof(double));
    self->reaches = deem_arena_zeroed(&self->arena, self->count, sizeof(double));
    for (size_t i = 0; i < decisions; i++) {
        double lack = 1 + (double)search->marked.kept[i].gap / margin;
        if (lack > 0) {
            add_decision(self, slopes + i, decisions, lack, margin);
        }
    }
}

void joint_step_free(joint_step *self) {
    deem_arena_free(&self->arena);
}

/* By Cholesky's method: the damped curvature is a triangle of factors times its transpose. */
void joint_step_solve(joint_step *self, double damping) {
    size_t count = self->count;
    for (size_t i = 0; i < count; i++) {
        double *row = self->factors + i * count;
        double rest = -self->slope[i];
        for (size_t j = 0; j <= i; j++) {
            const double *other = self->factors + j * count;
            double sum = self->curvature[i * count + j];
            for (size_t k = 0; k < j; k++) {
                sum -= row[k] * other[k];
            }
            row[j] = j < i ? sum / other[j] : sqrt(fmax(sum, 0) + damping);
            rest -= j < i ? row[j] * self->reaches[j] : 0;
        }
        self->reaches[i] = rest / row[i];
    }
    for (size_t i = count; i-- > 0;) {
        for (size_t j = i + 1; j < count; j++) {
            self->reaches[i] -= self->factors[j * count + i] * self->reaches[j];
        }
        self->reaches[i] /= self->factors[i * count + i];
    }
}
