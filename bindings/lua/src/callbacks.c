#include "callbacks.h"

#include "agent.h"
#include "contexts.h"
#include <math.h>
#include <string.h>

/* --- What every callback does --- */

static const ldeem_definition *definition_of(const deem_call *call) {
    return call->user;
}

static inline ldeem_entry *entry_of(const deem_call *call) {
    return definition_of(call)->reasoner->entry;
}

static inline void push_function_and_self(const ldeem_entry *entry, const deem_call *call,
                                          int function) {
    lua_rawgeti(entry->L, entry->base + LDEEM_AT_HELD, function);
    lua_rawgeti(entry->L, entry->base + LDEEM_AT_SELVES, ldeem_seat_number(call->agent_user));
}

static int return_id(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    ldeem_push_id(L, *(const uint64_t *)data);
    return 1;
}

/* Pushes a function of `held`, and the usual arguments: self, id and call. An id that there is no
   memory to make is nil, and the error is kept. */
static inline void push_usual(ldeem_entry *entry, const deem_call *call, int function) {
    push_function_and_self(entry, call, function);
    if (ldeem_id_is_plain(call->context_id)) {
        ldeem_push_plain_id(entry->L, call->context_id);
    } else if (!ldeem_run(entry, return_id, &call->context_id, 1)) {
        lua_pushnil(entry->L);
    }
    lua_pushvalue(entry->L, entry->base + LDEEM_AT_CALL);
}

static inline bool call_pushed(ldeem_entry *entry, const deem_call *call, int arguments,
                               int results) {
    entry->call = call;
    bool done = ldeem_call_lua(entry, arguments, results);
    entry->call = NULL;
    return done;
}

static inline bool call_usual(const deem_call *call, int place, int results) {
    ldeem_entry *entry = entry_of(call);
    push_usual(entry, call, definition_of(call)->first + place);
    return call_pushed(entry, call, 3, results);
}

static void push_reason(const ldeem_entry *entry, deem_reason reason) {
    lua_rawgeti(entry->L, entry->base + LDEEM_AT_HELD, LDEEM_HELD_REASONS + (int)reason);
}

static void call_with_reason(ldeem_entry *entry, const deem_call *call, int function,
                             deem_reason reason) {
    push_usual(entry, call, function);
    push_reason(entry, reason);
    call_pushed(entry, call, 4, 0);
}

/* The error itself is kept in the entry. This makes the agent skip its decision. */
static void fail_decision(const deem_call *call) {
    deem_call_fail(call, "a Lua callback raised an error");
}

typedef struct wrong_result {
    const char *format; /* takes the name, and what was returned */
    const char *name;
    const char *returned;
} wrong_result;

static int raise_wrong_result(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    const wrong_result *wrong = data;
    lua_pushfstring(L, wrong->format, wrong->name, wrong->returned);
    return lua_error(L);
}

static void refuse_result(const deem_call *call, const char *format, const char *returned) {
    const wrong_result wrong = {format, definition_of(call)->name, returned};
    ldeem_run(entry_of(call), raise_wrong_result, &wrong, 0);
}

/* Pops all results, and returns whether the first was true, or -1 if there were none. */
static int pop_truth(lua_State *L, int top) {
    int truth = lua_gettop(L) > top ? lua_toboolean(L, top + 1) : -1;
    lua_settop(L, top);
    return truth;
}

/* --- Blueprints --- */

static void produce_contexts(const deem_call *call, deem_contexts *out) {
    ldeem_entry *entry = entry_of(call);
    push_function_and_self(entry, call, definition_of(call)->first + LDEEM_PRODUCE_CONTEXTS);
    lua_rawgeti(entry->L, entry->base + LDEEM_AT_HELD, LDEEM_HELD_CONTEXTS);
    lua_pushvalue(entry->L, entry->base + LDEEM_AT_CALL);
    ldeem_producer producer;
    ldeem_begin_producer(entry, &producer, out);
    bool done = call_pushed(entry, call, 3, 0);
    ldeem_end_producer(entry);
    if (!done) {
        fail_decision(call);
    }
}

static bool produce_instance(const deem_call *call, deem_instance *instance) {
    ldeem_entry *entry = entry_of(call);
    int top = lua_gettop(entry->L);
    entry->instance = instance;
    bool done = call_usual(call, LDEEM_PRODUCE_INSTANCE, LUA_MULTRET);
    entry->instance = NULL;
    return done && pop_truth(entry->L, top) != 0;
}

static inline bool ask_blueprint(const deem_call *call, int place) {
    if (!call_usual(call, place, 1)) {
        fail_decision(call);
        return false;
    }
    lua_State *L = entry_of(call)->L;
    bool answer = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return answer;
}

static bool is_legal(const deem_call *call) {
    return ask_blueprint(call, LDEEM_IS_LEGAL);
}

static bool is_interruptible(const deem_call *call) {
    return ask_blueprint(call, LDEEM_IS_INTERRUPTIBLE);
}

static void end_instance(const deem_call *call, deem_reason reason) {
    call_with_reason(entry_of(call), call, definition_of(call)->first + LDEEM_END_INSTANCE, reason);
}

