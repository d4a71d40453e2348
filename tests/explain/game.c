#include "game.h"
#include <math.h>
#include <string.h>

/* Coins have ids that no double can hold. */
uint64_t thing_id(int thing) {
    return thing >= GOLD ? UINT64_MAX - (uint64_t)(SILVER - thing) : (uint64_t)thing;
}

static int thing_index(uint64_t id) {
    return id < GOLD ? (int)id : SILVER - (int)(UINT64_MAX - id);
}

game_thing *thing_of(game_agent *agent, uint64_t id) {
    return &agent->things[thing_index(id)];
}

static game_thing *called_thing(const deem_call *call) {
    return thing_of(call->agent_user, call->context_id);
}

static bool is_left_out(float value) {
    float missing = deem_input_missing();
    uint32_t bits[2];
    memcpy(&bits[0], &value, sizeof value);
    memcpy(&bits[1], &missing, sizeof missing);
    return bits[0] == bits[1];
}

static void list_things(const game_agent *agent, int first, int last, deem_contexts *out) {
    for (int i = last; i >= first; i--) {
        const game_thing *thing = &agent->things[i];
        if (!thing->present) {
            continue;
        }
        deem_context *context = deem_contexts_add(out, thing_id(i));
        deem_context_set_string(context, deem_key_of("kind"), "thing");
        deem_context_set_bool(context, deem_key_of("is_troll"), i == TROLL);
        if (!is_left_out(thing->distance)) {
            deem_context_set_float(context, deem_key_of("distance"), thing->distance);
        }
        if (!is_left_out(thing->value)) {
            deem_context_set_float(context, deem_key_of("value"), thing->value);
        }
    }
}

static void list_enemies(const deem_call *call, deem_contexts *out) {
    ((game *)call->user)->producer_calls++;
    list_things(call->agent_user, TROLL, WOLF, out);
}

static void list_coins(const deem_call *call, deem_contexts *out) {
    ((game *)call->user)->producer_calls++;
    list_things(call->agent_user, GOLD, SILVER, out);
}

static bool is_legal(const deem_call *call) {
    return !called_thing(call)->illegal;
}

static bool is_interruptible(const deem_call *call) {
    return !((const game_agent *)call->agent_user)->stubborn;
}

static bool produce_instance(const deem_call *call, deem_instance *instance) {
    (void)instance;
    return !called_thing(call)->refused;
}

static float read_luck(const deem_call *call) {
    return called_thing(call)->luck;
}

static float read_sight(const deem_call *call) {
    ((game *)call->user)->costly_calls++;
    return called_thing(call)->sight;
}

static float read_mood(const deem_call *call) {
    ((game *)call->user)->costly_calls++;
    return ((const game_agent *)call->agent_user)->mood;
}

static deem_status work(const deem_call *call) {
    game *self = call->user;
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    REQUIRE_OK(self->ai, deem_agent_activity(self->ai, call->agent, &activity));
    uint64_t parts[] = {call->agent.id, call->context_id, deem_key_of(activity.option).hash,
                        (uint64_t)(activity.seconds * 100)};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        random_source mixer = {self->history ^ parts[i]};
        self->history = random_bits(&mixer);
    }
    if (self->on_work) {
        self->on_work(self, call);
    }
    return ((const game_agent *)call->agent_user)->outcome;
}

static const char *name_agent(void *user, deem_agent agent, void *agent_user) {
    (void)user, (void)agent;
    return agent_user ? ((const game_agent *)agent_user)->name : NULL;
}

static const char *name_context(void *user, const char *blueprint, uint64_t id) {
    (void)blueprint;
    return ((const game *)user)->names[thing_index(id)];
}

static void count_log(void *user, const char *message) {
    (void)message;
    ((game *)user)->log_count++;
}

static void register_game(game *self) {
    const deem_blueprint blueprints[] = {
        {.name = "attack",
         .produce_contexts = list_enemies,
         .is_legal = is_legal,
         .is_interruptible = is_interruptible},
        {.name = "flee", .produce_contexts = list_enemies},
        {.name = "loot", .produce_contexts = list_coins, .produce_instance = produce_instance},
        {.name = "rest", .is_legal = is_legal},
    };
    const deem_input inputs[] = {
        {.name = "luck", .read = read_luck},
        {.name = "sight", .read = read_sight, .costly = true},
        {.name = "mood", .read = read_mood, .costly = true, .per_agent = true},
    };
    for (size_t i = 0; i < COUNT_OF(blueprints); i++) {
        deem_blueprint blueprint = blueprints[i];
        blueprint.size = sizeof blueprint;
        blueprint.user = self;
        REQUIRE_OK(self->ai, deem_add_blueprint(self->ai, &blueprint));
    }
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        deem_input input = inputs[i];
        input.size = sizeof input;
        input.user = self;
        REQUIRE_OK(self->ai, deem_add_input(self->ai, &input));
    }
    deem_action action = {DEEM_SIZE(deem_action), .name = "work", .user = self, .update = work};
    REQUIRE_OK(self->ai, deem_add_action(self->ai, &action));
}

