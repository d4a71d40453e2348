/* Hearing what act does, and writing the lines that tell of instances and leaves. */
#include "trace/recorder.h"

static bool records_agent(const deem_recorder *recorder, const deem_agent_state *agent) {
    return deem_recorder_writes(recorder) && deem_recorder_follows(recorder, agent);
}

void deem_record_identity(deem_recorder *recorder, const char *key, const deem_instance *instance) {
    deem_text *line = &recorder->line;
    deem_text *label = &recorder->explanation.text;
    const deem_option *option = instance->option;
    uint64_t id = instance->context_id;
    deem_text_clear(label);
    deem_json_open(line, key, '[');
    if (option) {
        const char *name = deem_context_name(&recorder->reasoner->config, option, id);
        deem_label_write(label, option->name, id, name);
        deem_line_add_name(line, NULL, option->name, option->hash);
    } else {
        deem_text_add(label, instance->tree->name ? instance->tree->name : "order");
        deem_json_add_string(line, NULL, NULL);
    }
    deem_line_add_id(line, NULL, id);
    deem_json_add_string(line, NULL, deem_text_string(label));
    deem_json_close(line, ']');
    line->failed = line->failed || label->failed;
}

static void events_add_reason(deem_text *line, deem_reason reason) {
    static const char *const words[] = {
        [DEEM_REASON_SUCCESS] = "success",         [DEEM_REASON_FAILURE] = "failure",
        [DEEM_REASON_INTERRUPTED] = "interrupted", [DEEM_REASON_ILLEGAL] = "illegal",
        [DEEM_REASON_SUSPENDED] = "suspended",
    };
    deem_json_add_string(line, "reason", words[reason]);
}

/* `inner` holds the instance, or is NULL for one of the agent's own. */
static deem_text *begin_instance_line(deem_recorder *recorder, const char *type,
                                      const deem_agent_state *agent, const deem_inner *inner,
                                      const deem_instance *instance) {
    deem_text *line = deem_recorder_begin(recorder, type, agent);
    deem_record_identity(recorder, "instance", instance);
    if (inner) {
        deem_record_inner_path(recorder, inner);
    }
    return line;
}

/* A line that says which tree the agent's next paths are in. */
static void record_running(deem_recorder *recorder, const char *type, const deem_agent_state *agent,
                           const deem_inner *inner, const deem_instance *instance) {
    deem_text *line = begin_instance_line(recorder, type, agent, inner, instance);
    const deem_profile *profile = inner ? inner->decider.profile : agent->decider.profile;
    if (instance->option && profile) {
        deem_line_add_name(line, "profile", profile->name, profile->hash);
    }
    if (instance->tree->name) {
        deem_json_add_string(line, "behavior", instance->tree->name);
    }
    deem_recorder_forget_nodes(recorder, agent);
    deem_recorder_send(recorder);
}

static void record_running_inners(deem_recorder *recorder, const deem_agent_state *agent,
                                  const deem_instance *top) {
    for (const deem_inner *each = NULL;
         top->holds && (each = deem_next_inner(top, each)) != NULL;) {
        if (each->decider.running) {
            record_running(recorder, "inner_running", agent, each, each->decider.running);
        }
    }
}

/* Instances outlast both ends of a trace, and this lets a reader time them all the same. */
static void record_if_running(deem_recorder *recorder, const deem_agent_state *agent) {
    if (agent->decider.running && records_agent(recorder, agent)) {
        record_running(recorder, "running", agent, NULL, agent->decider.running);
        record_running_inners(recorder, agent, agent->decider.running);
    }
}

void deem_record_all_running(deem_recorder *recorder) {
    const deem_agents *agents = &recorder->reasoner->agents;
    for (uint32_t index = 0; index < agents->slot_count; index++) {
        const deem_agent_slot *slot = deem_agents_at(agents, index);
        if (deem_slot_is_alive(slot)) {
            record_if_running(recorder, &slot->agent);
        }
    }
}

static void record_instance_event(deem_recorder *recorder, const deem_run *run,
                                  const deem_instance *instance, deem_instance_event event,
                                  deem_reason reason) {
    const deem_agent_state *agent = run->agent;
    const deem_inner *inner = run->inner;
    switch (event) {
    case DEEM_INSTANCE_STARTED:
        record_running(recorder, inner ? "inner_start" : "start", agent, inner, instance);
        break;
    case DEEM_INSTANCE_RESUMED:
        record_running(recorder, "resume", agent, NULL, instance);
        record_running_inners(recorder, agent, instance);
        break;
    case DEEM_INSTANCE_SUSPENDED:
        begin_instance_line(recorder, "suspend", agent, NULL, instance);
        deem_recorder_send(recorder);
        break;
    case DEEM_INSTANCE_ENDED:
        events_add_reason(
            begin_instance_line(recorder, inner ? "inner_end" : "end", agent, inner, instance),
            reason);
        deem_recorder_send(recorder);
        break;
    }
}

