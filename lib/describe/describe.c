#include "describe/describe.h"

#include "base/json_writer.h"
#include "model/curve_extent.h"
#include "model/formula.h"
#include "schema/schema.h"
#include <inttypes.h>

enum {
    DESCRIPTION_VERSION = 1,
    DESCRIPTION_PIECE_BYTES = 4096
};

typedef struct model_description {
    const deem_model *model;
    deem_writer write;
    void *user;
    deem_text *json;
    deem_map indexes; /* of each curve, list of gates and tree that was written, plus 1 */
    size_t listed;    /* how many are in the list of those that is being written */
} model_description;

static void hand_on_description(model_description *out) {
    if (!out->json->failed) {
        const char *text = deem_text_string(out->json);
        DEEM_CALL_GAME(out->write(out->user, text, out->json->length));
        deem_text_clear(out->json);
    }
}

/* Opens an object in a list. The text so far is handed on here, if there is enough of it. */
static void open_described_item(model_description *out) {
    if (out->json->length >= DESCRIPTION_PIECE_BYTES) {
        deem_json_begin(out->json, NULL);
        hand_on_description(out);
    }
    deem_json_open(out->json, NULL, '{');
}

/* Gives a shared object the next index of its list. False for NULL, or if it has one already. */
static bool give_index(model_description *out, const void *object) {
    deem_map_value *index =
        deem_map_insert(&out->indexes, out->model->allocator, (uintptr_t)object, 0);
    out->json->failed |= !index;
    if (!object || !index || index->count > 0) {
        return false;
    }
    index->count = ++out->listed;
    return true;
}

static void describe_index(model_description *out, const char *key, const void *object) {
    const deem_map_value *index =
        object ? deem_map_find(&out->indexes, (uintptr_t)object, 0) : NULL;
    if (index) {
        deem_json_add_count(out->json, key, index->count - 1);
    } else {
        deem_json_add_raw(out->json, key, "null");
    }
}

static void describe_float(deem_text *json, const char *key, float value) {
    deem_json_add_raw(json, key, deem_float_digits(value).text);
}

static void describe_floats(deem_text *json, const char *key, const float *values, size_t count) {
    deem_json_open(json, key, '[');
    for (size_t i = 0; i < count; i++) {
        describe_float(json, NULL, values[i]);
    }
    deem_json_close(json, ']');
}

static void describe_place(deem_text *json, deem_place place) {
    if (!place.file) {
        deem_json_add_raw(json, "place", "null");
        return;
    }
    deem_json_open(json, "place", '{');
    deem_json_add_string(json, "file", place.file);
    deem_json_add_count(json, "line", place.line);
    deem_json_add_count(json, "column", place.column);
    deem_json_close(json, '}');
}

static void open_named_item(model_description *out, const char *name, deem_place place) {
    open_described_item(out);
    deem_json_add_string(out->json, "name", name);
    describe_place(out->json, place);
}

/* A formula that is just an input may be linked as that input, and then has no = of its own. */
static void describe_formula(deem_text *json, const char *key, const deem_model_input *input) {
    deem_json_add_string(
        json, key, *input->text == '=' ? input->text : deem_words_of("= %s", input->text).text);
}

/* Writes the plain keys, but for those that do not apply or that were left out and have no default.
 */
static void describe_keys(deem_text *json, deem_element element, const void *linked) {
    const deem_element_rule *rule = deem_element_rule_of(element);
    double mode = rule->mode ? deem_key_get(deem_key_find(element, rule->mode), linked) : 0;
    for (const deem_key_rule *key = rule->keys; key->name; key++) {
        if (!key->field || !deem_key_is_in_mode(key, (unsigned)mode) ||
            (key->no_default && deem_key_is_default(key, linked))) {
            continue;
        }
        double value = deem_key_get(key, linked);
        if (deem_key_formula(key, linked)) {
            describe_formula(json, key->name, deem_key_formula(key, linked));
        } else if (key->choices) {
            deem_json_add_string(json, key->name, key->choices[(size_t)value]);
        } else if (key->type == DEEM_KEY_BOOL) {
            deem_json_add_bool(json, key->name, value != 0);
        } else if (key->field == DEEM_FIELD_FLOAT) {
            describe_float(json, key->name, (float)value);
        } else {
            deem_json_add_raw(json, key->name, deem_double_digits(value).text);
        }
    }
}

