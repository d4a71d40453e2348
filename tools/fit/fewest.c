/* The search for the fewest numbers that meet every mark.

   It grows edits a number at a time, and keeps the few best of each size. To add a number, it moves
   that one outward in growing steps, and looks closely where the last mark comes to be met. That
   can step over a narrow window, or stop short of a far one. So if it leaves a mark unmet, or met
   only by a tie, a slower search follows, which goes further and finds where each mark turns.

   An edit's cost says how unlikely it is to be what the designer means, as a logarithm. The marks
   are taken for a fair sample of the decisions that should change. So an edit that changes n
   decisions costs log n for each mark that it meets, and each number that it moves costs a fixed
   sum, and more if it moves far or to a value with many digits. */
#include "fit/search.h"

#include "support/allocation.h"
#include <math.h>

#define NUMBER_COST 5.0
#define DISTANCE_COST 2.0
#define DIGIT_COST 0.7
#define MISS_COST 3.0    /* beyond that of an edit that changes every decision */
#define TIE_COST 20.0    /* of a mark that is met by equal scores, which hardly outlasts a replay */
#define NARROW_COST 0.5  /* of one that is met by a hair */
#define NARROW_GAP 0.04  /* and the lead from which that cost is gone */
#define COUNTED_MARKS 10 /* more marks than these do not make it cheaper to move more numbers */
#define LEAST_PROGRESS 0.02

enum {
    BEAM_WIDTH = 4,
    MOST_MOVED = 12,
    MOST_STALLS = 2, /* numbers in a row that bring marks nearer, but meet none */
    HALVINGS = 3,
    THOROUGH_HALVINGS = 12,
    THOROUGH_TRIES = 6000,
    TRIES_AT_FULL_WIDTH = 12000,
    POLISHED_EDITS = 6
};

/* How far a number is moved, in large moves. Every fourth step is tried first, as a probe. */
static const double ladder[] = {0.03, 0.06, 0.1, 0.15, 0.22, 0.3, 0.4, 0.55,
                                0.75, 1,    1.4, 2,    3,    6,   20};

/* The slower search goes on by these. */
static const double far_ladder[] = {100, 1e3, 1e4, 1e5, 1e6};

enum {
    FAR_RUNGS = sizeof far_ladder / sizeof *far_ladder,
    RUNGS = sizeof ladder / sizeof *ladder,
    PROBE_STRIDE = 4,
    FIRST_PROBE = 2
};

typedef struct rated_edit {
    double *values; /* NULL until it is kept */
    double value;   /* of the number that was being moved */
    size_t misses;
    size_t mended; /* marks that it meets, and that the edit which it grew from does not */
    bool has_ties;
    double shortfall; /* grows with the misses, and with how far each is from being met */
    double cost;
    double least_cost; /* to be hoped for, of an edit that grows from it to meet every mark */
    int stalls;
} rated_edit;

typedef struct fewest_search {
    edit_search *search;
    movable_numbers *numbers;
    double needed;         /* how many marked decisions are wrong with no edit */
    deem_array found;      /* of rated_edit */
    size_t thorough_until; /* the count of tries at which the slower search ends; else 0 */
} fewest_search;

/* The best values that a sweep of one number has found: by cost, and by misses and then cost. */
typedef struct sweep {
    fewest_search *owner;
    size_t number;
    const rated_edit *parent;
    rated_edit cheapest, fullest;
} sweep;

static const rated_edit no_edit = {.misses = SIZE_MAX, .shortfall = INFINITY, .cost = INFINITY};

static bool is_better(const rated_edit *a, const rated_edit *b) {
    return a->misses != b->misses ? a->misses < b->misses : a->cost < b->cost;
}

static double cost_of_numbers(const movable_numbers *numbers) {
    double cost = 0;
    for (size_t i = 0; i < numbers->list.count; i++) {
        const movable_number *number = numbers_at(numbers, i);
        double value = numbers->values[i];
        if (value != number->original) {
            cost += NUMBER_COST + DISTANCE_COST * log1p(2 * number_distance(number, value)) +
                    DIGIT_COST * number_fineness(number, value);
        }
    }
    return cost;
}

/* Rates the numbers as they stand by the marks alone, which is quick. The cost is then only that of
   marks that are met narrowly. */
