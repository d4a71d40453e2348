#include "model/model.h"

void deem_model_destroy(deem_model *model) {
    if (!model) {
        return;
    }
    deem_map_free(&model->by_name, model->allocator);
    deem_map_free(&model->by_draft, model->allocator);
    deem_arena_free(&model->arena);
    deem_release(model->allocator, model, sizeof *model);
}

static const void *find_in_model(const deem_model *model, uint64_t hash, uint64_t section) {
    const deem_map_value *found = deem_map_find(&model->by_name, hash, section);
    return found ? found->constant : NULL;
}

const deem_profile *deem_model_profile(const deem_model *model, uint64_t hash) {
    return find_in_model(model, hash, DEEM_MODEL_PROFILES);
}

const deem_option *deem_model_option(const deem_model *model, const deem_profile *profile,
                                     uint64_t hash) {
    return find_in_model(model, hash, DEEM_MODEL_OPTIONS + (uint64_t)(profile - model->profiles));
}

const deem_tree *deem_model_tree(const deem_model *model, uint64_t hash) {
    return find_in_model(model, hash, DEEM_MODEL_TREES);
}

const deem_model_input *deem_model_named_input(const deem_model *model, uint64_t hash) {
    return find_in_model(model, hash, DEEM_MODEL_NAMED_INPUTS);
}

const deem_named_curve *deem_model_curve(const deem_model *model, uint64_t hash) {
    return find_in_model(model, hash, DEEM_MODEL_CURVES);
}

const char *deem_model_key_name(const deem_model *model, uint64_t hash) {
    return find_in_model(model, hash, DEEM_MODEL_KEYS);
}

uint32_t deem_node_input_count(const deem_node *node) {
    if (node->kind == DEEM_NODE_DO) {
        return node->bind_count;
    }
    return node->kind == DEEM_NODE_RANDOM ? node->child_count : 1;
}

const deem_model_input *deem_node_input(const deem_node *node, uint32_t index) {
    if (node->kind == DEEM_NODE_DO) {
        return node->binds[index].formula;
    }
    if (node->kind == DEEM_NODE_RANDOM) {
        return node->weights[index].formula;
    }
    if (node->kind == DEEM_NODE_SET) {
        return node->set->formula;
    }
    return node->kind == DEEM_NODE_CHECK ? node->check.operand.input : node->seconds_formula;
}
