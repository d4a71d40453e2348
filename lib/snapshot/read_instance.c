/* Reading one instance with those inside it, and finding whether each goes on or is dropped. */
#include "reasoner/lifecycle.h"
#include "snapshot/restorer.h"

typedef struct saved_instance {
    /* Where it stands. */
    deem_incoming *incoming;
    deem_decider *decider; /* NULL if the instance around it is dropped */
    deem_inner *inner;     /* that has the decider; NULL if the agent does, or there is none */
    uint32_t depth;        /* how many instances lie around it */
    bool suspended;        /* as the outermost of those is */
    double suspended_at;

    /* What the snapshot says. */
    deem_instance_key key;
    uint64_t flags;
    uint64_t context_id;
    deem_terms terms;
    double started;
    const unsigned char *state;
    size_t state_size;

    /* What has become of it. */
    deem_instance *instance;
    bool goes_on;
    deem_dropped_instance *dropped; /* or NULL */
    deem_owed **next_owed;
} saved_instance;

static void restore_one_instance(deem_restorer *restorer, saved_instance *saved);

static bool restore_saved_instance(deem_restorer *restorer, saved_instance *saved) {
    const deem_agent_state *agent = &saved->incoming->slot.agent;
    bool is_listed_as_suspended = saved->suspended && saved->depth == 0;
    deem_instance_key *key = &saved->key;
    saved->flags = deem_restore_number(restorer, 1);
    key->ordered = saved->flags & DEEM_SAVED_ORDER;
    key->chosen_tree = saved->flags & DEEM_SAVED_CHOSEN_TREE;
    deem_restore_expect(
        restorer,
        saved->flags <= DEEM_SAVED_INSTANCE_FLAGS &&
            (saved->suspended || saved->depth > 0 || !(saved->flags & DEEM_SAVED_GAVE_UP_CLAIM)) &&
            (!key->ordered || (key->chosen_tree && !saved->suspended && saved->depth == 0)),
        "an instance has flags that cannot be");
    key->option = key->ordered ? 0 : deem_restore_number(restorer, 8);
    key->blueprint = key->ordered ? 0 : deem_restore_number(restorer, 8);
    key->behavior = key->chosen_tree ? deem_restore_number(restorer, 8) : 0;
    key->tree = deem_restore_number(restorer, 8);
    saved->context_id = deem_restore_number(restorer, 8);
    saved->terms = deem_instance_terms(&(deem_instance){.context_id = saved->context_id});
    if (saved->flags & DEEM_SAVED_TERMS) {
        saved->terms.claim_id = deem_restore_number(restorer, 8);
        saved->terms.rank = (int32_t)deem_restore_number(restorer, 4);
        saved->terms.score = deem_restore_float(restorer);
        deem_restore_expect(restorer, !signbit(saved->terms.score) && !isnan(saved->terms.score),
                            "an instance started with no sound score");
    }
    saved->started = deem_restore_time(restorer);
    if (is_listed_as_suspended) {
        saved->suspended_at = deem_restore_time(restorer);
    }
    double until = saved->suspended ? saved->suspended_at : agent->clock;
    /* Each resumption moves the start on, and its rounding may carry it a little too far. */
    deem_restore_expect(restorer,
                        until >= 0 && until <= agent->clock && saved->started >= 0 &&
                            saved->started - until <= until * 1e-6,
                        "an instance's time is not on its agent's clock");
    saved->state_size = (size_t)deem_restore_number(restorer, 4);
    saved->state = deem_restore_bytes(restorer, saved->state_size);
    return deem_restore_expect(restorer,
                               !is_listed_as_suspended ||
                                   deem_find_mark(agent, DEEM_MARK_OPTION, key->option, 0),
                               "a suspended instance has no mark of its option");
}

static bool has_instance_already(const deem_decider *decider, const deem_option *option,
                                 uint64_t id) {
    const deem_instance *each = deem_decider_next_instance(decider, NULL);
    while (each && !deem_instance_is_of(each, option, id)) {
        each = deem_decider_next_instance(decider, each);
    }
    return each != NULL;
}

