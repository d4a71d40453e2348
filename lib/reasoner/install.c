/* Links a new model, and moves the living agents over to it. */
#include "link/link.h"
#include "reasoner/rebind.h"
#include "reasoner/requests.h"
#include "score/plan.h"

/* A name that the hook had no memory to register is no fault of the model's. */
static void resolve_through_hook(void *user, deem_name_kind kind, const char *name) {
    deem_reasoner *reasoner = user;
    deem_result earlier = reasoner->error;
    reasoner->error = DEEM_OK;
    DEEM_CALL_GAME(reasoner->config.resolve(reasoner->config.user, reasoner, kind, name));
    reasoner->faults.out_of_memory |= reasoner->error == DEEM_ERROR_MEMORY;
    reasoner->error = reasoner->error == DEEM_OK ? earlier : reasoner->error;
}

static deem_model *link_sources(deem_reasoner *reasoner, const deem_source *const *sources,
                                size_t count) {
    deem_link_host host = {&reasoner->allocator, &reasoner->registry,
                           reasoner->config.resolve ? resolve_through_hook : NULL, reasoner};
    deem_enter_phase(reasoner, DEEM_PHASE_RESOLVING);
    deem_model *model = deem_model_link(&host, sources, count, &reasoner->faults);
    deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
    return model;
}

static bool any_option_rests_group(const deem_model *model) {
    for (size_t i = 0; i < model->profile_count; i++) {
        for (uint32_t j = 0; j < model->profiles[i].option_count; j++) {
            if (deem_option_rests_group(&model->profiles[i].options[j])) {
                return true;
            }
        }
    }
    return false;
}

/* Finds what would keep the agents from moving over, and makes sure that nothing later can fail. */
static void prepare_agents(deem_reasoner *reasoner, const deem_model *model) {
    size_t claims = 0;
    bool has_groups = any_option_rests_group(model);
    deem_agent_state *agent;
    for (size_t index = 0; (agent = deem_agents_next(&reasoner->agents, &index)) != NULL;) {
        uint64_t hash = deem_agent_profile_hash(agent);
        const deem_profile *profile = deem_model_profile(model, hash);
        const deem_option *option = profile ? profile->plan->unrunnable : NULL;
        if (option) {
            deem_faults_add(&reasoner->faults, option->place, DEEM_UNRUNNABLE_FORMAT,
                            DEEM_UNRUNNABLE_ARGUMENTS(profile, option));
        }
        uint32_t instances = 0;
        for (deem_instance_walk walk = {.decider = &agent->decider}; deem_next_instance(&walk);) {
            instances++;
            claims += walk.inner || (profile && profile->plan->has_claims);
        }
        /* A lost profile is remembered in the past, and any instance may have joined a group. */
        bool needs_room = (hash && !profile) || (has_groups && agent->decider.past);
        if (needs_room &&
            !deem_reserve_marks(agent, &reasoner->pool, DEEM_SPARE_MARKS + instances)) {
            reasoner->faults.out_of_memory = true;
        }
    }
    if (!deem_map_reserve(&reasoner->claims, &reasoner->allocator, claims)) {
        reasoner->faults.out_of_memory = true;
    }
}

static deem_rebinding rebind_instance(const deem_reasoner *reasoner, const deem_profile *profile,
                                      const deem_tree *then, const deem_instance_key *key) {
    const deem_rebinding none = {NULL, NULL};
    deem_rebinding bound = none;
    if (!key->ordered) {
        bound.option = profile ? deem_model_option(reasoner->model, profile, key->option) : NULL;
        if (!bound.option || deem_option_blueprint_hash(bound.option) != key->blueprint) {
            return none;
        }
        bound.tree = then ? then : bound.option->tree;
    }
    if (key->chosen_tree) {
        bound.tree = deem_find_tree(reasoner, key->behavior);
    }
    return bound.tree && bound.tree->hash == key->tree ? bound : none;
}

deem_rebinding deem_rebind(const deem_reasoner *reasoner, const deem_profile *profile,
                           const deem_instance_key *key) {
    return rebind_instance(reasoner, profile, NULL, key);
}

deem_rebinding deem_rebind_inner(const deem_reasoner *reasoner, const deem_inner *inner,
                                 const deem_instance_key *key) {
    return rebind_instance(reasoner, inner->decider.profile, inner->then, key);
}

void deem_log_lost_profile(deem_reasoner *reasoner, uint64_t hash, const char *name) {
    if (deem_is_news(reasoner, hash, 0)) {
        deem_log(reasoner,
                 "the model no longer has the profile \"%s\"; its agents idle until it is back",
                 name);
    }
}

