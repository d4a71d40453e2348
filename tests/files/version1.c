/* Version 1 of the model file: its fixture keeps its meaning, and its schema has its keys. */
#include "model/model.h"
#include "schema/keys.h"
#include "source/reader.h"
#include "suites.h"
#include <math.h>

static void load_fixture(void) {
    use_real_files();
    REQUIRE_OK(ai, deem_load_file(ai, source_path("tests/files/version1/model.json").text));
}

START_TEST(the_curves_of_version_1_keep_their_meaning) {
    const struct {
        const char *name;
        double y;
    } curves[] = {
        {"linear", 0.6875},
        {"polynomial", 0.25},
        {"logistic", 1 / (1 + exp(1))},
        {"logit", 0.5 - log(3) / 5},
        {"normal", exp(-0.9375)},
        {"sine", 0.75},
        {"exponential", expm1(1) / expm1(4)},
        {"smoothstep", 0.15625},
        {"step", 0.75},
        {"constant", 0.375},
        {"lines", 0.5},
        {"stairs", 0.125},
        {"smooth", 0.6875},
        {"hermite", 0.296875},
    };
    load_fixture();
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        float y = 0;
        REQUIRE_OK(ai, deem_curve_evaluate(ai, curves[i].name, &(float){0.25F}, &y, 1));
        REQUIRE_MSG(fabs(y - curves[i].y) < 1e-5, "%s gives %g", curves[i].name, y);
    }
}
END_TEST

static float score_of(deem_agent agent, const char *profile, const char *option) {
    const deem_ranking *ranking = deem_query(ai, agent, profile, SIZE_MAX);
    REQUIRE_MSG(ranking, "%s", deem_error_text(ai));
    for (size_t i = 0; i < ranking->count; i++) {
        if (strcmp(ranking->candidates[i]->option, option) == 0) {
            return ranking->candidates[i]->score;
        }
    }
    return 0;
}

START_TEST(the_profiles_of_version_1_keep_their_scores) {
    load_fixture();
    deem_agent agent = deem_agent_create(ai, NULL, NULL);
    deem_blackboard *board = deem_agent_blackboard(ai, agent);
    const float close = 0.9F;
    const float fit = (3 * 0.25F + 0.5F) / 4;
    deem_blackboard_set_float(board, deem_key_of("health"), 25);
    ck_assert_float_eq(score_of(agent, "guard", "attack"), 0);
    ck_assert_float_eq(score_of(agent, "guard", "watch"), 0.125F);
    ck_assert_float_eq_tol(score_of(agent, "veteran", "attack"),
                           2 * close * (1.5F - close / 2) * fit * (1.5F - fit / 2), 1e-5F);
    ck_assert_float_eq_tol(score_of(agent, "veteran", "brag"), sqrtf(fit * 2 * fit), 1e-5F);
    deem_blackboard_set_float(board, deem_key_of("health"), 50);
    ck_assert_float_eq_tol(score_of(agent, "guard", "attack"), 2 * close * 0.5F, 1e-5F);
}
END_TEST

typedef struct parsed_file {
    deem_document document;
    deem_faults faults;
    const deem_json *top;
} parsed_file;

static void parse_file(parsed_file *file, const char *path) {
    deem_text text = text_of_file(source_path(path).text);
    deem_document_init(&file->document, &heap.allocator);
    deem_faults_init(&file->faults, &heap.allocator);
    file->top = deem_document_read(&file->document, path, text.bytes, text.length, &file->faults);
    REQUIRE_MSG(file->top && file->faults.count == 0, "%s has faults", path);
    deem_text_free(&text);
}

static void free_parsed_file(parsed_file *file) {
    deem_document_free(&file->document);
    deem_faults_free(&file->faults);
}

