/* Calls the producers for one agent after another, until the block is full. */
#include "think/block.h"

static deem_sheet *sheet_of_producer(const deem_thinker *thinker, uint32_t producer) {
    return ((deem_sheet *const *)thinker->sheets.items)[producer];
}

static bool begin_sheet(deem_thinker *thinker, uint32_t producer) {
    while (thinker->sheets.count <= producer) {
        deem_sheet **added =
            deem_array_push(&thinker->sheets, thinker->allocator, sizeof(deem_sheet *));
        if (!added) {
            return false;
        }
        *added = NULL;
    }
    deem_sheet **sheet = (deem_sheet **)thinker->sheets.items + producer;
    if (!*sheet) {
        *sheet = deem_allocate_zeroed(thinker->allocator, 1, sizeof(deem_sheet));
        if (!*sheet) {
            return false;
        }
        (*sheet)->producer = producer;
        deem_context_table_init(&(*sheet)->table, thinker->allocator);
    }
    (*sheet)->agents = NULL;
    deem_context_table_reset(&(*sheet)->table);
    return true;
}

static bool begin_sheets(deem_thinker *thinker) {
    const deem_profile *profile = thinker->profile;
    for (uint32_t i = 0; i < profile->plan->producer_count; i++) {
        if (!begin_sheet(thinker, profile->plan->producers[i]->producer)) {
            return false;
        }
    }
    deem_option_columns *options =
        deem_block_take(thinker, profile->option_count * sizeof *options);
    for (uint32_t i = 0; options && i < profile->option_count; i++) {
        options[i] = (deem_option_columns){&thinker->agent_sheet, NULL, NULL};
    }
    for (uint32_t i = 0; options && profile->plan->producer_count > 0 && i < profile->option_count;
         i++) {
        if (profile->options[i].producer != 0) {
            options[i].sheet = sheet_of_producer(thinker, profile->options[i].producer);
        }
    }
    thinker->options = options;
    thinker->agent_sheet.agents = NULL;
    return options != NULL;
}

static void note_producer_mishap(deem_thinker *thinker, size_t agent,
                                 const deem_blueprint *blueprint, deem_context_table *table) {
    deem_decision_error *mishap = &deem_block_notes(thinker, agent)->error;
    if (mishap->error == DEEM_OK) {
        *mishap = (deem_decision_error){table->error, table->error_text, blueprint->name};
    }
    deem_context_table_undo_call(table);
}

/* Returns whether the block has room for another agent. */
static bool produce_for_agent(deem_thinker *thinker, size_t agent) {
    const deem_plan *plan = thinker->profile->plan;
    deem_frame *frame = deem_block_frame(thinker, &thinker->agent_sheet, agent, 0);
    bool has_room = true;
    for (uint32_t i = 0; i < plan->producer_count; i++) {
        const deem_blueprint *blueprint = &plan->producers[i]->blueprint->callbacks;
        deem_sheet *sheet = thinker->options[plan->producers[i]->index].sheet;
        deem_context_table *table = &sheet->table;
        table->first_row = table->rows;
        frame->call.user = blueprint->user;
        blueprint->produce_contexts(&frame->call, &table->contexts);
        if (DEEM_UNLIKELY(table->error != DEEM_OK)) {
            note_producer_mishap(thinker, agent, blueprint, table);
        }
        sheet->ids = table->ids;
        sheet->starts[agent + 1] = table->rows;
        has_room &= table->rows < DEEM_BLOCK_ROWS;
    }
    return has_room;
}

/* Most producers list their contexts in the same order every time. */
static uint32_t find_running_row(const deem_thinker *thinker, const deem_option *option,
                                 size_t agent) {
    deem_instance *running = thinker->minds[agent]->decider.running;
    const deem_sheet *sheet = thinker->options[option->index].sheet;
    uint32_t row = sheet->starts[agent] + running->last_place;
    if (row >= sheet->starts[agent + 1] || sheet->ids[row] != running->context_id) {
        row = deem_block_find_row(thinker, option, agent, running->context_id);
        running->last_place = (uint16_t)(row - sheet->starts[agent]);
    }
    return row;
}

static void find_running_rows(deem_thinker *thinker) {
    const deem_profile *profile = thinker->profile;
    deem_agent_state *const *minds = thinker->minds;
    size_t count = thinker->count;
    bool has_pasts = false;
    for (size_t agent = 0; agent < count; agent++) {
        const deem_agent_state *mind = minds[agent];
        const deem_option *option = NULL;
        uint32_t row = DEEM_NO_ROW;
        if (mind->decider.running_option != 0 && mind->decider.profile == profile) {
            option = &profile->options[mind->decider.running_option - 1];
            row =
                option->producer == 0 ? (uint32_t)agent : find_running_row(thinker, option, agent);
        }
        thinker->running_rows[agent] = row;
        thinker->running_options[agent] = row == DEEM_NO_ROW ? NULL : option;
        has_pasts |= mind->decider.succeeded | mind->has_failures | mind->decider.has_suspended;
    }
    thinker->has_pasts = has_pasts;
}

void deem_block_produce(deem_thinker *thinker, deem_agent_state *const *minds, size_t count) {
    thinker->minds = minds;
    thinker->count = count < DEEM_BLOCK_AGENTS ? count : DEEM_BLOCK_AGENTS;
    if (!begin_sheets(thinker)) {
        thinker->out_of_memory = true;
        return;
    }
    for (size_t agent = 0; thinker->profile->plan->producer_count > 0 && agent < thinker->count;
         agent++) {
        if (!produce_for_agent(thinker, agent)) {
            thinker->count = agent + 1;
        }
    }
    thinker->waiting = count - thinker->count;
    thinker->next_fetched = 0;
    bool more_come = thinker->waiting + thinker->expected_count > 0;
    thinker->fetch_share =
        more_come ? thinker->count / (thinker->profile->plan->member_count + 1) + 1 : 0;
    find_running_rows(thinker);
}
