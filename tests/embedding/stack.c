/* The stack that docs/embedding.md promises for the deepest models that the limits allow. Set
   SHOW_STACK to see what each used. */
#include "base/memory.h"
#include "base/text.h"
#include "suites.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PROMISED_BYTES = 1024 * 1024,
    STACK_BYTES = 4 * 1024 * 1024,
    UNTOUCHED = 0xa5,
    LEVELS = 128,
    FILES = 256,
    PROFILES = 8, /* one inside another */
    FORMULA_LEVELS = 64,
    NAMED_INPUTS = 1000
};

/* A node of each kind, as the text before and after its child. */
static const char *const wrappers[][2] = {{"{'not': ", "}"},
                                          {"{'sequence': [", ", {'wait': 1}], 'reactive': true}"},
                                          {"{'selector': [", ", {'wait': 1}]}"},
                                          {"{'parallel': [", ", {'wait': 9}]}"},
                                          {"{'together': [", ", {'wait': 9}]}"},
                                          {"{'ping_pong': [", ", {'wait': 9}]}"},
                                          {"{'if': ", ", 'then': {'wait': 1}}"},
                                          {"{'repeat': ", "}"},
                                          {"{'timeout': ", ", 'seconds': 9}"},
                                          {"{'cooldown': ", ", 'seconds': 9}"},
                                          {"", ""}};

typedef struct deep_model {
    const char *const *wrapper;
    deem_text text;
    deem_text trace;
    char link[64];
    char *json;
    bool reached_bottom;
} deep_model;

/* Half of the levels are written inside each other, and the rest are reached by names. At the
   bottom is the decision of the next profile, whose tree is as deep again. */
static void write_trees(deep_model *model, int nested) {
    deem_text *text = &model->text;
    const char *before = model->wrapper[0];
    const char *after = model->wrapper[1];
    int written = *before ? LEVELS / 2 - 2 : 0;
    int named = (LEVELS - written) / (written ? 2 : 1) - 1;
    deem_text_format(text, "'t%d_0': ", nested);
    for (int level = 0; level < written; level++) {
        deem_text_add(text, before);
    }
    deem_text_format(text, "'t%d_1'", nested);
    for (int level = 0; level < written; level++) {
        deem_text_add(text, after);
    }
    for (int tree = 1; tree < named; tree++) {
        deem_text_format(text, ", 't%d_%d': %s't%d_%d'%s", nested, tree, before, nested, tree + 1,
                         after);
    }
    deem_text_format(text, ", 't%d_%d': ", nested, named);
    if (nested + 1 < PROFILES) {
        deem_text_format(text, "{'decide': 'inner%d'}, ", nested + 1);
    } else {
        deem_text_add(text, "'work'");
    }
}

static void write_inputs(deem_text *text) {
    deem_text_add(text, "'inputs': {");
    for (int input = 0; input < NAMED_INPUTS; input++) {
        deem_text_format(text, "'i%d': '= 0 + i%d', ", input, input + 1);
    }
    deem_text_format(text, "'i%d': '= ", NAMED_INPUTS);
    for (int level = 1; level < FORMULA_LEVELS; level++) {
        deem_text_add(text, "abs(");
    }
    deem_text_add(text, "agent.x");
    for (int level = 1; level < FORMULA_LEVELS; level++) {
        deem_text_add(text, ")");
    }
    deem_text_add(text, "'}");
}

static void write_model(deep_model *model) {
    deem_text *text = &model->text;
    deem_text_add(text, "{'trees': {");
    for (int nested = 0; nested < PROFILES; nested++) {
        write_trees(model, nested);
    }
    deem_text_add(text, "}, ");
    write_inputs(text);
    deem_text_add(text, ", 'considerations': {");
    for (int group = 0; group < LEVELS - 2; group++) {
        deem_text_format(text,
                         "'c%d': {'considerations': [{'input': 'agent.x', 'default': 0.9}, 'c%d'], "
                         "'combine': 'mean', 'curve': 'deem/logistic'}, ",
                         group, group + 1);
    }
    deem_text_format(text, "'c%d': {'input': 'i0', 'default': 1}}, 'profiles': {", LEVELS - 2);
    for (int nested = 1; nested < PROFILES; nested++) {
        deem_text_format(text,
                         "'inner%d': {'options': [{'name': 'o', 'considerations': ['c0'], "
                         "'behavior': 't%d_0'}]}, ",
                         nested, nested);
    }
    for (int profile = 0; profile < 300; profile++) {
        deem_text_format(text, "'p%d': {'extends': 'p%d'}, ", profile, profile + 1);
    }
    deem_text_add(text,
                  "'p300': {'options': [{'name': 'idle', 'weight': 0.01, 'behavior': {'wait': 1}},"
                  " {'name': 'deep', 'considerations': ['c0'], 'behavior': 't0_0'}]}}}");
    model->json = json_from(deem_text_string(text));
}

