#include "reasoner/lifecycle.h"

#include <inttypes.h>

/* --- Making and freeing --- */

static inline size_t instance_bytes(const deem_option *option, const deem_tree *tree) {
    return DEEM_INSTANCE_STATE_OFFSET + (tree ? tree->room : 0) +
           (deem_option_needs_terms(option) ? sizeof(deem_terms) : 0);
}

/* Leaves its parameters as they are. */
static inline void init_instance(deem_instance *instance, size_t bytes, const deem_option *option,
                                 const deem_tree *tree, uint64_t context_id) {
    /* Most state is one step long, which is cleared quicker than memset can be called. */
    if (bytes == DEEM_INSTANCE_STATE_OFFSET + DEEM_POOL_STEP) {
        memset(deem_instance_state(instance), 0, DEEM_POOL_STEP);
    } else {
        memset(deem_instance_state(instance), 0, bytes - DEEM_INSTANCE_STATE_OFFSET);
    }
    /* GCC would clear the whole struct with a string instruction, which is slow to start. */
    size_t first = offsetof(deem_instance, suspended_at);
    static const deem_instance blank;
    memcpy((char *)instance + first, (const char *)&blank + first,
           offsetof(deem_instance, option) - first);
    instance->chosen_tree = !option;
    instance->bytes = (uint32_t)bytes;
    instance->option = option;
    instance->tree = tree;
    instance->context_id = context_id;
    instance->started = 0;
    instance->ran = 0;
    if (deem_option_needs_terms(option)) {
        deem_terms none = deem_instance_terms(instance);
        instance->has_terms = true;
        deem_instance_set_terms(instance, none);
    }
}

deem_instance *deem_instance_new(deem_reasoner *reasoner, const deem_option *option,
                                 const deem_tree *tree, uint64_t context_id) {
    size_t bytes = instance_bytes(option, tree);
    deem_instance *instance = deem_pool_take(&reasoner->pool, bytes);
    if (instance) {
        init_instance(instance, bytes, option, tree, context_id);
        deem_board_init(&instance->parameters, &reasoner->store);
    }
    return instance;
}

void deem_instance_free(deem_reasoner *reasoner, deem_instance *instance) {
    deem_board_destroy(&instance->parameters);
    deem_pool_give(&reasoner->pool, instance, instance->bytes);
}

/* Frees an instance with all that its nodes hold, calling nothing. */
static void discard_instance(deem_reasoner *reasoner, deem_agent_state *agent,
                             deem_instance *instance) {
    for (deem_inner *inner; (inner = deem_first_inner(instance)) != NULL;) {
        if (inner->decider.running) {
            discard_instance(reasoner, agent, inner->decider.running);
            deem_decider_set_running(&inner->decider, NULL);
        }
        deem_remove_inner(agent, &reasoner->pool, inner);
    }
    for (deem_bound_args *bound; (bound = deem_first_bound_args(instance)) != NULL;) {
        deem_remove_bound_args(&reasoner->pool, instance, bound);
    }
    deem_instance_free(reasoner, instance);
}

void deem_agent_state_discard(deem_reasoner *reasoner, deem_agent_state *agent) {
    deem_decider *decider = &agent->decider;
    for (deem_instance *each = deem_decider_next_instance(decider, NULL), *next; each;
         each = next) {
        next = deem_decider_next_instance(decider, each);
        discard_instance(reasoner, agent, each);
    }
    deem_free_past(agent, &reasoner->pool);
    *decider = (deem_decider){.profile = decider->profile};
    agent->has_candidate_marks = false;
    if (agent->board.store) {
        deem_board_destroy(&agent->board);
    }
}

void deem_agent_state_drop(deem_reasoner *reasoner, deem_agent_state *agent) {
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    for (deem_instance *each = NULL; (each = deem_decider_next_instance(&agent->decider, each));) {
        deem_executor_drop(deem_run_for(reasoner, agent), each);
    }
    deem_enter_phase(reasoner, before);
}

/* --- Ending --- */

static inline void watch_instance(const deem_run *run, const deem_instance *instance,
                                  deem_instance_event event, deem_reason reason) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    if (DEEM_UNLIKELY(reasoner->watcher)) {
        deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
        reasoner->watcher->on_instance(run, instance, event, reason);
        deem_enter_phase(reasoner, before);
    }
}

