/* The loaded model's candidates, made from the contexts and inputs that were recorded. */
#include "base/hash.h"
#include "trace/recorder.h"
#include "trace/replay.h"
#include "tree/compiled.h"

static void note_unrecorded(deem_replayer *replay, const char *kind, const char *name) {
    deem_text *text = &replay->explanation.text;
    deem_map_value *noted = deem_map_insert(&replay->noted, &replay->reasoner->allocator,
                                            deem_hash_text(kind), deem_hash_text(name));
    if (noted && noted->count++ > 0) {
        return;
    }
    deem_text_clear(text);
    deem_text_add(text, kind);
    deem_text_add(text, name);
    const char *kept = deem_explanation_keep_text(&replay->explanation);
    const char **place =
        deem_array_push(&replay->unrecorded, &replay->reasoner->allocator, sizeof *place);
    if (!noted || !kept || !place) {
        replay->out_of_memory = true;
        return;
    }
    *place = kept;
}

/* In the object `key` of `owner`, the member whose name has this hash, or NULL. Giving the name
   too, unless it is NULL, saves hashing those of the others. */
static const deem_json *replayed_find(deem_replayer *replay, const deem_json *owner,
                                      const char *key, const char *name, uint64_t hash) {
    const deem_json *object = deem_replay_member(replay, owner, key, DEEM_JSON_OBJECT);
    for (const deem_json *member = deem_json_first(object); member; member = member->next) {
        if (name && *member->key != '#' ? *member->key == *name && strcmp(member->key, name) == 0
                                        : deem_line_name_hash(member->key) == hash) {
            return member;
        }
    }
    return NULL;
}

/* The same for the KEY of an input that reads agent.KEY or context.KEY. */
static const deem_json *replayed_find_key(deem_replayer *replay, const deem_json *owner,
                                          const char *key, const deem_model_input *input) {
    const char *dot = input->named ? NULL : strchr(input->text, '.');
    return replayed_find(replay, owner, key, dot ? dot + 1 : NULL, input->key);
}

/* Reads what was recorded, unless that is NULL. A missing value is a float that says so. */
static deem_value replayed_recorded(deem_replayer *replay, const deem_json *recorded,
                                    const deem_model_input *input) {
    deem_value value;
    if (recorded &&
        deem_replay_expect(replay, deem_line_read_value(recorded, &value), recorded->key)) {
        return value;
    }
    note_unrecorded(replay, "", input->text);
    return (deem_value){.as.number = deem_raw_marked(DEEM_RAW_MISSING), .type = DEEM_TYPE_FLOAT};
}

/* Whether a hash that was recorded is this one. One that was left out is 0. */
static bool replayed_hash_is(deem_replayer *replay, const deem_json *recorded, uint64_t hash) {
    uint64_t was = 0;
    if (recorded) {
        deem_replay_expect(replay, deem_line_read_id(recorded, &was), recorded->key);
    }
    return was == hash;
}

static deem_value replayed_input(deem_replayer *replay, const deem_contender *contender,
                                 const deem_json *row, const deem_model_input *input) {
    const deem_agent_state *agent = &replay->agent;
    const deem_json *recorded = NULL;
    deem_value value = {.type = DEEM_TYPE_FLOAT};
    switch (input->kind) {
    case DEEM_INPUT_AGENT:
        return replayed_recorded(replay, replayed_find_key(replay, replay->state, "board", input),
                                 input);
    case DEEM_INPUT_CONTEXT: {
        const deem_value *arg =
            deem_frame_value(&(deem_frame){.option = contender->option}, input->key, &value);
        recorded = replayed_find_key(replay, row, "values", input);
        if (recorded && recorded->type != DEEM_JSON_NULL) {
            return replayed_recorded(replay, recorded, input);
        }
        const deem_json *outer = replayed_find_key(replay, replay->state, "outer", input);
        return arg ? *arg : replayed_recorded(replay, outer ? outer : recorded, input);
    }
    case DEEM_INPUT_GAME:
    case DEEM_INPUT_BEST: {
        /* Whether it is per agent is for the trace to say: here it may be registered as a stand-in.
         */
        uint64_t name = deem_hash_text(input->text);
        recorded = replayed_find(replay, row, "inputs", input->text, name);
        recorded =
            recorded ? recorded : replayed_find(replay, replay->state, "inputs", input->text, name);
        const deem_json *definition =
            replayed_find(replay, replay->state, "definitions", input->text, name);
        if (recorded && !replayed_hash_is(replay, definition, input->definition)) {
            note_unrecorded(replay, "the new value of ", input->text);
        }
        return replayed_recorded(replay, recorded, input);
    }
    case DEEM_INPUT_RUNNING:
    case DEEM_INPUT_SINCE_ENDED:
    case DEEM_INPUT_ALIVE:
    case DEEM_INPUT_CURRENT:
    case DEEM_INPUT_FORMULA: /* an explanation asks only for its operands */
        break;
    }
    deem_input_subject subject = {
        .agent = agent,
        .option = contender->option,
        .running_time =
            contender->running ? deem_instance_seconds(agent, agent->decider.running) : 0,
        .current = deem_decider_is_current(&agent->decider, agent->clock, contender->option,
                                           contender->id)};
    value.as.number = deem_input_read(input, &subject);
    return value;
}

