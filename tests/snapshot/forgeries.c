/* Snapshots with a right checksum that deem would never have written. */
#include "snapshot/format.h"
#include "stage.h"
#include <math.h>

/* In a snapshot of MODEL, counted from the layout in docs/snapshots.md. */
enum {
    STATE_CHUNK = DEEM_SNAPSHOT_HEADER_SIZE + 12 + sizeof "worker",
    FIRST_FREE = STATE_CHUNK + 12 + 32,
    SLOT_COUNT = FIRST_FREE + 4,
    FIRST_SLOT = SLOT_COUNT + 4,
    FREE_SLOT_SIZE = 9,
    FIRST_CLOCK = FIRST_SLOT + 13 + 9,
    FIRST_BOARD = FIRST_CLOCK + 24
};

static snapshot forged;

static void take_snapshot(void) {
    forged = save_all(here.reasoner, DEEM_SNAPSHOT_PORTABLE);
}

static void forge_at(size_t at, uint64_t value, size_t width) {
    deem_little_store(forged.bytes + at, value, width);
}

/* Replaces the last place where these 8 bytes stand. */
static void forge_last(uint64_t old, uint64_t value) {
    size_t at = forged.size - 8;
    while (deem_little_load(forged.bytes + at, 8) != old) {
        REQUIRE(at-- > 0);
    }
    forge_at(at, value, 8);
}

static uint64_t bits_of(double time) {
    uint64_t bits;
    memcpy(&bits, &time, sizeof bits);
    return bits;
}

static deem_result restore_forged(void) {
    deem_snapshot_seal(forged.bytes, forged.size);
    return restore_all(&there, &forged);
}

#define REQUIRE_FORGERY_REFUSED(words)                                                             \
    do {                                                                                           \
        uint64_t before = hash_all(there.reasoner);                                                \
        REQUIRE(restore_forged() != DEEM_OK && hash_all(there.reasoner) == before);                \
        REQUIRE_ERROR(&there, DEEM_ERROR_DATA, words);                                             \
        take_snapshot();                                                                           \
    } while (0)

START_TEST(a_broken_list_of_free_slots_is_refused) {
    deem_agent agents[] = {add_worker(&here), add_worker(&here), add_worker(&here)};
    deem_agent_destroy(here.reasoner, agents[0]);
    deem_agent_destroy(here.reasoner, agents[1]);
    take_snapshot();
    /* The list goes from slot 1 to slot 0, and a link is a slot plus 1. */
    static const uint32_t second_links[] = {0, 2, 3, 4};
    for (size_t i = 0; i < COUNT_OF(second_links); i++) {
        forge_at(FIRST_SLOT + FREE_SLOT_SIZE + 5, second_links[i], 4);
        REQUIRE_FORGERY_REFUSED("free slots");
    }
    forge_at(FIRST_SLOT + 5, 2, 4);
    REQUIRE_FORGERY_REFUSED("free slots");
}
END_TEST

START_TEST(a_slot_whose_generations_ran_out_stays_retired) {
    deem_agent_destroy(here.reasoner, add_worker(&here));
    take_snapshot();
    forge_at(FIRST_SLOT, UINT32_MAX, 4);
    REQUIRE_FORGERY_REFUSED("free slots");
    forge_at(FIRST_SLOT, UINT32_MAX, 4);
    forge_at(FIRST_FREE, 0, 4);
    REQUIRE_OK(there.reasoner, restore_forged());
    REQUIRE(add_worker(&there).id == 2);
}
END_TEST

START_TEST(a_count_is_held_to_the_bytes_before_any_memory_is_taken) {
    add_worker(&here);
    take_snapshot();
    size_t bytes = there.memory.live_bytes;
    forge_at(SLOT_COUNT, 1 << 29, 4);
    REQUIRE_FORGERY_REFUSED("more slots than bytes");
    forge_at(FIRST_BOARD + 2, 1 << 24, 4);
    REQUIRE_FORGERY_REFUSED("more marks than bytes");
    REQUIRE(there.memory.live_bytes < bytes + 100000);
}
END_TEST

START_TEST(times_must_be_finite_and_in_order) {
    add_singing_fetcher(&here);
    take_snapshot();
    static const double clocks[] = {-1, INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        forge_at(FIRST_CLOCK, bits_of(clocks[i]), 8);
        REQUIRE_FORGERY_REFUSED("a clock is negative or not finite");
        forge_last(bits_of(4), bits_of(clocks[i]));
        REQUIRE_FORGERY_REFUSED("an instance's time");
        forge_last(bits_of(-INFINITY), bits_of(clocks[i]));
        REQUIRE_FORGERY_REFUSED("a mark's time");
    }
}
END_TEST

START_TEST(a_key_that_comes_twice_is_refused) {
    deem_agent agent = add_worker(&here);
    want(&here, agent, "left", 1);
    want(&here, agent, "right", 1);
    take_snapshot();
    forge_last(KEY("right").hash, KEY("left").hash);
    REQUIRE_FORGERY_REFUSED("a key twice");
}
END_TEST

START_TEST(a_suspended_instance_must_have_the_mark_that_its_end_needs) {
    deem_agent agent = add_singing_fetcher(&here);
    want(&here, agent, "sing", 0);
    tick(&here, 1);
    take_snapshot();
    forge_last(KEY("sing").hash, KEY("no mark").hash);
    REQUIRE_FORGERY_REFUSED("no mark of its option");
}
END_TEST

static void produce_two_items(const deem_call *call, deem_contexts *out) {
    float second = 0;
    deem_blackboard_get_float(board_of(&here, call->agent), KEY("second"), &second);
    deem_context_set_float(deem_contexts_add(out, 0x1111), KEY("worth"), 0.5F);
    deem_context_set_float(deem_contexts_add(out, 0x2222), KEY("worth"), second);
}

