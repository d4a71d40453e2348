/* deem neither trips the game's floating-point traps nor changes its mode. Only glibc offers a way
   to turn traps on, and many ARM processors have none. */
#define _GNU_SOURCE
#include "cross/scene.h"
#include "suites.h"
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GLIBC__) && (defined(__x86_64__) || defined(__i386__))
#include <xmmintrin.h>

typedef struct mode {
    int traps;
    int rounding;
    int flags;
} mode;

static const mode modes[] = {{FE_ALL_EXCEPT, FE_TONEAREST, 0},
                             {FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW, FE_TONEAREST, 0},
                             {FE_INVALID, FE_UPWARD, FE_INEXACT | FE_OVERFLOW},
                             {0, FE_TOWARDZERO, FE_DIVBYZERO},
                             {0, FE_TONEAREST, FE_UNDERFLOW}};

static mode games;
static unsigned games_sse_state;
static atomic_uint heard; /* a bit for each kind of callback */

static void set_mode(mode wanted) {
    fesetenv(FE_DFL_ENV);
    feraiseexcept(wanted.flags);
    fesetround(wanted.rounding);
    feenableexcept(wanted.traps);
    games = wanted;
    games.flags = fetestexcept(FE_ALL_EXCEPT);
    games_sse_state = _mm_getcsr();
}

/* With the default mode, deem does not pay for hiding its flags from callbacks. */
static void require_games_mode(const char *where, bool is_callback) {
    REQUIRE_MSG(fegetexcept() == games.traps && fegetround() == games.rounding &&
                    _mm_getcsr() >> 6 == games_sse_state >> 6,
                "the mode has changed in %s", where);
    if (!is_callback || games.traps || games.rounding != FE_TONEAREST) {
        int flags = fetestexcept(FE_ALL_EXCEPT);
        REQUIRE_MSG(flags == games.flags, "the flags are %#x, not %#x, in %s", (unsigned)flags,
                    (unsigned)games.flags, where);
    }
}

#define HEAR(number) (require_games_mode(__func__, true), heard |= 1U << (number))
#define CALL(call) ((void)(call), require_games_mode(#call, false))
#define CALL_OK(call) (REQUIRE_OK(ai, call), require_games_mode(#call, false))

static const char model[] =
    "{'curves': {'steep': {'type': 'exponential', 'exponent': 50}},"
    " 'profiles': {'p': {'interval': 0.1, 'select': 'weighted', 'cutoff': 0.1, 'options': ["
    "  {'blueprint': 'b', 'weight': 1e6, 'cooldown': 0.3, 'resume': 0.7, 'considerations': ["
    "    {'input': 'context.x', 'range': [-3e38, 3e38], 'curve': 'steep'},"
    "    {'input': 'each', 'curve': 'deem/logit'}, {'input': 'column', 'curve': 'deem/sine'}],"
    "   'behavior': {'selector': [{'check': 'agent.nan', 'at_least': 1}, {'sequence': ['instant',"
    "     {'timeout': {'do': 'action', 'args': {'n': 16777217}}, 'seconds': 0.7}]}]}},"
    "  {'name': 'nested', 'weight': '= 1e6 * (1 + min(1 / 0, sqrt(agent.n) / 9e9))',"
    "   'require': [{'input': '= best(\\u0027q\\u0027) < 9'}], 'behavior': {'together': ["
    "     {'decide': 'q', 'reactive': true}, {'wait': '= random(0.1, 0.3)'},"
    "     {'set': 'agent.y', 'to': '= 0 / 0'}, {'check': '= sqrt(-agent.n)'}]}},"
    "  {'name': 'unsound', 'require': [{'input': 'agent.nan', 'at_most': 1}],"
    "   'behavior': 'action'},"
    "  {'name': 'late', 'behavior': 'action', 'considerations': [{'input': 'time.since_ended'}]}"
    "]}, 'q': {'options': [{'blueprint': 'b', 'behavior': 'action',"
    "  'considerations': [{'input': '= 1 / (context.x - context.x) * each'}]},"
    "  {'name': 'action', 'weight': 0.1}]}}}";
static char *model_json;

