#include "suites.h"
#include "base/file.h"
#include <locale.h>
#include <math.h>

game world;
counting_allocator heap;
deem_reasoner *ai;

static deem_allocator plain_allocator;

static void create_reasoner(deem_config config) {
    config.allocator = &heap.allocator;
    ai = deem_reasoner_create(&config);
    REQUIRE(ai);
}

static void set_up(void) {
    memset(&world, 0, sizeof world);
    counting_allocator_init(&heap);
    create_reasoner(game_config(&world));
}

static void tear_down(void) {
    REQUIRE(deem_reasoner_destroy(ai) == DEEM_OK);
    game_free(&world);
    REQUIRE_NO_LEAKS(&heap);
}

TCase *add_game_suite(SRunner *runner, const char *name) {
    TCase *tests = add_suite(runner, name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    return tests;
}

void use_real_files(void) {
    deem_reasoner_destroy(ai);
    deem_config config = game_config(&world);
    config.read_file = NULL;
    create_reasoner(config);
}

float middle_of(const char *curve) {
    float y = NAN;
    return deem_curve_evaluate(ai, curve, &(float){0.5F}, &y, 1) == DEEM_OK ? y : NAN;
}

void save_constant(const char *path, const char *curve, const char *value, const char *more) {
    char text[512];
    (void)snprintf(text, sizeof text, "{%s 'curves': {'%s': {'type': 'constant', 'value': %s}}}",
                   more, curve, value);
    game_save(&world, path, text);
}

void require_refusal_at(const char *file, int line, deem_result result, const char *expected) {
    char *wanted = json_from(expected);
    if (result != DEEM_ERROR_MODEL || strcmp(deem_error_text(ai), wanted) != 0) {
        fail_test_at(file, line, "%s: %s", deem_result_text(result), deem_error_text(ai));
    }
    free(wanted);
}

deem_text new_text(void) {
    deem_text text;
    deem_text_init(&text, &plain_allocator);
    return text;
}

deem_text text_of_file(const char *path) {
    deem_array bytes = {0};
    REQUIRE_MSG(deem_file_read(&plain_allocator, path, 1 << 20, &bytes) == DEEM_FILE_READ,
                "cannot read %s", path);
    deem_text text = new_text();
    deem_text_add_bytes(&text, bytes.items, bytes.count);
    deem_array_free(&bytes, &plain_allocator, 1);
    return text;
}

void write_real_file(const char *path, const char *text) {
    FILE *file = deem_file_open(&plain_allocator, path, "wb");
    char *json = json_from(text);
    REQUIRE_MSG(file && fputs(json, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    free(json);
}

/* locale.sh runs suites again in a locale with a decimal comma. */
static void enter_test_locale(void) {
    const char *name = getenv("DEEM_TEST_LOCALE");
    if (name && (!setlocale(LC_ALL, name) || strcmp(localeconv()->decimal_point, ",") != 0)) {
        (void)fprintf(stderr, "%s is no locale with a decimal comma\n", name);
        exit(EXIT_FAILURE);
    }
}

void add_suites(SRunner *runner) {
    deem_allocator_init(&plain_allocator, NULL);
    enter_test_locale();
    add_bad_file_suite(runner);
    add_document_suite(runner);
    add_include_suite(runner);
    add_limit_suite(runner);
    add_many_suite(runner);
    add_memory_suite(runner);
    add_reading_suite(runner);
    add_reload_suite(runner);
    add_span_suite(runner);
    add_version_suite(runner);
    add_watch_suite(runner);
}