static inline void tell_game_of_end(deem_run *run, deem_instance *instance, deem_reason reason) {
    const deem_config *config = &deem_run_reasoner(run)->config;
    const deem_option *option = instance->option;
    if (!option && config->end_order) {
        const deem_call *call = deem_run_call(run, instance, config->user);
        DEEM_CALL_GAME(config->end_order(call, reason));
    } else if (option && option->blueprint && option->blueprint->callbacks.end_instance) {
        const deem_blueprint *blueprint = &option->blueprint->callbacks;
        const deem_call *call = deem_run_call(run, instance, blueprint->user);
        DEEM_CALL_GAME(blueprint->end_instance(call, reason));
    }
}

void deem_instance_dismiss(deem_run *run, deem_instance *instance, deem_reason reason) {
    tell_game_of_end(run, instance, reason);
    deem_instance_free(deem_run_reasoner(run), instance);
}

/* Does all that ends an instance which its decider has let go, short of freeing it. */
DEEM_ALWAYS_INLINE void close_instance(deem_run *run, deem_instance *instance, deem_reason reason,
                                       bool starts_cooldown) {
    const deem_option *option = instance->option;
    if (option) {
        if (option->claim) {
            deem_release_claim(&deem_run_reasoner(run)->claims, run->agent, instance);
        }
        deem_mark_ended(run->agent, instance, reason, starts_cooldown);
        if (reason == DEEM_REASON_SUCCESS) {
            deem_decider_set_succeeded(run->decider, option->hash, instance->context_id);
        }
    }
    watch_instance(run, instance, DEEM_INSTANCE_ENDED, reason);
    tell_game_of_end(run, instance, reason);
}

static void stop_running_leaves(deem_run *run, deem_reason reason) {
    deem_run_call(run, run->decider->running, NULL);
    deem_executor_stop(run, reason);
}

/* Returns the instance, for the caller to free. */
DEEM_ALWAYS_INLINE deem_instance *close_running(deem_run *run, deem_reason reason,
                                                bool starts_cooldown) {
    deem_instance *instance = run->decider->running;
    bool has_run_out = reason == DEEM_REASON_SUCCESS || reason == DEEM_REASON_FAILURE;
    if (!has_run_out &&
        (instance->tree->has_finish || instance->holds || deem_run_reasoner(run)->watcher)) {
        stop_running_leaves(run, reason);
    }
    deem_decider_set_running(run->decider, NULL);
    close_instance(run, instance, reason, starts_cooldown);
    return instance;
}

void deem_end_running_with(deem_run *run, deem_reason reason, bool starts_cooldown) {
    deem_instance_free(deem_run_reasoner(run), close_running(run, reason, starts_cooldown));
}

/* --- Suspending --- */

/* The instance and those inside it each go by their own option's `keep_claim`. */
static void give_up_claims(deem_run *run, deem_instance *top) {
    deem_inner *inner = NULL;
    do {
        deem_instance *each = inner ? inner->decider.running : top;
        if (each && deem_claim_held_by(each) && !each->option->keep_claim) {
            deem_release_claim(&deem_run_reasoner(run)->claims, run->agent, each);
            each->gave_up_claim = true;
        }
    } while ((inner = deem_next_inner(top, inner)) != NULL);
}

static deem_start_result find_room_in_claim(deem_run *run, const deem_option *option, uint64_t id) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    if (!deem_claim_has_room(&reasoner->claims, run->agent, option, id)) {
        return DEEM_START_PASSED_OVER;
    }
    return deem_map_reserve(&reasoner->claims, &reasoner->allocator, reasoner->claims.count + 1)
               ? DEEM_START_DONE
               : DEEM_START_ERROR;
}

deem_start_result deem_retake_claim(deem_run *run, deem_instance *instance) {
    if (!instance->gave_up_claim) {
        return DEEM_START_DONE;
    }
    deem_start_result result =
        find_room_in_claim(run, instance->option, deem_instance_claim_id(instance));
    if (result == DEEM_START_DONE) {
        instance->gave_up_claim = false;
        deem_take_claim(&deem_run_reasoner(run)->claims, run->agent, instance);
    }
    return result;
}

