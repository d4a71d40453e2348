#include "explain/flips.h"
#include "explain/judge.h"
#include "explain/search.h"
#include <math.h>

/* Of the losers of one kind, how many are tried for one that a single input could help. */
enum {
    FLIPS_LOSERS_TRIED = 4,
    FLIPS_MOST = 32
};

typedef struct flips_list {
    deem_facts *facts;
    const deem_flip **items;
    size_t count;
    bool failed; /* memory ran short */
} flips_list;

/* What was skipped might win in the loser's place, so then no flip can be promised. */
static bool flips_know_everything(const deem_facts *facts) {
    for (size_t i = 0; i < facts->candidates.count; i++) {
        const deem_fact *fact = deem_facts_at(facts, i);
        if (fact->legality == DEEM_LEGALITY_UNASKED) {
            return false;
        }
        for (uint32_t slot = 0; slot < fact->outline->read_count; slot++) {
            if (deem_raw_is(fact->raws[slot], DEEM_RAW_UNASKED)) {
                return false;
            }
        }
    }
    return true;
}

static bool flips_game_can_change(const deem_fact *owner, const deem_model_input *read) {
    if (read->kind == DEEM_INPUT_CONTEXT) {
        return owner->contender.option->producer != 0;
    }
    return read->kind == DEEM_INPUT_AGENT || read->kind == DEEM_INPUT_GAME;
}

/* The input as the candidate read it, after any default. */
static float flips_origin(const deem_fact *owner, uint32_t slot) {
    const deem_outline_line *lines = owner->outline->lines;
    uint32_t at = 0;
    while (!lines[at].operand || lines[at].slot != slot) {
        at++;
    }
    return owner->shown.readings[at]->raw;
}

static const char *flips_describe(const deem_trial *trial, const deem_stretch *stretch) {
    deem_text *text = &trial->facts->text;
    const char *input = trial->read->text;
    if (trial->read->kind == DEEM_INPUT_CONTEXT) {
        input += strlen("context.");
    }
    deem_text_clear(text);
    deem_text_format(text, "%s wins if ", trial->loser->shown.label);
    if (!trial->subject) {
        deem_text_format(text, "%s is ", input);
    } else if (deem_trial_reaches(trial, trial->loser)) {
        deem_text_format(text, "its %s is ", input);
    } else {
        deem_text_format(text, "the %s of %s is ", input, trial->subject->shown.label);
    }
    deem_stretch_write(stretch, text);
    return deem_facts_keep_text(trial->facts);
}

static bool flips_keep(flips_list *list, const deem_trial *trial, const deem_stretch *stretch) {
    deem_flip flip = {
        .candidate = &trial->loser->shown,
        .input = trial->read->text,
        .value = stretch->entry.wins,
        .rising = stretch->rising,
        .limit = stretch->exit.wins,
        .subject = trial->subject ? &trial->subject->shown : NULL,
        .text = flips_describe(trial, stretch),
    };
    list->items[list->count] = deem_arena_copy(&list->facts->arena, &flip, sizeof flip);
    return list->items[list->count++] && flip.text;
}

static bool flips_loser_reads_it(const deem_trial *trial) {
    const deem_outline *outline = trial->loser->outline;
    return deem_trial_reaches(trial, trial->loser) &&
           deem_outline_slot(outline, trial->read) < outline->read_count;
}

/* Tries each input of `owner`, which is the loser or the winner. */
static void flips_try_inputs(flips_list *list, const deem_fact *loser, const deem_fact *owner) {
    const deem_outline *outline = owner->outline;
    for (uint32_t i = 0; i < outline->read_count && list->count < FLIPS_MOST && !list->failed;
         i++) {
        const deem_model_input *read = outline->reads[i];
        deem_trial trial = {list->facts, loser, read, deem_input_is_of_agent(read) ? NULL : owner};
        float origin = flips_origin(owner, i);
        if (!flips_game_can_change(owner, read) || isnan(origin) ||
            (owner != loser && flips_loser_reads_it(&trial))) {
            continue;
        }
        deem_stretch stretch;
        list->failed = !deem_search(&trial, origin, &stretch) ||
                       (stretch.found && !flips_keep(list, &trial, &stretch));
    }
}

static bool flips_could_win(const deem_facts *facts, const deem_fact *fact) {
    return &fact->shown != facts->ranking.winner && fact->obstacle == DEEM_VERDICT_WON &&
           (fact->contender.running ||
            deem_judge_may_compete(&facts->situation, fact->contender.option));
}

static void flips_try_losers(flips_list *list, bool eligible) {
    const deem_ranking *ranking = &list->facts->ranking;
    size_t before = list->count;
    size_t tried = 0;
    for (size_t i = 0; i < ranking->count && tried < FLIPS_LOSERS_TRIED && list->count == before;
         i++) {
        const deem_fact *loser = deem_fact_of(ranking->candidates[i]);
        if (loser->shown.eligible != eligible || !flips_could_win(list->facts, loser)) {
            continue;
        }
        tried++;
        flips_try_inputs(list, loser, loser);
        if (ranking->winner) {
            flips_try_inputs(list, loser, deem_fact_of(ranking->winner));
        }
    }
}

bool deem_flips_find(deem_facts *facts) {
    if (!flips_know_everything(facts)) {
        return true;
    }
    flips_list list = {.facts = facts};
    list.items = deem_arena_zeroed(&facts->arena, FLIPS_MOST, sizeof(deem_flip *));
    if (!list.items) {
        return false;
    }
    flips_try_losers(&list, true);
    flips_try_losers(&list, false);
    if (list.failed) {
        return false;
    }
    facts->ranking.flips = list.items;
    facts->ranking.flip_count = list.count;
    return true;
}
