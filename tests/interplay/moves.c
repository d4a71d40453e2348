/* Every feature, played together in a random order. A new thing that a game can do between ticks
   joins as a row of `moves`. DEEM_SEEDS=FIRST-LAST in the environment plays other seeds. */
#include "game.h"
#include <stdlib.h>
#include <string.h>

enum {
    MOVES_IN_A_GAME = 150,
    SNAPSHOT_BYTES = 1 << 21
};

typedef struct snapshot {
    size_t size;
    unsigned char bytes[SNAPSHOT_BYTES];
} snapshot;

static struct {
    bool exists;
    bool model_was_edited[SERVERS];
    accounts accounts;
    snapshot servers[SERVERS];
    uint64_t hashes[SERVERS];
} saved;

/* Without it, the move that starts and stops traces does nothing. */
static bool may_trace;

static uint64_t hash_of(deem_reasoner *ai) {
    uint64_t hash = 0;
    REQUIRE_OK(ai, deem_reasoner_hash(ai, &hash));
    return hash;
}

static double draw_dt(game *played) {
    return (double)random_below(&played->random, 4) / 8;
}

static void tick_all(game *played, size_t host) {
    deem_reasoner *ai = played->servers[host].ai;
    REQUIRE_OK(ai, deem_tick(ai, draw_dt(played)));
}

static void meddle_between_think_and_act(game *played, size_t host) {
    deem_reasoner *ai = played->servers[host].ai;
    REQUIRE_OK(ai, deem_think(ai, draw_dt(played)));
    game_meddle(played, host);
    played->accounts.day += random_below(&played->random, 2);
    game_meddle(played, host);
    REQUIRE_OK(ai, deem_act(ai));
}

static void change_the_world(game *played, size_t host) {
    deem_reasoner *ai = played->servers[host].ai;
    played->accounts.day++;
    for (size_t i = 0; i < played->population / 4; i++) {
        const character *who = game_draw_character(played, host);
        deem_key key = deem_key_of(random_chance(&played->random, 0.5) ? "mood" : "luck");
        if (who) {
            REQUIRE_OK(ai, deem_blackboard_set_float(deem_agent_blackboard(ai, who->agent), key,
                                                     random_between(&played->random, 0, 1)));
        }
    }
}

static void follow_a_leader(game *played, size_t host) {
    deem_reasoner *ai = played->servers[host].ai;
    const character *follower = game_draw_character(played, host);
    const character *leader = game_draw_character(played, host);
    if (follower && leader) {
        deem_result result = deem_blackboard_set_parent(deem_agent_blackboard(ai, follower->agent),
                                                        deem_agent_blackboard(ai, leader->agent));
        bool would_loop = result == DEEM_ERROR_ARGUMENT;
        REQUIRE(result == DEEM_OK || would_loop);
    }
}

static void set_a_budget(game *played, size_t host) {
    deem_reasoner *ai = played->servers[host].ai;
    REQUIRE_OK(ai, deem_reasoner_set_budget(ai, random_below(&played->random, played->population)));
}

static void reload(game *played, size_t host) {
    random_model_edit(&played->servers[host].model, &played->random);
    saved.model_was_edited[host] = true;
    game_load(&played->servers[host]);
}

static void save_both(game *played, size_t host) {
    (void)host;
    saved.exists = true;
    saved.accounts = played->accounts;
    for (size_t i = 0; i < SERVERS; i++) {
        deem_reasoner *ai = played->servers[i].ai;
        REQUIRE_OK(ai, deem_reasoner_save(ai, DEEM_SNAPSHOT_PORTABLE, saved.servers[i].bytes,
                                          SNAPSHOT_BYTES, &saved.servers[i].size));
        saved.hashes[i] = hash_of(ai);
        saved.model_was_edited[i] = false;
    }
}

static void restore_both(game *played, size_t host) {
    (void)host;
    if (!saved.exists) {
        return;
    }
    deem_binding binding = game_binding(played);
    played->accounts = saved.accounts;
    played->restoring = true;
    for (size_t i = 0; i < SERVERS; i++) {
        deem_reasoner *ai = played->servers[i].ai;
        REQUIRE_OK(
            ai, deem_reasoner_restore(ai, saved.servers[i].bytes, saved.servers[i].size, &binding));
        EXPECT(played, saved.model_was_edited[i] || hash_of(ai) == saved.hashes[i],
               "server %zu is not as it was saved", i);
    }
    played->restoring = false;
}

