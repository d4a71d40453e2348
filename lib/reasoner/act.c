/* The act half of a tick: one agent after another, on one thread. Each first settles what it runs,
   by applying the decision that think left, and then ticks that instance's tree. */
#include "reasoner/lifecycle.h"
#include "reasoner/requests.h"
#include "reasoner/tick.h"
#include "tree/tick.h"

#include <inttypes.h>

enum {
    ACT_BATCH = 512,
    ACT_NEXT_AHEAD = 3,
    ACT_NEAR_AHEAD = 8,
    ACT_FAR_AHEAD = 32,
    ACT_CACHE_LINE = 64
};

/* --- Applying a decision --- */

/* Writes the decision's fresh context, if it has one, over the running instance. */
static inline void refresh_running(deem_run *run) {
    const deem_decision *decision = run->agent->decision;
    if (decision && decision->fresh.count > 0 &&
        !deem_board_put_all(&run->decider->running->parameters, decision->fresh.entries,
                            decision->fresh.count)) {
        run->agent->decision = &deem_decision_out_of_memory;
    }
}

static inline deem_start_result try_decision(deem_run *run, const deem_decision *decision) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    if (DEEM_UNLIKELY(decision->error)) {
        deem_report_decision_error(reasoner, run->agent, decision->error);
        return DEEM_START_ERROR;
    }
    if (DEEM_UNLIKELY(decision->bad_inputs)) {
        deem_log_bad_inputs(reasoner, run->agent, decision->bad_inputs);
    }
    if (DEEM_UNLIKELY(!decision->option)) {
        if (!decision->stays && run->decider->running) {
            deem_end_running(run, DEEM_REASON_INTERRUPTED);
        }
        return DEEM_START_DONE;
    }
    deem_start_result result = deem_start_winner(run, decision);
    if (DEEM_UNLIKELY(result == DEEM_START_ERROR)) {
        deem_report_decision_error(reasoner, run->agent, &deem_decision_error_memory);
    }
    return result;
}

static void decide_again(deem_run *run, const deem_refusals *refusals) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    run->agent->decision = NULL;
    if (run->agent->halted || !deem_decider_may_decide(run->decider)) {
        return;
    }
    deem_enter_phase(reasoner, DEEM_PHASE_READING);
    {
        DEEM_FLOAT_SCOPE;
        deem_thinker *thinker = deem_thinker_of(reasoner, 0);
        if (run->inner) {
            run->agent->decision = deem_thinker_decide_inner(thinker, run->agent, run->decider,
                                                             run->frame.outer, refusals);
        } else {
            deem_thinker_decide(thinker, &run->agent, 1, refusals);
        }
    }
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
    refresh_running(run);
    deem_end_suspended(run, DEEM_SUSPENDED_OVER);
}

static void log_refusals(const deem_run *run, const deem_option *last) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    if (deem_is_news(reasoner, (uintptr_t)run->decider->profile, 0)) {
        deem_log(reasoner,
                 "%s:%" PRIu32 ":%" PRIu32 ": agent %" PRIu64
                 " had %d winners refused in one tick, "
                 "the last of option \"%s\", and so decides once more without their options; keep "
                 "such candidates out by a gate or by is_legal",
                 last->place.file, last->place.line, last->place.column, run->agent->handle.id,
                 DEEM_MAX_REFUSALS, last->name);
    }
}

/* Decides again for as long as winners are passed over, beginning with the one in hand. */
static DEEM_NOINLINE bool find_another_winner(deem_run *run) {
    deem_agent_state *agent = run->agent;
    deem_refusals refusals;
    refusals.count = 0;
    deem_start_result result = DEEM_START_PASSED_OVER;
    while (result == DEEM_START_PASSED_OVER && refusals.count < DEEM_MAX_REFUSALS) {
        refusals.passed[refusals.count++] =
            (deem_contender){.option = agent->decision->option, .id = agent->decision->context_id};
        if (refusals.count == DEEM_MAX_REFUSALS) {
            log_refusals(run, agent->decision->option);
        }
        decide_again(run, &refusals);
        result = agent->decision && !agent->halted ? try_decision(run, agent->decision)
                                                   : DEEM_START_DONE;
    }
    return result == DEEM_START_DONE && refusals.count < DEEM_MAX_REFUSALS;
}

/* Does what the agent's decision says. Returns as deem_decide_now() does. */
DEEM_ALWAYS_INLINE bool apply_decision(deem_run *run) {
    deem_agent_state *agent = run->agent;
    deem_start_result result = DEEM_LIKELY(agent->decision && !agent->halted)
                                   ? try_decision(run, agent->decision)
                                   : DEEM_START_DONE;
    bool settled = DEEM_UNLIKELY(result == DEEM_START_PASSED_OVER) ? find_another_winner(run)
                                                                   : result == DEEM_START_DONE;
    agent->decision = NULL;
    return settled;
}

bool deem_decide_now(deem_run *run) {
    decide_again(run, NULL);
    return apply_decision(run);
}

/* --- One agent's turn --- */

/* Under a strict budget, an agent that did not decide in think needs some of what is left. */
static bool takes_extra_decision(const deem_run *run) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    if (run->agent->flags & DEEM_AGENT_DECIDING) {
        return true;
    }
    bool takes = reasoner->budget_left > 0;
    reasoner->budget_left -= takes;
    return takes;
}

DEEM_ALWAYS_INLINE void apply_decision_or_stay_due(deem_run *run) {
    if (DEEM_UNLIKELY(!apply_decision(run))) {
        run->agent->flags |= DEEM_AGENT_DUE;
    }
}

