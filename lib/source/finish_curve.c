/* How a curve's keys must agree with its type, and its points with each other. */
#include "source/builder.h"

enum {
    EXPONENTIAL_STEEPEST = 50
};

static bool is_parameter_of(deem_curve_type type, const deem_key_rule *rule) {
    return deem_curve_takes(type, rule->field) && rule->field != DEEM_FIELD_TYPE &&
           rule->field != DEEM_FIELD_DESCRIPTION;
}

static deem_words list_curve_parameters(deem_curve_type type) {
    const deem_key_rule *rules = deem_keys_of(DEEM_ELEMENT_CURVE);
    size_t count = 0;
    for (const deem_key_rule *rule = rules; rule->key; rule++) {
        count += is_parameter_of(type, rule) ? 1 : 0;
    }
    deem_words words = {""};
    size_t index = 0;
    for (const deem_key_rule *rule = rules; rule->key; rule++) {
        if (is_parameter_of(type, rule)) {
            deem_words_list(&words, rule->key, index++, count, " and ");
        }
    }
    return words;
}

static void check_curve_parameters(deem_source *source, deem_draft *curve, deem_curve_type type) {
    for (const deem_key_rule *rule = deem_keys_of(DEEM_ELEMENT_CURVE); rule->key; rule++) {
        if (deem_draft_gives(curve, rule->field) && !deem_curve_takes(type, rule->field)) {
            deem_faults_add(&source->faults, deem_draft_place(curve, rule->field),
                            "a curve of type \"%s\" has no key \"%s\"; it takes %s",
                            deem_choice_name(DEEM_FIELD_TYPE, type), rule->key,
                            list_curve_parameters(type).text);
            curve->broken = true;
        }
    }
}

static void check_curve_exponent(deem_source *source, const deem_draft *curve,
                                 deem_curve_type type) {
    float exponent = deem_draft_float(curve, DEEM_FIELD_EXPONENT, 1);
    const char *wanted = NULL;
    if ((type == DEEM_CURVE_POLYNOMIAL || type == DEEM_CURVE_NORMAL) && exponent < 0) {
        wanted = "0 or more";
    } else if (type == DEEM_CURVE_EXPONENTIAL &&
               (exponent < -EXPONENTIAL_STEEPEST || exponent > EXPONENTIAL_STEEPEST)) {
        wanted = "from -50 to 50";
    }
    if (wanted) {
        deem_faults_add(&source->faults, deem_draft_place(curve, DEEM_FIELD_EXPONENT),
                        "\"exponent\" must be %s in a curve of type \"%s\", not %s", wanted,
                        deem_choice_name(DEEM_FIELD_TYPE, type), deem_float_digits(exponent).text);
    }
}

/* False once it has reported one, since the other points are likely written in the same way. */
static bool check_point_slopes(deem_source *source, const deem_setting *point, bool hermite) {
    if ((point->count == 4) == hermite) {
        return true;
    }
    deem_faults_add(&source->faults, point->place, "%s",
                    hermite ? "under \"hermite\" a point needs slopes; write [x, y, slope_in, "
                              "slope_out]"
                            : "only \"hermite\" points have slopes; write [x, y], or set "
                              "\"interpolation\" to \"hermite\"");
    return false;
}

static void check_point_order(deem_source *source, const deem_setting *before,
                              const deem_setting *point, bool smooth) {
    float x = point->as.numbers[0];
    if (x < before->as.numbers[0]) {
        deem_faults_add(&source->faults, point->place,
                        "x falls from %s to %s; put the points in order of x",
                        deem_float_digits(before->as.numbers[0]).text, deem_float_digits(x).text);
    } else if (smooth && x == before->as.numbers[0]) {
        deem_faults_add(&source->faults, point->place,
                        "two points have the x %s, but a \"smooth\" curve cannot jump; move one",
                        deem_float_digits(x).text);
    }
}

static void check_curve_points(deem_source *source, const deem_draft *curve) {
    if (!curve->first && !curve->broken && !deem_draft_doubts(curve, DEEM_FIELD_POINTS)) {
        deem_faults_add(&source->faults, deem_draft_place(curve, DEEM_FIELD_POINTS),
                        "a curve of type \"piecewise\" needs \"points\": one or more [x, y]");
    }
    unsigned interpolation =
        deem_draft_choice(curve, DEEM_FIELD_INTERPOLATION, DEEM_INTERPOLATION_LINEAR);
    bool checks_slopes = !deem_draft_doubts(curve, DEEM_FIELD_INTERPOLATION);
    const deem_setting *before = NULL;
    for (const deem_draft *child = curve->first; child; child = child->next) {
        const deem_setting *point = deem_draft_setting(child, DEEM_FIELD_AT);
        if (point && checks_slopes) {
            checks_slopes =
                check_point_slopes(source, point, interpolation == DEEM_INTERPOLATION_HERMITE);
        }
        if (point && before) {
            check_point_order(source, before, point, interpolation == DEEM_INTERPOLATION_SMOOTH);
        }
        before = point ? point : before;
    }
}

void deem_source_finish_curve(deem_source *source, deem_draft *curve) {
    deem_source_require(source, curve, DEEM_FIELD_TYPE, "needs a \"type\", such as \"linear\"");
    const deem_setting *written = deem_draft_setting(curve, DEEM_FIELD_TYPE);
    if (!written || deem_draft_doubts(curve, DEEM_FIELD_TYPE)) {
        return;
    }
    deem_curve_type type = (deem_curve_type)written->as.choice;
    check_curve_parameters(source, curve, type);
    check_curve_exponent(source, curve, type);
    if (type == DEEM_CURVE_CONSTANT) {
        deem_source_require(source, curve, DEEM_FIELD_VALUE,
                            "of type \"constant\" needs a \"value\"");
    } else if (type == DEEM_CURVE_PIECEWISE) {
        check_curve_points(source, curve);
    }
}
