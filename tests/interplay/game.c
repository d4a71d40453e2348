#include "game.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct blueprint_user {
    game *played;
    size_t number;
} blueprint_user;

/* No float tells it from its neighbours. */
#define LARGE_TEAM (-(INT64_C(1) << 60))

/* One game is played at a time. */
static blueprint_user blueprint_users[BLUEPRINTS];

/* --- The world --- */

typedef enum question {
    ASK_LISTED,
    ASK_NEAR,
    ASK_LEGAL,
    ASK_INTERRUPTIBLE,
    ASK_CHEAP,
    ASK_COSTLY,
    ASK_PERSONAL
} question;

static size_t number_of(const game *played, const character *who) {
    return (size_t)(who - played->accounts.characters);
}

/* From 0 to 1 in eighths, so that there are ties. Each answer holds for three days. */
static float ask_world(const game *played, const deem_call *call, question asked, uint64_t about) {
    uint64_t subject = (number_of(played, call->agent_user) * 64 + about) * 8 + asked;
    random_source random = {played->seed << 40 ^ (played->accounts.day + subject) / 3 << 20 ^
                            subject};
    return (float)random_below(&random, 9) / 8;
}

/* Two contexts share each spot, which is what a claim_key names. */
static uint64_t spot_of(uint64_t context_id) {
    return context_id / 2 + 1;
}

static void produce_contexts(const deem_call *call, deem_contexts *out) {
    const blueprint_user *blueprint = call->user;
    for (uint64_t id = 0; id < CONTEXTS; id++) {
        uint64_t about = blueprint->number * CONTEXTS + id;
        if (ask_world(blueprint->played, call, ASK_LISTED, about) > 0.2F) {
            deem_context *context = deem_contexts_add(out, id);
            deem_context_set_id(context, deem_key_of("spot"), spot_of(id));
            deem_context_set_int(context, deem_key_of("team"), LARGE_TEAM - (int64_t)id % 2);
            deem_context_set_string(context, deem_key_of("kind"), id == 1 ? "wolf" : "deer");
            deem_context_set_vec3(context, deem_key_of("place"), &(deem_vec3){(float)id, 0.1F, -1});
            deem_context_set_float(context, deem_key_of("near"),
                                   ask_world(blueprint->played, call, ASK_NEAR, about));
        }
    }
}

static void produce_everything(const deem_call *call, deem_contexts *out) {
    (void)call;
    deem_contexts_add_many(out, NULL, 0, CONTEXTS);
}

static bool is_legal(const deem_call *call) {
    const blueprint_user *blueprint = call->user;
    return ask_world(blueprint->played, call, ASK_LEGAL,
                     blueprint->number * CONTEXTS + call->context_id) > 0.2F;
}

static bool is_interruptible(const deem_call *call) {
    const blueprint_user *blueprint = call->user;
    return ask_world(blueprint->played, call, ASK_INTERRUPTIBLE, 0) > 0.3F;
}

static float read_cheap(const deem_call *call) {
    float scale = 1;
    (void)deem_call_get_float(call, deem_key_of("scale"), &scale);
    return scale * ask_world(call->user, call, ASK_CHEAP, call->context_id % CONTEXTS);
}

static float read_costly(const deem_call *call) {
    float value = ask_world(call->user, call, ASK_COSTLY, call->context_id);
    return value > 0 ? value : deem_input_missing();
}

static float read_personal(const deem_call *call) {
    return ask_world(call->user, call, ASK_PERSONAL, 0);
}

/* --- Accounts --- */

static uint64_t incur(game *played, character *who, debt owed) {
    EXPECT(played, who->debt_count < MOST_DEBTS, "character %zu is owed too much",
           number_of(played, who));
    owed.ticket = ++played->accounts.tickets;
    who->debts[who->debt_count++] = owed;
    return owed.ticket;
}