/* --- Leaves --- */

/* Lua would take no result for false, and an effect that forgot its result would fail in silence.
 */
static bool run_instant(const deem_call *call) {
    lua_State *L = entry_of(call)->L;
    int top = lua_gettop(L);
    int truth = call_usual(call, LDEEM_ACTION_UPDATE, LUA_MULTRET) ? pop_truth(L, top) : 0;
    if (truth < 0) {
        refuse_result(call, "the instant \"%s\" returned %s, and not true or false", "nothing");
    }
    return truth > 0;
}

static deem_status pop_status(const deem_call *call) {
    lua_State *L = entry_of(call)->L;
    const char *word = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, -1);
    deem_status status = DEEM_FAILURE;
    if (strcmp(word, "running") == 0) {
        status = DEEM_RUNNING;
    } else if (strcmp(word, "success") == 0) {
        status = DEEM_SUCCESS;
    } else if (strcmp(word, "failure") != 0) {
        refuse_result(call,
                      "the update of \"%s\" returned %s, and not \"running\", \"success\" or "
                      "\"failure\"",
                      word);
    }
    lua_pop(L, 1);
    return status;
}

static void start_action(const deem_call *call) {
    ldeem_entry *entry = entry_of(call);
    entry->action = definition_of(call);
    bool done = call_usual(call, LDEEM_ACTION_START, 0);
    entry->action = NULL;
    entry->failed_start.id = done ? 0 : call->agent.id;
}

static deem_status update_action(const deem_call *call) {
    ldeem_entry *entry = entry_of(call);
    if (entry->failed_start.id == call->agent.id) {
        entry->failed_start.id = 0;
        return DEEM_FAILURE;
    }
    entry->action = definition_of(call);
    bool done = call_usual(call, LDEEM_ACTION_UPDATE, 1);
    entry->action = NULL;
    return done ? pop_status(call) : DEEM_FAILURE;
}

static void finish_action(const deem_call *call, deem_reason reason) {
    ldeem_entry *entry = entry_of(call);
    entry->action = definition_of(call);
    call_with_reason(entry, call, entry->action->first + LDEEM_ACTION_FINISH, reason);
    entry->action = NULL;
}

/* A coroutine's state is a ticket, by which deem/coroutines.lua knows it. */
static deem_status resume_coroutine(const deem_call *call) {
    ldeem_entry *entry = entry_of(call);
    uint64_t *ticket = call->state;
    if (*ticket == 0) {
        *ticket = ++entry->reasoner->tickets;
    }
    push_usual(entry, call, definition_of(call)->first + LDEEM_ACTION_UPDATE);
    ldeem_push_plain_id(entry->L, *ticket);
    lua_pushnumber(entry->L, call->dt);
    return call_pushed(entry, call, 5, 1) ? pop_status(call) : DEEM_FAILURE;
}

static void finish_coroutine(const deem_call *call, deem_reason reason) {
    ldeem_entry *entry = entry_of(call);
    lua_rawgeti(entry->L, entry->base + LDEEM_AT_HELD,
                definition_of(call)->first + LDEEM_ACTION_FINISH);
    ldeem_push_plain_id(entry->L, *(const uint64_t *)call->state);
    push_reason(entry, reason);
    call_pushed(entry, call, 2, 0);
}

static void drop_coroutine(const deem_call *call) {
    finish_coroutine(call, DEEM_REASON_INTERRUPTED);
}

/* --- Inputs --- */

#define WRONG_INPUT "the input \"%s\" gave a %s, and not a number, a boolean or nil"

/* Reads the value at the top. */
static inline bool to_input(lua_State *L, float *value) {
    int type = lua_type(L, -1);
    *value = type == LUA_TNUMBER    ? (float)lua_tonumber(L, -1)
             : type == LUA_TBOOLEAN ? (float)lua_toboolean(L, -1)
             : type == LUA_TNIL     ? deem_input_missing()
                                    : NAN;
    return type == LUA_TNUMBER || type == LUA_TBOOLEAN || type == LUA_TNIL;
}

static float read_input(const deem_call *call) {
    float value = NAN;
    if (!call_usual(call, LDEEM_INPUT_READ, 1)) {
        fail_decision(call);
        return value;
    }
    lua_State *L = entry_of(call)->L;
    if (!to_input(L, &value)) {
        refuse_result(call, WRONG_INPUT, luaL_typename(L, -1));
        fail_decision(call);
    }
    lua_pop(L, 1);
    return value;
}

typedef struct column_request {
    const deem_column *column;
    float *values;
} column_request;

