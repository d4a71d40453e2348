/* Saving, restoring and hashing. Every snapshot is portable.

   A restore gives each agent that arrives a new seat, and frees the old seats only when it is over.
   So one that fails changes nothing. */
#include "agent.h"
#include "module.h"

/* --- Saving and hashing --- */

/* A NULL agent stands for the whole reasoner. */
static deem_result save_once(ldeem_reasoner *reasoner, const deem_agent *agent) {
    ldeem_buffer *to = &reasoner->scratch;
    return agent ? deem_agent_save(reasoner->deem, *agent, DEEM_SNAPSHOT_PORTABLE, to->bytes,
                                   to->capacity, &to->length)
                 : deem_reasoner_save(reasoner->deem, DEEM_SNAPSHOT_PORTABLE, to->bytes,
                                      to->capacity, &to->length);
}

static int save_and_leave(ldeem_entry *entry, const deem_agent *agent) {
    ldeem_buffer *to = ldeem_begin_text(entry->reasoner);
    deem_result result = save_once(entry->reasoner, agent);
    if ((result == DEEM_OK || result == DEEM_ERROR_TOO_SMALL) && to->length > to->capacity) {
        to->cut_off = !ldeem_buffer_reserve(to, to->length);
        result = to->cut_off ? DEEM_OK : save_once(entry->reasoner, agent);
    }
    return ldeem_leave_softly(entry, result, ldeem_return_text, NULL);
}

static int reasoner_save(lua_State *L) {
    ldeem_entry entry;
    ldeem_enter_method(L, &entry);
    return save_and_leave(&entry, NULL);
}

static int agent_save(lua_State *L) {
    ldeem_entry entry;
    deem_agent agent;
    ldeem_enter_agent(L, &entry, &agent);
    return save_and_leave(&entry, &agent);
}

static int reasoner_hash(lua_State *L) {
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    uint64_t hash = 0;
    return ldeem_leave_with(&entry, deem_reasoner_hash(deem, &hash), ldeem_return_hash, &hash);
}

static int agent_hash(lua_State *L) {
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    uint64_t hash = 0;
    return ldeem_leave_with(&entry, deem_agent_hash(deem, agent, &hash), ldeem_return_hash, &hash);
}

static int agent_discard(lua_State *L) {
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    int seat = ldeem_seat_number(deem_agent_user(deem, agent));
    deem_result result = deem_agent_discard(deem, agent);
    if (result == DEEM_OK) {
        ldeem_free_seat(&entry, seat);
    }
    return ldeem_leave(&entry, result);
}

/* --- The hooks of a restore --- */

typedef struct restorer {
    ldeem_entry entry;
    bool whole;
    const deem_arrival *arrival;
    int seat;                      /* the last that was taken */
    ldeem_board *board;            /* of that agent's table */
    const deem_blackboard *parent; /* the last that was found */
} restorer;

/* Pushes a hook of the script's and returns true, or pushes nothing. */
static bool push_binding_hook(lua_State *L, const char *name) {
    lua_rawgeti(L, 1, LDEEM_HELD_BINDING);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
    bool found = !lua_isnil(L, -1);
    lua_pop(L, !found);
    return found;
}

/* The agent that the arriving one replaces, which lends it its table, its self and its parent. */
static deem_agent predecessor_of(const restorer *restore) {
    return restore->whole ? restore->arrival->agent : (deem_agent){0};
}

static int seat_arrival(lua_State *L, ldeem_entry *entry, const void *data) {
    enum {
        SELF = 2,
        AGENT
    };
    restorer *restore = (restorer *)data;
    ldeem_reasoner *reasoner = entry->reasoner;
    deem_agent handle = predecessor_of(restore);
    if (push_binding_hook(L, "find_self")) {
        ldeem_push_copy_of_board(L, restore->arrival->board);
        ldeem_push_id(L, restore->arrival->agent.id);
        lua_call(L, 2, 1);
    } else {
        ldeem_push_self(L, reasoner, 1, handle);
    }
    ldeem_push_agent(L, reasoner, 1, handle);
    ldeem_board *board = NULL;
    if (lua_isnil(L, AGENT)) {
        lua_pop(L, 1);
        board = ldeem_new_agent(L, reasoner, 1);
        board->agent = handle;
    }
    lua_pushvalue(L, AGENT);
    restore->seat = ldeem_take_seat(L, reasoner, 1, SELF);
    reasoner->seats[restore->seat].agent = handle;
    if (board && !restore->whole) {
        board->seat = restore->seat;
        restore->board = board;
    }
    lua_settop(L, AGENT);
    return 1;
}

