/* What deem/definitions.lua uses to register callbacks, and to replace them. */
#include "callbacks.h"
#include "module.h"
#include <string.h>

static const ldeem_class definition_class = {"deem.Definition"};

static ldeem_definition *check_definition(lua_State *L, int index, const ldeem_reasoner *reasoner) {
    ldeem_definition *definition = ldeem_check_object(L, index, &definition_class);
    luaL_argcheck(L, definition->reasoner == reasoner, index, "it is of another reasoner");
    return definition;
}

/* False stands for nil, which keeps `held` an array. */
static void hold_list(lua_State *L, const ldeem_definition *definition, int list) {
    lua_getuservalue(L, 1);
    for (int place = 1; place <= LDEEM_DEFINITION_LENGTH; place++) {
        lua_rawgeti(L, list, place);
        lua_pushboolean(L, false);
        lua_remove(L, lua_isnil(L, -2) ? -2 : -1);
        lua_rawseti(L, -2, definition->first + place);
    }
    lua_pop(L, 1);
}

static ldeem_definition *push_definition(lua_State *L, ldeem_reasoner *reasoner, const char *name) {
    size_t name_size = strlen(name) + 1;
    ldeem_definition *definition =
        ldeem_new_object(L, &definition_class, sizeof *definition + name_size, 0);
    definition->reasoner = reasoner;
    definition->first = reasoner->held_count;
    memcpy(definition->name, name, name_size);
    reasoner->held_count += 1 + LDEEM_DEFINITION_LENGTH;
    lua_getuservalue(L, 1);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, definition->first);
    lua_pop(L, 1);
    return definition;
}

static int return_definition(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    lua_rawgeti(L, 1, ((const ldeem_definition *)data)->first);
    return 1;
}

/* define(reasoner, kind, name, list, state_count, producer) returns the definition. */
static int define(lua_State *L) {
    static const char *const kinds[] = {"blueprint", "action", "coroutine",
                                        "instant",   "input",  NULL};
    ldeem_reasoner *reasoner = ldeem_check_object(L, 1, &ldeem_reasoner_class);
    ldeem_new_definition added = {.kind =
                                      (ldeem_definition_kind)luaL_checkoption(L, 2, NULL, kinds)};
    luaL_checktype(L, 4, LUA_TTABLE);
    int state_count = (int)luaL_checkinteger(L, 5);
    added.producer = lua_isnoneornil(L, 6) ? NULL : check_definition(L, 6, reasoner);
    added.user = push_definition(L, reasoner, ldeem_check_name(L, 3));
    added.user->state_count = state_count;
    hold_list(L, added.user, 4);
    for (int place = 1; place <= LDEEM_DEFINITION_LENGTH; place++) {
        lua_rawgeti(L, 4, place);
        added.has[place] = lua_toboolean(L, -1);
    }
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    return ldeem_leave_softly(&entry, ldeem_add_definition(deem, &added), return_definition,
                              added.user);
}

/* redefine(reasoner, definition, list) */
static int redefine(lua_State *L) {
    const ldeem_reasoner *reasoner = ldeem_check_object(L, 1, &ldeem_reasoner_class);
    ldeem_check_usable(L, reasoner);
    luaL_checktype(L, 3, LUA_TTABLE);
    hold_list(L, check_definition(L, 2, reasoner), 3);
    return 0;
}

void ldeem_open_definitions(lua_State *L) {
    static const luaL_Reg functions[] = {{"define", define}, {"redefine", redefine}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    ldeem_push_metatable(L, &definition_class, NULL);
    lua_pop(L, 1);
}
