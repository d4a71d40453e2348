#include "sketch.h"
#include <stdarg.h>
#include <stdio.h>

const sketch_leaf sketch_leaves[SKETCH_LEAVES] = {
    {"ask", true, false, 0},   {"poke", true, false, 0},  {"bare", false, true, 0},
    {"none", false, false, 0}, {"byte", false, false, 1}, {"word", false, false, 8},
    {"wide", false, false, 21}};

const char *const sketch_tree_names[SKETCH_TREES] = {"t0", "t1", "t2", "t3"};

/* By deem_element, from DEEM_NODE_DO. */
static const char *const kind_names[] = {
    "do",       "check",     "wait",  "sequence", "selector", "parallel",
    "together", "ping_pong", "if",    "not",      "repeat",   "retry",
    "timeout",  "cooldown",  "force", "random",   "set",      "decide"};

static const char *const profile_names[SKETCH_TREES] = {NULL, "q1", "q2", "q3"};
static const char *const ending_names[] = {"success", "failure", "either"};

static int between(random_source *random, int least, int most) {
    return least + (int)random_below(random, (size_t)(most - least) + 1);
}

static bool is_list(deem_node_kind kind) {
    return (kind >= DEEM_NODE_SEQUENCE && kind <= DEEM_NODE_PING_PONG) || kind == DEEM_NODE_RANDOM;
}

static deem_node_kind draw_kind(random_source *random, bool may_branch, int tree) {
    static const deem_node_kind childless[] = {DEEM_NODE_CHECK, DEEM_NODE_WAIT, DEEM_NODE_WAIT,
                                               DEEM_NODE_SET};
    if (tree > 0 && random_chance(random, 0.08)) {
        return DEEM_NODE_DECIDE;
    }
    if (!may_branch) {
        return random_chance(random, 0.7) ? DEEM_NODE_DO
                                          : childless[random_below(random, COUNT_OF(childless))];
    }
    int last = random_chance(random, 0.35) ? DEEM_NODE_SELECTOR : DEEM_NODE_RANDOM;
    return (deem_node_kind)between(random, DEEM_NODE_SEQUENCE, last);
}

static void draw_keys(sketch_node *node, random_source *random, int tree, bool may_branch) {
    node->child_count =
        is_list(node->kind) ? between(random, 1, SKETCH_MAX_CHILDREN) : node->kind >= DEEM_NODE_NOT;
    node->seconds = -1;
    switch (node->kind) {
    case DEEM_NODE_DO:
        node->tag = random_chance(random, 0.3) ? node->id + 1 : 0;
        node->counts = !node->tag && random_chance(random, 0.2);
        if (tree > 0 && random_chance(random, 0.12)) {
            node->tree = between(random, 0, tree - 1);
        } else {
            node->leaf = &sketch_leaves[random_below(random, SKETCH_LEAVES)];
        }
        break;
    case DEEM_NODE_SEQUENCE:
    case DEEM_NODE_SELECTOR:
        node->child_count *= random_chance(random, 0.95);
        node->reactive = random_chance(random, 0.6);
        node->stop_first = node->reactive && random_chance(random, 0.5);
        node->memory =
            !node->reactive && node->kind == DEEM_NODE_SEQUENCE && random_chance(random, 0.5);
        break;
    case DEEM_NODE_PARALLEL:
        node->succeed = between(random, 1, node->child_count);
        node->fail = between(random, 1, node->child_count);
        break;
    case DEEM_NODE_IF:
        node->child_count = between(random, 2, 3);
        break;
    case DEEM_NODE_REPEAT:
    case DEEM_NODE_RETRY:
        node->times = between(random, 0, 3);
        break;
    case DEEM_NODE_WAIT:
    case DEEM_NODE_TIMEOUT:
    case DEEM_NODE_COOLDOWN:
        node->seconds = between(random, 0, node->kind == DEEM_NODE_WAIT ? 3 : 5);
        node->counts = random_chance(random, 0.3);
        node->carry = node->kind == DEEM_NODE_WAIT && random_chance(random, 0.6);
        node->after = (deem_ending)random_below(random, COUNT_OF(ending_names));
        break;
    case DEEM_NODE_FORCE:
        node->forces_success = random_chance(random, 0.5);
        break;
    case DEEM_NODE_SET:
        node->child_count = 0;
        node->counts = random_chance(random, 0.5);
        break;
    case DEEM_NODE_DECIDE:
        node->child_count = may_branch && random_chance(random, 0.5);
        node->reactive = random_chance(random, 0.5);
        node->tree = tree;
        break;
    case DEEM_NODE_RANDOM:
    case DEEM_NODE_CHECK:
    case DEEM_NODE_TOGETHER:
    case DEEM_NODE_PING_PONG:
    case DEEM_NODE_NOT:
        break;
    }
}

