/* Work whose cost could grow faster than its size. Each row sets up a scene at two sizes, and
   prints how many times as much the larger costs. */
#include "bench.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct cost_scene {
    size_t size;
    bench_memory memory;
    deem_reasoner *reasoner;
    size_t updates;  /* of the actions "succeed" and "fail" */
    size_t ticks;    /* how many a round times */
    bool own_keys;   /* each context also has a key that no other has */
    size_t contexts; /* of each agent */
    deem_key worth_key;
    float *worths;
    deem_agent bursting; /* has many more contexts than the others */
} cost_scene;

typedef struct cost_row {
    size_t sizes[2];
    const char *of;   /* what the sizes count */
    const char *unit; /* of the figures */
    double aim;       /* the ratio of a cost that is in step with the work */
    bool once;        /* the figure does not vary, or takes too long to repeat */
    void (*set_up)(cost_scene *scene);
    double (*measure)(cost_scene *scene); /* a NaN if memory ran out */
} cost_row;

enum {
    GIBIBYTE = 1 << 30,
    BURST_AGENTS = 10000,
    BURST_CONTEXTS = 500000
};

static void print_figure(const cost_row *row, size_t size, double figure) {
    if (isnan(figure)) {
        printf("%zu: over 1 GiB", size);
    } else {
        printf("%zu: %.4g %s", size, figure, row->unit);
    }
}

static void compare_sizes(const bench_options *options, const char *name, cost_row row) {
    cost_scene scenes[2] = {{.size = row.sizes[0]}, {.size = row.sizes[1]}};
    for (size_t i = 0; i < 2; i++) {
        bench_memory_init(&scenes[i].memory);
        scenes[i].memory.most_bytes = GIBIBYTE;
        row.set_up(&scenes[i]);
    }
    double figures[2][BENCH_MAX_ROUNDS];
    size_t rounds = row.once ? 1 : options->rounds;
    for (size_t round = 0; round < rounds; round++) {
        figures[0][round] = row.measure(&scenes[0]);
        figures[1][round] = row.measure(&scenes[1]);
        rounds = isnan(figures[1][round]) ? round + 1 : rounds;
    }
    double ratio = bench_median(figures[1], figures[0], rounds);
    printf("%s %.2f  aim %g; %s ", name, isnan(ratio) ? INFINITY : ratio, row.aim, row.of);
    for (size_t i = 0; i < 2; i++) {
        print_figure(&row, row.sizes[i], bench_median(figures[i], NULL, rounds));
        fputs(i == 0 ? ", " : "\n", stdout);
        deem_reasoner_destroy(scenes[i].reasoner);
        free(scenes[i].worths);
    }
}

/* --- What the scenes share --- */

static deem_status succeed(const deem_call *call) {
    ((cost_scene *)call->user)->updates++;
    return DEEM_SUCCESS;
}

static deem_status fail(const deem_call *call) {
    ((cost_scene *)call->user)->updates++;
    return DEEM_FAILURE;
}

static deem_key own_key(size_t index) {
    char name[32];
    snprintf(name, sizeof name, "key%zu", index);
    return deem_key_of(name);
}

static void produce_items(const deem_call *call, deem_contexts *out) {
    const cost_scene *scene = call->user;
    size_t count = call->agent.id == scene->bursting.id ? BURST_CONTEXTS : scene->contexts;
    if (scene->own_keys) {
        for (size_t i = 0; i < count; i++) {
            deem_context_set_float(deem_contexts_add(out, i), own_key(i), 1);
        }
    } else {
        deem_contexts_add_many(out, NULL, 0, count);
    }
    deem_contexts_set_column(out, scene->worth_key, DEEM_TYPE_FLOAT, scene->worths, sizeof(float),
                             count);
}

