/* Whole days of the village, each from its own seed. DEEM_VILLAGE_SEEDS sets how many. */
#include "colony/village.h"
#include "support/support.h"
#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE_VILLAGE(self, call) REQUIRE_MSG(call, "%s", (self)->fault)

enum {
    MINUTES_A_DAY = 24 * 60,
    LABEL_SIZE = 64
};

/* What a trace heard of one option, which is labelled PROFILE/OPTION. */
typedef struct option_tally {
    char label[LABEL_SIZE];
    int ends[DEEM_REASON_SUSPENDED];
} option_tally;

typedef struct tally {
    option_tally options[32];
    int shared_minutes; /* summed over the stoves */
    int full_minutes;   /* in which every stove was in use */
} tally;

static option_tally *tally_of(tally *heard, const char *profile, const char *option) {
    char label[LABEL_SIZE];
    snprintf(label, sizeof label, "%s/%s", profile, option);
    option_tally *each = heard->options;
    while (each->label[0] && strcmp(each->label, label) != 0) {
        REQUIRE(++each < heard->options + COUNT_OF(heard->options));
    }
    memcpy(each->label, label, sizeof label);
    return each;
}

static void hear_end(void *user, deem_agent agent, const deem_activity *ended, deem_reason reason) {
    (void)agent;
    REQUIRE(reason != DEEM_REASON_SUSPENDED);
    tally_of(user, ended->profile, ended->option)->ends[reason]++;
}

static void listen_to(village *self, tally *heard) {
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = heard, .on_end = hear_end,
                        .on_inner_end = hear_end};
    REQUIRE_OK(self->ai, deem_trace_start(self->ai, &trace));
}

static village *found(const deem_allocator *allocator, int seed) {
    village *self = village_create(allocator, (uint64_t)seed);
    REQUIRE(self);
    REQUIRE_VILLAGE(self,
                    village_load(self, source_path("examples/colony/models/village.json").text));
    REQUIRE(self->world.villager_count == 12);
    return self;
}

static void watch_stoves(const world *place, tally *heard) {
    bool full = true;
    for (size_t i = 0; i < place->thing_count; i++) {
        if (strcmp(place->things[i].kind, "stove") == 0) {
            heard->shared_minutes += place->things[i].users > 1;
            full &= place->things[i].users > 0;
        }
    }
    heard->full_minutes += full;
}

static tally play_day(village *self) {
    tally heard = {0};
    listen_to(self, &heard);
    while (!village_day_is_over(self)) {
        REQUIRE_VILLAGE(self, village_tick(self));
        watch_stoves(&self->world, &heard);
    }
    REQUIRE_OK(self->ai, deem_trace_stop(self->ai));
    REQUIRE_MSG(!self->warning[0], "%s", self->warning);
    return heard;
}

static void play_minutes(village *self, int minutes) {
    for (int i = 0; i < minutes; i++) {
        REQUIRE_VILLAGE(self, village_tick(self));
    }
}

static uint64_t hash_of(village *self) {
    uint64_t hash = 0;
    REQUIRE_OK(self->ai, deem_reasoner_hash(self->ai, &hash));
    return hash;
}

START_TEST(no_stove_is_shared_though_all_are_in_demand) {
    village *self = found(NULL, _i);
    tally heard = play_day(self);
    ck_assert_int_eq(heard.shared_minutes, 0);
    ck_assert_int_gt(heard.full_minutes, 0);
    village_destroy(self);
}
END_TEST

/* This shows that the claim, and not luck, is what keeps the cooks apart. */
START_TEST(stoves_are_shared_once_the_claim_has_room_for_two) {
    village *self = found(NULL, _i);
    LOAD_JSON(self->ai, "{'claims': {'roomy': 2}, 'profiles': {"
                        "'roomy stove': {'extends': 'stove',"
                        "  'options': [{'name': 'stove', 'claim': 'roomy'}]},"
                        "'sharer': {'extends': 'villager', 'options': [{'name': 'cook', 'behavior':"
                        "  {'sequence': ['go', 'pick', {'decide': 'roomy stove'},"
                        "                {'decide': 'table'}]}}]}}}");
    for (size_t i = 0; i < self->world.villager_count; i++) {
        deem_agent agent = self->world.villagers[i].agent;
        REQUIRE_OK(self->ai, deem_agent_set_profile(self->ai, agent, "sharer"));
    }
    ck_assert_int_gt(play_day(self).shared_minutes, 0);
    village_destroy(self);
}
END_TEST

/* The world counts a meal as begun once it is picked. Setting out for the crop counts here too. */
START_TEST(nine_in_ten_meals_that_are_begun_are_served) {
    village *self = found(NULL, _i);
    tally heard = play_day(self);
    const world *place = &self->world;
    const int *ends = tally_of(&heard, "villager", "cook")->ends;
    int set_out = ends[DEEM_REASON_SUCCESS] + ends[DEEM_REASON_FAILURE] +
                  ends[DEEM_REASON_INTERRUPTED] + ends[DEEM_REASON_ILLEGAL];
    ck_assert_int_ge(place->meals_served, 10);
    ck_assert_int_eq(place->meals_served, ends[DEEM_REASON_SUCCESS]);
    ck_assert_int_ge(10 * place->meals_served, 9 * place->meals_begun);
    ck_assert_int_ge(10 * place->meals_served, 9 * set_out);
    village_destroy(self);
}
END_TEST

static villager *cook_at(world *place, const thing *stove) {
    for (size_t i = 0; i < place->villager_count; i++) {
        villager *who = &place->villagers[i];
        if (who->carrying == VEGETABLES && stove->users == 1 &&
            distance_between(villager_position(who), stove->position) == 0) {
            return who;
        }
    }
    return NULL;
}