/* Plays a few ticks, rolls back, and plays them again. */
static void roll_back(game *played, size_t host) {
    uint64_t outcomes[2];
    save_both(played, host);
    random_source random = played->random;
    for (size_t round = 0; round < 2; round++) {
        uint64_t history = played->history;
        played->history = 0;
        played->random = random;
        for (int tick = 0; tick < 3; tick++) {
            tick_all(played, host);
        }
        outcomes[round] = played->history ^ hash_of(played->servers[host].ai);
        played->history = history;
        if (round == 0) {
            restore_both(played, host);
        }
    }
    EXPECT(played, outcomes[0] == outcomes[1], "server %zu plays differently after a restore",
           host);
    played->history ^= outcomes[0];
}

static void move_to_the_other_server(game *played, size_t host) {
    static snapshot moving;
    character *who = game_draw_character(played, host);
    if (!who) {
        return;
    }
    deem_reasoner *from = played->servers[host].ai;
    deem_reasoner *to = played->servers[!host].ai;
    deem_binding binding = game_binding(played);
    REQUIRE_OK(from, deem_agent_save(from, who->agent, DEEM_SNAPSHOT_PORTABLE, moving.bytes,
                                     SNAPSHOT_BYTES, &moving.size));
    REQUIRE_OK(from, deem_agent_discard(from, who->agent));
    who->server = !host;
    who->agent.id = 0;
    played->arriving = who;
    deem_agent arrived = deem_agent_restore(to, moving.bytes, moving.size, &binding);
    EXPECT(played, arrived.id != 0, "%s", deem_error_text(to));
    if (played->arriving) {
        who->agent = arrived;
    }
    played->arriving = NULL;
}

static void replay_line(void *user, const char *line, size_t length) {
    server *host = user;
    const deem_replay *replay = NULL;
    REQUIRE_OK(host->replayer, deem_trace_replay(host->replayer, line, length, &replay));
    EXPECT(host->played, !replay || (!replay->changed && replay->unrecorded_count == 0),
           "%s is replayed as %s: %.*s", replay->was ? replay->was : "nothing",
           replay->now ? replay->now : "nothing", (int)(length < 1500 ? length : 1500), line);
    host->played->tally.replayed += replay != NULL;
    host->played->tally.inner_replayed += replay && replay->inner;
}

static void check_line_is_whole(void *user, const char *line, size_t length) {
    (void)user;
    REQUIRE(length > 2 && line[0] == '{' && memchr(line, '\n', length) == line + length - 1);
}

static bool is_among_the_first(void *user, deem_agent agent, void *agent_user) {
    (void)user;
    return agent_user && (uint32_t)agent.id <= 16;
}

static void start_or_stop_tracing(game *played, size_t host) {
    server *traced = &played->servers[host];
    size_t choice = random_below(&played->random, 4);
    deem_trace trace = {DEEM_SIZE(deem_trace), traced, .full = choice == 2,
                        .write = choice == 2 ? replay_line : check_line_is_whole,
                        .filter = is_among_the_first};
    if (may_trace) {
        REQUIRE_OK(traced->ai,
                   choice < 2 ? deem_trace_stop(traced->ai) : deem_trace_start(traced->ai, &trace));
    }
}

/* Writes the candidate that deem_explain() says the agent would run, or "" for none. False if the
   agent does not decide. */
static bool foresee(game *played, const character *who, char expected[32]) {
    deem_reasoner *ai = played->servers[who->server].ai;
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(ai, deem_agent_activity(ai, who->agent, &activity));
    if (activity.ordered || !activity.profile) {
        return false;
    }
    const deem_ranking *ranking = deem_explain(ai, who->agent, NULL, false);
    EXPECT(played, ranking, "%s", deem_error_text(ai));
    expected[0] = '\0';
    if (ranking->winner) {
        name_candidate(expected, ranking->winner->option, ranking->winner->context_id);
    } else if (ranking->held) {
        name_candidate(expected, activity.option, activity.context_id);
    }
    return true;
}

/* An explanation cannot foresee time, a refusal, or a race for a claim. So this tick takes no time,
   the game is calm, and under a model with claims one agent is ticked at a time. */
