/* The scene's blueprints, inputs and leaves. They bear any state, since the fuzzer gives them
   any. */
#include "scene.h"
#include <string.h>

typedef struct work_state {
    uint32_t done, needed;
} work_state;

uint64_t scene_mix(uint64_t first, uint64_t second) {
    uint64_t x = (first ^ (first >> 29)) * UINT64_C(0xd1342543de82ef95) + second + 1;
    x = (x ^ (x >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    return x ^ (x >> 32);
}

uint64_t scene_read(const deem_blackboard *board, const char *key) {
    uint64_t value = 0;
    deem_blackboard_get_id(board, deem_key_of(key), &value);
    return value;
}

void scene_note(deem_blackboard *board, uint64_t event) {
    deem_blackboard_set_id(board, deem_key_of("trace"),
                           scene_mix(scene_read(board, "trace"), event));
}

uint64_t scene_dice(const deem_blackboard *board, uint64_t salt, uint64_t steps) {
    uint64_t number = scene_read(board, "number");
    return scene_mix(scene_mix(number, salt), (scene_read(board, "step") + number) / steps);
}

float scene_unit(uint64_t dice) {
    if (dice % 32 != 0) {
        return (float)(dice >> 40) * 0x1p-24F;
    }
    uint32_t bits = (uint32_t)(dice >> 39);
    float tiny;
    memcpy(&tiny, &bits, sizeof tiny);
    return tiny;
}

/* --- Think --- */

static deem_blackboard *board_of(const deem_call *call) {
    return deem_agent_blackboard(call->reasoner, call->agent);
}

static uint64_t call_dice(const deem_call *call, uint64_t salt, uint64_t steps) {
    uint64_t temper = call->agent_user ? *(const uint32_t *)call->agent_user : 0;
    return scene_dice(board_of(call), salt + 16 * (temper + 16 * call->context_id), steps);
}

/* A whole number is scaled, so that the game's own arithmetic meets nothing subnormal. */
static float distance_from(uint64_t dice) {
    return (float)(dice >> 48) * 0x1p-11F;
}

static void produce_enemies(const deem_call *call, deem_contexts *out) {
    uint64_t first = call_dice(call, 1, 40) % 5;
    uint64_t dice = call_dice(call, 2, 6);
    for (uint64_t id = first; id < first + dice % 10; id++) {
        deem_context *context = deem_contexts_add(out, id);
        deem_context_set_float(context, deem_key_of("distance"),
                               distance_from(scene_mix(dice, id)));
        deem_context_set_string(context, deem_key_of("kind"), id % 2 ? "troll" : "goblin");
    }
}

static void produce_items(const deem_call *call, deem_contexts *out) {
    uint64_t first = call_dice(call, 3, 90) % 12;
    uint64_t dice = call_dice(call, 4, 11);
    for (uint64_t id = first; id < first + 3; id++) {
        deem_context *context = deem_contexts_add(out, id);
        deem_context_set_float(context, deem_key_of("distance"),
                               distance_from(scene_mix(dice, id)));
        if (id % 4 != 0) {
            deem_context_set_float(context, deem_key_of("worth"), scene_unit(scene_mix(id, dice)));
        }
    }
}

static bool is_legal(const deem_call *call) {
    return call_dice(call, 5, 7) % 12 != 0;
}

static bool is_interruptible(const deem_call *call) {
    return call_dice(call, 6, 3) % 5 != 0;
}

static float read_sight(const deem_call *call) {
    return scene_unit(call_dice(call, 7, 9));
}

static void read_crowding(const deem_column *column, float *values) {
    for (size_t row = 0; row < column->count; row++) {
        const deem_blackboard *board = deem_agent_blackboard(column->reasoner, column->agents[row]);
        values[row] = scene_unit(scene_dice(board, 8, 13));
    }
}

/* --- Act --- */

static scene_tally *tally_of(const deem_call *call) {
    return &((scene *)call->user)->tally;
}

static bool produce_instance(const deem_call *call, deem_instance *instance) {
    uint64_t dice = call_dice(call, 9, 1);
    if (dice % 10 == 0) {
        return false;
    }
    deem_blackboard *parameters = deem_instance_parameters(instance);
    const unsigned char route[] = {(unsigned char)(dice >> 8), 0, (unsigned char)(dice >> 16)};
    deem_blackboard_set_bytes(parameters, deem_key_of("route"), route, dice % 4);
    deem_blackboard_set_int(parameters, deem_key_of("effort"), (int64_t)(dice % 7));
    if (dice % 3 != 0) {
        deem_blackboard_set_parent(parameters,
                                   dice % 3 == 1 ? board_of(call) : ((scene *)call->user)->weather);
    }
    if (dice % 11 == 0) {
        deem_instance_set_behavior(instance, deem_behavior_find(call->reasoner, "errand"));
    }
    tally_of(call)->instances++;
    return true;
}

static uint64_t mix_bytes(uint64_t event, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        event = scene_mix(event, ((const unsigned char *)bytes)[i]);
    }
    return event;
}

/* Notes what the callback can see of its instance. */
static void note_call(const deem_call *call, uint64_t event) {
    const char *sound = "";
    const void *route = NULL;
    size_t route_size = 0;
    uint64_t inherited = 0;
    deem_call_get_string(call, deem_key_of("sound"), &sound);
    deem_call_get_bytes(call, deem_key_of("route"), &route, &route_size);
    deem_call_get_id(call, deem_key_of("number"), &inherited);
    event = mix_bytes(mix_bytes(event, sound, strlen(sound)), route, route_size);
    scene_note(board_of(call), scene_mix(scene_mix(event, inherited), call->context_id));
}

void scene_hear_end(const deem_call *call, deem_reason reason) {
    note_call(call, 10 + (uint64_t)reason);
}

static void end_instance(const deem_call *call, deem_reason reason) {
    tally_of(call)->instance_ends++;
    scene_hear_end(call, reason);
}

static void start_work(const deem_call *call) {
    work_state *state = call->state;
    int64_t effort = 4;
    deem_call_get_int(call, deem_key_of("effort"), &effort);
    if (!call->resumed) {
        state->needed = (uint32_t)((uint64_t)effort + call_dice(call, 10, 1) % 6);
    }
    tally_of(call)->starts++;
    tally_of(call)->resumptions += call->resumed;
    note_call(call, 20 + (uint64_t)call->resumed);
}

static deem_status update_work(const deem_call *call) {
    work_state *state = call->state;
    if (state->done++ < state->needed) {
        return DEEM_RUNNING;
    }
    return call_dice(call, 11, 1) % 8 ? DEEM_SUCCESS : DEEM_FAILURE;
}

static void finish_work(const deem_call *call, deem_reason reason) {
    tally_of(call)->finishes[reason]++;
    note_call(call, scene_mix(reason, ((const work_state *)call->state)->done));
}

static deem_status update_fidget(const deem_call *call) {
    uint64_t dice = call_dice(call, 12, 1) % 6;
    return dice < 2 ? (deem_status)dice : DEEM_RUNNING;
}

static bool toss_coin(const deem_call *call) {
    note_call(call, 30);
    return scene_read(board_of(call), "trace") % 3 != 0;
}

static bool refresh(const deem_call *call) {
    double drawn = 0;
    deem_call_random(call, &drawn);
    note_call(call, (uint64_t)(drawn * 0x1p53));
    return deem_agent_clear_cooldowns(call->reasoner, call->agent) == DEEM_OK;
}

void scene_register(scene *game) {
    deem_reasoner *reasoner = game->reasoner;
    deem_blueprint blueprint = {DEEM_SIZE(deem_blueprint),
                                .name = "fetch",
                                .user = game,
                                .produce_contexts = produce_items,
                                .produce_instance = produce_instance,
                                .end_instance = end_instance};
    deem_add_blueprint(reasoner, &blueprint);
    blueprint.name = "attack";
    blueprint.produce_contexts = produce_enemies;
    blueprint.is_legal = is_legal;
    blueprint.is_interruptible = is_interruptible;
    deem_add_blueprint(reasoner, &blueprint);
    deem_add_input(reasoner, &(deem_input){DEEM_SIZE(deem_input), .name = "sight",
                                           .read = read_sight, .costly = true});
    deem_add_input(reasoner, &(deem_input){DEEM_SIZE(deem_input), .name = "crowding",
                                           .read_column = read_crowding, .per_agent = true});
    deem_add_action(reasoner,
                    &(deem_action){DEEM_SIZE(deem_action), .name = "work", .user = game,
                                   .update = update_work, .start = start_work,
                                   .finish = finish_work, .state_size = sizeof(work_state)});
    deem_add_action(reasoner, &(deem_action){DEEM_SIZE(deem_action), .name = "fidget",
                                             .update = update_fidget});
    deem_add_instant(reasoner,
                     &(deem_instant){DEEM_SIZE(deem_instant), .name = "coin", .run = toss_coin});
    deem_add_instant(reasoner,
                     &(deem_instant){DEEM_SIZE(deem_instant), .name = "refresh", .run = refresh});
}
