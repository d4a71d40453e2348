/* Words for what goes wrong with one agent in a tick, which goes on. */
#include "reasoner/reasoner.h"
#include "schema/schema.h"

#include <inttypes.h>
#include <stdio.h>

bool deem_is_news(deem_reasoner *reasoner, uint64_t subject, uint64_t detail) {
    if (deem_map_find(&reasoner->logged, subject, detail)) {
        return false;
    }
    /* Short of memory, it is merely logged again. */
    (void)deem_map_insert(&reasoner->logged, &reasoner->store.allocator, subject, detail);
    return true;
}

void deem_log_overfull_claims(deem_reasoner *reasoner, const deem_agent_state *agent) {
    deem_instance_walk walk = {.decider = &agent->decider};
    for (const deem_instance *each; (each = deem_next_instance(&walk)) != NULL;) {
        const deem_claim *claim = deem_claim_held_by(each);
        uint64_t id = claim ? deem_instance_claim_id(each) : 0;
        size_t holders = claim ? deem_claim_holders(&reasoner->claims, claim, id) : 0;
        if (claim && holders > claim->agents && deem_is_news(reasoner, (uintptr_t)claim, 0)) {
            deem_log(reasoner,
                     "the claim \"%s\" now admits %" PRIu32 ", but %zu agents hold it on %" PRIu64
                     "; they keep it, and no other gets it until there is room",
                     claim->name, claim->agents, holders, id);
        }
    }
}

static const char *unsoundness_text(const deem_bad_input *bad) {
    float raw = bad->raw;
    if (bad->input == bad->option->claim_key && !deem_raw_is(raw, DEEM_RAW_MISSING)) {
        return "is no id or whole number, which a \"claim_key\" must be";
    }
    if (!isnan(raw)) {
        return bad->input == bad->option->weight_formula && !(raw >= 0 && isfinite(raw))
                   ? "is negative or infinite, which a weight may not be"
                   : "does not fit in 32 bits, as a rank must";
    }
    if (bad->input->formula && !deem_raw_is(raw, DEEM_RAW_NO_NUMBER)) {
        return deem_raw_is(raw, DEEM_RAW_MISSING)
                   ? "has an operand that is missing; supply it, or use otherwise()"
                   : "has no sound value; look for 0 / 0, or an operand that is NaN or of the "
                     "wrong type";
    }
    if (deem_raw_is(raw, DEEM_RAW_MISSING)) {
        return "is missing; supply it, or write a \"default\" beside it";
    }
    if (deem_raw_is(raw, DEEM_RAW_NO_NUMBER)) {
        return "is no number; make it a bool, an int or a float";
    }
    return "is NaN; look at where the game works it out";
}

void deem_log_bad_inputs(deem_reasoner *reasoner, const deem_agent_state *agent,
                         const deem_bad_input *bad) {
    for (; bad; bad = bad->next) {
        const deem_option *option = bad->option;
        if (deem_is_news(reasoner, (uintptr_t)option, deem_input_hash(bad->input))) {
            deem_log(reasoner,
                     "%s:%" PRIu32 ":%" PRIu32 ": option \"%s\" is not eligible for agent %" PRIu64
                     ": its input \"%s\" %s",
                     option->place.file, option->place.line, option->place.column, option->name,
                     agent->handle.id, bad->input->text, unsoundness_text(bad));
        }
    }
}

void deem_report_decision_error(deem_reasoner *reasoner, const deem_agent_state *agent,
                                const deem_decision_error *error) {
    if (error->blueprint) {
        deem_fail_in_tick(reasoner, error->error,
                          "agent %" PRIu64
                          " skipped its decision: the producer of blueprint \"%s\" %s",
                          agent->handle.id, error->blueprint, error->text);
    } else {
        deem_fail_in_tick(reasoner, error->error, "agent %" PRIu64 " skipped its decision: it %s",
                          agent->handle.id, error->text);
    }
}

