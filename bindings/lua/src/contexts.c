#include "contexts.h"

#include "backlog.h"
#include "module.h"
#include <limits.h>

enum {
    MOST_CONTEXTS = 1 << 24, /* in one call of add_many */
    CHUNK = 64
};

struct ldeem_contexts {
    const ldeem_class *type;
    ldeem_reasoner *reasoner;
    ldeem_backlog backlog;
};

static const ldeem_class contexts_class = {"deem.Contexts"};

void ldeem_begin_producer(ldeem_entry *entry, ldeem_producer *producer, deem_contexts *out) {
    *producer = (ldeem_producer){out, NULL, -1};
    entry->producer = producer;
    entry->reasoner->contexts->backlog.room = LDEEM_BACKLOG_ROOM;
}

void ldeem_end_producer(ldeem_entry *entry) {
    ldeem_backlog *backlog = &entry->reasoner->contexts->backlog;
    if (backlog->count > 0) {
        ldeem_backlog_flush(backlog, entry->producer->out, false);
    }
    backlog->room = 0;
    entry->producer = NULL;
}

/* It also catches up with the backlog, so that all writes keep their order. */
static inline ldeem_producer *find_producer(ldeem_contexts *contexts) {
    const ldeem_entry *entry = contexts->reasoner->entry;
    ldeem_producer *producer = entry ? entry->producer : NULL;
    if (producer && contexts->backlog.count > 0) {
        producer->context = ldeem_backlog_flush(&contexts->backlog, producer->out, true);
        producer->batch = -1;
    }
    return producer;
}

/* The result stays good while Lua allocates, since the producer cannot return meanwhile. */
static ldeem_producer *check_producer(lua_State *L, ldeem_contexts *contexts) {
    ldeem_producer *producer = find_producer(contexts);
    if (!producer) {
        luaL_error(L, "contexts can only be written while their producer is running");
    }
    return producer;
}

static int return_self(lua_State *L) {
    lua_settop(L, 1);
    return 1;
}

/* --- One by one --- */

static void write_value(deem_context *context, deem_key key, const ldeem_value *value) {
    switch (value->type) {
    case DEEM_TYPE_FLOAT:
        deem_context_set_float(context, key, value->number);
        break;
    case DEEM_TYPE_BOOL:
        deem_context_set_bool(context, key, value->flag);
        break;
    case DEEM_TYPE_INT:
        deem_context_set_int(context, key, value->whole);
        break;
    case DEEM_TYPE_ID:
        deem_context_set_id(context, key, value->id);
        break;
    case DEEM_TYPE_VEC3:
        deem_context_set_vec3(context, key, &value->vector);
        break;
    case DEEM_TYPE_STRING:
        deem_context_set_string(context, key, value->text);
        break;
    case DEEM_TYPE_BYTES:
        deem_context_set_bytes(context, key, value->text, value->length);
        break;
    case DEEM_TYPE_NONE:
    case DEEM_TYPE_POINTER:
        break;
    }
}

static int contexts_add(lua_State *L) {
    ldeem_contexts *contexts = ldeem_check_object(L, 1, &contexts_class);
    ldeem_producer *producer = check_producer(L, contexts);
    uint64_t id = ldeem_check_id(L, 2);
    ldeem_fields fields;
    ldeem_check_fields(L, 3, contexts->reasoner->names, &fields);
    producer->context = deem_contexts_add(producer->out, id);
    producer->batch = -1;
    for (size_t i = 0; i < fields.count; i++) {
        write_value(producer->context, fields.items[i].key, &fields.items[i].value);
    }
    return return_self(L);
}

static int contexts_set(lua_State *L) {
    ldeem_contexts *contexts = ldeem_check_object(L, 1, &contexts_class);
    const ldeem_producer *producer = check_producer(L, contexts);
    deem_key key = ldeem_check_written_key(L, 2, contexts->reasoner->names);
    ldeem_value value = ldeem_check_value(L, 3, 2);
    if (!producer->context) {
        return luaL_error(L, "set() writes to the context of the last add(), and there is none");
    }
    write_value(producer->context, key, &value);
    return return_self(L);
}

/* --- In bulk --- */

static void add_numbered(ldeem_producer *producer, int count) {
    uint64_t ids[CHUNK];
    for (int done = 0; done < count; done += CHUNK) {
        int length = count - done < CHUNK ? count - done : CHUNK;
        for (int i = 0; i < length; i++) {
            ids[i] = (uint64_t)done + (uint64_t)i + 1;
        }
        deem_contexts_add_many(producer->out, ids, sizeof *ids, (size_t)length);
    }
}

static void begin_batch(ldeem_producer *producer, int count) {
    producer->context = NULL;
    producer->batch = count;
}

