#include "board.h"

#include "agent.h"
#include "call.h"
#include "module.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Shared boards have a metatable of their own, so that no other board needs a finalizer. */
#define SHARED_METATABLE "deem.SharedBoard"

const ldeem_class ldeem_board_class = {"deem.Board"};

void ldeem_share(ldeem_shared **place, ldeem_shared *shared) {
    ldeem_shared *old = *place;
    *place = shared;
    if (shared) {
        shared->owners++;
    }
    while (old && --old->owners == 0) {
        ldeem_shared *parent = old->parent;
        deem_blackboard_destroy(old->board);
        free(old);
        old = parent;
    }
}

ldeem_board *ldeem_new_board(lua_State *L, ldeem_board_kind kind, ldeem_reasoner *reasoner,
                             int held) {
    ldeem_board *board = ldeem_new_object(L, &ldeem_board_class, sizeof *board, held);
    board->kind = kind;
    board->names = reasoner->names;
    board->reasoner = reasoner;
    return board;
}

/* --- Finding the board --- */

/* NULL if there is none to write to just now. */
static deem_blackboard *find_board(ldeem_board *board) {
    if (board->kind == LDEEM_BOARD_SHARED) {
        return board->shared ? board->shared->board : NULL;
    }
    const ldeem_reasoner *reasoner = board->reasoner;
    const ldeem_entry *entry = reasoner->entry;
    if (!reasoner->deem || (entry && entry->lending)) {
        return NULL;
    }
    if (board->kind == LDEEM_BOARD_AGENT) {
        return deem_agent_blackboard(reasoner->deem, ldeem_handle_of(board));
    }
    if (entry && entry->instance && board->depth == 0) {
        return deem_instance_parameters(entry->instance);
    }
    return deem_call_parameters(ldeem_find_call(reasoner, board->depth));
}

deem_blackboard *ldeem_check_board(lua_State *L, ldeem_board *board) {
    static const char *const absences[] = {
        [LDEEM_BOARD_SHARED] = "the board has been collected",
        [LDEEM_BOARD_AGENT] = "the agent of this board has been destroyed",
        [LDEEM_BOARD_PARAMETERS] = "this callback can only read its parameters"};
    deem_blackboard *found = find_board(board);
    if (!found) {
        if (board->reasoner) {
            ldeem_check_usable(L, board->reasoner);
        }
        if (board->kind == LDEEM_BOARD_PARAMETERS) {
            ldeem_check_call(L, board->reasoner, board->depth);
        }
        luaL_error(L, "%s", absences[board->kind]);
    }
    return found;
}

static void check_change(lua_State *L, deem_result result) {
    if (result == DEEM_ERROR_BUSY) {
        luaL_error(L, "a board cannot be changed in a callback that only reads, such as a producer "
                      "or an input");
    } else if (result != DEEM_OK) {
        luaL_error(L, "the board cannot be changed: %s", deem_result_text(result));
    }
}

/* --- Reading --- */

static ldeem_value value_on_board(const deem_blackboard *board, deem_key key) {
    ldeem_value value = {deem_blackboard_type(board, key), .length = 0};
    const void *bytes = NULL;
    switch (value.type) {
    case DEEM_TYPE_FLOAT:
        deem_blackboard_get_float(board, key, &value.number);
        break;
    case DEEM_TYPE_BOOL:
        deem_blackboard_get_bool(board, key, &value.flag);
        break;
    case DEEM_TYPE_INT:
        deem_blackboard_get_int(board, key, &value.whole);
        break;
    case DEEM_TYPE_ID:
        deem_blackboard_get_id(board, key, &value.id);
        break;
    case DEEM_TYPE_VEC3:
        deem_blackboard_get_vec3(board, key, &value.vector);
        break;
    case DEEM_TYPE_STRING:
        deem_blackboard_get_string(board, key, &value.text);
        value.length = strlen(value.text);
        break;
    case DEEM_TYPE_BYTES:
        deem_blackboard_get_bytes(board, key, &bytes, &value.length);
        value.text = bytes;
        break;
    case DEEM_TYPE_NONE:
    case DEEM_TYPE_POINTER:
        break;
    }
    return value;
}

static ldeem_value read_value(lua_State *L, const void *source, deem_key key) {
    ldeem_board *board = (ldeem_board *)source;
    return board->kind == LDEEM_BOARD_PARAMETERS
               ? ldeem_parameter(ldeem_check_call(L, board->reasoner, board->depth), key)
               : value_on_board(ldeem_check_board(L, board), key);
}