static void suspend_running(deem_run *run) {
    deem_instance *instance = run->decider->running;
    stop_running_leaves(run, DEEM_REASON_SUSPENDED);
    give_up_claims(run, instance);
    /* The spare marks are for the running instance, so this one takes its own with it. */
    deem_add_mark(run->agent, DEEM_MARK_OPTION, instance->option->hash, 0);
    instance->suspended_at = run->agent->clock;
    deem_decider_add_suspended(run->decider, instance);
    deem_decider_set_running(run->decider, NULL);
    watch_instance(run, instance, DEEM_INSTANCE_SUSPENDED, DEEM_REASON_SUSPENDED);
}

/* Its timers, and those of the instances inside it, go on from where they stood. */
static void resume_timers(const deem_run *run, deem_instance *suspended) {
    double pause = run->agent->clock - suspended->suspended_at;
    suspended->started += pause;
    for (deem_inner *inner = NULL; (inner = deem_next_inner(suspended, inner)) != NULL;) {
        if (inner->decider.running) {
            inner->decider.running->started += pause;
        }
    }
}

static void unlist_suspended(deem_run *run, deem_instance *suspended) {
    deem_instance **link = &run->decider->past->suspended;
    while (*link != suspended) {
        link = &(*link)->next_suspended;
    }
    *link = suspended->next_suspended;
    suspended->next_suspended = NULL;
    suspended->suspended_at = 0;
    run->decider->has_suspended = run->decider->past->suspended != NULL;
}

static void end_one_suspended(deem_run *run, deem_instance *suspended, deem_reason reason) {
    resume_timers(run, suspended);
    if (suspended->holds || suspended->tree->has_drop) {
        deem_run_call(run, suspended, NULL);
        deem_executor_stop(run, reason);
    }
    unlist_suspended(run, suspended);
    close_instance(run, suspended, reason, false);
    deem_instance_free(deem_run_reasoner(run), suspended);
}

static bool is_in_set(const deem_instance *suspended, deem_suspended_set which, double clock) {
    switch (which) {
    case DEEM_SUSPENDED_OVER:
        return suspended->lost || deem_suspension_has_expired(suspended, clock);
    case DEEM_SUSPENDED_OUTDATED:
        return suspended->outdated;
    case DEEM_SUSPENDED_ALL:
        break;
    }
    return true;
}

void deem_end_suspended(deem_run *run, deem_suspended_set which) {
    while (run->decider->has_suspended) {
        deem_instance *oldest = NULL;
        for (deem_instance *each = deem_decider_suspended(run->decider); each;
             each = each->next_suspended) {
            oldest = is_in_set(each, which, run->agent->clock) ? each : oldest;
        }
        if (!oldest) {
            return;
        }
        end_one_suspended(run, oldest,
                          oldest->illegal ? DEEM_REASON_ILLEGAL : DEEM_REASON_INTERRUPTED);
    }
}

/* --- Starting and resuming --- */

static bool would_be_suspended(const deem_run *run) {
    const deem_option *option = run->decider->running->option;
    return option && option->resume > 0 && !run->inner;
}

/* An option that only moves on to another context does not begin its cooldown. */
DEEM_ALWAYS_INLINE deem_instance *interrupt_for(deem_run *run, const deem_option *successor) {
    return close_running(run, DEEM_REASON_INTERRUPTED, run->decider->running->option != successor);
}

static DEEM_NOINLINE void displace_running(deem_run *run, const deem_option *successor) {
    const deem_instance *running = run->decider->running;
    if (running && would_be_suspended(run)) {
        suspend_running(run);
    } else if (running) {
        deem_instance_free(deem_run_reasoner(run), interrupt_for(run, successor));
    }
}

static inline void begin_running(deem_run *run, deem_instance *instance) {
    instance->started = run->agent->clock;
    deem_decider_set_running(run->decider, instance);
    if (instance->option && instance->option->claim) {
        deem_take_claim(&deem_run_reasoner(run)->claims, run->agent, instance);
    }
    watch_instance(run, instance, DEEM_INSTANCE_STARTED, DEEM_REASON_SUCCESS);
}