START_TEST(two_instances_of_one_candidate_are_refused) {
    deem_blueprint pick = {DEEM_SIZE(deem_blueprint), .name = "pick",
                           .produce_contexts = produce_two_items};
    const char *model = MODEL_WITH("", "{'blueprint': 'pick', 'behavior': 'dig', 'resume': 9,"
                                       " 'considerations': [{'input': 'context.worth'}]}");
    deem_add_blueprint(here.reasoner, &pick);
    deem_add_blueprint(there.reasoner, &pick);
    LOAD_JSON(here.reasoner, model);
    LOAD_JSON(there.reasoner, model);
    deem_agent agent = add_worker(&here);
    tick(&here, 1);
    want(&here, agent, "second", 1);
    tick(&here, 1);
    take_snapshot();
    forge_last(0x1111, 0x2222);
    REQUIRE_FORGERY_REFUSED("a candidate has two instances");
}
END_TEST

static const uint64_t failure_counts[] = {2, 60};

START_TEST(a_mark_that_comes_twice_is_refused) {
    const char *model = MODEL_WITH("", "{'blueprint': 'fetch', 'behavior': 'dig',"
                                       " 'failure_cooldown': 99}");
    LOAD_JSON(here.reasoner, model);
    LOAD_JSON(there.reasoner, model);
    deem_blackboard *board = board_of(&here, add_worker(&here));
    deem_blackboard_set_int(board, KEY("outcome"), DEEM_FAILURE);
    for (uint64_t i = 0; i < failure_counts[_i]; i++) {
        deem_blackboard_set_id(board, KEY("item"), 0x7700 + i);
        tick(&here, 1);
    }
    take_snapshot();
    forge_last(0x7700, 0x7701);
    REQUIRE_FORGERY_REFUSED("a mark twice");
    REQUIRE_OK(there.reasoner, restore_forged());
    REQUIRE(hash_all(there.reasoner) == hash_all(here.reasoner));
}
END_TEST

START_TEST(a_parent_must_be_a_living_agent_and_no_descendant) {
    deem_agent agents[] = {add_worker(&here), add_worker(&here), add_worker(&here),
                           add_worker(&here)};
    deem_blackboard_set_parent(board_of(&here, agents[0]), board_of(&here, agents[1]));
    deem_blackboard_set_parent(board_of(&here, agents[2]), board_of(&here, agents[0]));
    deem_agent_destroy(here.reasoner, agents[3]);
    take_snapshot();
    static const char *const flaws[] = {"a loop", NULL, "a loop", "would not outlast", "no slot"};
    for (size_t slot = 0; slot < COUNT_OF(flaws); slot++) {
        if (flaws[slot]) {
            forge_at(FIRST_BOARD + 2, slot, 4);
            REQUIRE_FORGERY_REFUSED(flaws[slot]);
        }
    }
}
END_TEST

START_TEST(a_chunk_from_a_later_release_is_passed_over) {
    add_singing_fetcher(&here);
    take_snapshot();
    static const char chunk[] = "NEWS\3\0\0\0\0\0\0\0abc";
    memcpy(forged.bytes + forged.size - DEEM_SNAPSHOT_CHECKSUM_SIZE, chunk, sizeof chunk - 1);
    forged.size += sizeof chunk - 1;
    REQUIRE_OK(there.reasoner, restore_forged());
    REQUIRE(hash_all(there.reasoner) == hash_all(here.reasoner));
}
END_TEST

START_TEST(any_forged_bit_is_refused_with_nothing_changed_or_gives_a_sound_reasoner) {
    deem_agent agent = add_singing_fetcher(&here);
    want(&here, agent, "sing", 0);
    tick(&here, 1);
    take_snapshot();
    size_t refusals = 0;
    for (size_t bit = 0; bit < forged.size * 8; bit++) {
        uint64_t before = hash_all(there.reasoner);
        forged.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        if (restore_forged() == DEEM_OK) {
            tick(&there, 2);
            snapshot again = save_all(there.reasoner, DEEM_SNAPSHOT_PORTABLE);
            REQUIRE_OK(there.reasoner, restore_all(&there, &again));
        } else {
            refusals++;
            REQUIRE(hash_all(there.reasoner) == before);
        }
        forged.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        event_log_clear(&there.events);
        event_log_clear(&there.log);
    }
    REQUIRE(refusals > 0 && refusals < forged.size * 8);
}
END_TEST

void add_forgery_suite(SRunner *runner) {
    TCase *tests = add_stage_suite(runner, "forgeries");
    tcase_add_test(tests, a_broken_list_of_free_slots_is_refused);
    tcase_add_test(tests, a_slot_whose_generations_ran_out_stays_retired);
    tcase_add_test(tests, a_count_is_held_to_the_bytes_before_any_memory_is_taken);
    tcase_add_test(tests, times_must_be_finite_and_in_order);
    tcase_add_test(tests, a_key_that_comes_twice_is_refused);
    tcase_add_test(tests, a_suspended_instance_must_have_the_mark_that_its_end_needs);
    tcase_add_test(tests, two_instances_of_one_candidate_are_refused);
    tcase_add_loop_test(tests, a_mark_that_comes_twice_is_refused, 0, COUNT_OF(failure_counts));
    tcase_add_test(tests, a_parent_must_be_a_living_agent_and_no_descendant);
    tcase_add_test(tests, a_chunk_from_a_later_release_is_passed_over);
    tcase_add_test(tests, any_forged_bit_is_refused_with_nothing_changed_or_gives_a_sound_reasoner);
}
