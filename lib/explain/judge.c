/* Judging an explanation: each candidate's score and readings, the winner, and the verdicts. */
#include "base/heap.h"
#include "explain/explanation.h"

#include <math.h>

void deem_candidate_describe(deem_candidate *candidate, const deem_contender *contender,
                             bool eligible) {
    const deem_option *option = contender->option;
    candidate->option = option->name;
    candidate->blueprint = option->blueprint ? option->blueprint->callbacks.name : NULL;
    candidate->context_id = contender->id;
    candidate->rank = contender->rank;
    candidate->score = contender->score;
    candidate->running = contender->running;
    candidate->eligible = eligible;
    candidate->has_target = option->producer != 0;
}

typedef struct explained_run {
    deem_single single; /* first, so that it can be cast back */
    const deem_explanation *explanation;
    deem_scored scored;
    float score;          /* with its bonus, and 0 rather than NaN */
    deem_verdict verdict; /* why it is not eligible, or DEEM_VERDICT_WON if it is */
} explained_run;

static float read_captured(const deem_single *single, const deem_model_input *input) {
    const deem_explanation *explanation = ((const explained_run *)single)->explanation;
    if (!input->formula) {
        return explanation->raws[input->index];
    }
    deem_value value = deem_explanation_value(explanation, input);
    return deem_value_raw(&value);
}

static deem_verdict verdict_of_run(const deem_single *single, const deem_profile *profile,
                                   float score) {
    if (single->bad) {
        return DEEM_VERDICT_UNSOUND;
    }
    if (single->gated) {
        return DEEM_VERDICT_GATED;
    }
    if (!isnan(score) && !deem_reaches_threshold(profile, score)) {
        return score > 0 ? DEEM_VERDICT_BELOW_THRESHOLD : DEEM_VERDICT_ZERO;
    }
    return single->unasked ? DEEM_VERDICT_SKIPPED : DEEM_VERDICT_WON;
}

static const deem_instance *instance_of_candidate(const deem_situation *situation,
                                                  const deem_explained *candidate) {
    return deem_decider_find_instance(situation->decider, situation->agent->clock,
                                      candidate->contender.option, candidate->contender.id);
}

static explained_run run_explained(deem_explanation *explanation, const deem_explained *candidate,
                                   const deem_model_input *changed, float raw) {
    const deem_situation *situation = &explanation->situation;
    const deem_option *option = candidate->contender.option;
    deem_explanation_load_inputs(explanation, candidate, changed, raw);
    deem_step_values *values = explanation->values.items;
    explained_run run = {.single = {.read = read_captured,
                                    .has_started = candidate->contender.running,
                                    .gates = values + situation->model->consideration_count,
                                    .considerations = values,
                                    .run = ++explanation->runs},
                         .explanation = explanation};
    run.scored =
        deem_single_score(&run.single, &situation->profile->plan->options[option->index].program,
                          instance_of_candidate(situation, candidate), &candidate->claim_key);
    float score = deem_score_times(run.scored.score, candidate->shown.bonus);
    run.score = run.single.bad || isnan(score) ? 0 : score;
    run.verdict = candidate->obstacle != DEEM_VERDICT_WON
                      ? candidate->obstacle
                      : verdict_of_run(&run.single, situation->profile, score);
    return run;
}

bool deem_explanation_rescore(deem_explanation *explanation, const deem_explained *candidate,
                              const deem_model_input *changed, float raw,
                              deem_contender *contender) {
    explained_run run = run_explained(explanation, candidate, changed, raw);
    contender->score = run.score;
    contender->rank = run.scored.rank;
    return run.verdict == DEEM_VERDICT_WON;
}

static bool show_readings(deem_explanation *explanation, deem_explained *candidate,
                          const deem_single *run) {
    deem_arena *arena = &explanation->arena;
    size_t count = candidate->breakdown->line_count;
    deem_reading *readings = deem_arena_zeroed(arena, count, sizeof *readings);
    const deem_reading **list = deem_arena_zeroed(arena, count, sizeof(deem_reading *));
    for (size_t i = 0; readings && list && i < count; i++) {
        const deem_breakdown_line *line = &candidate->breakdown->lines[i];
        readings[i] = deem_breakdown_reading(line);
        list[i] = &readings[i];
        if (!line->gate && !line->consideration) {
            if (!deem_explanation_show_operand(explanation, line->input, &readings[i])) {
                return false;
            }
            continue;
        }
        const deem_step_values *values =
            line->gate ? &run->gates[line->gate - candidate->contender.option->gates]
                       : &run->considerations[line->consideration->index];
        readings[i].raw = values->raw;
        readings[i].x = values->x;
        readings[i].y = values->y;
        readings[i].defaulted = values->defaulted;
        readings[i].skipped = values->skipped;
    }
    candidate->shown.reading_count = count;
    candidate->shown.readings = list;
    return readings && list;
}