static rated_edit try_marks(const fewest_search *self) {
    const decision_verdict *verdicts = search_try(self->search);
    rated_edit rated = verdicts ? (rated_edit){0} : no_edit;
    for (size_t i = 0; verdicts && i < self->search->marked.columns->count; i++) {
        double gap = (double)verdicts[i].gap;
        rated.misses += !verdicts[i].right;
        rated.mended += verdicts[i].right && !self->search->marked.kept[i].right;
        bool is_tie = verdicts[i].right && gap == 0;
        rated.has_ties |= is_tie;
        rated.cost += is_tie ? TIE_COST : 0;
        rated.shortfall += verdicts[i].right ? 0 : 1 + fmax(gap, 0);
        rated.cost += verdicts[i].right ? NARROW_COST * fmin(fmax(1 + gap / NARROW_GAP, 0), 1) : 0;
    }
    return rated;
}

/* Completes the cost of what was tried last. */
static void add_costs(const fewest_search *self, rated_edit *rated) {
    edit_search *search = self->search;
    double changed = search_count_changes(search);
    double all = (double)search->others.columns->count * search->others_weight + self->needed;
    double share = fmin(1, COUNTED_MARKS / self->needed);
    double met = fmax(self->needed - (double)rated->misses, 0);
    double numbers = cost_of_numbers(self->numbers);
    double for_each_met = log(changed + self->needed);
    rated->cost =
        numbers + share * (rated->cost + fmax(met, 1) * for_each_met +
                           (double)rated->misses * log(all) + MISS_COST * rated->shortfall);
    /* The marks that are left stand for further decisions, and a guess at how many errs low. */
    double growth = log(self->needed / fmax(met, 1)) / 2;
    rated->least_cost =
        numbers + NUMBER_COST + DISTANCE_COST / 2 + share * self->needed * (for_each_met + growth);
}

/* Tries one value, and rates it in full if it has no more misses than `most_misses`. */
static rated_edit try_value(sweep *self, double value, size_t most_misses) {
    numbers_set(self->owner->numbers, self->number, value);
    rated_edit rated = try_marks(self->owner);
    rated.value = value;
    if (rated.misses <= most_misses && rated.shortfall < self->parent->shortfall - LEAST_PROGRESS) {
        add_costs(self->owner, &rated);
        self->cheapest = rated.cost < self->cheapest.cost ? rated : self->cheapest;
        self->fullest = is_better(&rated, &self->fullest) ? rated : self->fullest;
    }
    return rated;
}

/* Seeks the nearest value that has no more misses than `far` has. */
static void narrow_down(sweep *self, double near, double far, size_t misses) {
    for (int i = 0; i < HALVINGS; i++) {
        double value = roundest_between(near + (far - near) / 4, far - (far - near) / 4);
        *(try_value(self, value, misses).misses <= misses ? &far : &near) = value;
    }
}

/* Tries values ever nearer to where a further mark comes to be met. The best may lie just past it,
   before any other mark is lost. */
static void find_turn(sweep *self, double near, double far, size_t mended_near) {
    for (int i = 0; i < THOROUGH_HALVINGS; i++) {
        double value = roundest_between(near + (far - near) / 4, far - (far - near) / 4);
        rated_edit rated = try_value(self, value, self->parent->misses);
        *(rated.mended > mended_near ? &far : &near) = value;
    }
}

static double rung_value(const movable_number *number, double reach) {
    return roundest_between(number_moved(number, number->original, reach * 0.87),
                            number_moved(number, number->original, reach * 1.13));
}

static void sweep_side_thoroughly(sweep *self, int side) {
    const movable_number *number = numbers_at(self->owner->numbers, self->number);
    size_t rungs = number->is_factor ? RUNGS : RUNGS + FAR_RUNGS;
    double before = number->original;
    size_t mended = 0;
    for (size_t i = 0; i < rungs && mended < self->parent->misses; i++) {
        double value = rung_value(number, side * (i < RUNGS ? ladder[i] : far_ladder[i - RUNGS]));
        size_t now = value != before ? try_value(self, value, self->parent->misses).mended : 0;
        if (now > mended) {
            find_turn(self, before, value, mended);
            mended = now;
        }
        before = value;
    }
}

/* Fills in round values for the rungs in one direction. Where the number meets its limit, the rest
   repeat the last. */
static void find_rungs(const movable_number *number, int side, double values[RUNGS]) {
    for (size_t i = 0; i < RUNGS; i++) {
        values[i] = rung_value(number, side * ladder[i]);
    }
}

