#include "game.h"
#include "suites.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIGHTER PROFILE("", ATTACK("'considerations': [" NEAR "]") "," IDLE)
#define HEADER "{\"deem_trace\":1,\"full\":true}"

/* Replays up to the next decision, or returns NULL at the end of the text. */
static const deem_replay *next_decision(deem_reasoner *ai, const char **text) {
    const deem_replay *replay = NULL;
    while (**text && !replay) {
        size_t length = strcspn(*text, "\n");
        REQUIRE_OK(ai, deem_trace_replay(ai, *text, length, &replay));
        *text += length + ((*text)[length] != '\0');
    }
    return replay;
}

static void digest_ranking(void *user, const deem_ranking *ranking) {
    uint64_t *digest = user;
    for (size_t i = 0; i < ranking->count; i++) {
        const deem_candidate *candidate = ranking->candidates[i];
        uint32_t score;
        memcpy(&score, &candidate->score, sizeof score);
        random_source mixer = {*digest ^ deem_key_of(candidate->label).hash ^ score ^
                               (uint64_t)candidate->verdict << 32};
        *digest = random_bits(&mixer);
    }
}

typedef struct recording {
    text_buffer text; /* first, for buffer_write() */
    uint64_t digest;
} recording;

static void digest_live(void *user, const deem_ranking *ranking) {
    digest_ranking(&((recording *)user)->digest, ranking);
}

static void require_no_change(deem_reasoner *ai, const recording *recorded, uint64_t seed) {
    uint64_t digest = 0;
    const char *text = recorded->text.bytes;
    for (const deem_replay *replay = next_decision(ai, &text); replay;
         replay = next_decision(ai, &text)) {
        REQUIRE_MSG(!replay->changed && replay->unrecorded_count == 0, "seed %d, tick %d",
                    (int)seed, (int)replay->tick);
        REQUIRE(replay->was ? strcmp(replay->was, replay->now) == 0 : !replay->now);
        digest_ranking(&digest, replay->ranking);
    }
    REQUIRE_MSG(digest == recorded->digest, "seed %d: a score or a verdict differs", (int)seed);
}

START_TEST(replay_under_the_same_model_finds_every_choice_score_and_verdict_again) {
    static const char *const in_play[] = {
        "\"not_drawn\"", "\"claimed\"",   "\"cooldown\"",   "\"failure_cooldown\"", "\"refused\":",
        "\"held\"",      "\"succeeded\"", "\"suspended\":", "\"uninterruptible\""};
    bool met[COUNT_OF(in_play)] = {false};
    for (uint64_t seed = 6000; seed < 6030; seed++) {
        game played;
        game_open_random(&played, seed);
        recording recorded = {0};
        deem_trace trace = {DEEM_SIZE(deem_trace), .user = &recorded, .full = true,
                            .write = buffer_write, .on_decision = digest_live};
        REQUIRE_OK(played.ai, deem_trace_start(played.ai, &trace));
        game_play(&played, 10);
        REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
        played.costly_calls = 0;
        require_no_change(played.ai, &recorded, seed);
        REQUIRE(played.costly_calls == 0);
        for (size_t i = 0; i < COUNT_OF(in_play); i++) {
            met[i] = met[i] || strstr(recorded.text.bytes, in_play[i]);
        }
        buffer_free(&recorded.text);
        game_close(&played);
    }
    for (size_t i = 0; i < COUNT_OF(in_play); i++) {
        REQUIRE_MSG(met[i], "no trace had %s", in_play[i]);
    }
}
END_TEST

