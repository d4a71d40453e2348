/* Snapshots of agents in the middle of an inner decision, and of what else jobs keep. */
#include "snapshot/format.h"
#include "stage.h"

/* A cook digs, sings and fetches at once. It fetches by a decision, whose instance walks. */
#define KITCHEN_WITH(last_leaf, inner_leaf)                                                        \
    "{'claims': {'item': 1}, 'profiles': {"                                                        \
    " 'pantry': {'options': [{'blueprint': 'fetch', 'claim': 'item', 'claim_key': 'context.load'," \
    "   'args': {'pace': 3}, 'behavior': " inner_leaf "}]},"                                       \
    " 'worker': {'options': [" SING ","                                                            \
    "   {'name': 'cook', 'weight': 0.5, 'commit': true, 'resume': 50, 'cooldown': 4,"              \
    "    'cooldown_group': 'chores', 'args': {'pace': 1, 'sound': 'clatter'},"                     \
    "    'behavior': {'together': [{'do': 'dig', 'bind': {'pace': '= time.alive'}},"               \
    "                              {'decide': 'pantry'}, " last_leaf "]}}]}}}"
#define KITCHEN KITCHEN_WITH("'sing'", "'walk'")

#define ALL_INTERRUPTED                                                                            \
    "finish dig interrupted after 2 (clatter at 2), finish walk interrupted after 2 (clatter at "  \
    "3), "                                                                                         \
    "end fetch 7 interrupted with 40, finish sing interrupted after 2 (clatter at 1)"

static deem_agent add_cook(void) {
    reopen_stage(&here, KITCHEN, NULL);
    deem_agent cook = add_worker(&here);
    tick(&here, 2);
    event_log_clear(&here.events);
    return cook;
}

static void require_cook_goes_on(deem_agent cook) {
    REQUIRE_EVENTS(&there.events, "");
    deem_agent rival = add_worker(&there);
    ck_assert_uint_eq(deem_query(there.reasoner, rival, "pantry", 1)->count, 0);
    REQUIRE_OK(there.reasoner, deem_agent_interrupt(there.reasoner, cook));
    REQUIRE_EVENTS(&there.events, ALL_INTERRUPTED);
    ck_assert_uint_eq(deem_query(there.reasoner, rival, "pantry", 1)->count, 1);
}

START_TEST(an_inner_instance_comes_back_with_its_claim_and_all_that_it_sees) {
    deem_agent cook = add_cook();
    reopen_stage(&there, KITCHEN, NULL);
    copy_all();
    REQUIRE(hash_all(there.reasoner) == hash_all(here.reasoner));
    require_cook_goes_on(cook);
}
END_TEST

/* The file must never be written again, and KITCHEN must stay as it is. */
START_TEST(an_inner_instance_in_a_stored_file_is_restored) {
    reopen_stage(&there, KITCHEN, NULL);
    snapshot saved = read_snapshot("tests/snapshot/version_1_nested.snapshot");
    require_cook_goes_on(restore_one(&there, &saved));
}
END_TEST

START_TEST(the_hash_covers_inner_instances) {
    deem_agent cook = add_cook();
    reopen_stage(&there, KITCHEN, NULL);
    deem_agent other = add_worker(&there);
    deem_blackboard_set_id(board_of(&there, other), KEY("item"), 8);
    tick(&there, 2);
    deem_blackboard_erase(board_of(&there, other), KEY("item"));
    deem_agent_set_seed(here.reasoner, cook, 1);
    deem_agent_set_seed(there.reasoner, other, 1);
    REQUIRE(hash_one(there.reasoner, other) != hash_one(here.reasoner, cook));
}
END_TEST

START_TEST(an_edited_outer_tree_ends_what_is_inside_it_in_its_place) {
    deem_agent cook = add_cook();
    reopen_stage(&there, KITCHEN_WITH("'walk'", "'walk'"), NULL);
    copy_all();
    REQUIRE_EVENTS(&there.events, ALL_INTERRUPTED);
    ck_assert_str_eq(doing(&there, cook), "nothing");
}
END_TEST

START_TEST(an_edited_inner_tree_ends_only_the_inner_instance) {
    deem_agent cook = add_cook();
    reopen_stage(&there, KITCHEN_WITH("'sing'", "'dig'"), NULL);
    copy_all();
    REQUIRE_EVENTS(&there.events, "finish walk interrupted after 2 (clatter at 3), "
                                  "end fetch 7 interrupted with 40");
    tick(&there, 1);
    REQUIRE_EVENTS(&there.events, "start dig");
    ck_assert_str_eq(doing(&there, cook), "cook");
}
END_TEST