static const sketch_node *draw_node(sketch *trees, random_source *random, int tree, int depth) {
    /* Leaves room for the children that the nodes above have yet to draw. */
    bool has_room = trees->node_count < (tree + 1) * (SKETCH_MAX_NODES / SKETCH_TREES) - 20;
    bool may_branch = has_room && depth < 5 && random_chance(random, 0.97 - 0.12 * depth);
    REQUIRE(trees->node_count < SKETCH_MAX_NODES);
    sketch_node *node = &trees->nodes[trees->node_count];
    *node = (sketch_node){.kind = draw_kind(random, may_branch, tree), .id = trees->node_count};
    trees->node_count++;
    draw_keys(node, random, tree, may_branch);
    for (int i = 0; i < node->child_count; i++) {
        node->children[i] = draw_node(trees, random, tree, depth + 1);
    }
    return node;
}

void sketch_draw(sketch *trees, random_source *random) {
    trees->node_count = 0;
    for (int tree = 0; tree < SKETCH_TREES; tree++) {
        trees->roots[tree] = draw_node(trees, random, tree, 0);
    }
}

/* What the node names, or NULL. */
static const char *subject_of(const sketch_node *node) {
    if (node->kind == DEEM_NODE_DO) {
        return node->leaf ? node->leaf->name : sketch_tree_names[node->tree];
    }
    if (node->kind == DEEM_NODE_DECIDE) {
        return profile_names[node->tree];
    }
    if (node->kind == DEEM_NODE_SET) {
        return "agent.count";
    }
    return node->kind == DEEM_NODE_CHECK ? "agent.flag" : NULL;
}

#define BOUND_TAG "= 1000 + agent.count"
#define NEXT_COUNT "= mod(agent.count + 1, 4)"
#define COUNTED_SECONDS "= agent.count"
#define CHILD_WEIGHT "= agent.count == %d"
#define OPTION_GATE "= mod(agent.count, %d) == %d"

typedef struct json_text {
    size_t length;
    char text[SKETCH_MAX_NODES * 256];
} json_text;

static void DEEM_PRINTF(2, 3) put(json_text *json, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t room = sizeof json->text - json->length;
    json->length += (size_t)vsnprintf(json->text + json->length, room, format, arguments);
    va_end(arguments);
    REQUIRE(json->length < sizeof json->text);
}

static void put_seconds(json_text *json, const sketch_node *node) {
    if (node->counts) {
        put(json, "'%s'", COUNTED_SECONDS);
    } else {
        put(json, "%d", node->seconds);
    }
}

static void put_values(json_text *json, const sketch_node *node) {
    if (node->tag) {
        put(json, "'args': {'tag': %d}, ", node->tag);
    } else if (node->kind == DEEM_NODE_DO && node->counts) {
        put(json, "'bind': {'tag': '%s'}, ", BOUND_TAG);
    } else if (node->kind == DEEM_NODE_SET) {
        put(json, "'to': %s, ", node->counts ? "'" NEXT_COUNT "'" : "0");
    }
    for (int i = 0; node->kind == DEEM_NODE_RANDOM && i < node->child_count; i++) {
        put(json, "%s'" CHILD_WEIGHT "'%s, ", i == 0 ? "'weights': [" : "", i,
            i + 1 == node->child_count ? "]" : "");
    }
}

static void put_keys(json_text *json, const sketch_node *node) {
    put_values(json, node);
    put(json, "%s%s%s%s", node->reactive ? "'reactive': true, " : "",
        node->stop_first ? "'stop_first': true, " : "", node->memory ? "'memory': true, " : "",
        node->carry ? "'carry': true, " : "");
    if (node->kind == DEEM_NODE_COOLDOWN) {
        put(json, "'after': '%s', ", ending_names[node->after]);
    }
    if (node->succeed) {
        put(json, "'succeed': %d, 'fail': %d, ", node->succeed, node->fail);
    }
    if (node->kind == DEEM_NODE_FORCE) {
        put(json, "'result': '%s', ", node->forces_success ? "success" : "failure");
    }
    if (node->times) {
        put(json, "'times': %d, ", node->times);
    }
    if (node->seconds >= 0 && node->kind != DEEM_NODE_WAIT) {
        put(json, "'seconds': ");
        put_seconds(json, node);
        put(json, ", ");
    }
}

