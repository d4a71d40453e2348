/* Reading a trace line by line, and judging each decision again. */
#include "trace/replay.h"
#include <stdlib.h>

enum {
    REPLAY_LONGEST_LINE = 1 << 30
};

/* The choice that was recorded. */
typedef struct replay_choice {
    const char *label;    /* NULL for none */
    uint64_t option_hash; /* 0 for an order */
    uint64_t id;
} replay_choice;

static void replay_destroy(deem_reasoner *reasoner, void *data) {
    deem_replayer *replay = data;
    deem_document_free(&replay->document);
    deem_faults_free(&replay->faults);
    deem_explanation_free(&replay->explanation);
    deem_map_free(&replay->claims, &reasoner->allocator);
    deem_map_free(&replay->noted, &reasoner->allocator);
    deem_array_free(&replay->unrecorded, &reasoner->allocator, sizeof(const char *));
    deem_release(&reasoner->allocator, replay, sizeof *replay);
}

static deem_replayer *replayer_of(deem_reasoner *reasoner) {
    deem_attachment *attachment = &reasoner->attachments[DEEM_ATTACHED_REPLAY];
    if (attachment->data) {
        return attachment->data;
    }
    const deem_allocator *allocator = &reasoner->allocator;
    deem_replayer *replay = deem_allocate_zeroed(allocator, 1, sizeof *replay);
    if (replay) {
        replay->reasoner = reasoner;
        deem_document_init(&replay->document, allocator);
        replay->document.max_bytes = REPLAY_LONGEST_LINE;
        deem_faults_init(&replay->faults, allocator);
        deem_explanation_init(&replay->explanation, allocator);
        *attachment = (deem_attachment){replay, replay_destroy};
    }
    return replay;
}

static deem_result replay_refuse(const deem_replayer *replay, const char *why) {
    return deem_fail(replay->reasoner, DEEM_ERROR_DATA, "%s", why);
}

static deem_result replay_read_header(deem_replayer *replay, const deem_json *header) {
    const deem_json *version = deem_json_member(header, "deem_trace");
    const deem_json *full = deem_json_member(header, "full");
    replay->begun = false;
    if (!version || version->type != DEEM_JSON_NUMBER || version->number < 1) {
        return replay_refuse(replay, "this is not a deem trace, whose first line begins "
                                     "{\"deem_trace\":1");
    }
    if (version->number > DEEM_TRACE_VERSION) {
        return deem_fail(replay->reasoner, DEEM_ERROR_DATA,
                         "the trace is too new: it has version %s, and this deem reads up to %d; "
                         "use a newer deem",
                         deem_number_text(version->number, 9).text, DEEM_TRACE_VERSION);
    }
    if (!full || full->type != DEEM_JSON_BOOL || !full->boolean) {
        return replay_refuse(replay, "the trace is not full, so it lacks the state that replay "
                                     "needs; record it with `full` set");
    }
    replay->begun = true;
    return DEEM_OK;
}

/* Reads [option, id, label] from under that key. Only in a query can the option be null. */
static replay_choice replay_read_choice(deem_replayer *replay, const deem_json *value,
                                        const char *key, bool is_query) {
    replay_choice choice = {0};
    const deem_json *option = value && value->count >= 3 ? value->first : NULL;
    bool is_named = option && option->type == DEEM_JSON_STRING;
    if ((is_named || (option && is_query && option->type == DEEM_JSON_NULL)) &&
        deem_line_read_id(option->next, &choice.id) &&
        option->next->next->type == DEEM_JSON_STRING) {
        choice.option_hash = is_named ? deem_line_name_hash(option->string) : 0;
        choice.label = option->next->next->string;
    }
    deem_replay_expect(replay, choice.label || (value && value->type == DEEM_JSON_NULL), key);
    return choice;
}

static const deem_profile *replay_find_profile(const deem_replayer *replay, const deem_json *name) {
    return name ? deem_model_profile(replay->reasoner->model, deem_line_name_hash(name->string))
                : NULL;
}