/* Notes how many agents hold a claim on an id, unless that is known already. */
static void replayed_holders(deem_replayer *replay, uint64_t claim, uint64_t id,
                             const deem_json *holders, bool has_room) {
    bool sound =
        holders->type == DEEM_JSON_NUMBER && holders->number >= 0 && holders->number <= UINT32_MAX;
    if (deem_replay_expect(replay, sound, "claims") && !deem_map_find(&replay->claims, claim, id)) {
        deem_map_value *count =
            deem_map_insert(&replay->claims, &replay->reasoner->allocator, claim, id);
        replay->out_of_memory |= !count;
        if (count) {
            count->count = has_room ? 0 : (size_t)holders->number;
        }
    }
}

/* Each is [claim, id, holders, whether this agent is one of them]. */
static void replayed_other_claims(deem_replayer *replay) {
    const deem_json *list = deem_replay_member(replay, replay->state, "claims", DEEM_JSON_ARRAY);
    for (const deem_json *entry = deem_json_first(list); entry; entry = entry->next) {
        const deem_json *name = entry->count >= 4 ? entry->first : NULL;
        const deem_json *holds = name ? name->next->next->next : NULL;
        uint64_t id = 0;
        if (name && name->type == DEEM_JSON_STRING && deem_line_read_id(name->next, &id) &&
            holds->type == DEEM_JSON_BOOL) {
            replayed_holders(replay, deem_line_name_hash(name->string), id, name->next->next,
                             holds->boolean);
        } else {
            deem_replay_expect(replay, false, "claims");
        }
    }
}

static void replayed_claim(deem_replayer *replay, const deem_json *row, deem_explained *candidate) {
    const deem_option *option = candidate->contender.option;
    const deem_json *holders =
        replayed_find(replay, row, "claims", option->claim->name, option->claim->hash);
    uint64_t id = candidate->contender.id;
    if (holders) {
        replayed_holders(replay, option->claim->hash, id, holders, false);
    }
    if (option->claim_key) {
        const deem_instance *instance =
            deem_decider_find_instance(&replay->agent.decider, replay->agent.clock, option, id);
        candidate->claim_key =
            replayed_input(replay, &candidate->contender, row, option->claim_key);
        id = deem_candidate_claim_id(instance, &candidate->claim_key);
    }
    if (option->claim_key ? !deem_map_find(&replay->claims, option->claim->hash, id) : !holders) {
        note_unrecorded(replay, "the claim ", option->claim->name);
    }
}

/* A NULL row stands for an empty context that was not recorded. */
static void replayed_add(deem_replayer *replay, const deem_option *option, const deem_json *row,
                         uint32_t index) {
    const deem_json *name = deem_replay_member(replay, row, "name", DEEM_JSON_STRING);
    const char *unnamed = row ? NULL : "";
    uint64_t id = 0;
    deem_replay_expect(replay, !row || deem_line_read_id(deem_json_member(row, "id"), &id), "id");
    deem_explained *candidate = deem_explanation_add(&replay->explanation, option, id, index,
                                                     name ? name->string : unnamed);
    if (!candidate) {
        replay->out_of_memory = true;
        return;
    }
    bool illegal = deem_replay_flag(replay, row, "illegal");
    candidate->legality = illegal ? DEEM_LEGALITY_ILLEGAL : DEEM_LEGALITY_LEGAL;
    for (uint32_t at = 0; at < candidate->breakdown->input_count; at++) {
        deem_value value =
            replayed_input(replay, &candidate->contender, row, candidate->breakdown->inputs[at]);
        candidate->raws[at] = deem_value_raw(&value);
        if (candidate->typed && deem_line_keeps_type(&value)) {
            candidate->typed[at] = value;
        }
    }
    if (option->claim) {
        replayed_claim(replay, row, candidate);
    }
}