/* Two ticks: the goblin is attacked, and then the troll comes nearer and is. */
static void record_fight(game *played) {
    game_open(played, FIGHTER, 1);
    deem_blackboard *squad = deem_blackboard_create(NULL);
    deem_blackboard_set_int(squad, deem_key_of("alarm"), 1);
    deem_blackboard_set_int(squad, deem_key_of("health"), 100);
    deem_blackboard *own = deem_agent_blackboard(played->ai, played->agents[0].handle);
    deem_blackboard_set_parent(own, squad);
    game_set(played, "health", 0.25F);
    game_record(played, true);
    game_place(played, GOBLIN, 3);
    game_place(played, TROLL, 24)->value = 1;
    game_tick(played, 1);
    game_place(played, TROLL, 2)->value = 1;
    game_tick(played, 1);
    REQUIRE_OK(played->ai, deem_trace_stop(played->ai));
    deem_blackboard_set_parent(own, NULL);
    deem_blackboard_destroy(squad);
}

static void list_changes(deem_reasoner *ai, const char *text, event_log *changes) {
    for (const deem_replay *replay = next_decision(ai, &text); replay;
         replay = next_decision(ai, &text)) {
        if (replay->changed) {
            event_log_add(changes, "%d: %s > %s", (int)replay->tick,
                          replay->was ? replay->was : "none", replay->now ? replay->now : "none");
        }
        for (size_t i = 0; replay->tick == 1 && i < replay->unrecorded_count; i++) {
            event_log_add(changes, "lacks %s", replay->unrecorded[i]);
        }
    }
}

#define BOTH_BECOME(label) "1: attack(goblin) > " label ", 2: attack(troll) > " label
#define WITH_OPTION(keys)                                                                          \
    PROFILE("", ATTACK("'considerations': [" NEAR "]") ", {'behavior': 'work', " keys "}")

static const struct {
    const char *model;
    const char *changes;
} edits[] = {
    {PROFILE("", IDLE "," ATTACK("'considerations': [" NEAR "]")), ""},
    {PROFILE("'persistence': 0.2,", ATTACK("'considerations': [" NEAR "]")),
     "2: attack(troll) > attack(goblin)"},
    {PROFILE("", ATTACK("'interrupt': 'never', 'considerations': [" NEAR "]")),
     "2: attack(troll) > attack(goblin)"},
    {PROFILE("", ATTACK("'considerations': [{'input': 'context.value'}]")),
     "1: attack(goblin) > attack(troll)"},
    {PROFILE("", IDLE), BOTH_BECOME("idle")},
    {WITH_OPTION("'name': 'hide', 'require': [{'input': 'agent.alarm'}, "
                 "{'input': 'agent.health', 'at_most': 0.3}]"),
     BOTH_BECOME("hide")},
    {WITH_OPTION("'name': 'snipe', 'blueprint': 'attack'"), BOTH_BECOME("snipe(troll)")},
    {WITH_OPTION("'name': 'pray', 'require': [{'input': 'mood'}, {'input': 'agent.faith'}]"),
     "lacks mood, lacks agent.faith"},
    {WITH_OPTION("'blueprint': 'loot'"), "lacks the contexts of loot"},
    {"{'claims': {'foe': 1}, 'profiles': {'p': {'options': [" ATTACK(
         "'claim': 'foe', 'considerations': [" NEAR "]") "]}}}",
     "lacks the claim foe"},
    {"{}", BOTH_BECOME("none")},
};

START_TEST(replay_says_what_an_edit_changes_and_what_it_lacks) {
    game played;
    record_fight(&played);
    LOAD_JSON(played.ai, edits[_i].model);
    event_log changes = {0};
    list_changes(played.ai, played.trace.bytes, &changes);
    REQUIRE_EVENTS(&changes, edits[_i].changes);
    game_close(&played);
}
END_TEST

START_TEST(a_change_between_contexts_of_one_name_is_still_a_change) {
    game played;
    game_open(&played, FIGHTER, 1);
    played.names[TROLL] = played.names[GOBLIN] = "orc";
    game_place(&played, TROLL, 24);
    game_place(&played, GOBLIN, 3);
    game_record(&played, true);
    game_tick(&played, 1);
    LOAD_JSON(played.ai, PROFILE("", ATTACK("")));
    event_log changes = {0};
    list_changes(played.ai, played.trace.bytes, &changes);
    REQUIRE_EVENTS(&changes, "1: attack(orc) > attack(orc)");
    game_close(&played);
}
END_TEST

