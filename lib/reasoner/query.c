/* The public queries. */
#include "reasoner/foresee.h"

typedef struct query_store {
    deem_explanation explanation;
    deem_array best; /* of const deem_candidate *, for a ranking that is not explained */
} query_store;

typedef struct query_request {
    deem_reasoner *reasoner;
    const char *function;
    bool explained;
    bool flips;
    size_t limit;
    deem_agent_state *agent;
    const deem_profile *profile;
    query_store *store;
} query_request;

static void query_store_destroy(deem_reasoner *reasoner, void *data) {
    query_store *store = data;
    deem_explanation_free(&store->explanation);
    deem_array_free(&store->best, &reasoner->allocator, sizeof(deem_candidate *));
    deem_release(&reasoner->allocator, store, sizeof *store);
}

static query_store *query_store_of(deem_reasoner *reasoner) {
    deem_attachment *attachment = &reasoner->attachments[DEEM_ATTACHED_RANKING];
    if (!attachment->data) {
        query_store *store = deem_allocate_zeroed(&reasoner->allocator, 1, sizeof *store);
        if (!store) {
            return NULL;
        }
        deem_explanation_init(&store->explanation, &reasoner->allocator);
        *attachment = (deem_attachment){store, query_store_destroy};
    }
    return attachment->data;
}

static bool query_list_best(const query_request *request, deem_thinker *thinker) {
    deem_explanation *explanation = &request->store->explanation;
    deem_array *best = &request->store->best;
    deem_contender contender;
    deem_explanation_reset(explanation);
    best->count = 0;
    while (best->count < request->limit && deem_queue_next(thinker, 0, NULL, &contender)) {
        deem_candidate *candidate = deem_arena_zeroed(&explanation->arena, 1, sizeof *candidate);
        const deem_candidate **place =
            deem_array_push(best, &request->reasoner->allocator, sizeof(deem_candidate *));
        if (!candidate || !place) {
            return false;
        }
        deem_candidate_describe(candidate, &contender, true);
        *place = candidate;
    }
    explanation->ranking = (deem_ranking){.agent = request->agent->handle,
                                          .profile = request->profile->name,
                                          .count = best->count,
                                          .candidates = best->items};
    return true;
}

static bool query_explain_all(const query_request *request, deem_thinker *thinker,
                              deem_foresight *sight) {
    deem_explanation *explanation = &request->store->explanation;
    return deem_foresee(sight, thinker, explanation) &&
           (!request->flips || deem_explanation_find_flips(explanation));
}

static deem_result query_think(const query_request *request) {
    deem_reasoner *reasoner = request->reasoner;
    deem_thinker *thinker = deem_thinker_of(reasoner, 0);
    const deem_explanation *explanation = &request->store->explanation;
    deem_foresight sight = {.reasoner = reasoner, .agent = request->agent};
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    bool done = deem_thinker_open(thinker, request->agent, request->profile, NULL) &&
                (request->explained ? query_explain_all(request, thinker, &sight)
                                    : query_list_best(request, thinker));
    deem_log_bad_inputs(reasoner, request->agent, deem_thinker_bad_inputs(thinker, 0));
    const deem_decision_error *error = deem_thinker_error(thinker, 0);
    if (done && !error && reasoner->watcher) {
        reasoner->watcher->on_query(reasoner, &explanation->ranking,
                                    request->explained ? explanation : NULL, request->limit);
    }
    deem_foresight_end(&sight);
    deem_enter_phase(reasoner, before);
    if (error) {
        return deem_fail(reasoner, error->error, "%s: %s", request->function, error->text);
    }
    return done ? DEEM_OK : deem_fail_memory(reasoner, request->function);
}

static const deem_profile *query_find_profile(const query_request *request, const char *name) {
    if (name) {
        return deem_require_profile(request->reasoner, name, request->function);
    }
    if (!request->agent->decider.profile) {
        deem_fail(request->reasoner, DEEM_ERROR_MISSING,
                  "%s: the agent has no profile in the loaded model; name the one to rank",
                  request->function);
    }
    return request->agent->decider.profile;
}

static const deem_ranking *query_run(query_request *request, deem_agent agent,
                                     const char *profile) {
    deem_reasoner *reasoner = request->reasoner;
    if (deem_require_changeable(reasoner, request->function) != DEEM_OK) {
        return NULL;
    }
    deem_agent_slot *slot = deem_require_agent(reasoner, agent, request->function);
    if (!slot) {
        return NULL;
    }
    request->agent = &slot->agent;
    request->profile = query_find_profile(request, profile);
    if (!request->profile) {
        return NULL;
    }
    request->store = query_store_of(reasoner);
    if (!request->store) {
        deem_fail_memory(reasoner, request->function);
        return NULL;
    }
    return query_think(request) == DEEM_OK ? &request->store->explanation.ranking : NULL;
}

const deem_ranking *deem_query(deem_reasoner *reasoner, deem_agent agent, const char *profile,
                               size_t limit) {
    DEEM_FLOAT_SCOPE;
    query_request request = {.reasoner = reasoner, .function = "deem_query", .limit = limit};
    return query_run(&request, agent, profile);
}

const deem_ranking *deem_explain(deem_reasoner *reasoner, deem_agent agent, const char *profile,
                                 bool flips) {
    DEEM_FLOAT_SCOPE;
    query_request request = {
        .reasoner = reasoner, .function = "deem_explain", .explained = true, .flips = flips};
    return query_run(&request, agent, profile);
}
