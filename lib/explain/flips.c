/* Which losers and inputs are searched for flips, and how a flip is put into words. */
#include "explain/flips.h"
#include <math.h>

/* Of the losers of one kind, how many are tried for one that a single input could help. */
enum {
    FLIPS_LOSERS_TRIED = 4,
    FLIPS_MOST = 32
};

typedef struct flips_list {
    deem_explanation *explanation;
    const deem_flip **items;
    size_t count;
    bool failed; /* memory ran short */
} flips_list;

/* What was skipped might win in the loser's place, so then no flip can be promised. */
static bool flips_know_everything(const deem_explanation *explanation) {
    for (size_t i = 0; i < explanation->candidates.count; i++) {
        const deem_explained *candidate = deem_explanation_at(explanation, i);
        if (candidate->legality == DEEM_LEGALITY_UNASKED) {
            return false;
        }
        for (uint32_t at = 0; at < candidate->breakdown->input_count; at++) {
            if (deem_raw_is(candidate->raws[at], DEEM_RAW_UNASKED)) {
                return false;
            }
        }
    }
    return true;
}

static bool flips_game_can_change(const deem_explained *owner, const deem_model_input *input) {
    if (input->kind == DEEM_INPUT_CONTEXT) {
        return owner->contender.option->producer != 0;
    }
    return input->kind == DEEM_INPUT_AGENT || input->kind == DEEM_INPUT_GAME;
}

/* The input as the candidate read it, after any default. */
static float flips_origin(const deem_explained *owner, const deem_model_input *input) {
    const deem_breakdown_line *lines = owner->breakdown->lines;
    uint32_t at = 0;
    while (lines[at].input != input) {
        at++;
    }
    return owner->shown.readings[at]->raw;
}

static const char *flips_describe(const deem_flip_question *question,
                                  const deem_winning_interval *interval) {
    deem_text *text = &question->explanation->text;
    const char *input = question->input->text;
    if (question->input->kind == DEEM_INPUT_CONTEXT) {
        input += strlen("context.");
    }
    deem_text_clear(text);
    deem_text_format(text, "%s wins if ", question->loser->shown.label);
    if (!question->subject) {
        deem_text_format(text, "%s is ", input);
    } else if (deem_flip_reaches(question, question->loser)) {
        deem_text_format(text, "its %s is ", input);
    } else {
        deem_text_format(text, "the %s of %s is ", input, question->subject->shown.label);
    }
    deem_winning_interval_write(interval, text);
    return deem_explanation_keep_text(question->explanation);
}

static bool flips_keep(flips_list *list, const deem_flip_question *question,
                       const deem_winning_interval *interval) {
    deem_flip flip = {
        .candidate = &question->loser->shown,
        .input = question->input->text,
        .value = interval->entry.wins,
        .rising = interval->rising,
        .limit = interval->exit.wins,
        .subject = question->subject ? &question->subject->shown : NULL,
        .text = flips_describe(question, interval),
    };
    list->items[list->count] = deem_arena_copy(&list->explanation->arena, &flip, sizeof flip);
    return list->items[list->count++] && flip.text;
}

static bool flips_loser_reads_it(const deem_flip_question *question) {
    return deem_flip_reaches(question, question->loser) &&
           deem_breakdown_reads(question->loser->breakdown, question->input);
}

/* Tries each input of `owner`, which is the loser or the winner. */
static void flips_try_inputs(flips_list *list, const deem_explained *loser,
                             const deem_explained *owner) {
    const deem_breakdown *breakdown = owner->breakdown;
    for (uint32_t i = 0; i < breakdown->input_count && list->count < FLIPS_MOST && !list->failed;
         i++) {
        const deem_model_input *input = breakdown->inputs[i];
        deem_flip_question question = {list->explanation, loser, input,
                                       input->scope == DEEM_SCOPE_AGENT ? NULL : owner};
        float origin = flips_origin(owner, input);
        if (!flips_game_can_change(owner, input) || isnan(origin) ||
            (owner != loser && flips_loser_reads_it(&question))) {
            continue;
        }
        deem_winning_interval interval;
        list->failed = !deem_flip_search(&question, origin, &interval) ||
                       (interval.found && !flips_keep(list, &question, &interval));
    }
}

/* A rank that is a formula may rise with an input, and the running one's may fall. */
static bool flips_could_interrupt(deem_explanation *explanation, const deem_contender *loser) {
    const deem_option *running = deem_decider_running_option(explanation->situation.decider);
    int64_t least_rank = deem_explanation_selection(explanation, NULL, 0).least_rank;
    bool ranks_move = loser->option->rank_formula || (running && running->rank_formula);
    return loser->rank >= least_rank || (ranks_move && least_rank != DEEM_NO_RANK);
}

static bool flips_could_win(deem_explanation *explanation, const deem_explained *candidate) {
    return &candidate->shown != explanation->ranking.winner &&
           candidate->obstacle == DEEM_VERDICT_WON &&
           (candidate->contender.running ||
            flips_could_interrupt(explanation, &candidate->contender));
}

static void flips_try_losers(flips_list *list, bool eligible) {
    const deem_ranking *ranking = &list->explanation->ranking;
    size_t before = list->count;
    size_t tried = 0;
    for (size_t i = 0; i < ranking->count && tried < FLIPS_LOSERS_TRIED && list->count == before;
         i++) {
        const deem_explained *loser = deem_explained_of(ranking->candidates[i]);
        if (loser->shown.eligible != eligible || !flips_could_win(list->explanation, loser)) {
            continue;
        }
        tried++;
        flips_try_inputs(list, loser, loser);
        if (ranking->winner) {
            flips_try_inputs(list, loser, deem_explained_of(ranking->winner));
        }
    }
}

bool deem_explanation_find_flips(deem_explanation *explanation) {
    if (!flips_know_everything(explanation)) {
        return true;
    }
    flips_list list = {.explanation = explanation};
    list.items = deem_arena_zeroed(&explanation->arena, FLIPS_MOST, sizeof(deem_flip *));
    if (!list.items) {
        return false;
    }
    flips_try_losers(&list, true);
    flips_try_losers(&list, false);
    if (list.failed) {
        return false;
    }
    explanation->ranking.flips = list.items;
    explanation->ranking.flip_count = list.count;
    return true;
}
