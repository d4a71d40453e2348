/* Ids, keys and values, between Lua and deem.

   Whatever allocates in Lua may run a finalizer, and that may do anything: change a board, or
   destroy a reasoner. So each function of the module reads all its arguments first, and only then
   asks for a pointer into deem. */
#ifndef LDEEM_VALUES_H
#define LDEEM_VALUES_H

#include "compat.h"
#include <deem/deem.h>

/* --- Objects --- */

/* Each userdata begins with a pointer to its class, which is quicker to check than a metatable. */
typedef struct ldeem_class {
    const char *name; /* also the key of its metatable in the registry */
} ldeem_class;

/* Pushes a zeroed object, which keeps the table at `owner` alive unless that is 0. */
void *ldeem_new_object(lua_State *L, const ldeem_class *type, size_t size, int owner);

/* NULL if the value is not of that class. */
static inline void *ldeem_to_object(lua_State *L, int index, const ldeem_class *type) {
    const ldeem_class **object = lua_touserdata(L, index);
    return object && lua_rawlen(L, index) >= sizeof *object && *object == type ? object : NULL;
}

void *ldeem_check_object(lua_State *L, int index, const ldeem_class *type);

/* Pushes the metatable of a class, which scripts cannot reach, with these functions added. */
void ldeem_push_metatable(lua_State *L, const ldeem_class *type, const luaL_Reg *functions);

/* Adds methods to a class, and puts their table into the table at the top, as `field`. */
void ldeem_export_methods(lua_State *L, const char *field, const ldeem_class *type,
                          const luaL_Reg *methods);

/* Each sets a field of the table at the top. A NULL string sets nothing. */
void ldeem_set_string(lua_State *L, const char *field, const char *value);
void ldeem_set_number(lua_State *L, const char *field, double value);
void ldeem_set_bool(lua_State *L, const char *field, bool value);
void ldeem_set_id(lua_State *L, const char *field, uint64_t id);

/* Whether a field of the table at `index` is neither nil nor false. */
bool ldeem_has_field(lua_State *L, int index, const char *field);

/* Pushes a list of strings. */
void ldeem_push_strings(lua_State *L, const char *const *strings, size_t count);

/* Raises an error unless the argument is a string with no zero byte. Nil gives NULL if optional. */
const char *ldeem_check_name(lua_State *L, int index);
const char *ldeem_optional_name(lua_State *L, int index);

/* A whole number from 0; nil and math.huge give SIZE_MAX. */
size_t ldeem_optional_limit(lua_State *L, int index);

/* --- Ids --- */

#define LDEEM_EXACT_LIMIT 9007199254740992.0 /* a double holds every whole number up to 2^53 */

/* Whether the id is pushed as a plain number, which cannot fail. Any other is a LuaJIT uint64_t. */
static inline bool ldeem_id_is_plain(uint64_t id) {
    return LDEEM_HAS_INTEGERS || id + (UINT64_C(1) << 53) <= UINT64_C(1) << 54;
}

static inline void ldeem_push_plain_id(lua_State *L, uint64_t id) {
#if LDEEM_HAS_INTEGERS
    lua_pushinteger(L, (lua_Integer)id);
#else
    lua_pushnumber(L, (lua_Number)(int64_t)id);
#endif
}

static inline bool ldeem_number_to_id(double number, uint64_t *id) {
    if (!(number >= -LDEEM_EXACT_LIMIT && number <= LDEEM_EXACT_LIMIT)) {
        return false;
    }
    *id = (uint64_t)(int64_t)number;
    return (double)(int64_t)number == number;
}

void ldeem_push_id(lua_State *L, uint64_t id);
bool ldeem_to_id(lua_State *L, int index, uint64_t *id);
uint64_t ldeem_check_id(lua_State *L, int index);

/* As 16 hex digits, which compare and print alike on both interpreters. */
void ldeem_push_hash(lua_State *L, uint64_t hash);

/* --- Keys --- */

enum {
    LDEEM_RECENT_KEYS = 1024
};

/* A key is a hash, so the module notes the name of each that is written, to list boards and to
   teach reasoners. One of these serves a whole Lua state, and spares most writes that work. */
typedef struct ldeem_names {
    uint64_t recent[LDEEM_RECENT_KEYS];
    int count;
} ldeem_names;

ldeem_names *ldeem_names_of(lua_State *L);

/* The key that a string with no zero byte names. Anything else raises an error. */
deem_key ldeem_check_key(lua_State *L, int index);
deem_key ldeem_check_written_key(lua_State *L, int index, ldeem_names *names);

/* Each pushes a name that was noted, or nil. They are numbered from 1. */
void ldeem_push_name_of_key(lua_State *L, deem_key key);
void ldeem_push_name_at(lua_State *L, int number);

/* --- Values --- */

typedef struct ldeem_value {
    deem_type type;
    union {
        bool flag;
        int64_t whole;
        float number;
        uint64_t id;
        deem_vec3 vector;
        const char *text; /* of a string or of bytes, borrowed */
    };
    size_t length;
} ldeem_value;

/* A float holds every whole number of this size. */
static inline bool ldeem_is_small(double number) {
    return number >= -0x1p24 && number <= 0x1p24;
}

/* A float, unless it is a whole number that a float would round. */
static inline ldeem_value ldeem_number_value(double number) {
    uint64_t whole;
    if (!ldeem_is_small(number) && ldeem_number_to_id(number, &whole)) {
        return (ldeem_value){DEEM_TYPE_INT, .whole = (int64_t)whole};
    }
    return (ldeem_value){DEEM_TYPE_FLOAT, .number = (float)number};
}

/* Nil has the type NONE. `key` is the index of the value's name, for an error. */
ldeem_value ldeem_check_value(lua_State *L, int index, int key);

/* Pushes what `read` finds. It may be asked more than once, since a text that deem lends must be
   copied before Lua can be trusted with it. */
typedef ldeem_value (*ldeem_reader)(lua_State *L, const void *source, deem_key key);
void ldeem_push_value(lua_State *L, ldeem_reader read, const void *source, deem_key key);

typedef struct ldeem_field {
    const char *name;
    deem_key key;
    ldeem_value value;
} ldeem_field;

/* The fields of a table, sorted by name: the order of keys counts in a reasoner's hash, and Lua's
   own order differs from run to run. */
typedef struct ldeem_fields {
    ldeem_field *items;
    size_t count;
    ldeem_field few[16];
} ldeem_fields;

/* Nil has no fields. What they point to is left on the stack. */
void ldeem_check_fields(lua_State *L, int index, ldeem_names *names, ldeem_fields *fields);

#endif
