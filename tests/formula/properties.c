/* Random formulas against the reference, on every instruction set, flushing subnormals or not. */
#include "reference.h"
#include "suites.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_ROWS = 300,
    CROWD = 11,
    MOST_SETS = 16
};

typedef struct subject {
    plain_keys keys;
    plain_keys contexts[MOST_ROWS];
    size_t count;
    unsigned asked[MOST_ROWS]; /* a bit for each input from C; those of the agent are in row 0 */
    plain_value expected[MOST_ROWS];
    unsigned needed[MOST_ROWS];
} subject;

static subject crowd[CROWD];
static random_formula formula;
static formula_text written;
static deem_reasoner *reasoners[MOST_SETS];
static size_t reasoner_count;

#define WRITE_KEYS(set, to, keys)                                                                  \
    for (size_t key = 0; key < KEY_COUNT; key++) {                                                 \
        const plain_value *value = &(keys)->of[key];                                               \
        deem_key name = deem_key_of(key_names[key]);                                               \
        value->kind == PLAIN_FLOAT    ? (void)set##_float(to, name, value->number)                 \
        : value->kind == PLAIN_BOOL   ? (void)set##_bool(to, name, value->number != 0)             \
        : value->kind == PLAIN_INT    ? (void)set##_int(to, name, value->integer)                  \
        : value->kind == PLAIN_ID     ? (void)set##_id(to, name, value->id)                        \
        : value->kind == PLAIN_STRING ? (void)set##_string(to, name, value->string)                \
        : value->kind == PLAIN_VEC3   ? (void)set##_vec3(to, name, &value->vec3)                   \
                                      : (void)0;                                                     \
    }

static void produce_drawn(const deem_call *call, deem_contexts *out) {
    const subject *who = call->agent_user;
    for (size_t row = 0; row < who->count; row++) {
        deem_context *context = deem_contexts_add(out, row);
        WRITE_KEYS(deem_context_set, context, &who->contexts[row])
    }
}

static float answer(const deem_call *call) {
    subject *who = call->agent_user;
    size_t key = *(const size_t *)call->user;
    who->asked[call->context_id] |= 1U << key;
    return answer_for(&(key % 2 ? &who->keys : &who->contexts[call->context_id])->of[key]);
}

static void answer_column(const deem_column *column, float *values) {
    for (size_t row = 0; row < column->count; row++) {
        values[row] = answer(deem_column_call(column, row));
    }
}

static void add_reasoners(bool costly) {
    static size_t keys[ASKED_COUNT] = {0, 1, 2, 3};
    for (int set = DEEM_INSTRUCTIONS_PLAIN; set < MOST_SETS / 2; set++) {
        deem_reasoner *ai = deem_reasoner_create(
            &(deem_config){DEEM_SIZE(deem_config), .instruction_set = (deem_instruction_set)set});
        if (!ai) {
            continue;
        }
        reasoners[reasoner_count++] = ai;
        add_idle_action(ai);
        REQUIRE_OK(ai,
                   deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), "idle",
                                                            .produce_contexts = produce_drawn}));
        for (size_t key = 0; key < ASKED_COUNT; key++) {
            char name[8];
            snprintf(name, sizeof name, "ask%zu", key);
            deem_input input = {DEEM_SIZE(deem_input),
                                name,
                                &keys[key],
                                costly,
                                key % 2,
                                key < 2 ? answer : NULL,
                                key < 2 ? NULL : answer_column};
            REQUIRE_OK(ai, deem_add_input(ai, &input));
        }
    }
}

static void destroy_reasoners(void) {
    while (reasoner_count > 0) {
        deem_reasoner_destroy(reasoners[--reasoner_count]);
    }
}

static void draw_subject(random_source *random, subject *who, size_t rows) {
    who->count = rows;
    draw_keys(random, &who->keys);
    for (size_t row = 0; row < rows; row++) {
        draw_keys(random, &who->contexts[row]);
        who->needed[row] = 0;
        who->expected[row] = work_out(formula.terms, reasoners[0], &who->keys, &who->contexts[row],
                                      &who->needed[row]);
    }
}

static void load_formula_with(deem_reasoner *ai, const char *profile) {
    deem_source *source = deem_source_create(ai, "formula");
    written = define_formula(&formula, source);
    REQUIRE_MSG(deem_load_source(ai, source) == DEEM_OK, "%s", deem_error_text(ai));
    if (profile) {
        LOAD_JSON(ai, profile);
    }
}

