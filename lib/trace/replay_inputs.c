/* The loaded model's candidates, made from the contexts and inputs that were recorded. */
#include "base/hash.h"
#include "trace/replay.h"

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

/* In the object `key` of `owner`, the member whose name has this hash, or NULL. */
static const deem_json *replayed_find(deem_replayer *replay, const deem_json *owner,
                                      const char *key, uint64_t hash) {
    const deem_json *object = deem_replay_member(replay, owner, key, DEEM_JSON_OBJECT);
    const deem_json *member = deem_json_first(object);
    while (member && deem_line_name_hash(member->key) != hash) {
        member = member->next;
    }
    return member;
}

static const deem_json *replayed_value(deem_replayer *replay, const deem_json *row,
                                       const deem_model_input *input) {
    if (input->kind == DEEM_INPUT_AGENT) {
        return replayed_find(replay, replay->state, "board", input->key);
    }
    if (input->kind == DEEM_INPUT_CONTEXT) {
        return replayed_find(replay, row, "values", input->key);
    }
    /* Whether it is per agent is for the trace to say: here it may be registered as a stand-in. */
    const deem_json *value = replayed_find(replay, row, "inputs", input->key);
    return value ? value : replayed_find(replay, replay->state, "inputs", input->key);
}

static float replayed_raw(deem_replayer *replay, const deem_explained *candidate,
                          const deem_json *row, const deem_model_input *input) {
    if (deem_input_scope_of(input) == DEEM_SCOPE_OPTION) {
        deem_input_subject subject = {.agent = &replay->agent,
                                      .option = candidate->contender.option};
        if (candidate->contender.running) {
            subject.running_time =
                deem_instance_seconds(&replay->agent, replay->agent.decider.running);
        }
        return deem_input_read(input, &subject);
    }
    const deem_json *value = replayed_value(replay, row, input);
    float raw = deem_raw_marked(DEEM_RAW_MISSING);
    if (value) {
        deem_replay_expect(replay, deem_line_read_float(value, &raw), value->key);
    } else {
        note_unrecorded(replay, "", input->text);
    }
    return raw;
}

static void replayed_claim(deem_replayer *replay, const deem_json *row, const deem_claim *claim,
                           uint64_t id) {
    const deem_json *holders = replayed_find(replay, row, "claims", claim->hash);
    if (!holders) {
        note_unrecorded(replay, "the claim ", claim->name);
        return;
    }
    bool sound =
        holders->type == DEEM_JSON_NUMBER && holders->number >= 0 && holders->number <= UINT32_MAX;
    if (deem_replay_expect(replay, sound, "claims") && holders->number >= 1) {
        deem_map_value *count =
            deem_map_insert(&replay->claims, &replay->reasoner->allocator, claim->hash, id);
        if (!count) {
            replay->out_of_memory = true;
            return;
        }
        count->count = (size_t)holders->number;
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
    for (uint32_t slot = 0; slot < candidate->breakdown->input_count; slot++) {
        candidate->raws[slot] =
            replayed_raw(replay, candidate, row, candidate->breakdown->inputs[slot]);
    }
    if (option->claim) {
        replayed_claim(replay, row, option->claim, id);
    }
}

static void replayed_add_option(deem_replayer *replay, const deem_option *option) {
    const deem_blueprint *callbacks = option->blueprint ? &option->blueprint->callbacks : NULL;
    uint64_t hash = option->blueprint ? option->blueprint->hash : deem_hash_text("");
    const deem_json *rows = replayed_find(replay, replay->state, "contexts", hash);
    if (!rows && callbacks && (callbacks->produce_contexts || callbacks->is_legal)) {
        note_unrecorded(replay, "the contexts of ", callbacks->name);
    } else if (!rows) {
        replayed_add(replay, option, NULL, 0);
    } else if (deem_replay_expect(replay, rows->type == DEEM_JSON_ARRAY, "contexts")) {
        uint32_t index = 0;
        for (const deem_json *row = deem_json_first(rows); row; row = row->next) {
            replayed_add(replay, option, row, index++);
        }
    }
}

void deem_replay_read_candidates(deem_replayer *replay) {
    const deem_profile *profile = replay->explanation.situation.profile;
    deem_map_clear(&replay->claims);
    deem_map_clear(&replay->noted);
    deem_replay_expect(replay, deem_json_member(replay->state, "contexts") != NULL, "contexts");
    for (uint32_t i = 0; i < profile->option_count && !replay->out_of_memory; i++) {
        replayed_add_option(replay, &profile->options[i]);
    }
}