static void sweep_side(sweep *self, int side) {
    const movable_number *number = numbers_at(self->owner->numbers, self->number);
    const rated_edit *parent = self->parent;
    double values[RUNGS];
    find_rungs(number, side, values);
    rated_edit nearest = *parent;
    size_t last = 0;
    double before = number->original;
    for (size_t i = FIRST_PROBE; i < RUNGS && nearest.misses > 0; i += PROBE_STRIDE) {
        rated_edit probe = values[i] != before ? try_value(self, values[i], 0) : no_edit;
        if (probe.shortfall < nearest.shortfall - LEAST_PROGRESS) {
            nearest = probe;
            last = i + PROBE_STRIDE;
        }
        before = values[i];
    }
    size_t fewest = parent->misses;
    size_t last_gain = RUNGS;
    before = number->original;
    for (size_t i = 0; i < last && i < RUNGS && fewest > 0; before = values[i++]) {
        size_t misses =
            values[i] != before ? try_value(self, values[i], fewest - 1).misses : fewest;
        last_gain = misses < fewest ? i : last_gain;
        fewest = misses < fewest ? misses : fewest;
    }
    if (last_gain < RUNGS) {
        narrow_down(self, last_gain > 0 ? values[last_gain - 1] : number->original,
                    values[last_gain], fewest);
    } else if (last > 0) {
        try_value(self, nearest.value, fewest);
    }
}

/* Makes the edit the one that others are tried against. */
static rated_edit start_from(const fewest_search *self, const double *values) {
    numbers_set_all(self->numbers, values);
    rated_edit rated = try_marks(self);
    if (self->search->model) {
        add_costs(self, &rated);
        scores_keep(&self->search->marked);
        scores_keep(&self->search->others);
    }
    return rated;
}

/* Moves a number that the parent leaves alone. The search has started from the parent. */
static sweep sweep_number(fewest_search *self, const rated_edit *parent, size_t number) {
    sweep swept = {self, number, parent, no_edit, no_edit};
    for (int side = -1; side <= 1; side += 2) {
        if (self->search->tries < self->thorough_until) {
            sweep_side_thoroughly(&swept, side);
        } else {
            sweep_side(&swept, side);
        }
    }
    numbers_set(self->numbers, number, numbers_at(self->numbers, number)->original);
    return swept;
}

static bool moves(const fewest_search *self, const double *values, size_t number) {
    return values[number] != numbers_at(self->numbers, number)->original;
}

/* Whether the first edit moves every number that the second does. */
static bool includes(const fewest_search *self, const double *first, const double *second) {
    bool all = true;
    for (size_t i = 0; all && i < self->numbers->list.count; i++) {
        all = moves(self, first, i) || !moves(self, second, i);
    }
    return all;
}

static void keep(fewest_search *self, const sweep *swept, rated_edit rated) {
    rated.values = numbers_copy_edit(self->numbers, swept->parent->values);
    rated.values[swept->number] = rated.value;
    rated.stalls = rated.misses < swept->parent->misses ? 0 : swept->parent->stalls + 1;
    *(rated_edit *)array_push(&self->found, sizeof rated) = rated;
}

static void grow(fewest_search *self, rated_edit parent) {
    start_from(self, parent.values);
    uint64_t at_fault = scores_options_at_fault(&self->search->marked);
    for (size_t i = 0; i < self->numbers->list.count; i++) {
        if (moves(self, parent.values, i) || !(self->search->reached[i] & at_fault)) {
            continue;
        }
        sweep swept = sweep_number(self, &parent, i);
        if (swept.fullest.misses != SIZE_MAX) {
            keep(self, &swept, swept.fullest);
        }
        if (swept.cheapest.cost < swept.fullest.cost) {
            keep(self, &swept, swept.cheapest);
        }
    }
}

/* Takes each number back in turn, and moves it again only as far as the others leave need for. */
static void polish(fewest_search *self, rated_edit *edit) {
    for (size_t i = 0; i < self->numbers->list.count; i++) {
        if (!moves(self, edit->values, i)) {
            continue;
        }
        double *values = numbers_copy_edit(self->numbers, edit->values);
        values[i] = numbers_at(self->numbers, i)->original;
        rated_edit without = start_from(self, values);
        without.value = values[i];
        rated_edit with = self->search->model && without.misses > 0
                              ? sweep_number(self, &without, i).fullest
                              : no_edit;
        rated_edit best = is_better(&with, &without) ? with : without;
        if (is_better(&best, edit)) {
            values[i] = best.value;
            *edit = best;
            edit->values = values;
        }
    }
}