/* Reads when, who and as what. Returns the profile's name, or NULL if the line is damaged. */
static const deem_json *replay_read_heading(deem_replayer *replay, const deem_json *line,
                                            bool is_query) {
    deem_agent_state *agent = &replay->agent;
    const deem_json *tick = deem_replay_member(replay, line, "tick", DEEM_JSON_NUMBER);
    const deem_json *profile = deem_replay_member(replay, line, "profile", DEEM_JSON_STRING);
    const deem_json *handle = deem_json_member(line, "agent");
    const deem_json *clock = deem_replay_member(replay, line, "clock", DEEM_JSON_NUMBER);
    replay->state = deem_replay_member(replay, line, "state", DEEM_JSON_OBJECT);
    deem_replay_expect(replay, tick && tick->number >= 0 && tick->number < 0x1p64, "tick");
    deem_replay_expect(replay, deem_line_read_id(handle, &agent->handle.id), "agent");
    deem_replay_expect(replay, deem_line_read_time(clock, &agent->clock), "clock");
    deem_replay_expect(replay, profile != NULL, "profile");
    deem_replay_expect(replay, replay->state != NULL, "state");
    if (replay->damaged || !tick || !profile) {
        return NULL;
    }
    replay->result = (deem_replay){.tick = (uint64_t)tick->number,
                                   .agent = agent->handle,
                                   .ranking = &replay->explanation.ranking,
                                   .query = is_query};
    agent->decider.profile = replay_find_profile(
        replay,
        is_query ? deem_replay_member(replay, line, "own_profile", DEEM_JSON_STRING) : profile);
    return profile;
}

static void replay_judge(deem_replayer *replay, const deem_profile *profile) {
    deem_replay_read_state(replay);
    deem_situation situation = {
        .model = replay->reasoner->model,
        .agent = &replay->agent,
        .decider = &replay->agent.decider,
        .profile = profile,
        .claims = &replay->claims,
        .refusals = &replay->refusals,
        .random = replay->agent.random,
        .uninterruptible = deem_replay_flag(replay, replay->state, "uninterruptible"),
        .running_rank = NAN,
    };
    const deem_json *rank = deem_json_member(replay->state, "running_rank");
    deem_replay_expect(replay, !rank || deem_line_read_float(rank, &situation.running_rank),
                       "running_rank");
    if (replay->out_of_memory || !deem_explanation_begin(&replay->explanation, &situation)) {
        replay->out_of_memory = true;
        return;
    }
    deem_replay_read_candidates(replay);
    replay->out_of_memory = replay->out_of_memory || !deem_explanation_judge(&replay->explanation);
}

static void replay_compare(deem_replayer *replay, const replay_choice *was,
                           const deem_candidate *now, const deem_instance *held) {
    deem_explanation *explanation = &replay->explanation;
    deem_replay *result = &replay->result;
    result->was = was->label;
    result->now = NULL;
    result->changed = was->label != NULL;
    if (!now && !held) {
        return;
    }
    const deem_option *option = now ? deem_explained_of(now)->contender.option : held->option;
    uint64_t id = now ? now->context_id : held->context_id;
    result->changed =
        !was->label || (option ? option->hash : 0) != was->option_hash || id != was->id;
    result->now = now ? now->label : was->label;
    if (!now && result->changed) {
        /* What is held is not produced, so there is no candidate to take a label from. */
        deem_text_clear(&explanation->text);
        deem_label_write(&explanation->text, option ? option->name : "order", id, NULL);
        result->now = deem_explanation_keep_text(explanation);
        replay->out_of_memory |= !result->now;
    }
}

/* Compares the list that deem_query() gave with the one that it would give now. The result is of
   the first place in which they differ, or else of the first place. */
static void replay_compare_lists(deem_replayer *replay, const deem_json *line,
                                 const deem_json *listed) {
    const deem_ranking *ranking = &replay->explanation.ranking;
    const deem_json *limit = deem_replay_member(replay, line, "limit", DEEM_JSON_NUMBER);
    const deem_json *item = deem_json_first(listed);
    deem_replay first = replay->result;
    for (size_t place = 0; !replay->result.changed; place++, item = item ? item->next : NULL) {
        bool is_listed = place < ranking->count && ranking->candidates[place]->eligible &&
                         (!limit || (double)place < limit->number);
        if (!item && !is_listed) {
            replay->result = first;
            return;
        }
        replay_choice was =
            item ? replay_read_choice(replay, item, "listed", false) : (replay_choice){0};
        replay_compare(replay, &was, is_listed ? ranking->candidates[place] : NULL, NULL);
        first = place == 0 ? replay->result : first;
    }
}

