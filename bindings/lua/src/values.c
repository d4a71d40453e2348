#include "values.h"

#include "module.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Keys of the registry. */
#define NAMES "deem.names"
#define NAME_TABLE "deem.name_table"
#define JOIN_ID "deem.join_id"
#define SPLIT_ID "deem.split_id"

/* --- Objects --- */

void *ldeem_new_object(lua_State *L, const ldeem_class *type, size_t size, int owner) {
    const ldeem_class **object = lua_newuserdata(L, size);
    memset(object, 0, size);
    *object = type;
    if (owner) {
        lua_pushvalue(L, owner);
        lua_setuservalue(L, -2);
    }
    luaL_setmetatable(L, type->name);
    return object;
}

void *ldeem_check_object(lua_State *L, int index, const ldeem_class *type) {
    void *object = ldeem_to_object(L, index, type);
    if (!object) {
        luaL_argerror(
            L, index,
            lua_pushfstring(L, "%s expected, got %s", type->name, luaL_typename(L, index)));
    }
    return object;
}

void ldeem_push_metatable(lua_State *L, const ldeem_class *type, const luaL_Reg *functions) {
    luaL_newmetatable(L, type->name);
    ldeem_set_string(L, "__metatable", type->name);
    if (functions) {
        luaL_setfuncs(L, functions, 0);
    }
}

void ldeem_export_methods(lua_State *L, const char *field, const ldeem_class *type,
                          const luaL_Reg *methods) {
    ldeem_push_metatable(L, type, NULL);
    lua_getfield(L, -1, "__index");
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, "__index");
    }
    luaL_setfuncs(L, methods, 0);
    lua_setfield(L, -3, field);
    lua_pop(L, 1);
}

void ldeem_set_string(lua_State *L, const char *field, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, field);
}

void ldeem_set_number(lua_State *L, const char *field, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, field);
}

void ldeem_set_bool(lua_State *L, const char *field, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, field);
}

void ldeem_set_id(lua_State *L, const char *field, uint64_t id) {
    ldeem_push_id(L, id);
    lua_setfield(L, -2, field);
}

bool ldeem_has_field(lua_State *L, int index, const char *field) {
    lua_getfield(L, index, field);
    bool has = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return has;
}

void ldeem_push_strings(lua_State *L, const char *const *strings, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, strings[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
}

const char *ldeem_check_name(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TSTRING);
    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    luaL_argcheck(L, strlen(name) == length, index, "it has a zero byte");
    return name;
}

const char *ldeem_optional_name(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? NULL : ldeem_check_name(L, index);
}

size_t ldeem_optional_limit(lua_State *L, int index) {
    double limit = luaL_optnumber(L, index, HUGE_VAL);
    luaL_argcheck(L, limit >= 0 && floor(limit) == limit, index, "whole number from 0 expected");
    return limit < (double)SIZE_MAX ? (size_t)limit : SIZE_MAX;
}

/* --- Ids --- */

/* LuaJIT's C API cannot make or read a uint64_t, so deem/luajit.lua lends two functions that do. */
static int use_wide_ids(lua_State *L) {
    lua_settop(L, 2);
    lua_setfield(L, LUA_REGISTRYINDEX, SPLIT_ID);
    lua_setfield(L, LUA_REGISTRYINDEX, JOIN_ID);
    return 0;
}

void ldeem_push_id(lua_State *L, uint64_t id) {
    if (ldeem_id_is_plain(id)) {
        ldeem_push_plain_id(L, id);
        return;
    }
    lua_getfield(L, LUA_REGISTRYINDEX, JOIN_ID);
    lua_pushnumber(L, (uint32_t)(id >> 32));
    lua_pushnumber(L, (uint32_t)id);
    lua_call(L, 2, 1);
}

bool ldeem_to_id(lua_State *L, int index, uint64_t *id) {
#if LDEEM_HAS_INTEGERS
    if (lua_isinteger(L, index)) {
        *id = (uint64_t)lua_tointeger(L, index);
        return true;
    }
#else
    if (lua_type(L, index) == LDEEM_TCDATA) {
        lua_pushvalue(L, index);
        lua_getfield(L, LUA_REGISTRYINDEX, SPLIT_ID);
        lua_insert(L, -2);
        lua_call(L, 1, 2);
        bool split = lua_isnumber(L, -1);
        *id = (uint64_t)lua_tonumber(L, -2) << 32 | (uint64_t)lua_tonumber(L, -1);
        lua_pop(L, 2);
        return split;
    }
#endif
    return lua_type(L, index) == LUA_TNUMBER && ldeem_number_to_id(lua_tonumber(L, index), id);
}

