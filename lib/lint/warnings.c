/* The course of a review, and what it learns of curves and considerations. */
#include "lint/warnings.h"

#include "base/hash.h"
#include "lint/review.h"
#include <math.h>

enum {
    REVIEW_MOST_WORK = 1 << 24
};

deem_map_value *deem_review_memo(deem_review *review, deem_memo memo, const void *object,
                                 uint64_t detail) {
    deem_map_value *entry = deem_map_insert(&review->memos, review->model->allocator,
                                            (uintptr_t)object, deem_hash_add(memo, detail));
    review->faults->out_of_memory |= !entry;
    return entry;
}

bool deem_review_afford(deem_review *review, size_t steps) {
    if (review->work > REVIEW_MOST_WORK) {
        return false;
    }
    review->work += steps;
    return true;
}

bool deem_first_reading(const deem_model_input *read, float *raw) {
    *raw = read->kind == DEEM_INPUT_RUNNING ? 0 : INFINITY;
    return read->kind == DEEM_INPUT_RUNNING || read->kind == DEEM_INPUT_SINCE_ENDED;
}

static void review_curve(deem_review *review, const deem_named_curve *curve) {
    deem_interval y = deem_outline_extent(curve, (deem_interval){0, 1});
    review->curve_extents[curve->index] = y;
    if (y.low < y.high || curve->shape.type == DEEM_CURVE_CONSTANT || !curve->place.file) {
        return;
    }
    deem_faults_warn(review->faults, curve->place,
                     "%s%s is flat: it gives %s for every x from 0 to 1; check its numbers, or "
                     "make its type \"constant\"",
                     curve->name ? "the curve " : "this curve",
                     curve->name ? deem_words_quoted(curve->name).text : "",
                     deem_float_digits(y.low).text);
}

deem_interval deem_review_respond(deem_review *review, const deem_consideration *consideration,
                                  deem_interval x) {
    const deem_named_curve *curve = consideration->written_curve;
    if (!curve) {
        return x;
    }
    if ((x.low == 0 && x.high == 1) || !deem_review_afford(review, curve->shape.point_count)) {
        return review->curve_extents[curve->index];
    }
    return deem_outline_extent(curve, x);
}

/* No way of combining lets a total fall as a member rises, so the ends give the ends. */
static deem_interval fold_interval(const deem_fold *fold, deem_interval y, deem_interval total) {
    return (deem_interval){deem_fold_apply(fold, y.low, total.low),
                           deem_fold_apply(fold, y.high, total.high)};
}

static deem_prospect prospect_of_input(const deem_consideration *consideration) {
    deem_prospect x = {{0, 1}, {0, 1}, consideration->operand.has_default};
    float raw;
    if (deem_first_reading(consideration->operand.read, &raw)) {
        x.at_first.low = x.at_first.high = deem_range_apply(consideration->range, raw);
        x.always_sound = true;
    }
    return x;
}

static deem_prospect prospect_of_members(const deem_review *review,
                                         const deem_consideration *group) {
    deem_prospect x = {.always_sound = true};
    for (uint32_t i = 0; i < group->member_count; i++) {
        const deem_prospect *member = &review->prospects[group->members[i]->index];
        x.ever = fold_interval(&group->folds[i], member->ever, x.ever);
        x.at_first = fold_interval(&group->folds[i], member->at_first, x.at_first);
        x.always_sound &= member->always_sound;
    }
    return x;
}

static void review_consideration(deem_review *review, const deem_consideration *consideration) {
    deem_prospect x = consideration->member_count > 0 ? prospect_of_members(review, consideration)
                                                      : prospect_of_input(consideration);
    deem_prospect *y = &review->prospects[consideration->index];
    y->ever = deem_review_respond(review, consideration, x.ever);
    y->at_first = deem_review_respond(review, consideration, x.at_first);
    y->always_sound = x.always_sound;
}

static void review_model(deem_review *review) {
    const deem_model *model = review->model;
    for (size_t i = 0; i < model->all_curve_count && !deem_faults_are_full(review->faults); i++) {
        review_curve(review, model->all_curves[i]);
    }
    for (size_t i = 0; i < model->consideration_count; i++) {
        review_consideration(review, model->considerations[i]);
    }
    deem_review_trees(review);
    deem_review_options(review);
    deem_review_tree_names(review);
}

void deem_model_warn(const deem_model *model, const deem_registry *registry, deem_faults *faults) {
    deem_arena scratch;
    deem_arena_init(&scratch, model->allocator);
    deem_review review = {.model = model, .registry = registry, .faults = faults};
    review.curve_extents =
        deem_arena_zeroed(&scratch, model->all_curve_count, sizeof(deem_interval));
    review.prospects =
        deem_arena_zeroed(&scratch, model->consideration_count, sizeof(deem_prospect));
    review.leeways = deem_arena_zeroed(&scratch, model->read_count, sizeof(deem_leeway));
    if (review.curve_extents && review.prospects && review.leeways) {
        review_model(&review);
    } else {
        faults->out_of_memory = true;
    }
    deem_map_free(&review.memos, model->allocator);
    deem_arena_free(&scratch);
    deem_faults_sort(faults);
}