/* Nothing may end before what is inside it. Returns the debt. */
static debt settle(game *played, character *who, debt_kind kind, uint64_t ticket) {
    size_t i = 0;
    while (i < who->debt_count && (who->debts[i].ticket != ticket || who->debts[i].kind != kind)) {
        i++;
    }
    EXPECT(played, i < who->debt_count, "character %zu is not owed an end of kind %d",
           number_of(played, who), (int)kind);
    debt settled = who->debts[i];
    who->debts[i] = who->debts[--who->debt_count];
    for (i = 0; i < who->debt_count; i++) {
        EXPECT(played, who->debts[i].outer_ticket != ticket,
               "an instance of character %zu ends before its inside", number_of(played, who));
    }
    return settled;
}

/* The ticket of the instance that a call is for, or of the nearest around it. `call` may be NULL.
 */
static uint64_t ticket_seen_by(const deem_call *call) {
    uint64_t ticket = 0;
    return call && deem_call_get_id(call, deem_key_of("ticket"), &ticket) == DEEM_OK ? ticket : 0;
}

/* Every callback of act ends with this. */
static void record_and_meddle(game *played, const deem_call *call, uint64_t event) {
    character *who = call->agent_user;
    if (who == played->arriving) {
        who->agent = call->agent;
        played->arriving = NULL;
    }
    EXPECT(played, who->agent.id == call->agent.id, "character %zu is gone, but was called",
           number_of(played, who));
    random_source mixer = {played->history ^ call->agent.id << 16 ^ call->context_id << 8 ^ event};
    played->history = random_bits(&mixer);
    if (!played->calm && random_chance(&played->random, 0.03)) {
        bool was_destroyed = who->destroyed;
        game_meddle(played, who->server);
        played->tally.destroyed_in_callback += who->destroyed && !was_destroyed;
    }
}

/* --- Callbacks of act --- */

static bool produce_instance(const deem_call *call, deem_instance *instance) {
    const blueprint_user *blueprint = call->user;
    game *played = blueprint->played;
    bool accepts = played->calm || random_chance(&played->random, 0.85);
    if (accepts) {
        bool is_keyed = blueprint->number == KEYED_BLUEPRINT;
        debt owed = {DEBT_END_INSTANCE, .outer_ticket = ticket_seen_by(deem_call_outer(call)),
                     .blueprint = blueprint->number,
                     .claim_id = is_keyed ? spot_of(call->context_id) : call->context_id};
        REQUIRE_OK(call->reasoner,
                   deem_blackboard_set_id(deem_instance_parameters(instance), deem_key_of("ticket"),
                                          incur(played, call->agent_user, owed)));
    }
    if (!played->calm && random_chance(&played->random, 0.1)) {
        REQUIRE_OK(call->reasoner, deem_instance_set_behavior(
                                       instance, deem_behavior_find(call->reasoner, "errand0")));
    }
    record_and_meddle(played, call, 0x10);
    return accepts;
}

static void end_instance(const deem_call *call, deem_reason reason) {
    game *played = ((const blueprint_user *)call->user)->played;
    const deem_call *outer = deem_call_outer(call);
    debt settled = settle(played, call->agent_user, DEBT_END_INSTANCE, ticket_seen_by(call));
    EXPECT(played, settled.outer_ticket == ticket_seen_by(outer),
           "the instance %llu has lost its outer one", (unsigned long long)settled.ticket);
    played->tally.inner_ended += outer != NULL;
    played->tally.inner_ended_by_restore += outer && played->restoring;
    played->tally.ended_by_restore += played->restoring;
    record_and_meddle(played, call, 0x20 + (uint64_t)reason);
}

static void end_order(const deem_call *call, deem_reason reason) {
    settle(call->user, call->agent_user, DEBT_END_ORDER, call->context_id);
    record_and_meddle(call->user, call, 0x30 + (uint64_t)reason);
}

static void end_agent(const deem_call *call) {
    game *played = call->user;
    character *who = call->agent_user;
    if (who) {
        EXPECT(played, who->debt_count == 0, "character %zu ends, but is owed an end of kind %d",
               number_of(played, who), (int)who->debts[0].kind);
        who->destroyed = true;
        record_and_meddle(played, call, 0x40);
        *who = (character){0};
    }
}