static void revive_saved_instance(deem_restorer *restorer, saved_instance *saved,
                                  deem_rebinding rebinding) {
    if (!deem_restore_expect(
            restorer,
            saved->state_size == rebinding.tree->state_size &&
                deem_executor_state_is_valid(rebinding.tree, saved->state, saved->suspended),
            "an instance's state does not fit its tree") ||
        !deem_restore_expect(
            restorer, !has_instance_already(saved->decider, rebinding.option, saved->context_id),
            "a candidate has two instances")) {
        return;
    }
    deem_instance *instance =
        deem_instance_new(restorer->reasoner, rebinding.option, rebinding.tree, saved->context_id);
    if (!instance) {
        return;
    }
    instance->started = saved->started;
    instance->ran = saved->incoming->slot.agent.clock - saved->started;
    instance->chosen_tree = saved->key.chosen_tree;
    instance->lost = saved->flags & DEEM_SAVED_LOST;
    instance->illegal = saved->flags & DEEM_SAVED_ILLEGAL;
    instance->gave_up_claim = saved->flags & DEEM_SAVED_GAVE_UP_CLAIM;
    if (instance->has_terms) {
        deem_instance_set_terms(instance, saved->terms);
    }
    memcpy(deem_instance_state(instance), saved->state, saved->state_size);
    if (saved->suspended && saved->depth == 0) {
        instance->suspended_at = saved->suspended_at;
        deem_decider_add_suspended(saved->decider, instance);
    } else {
        deem_decider_set_running(saved->decider, instance);
    }
    restorer->claim_count += rebinding.option && rebinding.option->claim;
    saved->instance = instance;
    saved->goes_on = true;
}

/* Gives the instance its record among the dropped, if it has none. False if memory is short. */
static bool list_among_dropped(deem_restorer *restorer, saved_instance *saved) {
    if (saved->dropped) {
        return true;
    }
    saved->dropped = deem_arena_take(&restorer->memory->arena, sizeof *saved->dropped);
    if (!saved->dropped) {
        deem_restore_fail_memory(restorer);
        return false;
    }
    *saved->dropped = (deem_dropped_instance){
        .instance = saved->instance,
        .goes_on = saved->goes_on,
        .is_inner = saved->depth > 0,
        .ordered = saved->key.ordered,
        .blueprint = deem_registry_blueprint(&restorer->reasoner->registry, saved->key.blueprint)};
    saved->next_owed = &saved->dropped->owed;
    *restorer->next_dropped = saved->dropped;
    restorer->next_dropped = &saved->dropped->next;
    return true;
}

/* The agent is left as if the instance had just been interrupted, under the option that has its
   option's name now, if any does. */
static DEEM_NOINLINE void drop_saved_instance(deem_restorer *restorer, saved_instance *saved) {
    deem_reasoner *reasoner = restorer->reasoner;
    deem_agent_state *agent = &saved->incoming->slot.agent;
    const deem_profile *profile =
        saved->decider && !saved->key.ordered ? saved->decider->profile : NULL;
    const deem_option *namesake =
        profile ? deem_model_option(reasoner->model, profile, saved->key.option) : NULL;
    if (!saved->key.ordered &&
        !(namesake ? deem_prepare_marks(agent, &reasoner->pool, namesake)
                   : deem_reserve_marks(agent, &reasoner->pool, DEEM_SPARE_MARKS))) {
        return;
    }
    saved->instance = deem_instance_new(restorer->reasoner, NULL, NULL, saved->context_id);
    if (saved->instance && !list_among_dropped(restorer, saved)) {
        deem_instance_free(restorer->reasoner, saved->instance);
        saved->instance = NULL;
    }
    restorer->has_dropped = true;
    if (namesake) {
        deem_mark_ended(agent, &(deem_instance){.option = namesake}, DEEM_REASON_INTERRUPTED,
                        !saved->suspended);
    } else if (!saved->key.ordered) {
        deem_mark_option_ended(agent, saved->key.option, !saved->suspended);
    }
    agent->flags |= saved->suspended || saved->depth > 0 ? 0 : DEEM_AGENT_DUE;
}

/* Only an agent that arrives alone needs room. As in a load, the holders of a claim in a whole
   reasoner keep it, even if the model now allows fewer. */
static bool claim_admits(const deem_restorer *restorer, const saved_instance *saved,
                         const deem_option *option) {
    return !option || !(restorer->flags & DEEM_SAVED_ONE_AGENT) ||
           (saved->flags & DEEM_SAVED_GAVE_UP_CLAIM) ||
           deem_claim_has_room(&restorer->reasoner->claims, &saved->incoming->slot.agent, option,
                               option->claim_key ? saved->terms.claim_id : saved->context_id);
}

/* Appends a blank debt to the instance's record. NULL if memory is short. */
static deem_owed *add_owed(deem_restorer *restorer, saved_instance *saved) {
    deem_owed *owed = list_among_dropped(restorer, saved)
                          ? deem_arena_zeroed(&restorer->memory->arena, 1, sizeof *owed)
                          : NULL;
    if (!owed) {
        deem_restore_fail_memory(restorer);
        return NULL;
    }
    *saved->next_owed = owed;
    saved->next_owed = &owed->next;
    return owed;
}

