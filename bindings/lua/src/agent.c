#include "agent.h"

#include "module.h"
#include <limits.h>
#include <stdlib.h>

const ldeem_class ldeem_agent_class = {"deem.Agent"};

/* Where an agent's table keeps its board for the module's use, which needs no string to find it. */
enum {
    BOARD_PLACE = 0
};

/* --- Seats --- */

ldeem_seat *ldeem_seat_of(const ldeem_reasoner *reasoner, deem_agent agent) {
    int number = ldeem_seat_number(deem_agent_user(reasoner->deem, agent));
    return number ? &reasoner->seats[number] : NULL;
}

static int find_free_seat(lua_State *L, ldeem_reasoner *reasoner) {
    if (reasoner->free_seat) {
        return reasoner->free_seat;
    }
    int number = reasoner->seat_count + 1;
    if (number >= reasoner->seat_capacity) {
        ldeem_seat *grown = number < INT_MAX / 2 / (int)sizeof *grown
                                ? realloc(reasoner->seats, 2 * (size_t)number * sizeof *grown)
                                : NULL;
        if (!grown) {
            return luaL_error(L, "not enough memory");
        }
        reasoner->seats = grown;
        reasoner->seat_capacity = 2 * number;
    }
    reasoner->seats[number] = (ldeem_seat){0};
    reasoner->seat_count = number;
    reasoner->free_seat = number;
    return number;
}

int ldeem_take_seat(lua_State *L, ldeem_reasoner *reasoner, int held, int self) {
    ldeem_check_usable(L, reasoner);
    int number = find_free_seat(L, reasoner);
    lua_rawgeti(L, held, LDEEM_HELD_SELVES);
    lua_pushvalue(L, lua_isnil(L, self) ? -2 : self);
    lua_rawseti(L, -2, number);
    lua_rawgeti(L, held, LDEEM_HELD_AGENTS);
    lua_pushvalue(L, -3);
    lua_rawseti(L, -2, number);
    lua_pop(L, 3);
    reasoner->free_seat = reasoner->seats[number].next_free;
    reasoner->seats[number] = (ldeem_seat){.taken = true};
    return number;
}

void ldeem_free_seat(ldeem_entry *entry, int number) {
    if (number == 0) {
        return;
    }
    for (int list = LDEEM_HELD_SELVES; list <= LDEEM_HELD_AGENTS; list++) {
        lua_rawgeti(entry->L, entry->base + LDEEM_AT_HELD, list);
        lua_pushboolean(entry->L, false);
        lua_rawseti(entry->L, -2, number);
        lua_pop(entry->L, 1);
    }
    ldeem_seat *seat = &entry->reasoner->seats[number];
    ldeem_share(&seat->parent, NULL);
    *seat = (ldeem_seat){.next_free = entry->reasoner->free_seat};
    entry->reasoner->free_seat = number;
}

/* --- Tables and handles --- */

ldeem_board *ldeem_new_agent(lua_State *L, ldeem_reasoner *reasoner, int held) {
    lua_createtable(L, 0, 2);
    luaL_setmetatable(L, ldeem_agent_class.name);
    ldeem_board *board = ldeem_new_board(L, LDEEM_BOARD_AGENT, reasoner, held);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, BOARD_PLACE);
    lua_setfield(L, -2, "board");
    return board;
}

/* deem_agent_restore() may call back before it returns the handle. */
deem_agent ldeem_handle_of(ldeem_board *board) {
    const ldeem_entry *entry = board->agent.id ? NULL : board->reasoner->entry;
    for (; entry; entry = entry->outer) {
        if (entry->call && ldeem_seat_number(entry->call->agent_user) == board->seat) {
            board->agent = entry->call->agent;
        }
    }
    return board->agent;
}

static void push_seated(lua_State *L, const ldeem_reasoner *reasoner, deem_agent agent) {
    lua_rawgeti(L, -1, ldeem_seat_number(deem_agent_user(reasoner->deem, agent)));
    lua_remove(L, -2);
}

void ldeem_push_agent(lua_State *L, const ldeem_reasoner *reasoner, int held, deem_agent agent) {
    lua_rawgeti(L, held, LDEEM_HELD_AGENTS);
    push_seated(L, reasoner, agent);
}

