#include "suites.h"

#include <stdio.h>

game the;

static const char *const reasons[] = {"failure", "success", "interrupted", "illegal", "suspended"};

static void note(const char *event, const deem_call *call, const char *detail) {
    if (!the.quiet) {
        event_log_add(&the.events, "%s %u%s%s", event, (unsigned)call->context_id,
                      *detail ? " " : "", detail);
    }
}

static void produce_things(const deem_call *call, deem_contexts *out) {
    (void)call;
    for (size_t id = 0; id < the.thing_count; id++) {
        if (!the.things[id].hidden) {
            deem_context_set_float(deem_contexts_add(out, id), KEY("v"), the.things[id].worth);
        }
    }
}

static bool produce_instance(const deem_call *call, deem_instance *instance) {
    (void)instance;
    bool refused = the.things[call->context_id].refused;
    note(refused ? "refuse" : "produce", call, "");
    the.produced += !refused;
    return !refused;
}

static bool is_legal(const deem_call *call) {
    return !the.things[call->context_id].illegal;
}

static bool is_interruptible(const deem_call *call) {
    (void)call;
    return !the.uninterruptible;
}

static void end_instance(const deem_call *call, deem_reason reason) {
    note("end", call, reasons[reason]);
    the.ended++;
    the.interrupted += reason == DEEM_REASON_INTERRUPTED;
}

static void start_getting(const deem_call *call) {
    the.started = (int)call->context_id;
    note(call->resumed ? "resume" : "start", call, "");
}

static void finish_getting(const deem_call *call, deem_reason reason) {
    note("finish", call, reasons[reason]);
}

static deem_status answer_status(const deem_call *call) {
    (void)call;
    return the.status;
}

static deem_status run_for_ever(const deem_call *call) {
    (void)call;
    return DEEM_RUNNING;
}

static void keep_message(void *user, const char *message) {
    event_log_add(user, "%s", message);
}

static void begin_game(void) {
    memset(&the, 0, sizeof the);
    the.status = DEEM_RUNNING;
    counting_allocator_init(&the.memory);
    the.ai = deem_reasoner_create(&(deem_config){DEEM_SIZE(deem_config), .user = &the.log,
                                                 .allocator = &the.memory.allocator,
                                                 .log = keep_message});
    const deem_action actions[] = {
        {DEEM_SIZE(deem_action), .name = "get", .update = answer_status, .start = start_getting,
         .finish = finish_getting},
        {DEEM_SIZE(deem_action), .name = "work", .update = answer_status},
        {DEEM_SIZE(deem_action), .name = "idle", .update = run_for_ever}};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        REQUIRE_OK(the.ai, deem_add_action(the.ai, &actions[i]));
    }
    const deem_blueprint get = {DEEM_SIZE(deem_blueprint),
                                .name = "get",
                                .produce_contexts = produce_things,
                                .produce_instance = produce_instance,
                                .is_legal = is_legal,
                                .is_interruptible = is_interruptible,
                                .end_instance = end_instance};
    REQUIRE_OK(the.ai, deem_add_blueprint(the.ai, &get));
}

static void end_game(void) {
    REQUIRE(deem_reasoner_destroy(the.ai) == DEEM_OK);
    REQUIRE_MSG(the.produced == the.ended, "%zu instances were produced, and %zu ended",
                the.produced, the.ended);
    REQUIRE_NO_LEAKS(&the.memory);
}

TCase *add_game_suite(SRunner *runner, const char *name) {
    TCase *tests = add_suite(runner, name);
    tcase_add_checked_fixture(tests, begin_game, end_game);
    return tests;
}

void offer_things(size_t count, const float *worths) {
    the.thing_count = count;
    for (size_t i = 0; i < count; i++) {
        the.things[i].worth = worths[i];
    }
}

deem_agent create_agent(const char *profile) {
    deem_agent agent = deem_agent_create(the.ai, profile, NULL);
    REQUIRE_MSG(agent.id != 0, "%s", deem_error_text(the.ai));
    return agent;
}

void set_float(deem_agent agent, const char *key, float value) {
    REQUIRE(deem_blackboard_set_float(deem_agent_blackboard(the.ai, agent), KEY(key), value) ==
            DEEM_OK);
}

void tick(double dt) {
    REQUIRE_OK(the.ai, deem_tick(the.ai, dt));
}

const char *doing(deem_reasoner *ai, deem_agent agent) {
    static char label[300];
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(ai, deem_agent_activity(ai, agent, &activity));
    if (!activity.running) {
        return "nothing";
    }
    (void)snprintf(label, sizeof label, "%s(%llu)", activity.ordered ? "order" : activity.option,
                   (unsigned long long)activity.context_id);
    return label;
}

void add_suites(SRunner *runner) {
    add_context_suite(runner);
    add_context_key_suite(runner);
    add_input_suite(runner);
    add_instance_suite(runner);
    add_suspension_suite(runner);
    add_claim_suite(runner);
    add_parent_suite(runner);
    add_rest_suite(runner);
    add_commit_suite(runner);
    add_best_suite(runner);
    add_weighted_suite(runner);
    add_schedule_suite(runner);
    add_property_suite(runner);
    add_factor_suite(runner);
    add_legality_suite(runner);
    add_neighbour_suite(runner);
    add_duplicate_suite(runner);
    add_chain_suite(runner);
    add_extreme_suite(runner);
    add_shortage_suite(runner);
    add_footprint_suite(runner);
}
