#include "input/block.h"

enum {
    FIRST_STORED_CAPACITY = 64
};

void deem_block_init(deem_block *block, const deem_allocator *allocator, const deem_world *world) {
    block->world = world;
    block->allocator = allocator;
    block->frame.call.reasoner = world->reasoner;
    block->frame.block = block;
    deem_arena_init(&block->scratch, allocator);
    deem_context_table_init(&block->agent_rows.table, allocator);
    block->agent_rows.ids = block->zero_ids;
    for (uint32_t i = 0; i <= DEEM_BLOCK_AGENTS; i++) {
        block->agent_rows.starts[i] = i;
    }
}

void deem_block_free(deem_block *block) {
    deem_rows **producers = block->producers.items;
    for (size_t i = 0; i < block->producers.count; i++) {
        if (producers[i]) {
            deem_context_table_free(&producers[i]->table);
            deem_release(block->allocator, producers[i], sizeof(deem_rows));
        }
    }
    deem_array_free(&block->producers, block->allocator, sizeof(deem_rows *));
    deem_release(block->allocator, block->stored, block->stored_capacity * sizeof *block->stored);
    deem_arena_free(&block->scratch);
}

static bool grow_stored_columns(deem_block *block) {
    deem_stored_column *old = block->stored;
    size_t old_capacity = block->stored_capacity;
    size_t capacity = old ? old_capacity * 2 : FIRST_STORED_CAPACITY;
    deem_stored_column *grown = deem_allocate_zeroed(block->allocator, capacity, sizeof *grown);
    if (!grown) {
        block->out_of_memory = true;
        return false;
    }
    block->stored = grown;
    block->stored_capacity = capacity;
    for (size_t i = 0; old && i < old_capacity; i++) {
        if (old[i].block == block->number) {
            *deem_block_stored_entry(block, old[i].key) = old[i];
        }
    }
    deem_release(block->allocator, old, old_capacity * sizeof *old);
    return true;
}

float *deem_block_store(deem_block *block, uint64_t key, float *column) {
    if (!column ||
        (block->stored_count * 4 >= block->stored_capacity && !grow_stored_columns(block))) {
        return NULL;
    }
    block->stored_count++;
    *deem_block_stored_entry(block, key) = (deem_stored_column){key, block->number, column};
    return column;
}

deem_agent_problems *deem_block_problems(deem_block *block, size_t who) {
    if (!block->has_problems) {
        memset(block->problems, 0, sizeof block->problems);
        block->has_problems = true;
    }
    return &block->problems[who];
}

void deem_block_fail(deem_block *block, size_t who, deem_decision_error error) {
    deem_decision_error *first = &deem_block_problems(block, who)->error;
    if (first->error != DEEM_OK) {
        return;
    }
    *first = error;
    first->text = deem_arena_copy_text(&block->scratch, error.text);
    if (!first->text) {
        *first = (deem_decision_error){DEEM_ERROR_MEMORY, "ran out of memory", error.blueprint};
    }
}

static void forget_scratch(deem_rows *rows) {
    rows->agents = NULL;
    memset((void *)rows->factor_rooms, 0, sizeof rows->factor_rooms);
}

static bool empty_producer_rows(deem_block *block, const deem_option *option) {
    uint32_t producer = option->producer;
    while (block->producers.count <= producer) {
        deem_rows **added =
            deem_array_push(&block->producers, block->allocator, sizeof(deem_rows *));
        if (!added) {
            return false;
        }
        *added = NULL;
    }
    deem_rows **rows = (deem_rows **)block->producers.items + producer;
    if (!*rows) {
        *rows = deem_allocate_zeroed(block->allocator, 1, sizeof(deem_rows));
        if (!*rows) {
            return false;
        }
        (*rows)->producer = producer;
        deem_context_table_init(&(*rows)->table, block->allocator);
    }
    forget_scratch(*rows);
    (*rows)->unwanted = 0;
    (*rows)->first_option = option;
    (*rows)->next = block->first_produced;
    block->first_produced = *rows;
    (*rows)->option = option->arg_count > 0 ? option : NULL;
    (*rows)->kept_starts =
        option->commit ? deem_block_take(block, block->count * sizeof(uint32_t)) : NULL;
    deem_context_table_reset(&(*rows)->table);
    return !block->out_of_memory;
}

