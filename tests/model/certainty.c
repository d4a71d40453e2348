/* What a warning calls impossible never happens, in random models under random play. */
#include "suites.h"

#include <stdarg.h>

enum {
    MOST_LINES = 256
};

/* A model in the writing, with each node or option on a line of its own. */
static struct {
    char text[16384];
    size_t length;
    uint32_t line;
    uint32_t last_line[MOST_LINES]; /* of the node or option that begins on a line */
    bool has_run[MOST_LINES];
} page;

static random_source dice = {7};

#define ANY_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__})[random_below(&dice, COUNT_OF(((const char *[]){__VA_ARGS__})))]

DEEM_PRINTF(1, 2)
static void write_page(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t room = sizeof page.text - page.length;
    size_t length = (size_t)vsnprintf(page.text + page.length, room, format, arguments);
    va_end(arguments);
    REQUIRE(length < room);
    page.length += length;
}

static uint32_t start_line(void) {
    write_page("\n");
    REQUIRE(++page.line < MOST_LINES);
    return page.line;
}

static bool toss_and_note(const deem_call *call) {
    int64_t line = 0;
    REQUIRE(deem_call_get_int(call, deem_key_of("line"), &line) == DEEM_OK);
    page.has_run[line] = true;
    return random_chance(&dice, 0.5);
}

static deem_status toss_or_run(const deem_call *call) {
    return toss_and_note(call) ? DEEM_RUNNING : (deem_status)random_below(&dice, 2);
}

static void start_page(void) {
    memset(&page, 0, sizeof page);
    page.line = 1;
}

static void register_tosses(void) {
    const deem_action action = {DEEM_SIZE(deem_action), .name = "act", .update = toss_or_run};
    const deem_instant instant = {DEEM_SIZE(deem_instant), .name = "ask", .run = toss_and_note};
    REQUIRE_OK(ai, deem_add_action(ai, &action));
    REQUIRE_OK(ai, deem_add_instant(ai, &instant));
}

/* Returns how many warnings there were. */
static size_t require_nothing_warned_of_has_run(void) {
    REQUIRE_OK(ai, deem_model_check(ai));
    size_t count = 0;
    for (const deem_fault *fault; (fault = deem_fault_at(ai, count)) != NULL; count++) {
        for (uint32_t line = fault->line; line <= page.last_line[fault->line]; line++) {
            REQUIRE_MSG(!page.has_run[line], "line %u ran, but %s: %s", (unsigned)line,
                        fault->message, page.text);
        }
    }
    return count;
}

static void write_node(int depth);

static void write_list_node(int depth) {
    size_t count = 2 + random_below(&dice, 2);
    const char *start = ANY_OF("'sequence'", "'selector'", "'reactive': true, 'sequence'",
                               "'reactive': true, 'selector'", "'together'", "'ping_pong'",
                               "'parallel'", "'succeed': 1, 'parallel'", "'fail': 2, 'parallel'",
                               "'succeed': 2, 'fail': 2, 'parallel'");
    write_page("{%s: [", start);
    for (size_t i = 0; i < count; i++) {
        write_node(depth - 1);
        write_page(",");
    }
    write_page("]}");
}

static void write_node(int depth) {
    uint32_t line = start_line();
    size_t kind = random_below(&dice, depth > 0 ? 10 : 3);
    if (kind < 2) {
        write_page("{'do': '%s', 'args': {'line': %u}}", ANY_OF("act", "ask"), (unsigned)line);
    } else if (kind == 2) {
        write_page("%s", ANY_OF("{'wait': 0}", "{'wait': 1}", "{'selector': []}"));
    } else if (kind < 6) {
        write_list_node(depth);
    } else if (kind == 6) {
        const char *const parts[] = {"{'if':", ", 'then':", ", 'else':"};
        for (size_t i = 0, count = 2 + random_below(&dice, 2); i < count; i++) {
            write_page("%s", parts[i]);
            write_node(depth - 1);
        }
        write_page("}");
    } else {
        write_page("{%s:", ANY_OF("'not'", "'repeat'", "'retry'", "'times': 2, 'repeat'",
                                  "'times': 2, 'retry'", "'seconds': 2, 'timeout'",
                                  "'seconds': 3, 'cooldown'"));
        write_node(depth - 1);
        write_page("}");
    }
    page.last_line[line] = page.line;
}

static size_t play_page(void) {
    LOAD_JSON(ai, page.text);
    deem_agent agent = create_agent("p");
    for (int tick = 0; tick < 40; tick++) {
        set_agent_number(agent, "a", (float)random_below(&dice, 5) / 2 - 0.5F);
        set_agent_number(agent, "b", (float)random_below(&dice, 3) / 2);
        REQUIRE_OK(ai, deem_tick(ai, 1));
    }
    REQUIRE_OK(ai, deem_agent_destroy(ai, agent));
    return require_nothing_warned_of_has_run();
}

START_TEST(a_node_that_is_warned_of_is_never_reached) {
    register_tosses();
    size_t warnings = 0;
    for (int round = 0; round < 400; round++) {
        start_page();
        write_page("{'profiles': {'p': {'options': [{'name': 'o', 'failure_cooldown': 0,");
        write_page("'behavior':");
        write_node(3);
        write_page("}]}}}");
        warnings += play_page();
    }
    ck_assert_uint_gt(warnings, 100);
}
END_TEST

static void write_scoring(void) {
    write_page("'combine': '%s', 'considerations': [", ANY_OF("product", "compensated", "max"));
    for (size_t count = random_below(&dice, 3); count > 0; count--) {
        write_page("{'input': %s,", ANY_OF("'agent.a', 'default': 0", "'agent.b', 'default': 0",
                                           "'time.running'", "'time.since_ended'"));
        write_page("'curve': '%s'},", ANY_OF("deem/linear", "deem/inverse_linear", "deem/half"));
    }
    write_page("], 'require': [");
    for (size_t count = random_below(&dice, 2) * random_below(&dice, 3); count > 0; count--) {
        write_page("{'input': '%s',", ANY_OF("agent.a", "agent.a", "time.running"));
        write_page("%s},", ANY_OF("", "'at_least': 1", "'at_most': 0"));
    }
    write_page("],");
}

static void write_option(void) {
    uint32_t line = start_line();
    page.last_line[line] = line;
    write_page("{'name': 'o%u', 'weight': %s,", (unsigned)line, ANY_OF("0.25", "0.5", "1"));
    write_page("%s", ANY_OF("", "", "'rank': 1,", "'cooldown': 2,", "'resume': 5,"));
    write_page("%s", ANY_OF("", "'failure_cooldown': 0,"));
    write_scoring();
    write_page("'behavior': {'%s': [{'do': 'act', 'args': {'line': %u}}]}},",
               ANY_OF("sequence", "together"), (unsigned)line);
}

START_TEST(an_option_that_is_warned_of_never_wins) {
    register_tosses();
    size_t warnings = 0;
    for (int round = 0; round < 400; round++) {
        start_page();
        write_page("{'profiles': {'p': {%s 'options': [",
                   ANY_OF("", "'persistence': 3,", "'threshold': 0.25,",
                          "'select': 'weighted', 'cutoff': 0.5,"));
        for (int i = 0; i < 4; i++) {
            write_option();
        }
        write_page("]}}}");
        warnings += play_page();
    }
    ck_assert_uint_gt(warnings, 100);
}
END_TEST

void add_certainty_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "certainty");
    tcase_add_test(tests, a_node_that_is_warned_of_is_never_reached);
    tcase_add_test(tests, an_option_that_is_warned_of_never_wins);
}
