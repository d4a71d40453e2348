#include "call.h"

#include "agent.h"
#include "callbacks.h"
#include "module.h"
#include <string.h>

/* A call or an action's state. */
typedef struct call_view {
    const ldeem_class *type;
    ldeem_reasoner *reasoner;
    int depth;
} call_view;

static const ldeem_class call_class = {"deem.Call"};
static const ldeem_class state_class = {"deem.State"};

const deem_call *ldeem_find_call(const ldeem_reasoner *reasoner, int depth) {
    const deem_call *call = reasoner->entry ? reasoner->entry->call : NULL;
    for (; call && depth > 0; depth--) {
        call = deem_call_outer(call);
    }
    return call;
}

const deem_call *ldeem_check_call(lua_State *L, const ldeem_reasoner *reasoner, int depth) {
    const deem_call *call = ldeem_find_call(reasoner, depth);
    if (!call) {
        luaL_error(L, "a call can only be used while its callback is running");
    }
    return call;
}

ldeem_value ldeem_parameter(const deem_call *call, deem_key key) {
    ldeem_value value = {deem_call_type(call, key), .length = 0};
    const void *bytes = NULL;
    switch (value.type) {
    case DEEM_TYPE_FLOAT:
        deem_call_get_float(call, key, &value.number);
        break;
    case DEEM_TYPE_BOOL:
        deem_call_get_bool(call, key, &value.flag);
        break;
    case DEEM_TYPE_INT:
        deem_call_get_int(call, key, &value.whole);
        break;
    case DEEM_TYPE_ID:
        deem_call_get_id(call, key, &value.id);
        break;
    case DEEM_TYPE_VEC3:
        deem_call_get_vec3(call, key, &value.vector);
        break;
    case DEEM_TYPE_STRING:
        deem_call_get_string(call, key, &value.text);
        value.length = strlen(value.text);
        break;
    case DEEM_TYPE_BYTES:
        deem_call_get_bytes(call, key, &bytes, &value.length);
        value.text = bytes;
        break;
    case DEEM_TYPE_NONE:
    case DEEM_TYPE_POINTER:
        break;
    }
    return value;
}

static void push_view(lua_State *L, const ldeem_class *type, ldeem_reasoner *reasoner, int depth,
                      int held) {
    call_view *view = ldeem_new_object(L, type, sizeof *view, held);
    view->reasoner = reasoner;
    view->depth = depth;
}

/* --- Fields --- */

typedef enum call_field {
    FIELD_PARAMETERS,
    FIELD_STATE,
    FIELD_DT,
    FIELD_CONTEXT_ID,
    FIELD_AGENT,
    FIELD_OPTION,
    FIELD_RESUMED,
    FIELD_OUTER,
    FIELD_COUNT
} call_field;

static const char *const field_names[FIELD_COUNT] = {
    "parameters", "state", "dt", "context_id", "agent", "option", "resumed", "outer"};

static void push_field(lua_State *L, const call_view *view, call_field field) {
    ldeem_reasoner *reasoner = view->reasoner;
    const deem_call *call = ldeem_check_call(L, reasoner, view->depth);
    lua_getuservalue(L, 1);
    int held = lua_gettop(L);
    switch (field) {
    case FIELD_PARAMETERS:
        if (view->depth == 0) {
            lua_rawgeti(L, held, LDEEM_HELD_PARAMETERS);
        } else {
            ldeem_new_board(L, LDEEM_BOARD_PARAMETERS, reasoner, held)->depth = view->depth;
        }
        break;
    case FIELD_STATE:
        lua_rawgeti(L, held, view->depth == 0 ? LDEEM_HELD_STATE : 0);
        break;
    case FIELD_DT:
        lua_pushnumber(L, call->dt);
        break;
    case FIELD_CONTEXT_ID:
        ldeem_push_id(L, call->context_id);
        break;
    case FIELD_AGENT:
        ldeem_push_agent(L, reasoner, held, call->agent);
        break;
    case FIELD_OPTION:
        lua_pushstring(L, deem_call_option(call));
        break;
    case FIELD_RESUMED:
        lua_pushboolean(L, call->resumed);
        break;
    case FIELD_OUTER:
    case FIELD_COUNT:
        lua_pushnil(L);
        if (deem_call_outer(call)) {
            push_view(L, &call_class, reasoner, view->depth + 1, held);
        }
        break;
    }
}

