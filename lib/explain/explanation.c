/* An explanation's memory, and filling it with candidates. */
#include "explain/explanation.h"

void deem_explanation_init(deem_explanation *explanation, const deem_allocator *allocator) {
    *explanation = (deem_explanation){0};
    deem_arena_init(&explanation->arena, allocator);
    deem_text_init(&explanation->text, allocator);
}

void deem_explanation_free(deem_explanation *explanation) {
    const deem_allocator *allocator = explanation->arena.allocator;
    deem_array_free(&explanation->candidates, allocator, sizeof(deem_explained));
    deem_array_free(&explanation->values, allocator, sizeof(deem_step_values));
    deem_array_free(&explanation->listed, allocator, sizeof(deem_contender));
    deem_array_free(&explanation->rivals, allocator, sizeof(deem_contender));
    deem_array_free(&explanation->probes, allocator, sizeof(float));
    deem_breakdown_scratch_free(&explanation->breakdown_scratch, allocator);
    deem_text_free(&explanation->text);
    deem_arena_free(&explanation->arena);
}

void deem_explanation_reset(deem_explanation *explanation) {
    deem_arena_reset(&explanation->arena);
    explanation->candidates.count = 0;
    explanation->ranking = (deem_ranking){0};
}

static bool reserve_step_values(deem_explanation *explanation) {
    const deem_profile *profile = explanation->situation.profile;
    deem_array *values = &explanation->values;
    size_t gates = 1;
    for (uint32_t i = 0; i < profile->option_count; i++) {
        gates = profile->options[i].gate_count > gates ? profile->options[i].gate_count : gates;
    }
    size_t count = explanation->situation.model->consideration_count + gates;
    if (!deem_array_reserve(values, explanation->arena.allocator, count,
                            sizeof(deem_step_values))) {
        return false;
    }
    for (; values->count < count; values->count++) {
        ((deem_step_values *)values->items)[values->count].run = 0;
    }
    return true;
}

bool deem_explanation_begin(deem_explanation *explanation, const deem_situation *situation) {
    deem_arena *arena = &explanation->arena;
    explanation->situation = *situation;
    explanation->raws = deem_arena_take(arena, situation->model->input_count * sizeof(float));
    explanation->typed = deem_arena_take(arena, situation->model->input_count * sizeof(deem_value));
    explanation->breakdowns =
        deem_break_down_profile(&explanation->breakdown_scratch, arena, situation->profile);
    return explanation->raws && explanation->typed && explanation->breakdowns &&
           reserve_step_values(explanation);
}

const char *deem_explanation_keep_text(deem_explanation *explanation) {
    return explanation->text.failed
               ? NULL
               : deem_arena_copy_text(&explanation->arena, deem_text_string(&explanation->text));
}

const char *deem_context_name(const deem_config *config, const deem_option *option, uint64_t id) {
    if (option->producer == 0) {
        return "";
    }
    return config->name_context ? DEEM_CALL_GAME(config->name_context(
                                      config->user, option->blueprint->callbacks.name, id))
                                : NULL;
}

void deem_label_write(deem_text *text, const char *option, uint64_t id, const char *context_name) {
    deem_text_add(text, option);
    if (!context_name) {
        deem_text_format(text, "(%llu)", (unsigned long long)id);
    } else if (*context_name) {
        deem_text_add(text, "(");
        deem_text_add(text, context_name);
        deem_text_add(text, ")");
    }
}

deem_explained *deem_explanation_add(deem_explanation *explanation, const deem_option *option,
                                     uint64_t id, uint32_t row, const char *context_name) {
    deem_arena *arena = &explanation->arena;
    deem_explained *added =
        deem_array_push(&explanation->candidates, arena->allocator, sizeof *added);
    if (!added) {
        return NULL;
    }
    deem_text_clear(&explanation->text);
    deem_label_write(&explanation->text, option->name, id, context_name);
    bool running = deem_decider_is_running(explanation->situation.decider, option, id);
    *added = (deem_explained){.contender = {.option = option,
                                            .id = id,
                                            .rank = option->rank,
                                            .row = row,
                                            .running = running},
                              .breakdown = &explanation->breakdowns[option->index]};
    added->shown.label = deem_explanation_keep_text(explanation);
    added->context_name = context_name ? deem_arena_copy_text(arena, context_name) : NULL;
    added->raws = deem_arena_zeroed(arena, added->breakdown->input_count, sizeof(float));
    if (added->breakdown->has_formulas) {
        added->typed = deem_arena_zeroed(arena, added->breakdown->input_count, sizeof(deem_value));
        if (!added->typed) {
            return NULL;
        }
    }
    return added->raws && added->shown.label && (added->context_name || !context_name) ? added
                                                                                       : NULL;
}

deem_situation deem_situation_in_block(deem_thinker *thinker, size_t who) {
    deem_block *block = &thinker->block;
    return (deem_situation){.model = block->world->model,
                            .profile = block->profile,
                            .agent = block->agents[who],
                            .decider = deem_block_decider(block, who),
                            .claims = block->world->claims,
                            .refusals = thinker->refusals,
                            .random = block->agents[who]->random,
                            .running_rank = deem_block_running_rank(block, who)};
}

static bool capture_inputs(deem_explanation *explanation, deem_explained *candidate,
                           deem_block *block, size_t who, bool ask) {
    const deem_option *option = candidate->contender.option;
    uint32_t row = candidate->contender.row;
    for (uint32_t at = 0; at < candidate->breakdown->input_count; at++) {
        const deem_model_input *input = candidate->breakdown->inputs[at];
        if (!candidate->typed) {
            candidate->raws[at] = deem_block_value(block, option, who, row, input, ask);
            continue;
        }
        deem_value value = deem_block_typed_value(block, option, who, row, input, ask);
        candidate->raws[at] = deem_value_raw(&value);
        if (value.type == DEEM_TYPE_STRING && !deem_value_keep_bytes(&value, &explanation->arena)) {
            return false;
        }
        if (value.type != DEEM_TYPE_FLOAT) {
            candidate->typed[at] = value;
        }
    }
    return true;
}

bool deem_explanation_capture(deem_explanation *explanation, const deem_situation *situation,
                              deem_block *block, size_t who, bool ask, const deem_config *config) {
    deem_explanation_reset(explanation);
    if (!deem_explanation_begin(explanation, situation)) {
        return false;
    }
    for (uint32_t i = 0; i < block->profile->option_count; i++) {
        const deem_option *option = &block->profile->options[i];
        const deem_rows *rows = block->options[i].rows;
        for (uint32_t row = rows->starts[who]; row < rows->starts[who + 1]; row++) {
            deem_explained *added =
                deem_explanation_add(explanation, option, rows->ids[row], row,
                                     deem_context_name(config, option, rows->ids[row]));
            if (!added || !capture_inputs(explanation, added, block, who, ask)) {
                return false;
            }
            deem_note_lookahead_problems(block, who);
            if (option->claim_key) {
                added->claim_key = deem_block_claim_key(block, option, who, row);
            }
            added->legality = deem_block_legality(block, option, who, row, ask);
        }
    }
    return true;
}