static int find_parent(lua_State *L, ldeem_entry *entry, const void *data) {
    restorer *restore = (restorer *)data;
    ldeem_reasoner *reasoner = entry->reasoner;
    int seat = ldeem_seat_number(restore->arrival->agent_user);
    ldeem_shared *shared = NULL;
    if (push_binding_hook(L, "find_parent")) {
        lua_rawgeti(L, 1, LDEEM_HELD_SELVES);
        lua_rawgeti(L, -1, seat);
        lua_remove(L, -2);
        ldeem_push_copy_of_board(L, restore->arrival->board);
        lua_call(L, 2, 1);
        ldeem_board *parent = ldeem_to_object(L, -1, &ldeem_board_class);
        if (parent && ldeem_can_be_parent(parent, reasoner)) {
            restore->parent = ldeem_check_board(L, parent);
            shared = parent->shared;
        } else if (!lua_isnil(L, -1)) {
            return luaL_error(L, "find_parent must return nil, a board from deem.board(), or that "
                                 "of an agent of this reasoner");
        }
    } else {
        const ldeem_seat *old = ldeem_seat_of(reasoner, predecessor_of(restore));
        shared = old ? old->parent : NULL;
        restore->parent = shared ? shared->board : NULL;
        if (!shared) {
            deem_arrival_fail(restore->arrival, "its board had a parent, so give find_parent");
        }
    }
    ldeem_share(&reasoner->seats[seat].parent, shared);
    return 0;
}

static bool ask_script(restorer *restore, const deem_arrival *arrival, ldeem_job job, int results) {
    restore->arrival = arrival;
    bool done = ldeem_run(&restore->entry, job, restore, results);
    if (!done) {
        deem_arrival_fail(arrival, "a Lua hook raised an error");
    }
    return done;
}

/* The table of a single agent stays on the stack, to be returned. */
static void *bind_user(void *user, const deem_arrival *arrival) {
    restorer *restore = user;
    bool seated = ask_script(restore, arrival, seat_arrival, restore->whole ? 0 : 1);
    return seated ? ldeem_seat_user(restore->seat) : NULL;
}

static const deem_blackboard *bind_parent(void *user, const deem_arrival *arrival) {
    restorer *restore = user;
    restore->parent = NULL;
    if (arrival->parameters) {
        deem_arrival_fail(arrival, "the parameters of an instance can have no parent in Lua");
    } else {
        ask_script(restore, arrival, find_parent, 0);
    }
    return restore->parent;
}

/* --- Restoring --- */

typedef struct saved_bytes {
    const char *bytes;
    size_t size;
} saved_bytes;

/* Reads (reasoner, snapshot, hooks), and enters. */
static saved_bytes begin_restore(lua_State *L, restorer *restore, deem_binding *binding) {
    saved_bytes saved;
    luaL_checktype(L, 2, LUA_TSTRING);
    saved.bytes = lua_tolstring(L, 2, &saved.size);
    luaL_checktype(L, 3, LUA_TTABLE);
    ldeem_enter_method(L, &restore->entry);
    /* deem refuses a restore from a hook of another, whose hooks must stay. */
    if (!restore->entry.outer) {
        lua_pushvalue(L, 3);
        lua_rawseti(L, restore->entry.base + LDEEM_AT_HELD, LDEEM_HELD_BINDING);
    }
    *binding = (deem_binding){DEEM_SIZE(deem_binding), .user = restore, .bind_user = bind_user,
                              .bind_parent = bind_parent};
    return saved;
}

static void free_empty_seats(ldeem_entry *entry) {
    const ldeem_reasoner *reasoner = entry->reasoner;
    for (int number = reasoner->seat_count; number > 0; number--) {
        const ldeem_seat *seat = &reasoner->seats[number];
        if (seat->taken && ldeem_seat_of(reasoner, seat->agent) != seat) {
            ldeem_free_seat(entry, number);
        }
    }
}

static int restore_reasoner(lua_State *L) {
    restorer restore = {.whole = true};
    deem_binding binding;
    saved_bytes saved = begin_restore(L, &restore, &binding);
    deem_result result =
        deem_reasoner_restore(restore.entry.reasoner->deem, saved.bytes, saved.size, &binding);
    if (!restore.entry.outer) {
        free_empty_seats(&restore.entry);
    }
    return ldeem_leave_softly(&restore.entry, result, NULL, NULL);
}

static int restore_agent(lua_State *L) {
    restorer restore = {.whole = false};
    deem_binding binding;
    saved_bytes saved = begin_restore(L, &restore, &binding);
    ldeem_reasoner *reasoner = restore.entry.reasoner;
    deem_agent agent = deem_agent_restore(reasoner->deem, saved.bytes, saved.size, &binding);
    if (restore.board) {
        restore.board->agent = agent;
        restore.board->seat = 0;
    }
    if (!agent.id) {
        ldeem_free_seat(&restore.entry, restore.seat);
        return ldeem_leave_softly(&restore.entry, deem_error_code(reasoner->deem), NULL, NULL);
    }
    /* A callback may have destroyed it already. */
    ldeem_seat *seat = ldeem_seat_of(reasoner, agent);
    if (seat) {
        seat->agent = agent;
    }
    ldeem_leave(&restore.entry, DEEM_OK);
    return 1;
}

void ldeem_open_snapshot(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"restore", restore_reasoner}, {"restore_agent", restore_agent}, {NULL, NULL}};
    static const luaL_Reg reasoner_methods[] = {
        {"save", reasoner_save}, {"hash", reasoner_hash}, {NULL, NULL}};
    static const luaL_Reg agent_methods[] = {
        {"save", agent_save}, {"hash", agent_hash}, {"discard", agent_discard}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    ldeem_export_methods(L, "Reasoner", &ldeem_reasoner_class, reasoner_methods);
    ldeem_export_methods(L, "Agent", &ldeem_agent_class, agent_methods);
}
