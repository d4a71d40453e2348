/* Starting and stopping a trace, and hearing what the reasoner does meanwhile. */
#include "trace/recorder.h"
#include "json/file.h"
#include <errno.h>

static deem_recorder *trace_recorder_of(const deem_reasoner *reasoner) {
    return reasoner->attachments[DEEM_ATTACHED_TRACE].data;
}

static bool trace_follows(const deem_recorder *recorder, const deem_agent_state *agent) {
    const deem_trace *hooks = &recorder->hooks;
    return !hooks->filter || hooks->filter(hooks->user, agent->handle, agent->user);
}

static bool trace_records(const deem_recorder *recorder, const deem_agent_state *agent) {
    return deem_recorder_writes(recorder) && trace_follows(recorder, agent);
}

static bool trace_explain(deem_recorder *recorder, const deem_observed *observed) {
    deem_situation situation = deem_situation_in_block(observed->thinker, observed->who);
    situation.random = observed->choice->random_before;
    situation.uninterruptible = observed->choice->uninterruptible;
    return deem_explanation_capture(&recorder->explanation, &situation, &observed->thinker->block,
                                    observed->who, recorder->hooks.full,
                                    &recorder->reasoner->config) &&
           deem_explanation_judge(&recorder->explanation);
}

static void trace_observe(void *observer, deem_thinker *thinker, size_t who,
                          const deem_choice *choice) {
    deem_recorder *recorder = observer;
    const deem_trace *hooks = &recorder->hooks;
    deem_observed observed = {thinker, who, choice};
    if ((!hooks->on_decision && !deem_recorder_writes(recorder)) ||
        !trace_follows(recorder, thinker->block.agents[who])) {
        return;
    }
    if (!trace_explain(recorder, &observed)) {
        deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
        return;
    }
    if (deem_recorder_writes(recorder)) {
        deem_record_decision(recorder, &observed);
    }
    if (hooks->on_decision) {
        if (hooks->flips && !deem_explanation_find_flips(&recorder->explanation)) {
            deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
        }
        hooks->on_decision(hooks->user, &recorder->explanation.ranking);
    }
}

static void trace_on_instance(deem_reasoner *reasoner, const deem_agent_state *agent,
                              const deem_instance *instance, deem_instance_event event,
                              deem_reason reason) {
    deem_recorder *recorder = trace_recorder_of(reasoner);
    if (!trace_follows(recorder, agent)) {
        return;
    }
    if (deem_recorder_writes(recorder)) {
        deem_record_instance(recorder, agent, instance, event, reason);
    }
    if (event == DEEM_INSTANCE_ENDED && recorder->hooks.on_end) {
        deem_activity activity;
        deem_describe_activity(agent, instance, &activity);
        recorder->hooks.on_end(recorder->hooks.user, agent->handle, &activity, reason);
    }
}

static void trace_on_act(deem_reasoner *reasoner, const deem_agent_state *agent,
                         deem_status status) {
    deem_recorder *recorder = trace_recorder_of(reasoner);
    if (!trace_follows(recorder, agent)) {
        return;
    }
    if (status == DEEM_RUNNING && deem_recorder_writes(recorder)) {
        deem_record_paths(recorder, agent);
    }
    if (recorder->hooks.on_act) {
        deem_activity activity = {DEEM_SIZE(deem_activity)};
        deem_describe_activity(agent, agent->decider.running, &activity);
        recorder->hooks.on_act(recorder->hooks.user, agent->handle, &activity, status);
    }
}

static void trace_on_leaf(const deem_run *run, deem_leaf_event event, const deem_node *node,
                          deem_reason reason) {
    deem_reasoner *reasoner = run->frame.call.reasoner;
    deem_recorder *recorder = trace_recorder_of(reasoner);
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    if (trace_records(recorder, run->agent)) {
        deem_record_leaf(recorder, run->agent, event, node, reason);
    }
    deem_enter_phase(reasoner, before);
}

/* Instances outlast both ends of a trace, and this lets a reader time them all the same. */
static void trace_list_running(deem_recorder *recorder) {
    const deem_agents *agents = &recorder->reasoner->agents;
    for (uint32_t index = 0; index < agents->slot_count; index++) {
        const deem_agent_slot *slot = deem_agents_at(agents, index);
        if (deem_slot_is_alive(slot) && slot->agent.decider.running &&
            trace_records(recorder, &slot->agent)) {
            deem_record_running(recorder, &slot->agent);
        }
    }
}

static void trace_add_model(deem_recorder *recorder) {
    deem_json_begin(&recorder->line, "model");
    deem_text_format(&recorder->line, "\"%016llx\"",
                     (unsigned long long)recorder->reasoner->model->hash);
}

static void trace_on_load(deem_reasoner *reasoner) {
    deem_recorder *recorder = trace_recorder_of(reasoner);
    deem_map_clear(&recorder->described);
    recorder->paths.count = 0;
    if (deem_recorder_writes(recorder)) {
        deem_recorder_begin(recorder, "load", NULL);
        trace_add_model(recorder);
        deem_recorder_send(recorder);
    }
}

