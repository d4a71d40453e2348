/* Version 1 of the model file: its fixture keeps its meaning. */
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

static void add_to_text(void *text, const char *bytes, size_t length) {
    deem_text_add_bytes(text, bytes, length);
}

/* Snapshots and traces store this hash. */
START_TEST(the_model_of_version_1_keeps_its_hash) {
    load_fixture();
    deem_text text = new_text();
    REQUIRE_OK(ai, deem_model_describe(ai, add_to_text, &text));
    REQUIRE_MSG(strstr(deem_text_string(&text), "\"model\":\"6a25edc98fe4cae1\""), "%.50s",
                text.bytes);
    deem_text_free(&text);
}
END_TEST

void add_version_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "version 1");
    tcase_add_test(tests, the_curves_of_version_1_keep_their_meaning);
    tcase_add_test(tests, the_profiles_of_version_1_keep_their_scores);
    tcase_add_test(tests, the_model_of_version_1_keeps_its_hash);
}
