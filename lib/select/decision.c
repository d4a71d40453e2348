/* Copies a decision out of the block, whose columns are gone by the time that the agent acts. */
#include "select/thinker.h"

static inline void *take_kept(deem_thinker *thinker, size_t bytes) {
    void *taken = deem_arena_take(&thinker->kept, bytes);
    thinker->block.out_of_memory |= !taken;
    return taken;
}

static inline void keep_row(deem_thinker *thinker, const deem_option *option, uint32_t row,
                            deem_kept_row *kept) {
    const deem_context_table *table = &thinker->block.options[option->index].rows->table;
    if (table->column_count > 0 && !deem_context_table_keep_row(table, row, &thinker->kept, kept)) {
        thinker->block.out_of_memory = true;
    }
}

/* An instance that is about to be replaced needs its fresh context only for callbacks to read.
   After a refusal it may stay whoever wins, since the winner may be refused too. */
static bool can_see_fresh_context(const deem_option *option, const deem_instance *running,
                                  bool may_stay) {
    return option->producer != 0 &&
           (may_stay || running->tree->has_finish || option->blueprint->callbacks.end_instance ||
            option->blueprint->callbacks.is_legal || option->resume > 0);
}

static const deem_bad_input *keep_bad_inputs(deem_thinker *thinker,
                                             const deem_bad_input *bad_input) {
    deem_bad_input *first = NULL;
    for (deem_bad_input **end = &first; bad_input;
         bad_input = bad_input->next, end = &(*end)->next) {
        *end = take_kept(thinker, sizeof **end);
        if (!*end) {
            return NULL;
        }
        **end = *bad_input;
    }
    return first;
}

void deem_keep_decision(deem_thinker *thinker, size_t who, const deem_contender *winner,
                        bool stays) {
    deem_agent_state *agent = thinker->block.agents[who];
    const deem_instance *running = deem_block_decider(&thinker->block, who)->running;
    uint32_t running_row = thinker->block.running_rows[who];
    bool refreshes =
        running_row != DEEM_NO_ROW && can_see_fresh_context(thinker->block.running_options[who],
                                                            running, stays || thinker->refusals);
    const deem_bad_input *bad_inputs = deem_thinker_bad_inputs(thinker, who);
    bool changes = !stays && (winner || running);
    deem_decision *decision =
        changes || refreshes || bad_inputs ? take_kept(thinker, sizeof *decision) : NULL;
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
    decision->bad_inputs = keep_bad_inputs(thinker, bad_inputs);
    decision->error = NULL;
    decision->base_score = 0;
    decision->place = 0;
    decision->stays = stays;
    if (refreshes) {
        keep_row(thinker, running->option, running_row, &decision->fresh);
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
        keep_row(thinker, winner->option, winner->row, &decision->context);
    }
}

const deem_decision_error deem_decision_error_memory = {DEEM_ERROR_MEMORY, "ran out of memory",
                                                        NULL};
const deem_decision deem_decision_out_of_memory = {.error = &deem_decision_error_memory};

bool deem_keep_decision_error(deem_thinker *thinker, size_t who) {
    const deem_decision_error *error = deem_thinker_error(thinker, who);
    if (error) {
        deem_decision_error copy = *error;
        copy.text = deem_arena_copy_text(&thinker->kept, error->text);
        deem_decision kept = {
            .error = copy.text ? deem_arena_copy(&thinker->kept, &copy, sizeof copy) : NULL};
        const deem_decision *decision =
            kept.error ? deem_arena_copy(&thinker->kept, &kept, sizeof kept) : NULL;
        thinker->block.agents[who]->decision = decision ? decision : &deem_decision_out_of_memory;
    }
    return error != NULL;
}