START_TEST(a_new_cooldown_stops_a_restart_but_not_what_is_running) {
    game played;
    game_open(&played, FIGHTER, 1);
    game_place(&played, GOBLIN, 3);
    game_record(&played, true);
    for (int tick = 1; tick <= 3; tick++) {
        played.agents[0].outcome = tick == 1 ? DEEM_SUCCESS : DEEM_RUNNING;
        game_tick(&played, 1);
    }
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    LOAD_JSON(played.ai, PROFILE("", ATTACK("'cooldown': 10") "," IDLE));
    event_log changes = {0};
    list_changes(played.ai, played.trace.bytes, &changes);
    REQUIRE_EVENTS(&changes, "2: attack(goblin) > idle");
    game_close(&played);
}
END_TEST

static deem_result replay_text(deem_reasoner *ai, const char *text, size_t length) {
    const deem_replay *replay = NULL;
    deem_result result = deem_trace_replay(ai, text, length, &replay);
    REQUIRE(result == DEEM_OK || !replay);
    return result;
}

START_TEST(a_line_cut_off_anywhere_is_refused_and_replay_can_go_on) {
    game played;
    record_fight(&played);
    REQUIRE_OK(played.ai, replay_text(played.ai, HEADER, strlen(HEADER)));
    const char *line = strstr(played.trace.bytes, "{\"type\":\"decision\"");
    for (size_t cut = 1; cut < strcspn(line, "\n"); cut++) {
        REQUIRE(replay_text(played.ai, line, cut) == DEEM_ERROR_DATA);
        REQUIRE_CONTAINS(deem_error_text(played.ai), "cut off");
    }
    ck_assert_str_eq(next_decision(played.ai, &line)->now, "attack(goblin)");
    game_close(&played);
}
END_TEST

static const struct {
    const char *line;
    const char *error;
} bad_headers[] = {
    {"{\"deem_trace\":2,\"full\":true}", "too new: it has version 2"},
    {"{\"deem_trace\":1,\"full\":false}", "not full"},
    {"{\"deem_trace\":\"1\"}", "not a deem trace"},
    {"{\"profiles\": {}}", "not a deem trace"},
    {"[1]", "not a deem trace"},
    {"\x89PNG", "not a deem trace"},
    {"", "not a deem trace"},
};

START_TEST(what_cannot_be_replayed_is_refused_at_its_first_line) {
    game played;
    game_open(&played, FIGHTER, 0);
    const char *line = bad_headers[_i].line;
    ck_assert_int_eq(replay_text(played.ai, line, strlen(line)), DEEM_ERROR_DATA);
    REQUIRE_CONTAINS(deem_error_text(played.ai), bad_headers[_i].error);
    game_close(&played);
}
END_TEST

static void open_fixture(game *played, text_buffer *trace) {
    text_buffer model = {0};
    buffer_add_file(&model, source_path("tests/explain/version1/model.json").text);
    buffer_add_file(trace, source_path("tests/explain/version1/trace.jsonl").text);
    game_open(played, model.bytes, 0);
    buffer_free(&model);
}

START_TEST(a_version_1_trace_is_still_read) {
    game played;
    text_buffer trace = {0};
    open_fixture(&played, &trace);
    buffer_add(&trace, "\n{\"type\":\"from a later release\"}\r\n");
    size_t decisions = 0;
    const char *text = trace.bytes;
    for (const deem_replay *replay = next_decision(played.ai, &text); replay;
         replay = next_decision(played.ai, &text)) {
        REQUIRE(!replay->changed && replay->unrecorded_count == 0);
        decisions++;
    }
    ck_assert_uint_eq(decisions, 16);
    buffer_free(&trace);
    game_close(&played);
}
END_TEST

