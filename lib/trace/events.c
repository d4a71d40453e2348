/* Hearing what act does, and writing the lines that tell of instances and their trees. */
#include "base/hash.h"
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

/* A line that says which tree the agent's next paths are in. */
static void record_running(deem_recorder *recorder, const char *type, const deem_agent_state *agent,
                           const deem_instance *instance) {
    deem_text *line = deem_recorder_begin(recorder, type, agent);
    const deem_profile *profile = agent->decider.profile;
    deem_record_identity(recorder, "instance", instance);
    if (instance->option && profile) {
        deem_line_add_name(line, "profile", profile->name, profile->hash);
    }
    if (instance->tree->name) {
        deem_json_add_string(line, "behavior", instance->tree->name);
    }
    uint32_t slot = deem_handle_slot(agent->handle);
    if (slot < recorder->paths.count) {
        ((uint64_t *)recorder->paths.items)[slot] = 0;
    }
    deem_recorder_send(recorder);
}

/* Instances outlast both ends of a trace, and this lets a reader time them all the same. */
static void record_if_running(deem_recorder *recorder, const deem_agent_state *agent) {
    if (agent->decider.running && records_agent(recorder, agent)) {
        record_running(recorder, "running", agent, agent->decider.running);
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

static void trace_on_instance(deem_reasoner *reasoner, const deem_agent_state *agent,
                              const deem_instance *instance, deem_instance_event event,
                              deem_reason reason) {
    deem_recorder *recorder = deem_recorder_of(reasoner);
    if (!deem_recorder_follows(recorder, agent)) {
        return;
    }
    bool ended = event == DEEM_INSTANCE_ENDED;
    if (deem_recorder_writes(recorder) && (ended || event == DEEM_INSTANCE_SUSPENDED)) {
        deem_text *line = deem_recorder_begin(recorder, ended ? "end" : "suspend", agent);
        deem_record_identity(recorder, "instance", instance);
        if (ended) {
            events_add_reason(line, reason);
        }
        deem_recorder_send(recorder);
    } else if (deem_recorder_writes(recorder)) {
        record_running(recorder, event == DEEM_INSTANCE_STARTED ? "start" : "resume", agent,
                       instance);
    }
    if (ended && recorder->hooks.on_end) {
        deem_activity activity;
        deem_describe_activity(agent, instance, &activity);
        DEEM_CALL_GAME(
            recorder->hooks.on_end(recorder->hooks.user, agent->handle, &activity, reason));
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

static void events_hash_path(void *user, const deem_node *const *path, size_t length) {
    uint64_t *hash = user;
    *hash = deem_hash_add(*hash, length);
    for (size_t depth = 1; depth < length; depth++) {
        *hash = deem_hash_add(*hash, deem_path_index(path, depth));
    }
}

static void events_add_path(void *user, const deem_node *const *path, size_t length) {
    deem_text *line = user;
    deem_json_open(line, NULL, '[');
    for (size_t depth = 1; depth < length; depth++) {
        deem_json_add_count(line, NULL, deem_path_index(path, depth));
    }
    deem_json_close(line, ']');
}

static uint64_t *events_last_paths(deem_recorder *recorder, const deem_agent_state *agent) {
    deem_array *paths = &recorder->paths;
    uint32_t slot = deem_handle_slot(agent->handle);
    while (paths->count <= slot) {
        uint64_t *added = deem_array_push(paths, &recorder->reasoner->allocator, sizeof *added);
        if (!added) {
            return NULL;
        }
        *added = 0;
    }
    return (uint64_t *)paths->items + slot;
}

static void record_paths(deem_recorder *recorder, const deem_agent_state *agent) {
    const deem_tree *tree = agent->decider.running->tree;
    const unsigned char *state = deem_instance_state(agent->decider.running);
    uint64_t *last = events_last_paths(recorder, agent);
    uint64_t hash = 1;
    deem_executor_visit(tree, state, events_hash_path, &hash);
    if (last && *last == hash) {
        return;
    }
    deem_text *line = deem_recorder_begin(recorder, "paths", agent);
    deem_json_open(line, "paths", '[');
    deem_executor_visit(tree, state, events_add_path, line);
    deem_json_close(line, ']');
    if (deem_recorder_send(recorder) && last) {
        *last = hash;
    }
}

static void trace_on_act(deem_reasoner *reasoner, const deem_agent_state *agent,
                         deem_status status) {
    deem_recorder *recorder = deem_recorder_of(reasoner);
    if (!deem_recorder_follows(recorder, agent)) {
        return;
    }
    if (status == DEEM_RUNNING && deem_recorder_writes(recorder)) {
        record_paths(recorder, agent);
    }
    if (recorder->hooks.on_act) {
        deem_activity activity = {DEEM_SIZE(deem_activity)};
        deem_describe_activity(agent, agent->decider.running, &activity);
        DEEM_CALL_GAME(
            recorder->hooks.on_act(recorder->hooks.user, agent->handle, &activity, status));
    }
}

static void trace_on_load(deem_reasoner *reasoner) {
    deem_recorder *recorder = deem_recorder_of(reasoner);
    deem_map_clear(&recorder->described);
    recorder->paths.count = 0;
    if (deem_recorder_writes(recorder)) {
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
        deem_recorder_begin(recorder, "restore", NULL);
        deem_recorder_send(recorder);
        deem_record_all_running(recorder);
    }
}

void deem_recorder_watch(deem_reasoner *reasoner, const deem_recorder *recorder) {
    static const deem_watcher watcher = {.on_instance = trace_on_instance,
                                         .on_tree_ticked = trace_on_act,
                                         .on_query = deem_record_query,
                                         .on_load = trace_on_load,
                                         .on_restore = trace_on_restore};
    reasoner->watcher = recorder ? &watcher : NULL;
    reasoner->run.on_leaf = recorder && deem_recorder_writes(recorder) ? trace_on_leaf : NULL;
}
