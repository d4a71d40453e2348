/* Starting, suspending, resuming and ending instances, with their claims and marks. */
#include "reasoner/instance.h"

static void watch_instance(deem_reasoner *reasoner, const deem_agent_state *agent,
                           const deem_instance *instance, deem_instance_event event,
                           deem_reason reason) {
    if (DEEM_UNLIKELY(reasoner->watcher)) {
        deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
        reasoner->watcher->on_instance(reasoner, agent, instance, event, reason);
        deem_enter_phase(reasoner, before);
    }
}

static const deem_claim *claim_held_by(const deem_instance *instance) {
    return instance->option && !instance->outdated ? instance->option->claim : NULL;
}

static bool is_sole_holder(const deem_agent_state *agent, const deem_instance *instance) {
    const deem_claim *claim = claim_held_by(instance);
    return claim && !deem_rule_holds_claim(agent, claim, instance->context_id, instance);
}

static void add_holder(deem_reasoner *reasoner, const deem_instance *instance) {
    deem_map_insert(&reasoner->claims, &reasoner->allocator, instance->option->claim->hash,
                    instance->context_id)
        ->count++;
}

static void remove_holder(deem_reasoner *reasoner, const deem_instance *instance) {
    uint64_t claim = instance->option->claim->hash;
    if (--deem_map_find(&reasoner->claims, claim, instance->context_id)->count == 0) {
        deem_map_remove(&reasoner->claims, claim, instance->context_id);
    }
}

void deem_instance_take_claim(deem_reasoner *reasoner, const deem_agent_state *agent,
                              const deem_instance *instance) {
    if (is_sole_holder(agent, instance)) {
        add_holder(reasoner, instance);
    }
}

static void release_claim(deem_reasoner *reasoner, const deem_agent_state *agent,
                          const deem_instance *instance) {
    if (is_sole_holder(agent, instance)) {
        remove_holder(reasoner, instance);
    }
}

/* The running instance comes first, and then the suspended ones. */
static const deem_instance *instance_after(const deem_agent_state *agent,
                                           const deem_instance *instance) {
    return instance == agent->decider.running ? deem_agent_state_suspended(agent)
                                              : instance->next_suspended;
}

/* An agent counts once for a context, so of its instances that share one only the last is heard. */
static void for_each_holding(deem_reasoner *reasoner, const deem_agent_state *agent,
                             void (*count)(deem_reasoner *reasoner, const deem_instance *holder)) {
    for (const deem_instance *each = agent->decider.running ? agent->decider.running
                                                            : deem_agent_state_suspended(agent);
         each; each = instance_after(agent, each)) {
        const deem_instance *later = instance_after(agent, each);
        while (later && (claim_held_by(later) != claim_held_by(each) ||
                         later->context_id != each->context_id)) {
            later = later->next_suspended;
        }
        if (!later && claim_held_by(each)) {
            count(reasoner, each);
        }
    }
}

void deem_agent_state_take_claims(deem_reasoner *reasoner, const deem_agent_state *agent) {
    for_each_holding(reasoner, agent, add_holder);
}

void deem_agent_state_release_claims(deem_reasoner *reasoner, const deem_agent_state *agent) {
    for_each_holding(reasoner, agent, remove_holder);
}

static void mark_end(deem_agent_state *agent, const deem_instance *instance, deem_reason reason,
                     bool starts_cooldown) {
    deem_mark_option_ended(agent, instance->option->hash, starts_cooldown);
    if (reason == DEEM_REASON_FAILURE) {
        deem_mark_failure(agent, instance->option, instance->context_id);
    } else if (reason == DEEM_REASON_SUCCESS) {
        agent->decider.succeeded = true;
        agent->past->success_option = instance->option->hash;
        agent->past->success_id = instance->context_id;
    }
}

void deem_instance_dismiss(deem_reasoner *reasoner, deem_agent_state *agent,
                           deem_instance *instance, deem_reason reason) {
    const deem_option *option = instance->option;
    if (!option && reasoner->config.end_order) {
        reasoner->config.end_order(
            deem_instance_call(reasoner, agent, instance, reasoner->config.user), reason);
    } else if (option && option->blueprint && option->blueprint->callbacks.end_instance) {
        const deem_blueprint *blueprint = &option->blueprint->callbacks;
        blueprint->end_instance(deem_instance_call(reasoner, agent, instance, blueprint->user),
                                reason);
    }
    deem_instance_free(reasoner, instance);
}

static void close_instance(deem_reasoner *reasoner, deem_agent_state *agent,
                           deem_instance *instance, deem_reason reason, bool starts_cooldown) {
    if (instance->option) {
        release_claim(reasoner, agent, instance);
        mark_end(agent, instance, reason, starts_cooldown);
    }
    watch_instance(reasoner, agent, instance, DEEM_INSTANCE_ENDED, reason);
    deem_instance_dismiss(reasoner, agent, instance, reason);
}

