/* Copies a decision out of the block, whose columns are gone by the time that the agent acts. An
   agent is left with none if act has nothing to do. If memory is short, the block says so. */
#ifndef DEEM_SELECT_DECISION_H
#define DEEM_SELECT_DECISION_H

#include "select/thinker.h"

static inline void *deem_take_kept(deem_thinker *thinker, size_t bytes) {
    void *taken = deem_arena_take(&thinker->kept, bytes);
    if (DEEM_UNLIKELY(!taken)) {
        thinker->block.out_of_memory = true;
    }
    return taken;
}

/* Gives the agent a decision with no winner. NULL if memory is short. */
static inline deem_decision *deem_new_decision(deem_thinker *thinker, deem_agent_state *agent,
                                               bool stays) {
    deem_decision *decision = deem_take_kept(thinker, sizeof *decision);
    agent->decision = decision;
    if (decision) {
        /* Compilers clear a struct of this size with an instruction that is slow to start. */
        decision->option = NULL;
        decision->context.entries = NULL;
        decision->fresh.count = 0;
        decision->bad_inputs = NULL;
        decision->error = NULL;
        decision->stays = stays;
    }
    return decision;
}

DEEM_ALWAYS_INLINE void deem_keep_context(deem_thinker *thinker, const deem_rows *rows,
                                          uint32_t row, deem_kept_row *kept) {
    if (DEEM_UNLIKELY(!deem_keep_row(&rows->table, row, &thinker->kept, kept))) {
        thinker->block.out_of_memory = true;
    }
}

static inline bool deem_has_fresh_context(const deem_block *block, size_t who) {
    return block->running_options[who] && block->running_options[who]->producer != 0;
}

void deem_keep_fresh_context(deem_thinker *thinker, size_t who, deem_decision *decision);

/* Records that the running instance stays, with its fresh context if it has one. */
static inline void deem_keep_running(deem_thinker *thinker, size_t who) {
    deem_decision *decision = deem_has_fresh_context(&thinker->block, who)
                                  ? deem_new_decision(thinker, thinker->block.agents[who], true)
                                  : NULL;
    if (decision) {
        deem_keep_fresh_context(thinker, who, decision);
    }
}

/* Records that the running instance, if any, is to end. It needs its fresh context only for
   callbacks to read, or after a refusal, since the winner may be refused too. NULL if memory is
   short. */
DEEM_ALWAYS_INLINE deem_decision *deem_keep_change(deem_thinker *thinker, size_t who,
                                                   deem_agent_state *agent,
                                                   const deem_instance *running) {
    const deem_block *block = &thinker->block;
    bool refreshes =
        running && deem_has_fresh_context(block, who) &&
        (running->tree->has_finish || thinker->refusals ||
         block->profile->plan->options[block->running_options[who]->index].reads_last_context);
    deem_decision *decision = deem_new_decision(thinker, agent, false);
    if (DEEM_UNLIKELY(refreshes) && decision) {
        deem_keep_fresh_context(thinker, who, decision);
    }
    return decision;
}

/* Records that a candidate other than the running one has won. Every switch comes through here, so
   it is inlined. */
DEEM_ALWAYS_INLINE void deem_keep_switch(deem_thinker *thinker, size_t who, deem_agent_state *agent,
                                         const deem_instance *running,
                                         const deem_contender *winner) {
    const deem_rows *rows = thinker->block.options[winner->option->index].rows;
    deem_decision *decision = deem_keep_change(thinker, who, agent, running);
    if (DEEM_UNLIKELY(!decision)) {
        return;
    }
    decision->option = winner->option;
    decision->context_id = winner->id;
    decision->claim_id = winner->claim_id;
    decision->rank = winner->rank;
    decision->base_score = 0;
    decision->place = (uint16_t)(winner->row - rows->starts[who]);
    if (DEEM_UNLIKELY(winner->option->commit)) {
        const deem_model_input *unasked;
        decision->base_score =
            deem_score_row(&thinker->block, winner->option, who, winner->row, &unasked);
    }
    deem_keep_context(thinker, rows, winner->row, &decision->context);
}

/* If the agent cannot decide, leaves the error as its decision. */
bool deem_keep_decision_error(deem_thinker *thinker, size_t who);

/* Adds the agent's bad inputs to its decision, or replaces that with its error. Returns whether
   there was an error. */
bool deem_keep_problems(deem_thinker *thinker, size_t who);

#endif
