/* The act half of a tick: one agent after another, on one thread. */
#include "reasoner/instance.h"
#include "reasoner/requests.h"
#include "reasoner/tick.h"

enum {
    ACT_SPAN = 512,
    ACT_NEAR_AHEAD = 32,
    ACT_FAR_AHEAD = 96
};

static bool is_asked_for_legality(const deem_instance *instance) {
    const deem_option *option = instance->option;
    return option && option->blueprint && option->blueprint->callbacks.is_legal;
}

bool deem_instance_is_legal(deem_reasoner *reasoner, deem_agent_state *agent,
                            deem_instance *instance) {
    if (!is_asked_for_legality(instance)) {
        return true;
    }
    const deem_blueprint *blueprint = &instance->option->blueprint->callbacks;
    deem_enter_phase(reasoner, DEEM_PHASE_READING);
    bool legal =
        blueprint->is_legal(deem_instance_call(reasoner, agent, instance, blueprint->user));
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
    return legal;
}

static DEEM_NOINLINE void watch_act(deem_reasoner *reasoner, const deem_agent_state *agent,
                                    deem_status status) {
    deem_enter_phase(reasoner, DEEM_PHASE_READING);
    reasoner->watcher->on_act(reasoner, agent, status);
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
}

static inline void tick_running(deem_reasoner *reasoner, deem_agent_state *agent) {
    deem_instance_call(reasoner, agent, agent->decider.running, NULL);
    agent->decider.running->ran = reasoner->run.elapsed;
    deem_status status = deem_executor_tick(&reasoner->run);
    if (DEEM_UNLIKELY(reasoner->watcher)) {
        watch_act(reasoner, agent, status);
    }
    if (status != DEEM_RUNNING) {
        agent->flags |= DEEM_AGENT_DUE;
        deem_end_running(reasoner, agent,
                         status == DEEM_SUCCESS ? DEEM_REASON_SUCCESS : DEEM_REASON_FAILURE);
    }
}

static DEEM_NOINLINE void settle_what_runs(deem_reasoner *reasoner, deem_agent_state *agent) {
    if (agent->has_failures) {
        deem_forget_rested(agent, reasoner->model);
    }
    if (agent->decider.has_suspended) {
        deem_end_suspended_if(reasoner, agent, deem_suspension_is_over);
    }
    if (!(agent->flags & DEEM_AGENT_RETHINK)) {
        deem_refresh_running(agent);
    }
    if (agent->decider.running && !agent->halted && is_asked_for_legality(agent->decider.running) &&
        !deem_instance_is_legal(reasoner, agent, agent->decider.running)) {
        deem_end_running(reasoner, agent, DEEM_REASON_ILLEGAL);
        agent->flags |= DEEM_AGENT_RETHINK;
    }
    if (agent->decision || (agent->flags & DEEM_AGENT_RETHINK)) {
        deem_follow_decision(reasoner, agent);
    }
    agent->decider.succeeded = false;
}

static inline bool simply_goes_on(const deem_agent_state *agent) {
    bool has_news = agent->decider.succeeded | agent->has_failures | agent->decider.has_suspended |
                    agent->halted;
    return !has_news && !agent->decision && !(agent->flags & DEEM_AGENT_RETHINK) &&
           agent->decider.running && !is_asked_for_legality(agent->decider.running);
}

DEEM_ALWAYS_INLINE void act_for_mind(deem_reasoner *reasoner, deem_agent_state *agent) {
    bool runs = simply_goes_on(agent);
    if (!runs) {
        settle_what_runs(reasoner, agent);
        runs = agent->decider.running && !agent->halted;
    }
    agent->flags &= (uint8_t) ~(DEEM_AGENT_THOUGHT | DEEM_AGENT_DECIDING | DEEM_AGENT_RETHINK);
    if (runs) {
        tick_running(reasoner, agent);
    }
    if (DEEM_UNLIKELY(reasoner->requests.count > 0)) {
        deem_carry_out_requests(reasoner);
    }
}

/* With many agents, waiting for memory is most of what acting costs. */
DEEM_ALWAYS_INLINE void prefetch_for_act(deem_agent_state *const *agents) {
    DEEM_PREFETCH(agents[ACT_FAR_AHEAD]);
    const deem_agent_state *soon = agents[ACT_NEAR_AHEAD];
    if (soon->decider.running) {
        DEEM_PREFETCH(&soon->decider.running->option);
        DEEM_PREFETCH(deem_instance_state(soon->decider.running));
    }
    if (soon->decision) {
        DEEM_PREFETCH(soon->decision);
        DEEM_PREFETCH(soon->decision + 1);
        DEEM_PREFETCH(soon->past);
        DEEM_PREFETCH(soon->decider.running);
    }
}

void deem_act_roster(deem_reasoner *reasoner) {
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
    deem_agent_state *agents[ACT_SPAN + ACT_FAR_AHEAD];
    size_t count = deem_roster_count(reasoner);
    for (size_t first = 0; first < count; first += ACT_SPAN) {
        size_t listed =
            count - first < ACT_SPAN + ACT_FAR_AHEAD ? count - first : ACT_SPAN + ACT_FAR_AHEAD;
        deem_roster_list(reasoner, first, listed, agents);
        for (size_t i = 0; i < listed && i < ACT_SPAN; i++) {
            if (i + ACT_FAR_AHEAD < listed) {
                prefetch_for_act(&agents[i]);
            }
            if (agents[i]->flags & DEEM_AGENT_THOUGHT) {
                act_for_mind(reasoner, agents[i]);
            }
        }
    }
    deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
}