static void create_reasoner(cost_scene *scene, uint32_t threads) {
    deem_reasoner *reasoner = scene->reasoner = bench_reasoner(
        (deem_config){.allocator = &scene->memory.allocator, .thread_count = threads});
    const deem_action actions[] = {
        {DEEM_SIZE(deem_action), .name = "succeed", .user = scene, .update = succeed},
        {DEEM_SIZE(deem_action), .name = "fail", .user = scene, .update = fail}};
    const deem_blueprint items = {DEEM_SIZE(deem_blueprint), .name = "items", .user = scene,
                                  .produce_contexts = produce_items};
    bench_require(reasoner, deem_add_action(reasoner, &actions[0]));
    bench_require(reasoner, deem_add_action(reasoner, &actions[1]));
    bench_require(reasoner, deem_add_blueprint(reasoner, &items));
}

/* The profile "worker" has one option, with the keys given, which scores up to `most` items by
   their worth. Every agent sees the same items. */
static void load_items(cost_scene *scene, size_t most, const char *keys) {
    scene->worth_key = deem_key_of("worth");
    scene->worths = bench_zeroed(most, sizeof(float));
    for (size_t i = 0; i < most; i++) {
        scene->worths[i] = 0.1F + 0.9F * bench_unit(i + 1);
    }
    bench_text text = {0};
    bench_write(&text,
                "{'claims': {'item': 1}, 'profiles': {'worker': {'options': [{'blueprint': 'items',"
                " %s, 'considerations': [{'input': 'context.worth'}]}]}}}",
                keys);
    bench_load(scene->reasoner, &text);
}

static deem_agent *create_workers(const cost_scene *scene, size_t count) {
    deem_agent *agents = bench_zeroed(count, sizeof *agents);
    for (size_t i = 0; i < count; i++) {
        agents[i] = bench_agent(scene->reasoner, "worker", NULL);
    }
    return agents;
}

static void run_ticks(const cost_scene *scene, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bench_require(scene->reasoner, deem_tick(scene->reasoner, 1 / 60.0));
    }
}

/* Ticks until the only agent has used each candidate, and a little longer to see that they rest. */
static void use_each_once(const cost_scene *scene) {
    run_ticks(scene, scene->size + 2);
    if (scene->updates != scene->size) {
        bench_fail("setting up", "the candidates were not each used once");
    }
}

static double time_tick(cost_scene *scene) {
    double start = bench_now();
    run_ticks(scene, scene->ticks);
    return bench_since(start) / (double)scene->ticks * 1e3;
}

/* --- The rows --- */

static void copy_agent(deem_reasoner *reasoner, deem_agent agent, size_t copies) {
    size_t size = 0;
    bench_require(reasoner,
                  deem_agent_save(reasoner, agent, DEEM_SNAPSHOT_PORTABLE, NULL, 0, &size));
    void *saved = bench_zeroed(size, 1);
    bench_require(reasoner,
                  deem_agent_save(reasoner, agent, DEEM_SNAPSHOT_PORTABLE, saved, size, &size));
    for (size_t i = 0; i < copies; i++) {
        if (deem_agent_restore(reasoner, saved, size, NULL).id == 0) {
            bench_fail("copying an agent", deem_error_text(reasoner));
        }
    }
    free(saved);
}

/* One agent uses the options, and is then copied, which is quicker than having all 100 do it. */
static void set_up_cooldowns(cost_scene *scene) {
    create_reasoner(scene, 1);
    bench_text text = {0};
    bench_write(&text, "{'profiles': {'worker': {'options': [");
    for (size_t i = 0; i < scene->size; i++) {
        bench_write(&text, "{'name': 'chore%zu', 'behavior': 'succeed', 'cooldown': 1e6},", i);
    }
    bench_write(&text, "{'name': 'idle', 'weight': 0.1}]}}}");
    bench_load(scene->reasoner, &text);
    deem_agent first = bench_agent(scene->reasoner, "worker", NULL);
    use_each_once(scene);
    copy_agent(scene->reasoner, first, 99);
    scene->ticks = 4;
}

void bench_cost_cooldowns(const bench_options *options, const char *name) {
    compare_sizes(options, name,
                  (cost_row){{50, 500}, "options", "ms", 10, false, set_up_cooldowns, time_tick});
}

static void set_up_failures(cost_scene *scene) {
    create_reasoner(scene, 1);
    scene->contexts = scene->size;
    load_items(scene, scene->size, "'behavior': 'fail', 'failure_cooldown': 1e6");
    free(create_workers(scene, 1));
    use_each_once(scene);
    scene->ticks = 50;
}

