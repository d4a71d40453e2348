/* What a full trace records of the game: every number that an edited model could read, and what
   this model reads even where it is missing, so that replay can tell missing from not recorded. */
#include "trace/recorder.h"

/* Where the candidates of one option are, and which is the next option with the same blueprint. */
typedef struct inputs_option {
    size_t first_candidate;
    size_t candidate_count;
    uint32_t next; /* 0 for none */
    bool follows;  /* an earlier option has its blueprint */
} inputs_option;

typedef struct inputs_pen {
    deem_recorder *recorder;
    const deem_observed *observed;
    const deem_explanation *explanation;
    inputs_option *options;
    const char *pending; /* the key of an object that is not written until it has a member */
    size_t object;       /* counts the objects begun */
} inputs_pen;

enum {
    INPUTS_KEY,
    INPUTS_BLUEPRINT
};

static void inputs_begin_object(inputs_pen *pen, const char *key) {
    pen->pending = key;
    pen->object++;
}

static void inputs_end_object(const inputs_pen *pen) {
    if (!pen->pending) {
        deem_json_close(&pen->recorder->line, '}');
    }
}

static deem_map_value *inputs_note(const inputs_pen *pen, uint64_t hash, uint64_t kind) {
    deem_recorder *recorder = pen->recorder;
    deem_map_value *note =
        deem_map_insert(&recorder->written, &recorder->reasoner->allocator, hash, kind);
    recorder->line.failed = recorder->line.failed || !note;
    return note;
}

/* Writes a member's key, unless the object has it already. */
static bool inputs_begin_member(inputs_pen *pen, const char *name, uint64_t hash) {
    deem_text *line = &pen->recorder->line;
    deem_map_value *last_object = inputs_note(pen, hash, INPUTS_KEY);
    if (!last_object || last_object->count == pen->object) {
        return false;
    }
    last_object->count = pen->object;
    if (pen->pending) {
        deem_json_open(line, pen->pending, '{');
        pen->pending = NULL;
    }
    deem_line_add_name(line, NULL, name ? name : deem_find_key_name(pen->recorder->reasoner, hash),
                       hash);
    deem_text_add(line, ":");
    return true;
}

static void inputs_add(inputs_pen *pen, const char *name, uint64_t hash, float raw) {
    if (inputs_begin_member(pen, name, hash)) {
        deem_line_add_float(&pen->recorder->line, NULL, raw);
    }
}

static void inputs_add_if_number(inputs_pen *pen, uint64_t key, float raw) {
    if (!deem_raw_is(raw, DEEM_RAW_MISSING) && !deem_raw_is(raw, DEEM_RAW_NO_NUMBER)) {
        inputs_add(pen, NULL, key, raw);
    }
}

static void inputs_add_board(inputs_pen *pen) {
    const deem_blackboard *own = &pen->explanation->situation.agent->board;
    inputs_begin_object(pen, "board");
    for (const deem_blackboard *board = own; board; board = board->parent) {
        deem_key key;
        for (size_t cursor = 0; deem_blackboard_next(board, &cursor, &key);) {
            inputs_add_if_number(pen, key.hash, deem_value_raw(deem_board_read(own, key.hash)));
        }
    }
    for (uint32_t i = 0; i < pen->explanation->situation.profile->option_count; i++) {
        const deem_breakdown *breakdown = &pen->explanation->breakdowns[i];
        for (uint32_t slot = 0; slot < breakdown->input_count; slot++) {
            uint64_t key = breakdown->inputs[slot]->key;
            if (breakdown->inputs[slot]->kind == DEEM_INPUT_AGENT) {
                inputs_add(pen, NULL, key, deem_value_raw(deem_board_read(own, key)));
            }
        }
    }
    inputs_end_object(pen);
}

static void inputs_add_reads(inputs_pen *pen, const deem_explained *candidate, deem_input_kind kind,
                             bool of_agent) {
    for (uint32_t slot = 0; slot < candidate->breakdown->input_count; slot++) {
        const deem_model_input *read = candidate->breakdown->inputs[slot];
        if (read->kind == kind && (deem_input_scope_of(read) == DEEM_SCOPE_AGENT) == of_agent) {
            inputs_add(pen, kind == DEEM_INPUT_GAME ? read->text : NULL, read->key,
                       candidate->raws[slot]);
        }
    }
}

static const deem_explained *inputs_candidate(const inputs_pen *pen, uint32_t option, size_t row) {
    return deem_explanation_at(pen->explanation, pen->options[option].first_candidate + row);
}

static void inputs_add_per_agent(inputs_pen *pen) {
    inputs_begin_object(pen, "inputs");
    for (uint32_t i = 0; i < pen->explanation->situation.profile->option_count; i++) {
        if (pen->options[i].candidate_count > 0) {
            inputs_add_reads(pen, inputs_candidate(pen, i, 0), DEEM_INPUT_GAME, true);
        }
    }
    inputs_end_object(pen);
}

