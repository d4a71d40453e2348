#include "module.h"

#include "board.h"
#include "contexts.h"

/* LuaJIT compiles a call through its FFI, but not one through the C API. deem/luajit.lua declares
   this same struct. */
static const struct {
    bool (*add_many)(ldeem_contexts *, const int64_t *, int);
    int (*batch)(ldeem_contexts *);
    bool (*set_column)(ldeem_contexts *, uint64_t, const float *, int);
    double (*read_board)(ldeem_board *, uint64_t);
    bool (*write_board)(ldeem_board *, uint64_t, double);
} shortcuts = {ldeem_contexts_add_many, ldeem_contexts_batch, ldeem_contexts_set_column,
               ldeem_board_get_float, ldeem_board_set_float};

int luaopen_deem_core(lua_State *L) {
    lua_newtable(L);
    ldeem_open_values(L);
    ldeem_open_board(L);
    ldeem_open_call(L);
    ldeem_open_contexts(L);
    ldeem_open_definitions(L);
    ldeem_open_reasoner(L);
    ldeem_open_agent(L);
    ldeem_open_model(L);
    ldeem_open_query(L);
    ldeem_open_snapshot(L);
    ldeem_open_trace(L);
    ldeem_set_string(L, "version", deem_version());
    lua_pushlightuserdata(L, (void *)&shortcuts);
    lua_setfield(L, -2, "shortcuts");
    return 1;
}
