#include "suites.h"

deem_reasoner *ai;
counting_allocator memory;
event_log events;
static cJSON *description;

static void log_start(const deem_call *call) {
    float pace;
    if (deem_call_get_float(call, deem_key_of("pace"), &pace) == DEEM_OK) {
        event_log_add(&events, "%s at %d", (const char *)call->user, (int)pace);
    } else {
        event_log_add(&events, "%s", (const char *)call->user);
    }
}

deem_status walk_on(const deem_call *call) {
    (void)call;
    return DEEM_RUNNING;
}

static deem_status strike(const deem_call *call) {
    (void)call;
    return DEEM_SUCCESS;
}

static bool is_ready(const deem_call *call) {
    (void)call;
    return true;
}

static void list_enemies(const deem_call *call, deem_contexts *out) {
    (void)call;
    deem_context_set_float(deem_contexts_add(out, 1), deem_key_of("distance"), 3);
    deem_context_set_float(deem_contexts_add(out, 2), deem_key_of("distance"), 20);
}

static float read_constant(const deem_call *call) {
    return *(const float *)call->user;
}

static void register_game(void) {
    static char walk_name[] = "walk";
    static char strike_name[] = "strike";
    static float luck = 0.5F;
    static float sight = 0.25F;
    const deem_action walking = {DEEM_SIZE(deem_action), .name = walk_name, .user = walk_name,
                                 .update = walk_on, .start = log_start};
    const deem_action striking = {DEEM_SIZE(deem_action), .name = strike_name, .user = strike_name,
                                  .update = strike, .start = log_start};
    const deem_instant ready = {DEEM_SIZE(deem_instant), .name = "ready", .run = is_ready};
    const deem_blueprint attack = {DEEM_SIZE(deem_blueprint), .name = "attack",
                                   .produce_contexts = list_enemies};
    const deem_blueprint rest = {DEEM_SIZE(deem_blueprint), .name = "rest"};
    const deem_input cheap = {DEEM_SIZE(deem_input), .name = "luck", .user = &luck,
                              .read = read_constant};
    const deem_input costly = {DEEM_SIZE(deem_input), .name = "sight", .user = &sight,
                               .read = read_constant, .costly = true};
    REQUIRE_OK(ai, deem_add_action(ai, &walking));
    REQUIRE_OK(ai, deem_add_action(ai, &striking));
    REQUIRE_OK(ai, deem_add_instant(ai, &ready));
    REQUIRE_OK(ai, deem_add_blueprint(ai, &attack));
    REQUIRE_OK(ai, deem_add_blueprint(ai, &rest));
    REQUIRE_OK(ai, deem_add_input(ai, &cheap));
    REQUIRE_OK(ai, deem_add_input(ai, &costly));
}

static void end_game(void) {
    deem_reasoner_destroy(ai);
    ai = NULL;
    cJSON_Delete(description);
    description = NULL;
    REQUIRE_NO_LEAKS(&memory);
}

void restart_game(void (*resolve)(void *, deem_reasoner *, deem_name_kind, const char *)) {
    end_game();
    counting_allocator_init(&memory);
    event_log_clear(&events);
    ai = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .allocator = &memory.allocator, .resolve = resolve});
    REQUIRE(ai);
    register_game();
}

static void start_game(void) {
    restart_game(NULL);
}

TCase *add_game_suite(SRunner *runner, const char *name) {
    TCase *tests = add_suite(runner, name);
    tcase_add_checked_fixture(tests, start_game, end_game);
    return tests;
}

void require_faults_at(const char *file, int line, const char *expected) {
    char *wanted = json_from(expected);
    size_t index = 0;
    for (char *start = strtok(wanted, "\n"); start; start = strtok(NULL, "\n")) {
        const deem_fault *fault = deem_fault_at(ai, index++);
        char *message = json_from(fault ? fault->message : "nothing");
        if (strncmp(message, start, strlen(start)) != 0) {
            fail_test_at(file, line, "expected: %s\nbut got: %s", start, message);
        }
        free(message);
    }
    free(wanted);
    if (deem_fault_at(ai, index)) {
        fail_test_at(file, line, "after \"%s\" came: %s", expected,
                     deem_fault_at(ai, index)->message);
    }
}

