#include "suites.h"

#define PICKER                                                                                     \
    "{'profiles': {'p': {'options': [{'blueprint': 'pick', 'behavior': 'idle', 'considerations': " \
    "[{'input': 'context.v'}]}]}}}"

static deem_blackboard *parameters;
static size_t producer_calls;

static bool keep_parameters(const deem_call *call, deem_instance *instance) {
    (void)call;
    parameters = deem_instance_parameters(instance);
    return true;
}

static void add_picker(const char *name, void (*producer)(const deem_call *, deem_contexts *),
                       void *user) {
    const deem_blueprint blueprint = {DEEM_SIZE(deem_blueprint), .name = name, .user = user,
                                      .produce_contexts = producer,
                                      .produce_instance = keep_parameters};
    REQUIRE_OK(the.ai, deem_add_blueprint(the.ai, &blueprint));
}

static deem_agent picker_with(void (*producer)(const deem_call *, deem_contexts *)) {
    add_picker("pick", producer, NULL);
    LOAD_JSON(the.ai, PICKER);
    return create_agent("p");
}

typedef struct unit {
    uint64_t id;
    float worth;
    bool flying;
    int64_t gold;
    deem_vec3 place;
    const char *name;
    void *data;
} unit;

static const unit units[] = {{70, 0.2F, false, 1, {1, 1, 1}, "imp", NULL},
                             {50, 0.9F, true, INT64_MAX, {1, 2, 3}, "bat", &the},
                             {60, 0.4F, false, 3, {3, 3, 3}, "orc", NULL}};

static void write_all_but_worth(deem_context *context, const unit *each) {
    char name[8];
    memcpy(name, each->name, 4);
    deem_context_set_bool(context, KEY("flying"), each->flying);
    deem_context_set_int(context, KEY("gold"), each->gold);
    deem_context_set_id(context, KEY("id"), each->id);
    deem_context_set_vec3(context, KEY("place"), &each->place);
    deem_context_set_string(context, KEY("name"), name);
    deem_context_set_pointer(context, KEY("data"), each->data);
    memset(name, 0, sizeof name);
}

static void produce_by_value(const deem_call *call, deem_contexts *out) {
    (void)call;
    producer_calls++;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        deem_context *context = deem_contexts_add(out, units[i].id);
        deem_context_set_float(context, KEY("v"), units[i].worth);
        write_all_but_worth(context, &units[i]);
    }
}

static void produce_by_row(const deem_call *call, deem_contexts *out) {
    (void)call;
    deem_key key = KEY("v");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        write_all_but_worth(deem_contexts_add_row(out, units[i].id, &key, &units[i].worth, 1),
                            &units[i]);
    }
}

static void produce_in_bulk(const deem_call *call, deem_contexts *out) {
    (void)call;
    size_t count = COUNT_OF(units);
    deem_contexts_add_many(out, &units->id, sizeof(unit), count);
    deem_contexts_set_column(out, KEY("v"), DEEM_TYPE_FLOAT, &units->worth, sizeof(unit), count);
    deem_contexts_set_column(out, KEY("flying"), DEEM_TYPE_BOOL, &units->flying, sizeof(unit),
                             count);
    deem_contexts_set_column(out, KEY("gold"), DEEM_TYPE_INT, &units->gold, sizeof(unit), count);
    deem_contexts_set_column(out, KEY("id"), DEEM_TYPE_ID, &units->id, sizeof(unit), count);
    deem_contexts_set_column(out, KEY("place"), DEEM_TYPE_VEC3, &units->place, sizeof(unit), count);
    deem_contexts_set_column(out, KEY("name"), DEEM_TYPE_STRING, &units->name, sizeof(unit), count);
    deem_contexts_set_column(out, KEY("data"), DEEM_TYPE_POINTER, &units->data, sizeof(unit),
                             count);
}

static void require_parameters_of_bat(void) {
    unit got = {0};
    deem_blackboard_get_float(parameters, KEY("v"), &got.worth);
    deem_blackboard_get_bool(parameters, KEY("flying"), &got.flying);
    deem_blackboard_get_int(parameters, KEY("gold"), &got.gold);
    deem_blackboard_get_id(parameters, KEY("id"), &got.id);
    deem_blackboard_get_vec3(parameters, KEY("place"), &got.place);
    deem_blackboard_get_pointer(parameters, KEY("data"), &got.data);
    REQUIRE(got.worth == 0.9F && got.flying && got.gold == INT64_MAX && got.id == 50);
    REQUIRE(got.place.x == 1 && got.place.y == 2 && got.place.z == 3 && got.data == &the);
    REQUIRE(deem_blackboard_get_string(parameters, KEY("name"), &got.name) == DEEM_OK);
    REQUIRE(strcmp(got.name, "bat") == 0);
}

static void (*const ways_of_writing[])(const deem_call *, deem_contexts *) = {
    produce_by_value, produce_by_row, produce_in_bulk};