/* `inner` holds it, unless that is NULL. The instances around it have been moved. */
static void move_instance(const deem_reasoner *reasoner, deem_agent_state *agent, deem_inner *inner,
                          deem_instance *instance) {
    deem_instance_key key = deem_instance_key_of(instance);
    deem_rebinding bound = {NULL, NULL};
    if (!inner) {
        bound = deem_rebind(reasoner, agent->decider.profile, &key);
    } else if (!inner->outer->outdated && deem_inner_find_node(inner)) {
        bound = deem_rebind_inner(reasoner, inner, &key);
    }
    instance->outdated = !bound.tree;
    if (!instance->outdated) {
        instance->option = bound.option;
        instance->tree = bound.tree;
    }
    if (bound.option && deem_option_rests_group(bound.option)) {
        deem_add_mark(agent, DEEM_MARK_GROUP, bound.option->cooldown_group_hash, 0);
    }
    deem_decider *decider = inner ? &inner->decider : &agent->decider;
    if (decider->running == instance) {
        deem_decider_set_running(decider, instance);
    }
}

static void move_agent(deem_reasoner *reasoner, deem_agent_state *agent) {
    deem_decider *decider = &agent->decider;
    const deem_profile *old = decider->profile;
    uint64_t hash = deem_agent_profile_hash(agent);
    deem_agent_bind_profile(agent, deem_model_profile(reasoner->model, hash), hash);
    deem_instance_walk walk = {.decider = decider};
    for (deem_instance *each; (each = deem_next_instance(&walk)) != NULL;) {
        move_instance(reasoner, agent, walk.inner, each);
    }
    deem_take_all_claims(&reasoner->claims, agent);
    if (old && !decider->profile) {
        deem_log_lost_profile(reasoner, old->hash, old->name);
    } else if (!old && decider->profile) {
        agent->flags |= DEEM_AGENT_DUE;
    }
}

static void end_outdated(deem_run *run) {
    if (run->decider->running && run->decider->running->outdated) {
        run->agent->flags |= DEEM_AGENT_DUE;
        deem_end_running(run, DEEM_REASON_INTERRUPTED);
    }
    deem_end_suspended(run, DEEM_SUSPENDED_OUTDATED);
    for (deem_instance *each = NULL;
         (each = deem_decider_next_instance(run->decider, each)) != NULL;) {
        if (each->holds) {
            deem_run_call(run, each, NULL);
            deem_executor_end_outdated(run);
        }
    }
}

/* Everyone moves before anything ends, so that callbacks meet only the new model. */
static void move_agents(deem_reasoner *reasoner) {
    deem_map_clear(&reasoner->claims);
    deem_map_clear(&reasoner->logged);
    deem_agent_state *agent;
    for (size_t index = 0; (agent = deem_agents_next(&reasoner->agents, &index)) != NULL;) {
        move_agent(reasoner, agent);
    }
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
    for (size_t index = 0; (agent = deem_agents_next(&reasoner->agents, &index)) != NULL;) {
        deem_log_overfull_claims(reasoner, agent);
        end_outdated(deem_run_for(reasoner, agent));
    }
    deem_carry_out_requests(reasoner);
    deem_enter_phase(reasoner, DEEM_PHASE_READING);
    if (reasoner->watcher) {
        reasoner->watcher->on_load(reasoner);
    }
    deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
}

deem_result deem_install_sources(deem_reasoner *reasoner, deem_source *const *sources,
                                 size_t count) {
    deem_faults_clear(&reasoner->faults);
    reasoner->faults.out_of_memory =
        !deem_array_reserve(&reasoner->sources, &reasoner->allocator, count, sizeof(deem_source *));
    deem_model *model = reasoner->faults.out_of_memory
                            ? NULL
                            : link_sources(reasoner, (const deem_source *const *)sources, count);
    if (model && !reasoner->faults.out_of_memory) {
        prepare_agents(reasoner, model);
    }
    deem_result result = deem_fail_with_faults(reasoner);
    if (result != DEEM_OK) {
        deem_model_destroy(model);
        return result;
    }
    for (size_t i = 0; i < count; i++) {
        ((deem_source **)reasoner->sources.items)[i] = sources[i];
    }
    reasoner->sources.count = count;
    deem_model *old = reasoner->model;
    reasoner->model = model;
    reasoner->world.model = model;
    move_agents(reasoner);
    deem_model_destroy(old);
    return DEEM_OK;
}