START_TEST(a_stored_trace_with_inner_decisions_operands_checks_and_queries_is_still_read) {
    text_buffer model = {0};
    text_buffer trace = {0};
    buffer_add_file(&model, source_path("tests/explain/version1_nested/model.json").text);
    buffer_add_file(&trace, source_path("tests/explain/version1_nested/trace.jsonl").text);
    REQUIRE_CONTAINS(trace.bytes, "{\"type\":\"check\"");
    game played;
    game_open(&played, model.bytes, 0);
    event_log choices = {0};
    const char *text = trace.bytes;
    for (const deem_replay *replay = next_decision(played.ai, &text); replay;
         replay = next_decision(played.ai, &text)) {
        REQUIRE(!replay->changed && replay->unrecorded_count == 0);
        event_log_add(&choices, "%s%s%s", replay->inner ? "inner " : "",
                      replay->query ? "query " : "", replay->ranking->candidates[0]->label);
    }
    REQUIRE_EVENTS(&choices, "hunt, inner attack(goblin), query attack(goblin), hunt");
    buffer_free(&model);
    buffer_free(&trace);
    game_close(&played);
}
END_TEST

/* Puts a value of another form in place of each string and number in turn. */
static size_t count_refused_mutations(deem_reasoner *ai, const char *line, random_source *random) {
    static const char *const values[] = {"null",  "[]",        "{}",  "-1e300",
                                         "\"x\"", "[[],0,{}]", "true"};
    const char *end = strchr(line, '\n');
    size_t refused = 0;
    for (const char *at = line; at < end; at++) {
        if (!strchr(":[,", *at) || !random_chance(random, 0.2)) {
            continue;
        }
        const char *after = at + 1 + strcspn(at + 1, ",]}");
        text_buffer mutated = {0};
        buffer_write(&mutated, line, (size_t)(at + 1 - line));
        buffer_add(&mutated, "%s", values[random_below(random, COUNT_OF(values))]);
        buffer_write(&mutated, after, (size_t)(end - after));
        deem_result result = replay_text(ai, mutated.bytes, mutated.length);
        REQUIRE(result == DEEM_OK || result == DEEM_ERROR_DATA);
        refused += result != DEEM_OK && strstr(deem_error_text(ai), "the decision is damaged");
        buffer_free(&mutated);
    }
    return refused;
}

START_TEST(a_decision_with_a_value_of_the_wrong_form_is_refused_or_judged) {
    game played;
    text_buffer trace = {0};
    open_fixture(&played, &trace);
    REQUIRE_OK(played.ai, replay_text(played.ai, HEADER, strlen(HEADER)));
    size_t refused = 0;
    for (const char *line = strstr(trace.bytes, "{\"type\":\"decision\""); line;
         line = strstr(line + 1, "{\"type\":\"decision\"")) {
        refused += count_refused_mutations(played.ai, line, &played.random);
    }
    ck_assert_uint_gt(refused, 50);
    buffer_free(&trace);
    game_close(&played);
}
END_TEST

#define WITH_TARGETS(keys)                                                                         \
    "{'profiles': {'p': {'options': [" IDLE "]}, 'targets': {'options': [" ATTACK(keys) "]}}}"

static void query_targets(game *played, const deem_call *call) {
    REQUIRE(deem_query(played->ai, call->agent, "targets", 1));
    REQUIRE(deem_query(played->ai, call->agent, "targets", SIZE_MAX));
    REQUIRE(deem_explain(played->ai, call->agent, "targets", false));
}

static void require_own_profile(void *user, const deem_ranking *ranking) {
    (void)user;
    ck_assert_str_eq(ranking->profile, "p");
}

/* The enemies are, from the nearest, the goblin, the troll and the wolf. */
static const struct {
    const char *model;
    const char *changes;
} query_edits[] = {
    {WITH_TARGETS("'considerations': [" NEAR "]"), ""},
    {WITH_TARGETS("'considerations': [{'input': 'context.distance', 'range': [0, 30]}]"),
     "1: attack(goblin) > attack(wolf), 1: attack(goblin) > attack(wolf), "
     "1: attack(goblin) > attack(wolf)"},
    {WITH_TARGETS("'considerations': [{'input': 'context.distance', 'range': [15, 0]}]"),
     "1: attack(wolf) > none"},
    {WITH_TARGETS("'considerations': [" NEAR "], 'require': [{'input': 'sight'}]"),
     "1: attack(troll) > attack(wolf)"},
    {PROFILE("", IDLE),
     "1: attack(goblin) > none, 1: attack(goblin) > none, 1: attack(goblin) > none"},
};

