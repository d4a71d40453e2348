#include "stage.h"
#include <inttypes.h>
#include <stdio.h>

stage here, there;

static const char *const reasons[] = {"failure", "success", "interrupted", "illegal", "suspended"};

static stage *stage_of(const deem_call *call) {
    return call->reasoner == here.reasoner ? &here : &there;
}

static void start_action(const deem_call *call) {
    event_log_add(&stage_of(call)->events, "%s %s", call->resumed ? "resume" : "start",
                  (const char *)call->user);
}

static deem_status update_action(const deem_call *call) {
    int64_t outcome = DEEM_RUNNING;
    ++*(uint32_t *)call->state;
    deem_blackboard_get_int(board_of(stage_of(call), call->agent), KEY("outcome"), &outcome);
    return (deem_status)outcome;
}

static void finish_action(const deem_call *call, deem_reason reason) {
    char args[64] = "";
    const char *sound = NULL;
    float pace = 0;
    if (deem_call_get_string(call, KEY("sound"), &sound) == DEEM_OK &&
        deem_call_get_float(call, KEY("pace"), &pace) == DEEM_OK) {
        snprintf(args, sizeof args, " (%s at %g)", sound, (double)pace);
    }
    event_log_add(&stage_of(call)->events, "finish %s %s after %" PRIu32 "%s",
                  (const char *)call->user, reasons[reason], *(const uint32_t *)call->state, args);
}

static void produce_item(const deem_call *call, deem_contexts *out) {
    uint64_t item = 7;
    deem_blackboard_get_id(board_of(stage_of(call), call->agent), KEY("item"), &item);
    deem_context_set_int(deem_contexts_add(out, item), KEY("load"), 40);
}

/* A board's "lean on" is the parent for the parameters. */
static bool produce_fetch(const deem_call *call, deem_instance *instance) {
    deem_blackboard *board = board_of(stage_of(call), call->agent);
    void *parent = NULL;
    if (deem_blackboard_get_pointer(board, KEY("lean on"), &parent) == DEEM_OK) {
        deem_blackboard_set_parent(deem_instance_parameters(instance), parent);
        deem_blackboard_erase(board, KEY("lean on"));
    }
    return true;
}

static void log_end(const deem_call *call, const char *what, deem_reason reason) {
    stage *place = stage_of(call);
    int64_t load = 0;
    deem_call_get_int(call, KEY("load"), &load);
    event_log_add(&place->events, "end %s %" PRIu64 " %s with %" PRId64, what, call->context_id,
                  reasons[reason], load);
    if (place->on_end) {
        place->on_end(call);
    }
}

static void end_fetch(const deem_call *call, deem_reason reason) {
    log_end(call, "fetch", reason);
}

static void end_order(const deem_call *call, deem_reason reason) {
    log_end(call, "order", reason);
}

static void end_agent(const deem_call *call) {
    event_log_add(&stage_of(call)->events, "end agent");
}

static void hear_log(void *user, const char *message) {
    event_log_add(&((stage *)user)->log, "%s", message);
}

static void register_game(deem_reasoner *reasoner, const char *lacking) {
    static const char *const actions[] = {"walk", "dig", "sing"};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        deem_action action = {DEEM_SIZE(deem_action),        .name = actions[i],
                              .user = (void *)actions[i],    .update = update_action,
                              .start = start_action,         .finish = finish_action,
                              .state_size = sizeof(uint32_t)};
        if (strcmp(lacking, actions[i]) != 0) {
            REQUIRE_OK(reasoner, deem_add_action(reasoner, &action));
        }
    }
    deem_blueprint fetch = {DEEM_SIZE(deem_blueprint), .name = "fetch",
                            .produce_contexts = produce_item, .produce_instance = produce_fetch,
                            .end_instance = end_fetch};
    if (strcmp(lacking, "fetch") != 0) {
        REQUIRE_OK(reasoner, deem_add_blueprint(reasoner, &fetch));
    }
}

static void close_stage(stage *place) {
    place->on_end = NULL;
    event_log_clear(&place->events);
    counting_allocator_fail(&place->memory, 0);
    REQUIRE(deem_reasoner_destroy(place->reasoner) == DEEM_OK);
    REQUIRE_NO_LEAKS(&place->memory);
    memset(place, 0, sizeof *place);
}

