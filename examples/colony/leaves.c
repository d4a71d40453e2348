#include "leaves.h"

#include <math.h>

static thing *target(const deem_call *call) {
    return world_thing(call->user, call->context_id);
}

static float number(const deem_call *call, const char *key) {
    float value = 0;
    deem_call_get_float(call, deem_key_of(key), &value);
    return value;
}

static const char *text(const deem_call *call, const char *key) {
    const char *value = "";
    deem_call_get_string(call, deem_key_of(key), &value);
    return value;
}

static void note(const deem_call *call, const char *verb) {
    world_note(call->user, call->agent_user, verb, target(call));
}

/* Whether the villager has reached the target. Nothing can be done to it from afar. */
static bool is_there(const deem_call *call) {
    return target(call) &&
           distance_between(villager_position(call->agent_user), target(call)->position) == 0;
}

/* Gets on with a task that takes `minutes`, and returns the share of it that this tick did. The
   share done so far is the action's state, which a suspension keeps. */
static float advance(const deem_call *call) {
    float *done = call->state;
    float share = fminf((float)call->dt / fmaxf(number(call, "minutes"), 1), 1 - *done);
    *done += share;
    return share;
}

static deem_status progress(const deem_call *call) {
    const float *done = call->state;
    return *done > 0.999F ? DEEM_SUCCESS : DEEM_RUNNING;
}

/* --- Walking and talking --- */

static void start_walking(const deem_call *call) {
    villager *who = call->agent_user;
    who->bound_for = target(call);
}

static deem_status walk(const deem_call *call) {
    villager *who = call->agent_user;
    if (!who->bound_for) {
        return DEEM_FAILURE;
    }
    deem_vec3 from = villager_position(who);
    deem_vec3 to = who->bound_for->position;
    float left = distance_between(from, to);
    float step = fmaxf(number(call, "speed"), 0) * (float)call->dt;
    if (step < left) {
        to.x = from.x + (to.x - from.x) * step / left;
        to.y = from.y + (to.y - from.y) * step / left;
    }
    deem_blackboard_set_vec3(who->board, deem_key_of("position"), &to);
    return step < left ? DEEM_RUNNING : DEEM_SUCCESS;
}

static void finish_walking(const deem_call *call, deem_reason reason) {
    (void)reason;
    villager *who = call->agent_user;
    who->bound_for = NULL;
}

static void start_speaking(const deem_call *call) {
    const villager *who = call->agent_user;
    const villager *listener = world_villager(call->user, call->context_id);
    char words[128];
    (void)snprintf(words, sizeof words, "%s%s%s%s", text(call, "verb"), listener ? " with " : "",
                   listener ? listener->name : "", who->bound_for ? " on the way to" : "");
    world_note(call->user, who, words, who->bound_for);
}

/* Takes `relief` off one `need`, for the listener too if there is one. */
static deem_status speak(const deem_call *call) {
    villager *listener = world_villager(call->user, call->context_id);
    float relief = number(call, "relief") * advance(call);
    villager_change_need(call->agent_user, text(call, "need"), -relief);
    if (listener) {
        villager_change_need(listener, text(call, "need"), -relief);
    }
    return progress(call);
}

/* --- Using things --- */

static void start_using(const deem_call *call) {
    if (target(call)) {
        target(call)->users++;
        note(call, call->resumed ? "goes back to" : target(call)->verb);
    }
}

/* A thing gives what it advertises. */
static deem_status use(const deem_call *call) {
    if (!is_there(call)) {
        return DEEM_FAILURE;
    }
    float share = advance(call);
    for (int i = 0; i < NEEDS; i++) {
        villager_change_need(call->agent_user, need_names[i], -target(call)->relief[i] * share);
    }
    return progress(call);
}

static void finish_using(const deem_call *call, deem_reason reason) {
    if (target(call)) {
        target(call)->users--;
        if (reason == DEEM_REASON_SUSPENDED) {
            note(call, "is called away from");
        }
    }
}

/* --- Food --- */

static bool grow(const deem_call *call) {
    if (!is_there(call)) {
        return false;
    }
    target(call)->stock += number(call, "count");
    return true;
}

static bool take_one(const deem_call *call) {
    if (!is_there(call)) {
        return false;
    }
    if (target(call)->stock < 1) {
        note(call, "finds nothing left at");
        return false;
    }
    target(call)->stock--;
    return true;
}

static bool pick(const deem_call *call) {
    world *place = call->user;
    villager *who = call->agent_user;
    if (!take_one(call)) {
        return false;
    }
    who->carrying = VEGETABLES;
    place->meals_begun++;
    note(call, "picks some of");
    return true;
}

static deem_status cook(const deem_call *call) {
    villager *who = call->agent_user;
    deem_status status = who->carrying == VEGETABLES ? use(call) : DEEM_FAILURE;
    if (status == DEEM_SUCCESS) {
        who->carrying = MEAL;
    }
    return status;
}

static bool serve(const deem_call *call) {
    world *place = call->user;
    villager *who = call->agent_user;
    if (!is_there(call) || who->carrying != MEAL) {
        return false;
    }
    who->carrying = EMPTY_HANDED;
    target(call)->stock += number(call, "portions");
    place->meals_served++;
    note(call, "sets a meal on");
    return true;
}

static bool take_portion(const deem_call *call) {
    world *place = call->user;
    bool taken = take_one(call);
    place->portions_eaten += taken;
    return taken;
}

deem_result leaves_register(deem_reasoner *ai, world *place) {
    const deem_action actions[] = {
        {DEEM_SIZE(deem_action), "walk", place, walk, start_walking, finish_walking,
         .state_size = 0},
        {DEEM_SIZE(deem_action), "speak", place, speak, start_speaking, NULL,
         .state_size = sizeof(float)},
        {DEEM_SIZE(deem_action), "use", place, use, start_using, finish_using,
         .state_size = sizeof(float)},
        {DEEM_SIZE(deem_action), "cook", place, cook, start_using, finish_using,
         .state_size = sizeof(float)},
    };
    const deem_instant instants[] = {
        {DEEM_SIZE(deem_instant), "grow", place, grow},
        {DEEM_SIZE(deem_instant), "pick", place, pick},
        {DEEM_SIZE(deem_instant), "serve", place, serve},
        {DEEM_SIZE(deem_instant), "take_portion", place, take_portion},
    };
    deem_result result = DEEM_OK;
    for (size_t i = 0; result == DEEM_OK && i < COUNT_OF(actions); i++) {
        result = deem_add_action(ai, &actions[i]);
    }
    for (size_t i = 0; result == DEEM_OK && i < COUNT_OF(instants); i++) {
        result = deem_add_instant(ai, &instants[i]);
    }
    return result;
}