/* Its upvalue leads from a name to a method, or to the number of a field. */
static int call_index(lua_State *L) {
    const call_view *view = ldeem_check_object(L, 1, &call_class);
    lua_settop(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    if (lua_type(L, 2) == LUA_TNUMBER) {
        push_field(L, view, (call_field)lua_tointeger(L, 2));
    }
    return 1;
}

/* --- Methods --- */

static int call_random(lua_State *L) {
    const call_view *view = ldeem_check_object(L, 1, &call_class);
    double value = 0;
    if (deem_call_random(ldeem_check_call(L, view->reasoner, 0), &value) != DEEM_OK) {
        return luaL_error(L, "a callback that only reads cannot draw a random number");
    }
    lua_pushnumber(L, value);
    return 1;
}

static int call_set_behavior(lua_State *L) {
    const call_view *view = ldeem_check_object(L, 1, &call_class);
    const char *name = ldeem_check_name(L, 2);
    deem_instance *instance = view->reasoner->entry ? view->reasoner->entry->instance : NULL;
    if (!instance || view->depth > 0) {
        return luaL_error(L, "only produce_instance can set a behavior");
    }
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter(L, &entry, view->reasoner, 1);
    deem_behavior behavior = deem_behavior_find(deem, name);
    return ldeem_leave(&entry, behavior.id ? deem_instance_set_behavior(instance, behavior)
                                           : deem_error_code(deem));
}

/* notes_of(reasoner or call) returns the table in which the Lua half keeps what it needs. */
static int notes_of(lua_State *L) {
    if (!ldeem_to_object(L, 1, &call_class)) {
        ldeem_check_object(L, 1, &ldeem_reasoner_class);
    }
    ldeem_push_held(L, 1, LDEEM_HELD_NOTES);
    return 1;
}

/* --- State --- */

static double *check_state_field(lua_State *L) {
    const call_view *view = ldeem_check_object(L, 1, &state_class);
    const deem_call *call = ldeem_check_call(L, view->reasoner, 0);
    const ldeem_definition *action = view->reasoner->entry->action;
    lua_Integer place = 0;
    if (action && action->state_count > 0) {
        ldeem_push_held(L, 1, action->first + LDEEM_ACTION_STATE);
        lua_pushvalue(L, 2);
        lua_rawget(L, -2);
        place = lua_tointeger(L, -1);
    }
    if (!action || place < 1 || place > action->state_count) {
        luaL_error(L, "this callback has no state named \"%s\"; list it in an action's `state`",
                   luaL_checkstring(L, 2));
    }
    return (double *)call->state + (place - 1);
}

static int state_index(lua_State *L) {
    double value = *check_state_field(L);
    uint64_t whole;
    if (ldeem_number_to_id(value, &whole)) {
        ldeem_push_plain_id(L, whole);
    } else {
        lua_pushnumber(L, value);
    }
    return 1;
}

static int state_newindex(lua_State *L) {
    if (lua_type(L, 3) != LUA_TNUMBER) {
        return luaL_error(L, "an action's state holds numbers, not a %s", luaL_typename(L, 3));
    }
    double value = lua_tonumber(L, 3);
    *check_state_field(L) = value;
    return 0;
}

void ldeem_hold_call(lua_State *L, ldeem_reasoner *reasoner) {
    int held = lua_gettop(L);
    push_view(L, &call_class, reasoner, 0, held);
    lua_rawseti(L, held, LDEEM_HELD_CALL);
    push_view(L, &state_class, reasoner, 0, held);
    lua_rawseti(L, held, LDEEM_HELD_STATE);
    ldeem_new_board(L, LDEEM_BOARD_PARAMETERS, reasoner, held);
    lua_rawseti(L, held, LDEEM_HELD_PARAMETERS);
}

void ldeem_open_call(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"random", call_random}, {"set_behavior", call_set_behavior}, {NULL, NULL}};
    static const luaL_Reg state_metamethods[] = {
        {"__index", state_index}, {"__newindex", state_newindex}, {NULL, NULL}};
    ldeem_push_metatable(L, &state_class, state_metamethods);
    lua_pop(L, 1);

    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    for (int field = 0; field < FIELD_COUNT; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, -2, field_names[field]);
    }
    ldeem_push_metatable(L, &call_class, NULL);
    lua_pushvalue(L, -2);
    lua_pushcclosure(L, call_index, 1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    lua_setfield(L, -2, "Call");
    lua_pushcfunction(L, notes_of);
    lua_setfield(L, -2, "notes_of");
}