void deem_instance_start(deem_run *run, deem_instance *instance) {
    displace_running(run, instance->option);
    deem_instance *excess = deem_decider_suspended(run->decider);
    for (int kept = 0; excess && kept < DEEM_MAX_SUSPENDED; kept++) {
        excess = excess->next_suspended;
    }
    if (excess) {
        end_one_suspended(run, excess, DEEM_REASON_INTERRUPTED);
    }
    begin_running(run, instance);
}

bool deem_instance_is_legal(deem_run *run, deem_instance *instance) {
    if (!deem_option_asks_legality(instance->option)) {
        return true;
    }
    const deem_blueprint *blueprint = &instance->option->blueprint->callbacks;
    deem_enter_phase(deem_run_reasoner(run), DEEM_PHASE_READING);
    const deem_call *call = deem_run_call(run, instance, blueprint->user);
    bool legal = DEEM_CALL_GAME(blueprint->is_legal(call));
    deem_enter_phase(deem_run_reasoner(run), DEEM_PHASE_ACTING);
    return legal;
}

static bool write_context(deem_blackboard *parameters, const deem_decision *decision) {
    return decision->context.count == 0 ||
           deem_board_put_all(parameters, decision->context.entries, decision->context.count);
}

static DEEM_NOINLINE deem_start_result resume_winner(deem_run *run, deem_instance *suspended,
                                                     const deem_decision *decision) {
    if (!write_context(&suspended->parameters, decision)) {
        return DEEM_START_ERROR;
    }
    if (!deem_instance_is_legal(run, suspended)) {
        end_one_suspended(run, suspended, DEEM_REASON_ILLEGAL);
        return DEEM_START_PASSED_OVER;
    }
    deem_start_result result = deem_retake_claim(run, suspended);
    if (result != DEEM_START_DONE) {
        return result;
    }
    displace_running(run, suspended->option);
    resume_timers(run, suspended);
    unlist_suspended(run, suspended);
    deem_decider_set_running(run->decider, suspended);
    watch_instance(run, suspended, DEEM_INSTANCE_RESUMED, DEEM_REASON_SUCCESS);
    return DEEM_START_DONE;
}

/* Gives an instance the room for the tree that produce_instance chose. NULL if memory is short. */
static deem_instance *fit_to_tree(deem_reasoner *reasoner, deem_instance *old) {
    if (old->bytes == instance_bytes(old->option, old->tree)) {
        return old;
    }
    deem_instance *fitted = deem_instance_new(reasoner, old->option, old->tree, old->context_id);
    if (fitted) {
        fitted->parameters = old->parameters;
        deem_board_leave_family(&old->parameters, &fitted->parameters);
        deem_board_list_as_child(&fitted->parameters);
        fitted->chosen_tree = old->chosen_tree;
        if (fitted->has_terms) {
            deem_instance_set_terms(fitted, deem_instance_terms(old));
        }
        deem_pool_give(&reasoner->pool, old, old->bytes);
    }
    return fitted;
}

static deem_start_result produce_and_start(deem_run *run, deem_instance *instance) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    const deem_option *option = instance->option;
    const deem_blueprint *blueprint = &option->blueprint->callbacks;
    const deem_call *call = deem_run_call(run, instance, blueprint->user);
    if (!DEEM_CALL_GAME(blueprint->produce_instance(call, instance))) {
        deem_mark_failure(run->agent, option, instance->context_id);
        deem_instance_free(reasoner, instance);
        return DEEM_START_PASSED_OVER;
    }
    deem_instance *fitted = instance->tree ? fit_to_tree(reasoner, instance) : NULL;
    if (fitted) {
        deem_instance_start(run, fitted);
        return DEEM_START_DONE;
    }
    deem_start_result result = instance->tree ? DEEM_START_ERROR : DEEM_START_PASSED_OVER;
    if (!instance->tree) {
        deem_fail_in_tick(reasoner, DEEM_ERROR_MODEL,
                          "option \"%s\" of agent %" PRIu64
                          " has nothing to run; give it a \"behavior\", or call "
                          "deem_instance_set_behavior() in produce_instance",
                          option->name, run->agent->handle.id);
        deem_mark_failure(run->agent, option, instance->context_id);
    }
    /* The game agreed to this instance, so it hears of its end even though it never starts. */
    deem_instance_dismiss(run, instance, DEEM_REASON_INTERRUPTED);
    return result;
}