static bool game_sees_args(const deem_replayer *replay, const deem_option *option) {
    const deem_breakdown *breakdown = &replay->explanation.breakdowns[option->index];
    bool sees =
        option->producer != 0 || (option->blueprint && option->blueprint->callbacks.is_legal);
    for (uint32_t i = 0; i < breakdown->input_count; i++) {
        const deem_model_input *input = breakdown->inputs[i];
        sees |= (input->kind == DEEM_INPUT_GAME || input->kind == DEEM_INPUT_BEST) &&
                input->scope != DEEM_SCOPE_AGENT;
    }
    return sees;
}

static void replayed_add_option(deem_replayer *replay, const deem_option *option) {
    const deem_blueprint *callbacks = option->blueprint ? &option->blueprint->callbacks : NULL;
    uint64_t hash = option->blueprint ? option->blueprint->hash : deem_hash_text("");
    const deem_json *own =
        replayed_find(replay, replay->state, "own_contexts", option->name, option->hash);
    const deem_json *sets = deem_json_first(own);
    const deem_json *rows = deem_json_first(sets);
    uint64_t args = 0;
    if (rows && rows->key && deem_line_name_hash(rows->key) == hash) {
        deem_replay_expect(replay, deem_line_read_id(sets->next, &args), "own_contexts");
    } else {
        rows = replayed_find(replay, replay->state, "contexts", callbacks ? callbacks->name : "",
                             hash);
    }
    if (rows && args != option->args_hash && game_sees_args(replay, option)) {
        note_unrecorded(replay, "the game's answers to the new args of ", option->name);
    } else if (rows && args != option->args_hash && option->tree && option->tree->program->holds) {
        note_unrecorded(replay, "the inner decisions under the new args of ", option->name);
    }
    if (!rows && callbacks && (callbacks->produce_contexts || callbacks->is_legal)) {
        note_unrecorded(replay, "the contexts of ", callbacks->name);
    } else if (!rows) {
        replayed_add(replay, option, NULL, 0);
    } else if (deem_replay_expect(replay, rows->type == DEEM_JSON_ARRAY, "contexts")) {
        uint32_t index = 0;
        for (const deem_json *row = deem_json_first(rows); row; row = row->next) {
            if (option->commit || !deem_replay_flag(replay, row, "kept")) {
                replayed_add(replay, option, row, index++);
            }
        }
    }
}

/* An agent keeps a mark, or what an instance started with, only if its model has a use for that. */
static void note_unrecorded_past(deem_replayer *replay, const deem_profile *profile) {
    uint64_t rests = deem_hash_of_rest_keys(profile);
    if (rests != 0 &&
        !replayed_hash_is(replay, deem_json_member(replay->state, "rest_keys"), rests)) {
        note_unrecorded(replay, "the new rests of ", profile->name);
    }
    for (const deem_instance *each = NULL;
         (each = deem_decider_next_instance(&replay->agent.decider, each));) {
        if (each->option && each->option->commit && deem_instance_start_score(each) == 0 &&
            replay->model != replay->reasoner->model->hash) {
            note_unrecorded(replay, "the starting score of ", each->option->name);
        }
    }
}

void deem_replay_read_candidates(deem_replayer *replay) {
    const deem_profile *profile = replay->explanation.situation.profile;
    deem_map_clear(&replay->claims);
    deem_map_clear(&replay->noted);
    deem_replay_expect(replay, deem_json_member(replay->state, "contexts") != NULL, "contexts");
    replayed_other_claims(replay);
    note_unrecorded_past(replay, profile);
    for (uint32_t i = 0; i < profile->option_count && !replay->out_of_memory; i++) {
        replayed_add_option(replay, &profile->options[i]);
    }
}