static DEEM_NOINLINE void settle_what_runs(deem_run *run) {
    deem_agent_state *agent = run->agent;
    deem_decider *decider = run->decider;
    bool woken = agent->flags & DEEM_AGENT_WOKEN;
    agent->flags &= (uint8_t) ~(DEEM_AGENT_WOKEN | DEEM_AGENT_AWAKE);
    agent->flags |= woken ? DEEM_AGENT_AWAKE : 0;
    if (agent->has_candidate_marks) {
        deem_forget_rested(agent, deem_run_reasoner(run)->model);
    }
    if (decider->has_suspended) {
        deem_end_suspended(run, DEEM_SUSPENDED_OVER);
    }
    if (!(agent->flags & DEEM_AGENT_RETHINK)) {
        refresh_running(run);
    }
    if (decider->running && !agent->halted && deem_option_asks_legality(decider->running->option) &&
        !deem_instance_is_legal(run, decider->running)) {
        deem_end_running(run, DEEM_REASON_ILLEGAL);
        agent->flags |= takes_extra_decision(run) ? DEEM_AGENT_RETHINK : DEEM_AGENT_DUE;
    }
    if (agent->flags & DEEM_AGENT_RETHINK) {
        decide_again(run, NULL);
    }
    apply_decision_or_stay_due(run);
    decider->succeeded = false;
}

/* Whether settle_what_runs() would have more to do than apply the decision, if there is one. */
static inline bool needs_settling(const deem_agent_state *agent) {
    const deem_decider *decider = &agent->decider;
    return (decider->succeeded | decider->has_suspended | agent->has_candidate_marks |
            agent->halted) ||
           (agent->flags & (DEEM_AGENT_RETHINK | DEEM_AGENT_WOKEN | DEEM_AGENT_AWAKE)) ||
           !decider->running || deem_option_asks_legality(decider->running->option);
}

static DEEM_NOINLINE void watch_act(deem_reasoner *reasoner, const deem_agent_state *agent,
                                    deem_status status) {
    deem_enter_phase(reasoner, DEEM_PHASE_READING);
    reasoner->watcher->on_tree_ticked(reasoner, agent, status);
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
}

DEEM_ALWAYS_INLINE void act_for_agent(deem_reasoner *reasoner, deem_agent_state *agent) {
    deem_run *run = deem_run_for(reasoner, agent);
    bool runs = true;
    if (DEEM_UNLIKELY(needs_settling(agent))) {
        settle_what_runs(run);
        runs = agent->decider.running && !agent->halted;
    } else if (DEEM_UNLIKELY(agent->decision)) {
        refresh_running(run);
        apply_decision_or_stay_due(run);
        runs = agent->decider.running && !agent->halted;
    }
    agent->flags &= (uint8_t) ~(DEEM_AGENT_THOUGHT | DEEM_AGENT_DECIDING | DEEM_AGENT_RETHINK);
    if (DEEM_LIKELY(runs)) {
        deem_run_call(run, agent->decider.running, NULL);
        agent->decider.running->ran = run->elapsed;
        deem_status status = deem_executor_tick(run);
        if (DEEM_UNLIKELY(reasoner->watcher)) {
            watch_act(reasoner, agent, status);
        }
        if (DEEM_UNLIKELY(status != DEEM_RUNNING)) {
            agent->flags |= DEEM_AGENT_DUE;
            deem_end_running(run,
                             status == DEEM_SUCCESS ? DEEM_REASON_SUCCESS : DEEM_REASON_FAILURE);
        }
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
    if (DEEM_UNLIKELY(soon->decision)) {
        DEEM_PREFETCH(soon->decision);
        DEEM_PREFETCH(soon->decision + 1);
        DEEM_PREFETCH(soon->decider.running);
        const char *past = (const char *)soon->decider.past;
        for (size_t line = 0; past && line < 4; line++) {
            DEEM_PREFETCH(past + offsetof(deem_past, count) + line * ACT_CACHE_LINE);
        }
    }
    const deem_agent_state *next = agents[ACT_NEXT_AHEAD];
    if (DEEM_UNLIKELY(next->decision) && next->decider.running) {
        const deem_blackboard *parameters = &next->decider.running->parameters;
        const char *entries = (const char *)parameters->entries;
        for (size_t line = 0; parameters->used > 0 && line < 3; line++) {
            DEEM_PREFETCH(entries + line * ACT_CACHE_LINE);
        }
        DEEM_PREFETCH(next->decision->context.entries);
    }
}

void deem_act_roster(deem_reasoner *reasoner) {
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
    deem_agent_state *agents[ACT_BATCH + ACT_FAR_AHEAD];
    size_t end = deem_roster_end(reasoner);
    for (size_t position = 0, count = 0; position < end;) {
        count += deem_roster_list(reasoner, &position, end, agents + count, ACT_BATCH);
        /* The last few wait for the next batch, so that there is always someone ahead to fetch. */
        size_t acting = position < end ? count - ACT_FAR_AHEAD : count;
        deem_agent_state **fetching_end =
            agents + (count > ACT_FAR_AHEAD ? count - ACT_FAR_AHEAD : 0);
        for (deem_agent_state **each = agents; each < agents + acting; each++) {
            if (each < fetching_end) {
                prefetch_for_act(each);
            }
            if (DEEM_LIKELY((*each)->flags & DEEM_AGENT_THOUGHT)) {
                act_for_agent(reasoner, *each);
            }
        }
        for (size_t i = acting; i < count; i++) {
            agents[i - acting] = agents[i];
        }
        count -= acting;
    }
    deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
}
