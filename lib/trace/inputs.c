/* What a full trace records of the game: every number that an edited model could read, and what
   this model reads even where it is missing, so that replay can tell missing from not recorded. */
#include "base/hash.h"
#include "trace/recorder.h"

/* Where the candidates of one option are, and which is the next option with the same contexts. */
typedef struct inputs_option {
    size_t first_candidate;
    size_t candidate_count;
    uint32_t next; /* 0 for none */
    bool follows;  /* an earlier option has its contexts */
} inputs_option;

typedef struct inputs_writer {
    deem_recorder *recorder;
    deem_block *block;
    size_t who;
    bool typed; /* the profile has a formula or a claim_key, for which types matter */
    const deem_explanation *explanation;
    inputs_option *options;
    size_t object_start; /* where in the line the object in hand begins */
    size_t object;       /* counts the objects begun */
} inputs_writer;

/* What the recorder's `written` holds: for a key, the last object that it was written in, and for a
   blueprint, the last option that has it, plus 1; and for a claim and an id, whether it is listed.
 */
enum {
    INPUTS_KEY,
    INPUTS_BLUEPRINT,
    INPUTS_CLAIM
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

/* `value` is NULL if it is missing. Unless the model reads it, a value is recorded only if an edit
   could make use of it. */
static void inputs_add_value(inputs_writer *writer, uint64_t key, const deem_value *value,
                             bool is_read) {
    float raw = deem_value_raw(value);
    bool is_typed = writer->typed && value && deem_line_keeps_type(value);
    bool is_number = !deem_raw_is(raw, DEEM_RAW_MISSING) && !deem_raw_is(raw, DEEM_RAW_NO_NUMBER);
    if (!(is_read || is_typed || is_number) || !inputs_add_key(writer, NULL, key)) {
        return;
    }
    if (is_typed) {
        deem_line_add_typed(&writer->recorder->line, value);
    } else {
        deem_line_add_float(&writer->recorder->line, NULL, raw);
    }
}

static void inputs_add_board(inputs_writer *writer) {
    const deem_blackboard *own = &writer->explanation->situation.agent->board;
    inputs_begin_object(writer, "board");
    for (const deem_blackboard *board = own; board; board = board->parent) {
        deem_key key;
        for (size_t cursor = 0; deem_blackboard_next(board, &cursor, &key);) {
            inputs_add_value(writer, key.hash, deem_board_read(own, key.hash), false);
        }
    }
    for (uint32_t i = 0; i < writer->explanation->situation.profile->option_count; i++) {
        const deem_breakdown *breakdown = &writer->explanation->breakdowns[i];
        for (uint32_t at = 0; at < breakdown->input_count; at++) {
            uint64_t key = breakdown->inputs[at]->key;
            if (breakdown->inputs[at]->kind == DEEM_INPUT_AGENT) {
                inputs_add_value(writer, key, deem_board_read(own, key), true);
            }
        }
    }
    inputs_end_object(writer);
}

/* Adds what the game's inputs and best() answered, for the agent or else for the context. */
static void inputs_add_answers(inputs_writer *writer, const deem_explained *candidate,
                               bool of_agent) {
    for (uint32_t at = 0; at < candidate->breakdown->input_count; at++) {
        const deem_model_input *input = candidate->breakdown->inputs[at];
        if ((input->kind == DEEM_INPUT_GAME || input->kind == DEEM_INPUT_BEST) &&
            (input->scope == DEEM_SCOPE_AGENT) == of_agent &&
            inputs_add_key(writer, input->text, deem_hash_text(input->text))) {
            deem_line_add_float(&writer->recorder->line, NULL, candidate->raws[at]);
        }
    }
}

/* Only the context's own value is written. Replay takes the option's `args` from the model that it
   has loaded, and what lies beyond those from "outer". */
static void inputs_add_context_key(inputs_writer *writer, const deem_contender *contender,
                                   const deem_model_input *input) {
    const deem_option *option = contender->option;
    if (!input || input->kind != DEEM_INPUT_CONTEXT) {
        return;
    }
    deem_block *block = writer->block;
    deem_frame own =
        *deem_block_frame(block, block->options[option->index].rows, writer->who, contender->row);
    own.option = NULL;
    own.outer = NULL;
    deem_value spare;
    inputs_add_value(writer, input->key, deem_frame_value(&own, input->key, &spare), true);
}

static void inputs_add_outer_key(inputs_writer *writer, uint64_t key) {
    deem_value spare;
    inputs_add_value(writer, key, deem_frame_value(writer->block->frame.outer, key, &spare), true);
}

/* Adds every key that a leaf in the place of the `decide` node could read. */
static void inputs_add_outer(inputs_writer *writer) {
    inputs_begin_object(writer, "outer");
    for (const deem_frame *frame = writer->block->frame.outer; frame; frame = frame->outer) {
        for (const deem_args *args = frame->args; args; args = args->outer) {
            for (uint32_t i = 0; i < args->count; i++) {
                inputs_add_outer_key(writer, args->entries[i].key);
            }
        }
        for (const deem_blackboard *board = frame->parameters; board; board = board->parent) {
            deem_key key;
            for (size_t cursor = 0; deem_blackboard_next(board, &cursor, &key);) {
                inputs_add_outer_key(writer, key.hash);
            }
        }
        for (uint32_t i = 0; frame->option && i < frame->option->arg_count; i++) {
            inputs_add_outer_key(writer, frame->option->args[i].key);
        }
    }
    inputs_end_object(writer);
}

static void inputs_add_definitions(inputs_writer *writer) {
    const deem_profile *profile = writer->explanation->situation.profile;
    deem_text *line = &writer->recorder->line;
    inputs_begin_object(writer, "definitions");
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_breakdown *breakdown = &writer->explanation->breakdowns[i];
        for (uint32_t at = 0; at < breakdown->input_count; at++) {
            const deem_model_input *input = breakdown->inputs[at];
            if (input->definition != 0 &&
                inputs_add_key(writer, input->text, deem_hash_text(input->text))) {
                deem_line_add_id(line, NULL, input->definition);
            }
        }
    }
    inputs_end_object(writer);
    uint64_t rests = deem_hash_of_rest_keys(profile);
    if (rests != 0) {
        deem_line_add_id(line, "rest_keys", rests);
    }
}