static void stop_running_leaves(deem_reasoner *reasoner, deem_agent_state *agent,
                                deem_reason reason) {
    deem_instance_call(reasoner, agent, agent->decider.running, NULL);
    deem_executor_stop(&reasoner->run, reason);
}

static void close_running(deem_reasoner *reasoner, deem_agent_state *agent, deem_reason reason,
                          bool starts_cooldown) {
    deem_instance *instance = agent->decider.running;
    bool has_run_out = reason == DEEM_REASON_SUCCESS || reason == DEEM_REASON_FAILURE;
    if (!has_run_out && (instance->tree->has_finish || reasoner->watcher)) {
        stop_running_leaves(reasoner, agent, reason);
    }
    deem_agent_state_set_running(agent, NULL);
    close_instance(reasoner, agent, instance, reason, starts_cooldown);
}

void deem_end_running(deem_reasoner *reasoner, deem_agent_state *agent, deem_reason reason) {
    close_running(reasoner, agent, reason, true);
}

/* Its timers go on from where they stood. */
static void unlist_suspended(deem_agent_state *agent, deem_instance *suspended) {
    deem_instance **link = &agent->past->suspended;
    while (*link != suspended) {
        link = &(*link)->next_suspended;
    }
    *link = suspended->next_suspended;
    suspended->next_suspended = NULL;
    suspended->started += agent->clock - suspended->suspended_at;
    suspended->suspended_at = 0;
    agent->decider.has_suspended = agent->past->suspended != NULL;
}

void deem_end_suspended(deem_reasoner *reasoner, deem_agent_state *agent, deem_instance *suspended,
                        deem_reason reason) {
    unlist_suspended(agent, suspended);
    close_instance(reasoner, agent, suspended, reason, false);
}

void deem_end_suspended_if(deem_reasoner *reasoner, deem_agent_state *agent,
                           bool (*should_end)(const deem_agent_state *agent,
                                              const deem_instance *suspended)) {
    while (agent->decider.has_suspended) {
        deem_instance *oldest = NULL;
        for (deem_instance *each = agent->past->suspended; each; each = each->next_suspended) {
            oldest = should_end(agent, each) ? each : oldest;
        }
        if (!oldest) {
            return;
        }
        deem_end_suspended(reasoner, agent, oldest,
                           oldest->illegal ? DEEM_REASON_ILLEGAL : DEEM_REASON_INTERRUPTED);
    }
}

static void suspend_running(deem_reasoner *reasoner, deem_agent_state *agent) {
    deem_instance *instance = agent->decider.running;
    stop_running_leaves(reasoner, agent, DEEM_REASON_SUSPENDED);
    /* The spare marks are for the running instance, so this one takes its own with it. */
    deem_add_mark(agent, DEEM_MARK_OPTION, instance->option->hash, 0);
    instance->suspended_at = agent->clock;
    instance->next_suspended = agent->past->suspended;
    agent->past->suspended = instance;
    agent->decider.has_suspended = true;
    deem_agent_state_set_running(agent, NULL);
    watch_instance(reasoner, agent, instance, DEEM_INSTANCE_SUSPENDED, DEEM_REASON_SUSPENDED);
}

static void displace_running(deem_reasoner *reasoner, deem_agent_state *agent,
                             const deem_instance *successor) {
    const deem_instance *running = agent->decider.running;
    if (running && running->option && running->option->resume > 0) {
        suspend_running(reasoner, agent);
    } else if (running) {
        close_running(reasoner, agent, DEEM_REASON_INTERRUPTED,
                      running->option != successor->option);
    }
}

static void end_excess_suspended(deem_reasoner *reasoner, deem_agent_state *agent) {
    deem_instance *each = deem_agent_state_suspended(agent);
    for (int kept = 0; each && kept < DEEM_MAX_SUSPENDED; kept++) {
        each = each->next_suspended;
    }
    if (each) {
        deem_end_suspended(reasoner, agent, each, DEEM_REASON_INTERRUPTED);
    }
}

void deem_instance_start(deem_reasoner *reasoner, deem_agent_state *agent,
                         deem_instance *instance) {
    displace_running(reasoner, agent, instance);
    end_excess_suspended(reasoner, agent);
    instance->started = agent->clock;
    deem_agent_state_set_running(agent, instance);
    deem_instance_take_claim(reasoner, agent, instance);
    watch_instance(reasoner, agent, instance, DEEM_INSTANCE_STARTED, DEEM_REASON_SUCCESS);
}

void deem_instance_resume(deem_reasoner *reasoner, deem_agent_state *agent,
                          deem_instance *suspended) {
    displace_running(reasoner, agent, suspended);
    unlist_suspended(agent, suspended);
    deem_agent_state_set_running(agent, suspended);
    watch_instance(reasoner, agent, suspended, DEEM_INSTANCE_RESUMED, DEEM_REASON_SUCCESS);
}