START_TEST(every_type_reaches_the_instance_by_value_by_row_and_in_bulk) {
    picker_with(ways_of_writing[_i]);
    deem_agent last = {0};
    for (int i = 0; i < 300; i++) {
        last = create_agent("p");
    }
    tick(1);
    REQUIRE_DOING(last, "pick(50)");
    require_parameters_of_bat();
}
END_TEST

static void produce_ragged(const deem_call *call, deem_contexts *out) {
    (void)call;
    deem_context *loser = deem_contexts_add(out, 1);
    deem_context_set_string(loser, KEY("v"), "much");
    deem_context_set_float(loser, KEY("extra"), 1);
    deem_context *winner = deem_contexts_add(out, 2);
    deem_context_set_string(winner, KEY("v"), "replaced");
    deem_context_set_float(winner, KEY("v"), 0.5F);
    deem_context_set_bytes(winner, KEY("path"), "\1\0\2", 3);
    deem_contexts_add(out, 3);
}

START_TEST(contexts_may_differ_in_their_keys_and_types) {
    deem_agent agent = picker_with(produce_ragged);
    tick(1);
    REQUIRE_DOING(agent, "pick(2)");
    const void *path = NULL;
    size_t size = 0;
    REQUIRE(deem_blackboard_get_bytes(parameters, KEY("path"), &path, &size) == DEEM_OK);
    REQUIRE(size == 3 && memcmp(path, "\1\0\2", 3) == 0);
    REQUIRE(deem_blackboard_type(parameters, KEY("v")) == DEEM_TYPE_FLOAT);
    REQUIRE(deem_blackboard_type(parameters, KEY("extra")) == DEEM_TYPE_NONE);
}
END_TEST

static void produce_worth_once(const deem_call *call, deem_contexts *out) {
    (void)call;
    deem_context *context = deem_contexts_add(out, 1);
    if (producer_calls++ == 0) {
        deem_context_set_float(context, KEY("v"), 1);
    }
}

START_TEST(a_value_is_not_left_over_from_an_earlier_tick) {
    deem_agent agent = picker_with(produce_worth_once);
    producer_calls = 0;
    tick(1);
    REQUIRE_DOING(agent, "pick(1)");
    tick(1);
    REQUIRE_DOING(agent, "nothing");
}
END_TEST

START_TEST(blueprints_with_one_producer_and_user_share_its_call) {
    add_picker("a", produce_by_value, NULL);
    add_picker("b", produce_by_value, NULL);
    add_picker("c", produce_by_value, &the);
    LOAD_JSON(the.ai,
              "{'profiles': {'p': {'options': [{'blueprint': 'a', 'behavior': 'idle'},"
              "{'blueprint': 'b', 'behavior': 'idle'}, {'blueprint': 'c', 'behavior': 'idle'}]}}}");
    create_agent("p");
    producer_calls = 0;
    tick(1);
    REQUIRE(producer_calls == 2);
}
END_TEST

static void produce_badly_for_some(const deem_call *call, deem_contexts *out) {
    static const float worths[] = {0.5F, 0.7F};
    deem_contexts_add_many(out, NULL, 0, call->agent_user ? 1 : 2);
    deem_contexts_set_column(out, KEY("v"), DEEM_TYPE_FLOAT, worths, sizeof *worths, 2);
}

START_TEST(a_producer_s_mistake_is_named_and_spares_other_agents) {
    deem_agent before = picker_with(produce_badly_for_some);
    deem_agent victim = deem_agent_create(the.ai, "p", &the);
    deem_agent after = create_agent("p");
    REQUIRE(deem_tick(the.ai, 1) == DEEM_ERROR_CALLBACK);
    REQUIRE_TEXT(deem_error_text(the.ai), "blueprint \"pick\" set a column for more contexts");
    REQUIRE_DOING(before, "pick(1)");
    REQUIRE_DOING(victim, "nothing");
    REQUIRE_DOING(after, "pick(1)");
}
END_TEST

typedef struct stride_case {
    deem_type type; /* DEEM_TYPE_NONE stands for the ids */
    size_t stride, count;
    bool good;
} stride_case;

static const stride_case stride_cases[] = {
    {DEEM_TYPE_NONE, 1, 2, false},    {DEEM_TYPE_NONE, 7, 9, false},
    {DEEM_TYPE_NONE, 1, 1, true},     {DEEM_TYPE_NONE, 8, 9, true},
    {DEEM_TYPE_FLOAT, 1, 2, false},   {DEEM_TYPE_FLOAT, 3, 9, false},
    {DEEM_TYPE_FLOAT, 1, 1, true},    {DEEM_TYPE_FLOAT, 0, 9, true},
    {DEEM_TYPE_FLOAT, 5, 9, true},    {DEEM_TYPE_BOOL, 1, 9, true},
    {DEEM_TYPE_INT, 4, 2, false},     {DEEM_TYPE_INT, 0, 9, true},
    {DEEM_TYPE_ID, 4, 2, false},      {DEEM_TYPE_VEC3, 8, 2, false},
    {DEEM_TYPE_VEC3, 12, 9, true},    {DEEM_TYPE_STRING, 1, 2, false},
    {DEEM_TYPE_POINTER, 1, 2, false}, {DEEM_TYPE_POINTER, 1, 1, true}};

