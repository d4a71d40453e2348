/* Creating and destroying a reasoner. */
#include "reasoner/reasoner.h"

#include "reasoner/requests.h"
#include "reasoner/tick.h"
#include "source/source.h"

enum {
    MAX_THINK_THREADS = 256
};

#define FIRST_CONFIG_SIZE (offsetof(deem_config, end_agent) + sizeof(void (*)(void)))

/* Returns what is wrong with it, or NULL. */
static const char *read_config(deem_config *config, deem_allocator *allocator,
                               const deem_config *given) {
    *config = (deem_config){.size = sizeof *config};
    if (given && !deem_copy_sized(config, sizeof *config, given, FIRST_CONFIG_SIZE)) {
        return "deem_reasoner_create: the config has the wrong size; begin it with "
               "DEEM_SIZE(deem_config)";
    }
    if (!deem_allocator_init(allocator, config->allocator)) {
        return "deem_reasoner_create: the allocator needs its size, `allocate` and `release`";
    }
    if (config->thread_count > MAX_THINK_THREADS) {
        return "deem_reasoner_create: thread_count must be at most 256";
    }
    if (config->flags & ~(uint64_t)DEEM_STRICT_BUDGET) {
        return "deem_reasoner_create: the config has a flag that this version does not know";
    }
    if (!deem_kernels_find(config->instruction_set)) {
        return "deem_reasoner_create: this machine lacks that instruction set; use "
               "DEEM_INSTRUCTIONS_BEST";
    }
    config->allocator = NULL;
    config->thread_count += config->thread_count == 0;
    return NULL;
}

static void init_reasoner(deem_reasoner *reasoner) {
    const deem_allocator *allocator = &reasoner->allocator;
    deem_registry_init(&reasoner->registry, allocator);
    deem_pool_init(&reasoner->pool, allocator);
    deem_text_init(&reasoner->long_message, allocator);
    deem_faults_init(&reasoner->faults, allocator);
    reasoner->store.allocator = deem_pool_allocator(&reasoner->pool);
    reasoner->store.children = &reasoner->board_children;
    reasoner->budget = SIZE_MAX;
    reasoner->world = (deem_world){.reasoner = reasoner,
                                   .kernels = deem_kernels_find(reasoner->config.instruction_set),
                                   .claims = &reasoner->claims,
                                   .logged = &reasoner->logged};
    reasoner->run.frame.call.reasoner = reasoner;
    deem_lend_to_trees(reasoner);
}

static bool start_thinkers(deem_reasoner *reasoner) {
    size_t count = reasoner->config.thread_count;
    if (!deem_reserve_thinkers(reasoner, 1)) {
        return false;
    }
    reasoner->run.frame.lookahead = &deem_thinker_of(reasoner, 0)->lookahead;
    if (count > 1 && !reasoner->config.parallel_for) {
        reasoner->threads = deem_threads_create(&reasoner->allocator, count);
        return reasoner->threads != NULL;
    }
    return true;
}

static void stop_thinkers(deem_reasoner *reasoner) {
    if (reasoner->threads) {
        deem_threads_destroy(reasoner->threads);
    }
    for (size_t i = 0; i < reasoner->thinkers.count; i++) {
        deem_thinker_destroy(deem_thinker_of(reasoner, i));
    }
    deem_array_free(&reasoner->thinkers, &reasoner->allocator, sizeof(deem_thinker *));
}

static void free_model_and_sources(deem_reasoner *reasoner) {
    if (reasoner->model) {
        deem_model_destroy(reasoner->model);
    }
    deem_source **sources = reasoner->sources.items;
    for (size_t i = 0; i < reasoner->sources.count; i++) {
        deem_source_destroy(sources[i]);
    }
    deem_array_free(&reasoner->sources, &reasoner->allocator, sizeof(deem_source *));
    deem_registry_free(&reasoner->registry);
}

static void free_reasoner(deem_reasoner *reasoner) {
    deem_allocator allocator = reasoner->allocator;
    for (size_t i = 0; i < DEEM_ATTACHMENTS; i++) {
        if (reasoner->attachments[i].data) {
            reasoner->attachments[i].destroy(reasoner, reasoner->attachments[i].data);
        }
    }
    stop_thinkers(reasoner);
    free_model_and_sources(reasoner);
    deem_agents_free(&reasoner->agents, &allocator);
    deem_map_free(&reasoner->claims, &allocator);
    deem_map_free(&reasoner->logged, &reasoner->store.allocator);
    deem_map_free(&reasoner->board_children, &reasoner->store.allocator);
    deem_array_free(&reasoner->roster, &allocator, sizeof(deem_agent_slot *));
    deem_array_free(&reasoner->longest_waits, &allocator, sizeof(deem_waiting_agent));
    deem_array_free(&reasoner->requests, &allocator, sizeof(deem_request));
    deem_pool_free(&reasoner->pool);
    deem_text_free(&reasoner->long_message);
    deem_faults_free(&reasoner->faults);
    deem_release(&allocator, reasoner, sizeof *reasoner);
}

static deem_reasoner *new_reasoner(const deem_config *config, const deem_allocator *allocator) {
    deem_reasoner *reasoner = deem_allocate_zeroed(allocator, 1, sizeof *reasoner);
    if (!reasoner) {
        return NULL;
    }
    reasoner->config = *config;
    reasoner->allocator = *allocator;
    init_reasoner(reasoner);
    /* With room for one request, destroying an agent between ticks cannot fail. */
    if (deem_array_reserve(&reasoner->requests, &reasoner->allocator, 1, sizeof(deem_request)) &&
        start_thinkers(reasoner) && deem_install_sources(reasoner, NULL, 0) == DEEM_OK) {
        return reasoner;
    }
    free_reasoner(reasoner);
    return NULL;
}

deem_reasoner *deem_reasoner_create(const deem_config *config) {
    deem_config ours;
    deem_allocator allocator;
    const char *fault = read_config(&ours, &allocator, config);
    deem_reasoner *reasoner = fault ? NULL : new_reasoner(&ours, &allocator);
    if (!reasoner && ours.log) {
        DEEM_CALL_GAME(ours.log(
            ours.user, fault ? fault : "deem_reasoner_create: ran out of memory or of threads"));
    }
    return reasoner;
}

deem_result deem_reasoner_destroy(deem_reasoner *reasoner) {
    DEEM_FLOAT_SCOPE_OF_ACT;
    if (!reasoner) {
        return DEEM_OK;
    }
    deem_result result = deem_require_outside_callbacks(reasoner, __func__);
    if (result == DEEM_OK) {
        deem_destroy_every_agent(reasoner);
        free_reasoner(reasoner);
    }
    return result;
}
