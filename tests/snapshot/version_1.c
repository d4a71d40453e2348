/* Players keep their saves for years. The files beside this one were written by the first release,
   and must never be written again. MODEL must keep the options that they run, as they are. */
#include "stage.h"

static const deem_agent singer = {UINT64_C(1) << 32 | 1};
static const deem_agent departed = {UINT64_C(1) << 32 | 2};
static const deem_agent porter = {UINT64_C(1) << 32 | 3};

static void require_every_type(const deem_blackboard *board) {
    bool flag = false;
    int64_t whole = 0;
    float number = 0;
    uint64_t id = 0;
    deem_vec3 place = {0, 0, 0};
    const char *name = "";
    const void *bytes = "";
    size_t size = 0;
    deem_blackboard_get_bool(board, KEY("bool"), &flag);
    deem_blackboard_get_int(board, KEY("int"), &whole);
    deem_blackboard_get_float(board, KEY("float"), &number);
    deem_blackboard_get_id(board, KEY("id"), &id);
    deem_blackboard_get_vec3(board, KEY("vec3"), &place);
    deem_blackboard_get_string(board, KEY("string"), &name);
    deem_blackboard_get_bytes(board, KEY("bytes"), &bytes, &size);
    REQUIRE(flag && whole == -5000000000 && number == 0.1F && id == UINT64_MAX - 1);
    REQUIRE(place.x == 1 && place.y == -2 && place.z == 3.5F);
    REQUIRE(strcmp(name, "Zo\xc3\xab") == 0 && size == 3 && memcmp(bytes, "a\0b", 3) == 0);
}

static void require_singer_goes_on(deem_agent agent) {
    require_every_type(board_of(&there, agent));
    ck_assert_str_eq(doing(&there, agent), "sing");
    want(&there, agent, "sing", 0);
    REQUIRE_OK(there.reasoner, deem_tick_agents(there.reasoner, &agent, 1, 1));
    deem_agent_interrupt(there.reasoner, agent);
    REQUIRE_EVENTS(&there.events, "finish sing suspended after 4, resume walk, resume dig, "
                                  "finish walk interrupted after 4 (steps at 5), "
                                  "finish dig interrupted after 4 (steps at 2), "
                                  "end fetch 7 interrupted with 40");
}

START_TEST(a_reasoner_saved_by_version_1_is_restored) {
    snapshot saved = read_snapshot("tests/snapshot/version_1_reasoner.snapshot");
    REQUIRE_OK(there.reasoner, restore_all(&there, &saved));
    require_singer_goes_on(singer);
    require_every_type(board_of(&there, porter));
    deem_agent_interrupt(there.reasoner, porter);
    REQUIRE_EVENTS(&there.events,
                   "finish walk interrupted after 2, finish dig interrupted after 2, "
                   "end order 31 interrupted with 0");
    REQUIRE(!deem_agent_exists(there.reasoner, departed));
    REQUIRE(add_worker(&there).id == departed.id + (UINT64_C(1) << 32));
}
END_TEST

START_TEST(an_agent_saved_by_version_1_is_restored) {
    snapshot saved = read_snapshot("tests/snapshot/version_1_agent.snapshot");
    require_singer_goes_on(restore_one(&there, &saved));
}
END_TEST

void add_version_suite(SRunner *runner) {
    TCase *tests = add_stage_suite(runner, "version_1");
    tcase_add_test(tests, a_reasoner_saved_by_version_1_is_restored);
    tcase_add_test(tests, an_agent_saved_by_version_1_is_restored);
}
