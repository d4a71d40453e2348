/* Linking curves. Each distinct shape is compiled once. */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "link/linker.h"

static bool points_are_equal(const deem_point *one, const deem_point *other) {
    return one->x == other->x && one->y == other->y && one->slope_in == other->slope_in &&
           one->slope_out == other->slope_out;
}

static bool curves_are_equal(const void *one, const void *other) {
    const deem_shape *a = &((const deem_named_curve *)one)->shape;
    const deem_shape *b = &((const deem_named_curve *)other)->shape;
    bool equal = deem_keys_are_equal(DEEM_ELEMENT_CURVE, a, b) && a->point_count == b->point_count;
    for (size_t i = 0; equal && i < a->point_count; i++) {
        equal = points_are_equal(&a->points[i], &b->points[i]);
    }
    return equal;
}

/* The points are in the link's scratch memory. */
static deem_shape shape_of_draft(deem_linker *linker, const deem_draft *curve) {
    deem_point *points =
        curve->first ? deem_link_scratch(linker, curve->size, sizeof *points) : NULL;
    deem_shape shape = {.points = points};
    deem_keys_set_defaults(DEEM_ELEMENT_CURVE, &shape);
    deem_link_keys(linker, curve, &shape);
    for (const deem_draft *child = curve->first; points && child; child = child->next) {
        const deem_written *at = &deem_draft_setting(child, "at")->value;
        points[shape.point_count++] =
            (deem_point){deem_written_float(at, 0), deem_written_float(at, 1),
                         deem_written_float(at, 2), deem_written_float(at, 3)};
    }
    return shape;
}

/* Completes and lists one of the model's curves, whose shape and hash are set. */
static void compile_model_curve(deem_linker *linker, deem_named_curve *curve) {
    curve->index = (uint32_t)linker->curves.count;
    deem_link_list(linker, &linker->curves, curve);
    deem_map_value *slot =
        deem_link_find_equal(linker, DEEM_LINK_EQUAL_CURVES, curve->hash, curve, curves_are_equal);
    if (!slot || linker->failed) {
        return;
    }
    const deem_named_curve *equal = slot->constant;
    if (equal) {
        curve->curve = equal->curve;
        curve->shape = equal->shape;
        return;
    }
    deem_arena *arena = &linker->model->arena;
    deem_shape *shape = &curve->shape;
    curve->curve = deem_curve_compile(arena, shape);
    if (shape->point_count > 0) {
        shape->points = deem_link_checked(
            linker, deem_arena_copy(arena, shape->points, shape->point_count * sizeof(deem_point)));
    }
    slot->constant = deem_link_checked(linker, curve->curve && !linker->failed ? curve : NULL);
}

void deem_link_named_curves(deem_linker *linker) {
    size_t count = linker->definitions[DEEM_SECTION_CURVES].count;
    deem_named_curve *curves = deem_link_allocate(linker, count, sizeof *curves);
    linker->model->curves = curves;
    linker->model->curve_count = count;
    for (deem_definition *definition = linker->definitions[DEEM_SECTION_CURVES].first;
         definition && !linker->failed; definition = definition->next) {
        deem_named_curve *curve = &curves[definition->index];
        curve->name = definition->name;
        curve->shape = definition->draft ? shape_of_draft(linker, definition->draft)
                                         : deem_stock_curve_at(definition->index)->shape;
        curve->hash = deem_fingerprint_shape(&curve->shape);
        if (definition->draft) {
            curve->place = deem_link_place(linker, definition->draft->place);
            deem_link_note_origin(linker, definition->draft, curve);
            deem_link_fingerprint(linker, DEEM_SECTION_CURVES, curve->name, curve->hash);
        }
        compile_model_curve(linker, curve);
        deem_link_publish(linker, deem_hash_text(curve->name), DEEM_MODEL_CURVES, curve);
        definition->linked = curve;
    }
}

static const deem_named_curve *link_inline_curve(deem_linker *linker, const deem_draft *draft) {
    deem_named_curve written = {.shape = shape_of_draft(linker, draft),
                                .place = deem_link_place(linker, draft->place)};
    written.hash = deem_fingerprint_shape(&written.shape);
    deem_map_value *slot = deem_link_find_equal(linker, DEEM_LINK_INLINE_CURVES, written.hash,
                                                &written, curves_are_equal);
    if (!slot || slot->constant) {
        return slot ? slot->constant : NULL;
    }
    deem_named_curve *curve = deem_link_allocate(linker, 1, sizeof *curve);
    slot->constant = curve;
    if (curve) {
        *curve = written;
        compile_model_curve(linker, curve);
    }
    return curve;
}

const deem_named_curve *deem_link_curve_of(deem_linker *linker, const deem_draft *user) {
    const deem_setting *named = deem_draft_setting(user, "curve");
    if (named) {
        const deem_definition *definition =
            deem_link_require(linker, DEEM_SECTION_CURVES, named->value.text, named->place);
        return definition ? definition->linked : NULL;
    }
    for (const deem_draft *child = user->first; child && !linker->failed; child = child->next) {
        if (child->element == DEEM_ELEMENT_CURVE) {
            const deem_named_curve *curve = link_inline_curve(linker, child);
            deem_link_note_origin(linker, child, curve);
            return curve;
        }
    }
    return NULL;
}