void reopen_stage(stage *place, const char *model, const char *lacking) {
    close_stage(place);
    counting_allocator_init(&place->memory);
    place->reasoner = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .user = place, .allocator = &place->memory.allocator,
                       .seed = place == &here ? 1 : 2, .log = hear_log, .end_order = end_order,
                       .end_agent = end_agent});
    register_game(place->reasoner, lacking ? lacking : "");
    LOAD_JSON(place->reasoner, model);
}

static void open_stages(void) {
    reopen_stage(&here, MODEL, NULL);
    reopen_stage(&there, MODEL, NULL);
}

static void close_stages(void) {
    close_stage(&here);
    close_stage(&there);
}

TCase *add_stage_suite(SRunner *runner, const char *name) {
    TCase *tests = add_suite(runner, name);
    tcase_add_checked_fixture(tests, open_stages, close_stages);
    return tests;
}

deem_agent add_worker(stage *place) {
    deem_agent agent = deem_agent_create(place->reasoner, "worker", NULL);
    REQUIRE_MSG(agent.id != 0, "%s", deem_error_text(place->reasoner));
    return agent;
}

deem_blackboard *board_of(stage *place, deem_agent agent) {
    deem_blackboard *board = deem_agent_blackboard(place->reasoner, agent);
    REQUIRE_MSG(board, "%s", deem_error_text(place->reasoner));
    return board;
}

void want(stage *place, deem_agent agent, const char *option, float score) {
    REQUIRE(deem_blackboard_set_float(board_of(place, agent), KEY(option), score) == DEEM_OK);
}

void tick(stage *place, int count) {
    while (count-- > 0) {
        REQUIRE_OK(place->reasoner, deem_tick(place->reasoner, 1));
    }
}

const char *doing(stage *place, deem_agent agent) {
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(place->reasoner, deem_agent_activity(place->reasoner, agent, &activity));
    if (!activity.running) {
        return "nothing";
    }
    return activity.ordered ? "order" : activity.option;
}

deem_agent add_singing_fetcher(stage *place) {
    deem_agent agent = add_worker(place);
    want(place, agent, "fetch", 0.5F);
    tick(place, 3);
    want(place, agent, "sing", 0.9F);
    tick(place, 2);
    event_log_clear(&place->events);
    return agent;
}

snapshot save_all(deem_reasoner *reasoner, deem_snapshot_scope scope) {
    snapshot saved;
    REQUIRE_OK(reasoner,
               deem_reasoner_save(reasoner, scope, saved.bytes, sizeof saved.bytes, &saved.size));
    return saved;
}

snapshot save_one(deem_reasoner *reasoner, deem_agent agent, deem_snapshot_scope scope) {
    snapshot saved;
    REQUIRE_OK(reasoner, deem_agent_save(reasoner, agent, scope, saved.bytes, sizeof saved.bytes,
                                         &saved.size));
    return saved;
}

snapshot read_snapshot(const char *path) {
    snapshot saved;
    FILE *file = fopen(source_path(path).text, "rb");
    REQUIRE_MSG(file, "cannot read %s", path);
    saved.size = fread(saved.bytes, 1, sizeof saved.bytes, file);
    fclose(file);
    return saved;
}

deem_result restore_all(stage *place, const snapshot *saved) {
    return deem_reasoner_restore(place->reasoner, saved->bytes, saved->size, NULL);
}

deem_agent restore_one(stage *place, const snapshot *saved) {
    deem_agent agent = deem_agent_restore(place->reasoner, saved->bytes, saved->size, NULL);
    REQUIRE_MSG(agent.id != 0, "%s", deem_error_text(place->reasoner));
    return agent;
}

void copy_all(void) {
    snapshot saved = save_all(here.reasoner, DEEM_SNAPSHOT_PORTABLE);
    REQUIRE_OK(there.reasoner, restore_all(&there, &saved));
}

uint64_t hash_all(deem_reasoner *reasoner) {
    uint64_t hash = 0;
    REQUIRE_OK(reasoner, deem_reasoner_hash(reasoner, &hash));
    return hash;
}

uint64_t hash_one(deem_reasoner *reasoner, deem_agent agent) {
    uint64_t hash = 0;
    REQUIRE_OK(reasoner, deem_agent_hash(reasoner, agent, &hash));
    return hash;
}

void add_suites(SRunner *runner) {
    add_rollback_suite(runner);
    add_move_suite(runner);
    add_edit_suite(runner);
    add_binding_suite(runner);
    add_hash_suite(runner);
    add_call_suite(runner);
    add_damage_suite(runner);
    add_forgery_suite(runner);
    add_version_suite(runner);
    add_nesting_suite(runner);
    add_property_suite(runner);
}