START_TEST(replay_shows_an_edit_to_a_profile_that_is_only_queried) {
    game played;
    game_open(&played,
              WITH_TARGETS("'considerations': [" NEAR
                           "], 'require': [{'input': 'sight', 'at_least': 0}]"),
              1);
    game_place(&played, GOBLIN, 3)->sight = 1;
    game_place(&played, TROLL, 9)->sight = 0;
    game_place(&played, WOLF, 20)->sight = 1;
    played.on_work = query_targets;
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = &played.trace, .full = true,
                        .write = buffer_write, .on_decision = require_own_profile};
    REQUIRE_OK(played.ai, deem_trace_start(played.ai, &trace));
    game_tick(&played, 1);
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    REQUIRE_CONTAINS(played.trace.bytes,
                     "\"profile\":\"targets\",\"own_profile\":\"p\",\"limit\":1,"
                     "\"listed\":[[\"attack\",\"2\",\"attack(goblin)\"]],");
    LOAD_JSON(played.ai, query_edits[_i].model);
    event_log changes = {0};
    list_changes(played.ai, played.trace.bytes, &changes);
    REQUIRE_EVENTS(&changes, query_edits[_i].changes);
    const char *text = played.trace.bytes;
    for (int line = 0; line < 4; line++) {
        ck_assert(next_decision(played.ai, &text)->query == (line > 0));
    }
    game_close(&played);
}
END_TEST

START_TEST(a_trace_that_is_not_full_leaves_queries_out) {
    game played;
    game_open(&played, WITH_TARGETS("'weight': 1"), 1);
    played.on_work = query_targets;
    game_record(&played, false);
    game_tick(&played, 1);
    REQUIRE_CONTAINS(played.trace.bytes, "leaf_start");
    ck_assert_ptr_null(strstr(played.trace.bytes, "targets"));
    game_close(&played);
}
END_TEST

#define REACH "'args': {'reach': 4},"
#define GATED(formula, keys)                                                                       \
    "{'claims': {'spot': 1}, 'profiles': {'p': {'options': [" IDLE                                 \
    "," ATTACK(keys "'require': [{'input': '= " formula "'}]") "]}}}"

static const struct {
    const char *model;
    const char *changes;
} formula_edits[] = {
    {GATED("context.distance < context.reach", REACH), ""},
    {GATED("context.distance < context.reach", "'args': {'reach': 2},"),
     "1: attack(goblin) > idle, lacks the game's answers to the new args of attack"},
    {GATED("context.distance * 2 == 6", REACH), ""},
    {GATED("agent.team == agent.same_team", REACH), ""},
    {GATED("agent.team == agent.next_team", REACH), "1: attack(goblin) > idle"},
    {GATED("agent.debt == -3 and has(agent.stance)", REACH), ""},
    {GATED("agent.stance == \\u0027calm\\u0027", REACH), ""},
    {GATED("agent.stance == \\u0027wild\\u0027", REACH), "1: attack(goblin) > idle"},
    {GATED("distance(agent.here, agent.home) == 5", REACH), ""},
    {GATED("time.alive > 1 or candidate.current", REACH), "1: attack(goblin) > idle"},
    {GATED("true", REACH "'weight': '= context.distance / 10',"), "1: attack(goblin) > idle"},
    {GATED("true", REACH "'rank': '= agent.debt',"), "1: attack(goblin) > idle"},
};

