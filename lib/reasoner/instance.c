/* Making and freeing an instance, and what produce_instance may do to it. */
#include "reasoner/instance.h"

static size_t instance_bytes(const deem_tree *tree) {
    size_t state = tree ? tree->state_size : 0;
    return DEEM_INSTANCE_STATE_OFFSET +
           (state + DEEM_POOL_STEP - 1) / DEEM_POOL_STEP * DEEM_POOL_STEP;
}

deem_instance *deem_instance_new(deem_reasoner *reasoner, const deem_option *option,
                                 const deem_tree *tree, uint64_t context_id) {
    size_t bytes = instance_bytes(tree);
    deem_instance *instance = deem_pool_take(&reasoner->pool, bytes);
    if (!instance) {
        return NULL;
    }
    /* GCC would clear the whole struct with a string instruction, which is slow to start. */
    static const deem_instance blank;
    memcpy(instance, &blank, offsetof(deem_instance, option));
    instance->parameters.store = &reasoner->store;
    instance->chosen_tree = !option;
    instance->bytes = (uint32_t)bytes;
    instance->option = option;
    instance->tree = tree;
    instance->context_id = context_id;
    instance->started = 0;
    instance->ran = 0;
    /* Most state is one step long, which is cleared quicker than memset can be called. */
    if (bytes == DEEM_INSTANCE_STATE_OFFSET + DEEM_POOL_STEP) {
        memset(deem_instance_state(instance), 0, DEEM_POOL_STEP);
    } else {
        memset(deem_instance_state(instance), 0, bytes - DEEM_INSTANCE_STATE_OFFSET);
    }
    return instance;
}

void deem_instance_free(deem_reasoner *reasoner, deem_instance *instance) {
    if (instance->parameters.entries) {
        deem_board_free(&instance->parameters);
    }
    deem_pool_give(&reasoner->pool, instance, instance->bytes);
}

bool deem_instance_refit(deem_reasoner *reasoner, deem_instance **instance) {
    deem_instance *old = *instance;
    if (old->bytes == instance_bytes(old->tree)) {
        return true;
    }
    deem_instance *fitted = deem_instance_new(reasoner, old->option, old->tree, old->context_id);
    if (!fitted) {
        return false;
    }
    fitted->parameters = old->parameters;
    fitted->chosen_tree = old->chosen_tree;
    deem_pool_give(&reasoner->pool, old, old->bytes);
    *instance = fitted;
    return true;
}

deem_blackboard *deem_instance_parameters(deem_instance *instance) {
    return instance ? &instance->parameters : NULL;
}

static deem_reasoner *reasoner_of_instance(const deem_instance *instance) {
    const char *store = (const char *)instance->parameters.store;
    const deem_reasoner *owner = (const void *)(store - offsetof(deem_reasoner, store));
    return owner->world.reasoner;
}

deem_result deem_instance_set_behavior(deem_instance *instance, deem_behavior behavior) {
    if (!instance) {
        return DEEM_ERROR_ARGUMENT;
    }
    const deem_tree *tree =
        deem_require_behavior(reasoner_of_instance(instance), behavior, __func__);
    if (!tree) {
        return DEEM_ERROR_MISSING;
    }
    instance->tree = tree;
    instance->chosen_tree = true;
    return DEEM_OK;
}