static int board_index(lua_State *L) {
    const ldeem_board *board = ldeem_check_object(L, 1, &ldeem_board_class);
    ldeem_push_value(L, read_value, board, ldeem_check_key(L, 2));
    return 1;
}

double ldeem_board_get_float(ldeem_board *board, uint64_t key) {
    float number = NAN;
    if (board->kind == LDEEM_BOARD_PARAMETERS) {
        const deem_call *call = ldeem_find_call(board->reasoner, board->depth);
        deem_call_get_float(call, (deem_key){key}, &number);
        /* A larger number in `args` may be whole, and is then exact as an int. */
        return fabsf(number) < 0x1p24F ? number : NAN;
    }
    deem_blackboard_get_float(find_board(board), (deem_key){key}, &number);
    /* LuaJIT would take some NaNs for values of other types. */
    return isnan(number) ? NAN : number;
}

/* Returns how many keys there are, or at least enough. */
static size_t list_keys(lua_State *L, ldeem_board *board, deem_key *keys, size_t capacity) {
    if (board->kind == LDEEM_BOARD_PARAMETERS) {
        return deem_call_keys(ldeem_check_call(L, board->reasoner, board->depth), keys, capacity);
    }
    const deem_blackboard *found = ldeem_check_board(L, board);
    size_t count = 0;
    deem_key key;
    for (size_t cursor = 0; deem_blackboard_next(found, &cursor, &key); count++) {
        if (count < capacity) {
            keys[count] = key;
        }
    }
    return count;
}

static ldeem_value read_key_name(lua_State *L, const void *source, deem_key key) {
    const char *name = source ? deem_key_name(ldeem_check_usable(L, source), key) : NULL;
    return name ? (ldeem_value){DEEM_TYPE_STRING, .text = name, .length = strlen(name)}
                : (ldeem_value){DEEM_TYPE_NONE, .length = 0};
}

/* A key whose name nobody knows is shown as a trace shows it. */
static void push_key_name(lua_State *L, const ldeem_board *board, deem_key key) {
    ldeem_push_name_of_key(L, key);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        ldeem_push_value(L, read_key_name, board->reasoner, key);
    }
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushliteral(L, "#");
        ldeem_push_hash(L, key.hash);
        lua_concat(L, 2);
    }
}

/* Upvalues: a list of names and values by turns, and how many of those have been given. */
static int next_pair(lua_State *L) {
    int given = (int)lua_tointeger(L, lua_upvalueindex(2));
    lua_pushinteger(L, given + 2);
    lua_replace(L, lua_upvalueindex(2));
    lua_rawgeti(L, lua_upvalueindex(1), given + 1);
    lua_rawgeti(L, lua_upvalueindex(1), given + 2);
    return 2;
}

static int board_pairs(lua_State *L) {
    ldeem_board *board = ldeem_check_object(L, 1, &ldeem_board_class);
    deem_key *keys = NULL;
    size_t count;
    for (size_t room = 0; (count = list_keys(L, board, keys, room)) > room; room = count) {
        lua_settop(L, 1);
        keys = lua_newuserdata(L, count * sizeof *keys);
    }
    lua_newtable(L);
    for (size_t i = 0; keys && i < count; i++) {
        push_key_name(L, board, keys[i]);
        lua_rawseti(L, -2, 2 * (int)i + 1);
        ldeem_push_value(L, read_value, board, keys[i]);
        lua_rawseti(L, -2, 2 * (int)i + 2);
    }
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_pair, 2);
    return 1;
}

/* --- Writing --- */

static deem_result write_value(deem_blackboard *board, deem_key key, const ldeem_value *value) {
    switch (value->type) {
    case DEEM_TYPE_FLOAT:
        return deem_blackboard_set_float(board, key, value->number);
    case DEEM_TYPE_BOOL:
        return deem_blackboard_set_bool(board, key, value->flag);
    case DEEM_TYPE_INT:
        return deem_blackboard_set_int(board, key, value->whole);
    case DEEM_TYPE_ID:
        return deem_blackboard_set_id(board, key, value->id);
    case DEEM_TYPE_VEC3:
        return deem_blackboard_set_vec3(board, key, &value->vector);
    case DEEM_TYPE_STRING:
        return deem_blackboard_set_string(board, key, value->text);
    case DEEM_TYPE_BYTES:
        return deem_blackboard_set_bytes(board, key, value->text, value->length);
    case DEEM_TYPE_NONE:
    case DEEM_TYPE_POINTER:
        break;
    }
    deem_result result = deem_blackboard_erase(board, key);
    return result == DEEM_ERROR_MISSING ? DEEM_OK : result;
}