START_TEST(replay_works_an_edited_formula_out_from_typed_operands) {
    game played;
    game_open(&played, formula_edits[0].model, 1);
    deem_blackboard *board = deem_agent_blackboard(played.ai, played.agents[0].handle);
    deem_blackboard_set_id(board, deem_key_of("team"), UINT64_MAX);
    deem_blackboard_set_id(board, deem_key_of("same_team"), UINT64_MAX);
    deem_blackboard_set_id(board, deem_key_of("next_team"), UINT64_MAX - 1);
    deem_blackboard_set_int(board, deem_key_of("debt"), -3);
    deem_blackboard_set_string(board, deem_key_of("stance"), "calm");
    deem_blackboard_set_vec3(board, deem_key_of("here"), &(deem_vec3){1, 1, 0.1F});
    deem_blackboard_set_vec3(board, deem_key_of("home"), &(deem_vec3){4, 5, 0.1F});
    game_place(&played, GOBLIN, 3);
    game_record(&played, true);
    game_tick(&played, 1);
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    LOAD_JSON(played.ai, formula_edits[_i].model);
    event_log changes = {0};
    list_changes(played.ai, played.trace.bytes, &changes);
    REQUIRE_EVENTS(&changes, formula_edits[_i].changes);
    game_close(&played);
}
END_TEST

START_TEST(replay_knows_that_a_pointer_or_bytes_were_there) {
    game played;
    game_open(&played,
              PROFILE("", IDLE ", {'name': 'use', 'behavior': 'work', "
                               "'require': [{'input': '= has(agent.tool)'}]}"),
              1);
    deem_blackboard *board = deem_agent_blackboard(played.ai, played.agents[0].handle);
    REQUIRE_OK(played.ai, _i ? deem_blackboard_set_bytes(board, deem_key_of("tool"), "axe", 3)
                             : deem_blackboard_set_pointer(board, deem_key_of("tool"), &played));
    game_record(&played, true);
    game_tick(&played, 1);
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    const char *text = played.trace.bytes;
    const deem_replay *replay = next_decision(played.ai, &text);
    ck_assert_str_eq(replay->was, "use");
    ck_assert_str_eq(replay->now, "use");
    game_close(&played);
}
END_TEST

START_TEST(a_claim_key_that_holds_a_bool_is_as_unsound_in_replay_as_it_was) {
    game played;
    game_open(
        &played,
        GATED("context.is_troll or true", "'claim': 'spot', 'claim_key': 'context.is_troll',"), 1);
    game_place(&played, _i ? TROLL : GOBLIN, 3);
    game_record(&played, true);
    game_tick(&played, 1);
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    const char *text = played.trace.bytes;
    const deem_replay *replay = next_decision(played.ai, &text);
    ck_assert_str_eq(replay->was, "idle");
    ck_assert_str_eq(replay->now, "idle");
    ck_assert_int_eq(replay->ranking->candidates[1]->verdict, DEEM_VERDICT_UNSOUND);
    ck_assert_uint_eq(replay->unrecorded_count, 0);
    game_close(&played);
}
END_TEST

#define NESTED(range, args)                                                                        \
    "{'profiles': {'targets': {'options': [" ATTACK(                                               \
        args "'considerations': [{'input': 'context.distance', 'range': " range                    \
             "}]") "]},"                                                                           \
                   " 'p': {'options': [{'name': 'hunt', 'require': [{'input': '= "                 \
                   "best(\\u0027targets\\u0027)'}],"                                               \
                   "   'behavior': {'together': ['work', {'decide': 'targets'}]}}]}}}"

static void record_nested(game *played) {
    game_open(played, NESTED("[30, 0]", ""), 1);
    game_place(played, GOBLIN, 3);
    game_place(played, TROLL, 9);
    game_record(played, true);
    game_tick(played, 1);
    deem_agent_interrupt(played->ai, played->agents[0].handle);
    REQUIRE_OK(played->ai, deem_trace_stop(played->ai));
}

START_TEST(an_inner_decision_is_recorded_with_the_path_to_its_node) {
    static const char *const parts[] = {
        ("{'type':'inner_decision','tick':1,'agent':'1','clock':1,'time':1,"
         "'profile':'targets','path':[1],"),
        ("{'type':'inner_start','tick':1,'agent':'1','clock':1,'time':1,"
         "'instance':['attack','2','attack(goblin)'],'path':[1],'profile':'targets'"),
        "'paths':[[0],[1,0]]}", "{'type':'inner_end',", "{'type':'end',"};
    game played;
    record_nested(&played);
    const char *rest = played.trace.bytes;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *part = json_from(parts[i]);
        REQUIRE_CONTAINS(rest, part);
        rest = strstr(rest, part);
        free(part);
    }
    game_close(&played);
}
END_TEST