static int contexts_add_many(lua_State *L) {
    ldeem_producer *producer = check_producer(L, ldeem_check_object(L, 1, &contexts_class));
    bool listed = lua_istable(L, 2);
    luaL_argcheck(L, listed || lua_type(L, 2) == LUA_TNUMBER, 2, "list of ids or count expected");
    int counted = listed ? 3 : 2;
    size_t count =
        lua_isnoneornil(L, counted) ? lua_rawlen(L, 2) : ldeem_optional_limit(L, counted);
    luaL_argcheck(L, count <= MOST_CONTEXTS, counted, "too many contexts");
    for (int i = 1; listed && i <= (int)count; i++) {
        uint64_t id;
        lua_rawgeti(L, 2, i);
        if (!ldeem_to_id(L, -1, &id)) {
            begin_batch(producer, -1);
            return luaL_error(L, "the id at %d is no whole number", i);
        }
        lua_pop(L, 1);
        deem_contexts_add(producer->out, id);
    }
    if (!listed) {
        add_numbered(producer, (int)count);
    }
    begin_batch(producer, (int)count);
    return return_self(L);
}

bool ldeem_contexts_add_many(ldeem_contexts *contexts, const int64_t *ids, int count) {
    ldeem_producer *producer = find_producer(contexts);
    if (!producer) {
        return false;
    }
    if (ids) {
        deem_contexts_add_many(producer->out, (const uint64_t *)ids, sizeof *ids, (size_t)count);
    } else {
        add_numbered(producer, count);
    }
    begin_batch(producer, count);
    return true;
}

/* Lets the values pile up on the stack, which saves popping each. */
static void read_column(lua_State *L, int first, float *values, int count) {
    luaL_checkstack(L, CHUNK + LUA_MINSTACK, NULL);
    for (int done = 0; done < count; done += CHUNK) {
        int end = count - done < CHUNK ? count : done + CHUNK;
        lua_settop(L, 3);
        for (int i = done; i < end; i++) {
            if (!ldeem_get_number_at(L, 3, first + i)) {
                luaL_error(L, "the column \"%s\" needs a number at %d, not a %s",
                           lua_tostring(L, 2), first + i, luaL_typename(L, -1));
            }
            values[i] = (float)lua_tonumber(L, -1);
        }
    }
}

static int contexts_set_column(lua_State *L) {
    ldeem_contexts *contexts = ldeem_check_object(L, 1, &contexts_class);
    const ldeem_producer *producer = check_producer(L, contexts);
    deem_key key = ldeem_check_written_key(L, 2, contexts->reasoner->names);
    luaL_checktype(L, 3, LUA_TTABLE);
    size_t first = lua_isnoneornil(L, 4) ? 1 : ldeem_optional_limit(L, 4);
    luaL_argcheck(L, first <= INT_MAX - MOST_CONTEXTS, 4, "too large");
    int count = producer->batch;
    if (count < 0) {
        return luaL_error(L, "set_column() writes to the contexts of the last add_many(), and "
                             "must come before any add()");
    }
    float *values = ldeem_buffer_reserve(&contexts->reasoner->scratch, count * sizeof *values);
    if (!values) {
        return luaL_error(L, "not enough memory");
    }
    read_column(L, (int)first, values, count);
    deem_contexts_set_column(producer->out, key, DEEM_TYPE_FLOAT, values, sizeof *values,
                             (size_t)count);
    return return_self(L);
}

int ldeem_contexts_batch(ldeem_contexts *contexts) {
    const ldeem_producer *producer = find_producer(contexts);
    return producer ? producer->batch : -1;
}

bool ldeem_contexts_set_column(ldeem_contexts *contexts, uint64_t key, const float *values,
                               int count) {
    if (count < 0 || count != ldeem_contexts_batch(contexts)) {
        return false;
    }
    deem_contexts_set_column(find_producer(contexts)->out, (deem_key){key}, DEEM_TYPE_FLOAT, values,
                             sizeof *values, (size_t)count);
    return true;
}

void ldeem_hold_contexts(lua_State *L, ldeem_reasoner *reasoner) {
    ldeem_contexts *contexts =
        ldeem_new_object(L, &contexts_class, sizeof *contexts, lua_gettop(L));
    contexts->reasoner = reasoner;
    reasoner->contexts = contexts;
    lua_rawseti(L, -2, LDEEM_HELD_CONTEXTS);
}

void ldeem_open_contexts(lua_State *L) {
    static const luaL_Reg methods[] = {{"add", contexts_add},
                                       {"set", contexts_set},
                                       {"add_many", contexts_add_many},
                                       {"set_column", contexts_set_column},
                                       {NULL, NULL}};
    ldeem_export_methods(L, "Contexts", &contexts_class, methods);
}