START_TEST(the_inner_instance_of_a_suspended_one_ends_with_no_second_finish) {
    deem_agent cook = add_cook();
    want(&here, cook, "sing", 1);
    tick(&here, 1);
    reopen_stage(&there, KITCHEN_WITH("'sing'", "'dig'"), NULL);
    copy_all();
    REQUIRE_EVENTS(&there.events, "end fetch 7 interrupted with 40");
}
END_TEST

START_TEST(an_arriving_inner_instance_ends_if_its_claim_key_is_taken) {
    deem_agent cook = add_cook();
    snapshot saved = save_one(here.reasoner, cook, DEEM_SNAPSHOT_PORTABLE);
    reopen_stage(&there, KITCHEN, NULL);
    deem_blackboard_set_id(board_of(&there, add_worker(&there)), KEY("item"), 8);
    tick(&there, 1);
    event_log_clear(&there.events);
    ck_assert_str_eq(doing(&there, restore_one(&there, &saved)), "cook");
    REQUIRE_EVENTS(&there.events, "finish walk interrupted after 2 (clatter at 3), "
                                  "end fetch 7 interrupted with 40");
}
END_TEST

static const char *const receiving_models[] = {KITCHEN, KITCHEN_WITH("'walk'", "'walk'"),
                                               KITCHEN_WITH("'sing'", "'dig'")};

START_TEST(a_nested_restore_that_runs_out_of_memory_changes_nothing) {
    add_cook();
    snapshot saved = save_all(here.reasoner, DEEM_SNAPSHOT_PORTABLE);
    deem_result result = DEEM_ERROR_MEMORY;
    size_t nth = 0;
    while (result != DEEM_OK) {
        reopen_stage(&there, receiving_models[_i], NULL);
        uint64_t before = hash_all(there.reasoner);
        counting_allocator_fail(&there.memory, ++nth);
        result = restore_all(&there, &saved);
        REQUIRE(result == DEEM_OK || (result == DEEM_ERROR_MEMORY && there.events.length == 0 &&
                                      hash_all(there.reasoner) == before));
    }
    REQUIRE(nth > 2);
}
END_TEST

START_TEST(any_forged_bit_of_a_nested_snapshot_is_refused_or_gives_a_sound_reasoner) {
    add_cook();
    reopen_stage(&there, receiving_models[_i], NULL);
    snapshot forged = save_all(here.reasoner, DEEM_SNAPSHOT_PORTABLE);
    for (size_t bit = 0; bit < forged.size * 8; bit++) {
        uint64_t before = hash_all(there.reasoner);
        forged.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        snapshot sealed = forged;
        deem_snapshot_seal(sealed.bytes, sealed.size);
        if (restore_all(&there, &sealed) == DEEM_OK) {
            tick(&there, 2);
            snapshot again = save_all(there.reasoner, DEEM_SNAPSHOT_PORTABLE);
            REQUIRE_OK(there.reasoner, restore_all(&there, &again));
        } else {
            REQUIRE(hash_all(there.reasoner) == before);
        }
        forged.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        event_log_clear(&there.events);
        event_log_clear(&there.log);
    }
}
END_TEST

void add_nesting_suite(SRunner *runner) {
    TCase *tests = add_stage_suite(runner, "nesting");
    tcase_add_test(tests, an_inner_instance_comes_back_with_its_claim_and_all_that_it_sees);
    tcase_add_test(tests, an_inner_instance_in_a_stored_file_is_restored);
    tcase_add_test(tests, the_hash_covers_inner_instances);
    tcase_add_test(tests, an_edited_outer_tree_ends_what_is_inside_it_in_its_place);
    tcase_add_test(tests, an_edited_inner_tree_ends_only_the_inner_instance);
    tcase_add_test(tests, the_inner_instance_of_a_suspended_one_ends_with_no_second_finish);
    tcase_add_test(tests, an_arriving_inner_instance_ends_if_its_claim_key_is_taken);
    tcase_add_loop_test(tests, a_nested_restore_that_runs_out_of_memory_changes_nothing, 0,
                        COUNT_OF(receiving_models));
    tcase_add_loop_test(tests,
                        any_forged_bit_of_a_nested_snapshot_is_refused_or_gives_a_sound_reasoner, 0,
                        COUNT_OF(receiving_models));
}
