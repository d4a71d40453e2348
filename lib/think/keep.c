/* Copies a decision out of the block, whose columns are gone by the time that the agent acts. */
#include "think/block.h"

static inline void *take_kept(deem_thinker *thinker, size_t bytes) {
    void *taken = deem_arena_take(&thinker->kept, bytes);
    thinker->out_of_memory |= !taken;
    return taken;
}

static uint32_t keep_typed_values(deem_thinker *thinker, const deem_context_table *table,
                                  uint32_t row, deem_entry *entries) {
    const deem_context_column *columns = table->columns.items;
    uint32_t count = 0;
    for (size_t i = 0; i < table->columns.count; i++) {
        if (deem_context_table_value(&columns[i], row, &entries[count].value)) {
            thinker->out_of_memory |= !deem_value_keep_bytes(&entries[count].value, &thinker->kept);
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
    const deem_context_table *table = &thinker->options[option->index].sheet->table;
    deem_entry *entries = table->columns.count > 0
                              ? take_kept(thinker, table->columns.count * sizeof *entries)
                              : NULL;
    if (!entries) {
        return (deem_kept_row){NULL, 0};
    }
    return (deem_kept_row){entries, table->typed ? keep_typed_values(thinker, table, row, entries)
                                                 : keep_floats(table, row, entries)};
}

/* An instance that is about to be replaced needs its fresh context only for callbacks to read. */
static bool can_see_fresh_context(const deem_instance *running, bool stays) {
    const deem_option *option = running->option;
    return option->producer != 0 &&
           (stays || running->tree->has_finish || option->blueprint->callbacks.end_instance ||
            option->blueprint->callbacks.is_legal || option->resume > 0);
}

static const deem_bad_input *keep_complaints(deem_thinker *thinker,
                                             const deem_bad_input *complaint) {
    deem_bad_input *first = NULL;
    for (deem_bad_input **end = &first; complaint;
         complaint = complaint->next, end = &(*end)->next) {
        *end = take_kept(thinker, sizeof **end);
        if (!*end) {
            return NULL;
        }
        **end = *complaint;
    }
    return first;
}

void deem_block_keep(deem_thinker *thinker, size_t agent, const deem_contender *winner,
                     bool stays) {
    deem_agent_state *mind = thinker->minds[agent];
    uint32_t running_row = thinker->running_rows[agent];
    bool refreshes =
        running_row != DEEM_NO_ROW && can_see_fresh_context(mind->decider.running, stays);
    const deem_bad_input *bad_inputs = thinker->has_notes ? thinker->notes[agent].bad_inputs : NULL;
    bool changes = !stays && (winner || mind->decider.running);
    deem_decision *decision =
        changes || refreshes || bad_inputs ? take_kept(thinker, sizeof *decision) : NULL;
    mind->decision = decision;
    if (!decision) {
        return;
    }
    *decision = (deem_decision){.stays = stays, .bad_inputs = keep_complaints(thinker, bad_inputs)};
    if (refreshes) {
        decision->fresh = keep_row(thinker, mind->decider.running->option, running_row);
    }
    if (winner && !stays) {
        decision->option = winner->option;
        decision->context_id = winner->id;
        decision->place =
            (uint16_t)(winner->row - thinker->options[winner->option->index].sheet->starts[agent]);
        decision->context = keep_row(thinker, winner->option, winner->row);
    }
}

const deem_decision_error deem_decision_error_memory = {DEEM_ERROR_MEMORY, "ran out of memory",
                                                        NULL};
const deem_decision deem_decision_out_of_memory = {.error = &deem_decision_error_memory};

static const deem_decision *keep_producer_mishap(deem_thinker *thinker,
                                                 const deem_decision_error *mishap) {
    deem_decision *decision = deem_arena_take(&thinker->kept, sizeof *decision);
    const deem_decision_error *kept = deem_arena_copy(&thinker->kept, mishap, sizeof *mishap);
    if (!decision || !kept) {
        return &deem_decision_out_of_memory;
    }
    *decision = (deem_decision){.error = kept};
    return decision;
}

bool deem_block_keep_mishap(deem_thinker *thinker, size_t agent) {
    deem_agent_state *mind = thinker->minds[agent];
    if (thinker->out_of_memory) {
        mind->decision = &deem_decision_out_of_memory;
        return true;
    }
    if (thinker->has_notes && thinker->notes[agent].error.error != DEEM_OK) {
        mind->decision = keep_producer_mishap(thinker, &thinker->notes[agent].error);
        return true;
    }
    return false;
}