uint64_t ldeem_check_id(lua_State *L, int index) {
    uint64_t id = 0;
    luaL_argcheck(L, ldeem_to_id(L, index, &id), index, "whole number expected");
    return id;
}

void ldeem_push_hash(lua_State *L, uint64_t hash) {
    char text[17];
    (void)snprintf(text, sizeof text, "%016" PRIx64, hash);
    lua_pushstring(L, text);
}

/* --- Keys --- */

ldeem_names *ldeem_names_of(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, NAMES);
    ldeem_names *names = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return names;
}

deem_key ldeem_check_key(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) {
        luaL_error(L, "a key must be a string, not a %s", luaL_typename(L, index));
    }
    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    if (strlen(name) != length) {
        luaL_error(L, "the key that begins \"%s\" has a zero byte", name);
    }
    return deem_key_of(name);
}

static void note_name(lua_State *L, const char *name, deem_key key, ldeem_names *names) {
    luaL_checkstack(L, 4, NULL);
    lua_getfield(L, LUA_REGISTRYINDEX, NAME_TABLE);
    lua_pushstring(L, name);
    lua_pushlstring(L, (const char *)&key, sizeof key);
    lua_pushvalue(L, -1);
    lua_rawget(L, -4);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
        lua_rawseti(L, -2, names->count + 1);
        names->count++;
        lua_pop(L, 1);
    } else {
        lua_pop(L, 4);
    }
    names->recent[key.hash % LDEEM_RECENT_KEYS] = key.hash;
}

deem_key ldeem_check_written_key(lua_State *L, int index, ldeem_names *names) {
    deem_key key = ldeem_check_key(L, index);
    if (names->recent[key.hash % LDEEM_RECENT_KEYS] != key.hash) {
        note_name(L, lua_tostring(L, index), key, names);
    }
    return key;
}

/* note_key(name) returns the bytes of its key. */
static int note_key(lua_State *L) {
    deem_key key = ldeem_check_written_key(L, 1, ldeem_names_of(L));
    lua_pushlstring(L, (const char *)&key.hash, sizeof key.hash);
    return 1;
}

void ldeem_push_name_of_key(lua_State *L, deem_key key) {
    lua_getfield(L, LUA_REGISTRYINDEX, NAME_TABLE);
    lua_pushlstring(L, (const char *)&key, sizeof key);
    lua_rawget(L, -2);
    lua_remove(L, -2);
}

void ldeem_push_name_at(lua_State *L, int number) {
    lua_getfield(L, LUA_REGISTRYINDEX, NAME_TABLE);
    lua_rawgeti(L, -1, number);
    lua_remove(L, -2);
}

/* --- Values --- */

/* Which of x, y and z the key below the top is, or -1. */
static int axis_of_key(lua_State *L) {
    if (lua_type(L, -2) == LUA_TNUMBER) {
        double place = lua_tonumber(L, -2);
        return place == 1 || place == 2 || place == 3 ? (int)place - 1 : -1;
    }
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    return name[0] >= 'x' && name[0] <= 'z' && !name[1] ? name[0] - 'x' : -1;
}

/* Any other field makes it no vector, lest an entity be stored as just its position. */
static bool to_vector(lua_State *L, int index, deem_vec3 *vector) {
    float axes[3] = {0};
    unsigned given = 0;
    luaL_checkstack(L, 2, NULL);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        int axis = axis_of_key(L);
        if (axis < 0 || lua_type(L, -1) != LUA_TNUMBER) {
            lua_pop(L, 2);
            return false;
        }
        axes[axis] = (float)lua_tonumber(L, -1);
        given |= 1U << axis;
    }
    *vector = (deem_vec3){axes[0], axes[1], axes[2]};
    return (given & 3) == 3;
}

static ldeem_value whole_value(uint64_t bits) {
    int64_t whole = (int64_t)bits;
    return whole >= -(1 << 24) && whole <= 1 << 24
               ? (ldeem_value){DEEM_TYPE_FLOAT, .number = (float)whole}
               : (ldeem_value){DEEM_TYPE_INT, .whole = whole};
}

