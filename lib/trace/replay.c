/* Reading a trace line by line, and judging each decision again. */
#include "explain/explanation.h"
#include "reasoner/reasoner.h"
#include "trace/replay_case.h"

enum {
    REPLAY_LONGEST_LINE = 1 << 30
};

typedef struct replay_reader {
    deem_reasoner *reasoner;
    bool begun; /* the header of a trace that can be replayed has been read */
    deem_document document;
    deem_faults faults;
    deem_replay_case decision;
    deem_replay result;
} replay_reader;

/* The choice that was recorded. */
typedef struct replay_choice {
    const char *label; /* NULL for none */
    uint64_t option_hash;
    uint64_t id;
} replay_choice;

static void replay_destroy(deem_reasoner *reasoner, void *data) {
    replay_reader *reader = data;
    deem_document_free(&reader->document);
    deem_faults_free(&reader->faults);
    deem_explanation_free(&reader->decision.explanation);
    deem_map_free(&reader->decision.claims, &reasoner->allocator);
    deem_map_free(&reader->decision.noted, &reasoner->allocator);
    deem_array_free(&reader->decision.unrecorded, &reasoner->allocator, sizeof(const char *));
    deem_release(&reasoner->allocator, reader, sizeof *reader);
}

static replay_reader *replay_reader_of(deem_reasoner *reasoner) {
    deem_attachment *attachment = &reasoner->attachments[DEEM_ATTACHED_REPLAY];
    if (attachment->data) {
        return attachment->data;
    }
    const deem_allocator *allocator = &reasoner->allocator;
    replay_reader *reader = deem_allocate_zeroed(allocator, 1, sizeof *reader);
    if (reader) {
        reader->reasoner = reasoner;
        reader->decision.allocator = allocator;
        deem_document_init(&reader->document, allocator);
        reader->document.max_bytes = REPLAY_LONGEST_LINE;
        deem_faults_init(&reader->faults, allocator);
        deem_explanation_init(&reader->decision.explanation, allocator);
        *attachment = (deem_attachment){reader, replay_destroy};
    }
    return reader;
}

static deem_result replay_refuse(const replay_reader *reader, const char *why) {
    return deem_fail(reader->reasoner, DEEM_ERROR_DATA, "%s", why);
}

static deem_result replay_read_header(replay_reader *reader, const deem_json *header) {
    const deem_json *version = deem_json_member(header, "deem_trace");
    const deem_json *full = deem_json_member(header, "full");
    reader->begun = false;
    if (!version || version->type != DEEM_JSON_NUMBER || version->number < 1) {
        return replay_refuse(reader, "this is not a deem trace, whose first line begins "
                                     "{\"deem_trace\":1");
    }
    if (version->number > DEEM_TRACE_VERSION) {
        return deem_fail(reader->reasoner, DEEM_ERROR_DATA,
                         "the trace is too new: it has version %s, and this deem reads up to %d; "
                         "use a newer deem",
                         deem_number_text(version->number, 9).text, DEEM_TRACE_VERSION);
    }
    if (!full || full->type != DEEM_JSON_BOOL || !full->boolean) {
        return replay_refuse(reader, "the trace is not full, so it lacks the state that replay "
                                     "needs; record it with `full` set");
    }
    reader->begun = true;
    return DEEM_OK;
}

static replay_choice replay_read_choice(deem_replay_case *decision, const deem_json *line) {
    const deem_json *value = deem_json_member(line, "choice");
    replay_choice choice = {0};
    if (value && value->type == DEEM_JSON_NULL) {
        return choice;
    }
    const deem_json *option = value && value->count >= 3 ? value->first : NULL;
    if (option && option->type == DEEM_JSON_STRING && deem_line_read_id(option->next, &choice.id) &&
        option->next->next->type == DEEM_JSON_STRING) {
        choice.option_hash = deem_line_name_hash(option->string);
        choice.label = option->next->next->string;
    }
    deem_replay_expect(decision, choice.label != NULL, "choice");
    return choice;
}

/* Reads when, who and as what. Returns the profile's name, or NULL if the line is damaged. */
static const char *replay_read_heading(replay_reader *reader, const deem_json *line) {
    deem_replay_case *decision = &reader->decision;
    deem_agent_state *agent = &decision->agent;
    const deem_json *tick = deem_replay_member(decision, line, "tick", DEEM_JSON_NUMBER);
    const deem_json *profile = deem_replay_member(decision, line, "profile", DEEM_JSON_STRING);
    const deem_json *handle = deem_json_member(line, "agent");
    const deem_json *clock = deem_replay_member(decision, line, "clock", DEEM_JSON_NUMBER);
    decision->state = deem_replay_member(decision, line, "state", DEEM_JSON_OBJECT);
    deem_replay_expect(decision, tick && tick->number >= 0 && tick->number < 0x1p64, "tick");
    deem_replay_expect(decision, deem_line_read_id(handle, &agent->handle.id), "agent");
    deem_replay_expect(decision, deem_line_read_time(clock, &agent->clock), "clock");
    deem_replay_expect(decision, profile != NULL, "profile");
    deem_replay_expect(decision, decision->state != NULL, "state");
    if (decision->damaged || !tick || !profile) {
        return NULL;
    }
    reader->result = (deem_replay){.tick = (uint64_t)tick->number,
                                   .agent = agent->handle,
                                   .ranking = &decision->explanation.ranking};
    agent->decider.profile =
        deem_model_profile(decision->model, deem_line_name_hash(profile->string));
    return profile->string;
}