static deem_agent create_for(deem_reasoner *ai, subject *who) {
    deem_agent agent = deem_agent_create(ai, "p", who);
    deem_blackboard *board = deem_agent_blackboard(ai, agent);
    REQUIRE(board);
    WRITE_KEYS(deem_blackboard_set, board, &who->keys)
    memset(who->asked, 0, sizeof who->asked);
    return agent;
}

/* NaN for a value that is no number. */
static float raw_of(const plain_value *value) {
    bool is_number =
        value->kind == PLAIN_FLOAT || value->kind == PLAIN_BOOL || value->kind == PLAIN_INT;
    return is_number ? value->number : NAN;
}

static bool are_same_bits(float a, float b) {
    return (isnan(a) && isnan(b)) || (a == b && !signbit(a) == !signbit(b));
}

/* A query is scored in columns, and shows only scores. Between them, these options give away every
   bit of a value: a weight is the score, and the gates tell 0, infinite, missing and unsound. */
static const char *const revealing_profile =
    "{'profiles': {'p': {'options': ["
    " {'name': '0', 'blueprint': 'idle', 'weight': '= f'},"
    " {'name': '1', 'blueprint': 'idle', 'weight': '= -f'},"
    " {'name': '2', 'blueprint': 'idle', 'require': [{'input': 'f', 'at_least': 0}]},"
    " {'name': '3', 'blueprint': 'idle', 'require': [{'input': 'f', 'at_most': 0}]},"
    " {'name': '4', 'blueprint': 'idle', 'require': [{'input': 'f', 'at_least': 0, 'default': 1}]}"
    "]}}}";

static void check_columns(const deem_ranking *ranking, const subject *who) {
    static float scores[MOST_ROWS][5];
    memset(scores, 0, sizeof scores);
    REQUIRE(ranking);
    for (size_t i = 0; i < ranking->count; i++) {
        const deem_candidate *each = ranking->candidates[i];
        scores[each->context_id][*each->option - '0'] = each->score;
    }
    for (size_t row = 0; row < who->count; row++) {
        float raw = raw_of(&who->expected[row]);
        const float wanted[] = {raw > 0 && isfinite(raw) ? raw : 0,
                                raw < 0 && isfinite(raw) ? -raw : 0, raw >= 0 ? 1 : 0,
                                raw <= 0 ? 1 : 0,
                                raw >= 0 || who->expected[row].kind == PLAIN_MISSING ? 1 : 0};
        for (size_t i = 0; i < COUNT_OF(wanted); i++) {
            REQUIRE_MSG(scores[row][i] == wanted[i], "%s: row %zu, option %zu scores %a, not %a",
                        written.text, row, i, (double)scores[row][i], (double)wanted[i]);
        }
    }
}

static void check_single_values(const deem_ranking *ranking, const subject *who) {
    REQUIRE(ranking && ranking->count == 5 * who->count);
    for (size_t i = 0; i < ranking->count; i++) {
        const deem_candidate *each = ranking->candidates[i];
        const plain_value *expected = &who->expected[each->context_id];
        const deem_reading *gate = each->readings[0];
        if (*each->option == '2') {
            REQUIRE_MSG(are_same_bits(gate->raw, raw_of(expected)), "%s: it is %a, not %a",
                        written.text, (double)gate->raw, (double)raw_of(expected));
        } else if (*each->option == '4') {
            REQUIRE_MSG(gate->defaulted == (expected->kind == PLAIN_MISSING), "%s", written.text);
        }
    }
}