void bench_cost_failures(const bench_options *options, const char *name) {
    compare_sizes(options, name,
                  (cost_row){{100, 1000}, "contexts", "ms", 10, false, set_up_failures, time_tick});
}

/* One agent in ten leads, and each of the others has a random leader's board as its parent. */
static void set_up_parents(cost_scene *scene) {
    create_reasoner(scene, 1);
    deem_reasoner *reasoner = scene->reasoner;
    load_items(scene, 1, "'behavior': 'idle'");
    deem_agent *agents = create_workers(scene, scene->size);
    for (uint32_t i = 0; i < scene->size; i++) {
        if (i % 10 != 0) {
            deem_agent leader = agents[bench_mix(i) % (scene->size / 10) * 10];
            bench_require(reasoner,
                          deem_blackboard_set_parent(deem_agent_blackboard(reasoner, agents[i]),
                                                     deem_agent_blackboard(reasoner, leader)));
        }
    }
    free(agents);
}

/* The first two saves find the size, and bring the buffer's pages into memory. */
static double time_save(cost_scene *scene) {
    deem_reasoner *reasoner = scene->reasoner;
    size_t size = 0;
    bench_require(reasoner, deem_reasoner_save(reasoner, DEEM_SNAPSHOT_PORTABLE, NULL, 0, &size));
    void *buffer = bench_zeroed(size, 1);
    double seconds = 0;
    for (int i = 0; i < 2; i++) {
        double start = bench_now();
        bench_require(reasoner,
                      deem_reasoner_save(reasoner, DEEM_SNAPSHOT_PORTABLE, buffer, size, &size));
        seconds = bench_since(start);
    }
    free(buffer);
    return seconds * 1e3;
}

void bench_cost_parents(const bench_options *options, const char *name) {
    compare_sizes(
        options, name,
        (cost_row){{10000, 100000}, "agents", "ms", 10, false, set_up_parents, time_save});
}

static void set_up_sources(cost_scene *scene) {
    create_reasoner(scene, 1);
}

static double time_loads(cost_scene *scene) {
    deem_source **sources = bench_zeroed(scene->size, sizeof(deem_source *));
    double seconds = 0;
    for (size_t i = 0; i < scene->size; i++) {
        char name[32];
        snprintf(name, sizeof name, "mod%zu.json", i);
        bench_text text = {0};
        bench_write(&text,
                    "{'profiles': {'mod%zu': {'options': [{'name': 'idle', 'considerations': ["
                    "{'input': 'agent.need', 'curve': {'type': 'logistic', 'exponent': %g}}]}]}}}",
                    i, 1 + (double)i / 1000);
        double start = bench_now();
        sources[i] = deem_source_from_memory(scene->reasoner, name, text.bytes, text.length);
        seconds += bench_since(start);
        free(text.bytes);
    }
    double start = bench_now();
    bench_require(scene->reasoner, deem_load_sources(scene->reasoner, sources, scene->size));
    seconds += bench_since(start);
    free(sources);
    return seconds * 1e3;
}

void bench_cost_sources(const bench_options *options, const char *name) {
    if (deem_load_sources(NULL, NULL, 0) == DEEM_ERROR_MISSING) {
        printf("%s -  this library cannot load many sources in one call\n", name);
        return;
    }
    compare_sizes(options, name,
                  (cost_row){{100, 1000}, "sources", "ms", 10, true, set_up_sources, time_loads});
}

static void set_up_keys(cost_scene *scene) {
    create_reasoner(scene, 1);
    scene->contexts = scene->size;
    scene->own_keys = true;
    load_items(scene, scene->size, "'behavior': 'idle'");
    free(create_workers(scene, 1));
    scene->ticks = 2;
}

static double weigh_tick(cost_scene *scene) {
    size_t before = scene->memory.live_bytes;
    deem_result result = deem_tick(scene->reasoner, 1 / 60.0);
    if (result == DEEM_ERROR_MEMORY) {
        return NAN;
    }
    bench_require(scene->reasoner, result);
    return (double)(scene->memory.live_bytes - before) / 1e6;
}