static deem_result replay_read_decision(deem_replayer *replay, const deem_json *line, bool is_query,
                                        const deem_replay_listener *listener) {
    const deem_ranking *ranking = &replay->explanation.ranking;
    replay->agent = (deem_agent_state){0};
    replay->refusals.count = 0;
    replay->unrecorded.count = 0;
    replay->damaged = NULL;
    replay->out_of_memory = false;
    deem_explanation_reset(&replay->explanation);
    replay->explanation.omits_readings = listener && listener->needs_no_readings;
    const deem_json *listed =
        is_query ? deem_replay_member(replay, line, "listed", DEEM_JSON_ARRAY) : NULL;
    replay_choice was =
        listed ? (replay_choice){0}
               : replay_read_choice(replay, deem_json_member(line, "choice"), "choice", is_query);
    const deem_json *name = replay_read_heading(replay, line, is_query);
    const deem_profile *profile = replay_find_profile(replay, name);
    if (profile) {
        replay_judge(replay, profile);
    } else if (name) {
        /* Under a profile that is gone, nothing is chosen. */
        replay->explanation.ranking =
            (deem_ranking){.agent = replay->agent.handle, .profile = name->string};
    }
    if (!replay->damaged && !replay->out_of_memory) {
        replay->result.unrecorded_count = replay->unrecorded.count;
        replay->result.unrecorded = replay->unrecorded.items;
        if (listed) {
            replay_compare_lists(replay, line, listed);
        } else {
            replay_compare(replay, &was, ranking->winner,
                           ranking->held ? replay->agent.decider.running : NULL);
        }
    }
    if (listener && listener->hear && profile && !replay->damaged && !replay->out_of_memory) {
        listener->hear(listener->user, &replay->explanation, &replay->result);
    }
    deem_free_past(&replay->agent, &replay->reasoner->pool);
    if (replay->damaged) {
        deem_text *key = &replay->explanation.text;
        deem_text_clear(key);
        deem_text_add_printable(key, replay->damaged);
        return deem_fail(replay->reasoner, DEEM_ERROR_DATA,
                         "the %s is damaged: its \"%s\" is missing or has the wrong form",
                         is_query ? "query" : "decision", deem_text_string(key));
    }
    return replay->out_of_memory ? deem_fail_memory(replay->reasoner, "deem_trace_replay")
                                 : DEEM_OK;
}

static bool replay_is_blank(const char *line, size_t length) {
    size_t at = 0;
    while (at < length && line[at] && strchr(" \t\r\n", line[at])) {
        at++;
    }
    return at == length;
}

deem_result deem_replay_line(deem_reasoner *reasoner, const deem_json *line,
                             const deem_replay_listener *listener, const deem_replay **judged) {
    deem_replayer *replay = replayer_of(reasoner);
    *judged = NULL;
    if (!replay) {
        return deem_fail_memory(reasoner, "deem_trace_replay");
    }
    const deem_json *model = deem_json_member(line, "model");
    if (model && model->type == DEEM_JSON_STRING) {
        replay->model = strtoull(model->string, NULL, 16);
    }
    if (!replay->begun || deem_json_member(line, "deem_trace")) {
        return replay_read_header(replay, line);
    }
    const deem_json *type = deem_json_member(line, "type");
    if (!type || type->type != DEEM_JSON_STRING) {
        return replay_refuse(replay, line ? "the line is damaged: it has no \"type\""
                                          : "the line is cut off or damaged: it is not whole JSON");
    }
    bool is_query = strcmp(type->string, "query") == 0;
    bool is_inner = strcmp(type->string, "inner_decision") == 0;
    if (!is_query && !is_inner && strcmp(type->string, "decision") != 0) {
        return DEEM_OK;
    }
    deem_result result = replay_read_decision(replay, line, is_query, listener);
    replay->result.inner = is_inner;
    *judged = result == DEEM_OK ? &replay->result : NULL;
    return result;
}

deem_result deem_trace_replay(deem_reasoner *reasoner, const char *line, size_t length,
                              const deem_replay **replay) {
    DEEM_FLOAT_SCOPE;
    if (replay) {
        *replay = NULL;
    }
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    if (!line || !replay) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: `%s` is NULL", __func__,
                         line ? "replay" : "line");
    }
    deem_replayer *replayer = replayer_of(reasoner);
    if (!replayer) {
        return deem_fail_memory(reasoner, __func__);
    }
    if (replayer->begun && replay_is_blank(line, length)) {
        return DEEM_OK;
    }
    deem_faults_clear(&replayer->faults);
    const deem_json *read =
        deem_document_read(&replayer->document, "trace", line, length, &replayer->faults);
    result = deem_faults_result(&replayer->faults);
    if (result == DEEM_ERROR_MEMORY) {
        return deem_fail_memory(reasoner, __func__);
    }
    return deem_replay_line(reasoner, result == DEEM_OK ? read : NULL, NULL, replay);
}
