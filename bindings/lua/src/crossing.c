#include "crossing.h"

#include <stdlib.h>
#include <string.h>

/* A key of the registry. */
#define NESTING "deem.nesting"

/* LuaJIT does not count calls of C, so callbacks that use reasoner after reasoner would otherwise
   overflow the process's stack. */
enum {
    MOST_NESTING = 32
};

const ldeem_class ldeem_reasoner_class = {"deem.Reasoner"};

static const char *const reason_words[] = {[DEEM_REASON_FAILURE] = "failure",
                                           [DEEM_REASON_SUCCESS] = "success",
                                           [DEEM_REASON_INTERRUPTED] = "interrupted",
                                           [DEEM_REASON_ILLEGAL] = "illegal",
                                           [DEEM_REASON_SUSPENDED] = "suspended"};

void ldeem_push_held(lua_State *L, int owner, int place) {
    lua_getuservalue(L, owner);
    lua_rawgeti(L, -1, place);
    lua_remove(L, -2);
}

deem_reasoner *ldeem_check_usable(lua_State *L, const ldeem_reasoner *reasoner) {
    if (!reasoner->deem) {
        luaL_error(L, "the reasoner has been destroyed");
    }
    if (reasoner->entry && reasoner->entry->lending) {
        luaL_error(L, "the reasoner cannot be used just now, from a finalizer or a trace's writer");
    }
    if (*reasoner->nesting >= MOST_NESTING) {
        luaL_error(L, "callbacks are nested more than %d deep", MOST_NESTING);
    }
    return reasoner->deem;
}

deem_reasoner *ldeem_enter(lua_State *L, ldeem_entry *entry, ldeem_reasoner *reasoner, int owner) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    deem_reasoner *deem = ldeem_check_usable(L, reasoner);
    lua_getuservalue(L, owner);
    int base = lua_gettop(L);
    lua_rawgeti(L, base, LDEEM_HELD_SELVES);
    lua_rawgeti(L, base, LDEEM_HELD_CALL);
    lua_rawgeti(L, base, LDEEM_HELD_TRACEBACK);
    lua_pushnil(L);
    *entry = (ldeem_entry){.L = L, .reasoner = reasoner, .outer = reasoner->entry, .base = base};
    reasoner->entry = entry;
    ++*reasoner->nesting;
    return deem;
}

deem_reasoner *ldeem_enter_method(lua_State *L, ldeem_entry *entry) {
    return ldeem_enter(L, entry, ldeem_check_object(L, 1, &ldeem_reasoner_class), 1);
}

void ldeem_keep_error(ldeem_entry *entry) {
    if (entry->error_count++ == 0) {
        lua_replace(entry->L, entry->base + LDEEM_AT_ERROR);
    } else {
        lua_pop(entry->L, 1);
    }
}

static int add_traceback(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING) {
        luaL_traceback(L, L, NULL, 1);
        lua_pushliteral(L, "\n");
        lua_insert(L, -2);
        lua_concat(L, 3);
    }
    return 1;
}

static int run_job(lua_State *L) {
    lua_rawgeti(L, 1, LDEEM_HELD_REASONER);
    ldeem_entry *entry = ((ldeem_reasoner *)lua_touserdata(L, -1))->entry;
    lua_pop(L, 1);
    return entry->job(L, entry, entry->job_data);
}

bool ldeem_run(ldeem_entry *entry, ldeem_job job, const void *data, int results) {
    entry->job = job;
    entry->job_data = data;
    lua_rawgeti(entry->L, entry->base + LDEEM_AT_HELD, LDEEM_HELD_RUN_JOB);
    lua_pushvalue(entry->L, entry->base + LDEEM_AT_HELD);
    bool done = ldeem_call_lua(entry, 1, results);
    entry->lending = false;
    return done;
}

int ldeem_return_hash(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    ldeem_push_hash(L, *(const uint64_t *)data);
    return 1;
}

int ldeem_return_bool(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    lua_pushboolean(L, *(const bool *)data);
    return 1;
}

