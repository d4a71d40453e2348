/* Going from Lua into deem, and from deem's callbacks back into Lua.

   No Lua error may jump through deem. So a function of the module *enters* before it calls deem,
   and *leaves* afterwards, and in between nothing touches Lua in a way that can fail. A callback
   either pushes only values that exist already, into room that entering has reserved, and then
   makes a protected call; or it does all its work in a *job*, which is a C function that is called
   protected. The first error is kept on the stack, and leaving raises it. */
#ifndef LDEEM_CROSSING_H
#define LDEEM_CROSSING_H

#include "values.h"

/* Everything of Lua's that a reasoner uses is in one table, called `held`, which is the user value
   of the reasoner and of each object that it lends. So the collector sees every cycle. */
typedef enum ldeem_held {
    LDEEM_HELD_REASONER = 1,
    LDEEM_HELD_SELVES, /* by seat, the first argument of each agent's callbacks */
    LDEEM_HELD_AGENTS, /* by seat */
    LDEEM_HELD_CALL,
    LDEEM_HELD_CONTEXTS,
    LDEEM_HELD_PARAMETERS,
    LDEEM_HELD_STATE,
    LDEEM_HELD_TRACEBACK,
    LDEEM_HELD_RUN_JOB,
    LDEEM_HELD_HOOKS,
    LDEEM_HELD_END_ORDER,
    LDEEM_HELD_END_AGENT,
    LDEEM_HELD_NOTES,       /* for the Lua half of the module */
    LDEEM_HELD_FILE,        /* the last that was read */
    LDEEM_HELD_NAME,        /* the last that a hook gave */
    LDEEM_HELD_PATHS,       /* those that are being visited */
    LDEEM_HELD_THINK_ERROR, /* until act raises it */
    LDEEM_HELD_BINDING,     /* the hooks of a restore */
    LDEEM_HELD_COLUMN_SELVES,
    LDEEM_HELD_COLUMN_IDS,
    LDEEM_HELD_COLUMN_VALUES,
    LDEEM_HELD_TRACE,                          /* the hooks of two traces */
    LDEEM_HELD_REASONS = LDEEM_HELD_TRACE + 2, /* a word for each deem_reason */
    LDEEM_HELD_DEFINITIONS = LDEEM_HELD_REASONS + DEEM_REASON_SUSPENDED + 1 /* and on from here */
} ldeem_held;

/* What entering pushes, from the entry's `base` up. */
typedef enum ldeem_pushed {
    LDEEM_AT_HELD,
    LDEEM_AT_SELVES,
    LDEEM_AT_CALL,
    LDEEM_AT_TRACEBACK,
    LDEEM_AT_ERROR
} ldeem_pushed;

typedef struct ldeem_reasoner ldeem_reasoner;
typedef struct ldeem_entry ldeem_entry;

/* Runs protected, with `held` at index 1. Returns how many results it has pushed. */
typedef int (*ldeem_job)(lua_State *L, ldeem_entry *entry, const void *data);

/* One call from Lua into deem. */
struct ldeem_entry {
    lua_State *L;
    ldeem_reasoner *reasoner;
    ldeem_entry *outer; /* whose callback made this call */
    int base;
    int error_count;
    bool in_lua;  /* a callback or a job is running */
    bool lending; /* Lua is reading what deem lends, so nothing may use the reasoner */
    ldeem_job job;
    const void *job_data;
    deem_agent failed_start; /* whose action has just had an error in its start */
    /* What the running callback was given. Each is NULL at any other time. */
    const deem_call *call;
    const struct ldeem_definition *action;
    struct ldeem_producer *producer;
    deem_instance *instance;
};

typedef struct ldeem_tracer {
    ldeem_reasoner *reasoner;
    int hooks; /* their place in `held` */
} ldeem_tracer;

typedef struct ldeem_buffer {
    char *bytes;
    size_t length, capacity;
    bool cut_off;
} ldeem_buffer;

