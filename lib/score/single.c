/* The evaluator that runs a program for a single candidate. */
#include "score/program.h"

#include <math.h>

/* Rounding can make a combination fall by a hair as a member rises. This margin is far wider. */
#define BOUND_MARGIN 1.001F

float deem_group_bound(const deem_consideration *group, float total, bool nested) {
    if (isnan(total) || deem_total_is_bound(group, nested)) {
        return total;
    }
    if (group->curve) {
        return 1;
    }
    return total * BOUND_MARGIN < 1 ? total * BOUND_MARGIN : 1;
}

static inline deem_step_values read_single_operand(const deem_single *single,
                                                   const deem_operand *operand) {
    float raw = single->read(single, operand->input);
    return (deem_step_values){.raw = deem_operand_apply(operand, raw),
                              .defaulted = deem_operand_is_defaulted(operand, raw),
                              .skipped = deem_raw_is(raw, DEEM_RAW_UNASKED),
                              .run = single->run};
}

static inline void note_if_no_number(deem_single *single, const deem_operand *operand,
                                     const deem_step_values *values) {
    if (values->skipped) {
        single->unasked = single->unasked_count++ > 0 ? single->unasked : operand->input;
    } else if (isnan(values->raw) && !single->bad) {
        single->bad = operand->input;
        single->bad_raw = values->raw;
    }
}

void deem_single_pass_gates(deem_single *single, const deem_option *option) {
    for (uint32_t i = 0; i < option->gate_count; i++) {
        const deem_gate *gate = &option->gates[i];
        deem_step_values values = read_single_operand(single, &gate->operand);
        bool passes = (gate->only_to_start && single->has_started) ||
                      deem_bounds_pass(&gate->bounds, values.raw);
        if (!passes) {
            note_if_no_number(single, &gate->operand, &values);
            single->gated |= !isnan(values.raw);
        }
        if (single->gates) {
            values.x = values.raw;
            values.y = passes ? 1 : 0;
            single->gates[i] = values;
        }
    }
}

static float keep_step_values(const deem_single *single, const deem_consideration *consideration,
                              deem_step_values values) {
    if (single->considerations) {
        single->considerations[consideration->index] = values;
    }
    return values.y;
}

static float respond_singly(deem_single *single, const deem_consideration *consideration) {
    deem_step_values values = read_single_operand(single, &consideration->operand);
    note_if_no_number(single, &consideration->operand, &values);
    if (values.skipped && single->optimistic) {
        return 1;
    }
    values.x = deem_range_apply(consideration->range, values.raw);
    values.y = deem_curve_apply(consideration->curve, values.x);
    return keep_step_values(single, consideration, values);
}

static float score_single_group(deem_single *single, const deem_consideration *group,
                                const deem_score_step **next, const deem_score_step *end,
                                bool nested);

static float call_singly(deem_single *single, const deem_score_step *step) {
    const deem_step_values *known =
        single->considerations ? &single->considerations[step->consideration->index] : NULL;
    if (known && known->run == single->run) {
        return known->y;
    }
    const deem_score_step *first = step->called->first;
    return score_single_group(single, step->consideration, &first, first + step->called->count,
                              true);
}

/* Runs steps from `*next` until the one that closes the group, or else until `end`. */
static float score_single_group(deem_single *single, const deem_consideration *group,
                                const deem_score_step **next, const deem_score_step *end,
                                bool nested) {
    size_t unasked_before = single->unasked_count;
    float total = 1;
    const deem_score_step *step = *next;
    for (; step < end && step->kind != DEEM_SCORE_CLOSE; step++) {
        float y = 0;
        switch (step->kind) {
        case DEEM_SCORE_RESPOND:
            y = respond_singly(single, step->consideration);
            break;
        case DEEM_SCORE_OPEN:
            step++;
            y = score_single_group(single, step[-1].consideration, &step, end, true);
            break;
        case DEEM_SCORE_CALL:
            y = call_singly(single, step);
            break;
        case DEEM_SCORE_CLOSE:
            break;
        }
        total = deem_step_fold(step, y, total);
    }
    *next = step;
    if (single->optimistic && single->unasked_count > unasked_before) {
        return deem_group_bound(group, total, nested);
    }
    float y = group->curve ? deem_curve_apply(group->curve, total) : total;
    return keep_step_values(
        single, group, (deem_step_values){.raw = total, .x = total, .y = y, .run = single->run});
}

bool deem_claim_id_of(const deem_value *value, uint64_t *id) {
    float number = value->type == DEEM_TYPE_FLOAT ? value->as.number : NAN;
    bool is_whole = number >= -0x1p63F && number < 0x1p63F && (float)(int64_t)number == number;
    *id = is_whole ? (uint64_t)(int64_t)number : value->as.id;
    return is_whole || value->type == DEEM_TYPE_ID || value->type == DEEM_TYPE_INT;
}

static void note_unless_sound(deem_single *single, bool sound, const deem_model_input *input,
                              float raw) {
    if (!sound && !single->bad) {
        single->bad = input;
        single->bad_raw = raw;
    }
}

deem_scored deem_single_score(deem_single *single, const deem_program *program,
                              const deem_instance *instance, const deem_value *claim_key) {
    const deem_option *option = program->option;
    const deem_score_step *first = program->steps.first;
    bool committed = option->commit && instance;
    deem_scored scored = {.combined = 1, .weight = option->weight, .rank = option->rank};
    single->has_started |= committed;
    deem_single_pass_gates(single, option);
    if (option->group) {
        scored.combined =
            score_single_group(single, option->group, &first, first + program->steps.count, false);
    }
    if (option->weight_formula) {
        scored.weight = single->read(single, option->weight_formula);
        note_unless_sound(single, deem_is_weight(scored.weight), option->weight_formula,
                          scored.weight);
    }
    if (option->rank_formula) {
        float raw = single->read(single, option->rank_formula);
        note_unless_sound(single, deem_rank_of(raw, &scored.rank), option->rank_formula, raw);
    }
    if (option->claim_key) {
        uint64_t id;
        note_unless_sound(single, deem_claim_id_of(claim_key, &id), option->claim_key,
                          deem_value_raw(claim_key));
    }
    scored.score = deem_score_times(scored.combined, scored.weight);
    if (committed && scored.score < deem_instance_start_score(instance)) {
        scored.score = deem_instance_start_score(instance);
    }
    scored.rank = deem_committed_rank(instance, scored.rank);
    return scored;
}