/* Those that any option of the blueprint makes. */
static void inputs_add_row_reads(inputs_pen *pen, uint32_t option, size_t row,
                                 deem_input_kind kind) {
    do {
        inputs_add_reads(pen, inputs_candidate(pen, option, row), kind, false);
        option = pen->options[option].next;
    } while (option != 0);
}

static void inputs_add_columns(inputs_pen *pen, const deem_contender *contender) {
    const deem_observed *observed = pen->observed;
    const deem_context_table *table =
        &observed->thinker->block.options[contender->option->index].rows->table;
    for (size_t i = 0; i < table->columns.count; i++) {
        const deem_context_column *column = (const deem_context_column *)table->columns.items + i;
        inputs_add_if_number(pen, column->key, column->raw[contender->row]);
    }
}

static void inputs_add_claims(inputs_pen *pen, uint32_t option, uint64_t id) {
    const deem_situation *situation = &pen->explanation->situation;
    inputs_begin_object(pen, "claims");
    do {
        const deem_claim *claim = situation->profile->options[option].claim;
        if (claim && inputs_begin_member(pen, claim->name, claim->hash)) {
            const deem_map_value *holders = deem_map_find(situation->claims, claim->hash, id);
            deem_json_add_count(&pen->recorder->line, NULL, holders ? holders->count : 0);
        }
        option = pen->options[option].next;
    } while (option != 0);
    inputs_end_object(pen);
}

static void inputs_add_row(inputs_pen *pen, uint32_t option, size_t row) {
    deem_text *line = &pen->recorder->line;
    const deem_explained *candidate = inputs_candidate(pen, option, row);
    deem_json_open(line, NULL, '{');
    deem_line_add_id(line, "id", candidate->contender.id);
    if (candidate->context_name) {
        deem_json_add_string(line, "name", candidate->context_name);
    }
    if (candidate->legality == DEEM_LEGALITY_ILLEGAL) {
        deem_json_add_bool(line, "illegal", true);
    }
    inputs_begin_object(pen, "values");
    inputs_add_columns(pen, &candidate->contender);
    inputs_add_row_reads(pen, option, row, DEEM_INPUT_CONTEXT);
    inputs_end_object(pen);
    inputs_begin_object(pen, "inputs");
    inputs_add_row_reads(pen, option, row, DEEM_INPUT_GAME);
    inputs_end_object(pen);
    inputs_add_claims(pen, option, candidate->contender.id);
    deem_json_close(line, '}');
}

static void inputs_add_contexts(inputs_pen *pen) {
    const deem_profile *profile = pen->explanation->situation.profile;
    deem_text *line = &pen->recorder->line;
    deem_json_open(line, "contexts", '{');
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_bound_blueprint *blueprint = profile->options[i].blueprint;
        if (pen->options[i].follows) {
            continue;
        }
        deem_line_add_name(line, NULL, blueprint ? blueprint->callbacks.name : "",
                           blueprint ? blueprint->hash : 0);
        deem_text_add(line, ":[");
        for (size_t row = 0; row < pen->options[i].candidate_count; row++) {
            inputs_add_row(pen, i, row);
        }
        deem_json_close(line, ']');
    }
    deem_json_close(line, '}');
}

static void inputs_index_options(const inputs_pen *pen) {
    const deem_profile *profile = pen->explanation->situation.profile;
    for (size_t i = pen->explanation->candidates.count; i-- > 0;) {
        inputs_option *option =
            &pen->options[deem_explanation_at(pen->explanation, i)->contender.option->index];
        option->first_candidate = i;
        option->candidate_count++;
    }
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_bound_blueprint *blueprint = profile->options[i].blueprint;
        deem_map_value *last = inputs_note(pen, blueprint ? blueprint->hash : 0, INPUTS_BLUEPRINT);
        if (last && last->count > 0) {
            pen->options[last->count - 1].next = i;
            pen->options[i].follows = true;
        }
        if (last) {
            last->count = (size_t)i + 1;
        }
    }
}

void deem_record_inputs(deem_recorder *recorder, const deem_observed *observed) {
    deem_explanation *explanation = &recorder->explanation;
    inputs_pen pen = {.recorder = recorder, .observed = observed, .explanation = explanation};
    pen.options = deem_arena_zeroed(
        &explanation->arena, explanation->situation.profile->option_count, sizeof *pen.options);
    if (!pen.options) {
        recorder->line.failed = true;
        return;
    }
    deem_map_clear(&recorder->written);
    inputs_index_options(&pen);
    inputs_add_board(&pen);
    inputs_add_per_agent(&pen);
    inputs_add_contexts(&pen);
}