struct ldeem_reasoner {
    const ldeem_class *type;
    deem_reasoner *deem; /* NULL once it is destroyed */
    ldeem_entry *entry;  /* the innermost, or NULL */
    struct ldeem_contexts *contexts;
    int *nesting;
    ldeem_names *names;
    int declared_names; /* how many of those deem has been taught */
    int held_count;
    int think_error_count;
    int column_length;
    uint64_t tickets; /* how many coroutines have begun */
    struct ldeem_seat *seats;
    int seat_count, seat_capacity, free_seat;
    /* A new trace starts before the old one ends, so they take turns. */
    ldeem_tracer tracers[2];
    int next_tracer;
    bool tracing;
    ldeem_buffer scratch;
};

extern const ldeem_class ldeem_reasoner_class;

/* Pushes one of the values in `held`, given the index of the reasoner or of an object of it. */
void ldeem_push_held(lua_State *L, int owner, int place);

/* Raises an error unless the reasoner can be used. */
deem_reasoner *ldeem_check_usable(lua_State *L, const ldeem_reasoner *reasoner);

/* `owner` is as for ldeem_push_held(). From here until leaving, raise no error. */
deem_reasoner *ldeem_enter(lua_State *L, ldeem_entry *entry, ldeem_reasoner *reasoner, int owner);

/* The same for a method of the reasoner, which is its first argument. */
deem_reasoner *ldeem_enter_method(lua_State *L, ldeem_entry *entry);

/* Leaves, and raises any error of a callback, or else any failure. Success gives what `job`
   returns, or nothing if that is NULL. */
int ldeem_leave_with(ldeem_entry *entry, deem_result result, ldeem_job job, const void *data);

static inline int ldeem_leave(ldeem_entry *entry, deem_result result) {
    return ldeem_leave_with(entry, result, NULL, NULL);
}

/* The same for what can fail through no fault of the script's, such as a load. A failure gives nil
   and a message, and success with no job gives true. */
int ldeem_leave_softly(ldeem_entry *entry, deem_result result, ldeem_job job, const void *data);

/* deem's last failure, for a function that has no result of its own to give it. */
static inline deem_result ldeem_result_of(const ldeem_entry *entry, bool succeeded) {
    return succeeded ? DEEM_OK : deem_error_code(entry->reasoner->deem);
}

/* Keeps the error at the top, and pops it. */
void ldeem_keep_error(ldeem_entry *entry);

/* Calls the function below `arguments` values. After an error it returns false with no results. */
static inline bool ldeem_call_lua(ldeem_entry *entry, int arguments, int results) {
    entry->in_lua = true;
    int status = lua_pcall(entry->L, arguments, results, entry->base + LDEEM_AT_TRACEBACK);
    entry->in_lua = false;
    if (status != 0) {
        ldeem_keep_error(entry);
    }
    return status == 0;
}

/* The same for a job. */
bool ldeem_run(ldeem_entry *entry, ldeem_job job, const void *data, int results);

/* Jobs that return the reasoner's scratch text, and the bool that `data` points to. */
int ldeem_return_text(lua_State *L, ldeem_entry *entry, const void *data);
int ldeem_return_bool(lua_State *L, ldeem_entry *entry, const void *data);

/* A job that returns the hash that `data` points to. */
int ldeem_return_hash(lua_State *L, ldeem_entry *entry, const void *data);

/* NULL if memory is short. What the buffer held is kept. */
void *ldeem_buffer_reserve(ldeem_buffer *buffer, size_t bytes);

/* Empties the reasoner's scratch buffer, and returns it as the `user` of this deem_writer. */
ldeem_buffer *ldeem_begin_text(ldeem_reasoner *reasoner);
void ldeem_write_text(void *buffer, const char *text, size_t length);

/* Counts the entries that are under way in this Lua state, for all its reasoners. */
int *ldeem_nesting_of(lua_State *L);

/* Fills the part of a new `held` table, at the top, that crossings use. */
void ldeem_hold_crossing(lua_State *L);

#endif
