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

typedef struct inputs_writer {
    deem_recorder *recorder;
    const deem_block *block;
    const deem_explanation *explanation;
    inputs_option *options;
    size_t object_start; /* where in the line the object in hand begins */
    size_t object;       /* counts the objects begun */
} inputs_writer;

/* What the recorder's `written` holds: for a key, the last object that it was written in, and for a
   blueprint, the last option that has it, plus 1. */
enum {
    INPUTS_KEY,
    INPUTS_BLUEPRINT
};

/* An object that gets no key is left out. */
static void inputs_begin_object(inputs_writer *writer, const char *key) {
    writer->object_start = writer->recorder->line.length;
    writer->object++;
    deem_json_open(&writer->recorder->line, key, '{');
}

static void inputs_end_object(const inputs_writer *writer) {
    deem_line_close_or_drop(&writer->recorder->line, writer->object_start, '}');
}

static deem_map_value *inputs_note(deem_recorder *recorder, uint64_t hash, uint64_t kind) {
    deem_map_value *note =
        deem_map_insert(&recorder->written, &recorder->reasoner->allocator, hash, kind);
    recorder->line.failed |= !note;
    return note;
}

/* Writes a key, unless the object has it already. */
static bool inputs_add_key(inputs_writer *writer, const char *name, uint64_t hash) {
    deem_recorder *recorder = writer->recorder;
    deem_map_value *last_object = inputs_note(recorder, hash, INPUTS_KEY);
    if (!last_object || last_object->count == writer->object) {
        return false;
    }
    last_object->count = writer->object;
    deem_line_add_name(&recorder->line, NULL,
                       name ? name : deem_find_key_name(recorder->reasoner, hash), hash);
    deem_text_add(&recorder->line, ":");
    return true;
}

static void inputs_add(inputs_writer *writer, const char *name, uint64_t hash, float raw) {
    if (inputs_add_key(writer, name, hash)) {
        deem_line_add_float(&writer->recorder->line, NULL, raw);
    }
}

static void inputs_add_if_number(inputs_writer *writer, uint64_t key, float raw) {
    if (!deem_raw_is(raw, DEEM_RAW_MISSING) && !deem_raw_is(raw, DEEM_RAW_NO_NUMBER)) {
        inputs_add(writer, NULL, key, raw);
    }
}

static void inputs_add_board(inputs_writer *writer) {
    const deem_blackboard *own = &writer->explanation->situation.agent->board;
    inputs_begin_object(writer, "board");
    for (const deem_blackboard *board = own; board; board = board->parent) {
        deem_key key;
        for (size_t cursor = 0; deem_blackboard_next(board, &cursor, &key);) {
            inputs_add_if_number(writer, key.hash, deem_value_raw(deem_board_read(own, key.hash)));
        }
    }
    for (uint32_t i = 0; i < writer->explanation->situation.profile->option_count; i++) {
        const deem_breakdown *breakdown = &writer->explanation->breakdowns[i];
        for (uint32_t at = 0; at < breakdown->input_count; at++) {
            uint64_t key = breakdown->inputs[at]->key;
            if (breakdown->inputs[at]->kind == DEEM_INPUT_AGENT) {
                inputs_add(writer, NULL, key, deem_value_raw(deem_board_read(own, key)));
            }
        }
    }
    inputs_end_object(writer);
}

static void inputs_add_raws(inputs_writer *writer, const deem_explained *candidate,
                            deem_input_kind kind, bool of_agent) {
    for (uint32_t at = 0; at < candidate->breakdown->input_count; at++) {
        const deem_model_input *input = candidate->breakdown->inputs[at];
        if (input->kind == kind && (deem_input_scope_of(input) == DEEM_SCOPE_AGENT) == of_agent) {
            inputs_add(writer, kind == DEEM_INPUT_GAME ? input->text : NULL, input->key,
                       candidate->raws[at]);
        }
    }
}

static const deem_explained *inputs_candidate(const inputs_writer *writer, uint32_t option,
                                              size_t row) {
    return deem_explanation_at(writer->explanation, writer->options[option].first_candidate + row);
}

static void inputs_add_per_agent(inputs_writer *writer) {
    inputs_begin_object(writer, "inputs");
    for (uint32_t i = 0; i < writer->explanation->situation.profile->option_count; i++) {
        if (writer->options[i].candidate_count > 0) {
            inputs_add_raws(writer, inputs_candidate(writer, i, 0), DEEM_INPUT_GAME, true);
        }
    }
    inputs_end_object(writer);
}

