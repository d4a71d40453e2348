/* The search for one flip, which selects again for each value that it tries. */
#include "base/heap.h"
#include "explain/flips.h"
#include "model/formula.h"
#include <float.h>
#include <math.h>

/* Curves need not be monotone, so each range is stepped through before an edge is closed in on.
   Where very many ranges differ, the later ones get fewer steps. */
enum {
    SEARCH_FINE_STEPS = 128,
    SEARCH_COARSE_STEPS = 4,
    SEARCH_FINE_PROBES = 4096,
    SEARCH_OCTAVE = 1 << 23, /* how many floats lie between a number and its double */
    SEARCH_SUBNORMALS = 0x7fffff,
    SEARCH_LAST_RANKS = INT32_MAX - 1024 /* from here on, a rank is a few floats from its limit */
};

/* Gives a candidate as it stands after the change, and returns whether it is then eligible. */
static bool contends_at(const deem_flip_question *question, const deem_explained *candidate,
                        float raw, deem_contender *contender) {
    *contender = candidate->contender;
    if (candidate->obstacle != DEEM_VERDICT_WON || !deem_flip_reaches(question, candidate) ||
        !deem_breakdown_reads(candidate->breakdown, question->input)) {
        return candidate->shown.eligible;
    }
    return deem_explanation_rescore(question->explanation, candidate, question->input, raw,
                                    contender);
}

/* Whether the loser is certain to win with this raw input, whatever is drawn. The explanation's
   `rivals` and `listed` have room for every candidate. */
static bool loser_wins_at(const deem_flip_question *question, float raw) {
    deem_explanation *explanation = question->explanation;
    deem_selection selection = deem_explanation_selection(explanation, question->input, raw);
    deem_contender *rivals = explanation->rivals.items;
    deem_contender loser;
    bool is_eligible = contends_at(question, question->loser, raw, &loser);
    if (!is_eligible && !loser.running) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < explanation->ranking.count; i++) {
        const deem_explained *each = deem_explained_of(explanation->ranking.candidates[i]);
        count += contends_at(question, each, raw, &rivals[count]);
        /* The likeliest rivals come first, so a value at which the loser still loses most often
         * ends here. */
        if (count > 0 && !loser.running && deem_contender_precedes(&rivals[count - 1], &loser)) {
            return false;
        }
    }
    deem_heap_build(rivals, count, sizeof *rivals, deem_contender_precedes);
    while (count > 0 && deem_selection_wants(&selection, rivals) &&
           deem_selection_take(&selection, explanation->arena.allocator, rivals)) {
        rivals[0] = rivals[--count];
        deem_heap_sink(rivals, count, sizeof *rivals, 0, deem_contender_precedes);
    }
    if (selection.count == 0) {
        return loser.running && deem_selection_holds(&selection);
    }
    return !deem_selection_draws(&selection) && selection.winner.option == loser.option &&
           selection.winner.row == loser.row;
}

/* Floats as consecutive integers, leaving out the subnormal ones, which count as 0. */
static int64_t search_ordinal(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    int64_t size = (int64_t)(bits & 0x7fffffff) - SEARCH_SUBNORMALS;
    if (size <= 0) {
        return 0;
    }
    return bits >> 31 ? -size : size;
}

static float search_value(int64_t ordinal) {
    if (ordinal == 0) {
        return 0;
    }
    uint32_t bits = (uint32_t)((ordinal < 0 ? -ordinal : ordinal) + SEARCH_SUBNORMALS);
    float size;
    memcpy(&size, &bits, sizeof size);
    return ordinal < 0 ? -size : size;
}

static bool search_add(deem_explanation *explanation, float value) {
    float *probe =
        deem_array_push(&explanation->probes, explanation->arena.allocator, sizeof *probe);
    if (probe) {
        *probe = value;
    }
    return probe != NULL;
}

static bool search_add_around(deem_explanation *explanation, float value) {
    if (fabsf(value) >= FLT_MAX) {
        return true;
    }
    int64_t at = search_ordinal(value);
    return search_add(explanation, search_value(at - 1)) &&
           search_add(explanation, search_value(at)) &&
           search_add(explanation, search_value(at + 1));
}

static bool search_add_gate(deem_explanation *explanation, const deem_bounds *bounds) {
    if (bounds->nonzero) {
        return search_add_around(explanation, 0);
    }
    return search_add_around(explanation, bounds->at_least) &&
           search_add_around(explanation, bounds->at_most);
}

static bool search_add_range(deem_explanation *explanation, deem_range range) {
    int steps =
        explanation->probes.count < SEARCH_FINE_PROBES ? SEARCH_FINE_STEPS : SEARCH_COARSE_STEPS;
    double width = (double)range.high - (double)range.low;
    for (int step = 0; step < steps; step++) {
        if (!search_add(explanation, (float)((double)range.low + width * step / steps))) {
            return false;
        }
    }
    return search_add(explanation, range.high);
}

/* A formula may turn at any of its numbers, or where the input meets another operand. */
static bool search_add_line(const deem_flip_question *question, const deem_breakdown_line *line) {
    deem_explanation *explanation = question->explanation;
    if (line->input == question->input && line->gate) {
        return search_add_gate(explanation, &line->gate->bounds);
    }
    if (line->input == question->input && line->consideration) {
        return search_add_range(explanation, line->consideration->range);
    }
    const deem_formula *formula = line->input ? line->input->formula : NULL;
    bool sound = true;
    for (uint32_t i = 0; question->input->is_operand && formula && i < formula->literal_count &&
                         explanation->probes.count < SEARCH_FINE_PROBES;
         i++) {
        float literal = formula->steps[formula->literals[i].step].number;
        sound &=
            search_add_around(explanation, literal) && search_add_around(explanation, -literal);
    }
    return sound;
}

