/* The course of a search for warnings, and what it learns of curves and considerations. */
#include "lint/warnings.h"

#include "base/hash.h"
#include "lint/lint.h"
#include <math.h>

enum {
    LINT_MOST_WORK = 1 << 24
};

deem_map_value *deem_lint_memo(deem_lint *lint, deem_memo memo, const void *object,
                               uint64_t detail) {
    deem_map_value *entry = deem_map_insert(&lint->memos, lint->model->allocator, (uintptr_t)object,
                                            deem_hash_add(memo, detail));
    lint->faults->out_of_memory |= !entry;
    return entry;
}

bool deem_lint_may_spend(deem_lint *lint, size_t steps) {
    if (lint->work > LINT_MOST_WORK) {
        return false;
    }
    lint->work += steps;
    return true;
}

bool deem_reading_at_start(const deem_model_input *input, bool may_have_ended, float *raw) {
    *raw = input->kind == DEEM_INPUT_SINCE_ENDED ? INFINITY : 0;
    return input->kind == DEEM_INPUT_RUNNING ||
           (!may_have_ended &&
            (input->kind == DEEM_INPUT_SINCE_ENDED || input->kind == DEEM_INPUT_CURRENT));
}

static void lint_curve(deem_lint *lint, const deem_named_curve *curve) {
    deem_interval y = deem_curve_extent(curve, (deem_interval){0, 1});
    lint->curve_extents[curve->index] = y;
    if (y.low < y.high || curve->shape.type == DEEM_CURVE_CONSTANT || !curve->place.file) {
        return;
    }
    deem_faults_warn(lint->faults, curve->place,
                     "%s%s is flat: it gives %s for every x from 0 to 1; check its numbers, or "
                     "make its type \"constant\"",
                     curve->name ? "the curve " : "this curve",
                     curve->name ? deem_words_quoted(curve->name).text : "",
                     deem_float_digits(y.low).text);
}

deem_interval deem_lint_respond(deem_lint *lint, const deem_consideration *consideration,
                                deem_interval x) {
    const deem_named_curve *curve = consideration->written_curve;
    if (!curve) {
        return x;
    }
    if ((x.low == 0 && x.high == 1) || !deem_lint_may_spend(lint, curve->shape.point_count)) {
        return lint->curve_extents[curve->index];
    }
    return deem_curve_extent(curve, x);
}

/* No way of combining lets a total fall as a member rises, so the ends give the ends. */
static deem_interval fold_interval(const deem_fold *fold, deem_interval y, deem_interval total) {
    return (deem_interval){deem_fold_apply(fold, y.low, total.low),
                           deem_fold_apply(fold, y.high, total.high)};
}

static deem_score_range score_range_of_input(const deem_consideration *consideration) {
    const deem_model_input *input = consideration->operand.input;
    /* A formula can be unsound whatever its default, as 0/0 is. */
    bool has_value =
        input->kind == DEEM_INPUT_ALIVE || (consideration->operand.has_default && !input->formula);
    deem_score_range x = {{0, 1}, {{0, 1}, {0, 1}}, has_value};
    for (int ended = 0; ended < 2; ended++) {
        float raw;
        if (deem_reading_at_start(input, ended, &raw)) {
            x.to_start[ended].low = x.to_start[ended].high =
                deem_range_apply(consideration->range, raw);
            x.always_sound = true;
        }
    }
    return x;
}

static deem_score_range score_range_of_members(const deem_lint *lint,
                                               const deem_consideration *group) {
    deem_score_range x = {.always_sound = true};
    for (uint32_t i = 0; i < group->member_count; i++) {
        const deem_score_range *member = &lint->score_ranges[group->members[i]->index];
        x.ever = fold_interval(&group->folds[i], member->ever, x.ever);
        for (int ended = 0; ended < 2; ended++) {
            x.to_start[ended] =
                fold_interval(&group->folds[i], member->to_start[ended], x.to_start[ended]);
        }
        x.always_sound &= member->always_sound;
    }
    return x;
}

static void lint_consideration(deem_lint *lint, const deem_consideration *consideration) {
    deem_score_range x = consideration->member_count > 0
                             ? score_range_of_members(lint, consideration)
                             : score_range_of_input(consideration);
    deem_score_range *y = &lint->score_ranges[consideration->index];
    y->ever = deem_lint_respond(lint, consideration, x.ever);
    for (int ended = 0; ended < 2; ended++) {
        y->to_start[ended] = deem_lint_respond(lint, consideration, x.to_start[ended]);
    }
    y->always_sound = x.always_sound;
}

static void lint_model(deem_lint *lint) {
    const deem_model *model = lint->model;
    for (size_t i = 0; i < model->all_curve_count && !deem_faults_are_full(lint->faults); i++) {
        lint_curve(lint, model->all_curves[i]);
    }
    for (size_t i = 0; i < model->consideration_count; i++) {
        lint_consideration(lint, model->considerations[i]);
    }
    deem_lint_trees(lint);
    deem_lint_options(lint);
    for (size_t i = 0; i < model->tree_count; i++) {
        const deem_tree *tree = model->trees[i];
        deem_lint_defined_name(lint, DEEM_NAME_LEAF, tree->name, &tree->nodes->place);
    }
}

void deem_model_warn(const deem_model *model, const deem_registry *registry,
                     const deem_source *const *sources, size_t source_count, deem_faults *faults) {
    deem_arena scratch;
    deem_arena_init(&scratch, model->allocator);
    deem_lint lint = {.model = model, .registry = registry, .faults = faults};
    lint.curve_extents = deem_arena_zeroed(&scratch, model->all_curve_count, sizeof(deem_interval));
    lint.score_ranges =
        deem_arena_zeroed(&scratch, model->consideration_count, sizeof(deem_score_range));
    lint.gate_ranges = deem_arena_zeroed(&scratch, model->input_count, sizeof(deem_gate_range));
    if (lint.curve_extents && lint.score_ranges && lint.gate_ranges) {
        for (size_t i = 0; i < source_count; i++) {
            deem_lint_source(&lint, sources[i]);
        }
        lint_model(&lint);
    } else {
        faults->out_of_memory = true;
    }
    deem_map_free(&lint.memos, model->allocator);
    deem_arena_free(&scratch);
    deem_faults_sort(faults);
}
