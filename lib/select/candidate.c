/* Learning about single candidates of a block, where whole columns would not do. */
#include "select/thinker.h"

deem_legality deem_block_legality(deem_block *block, const deem_option *option, size_t who,
                                  uint32_t row, bool ask) {
    if (!option->has_is_legal) {
        return DEEM_LEGALITY_LEGAL;
    }
    deem_option_rows *candidates = &block->options[option->index];
    if (!candidates->legality) {
        size_t count = deem_block_row_count(block, candidates->rows);
        candidates->legality = deem_block_take(block, count);
        if (!candidates->legality) {
            return DEEM_LEGALITY_UNASKED;
        }
        memset(candidates->legality, DEEM_LEGALITY_UNASKED, count);
    }
    if (ask && candidates->legality[row] == DEEM_LEGALITY_UNASKED) {
        const deem_blueprint *blueprint = &option->blueprint->callbacks;
        deem_frame *frame = deem_block_frame(block, candidates->rows, who, row);
        frame->call.user = blueprint->user;
        candidates->legality[row] = DEEM_CALL_GAME(blueprint->is_legal(&frame->call))
                                        ? DEEM_LEGALITY_LEGAL
                                        : DEEM_LEGALITY_ILLEGAL;
    }
    return (deem_legality)candidates->legality[row];
}

deem_legality deem_review_suspended(deem_block *block, size_t who, const deem_instance *suspended) {
    const deem_option *option = suspended->option;
    uint32_t row = deem_rows_find(block->options[option->index].rows, who, suspended->context_id);
    return row == DEEM_NO_ROW ? DEEM_LEGALITY_UNASKED
                              : deem_block_legality(block, option, who, row, true);
}

void deem_work_out_terms(deem_block *block, size_t who, deem_contender *candidate) {
    const deem_option *option = candidate->option;
    const deem_instance *instance = deem_block_instance(block, option, who, candidate->row);
    if (option->rank_formula) {
        (void)deem_rank_of(
            deem_block_value(block, option, who, candidate->row, option->rank_formula, false),
            &candidate->rank);
    }
    candidate->rank = deem_committed_rank(instance, candidate->rank);
    if (option->claim_key) {
        deem_value key = deem_block_claim_key(block, option, who, candidate->row);
        candidate->claim_id = deem_candidate_claim_id(instance, &key);
    }
}

uint32_t deem_next_committed_row(const deem_block *block, size_t who, const deem_instance **each) {
    const deem_decider *decider = deem_block_decider(block, who);
    while (decider->profile == block->profile &&
           (*each = deem_decider_next_instance(decider, *each)) != NULL) {
        const deem_option *option = (*each)->outdated ? NULL : (*each)->option;
        uint32_t row = option && option->commit ? deem_rows_find(block->options[option->index].rows,
                                                                 who, (*each)->context_id)
                                                : DEEM_NO_ROW;
        if (row != DEEM_NO_ROW && deem_block_instance(block, option, who, row) == *each) {
            return row;
        }
    }
    return DEEM_NO_ROW;
}

typedef struct row_run {
    deem_single single; /* first, so that it can be cast back */
    deem_block *block;
    const deem_option *option;
    size_t who;
    uint32_t row;
} row_run;

static float read_without_asking(const deem_single *single, const deem_model_input *input) {
    const row_run *run = (const row_run *)single;
    return deem_block_value(run->block, run->option, run->who, run->row, input, false);
}

static inline void begin_row_run(row_run *run, deem_block *block, const deem_option *option,
                                 size_t who, uint32_t row) {
    bool running = row == deem_block_running_row(block, option, who);
    run->single =
        (deem_single){.read = read_without_asking, .has_started = running, .optimistic = true};
    run->block = block;
    run->option = option;
    run->who = who;
    run->row = row;
}

/* Returns whether the candidate may still be eligible. */
static inline bool end_row_run(const row_run *run, const deem_model_input **unasked) {
    if (run->single.bad) {
        deem_block_note_bad_input(run->block, run->who, run->option, run->single.bad,
                                  run->single.bad_raw);
    }
    *unasked = run->single.unasked;
    return !run->single.gated && !run->single.bad;
}

static bool may_pass_gates(deem_block *block, const deem_contender *candidate, size_t who,
                           const deem_model_input **unasked) {
    row_run run;
    begin_row_run(&run, block, candidate->option, who, candidate->row);
    run.single.has_started |= candidate->committed;
    deem_single_pass_gates(&run.single, candidate->option);
    return end_row_run(&run, unasked);
}

float deem_score_row(deem_block *block, const deem_option *option, size_t who, uint32_t row,
                     const deem_model_input **unasked) {
    row_run run;
    begin_row_run(&run, block, option, who, row);
    deem_value key =
        option->claim_key ? deem_block_claim_key(block, option, who, row) : (deem_value){0};
    deem_scored scored = deem_single_score(
        &run.single, &block->profile->plan->options[option->index].program,
        option->commit ? deem_block_instance(block, option, who, row) : NULL, &key);
    return end_row_run(&run, unasked) ? scored.score : 0;
}

/* The most that a candidate of a costly option can score, by what has been asked so far. */
static float bound_score(deem_block *block, size_t who, const deem_contender *candidate,
                         const deem_model_input **unasked) {
    const deem_option *option = candidate->option;
    const deem_model_input *sole = block->profile->plan->options[option->index].sole_costly_input;
    if (sole && deem_raw_is(deem_block_value(block, option, who, candidate->row, sole, false),
                            DEEM_RAW_UNASKED)) {
        *unasked = sole;
        return candidate->score;
    }
    if (!option->group || !option->group->costly) {
        return may_pass_gates(block, candidate, who, unasked) ? candidate->score : 0;
    }
    return deem_score_times(deem_score_row(block, option, who, candidate->row, unasked),
                            deem_decider_bonus(deem_block_decider(block, who),
                                               block->agents[who]->clock, option, candidate->id));
}

/* What others have asked is used first, then is_legal, which spares a ray cast at a dead target. */
float deem_settle_score(deem_thinker *thinker, size_t who, const deem_contender *candidate) {
    deem_block *block = &thinker->block;
    const deem_option *option = candidate->option;
    const deem_model_input *unasked = NULL;
    float score = option->costly ? bound_score(block, who, candidate, &unasked) : candidate->score;
    if (score != candidate->score) {
        return score;
    }
    if (deem_block_legality(block, option, who, candidate->row, true) != DEEM_LEGALITY_LEGAL) {
        return 0;
    }
    while (unasked && score == candidate->score) {
        (void)deem_block_value(block, option, who, candidate->row, unasked, true);
        deem_note_lookahead_problems(block, who);
        unasked = NULL;
        score = block->out_of_memory ? 0 : bound_score(block, who, candidate, &unasked);
    }
    if (!unasked) {
        thinker->settled = *candidate;
    }
    return score;
}
