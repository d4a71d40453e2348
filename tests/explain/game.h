/* A small game whose whole world is in plain fields, for tests to set or to stir at random.

   Blueprints: `attack` and `flee` share the enemies, `loot` has the coins, and `rest` has no
   producer. Contexts have `distance` and `value`, and boards `health` and `hunger`. Inputs: `luck`,
   the costly `sight`, and the costly per-agent `mood`. The one action is `work`. */
#ifndef DEEM_TESTS_EXPLAIN_GAME_H
#define DEEM_TESTS_EXPLAIN_GAME_H

#include "support/support.h"

enum {
    NOTHING, /* the empty context */
    TROLL,
    GOBLIN,
    WOLF,
    GOLD,
    SILVER,
    THINGS,
    MOST_AGENTS = 5
};

typedef struct game_thing {
    bool present;
    bool illegal;
    bool refused;
    float distance; /* here and below, deem_input_missing() leaves the value out */
    float value;
    float luck;
    float sight;
} game_thing;

typedef struct game_agent {
    deem_agent handle;
    const char *name;
    game_thing things[THINGS];
    float mood;
    bool stubborn; /* is_interruptible says no */
    deem_status outcome;
} game_agent;

typedef struct text_buffer {
    char *bytes; /* terminated, once anything has been added */
    size_t length;
    size_t capacity;
} text_buffer;

typedef struct game {
    deem_reasoner *ai;
    counting_allocator memory;
    random_source random;
    game_agent agents[MOST_AGENTS];
    size_t agent_count;
    const char *names[THINGS];
    size_t costly_calls;
    size_t producer_calls;
    size_t log_count;
    uint64_t history; /* a hash of all that every agent has done */
    void (*on_work)(struct game *game, const deem_call *call);
    text_buffer trace;
} game;

/* Parts of models. */
#define NEAR "{'input': 'context.distance', 'range': [30, 0]}"
#define IDLE "{'name': 'idle', 'behavior': 'work', 'weight': 0.5}"
#define ATTACK(keys) "{'blueprint': 'attack', 'behavior': 'work', " keys "}"
#define PROFILE(keys, options) "{'profiles': {'p': {" keys " 'options': [" options "]}}}"

/* Agents get the profile `p`, and see nothing. */
void game_open(game *self, const char *model, size_t agent_count);
void game_open_random(game *self, uint64_t seed);

/* Fails the test if memory has leaked. */
void game_close(game *self);

void game_tick(game *self, double dt);
void game_stir(game *self);
void game_play(game *self, int ticks);

/* These are for the first agent. */
game_thing *game_place(game *self, int thing, float distance);
void game_set(game *self, const char *key, float value);
const deem_ranking *game_explain(game *self);

uint64_t thing_id(int thing);
game_thing *thing_of(game_agent *agent, uint64_t id);

/* Fails the test if there is no such candidate. */
const deem_candidate *candidate_labelled(const deem_ranking *ranking, const char *label);

/* Starts a trace into `trace`. */
void game_record(game *self, bool full);

/* A deem_writer whose user is a text_buffer. */
void buffer_write(void *buffer, const char *text, size_t length);
void buffer_add(text_buffer *buffer, const char *format, ...) DEEM_PRINTF(2, 3);
void buffer_add_file(text_buffer *buffer, const char *path);
void buffer_free(text_buffer *buffer);

#define REQUIRE_CONTAINS(text, part)                                                               \
    REQUIRE_MSG(strstr(text, part), "\"%s\" is not in: %.1500s", part, text)

/* Writes a model with the profile `p`, using every feature of scoring and commitment. */
void add_random_model(text_buffer *model, random_source *random);

#endif