START_TEST(replay_shows_an_edit_to_an_inner_profile_and_says_what_it_cannot_know) {
    game played;
    record_nested(&played);
    const char *text = played.trace.bytes;
    ck_assert_uint_eq(next_decision(played.ai, &text)->unrecorded_count, 0);
    LOAD_JSON(played.ai, NESTED("[0, 30]", "'args': {'within': 5},"));
    text = played.trace.bytes;
    const deem_replay *outer = next_decision(played.ai, &text);
    ck_assert(!outer->inner && !outer->changed && outer->unrecorded_count == 1);
    ck_assert_str_eq(outer->unrecorded[0], "the new value of best('targets')");
    const deem_replay *inner = next_decision(played.ai, &text);
    ck_assert(inner->inner && inner->changed && inner->unrecorded_count == 1);
    ck_assert_str_eq(inner->now, "attack(troll)");
    ck_assert_str_eq(inner->unrecorded[0], "the game's answers to the new args of attack");
    game_close(&played);
}
END_TEST

#define OUTER(args, options, inner)                                                                \
    "{'inputs': {'lucky': {'input': 'luck', 'args': {" args "}}}, 'profiles': {"                   \
    " 'p': {'options': [" IDLE "," options "]}, 'in': {'options': [" IDLE "," inner "]}}}"
#define PLAIN(keys) "{'name': 'plain', 'behavior': 'work', " keys "}"
#define DECIDING(keys) "{'blueprint': 'attack', 'behavior': {'decide': 'in'}, " keys "}"
#define ASKING(keys) PLAIN(keys "'require': [{'input': '= best(\\u0027in\\u0027)'}]")
#define NESTING(args) "{'name': 'nest', 'behavior': {'decide': 'in'}, 'args': {" args "}}"
#define BY_DISTANCE(args) PLAIN("'args': {" args "}, 'weight': '= context.distance'")
#define LUCKY(keys) ATTACK(keys "'require': [{'input': 'lucky', 'at_least': 0}]")
#define HEAVY PLAIN("'weight': 2")
#define ONLY(option) OUTER("", option, HEAVY)

/* `replayed` has the changes and the notes of any inner decision, and of the second tick. */
static const struct {
    const char *recorded;
    const char *edited;
    const char *replayed;
} nested_edits[] = {
    {ONLY(ASKING("")), ONLY(ASKING("'weight': 0.1,")), "plain > idle"},
    {ONLY(ASKING("")), OUTER("", ASKING(""), PLAIN("'weight': 3")), "the new value of best('in')"},
    {ONLY(ASKING("")), ONLY(ASKING("'args': {'a': 1},")),
     "the game's answers to the new args of plain"},
    {ONLY(LUCKY("")), ONLY(LUCKY("'weight': 3,")), ""},
    {ONLY(LUCKY("")), OUTER("'a': 1", LUCKY(""), HEAVY), "the new value of lucky"},
    {ONLY(HEAVY), ONLY(PLAIN("'success_cooldown': 1")), "the new rests of p"},
    {ONLY(HEAVY), ONLY(PLAIN("'failure_backoff': 2")), "the new rests of p"},
    {ONLY(PLAIN("'cooldown_group': 'g'")), ONLY(PLAIN("'cooldown_group': 'g', 'cooldown': 1")),
     "the new rests of p"},
    {ONLY(PLAIN("'success_cooldown': 1")), ONLY(PLAIN("'success_cooldown': 1, 'weight': 2")), ""},
    {ONLY(HEAVY), ONLY(PLAIN("'commit': true")), "the starting score of plain"},
    {ONLY(PLAIN("'commit': true")), ONLY(PLAIN("'commit': true, 'weight': 2")), ""},
    {ONLY(NESTING("'a': 1")), ONLY(NESTING("'a': 2")),
     "the inner decisions under the new args of nest"},
    {ONLY(DECIDING("'weight': 1")),
     OUTER("", DECIDING("'weight': 1"), PLAIN("'weight': '= context.distance / 10'")),
     "plain > idle"},
    {OUTER("", DECIDING("'weight': 1"), BY_DISTANCE("")),
     OUTER("", DECIDING("'weight': 1"), BY_DISTANCE("'distance': 0.1")), "plain > idle"},
    {OUTER("", DECIDING("'weight': 1"), BY_DISTANCE("'distance': 0.1")),
     OUTER("", DECIDING("'weight': 1"), BY_DISTANCE("")), "idle > plain"},
};

