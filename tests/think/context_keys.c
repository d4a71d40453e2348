/* Producers whose keys are many, or differ from context to context, or change with time. */
#include "suites.h"

#include <stdio.h>

enum {
    MOST_KEYS = 150,
    MOST_CONTEXTS = 12,
    CROWD = 5
};

/* What one agent's producer wrote last. A type of DEEM_TYPE_NONE means that the key was left out.
 */
typedef struct written {
    deem_type types[MOST_CONTEXTS][MOST_KEYS];
    int64_t numbers[MOST_CONTEXTS][MOST_KEYS];
    uint64_t first_id;
    size_t best;
    bool spoils; /* it ends with a mistake, so that all of it is undone */
} written;

static struct {
    random_source random;
    size_t first_key, key_count, contexts;
    size_t checked;
    written crowd[CROWD];
} game_of_keys;

static deem_key numbered_key(size_t number) {
    char name[32];
    (void)snprintf(name, sizeof name, "key%zu", number);
    return KEY(name);
}

static void write_random_value(written *record, deem_context *context, size_t row, size_t key) {
    static const deem_type types[] = {DEEM_TYPE_FLOAT, DEEM_TYPE_FLOAT, DEEM_TYPE_INT,
                                      DEEM_TYPE_VEC3, DEEM_TYPE_STRING};
    deem_type type = types[random_below(&game_of_keys.random, key % 2 ? 1 : COUNT_OF(types))];
    int64_t number = (int64_t)random_below(&game_of_keys.random, 26);
    record->types[row][key] = type;
    record->numbers[row][key] = number;
    deem_key named = numbered_key(game_of_keys.first_key + key);
    if (type == DEEM_TYPE_FLOAT) {
        deem_context_set_float(context, named, (float)number);
    } else if (type == DEEM_TYPE_INT) {
        deem_context_set_int(context, named, number);
    } else if (type == DEEM_TYPE_VEC3) {
        deem_context_set_vec3(context, named, &(deem_vec3){0, 0, (float)number});
    } else {
        deem_context_set_string(context, named, (char[]){(char)('a' + number), 0});
    }
}

/* The key that is scored comes last, when the others may have taken every column. */
static void produce_at_random(const deem_call *call, deem_contexts *out) {
    written *record = call->agent_user;
    memset(record->types, 0, sizeof record->types);
    record->first_id += MOST_CONTEXTS;
    record->best = random_below(&game_of_keys.random, game_of_keys.contexts);
    float worths[MOST_CONTEXTS];
    for (size_t row = 0; row < game_of_keys.contexts; row++) {
        deem_context *context = deem_contexts_add(out, record->first_id + row);
        for (size_t i = random_below(&game_of_keys.random, game_of_keys.key_count); i > 0; i--) {
            write_random_value(record, context, row,
                               random_below(&game_of_keys.random, game_of_keys.key_count));
        }
        worths[row] = row == record->best ? 0.9F : 0.5F;
    }
    deem_contexts_set_column(out, KEY("v"), DEEM_TYPE_FLOAT, worths, sizeof *worths,
                             game_of_keys.contexts + record->spoils);
}

static bool reads_as_written(const deem_call *call, deem_key key, deem_type type, int64_t number) {
    float real = -1;
    int64_t whole = -1;
    deem_vec3 place = {0};
    const char *text = "";
    if (type == DEEM_TYPE_INT) {
        return deem_call_get_int(call, key, &whole) == DEEM_OK && whole == number;
    }
    if (type == DEEM_TYPE_VEC3) {
        return deem_call_get_vec3(call, key, &place) == DEEM_OK && place.z == (float)number;
    }
    if (type == DEEM_TYPE_STRING) {
        return deem_call_get_string(call, key, &text) == DEEM_OK && text[0] == 'a' + number;
    }
    deem_result result = deem_call_get_float(call, key, &real);
    return type == DEEM_TYPE_NONE ? result == DEEM_ERROR_MISSING : real == (float)number;
}

static void require_context_as_written(const deem_call *call) {
    const written *record = call->agent_user;
    size_t row = (size_t)(call->context_id - record->first_id);
    for (size_t key = 0; key < MOST_KEYS; key++) {
        REQUIRE(reads_as_written(call, numbered_key(game_of_keys.first_key + key),
                                 record->types[row][key], record->numbers[row][key]));
    }
}

static float check_candidate(const deem_call *call) {
    require_context_as_written(call);
    return 1;
}