static rated_edit *found_at(const fewest_search *self, size_t index) {
    return (rated_edit *)self->found.items + index;
}

/* Brings the best of the edits from `first` on to that place, and returns it. */
static rated_edit *bring_forward(const fewest_search *self, size_t first, bool by_cost_alone) {
    rated_edit *best = found_at(self, first);
    for (size_t i = first + 1; i < self->found.count; i++) {
        rated_edit *each = found_at(self, i);
        best = (by_cost_alone ? each->cost < best->cost : is_better(each, best)) ? each : best;
    }
    rated_edit displaced = *found_at(self, first);
    *found_at(self, first) = *best;
    *best = displaced;
    return found_at(self, first);
}

/* Picks the edits to grow, among those found from `first` on. One place goes to the edit that meets
   the most marks, so that the search ends even if that is a costly one. */
static size_t pick_beam(const fewest_search *self, size_t first, rated_edit beam[BEAM_WIDTH]) {
    double to_beat = INFINITY;
    for (size_t i = 0; i < self->found.count; i++) {
        to_beat = found_at(self, i)->misses == 0 ? fmin(to_beat, found_at(self, i)->cost) : to_beat;
    }
    size_t width = self->search->tries < TRIES_AT_FULL_WIDTH ? BEAM_WIDTH : 1;
    size_t count = 0;
    for (size_t i = first; i < self->found.count && count < width; i++) {
        const rated_edit *next = bring_forward(self, i, count > 0);
        bool may_grow =
            next->misses > 0 && next->stalls <= MOST_STALLS && next->least_cost < to_beat;
        for (size_t j = 0; may_grow && j < count; j++) {
            may_grow =
                next->misses != beam[j].misses || !includes(self, next->values, beam[j].values);
        }
        if (may_grow) {
            beam[count++] = *next;
        }
    }
    return count;
}

/* An edit is no other choice if it meets fewer marks, or only adds to a better one. */
static size_t pick_edits(fewest_search *self, const double *edits[MOST_EDITS]) {
    for (size_t i = 0; i < self->found.count && i < POLISHED_EDITS; i++) {
        polish(self, bring_forward(self, i, false));
    }
    size_t count = 0;
    for (size_t i = 0; i < self->found.count && count < MOST_EDITS; i++) {
        const rated_edit *next = bring_forward(self, i, false);
        bool differs = next->misses == found_at(self, 0)->misses;
        for (size_t j = 0; differs && j < count; j++) {
            differs = !includes(self, next->values, edits[j]);
        }
        if (differs) {
            edits[count++] = next->values;
        }
    }
    return count;
}

static void grow_beam(fewest_search *self, rated_edit root) {
    rated_edit beam[BEAM_WIDTH];
    beam[0] = root;
    for (size_t moved = 0, width = 1; moved < MOST_MOVED && width > 0; moved++) {
        size_t first = self->found.count;
        for (size_t i = 0; i < width; i++) {
            grow(self, beam[i]);
        }
        bool is_spent = self->thorough_until > 0 && self->search->tries >= self->thorough_until;
        width = is_spent ? 0 : pick_beam(self, first, beam);
    }
}

size_t search_fewest(edit_search *search, const double *edits[MOST_EDITS]) {
    fewest_search self = {.search = search, .numbers = search->numbers};
    double *unedited = numbers_copy_edit(self.numbers, NULL);
    numbers_set_all(self.numbers, unedited);
    self.needed = (double)try_marks(&self).misses;
    if (self.needed == 0) {
        edits[0] = unedited;
        return 1;
    }
    rated_edit root = start_from(&self, unedited);
    root.values = unedited;
    *(rated_edit *)array_push(&self.found, sizeof root) = root;
    grow_beam(&self, root);
    rated_edit best = *bring_forward(&self, 0, false);
    if (best.misses > 0 || best.has_ties) {
        self.thorough_until = search->tries + THOROUGH_TRIES;
        if (best.misses > 0 && best.values != unedited) {
            grow_beam(&self, best);
        }
        grow_beam(&self, root);
    }
    size_t count = pick_edits(&self, edits);
    deem_array_free(&self.found, &command_allocator, sizeof root);
    return count;
}