static void replay_judge(deem_replay_case *decision) {
    deem_replay_read_mind(decision);
    deem_situation situation = {
        .model = decision->model,
        .agent = &decision->agent,
        .decider = &decision->agent.decider,
        .profile = decision->agent.decider.profile,
        .claims = &decision->claims,
        .refusals = &decision->refusals,
        .random = decision->agent.random,
        .uninterruptible = deem_replay_flag(decision, decision->state, "uninterruptible"),
    };
    if (decision->out_of_memory || !deem_explanation_begin(&decision->explanation, &situation)) {
        decision->out_of_memory = true;
        return;
    }
    deem_replay_read_candidates(decision);
    decision->out_of_memory =
        decision->out_of_memory || !deem_explanation_judge(&decision->explanation);
}

/* An instance that is held though no longer produced has no candidate to take a label from. */
static const char *replay_label_held(deem_replay_case *decision, const replay_choice *was,
                                     bool changed) {
    const deem_instance *running = decision->agent.decider.running;
    if (!changed) {
        return was->label;
    }
    deem_text_clear(&decision->explanation.text);
    deem_label_write(&decision->explanation.text, running->option->name, running->context_id, NULL);
    const char *label = deem_explanation_keep_text(&decision->explanation);
    decision->out_of_memory = decision->out_of_memory || !label;
    return label;
}

static void replay_compare(replay_reader *reader, const replay_choice *was) {
    deem_replay_case *decision = &reader->decision;
    const deem_ranking *ranking = &decision->explanation.ranking;
    deem_replay *result = &reader->result;
    result->was = was->label;
    result->changed = was->label != NULL;
    if (ranking->winner) {
        const deem_contender *now = &deem_explained_of(ranking->winner)->contender;
        result->changed =
            !was->label || now->option->hash != was->option_hash || now->id != was->id;
        result->now = ranking->winner->label;
    } else if (ranking->held) {
        const deem_instance *now = decision->agent.decider.running;
        result->changed =
            !was->label || now->option->hash != was->option_hash || now->context_id != was->id;
        result->now = replay_label_held(decision, was, result->changed);
    }
    result->unrecorded_count = decision->unrecorded.count;
    result->unrecorded = decision->unrecorded.items;
}

static deem_result replay_report_damage(replay_reader *reader) {
    deem_text *key = &reader->decision.explanation.text;
    deem_text_clear(key);
    deem_text_add_printable(key, reader->decision.damaged);
    return deem_fail(reader->reasoner, DEEM_ERROR_DATA,
                     "the decision is damaged: its \"%s\" is missing or has the wrong form",
                     deem_text_string(key));
}

static deem_result replay_read_decision(replay_reader *reader, const deem_json *line) {
    deem_replay_case *decision = &reader->decision;
    decision->model = reader->reasoner->model;
    decision->agent = (deem_agent_state){0};
    decision->unrecorded.count = 0;
    decision->damaged = NULL;
    decision->out_of_memory = false;
    deem_explanation_reset(&decision->explanation);
    replay_choice was = replay_read_choice(decision, line);
    const char *profile = replay_read_heading(reader, line);
    if (profile && decision->agent.decider.profile) {
        replay_judge(decision);
    } else {
        /* An agent whose profile is gone idles. */
        decision->explanation.ranking =
            (deem_ranking){.agent = decision->agent.handle, .profile = profile};
    }
    if (decision->damaged) {
        return replay_report_damage(reader);
    }
    if (!decision->out_of_memory) {
        replay_compare(reader, &was);
    }
    return decision->out_of_memory ? deem_fail_memory(reader->reasoner, "deem_trace_replay")
                                   : DEEM_OK;
}

static bool replay_is_blank(const char *line, size_t length) {
    size_t at = 0;
    while (at < length && line[at] && strchr(" \t\r\n", line[at])) {
        at++;
    }
    return at == length;
}

static deem_result replay_read_line(replay_reader *reader, const char *text, size_t length,
                                    const deem_replay **replay) {
    deem_faults_clear(&reader->faults);
    const deem_json *line =
        deem_document_read(&reader->document, "trace", text, length, &reader->faults);
    deem_result result = deem_faults_result(&reader->faults);
    if (result == DEEM_ERROR_MEMORY) {
        return deem_fail_memory(reader->reasoner, "deem_trace_replay");
    }
    line = result == DEEM_OK ? line : NULL;
    if (!reader->begun || deem_json_member(line, "deem_trace")) {
        return replay_read_header(reader, line);
    }
    const deem_json *type = deem_json_member(line, "type");
    if (!type || type->type != DEEM_JSON_STRING) {
        return replay_refuse(reader, line ? "the line is damaged: it has no \"type\""
                                          : "the line is cut off or damaged: it is not whole JSON");
    }
    if (strcmp(type->string, "decision") != 0) {
        return DEEM_OK;
    }
    result = replay_read_decision(reader, line);
    *replay = result == DEEM_OK ? &reader->result : NULL;
    return result;
}

deem_result deem_trace_replay(deem_reasoner *reasoner, const char *line, size_t length,
                              const deem_replay **replay) {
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
    replay_reader *reader = replay_reader_of(reasoner);
    if (!reader) {
        return deem_fail_memory(reasoner, __func__);
    }
    if (reader->begun && replay_is_blank(line, length)) {
        return DEEM_OK;
    }
    return replay_read_line(reader, line, length, replay);
}