static void trace_on_restore(deem_reasoner *reasoner, const deem_agent_state *arrived) {
    deem_recorder *recorder = trace_recorder_of(reasoner);
    if (arrived && arrived->decider.running && trace_records(recorder, arrived)) {
        deem_record_running(recorder, arrived);
    } else if (!arrived && deem_recorder_writes(recorder)) {
        deem_recorder_begin(recorder, "restore", NULL);
        deem_recorder_send(recorder);
        trace_list_running(recorder);
    }
}

static void trace_attach(deem_reasoner *reasoner, deem_recorder *recorder) {
    static const deem_watcher watcher = {.on_instance = trace_on_instance,
                                         .on_act = trace_on_act,
                                         .on_load = trace_on_load,
                                         .on_restore = trace_on_restore};
    reasoner->attachments[DEEM_ATTACHED_TRACE] = (deem_attachment){.data = recorder};
    reasoner->watcher = recorder ? &watcher : NULL;
    reasoner->world.observer = recorder ? &recorder->observer : NULL;
    reasoner->run.on_leaf = recorder && deem_recorder_writes(recorder) ? trace_on_leaf : NULL;
}

static void trace_free(deem_recorder *recorder) {
    const deem_allocator *allocator = &recorder->reasoner->allocator;
    deem_text_free(&recorder->path);
    deem_text_free(&recorder->line);
    deem_explanation_free(&recorder->explanation);
    deem_map_free(&recorder->described, allocator);
    deem_map_free(&recorder->written, allocator);
    deem_array_free(&recorder->paths, allocator, sizeof(uint64_t));
    deem_release(allocator, recorder, sizeof *recorder);
}

static void trace_close(deem_recorder *recorder, bool agents_remain) {
    deem_reasoner *reasoner = recorder->reasoner;
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    if (agents_remain) {
        trace_list_running(recorder);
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
    recorder->observer = (deem_observer){trace_observe, recorder};
    recorder->hooks = *hooks;
    recorder->hooks.path = NULL;
    deem_text_init(&recorder->path, allocator);
    deem_text_init(&recorder->line, allocator);
    deem_explanation_init(&recorder->explanation, allocator);
    deem_text_add_printable(&recorder->path, hooks->path ? hooks->path : "");
    /* The header is made now, so that a trace cannot begin without one. */
    deem_text_format(&recorder->line, "{\"deem_trace\":%d,\"library\":\"%s\",\"full\":%s",
                     DEEM_TRACE_VERSION, DEEM_VERSION, hooks->full ? "true" : "false");
    trace_add_model(recorder);
    deem_text_add(&recorder->line, "}\n");
    if (recorder->path.failed || recorder->line.failed) {
        trace_free(recorder);
        return NULL;
    }
    return recorder;
}

static void trace_drop_earlier(deem_reasoner *reasoner) {
    deem_recorder *earlier = trace_recorder_of(reasoner);
    if (earlier) {
        trace_close(earlier, true);
        trace_free(earlier);
    }
}

/* An earlier trace may be writing to this very file, so it ends before the file is emptied, but not
   before the file is known to be writable. */
static FILE *trace_open(deem_reasoner *reasoner, const char *path) {
    const deem_recorder *earlier = trace_recorder_of(reasoner);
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

static void trace_begin(deem_reasoner *reasoner, deem_recorder *recorder) {
    trace_drop_earlier(reasoner);
    trace_attach(reasoner, recorder);
    reasoner->attachments[DEEM_ATTACHED_TRACE].destroy = trace_end_with_reasoner;
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    deem_recorder_output(recorder);
    trace_list_running(recorder);
    deem_enter_phase(reasoner, before);
}

deem_result deem_trace_start(deem_reasoner *reasoner, const deem_trace *trace) {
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
    recorder->file = hooks.path ? trace_open(reasoner, hooks.path) : NULL;
    if (hooks.path && !recorder->file) {
        result = deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: cannot create \"%s\": %s", __func__,
                           deem_text_string(&recorder->path), strerror(errno));
        trace_free(recorder);
        return result;
    }
    trace_begin(reasoner, recorder);
    return DEEM_OK;
}

deem_result deem_trace_stop(deem_reasoner *reasoner) {
    deem_result result = deem_require_idle(reasoner, __func__);
    deem_recorder *recorder = result == DEEM_OK ? trace_recorder_of(reasoner) : NULL;
    if (!recorder) {
        return result;
    }
    trace_close(recorder, true);
    if (recorder->error == DEEM_ERROR_DATA) {
        result = deem_fail(reasoner, DEEM_ERROR_DATA,
                           "%s: \"%s\" is cut off, since it could not be written: %s", __func__,
                           deem_text_string(&recorder->path), strerror(recorder->file_errno));
    } else if (recorder->error != DEEM_OK) {
        result = deem_fail(reasoner, recorder->error,
                           "%s: memory ran short, so parts of the trace are missing", __func__);
    }
    trace_free(recorder);
    return result;
}