static bool check_instance(const deem_call *call, deem_instance *instance) {
    const written *record = call->agent_user;
    REQUIRE(call->context_id == record->first_id + record->best);
    require_context_as_written(call);
    uint64_t last = 0;
    deem_key key;
    for (size_t cursor = 0; deem_blackboard_next(deem_instance_parameters(instance), &cursor, &key);
         last = key.hash) {
        REQUIRE_MSG(key.hash > last, "the order of parameters depends on how they were written");
    }
    game_of_keys.checked++;
    return true;
}

static void add_producer(void (*producer)(const deem_call *, deem_contexts *), bool checks) {
    const deem_blueprint blueprint = {DEEM_SIZE(deem_blueprint), .name = "pick",
                                      .produce_contexts = producer,
                                      .produce_instance = checks ? check_instance : NULL};
    const deem_input input = {DEEM_SIZE(deem_input), .name = "check", .read = check_candidate};
    REQUIRE_OK(the.ai, deem_add_blueprint(the.ai, &blueprint));
    REQUIRE_OK(the.ai, deem_add_input(the.ai, &input));
    char model[256];
    (void)snprintf(model, sizeof model,
                   "{'profiles': {'p': {'options': [{'blueprint': 'pick', 'behavior': 'idle', "
                   "'considerations': [{'input': 'context.v'}%s]}]}}}",
                   checks ? ", {'input': 'check'}" : "");
    LOAD_JSON(the.ai, model);
    memset(&game_of_keys, 0, sizeof game_of_keys);
    the.quiet = true;
}

static void create_crowd(size_t count, uint64_t seed) {
    add_producer(produce_at_random, true);
    game_of_keys.random.state = seed;
    for (size_t i = 0; i < count; i++) {
        REQUIRE(deem_agent_create(the.ai, "p", &game_of_keys.crowd[i]).id != 0);
    }
}

START_TEST(a_context_holds_just_what_was_written_whatever_keys_came_before) {
    create_crowd(CROWD, (uint64_t)_i);
    random_source *random = &game_of_keys.random;
    for (int step = 0; step < 20; step++) {
        game_of_keys.first_key += random_chance(random, 0.3) ? random_below(random, 50) : 0;
        game_of_keys.key_count = 1 + random_below(random, step % 2 ? MOST_KEYS : 10);
        game_of_keys.contexts = 1 + random_below(random, MOST_CONTEXTS);
        bool spoiled = game_of_keys.crowd[2].spoils = random_chance(random, 0.3);
        game_of_keys.checked = 0;
        REQUIRE(deem_tick(the.ai, 1) == (spoiled ? DEEM_ERROR_CALLBACK : DEEM_OK));
        REQUIRE(game_of_keys.checked == (size_t)CROWD - spoiled);
    }
}
END_TEST

static deem_status check_running_instance(const deem_call *call) {
    require_context_as_written(call);
    game_of_keys.checked++;
    return DEEM_RUNNING;
}

/* With no produce_instance, each winner takes over the memory of the instance that it ends. */
START_TEST(a_new_instance_has_nothing_of_the_context_of_the_last) {
    REQUIRE_OK(the.ai, deem_add_blueprint(
                           the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "pick",
                                                     .produce_contexts = produce_at_random}));
    REQUIRE_OK(the.ai,
               deem_add_action(the.ai, &(deem_action){DEEM_SIZE(deem_action), .name = "pick",
                                                      .update = check_running_instance}));
    LOAD_JSON(the.ai, "{'profiles': {'p': {'options': [{'blueprint': 'pick', 'considerations': "
                      "[{'input': 'context.v'}]}]}}}");
    memset(&game_of_keys, 0, sizeof game_of_keys);
    game_of_keys.contexts = 3;
    game_of_keys.key_count = (size_t)_i * 4 + 3;
    REQUIRE(deem_agent_create(the.ai, "p", &game_of_keys.crowd[0]).id != 0);
    for (size_t step = 1; step <= 200; step++) {
        REQUIRE_OK(the.ai, deem_tick(the.ai, 1));
        REQUIRE(game_of_keys.checked == step);
    }
}
END_TEST

START_TEST(many_keys_survive_the_failure_of_any_allocation) {
    create_crowd(2, 7);
    game_of_keys.key_count = MOST_KEYS;
    game_of_keys.contexts = 3;
    counting_allocator_fail(&the.memory, (size_t)_i * 5 + 1);
    deem_result result = deem_tick(the.ai, 1);
    REQUIRE(the.memory.refusals == 1 && result == DEEM_ERROR_MEMORY);
    game_of_keys.checked = 0;
    tick(1);
    REQUIRE(game_of_keys.checked == 2);
}
END_TEST