START_TEST(a_starving_cook_keeps_the_stove_and_comes_back_to_it) {
    village *self = found(NULL, _i);
    world *place = &self->world;
    const thing *stove = place->things;
    while (strcmp(stove->kind, "stove") != 0) {
        stove++;
    }
    villager *cook = NULL;
    while ((cook = cook_at(place, stove)) == NULL) {
        REQUIRE(!village_day_is_over(self));
        play_minutes(self, 1);
    }
    for (thing *each = place->things; each < place->things + place->thing_count; each++) {
        each->stock += (float)(strcmp(each->kind, "table") == 0) * 2;
    }
    villager_change_need(cook, "hunger", 100);
    REQUIRE_OK(self->ai, deem_agent_wake(self->ai, cook->agent));

    int minutes_away = 0;
    for (play_minutes(self, 1); cook->carrying == VEGETABLES; play_minutes(self, 1)) {
        REQUIRE(!village_day_is_over(self));
        REQUIRE(stove->users == 0 || cook_at(place, stove) == cook);
        minutes_away += stove->users == 0;
    }
    ck_assert_int_ge(minutes_away, 20);
    ck_assert_int_eq(cook->carrying, MEAL);
    ck_assert(distance_between(villager_position(cook), stove->position) < 5);
    village_destroy(self);
}
END_TEST

static void to_file(void *file, const char *text, size_t length) {
    REQUIRE(fwrite(text, 1, length, file) == length);
}

static cJSON *describe(deem_reasoner *ai) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    REQUIRE(file);
    REQUIRE_OK(ai, deem_model_describe(ai, to_file, file));
    REQUIRE(fclose(file) == 0);
    cJSON *model = cJSON_Parse(text);
    free(text);
    return model;
}

static const char *name_of(const cJSON *object) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, "name"));
}

START_TEST(every_option_of_every_profile_wins_and_is_seen_through) {
    village *self = found(NULL, _i);
    tally heard = play_day(self);
    listen_to(self, &heard);
    play_minutes(self, MINUTES_A_DAY / 3); /* Sleep ends only in the morning. */
    cJSON *model = describe(self->ai);
    const cJSON *profile = NULL;
    int options = 0;
    cJSON_ArrayForEach(profile, cJSON_GetObjectItem(model, "profiles")) {
        const cJSON *option = NULL;
        cJSON_ArrayForEach(option, cJSON_GetObjectItem(profile, "options")) {
            const option_tally *each = tally_of(&heard, name_of(profile), name_of(option));
            REQUIRE_MSG(each->ends[DEEM_REASON_SUCCESS] > 0, "%s never succeeds", each->label);
            options++;
        }
    }
    ck_assert_int_eq(options, 13);
    cJSON_Delete(model);
    village_destroy(self);
}
END_TEST

/* deem's tables grow with the most that is ever done at once. So that this is reached early,
   everyone is made desperate for everything but food. */
static void warm_up(village *self) {
    for (size_t i = 0; i < self->world.villager_count; i++) {
        for (int need = 0; need < NEEDS; need++) {
            if (strcmp(need_names[need], "hunger") != 0) {
                villager_change_need(&self->world.villagers[i], need_names[need], 100);
            }
        }
    }
    play_minutes(self, 2 * MINUTES_A_DAY);
}

/* A trace may allocate, so it is a twin that shows what went on meanwhile. */
START_TEST(a_warm_day_allocates_nothing_while_inner_decisions_switch) {
    static counting_allocator memory;
    counting_allocator_init(&memory);
    village *self = found(&memory.allocator, _i);
    village *twin = found(NULL, _i);
    warm_up(self);
    warm_up(twin);

    size_t calls = memory.calls;
    play_minutes(self, MINUTES_A_DAY);
    ck_assert_uint_eq(memory.calls - calls, 0);

    tally heard = {0};
    listen_to(twin, &heard);
    play_minutes(twin, MINUTES_A_DAY);
    ck_assert_uint_eq(hash_of(twin), hash_of(self));
    ck_assert_int_gt(tally_of(&heard, "voice", "chat")->ends[DEEM_REASON_INTERRUPTED], 0);
    ck_assert_int_gt(tally_of(&heard, "stove", "stove")->ends[DEEM_REASON_SUCCESS], 0);
    village_destroy(twin);
    village_destroy(self);
    REQUIRE_NO_LEAKS(&memory);
}
END_TEST

START_TEST(the_model_has_no_warning) {
    village *self = found(NULL, 1);
    REQUIRE_OK(self->ai, deem_model_check(self->ai));
    const deem_fault *warning = deem_fault_at(self->ai, 0);
    REQUIRE_MSG(!warning, "%s:%u: %s", warning->file, (unsigned)warning->line, warning->message);
    village_destroy(self);
}
END_TEST

void add_suites(SRunner *runner) {
    const char *asked = getenv("DEEM_VILLAGE_SEEDS");
    int end = 1 + (asked ? (int)strtol(asked, NULL, 10) : 4);
    TCase *tests = add_suite(runner, "days");
    tcase_add_test(tests, the_model_has_no_warning);
    tcase_add_loop_test(tests, no_stove_is_shared_though_all_are_in_demand, 1, end);
    tcase_add_loop_test(tests, stoves_are_shared_once_the_claim_has_room_for_two, 1, end);
    tcase_add_loop_test(tests, nine_in_ten_meals_that_are_begun_are_served, 1, end);
    tcase_add_loop_test(tests, a_starving_cook_keeps_the_stove_and_comes_back_to_it, 1, end);
    tcase_add_loop_test(tests, every_option_of_every_profile_wins_and_is_seen_through, 1, end);
    tcase_add_loop_test(tests, a_warm_day_allocates_nothing_while_inner_decisions_switch, 1, end);
}