START_TEST(replay_follows_outer_keys_and_notes_just_what_an_edit_has_outdated) {
    game played;
    game_open(&played, nested_edits[_i].recorded, 1);
    game_place(&played, GOBLIN, 3)->luck = 1;
    game_record(&played, true);
    game_tick(&played, 1);
    game_tick(&played, 1);
    REQUIRE_OK(played.ai, deem_trace_stop(played.ai));
    LOAD_JSON(played.ai, nested_edits[_i].edited);
    event_log seen = {0};
    const char *text = played.trace.bytes;
    for (const deem_replay *replay; (replay = next_decision(played.ai, &text));) {
        if (replay->tick != 2 && !replay->inner) {
            continue;
        }
        if (replay->changed) {
            event_log_add(&seen, "%s > %s", replay->was, replay->now);
        }
        for (size_t i = 0; i < replay->unrecorded_count; i++) {
            event_log_add(&seen, "%s", replay->unrecorded[i]);
        }
    }
    REQUIRE_EVENTS(&seen, nested_edits[_i].replayed);
    game_close(&played);
}
END_TEST

void add_replay_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "replay");
    tcase_add_test(tests, replay_under_the_same_model_finds_every_choice_score_and_verdict_again);
    tcase_add_loop_test(tests, replay_says_what_an_edit_changes_and_what_it_lacks, 0,
                        COUNT_OF(edits));
    tcase_add_loop_test(tests, replay_shows_an_edit_to_a_profile_that_is_only_queried, 0,
                        COUNT_OF(query_edits));
    tcase_add_test(tests, a_trace_that_is_not_full_leaves_queries_out);
    tcase_add_loop_test(tests, replay_works_an_edited_formula_out_from_typed_operands, 0,
                        COUNT_OF(formula_edits));
    tcase_add_loop_test(tests, replay_knows_that_a_pointer_or_bytes_were_there, 0, 2);
    tcase_add_test(tests, an_inner_decision_is_recorded_with_the_path_to_its_node);
    tcase_add_test(tests, replay_shows_an_edit_to_an_inner_profile_and_says_what_it_cannot_know);
    tcase_add_loop_test(tests, replay_follows_outer_keys_and_notes_just_what_an_edit_has_outdated,
                        0, COUNT_OF(nested_edits));
    tcase_add_test(tests, a_change_between_contexts_of_one_name_is_still_a_change);
    tcase_add_test(tests, a_new_cooldown_stops_a_restart_but_not_what_is_running);
    tcase_add_test(tests, a_line_cut_off_anywhere_is_refused_and_replay_can_go_on);
    tcase_add_loop_test(tests, what_cannot_be_replayed_is_refused_at_its_first_line, 0,
                        COUNT_OF(bad_headers));
    tcase_add_test(tests, a_version_1_trace_is_still_read);
    tcase_add_test(tests,
                   a_stored_trace_with_inner_decisions_operands_checks_and_queries_is_still_read);
    tcase_add_test(tests, a_decision_with_a_value_of_the_wrong_form_is_refused_or_judged);
    tcase_add_loop_test(tests, a_claim_key_that_holds_a_bool_is_as_unsound_in_replay_as_it_was, 0,
                        2);
}