static DEEM_NOINLINE void restore_inner(deem_restorer *restorer, saved_instance *outer) {
    deem_agent_state *agent = &outer->incoming->slot.agent;
    deem_pool *pool = &restorer->reasoner->pool;
    uint32_t place = (uint32_t)deem_restore_number(restorer, 4);
    deem_owed *owed = add_owed(restorer, outer);
    if (!owed || !deem_restore_expect(restorer, outer->depth < DEEM_MAX_PROFILE_DEPTH,
                                      "instances nest too deeply")) {
        return;
    }
    deem_restore_args(restorer, &owed->args);
    saved_instance saved = {.incoming = outer->incoming,
                            .depth = outer->depth + 1,
                            .suspended = outer->suspended,
                            .suspended_at = outer->suspended_at};
    if (outer->goes_on) {
        /* Only a tree with such a node has room to list an inner. */
        bool fits = !deem_find_inner(outer->instance, place) &&
                    deem_inner_find_node(&(deem_inner){.outer = outer->instance, .place = place});
        if (!deem_restore_expect(restorer, fits, "an inner instance has no node of its own")) {
            return;
        }
        saved.inner = deem_add_inner(agent, pool, outer->inner, outer->instance, place);
        if (!saved.inner) {
            deem_restore_fail_memory(restorer);
            return;
        }
        deem_inner_find_node(saved.inner);
        saved.decider = &saved.inner->decider;
    }
    restore_one_instance(restorer, &saved);
    owed->inner = saved.dropped;
    if (saved.inner && !saved.goes_on) {
        deem_remove_inner(agent, pool, saved.inner);
    }
}

static void restore_bound_args(deem_restorer *restorer, const saved_instance *saved) {
    uint32_t place = (uint32_t)deem_restore_number(restorer, 4);
    deem_bound_args *bound = NULL;
    if (saved->goes_on && deem_restore_expect(restorer,
                                              deem_executor_binds_at(saved->instance, place) &&
                                                  !deem_find_bound_args(saved->instance, place),
                                              "bound values have no node of their own")) {
        bound = deem_add_bound_args(&restorer->reasoner->pool, saved->instance, place);
        if (!bound) {
            deem_restore_fail_memory(restorer);
        }
    }
    deem_restore_entries(restorer, bound ? &bound->values : NULL);
}

/* False at the end of the list, and after an error. */
static bool restore_instance_part(deem_restorer *restorer, saved_instance *saved,
                                  uint64_t *offset) {
    switch ((deem_saved_part)deem_restore_number(restorer, 1)) {
    case DEEM_PART_END:
        return false;
    case DEEM_PART_FINISH:
        deem_restore_finish(restorer, saved->goes_on ? NULL : add_owed(restorer, saved),
                            saved->state, saved->state_size, offset);
        return true;
    case DEEM_PART_INNER:
        restore_inner(restorer, saved);
        return true;
    case DEEM_PART_BOUND_ARGS:
        restore_bound_args(restorer, saved);
        return true;
    case DEEM_PART_OPTION_ARGS:
        deem_restore_args(restorer, saved->goes_on ? NULL : &saved->dropped->option_args);
        return true;
    }
    return deem_restore_expect(restorer, false, "an instance has a part of an unknown kind");
}

static void restore_one_instance(deem_restorer *restorer, saved_instance *saved) {
    deem_reasoner *reasoner = restorer->reasoner;
    saved->instance = NULL;
    saved->goes_on = false;
    saved->dropped = NULL;
    saved->next_owed = NULL;
    if (!restore_saved_instance(restorer, saved)) {
        return;
    }
    deem_rebinding rebinding = {0};
    if (saved->decider) {
        rebinding = saved->inner ? deem_rebind_inner(reasoner, saved->inner, &saved->key)
                                 : deem_rebind(reasoner, saved->decider->profile, &saved->key);
    }
    if (!rebinding.tree || !claim_admits(restorer, saved, rebinding.option)) {
        drop_saved_instance(restorer, saved);
    } else if (!rebinding.option || deem_prepare_marks(&saved->incoming->slot.agent,
                                                       &reasoner->pool, rebinding.option)) {
        revive_saved_instance(restorer, saved, rebinding);
    }
    if (!saved->instance) {
        deem_restore_fail_memory(restorer);
        return;
    }
    deem_restore_board(restorer, saved->incoming, &saved->instance->parameters);
    uint64_t offset = 0;
    while (restore_instance_part(restorer, saved, &offset)) {
    }
}

void deem_restore_instance(deem_restorer *restorer, deem_incoming *incoming, bool suspended) {
    /* GCC would clear the whole struct with a string instruction, which is slow to start. */
    saved_instance saved;
    saved.incoming = incoming;
    saved.decider = &incoming->slot.agent.decider;
    saved.inner = NULL;
    saved.depth = 0;
    saved.suspended = suspended;
    saved.suspended_at = 0;
    restore_one_instance(restorer, &saved);
}