/* Each file includes the next, and the last holds the model. */
static const void *read_file(void *user, const char *path, size_t *size) {
    deep_model *model = user;
    long next = strtol(path, NULL, 10) + 1;
    snprintf(model->link, sizeof model->link, "{\"include\": [\"%ld\"]}", next);
    const char *text = next < FILES ? model->link : model->json;
    *size = strlen(text);
    return text;
}

static deem_status work(const deem_call *call) {
    REQUIRE(deem_explain(call->reasoner, call->agent, NULL, false));
    *(bool *)call->user = true;
    return DEEM_RUNNING;
}

static void keep_text(void *user, const char *text, size_t length) {
    deem_text_add_bytes(user, text, length);
}

static void ignore_path(void *user, const char *const *path, size_t length) {
    (void)user, (void)path, (void)length;
}

static void replay(deem_reasoner *ai, const char *trace) {
    for (const char *end; (end = strchr(trace, '\n')); trace = end + 1) {
        const deem_replay *judged = NULL;
        REQUIRE_OK(ai, deem_trace_replay(ai, trace, (size_t)(end - trace), &judged));
    }
}

static void *use_everything(void *data) {
    static unsigned char snapshot[1 << 20];
    deep_model *model = data;
    deem_reasoner *ai = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .user = model, .read_file = read_file});
    deem_add_action(ai, &(deem_action){DEEM_SIZE(deem_action), .name = "work",
                                       .user = &model->reached_bottom, .update = work});
    REQUIRE_OK(ai, deem_load_file(ai, "0"));
    REQUIRE_OK(ai, deem_model_check(ai));
    REQUIRE_OK(ai, deem_model_describe(ai, keep_text, &model->text));
    deem_agent agent = deem_agent_create(ai, "p0", NULL);
    REQUIRE_OK(ai, deem_tick(ai, 1));
    REQUIRE(model->reached_bottom && deem_explain(ai, agent, NULL, true));
    REQUIRE_OK(ai, deem_agent_visit_paths(ai, agent, ignore_path, NULL));
    deem_agent_create(ai, "p0", NULL);
    REQUIRE_OK(ai, deem_tick(ai, 1));
    REQUIRE_OK(ai, deem_trace_start(ai, &(deem_trace){DEEM_SIZE(deem_trace), .full = true,
                                                      .user = &model->trace, .write = keep_text}));
    REQUIRE_OK(ai, deem_tick(ai, 1));
    REQUIRE_OK(ai, deem_trace_stop(ai));
    replay(ai, deem_text_string(&model->trace));
    size_t size = 0;
    REQUIRE_OK(ai,
               deem_reasoner_save(ai, DEEM_SNAPSHOT_PORTABLE, snapshot, sizeof snapshot, &size));
    REQUIRE_OK(ai, deem_reasoner_restore(ai, snapshot, size, NULL));
    REQUIRE_OK(ai, deem_load_file(ai, "0"));
    deem_reasoner_destroy(ai);
    return NULL;
}

/* Stacks grow downwards on every target of deem's. */
static size_t stack_used_by(void *(*run)(void *), void *data) {
    unsigned char *stack = aligned_alloc(1 << 16, STACK_BYTES);
    REQUIRE(stack);
    memset(stack, UNTOUCHED, STACK_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    REQUIRE(pthread_attr_init(&attributes) == 0 &&
            pthread_attr_setstack(&attributes, stack, STACK_BYTES) == 0 &&
            pthread_create(&thread, &attributes, run, data) == 0 &&
            pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
    size_t untouched = 0;
    while (stack[untouched] == UNTOUCHED) {
        untouched++;
    }
    free(stack);
    return STACK_BYTES - untouched;
}

START_TEST(the_deepest_models_fit_in_the_promised_stack) {
    deem_allocator allocator;
    deem_allocator_init(&allocator, NULL);
    deep_model model = {.wrapper = wrappers[_i]};
    deem_text_init(&model.text, &allocator);
    deem_text_init(&model.trace, &allocator);
    write_model(&model);
    size_t used = stack_used_by(use_everything, &model);
    if (getenv("SHOW_STACK")) {
        fprintf(stderr, "%4zu KiB for %s\n", used / 1024, model.wrapper[0]);
    }
    REQUIRE_MSG(used <= PROMISED_BYTES, "%zu KiB of stack were used", used / 1024);
    free(model.json);
    deem_text_free(&model.text);
    deem_text_free(&model.trace);
}
END_TEST

void add_stack_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "stack");
    /* AddressSanitizer pads every frame. */
#ifdef DEEM_ADDRESS_SANITIZER
    const int count = 0;
#else
    const int count = COUNT_OF(wrappers);
#endif
    tcase_add_loop_test(tests, the_deepest_models_fit_in_the_promised_stack, 0, count);
}