static const deem_json *properties_of(const parsed_file *schema, const char *name,
                                      const char *suffix) {
    char key[64];
    (void)snprintf(key, sizeof key, "%s%s", name, suffix);
    const deem_json *definition =
        deem_json_member(deem_json_member(schema->top, "definitions"), key);
    REQUIRE_MSG(definition, "the schema does not define %s", key);
    return deem_json_member(definition, "properties");
}

static void require_same_choices(const deem_json *property, const char *const *choices) {
    const deem_json *listed = deem_json_first(deem_json_member(property, "enum"));
    for (; choices && *choices; choices++, listed = listed->next) {
        REQUIRE_MSG(listed && strcmp(listed->string, *choices) == 0, "the schema lacks %s",
                    *choices);
    }
    REQUIRE_MSG(!listed, "the loader lacks %s", listed->string);
}

/* `type` counts only for a curve. */
static void require_same_keys(const deem_json *properties, deem_element element,
                              deem_curve_type type) {
    uint32_t count = 0;
    for (const deem_key_rule *rule = deem_keys_of(element); rule->key; rule++) {
        if (rule->label ||
            (element == DEEM_ELEMENT_CURVE && !deem_curve_takes(type, rule->field))) {
            continue;
        }
        const deem_json *property = deem_json_member(properties, rule->key);
        REQUIRE_MSG(property, "the schema lacks %s in %s", rule->key, deem_element_phrase(element));
        if (rule->field != DEEM_FIELD_TYPE) {
            require_same_choices(property, rule->choices);
        }
        count++;
    }
    if (deem_element_is_node(element)) {
        REQUIRE(deem_json_member(properties, deem_element_name(element)));
        count++;
    }
    REQUIRE_MSG(properties->count == count, "the schema has a key too many in %s",
                deem_element_phrase(element));
}

static void require_same_curves(const parsed_file *schema) {
    const char *families[] = {"formula", "step", "constant", "piecewise"};
    const char *const *types = deem_key_find(DEEM_ELEMENT_CURVE, "type")->choices;
    size_t next = 0;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        const deem_json *properties = properties_of(schema, families[i], "_curve");
        const deem_json *listed = deem_json_member(deem_json_member(properties, "type"), "enum");
        for (const deem_json *type = deem_json_first(listed); type; type = type->next, next++) {
            REQUIRE_MSG(types[next] && strcmp(types[next], type->string) == 0, "%s", type->string);
            require_same_keys(properties, DEEM_ELEMENT_CURVE, (deem_curve_type)next);
        }
    }
    REQUIRE_MSG(!types[next], "the schema lacks %s", types[next]);
}

START_TEST(the_schema_and_the_loader_know_the_same_keys) {
    parsed_file schema;
    parse_file(&schema, "curves/model.schema.json");
    const deem_json *top = deem_json_member(schema.top, "properties");
    uint32_t count = 0;
    for (const char *const *key = deem_model_file_keys(); *key; key++, count++) {
        REQUIRE_MSG(deem_json_member(top, *key), "the schema lacks %s", *key);
    }
    ck_assert_uint_eq(top->count, count);
    const deem_element objects[] = {DEEM_ELEMENT_PROFILE, DEEM_ELEMENT_OPTION, DEEM_ELEMENT_GATE,
                                    DEEM_ELEMENT_CONSIDERATION, DEEM_ELEMENT_GROUP};
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        require_same_keys(properties_of(&schema, deem_element_name(objects[i]), ""), objects[i], 0);
    }
    for (deem_element node = DEEM_ELEMENT_DO; deem_element_is_node(node); node++) {
        require_same_keys(properties_of(&schema, deem_element_name(node), "_node"), node, 0);
    }
    require_same_curves(&schema);
    free_parsed_file(&schema);
}
END_TEST

void add_version_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "version 1");
    tcase_add_test(tests, the_curves_of_version_1_keep_their_meaning);
    tcase_add_test(tests, the_profiles_of_version_1_keep_their_scores);
    tcase_add_test(tests, the_schema_and_the_loader_know_the_same_keys);
}
