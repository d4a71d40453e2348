/* What an element must have by its end, and how its keys must agree. */
#include "source/checks.h"

static void report_lack(deem_source *source, const deem_draft *draft, deem_place place,
                        const char *message) {
    deem_faults_add(&source->faults, place, "%s %s", deem_element_rule_of(draft->element)->phrase,
                    message);
}

/* A list that is required may not be empty. */
static void check_required_key(deem_source *source, deem_draft *draft, const deem_key_rule *key) {
    uint32_t bit = deem_key_bit(draft->element, key);
    bool is_absent = key->type == DEEM_KEY_CHILDREN ? draft->size == 0 : !(draft->given & bit);
    if (is_absent && !draft->broken && !(draft->faulty & bit)) {
        bool points_at_key = key->child == DEEM_ELEMENT_POINT;
        report_lack(source, draft,
                    points_at_key ? deem_draft_place(draft, key->name) : draft->place,
                    key->missing);
    }
}

static void check_either_key(deem_source *source, deem_draft *draft, const char *one,
                             const char *other, const char *message) {
    if (deem_draft_lacks(draft, one) && deem_draft_lacks(draft, other)) {
        report_lack(source, draft, draft->place, message);
    }
}

static void check_stop_first(deem_source *source, const deem_draft *node) {
    if (deem_draft_number(node, "stop_first", 0) != 0 &&
        deem_draft_number(node, "reactive", 0) == 0 && !deem_draft_is_faulty(node, "reactive")) {
        deem_faults_add(&source->faults, deem_draft_place(node, "stop_first"),
                        "\"stop_first\" only applies to a reactive node; add \"reactive\": true, "
                        "or remove it");
    }
}

static void check_memory(deem_source *source, const deem_draft *node) {
    if (deem_draft_number(node, "memory", 0) != 0 && deem_draft_number(node, "reactive", 0) != 0) {
        deem_faults_add(&source->faults, deem_draft_place(node, "memory"),
                        "\"memory\" goes on at a later child, but \"reactive\" always starts at "
                        "the first; remove one");
    }
}

static void check_weight_count(deem_source *source, const deem_draft *node) {
    uint32_t count = deem_draft_count(node, DEEM_ELEMENT_WEIGHT);
    if (count > 0 && count != node->size && !node->broken &&
        !deem_draft_is_faulty(node, "weights")) {
        deem_faults_add(&source->faults, deem_draft_child(node, DEEM_ELEMENT_WEIGHT)->place,
                        "\"weights\" needs one for each child, so %u, but has %u",
                        (unsigned)node->size, (unsigned)count);
    }
}

static void check_parallel_count(deem_source *source, const deem_draft *node, const char *key) {
    double count = deem_draft_number(node, key, 0);
    if (count > node->size && !node->broken) {
        deem_faults_add(&source->faults, deem_draft_place(node, key),
                        "\"%s\" must be from 1 to the number of children, which is %u, not %s", key,
                        (unsigned)node->size, deem_double_digits(count).text);
    }
}

/* False once it has reported one, since the other points are likely written in the same way. */
static bool check_point_slopes(deem_source *source, const deem_setting *point, bool hermite) {
    if ((point->value.count == 4) == hermite) {
        return true;
    }
    deem_faults_add(&source->faults, point->place, "%s",
                    hermite ? "under \"hermite\" a point needs slopes; write [x, y, slope_in, "
                              "slope_out]"
                            : "only \"hermite\" points have slopes; write [x, y], or set "
                              "\"interpolation\" to \"hermite\"");
    return false;
}

static void check_curve_points(deem_source *source, const deem_draft *curve) {
    int interpolation = (int)deem_draft_number(curve, "interpolation", DEEM_INTERPOLATION_LINEAR);
    bool checks_slopes = !deem_draft_is_faulty(curve, "interpolation");
    float before = -1;
    for (const deem_draft *child = curve->first; child; child = child->next) {
        const deem_setting *point = deem_draft_setting(child, "at");
        if (!point) {
            continue;
        }
        checks_slopes =
            checks_slopes &&
            check_point_slopes(source, point, interpolation == DEEM_INTERPOLATION_HERMITE);
        float x = deem_written_float(&point->value, 0);
        if (x < before) {
            deem_faults_add(&source->faults, point->place,
                            "x falls from %s to %s; put the points in order of x",
                            deem_float_digits(before).text, deem_float_digits(x).text);
        } else if (x == before && interpolation == DEEM_INTERPOLATION_SMOOTH) {
            deem_faults_add(
                &source->faults, point->place,
                "two points have the x %s, but a \"smooth\" curve cannot jump; move one",
                deem_float_digits(x).text);
        }
        before = x;
    }
}

