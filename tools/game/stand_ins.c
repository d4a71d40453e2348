/* The callbacks that stand in for the game's. */
#include "game/game.h"

#include <math.h>

const char *status_name(deem_status status) {
    static const char *const names[] = {
        [DEEM_FAILURE] = "failure", [DEEM_SUCCESS] = "success", [DEEM_RUNNING] = "running"};
    return names[status];
}

const char *reason_name(deem_reason reason) {
    static const char *const names[] = {[DEEM_REASON_SUCCESS] = "success",
                                        [DEEM_REASON_FAILURE] = "failure",
                                        [DEEM_REASON_INTERRUPTED] = "interrupted",
                                        [DEEM_REASON_ILLEGAL] = "illegal",
                                        [DEEM_REASON_SUSPENDED] = "suspended"};
    return names[reason];
}

deem_vec3 vec3_of(const deem_json *list) {
    const deem_json *x = list->first;
    return (deem_vec3){(float)x->number, (float)x->next->number, (float)x->next->next->number};
}

static void set_value(deem_context *context, const deem_json *value) {
    deem_key key = deem_key_of(value->key);
    if (value->type == DEEM_JSON_BOOL) {
        deem_context_set_bool(context, key, value->boolean);
    } else if (value->type == DEEM_JSON_NUMBER) {
        deem_context_set_float(context, key, (float)value->number);
    } else if (value->type == DEEM_JSON_STRING) {
        deem_context_set_string(context, key, value->string);
    } else if (value->type == DEEM_JSON_ARRAY) {
        deem_vec3 vector = vec3_of(value);
        deem_context_set_vec3(context, key, &vector);
    }
}

static void produce_contexts(const deem_call *call, deem_contexts *out) {
    const stand_in *self = call->user;
    const deem_json *contexts = stand_in_contexts(self, call);
    if (!contexts) {
        deem_contexts_add(out, 0);
    }
    for (const deem_json *named = deem_json_first(contexts); named; named = named->next) {
        deem_context *context = deem_contexts_add(out, game_context_id(self->owner, named->key));
        for (const deem_json *value = deem_json_first(named); value; value = value->next) {
            set_value(context, value);
        }
    }
}

static bool is_legal(const deem_call *call) {
    const stand_in *self = call->user;
    const deem_map *illegal = &self->owner->illegal;
    return !deem_map_find(illegal, self->key.hash, 0) &&
           !deem_map_find(illegal, self->key.hash, call->context_id);
}

static float read_input(const deem_call *call) {
    /* Asked through a named input with `args`, it is looked up under that name. */
    const char *name = ((const stand_in *)call->user)->name;
    deem_call_get_string(call, deem_key_of("deem/input"), &name);
    deem_key key = deem_key_of(name);
    float number = NAN;
    bool truth = false;
    if (deem_call_get_float(call, key, &number) != DEEM_ERROR_MISSING) {
        return deem_call_get_bool(call, key, &truth) == DEEM_OK ? (float)truth : number;
    }
    const deem_blackboard *board = deem_agent_blackboard(call->reasoner, call->agent);
    if (deem_blackboard_get_float(board, key, &number) != DEEM_ERROR_MISSING) {
        return deem_blackboard_get_bool(board, key, &truth) == DEEM_OK ? (float)truth : number;
    }
    return deem_input_missing();
}

static void add_event(const stand_in *self, const char *verb, const char *result) {
    deem_text *events = &self->owner->events;
    deem_text_format(events, "%s %s%s%s", verb, self->name, *result ? " " : "", result);
    deem_text_add_bytes(events, "", 1);
}

static deem_status next_result(stand_in *self) {
    if (!self->script) {
        return self->instant ? DEEM_SUCCESS : DEEM_RUNNING;
    }
    char letter = self->script[self->position++];
    if (self->script[self->position] == '\0') {
        self->position = 0;
    }
    if (letter == 'R') {
        return DEEM_RUNNING;
    }
    return letter == 'S' ? DEEM_SUCCESS : DEEM_FAILURE;
}

static void start(const deem_call *call) {
    add_event(call->user, "start", "");
}

static deem_status update(const deem_call *call) {
    deem_status status = next_result(call->user);
    add_event(call->user, "update", status_name(status));
    return status;
}

static void finish(const deem_call *call, deem_reason reason) {
    add_event(call->user, "finish", reason_name(reason));
}

static bool run_instant(const deem_call *call) {
    return update(call) == DEEM_SUCCESS;
}

/* If this fails, the load that asked goes on to report the name as unknown. */
void stand_in_register(stand_in *self, deem_name_kind kind) {
    deem_reasoner *reasoner = self->owner->reasoner;
    if (kind == DEEM_NAME_BLUEPRINT) {
        deem_add_blueprint(reasoner,
                           &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = self->name,
                                             .user = self, .produce_contexts = produce_contexts,
                                             .is_legal = is_legal});
    } else if (kind == DEEM_NAME_INPUT) {
        deem_add_input(reasoner,
                       &(deem_input){DEEM_SIZE(deem_input), .name = self->name, .user = self,
                                     .per_agent = self->per_agent, .read = read_input});
    } else if (self->instant) {
        deem_add_instant(reasoner, &(deem_instant){DEEM_SIZE(deem_instant), .name = self->name,
                                                   .user = self, .run = run_instant});
    } else {
        deem_add_action(reasoner,
                        &(deem_action){DEEM_SIZE(deem_action), .name = self->name, .user = self,
                                       .start = start, .update = update, .finish = finish});
    }
}