static void tick_as_explained(game *played, size_t host) {
    static char expected[MOST_CHARACTERS][32];
    character *ticked[MOST_CHARACTERS];
    deem_agent agents[MOST_CHARACTERS];
    deem_reasoner *ai = played->servers[host].ai;
    size_t count = 0;
    size_t first = 0;
    played->calm = true;
    REQUIRE_OK(ai, deem_reasoner_set_budget(ai, SIZE_MAX));
    for (size_t i = 0; i < played->population; i++) {
        character *who = &played->accounts.characters[i];
        if (who->agent.id && who->server == host && foresee(played, who, expected[count])) {
            REQUIRE_OK(ai, deem_agent_wake(ai, who->agent));
            who->ticked[0] = '\0';
            ticked[count] = who;
            agents[count++] = who->agent;
        }
        if (count > first &&
            (played->servers[host].model.has_claims || i + 1 == played->population)) {
            REQUIRE_OK(ai, deem_tick_agents(ai, agents + first, count - first, 0));
            first = count;
        }
    }
    for (size_t i = 0; i < count; i++) {
        EXPECT(played, strcmp(expected[i], ticked[i]->ticked) == 0,
               "agent %llu was explained to run \"%s\", but ran \"%s\"",
               (unsigned long long)agents[i].id, expected[i], ticked[i]->ticked);
    }
    played->tally.foreseen += count;
    played->calm = false;
}

static const struct {
    void (*play)(game *played, size_t host);
    size_t share;
} moves[] = {
    {tick_all, 12},
    {meddle_between_think_and_act, 3},
    {tick_as_explained, 6},
    {change_the_world, 8},
    {game_meddle, 3},
    {follow_a_leader, 1},
    {set_a_budget, 2},
    {reload, 1},
    {save_both, 1},
    {restore_both, 2},
    {roll_back, 1},
    {move_to_the_other_server, 2},
    {start_or_stop_tracing, 2},
};

static void play_a_move(game *played) {
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        total += moves[i].share;
    }
    size_t chosen = 0;
    for (size_t drawn = random_below(&played->random, total); drawn >= moves[chosen].share;) {
        drawn -= moves[chosen++].share;
    }
    moves[chosen].play(played, random_chance(&played->random, 0.25));
}

/* Returns a hash of all that happened. */
static uint64_t play_a_game(uint64_t seed, uint32_t thread_count, bool traces, tally *sum) {
    game *played = game_create(seed, thread_count);
    played->tally = *sum;
    saved.exists = false;
    may_trace = traces;
    for (; played->move < MOVES_IN_A_GAME; played->move++) {
        play_a_move(played);
        game_check_claims(played, 0);
        game_check_claims(played, 1);
    }
    uint64_t outcome =
        played->history + hash_of(played->servers[0].ai) + 3 * hash_of(played->servers[1].ai);
    *sum = played->tally;
    game_destroy(played);
    return outcome;
}

START_TEST(the_features_keep_their_promises_together) {
    char *range = getenv("DEEM_SEEDS");
    uint64_t first = range ? strtoull(range, &range, 10) : 1;
    uint64_t last = range ? strtoull(range + (*range == '-'), NULL, 10) : 32;
    tally sum = {0};
    for (uint64_t seed = first; seed <= last; seed++) {
        uint64_t plain = play_a_game(seed, 1, false, &sum);
        REQUIRE_MSG(play_a_game(seed, 3, true, &sum) == plain,
                    "seed %llu: threads or traces changed the game", (unsigned long long)seed);
    }
    if (!range) {
        ck_assert_uint_gt(sum.resumed, 100);
        ck_assert_uint_gt(sum.destroyed_in_callback, 10);
        ck_assert_uint_gt(sum.ended_by_restore, 10);
        ck_assert_uint_gt(sum.full_claims, 1000);
        ck_assert_uint_gt(sum.inner_ended, 1000);
        ck_assert_uint_gt(sum.inner_ended_by_restore, 10);
        ck_assert_uint_gt(sum.inner_replayed, 100);
        ck_assert_uint_gt(sum.foreseen, 1000);
        ck_assert_uint_gt(sum.replayed, 1000);
    }
}
END_TEST

void add_suites(SRunner *runner) {
    tcase_add_test(add_suite(runner, "interplay"), the_features_keep_their_promises_together);
}