START_TEST(random_formulas_equal_the_reference_bit_for_bit) {
    random_source random = {14};
    size_t kinds[PLAIN_VEC3 + 1] = {0};
    add_reasoners(false);
    for (size_t round = 0; round < 600; round++) {
        draw_formula(&random, &formula, 1 + (int)(round % 4));
        draw_subject(&random, crowd, round % 50 == 3 ? MOST_ROWS : 1 + random_below(&random, 20));
        for (size_t row = 0; row < crowd->count; row++) {
            kinds[crowd->expected[row].kind]++;
        }
        for (size_t i = 0; i < reasoner_count; i++) {
            deem_reasoner *ai = reasoners[i];
            load_formula_with(ai, round == 0 ? revealing_profile : NULL);
            deem_agent agent = create_for(ai, crowd);
            for (int flushing = 0; flushing < 2 && set_flushing(flushing); flushing++) {
                const deem_ranking *ranking = deem_query(ai, agent, NULL, SIZE_MAX);
                set_flushing(false);
                check_columns(ranking, crowd);
            }
            set_flushing((round + i) % 2);
            const deem_ranking *explained = deem_explain(ai, agent, NULL, false);
            set_flushing(false);
            check_single_values(explained, crowd);
            deem_agent_destroy(ai, agent);
        }
    }
    ck_assert_uint_gt(kinds[PLAIN_FLOAT], kinds[PLAIN_MISSING] + kinds[PLAIN_UNSOUND]);
    ck_assert_uint_gt(kinds[PLAIN_MISSING], 500);
    ck_assert_uint_gt(kinds[PLAIN_UNSOUND], 500);
}
END_TEST

/* The range is a power of two, so the reference needs no arithmetic of deem's to find a score. */
static const char *const choosing_profile =
    "{'profiles': {'p': {'options': [{'blueprint': 'idle',"
    " 'considerations': [{'input': 'f', 'range': [0, 16], 'default': 0.5}]}]}}}";

/* SIZE_MAX if no row is eligible. */
static size_t expected_winner(const subject *who) {
    size_t winner = SIZE_MAX;
    float best = 0;
    for (size_t row = 0; row < who->count; row++) {
        const plain_value *value = &who->expected[row];
        float raw = value->kind == PLAIN_MISSING ? 0.5F : raw_of(value);
        float score = raw > 16 ? 1 : raw / 16;
        if (score >= 1e-6F && score > best) {
            best = score;
            winner = row;
        }
    }
    return winner;
}

/* Returns how many answers it did without. */
static size_t check_only_the_needed_were_asked(const subject *who) {
    const unsigned of_agent = 0xa;
    unsigned needed_of_agent = 0;
    size_t spared = 0;
    for (size_t row = 0; row < who->count; row++) {
        needed_of_agent |= who->needed[row] & of_agent;
        spared += (who->needed[row] & ~of_agent & ~who->asked[row]) != 0;
        REQUIRE_MSG((who->asked[row] & ~of_agent & ~who->needed[row]) == 0, "%s", written.text);
    }
    REQUIRE_MSG((who->asked[0] & of_agent & ~needed_of_agent) == 0, "%s", written.text);
    return spared;
}

START_TEST(costly_operands_never_change_a_winner_and_are_asked_only_when_needed) {
    random_source random = {15};
    size_t spared = 0;
    add_reasoners(false);
    size_t first_costly = reasoner_count;
    add_reasoners(true);
    for (size_t round = 0; round < 300; round++) {
        draw_formula(&random, &formula, 1 + (int)(round % 3));
        for (size_t who = 0; who < CROWD; who++) {
            draw_subject(&random, &crowd[who], random_below(&random, 9));
        }
        for (size_t i = 0; i < reasoner_count; i++) {
            deem_reasoner *ai = reasoners[i];
            deem_agent agents[CROWD];
            load_formula_with(ai, round == 0 ? choosing_profile : NULL);
            for (size_t who = 0; who < CROWD; who++) {
                agents[who] = create_for(ai, &crowd[who]);
            }
            REQUIRE_OK(ai, deem_tick(ai, 1));
            for (size_t who = 0; who < CROWD; who++) {
                deem_activity activity = activity_of(ai, agents[who]);
                size_t winner = activity.option ? (size_t)activity.context_id : SIZE_MAX;
                REQUIRE_MSG(winner == expected_winner(&crowd[who]), "%s: %zu won, not %zu",
                            written.text, winner, expected_winner(&crowd[who]));
                spared += i >= first_costly ? check_only_the_needed_were_asked(&crowd[who]) : 0;
                deem_agent_destroy(ai, agents[who]);
            }
        }
    }
    ck_assert_uint_gt(spared, 0);
}
END_TEST

void add_property_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "properties");
    tcase_add_checked_fixture(tests, NULL, destroy_reasoners);
    tcase_add_test(tests, random_formulas_equal_the_reference_bit_for_bit);
    tcase_add_test(tests, costly_operands_never_change_a_winner_and_are_asked_only_when_needed);
}