uint64_t deem_hash_of_rest_keys(const deem_profile *profile) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_option *option = &profile->options[i];
        if (option->success_cooldown > 0 || option->failure_backoff > 1 || option->cooldown_group) {
            const double numbers[] = {option->success_cooldown, option->failure_backoff,
                                      option->cooldown_group ? option->cooldown : 0};
            uint64_t hash = deem_hash_add(option->hash, option->cooldown_group_hash);
            for (size_t at = 0; at < sizeof numbers / sizeof *numbers; at++) {
                uint64_t bits;
                memcpy(&bits, &numbers[at], sizeof bits);
                hash = deem_hash_add(hash, bits);
            }
            sum += hash;
        }
    }
    return sum;
}

static const deem_explained *inputs_candidate(const inputs_writer *writer, uint32_t option,
                                              size_t row) {
    return deem_explanation_at(writer->explanation, writer->options[option].first_candidate + row);
}

static void inputs_add_per_agent(inputs_writer *writer) {
    inputs_begin_object(writer, "inputs");
    for (uint32_t i = 0; i < writer->explanation->situation.profile->option_count; i++) {
        if (writer->options[i].candidate_count > 0) {
            inputs_add_answers(writer, inputs_candidate(writer, i, 0), true);
        }
    }
    inputs_end_object(writer);
}

/* Adds the context's own values, and then those that any option with these contexts reads. */
static void inputs_add_row_values(inputs_writer *writer, uint32_t option, size_t row) {
    const deem_context_table *table = &writer->block->options[option].rows->table;
    uint32_t table_row = inputs_candidate(writer, option, row)->contender.row;
    inputs_begin_object(writer, "values");
    deem_entry entry;
    for (size_t cursor = 0; deem_context_table_next(table, table_row, &cursor, &entry);) {
        inputs_add_value(writer, entry.key, &entry.value, false);
    }
    do {
        const deem_explained *candidate = inputs_candidate(writer, option, row);
        for (uint32_t at = 0; at < candidate->breakdown->input_count; at++) {
            inputs_add_context_key(writer, &candidate->contender, candidate->breakdown->inputs[at]);
        }
        inputs_add_context_key(writer, &candidate->contender,
                               candidate->contender.option->claim_key);
        option = writer->options[option].next;
    } while (option != 0);
    inputs_end_object(writer);
}

static void inputs_add_row_answers(inputs_writer *writer, uint32_t option, size_t row) {
    inputs_begin_object(writer, "inputs");
    do {
        inputs_add_answers(writer, inputs_candidate(writer, option, row), false);
        option = writer->options[option].next;
    } while (option != 0);
    inputs_end_object(writer);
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
    const uint32_t *kept_starts = writer->block->options[option].rows->kept_starts;
    if (kept_starts && candidate->contender.row >= kept_starts[writer->who]) {
        deem_json_add_bool(line, "kept", true);
    }
    inputs_add_row_values(writer, option, row);
    inputs_add_row_answers(writer, option, row);
    inputs_add_claims(writer, option, candidate->contender.id);
    deem_json_close(line, '}');
}

