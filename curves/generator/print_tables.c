/* Prints the tables of lib/schema as JSON, for make_schema.py. */
#include "base/json_writer.h"
#include "schema/schema.h"
#include <stdio.h>

static void add_type(deem_text *json, const deem_type_rule *type) {
    deem_json_add_string(json, "type", type->name);
    deem_json_add_number(json, "least", type->least, 15);
    deem_json_add_number(json, "most", type->most, 15);
    deem_json_add_number(json, "slack", type->forgiven > 0 ? DEEM_FORGIVEN_ROUNDING : 0, 15);
    deem_json_add_bool(json, "whole", type->whole);
}

static void add_key(deem_text *json, const char *name, const deem_key_rule *key) {
    deem_json_open(json, name, '{');
    add_type(json, deem_type_rule_of(key));
    deem_json_open(json, "choices", '[');
    for (const char *const *choice = key->choices; choice && *choice; choice++) {
        deem_json_add_string(json, NULL, *choice);
    }
    deem_json_close(json, ']');
    deem_json_add_string(json, "child", deem_element_rule_of(key->child)->name);
    deem_json_add_count(json, "most_children", key->most);
    deem_json_add_count(json, "modes", key->modes);
    deem_json_add_bool(json, "or_formula", key->formula_offset != 0);
    deem_json_add_bool(json, "required", key->missing != NULL);
    deem_json_add_bool(json, "unnamed", key->label != NULL);
    if (!key->no_default && !key->missing) {
        deem_json_add_number(json, "default", key->initial, 15);
    }
    deem_json_close(json, '}');
}

static void add_element(deem_text *json, deem_element element) {
    const deem_element_rule *rule = deem_element_rule_of(element);
    deem_json_open(json, rule->name, '{');
    deem_json_add_bool(json, "is_node", deem_element_is_node(element));
    deem_json_add_count(json, "least_nodes", rule->least_nodes);
    deem_json_add_bool(json, "holds_list", rule->most_nodes == UINT32_MAX);
    if (rule->subject) {
        add_key(json, "subject", rule->subject);
    }
    deem_json_open(json, "keys", '{');
    for (const deem_key_rule *key = rule->keys; key->name; key++) {
        add_key(json, key->name, key);
    }
    deem_json_close(json, '}');
    deem_json_close(json, '}');
}

static void add_curves(deem_text *json) {
    const char *const *types = deem_key_find(DEEM_ELEMENT_CURVE, "type")->choices;
    deem_json_open(json, "exponents", '{');
    for (deem_curve_type type = 0; types[type]; type++) {
        if (deem_exponent_rule_of(type)) {
            deem_json_open(json, types[type], '{');
            add_type(json, deem_exponent_rule_of(type));
            deem_json_close(json, '}');
        }
    }
    deem_json_close(json, '}');
    deem_json_open(json, "stock_curves", '[');
    for (size_t i = 0; deem_stock_curve_at(i); i++) {
        deem_json_add_string(json, NULL, deem_stock_curve_at(i)->name);
    }
    deem_json_close(json, ']');
}

int main(void) {
    deem_allocator allocator;
    deem_allocator_init(&allocator, NULL);
    deem_text json;
    deem_text_init(&json, &allocator);
    deem_json_open(&json, NULL, '{');
    deem_json_add_count(&json, "longest_name", DEEM_MAX_NAME_BYTES);
    deem_json_add_count(&json, "most_files", DEEM_MAX_FILES);
    deem_json_open(&json, "inputs", '{');
    for (const deem_built_in_input *input = deem_built_in_inputs(); input->name; input++) {
        deem_json_add_bool(&json, input->name, input->takes_key);
    }
    deem_json_close(&json, '}');
    deem_json_open(&json, "sections", '{');
    for (deem_section section = 0; section != DEEM_SECTION_COUNT; section++) {
        const deem_section_rule *rule = deem_section_rule_of(section);
        deem_json_add_string(&json, rule->key, deem_element_rule_of(rule->element)->name);
    }
    deem_json_close(&json, '}');
    deem_json_open(&json, "elements", '{');
    for (deem_element element = 0; element < DEEM_ELEMENT_DO || deem_element_is_node(element);
         element++) {
        if (deem_element_exists(element)) {
            add_element(&json, element);
        }
    }
    deem_json_close(&json, '}');
    add_curves(&json);
    deem_json_close(&json, '}');
    bool printed = !json.failed && puts(deem_text_string(&json)) >= 0;
    deem_text_free(&json);
    return printed ? 0 : 1;
}