static int board_newindex(lua_State *L) {
    ldeem_board *board = ldeem_check_object(L, 1, &ldeem_board_class);
    deem_key key = ldeem_check_written_key(L, 2, board->names);
    ldeem_value value = ldeem_check_value(L, 3, 2);
    check_change(L, write_value(ldeem_check_board(L, board), key, &value));
    return 0;
}

bool ldeem_board_set_float(ldeem_board *board, uint64_t key, double number) {
    return ldeem_is_small(number) &&
           deem_blackboard_set_float(find_board(board), (deem_key){key}, (float)number) == DEEM_OK;
}

ldeem_board *ldeem_new_shared_board(lua_State *L, int index) {
    ldeem_names *names = ldeem_names_of(L);
    ldeem_fields fields;
    ldeem_check_fields(L, index, names, &fields);
    ldeem_board *board = ldeem_new_object(L, &ldeem_board_class, sizeof *board, 0);
    luaL_setmetatable(L, SHARED_METATABLE);
    board->names = names;
    ldeem_share(&board->shared, calloc(1, sizeof *board->shared));
    if (board->shared) {
        board->shared->board = deem_blackboard_create(NULL);
    }
    if (!find_board(board)) {
        luaL_error(L, "not enough memory");
    }
    for (size_t i = 0; i < fields.count; i++) {
        const ldeem_field *field = &fields.items[i];
        check_change(L, write_value(find_board(board), field->key, &field->value));
    }
    return board;
}

void ldeem_push_copy_of_board(lua_State *L, const deem_blackboard *from) {
    ldeem_board *copy = ldeem_new_shared_board(L, lua_gettop(L) + 1);
    check_change(L, deem_blackboard_copy(find_board(copy), from));
}

static int board_new(lua_State *L) {
    ldeem_new_shared_board(L, 1);
    return 1;
}

static int board_collect(lua_State *L) {
    ldeem_board *board = ldeem_check_object(L, 1, &ldeem_board_class);
    ldeem_share(&board->shared, NULL);
    return 0;
}

static int board_clear(lua_State *L) {
    ldeem_board *board = ldeem_check_object(L, 1, &ldeem_board_class);
    check_change(L, deem_blackboard_clear(ldeem_check_board(L, board)));
    return 0;
}

static int board_copy(lua_State *L) {
    ldeem_board *to = ldeem_check_object(L, 1, &ldeem_board_class);
    ldeem_board *from = lua_istable(L, 2) ? ldeem_new_shared_board(L, 2)
                                          : ldeem_check_object(L, 2, &ldeem_board_class);
    check_change(L, deem_blackboard_copy(ldeem_check_board(L, to), ldeem_check_board(L, from)));
    return 0;
}

static int board_set_parent(lua_State *L) {
    ldeem_board *child = ldeem_check_object(L, 1, &ldeem_board_class);
    ldeem_board *parent =
        lua_isnoneornil(L, 2) ? NULL : ldeem_check_object(L, 2, &ldeem_board_class);
    luaL_argcheck(L, child->kind == LDEEM_BOARD_SHARED || child->kind == LDEEM_BOARD_AGENT, 1,
                  "only an agent's board, or one from deem.board(), can have a parent");
    luaL_argcheck(L, !parent || ldeem_can_be_parent(parent, child->reasoner), 2,
                  "a parent is from deem.board(), or both are of agents of one reasoner");
    deem_result result = deem_blackboard_set_parent(ldeem_check_board(L, child),
                                                    parent ? ldeem_check_board(L, parent) : NULL);
    luaL_argcheck(L, result != DEEM_ERROR_ARGUMENT, 2, "it would make a loop of parents");
    check_change(L, result);
    ldeem_share(child->reasoner ? &ldeem_seat_of(child->reasoner, child->agent)->parent
                                : &child->shared->parent,
                parent ? parent->shared : NULL);
    return 0;
}

void ldeem_open_board(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", board_index},
                                           {"__newindex", board_newindex},
                                           {"__pairs", board_pairs},
                                           {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"board", board_new}, {"pairs", board_pairs},           {"clear", board_clear},
        {"copy", board_copy}, {"set_parent", board_set_parent}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    ldeem_push_metatable(L, &ldeem_board_class, metamethods);
    lua_setfield(L, -2, "board_metatable");
    ldeem_push_metatable(L, &(const ldeem_class){SHARED_METATABLE}, metamethods);
    ldeem_set_string(L, "__metatable", ldeem_board_class.name);
    lua_pushcfunction(L, board_collect);
    lua_setfield(L, -2, "__gc");
    lua_setfield(L, -2, "shared_board_metatable");
}
