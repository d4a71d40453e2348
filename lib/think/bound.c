/* Scores one candidate whose costly inputs are asked one at a time. */
#include "think/block.h"

#include <math.h>

typedef struct row_bounding {
    deem_thinker *thinker;
    size_t agent;
    const deem_contender *contender;
    const deem_model_input *unasked; /* the first that was met */
    size_t unasked_count;
} row_bounding;

/* Rounding can make a combination fall by a hair as a member rises. This margin is far wider. */
#define BOUND_MARGIN 1.001F

float deem_group_bound(const deem_consideration *group, float combined, bool nested) {
    if (isnan(combined)) {
        return combined;
    }
    if (group->curve) {
        return 1;
    }
    if (!nested && group->combine != DEEM_COMBINE_GEOMETRIC_MEAN) {
        return combined;
    }
    return combined * BOUND_MARGIN < 1 ? combined * BOUND_MARGIN : 1;
}

/* False if the operand is costly and has not been asked. */
static bool read_known(row_bounding *bounding, const deem_operand *operand, float *raw) {
    const deem_contender *contender = bounding->contender;
    *raw = deem_thinker_raw(bounding->thinker, contender->option, bounding->agent, contender->row,
                            operand->read, false);
    if (operand->read->costly && deem_raw_is(*raw, DEEM_RAW_UNASKED)) {
        if (bounding->unasked_count++ == 0) {
            bounding->unasked = operand->read;
        }
        return false;
    }
    *raw = deem_operand_apply(operand, *raw);
    if (isnan(*raw)) {
        deem_block_add_complaint(bounding->thinker, bounding->agent, contender->option,
                                 operand->read, *raw);
    }
    return true;
}

static float bound_consideration(row_bounding *bounding, const deem_consideration *consideration,
                                 bool nested) {
    if (consideration->member_count == 0) {
        float raw;
        return read_known(bounding, &consideration->operand, &raw)
                   ? deem_curve_apply(consideration->curve,
                                      deem_range_apply(consideration->range, raw))
                   : 1;
    }
    size_t unasked_before = bounding->unasked_count;
    float total = 0;
    for (uint32_t i = 0; i < consideration->member_count; i++) {
        float y = bound_consideration(bounding, consideration->members[i], true);
        total = deem_fold_apply(&consideration->folds[i], y, total);
    }
    if (bounding->unasked_count > unasked_before) {
        return deem_group_bound(consideration, total, nested);
    }
    return consideration->curve ? deem_curve_apply(consideration->curve, total) : total;
}

static bool may_pass_costly_gates(row_bounding *bounding) {
    const deem_option *option = bounding->contender->option;
    for (uint32_t i = 0; i < option->gate_count; i++) {
        const deem_gate *gate = &option->gates[i];
        bool applies =
            gate->operand.read->costly && !(gate->only_to_start && bounding->contender->running);
        float raw;
        if (applies && read_known(bounding, &gate->operand, &raw) &&
            !deem_bounds_pass(&gate->bounds, raw)) {
            return false;
        }
    }
    return true;
}

float deem_block_bound(deem_thinker *thinker, size_t agent, const deem_contender *contender,
                       const deem_model_input **unasked) {
    const deem_option *option = contender->option;
    row_bounding bounding = {thinker, agent, contender, NULL, 0};
    float combined = 0;
    if (may_pass_costly_gates(&bounding)) {
        combined = option->group ? bound_consideration(&bounding, option->group, false) : 1;
    }
    *unasked = bounding.unasked;
    if (isnan(combined)) {
        return 0;
    }
    float bonus = deem_rule_bonus(thinker->minds[agent], option, contender->id);
    return deem_score_scale(deem_score_scale(combined, option->weight), bonus);
}