void deem_report_lookahead(deem_reasoner *reasoner, const deem_agent_state *agent) {
    deem_lookahead *lookahead = reasoner->run.frame.lookahead;
    if (lookahead->error) {
        deem_report_decision_error(reasoner, agent, lookahead->error);
    }
    deem_log_bad_inputs(reasoner, agent, lookahead->bad_input);
    lookahead->error = NULL;
    lookahead->bad_input = NULL;
}

static void log_bad_node_input(deem_reasoner *reasoner, const deem_run *run,
                               const deem_node *node) {
    const deem_option *option = run->instance->option;
    const deem_model_input *read = deem_node_input(node, 0);
    if (!deem_is_news(reasoner, option ? (uintptr_t)option : (uintptr_t)run->instance->tree,
                      deem_input_hash(read))) {
        return;
    }
    bool is_check = node->kind == DEEM_NODE_CHECK;
    deem_log(reasoner,
             "%s:%" PRIu32 ":%" PRIu32 ": a %s %s for agent %" PRIu64
             ": its %s \"%s\" is missing, NaN or no number; %s",
             node->place.file, node->place.line, node->place.column,
             deem_node_kind_name(node->kind),
             node->kind == DEEM_NODE_COOLDOWN ? "began no rest" : "failed", run->agent->handle.id,
             is_check ? "input" : "formula", read->text,
             is_check ? "supply it, or write a \"default\" beside it"
                      : "supply what it reads, or use otherwise()");
}

void deem_report_tree_error(const deem_run *run, deem_tree_error error, const deem_node *node) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    uint64_t agent = run->agent->handle.id;
    switch (error) {
    case DEEM_TREE_BAD_INPUT:
        log_bad_node_input(reasoner, run, node);
        break;
    case DEEM_TREE_BAD_STATUS:
        deem_fail_in_tick(reasoner, DEEM_ERROR_CALLBACK,
                          "action \"%s\" of agent %" PRIu64
                          " returned a bad status, and so failed; return DEEM_RUNNING, "
                          "DEEM_SUCCESS or DEEM_FAILURE",
                          node->leaf->action.name, agent);
        break;
    case DEEM_TREE_NO_MEMORY:
        deem_fail_in_tick(reasoner, DEEM_ERROR_MEMORY,
                          "a %s node of agent %" PRIu64 " ran out of memory, and so failed",
                          deem_node_kind_name(node->kind), agent);
        break;
    case DEEM_TREE_TOO_DEEP:
        deem_fail_in_tick(
            reasoner, DEEM_ERROR_MODEL,
            "%s:%" PRIu32 ":%" PRIu32 ": a decide node of agent %" PRIu64
            " failed, since more than %d decisions would lie one inside another; look "
            "at the trees that produce_instance chooses",
            node->place.file, node->place.line, node->place.column, agent, DEEM_MAX_PROFILE_DEPTH);
        break;
    }
}

/* This may run on a worker, so the message travels with the agent's decision. */
static void fail_decision_of(deem_block *block, deem_agent agent, const char *message) {
    char text[DEEM_MESSAGE_SIZE];
    (void)snprintf(text, sizeof text, "had a callback fail: %s", message);
    for (size_t who = 0; who < block->count; who++) {
        if (block->agents[who]->handle.id == agent.id) {
            deem_block_fail(block, who, (deem_decision_error){DEEM_ERROR_CALLBACK, text, NULL});
        }
    }
}

void deem_call_fail(const deem_call *call, const char *message) {
    DEEM_FLOAT_SCOPE;
    if (!call) {
        return;
    }
    deem_block *block = ((const deem_frame *)call)->block;
    message = message ? message : "it gave no message";
    if (block) {
        fail_decision_of(block, call->agent, message);
    } else if (call->reasoner->in_act) {
        deem_fail_in_tick(call->reasoner, DEEM_ERROR_CALLBACK,
                          "a callback of agent %" PRIu64 " failed: %s", call->agent.id, message);
    } else {
        deem_log(call->reasoner, "a callback of agent %" PRIu64 " failed: %s", call->agent.id,
                 message);
    }
}
