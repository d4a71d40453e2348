/* Act may end instances before it starts a winner. deem_explain() must name what then runs. */
#include "game.h"
#include "suites.h"
#include <string.h>

#define NEAREST(keys) ATTACK(keys ", 'considerations': [" NEAR "]")

static void require_foreseen(game *played, const char *label) {
    deem_agent agent = played->agents[0].handle;
    uint64_t before, after;
    REQUIRE_OK(played->ai, deem_reasoner_hash(played->ai, &before));
    const deem_candidate *winner = game_explain(played)->winner;
    REQUIRE_OK(played->ai, deem_reasoner_hash(played->ai, &after));
    ck_assert_uint_eq(before, after);
    ck_assert_ptr_nonnull(winner);
    ck_assert_str_eq(winner->label, label);
    const char *option = winner->option;
    uint64_t id = winner->context_id;

    game_tick(played, 0);
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(played->ai, deem_agent_activity(played->ai, agent, &activity));
    ck_assert_str_eq(activity.option, option);
    ck_assert_uint_eq(activity.context_id, id);
}

/* The agent attacks the goblin, which then becomes illegal. The troll is next best. */
static game_thing *attack_and_lose_goblin(game *played, const char *model) {
    game_open(played, model, 1);
    game_place(played, TROLL, 6);
    game_thing *goblin = game_place(played, GOBLIN, 3);
    require_foreseen(played, "attack(goblin)");
    goblin->illegal = true;
    return goblin;
}

START_TEST(an_illegal_instance_begins_its_cooldown_before_the_next_is_chosen) {
    game played;
    attack_and_lose_goblin(&played, PROFILE("", NEAREST("'cooldown': 5") "," IDLE));
    ck_assert_int_eq(candidate_labelled(game_explain(&played), "attack(troll)")->verdict,
                     DEEM_VERDICT_COOLDOWN);
    require_foreseen(&played, "idle");
    game_close(&played);
}
END_TEST

START_TEST(an_illegal_instance_holds_nothing_off_even_if_it_is_no_longer_produced) {
    for (int is_produced = 0; is_produced < 2; is_produced++) {
        game played;
        attack_and_lose_goblin(&played, PROFILE("", NEAREST("'interrupt': 'never'") "," IDLE))
            ->present = is_produced;
        ck_assert(!game_explain(&played)->held);
        require_foreseen(&played, "attack(troll)");
        game_close(&played);
    }
}
END_TEST

START_TEST(an_illegal_instance_has_ended_for_the_time_inputs) {
    game played;
    attack_and_lose_goblin(
        &played,
        PROFILE("", NEAREST("'require': [{'input': 'time.since_ended', 'at_least': 1}]") "," IDLE));
    require_foreseen(&played, "idle");
    game_close(&played);
}
END_TEST

/* Resting may be suspended, and takes the same claim as napping, on the same id. */
#define CLAIMING(agents)                                                                           \
    "{'claims': {'c': " agents "}, 'profiles': {'p': {'options': ["                                \
    "{'blueprint': 'rest', 'behavior': 'work', 'claim': 'c', 'resume': 100},"                      \
    "{'name': 'nap', 'behavior': 'work', 'claim': 'c', 'rank': 2,"                                 \
    " 'require': [{'input': 'agent.health', 'default': 0}]},"                                      \
    "{'name': 'eat', 'behavior': 'work', 'rank': 1,"                                               \
    " 'require': [{'input': 'agent.hunger', 'default': 0}]}]}}}"

START_TEST(a_suspended_holder_that_ends_takes_its_share_of_a_lowered_claim_with_it) {
    game played;
    game_open(&played, CLAIMING("2"), 2);
    require_foreseen(&played, "rest");
    game_set(&played, "hunger", 1);
    require_foreseen(&played, "eat");
    LOAD_JSON(played.ai, CLAIMING("1"));
    game_set(&played, "health", 1);
    ck_assert_str_eq(game_explain(&played)->winner->label, "nap");
    played.agents[0].things[NOTHING].illegal = true;
    require_foreseen(&played, "eat");
    game_close(&played);
}
END_TEST

void add_foresight_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "foresight");
    tcase_add_test(tests, an_illegal_instance_begins_its_cooldown_before_the_next_is_chosen);
    tcase_add_test(tests, an_illegal_instance_holds_nothing_off_even_if_it_is_no_longer_produced);
    tcase_add_test(tests, an_illegal_instance_has_ended_for_the_time_inputs);
    tcase_add_test(tests, a_suspended_holder_that_ends_takes_its_share_of_a_lowered_claim_with_it);
}