void name_candidate(char name[32], const char *option, uint64_t context_id) {
    (void)snprintf(name, 32, "%s(%llu)", option, (unsigned long long)context_id);
}

static bool note(const deem_call *call) {
    game *played = call->user;
    character *who = call->agent_user;
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    EXPECT(played, !who->destroyed, "character %zu acts after its end", number_of(played, who));
    REQUIRE_OK(call->reasoner, deem_agent_activity(call->reasoner, call->agent, &activity));
    name_candidate(who->ticked, activity.ordered ? "order" : activity.option, activity.context_id);
    return true;
}

static bool glance(const deem_call *call) {
    game *played = call->user;
    record_and_meddle(played, call, 0x50);
    return random_chance(&played->random, 0.8);
}

static void start_action(const deem_call *call) {
    game *played = call->user;
    uint64_t *ticket = call->state;
    EXPECT(played, call->resumed == (*ticket != 0), "an action starts with the state %llu",
           (unsigned long long)*ticket);
    note(call);
    played->tally.resumed += call->resumed;
    *ticket =
        incur(played, call->agent_user, (debt){DEBT_FINISH, .outer_ticket = ticket_seen_by(call)});
    record_and_meddle(played, call, 0x60);
}

static deem_status update_action(const deem_call *call, double chance_of_ending) {
    game *played = call->user;
    uint64_t *ticket = call->state;
    note(call);
    /* A new ticket shows that the action is open, and that its state is kept. */
    settle(played, call->agent_user, DEBT_FINISH, *ticket);
    *ticket =
        incur(played, call->agent_user, (debt){DEBT_FINISH, .outer_ticket = ticket_seen_by(call)});
    record_and_meddle(played, call, 0x70);
    if (!random_chance(&played->random, chance_of_ending)) {
        return DEEM_RUNNING;
    }
    return random_chance(&played->random, 0.7) ? DEEM_SUCCESS : DEEM_FAILURE;
}

static deem_status update_work(const deem_call *call) {
    return update_action(call, 0.4);
}

static deem_status update_linger(const deem_call *call) {
    return update_action(call, 0.05);
}

static void finish_action(const deem_call *call, deem_reason reason) {
    settle(call->user, call->agent_user, DEBT_FINISH, *(const uint64_t *)call->state);
    record_and_meddle(call->user, call, 0x80 + (uint64_t)reason);
}

/* --- Meddling --- */

static const char *draw_profile(game *played) {
    return random_chance(&played->random, 0.05)
               ? NULL
               : profile_names[random_below(&played->random, PROFILES)];
}

character *game_draw_character(game *played, size_t host) {
    for (int tries = 0; tries < 4; tries++) {
        character *who =
            &played->accounts.characters[random_below(&played->random, played->population)];
        if (who->agent.id && who->server == host && !who->destroyed) {
            return who;
        }
    }
    return NULL;
}

void game_add_character(game *played, size_t host) {
    deem_reasoner *ai = played->servers[host].ai;
    for (size_t i = 0; i < played->population; i++) {
        character *who = &played->accounts.characters[i];
        if (!who->agent.id) {
            *who = (character){deem_agent_create(ai, draw_profile(played), who), .server = host};
            EXPECT(played, who->agent.id != 0, "%s", deem_error_text(ai));
            deem_blackboard *board = deem_agent_blackboard(ai, who->agent);
            REQUIRE_OK(ai, deem_blackboard_set_id(board, deem_key_of("character"), i));
            REQUIRE_OK(ai, deem_blackboard_set_int(board, deem_key_of("team"), LARGE_TEAM));
            REQUIRE_OK(
                ai, deem_blackboard_set_vec3(board, deem_key_of("place"), &(deem_vec3){1, 0, 0}));
            return;
        }
    }
}