/* An option with args sees another context than the other options that have no producer. */
static void give_bare_args_rows(deem_block *block) {
    for (uint32_t i = 0; i < block->profile->option_count; i++) {
        const deem_option *option = &block->profile->options[i];
        deem_rows *rows =
            deem_option_has_bare_args(option) ? deem_block_take(block, sizeof *rows) : NULL;
        if (rows) {
            *rows = block->agent_rows;
            rows->option = option;
            block->options[i].rows = rows;
        }
    }
}

void deem_block_begin(deem_block *block, const deem_profile *profile, const deem_production *plan,
                      deem_agent_state *const *agents, size_t count) {
    block->profile = profile;
    block->agents = agents;
    block->count = count;
    block->number++;
    block->stored_count = 0;
    block->out_of_memory = block->has_problems = block->prefetch.boards = false;
    block->frame.call.dt = block->world->dt;
    forget_scratch(&block->agent_rows);
    deem_arena_reset(&block->scratch);
    block->first_produced = NULL;
    for (size_t i = plan->producer_count; i-- > 0;) {
        if (!empty_producer_rows(block, plan->producers[i])) {
            block->out_of_memory = true;
            return;
        }
    }
    size_t option_count = block->profile->option_count;
    deem_option_rows *options = deem_block_take(block, option_count * sizeof *options);
    block->options = options;
    if (!options) {
        return;
    }
    for (deem_option_rows *each = options, *end = each + option_count; each < end; each++) {
        *each = (deem_option_rows){.rows = &block->agent_rows};
    }
    deem_rows *const *producers = block->producers.items;
    for (size_t i = 0; i < plan->with_contexts_count; i++) {
        options[plan->with_contexts[i]].rows =
            producers[profile->options[plan->with_contexts[i]].producer];
    }
    if (DEEM_UNLIKELY(plan->has_bare_args)) {
        give_bare_args_rows(block);
    }
    if (DEEM_UNLIKELY(!block->stored)) {
        (void)grow_stored_columns(block);
    }
}

/* A committed instance that is no longer produced stays a candidate, with its parameters for a
   context. Such an option shares its rows with no other. */
static DEEM_NOINLINE void add_committed_rows(const deem_decider *decider, double clock,
                                             const deem_option *option, deem_context_table *table) {
    for (const deem_instance *each = NULL;
         (each = deem_decider_next_instance(decider, each)) != NULL;) {
        uint32_t row = table->first_row;
        while (each->option == option && row < table->rows && table->ids[row] != each->context_id) {
            row++;
        }
        if (each->option != option || row < table->rows ||
            (each != decider->running && deem_suspension_has_expired(each, clock))) {
            continue;
        }
        deem_contexts_add(&table->contexts, each->context_id);
        for (uint32_t i = 0; i < each->parameters.used; i++) {
            const deem_entry *entry = &each->parameters.entries[i];
            if (entry->value.type != DEEM_TYPE_NONE) {
                deem_context_table_put(table, row, entry->key, &entry->value);
            }
        }
    }
}

