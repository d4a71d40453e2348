/* Starting and stopping a trace, sending its lines to the file and the hook, and the game's marks.
 */
#include "base/file.h"
#include "trace/recorder.h"
#include <errno.h>

#define TRACE_START "{\"deem_trace\""

/* Few enough to hide the rounding of a long sum. */
enum {
    TIME_DIGITS = 10
};

void deem_recorder_fail(deem_recorder *recorder, deem_result error) {
    if (recorder->error == error || recorder->error == DEEM_ERROR_DATA) {
        return;
    }
    recorder->error = error;
    if (error == DEEM_ERROR_DATA) {
        recorder->file_errno = errno;
        deem_log(recorder->reasoner, "the trace \"%s\" is cut off, since it cannot be written: %s",
                 deem_text_string(&recorder->path), deem_errno_describe(recorder->file_errno).text);
    } else {
        deem_log(recorder->reasoner, "memory ran short, so parts of the trace are missing");
    }
}

deem_text *deem_recorder_begin(deem_recorder *recorder, const char *type,
                               const deem_agent_state *agent) {
    if (agent) {
        deem_record_name(recorder, agent);
    }
    deem_text *line = &recorder->line;
    deem_text_clear(line);
    deem_json_open(line, NULL, '{');
    deem_json_add_string(line, "type", type);
    deem_json_add_count(line, "tick", recorder->reasoner->ticks);
    if (agent) {
        deem_line_add_id(line, "agent", agent->handle.id);
        deem_line_add_time(line, "clock", agent->clock);
        deem_json_add_number(line, "time", recorder->time, TIME_DIGITS);
    }
    return line;
}

static void trace_output_line(deem_recorder *recorder) {
    const deem_text *line = &recorder->line;
    if (recorder->file && fwrite(line->bytes, 1, line->length, recorder->file) != line->length) {
        deem_recorder_fail(recorder, DEEM_ERROR_DATA);
        fclose(recorder->file);
        recorder->file = NULL;
    }
    if (recorder->hooks.write) {
        DEEM_CALL_GAME(recorder->hooks.write(recorder->hooks.user, line->bytes, line->length));
    }
}

bool deem_recorder_send(deem_recorder *recorder) {
    deem_text_add(&recorder->line, "}\n");
    if (recorder->line.failed) {
        deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
        return false;
    }
    trace_output_line(recorder);
    return true;
}

void deem_record_model(deem_recorder *recorder) {
    recorder->model = recorder->reasoner->model->hash;
    deem_text_format(deem_json_begin(&recorder->line, "model"), "\"%016llx\"",
                     (unsigned long long)recorder->model);
}

/* `recorder` is NULL to detach one. */
static void trace_attach(deem_reasoner *reasoner, deem_recorder *recorder) {
    reasoner->attachments[DEEM_ATTACHED_TRACE] = (deem_attachment){.data = recorder};
    reasoner->world.observer = recorder ? &recorder->observer : NULL;
    deem_recorder_watch(reasoner, recorder);
}

static void trace_free(deem_recorder *recorder) {
    const deem_allocator *allocator = &recorder->reasoner->allocator;
    deem_text_free(&recorder->path);
    deem_text_free(&recorder->line);
    deem_explanation_free(&recorder->explanation);
    deem_map_free(&recorder->described, allocator);
    deem_map_free(&recorder->written, allocator);
    deem_map_free(&recorder->checks, allocator);
    deem_recorder_free_agents(recorder);
    deem_release(allocator, recorder, sizeof *recorder);
}

static void trace_close(deem_recorder *recorder, bool agents_remain) {
    deem_reasoner *reasoner = recorder->reasoner;
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    if (agents_remain) {
        deem_record_all_running(recorder);
    }
    if (deem_recorder_writes(recorder)) {
        deem_recorder_begin(recorder, "stop", NULL);
        deem_recorder_send(recorder);
    }
    if (recorder->file && fclose(recorder->file) != 0) {
        deem_recorder_fail(recorder, DEEM_ERROR_DATA);
    }
    deem_enter_phase(reasoner, before);
    trace_attach(reasoner, NULL);
}

static void trace_end_with_reasoner(deem_reasoner *reasoner, void *recorder) {
    (void)reasoner;
    trace_close(recorder, false);
    trace_free(recorder);
}

static deem_recorder *trace_create(deem_reasoner *reasoner, const deem_trace *hooks) {
    const deem_allocator *allocator = &reasoner->allocator;
    deem_recorder *recorder = deem_allocate_zeroed(allocator, 1, sizeof *recorder);
    if (!recorder) {
        return NULL;
    }
    recorder->reasoner = reasoner;
    recorder->observer = (deem_observer){deem_record_decision, recorder};
    recorder->hooks = *hooks;
    recorder->hooks.path = NULL;
    deem_text_init(&recorder->path, allocator);
    deem_text_init(&recorder->line, allocator);
    deem_explanation_init(&recorder->explanation, allocator);
    deem_text_add_printable(&recorder->path, hooks->path ? hooks->path : "");
    /* The header is made now, so that a trace cannot begin without one. */
    deem_text_format(&recorder->line, TRACE_START ":%d,\"library\":\"%s\",\"full\":%s",
                     DEEM_TRACE_VERSION, DEEM_VERSION, hooks->full ? "true" : "false");
    if (hooks->one_in > 1) {
        deem_json_add_count(&recorder->line, "one_in", hooks->one_in);
    }
    deem_record_model(recorder);
    deem_text_add(&recorder->line, "}\n");
    if (recorder->path.failed || recorder->line.failed) {
        trace_free(recorder);
        return NULL;
    }
    return recorder;
}