static void *allocate(void *user, size_t bytes) {
    (void)user;
    HEAR(0);
    return malloc(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user, (void)bytes;
    HEAR(1);
    free(memory);
}

static void log_message(void *user, const char *message) {
    (void)user, (void)message;
    HEAR(2);
}

static const void *read_file(void *user, const char *path, size_t *size) {
    (void)user, (void)path;
    HEAR(3);
    *size = strlen(model_json);
    return model_json;
}

static const char *name_agent(void *user, deem_agent agent, void *agent_user) {
    (void)user, (void)agent, (void)agent_user;
    HEAR(20);
    return "agent";
}

static const char *name_context(void *user, const char *blueprint, uint64_t id) {
    (void)user, (void)id;
    HEAR(4);
    return blueprint;
}

static void produce_contexts(const deem_call *call, deem_contexts *out) {
    static const float values[] = {NAN, INFINITY, -INFINITY, FLT_MAX, 1e-45F, 0.3F};
    static const int64_t inexact = 16777217;
    (void)call;
    HEAR(5);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        deem_context *context = deem_contexts_add(out, i);
        deem_context_set_float(context, deem_key_of("x"), values[i]);
        deem_context_set_int(context, deem_key_of("n"), inexact);
    }
    deem_context_set_int(deem_contexts_add(out, 9), deem_key_of("x"), inexact);
    HEAR(5);
}

static bool produce_instance(const deem_call *call, deem_instance *instance) {
    (void)instance;
    HEAR(6);
    return call->agent.id % 5 != 0;
}

static bool is_so(const deem_call *call) {
    (void)call;
    HEAR(7);
    return true;
}

static void hear_end(const deem_call *call, deem_reason reason) {
    (void)call, (void)reason;
    HEAR(8);
}

static void hear_call(const deem_call *call) {
    (void)call;
    HEAR(9);
}

static float read_each(const deem_call *call) {
    float n = 0;
    deem_call_get_float(call, deem_key_of("n"), &n);
    HEAR(10);
    return call->context_id == 1 ? deem_input_missing() : 0.5F;
}

static void read_column(const deem_column *column, float *values) {
    HEAR(11);
    for (size_t i = 0; i < column->count; i++) {
        values[i] = 0.3F;
    }
}

static deem_status update(const deem_call *call) {
    float n = 0;
    deem_call_get_float(call, deem_key_of("n"), &n);
    double drawn = 0;
    deem_call_random(call, &drawn);
    deem_query(call->reasoner, call->agent, NULL, 2);
    HEAR(12);
    return DEEM_RUNNING;
}

static void resolve(void *user, deem_reasoner *ai, deem_name_kind kind, const char *name) {
    (void)user, (void)kind;
    HEAR(13);
    REQUIRE_OK(ai, deem_add_instant(
                       ai, &(deem_instant){DEEM_SIZE(deem_instant), .name = name, .run = is_so}));
}

static char trace[1 << 20];
static size_t trace_length;

static void write_text(void *user, const char *text, size_t length) {
    HEAR(14);
    if (user && trace_length + length < sizeof trace) {
        memcpy(trace + trace_length, text, length);
        trace_length += length;
    }
}

static bool filter(void *user, deem_agent agent, void *agent_user) {
    (void)user, (void)agent_user;
    HEAR(15);
    return agent.id % 64 == 1;
}

static void on_decision(void *user, const deem_ranking *ranking) {
    (void)user;
    HEAR(16);
    deem_ranking_write(ranking, SIZE_MAX, write_text, NULL);
}

static void on_check(void *user, deem_agent agent, const char *input, float value, bool passed) {
    (void)user, (void)agent, (void)input, (void)value, (void)passed;
    HEAR(19);
}

static void visit_path(void *user, const char *const *path, size_t length) {
    (void)user, (void)path, (void)length;
    HEAR(17);
}

static void *bind_user(void *user, const deem_arrival *arrival) {
    (void)arrival;
    HEAR(18);
    return user;
}

typedef struct job {
    deem_task task;
    void *data;
    size_t count;
} job;

/* A new thread inherits the mode of the one that starts it. */
static void *run_job(void *data) {
    const job *given = data;
    for (size_t i = 0; i < given->count; i++) {
        given->task(given->data, i);
        require_games_mode("a job", true);
    }
    return NULL;
}

static void parallel_for(void *user, deem_task task, void *data, size_t count) {
    (void)user;
    job given = {task, data, count};
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, run_job, &given) == 0 && pthread_join(thread, NULL) == 0);
}