/* Adds the inputs of this kind that any option of the blueprint reads in one context. */
static void inputs_add_row_raws(inputs_writer *writer, uint32_t option, size_t row,
                                deem_input_kind kind) {
    do {
        inputs_add_raws(writer, inputs_candidate(writer, option, row), kind, false);
        option = writer->options[option].next;
    } while (option != 0);
}

static void inputs_add_columns(inputs_writer *writer, const deem_contender *contender) {
    const deem_context_table *table = &writer->block->options[contender->option->index].rows->table;
    for (size_t i = 0; i < table->columns.count; i++) {
        const deem_context_column *column = (const deem_context_column *)table->columns.items + i;
        inputs_add_if_number(writer, column->key, column->raw[contender->row]);
    }
}

static void inputs_add_claims(inputs_writer *writer, uint32_t option, uint64_t id) {
    const deem_situation *situation = &writer->explanation->situation;
    inputs_begin_object(writer, "claims");
    do {
        const deem_claim *claim = situation->profile->options[option].claim;
        if (claim && inputs_add_key(writer, claim->name, claim->hash)) {
            deem_json_add_count(&writer->recorder->line, NULL,
                                deem_claim_holders(situation->claims, claim, id));
        }
        option = writer->options[option].next;
    } while (option != 0);
    inputs_end_object(writer);
}

static void inputs_add_row(inputs_writer *writer, uint32_t option, size_t row) {
    deem_text *line = &writer->recorder->line;
    const deem_explained *candidate = inputs_candidate(writer, option, row);
    deem_json_open(line, NULL, '{');
    deem_line_add_id(line, "id", candidate->contender.id);
    if (candidate->context_name) {
        deem_json_add_string(line, "name", candidate->context_name);
    }
    if (candidate->legality == DEEM_LEGALITY_ILLEGAL) {
        deem_json_add_bool(line, "illegal", true);
    }
    inputs_begin_object(writer, "values");
    inputs_add_columns(writer, &candidate->contender);
    inputs_add_row_raws(writer, option, row, DEEM_INPUT_CONTEXT);
    inputs_end_object(writer);
    inputs_begin_object(writer, "inputs");
    inputs_add_row_raws(writer, option, row, DEEM_INPUT_GAME);
    inputs_end_object(writer);
    inputs_add_claims(writer, option, candidate->contender.id);
    deem_json_close(line, '}');
}

static void inputs_add_contexts(inputs_writer *writer) {
    const deem_profile *profile = writer->explanation->situation.profile;
    deem_text *line = &writer->recorder->line;
    deem_json_open(line, "contexts", '{');
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_bound_blueprint *blueprint = profile->options[i].blueprint;
        if (writer->options[i].follows) {
            continue;
        }
        deem_line_add_name(line, NULL, blueprint ? blueprint->callbacks.name : "",
                           blueprint ? blueprint->hash : 0);
        deem_text_add(line, ":[");
        for (size_t row = 0; row < writer->options[i].candidate_count; row++) {
            inputs_add_row(writer, i, row);
        }
        deem_json_close(line, ']');
    }
    deem_json_close(line, '}');
}

static void inputs_index_options(const inputs_writer *writer) {
    const deem_profile *profile = writer->explanation->situation.profile;
    for (size_t i = writer->explanation->candidates.count; i-- > 0;) {
        inputs_option *option =
            &writer->options[deem_explanation_at(writer->explanation, i)->contender.option->index];
        option->first_candidate = i;
        option->candidate_count++;
    }
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_bound_blueprint *blueprint = profile->options[i].blueprint;
        deem_map_value *last =
            inputs_note(writer->recorder, blueprint ? blueprint->hash : 0, INPUTS_BLUEPRINT);
        if (last && last->count > 0) {
            writer->options[last->count - 1].next = i;
            writer->options[i].follows = true;
        }
        if (last) {
            last->count = (size_t)i + 1;
        }
    }
}

void deem_record_inputs(deem_recorder *recorder, const deem_block *block) {
    deem_explanation *explanation = &recorder->explanation;
    inputs_writer writer = {.recorder = recorder, .block = block, .explanation = explanation};
    writer.options = deem_arena_zeroed(
        &explanation->arena, explanation->situation.profile->option_count, sizeof *writer.options);
    if (!writer.options) {
        recorder->line.failed = true;
        return;
    }
    deem_map_clear(&recorder->written);
    inputs_index_options(&writer);
    inputs_add_board(&writer);
    inputs_add_per_agent(&writer);
    inputs_add_contexts(&writer);
}
