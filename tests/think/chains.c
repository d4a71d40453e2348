/* Orders and agents that are made because others ended. */
#include "suites.h"

enum {
    PAIR = 2
};

static deem_agent pair[PAIR];
static size_t given;
static size_t ended;

static void order_the_pair(deem_reasoner *ai) {
    for (size_t i = 0; i < PAIR; i++) {
        given += deem_agent_order(ai, pair[i], deem_behavior_find(ai, "t"), 0, NULL) == DEEM_OK;
    }
}

static void order_both_again(const deem_call *call, deem_reason reason) {
    (void)reason;
    REQUIRE_MSG(++ended < 200000, "the orders are multiplying without end");
    order_the_pair(call->reasoner);
}

START_TEST(a_chain_of_orders_that_branches_is_cut_off) {
    deem_reasoner *ai =
        deem_reasoner_create(&(deem_config){DEEM_SIZE(deem_config), .end_order = order_both_again});
    LOAD_JSON(ai, "{'trees': {'t': {'wait': 9}}}");
    given = ended = 0;
    for (size_t i = 0; i < PAIR; i++) {
        pair[i] = deem_agent_create(ai, NULL, NULL);
    }
    order_the_pair(ai);
    order_the_pair(ai);
    REQUIRE(deem_error_code(ai) == DEEM_ERROR_BUSY);
    deem_reasoner_destroy(ai);
    REQUIRE(given == ended);
}
END_TEST

static void make_and_destroy_more(const deem_call *call) {
    REQUIRE_MSG(++ended < 200000, "the agents are multiplying without end");
    for (int i = 0; i < *(const int *)call->user; i++) {
        deem_agent made = deem_agent_create(call->reasoner, NULL, NULL);
        if (made.id != 0) {
            given++;
            REQUIRE_OK(call->reasoner, deem_agent_destroy(call->reasoner, made));
        }
    }
}

START_TEST(a_chain_of_agents_that_end_agent_makes_and_destroys_is_cut_off) {
    for (int each = 1; each <= 3; each++) {
        deem_reasoner *ai = deem_reasoner_create(&(deem_config){
            DEEM_SIZE(deem_config), .user = &each, .end_agent = make_and_destroy_more});
        given = ended = 0;
        REQUIRE_OK(ai, deem_agent_destroy(ai, deem_agent_create(ai, NULL, NULL)));
        REQUIRE(deem_error_code(ai) == DEEM_ERROR_BUSY && strstr(deem_error_text(ai), "end_agent"));
        REQUIRE(ended == given + 1 && (each > 1 || given == 64));
        REQUIRE(deem_agent_create(ai, NULL, NULL).id != 0);
        deem_reasoner_destroy(ai);
    }
}
END_TEST

static void respawn_and_destroy_the_next(const deem_call *call) {
    const deem_agent *next = call->agent_user;
    if (next) {
        given += deem_agent_create(call->reasoner, NULL, NULL).id != 0;
        deem_agent_destroy(call->reasoner, *next);
    }
}

START_TEST(agents_that_were_there_before_may_destroy_each_other_in_any_number) {
    deem_reasoner *ai = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .end_agent = respawn_and_destroy_the_next});
    deem_agent row[301] = {0};
    for (size_t i = 0; i < 300; i++) {
        row[i] = deem_agent_create(ai, NULL, &row[i + 1]);
    }
    given = 0;
    REQUIRE_OK(ai, deem_agent_destroy(ai, row[0]));
    REQUIRE(given == 300 && !deem_agent_exists(ai, row[299]));
    deem_reasoner_destroy(ai);
}
END_TEST

void add_chain_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "chains");
    tcase_add_test(tests, a_chain_of_orders_that_branches_is_cut_off);
    tcase_add_test(tests, a_chain_of_agents_that_end_agent_makes_and_destroys_is_cut_off);
    tcase_add_test(tests, agents_that_were_there_before_may_destroy_each_other_in_any_number);
}