static deem_reasoner *create_game(bool with_job_system) {
    static const deem_allocator allocator = {DEEM_SIZE(deem_allocator), .allocate = allocate,
                                             .release = release};
    deem_reasoner *ai = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .allocator = &allocator, .thread_count = 3,
                       .parallel_for = with_job_system ? parallel_for : NULL, .log = log_message,
                       .read_file = read_file, .resolve = resolve, .name_context = name_context,
                       .name_agent = name_agent, .end_order = hear_end, .end_agent = hear_call});
    deem_add_blueprint(ai,
                       &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "b",
                                         .produce_contexts = produce_contexts,
                                         .produce_instance = produce_instance, .is_legal = is_so,
                                         .is_interruptible = is_so, .end_instance = hear_end});
    deem_add_input(ai, &(deem_input){DEEM_SIZE(deem_input), .name = "each", .read = read_each});
    deem_add_input(
        ai, &(deem_input){DEEM_SIZE(deem_input), .name = "column", .read_column = read_column});
    deem_add_action(ai, &(deem_action){DEEM_SIZE(deem_action), .name = "action", .update = update,
                                       .start = hear_call, .finish = hear_end});
    return ai;
}

static void load_models(deem_reasoner *ai) {
    static const char faulty[] = "{\"claims\": {\"c\": 1e999, \"d\": 1e-999, \"e\": 1e300}}";
    static const double numbers[] = {NAN, 1e300};
    CALL(deem_load_memory(ai, "faulty", faulty, strlen(faulty)));
    deem_source *source = deem_source_create(ai, "built");
    CALL(deem_source_begin(source, DEEM_ELEMENT_CONSIDERATION, "c"));
    CALL(deem_source_set_number(source, "default", NAN));
    CALL(deem_source_set_numbers(source, "range", numbers, 2));
    CALL(deem_source_end(source));
    CALL(deem_load_source(ai, source));
    CALL_OK(deem_load_file(ai, "model.json"));
    CALL_OK(deem_load_changes(ai, NULL));
    CALL_OK(deem_model_check(ai));
    CALL_OK(deem_model_describe(ai, write_text, NULL));
    float x[] = {NAN, INFINITY, 0.3F};
    CALL_OK(deem_curve_evaluate(ai, "deem/logit", x, x, 3));
}

static void record_and_replay(deem_reasoner *ai) {
    trace_length = 0;
    CALL_OK(deem_trace_start(
        ai, &(deem_trace){DEEM_SIZE(deem_trace), .user = trace, .full = true, .flips = true,
                          .write = write_text, .filter = filter, .on_decision = on_decision,
                          .on_inner_decision = on_decision, .on_check = on_check}));
    CALL_OK(deem_tick(ai, 0.3));
    CALL_OK(deem_trace_stop(ai));
    trace[trace_length] = '\0';
    for (const char *line = trace, *end; (end = strchr(line, '\n')); line = end + 1) {
        const deem_replay *judged = NULL;
        CALL_OK(deem_trace_replay(ai, line, (size_t)(end - line), &judged));
    }
}

static void save_and_restore(deem_reasoner *ai, deem_agent agent) {
    static unsigned char snapshot[1 << 20];
    const deem_binding binding = {DEEM_SIZE(deem_binding), .bind_user = bind_user};
    const deem_snapshot_scope scope = DEEM_SNAPSHOT_PORTABLE;
    size_t size = 0;
    uint64_t hash = 0;
    CALL_OK(deem_agent_hash(ai, agent, &hash));
    CALL_OK(deem_agent_save(ai, agent, scope, snapshot, sizeof snapshot, &size));
    CALL_OK(deem_agent_discard(ai, deem_agent_restore(ai, snapshot, size, &binding)));
    CALL_OK(deem_reasoner_save(ai, scope, snapshot, sizeof snapshot, &size));
    CALL_OK(deem_reasoner_restore(ai, snapshot, size, &binding));
}

static void direct(deem_reasoner *ai, deem_agent agent) {
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    CALL_OK(deem_agent_activity(ai, agent, &activity));
    CALL_OK(deem_agent_visit_paths(ai, agent, visit_path, NULL));
    CALL(deem_ranking_write(deem_explain(ai, agent, NULL, true), 9, write_text, NULL));
    CALL_OK(deem_agent_order(ai, agent, deem_behavior_find(ai, "action"), 1, NULL));
    CALL_OK(deem_tick_agents(ai, &agent, 1, 0.1));
    CALL_OK(deem_agent_interrupt(ai, agent));
    CALL_OK(deem_agent_wake(ai, agent));
    CALL_OK(deem_agent_clear_cooldowns(ai, agent));
    CALL_OK(deem_think_agents(ai, &agent, 1, 0.1));
    CALL_OK(deem_act(ai));
    CALL_OK(deem_agent_set_profile(ai, agent, "p"));
    CALL_OK(deem_agent_destroy(ai, agent));
}