/* Others share the contexts of their blueprint. */
static bool option_has_own_contexts(const deem_option *option) {
    return option->commit || option->arg_count > 0;
}

static void inputs_add_rows(inputs_writer *writer, const deem_option *option) {
    const deem_bound_blueprint *blueprint = option->blueprint;
    deem_text *line = &writer->recorder->line;
    deem_line_add_name(line, NULL, blueprint ? blueprint->callbacks.name : "",
                       blueprint ? blueprint->hash : 0);
    deem_text_add(line, ":[");
    for (size_t row = 0; row < writer->options[option->index].candidate_count; row++) {
        inputs_add_row(writer, option->index, row);
    }
    deem_json_close(line, ']');
}

static void inputs_add_contexts(inputs_writer *writer) {
    const deem_profile *profile = writer->explanation->situation.profile;
    const deem_option *end = profile->options + profile->option_count;
    deem_text *line = &writer->recorder->line;
    deem_json_open(line, "contexts", '{');
    for (const deem_option *option = profile->options; option < end; option++) {
        if (!option_has_own_contexts(option) && !writer->options[option->index].follows) {
            inputs_add_rows(writer, option);
        }
    }
    deem_json_close(line, '}');
    size_t start = line->length;
    deem_json_open(line, "own_contexts", '{');
    for (const deem_option *option = profile->options; option < end; option++) {
        if (option_has_own_contexts(option)) {
            deem_line_add_name(line, NULL, option->name, option->hash);
            deem_text_add(line, ":[{");
            inputs_add_rows(writer, option);
            deem_json_close(line, '}');
            deem_line_add_id(line, NULL, option->args_hash);
            deem_json_close(line, ']');
        }
    }
    deem_line_close_or_drop(line, start, '}');
}

/* Lists the claims that the contexts and the decider's own instances do not account for: those on a
   claim_key, and those that the agent may hold through an instance inside or outside this one. */
static void inputs_add_other_claims(inputs_writer *writer) {
    const deem_situation *situation = &writer->explanation->situation;
    deem_text *line = &writer->recorder->line;
    bool is_nested = false;
    for (const deem_instance *each = NULL;
         (each = deem_decider_next_instance(&situation->agent->decider, each));) {
        is_nested |= each->holds;
    }
    size_t start = line->length;
    deem_json_open(line, "claims", '[');
    for (size_t i = 0; i < writer->explanation->candidates.count; i++) {
        const deem_contender *contender = &deem_explanation_at(writer->explanation, i)->contender;
        const deem_claim *claim = contender->option->claim;
        uint64_t id = contender->claim_id;
        bool holds = claim && deem_agent_holds_claim(situation->agent, claim, id);
        deem_map_value *listed =
            claim && (contender->option->claim_key || (holds && is_nested))
                ? inputs_note(writer->recorder, deem_hash_add(claim->hash, id), INPUTS_CLAIM)
                : NULL;
        if (listed && listed->count++ == 0) {
            deem_json_open(line, NULL, '[');
            deem_line_add_name(line, NULL, claim->name, claim->hash);
            deem_line_add_id(line, NULL, id);
            deem_json_add_count(line, NULL, deem_claim_holders(situation->claims, claim, id));
            deem_json_add_bool(line, NULL, holds);
            deem_json_close(line, ']');
        }
    }
    deem_line_close_or_drop(line, start, ']');
}

static void inputs_index_options(inputs_writer *writer) {
    const deem_profile *profile = writer->explanation->situation.profile;
    for (size_t i = writer->explanation->candidates.count; i-- > 0;) {
        const deem_explained *candidate = deem_explanation_at(writer->explanation, i);
        inputs_option *option = &writer->options[candidate->contender.option->index];
        option->first_candidate = i;
        option->candidate_count++;
        writer->typed |= candidate->typed || candidate->contender.option->claim_key;
    }
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_bound_blueprint *blueprint = profile->options[i].blueprint;
        deem_map_value *last =
            option_has_own_contexts(&profile->options[i])
                ? NULL
                : inputs_note(writer->recorder, blueprint ? blueprint->hash : 0, INPUTS_BLUEPRINT);
        if (last && last->count > 0) {
            writer->options[last->count - 1].next = i;
            writer->options[i].follows = true;
        }
        if (last) {
            last->count = (size_t)i + 1;
        }
    }
}

void deem_record_inputs(deem_recorder *recorder, deem_block *block, size_t who) {
    deem_explanation *explanation = &recorder->explanation;
    inputs_writer writer = {
        .recorder = recorder, .block = block, .who = who, .explanation = explanation};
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
    inputs_add_outer(&writer);
    inputs_add_definitions(&writer);
    inputs_add_contexts(&writer);
    inputs_add_other_claims(&writer);
}