static void describe_sample(void *json, float x, float y) {
    describe_floats(json, NULL, (const float[]){x, y}, 2);
}

static void describe_curve(model_description *out, const deem_named_curve *curve) {
    if (!give_index(out, curve)) {
        return;
    }
    const deem_shape *shape = &curve->shape;
    open_named_item(out, curve->name, curve->place);
    describe_keys(out->json, DEEM_ELEMENT_CURVE, shape);
    if (shape->type == DEEM_CURVE_PIECEWISE) {
        deem_json_open(out->json, "points", '[');
        for (size_t i = 0; i < shape->point_count; i++) {
            const deem_point *point = &shape->points[i];
            const float numbers[] = {point->x, point->y, point->slope_in, point->slope_out};
            describe_floats(out->json, NULL, numbers,
                            shape->interpolation == DEEM_INTERPOLATION_HERMITE ? 4 : 2);
        }
        deem_json_close(out->json, ']');
    }
    deem_json_open(out->json, "samples", '[');
    deem_curve_sample(curve, describe_sample, out->json);
    deem_json_close(out->json, ']');
    deem_json_close(out->json, '}');
}

static void describe_curves(model_description *out) {
    const deem_model *model = out->model;
    for (size_t i = 0; i < model->curve_count; i++) {
        describe_curve(out, model->curves[i].place.file ? &model->curves[i] : NULL);
    }
    for (size_t i = 0; i < model->consideration_count; i++) {
        describe_curve(out, model->considerations[i]->written_curve);
    }
}

static void describe_operand(deem_text *json, const deem_operand *operand) {
    deem_json_add_string(json, "input", operand->input->text);
    if (operand->has_default) {
        describe_float(json, "default", operand->fallback);
    }
    deem_json_add_bool(json, "costly", operand->input->costly);
}

static void describe_considerations(model_description *out) {
    for (size_t i = 0; i < out->model->consideration_count; i++) {
        const deem_consideration *each = out->model->considerations[i];
        open_named_item(out, each->name, each->place);
        describe_keys(out->json, deem_consideration_element(each), each);
        if (each->member_count > 0) {
            deem_json_open(out->json, "members", '[');
            for (uint32_t j = 0; j < each->member_count; j++) {
                deem_json_add_count(out->json, NULL, each->members[j]->index);
            }
            deem_json_close(out->json, ']');
            describe_floats(out->json, "weights", each->member_weights, each->member_count);
        } else {
            describe_operand(out->json, &each->operand);
            describe_floats(out->json, "range", (const float[]){each->range.low, each->range.high},
                            2);
        }
        describe_index(out, "curve", each->written_curve);
        deem_json_close(out->json, '}');
    }
}

static void describe_gate_list(model_description *out, const deem_option *option) {
    if (option->gate_count == 0 || !give_index(out, option->gates)) {
        return;
    }
    deem_json_open(out->json, NULL, '[');
    for (const deem_gate *gate = option->gates; gate < option->gates + option->gate_count; gate++) {
        open_described_item(out);
        describe_place(out->json, gate->place);
        describe_operand(out->json, &gate->operand);
        describe_keys(out->json, DEEM_ELEMENT_GATE, gate);
        deem_json_close(out->json, '}');
    }
    deem_json_close(out->json, ']');
}

static void describe_gate_lists(model_description *out) {
    for (size_t i = 0; i < out->model->profile_count; i++) {
        for (uint32_t j = 0; j < out->model->profiles[i].option_count; j++) {
            describe_gate_list(out, &out->model->profiles[i].options[j]);
        }
    }
}

static void describe_argument(deem_text *json, const char *name, const deem_value *value) {
    if (value->type == DEEM_TYPE_BOOL) {
        deem_json_add_bool(json, name, value->as.boolean);
    } else if (value->type == DEEM_TYPE_INT) {
        deem_json_add_integer(json, name, value->as.integer);
    } else if (value->type == DEEM_TYPE_STRING) {
        deem_json_add_string(json, name, value->as.bytes);
    } else if (value->type == DEEM_TYPE_VEC3) {
        const float numbers[] = {value->as.xy[0], value->as.xy[1], value->more.z};
        describe_floats(json, name, numbers, 3);
    } else {
        describe_float(json, name, value->as.number);
    }
}

