/* Snapshots and traces store these hashes, so what a model of format 1 hashes to must not change.
   Whatever is added here must count only when a model uses it. */
#include "link/fingerprint.h"

#include "base/hash.h"
#include "schema/schema.h"

static uint64_t hash_in_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return deem_hash_add(hash, bits);
}

static uint64_t hash_in_floats(uint64_t hash, float first, float second) {
    return hash_in_number(hash_in_number(hash, (double)first), (double)second);
}

static uint64_t hash_in_name(uint64_t hash, const char *name) {
    return deem_hash_add(hash, name ? deem_hash_text(name) : 0);
}

/* Counts a key only if it is set, so that stored hashes hold. A `part` of 0 means that it is not.
 */
static uint64_t hash_in_if_set(uint64_t hash, const char *key, uint64_t part) {
    return part != 0 ? deem_hash_add(hash_in_name(hash, key), part) : hash;
}

static uint64_t fingerprint_input(const deem_model_input *input) {
    return input ? deem_hash_add(input->kind, input->key) : 0;
}

static uint64_t hash_in_key(uint64_t hash, const deem_key_rule *key, const void *linked) {
    double value = deem_key_get(key, linked);
    bool is_whole = key->field != DEEM_FIELD_FLOAT && key->field != DEEM_FIELD_DOUBLE;
    return is_whole ? deem_hash_add(hash, (uint32_t)(int64_t)value) : hash_in_number(hash, value);
}

/* The keys that have a position come first, and then the others that are set. */
static uint64_t hash_in_keys(uint64_t hash, deem_element element, const void *linked) {
    const deem_key_rule *in_order[DEEM_MOST_KEYS];
    const deem_key_rule *if_set[DEEM_MOST_KEYS];
    size_t ordered_count = 0;
    size_t if_set_count = 0;
    for (const deem_key_rule *key = deem_element_rule_of(element)->keys; key->name; key++) {
        if (!key->field) {
            continue;
        }
        if (key->hash_position > 0) {
            in_order[key->hash_position - 1] = key;
            ordered_count++;
        }
        if (key->hash_position == 0 || key->formula_offset) {
            if_set[if_set_count++] = key;
        }
    }
    for (size_t i = 0; i < ordered_count; i++) {
        hash = hash_in_key(hash, in_order[i], linked);
    }
    for (size_t i = 0; i < if_set_count; i++) {
        const deem_key_rule *key = if_set[i];
        if (key->hash_position == 0 && !deem_key_is_default(key, linked)) {
            hash = hash_in_key(hash_in_name(hash, key->name), key, linked);
        }
        if (key->formula_offset) {
            hash =
                hash_in_if_set(hash, key->name, fingerprint_input(deem_key_formula(key, linked)));
        }
    }
    return hash;
}

static uint64_t hash_in_operand(uint64_t hash, const deem_operand *operand) {
    if (!operand->input) {
        return hash;
    }
    hash = deem_hash_add(deem_hash_add(hash, operand->input->kind), operand->input->key);
    return hash_in_number(deem_hash_add(hash, operand->has_default), (double)operand->fallback);
}

uint64_t deem_fingerprint_shape(const deem_shape *shape) {
    uint64_t hash = hash_in_keys(shape->type, DEEM_ELEMENT_CURVE, shape);
    for (size_t i = 0; i < shape->point_count; i++) {
        const deem_point *point = &shape->points[i];
        hash = hash_in_floats(hash, point->x, point->y);
        hash = hash_in_floats(hash, point->slope_in, point->slope_out);
    }
    return hash;
}

uint64_t deem_fingerprint_consideration(const deem_consideration *consideration) {
    const deem_named_curve *curve = consideration->written_curve;
    uint64_t hash = hash_in_name(consideration->combine, consideration->name);
    hash = hash_in_operand(hash, &consideration->operand);
    hash = hash_in_floats(hash, consideration->range.low, consideration->range.high);
    hash = hash_in_name(deem_hash_add(hash, curve ? curve->hash : 0), consideration->curve_name);
    for (uint32_t i = 0; i < consideration->member_count; i++) {
        hash = deem_hash_add(hash, consideration->members[i]->hash);
        hash = hash_in_number(hash, (double)consideration->member_weights[i]);
    }
    return hash_in_keys(hash, deem_consideration_element(consideration), consideration);
}

uint64_t deem_fingerprint_gates(const deem_gate *gates, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = hash_in_keys(hash_in_operand(hash, &gates[i].operand), DEEM_ELEMENT_GATE, &gates[i]);
    }
    return hash;
}