/* The three lists are used again and again, so what an earlier column left must go. */
static int ask_column(lua_State *L, ldeem_entry *entry, const void *data) {
    enum {
        ALL_SELVES = 2,
        SELVES,
        IDS,
        VALUES
    };
    const column_request *request = data;
    const deem_column *column = request->column;
    const ldeem_definition *input = column->user;
    int count = (int)column->count;
    lua_rawgeti(L, 1, LDEEM_HELD_SELVES);
    lua_rawgeti(L, 1, LDEEM_HELD_COLUMN_SELVES);
    lua_rawgeti(L, 1, LDEEM_HELD_COLUMN_IDS);
    lua_rawgeti(L, 1, LDEEM_HELD_COLUMN_VALUES);
    for (int *length = &entry->reasoner->column_length; *length > count; --*length) {
        lua_pushnil(L);
        lua_rawseti(L, SELVES, *length);
        lua_pushnil(L);
        lua_rawseti(L, IDS, *length);
    }
    entry->reasoner->column_length = count;
    for (int row = 0; row < count; row++) {
        lua_rawgeti(L, ALL_SELVES, ldeem_seat_number(column->agent_users[row]));
        lua_rawseti(L, SELVES, row + 1);
        ldeem_push_id(L, column->context_ids[row]);
        lua_rawseti(L, IDS, row + 1);
        lua_pushnil(L);
        lua_rawseti(L, VALUES, row + 1);
    }
    lua_rawgeti(L, 1, input->first + LDEEM_INPUT_READ_COLUMN);
    lua_pushvalue(L, SELVES);
    lua_pushvalue(L, IDS);
    lua_pushvalue(L, VALUES);
    lua_call(L, 3, 0);
    for (int row = 0; row < count; row++) {
        lua_rawgeti(L, VALUES, row + 1);
        if (!to_input(L, &request->values[row])) {
            return luaL_error(L, WRONG_INPUT, input->name, luaL_typename(L, -1));
        }
        lua_pop(L, 1);
    }
    return 0;
}

static void read_input_column(const deem_column *column, float *values) {
    const ldeem_definition *input = column->user;
    if (!ldeem_run(input->reasoner->entry, ask_column, &(column_request){column, values}, 0)) {
        for (size_t row = 0; row < column->count; row++) {
            values[row] = NAN;
            fail_decision(deem_column_call(column, row));
        }
    }
}

/* --- Hooks --- */

void ldeem_end_order(const deem_call *call, deem_reason reason) {
    const ldeem_reasoner *reasoner = call->user;
    call_with_reason(reasoner->entry, call, LDEEM_HELD_END_ORDER, reason);
}

void ldeem_end_agent(const deem_call *call) {
    ldeem_entry *entry = ((const ldeem_reasoner *)call->user)->entry;
    push_function_and_self(entry, call, LDEEM_HELD_END_AGENT);
    if (lua_isfunction(entry->L, -2)) {
        lua_pushvalue(entry->L, entry->base + LDEEM_AT_CALL);
        call_pushed(entry, call, 2, 0);
    } else {
        lua_pop(entry->L, 2);
    }
    ldeem_free_seat(entry, ldeem_seat_number(call->agent_user));
}

/* --- Registering --- */

deem_result ldeem_add_definition(deem_reasoner *deem, const ldeem_new_definition *added) {
    ldeem_definition *user = added->user;
    const char *name = user->name;
    const bool *has = added->has;
    switch (added->kind) {
    case LDEEM_KIND_BLUEPRINT:
        return deem_add_blueprint(
            deem, &(deem_blueprint){
                      DEEM_SIZE(deem_blueprint), .name = name, .user = user,
                      .producer_user = added->producer,
                      .produce_contexts = has[LDEEM_PRODUCE_CONTEXTS] ? produce_contexts : NULL,
                      .produce_instance = has[LDEEM_PRODUCE_INSTANCE] ? produce_instance : NULL,
                      .is_legal = has[LDEEM_IS_LEGAL] ? is_legal : NULL,
                      .is_interruptible = has[LDEEM_IS_INTERRUPTIBLE] ? is_interruptible : NULL,
                      .end_instance = has[LDEEM_END_INSTANCE] ? end_instance : NULL});
    case LDEEM_KIND_ACTION:
        return deem_add_action(
            deem, &(deem_action){DEEM_SIZE(deem_action), .name = name, .user = user,
                                 .update = update_action,
                                 .start = has[LDEEM_ACTION_START] ? start_action : NULL,
                                 .finish = has[LDEEM_ACTION_FINISH] ? finish_action : NULL,
                                 .state_size = (size_t)user->state_count * sizeof(double)});
    case LDEEM_KIND_COROUTINE:
        return deem_add_action(
            deem, &(deem_action){DEEM_SIZE(deem_action), .name = name, .user = user,
                                 .update = resume_coroutine, .finish = finish_coroutine,
                                 .state_size = sizeof(uint64_t), .drop = drop_coroutine});
    case LDEEM_KIND_INSTANT:
        return deem_add_instant(deem, &(deem_instant){DEEM_SIZE(deem_instant), .name = name,
                                                      .user = user, .run = run_instant});
    case LDEEM_KIND_INPUT:
        break;
    }
    return deem_add_input(
        deem,
        &(deem_input){DEEM_SIZE(deem_input), .name = name, .user = user,
                      .costly = has[LDEEM_INPUT_COSTLY], .per_agent = has[LDEEM_INPUT_PER_AGENT],
                      .read = has[LDEEM_INPUT_READ] ? read_input : NULL,
                      .read_column = has[LDEEM_INPUT_READ_COLUMN] ? read_input_column : NULL});
}