static void put_node(json_text *json, const sketch_node *node) {
    static const char *const branches[] = {"", ", 'then': ", ", 'else': "};
    put(json, "{'name': '%d', ", node->id);
    put_keys(json, node);
    put(json, "'%s': %s", kind_names[node->kind - DEEM_NODE_DO], is_list(node->kind) ? "[" : "");
    if (subject_of(node)) {
        put(json, "'%s'", subject_of(node));
    } else if (node->kind == DEEM_NODE_WAIT) {
        put_seconds(json, node);
    }
    for (int i = 0; i < node->child_count; i++) {
        bool is_branch = node->kind == DEEM_NODE_IF || node->kind == DEEM_NODE_DECIDE;
        put(json, "%s", is_branch ? branches[i + (subject_of(node) != NULL)] : i ? ", " : "");
        put_node(json, node->children[i]);
    }
    put(json, "%s}", is_list(node->kind) ? "]" : "");
}

static void put_inner_profile(json_text *json, int tree) {
    put(json, "'%s': {'interval': %d, 'options': [", profile_names[tree], SKETCH_INTERVAL);
    for (int i = 0; i < tree; i++) {
        put(json,
            "{'name': '%d', 'blueprint': 'job', 'behavior': 't%d', 'failure_cooldown': 0,"
            " 'claim': 'c', 'keep_claim': %s, 'require': [{'input': '" OPTION_GATE "'}]},",
            SKETCH_OPTION_ID + i, i, i % 2 ? "true" : "false", tree + 1, i);
    }
    put(json, "]},");
}

void sketch_load_json(const sketch *trees, deem_reasoner *ai) {
    json_text json;
    json.length = 0;
    put(&json, "{'trees': {");
    for (int tree = 0; tree < SKETCH_TREES; tree++) {
        put(&json, "%s'%s': ", tree ? ", " : "", sketch_tree_names[tree]);
        put_node(&json, trees->roots[tree]);
    }
    put(&json, "}, 'claims': {'c': %d}, 'profiles': {", SKETCH_CLAIM_AGENTS);
    for (int tree = 1; tree < SKETCH_TREES; tree++) {
        put_inner_profile(&json, tree);
    }
    put(&json, "}}");
    REQUIRE_OK(ai, try_load_json(ai, "sketch", json.text));
}

static void describe_values(deem_source *source, const sketch_node *node) {
    if (node->tag) {
        deem_source_begin(source, DEEM_ELEMENT_ARGS, NULL);
        deem_source_set_number(source, "tag", node->tag);
        deem_source_end(source);
    } else if (node->kind == DEEM_NODE_DO && node->counts) {
        deem_source_begin(source, DEEM_ELEMENT_BIND, NULL);
        deem_source_set_string(source, "tag", BOUND_TAG);
        deem_source_end(source);
    } else if (node->kind == DEEM_NODE_SET && node->counts) {
        deem_source_set_string(source, "to", NEXT_COUNT);
    } else if (node->kind == DEEM_NODE_SET) {
        deem_source_set_number(source, "to", 0);
    }
    for (int i = 0; node->kind == DEEM_NODE_RANDOM && i < node->child_count; i++) {
        char weight[32];
        snprintf(weight, sizeof weight, CHILD_WEIGHT, i);
        deem_source_begin(source, DEEM_ELEMENT_WEIGHT, NULL);
        deem_source_set_string(source, "weight", weight);
        deem_source_end(source);
    }
}

static void describe_flag(deem_source *source, const char *key, bool value) {
    if (value) {
        deem_source_set_bool(source, key, true);
    }
}

static void describe_keys(deem_source *source, const sketch_node *node) {
    describe_values(source, node);
    describe_flag(source, "reactive", node->reactive);
    describe_flag(source, "stop_first", node->stop_first);
    describe_flag(source, "memory", node->memory);
    describe_flag(source, "carry", node->carry);
    if (node->kind == DEEM_NODE_COOLDOWN) {
        deem_source_set_string(source, "after", ending_names[node->after]);
    }
    if (node->succeed) {
        deem_source_set_number(source, "succeed", node->succeed);
        deem_source_set_number(source, "fail", node->fail);
    }
    if (node->kind == DEEM_NODE_FORCE) {
        deem_source_set_string(source, "result", node->forces_success ? "success" : "failure");
    }
    if (node->times) {
        deem_source_set_number(source, "times", node->times);
    }
    if (node->seconds >= 0 && node->counts) {
        deem_source_set_string(source, "seconds", COUNTED_SECONDS);
    } else if (node->seconds >= 0) {
        deem_source_set_number(source, "seconds", node->seconds);
    }
}