void ldeem_push_self(lua_State *L, const ldeem_reasoner *reasoner, int held, deem_agent agent) {
    lua_rawgeti(L, held, LDEEM_HELD_SELVES);
    push_seated(L, reasoner, agent);
}

ldeem_board *ldeem_to_agent(lua_State *L, int index) {
    if (!lua_istable(L, index)) {
        return NULL;
    }
    lua_rawgeti(L, index, BOARD_PLACE);
    ldeem_board *board = ldeem_to_object(L, -1, &ldeem_board_class);
    return board && board->kind == LDEEM_BOARD_AGENT ? board : NULL;
}

static ldeem_board *check_agent(lua_State *L) {
    ldeem_board *board = ldeem_to_agent(L, 1);
    if (!board) {
        ldeem_check_object(L, 1, &ldeem_agent_class);
    }
    return board;
}

deem_reasoner *ldeem_enter_agent(lua_State *L, ldeem_entry *entry, deem_agent *agent) {
    ldeem_board *board = check_agent(L);
    *agent = ldeem_handle_of(board);
    return ldeem_enter(L, entry, board->reasoner, lua_gettop(L));
}

/* --- Methods of the reasoner --- */

static int create_agent(lua_State *L) {
    ldeem_reasoner *reasoner = ldeem_check_object(L, 1, &ldeem_reasoner_class);
    const char *profile = ldeem_optional_name(L, 2);
    lua_settop(L, 3);
    /* Entering must not fail once the seat is taken. */
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    lua_getuservalue(L, 1);
    ldeem_board *board = ldeem_new_agent(L, reasoner, 4);
    lua_pushvalue(L, 5);
    int seat = ldeem_take_seat(L, reasoner, 4, 3);
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter(L, &entry, reasoner, 1);
    board->agent = deem_agent_create(deem, profile, ldeem_seat_user(seat));
    if (!board->agent.id) {
        ldeem_free_seat(&entry, seat);
        return ldeem_leave(&entry, deem_error_code(deem));
    }
    reasoner->seats[seat].agent = board->agent;
    ldeem_leave(&entry, DEEM_OK);
    lua_settop(L, 5);
    return 1;
}