static bool search_add_option(const deem_flip_question *question, const deem_explained *candidate) {
    const deem_breakdown *breakdown = candidate->breakdown;
    bool sound = true;
    for (uint32_t i = 0; sound && i < breakdown->line_count; i++) {
        sound = search_add_line(question, &breakdown->lines[i]);
    }
    for (uint32_t i = 0; sound && question->input->is_operand && i < breakdown->input_count; i++) {
        if (breakdown->inputs[i]->is_operand && !isnan(candidate->raws[i]) &&
            question->explanation->probes.count < SEARCH_FINE_PROBES) {
            sound = search_add_around(question->explanation, candidate->raws[i]);
        }
    }
    return sound;
}

/* An operand has no range of its own. So it is stepped through evenly near its value, and then by
   ratios, which are fine for the sizes that games use and coarse out to the largest float. */
static bool search_add_operand(deem_explanation *explanation, float origin) {
    float reach = fabsf(origin) > 1 ? fabsf(origin) : 1;
    bool sound = search_add_around(explanation, 0) &&
                 (reach > FLT_MAX / 2 ||
                  search_add_range(explanation, (deem_range){origin - reach, origin + reach}));
    int64_t last = search_ordinal(FLT_MAX);
    for (int64_t at = search_ordinal(0x1p-100F); sound && at <= last + 1;) {
        float size = search_value(at < last ? at : last);
        sound = search_add(explanation, size) && search_add(explanation, -size);
        at += size >= 0x1p-4F && size < 0x1p16F ? SEARCH_OCTAVE / 4 : SEARCH_OCTAVE * 4;
    }
    return sound;
}

static bool search_is_lower(const void *a, const void *b) {
    return *(const float *)a < *(const float *)b;
}

/* Lists, in rising order, the values at which the order of the candidates may change. It does not
   change beyond the first or the last. */
static bool search_list_probes(const deem_flip_question *question, float origin) {
    deem_explanation *explanation = question->explanation;
    const deem_breakdown *last = question->loser->breakdown;
    explanation->probes.count = 0;
    bool sound = (!question->input->is_operand || search_add_operand(explanation, origin)) &&
                 search_add_option(question, question->loser);
    for (size_t i = 0; sound && i < explanation->candidates.count; i++) {
        const deem_explained *candidate = deem_explanation_at(explanation, i);
        if (candidate->breakdown != last && deem_flip_reaches(question, candidate)) {
            last = candidate->breakdown;
            sound = last == question->loser->breakdown || search_add_option(question, candidate);
        }
    }
    deem_sort(explanation->probes.items, explanation->probes.count, sizeof(float), search_is_lower);
    return sound;
}

static deem_edge search_edge(const deem_flip_question *question, float wins, float loses) {
    int64_t won = search_ordinal(wins);
    int64_t lost = search_ordinal(loses);
    while (won - lost > 1 || lost - won > 1) {
        int64_t middle = lost + (won - lost) / 2;
        if (loser_wins_at(question, search_value(middle))) {
            won = middle;
        } else {
            lost = middle;
        }
    }
    return (deem_edge){search_value(won), search_value(lost)};
}

static bool loser_runs_out_of_ranks(const deem_flip_question *question, deem_edge exit) {
    deem_contender loser;
    return question->loser->contender.option->rank_formula &&
           !contends_at(question, question->loser, exit.loses, &loser) &&
           contends_at(question, question->loser, exit.wins, &loser) &&
           (loser.rank >= SEARCH_LAST_RANKS || loser.rank <= -SEARCH_LAST_RANKS);
}

static deem_winning_interval search_one_way(const deem_flip_question *question, float origin,
                                            bool rising) {
    const float *probes = question->explanation->probes.items;
    size_t count = question->explanation->probes.count;
    float end = rising ? INFINITY : -INFINITY;
    deem_winning_interval interval = {.rising = rising, .exit = {end, end}};
    float last = origin;
    for (size_t i = 0; i < count; i++) {
        float probe = probes[rising ? i : count - 1 - i];
        if (rising ? probe <= last : probe >= last) {
            continue;
        }
        bool wins = loser_wins_at(question, probe);
        if (wins && !interval.found) {
            interval.found = true;
            interval.entry = search_edge(question, probe, last);
        } else if (!wins && interval.found) {
            interval.exit = search_edge(question, last, probe);
            interval.ends_with_ranks = loser_runs_out_of_ranks(question, interval.exit);
            break;
        }
        last = probe;
    }
    return interval;
}

bool deem_flip_search(const deem_flip_question *question, float origin,
                      deem_winning_interval *interval) {
    deem_explanation *explanation = question->explanation;
    const deem_allocator *allocator = explanation->arena.allocator;
    size_t count = explanation->candidates.count;
    *interval = (deem_winning_interval){0};
    if (!deem_array_reserve(&explanation->rivals, allocator, count, sizeof(deem_contender)) ||
        !deem_array_reserve(&explanation->listed, allocator, count, sizeof(deem_contender))) {
        return false;
    }
    /* A missing input can read as several defaults, so that giving it any one of them decides. */
    if (loser_wins_at(question, origin)) {
        return true;
    }
    if (!search_list_probes(question, origin)) {
        return false;
    }
    deem_winning_interval up = search_one_way(question, origin, true);
    deem_winning_interval down = search_one_way(question, origin, false);
    bool nearer = (double)origin - (double)down.entry.wins < (double)up.entry.wins - (double)origin;
    *interval = !up.found || (down.found && nearer) ? down : up;
    return true;
}