/* The name of a C function in front would mean nothing to the script. */
static int return_error_text(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)data;
    const char *text = deem_error_text(entry->reasoner->deem);
    size_t name = strspn(text, "abcdefghijklmnopqrstuvwxyz_");
    bool named = strncmp(text, "deem_", 5) == 0 && strncmp(text + name, ": ", 2) == 0;
    lua_pushstring(L, named ? text + name + 2 : text);
    return 1;
}

static int raise_kept_error(const ldeem_entry *entry) {
    lua_State *L = entry->L;
    lua_settop(L, entry->base + LDEEM_AT_ERROR);
    if (entry->error_count > 1 && lua_type(L, -1) == LUA_TSTRING) {
        lua_pushfstring(L, "\n(the first of %d errors in callbacks)", entry->error_count);
        lua_concat(L, 2);
    }
    return lua_error(L);
}

/* Leaves the job's result at the top, if there is a job. */
static void leave_entry(ldeem_entry *entry, ldeem_job job, const void *data) {
    if (job && entry->error_count == 0) {
        entry->lending = true;
        ldeem_run(entry, job, data, 1);
    }
    entry->reasoner->entry = entry->outer;
    --*entry->reasoner->nesting;
    if (entry->error_count > 0) {
        raise_kept_error(entry);
    }
}

int ldeem_leave_with(ldeem_entry *entry, deem_result result, ldeem_job job, const void *data) {
    if (result != DEEM_OK) {
        leave_entry(entry, return_error_text, NULL);
        return luaL_error(entry->L, "%s", lua_tostring(entry->L, -1));
    }
    leave_entry(entry, job, data);
    return job ? 1 : 0;
}

int ldeem_leave_softly(ldeem_entry *entry, deem_result result, ldeem_job job, const void *data) {
    if (result != DEEM_OK) {
        lua_pushnil(entry->L);
        leave_entry(entry, return_error_text, NULL);
        return 2;
    }
    lua_pushboolean(entry->L, true);
    leave_entry(entry, job, data);
    return 1;
}

void *ldeem_buffer_reserve(ldeem_buffer *buffer, size_t bytes) {
    if (bytes > buffer->capacity || !buffer->bytes) {
        size_t capacity = bytes + bytes / 2 + 64;
        char *grown = capacity > bytes ? realloc(buffer->bytes, capacity) : NULL;
        if (!grown) {
            return NULL;
        }
        buffer->bytes = grown;
        buffer->capacity = capacity;
    }
    return buffer->bytes;
}

ldeem_buffer *ldeem_begin_text(ldeem_reasoner *reasoner) {
    reasoner->scratch.length = 0;
    reasoner->scratch.cut_off = false;
    return &reasoner->scratch;
}

void ldeem_write_text(void *buffer, const char *text, size_t length) {
    ldeem_buffer *to = buffer;
    if (ldeem_buffer_reserve(to, to->length + length)) {
        memcpy(to->bytes + to->length, text, length);
        to->length += length;
    } else {
        to->cut_off = true;
    }
}

int ldeem_return_text(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)data;
    const ldeem_buffer *text = &entry->reasoner->scratch;
    if (text->cut_off) {
        return luaL_error(L, "not enough memory");
    }
    lua_pushlstring(L, text->length ? text->bytes : "", text->length);
    return 1;
}

int *ldeem_nesting_of(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, NESTING);
    int *nesting = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!nesting) {
        nesting = lua_newuserdata(L, sizeof *nesting);
        *nesting = 0;
        lua_setfield(L, LUA_REGISTRYINDEX, NESTING);
    }
    return nesting;
}

void ldeem_hold_crossing(lua_State *L) {
    lua_pushcfunction(L, add_traceback);
    lua_rawseti(L, -2, LDEEM_HELD_TRACEBACK);
    lua_pushcfunction(L, run_job);
    lua_rawseti(L, -2, LDEEM_HELD_RUN_JOB);
    for (int reason = 0; reason <= DEEM_REASON_SUSPENDED; reason++) {
        lua_pushstring(L, reason_words[reason]);
        lua_rawseti(L, -2, LDEEM_HELD_REASONS + reason);
    }
}
