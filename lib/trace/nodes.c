/* The lines that point into a tree. A path is the index of each child on the way down from the root
   of the agent's own instance. Child 0 of a `decide` node is the root of its inner instance. */
#include "base/hash.h"
#include "trace/recorder.h"

void deem_recorder_forget_nodes(deem_recorder *recorder, const deem_agent_state *agent) {
    deem_traced_agent *traced = deem_traced_agent_of(recorder, agent);
    if (traced) {
        traced->paths = 0;
        traced->starts++;
    }
}

/* --- The path to one node --- */

/* Adds the indexes from `from` down to the first place where `target` is used. False, with the line
   as it was, if there is no such place. */
static bool add_path_down(deem_text *line, const deem_node *from, const deem_node *target) {
    bool is_do = from->kind == DEEM_NODE_DO;
    uint32_t count = is_do ? from->tree != NULL : from->child_count;
    const deem_node *child = is_do && from->tree ? from->tree->nodes : from + 1;
    size_t start = line->length;
    /* The `then` of a `decide` node is run by the inner instance, not by this one. */
    for (uint32_t i = 0; from != target && from->kind != DEEM_NODE_DECIDE && i < count; i++) {
        deem_json_add_count(line, NULL, i);
        if (add_path_down(line, child, target)) {
            return true;
        }
        deem_text_cut(line, start);
        child += child->span;
    }
    return from == target;
}

/* `inner` holds the instance, or is NULL. */
static void add_path_to_node(deem_text *line, const deem_inner *inner,
                             const deem_instance *instance, const deem_node *node) {
    if (inner) {
        add_path_to_node(line, inner->above, inner->outer, inner->node);
        deem_json_add_count(line, NULL, 0);
    }
    add_path_down(line, instance->tree->nodes, node);
}

void deem_record_inner_path(deem_recorder *recorder, const deem_inner *inner) {
    deem_json_open(&recorder->line, "path", '[');
    add_path_to_node(&recorder->line, inner->above, inner->outer, inner->node);
    deem_json_close(&recorder->line, ']');
}

void deem_record_check(deem_recorder *recorder, const deem_run *run, const deem_node *node,
                       float value, bool passed) {
    const deem_traced_agent *traced = deem_traced_agent_of(recorder, run->agent);
    deem_map_value *last = deem_map_insert(&recorder->checks, &recorder->reasoner->allocator,
                                           (uintptr_t)node, deem_handle_slot(run->agent->handle));
    size_t now = traced ? (traced->starts + 1) * 2 + passed : 0;
    if (traced && last && last->count == now) {
        return;
    }
    deem_text *line = deem_recorder_begin(recorder, "check", run->agent);
    deem_json_open(line, "path", '[');
    add_path_to_node(line, run->inner, run->instance, node);
    deem_json_close(line, ']');
    deem_json_add_string(line, "input", node->check.operand.input->text);
    deem_line_add_float(line, "raw", value);
    deem_json_add_bool(line, "passed", passed);
    if (deem_recorder_send(recorder) && last) {
        last->count = now;
    }
}

/* --- The paths to all that is running --- */

/* The walk through one instance. Its `decide` nodes are met in the order of its inners. */
typedef struct paths_walk {
    deem_text *line; /* NULL only to hash */
    uint64_t hash;
    const deem_inner *next_inner;
    const struct paths_walk *above; /* the walk that has come to this one's `decide` node */
    const deem_node *const *path;
    size_t length;
} paths_walk;

static uint64_t add_walked_path(const paths_walk *walk, uint64_t hash) {
    hash = deem_hash_add(walk->above ? add_walked_path(walk->above, hash) : hash, walk->length);
    for (size_t depth = walk->above ? 0 : 1; depth < walk->length; depth++) {
        uint32_t index = deem_path_index(walk->path, depth);
        hash = deem_hash_add(hash, index);
        if (walk->line) {
            deem_json_add_count(walk->line, NULL, index);
        }
    }
    return hash;
}

static uint64_t walk_traced_paths(deem_instance *instance, paths_walk walk);

static void visit_running_path(void *user, const deem_node *const *path, size_t length) {
    paths_walk *walk = user;
    const deem_inner *inner = walk->next_inner;
    walk->path = path;
    walk->length = length;
    if (inner && inner->node == path[length - 1]) {
        walk->next_inner = inner->next;
        if (inner->decider.running) {
            walk->hash = walk_traced_paths(inner->decider.running,
                                           (paths_walk){walk->line, walk->hash, .above = walk});
            return;
        }
    }
    if (walk->line) {
        deem_json_open(walk->line, NULL, '[');
    }
    walk->hash = add_walked_path(walk, walk->hash);
    if (walk->line) {
        deem_json_close(walk->line, ']');
    }
}

/* Returns the walk's hash, with the instance's paths added. */
static uint64_t walk_traced_paths(deem_instance *instance, paths_walk walk) {
    walk.next_inner = deem_first_inner(instance);
    deem_executor_visit(instance->tree, deem_instance_state(instance), visit_running_path, &walk);
    return walk.hash;
}

void deem_record_paths(deem_recorder *recorder, const deem_agent_state *agent) {
    deem_traced_agent *traced = deem_traced_agent_of(recorder, agent);
    uint64_t hash = walk_traced_paths(agent->decider.running, (paths_walk){.hash = 1});
    if (traced && traced->paths == hash) {
        return;
    }
    deem_text *line = deem_recorder_begin(recorder, "paths", agent);
    deem_json_open(line, "paths", '[');
    walk_traced_paths(agent->decider.running, (paths_walk){.line = line});
    deem_json_close(line, ']');
    if (deem_recorder_send(recorder) && traced) {
        traced->paths = hash;
    }
}
