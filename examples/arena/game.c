#include "game.h"

#include "leaves.h"
#include "perception.h"
#include <stdio.h>
#include <stdlib.h>

static bool fail(game *self, const char *why) {
    (void)snprintf(self->fault, sizeof self->fault, "%s", why);
    return false;
}

bool game_succeeds(game *self, deem_result result) {
    return result == DEEM_OK || fail(self, deem_error_text(self->ai));
}

static void keep_warning(void *user, const char *message) {
    game *self = user;
    (void)snprintf(self->warning, sizeof self->warning, "%s", message);
}

static const char *name_context(void *user, const char *blueprint, uint64_t id) {
    game *self = user;
    return blueprints_name_context(self->context_name, blueprint, id);
}

static const char *name_agent(void *user, deem_agent agent, void *agent_user) {
    game *self = user;
    (void)agent;
    for (int i = 0; i < SOLDIERS; i++) {
        if (agent_user == &self->world.soldiers[i]) {
            return soldier_name(i);
        }
        if (agent_user == &self->world.missiles[i]) {
            (void)snprintf(self->missile_name, sizeof self->missile_name, "%s's missile",
                           soldier_name(i));
            return self->missile_name;
        }
    }
    return NULL;
}

game *game_create(const deem_allocator *allocator) {
    game *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    map_init(&self->ground);
    self->ai = deem_reasoner_create(&(deem_config){
        DEEM_SIZE(deem_config), .user = self, .allocator = allocator, .log = keep_warning,
        .name_context = name_context, .name_agent = name_agent, .end_order = leaves_end_order});
    if (!self->ai || rules_register(self->ai, &self->reader) != DEEM_OK ||
        perception_register(self->ai, &self->world) != DEEM_OK ||
        blueprints_register(self->ai, &self->world) != DEEM_OK ||
        leaves_register(self->ai, &self->world) != DEEM_OK) {
        game_destroy(self);
        return NULL;
    }
    return self;
}

void game_destroy(game *self) {
    if (self) {
        deem_reasoner_destroy(self->ai);
        free(self);
    }
}

static bool adopt_rules(game *self) {
    if (!rules_read(self->ai, &self->reader)) {
        return fail(self, self->reader.fault);
    }
    self->world.rules = self->reader.read;
    self->fault[0] = self->warning[0] = '\0';
    return true;
}

bool game_load(game *self, const char *model_path) {
    return game_succeeds(self, deem_load_file(self->ai, model_path)) && adopt_rules(self);
}

bool game_reload(game *self) {
    bool reloaded = false;
    if (game_succeeds(self, deem_load_changes(self->ai, &reloaded)) && reloaded) {
        adopt_rules(self);
    }
    return reloaded;
}

/* The seed sets when within its interval the agent decides, so earlier matches leave no mark. */
static bool spawn(game *self, soldier *who) {
    who->agent = deem_agent_create(self->ai, self->profiles[who->side], who);
    if (who->agent.id == 0) {
        return fail(self, deem_error_text(self->ai));
    }
    world_spawn(&self->world, who);
    return game_succeeds(self, deem_agent_set_seed(self->ai, who->agent, who->random));
}

/* An agent lives as long as its soldier does. Destroying it frees whatever it had claimed. */
static void retire(game *self, deem_agent *agent) {
    if (agent->id != 0) {
        deem_agent_destroy(self->ai, *agent);
        agent->id = 0;
    }
}

static bool muster(game *self) {
    world *arena = &self->world;
    bool sound = true;
    for (int i = 0; i < SOLDIERS; i++) {
        soldier *who = &arena->soldiers[i];
        if (!soldier_is_alive(who)) {
            retire(self, &who->agent);
            if (world_since(arena, who->died) >= arena->rules.respawn_seconds) {
                sound &= spawn(self, who);
            }
        }
    }
    return game_succeeds(self, perception_update(self->ai, arena)) && sound;
}

bool game_start(game *self, uint64_t seed, const char *red, const char *blue) {
    for (int i = 0; i < SOLDIERS; i++) {
        retire(self, &self->world.soldiers[i].agent);
        retire(self, &self->world.missiles[i].agent);
    }
    self->seed = seed;
    self->profiles[RED] = red;
    self->profiles[BLUE] = blue;
    world_init(&self->world, &self->ground, self->world.rules, seed);
    return muster(self);
}

/* deem_tick() would do, but its order changes as agents die. With a list of our own, a race for a
   claim is settled in the same way in both squads. */
static deem_result tick_agents(deem_reasoner *ai, const world *arena) {
    deem_agent agents[2 * SOLDIERS];
    size_t count = 0;
    for (int i = 0; i < SOLDIERS; i++) {
        if (arena->soldiers[i].agent.id != 0) {
            agents[count++] = arena->soldiers[i].agent;
        }
        if (arena->missiles[i].agent.id != 0) {
            agents[count++] = arena->missiles[i].agent;
        }
    }
    return deem_tick_agents(ai, agents, count, 1.0 / TICKS_PER_SECOND);
}

bool game_tick(game *self) {
    bool sound = game_succeeds(self, tick_agents(self->ai, &self->world));
    world_settle(&self->world);
    return muster(self) && sound;
}

int game_leader(const game *self) {
    const int *kills = self->world.kills;
    if (kills[RED] == kills[BLUE]) {
        return NOBODY;
    }
    return kills[RED] > kills[BLUE] ? RED : BLUE;
}
