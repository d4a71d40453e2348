/* The part of scoring an option that the kernels cannot do, and that goes row by row: finding the
   input that made a score unsound, and applying a weight, rank or claim_key that is a formula. */
#include "score/program.h"

#include <math.h>

static void note_bad_operand(deem_block *block, const deem_option *option,
                             const deem_operand *operand, bool only_to_start) {
    if (operand->input->costly || deem_bad_input_is_logged(block->world, option, operand->input)) {
        return;
    }
    const uint32_t *starts = deem_block_rows(block, option)->starts;
    const float *column = deem_block_column(block, option, operand->input);
    for (size_t who = 0; column && who < block->count; who++) {
        uint32_t exempt = only_to_start ? deem_block_running_row(block, option, who) : DEEM_NO_ROW;
        for (uint32_t row = starts[who]; row < starts[who + 1]; row++) {
            float raw = deem_operand_apply(operand, column[row]);
            if (isnan(raw) && row != exempt) {
                deem_block_note_bad_input(block, who, option, operand->input, raw);
                break;
            }
        }
    }
}

static void note_bad_steps(deem_block *block, const deem_option *option, deem_score_steps steps) {
    for (uint32_t i = 0; i < steps.count; i++) {
        if (steps.first[i].called) {
            note_bad_steps(block, option, *steps.first[i].called);
        } else if (steps.first[i].kind == DEEM_SCORE_RESPOND) {
            note_bad_operand(block, option, &steps.first[i].consideration->operand, false);
        }
    }
}

void deem_note_bad_operands(deem_block *block, const deem_program *program) {
    const deem_option *option = program->option;
    for (uint32_t i = 0; i < option->gate_count; i++) {
        note_bad_operand(block, option, &option->gates[i].operand, option->gates[i].only_to_start);
    }
    note_bad_steps(block, option, program->steps);
}

deem_value deem_block_claim_key(deem_block *block, const deem_option *option, size_t who,
                                uint32_t row) {
    deem_input_subject subject = {
        .agent = block->agents[who],
        .option = option,
        .frame = deem_block_frame(block, block->options[option->index].rows, who, row)};
    return deem_input_value(option->claim_key, &subject);
}

/* The columns of an option's own formulas, or NULL where it has none. */
typedef struct own_formulas {
    const float *weights; /* by row */
    const float *ranks;   /* by agent */
} own_formulas;

/* What a row's score is yet to be multiplied by, which is 0 if one of the formulas is unsound. */
static float weigh_by_formulas(deem_block *block, const deem_option *option, own_formulas formulas,
                               size_t who, uint32_t row) {
    float weight = formulas.weights ? formulas.weights[row] : 1;
    deem_value key = option->claim_key ? deem_block_claim_key(block, option, who, row)
                                       : (deem_value){.type = DEEM_TYPE_ID};
    int32_t rank;
    uint64_t id;
    if (!deem_is_weight(weight)) {
        deem_block_note_bad_input(block, who, option, option->weight_formula, weight);
    } else if (formulas.ranks && !deem_rank_of(formulas.ranks[who], &rank)) {
        deem_block_note_bad_input(block, who, option, option->rank_formula, formulas.ranks[who]);
    } else if (!deem_claim_id_of(&key, &id)) {
        deem_block_note_bad_input(block, who, option, option->claim_key, deem_value_raw(&key));
    } else {
        return weight;
    }
    return 0;
}

void deem_finish_by_rows(deem_block *block, const deem_option *option,
                         const deem_listed_agents *agents) {
    own_formulas formulas = {
        option->weight_formula ? deem_block_column(block, option, option->weight_formula) : NULL,
        option->rank_formula ? deem_block_column(block, NULL, option->rank_formula) : NULL};
    float *scores = block->options[option->index].scores;
    for (size_t i = 0; !block->out_of_memory && i < agents->count; i++) {
        size_t who = agents->whos[i];
        float peak = 0;
        for (uint32_t row = agents->starts[who]; row < agents->starts[who + 1]; row++) {
            float weight = weigh_by_formulas(block, option, formulas, who, row);
            scores[row] = isnan(scores[row]) ? 0 : deem_product_apply(scores[row], weight);
            peak = scores[row] > peak ? scores[row] : peak;
        }
        deem_block_peaks(block, option->index)[who] = peak;
    }
}