static void trace_on_instance(const deem_run *run, const deem_instance *instance,
                              deem_instance_event event, deem_reason reason) {
    deem_recorder *recorder = deem_recorder_of(deem_run_reasoner(run));
    const deem_trace *hooks = &recorder->hooks;
    deem_agent agent = run->agent->handle;
    if (!deem_recorder_follows(recorder, run->agent)) {
        return;
    }
    if (deem_recorder_writes(recorder)) {
        record_instance_event(recorder, run, instance, event, reason);
    }
    deem_activity activity;
    deem_describe_activity(run->agent, instance, &activity);
    if (run->inner) {
        const deem_profile *profile = run->inner->decider.profile;
        activity.profile = profile ? profile->name : NULL;
    }
    if (event == DEEM_INSTANCE_STARTED && run->inner && hooks->on_inner_start) {
        DEEM_CALL_GAME(hooks->on_inner_start(hooks->user, agent, &activity));
    } else if (event == DEEM_INSTANCE_ENDED && run->inner && hooks->on_inner_end) {
        DEEM_CALL_GAME(hooks->on_inner_end(hooks->user, agent, &activity, reason));
    } else if (event == DEEM_INSTANCE_ENDED && !run->inner && hooks->on_end) {
        DEEM_CALL_GAME(hooks->on_end(hooks->user, agent, &activity, reason));
    }
}

static void trace_on_leaf(const deem_run *run, deem_leaf_event event, const deem_node *node,
                          deem_reason reason) {
    deem_reasoner *reasoner = run->frame.call.reasoner;
    deem_recorder *recorder = deem_recorder_of(reasoner);
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    if (records_agent(recorder, run->agent)) {
        bool finished = event == DEEM_LEAF_FINISHED;
        deem_text *line =
            deem_recorder_begin(recorder, finished ? "leaf_finish" : "leaf_start", run->agent);
        deem_json_add_string(line, "leaf", node->leaf->action.name);
        if (finished) {
            events_add_reason(line, reason);
        }
        deem_recorder_send(recorder);
    }
    deem_enter_phase(reasoner, before);
}

static void trace_on_check(deem_run *run, const deem_node *node, float raw, bool passed) {
    deem_reasoner *reasoner = deem_run_reasoner(run);
    deem_recorder *recorder = deem_recorder_of(reasoner);
    const deem_trace *hooks = &recorder->hooks;
    const char *input = node->check.operand.input->text;
    float value = deem_operand_apply(&node->check.operand, raw);
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    bool follows = deem_recorder_follows(recorder, run->agent);
    if (follows && deem_recorder_writes(recorder)) {
        deem_record_check(recorder, run, node, value, passed);
    }
    if (follows && hooks->on_check) {
        DEEM_CALL_GAME(hooks->on_check(hooks->user, run->agent->handle, input, value, passed));
    }
    deem_enter_phase(reasoner, before);
}

static void trace_on_act(deem_reasoner *reasoner, const deem_agent_state *agent,
                         deem_status status) {
    deem_recorder *recorder = deem_recorder_of(reasoner);
    if (!deem_recorder_follows(recorder, agent)) {
        return;
    }
    if (status == DEEM_RUNNING && deem_recorder_writes(recorder)) {
        deem_record_paths(recorder, agent);
    }
    if (recorder->hooks.on_act) {
        deem_activity activity = {DEEM_SIZE(deem_activity)};
        deem_describe_activity(agent, agent->decider.running, &activity);
        DEEM_CALL_GAME(
            recorder->hooks.on_act(recorder->hooks.user, agent->handle, &activity, status));
    }
}

static void trace_on_think(deem_reasoner *reasoner) {
    deem_recorder *recorder = deem_recorder_of(reasoner);
    if (deem_recorder_writes(recorder)) {
        deem_recorder_pass_time(recorder);
    }
}

static void trace_on_load(deem_reasoner *reasoner) {
    deem_recorder *recorder = deem_recorder_of(reasoner);
    deem_map_clear(&recorder->described);
    deem_map_clear(&recorder->checks);
    if (deem_recorder_writes(recorder)) {
        /* A withheld decision fits only the lines that describe the old model's profiles. */
        const deem_agent_state *agent = NULL;
        for (size_t index = 0; (agent = deem_agents_next(&reasoner->agents, &index)) != NULL;) {
            deem_record_withheld(recorder, agent);
            deem_recorder_forget_nodes(recorder, agent);
        }
        deem_recorder_begin(recorder, "load", NULL);
        deem_record_model(recorder);
        deem_recorder_send(recorder);
    }
}

static void trace_on_restore(deem_reasoner *reasoner, const deem_agent_state *arrived) {
    deem_recorder *recorder = deem_recorder_of(reasoner);
    if (arrived) {
        record_if_running(recorder, arrived);
    } else if (deem_recorder_writes(recorder)) {
        deem_recorder_forget_agents(recorder);
        deem_recorder_begin(recorder, "restore", NULL);
        deem_recorder_send(recorder);
        deem_record_all_running(recorder);
    }
}

void deem_recorder_watch(deem_reasoner *reasoner, const deem_recorder *recorder) {
    static const deem_watcher watcher = {.on_think = trace_on_think,
                                         .on_instance = trace_on_instance,
                                         .on_tree_ticked = trace_on_act,
                                         .on_query = deem_record_query,
                                         .on_load = trace_on_load,
                                         .on_restore = trace_on_restore};
    reasoner->watcher = recorder ? &watcher : NULL;
    reasoner->run.on_leaf = recorder && deem_recorder_writes(recorder) ? trace_on_leaf : NULL;
    reasoner->run.on_check = recorder ? trace_on_check : NULL;
}
