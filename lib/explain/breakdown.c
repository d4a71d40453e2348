#include "explain/breakdown.h"
#include "model/formula.h"
#include "schema/schema.h"

/* Once an option has this many lines, a group or a formula that has been shown is not opened again.
   Names that each use the one before twice would otherwise double the lines at every level. */
enum {
    BREAKDOWN_REPEAT_LIMIT = 1024
};

typedef struct breakdown_draft {
    deem_breakdown_scratch *scratch;
    const deem_allocator *allocator;
    const deem_option *option;
} breakdown_draft;

void deem_breakdown_scratch_free(deem_breakdown_scratch *scratch, const deem_allocator *allocator) {
    deem_array_free(&scratch->lines, allocator, sizeof(deem_breakdown_line));
    deem_array_free(&scratch->inputs, allocator, sizeof(const deem_model_input *));
    deem_array_free(&scratch->pending, allocator, sizeof(deem_breakdown_line));
    deem_map_free(&scratch->seen, allocator);
}

/* Notes that this option has met an input or a group. False if memory is short. */
static bool note_first_meeting(const breakdown_draft *draft, bool group, uint32_t index,
                               bool *is_first) {
    uint64_t owner = (uint64_t)draft->option->index * 2 + group;
    deem_map_value *seen = deem_map_insert(&draft->scratch->seen, draft->allocator, owner, index);
    *is_first = seen && seen->count++ == 0;
    return seen != NULL;
}

static bool push_line(const breakdown_draft *draft, deem_array *lines, deem_breakdown_line line) {
    deem_breakdown_line *added = deem_array_push(lines, draft->allocator, sizeof *added);
    if (added) {
        *added = line;
    }
    return added != NULL;
}

static bool has_room_for_repeats(const breakdown_draft *draft) {
    return draft->scratch->lines.count < BREAKDOWN_REPEAT_LIMIT;
}

/* An input is a formula's operand twice if distance() takes it, and something else does too. */
static bool repeats_operand(const deem_formula *formula, uint32_t at) {
    uint32_t first = 0;
    while (formula->operands[first].input != formula->operands[at].input) {
        first++;
    }
    return first != at;
}

static bool add_pending_operands(const breakdown_draft *draft, const deem_breakdown_line *line) {
    const deem_formula *formula = line->input->formula;
    for (uint32_t i = formula->operand_count; i-- > 0;) {
        deem_breakdown_line operand = {.kind = DEEM_READING_OPERAND,
                                       .depth = line->depth + 1,
                                       .input = formula->operands[i].input,
                                       .weight = 1};
        if (!repeats_operand(formula, i) && !push_line(draft, &draft->scratch->pending, operand)) {
            return false;
        }
    }
    return true;
}

static bool add_one_input_line(const breakdown_draft *draft, deem_breakdown_line line) {
    bool is_first;
    bool has_room = has_room_for_repeats(draft);
    if (!note_first_meeting(draft, false, line.input->index, &is_first) ||
        !push_line(draft, &draft->scratch->lines, line)) {
        return false;
    }
    if (line.input->formula) {
        return !(is_first || has_room) || add_pending_operands(draft, &line);
    }
    const deem_model_input **added =
        is_first
            ? deem_array_push(&draft->scratch->inputs, draft->allocator, sizeof(deem_model_input *))
            : NULL;
    if (added) {
        *added = line.input;
    }
    return added || !is_first;
}

/* A chain of named formulas may be thousands long, so this does not recurse. */
static bool add_input_line(const breakdown_draft *draft, deem_breakdown_line line) {
    deem_array *pending = &draft->scratch->pending;
    pending->count = 0;
    bool added = add_one_input_line(draft, line);
    while (added && pending->count > 0) {
        added =
            add_one_input_line(draft, ((deem_breakdown_line *)pending->items)[--pending->count]);
    }
    return added;
}

static bool add_term_line(const breakdown_draft *draft, deem_reading_kind kind,
                          const deem_model_input *formula) {
    return !formula || add_input_line(draft, (deem_breakdown_line){
                                                 .kind = kind, .input = formula, .weight = 1});
}

static bool add_member_lines(const breakdown_draft *draft, const deem_consideration *group,
                             uint32_t depth);

static bool add_group_lines(const breakdown_draft *draft, deem_breakdown_line line) {
    bool is_first;
    bool has_room = has_room_for_repeats(draft);
    return note_first_meeting(draft, true, line.consideration->index, &is_first) &&
           push_line(draft, &draft->scratch->lines, line) &&
           (!(is_first || has_room) || add_member_lines(draft, line.consideration, line.depth + 1));
}

