/* A thinker's life, and the order of the stages. */
#include "think/block.h"

deem_thinker *deem_thinker_create(const deem_allocator *allocator, const deem_world *world) {
    deem_thinker *thinker = deem_allocate_zeroed(allocator, 1, sizeof *thinker);
    if (!thinker) {
        return NULL;
    }
    thinker->world = world;
    thinker->allocator = allocator;
    thinker->frame.call.reasoner = world->reasoner;
    deem_arena_init(&thinker->scratch, allocator);
    deem_arena_init(&thinker->kept, allocator);
    deem_context_table_init(&thinker->agent_sheet.table, allocator);
    thinker->agent_sheet.ids = thinker->zero_ids;
    for (uint32_t i = 0; i <= DEEM_BLOCK_AGENTS; i++) {
        thinker->agent_sheet.starts[i] = i;
    }
    return thinker;
}

void deem_thinker_destroy(deem_thinker *thinker) {
    if (!thinker) {
        return;
    }
    const deem_allocator *allocator = thinker->allocator;
    deem_sheet **sheets = thinker->sheets.items;
    for (size_t i = 0; i < thinker->sheets.count; i++) {
        if (sheets[i]) {
            deem_context_table_free(&sheets[i]->table);
            deem_release(allocator, sheets[i], sizeof(deem_sheet));
        }
    }
    deem_array_free(&thinker->sheets, allocator, sizeof(deem_sheet *));
    deem_array_free(&thinker->queue, allocator, sizeof(deem_contender));
    deem_array_free(&thinker->listed, allocator, sizeof(deem_contender));
    deem_map_free(&thinker->columns, allocator);
    deem_arena_free(&thinker->scratch);
    deem_arena_free(&thinker->kept);
    deem_release(allocator, thinker, sizeof *thinker);
}

void deem_thinker_begin_tick(deem_thinker *thinker) {
    deem_arena_reset(&thinker->kept);
}

deem_agent_notes *deem_block_notes(deem_thinker *thinker, size_t agent) {
    if (!thinker->has_notes) {
        memset(thinker->notes, 0, sizeof thinker->notes);
        thinker->has_notes = true;
    }
    return &thinker->notes[agent];
}

static void begin_block(deem_thinker *thinker, const deem_profile *profile,
                        const deem_refusals *refusals) {
    thinker->profile = profile;
    thinker->refusals = refusals;
    thinker->out_of_memory = false;
    thinker->has_notes = false;
    thinker->lone_scores = NULL;
    thinker->reads_boards = false;
    thinker->frame.call.dt = thinker->world->dt;
    deem_arena_reset(&thinker->scratch);
    if (thinker->columns.count > 0) {
        deem_map_clear(&thinker->columns);
    }
}

static void score_block(deem_thinker *thinker, bool may_use_bank) {
    bool all_scored = may_use_bank && thinker->count == 1 && !thinker->out_of_memory &&
                      deem_block_score_bank(thinker);
    for (uint32_t i = 0;
         !all_scored && i < thinker->profile->option_count && !thinker->out_of_memory; i++) {
        if (!thinker->options[i].scores) {
            deem_block_score(thinker, &thinker->profile->options[i]);
        }
    }
    if (!thinker->out_of_memory) {
        deem_block_adjust(thinker);
    }
}

void deem_thinker_decide(deem_thinker *thinker, deem_agent_state *const *minds, size_t count,
                         const deem_refusals *refusals) {
    for (size_t done = 0; done < count; done += thinker->count) {
        begin_block(thinker, minds[done]->decider.profile, refusals);
        deem_block_produce(thinker, minds + done, count - done);
        /* The bank keeps no inputs, and an observer must see the very ones that were scored. */
        score_block(thinker, !thinker->world->observe);
        deem_block_select(thinker);
    }
}

bool deem_thinker_open(deem_thinker *thinker, deem_agent_state *mind, const deem_profile *profile) {
    thinker->opened = mind;
    begin_block(thinker, profile, NULL);
    deem_block_produce(thinker, &thinker->opened, 1);
    score_block(thinker, true);
    thinker->queue.count = 0;
    if (!thinker->out_of_memory) {
        deem_queue_fill(thinker, 0, INT64_MIN);
    }
    return !deem_thinker_mishap(thinker);
}

bool deem_thinker_next(deem_thinker *thinker, deem_contender *contender) {
    return deem_queue_next(thinker, 0, NULL, 0, contender);
}

const deem_decision_error *deem_thinker_mishap(const deem_thinker *thinker) {
    if (thinker->has_notes && thinker->notes[0].error.error != DEEM_OK) {
        return &thinker->notes[0].error;
    }
    return thinker->out_of_memory ? &deem_decision_error_memory : NULL;
}

const deem_bad_input *deem_thinker_complaints(const deem_thinker *thinker) {
    return thinker->has_notes ? thinker->notes[0].bad_inputs : NULL;
}

const deem_agent_state *deem_thinker_mind(const deem_thinker *thinker, size_t agent) {
    return thinker->minds[agent];
}

deem_rows deem_thinker_rows(const deem_thinker *thinker, const deem_option *option, size_t agent) {
    const deem_sheet *sheet = thinker->options[option->index].sheet;
    return (deem_rows){sheet->producer ? &sheet->table : NULL, sheet->starts[agent],
                       sheet->starts[agent + 1]};
}
