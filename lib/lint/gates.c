/* Gates that let nothing pass, alone, together, or with their option's considerations. */
#include "lint/lint.h"

#include <math.h>

bool deem_lint_gate(deem_lint *lint, const deem_gate *gate, const char *noun) {
    const deem_bounds *bounds = &gate->bounds;
    deem_input_kind kind = gate->operand.input->kind;
    bool is_time =
        kind == DEEM_INPUT_RUNNING || kind == DEEM_INPUT_SINCE_ENDED || kind == DEEM_INPUT_ALIVE;
    if (bounds->at_least > bounds->at_most) {
        deem_faults_warn(lint->faults, gate->place,
                         "this %s can never pass: nothing is at least %s and at most %s; swap them",
                         noun, deem_float_digits(bounds->at_least).text,
                         deem_float_digits(bounds->at_most).text);
        return true;
    }
    if (bounds->at_most < 0 && is_time) {
        deem_faults_warn(lint->faults, gate->place,
                         "this %s can never pass: \"%s\" is never below 0; raise \"at_most\"", noun,
                         gate->operand.input->text);
        return true;
    }
    return false;
}

bool deem_gate_bars_start(const deem_gate *gate, bool may_have_ended) {
    float raw;
    return deem_reading_at_start(gate->operand.input, may_have_ended, &raw) &&
           !deem_bounds_pass(&gate->bounds, raw);
}

static bool warn_if_start_is_barred(deem_lint *lint, const deem_gate *gate, bool may_have_ended) {
    if (!deem_gate_bars_start(gate, may_have_ended)) {
        return false;
    }
    deem_faults_warn(lint->faults, gate->place,
                     "this gate can never pass: \"%s\" is %s until its option has run, which the "
                     "gate prevents; let that value pass",
                     gate->operand.input->text,
                     gate->operand.input->kind == DEEM_INPUT_SINCE_ENDED ? "infinite" : "0");
    return true;
}

/* False if the gate leaves its input no value at all. */
static bool narrow_gate_range(deem_lint *lint, const deem_option *option, const deem_gate *gate) {
    const deem_operand *operand = &gate->operand;
    deem_gate_range *allowed = &lint->gate_ranges[operand->input->index];
    if (allowed->gates != option->gates) {
        *allowed = (deem_gate_range){option->gates, {-INFINITY, INFINITY}, false, true};
    }
    deem_interval *raw = &allowed->raw;
    raw->low = fmaxf(raw->low, gate->bounds.at_least);
    raw->high = fminf(raw->high, gate->bounds.at_most);
    allowed->nonzero |= gate->bounds.nonzero;
    allowed->may_be_missing &=
        operand->has_default && deem_bounds_pass(&gate->bounds, operand->fallback);
    bool is_only_zero = raw->low == 0 && raw->high == 0;
    return allowed->may_be_missing ||
           (raw->low <= raw->high && !(is_only_zero && allowed->nonzero));
}

static bool gates_contradict(deem_lint *lint, const deem_option *option) {
    for (uint32_t i = 0; i < option->gate_count; i++) {
        lint->gate_ranges[option->gates[i].operand.input->index].gates = NULL;
    }
    for (uint32_t i = 0; i < option->gate_count; i++) {
        const deem_gate *gate = &option->gates[i];
        if (!narrow_gate_range(lint, option, gate)) {
            deem_faults_warn(lint->faults, gate->place,
                             "the option \"%s\" can never win: no value of \"%s\" passes both this "
                             "gate and those before it; widen one, as all gates must pass",
                             option->name, gate->operand.input->text);
            return true;
        }
    }
    return false;
}

static bool scores_zero_within_gates(deem_lint *lint, const deem_option *option,
                                     const deem_consideration *member) {
    if (member->member_count > 0 || lint->score_ranges[member->index].ever.high == 0) {
        return false;
    }
    const deem_gate_range *allowed = &lint->gate_ranges[member->operand.input->index];
    if (allowed->gates != option->gates || allowed->may_be_missing) {
        return false;
    }
    float one_end = deem_range_apply(member->range, allowed->raw.low);
    float other_end = deem_range_apply(member->range, allowed->raw.high);
    deem_interval x = {fminf(one_end, other_end), fmaxf(one_end, other_end)};
    return deem_lint_respond(lint, member, x).high == 0;
}

static bool gates_zero_the_score(deem_lint *lint, const deem_option *option) {
    const deem_consideration *group = option->group;
    if (!group || !deem_combine_has_veto(group->combine)) {
        return false;
    }
    for (uint32_t i = 0; i < group->member_count; i++) {
        if (scores_zero_within_gates(lint, option, group->members[i])) {
            deem_faults_warn(
                lint->faults, option->place,
                "the option \"%s\" can never win: it scores 0 for every value of "
                "\"%s\" that passes its gates; change the gate, the range or the curve",
                option->name, group->members[i]->operand.input->text);
            return true;
        }
    }
    return false;
}

bool deem_lint_gates(deem_lint *lint, const deem_option *option, bool may_have_ended) {
    size_t members = option->group ? option->group->member_count : 0;
    if (option->gate_count == 0 || !deem_lint_may_spend(lint, option->gate_count + members)) {
        return false;
    }
    bool barred = false;
    for (uint32_t i = 0; i < option->gate_count && !deem_faults_are_full(lint->faults); i++) {
        const deem_gate *gate = &option->gates[i];
        barred |= deem_lint_gate(lint, gate, "gate") ||
                  warn_if_start_is_barred(lint, gate, may_have_ended);
    }
    return barred || gates_contradict(lint, option) || gates_zero_the_score(lint, option);
}
