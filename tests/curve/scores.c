/* Ranges and combinations, through deem_query() and deem_explain(). */
#include "suites.h"
#include <float.h>
#include <math.h>

typedef enum combine_kind {
    PRODUCT,
    COMPENSATED,
    GEOMETRIC_MEAN,
    MEAN,
    SUM,
    LEAST,
    GREATEST,
    COMBINES
} combine_kind;

/* One option on "rows", whose member i reads the key ki. */
typedef struct test_option {
    combine_kind combine;
    float weights[MAX_KEYS];
    float range[2];
    float exponent; /* of every member's curve, or 0 for none */
} test_option;

static test_rows rows;

static void describe_member(deem_source *source, const test_option *option, size_t index) {
    deem_source_begin(source, DEEM_ELEMENT_CONSIDERATION, NULL);
    deem_source_set_string(source, "input", numbered("context.k", index).text);
    deem_source_set_numbers(source, "range", (double[]){option->range[0], option->range[1]}, 2);
    if (option->combine == MEAN || option->combine == SUM) {
        deem_source_set_number(source, "weight", option->weights[index]);
    }
    if (option->exponent > 0) {
        deem_source_begin(source, DEEM_ELEMENT_CURVE, NULL);
        deem_source_set_string(source, "type", "polynomial");
        deem_source_set_number(source, "exponent", option->exponent);
        deem_source_end(source);
    }
    deem_source_end(source);
}

static void load_option(const test_machine *machine, const test_option *option) {
    static const char *const names[] = {"product", "compensated", "geometric_mean", "mean", "sum",
                                        "min",     "max"};
    deem_source *source = deem_source_create(machine->reasoner, "test");
    deem_source_begin(source, DEEM_ELEMENT_PROFILE, "mind");
    deem_source_begin(source, DEEM_ELEMENT_OPTION, NULL);
    deem_source_set_string(source, "blueprint", "rows");
    deem_source_set_string(source, "combine", names[option->combine]);
    for (size_t i = 0; i < rows.key_count; i++) {
        describe_member(source, option, i);
    }
    deem_source_end(source);
    deem_source_end(source);
    load_on(machine, source);
}

/* A row that is not eligible scores 0. */
static void score_on(const test_machine *machine, bool explained, float *scores) {
    deem_reasoner *reasoner = machine->reasoner;
    deem_agent agent = deem_agent_create(reasoner, NULL, &rows);
    for (size_t row = 0; row < rows.count; row++) {
        rows.ids[row] = row;
        scores[row] = 0;
    }
    enter_machine(machine);
    const deem_ranking *ranking = explained ? deem_explain(reasoner, agent, "mind", false)
                                            : deem_query(reasoner, agent, "mind", SIZE_MAX);
    leave_machine();
    REQUIRE_MSG(ranking, "%s", deem_error_text(reasoner));
    for (size_t i = 0; i < ranking->count; i++) {
        scores[ranking->candidates[i]->context_id] = ranking->candidates[i]->score;
    }
    REQUIRE_OK(reasoner, deem_agent_destroy(reasoner, agent));
}

static void require_same_scores(const test_machine *machine, bool explained,
                                const test_option *option, const float *scores) {
    float again[MAX_ROWS] = {0};
    score_on(machine, explained, again);
    for (size_t row = 0; row < rows.count; row++) {
        REQUIRE_MSG(same_bits(again[row], scores[row]),
                    "%s%s: row %u, from %.9g in [%.9g, %.9g], scores %.9g, not %.9g", machine->name,
                    explained ? ", explaining" : "", (unsigned)row, rows.values[0][row],
                    option->range[0], option->range[1], again[row], scores[row]);
    }
}

/* Scores the rows, and requires the same bits of every machine, and of an explanation. */
static void score_everywhere(const test_option *option, float *scores) {
    load_option(&machines[0], option);
    score_on(&machines[0], false, scores);
    for (size_t m = 1; m < machine_count; m++) {
        load_option(&machines[m], option);
        require_same_scores(&machines[m], false, option, scores);
    }
    /* Alone, a candidate has no runner-up whose flips would have to be sought. */
    size_t count = rows.count;
    rows.count = 1;
    require_same_scores(&machines[machine_count - 1], true, option, scores);
    rows.count = count;
}

