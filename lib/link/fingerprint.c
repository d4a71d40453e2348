#include "link/fingerprint.h"

#include "base/hash.h"

static uint64_t print_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return deem_hash_add(hash, bits);
}

static uint64_t print_float(uint64_t hash, float number) {
    return print_number(hash, (double)number);
}

static uint64_t print_name(uint64_t hash, const char *name) {
    return deem_hash_add(hash, name ? deem_hash_text(name) : 0);
}

static uint64_t print_operand(uint64_t hash, const deem_operand *operand) {
    if (!operand->read) {
        return hash;
    }
    hash = deem_hash_add(hash, operand->read->kind);
    hash = deem_hash_add(hash, operand->read->key);
    hash = deem_hash_add(hash, operand->has_default);
    return print_float(hash, operand->fallback);
}

uint64_t deem_fingerprint_shape(const deem_shape *shape) {
    const float numbers[] = {shape->slope,     shape->exponent, shape->x_shift, shape->y_shift,
                             shape->threshold, shape->below,    shape->above,   shape->value};
    uint64_t hash = deem_hash_add(shape->type, shape->interpolation);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        hash = print_float(hash, numbers[i]);
    }
    for (size_t i = 0; i < shape->point_count; i++) {
        const deem_point *point = &shape->points[i];
        hash = print_float(print_float(hash, point->x), point->y);
        hash = print_float(print_float(hash, point->slope_in), point->slope_out);
    }
    return hash;
}

uint64_t deem_fingerprint_consideration(const deem_consideration *consideration) {
    const deem_named_curve *curve = consideration->written_curve;
    uint64_t hash = print_name(consideration->combine, consideration->name);
    hash = print_operand(hash, &consideration->operand);
    hash = print_float(print_float(hash, consideration->range.low), consideration->range.high);
    hash = print_name(deem_hash_add(hash, curve ? curve->hash : 0), consideration->curve_name);
    for (uint32_t i = 0; i < consideration->member_count; i++) {
        hash = deem_hash_add(hash, consideration->members[i]->hash);
        hash = print_float(hash, consideration->member_weights[i]);
    }
    return hash;
}

uint64_t deem_fingerprint_gates(const deem_gate *gates, size_t count) {
    uint64_t hash = 0;
    for (const deem_gate *gate = gates; count > 0; gate++, count--) {
        hash = print_operand(hash, &gate->operand);
        hash = print_float(print_float(hash, gate->bounds.at_least), gate->bounds.at_most);
        hash = deem_hash_add(hash, gate->only_to_start);
    }
    return hash;
}

static uint64_t print_argument(uint64_t hash, const deem_entry *argument) {
    const deem_value *value = &argument->value;
    hash = deem_hash_add(deem_hash_add(hash, argument->key), value->type);
    switch (value->type) {
    case DEEM_TYPE_BOOL:
        return deem_hash_add(hash, value->as.boolean);
    case DEEM_TYPE_INT:
        return deem_hash_add(hash, (uint64_t)value->as.integer);
    case DEEM_TYPE_STRING:
        return print_name(hash, value->as.bytes);
    case DEEM_TYPE_VEC3:
        return print_float(print_float(print_float(hash, value->as.xy[0]), value->as.xy[1]),
                           value->more.z);
    default:
        return print_float(hash, value->as.number);
    }
}

static uint64_t print_do_node(uint64_t hash, const deem_node *node, bool registered) {
    if (node->leaf && !registered) {
        hash = print_name(hash, node->leaf->action.name);
    } else if (node->leaf) {
        hash = print_name(hash, node->leaf->action.name);
        hash = deem_hash_add(hash, node->leaf->run != NULL);
        hash = deem_hash_add(hash, node->leaf->action.state_size);
    } else {
        hash = deem_hash_add(hash, registered ? node->tree->hash : node->tree->written_hash);
    }
    hash = deem_hash_add(hash, node->arg_count);
    for (uint32_t i = 0; i < node->arg_count; i++) {
        hash = print_argument(hash, &node->args[i]);
    }
    return hash;
}

uint64_t deem_fingerprint_nodes(const deem_node *nodes, size_t count, bool registered) {
    uint64_t hash = 0;
    for (const deem_node *node = nodes; node < nodes + count; node++) {
        hash = deem_hash_add(hash, (uint64_t)node->kind << 32 | node->child_count);
        if (node->kind == DEEM_NODE_DO) {
            hash = print_do_node(hash, node, registered);
        } else if (node->kind == DEEM_NODE_CHECK) {
            hash = deem_hash_add(hash, deem_fingerprint_gates(&node->check, 1));
        } else {
            hash = deem_hash_add(deem_hash_add(hash, node->reactive), node->stop_first);
            hash = deem_hash_add(hash, (uint64_t)node->succeed << 32 | node->fail);
            hash = print_number(deem_hash_add(hash, node->times), node->seconds);
        }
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
    hash = deem_hash_add(deem_hash_add(hash, (uint32_t)option->rank), option->interrupt);
    hash = print_float(print_float(hash, option->weight), option->persistence);
    hash = print_float(print_number(hash, option->resume), option->resume_bonus);
    return print_number(print_number(hash, option->cooldown), option->failure_cooldown);
}

uint64_t deem_fingerprint_profile(const deem_profile *profile) {
    uint64_t hash = deem_hash_add(profile->hash, profile->parent ? profile->parent->hash : 0);
    hash = print_float(print_float(hash, profile->persistence), profile->threshold);
    hash = deem_hash_add(print_number(hash, profile->interval), profile->weighted);
    return deem_hash_add(print_float(hash, profile->cutoff), profile->top);
}