/* Returns the hash of the reasoner at the end. */
static uint64_t use_everything(mode wanted, bool with_job_system) {
    set_mode((mode){0, FE_TONEAREST, 0});
    deem_reasoner *ai = create_game(with_job_system);
    set_mode(wanted);
    load_models(ai);
    deem_agent agents[600];
    for (size_t i = 0; i < COUNT_OF(agents); i++) {
        CALL(agents[i] = deem_agent_create(ai, "p", NULL));
        deem_blackboard *board = deem_agent_blackboard(ai, agents[i]);
        float read = 0;
        CALL(deem_blackboard_set_float(board, deem_key_of("nan"), NAN));
        CALL(deem_blackboard_set_int(board, deem_key_of("n"), 16777217));
        CALL(deem_blackboard_get_float(board, deem_key_of("n"), &read));
    }
    CALL(deem_tick(ai, NAN));
    CALL(deem_think(ai, NAN));
    for (size_t step = 0; step < 4; step++) {
        CALL_OK(deem_tick(ai, 0.3));
        direct(ai, agents[step]);
    }
    record_and_replay(ai);
    CALL_OK(deem_reasoner_set_budget(ai, 50));
    CALL_OK(deem_think(ai, 0.3));
    CALL_OK(deem_act(ai));
    save_and_restore(ai, agents[10]);
    uint64_t hash = 0;
    CALL_OK(deem_reasoner_hash(ai, &hash));
    CALL(deem_reasoner_destroy(ai));
    set_mode((mode){0, FE_TONEAREST, 0});
    return hash;
}

START_TEST(no_call_traps_and_the_mode_and_the_results_stay_as_they_were) {
    model_json = json_from(model);
    uint64_t usual = use_everything((mode){0, FE_TONEAREST, 0}, false);
    heard = 0;
    REQUIRE(use_everything(modes[_i / 2], _i % 2) == usual);
    REQUIRE_MSG(heard == (1U << 21) - 1, "only the callbacks %#x were heard", (unsigned)heard);
    free(model_json);
}
END_TEST

static uint64_t play_scene(int traps) {
    scene game;
    uint64_t hash = 0;
    feenableexcept(traps);
    REQUIRE(scene_open(&game, (deem_config){0}, source_path("tests/cross/scene.json").text));
    scene_populate(&game, 30);
    for (int step = 0; step < 200; step++) {
        REQUIRE(scene_step(&game));
    }
    REQUIRE_OK(game.reasoner, deem_reasoner_hash(game.reasoner, &hash));
    scene_close(&game);
    fedisableexcept(traps);
    return hash;
}

START_TEST(the_scene_that_uses_everything_plays_alike_with_traps) {
    feclearexcept(FE_ALL_EXCEPT);
    uint64_t with_traps = play_scene(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    REQUIRE(with_traps == play_scene(0));
}
END_TEST

static bool divide_by_zero(const deem_call *call) {
    volatile float zero = 0;
    *(volatile float *)call->user = 1 / zero;
    return true;
}

START_TEST(a_flag_that_a_leaf_raises_stays_raised) {
    float quotient = 0;
    deem_reasoner *ai = deem_reasoner_create(NULL);
    deem_add_instant(ai, &(deem_instant){DEEM_SIZE(deem_instant), .name = "divide",
                                         .user = &quotient, .run = divide_by_zero});
    LOAD_JSON(ai, "{'profiles': {'p': {'options': [{'name': 'divide'}]}}}");
    deem_agent_create(ai, "p", NULL);
    set_mode((mode){_i ? FE_INVALID : 0, FE_TONEAREST, 0});
    REQUIRE_OK(ai, deem_tick(ai, 0.1));
    REQUIRE(fetestexcept(FE_ALL_EXCEPT) == FE_DIVBYZERO);
    fesetenv(FE_DFL_ENV);
    deem_reasoner_destroy(ai);
}
END_TEST

void add_float_mode_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "float mode");
    tcase_add_loop_test(tests, no_call_traps_and_the_mode_and_the_results_stay_as_they_were, 0,
                        2 * COUNT_OF(modes));
    tcase_add_test(tests, the_scene_that_uses_everything_plays_alike_with_traps);
    tcase_add_loop_test(tests, a_flag_that_a_leaf_raises_stays_raised, 0, 2);
}

#else

void add_float_mode_suite(SRunner *runner) {
    (void)runner;
}

#endif
