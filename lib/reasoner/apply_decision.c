/* Follows a decision: secures the winner, and only then lets it displace what is running. */
#include "reasoner/instance.h"
#include "reasoner/tick.h"
#include "reasoner/troubles.h"

#include <inttypes.h>

typedef enum securing {
    SECURED,
    PASSED_OVER,
    SHORT_OF_MEMORY
} securing;

static bool write_context(deem_instance *instance, deem_kept_row context) {
    return context.count == 0 ||
           deem_board_put_all(&instance->parameters, context.entries, context.count);
}

static securing resume_winner(deem_reasoner *reasoner, deem_agent_state *agent,
                              deem_instance *suspended, const deem_decision *decision) {
    if (!write_context(suspended, decision->context)) {
        return SHORT_OF_MEMORY;
    }
    if (!deem_instance_is_legal(reasoner, agent, suspended)) {
        deem_end_suspended(reasoner, agent, suspended, DEEM_REASON_ILLEGAL);
        return PASSED_OVER;
    }
    deem_instance_resume(reasoner, agent, suspended);
    return SECURED;
}

/* The game agreed to this instance, so it hears of its end even though it never starts. */
static securing abandon_produced(deem_reasoner *reasoner, deem_agent_state *agent,
                                 deem_instance *instance) {
    securing outcome = SHORT_OF_MEMORY;
    if (!instance->tree) {
        deem_fail_in_tick(reasoner, DEEM_ERROR_MODEL,
                          "option \"%s\" of agent %" PRIu64
                          " has nothing to run; give it a \"behavior\", or call "
                          "deem_instance_set_behavior() in produce_instance",
                          instance->option->name, agent->handle.id);
        deem_mark_failure(agent, instance->option, instance->context_id);
        outcome = PASSED_OVER;
    }
    deem_instance_dismiss(reasoner, agent, instance, DEEM_REASON_INTERRUPTED);
    return outcome;
}

/* Unless the result is SECURED, the instance is gone. */
static securing ask_game_to_produce(deem_reasoner *reasoner, deem_agent_state *agent,
                                    deem_instance **instance) {
    const deem_option *option = (*instance)->option;
    const deem_blueprint *blueprint = &option->blueprint->callbacks;
    if (!deem_instance_is_legal(reasoner, agent, *instance)) {
        deem_instance_free(reasoner, *instance);
        return PASSED_OVER;
    }
    if (!blueprint->produce_instance) {
        return SECURED;
    }
    if (!blueprint->produce_instance(
            deem_instance_call(reasoner, agent, *instance, blueprint->user), *instance)) {
        deem_mark_failure(agent, option, (*instance)->context_id);
        deem_instance_free(reasoner, *instance);
        return PASSED_OVER;
    }
    return (*instance)->tree && deem_instance_refit(reasoner, instance)
               ? SECURED
               : abandon_produced(reasoner, agent, *instance);
}

static securing start_winner(deem_reasoner *reasoner, deem_agent_state *agent,
                             const deem_decision *decision) {
    const deem_option *option = decision->option;
    if (option->claim &&
        !deem_rule_claim_has_room(&reasoner->claims, agent, option, decision->context_id)) {
        return PASSED_OVER;
    }
    if (option->claim &&
        !deem_map_reserve(&reasoner->claims, &reasoner->allocator, reasoner->claims.count + 1)) {
        return SHORT_OF_MEMORY;
    }
    deem_instance *instance =
        deem_instance_new(reasoner, option, option->tree, decision->context_id);
    if (!instance) {
        return SHORT_OF_MEMORY;
    }
    instance->last_place = decision->place;
    if (!write_context(instance, decision->context)) {
        deem_instance_free(reasoner, instance);
        return SHORT_OF_MEMORY;
    }
    securing outcome =
        option->blueprint ? ask_game_to_produce(reasoner, agent, &instance) : SECURED;
    if (outcome == SECURED) {
        deem_instance_start(reasoner, agent, instance);
    }
    return outcome;
}

static securing carry_out_decision(deem_reasoner *reasoner, deem_agent_state *agent,
                                   const deem_decision *decision) {
    if (decision->stays) {
        return SECURED;
    }
    if (!decision->option) {
        if (agent->decider.running) {
            deem_end_running(reasoner, agent, DEEM_REASON_INTERRUPTED);
        }
        return SECURED;
    }
    if (!deem_reserve_marks(agent, &reasoner->pool, DEEM_SPARE_MARKS)) {
        return SHORT_OF_MEMORY;
    }
    deem_instance *suspended =
        agent->decider.has_suspended
            ? deem_rule_suspended(agent, decision->option, decision->context_id)
            : NULL;
    return suspended ? resume_winner(reasoner, agent, suspended, decision)
                     : start_winner(reasoner, agent, decision);
}

/* Returns whether the winner was passed over. */
static bool passes_over(deem_reasoner *reasoner, deem_agent_state *agent,
                        const deem_decision *decision) {
    if (DEEM_UNLIKELY(decision->error)) {
        deem_report_decision_error(reasoner, agent, decision->error);
        return false;
    }
    if (DEEM_UNLIKELY(decision->bad_inputs)) {
        deem_log_bad_inputs(reasoner, agent, decision->bad_inputs);
    }
    securing outcome = carry_out_decision(reasoner, agent, decision);
    if (DEEM_UNLIKELY(outcome == SHORT_OF_MEMORY)) {
        deem_report_decision_error(reasoner, agent, &deem_decision_error_memory);
    }
    return outcome == PASSED_OVER;
}

static void decide_again(deem_reasoner *reasoner, deem_agent_state *agent,
                         const deem_refusals *refusals) {
    agent->decision = NULL;
    if (agent->halted || !deem_agent_state_may_decide(agent)) {
        return;
    }
    deem_enter_phase(reasoner, DEEM_PHASE_READING);
    deem_thinker_decide(deem_thinker_of(reasoner, 0), &agent, 1, refusals);
    deem_enter_phase(reasoner, DEEM_PHASE_ACTING);
    deem_refresh_running(agent);
    deem_end_suspended_if(reasoner, agent, deem_suspension_is_over);
}

void deem_follow_decision(deem_reasoner *reasoner, deem_agent_state *agent) {
    deem_refusals refusals;
    refusals.count = 0;
    if (agent->flags & DEEM_AGENT_RETHINK) {
        decide_again(reasoner, agent, NULL);
    }
    while (agent->decision && !agent->halted && passes_over(reasoner, agent, agent->decision)) {
        refusals.passed[refusals.count++] =
            (deem_contender){.option = agent->decision->option, .id = agent->decision->context_id};
        if (refusals.count == DEEM_MAX_REFUSALS) {
            agent->flags |= DEEM_AGENT_DUE;
            break;
        }
        decide_again(reasoner, agent, &refusals);
    }
    agent->decision = NULL;
}
