/* Scores an agent that thinks alone, with its considerations side by side in the lanes. */
#include "think/block.h"

#include <math.h>

static void read_lone_operands(deem_thinker *thinker, const deem_lone_plan *lone, float *raws) {
    const deem_blackboard *board = &thinker->minds[0]->board;
    deem_frame *frame = deem_block_frame(thinker, &thinker->agent_sheet, 0, 0);
    for (uint32_t i = 0; i < lone->operand_count; i++) {
        const deem_model_input *read = lone->operands[i].read;
        float raw = deem_raw_marked(DEEM_RAW_MISSING);
        if (read->kind == DEEM_INPUT_AGENT) {
            raw = deem_board_raw_near(board, read->key, &thinker->lone_guesses[i]);
        } else if (read->kind == DEEM_INPUT_GAME) {
            raw = deem_frame_ask(frame, read->input);
        }
        raws[i] = deem_operand_apply(&lone->operands[i], raw);
    }
}

static void respond_in_bank(const deem_thinker *thinker, const deem_lone_plan *lone,
                            const float *raws, float *y) {
    for (size_t first = 0; first < lone->width; first += DEEM_LANES) {
        DEEM_UNROLL_LANES
        for (size_t lane = 0; lane < DEEM_LANES; lane++) {
            y[first + lane] = raws[lone->slot_operands[first + lane]];
        }
    }
    if (lone->bank) {
        thinker->world->kernels->respond_bank(lone->bank, y, y);
    }
}

static float pass_lone_gates(const deem_thinker *thinker, const deem_lone_option *packed,
                             const float *raws, float score) {
    const deem_option *option = packed->option;
    for (uint32_t i = 0; i < option->gate_count; i++) {
        const deem_gate *gate = &option->gates[i];
        float raw = raws[packed->gate_operands[i]];
        if (gate->only_to_start && thinker->running_options[0] == option) {
            continue;
        }
        if (isnan(raw) || isnan(score)) {
            return NAN;
        }
        score = deem_bounds_pass(&gate->bounds, raw) ? score : 0;
    }
    return score;
}

static DEEM_NOINLINE float score_lone_option(const deem_thinker *thinker,
                                             const deem_lone_option *packed, const float *raws,
                                             const float *y) {
    float score =
        packed->folds ? deem_folds_apply(packed->folds, y, packed->slots, packed->member_count) : 1;
    return deem_score_scale(pass_lone_gates(thinker, packed, raws, score), packed->option->weight);
}

bool deem_block_score_bank(deem_thinker *thinker) {
    const deem_lone_plan *lone = &thinker->profile->plan->lone;
    uint32_t option_count = thinker->profile->option_count;
    float *y = deem_block_take(
        thinker, (lone->width + lone->operand_count + option_count + DEEM_LANES) * sizeof(float));
    if (!y) {
        return false;
    }
    float *raws = y + lone->width;
    float *scores = raws + lone->operand_count;
    read_lone_operands(thinker, lone, raws);
    respond_in_bank(thinker, lone, raws, y);
    deem_option_columns *columns = thinker->options;
    bool all_scored = lone->option_count == option_count;
    for (const deem_lone_option *packed = lone->options, *end = packed + lone->option_count;
         packed < end; packed++) {
        float score = packed->is_bare_product
                          ? deem_product_apply(y, packed->slots, packed->member_count)
                          : score_lone_option(thinker, packed, raws, y);
        /* An unsound option is left to the columns, which find out which input is at fault. */
        if (DEEM_UNLIKELY(isnan(score))) {
            all_scored = false;
            continue;
        }
        uint32_t index = packed->option->index;
        scores[index] = score;
        columns[index].scores = &scores[index];
    }
    thinker->lone_scores = all_scored ? scores : NULL;
    return all_scored;
}
