/* What differs between the C APIs of Lua 5.4 and LuaJIT. */
#ifndef LDEEM_COMPAT_H
#define LDEEM_COMPAT_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

#if LUA_VERSION_NUM == 504

#define LDEEM_HAS_INTEGERS 1

static inline bool ldeem_get_number_at(lua_State *L, int list, int place) {
    return lua_rawgeti(L, list, place) == LUA_TNUMBER;
}

#elif LUA_VERSION_NUM == 501 && defined(luaL_newlib)

#define LDEEM_HAS_INTEGERS 0
#define LDEEM_TCDATA 10
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv

static inline bool ldeem_get_number_at(lua_State *L, int list, int place) {
    lua_rawgeti(L, list, place);
    return lua_type(L, -1) == LUA_TNUMBER;
}

#else
#error "deem needs Lua 5.4 or LuaJIT 2.1. For LuaJIT, set LUA_INCDIR to the folder of luajit.h."
#endif

#endif