void game_open(game *self, const char *model, size_t agent_count) {
    *self = (game){.agent_count = agent_count,
                   .names = {NULL, "troll", "goblin", "wolf", "gold", "silver"}};
    counting_allocator_init(&self->memory);
    self->ai = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .user = self, .allocator = &self->memory.allocator,
                       .log = count_log, .name_context = name_context, .name_agent = name_agent});
    REQUIRE(self->ai);
    register_game(self);
    LOAD_JSON(self->ai, model);
    for (size_t i = 0; i < agent_count; i++) {
        game_agent *agent = &self->agents[i];
        agent->outcome = DEEM_RUNNING;
        agent->handle = deem_agent_create(self->ai, "p", agent);
        REQUIRE_MSG(agent->handle.id != 0, "%s", deem_error_text(self->ai));
    }
}

void game_open_random(game *self, uint64_t seed) {
    random_source random = {seed};
    text_buffer model = {0};
    add_random_model(&model, &random);
    game_open(self, model.bytes, 1 + random_below(&random, MOST_AGENTS));
    self->random = random;
    buffer_free(&model);
    for (int i = 0; i < 8; i++) {
        game_stir(self);
    }
}

void game_close(game *self) {
    REQUIRE(deem_reasoner_destroy(self->ai) == DEEM_OK);
    REQUIRE_NO_LEAKS(&self->memory);
    buffer_free(&self->trace);
}

void game_tick(game *self, double dt) {
    REQUIRE_OK(self->ai, deem_tick(self->ai, dt));
}

/* Whole numbers make ties and land on bounds. */
static float random_input(random_source *random) {
    const float odd[] = {deem_input_missing(), deem_input_missing(), NAN, INFINITY, -INFINITY, 0};
    if (random_chance(random, 0.06)) {
        return odd[random_below(random, COUNT_OF(odd))];
    }
    return random_chance(random, 0.4) ? (float)random_below(random, 11)
                                      : random_between(random, 0, 10);
}

static void stir_thing(game_thing *thing, random_source *random) {
    thing->present = random_chance(random, 0.8);
    thing->illegal = random_chance(random, 0.1);
    thing->refused = random_chance(random, 0.15);
    thing->distance = random_input(random);
    thing->value = random_input(random);
    thing->luck = random_input(random);
    thing->sight = random_input(random);
}

static void set_key(game *self, const game_agent *agent, const char *name, float value) {
    deem_blackboard *board = deem_agent_blackboard(self->ai, agent->handle);
    REQUIRE(deem_blackboard_set_float(board, deem_key_of(name), value) == DEEM_OK);
    if (is_left_out(value)) {
        REQUIRE(deem_blackboard_erase(board, deem_key_of(name)) == DEEM_OK);
    }
}

void game_stir(game *self) {
    static const deem_status outcomes[] = {DEEM_SUCCESS, DEEM_FAILURE, DEEM_RUNNING, DEEM_RUNNING,
                                           DEEM_RUNNING, DEEM_RUNNING, DEEM_RUNNING, DEEM_RUNNING};
    random_source *random = &self->random;
    for (game_agent *agent = self->agents; agent < self->agents + self->agent_count; agent++) {
        for (int thing = 0; thing < THINGS; thing++) {
            if (random_chance(random, 0.3)) {
                stir_thing(&agent->things[thing], random);
            }
        }
        agent->mood = random_input(random);
        agent->stubborn = random_chance(random, 0.1);
        agent->outcome = outcomes[random_below(random, COUNT_OF(outcomes))];
        const char *key = random_chance(random, 0.5) ? "health" : "hunger";
        set_key(self, agent, key, random_input(random));
    }
}

void game_play(game *self, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        game_stir(self);
        game_tick(self, 1.0 / 3);
    }
}

game_thing *game_place(game *self, int thing, float distance) {
    self->agents[0].things[thing] = (game_thing){.present = true, .distance = distance};
    return &self->agents[0].things[thing];
}

void game_set(game *self, const char *key, float value) {
    set_key(self, &self->agents[0], key, value);
}

const deem_ranking *game_explain(game *self) {
    const deem_ranking *ranking = deem_explain(self->ai, self->agents[0].handle, NULL, true);
    REQUIRE_MSG(ranking, "%s", deem_error_text(self->ai));
    return ranking;
}

const deem_candidate *candidate_labelled(const deem_ranking *ranking, const char *label) {
    for (size_t i = 0; i < ranking->count; i++) {
        if (strcmp(ranking->candidates[i]->label, label) == 0) {
            return ranking->candidates[i];
        }
    }
    fail_test_at(__FILE__, __LINE__, "there is no candidate %s", label);
}

void game_record(game *self, bool full) {
    deem_trace trace = {DEEM_SIZE(deem_trace), .user = &self->trace, .full = full,
                        .write = buffer_write};
    REQUIRE_OK(self->ai, deem_trace_start(self->ai, &trace));
}