static double exact_fold(combine_kind combine, double total, double y, double weight) {
    double n = (double)rows.key_count;
    switch (combine) {
    case PRODUCT:
        return total * y;
    case COMPENSATED:
        return total * (y + (1 - y) * (1 - 1 / n) * y);
    case GEOMETRIC_MEAN:
        return total * pow(y, 1 / n);
    case LEAST:
        return fmin(total, y);
    case GREATEST:
        return fmax(total, y);
    case MEAN:
    case SUM:
    case COMBINES:
        break;
    }
    return total + weight * y;
}

static double exact_score(const test_option *option, size_t row) {
    combine_kind combine = option->combine;
    double total = combine == MEAN || combine == SUM || combine == GREATEST ? 0 : 1;
    double weights = 0;
    for (size_t i = 0; i < rows.key_count; i++) {
        float y = rows.values[i][row];
        if (isnan(y)) {
            return 0;
        }
        total = exact_fold(combine, total, y < 1e-6F ? 0 : y, option->weights[i]);
        weights += option->weights[i];
    }
    return combine == MEAN ? total / weights : fmin(total, 1);
}

static float random_y(random_source *random) {
    static const float edges[] = {0, 9e-7F, 1e-6F, 1, 1, 0.99999994F, 1e-40F, NAN};
    if (random_chance(random, 0.3 / (double)rows.key_count)) {
        return edges[random_below(random, COUNT_OF(edges))];
    }
    return random_between(random, 0, random_chance(random, 0.2) ? 1e-3F : 1);
}

static test_option random_option(random_source *random, combine_kind combine) {
    test_option option = {.combine = combine, .range = {0, 1}};
    bool wild = random_chance(random, 0.3);
    rows.count = 20;
    rows.key_count = 1 + random_below(random, random_chance(random, 0.2) ? MAX_KEYS : 5);
    for (size_t i = 0; i < rows.key_count; i++) {
        option.weights[i] =
            wild ? fmaxf(fabsf(random_wild(random)), FLT_MIN) : random_between(random, 0.01F, 1);
        for (size_t row = 0; row < rows.count; row++) {
            rows.values[i][row] = random_y(random);
        }
    }
    return option;
}

START_TEST(a_combination_matches_its_formula_with_the_same_bits_on_every_machine) {
    random_source random = {(uint64_t)_i};
    for (size_t n = 0; n < 30; n++) {
        test_option option = random_option(&random, (combine_kind)_i);
        float scores[MAX_ROWS] = {0};
        score_everywhere(&option, scores);
        for (size_t row = 0; row < rows.count; row++) {
            double exact = exact_score(&option, row);
            REQUIRE(scores[row] == 0 || (scores[row] >= 1e-30F && scores[row] <= 1));
            REQUIRE_MSG(fabs(scores[row] - exact) <= exact * TOLERANCE + 1e-28,
                        "%u members give %.9g, not %.9g", (unsigned)rows.key_count, scores[row],
                        exact);
        }
    }
}
END_TEST

/* Costly inputs are skipped on the strength of this. */
START_TEST(a_member_that_becomes_1_never_lowers_a_score) {
    random_source random = {100 + (uint64_t)_i};
    float slack = _i == GEOMETRIC_MEAN ? 1 - 1e-6F : 1;
    for (size_t n = 0; n < 100; n++) {
        test_option option = random_option(&random, (combine_kind)_i);
        const test_machine *machine = &machines[n % machine_count];
        float before[MAX_ROWS];
        float after[MAX_ROWS];
        load_option(machine, &option);
        score_on(machine, false, before);
        for (size_t row = 0; row < rows.count; row++) {
            rows.values[random_below(&random, rows.key_count)][row] = 1;
        }
        score_on(machine, false, after);
        for (size_t row = 0; row < rows.count; row++) {
            REQUIRE(after[row] >= before[row] * slack);
        }
    }
}
END_TEST

START_TEST(members_that_are_all_1_combine_to_exactly_1) {
    random_source random = {200};
    for (size_t n = 0; n < 3 * COMBINES; n++) {
        test_option option = random_option(&random, (combine_kind)(n % COMBINES));
        rows.count = 1;
        for (size_t i = 0; i < rows.key_count; i++) {
            option.weights[i] = option.combine == SUM ? 1 : option.weights[i];
            rows.values[i][0] = 1;
        }
        float score = 0;
        score_everywhere(&option, &score);
        REQUIRE(score == 1);
    }
}
END_TEST