ldeem_value ldeem_check_value(lua_State *L, int index, int key) {
    ldeem_value value = {DEEM_TYPE_NONE, .length = 0};
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER) {
        value = ldeem_number_value(lua_tonumber(L, index));
#if LDEEM_HAS_INTEGERS
        if (lua_isinteger(L, index)) {
            value = whole_value((uint64_t)lua_tointeger(L, index));
        }
#endif
    } else if (type == LUA_TBOOLEAN) {
        value = (ldeem_value){DEEM_TYPE_BOOL, .flag = lua_toboolean(L, index)};
    } else if (type == LUA_TSTRING) {
        value.text = lua_tolstring(L, index, &value.length);
        value.type = strlen(value.text) == value.length ? DEEM_TYPE_STRING : DEEM_TYPE_BYTES;
    } else if (type == LUA_TTABLE && to_vector(L, index, &value.vector)) {
        value.type = DEEM_TYPE_VEC3;
    } else if (ldeem_to_id(L, index, &value.id)) {
        value = whole_value(value.id);
    } else if (type > LUA_TNIL) {
        luaL_error(L,
                   "\"%s\" cannot hold this %s; a value is a number, a boolean, a string, or a "
                   "table of just x, y and perhaps z",
                   lua_tostring(L, key), lua_typename(L, type));
    }
    return value;
}

/* Lua 5.4 would print a whole float as 7.0, though 7 was written. */
static void push_float(lua_State *L, float number) {
    if (LDEEM_HAS_INTEGERS && ldeem_is_small(number) && (float)(int32_t)number == number) {
        lua_pushinteger(L, (int32_t)number);
    } else {
        lua_pushnumber(L, number);
    }
}

static void push_vector(lua_State *L, deem_vec3 vector) {
    lua_createtable(L, 0, 3);
    push_float(L, vector.x);
    lua_setfield(L, -2, "x");
    push_float(L, vector.y);
    lua_setfield(L, -2, "y");
    push_float(L, vector.z);
    lua_setfield(L, -2, "z");
}

static bool is_text(ldeem_value value) {
    return value.type == DEEM_TYPE_STRING || value.type == DEEM_TYPE_BYTES;
}

void ldeem_push_value(lua_State *L, ldeem_reader read, const void *source, deem_key key) {
    char short_copy[256];
    char *copy = short_copy;
    size_t room = sizeof short_copy;
    ldeem_value value = read(L, source, key);
    while (is_text(value) && value.length > room) {
        lua_pop(L, copy != short_copy);
        room = value.length;
        copy = lua_newuserdata(L, room);
        value = read(L, source, key);
    }
    switch (value.type) {
    case DEEM_TYPE_FLOAT:
        push_float(L, value.number);
        break;
    case DEEM_TYPE_BOOL:
        lua_pushboolean(L, value.flag);
        break;
    case DEEM_TYPE_INT:
    case DEEM_TYPE_ID:
        ldeem_push_id(L, value.id);
        break;
    case DEEM_TYPE_VEC3:
        push_vector(L, value.vector);
        break;
    case DEEM_TYPE_STRING:
    case DEEM_TYPE_BYTES:
        lua_pushlstring(L, value.length ? memcpy(copy, value.text, value.length) : "",
                        value.length);
        break;
    case DEEM_TYPE_NONE:
    case DEEM_TYPE_POINTER:
        lua_pushnil(L);
        break;
    }
    if (copy != short_copy) {
        lua_remove(L, -2);
    }
}

static int compare_fields(const void *a, const void *b) {
    return strcmp(((const ldeem_field *)a)->name, ((const ldeem_field *)b)->name);
}

void ldeem_check_fields(lua_State *L, int index, ldeem_names *names, ldeem_fields *fields) {
    fields->items = fields->few;
    fields->count = 0;
    if (lua_isnoneornil(L, index)) {
        return;
    }
    luaL_checktype(L, index, LUA_TTABLE);
    int first = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, index); lua_pushvalue(L, -2)) {
        luaL_checkstack(L, LUA_MINSTACK, "too many keys");
        fields->count++;
    }
    if (fields->count > sizeof fields->few / sizeof *fields->few) {
        fields->items = lua_newuserdata(L, fields->count * sizeof *fields->items);
    }
    for (size_t i = 0; i < fields->count; i++) {
        int name = first + 2 * (int)i;
        fields->items[i].key = ldeem_check_written_key(L, name, names);
        fields->items[i].name = lua_tostring(L, name);
        fields->items[i].value = ldeem_check_value(L, name + 1, name);
    }
    qsort(fields->items, fields->count, sizeof *fields->items, compare_fields);
}

void ldeem_open_values(lua_State *L) {
    if (!ldeem_names_of(L)) {
        lua_newtable(L);
        lua_setfield(L, LUA_REGISTRYINDEX, NAME_TABLE);
        memset(lua_newuserdata(L, sizeof(ldeem_names)), 0, sizeof(ldeem_names));
        lua_setfield(L, LUA_REGISTRYINDEX, NAMES);
    }
    lua_pushcfunction(L, use_wide_ids);
    lua_setfield(L, -2, "use_wide_ids");
    lua_pushcfunction(L, note_key);
    lua_setfield(L, -2, "note_key");
}
