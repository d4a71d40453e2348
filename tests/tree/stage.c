#include "stage.h"
#include <stdio.h>
#include <string.h>

typedef struct puppet {
    char name[32];
    const char *results;
    size_t turn;
} puppet;

stage_props stage;

static struct {
    puppet puppets[16];
    size_t puppet_count;
    const char *cue;
    void (*effect)(const deem_call *call);
    size_t snapshot_size;
    unsigned char snapshot[4096];
} backstage;

static bool names_instant(const char *name) {
    return name[strlen(name) - 1] == '?';
}

static puppet *find_puppet(const char *name) {
    for (size_t i = 0; i < backstage.puppet_count; i++) {
        if (strcmp(backstage.puppets[i].name, name) == 0) {
            return &backstage.puppets[i];
        }
    }
    REQUIRE(backstage.puppet_count < COUNT_OF(backstage.puppets));
    puppet *added = &backstage.puppets[backstage.puppet_count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    added->results = names_instant(name) ? "S" : "R";
    return added;
}

static void happen(const deem_call *call, const char *sign, const char *name, const char *reason) {
    char event[64];
    snprintf(event, sizeof event, "%s%s%s%s", sign, name, *reason ? " " : "", reason);
    float seen;
    if (stage.watched && deem_call_get_float(call, deem_key_of(stage.watched), &seen) == DEEM_OK) {
        event_log_add(&stage.events, "%s=%g", event, (double)seen);
    } else {
        event_log_add(&stage.events, "%s", event);
    }
    if (backstage.cue && strcmp(backstage.cue, event) == 0) {
        backstage.cue = NULL;
        backstage.effect(call);
    }
}

static void start_puppet(const deem_call *call) {
    const puppet *leaf = call->user;
    happen(call, call->resumed ? "++" : "+", leaf->name, "");
}

static deem_status update_puppet(const deem_call *call) {
    puppet *leaf = call->user;
    happen(call, "", leaf->name, "");
    switch (leaf->results[leaf->turn++ % strlen(leaf->results)]) {
    case 'S':
        return DEEM_SUCCESS;
    case 'F':
        return DEEM_FAILURE;
    case 'R':
        return DEEM_RUNNING;
    default:
        return (deem_status)-7;
    }
}

static bool ask_puppet(const deem_call *call) {
    return update_puppet(call) == DEEM_SUCCESS;
}

static void finish_puppet(const deem_call *call, deem_reason reason) {
    const puppet *leaf = call->user;
    happen(call, "-", leaf->name, reason_name(reason));
}

static void end_order(const deem_call *call, deem_reason reason) {
    happen(call, "", "end", reason_name(reason));
}

static void end_agent(const deem_call *call) {
    happen(call, "", "gone", "");
}

static void list_things(const deem_call *call, deem_contexts *out) {
    (void)call;
    for (size_t id = 1; id < COUNT_OF(stage.things); id++) {
        if (stage.things[id].value != 0) {
            deem_context_set_float(deem_contexts_add(out, id), deem_key_of("v"),
                                   stage.things[id].value);
        }
    }
}

static void happen_to_thing(const deem_call *call, const char *sign, const char *reason) {
    char name[48];
    snprintf(name, sizeof name, "%s%d", ((const puppet *)call->user)->name, (int)call->context_id);
    happen(call, sign, name, reason);
}

static bool produce_thing(const deem_call *call, deem_instance *instance) {
    (void)instance;
    happen_to_thing(call, ">", "");
    return !stage.things[call->context_id].refused;
}

static bool thing_is_legal(const deem_call *call) {
    return !stage.things[call->context_id].illegal;
}

static void end_thing(const deem_call *call, deem_reason reason) {
    happen_to_thing(call, "<", reason_name(reason));
}

static void keep_message(void *user, const char *message) {
    event_log_add(user, "%s", message);
}

static void resolve(void *user, deem_reasoner *ai, deem_name_kind kind, const char *name) {
    (void)user;
    if (kind == DEEM_NAME_BLUEPRINT) {
        deem_blueprint blueprint = {
            DEEM_SIZE(deem_blueprint),         .name = name,
            .user = find_puppet(name),         .produce_contexts = list_things,
            .produce_instance = produce_thing, .is_legal = thing_is_legal,
            .end_instance = end_thing};
        REQUIRE_OK(ai, deem_add_blueprint(ai, &blueprint));
    }
    if (kind != DEEM_NAME_LEAF) {
        return;
    }
    deem_instant instant = {DEEM_SIZE(deem_instant), .name = name, .user = find_puppet(name),
                            .run = ask_puppet};
    deem_action action = {DEEM_SIZE(deem_action),  .name = name,
                          .user = instant.user,    .start = start_puppet,
                          .update = update_puppet, .finish = finish_puppet};
    REQUIRE_OK(ai,
               names_instant(name) ? deem_add_instant(ai, &instant) : deem_add_action(ai, &action));
}

static void set_stage(void) {
    memset(&backstage, 0, sizeof backstage);
    memset(&stage, 0, sizeof stage);
    counting_allocator_init(&stage.memory);
    stage.ai = deem_reasoner_create(&(deem_config){
        DEEM_SIZE(deem_config), .user = &stage.messages, .allocator = &stage.memory.allocator,
        .log = keep_message, .resolve = resolve, .end_order = end_order, .end_agent = end_agent});
    stage.agent = deem_agent_create(stage.ai, NULL, &stage);
    REQUIRE(stage.agent.id != 0);
}

static void strike_stage(void) {
    REQUIRE_MSG(!backstage.cue, "\"%s\" never happened", backstage.cue);
    REQUIRE(deem_reasoner_destroy(stage.ai) == DEEM_OK);
    REQUIRE_NO_LEAKS(&stage.memory);
}

TCase *add_staged_suite(SRunner *runner, const char *name) {
    TCase *tests = add_suite(runner, name);
    tcase_add_checked_fixture(tests, set_stage, strike_stage);
    return tests;
}

void script(const char *leaf, const char *results) {
    puppet *found = find_puppet(leaf);
    found->results = results;
    found->turn = 0;
}

void on_event(const char *event, void (*effect)(const deem_call *call)) {
    backstage.cue = event;
    backstage.effect = effect;
}

void load_tree(const char *node) {
    char model[8192];
    snprintf(model, sizeof model, "{'trees': {'t': %s}}", node);
    LOAD_JSON(stage.ai, model);
}

void run_tree(const char *node) {
    load_tree(node);
    order(stage.agent, "t");
}

void run_as_option(const char *node) {
    load_tree(node);
    const char *profile = "{'profiles': {'p': {'options': ["
                          "  {'name': 't', 'resume': 1000, 'failure_cooldown': 0},"
                          "  {'name': 'other', 'rank': 1,"
                          "   'require': [{'input': 'agent.distracted', 'default': 0}]}]}}}";
    REQUIRE_OK(stage.ai, try_load_json(stage.ai, "profile.json", profile));
    REQUIRE_OK(stage.ai, deem_agent_set_profile(stage.ai, stage.agent, "p"));
}

void distract(bool distracted) {
    set_number("distracted", distracted);
}

void order(deem_agent agent, const char *behavior) {
    deem_behavior found = deem_behavior_find(stage.ai, behavior);
    REQUIRE_OK(stage.ai, deem_agent_order(stage.ai, agent, found, 0, NULL));
}

void set_number(const char *key, float value) {
    deem_blackboard *board = deem_agent_blackboard(stage.ai, stage.agent);
    REQUIRE(deem_blackboard_set_float(board, deem_key_of(key), value) == DEEM_OK);
}

float get_number(const char *key) {
    float value = 0;
    deem_blackboard *board = deem_agent_blackboard(stage.ai, stage.agent);
    REQUIRE(deem_blackboard_get_float(board, deem_key_of(key), &value) == DEEM_OK);
    return value;
}

void save_stage(void) {
    REQUIRE_OK(stage.ai,
               deem_reasoner_save(stage.ai, DEEM_SNAPSHOT_THIS_PROCESS, backstage.snapshot,
                                  sizeof backstage.snapshot, &backstage.snapshot_size));
}

void restore_stage(void) {
    deem_binding binding = {DEEM_SIZE(deem_binding), .scope = DEEM_SNAPSHOT_THIS_PROCESS};
    REQUIRE_OK(stage.ai, deem_reasoner_restore(stage.ai, backstage.snapshot,
                                               backstage.snapshot_size, &binding));
}

const char *reason_name(deem_reason reason) {
    static const char *const names[] = {"failure", "success", "interrupted", "illegal",
                                        "suspended"};
    return names[reason];
}

void skip_tick(void) {
    REQUIRE_OK(stage.ai, deem_tick(stage.ai, 1));
    event_log_clear(&stage.events);
}
