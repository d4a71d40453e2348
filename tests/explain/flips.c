#include "game.h"
#include "suites.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WITHIN_10 "'require': [{'input': 'context.distance', 'at_most': 10}]"
#define FLEE_WITHIN_10                                                                             \
    "{'blueprint': 'flee', 'behavior': 'work', 'weight': 0.5, 'considerations': [" NEAR            \
    "]," WITHIN_10 "}"
#define LUCKY(keys)                                                                                \
    "{" keys ", 'behavior': 'work', 'considerations': [{'input': 'luck', 'range': [-1, 1]}]}"

/* The troll is at 20, the goblin at 2.9, and health is 4. */
static const struct {
    const char *model;
    const char *flips;
} examples[] = {
    {PROFILE("", ATTACK("'considerations': [{'input': 'context.distance', 'range': [32, 0]}]")),
     "attack(troll) wins if its distance is under 2.9, "
     "attack(troll) wins if the distance of attack(goblin) is at least 20"},
    {PROFILE("", "{'name': 'eat', 'behavior': 'work', "
                 "'require': [{'input': 'agent.health', 'at_least': 5, 'at_most': 7.25}]}," IDLE),
     "eat wins if agent.health is at least 5 and at most 7.25"},
    {PROFILE("", "{'name': 'eat', 'behavior': 'work', 'require': [{'input': 'luck'}]}," IDLE),
     "eat wins if its luck is over 0"},
    {PROFILE("",
             "{'name': 'eat', 'behavior': 'work', 'require': [{'input': 'agent.health'}]}," IDLE),
     "idle wins if agent.health is 0"},
    /* The bell is above 0.5 within 30 * sqrt(ln 2 / 30) = 4.560 of 15. */
    {PROFILE("",
             IDLE ", {'name': 'pace', 'behavior': 'work', 'considerations': "
                  "[{'input': 'agent.health', 'range': [0, 30], 'curve': {'type': 'normal'}}]}"),
     "pace wins if agent.health is over 10.5 and under 19.5"},
    /* Health lifts both alike, so it flips nothing. */
    {PROFILE("", "{'name': 'a', 'behavior': 'work', 'considerations': [{'input': 'agent.health', "
                 "'range': [0, 10]}]}, {'name': 'b', 'behavior': 'work', 'weight': 0.5, "
                 "'considerations': [{'input': 'agent.health', 'range': [0, 10]}]}"),
     ""},
    /* With no cutoff the rest stay in the draw, so nothing is certain. */
    {PROFILE("'select': 'weighted', 'cutoff': 0,",
             IDLE ", {'name': 'b', 'behavior': 'work'}," ATTACK("'considerations': [" NEAR "]")),
     ""},
    /* With `commit` the producer is called twice, but the goblin still has only one distance. */
    {PROFILE("",
             ATTACK("'commit': true, 'considerations': [" NEAR "], " WITHIN_10) "," FLEE_WITHIN_10),
     "attack(troll) wins if its distance is under 2.9"},
    /* Other `args` make another context, in which an input from C has a value of its own. */
    {PROFILE("", LUCKY("'name': 'a', 'args': {'x': 1}") "," LUCKY("'name': 'b', 'weight': 0.7777")),
     "b wins if its luck is over 0.286, b wins if the luck of a is under -0.223"},
    {PROFILE("", LUCKY("'name': 'a', 'args': {'x': 1}") "," LUCKY(
                     "'name': 'b', 'weight': 0.7777, 'args': {'x': 1}")),
     ""},
};

START_TEST(a_flip_says_in_words_what_would_win) {
    game played;
    game_open(&played, examples[_i].model, 1);
    game_place(&played, TROLL, 20);
    game_place(&played, GOBLIN, 2.9F);
    game_set(&played, "health", 4);
    const deem_ranking *ranking = game_explain(&played);
    event_log texts = {0};
    for (size_t i = 0; i < ranking->flip_count; i++) {
        event_log_add(&texts, "%s", ranking->flips[i]->text);
    }
    REQUIRE_EVENTS(&texts, examples[_i].flips);
    game_close(&played);
}
END_TEST