static bool judge_candidate(deem_explanation *explanation, deem_explained *candidate) {
    const deem_situation *situation = &explanation->situation;
    deem_contender *contender = &candidate->contender;
    deem_candidate *shown = &candidate->shown;
    contender->claim_id = contender->option->claim_key
                              ? deem_candidate_claim_id(instance_of_candidate(situation, candidate),
                                                        &candidate->claim_key)
                              : contender->id;
    candidate->obstacle = candidate->legality == DEEM_LEGALITY_ILLEGAL
                              ? DEEM_VERDICT_ILLEGAL
                              : deem_find_obstacle(situation->agent, situation->claims,
                                                   situation->refusals, contender);
    shown->bonus = deem_decider_bonus(situation->decider, situation->agent->clock,
                                      contender->option, contender->id);
    explained_run run = run_explained(explanation, candidate, NULL, 0);
    contender->score = run.score;
    contender->rank = run.scored.rank;
    deem_candidate_describe(shown, contender, run.verdict == DEEM_VERDICT_WON);
    shown->verdict = run.verdict;
    shown->combine = deem_breakdown_combine(candidate->breakdown);
    shown->combined = run.scored.combined;
    shown->weight = run.scored.weight;
    return explanation->omits_readings || show_readings(explanation, candidate, &run.single);
}

static bool is_ranked_before(const void *first, const void *second) {
    const deem_explained *a = deem_explained_of(*(const deem_candidate *const *)first);
    const deem_explained *b = deem_explained_of(*(const deem_candidate *const *)second);
    return a->shown.eligible != b->shown.eligible
               ? a->shown.eligible
               : deem_contender_precedes(&a->contender, &b->contender);
}

/* A running instance whose candidate is not produced has no inputs that could be changed. */
static float running_rank_with(deem_explanation *explanation, const deem_model_input *changed,
                               float raw) {
    const deem_option *option = deem_decider_running_option(explanation->situation.decider);
    for (size_t i = 0; option && option->rank_formula && i < explanation->candidates.count; i++) {
        if (deem_explanation_at(explanation, i)->contender.running) {
            explained_run run =
                run_explained(explanation, deem_explanation_at(explanation, i), changed, raw);
            return read_captured(&run.single, option->rank_formula);
        }
    }
    return explanation->situation.running_rank;
}

deem_selection deem_explanation_selection(deem_explanation *explanation,
                                          const deem_model_input *changed, float raw) {
    const deem_situation *situation = &explanation->situation;
    deem_selection selection;
    deem_selection_begin(&selection, situation->profile, DEEM_ANY_RANK, &explanation->listed);
    if (situation->profile == situation->decider->profile) {
        selection.least_rank =
            deem_least_replacing_rank(situation->decider, situation->uninterruptible,
                                      running_rank_with(explanation, changed, raw));
    }
    return selection;
}

/* Of an eligible candidate that has not won. */
static deem_verdict verdict_of_loser(const deem_candidate *loser, const deem_candidate *winner,
                                     bool listed) {
    if (listed) {
        return DEEM_VERDICT_NOT_DRAWN;
    }
    if (!winner || is_ranked_before(&loser, &winner)) {
        return DEEM_VERDICT_HELD_OFF;
    }
    if (loser->rank < winner->rank) {
        return DEEM_VERDICT_LOWER_RANK;
    }
    return loser->score < winner->score ? DEEM_VERDICT_LOWER_SCORE : DEEM_VERDICT_LOST_TIE;
}

static bool judge_selection(deem_explanation *explanation, deem_candidate *const *order) {
    deem_ranking *ranking = &explanation->ranking;
    deem_selection selection = deem_explanation_selection(explanation, NULL, 0);
    for (size_t i = 0; i < ranking->count && order[i]->eligible &&
                       deem_selection_wants(&selection, &deem_explained_of(order[i])->contender);
         i++) {
        if (!deem_selection_take(&selection, explanation->arena.allocator,
                                 &deem_explained_of(order[i])->contender)) {
            return false;
        }
    }
    explanation->random_after = explanation->situation.random;
    const deem_contender *winner = deem_selection_finish(&selection, &explanation->random_after);
    ranking->held = deem_selection_holds(&selection);
    for (size_t i = 0; i < ranking->count && !ranking->winner; i++) {
        const deem_contender *each = &deem_explained_of(order[i])->contender;
        bool wins = winner ? each->option == winner->option && each->row == winner->row
                           : ranking->held && each->running;
        ranking->winner = wins ? order[i] : NULL;
    }
    for (size_t i = 0; i < ranking->count && order[i]->eligible; i++) {
        if (order[i] != ranking->winner) {
            order[i]->verdict = verdict_of_loser(order[i], ranking->winner, i < selection.count);
        }
    }
    return true;
}

bool deem_explanation_judge(deem_explanation *explanation) {
    size_t count = explanation->candidates.count;
    deem_candidate **order =
        deem_arena_zeroed(&explanation->arena, count, sizeof(deem_candidate *));
    if (!order) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        order[i] = &deem_explanation_at(explanation, i)->shown;
        if (!judge_candidate(explanation, deem_explanation_at(explanation, i))) {
            return false;
        }
    }
    deem_sort(order, count, sizeof(deem_candidate *), is_ranked_before);
    explanation->ranking = (deem_ranking){.agent = explanation->situation.agent->handle,
                                          .profile = explanation->situation.profile->name,
                                          .count = count,
                                          .candidates = (const deem_candidate *const *)order};
    return judge_selection(explanation, order);
}