/* A good write of the same key comes first, so that the quick path is the one that is tried. */
static void produce_with_stride(const deem_call *call, deem_contexts *out) {
    static const uint64_t values[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    const stride_case *given = call->agent_user;
    bool of_ids = given->type == DEEM_TYPE_NONE;
    deem_contexts_add_many(out, of_ids ? values : NULL, given->stride, given->count);
    deem_contexts_set_column(out, KEY("v"), DEEM_TYPE_FLOAT, &units->worth, 0, given->count);
    if (!of_ids) {
        deem_contexts_set_column(out, KEY("k"), DEEM_TYPE_FLOAT, values, 0, given->count);
        deem_contexts_set_column(out, KEY("k"), given->type, values, given->stride, given->count);
    }
}

START_TEST(a_stride_that_makes_values_overlap_is_an_error) {
    stride_case given = stride_cases[_i];
    add_picker("pick", produce_with_stride, NULL);
    LOAD_JSON(the.ai, PICKER);
    deem_agent agent = deem_agent_create(the.ai, "p", &given);
    REQUIRE(deem_tick(the.ai, 1) == (given.good ? DEEM_OK : DEEM_ERROR_CALLBACK));
    if (given.good) {
        REQUIRE_DOING(agent, given.type == DEEM_TYPE_NONE ? "pick(1)" : "pick(0)");
    } else {
        REQUIRE_TEXT(deem_error_text(the.ai), "a stride smaller than");
        REQUIRE_DOING(agent, "nothing");
    }
}
END_TEST

static void produce_moving_target(const deem_call *call, deem_contexts *out) {
    (void)call;
    deem_context_set_float(deem_contexts_add(out, 1), KEY("v"), the.things[0].worth);
}

START_TEST(a_running_instance_gets_its_fresh_context_and_keeps_its_own_values) {
    picker_with(produce_moving_target);
    OFFER(0.5F);
    tick(1);
    deem_blackboard_set_int(parameters, KEY("mine"), 3);
    OFFER(0.25F);
    tick(1);
    float worth = 0;
    deem_blackboard_get_float(parameters, KEY("v"), &worth);
    REQUIRE(worth == 0.25F && deem_blackboard_type(parameters, KEY("mine")) == DEEM_TYPE_INT);
}
END_TEST

static void produce_and_meddle(const deem_call *call, deem_contexts *out) {
    deem_reasoner *ai = call->reasoner;
    REQUIRE(deem_agent_destroy(ai, call->agent) == DEEM_ERROR_BUSY);
    REQUIRE(deem_agent_wake(ai, call->agent) == DEEM_ERROR_BUSY);
    REQUIRE(deem_agent_create(ai, "p", NULL).id == 0);
    REQUIRE(deem_tick(ai, 1) == DEEM_ERROR_BUSY);
    REQUIRE(deem_reasoner_destroy(ai) == DEEM_ERROR_BUSY);
    REQUIRE(deem_query(ai, call->agent, NULL, 1) == NULL);
    REQUIRE(deem_blackboard_set_int(deem_agent_blackboard(ai, call->agent), KEY("k"), 1) ==
            DEEM_ERROR_BUSY);
    REQUIRE(deem_call_parameters(call) == NULL);
    produce_by_value(call, out);
}

START_TEST(nothing_can_be_changed_during_think) {
    deem_agent agent = picker_with(produce_and_meddle);
    tick(1);
    REQUIRE_DOING(agent, "pick(50)");
}
END_TEST

void add_context_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "contexts");
    tcase_add_loop_test(tests, every_type_reaches_the_instance_by_value_by_row_and_in_bulk, 0,
                        COUNT_OF(ways_of_writing));
    tcase_add_test(tests, contexts_may_differ_in_their_keys_and_types);
    tcase_add_test(tests, a_value_is_not_left_over_from_an_earlier_tick);
    tcase_add_test(tests, blueprints_with_one_producer_and_user_share_its_call);
    tcase_add_test(tests, a_producer_s_mistake_is_named_and_spares_other_agents);
    tcase_add_loop_test(tests, a_stride_that_makes_values_overlap_is_an_error, 0,
                        COUNT_OF(stride_cases));
    tcase_add_test(tests, a_running_instance_gets_its_fresh_context_and_keeps_its_own_values);
    tcase_add_test(tests, nothing_can_be_changed_during_think);
}