static bool add_member_lines(const breakdown_draft *draft, const deem_consideration *group,
                             uint32_t depth) {
    bool weighted = group->combine == DEEM_COMBINE_MEAN || group->combine == DEEM_COMBINE_SUM;
    for (uint32_t i = 0; i < group->member_count; i++) {
        const deem_consideration *member = group->members[i];
        bool is_group = member->member_count > 0;
        deem_breakdown_line line = {
            .kind = is_group ? DEEM_READING_GROUP : DEEM_READING_CONSIDERATION,
            .depth = depth,
            .consideration = member,
            .operand = is_group ? NULL : &member->operand,
            .input = is_group ? NULL : member->operand.input,
            .weight = weighted ? group->member_weights[i] : 1,
        };
        if (!(is_group ? add_group_lines(draft, line) : add_input_line(draft, line))) {
            return false;
        }
    }
    return true;
}

static bool add_option_lines(const breakdown_draft *draft) {
    const deem_option *option = draft->option;
    draft->scratch->lines.count = 0;
    draft->scratch->inputs.count = 0;
    for (uint32_t i = 0; i < option->gate_count; i++) {
        const deem_gate *gate = &option->gates[i];
        deem_breakdown_line line = {.kind = DEEM_READING_GATE,
                                    .gate = gate,
                                    .operand = &gate->operand,
                                    .input = gate->operand.input,
                                    .weight = 1};
        if (!add_input_line(draft, line)) {
            return false;
        }
    }
    return (!option->group || add_member_lines(draft, option->group, 0)) &&
           add_term_line(draft, DEEM_READING_WEIGHT, option->weight_formula) &&
           add_term_line(draft, DEEM_READING_RANK, option->rank_formula);
}

static bool keep_breakdown(const breakdown_draft *draft, deem_arena *arena,
                           deem_breakdown *breakdown) {
    const deem_array *lines = &draft->scratch->lines;
    const deem_array *inputs = &draft->scratch->inputs;
    breakdown->option = draft->option;
    if (lines->count == 0) {
        return true;
    }
    breakdown->line_count = (uint32_t)lines->count;
    breakdown->input_count = (uint32_t)inputs->count;
    breakdown->lines =
        deem_arena_copy(arena, lines->items, lines->count * sizeof(deem_breakdown_line));
    breakdown->inputs = deem_arena_copy(arena, inputs->count > 0 ? inputs->items : lines->items,
                                        inputs->count * sizeof(deem_model_input *));
    for (uint32_t i = 0; breakdown->lines && i < breakdown->line_count; i++) {
        breakdown->has_formulas |= breakdown->lines[i].input && breakdown->lines[i].input->formula;
    }
    return breakdown->lines && breakdown->inputs;
}

const deem_breakdown *deem_break_down_profile(deem_breakdown_scratch *scratch, deem_arena *arena,
                                              const deem_profile *profile) {
    deem_breakdown *breakdowns =
        deem_arena_zeroed(arena, profile->option_count, sizeof *breakdowns);
    deem_map_clear(&scratch->seen);
    for (uint32_t i = 0; breakdowns && i < profile->option_count; i++) {
        breakdown_draft draft = {scratch, arena->allocator, &profile->options[i]};
        if (!add_option_lines(&draft) || !keep_breakdown(&draft, arena, &breakdowns[i])) {
            return NULL;
        }
    }
    return breakdowns;
}

bool deem_breakdown_reads(const deem_breakdown *breakdown, const deem_model_input *input) {
    uint32_t at = 0;
    while (at < breakdown->input_count && breakdown->inputs[at] != input) {
        at++;
    }
    return at < breakdown->input_count;
}

deem_reading deem_breakdown_reading(const deem_breakdown_line *line) {
    return (deem_reading){
        .kind = line->kind,
        .depth = line->depth,
        .name = line->consideration ? line->consideration->name : NULL,
        .input = line->input ? line->input->text : NULL,
        .combine = line->consideration && !line->input
                       ? deem_combine_name(line->consideration->combine)
                       : NULL,
        .weight = line->weight,
        .formula = line->input && line->input->named && line->input->formula
                       ? line->input->formula->text
                       : NULL,
    };
}

const char *deem_breakdown_combine(const deem_breakdown *breakdown) {
    const deem_consideration *group = breakdown->option->group;
    return deem_combine_name(group ? group->combine : DEEM_COMBINE_PRODUCT);
}