/* Returns whether the block has room for another agent. */
static inline bool call_producer(deem_block *block, size_t who, deem_rows *rows) {
    const deem_option *option = rows->first_option;
    const deem_blueprint *blueprint = &option->blueprint->callbacks;
    deem_context_table *table = &rows->table;
    table->first_row = table->rows;
    /* The first test only saves the shift, in a block that leaves no producer out. */
    if (rows->unwanted && (rows->unwanted >> who % DEEM_SPARING_AGENTS & 1)) {
        rows->starts[who + 1] = table->rows;
        return true;
    }
    block->frame.call.user = blueprint->producer_user;
    block->frame.option = rows->option;
    DEEM_CALL_GAME(blueprint->produce_contexts(&block->frame.call, &table->contexts));
    if (DEEM_UNLIKELY(rows->kept_starts)) {
        rows->kept_starts[who] = table->rows;
        add_committed_rows(deem_block_decider(block, who), block->agents[who]->clock, option,
                           table);
    }
    if (DEEM_UNLIKELY(table->error != DEEM_OK)) {
        deem_block_fail(block, who,
                        (deem_decision_error){table->error, table->error_text, blueprint->name});
        deem_context_table_undo_call(table);
    }
    rows->starts[who + 1] = table->rows;
    return table->rows < DEEM_BLOCK_ROWS;
}

/* Most producers list their contexts in the same order every time. */
static uint32_t find_running_row(const deem_rows *rows, size_t who, deem_instance *running) {
    uint32_t row = rows->starts[who] + running->last_place;
    if (row >= rows->starts[who + 1] || rows->ids[row] != running->context_id) {
        row = deem_rows_find(rows, who, running->context_id);
        running->last_place = (uint16_t)(row - rows->starts[who]);
    }
    return row;
}

void deem_block_find_running(deem_block *block, bool produced) {
    const deem_profile *profile = block->profile;
    deem_agent_state *const *agents = block->agents;
    const deem_decider *inner = block->decider;
    unsigned has_past_bonuses = 0;
    for (size_t who = 0, count = block->count; who < count; who++) {
        const deem_decider *decider = DEEM_UNLIKELY(inner) ? inner : &agents[who]->decider;
        const deem_option *option =
            DEEM_LIKELY(decider->profile == profile) ? deem_decider_running_option(decider) : NULL;
        uint32_t row = option ? (uint32_t)who : DEEM_NO_ROW;
        if (option && option->producer != 0) {
            row = produced
                      ? find_running_row(block->options[option->index].rows, who, decider->running)
                      : DEEM_NO_ROW;
            option = row == DEEM_NO_ROW ? NULL : option;
        }
        block->running_rows[who] = row;
        block->running_options[who] = option;
        has_past_bonuses |= decider->succeeded | decider->has_suspended;
    }
    block->has_past_bonuses = has_past_bonuses;
}

void deem_block_produce(deem_block *block) {
    deem_block_frame(block, &block->agent_rows, 0, 0);
    for (size_t who = 0; who < block->count; who++) {
        deem_block_frame_agent(block, who);
        for (deem_rows *rows = block->first_produced; rows; rows = rows->next) {
            if (DEEM_UNLIKELY(!call_producer(block, who, rows))) {
                block->count = who + 1;
            }
        }
    }
    for (deem_rows *rows = block->first_produced; rows; rows = rows->next) {
        rows->ids = rows->table.ids;
    }
}

float *deem_block_context_column(deem_block *block, const deem_rows *rows, uint64_t key) {
    const deem_context_column *written = deem_context_table_column(&rows->table, key);
    float fallback = deem_raw_marked(DEEM_RAW_MISSING);
    if (rows->option || block->frame.outer) {
        deem_frame beneath = {.option = rows->option, .outer = block->frame.outer};
        fallback = deem_frame_raw(&beneath, key);
    }
    if (written && deem_raw_is(fallback, DEEM_RAW_MISSING)) {
        return written->raw;
    }
    float *column = deem_block_new_column(block, rows);
    size_t count = column ? deem_block_row_count(block, rows) : 0;
    deem_raw_fill(column, fallback, count);
    for (uint32_t row = 0; (written || rows->table.cells.count > 0) && row < count; row++) {
        deem_value value;
        if (deem_context_table_get(&rows->table, row, key, &value)) {
            column[row] = deem_value_raw(&value);
        }
    }
    return column;
}