static bool has_produce_instance(const deem_option *option) {
    return option->blueprint && option->blueprint->callbacks.produce_instance;
}

static inline void copy_from_decision(deem_instance *instance, const deem_decision *decision) {
    if (DEEM_UNLIKELY(decision->option->has_terms)) {
        deem_instance_set_terms(
            instance, (deem_terms){decision->claim_id, decision->rank, decision->base_score});
    }
    instance->last_place = decision->place;
}

static DEEM_NOINLINE deem_start_result start_apart(deem_run *run, const deem_decision *decision,
                                                   const deem_tree *tree) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    deem_instance *instance =
        deem_instance_new(reasoner, decision->option, tree, decision->context_id);
    if (!instance) {
        return DEEM_START_ERROR;
    }
    if (!write_context(&instance->parameters, decision)) {
        deem_instance_free(reasoner, instance);
        return DEEM_START_ERROR;
    }
    copy_from_decision(instance, decision);
    if (!deem_instance_is_legal(run, instance)) {
        deem_instance_free(reasoner, instance);
        return DEEM_START_PASSED_OVER;
    }
    if (has_produce_instance(decision->option)) {
        return produce_and_start(run, instance);
    }
    deem_instance_start(run, instance);
    return DEEM_START_DONE;
}

/* When nothing can fail or refuse the winner, it takes over the memory of the instance that it
   ends. That keeps instances in the order of their agents, which is the order in which act visits
   them. */
static inline bool can_start_in_place(const deem_run *run, const deem_decision *decision,
                                      const deem_tree *tree) {
    const deem_instance *running = run->decider->running;
    const deem_option *option = decision->option;
    return running && !deem_option_asks_legality(option) && !has_produce_instance(option) &&
           !would_be_suspended(run) && running->bytes == instance_bytes(option, tree) &&
           deem_board_suits(&running->parameters, decision->context.count) &&
           !decision->context.may_have_bytes;
}

/* A callback can add room to the old parameters but not take it away, so refilling cannot fail. */
static inline void start_in_place(deem_run *run, const deem_decision *decision,
                                  const deem_tree *tree) {
    const deem_option *option = decision->option;
    deem_instance *instance = interrupt_for(run, option);
    deem_board_part_from_family(&instance->parameters);
    if (instance->parameters.capacity > 0) {
        deem_board_refill(&instance->parameters, decision->context.entries,
                          decision->context.count);
    }
    init_instance(instance, instance->bytes, option, tree, decision->context_id);
    copy_from_decision(instance, decision);
    begin_running(run, instance);
}

deem_start_result deem_start_winner(deem_run *run, const deem_decision *decision) {
    const deem_option *option = decision->option;
    if (!deem_prepare_marks(run->agent, run->pool, option)) {
        return DEEM_START_ERROR;
    }
    deem_instance *suspended =
        deem_decider_find_suspended(run->decider, run->agent->clock, option, decision->context_id);
    if (DEEM_UNLIKELY(suspended)) {
        return resume_winner(run, suspended, decision);
    }
    deem_start_result room = DEEM_UNLIKELY(option->claim)
                                 ? find_room_in_claim(run, option, decision->claim_id)
                                 : DEEM_START_DONE;
    if (room != DEEM_START_DONE) {
        return room;
    }
    const deem_tree *tree = deem_run_tree_for(run, option);
    if (DEEM_UNLIKELY(!can_start_in_place(run, decision, tree))) {
        return start_apart(run, decision, tree);
    }
    start_in_place(run, decision, tree);
    return DEEM_START_DONE;
}

/* --- What produce_instance may do --- */

deem_blackboard *deem_instance_parameters(deem_instance *instance) {
    return instance ? &instance->parameters : NULL;
}

deem_result deem_instance_set_behavior(deem_instance *instance, deem_behavior behavior) {
    if (!instance) {
        return DEEM_ERROR_ARGUMENT;
    }
    const char *store = (const char *)instance->parameters.store;
    const deem_reasoner *owner = (const void *)(store - offsetof(deem_reasoner, store));
    const deem_tree *tree = deem_require_behavior(owner->world.reasoner, behavior, __func__);
    if (!tree) {
        return DEEM_ERROR_MISSING;
    }
    instance->tree = tree;
    instance->chosen_tree = true;
    return DEEM_OK;
}
