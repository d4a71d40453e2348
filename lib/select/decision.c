/* Copies a decision out of the block, whose columns are gone by the time that the agent acts. */
#include "select/thinker.h"

static inline void *take_kept(deem_thinker *thinker, size_t bytes) {
    void *taken = deem_arena_take(&thinker->kept, bytes);
    thinker->block.out_of_memory |= !taken;
    return taken;
}

static uint32_t keep_typed_values(deem_thinker *thinker, const deem_context_table *table,
                                  uint32_t row, deem_entry *entries) {
    const deem_context_column *columns = table->columns.items;
    uint32_t count = 0;
    for (size_t i = 0; i < table->columns.count; i++) {
        if (deem_context_table_value(&columns[i], row, &entries[count].value)) {
            thinker->block.out_of_memory |=
                !deem_value_keep_bytes(&entries[count].value, &thinker->kept);
            entries[count++].key = columns[i].key;
        }
    }
    return count;
}

static uint32_t keep_floats(const deem_context_table *table, uint32_t row, deem_entry *entries) {
    const deem_context_column *column = table->columns.items;
    deem_entry *entry = entries;
    for (const deem_context_column *end = column + table->columns.count; column < end; column++) {
        uint32_t bits;
        memcpy(&bits, &column->raw[row], sizeof bits);
        *entry = (deem_entry){column->key, {.type = DEEM_TYPE_FLOAT}};
        memcpy(&entry->value.as.number, &bits, sizeof bits);
        entry += bits != DEEM_RAW_MISSING;
    }
    return (uint32_t)(entry - entries);
}

static inline deem_kept_row keep_row(deem_thinker *thinker, const deem_option *option,
                                     uint32_t row) {
    const deem_context_table *table = &thinker->block.options[option->index].rows->table;
    deem_entry *entries = table->columns.count > 0
                              ? take_kept(thinker, table->columns.count * sizeof *entries)
                              : NULL;
    if (!entries) {
        return (deem_kept_row){NULL, 0};
    }
    return (deem_kept_row){entries, table->typed ? keep_typed_values(thinker, table, row, entries)
                                                 : keep_floats(table, row, entries)};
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
    *decision = (deem_decision){.stays = stays, .bad_inputs = keep_bad_inputs(thinker, bad_inputs)};
    if (refreshes) {
        decision->fresh = keep_row(thinker, running->option, running_row);
    }
    if (winner && !stays) {
        decision->option = winner->option;
        decision->context_id = winner->id;
        decision->claim_id = winner->claim_id;
        decision->rank = winner->rank;
        if (DEEM_UNLIKELY(winner->option->commit)) {
            const deem_model_input *unasked;
            decision->base_score =
                deem_score_row(&thinker->block, winner->option, who, winner->row, &unasked);
        }
        decision->place =
            (uint16_t)(winner->row -
                       thinker->block.options[winner->option->index].rows->starts[who]);
        decision->context = keep_row(thinker, winner->option, winner->row);
    }
}

const deem_decision_error deem_decision_error_memory = {DEEM_ERROR_MEMORY, "ran out of memory",
                                                        NULL};
const deem_decision deem_decision_out_of_memory = {.error = &deem_decision_error_memory};

bool deem_keep_decision_error(deem_thinker *thinker, size_t who) {
    const deem_decision_error *error = deem_thinker_error(thinker, who);
    if (error) {
        deem_decision kept = {.error = deem_arena_copy(&thinker->kept, error, sizeof *error)};
        const deem_decision *decision =
            kept.error ? deem_arena_copy(&thinker->kept, &kept, sizeof kept) : NULL;
        thinker->block.agents[who]->decision = decision ? decision : &deem_decision_out_of_memory;
    }
    return error != NULL;
}