START_TEST(a_geometric_mean_survives_where_a_product_underflows) {
    rows = (test_rows){.count = 1, .key_count = 32};
    for (size_t i = 0; i < rows.key_count; i++) {
        rows.values[i][0] = 0.01F;
    }
    float score = 0;
    score_everywhere(&(test_option){.combine = GEOMETRIC_MEAN, .range = {0, 1}}, &score);
    REQUIRE(fabs(score - 0.01) < 1e-7);
    score_everywhere(&(test_option){.combine = PRODUCT, .range = {0, 1}}, &score);
    REQUIRE(score == 0);
}
END_TEST

START_TEST(a_range_is_a_true_division) {
    rows = (test_rows){.count = 3, .key_count = 1};
    for (int high = 1; high <= 60; high++) {
        rows.values[0][0] = (float)high / 2;
        rows.values[0][1] = (float)high;
        rows.values[0][2] = 1;
        float scores[MAX_ROWS] = {0};
        score_everywhere(&(test_option){.range = {0, (float)high}}, scores);
        REQUIRE(scores[0] == 0.5F && scores[1] == 1 && scores[2] == 1 / (float)high);
    }
}
END_TEST

START_TEST(every_row_of_a_long_column_is_scored) {
    random_source random = {400};
    rows = (test_rows){.count = MAX_ROWS, .key_count = 2};
    for (size_t row = 0; row < rows.count; row++) {
        rows.values[0][row] = random_between(&random, 0, 8);
        rows.values[1][row] = random_between(&random, 0, 8);
    }
    float scores[MAX_ROWS] = {0};
    score_everywhere(&(test_option){.range = {0, 8}, .exponent = 1.5F}, scores);
    for (size_t row = 0; row < rows.count; row++) {
        double exact = pow(rows.values[0][row] * rows.values[1][row] / 64.0, 1.5);
        REQUIRE(fabs(scores[row] - exact) <= TOLERANCE);
    }
}
END_TEST

static test_option random_range(random_source *random) {
    test_option option = {0};
    while (exact_number(option.range[0]) == exact_number(option.range[1])) {
        option.range[0] = random_wild(random);
        option.range[1] =
            random_chance(random, 0.2) ? nextafterf(option.range[0], 0) : random_wild(random);
    }
    rows = (test_rows){.count = 20, .key_count = 1, .values = {{[18] = INFINITY, -INFINITY}}};
    for (size_t row = 0; row < 18; row++) {
        rows.values[0][row] = row % 2 ? random_wild(random)
                                      : random_between(random, option.range[0], option.range[1]);
    }
    return option;
}

START_TEST(any_range_matches_its_formula_with_the_same_bits_on_every_machine) {
    random_source random = {300};
    for (size_t n = 0; n < 200; n++) {
        test_option option = random_range(&random);
        float scores[MAX_ROWS] = {0};
        score_everywhere(&option, scores);
        double low = exact_number(option.range[0]);
        double high = exact_number(option.range[1]);
        for (size_t row = 0; row < rows.count; row++) {
            double x = (exact_number(rows.values[0][row]) - low) / (high - low);
            REQUIRE_MSG(fabs(scores[row] - fmin(fmax(x, 0), 1)) <= 2e-6,
                        "%.9g in [%.9g, %.9g] gives %.9g", rows.values[0][row], low, high,
                        scores[row]);
        }
        /* This power lifts the tiniest x into sight. */
        option.exponent = 0.01F;
        score_everywhere(&option, scores);
    }
}
END_TEST

void add_score_suite(SRunner *runner) {
    TCase *tests = add_machine_suite(runner, "scores");
    tcase_add_loop_test(
        tests, a_combination_matches_its_formula_with_the_same_bits_on_every_machine, 0, COMBINES);
    tcase_add_loop_test(tests, a_member_that_becomes_1_never_lowers_a_score, 0, COMBINES);
    tcase_add_test(tests, members_that_are_all_1_combine_to_exactly_1);
    tcase_add_test(tests, a_geometric_mean_survives_where_a_product_underflows);
    tcase_add_test(tests, a_range_is_a_true_division);
    tcase_add_test(tests, every_row_of_a_long_column_is_scored);
    tcase_add_test(tests, any_range_matches_its_formula_with_the_same_bits_on_every_machine);
}
