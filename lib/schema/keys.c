/* Finding keys in the tables, and reaching the fields that plain keys fill. */
#include "schema/schema.h"

#include <float.h>
#include <math.h>

deem_section deem_section_of(deem_element element) {
    deem_element defined = element == DEEM_ELEMENT_GROUP ? DEEM_ELEMENT_CONSIDERATION : element;
    deem_section section = DEEM_SECTION_CURVES;
    while (section != DEEM_SECTION_COUNT && deem_section_rule_of(section)->element != defined) {
        section++;
    }
    return section;
}

const deem_key_rule *deem_key_find(deem_element element, const char *name) {
    const deem_key_rule *key = deem_element_rule_of(element)->keys;
    while (key->name && !deem_names_match(key->name, name)) {
        key++;
    }
    return key->name ? key : NULL;
}

const deem_key_rule *deem_key_holding(deem_element element, deem_element child) {
    child = deem_element_is_node(child) ? DEEM_ELEMENT_DO : child;
    child = deem_element_is_member(child) ? DEEM_ELEMENT_CONSIDERATION : child;
    const deem_key_rule *key = deem_element_rule_of(element)->keys;
    while (key->name && (key->child != child || !deem_type_rule_of(key)->holds_elements)) {
        key++;
    }
    return key->name ? key : NULL;
}

const deem_key_rule *deem_key_with_label(deem_element element) {
    const deem_key_rule *first = deem_element_rule_of(element)->keys;
    return first->label ? first : NULL;
}

double deem_key_get(const deem_key_rule *key, const void *linked) {
    const void *field = (const char *)linked + key->offset;
    switch (key->field) {
    case DEEM_FIELD_BYTE:
        return *(const uint8_t *)field;
    case DEEM_FIELD_INT32:
        return *(const int32_t *)field;
    case DEEM_FIELD_UINT32:
        return *(const uint32_t *)field;
    case DEEM_FIELD_FLOAT:
        return (double)*(const float *)field;
    case DEEM_FIELD_DOUBLE:
        return *(const double *)field;
    case DEEM_FIELD_NONE:
        break;
    }
    return key->initial;
}

void deem_key_put(const deem_key_rule *key, void *linked, double value) {
    void *field = (char *)linked + key->offset;
    switch (key->field) {
    case DEEM_FIELD_BYTE:
        *(uint8_t *)field = (uint8_t)value;
        break;
    case DEEM_FIELD_INT32:
        *(int32_t *)field = (int32_t)value;
        break;
    case DEEM_FIELD_UINT32:
        *(uint32_t *)field = (uint32_t)value;
        break;
    case DEEM_FIELD_FLOAT:
        *(float *)field = isinf(value) ? (float)value : deem_parameter_of(value);
        break;
    case DEEM_FIELD_DOUBLE:
        *(double *)field = value;
        break;
    case DEEM_FIELD_NONE:
        break;
    }
}

const deem_model_input *deem_key_formula(const deem_key_rule *key, const void *linked) {
    const void *field = (const char *)linked + key->formula_offset;
    return key->formula_offset ? *(const deem_model_input *const *)field : NULL;
}

bool deem_key_is_default(const deem_key_rule *key, const void *linked) {
    double initial = key->field == DEEM_FIELD_FLOAT ? (double)(float)key->initial : key->initial;
    return deem_key_get(key, linked) == initial;
}

void deem_keys_set_defaults(deem_element element, void *linked) {
    for (const deem_key_rule *key = deem_element_rule_of(element)->keys; key->name; key++) {
        if (key->field) {
            deem_key_put(key, linked, key->initial);
        }
    }
}

void deem_keys_copy(deem_element element, void *linked, const void *from) {
    for (const deem_key_rule *key = deem_element_rule_of(element)->keys; key->name; key++) {
        deem_key_put(key, linked, deem_key_get(key, from));
    }
}

bool deem_keys_are_equal(deem_element element, const void *linked, const void *other) {
    const deem_key_rule *key = deem_element_rule_of(element)->keys;
    while (key->name && deem_key_get(key, linked) == deem_key_get(key, other)) {
        key++;
    }
    return !key->name;
}

float deem_parameter_of(double number) {
    if (fabs(number) > (double)FLT_MAX) {
        return number > 0 ? FLT_MAX : -FLT_MAX;
    }
    return fabs(number) < (double)FLT_MIN ? 0 : (float)number;
}
