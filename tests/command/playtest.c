/* A small game that records a trace, for what one agent in a scenario cannot show.

       playtest MODEL TRACE full|light AGENTS TICKS [MODEL_TO_LOAD_HALFWAY]

   Two in three agents are wolves, and the rest deer. The first is given one order. */
#include "base/hash.h"
#include <deem/deem.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEIGHBOURS = 3
};

typedef struct animal {
    deem_agent agent;
    float hunger;
    float energy;
    float distances[NEIGHBOURS];
} animal;

typedef struct valley {
    uint64_t random;
    double time;
} valley;

static float random_unit(valley *world) {
    return (float)deem_random_unit(&world->random);
}

static void neighbours(const deem_call *call, deem_contexts *out) {
    const animal *self = call->agent_user;
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        deem_context_set_float(deem_contexts_add(out, i), deem_key_of("distance"),
                               self->distances[i]);
    }
}

static const char *name_context(void *user, const char *blueprint, uint64_t id) {
    static const char *const prey[NEIGHBOURS] = {"hare", "doe", "stag"};
    static const char *const threats[NEIGHBOURS] = {"wolf", "bear", "hunter"};
    (void)user;
    return strcmp(blueprint, "hunt") == 0 ? prey[id] : threats[id];
}

static float daylight(const deem_call *call) {
    return (float)fabs(fmod(((const valley *)call->user)->time / 30, 2) - 1);
}

static deem_status toil(const deem_call *call) {
    float luck = random_unit(call->user);
    ((animal *)call->agent_user)->energy -= 0.2F;
    return luck < 0.9F ? DEEM_RUNNING : luck < 0.99F ? DEEM_SUCCESS : DEEM_FAILURE;
}

static deem_status feed(const deem_call *call) {
    animal *self = call->agent_user;
    self->hunger -= 5;
    return self->hunger > 10 ? DEEM_RUNNING : DEEM_SUCCESS;
}

static deem_status rest(const deem_call *call) {
    ((animal *)call->agent_user)->energy += 0.7F;
    return DEEM_RUNNING;
}

static void resolve(void *user, deem_reasoner *ai, deem_name_kind kind, const char *name) {
    if (kind == DEEM_NAME_BLUEPRINT) {
        deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = name,
                                                 .produce_contexts = neighbours});
    } else if (kind == DEEM_NAME_INPUT) {
        deem_add_input(ai, &(deem_input){DEEM_SIZE(deem_input), .name = name, .user = user,
                                         .read = daylight, .costly = true});
    } else {
        deem_action action = {DEEM_SIZE(deem_action), .name = name, .user = user, .update = toil,
                              .state_size = 8};
        if (strcmp(name, "bite") == 0 || strcmp(name, "graze") == 0) {
            action.update = feed;
        } else if (strcmp(name, "sleep") == 0) {
            action.update = rest;
        }
        deem_add_action(ai, &action);
    }
}

static void be_born(animal *self, deem_reasoner *ai, valley *world, const char *profile) {
    self->agent = deem_agent_create(ai, profile, self);
    self->hunger = 100 * random_unit(world);
    self->energy = 100 * random_unit(world);
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        self->distances[i] = 5 + 45 * random_unit(world);
    }
}

static void live(animal *self, deem_reasoner *ai, valley *world) {
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        float drift = (25 - self->distances[i]) / 200;
        self->distances[i] = fabsf(self->distances[i] + drift + 3 * random_unit(world) - 1.5F);
    }
    self->hunger = fminf(self->hunger + 0.4F, 100);
    self->energy = fmaxf(self->energy, 0);
    deem_blackboard *board = deem_agent_blackboard(ai, self->agent);
    deem_blackboard_set_float(board, deem_key_of("hunger"), self->hunger);
    deem_blackboard_set_float(board, deem_key_of("energy"), self->energy);
}

/* The model always has one name, so that a second load replaces the first. */
static bool load(deem_reasoner *ai, const char *path) {
    char text[16384];
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    return deem_load_memory(ai, "model", text, size) == DEEM_OK;
}

static bool play(deem_reasoner *ai, valley *world, size_t count, size_t ticks, const char *edit) {
    animal *animals = calloc(count, sizeof *animals);
    bool sound = animals != NULL;
    for (size_t i = 0; sound && i < count; i++) {
        be_born(&animals[i], ai, world, i % 3 == 2 ? "deer" : "wolf");
    }
    for (size_t tick = 0; sound && tick < ticks; tick++) {
        world->time += 0.1;
        for (size_t i = 0; i < count; i++) {
            live(&animals[i], ai, world);
            /* This fails, and is not recorded, unless a test has added the profile. */
            deem_query(ai, animals[i].agent, "mood", 1);
        }
        if (tick == 20) {
            deem_agent_order(ai, animals[0].agent, deem_behavior_find(ai, "howl"), 1, NULL);
        }
        sound = (!edit || tick != ticks / 2 || load(ai, edit)) && deem_tick(ai, 0.1) == DEEM_OK;
    }
    free(animals);
    return deem_trace_stop(ai) == DEEM_OK && sound;
}

int main(int count, char **words) {
    if (count < 6) {
        fputs("usage: playtest MODEL TRACE full|light AGENTS TICKS [MODEL]\n", stderr);
        return 2;
    }
    valley world = {.random = 1};
    deem_reasoner *ai = deem_reasoner_create(&(deem_config){
        DEEM_SIZE(deem_config), .user = &world, .resolve = resolve, .name_context = name_context});
    deem_trace trace = {DEEM_SIZE(deem_trace), .path = words[2],
                        .full = strcmp(words[3], "full") == 0};
    bool sound =
        load(ai, words[1]) && deem_trace_start(ai, &trace) == DEEM_OK &&
        play(ai, &world, strtoul(words[4], NULL, 10), strtoul(words[5], NULL, 10), words[6]);
    if (!sound) {
        fprintf(stderr, "playtest: %s\n", deem_error_text(ai));
    }
    deem_reasoner_destroy(ai);
    return !sound;
}