static void trace_drop_earlier(deem_reasoner *reasoner) {
    deem_recorder *earlier = deem_recorder_of(reasoner);
    if (earlier) {
        trace_close(earlier, true);
        trace_free(earlier);
    }
}

/* An earlier trace may be writing to this very file, so it ends before the file is emptied, but not
   before the file is known to be writable. */
static FILE *trace_open(deem_reasoner *reasoner, const char *path) {
    const deem_recorder *earlier = deem_recorder_of(reasoner);
    if (earlier && earlier->file) {
        FILE *probe = deem_file_open(&reasoner->allocator, path, "ab");
        if (!probe) {
            return NULL;
        }
        fclose(probe);
        trace_drop_earlier(reasoner);
    }
    FILE *file = deem_file_open(&reasoner->allocator, path, "wb");
    if (file) {
        /* Each line is one write, so a crash loses at most the last. */
        setvbuf(file, NULL, _IONBF, 0);
    }
    return file;
}

deem_result deem_trace_start(deem_reasoner *reasoner, const deem_trace *trace) {
    DEEM_FLOAT_SCOPE;
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    deem_trace hooks;
    size_t first_size = offsetof(deem_trace, on_end) + sizeof hooks.on_end;
    if (!deem_copy_sized(&hooks, sizeof hooks, trace, first_size)) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the trace is NULL or its size is wrong; begin it with "
                         "DEEM_SIZE(deem_trace)",
                         __func__);
    }
    deem_recorder *recorder = trace_create(reasoner, &hooks);
    if (!recorder) {
        return deem_fail_memory(reasoner, __func__);
    }
    if (hooks.path && !deem_file_may_replace(&reasoner->allocator, hooks.path, TRACE_START)) {
        result = deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                           "%s: will not overwrite \"%s\", which is not a trace or cannot be read; "
                           "give another path, or remove the file first",
                           __func__, deem_text_string(&recorder->path));
        trace_free(recorder);
        return result;
    }
    recorder->file = hooks.path ? trace_open(reasoner, hooks.path) : NULL;
    if (hooks.path && !recorder->file) {
        result = deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: cannot create \"%s\": %s", __func__,
                           deem_text_string(&recorder->path), deem_errno_describe(errno).text);
        trace_free(recorder);
        return result;
    }
    trace_drop_earlier(reasoner);
    trace_attach(reasoner, recorder);
    reasoner->attachments[DEEM_ATTACHED_TRACE].destroy = trace_end_with_reasoner;
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    trace_output_line(recorder);
    deem_record_all_running(recorder);
    deem_enter_phase(reasoner, before);
    return DEEM_OK;
}

deem_result deem_trace_stop(deem_reasoner *reasoner) {
    DEEM_FLOAT_SCOPE;
    deem_result result = deem_require_idle(reasoner, __func__);
    deem_recorder *recorder = result == DEEM_OK ? deem_recorder_of(reasoner) : NULL;
    if (!recorder) {
        return result;
    }
    trace_close(recorder, true);
    if (recorder->error == DEEM_ERROR_DATA) {
        result = deem_fail(reasoner, DEEM_ERROR_DATA,
                           "%s: \"%s\" is cut off, since it could not be written: %s", __func__,
                           deem_text_string(&recorder->path),
                           deem_errno_describe(recorder->file_errno).text);
    } else if (recorder->error != DEEM_OK) {
        result = deem_fail(reasoner, recorder->error,
                           "%s: memory ran short, so parts of the trace are missing", __func__);
    }
    trace_free(recorder);
    return result;
}

deem_result deem_trace_mark(deem_reasoner *reasoner, deem_agent agent, const char *want,
                            const char *avoid) {
    DEEM_FLOAT_SCOPE;
    deem_result result = deem_require_changeable(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    const deem_agent_slot *slot = deem_require_agent(reasoner, agent, __func__);
    if (!slot) {
        return DEEM_ERROR_STALE;
    }
    if ((!want && !avoid) || (want && !*want) || (avoid && !*avoid)) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the mark names nothing; give `want` or `avoid` a label or the name "
                         "of an option",
                         __func__);
    }
    deem_recorder *recorder = deem_recorder_of(reasoner);
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    bool sent = true;
    if (recorder && deem_recorder_writes(recorder) &&
        deem_recorder_follows(recorder, &slot->agent)) {
        deem_record_withheld(recorder, &slot->agent);
        deem_text *line = deem_recorder_begin(recorder, "mark", &slot->agent);
        if (want) {
            deem_json_add_string(line, "want", want);
        }
        if (avoid) {
            deem_json_add_string(line, "avoid", avoid);
        }
        sent = deem_recorder_send(recorder);
    }
    deem_enter_phase(reasoner, before);
    return sent ? DEEM_OK : deem_fail_memory(reasoner, __func__);
}
