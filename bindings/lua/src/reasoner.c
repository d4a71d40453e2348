/* Creating and destroying a reasoner, and the tick. */
#include "agent.h"
#include "call.h"
#include "contexts.h"
#include "hooks.h"
#include "module.h"
#include <stdlib.h>

/* --- Creating and destroying --- */

/* Pushes the table. Every place is filled, so that writing to one later allocates nothing. */
static void push_new_held(lua_State *L, int config) {
    static const ldeem_held lists[] = {LDEEM_HELD_SELVES,     LDEEM_HELD_AGENTS,
                                       LDEEM_HELD_NOTES,      LDEEM_HELD_COLUMN_SELVES,
                                       LDEEM_HELD_COLUMN_IDS, LDEEM_HELD_COLUMN_VALUES};
    lua_createtable(L, LDEEM_HELD_DEFINITIONS, 0);
    for (int place = 1; place < LDEEM_HELD_DEFINITIONS; place++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, -2, place);
    }
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        lua_newtable(L);
        lua_rawseti(L, -2, lists[i]);
    }
    lua_pushvalue(L, config);
    lua_rawseti(L, -2, LDEEM_HELD_HOOKS);
    lua_getfield(L, config, "end_order");
    lua_rawseti(L, -2, LDEEM_HELD_END_ORDER);
    lua_getfield(L, config, "end_agent");
    lua_rawseti(L, -2, LDEEM_HELD_END_AGENT);
    ldeem_hold_crossing(L);
}

static int new_reasoner(lua_State *L) {
    enum {
        CONFIG = 1,
        SEED,
        HELD,
        REASONER
    };
    luaL_checktype(L, CONFIG, LUA_TTABLE);
    lua_settop(L, CONFIG);
    deem_config config = {DEEM_SIZE(deem_config)};
    lua_getfield(L, CONFIG, "seed");
    if (!lua_isnil(L, SEED) && !ldeem_to_id(L, SEED, &config.seed)) {
        return luaL_error(L, "the seed must be a whole number");
    }
    config.flags = ldeem_has_field(L, CONFIG, "strict_budget") ? DEEM_STRICT_BUDGET : 0;
    ldeem_set_hooks(L, CONFIG, &config);

    push_new_held(L, CONFIG);
    ldeem_reasoner *reasoner = ldeem_new_object(L, &ldeem_reasoner_class, sizeof *reasoner, HELD);
    reasoner->nesting = ldeem_nesting_of(L);
    reasoner->names = ldeem_names_of(L);
    reasoner->held_count = LDEEM_HELD_DEFINITIONS;
    lua_pushvalue(L, REASONER);
    lua_rawseti(L, HELD, LDEEM_HELD_REASONER);
    lua_pushvalue(L, HELD);
    ldeem_hold_call(L, reasoner);
    ldeem_hold_contexts(L, reasoner);
    lua_settop(L, REASONER);

    config.user = reasoner;
    reasoner->deem = deem_reasoner_create(&config);
    return reasoner->deem ? 1 : luaL_error(L, "not enough memory");
}

static int reasoner_destroy(lua_State *L) {
    ldeem_reasoner *reasoner = ldeem_check_object(L, 1, &ldeem_reasoner_class);
    if (!reasoner->deem) {
        return 0;
    }
    if (reasoner->entry) {
        return luaL_error(L, "a reasoner cannot be destroyed from one of its callbacks");
    }
    ldeem_entry entry;
    deem_result result = deem_reasoner_destroy(ldeem_enter_method(L, &entry));
    if (result == DEEM_OK) {
        reasoner->deem = NULL;
        free(reasoner->seats);
        free(reasoner->scratch.bytes);
    }
    return ldeem_leave(&entry, result);
}

/* LuaJIT would raise a callback's error in whatever code the collector has interrupted. */
static int reasoner_collect(lua_State *L) {
    lua_pushcfunction(L, reasoner_destroy);
    lua_pushvalue(L, 1);
    (void)lua_pcall(L, 1, 0, 0);
    return 0;
}

/* --- Ticking --- */

