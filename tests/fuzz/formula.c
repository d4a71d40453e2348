/* Loads any text as a formula, in every kind of place, and checks that the columns and the single
   evaluator agree on what loads. Form feeds part the input into the named inputs f, g and h. */
#include <deem/deem.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROWS = 11
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void hold_to(bool promise, const char *what) {
    if (!promise) {
        (void)fprintf(stderr, "a formula broke a promise: %s\n", what);
        abort();
    }
}

static const float numbers[ROWS] = {0,   1,        -2.5F, 1e-31F, 1e30F, INFINITY,
                                    NAN, 16777216, 0.3F,  7,      -1};

static void produce_rows(const deem_call *call, deem_contexts *out) {
    (void)call;
    for (size_t row = 0; row < ROWS; row++) {
        deem_context *context = deem_contexts_add(out, row);
        deem_context_set_float(context, deem_key_of("x"), numbers[row]);
        deem_context_set_int(context, deem_key_of("n"), 16777214 + (int64_t)row);
        if (row % 3 == 0) {
            deem_context_set_vec3(context, deem_key_of("v"), &(deem_vec3){1, numbers[row], 2});
        } else if (row % 3 == 1) {
            deem_context_set_string(context, deem_key_of("v"), "a");
        }
    }
}

static float read_row(const deem_call *call) {
    return call->context_id == 2 ? deem_input_missing() : numbers[ROWS - 1 - call->context_id];
}

static deem_status succeed(const deem_call *call) {
    (void)call;
    return DEEM_SUCCESS;
}

static deem_reasoner *create_reasoner(void) {
    deem_reasoner *ai = deem_reasoner_create(NULL);
    deem_add_action(ai, &(deem_action){DEEM_SIZE(deem_action), "rows", .update = succeed});
    deem_add_blueprint(
        ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), "rows", .produce_contexts = produce_rows});
    deem_add_input(ai, &(deem_input){DEEM_SIZE(deem_input), "c", .read = read_row});
    deem_add_input(ai, &(deem_input){DEEM_SIZE(deem_input), "k", .costly = true, .read = read_row});
    return ai;
}

/* Whether it loaded. */
static bool load_model(deem_reasoner *ai, const char *name, const char *format, const char *part) {
    static char text[3 * 4096];
    const char *gap = strchr(format, '@');
    int length =
        snprintf(text, sizeof text, "%.*s%s%s", (int)(gap - format), format, part, gap + 1);
    if (length < 0 || (size_t)length >= sizeof text) {
        return false;
    }
    deem_result result = deem_load_memory(ai, name, text, (size_t)length);
    hold_to(result == DEEM_OK || (result == DEEM_ERROR_MODEL && deem_fault_at(ai, 0)),
            deem_error_text(ai));
    for (size_t i = 0; deem_fault_at(ai, i); i++) {
        hold_to(deem_fault_at(ai, i)->column <= (uint32_t)length + 1, "a fault is in the text");
    }
    return result == DEEM_OK;
}

static void compare_evaluators(deem_reasoner *ai, deem_agent agent) {
    float scores[ROWS] = {0};
    const deem_ranking *ranking = deem_query(ai, agent, NULL, SIZE_MAX);
    for (size_t i = 0; i < ranking->count; i++) {
        scores[ranking->candidates[i]->context_id] = ranking->candidates[i]->score;
    }
    ranking = deem_explain(ai, agent, NULL, false);
    for (size_t i = 0; i < ranking->count; i++) {
        const deem_candidate *each = ranking->candidates[i];
        hold_to(scores[each->context_id] == (each->eligible ? each->score : 0),
                "the columns and the single evaluator agree");
    }
}

static void play_in_options(deem_reasoner *ai) {
    static const char *const uses[] = {
        "\"weight\": \"= abs(f)\"",
        "\"considerations\": [{\"input\": \"f\", \"range\": [-4, 4], \"default\": 1}]"};
    const char *profile = "{\"profiles\": {\"p\": {\"options\": [{\"blueprint\": \"rows\", @}]}}}";
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        if (load_model(ai, "profile", profile, uses[i])) {
            deem_agent agent = deem_agent_create(ai, "p", NULL);
            deem_blackboard *board = deem_agent_blackboard(ai, agent);
            deem_blackboard_set_float(board, deem_key_of("x"), 0.5F);
            deem_blackboard_set_id(board, deem_key_of("n"), 16777217);
            deem_blackboard_set_vec3(board, deem_key_of("v"), &(deem_vec3){1, 0, 2});
            compare_evaluators(ai, agent);
        }
    }
}

static void play_in_node(deem_reasoner *ai, const char *formula) {
    if (load_model(ai, "tree", "{\"trees\": {\"t\": {\"wait\": \"=@\"}}}", formula)) {
        deem_agent_order(ai, deem_agent_create(ai, NULL, NULL), deem_behavior_find(ai, "t"), 0,
                         NULL);
        hold_to(deem_model_check(ai) == DEEM_OK, "a model that loads can be checked");
    }
    (void)deem_tick(ai, 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static char formula[8192];
    static char inputs[sizeof formula + 64];
    const char *const starts[] = {"\"f\": \"=", "\", \"g\": \"=", "\", \"h\": \"="};
    (void)snprintf(formula, sizeof formula, "%.*s", (int)size, size > 0 ? (const char *)data : "");
    const char *part = formula;
    for (size_t i = 0, length = 0; i < sizeof starts / sizeof *starts && (i == 0 || *part++); i++) {
        int part_length = (int)strcspn(part, "\f");
        length += (size_t)snprintf(inputs + length, sizeof inputs - length, "%s%.*s", starts[i],
                                   part_length, part);
        part += part_length;
    }
    formula[strcspn(formula, "\f")] = '\0';
    deem_reasoner *ai = create_reasoner();
    const char *model = "{\"profiles\": {\"q\": {\"options\": [{\"blueprint\": \"rows\"}]}},"
                        " \"inputs\": {@\"}}";
    bool loaded = load_model(ai, "inputs", model, inputs);
    if (loaded) {
        play_in_options(ai);
    }
    if (loaded || strstr(formula, "random")) {
        play_in_node(ai, formula);
    }
    deem_reasoner_destroy(ai);
    return 0;
}
