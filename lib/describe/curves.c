#include "describe/scribe.h"
#include "lint/curve_extent.h"
#include "schema/keys.h"

static void describe_points(deem_scribe *scribe, const deem_shape *shape) {
    deem_scribe_string(scribe, "interpolation",
                       deem_choice_name(DEEM_FIELD_INTERPOLATION, shape->interpolation));
    deem_scribe_open(scribe, "points", '[');
    for (size_t i = 0; i < shape->point_count; i++) {
        const deem_point *point = &shape->points[i];
        const float numbers[] = {point->x, point->y, point->slope_in, point->slope_out};
        deem_scribe_floats(scribe, NULL, numbers,
                           shape->interpolation == DEEM_INTERPOLATION_HERMITE ? 4 : 2);
    }
    deem_scribe_close(scribe, ']');
}

static void describe_shape(deem_scribe *scribe, const deem_shape *shape) {
    deem_scribe_string(scribe, "type", deem_choice_name(DEEM_FIELD_TYPE, shape->type));
    if (shape->type == DEEM_CURVE_PIECEWISE) {
        describe_points(scribe, shape);
    } else if (shape->type == DEEM_CURVE_CONSTANT) {
        deem_scribe_float(scribe, "value", shape->value);
    } else if (shape->type == DEEM_CURVE_STEP) {
        deem_scribe_float(scribe, "threshold", shape->threshold);
        deem_scribe_float(scribe, "below", shape->below);
        deem_scribe_float(scribe, "above", shape->above);
    } else {
        deem_scribe_float(scribe, "slope", shape->slope);
        deem_scribe_float(scribe, "exponent", shape->exponent);
        deem_scribe_float(scribe, "x_shift", shape->x_shift);
        deem_scribe_float(scribe, "y_shift", shape->y_shift);
    }
}

static void describe_sample(void *scribe, float x, float y) {
    deem_scribe_floats(scribe, NULL, (const float[]){x, y}, 2);
}

static void describe_curve(deem_scribe *scribe, const deem_named_curve *curve, size_t *count) {
    if (!deem_scribe_enlist(scribe, curve, count)) {
        return;
    }
    deem_scribe_open(scribe, NULL, '{');
    deem_scribe_string(scribe, "name", curve->name);
    deem_scribe_place(scribe, curve->place);
    describe_shape(scribe, &curve->shape);
    deem_scribe_open(scribe, "samples", '[');
    deem_outline_sample(curve, describe_sample, scribe);
    deem_scribe_close(scribe, ']');
    deem_scribe_close(scribe, '}');
}

void deem_scribe_curves(deem_scribe *scribe) {
    const deem_model *model = scribe->model;
    size_t count = 0;
    deem_scribe_open(scribe, "curves", '[');
    for (size_t i = 0; i < model->curve_count; i++) {
        if (model->curves[i].place.file) {
            describe_curve(scribe, &model->curves[i], &count);
        }
    }
    for (size_t i = 0; i < model->consideration_count; i++) {
        if (model->considerations[i]->written_curve) {
            describe_curve(scribe, model->considerations[i]->written_curve, &count);
        }
    }
    deem_scribe_close(scribe, ']');
}