static double time_tick_if_it_fits(cost_scene *scene) {
    return isnan(weigh_tick(scene)) ? NAN : time_tick(scene);
}

void bench_cost_keys(const bench_options *options, const char *name) {
    compare_sizes(
        options, name,
        (cost_row){{2000, 20000}, "keys", "ms", 10, false, set_up_keys, time_tick_if_it_fits});
}

void bench_cost_keys_memory(const bench_options *options, const char *name) {
    compare_sizes(options, name,
                  (cost_row){{2000, 20000}, "keys", "MB", 10, true, set_up_keys, weigh_tick});
}

/* Its size is 1 if the items are claimed, and otherwise 0. */
static void set_up_claims(cost_scene *scene) {
    create_reasoner(scene, 1);
    scene->contexts = 1000;
    load_items(scene, scene->contexts,
               scene->size ? "'behavior': 'idle', 'claim': 'item'" : "'behavior': 'idle'");
    deem_agent *agents = create_workers(scene, scene->contexts);
    run_ticks(scene, 2);
    uint64_t sum = 0;
    for (size_t i = 0; i < scene->contexts; i++) {
        sum += bench_activity(scene->reasoner, agents[i]).context_id;
    }
    if (scene->size && sum != scene->contexts * (scene->contexts - 1) / 2) {
        bench_fail("setting up", "the agents do not hold an item each");
    }
    free(agents);
    scene->ticks = 2;
}

void bench_cost_claims(const bench_options *options, const char *name) {
    compare_sizes(options, name,
                  (cost_row){{0, 1}, "claims", "ms", 15, false, set_up_claims, time_tick});
}

/* The ten who are left are spread evenly among all who were created. */
static void set_up_survivors(cost_scene *scene) {
    create_reasoner(scene, 1);
    scene->contexts = 4;
    load_items(scene, scene->contexts, "'behavior': 'idle'");
    deem_agent *agents = create_workers(scene, scene->size);
    for (size_t i = 0; i < scene->size; i++) {
        if ((i + 1) % (scene->size / 10) != 0) {
            bench_require(scene->reasoner, deem_agent_destroy(scene->reasoner, agents[i]));
        }
    }
    free(agents);
    run_ticks(scene, 2);
    scene->ticks = 10;
}

void bench_cost_survivors(const bench_options *options, const char *name) {
    compare_sizes(
        options, name,
        (cost_row){{10, 1000000}, "agents created", "ms", 1, false, set_up_survivors, time_tick});
}

static void set_up_old_keys(cost_scene *scene) {
    create_reasoner(scene, 1);
    load_items(scene, 1000, "'behavior': 'idle'");
    free(create_workers(scene, 1));
    scene->contexts = 1000;
    scene->own_keys = scene->size > 0;
    run_ticks(scene, 1);
    scene->contexts = 16;
    scene->own_keys = false;
    free(create_workers(scene, 999));
    run_ticks(scene, 300);
    scene->ticks = 10;
}

void bench_cost_old_keys(const bench_options *options, const char *name) {
    compare_sizes(options, name,
                  (cost_row){{0, 1000}, "old keys", "ms", 1, false, set_up_old_keys, time_tick});
}

static void set_up_burst(cost_scene *scene) {
    create_reasoner(scene, (uint32_t)scene->size);
    scene->contexts = 4;
    load_items(scene, BURST_CONTEXTS, "'behavior': 'idle'");
}

static double weigh_burst(cost_scene *scene) {
    deem_agent *agents = create_workers(scene, BURST_AGENTS);
    size_t most = 0;
    for (uint32_t tick = 0; tick < 100; tick++) {
        scene->bursting = agents[bench_mix(tick + 1) % BURST_AGENTS];
        run_ticks(scene, 1);
        size_t bytes = scene->memory.live_bytes;
        most = bytes > most ? bytes : most;
    }
    free(agents);
    return (double)most / 1e6;
}

void bench_cost_burst(const bench_options *options, const char *name) {
    compare_sizes(options, name,
                  (cost_row){{1, 4}, "threads", "MB", 4, true, set_up_burst, weigh_burst});
}
