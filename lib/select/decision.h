/* Copies a decision out of the block, whose columns are gone by the time that the agent acts. */
#ifndef DEEM_SELECT_DECISION_H
#define DEEM_SELECT_DECISION_H

#include "select/thinker.h"

static inline void *deem_take_kept(deem_thinker *thinker, size_t bytes) {
    void *taken = deem_arena_take(&thinker->kept, bytes);
    thinker->block.out_of_memory |= !taken;
    return taken;
}

static inline void deem_keep_row(deem_thinker *thinker, const deem_option *option, uint32_t row,
                                 deem_kept_row *kept) {
    const deem_context_table *table = &thinker->block.options[option->index].rows->table;
    if (table->column_count > 0 && !deem_context_table_keep_row(table, row, &thinker->kept, kept)) {
        thinker->block.out_of_memory = true;
    }
}

/* An instance that is about to be replaced needs its fresh context only for callbacks to read.
   After a refusal it may stay whoever wins, since the winner may be refused too. */
static inline bool deem_can_see_fresh_context(const deem_plan *plan, const deem_option *option,
                                              const deem_instance *running, bool may_stay) {
    return option->producer != 0 && (may_stay || running->tree->has_finish ||
                                     plan->options[option->index].reads_last_context);
}

const deem_bad_input *deem_keep_bad_inputs(deem_thinker *thinker, const deem_bad_input *bad_input);

/* `winner` is NULL for none. Every switch comes through here, so it is inlined. */
DEEM_ALWAYS_INLINE void deem_keep_decision(deem_thinker *thinker, size_t who,
                                           const deem_contender *winner, bool stays) {
    deem_agent_state *agent = thinker->block.agents[who];
    const deem_instance *running = deem_block_decider(&thinker->block, who)->running;
    uint32_t running_row = thinker->block.running_rows[who];
    bool refreshes = running_row != DEEM_NO_ROW &&
                     deem_can_see_fresh_context(thinker->block.profile->plan,
                                                thinker->block.running_options[who], running,
                                                stays || thinker->refusals);
    const deem_bad_input *bad_inputs = deem_thinker_bad_inputs(thinker, who);
    bool changes = !stays && (winner || running);
    deem_decision *decision =
        changes || refreshes || bad_inputs ? deem_take_kept(thinker, sizeof *decision) : NULL;
    agent->decision = decision;
    if (!decision) {
        return;
    }
    /* Compilers clear a struct of this size with an instruction that is slow to start. */
    bool has_winner = winner && !stays;
    decision->option = has_winner ? winner->option : NULL;
    decision->context_id = has_winner ? winner->id : 0;
    decision->claim_id = has_winner ? winner->claim_id : 0;
    decision->rank = has_winner ? winner->rank : 0;
    decision->context = decision->fresh = (deem_kept_row){0};
    decision->bad_inputs =
        DEEM_UNLIKELY(bad_inputs) ? deem_keep_bad_inputs(thinker, bad_inputs) : NULL;
    decision->error = NULL;
    decision->base_score = 0;
    decision->place = 0;
    decision->stays = stays;
    if (refreshes) {
        deem_keep_row(thinker, running->option, running_row, &decision->fresh);
    }
    if (has_winner) {
        if (DEEM_UNLIKELY(winner->option->commit)) {
            const deem_model_input *unasked;
            decision->base_score =
                deem_score_row(&thinker->block, winner->option, who, winner->row, &unasked);
        }
        decision->place =
            (uint16_t)(winner->row -
                       thinker->block.options[winner->option->index].rows->starts[who]);
        deem_keep_row(thinker, winner->option, winner->row, &decision->context);
    }
}

/* If the agent cannot decide, leaves the error as its decision. */
bool deem_keep_decision_error(deem_thinker *thinker, size_t who);

#endif
