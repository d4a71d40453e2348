/* Sending a trace's lines, and those that tell of instances and their trees. */
#include "base/hash.h"
#include "explain/explanation.h"
#include "trace/recorder.h"
#include <errno.h>

void deem_recorder_fail(deem_recorder *recorder, deem_result error) {
    if (recorder->error == error || recorder->error == DEEM_ERROR_DATA) {
        return;
    }
    recorder->error = error;
    if (error == DEEM_ERROR_DATA) {
        recorder->file_errno = errno;
        deem_log(recorder->reasoner, "the trace \"%s\" is cut off, since it cannot be written: %s",
                 deem_text_string(&recorder->path), strerror(recorder->file_errno));
    } else {
        deem_log(recorder->reasoner, "memory ran short, so parts of the trace are missing");
    }
}

deem_text *deem_recorder_begin(deem_recorder *recorder, const char *type,
                               const deem_agent_state *agent) {
    deem_text *line = &recorder->line;
    deem_text_clear(line);
    deem_json_open(line, NULL, '{');
    deem_json_add_string(line, "type", type);
    deem_json_add_count(line, "tick", recorder->reasoner->ticks);
    if (agent) {
        deem_line_add_id(line, "agent", agent->handle.id);
        deem_line_add_time(line, "clock", agent->clock);
    }
    return line;
}

void deem_recorder_output(deem_recorder *recorder) {
    const deem_text *line = &recorder->line;
    if (recorder->file && fwrite(line->bytes, 1, line->length, recorder->file) != line->length) {
        deem_recorder_fail(recorder, DEEM_ERROR_DATA);
        fclose(recorder->file);
        recorder->file = NULL;
    }
    if (recorder->hooks.write) {
        recorder->hooks.write(recorder->hooks.user, line->bytes, line->length);
    }
}

bool deem_recorder_send(deem_recorder *recorder) {
    deem_text_add(&recorder->line, "}\n");
    if (recorder->line.failed) {
        deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
        return false;
    }
    deem_recorder_output(recorder);
    return true;
}

void deem_record_identity(deem_recorder *recorder, const deem_instance *instance) {
    deem_text *line = &recorder->line;
    deem_text *label = &recorder->explanation.text;
    const deem_option *option = instance->option;
    uint64_t id = instance->context_id;
    deem_text_clear(label);
    deem_json_open(line, NULL, '[');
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

static deem_text *events_begin_instance(deem_recorder *recorder, const char *type,
                                        const deem_agent_state *agent,
                                        const deem_instance *instance) {
    deem_text *line = deem_recorder_begin(recorder, type, agent);
    deem_json_begin(line, "instance");
    deem_record_identity(recorder, instance);
    return line;
}

/* Says which tree the agent's next paths are in, and has the first of them written. */
static void events_add_tree(deem_recorder *recorder, const deem_agent_state *agent,
                            const deem_instance *instance) {
    deem_text *line = &recorder->line;
    if (instance->option && agent->decider.profile) {
        deem_line_add_name(line, "profile", agent->decider.profile->name,
                           agent->decider.profile->hash);
    }
    if (instance->tree->name) {
        deem_json_add_string(line, "behavior", instance->tree->name);
    }
    uint32_t slot = deem_handle_slot(agent->handle);
    if (slot < recorder->paths.count) {
        ((uint64_t *)recorder->paths.items)[slot] = 0;
    }
}

void deem_record_running(deem_recorder *recorder, const deem_agent_state *agent) {
    events_begin_instance(recorder, "running", agent, agent->decider.running);
    events_add_tree(recorder, agent, agent->decider.running);
    deem_recorder_send(recorder);
}

void deem_record_instance(deem_recorder *recorder, const deem_agent_state *agent,
                          const deem_instance *instance, deem_instance_event event,
                          deem_reason reason) {
    static const char *const types[] = {
        [DEEM_INSTANCE_STARTED] = "start",
        [DEEM_INSTANCE_RESUMED] = "resume",
        [DEEM_INSTANCE_SUSPENDED] = "suspend",
        [DEEM_INSTANCE_ENDED] = "end",
    };
    deem_text *line = events_begin_instance(recorder, types[event], agent, instance);
    if (event == DEEM_INSTANCE_ENDED) {
        events_add_reason(line, reason);
    } else if (event != DEEM_INSTANCE_SUSPENDED) {
        events_add_tree(recorder, agent, instance);
    }
    deem_recorder_send(recorder);
}

void deem_record_leaf(deem_recorder *recorder, const deem_agent_state *agent, deem_leaf_event event,
                      const deem_node *node, deem_reason reason) {
    bool finished = event == DEEM_LEAF_FINISHED;
    deem_text *line = deem_recorder_begin(recorder, finished ? "leaf_finish" : "leaf_start", agent);
    deem_json_add_string(line, "leaf", node->leaf->action.name);
    if (finished) {
        events_add_reason(line, reason);
    }
    deem_recorder_send(recorder);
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

void deem_record_paths(deem_recorder *recorder, const deem_agent_state *agent) {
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
