/* The parts of deem.core. Each adds its functions and classes to the module's table, at the top. */
#ifndef LDEEM_MODULE_H
#define LDEEM_MODULE_H

#include "compat.h"

void ldeem_open_agent(lua_State *L);
void ldeem_open_board(lua_State *L);
void ldeem_open_call(lua_State *L);
void ldeem_open_contexts(lua_State *L);
void ldeem_open_definitions(lua_State *L);
void ldeem_open_model(lua_State *L);
void ldeem_open_query(lua_State *L);
void ldeem_open_reasoner(lua_State *L);
void ldeem_open_snapshot(lua_State *L);
void ldeem_open_trace(lua_State *L);
void ldeem_open_values(lua_State *L);

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((visibility("default")))
#endif
int luaopen_deem_core(lua_State *L);

#endif