static void give_order(game *played, deem_reasoner *ai, character *who) {
    static const char *const names[] = {"errand0", "errand1", "work"};
    deem_behavior behavior =
        deem_behavior_find(ai, names[random_below(&played->random, COUNT_OF(names))]);
    uint64_t ticket = incur(played, who, (debt){.kind = DEBT_END_ORDER});
    REQUIRE_OK(ai, deem_agent_order(ai, who->agent, behavior, ticket, NULL));
}

void game_meddle(game *played, size_t host) {
    deem_reasoner *ai = played->servers[host].ai;
    character *who = game_draw_character(played, host);
    const char *profile = draw_profile(played);
    switch (who ? random_below(&played->random, 9) : 0) {
    case 0:
    case 1:
        game_add_character(played, host);
        break;
    case 2:
        who->destroyed = true;
        REQUIRE_OK(ai, deem_agent_destroy(ai, who->agent));
        break;
    case 3:
        give_order(played, ai, who);
        break;
    case 4:
        REQUIRE_OK(ai, deem_agent_interrupt(ai, who->agent));
        break;
    case 5:
        REQUIRE_OK(ai, deem_agent_wake(ai, who->agent));
        break;
    case 6:
        REQUIRE_OK(ai, deem_agent_set_profile(ai, who->agent, profile));
        break;
    case 7:
        EXPECT(
            played,
            deem_query(ai, who->agent, profile ? profile : "p0", random_below(&played->random, 4)),
            "%s", deem_error_text(ai));
        break;
    default:
        EXPECT(played, deem_explain(ai, who->agent, profile ? profile : "p0", false), "%s",
               deem_error_text(ai));
    }
}

/* --- Claims --- */

/* The game cannot see which inner instances are suspended. So it counts the holders twice: with the
   instances that may have given up their claims, and without them. */
static size_t count_holders(const game *played, size_t host, size_t claim, uint64_t claim_id,
                            bool with_yielding) {
    const size_t *claim_of = played->servers[host].model.claim_of;
    size_t holders = 0;
    for (size_t i = 0; i < played->population; i++) {
        const character *who = &played->accounts.characters[i];
        bool holds = false;
        for (const debt *owed = who->debts; owed < who->debts + who->debt_count; owed++) {
            holds |= owed->kind == DEBT_END_INSTANCE && claim_of[owed->blueprint] == claim &&
                     owed->claim_id == claim_id &&
                     (with_yielding || owed->blueprint != YIELDING_BLUEPRINT);
        }
        holders += holds && who->server == host;
    }
    return holders;
}

void game_check_claims(game *played, size_t host) {
    const server *checked = &played->servers[host];
    const deem_ranking *ranking = deem_explain(checked->ai, checked->probe, "probe", false);
    REQUIRE(ranking && ranking->count == (size_t)CLAIMS * CONTEXTS);
    for (size_t i = 0; i < ranking->count; i++) {
        const deem_candidate *candidate = ranking->candidates[i];
        size_t claim = (size_t)(candidate->option[0] - '0');
        size_t limit = checked->model.claim_limits[claim];
        bool full = candidate->verdict == DEEM_VERDICT_CLAIMED;
        size_t holders = count_holders(played, host, claim, candidate->context_id, full);
        EXPECT(played, full == (holders >= limit), "the claim %s has %zu of %zu holders, but is %s",
               candidate->label, holders, limit, full ? "full" : "not full");
        played->tally.full_claims += full;
    }
}

/* --- Setting up --- */

static void *bind_user(void *user, const deem_arrival *arrival) {
    game *played = user;
    uint64_t number = 0;
    bool is_character =
        deem_blackboard_get_id(arrival->board, deem_key_of("character"), &number) == DEEM_OK;
    return is_character ? &played->accounts.characters[number] : NULL;
}

static const deem_blackboard *bind_no_parent(void *user, const deem_arrival *arrival) {
    (void)user;
    (void)arrival;
    return NULL;
}

deem_binding game_binding(game *played) {
    return (deem_binding){DEEM_SIZE(deem_binding), .user = played, .bind_user = bind_user,
                          .bind_parent = bind_no_parent};
}