static void write_worth(deem_context *context, size_t row) {
    deem_context_set_float(context, KEY("v"), row == game_of_keys.contexts - 2 ? 0.9F : 0.5F);
}

static void produce_a_float_key_each(const deem_call *call, deem_contexts *out) {
    (void)call;
    for (size_t row = 0; row < game_of_keys.contexts; row++) {
        deem_context *context = deem_contexts_add(out, row);
        deem_context_set_float(context, numbered_key(game_of_keys.first_key + row), 1);
        write_worth(context, row);
    }
}

static void produce_an_id_key_each(const deem_call *call, deem_contexts *out) {
    (void)call;
    for (size_t row = 0; row < game_of_keys.contexts; row++) {
        deem_context *context = deem_contexts_add(out, row);
        deem_context_set_id(context, numbered_key(game_of_keys.first_key + row), row);
        write_worth(context, row);
    }
}

static void produce_every_key_in_the_first(const deem_call *call, deem_contexts *out) {
    (void)call;
    for (size_t row = 0; row < game_of_keys.contexts; row++) {
        deem_context *context = deem_contexts_add(out, row);
        for (size_t key = 0; row == 0 && key < game_of_keys.contexts; key++) {
            deem_context_set_float(context, numbered_key(game_of_keys.first_key + key), 1);
        }
        write_worth(context, row);
    }
}

static void (*const wide_producers[])(const deem_call *, deem_contexts *) = {
    produce_a_float_key_each, produce_an_id_key_each, produce_every_key_in_the_first};

START_TEST(memory_grows_with_the_values_written_and_not_with_keys_times_contexts) {
    add_producer(wide_producers[_i], false);
    deem_agent agent = create_agent("p");
    game_of_keys.contexts = 20000;
    tick(1);
    REQUIRE_DOING(agent, "pick(19998)");
    REQUIRE_MSG(the.memory.live_bytes < (size_t)20000 * 2500, "%zu bytes",
                (size_t)the.memory.live_bytes);
}
END_TEST

START_TEST(ever_new_keys_do_not_pile_up) {
    add_producer(wide_producers[_i], false);
    deem_agent agent = create_agent("p");
    game_of_keys.contexts = 10;
    size_t calls = 0;
    for (int step = 0; step < 400; step++) {
        calls = step == 200 ? the.memory.calls : calls;
        game_of_keys.first_key += game_of_keys.contexts;
        REQUIRE_OK(the.ai, deem_agent_set_profile(the.ai, agent, step % 2 ? "p" : NULL));
        tick(1);
    }
    REQUIRE_DOING(agent, "pick(8)");
    REQUIRE_MSG(the.memory.calls == calls, "%zu allocations", the.memory.calls - calls);
}
END_TEST

static void produce_keys_by_turns(const deem_call *call, deem_contexts *out) {
    (void)call;
    deem_context *context = deem_contexts_add(out, 0);
    deem_context_set_float(context, KEY("v"), 1);
    if (game_of_keys.first_key % 150 == 0) {
        deem_context_set_id(context, numbered_key(game_of_keys.first_key / 150 % 3), 1);
    }
}

START_TEST(a_key_that_is_seldom_written_allocates_only_the_first_time) {
    add_producer(produce_keys_by_turns, false);
    create_agent("p");
    size_t calls = 0;
    for (; game_of_keys.first_key < 3000; game_of_keys.first_key++) {
        calls = game_of_keys.first_key == 400 ? the.memory.calls : calls;
        tick(1);
    }
    REQUIRE(the.memory.calls == calls);
}
END_TEST

void add_context_key_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "context keys");
    tcase_add_loop_test(tests, a_context_holds_just_what_was_written_whatever_keys_came_before, 0,
                        6);
    tcase_add_loop_test(tests, a_new_instance_has_nothing_of_the_context_of_the_last, 0, 5);
    tcase_add_loop_test(tests, many_keys_survive_the_failure_of_any_allocation, 0, 22);
    tcase_add_loop_test(tests,
                        memory_grows_with_the_values_written_and_not_with_keys_times_contexts, 0,
                        COUNT_OF(wide_producers));
    tcase_add_loop_test(tests, ever_new_keys_do_not_pile_up, 0, COUNT_OF(wide_producers));
    tcase_add_test(tests, a_key_that_is_seldom_written_allocates_only_the_first_time);
}
