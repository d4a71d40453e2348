#include "describe/scribe.h"

static void describe_argument(deem_scribe *scribe, const deem_entry *argument) {
    const char *name = deem_model_key_name(scribe->model, argument->key);
    const deem_value *value = &argument->value;
    if (value->type == DEEM_TYPE_BOOL) {
        deem_scribe_bool(scribe, name, value->as.boolean);
    } else if (value->type == DEEM_TYPE_INT) {
        deem_scribe_whole(scribe, name, value->as.integer);
    } else if (value->type == DEEM_TYPE_STRING) {
        deem_scribe_string(scribe, name, value->as.bytes);
    } else if (value->type == DEEM_TYPE_VEC3) {
        const float numbers[] = {value->as.xy[0], value->as.xy[1], value->more.z};
        deem_scribe_floats(scribe, name, numbers, 3);
    } else {
        deem_scribe_float(scribe, name, value->as.number);
    }
}

static void describe_do_node(deem_scribe *scribe, const deem_node *node) {
    if (node->leaf) {
        deem_scribe_string(scribe, "leaf", node->leaf->action.name);
        deem_scribe_bool(scribe, "instant", node->leaf->run != NULL);
    } else {
        deem_scribe_reference(scribe, "tree", node->tree);
    }
    if (node->arg_count > 0) {
        deem_scribe_open(scribe, "args", '{');
        for (uint32_t i = 0; i < node->arg_count; i++) {
            describe_argument(scribe, &node->args[i]);
        }
        deem_scribe_close(scribe, '}');
    }
}

static void describe_node_keys(deem_scribe *scribe, const deem_node *node) {
    switch (node->kind) {
    case DEEM_NODE_DO:
        describe_do_node(scribe, node);
        break;
    case DEEM_NODE_CHECK:
        deem_scribe_gate(scribe, &node->check);
        break;
    case DEEM_NODE_SEQUENCE:
    case DEEM_NODE_SELECTOR:
        deem_scribe_bool(scribe, "reactive", node->reactive);
        deem_scribe_bool(scribe, "stop_first", node->stop_first);
        break;
    case DEEM_NODE_PARALLEL:
        deem_scribe_whole(scribe, "succeed", node->succeed);
        deem_scribe_whole(scribe, "fail", node->fail);
        break;
    case DEEM_NODE_WAIT:
    case DEEM_NODE_TIMEOUT:
    case DEEM_NODE_COOLDOWN:
        deem_scribe_double(scribe, "seconds", node->seconds);
        break;
    default:
        if (node->times > 0) {
            deem_scribe_whole(scribe, "times", node->times);
        }
        break;
    }
}

static void describe_node(deem_scribe *scribe, const char *key, const deem_node *node) {
    deem_scribe_open(scribe, key, '{');
    deem_scribe_string(scribe, "kind", deem_node_kind_name(node->kind));
    deem_scribe_string(scribe, "name", node->name);
    deem_scribe_place(scribe, node->place);
    describe_node_keys(scribe, node);
    deem_scribe_open(scribe, "children", '[');
    const deem_node *child = node + 1;
    for (uint32_t i = 0; i < node->child_count; i++, child += child->span) {
        describe_node(scribe, NULL, child);
    }
    deem_scribe_close(scribe, ']');
    deem_scribe_close(scribe, '}');
}

static void describe_tree(deem_scribe *scribe, const deem_tree *tree, size_t *count) {
    if (tree && deem_scribe_enlist(scribe, tree, count)) {
        const deem_leaf *leaf = tree->nodes->leaf;
        deem_scribe_open(scribe, NULL, '{');
        deem_scribe_string(scribe, "name", tree->name);
        deem_scribe_bool(scribe, "is_leaf", leaf && leaf->tree == tree);
        describe_node(scribe, "root", tree->nodes);
        deem_scribe_close(scribe, '}');
    }
}

void deem_scribe_trees(deem_scribe *scribe) {
    const deem_model *model = scribe->model;
    size_t count = 0;
    deem_scribe_open(scribe, "trees", '[');
    for (size_t i = 0; i < model->all_tree_count; i++) {
        describe_tree(scribe, model->all_trees[i], &count);
    }
    for (size_t i = 0; i < model->profile_count; i++) {
        for (uint32_t j = 0; j < model->profiles[i].option_count; j++) {
            describe_tree(scribe, model->profiles[i].options[j].tree, &count);
        }
    }
    deem_scribe_close(scribe, ']');
}