/* A flip, kept beyond the next query. */
typedef struct kept_flip {
    deem_flip flip;
    const char *option;
    uint64_t id;
    uint64_t subject_id;
    char text[256];
} kept_flip;

static kept_flip keep_flip(const deem_flip *flip) {
    kept_flip kept = {*flip, flip->candidate->option, flip->candidate->context_id,
                      flip->subject ? flip->subject->context_id : 0, ""};
    snprintf(kept.text, sizeof kept.text, "%s", flip->text);
    return kept;
}

static void apply(game *played, const kept_flip *kept, float value) {
    const char *input = kept->flip.input;
    game_agent *agent = &played->agents[0];
    game_thing *thing = thing_of(agent, kept->subject_id);
    if (strncmp(input, "agent.", 6) == 0) {
        game_set(played, input + 6, value);
    } else if (strcmp(input, "mood") == 0) {
        agent->mood = value;
    } else if (strncmp(input, "context.", 8) == 0) {
        *(strcmp(input, "context.value") == 0 ? &thing->value : &thing->distance) = value;
    } else {
        *(strcmp(input, "luck") == 0 ? &thing->luck : &thing->sight) = value;
    }
}

static bool wins_at(game *played, const kept_flip *kept, float value) {
    apply(played, kept, value);
    const deem_candidate *winner = game_explain(played)->winner;
    return winner && winner->option == kept->option && winner->context_id == kept->id;
}

static void require_words_hold(game *played, const kept_flip *kept) {
    static const struct {
        const char *words;
        float inwards;
    } bounds[] = {{" at least ", 0}, {" at most ", 0}, {" over ", 1e-4F}, {" under ", -1e-4F}};
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        const char *found = strstr(kept->text, bounds[i].words);
        if (found) {
            float bound = strtof(found + strlen(bounds[i].words), NULL);
            float value = bound + bounds[i].inwards * fmaxf(fabsf(bound), 1e-30F);
            REQUIRE_MSG(wins_at(played, kept, value), "not at %.9g: %s", (double)value, kept->text);
        }
    }
}

static void note_activity(void *user, deem_agent agent, const deem_activity *activity,
                          deem_status status) {
    (void)agent;
    (void)status;
    *(deem_activity *)user = *activity;
}

static void require_tick_flips(game *played, const kept_flip *kept) {
    deem_activity acted = {0};
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = &acted, .on_act = note_activity};
    apply(played, kept, kept->flip.value);
    REQUIRE_OK(played->ai, deem_trace_start(played->ai, &trace));
    REQUIRE_OK(played->ai, deem_tick_agents(played->ai, &played->agents[0].handle, 1, 0));
    REQUIRE_OK(played->ai, deem_trace_stop(played->ai));
    REQUIRE_MSG(acted.option == kept->option && acted.context_id == kept->id, "%s ran, though %s",
                acted.option ? acted.option : "nothing", kept->text);
}

static bool try_a_flip(game *played) {
    /* Act can still refuse a winner, or end what is running, which no explanation foresees. */
    for (int thing = 0; thing < THINGS; thing++) {
        played->agents[0].things[thing].refused = false;
        played->agents[0].things[thing].illegal = false;
    }
    const deem_ranking *ranking = game_explain(played);
    if (ranking->flip_count == 0) {
        return false;
    }
    kept_flip kept = keep_flip(ranking->flips[random_below(&played->random, ranking->flip_count)]);
    REQUIRE(kept.flip.candidate != ranking->winner);
    REQUIRE_MSG(wins_at(played, &kept, kept.flip.limit), "at its limit: %s", kept.text);
    require_words_hold(played, &kept);
    require_tick_flips(played, &kept);
    return true;
}