static void add_blueprints(game *played, deem_reasoner *ai) {
    static const char *const names[BLUEPRINTS] = {"b0", "b1", "b2", "b3"};
    for (size_t i = 0; i < BLUEPRINTS; i++) {
        blueprint_users[i] = (blueprint_user){played, i};
        deem_blueprint blueprint = {DEEM_SIZE(deem_blueprint),
                                    .name = names[i],
                                    .user = &blueprint_users[i],
                                    .produce_contexts = i < 3 ? produce_contexts : NULL,
                                    .produce_instance = produce_instance,
                                    .is_legal = i > 0 ? is_legal : NULL,
                                    .is_interruptible = i % 2 ? is_interruptible : NULL,
                                    .end_instance = end_instance};
        REQUIRE_OK(ai, deem_add_blueprint(ai, &blueprint));
    }
    REQUIRE_OK(ai,
               deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), "everything",
                                                        .produce_contexts = produce_everything}));
}

static deem_reasoner *create_reasoner(game *played, uint32_t thread_count) {
    deem_reasoner *ai = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .user = played, .seed = played->seed,
                       .allocator = &played->memory.allocator, .thread_count = thread_count,
                       .end_order = end_order, .end_agent = end_agent});
    REQUIRE(ai);
    add_blueprints(played, ai);
    const deem_input inputs[] = {
        {DEEM_SIZE(deem_input), "cheap", played, .read = read_cheap},
        {DEEM_SIZE(deem_input), "costly", played, .costly = true, .read = read_costly},
        {DEEM_SIZE(deem_input), "personal", played, .per_agent = true, .read = read_personal},
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        REQUIRE_OK(ai, deem_add_input(ai, &inputs[i]));
    }
    for (int i = 0; i < 2; i++) {
        REQUIRE_OK(ai, deem_add_action(
                           ai, &(deem_action){DEEM_SIZE(deem_action), i ? "work" : "linger", played,
                                              i ? update_work : update_linger, start_action,
                                              finish_action, .state_size = sizeof(uint64_t)}));
        REQUIRE_OK(
            ai, deem_add_instant(ai, &(deem_instant){DEEM_SIZE(deem_instant), i ? "note" : "glance",
                                                     played, i ? note : glance}));
    }
    return ai;
}

void game_load(server *host) {
    LOAD_JSON(host->replayer, host->model.text);
    LOAD_JSON(host->ai, host->model.text);
}

game *game_create(uint64_t seed, uint32_t thread_count) {
    game *played = calloc(1, sizeof *played);
    REQUIRE(played);
    played->seed = seed;
    played->random.state = seed;
    /* Only a crowd is shared out among threads. */
    played->population = seed % 16 == 0 ? MOST_CHARACTERS : 12;
    counting_allocator_init(&played->memory);
    random_model_draw(&played->servers[0].model, &played->random);
    for (size_t i = 0; i < SERVERS; i++) {
        server *host = &played->servers[i];
        host->played = played;
        host->model = played->servers[0].model;
        host->ai = create_reasoner(played, thread_count);
        host->replayer = create_reasoner(played, 1);
        game_load(host);
        host->probe = deem_agent_create(host->ai, NULL, NULL);
    }
    for (size_t i = 0; i < played->population * 3 / 4; i++) {
        game_add_character(played, i % 4 == 0);
    }
    return played;
}

void game_destroy(game *played) {
    played->calm = true;
    for (size_t i = 0; i < SERVERS; i++) {
        REQUIRE(deem_reasoner_destroy(played->servers[i].ai) == DEEM_OK);
        REQUIRE(deem_reasoner_destroy(played->servers[i].replayer) == DEEM_OK);
    }
    for (size_t i = 0; i < played->population; i++) {
        EXPECT(played, played->accounts.characters[i].agent.id == 0, "character %zu never ended",
               i);
    }
    REQUIRE_NO_LEAKS(&played->memory);
    free(played);
}