static void describe_args(model_description *out, const deem_entry *args, uint32_t count) {
    if (count > 0) {
        deem_json_open(out->json, "args", '{');
        for (uint32_t i = 0; i < count; i++) {
            describe_argument(out->json, deem_model_key_name(out->model, args[i].key),
                              &args[i].value);
        }
        deem_json_close(out->json, '}');
    }
}

static void describe_do_node(model_description *out, const deem_node *node) {
    if (node->leaf) {
        deem_json_add_string(out->json, "leaf", node->leaf->action.name);
        deem_json_add_bool(out->json, "instant", node->leaf->run != NULL);
    } else {
        describe_index(out, "tree", node->tree);
    }
    describe_args(out, node->args, node->arg_count);
    if (node->bind_count > 0) {
        deem_json_open(out->json, "bind", '{');
        for (const deem_bind *bind = node->binds; bind < node->binds + node->bind_count; bind++) {
            describe_formula(out->json, deem_model_key_name(out->model, bind->key), bind->formula);
        }
        deem_json_close(out->json, '}');
    }
}

static void describe_weights(deem_text *json, const deem_node *random) {
    deem_json_open(json, "weights", '[');
    for (uint32_t i = 0; i < random->child_count; i++) {
        if (random->weights[i].formula) {
            describe_formula(json, NULL, random->weights[i].formula);
        } else {
            describe_float(json, NULL, random->weights[i].number);
        }
    }
    deem_json_close(json, ']');
}

static void describe_assignment(deem_text *json, const deem_assignment *set) {
    deem_json_add_string(json, "key", set->target->text);
    if (set->formula) {
        describe_formula(json, "to", set->formula);
    } else if (set->value.type == DEEM_TYPE_NONE) {
        deem_json_add_raw(json, "to", "null");
    } else {
        describe_argument(json, "to", &set->value);
    }
}

/* Writes into the open object. */
static void describe_node(model_description *out, const deem_node *node) {
    deem_json_add_string(out->json, "kind", deem_node_kind_name(node->kind));
    deem_json_add_string(out->json, "name", node->name);
    describe_place(out->json, node->place);
    if (node->kind == DEEM_NODE_DO) {
        describe_do_node(out, node);
    } else if (node->kind == DEEM_NODE_CHECK) {
        describe_operand(out->json, &node->check.operand);
    } else if (node->kind == DEEM_NODE_RANDOM) {
        describe_weights(out->json, node);
    } else if (node->kind == DEEM_NODE_SET) {
        describe_assignment(out->json, node->set);
    } else if (node->kind == DEEM_NODE_DECIDE) {
        deem_json_add_string(out->json, "profile", node->profile->name);
    }
    describe_keys(out->json, (deem_element)node->kind, node);
    deem_json_open(out->json, "children", '[');
    for (const deem_node *child = node + 1; child < node + node->span; child += child->span) {
        open_described_item(out);
        describe_node(out, child);
        deem_json_close(out->json, '}');
    }
    deem_json_close(out->json, ']');
}

static void describe_tree(model_description *out, const deem_tree *tree) {
    if (give_index(out, tree)) {
        const deem_leaf *leaf = tree->nodes->leaf;
        open_described_item(out);
        deem_json_add_string(out->json, "name", tree->name);
        deem_json_add_bool(out->json, "is_leaf", leaf && leaf->tree == tree);
        deem_json_open(out->json, "root", '{');
        describe_node(out, tree->nodes);
        deem_json_close(out->json, '}');
        deem_json_close(out->json, '}');
    }
}

static void describe_trees(model_description *out) {
    const deem_model *model = out->model;
    for (size_t i = 0; i < model->all_tree_count; i++) {
        describe_tree(out, model->all_trees[i]);
    }
    for (size_t i = 0; i < model->profile_count; i++) {
        for (uint32_t j = 0; j < model->profiles[i].option_count; j++) {
            describe_tree(out, model->profiles[i].options[j].tree);
        }
    }
}

