/* Options with any number of factors, for crowds of any size. An explanation scores one candidate
   at a time, so it can vouch for what a tick and a query work out in columns. */
#include "suites.h"

#include <stdio.h>

enum {
    OPTIONS = 6,
    STATS = 5,
    MOST_CONTEXTS = 40,
    MOST_AGENTS = 70
};

static const char *const stats[STATS] = {"a", "b", "c", "d", "e"};
static const size_t crowd_sizes[] = {1, 2, 5, 20, MOST_AGENTS};

static void produce_some(const deem_call *call, deem_contexts *out) {
    random_source random = {call->agent.id + *(const uint64_t *)call->user};
    for (size_t id = random_below(&random, MOST_CONTEXTS + 1); id > 0; id--) {
        deem_context *context = deem_contexts_add(out, id);
        for (size_t i = 0; i < STATS; i++) {
            deem_context_set_float(context, KEY(stats[i]), random_between(&random, 0, 1));
        }
    }
}

static char *write_factors(char *end, random_source *random, const char *owner, size_t most,
                           const char *keys) {
    for (size_t left = random_below(random, most + 1); left > 0; left--) {
        end += sprintf(end, "{'input': '%s.%s', %s},", owner, stats[random_below(random, STATS)],
                       keys);
    }
    return end;
}

static void load_random_products(random_source *random) {
    static const char curve[] = "'curve': {'type': 'linear', 'slope': 0.3, 'y_shift': 0.7}";
    static char text[16000];
    char *end = text + sprintf(text, "{'profiles': {'p': {'persistence': 0.1, 'options': [");
    for (int i = 0; i < OPTIONS; i++) {
        const char *owner = i % 2 ? "context" : "agent";
        end += sprintf(end, "{'name': 'o%d', %s 'behavior': 'idle', 'weight': %d, 'require': [", i,
                       i % 2 ? "'blueprint': 'some'," : "", 3 + (int)random_below(random, 2));
        end = write_factors(end, random, "agent", 3, "'at_least': 0.1");
        end = write_factors(end, random, owner, 3, "'at_most': 0.9");
        end += sprintf(end, "], 'considerations': [");
        end = write_factors(end, random, "agent", 6, curve);
        end = write_factors(end, random, owner, 9, curve);
        end += sprintf(end, "]},");
    }
    sprintf(end, "]}}}");
    LOAD_JSON(the.ai, text);
}

/* Gives what the agent will be doing, by its explanation. */
static void foresee(deem_agent agent, char *label, size_t size) {
    float scores[OPTIONS * MOST_CONTEXTS];
    const deem_ranking *ranking = deem_query(the.ai, agent, NULL, SIZE_MAX);
    size_t count = ranking->count;
    for (size_t i = 0; i < count; i++) {
        scores[i] = ranking->candidates[i]->score;
    }
    ranking = deem_explain(the.ai, agent, NULL, false);
    for (size_t i = 0; i < ranking->count; i++) {
        REQUIRE(ranking->candidates[i]->eligible == (i < count));
        REQUIRE(i >= count || ranking->candidates[i]->score == scores[i]);
    }
    const deem_candidate *winner = ranking->winner;
    snprintf(label, size, winner ? "%s(%d)" : "nothing", winner ? winner->option : "",
             winner ? (int)winner->context_id : 0);
}

START_TEST(a_product_of_any_length_scores_as_its_explanation_says) {
    static uint64_t round;
    REQUIRE_OK(the.ai,
               deem_add_blueprint(the.ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint),
                                                            .name = "some", .user = &round,
                                                            .produce_contexts = produce_some}));
    random_source random = {(uint64_t)_i};
    load_random_products(&random);
    deem_agent agents[MOST_AGENTS];
    char expected[MOST_AGENTS][16];
    for (size_t i = 0; i < crowd_sizes[_i]; i++) {
        agents[i] = create_agent("p");
    }
    for (round = 0; round < 30; round++) {
        if (round % 2 == 0) {
            load_random_products(&random);
        }
        for (size_t i = 0; i < crowd_sizes[_i]; i++) {
            for (size_t stat = 0; stat < STATS; stat++) {
                set_float(agents[i], stats[stat], random_between(&random, 0, 1));
            }
            foresee(agents[i], expected[i], sizeof expected[i]);
        }
        tick(1);
        for (size_t i = 0; i < crowd_sizes[_i]; i++) {
            REQUIRE_DOING(agents[i], expected[i]);
        }
    }
}
END_TEST

void add_factor_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "factors");
    tcase_add_loop_test(tests, a_product_of_any_length_scores_as_its_explanation_says, 0,
                        COUNT_OF(crowd_sizes));
}
