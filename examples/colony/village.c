#include "village.h"

#include "blueprints.h"
#include "founding.h"
#include "leaves.h"
#include <stdlib.h>

bool village_succeeds(village *self, deem_result result) {
    if (result != DEEM_OK) {
        bool explained = deem_error_code(self->ai) == result;
        (void)snprintf(self->fault, sizeof self->fault, "%s",
                       explained ? deem_error_text(self->ai) : deem_result_text(result));
    }
    return result == DEEM_OK;
}

static void keep_warning(void *user, const char *message) {
    village *self = user;
    (void)snprintf(self->warning, sizeof self->warning, "%s", message);
}

static const char *name_context(void *user, const char *blueprint, uint64_t id) {
    village *self = user;
    return blueprints_name_context(&self->world, blueprint, id);
}

static const char *name_agent(void *user, deem_agent agent, void *agent_user) {
    (void)user, (void)agent;
    return agent_user ? ((const villager *)agent_user)->name : NULL;
}

village *village_create(const deem_allocator *allocator, uint64_t seed) {
    village *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->world.common = deem_blackboard_create(allocator);
    self->ai = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .user = self, .seed = seed, .allocator = allocator,
                       .log = keep_warning, .name_context = name_context, .name_agent = name_agent,
                       .end_order = founding_end});
    if (!self->world.common || !self->ai || founding_register(self) != DEEM_OK ||
        blueprints_register(self->ai, &self->world) != DEEM_OK ||
        leaves_register(self->ai, &self->world) != DEEM_OK) {
        village_destroy(self);
        return NULL;
    }
    return self;
}

void village_destroy(village *self) {
    if (self) {
        deem_reasoner_destroy(self->ai);
        deem_blackboard_destroy(self->world.common);
        free(self);
    }
}

bool village_load(village *self, const char *model_path) {
    return village_succeeds(self, deem_load_file(self->ai, model_path)) && founding_run(self);
}

/* deem's times have no unit of their own, so a `dt` of 1 can stand for a minute. */
bool village_tick(village *self) {
    bool sound = village_succeeds(self, world_publish(&self->world)) &&
                 village_succeeds(self, deem_tick(self->ai, 1));
    world_pass_minute(&self->world);
    return sound;
}

bool village_day_is_over(const village *self) {
    return self->world.minute >= self->world.last_minute;
}