static void describe_option(model_description *out, const deem_option *option) {
    deem_text *json = out->json;
    open_named_item(out, option->name, option->place);
    deem_json_add_string(json, "blueprint",
                         option->blueprint ? option->blueprint->callbacks.name : NULL);
    describe_index(out, "tree", option->tree);
    deem_json_add_bool(json, "default_behavior", !option->has_behavior);
    describe_index(out, "gates", option->gate_count > 0 ? option->gates : NULL);
    deem_json_add_raw(json, "group",
                      option->group ? deem_double_digits(option->group->index).text : "null");
    describe_keys(json, DEEM_ELEMENT_OPTION, option);
    deem_json_add_string(json, "claim", option->claim ? option->claim->name : NULL);
    if (option->claim) {
        deem_json_add_count(json, "claim_agents", option->claim->agents);
    }
    if (option->claim_key) {
        deem_json_add_string(json, "claim_key", option->claim_key->text);
    }
    if (option->cooldown_group) {
        deem_json_add_string(json, "cooldown_group", option->cooldown_group);
    }
    describe_args(out, option->args, option->arg_count);
    deem_json_close(json, '}');
}

static void describe_profiles(model_description *out) {
    for (size_t i = 0; i < out->model->profile_count; i++) {
        const deem_profile *profile = &out->model->profiles[i];
        open_named_item(out, profile->name, profile->place);
        deem_json_add_string(out->json, "extends",
                             profile->parent_count > 0 ? profile->parents[0]->name : NULL);
        if (profile->parent_count > 1) {
            deem_json_open(out->json, "parents", '[');
            for (uint32_t j = 0; j < profile->parent_count; j++) {
                deem_json_add_string(out->json, NULL, profile->parents[j]->name);
            }
            deem_json_close(out->json, ']');
        }
        describe_keys(out->json, DEEM_ELEMENT_PROFILE, profile);
        deem_json_open(out->json, "options", '[');
        for (uint32_t j = 0; j < profile->option_count; j++) {
            describe_option(out, &profile->options[j]);
        }
        deem_json_close(out->json, ']');
        deem_json_close(out->json, '}');
    }
}

/* The inputs that say more than their names: formulas, and named inputs with arguments. */
static void describe_inputs(model_description *out) {
    for (uint32_t i = 0; i < out->model->input_count; i++) {
        const deem_model_input *input = out->model->inputs[i];
        const deem_formula *formula = input->formula;
        if (!formula && (!input->registered || strcmp(input->text, input->registered->name) == 0)) {
            continue;
        }
        open_described_item(out);
        deem_json_add_string(out->json, "name", input->text);
        deem_json_add_string(out->json, "input", formula ? formula->text : input->registered->name);
        deem_json_add_bool(out->json, "costly", input->costly);
        describe_args(out, input->args, input->arg_count);
        deem_json_open(out->json, "operands", '[');
        for (uint32_t j = 0; formula && j < formula->operand_count; j++) {
            deem_json_add_string(out->json, NULL, formula->operands[j].input->text);
        }
        deem_json_close(out->json, ']');
        deem_json_close(out->json, '}');
    }
}

static void describe_list(model_description *out, const char *key,
                          void (*describe_items)(model_description *out)) {
    out->listed = 0;
    deem_json_open(out->json, key, '[');
    describe_items(out);
    deem_json_close(out->json, ']');
}

bool deem_model_write(const deem_model *model, deem_writer write, void *user) {
    deem_text json;
    deem_text_init(&json, model->allocator);
    model_description out = {.model = model, .write = write, .user = user, .json = &json};
    deem_json_open(&json, NULL, '{');
    deem_json_add_count(&json, "version", DESCRIPTION_VERSION);
    deem_json_add_string(&json, "model", deem_words_of("%016" PRIx64, model->hash).text);
    describe_list(&out, "curves", describe_curves);
    describe_list(&out, "inputs", describe_inputs);
    describe_list(&out, "considerations", describe_considerations);
    describe_list(&out, "gate_lists", describe_gate_lists);
    describe_list(&out, "trees", describe_trees);
    describe_list(&out, "profiles", describe_profiles);
    deem_json_close(&json, '}');
    hand_on_description(&out);

    bool written = !json.failed;
    deem_map_free(&out.indexes, model->allocator);
    deem_text_free(&json);
    return written;
}