static uint64_t hash_in_argument(uint64_t hash, const deem_entry *argument) {
    const deem_value *value = &argument->value;
    hash = deem_hash_add(deem_hash_add(hash, argument->key), value->type);
    switch (value->type) {
    case DEEM_TYPE_BOOL:
        return deem_hash_add(hash, value->as.boolean);
    case DEEM_TYPE_INT:
        return deem_hash_add(hash, (uint64_t)value->as.integer);
    case DEEM_TYPE_STRING:
        return hash_in_name(hash, value->as.bytes);
    case DEEM_TYPE_VEC3:
        return hash_in_number(hash_in_floats(hash, value->as.xy[0], value->as.xy[1]),
                              (double)value->more.z);
    case DEEM_TYPE_FLOAT:
        return hash_in_number(hash, (double)value->as.number);
    case DEEM_TYPE_NONE:
    case DEEM_TYPE_ID:
    case DEEM_TYPE_BYTES:
    case DEEM_TYPE_POINTER:
        break;
    }
    return hash;
}

uint64_t deem_fingerprint_args(const deem_entry *args, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = hash_in_argument(hash, &args[i]);
    }
    return hash;
}

static uint64_t hash_in_do_node(uint64_t hash, const deem_node *node, bool registered) {
    const deem_leaf *leaf = node->leaf;
    hash = leaf ? hash_in_name(hash, leaf->action.name)
                : deem_hash_add(hash, registered ? node->tree->hash : node->tree->written_hash);
    if (leaf && registered) {
        hash = deem_hash_add(deem_hash_add(hash, leaf->run != NULL), leaf->action.state_size);
    }
    hash = deem_hash_add(hash, node->arg_count);
    for (uint32_t i = 0; i < node->arg_count; i++) {
        hash = hash_in_argument(hash, &node->args[i]);
    }
    for (uint32_t i = 0; i < node->bind_count; i++) {
        hash = deem_hash_add(deem_hash_add(hash, node->binds[i].key),
                             fingerprint_input(node->binds[i].formula));
    }
    return hash;
}

/* An inner profile counts only by its name, since its instances outlive a reload by their own rule.
 */
static uint64_t hash_in_node_parts(uint64_t hash, const deem_node *node) {
    for (uint32_t i = 0; node->kind == DEEM_NODE_RANDOM && i < node->child_count; i++) {
        hash = hash_in_keys(deem_hash_add(hash, i), DEEM_ELEMENT_WEIGHT, &node->weights[i]);
    }
    if (node->kind == DEEM_NODE_SET) {
        deem_entry written = {fingerprint_input(node->set->target), node->set->value};
        hash =
            deem_hash_add(hash_in_argument(hash, &written), fingerprint_input(node->set->formula));
    }
    return node->kind == DEEM_NODE_DECIDE ? deem_hash_add(hash, node->profile->hash) : hash;
}

uint64_t deem_fingerprint_nodes(const deem_node *nodes, size_t count, bool registered) {
    uint64_t hash = 0;
    for (const deem_node *node = nodes; node < nodes + count; node++) {
        hash = deem_hash_add(hash, (uint64_t)node->kind << 32 | node->child_count);
        if (node->kind == DEEM_NODE_DO) {
            hash = hash_in_do_node(hash, node, registered);
        } else if (node->kind == DEEM_NODE_CHECK) {
            hash = deem_hash_add(hash, deem_fingerprint_gates(&node->check, 1));
        } else {
            /* Format 1 hashes these six for every kind, whether or not it has such keys. */
            hash = deem_hash_add(deem_hash_add(hash, node->reactive), node->stop_first);
            hash = deem_hash_add(hash, (uint64_t)node->succeed << 32 | node->fail);
            hash = hash_in_number(deem_hash_add(hash, node->times), node->seconds);
        }
        hash = hash_in_keys(hash_in_node_parts(hash, node), (deem_element)node->kind, node);
    }
    return hash;
}

uint64_t deem_fingerprint_option(const deem_option *option, uint64_t gates) {
    uint64_t hash = deem_hash_add(option->hash, gates);
    hash = deem_hash_add(hash, option->blueprint ? option->blueprint->hash : 0);
    hash =
        deem_hash_add(hash, option->has_behavior && option->tree ? option->tree->written_hash : 0);
    hash = deem_hash_add(hash, option->group ? option->group->hash : 0);
    if (option->claim) {
        hash = deem_hash_add(deem_hash_add(hash, option->claim->hash), option->claim->agents);
    }
    hash = hash_in_if_set(hash, "args", option->args_hash);
    hash = hash_in_if_set(hash, "claim_key", fingerprint_input(option->claim_key));
    hash = hash_in_if_set(hash, "cooldown_group", option->cooldown_group_hash);
    return hash_in_keys(hash, DEEM_ELEMENT_OPTION, option);
}

uint64_t deem_fingerprint_profile(const deem_profile *profile) {
    uint64_t hash =
        deem_hash_add(profile->hash, profile->parent_count > 0 ? profile->parents[0]->hash : 0);
    for (uint32_t i = 1; i < profile->parent_count; i++) {
        hash = deem_hash_add(hash, profile->parents[i]->hash);
    }
    return hash_in_keys(hash, DEEM_ELEMENT_PROFILE, profile);
}