static void describe_node(deem_source *source, const sketch_node *node) {
    char name[16];
    snprintf(name, sizeof name, "%d", node->id);
    deem_source_begin(source, (deem_element)node->kind, subject_of(node) ? subject_of(node) : name);
    if (subject_of(node)) {
        deem_source_set_string(source, "name", name);
    }
    describe_keys(source, node);
    for (int i = 0; i < node->child_count; i++) {
        describe_node(source, node->children[i]);
    }
    deem_source_end(source);
}

static void describe_inner_profile(deem_source *source, int tree) {
    deem_source_begin(source, DEEM_ELEMENT_PROFILE, profile_names[tree]);
    deem_source_set_number(source, "interval", SKETCH_INTERVAL);
    for (int i = 0; i < tree; i++) {
        char text[64];
        snprintf(text, sizeof text, "%d", SKETCH_OPTION_ID + i);
        deem_source_begin(source, DEEM_ELEMENT_OPTION, text);
        deem_source_set_string(source, "blueprint", "job");
        deem_source_set_string(source, "behavior", sketch_tree_names[i]);
        deem_source_set_number(source, "failure_cooldown", 0);
        deem_source_set_string(source, "claim", "c");
        deem_source_set_bool(source, "keep_claim", i % 2);
        snprintf(text, sizeof text, OPTION_GATE, tree + 1, i);
        deem_source_add(source, DEEM_ELEMENT_GATE, text);
        deem_source_end(source);
    }
    deem_source_end(source);
}

void sketch_load_source(const sketch *trees, deem_reasoner *ai) {
    deem_source *source = deem_source_create(ai, "sketch");
    for (int tree = 0; tree < SKETCH_TREES; tree++) {
        deem_source_begin(source, DEEM_ELEMENT_TREE, sketch_tree_names[tree]);
        describe_node(source, trees->roots[tree]);
        deem_source_end(source);
    }
    deem_source_begin(source, DEEM_ELEMENT_CLAIM, "c");
    deem_source_set_number(source, "agents", SKETCH_CLAIM_AGENTS);
    deem_source_end(source);
    for (int tree = 1; tree < SKETCH_TREES; tree++) {
        describe_inner_profile(source, tree);
    }
    REQUIRE_OK(ai, deem_load_source(ai, source));
}

void sketch_add_leaves(deem_reasoner *ai, sketch_callbacks callbacks) {
    for (const sketch_leaf *leaf = sketch_leaves; leaf < sketch_leaves + SKETCH_LEAVES; leaf++) {
        deem_instant instant = {DEEM_SIZE(deem_instant), .name = leaf->name, .user = (void *)leaf,
                                .run = callbacks.run};
        deem_action action = {DEEM_SIZE(deem_action), .name = leaf->name, .user = (void *)leaf,
                              .update = callbacks.update, .state_size = leaf->state_size};
        if (!leaf->bare) {
            action.start = callbacks.start;
            action.finish = callbacks.finish;
        }
        REQUIRE_OK(ai,
                   leaf->instant ? deem_add_instant(ai, &instant) : deem_add_action(ai, &action));
    }
}

void sketch_load_profile(deem_reasoner *ai) {
    json_text json;
    json.length = 0;
    put(&json, "{'profiles': {'p': {'options': [");
    for (int tree = 0; tree < SKETCH_TREES; tree++) {
        put(&json,
            "{'name': 'o%d', 'blueprint': 'job', 'behavior': 't%d', 'failure_cooldown': 0,"
            " 'resume': %d,"
            " 'require': [{'input': 'agent.pick', 'at_least': %d, 'at_most': %d, 'default': 3}]},",
            tree, tree, tree ? 10000 : 0, tree, tree);
    }
    put(&json, "]}}}");
    REQUIRE_OK(ai, try_load_json(ai, "profile", json.text));
}

void sketch_set_inputs(deem_reasoner *ai, deem_agent agent, int pick, bool flag, int count) {
    deem_blackboard *board = deem_agent_blackboard(ai, agent);
    REQUIRE(deem_blackboard_set_int(board, deem_key_of("pick"), pick) == DEEM_OK);
    REQUIRE(deem_blackboard_set_bool(board, deem_key_of("flag"), flag) == DEEM_OK);
    REQUIRE(deem_blackboard_set_int(board, deem_key_of("count"), count) == DEEM_OK);
}