static deem_words curve_parameters_in_words(deem_curve_type type) {
    const deem_key_rule *keys = deem_element_rule_of(DEEM_ELEMENT_CURVE)->keys;
    const char *parameters[DEEM_MOST_KEYS + 1] = {0};
    size_t count = 0;
    for (const deem_key_rule *key = keys; key->name; key++) {
        if (key->modes && deem_key_is_in_mode(key, type)) {
            parameters[count++] = key->name;
        }
    }
    return deem_words_list(parameters, " and ");
}

static void check_curve_parameters(deem_source *source, deem_draft *curve, deem_curve_type type) {
    const deem_key_rule *keys = deem_element_rule_of(DEEM_ELEMENT_CURVE)->keys;
    for (const deem_key_rule *key = keys; key->name; key++) {
        if (!deem_key_is_in_mode(key, type) &&
            (curve->given & deem_key_bit(DEEM_ELEMENT_CURVE, key))) {
            deem_faults_add(&source->faults, deem_draft_place(curve, key->name),
                            "a curve of type \"%s\" has no key \"%s\"; it takes %s",
                            deem_draft_text(curve, "type"), key->name,
                            curve_parameters_in_words(type).text);
            curve->broken = true;
        }
    }
    for (const deem_key_rule *key = keys; key->name; key++) {
        if (key->missing && key->modes && deem_key_is_in_mode(key, type)) {
            check_required_key(source, curve, key);
        }
    }
}

static void check_curve(deem_source *source, deem_draft *curve) {
    if (!deem_draft_setting(curve, "type") || deem_draft_is_faulty(curve, "type")) {
        return;
    }
    deem_curve_type type = (deem_curve_type)deem_draft_number(curve, "type", 0);
    check_curve_parameters(source, curve, type);
    const deem_type_rule *limits = deem_exponent_rule_of(type);
    float exponent = deem_parameter_of(deem_draft_number(curve, "exponent", 0));
    if (limits && ((double)exponent < limits->least || (double)exponent > limits->most)) {
        deem_faults_add(&source->faults, deem_draft_place(curve, "exponent"),
                        "\"exponent\" must be %s in a curve of type \"%s\", not %s", limits->wanted,
                        deem_draft_text(curve, "type"), deem_float_digits(exponent).text);
    }
    if (type == DEEM_CURVE_PIECEWISE) {
        check_curve_points(source, curve);
    }
}

void deem_check_complete(deem_source *source, deem_draft *draft) {
    const deem_element_rule *rule = deem_element_rule_of(draft->element);
    if (rule->subject && !draft->subject && !draft->broken) {
        report_lack(source, draft, draft->place, rule->subject->missing);
    }
    for (const deem_key_rule *key = rule->keys; key->name; key++) {
        if (key->missing && !key->modes) {
            check_required_key(source, draft, key);
        }
    }
    if (draft->size < rule->least_nodes && !draft->broken) {
        report_lack(source, draft, draft->place,
                    rule->too_few ? rule->too_few : "may not be empty; give it a node");
        draft->broken = true;
    }

    if (draft->element == DEEM_ELEMENT_CURVE) {
        check_curve(source, draft);
    } else if (draft->element == DEEM_ELEMENT_PROFILE) {
        check_either_key(source, draft, "extends", "options",
                         "needs \"options\", or \"extends\" to inherit them");
    } else if (draft->element == DEEM_ELEMENT_OPTION) {
        check_either_key(source, draft, "blueprint", "name", "needs a \"name\" or a \"blueprint\"");
    } else if (draft->element == DEEM_ELEMENT_SEQUENCE || draft->element == DEEM_ELEMENT_SELECTOR) {
        check_stop_first(source, draft);
        check_memory(source, draft);
    } else if (draft->element == DEEM_ELEMENT_RANDOM) {
        check_weight_count(source, draft);
    } else if (draft->element == DEEM_ELEMENT_PARALLEL) {
        check_parallel_count(source, draft, "succeed");
        check_parallel_count(source, draft, "fail");
    }
}