static int return_agents(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)data;
    lua_newtable(L);
    deem_agent agent;
    int count = 0;
    for (size_t cursor = 0; deem_agent_next(entry->reasoner->deem, &cursor, &agent);) {
        ldeem_push_agent(L, entry->reasoner, 1, agent);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int list_agents(lua_State *L) {
    ldeem_entry entry;
    ldeem_enter_method(L, &entry);
    return ldeem_leave_with(&entry, DEEM_OK, return_agents, NULL);
}

/* --- Methods of the agent --- */

static int change_agent(lua_State *L, deem_result (*change)(deem_reasoner *, deem_agent)) {
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    return ldeem_leave(&entry, change(deem, agent));
}

static bool exists(lua_State *L) {
    ldeem_board *board = check_agent(L);
    const ldeem_reasoner *reasoner = board->reasoner;
    return reasoner->deem &&
           deem_agent_exists(ldeem_check_usable(L, reasoner), ldeem_handle_of(board));
}

static int agent_destroy(lua_State *L) {
    return exists(L) ? change_agent(L, deem_agent_destroy) : 0;
}

static int agent_wake(lua_State *L) {
    return change_agent(L, deem_agent_wake);
}

static int agent_interrupt(lua_State *L) {
    return change_agent(L, deem_agent_interrupt);
}

static int agent_clear_cooldowns(lua_State *L) {
    return change_agent(L, deem_agent_clear_cooldowns);
}

static int agent_exists(lua_State *L) {
    lua_pushboolean(L, exists(L));
    return 1;
}

static int agent_id(lua_State *L) {
    ldeem_push_id(L, ldeem_handle_of(check_agent(L)).id);
    return 1;
}

static int agent_self(lua_State *L) {
    ldeem_board *board = check_agent(L);
    if (!board->reasoner->deem) {
        lua_pushnil(L);
        return 1;
    }
    ldeem_check_usable(L, board->reasoner);
    lua_getuservalue(L, -1);
    ldeem_push_self(L, board->reasoner, lua_gettop(L), ldeem_handle_of(board));
    return 1;
}

static int agent_set_profile(lua_State *L) {
    const char *profile = ldeem_optional_name(L, 2);
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    return ldeem_leave(&entry, deem_agent_set_profile(deem, agent, profile));
}

static int agent_set_seed(lua_State *L) {
    uint64_t seed = ldeem_check_id(L, 2);
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    return ldeem_leave(&entry, deem_agent_set_seed(deem, agent, seed));
}

static int agent_order(lua_State *L) {
    const char *name = ldeem_check_name(L, 2);
    uint64_t id = lua_isnoneornil(L, 3) ? 0 : ldeem_check_id(L, 3);
    ldeem_board *parameters = lua_isnoneornil(L, 4) ? NULL : ldeem_new_shared_board(L, 4);
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    deem_behavior behavior = deem_behavior_find(deem, name);
    deem_result result = behavior.id
                             ? deem_agent_order(deem, agent, behavior, id,
                                                parameters ? parameters->shared->board : NULL)
                             : deem_error_code(deem);
    if (parameters) {
        ldeem_share(&parameters->shared, NULL);
    }
    return ldeem_leave(&entry, result);
}

void ldeem_push_activity(lua_State *L, const deem_activity *activity) {
    lua_createtable(L, 0, 8);
    ldeem_set_bool(L, "running", activity->running);
    ldeem_set_bool(L, "ordered", activity->ordered);
    ldeem_set_string(L, "profile", activity->profile);
    ldeem_set_string(L, "option", activity->option);
    ldeem_set_string(L, "blueprint", activity->blueprint);
    ldeem_set_string(L, "behavior", activity->behavior);
    ldeem_set_id(L, "context_id", activity->context_id);
    ldeem_set_number(L, "seconds", activity->seconds);
}

static int return_activity(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    ldeem_push_activity(L, data);
    return 1;
}

static int agent_activity(lua_State *L) {
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    deem_activity activity = {DEEM_SIZE(deem_activity)};
    return ldeem_leave_with(&entry, deem_agent_activity(deem, agent, &activity), return_activity,
                            &activity);
}

typedef struct node_path {
    const char *const *steps;
    size_t length;
} node_path;

static int append_path(lua_State *L, ldeem_entry *entry, const void *data) {
    const node_path *path = data;
    entry->lending = true;
    ldeem_push_strings(L, path->steps, path->length);
    lua_rawgeti(L, 1, LDEEM_HELD_PATHS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
    return 0;
}

static void visit_path(void *user, const char *const *steps, size_t length) {
    ldeem_run(user, append_path, &(node_path){steps, length}, 0);
}

static int agent_paths(lua_State *L) {
    lua_settop(L, 1);
    lua_newtable(L);
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    lua_pushvalue(L, 2);
    lua_rawseti(L, entry.base + LDEEM_AT_HELD, LDEEM_HELD_PATHS);
    ldeem_leave(&entry, deem_agent_visit_paths(deem, agent, visit_path, &entry));
    lua_settop(L, 2);
    return 1;
}

/* A rollback can bring back an agent whose table was let go, so that it has two. */
static int agents_are_equal(lua_State *L) {
    ldeem_board *a = ldeem_to_agent(L, 1);
    ldeem_board *b = ldeem_to_agent(L, 2);
    lua_pushboolean(L, a && b && a->reasoner == b->reasoner &&
                           ldeem_handle_of(a).id == ldeem_handle_of(b).id);
    return 1;
}

void ldeem_open_agent(lua_State *L) {
    static const luaL_Reg reasoner_methods[] = {
        {"create_agent", create_agent}, {"agents", list_agents}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"destroy", agent_destroy},
                                       {"exists", agent_exists},
                                       {"id", agent_id},
                                       {"self", agent_self},
                                       {"wake", agent_wake},
                                       {"interrupt", agent_interrupt},
                                       {"clear_cooldowns", agent_clear_cooldowns},
                                       {"set_profile", agent_set_profile},
                                       {"set_seed", agent_set_seed},
                                       {"order", agent_order},
                                       {"activity", agent_activity},
                                       {"paths", agent_paths},
                                       {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__eq", agents_are_equal}, {NULL, NULL}};
    ldeem_export_methods(L, "Reasoner", &ldeem_reasoner_class, reasoner_methods);
    ldeem_export_methods(L, "Agent", &ldeem_agent_class, methods);
    ldeem_push_metatable(L, &ldeem_agent_class, metamethods);
    lua_pop(L, 1);
}