START_TEST(applying_a_flip_flips_the_choice_of_the_next_tick) {
    size_t flipped = 0;
    for (uint64_t seed = 5000; seed < 5120; seed++) {
        game played;
        game_open_random(&played, seed);
        for (int round = 0; round < 3; round++) {
            game_play(&played, 2);
            flipped += try_a_flip(&played);
        }
        game_close(&played);
    }
    ck_assert_uint_gt(flipped, 100);
}
END_TEST

START_TEST(a_flip_no_longer_wins_just_short_of_its_value) {
    game played;
    game_open(&played, PROFILE("", IDLE "," ATTACK("'considerations': [" NEAR "]")), 1);
    game_place(&played, TROLL, 20);
    kept_flip kept = keep_flip(game_explain(&played)->flips[0]);
    ck_assert(!kept.flip.rising && kept.flip.limit == -INFINITY);
    ck_assert_float_eq_tol(kept.flip.value, 15, 1e-4F);
    ck_assert(wins_at(&played, &kept, kept.flip.value));
    ck_assert(!wins_at(&played, &kept, nextafterf(kept.flip.value, 20)));
    game_close(&played);
}
END_TEST

START_TEST(a_flip_can_lift_a_rank_over_what_is_running) {
    game played;
    game_open(&played,
              PROFILE("", "{'name': 'guard', 'behavior': 'work', 'interrupt': 'higher_rank'},"
                          "{'name': 'eat', 'behavior': 'work', 'rank': '= agent.hunger > 90'}"),
              1);
    game_set(&played, "hunger", 10);
    played.agents[0].outcome = DEEM_RUNNING;
    game_tick(&played, 1);
    const deem_ranking *ranking = game_explain(&played);
    ck_assert(ranking->winner->running);
    ck_assert_uint_eq(ranking->flip_count, 1);
    ck_assert_str_eq(ranking->flips[0]->text, "eat wins if agent.hunger is over 90");
    game_close(&played);
}
END_TEST

#define EATING(keys) PROFILE("", IDLE ", {'name': 'eat', 'behavior': 'work', " keys "}")

static const struct {
    const char *model;
    const char *part;
} term_tables[] = {
    {EATING("'rank': '= agent.hunger - 20'"), "eat wins if agent.hunger is at least 20\n"},
    {EATING("'rank': '= (5 - agent.hunger) * 1000'"), "eat wins if agent.hunger is at most 5\n"},
    {EATING("'rank': '= agent.hunger - 20', 'require': [{'input': 'agent.hunger', 'at_most': 50}]"),
     "eat wins if agent.hunger is at least 20 and at most 50\n"},
    {EATING("'weight': '= 1 - agent.hunger'"), "its weight is negative"},
    {EATING("'weight': '= agent.hunger * 1e38'"), "its weight is infinite"},
    {EATING("'rank': '= agent.hunger * 1e9'"), "its rank is out of range"},
    {EATING("'weight': '= agent.thirst'"), "an input is missing or no number"},
};

START_TEST(a_table_speaks_of_the_range_of_a_weight_or_rank_only_where_it_is_the_cause) {
    game played;
    game_open(&played, term_tables[_i].model, 1);
    game_set(&played, "hunger", 10);
    text_buffer table = {0};
    deem_ranking_write(game_explain(&played), SIZE_MAX, buffer_write, &table);
    REQUIRE_CONTAINS(table.bytes, term_tables[_i].part);
    buffer_free(&table);
    game_close(&played);
}
END_TEST

void add_flip_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "flips");
    tcase_add_loop_test(tests, a_flip_says_in_words_what_would_win, 0, COUNT_OF(examples));
    tcase_add_test(tests, applying_a_flip_flips_the_choice_of_the_next_tick);
    tcase_add_test(tests, a_flip_no_longer_wins_just_short_of_its_value);
    tcase_add_test(tests, a_flip_can_lift_a_rank_over_what_is_running);
    tcase_add_loop_test(tests,
                        a_table_speaks_of_the_range_of_a_weight_or_rank_only_where_it_is_the_cause,
                        0, COUNT_OF(term_tables));
}