static void write_to_stream(void *stream, const char *text, size_t length) {
    REQUIRE(fwrite(text, 1, length, stream) == length);
}

const cJSON *describe_model(void) {
    FILE *stream = tmpfile();
    REQUIRE(stream);
    REQUIRE_OK(ai, deem_model_describe(ai, write_to_stream, stream));
    size_t length = (size_t)ftell(stream);
    char *text = calloc(length + 1, 1);
    rewind(stream);
    REQUIRE(text && fread(text, 1, length, stream) == length);
    fclose(stream);
    cJSON_Delete(description);
    description = cJSON_ParseWithOpts(text, NULL, true);
    REQUIRE_MSG(description, "not JSON: %.2000s", text);
    free(text);
    return description;
}

const cJSON *item_at(const cJSON *root, const char *path) {
    char steps[256];
    snprintf(steps, sizeof steps, "%s", path);
    for (char *step = strtok(steps, "/"); step; step = strtok(NULL, "/")) {
        root = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, (int)strtol(step, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(root, step);
        REQUIRE_MSG(root, "there is no %s in %s", step, path);
    }
    return root;
}

static void remove_places(cJSON *item) {
    if (cJSON_IsObject(item)) {
        cJSON_DeleteItemFromObjectCaseSensitive(item, "place");
    }
    for (cJSON *child = item->child; child; child = child->next) {
        remove_places(child);
    }
}

void require_json_at(const char *file, int line, const cJSON *item, const char *expected) {
    char *text = json_from(expected);
    cJSON *wanted = cJSON_Parse(text);
    cJSON *got = cJSON_Duplicate(item, true);
    REQUIRE(wanted && got);
    remove_places(got);
    if (!cJSON_Compare(got, wanted, true)) {
        fail_test_at(file, line, "expected %s\nbut got %s", text, cJSON_PrintUnformatted(got));
    }
    cJSON_Delete(got);
    cJSON_Delete(wanted);
    free(text);
}

deem_agent create_agent(const char *profile) {
    deem_agent agent = deem_agent_create(ai, profile, NULL);
    REQUIRE_MSG(agent.id != 0, "%s", deem_error_text(ai));
    return agent;
}

void set_agent_number(deem_agent agent, const char *key, float value) {
    REQUIRE_OK(
        ai, deem_blackboard_set_float(deem_agent_blackboard(ai, agent), deem_key_of(key), value));
}

float score_of(deem_agent agent, const char *option) {
    const deem_ranking *ranking = deem_explain(ai, agent, NULL, false);
    REQUIRE_MSG(ranking, "%s", deem_error_text(ai));
    for (size_t i = 0; i < ranking->count; i++) {
        if (strcmp(ranking->candidates[i]->option, option) == 0) {
            return ranking->candidates[i]->score;
        }
    }
    fail_test_at(__FILE__, __LINE__, "%s has no candidate", option);
}

void add_with_number(deem_source *source, deem_element element, const char *subject,
                     const char *key, double value) {
    deem_source_begin(source, element, subject);
    deem_source_set_number(source, key, value);
    deem_source_end(source);
}

void add_with_string(deem_source *source, deem_element element, const char *subject,
                     const char *key, const char *value) {
    deem_source_begin(source, element, subject);
    deem_source_set_string(source, key, value);
    deem_source_end(source);
}

void add_suites(SRunner *runner) {
    add_building_suite(runner);
    add_misuse_suite(runner);
    add_fault_suite(runner);
    add_limit_suite(runner);
    add_linking_suite(runner);
    add_registering_suite(runner);
    add_warning_suite(runner);
    add_certainty_suite(runner);
    add_describing_suite(runner);
    add_program_suite(runner);
    add_profile_suite(runner);
}