/* A trace shows the name of a key that the model does not use only if deem has been taught it. */
static void declare_new_names(lua_State *L, ldeem_reasoner *reasoner) {
    while (!reasoner->entry && reasoner->declared_names < reasoner->names->count) {
        ldeem_push_name_at(L, ++reasoner->declared_names);
        deem_key_declare(ldeem_check_usable(L, reasoner), lua_tostring(L, -1));
        lua_pop(L, 1);
    }
}

typedef struct tick_arguments {
    double dt;
    deem_agent *agents; /* NULL for all */
    size_t count;
} tick_arguments;

/* Reads (reasoner, dt, agents). The handles are left on the stack. */
static tick_arguments check_tick_arguments(lua_State *L) {
    ldeem_reasoner *reasoner = ldeem_check_object(L, 1, &ldeem_reasoner_class);
    tick_arguments tick = {.dt = luaL_checknumber(L, 2)};
    if (!lua_isnoneornil(L, 3)) {
        luaL_argcheck(L, lua_istable(L, 3) && !ldeem_to_agent(L, 3), 3, "list of agents expected");
        tick.count = lua_rawlen(L, 3);
        tick.agents = lua_newuserdata(L, (tick.count + 1) * sizeof *tick.agents);
    }
    for (size_t i = 0; i < tick.count; i++) {
        lua_rawgeti(L, 3, (int)i + 1);
        ldeem_board *board = ldeem_to_agent(L, lua_gettop(L));
        if (board && board->reasoner == reasoner) {
            tick.agents[i] = ldeem_handle_of(board);
        } else {
            luaL_error(L, "the value at %d is no agent of this reasoner", (int)i + 1);
        }
        lua_pop(L, 2);
    }
    if (reasoner->tracing) {
        declare_new_names(L, reasoner);
    }
    return tick;
}

static int reasoner_tick(lua_State *L) {
    tick_arguments tick = check_tick_arguments(L);
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    return ldeem_leave(&entry, tick.agents
                                   ? deem_tick_agents(deem, tick.agents, tick.count, tick.dt)
                                   : deem_tick(deem, tick.dt));
}

/* A callback's error waits for act, or the script would be left between the two halves. */
static int reasoner_think(lua_State *L) {
    tick_arguments tick = check_tick_arguments(L);
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    deem_result result = tick.agents ? deem_think_agents(deem, tick.agents, tick.count, tick.dt)
                                     : deem_think(deem, tick.dt);
    if (result == DEEM_OK) {
        lua_pushvalue(L, entry.base + LDEEM_AT_ERROR);
        lua_rawseti(L, entry.base + LDEEM_AT_HELD, LDEEM_HELD_THINK_ERROR);
        entry.reasoner->think_error_count = entry.error_count;
        entry.error_count = 0;
    }
    return ldeem_leave(&entry, result);
}

static int reasoner_act(lua_State *L) {
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    if (!entry.outer) {
        lua_rawgeti(L, entry.base + LDEEM_AT_HELD, LDEEM_HELD_THINK_ERROR);
        lua_replace(L, entry.base + LDEEM_AT_ERROR);
        entry.error_count = entry.reasoner->think_error_count;
        entry.reasoner->think_error_count = 0;
    }
    return ldeem_leave(&entry, deem_act(deem));
}

static int reasoner_set_budget(lua_State *L) {
    size_t decisions = ldeem_optional_limit(L, 2);
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    return ldeem_leave(&entry, deem_reasoner_set_budget(deem, decisions));
}

void ldeem_open_reasoner(lua_State *L) {
    static const luaL_Reg methods[] = {{"destroy", reasoner_destroy},       {"tick", reasoner_tick},
                                       {"think", reasoner_think},           {"act", reasoner_act},
                                       {"set_budget", reasoner_set_budget}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {
        {"__close", reasoner_destroy}, {"__gc", reasoner_collect}, {NULL, NULL}};
    ldeem_export_methods(L, "Reasoner", &ldeem_reasoner_class, methods);
    ldeem_push_metatable(L, &ldeem_reasoner_class, metamethods);
    lua_pop(L, 1);
    lua_pushcfunction(L, new_reasoner);
    lua_setfield(L, -2, "new_reasoner");
}
