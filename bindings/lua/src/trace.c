/* Recording, watching and replaying decisions. */
#include "agent.h"
#include "hooks.h"
#include "module.h"
#include "query.h"

/* --- Hooks --- */

static bool call_tracer(const ldeem_tracer *tracer, const char *name, ldeem_job push_arguments,
                        const void *data) {
    return ldeem_call_hook(tracer->reasoner,
                           &(ldeem_hook){tracer->hooks, name, push_arguments, data, false});
}

typedef struct trace_line {
    const char *text;
    size_t length;
} trace_line;

static int push_line(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    const trace_line *line = data;
    lua_pushlstring(L, line->text, line->length);
    return 1;
}

static void write_line(void *user, const char *text, size_t length) {
    const ldeem_tracer *tracer = user;
    const trace_line line = {text, length};
    ldeem_call_hook(tracer->reasoner, &(ldeem_hook){tracer->hooks, "write", push_line, &line,
                                                    .may_not_use_deem = true});
}

static bool filter_agent(void *user, deem_agent agent, void *agent_user) {
    (void)agent_user;
    return call_tracer(user, "filter", ldeem_push_hook_self, &agent);
}

static int push_decision(lua_State *L, ldeem_entry *entry, const void *data) {
    const deem_ranking *ranking = data;
    ldeem_push_self(L, entry->reasoner, 1, ranking->agent);
    return 1 + ldeem_return_explanation(L, entry, ranking);
}

static void on_decision(void *user, const deem_ranking *ranking) {
    call_tracer(user, "on_decision", push_decision, ranking);
}

static void on_inner_decision(void *user, const deem_ranking *ranking) {
    call_tracer(user, "on_inner_decision", push_decision, ranking);
}

typedef struct instance_event {
    deem_agent agent;
    const deem_activity *activity;
    const char *status;
    const deem_reason *reason; /* with neither, it is a start */
} instance_event;

static int push_instance_event(lua_State *L, ldeem_entry *entry, const void *data) {
    const instance_event *event = data;
    ldeem_push_self(L, entry->reasoner, 1, event->agent);
    ldeem_push_activity(L, event->activity);
    if (event->reason) {
        lua_rawgeti(L, 1, LDEEM_HELD_REASONS + (int)*event->reason);
    } else {
        lua_pushstring(L, event->status);
    }
    return 3;
}

static void on_act(void *user, deem_agent agent, const deem_activity *activity,
                   deem_status status) {
    static const char *const words[] = {
        [DEEM_FAILURE] = "failure", [DEEM_SUCCESS] = "success", [DEEM_RUNNING] = "running"};
    call_tracer(user, "on_act", push_instance_event,
                &(instance_event){agent, activity, words[status], NULL});
}

static void on_end(void *user, deem_agent agent, const deem_activity *activity,
                   deem_reason reason) {
    call_tracer(user, "on_end", push_instance_event,
                &(instance_event){agent, activity, NULL, &reason});
}

static void on_inner_start(void *user, deem_agent agent, const deem_activity *activity) {
    call_tracer(user, "on_inner_start", push_instance_event,
                &(instance_event){agent, activity, NULL, NULL});
}

static void on_inner_end(void *user, deem_agent agent, const deem_activity *activity,
                         deem_reason reason) {
    call_tracer(user, "on_inner_end", push_instance_event,
                &(instance_event){agent, activity, NULL, &reason});
}

typedef struct check_event {
    deem_agent agent;
    const char *input;
    float value;
    bool passed;
} check_event;

static int push_check_event(lua_State *L, ldeem_entry *entry, const void *data) {
    const check_event *event = data;
    ldeem_push_self(L, entry->reasoner, 1, event->agent);
    lua_pushstring(L, event->input);
    lua_pushnumber(L, event->value);
    lua_pushboolean(L, event->passed);
    return 4;
}

static void on_check(void *user, deem_agent agent, const char *input, float value, bool passed) {
    call_tracer(user, "on_check", push_check_event, &(check_event){agent, input, value, passed});
}

/* --- Starting and stopping --- */

/* start_trace(reasoner, hooks, path, one_in) */
static int start_trace(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    deem_trace trace = {
        DEEM_SIZE(deem_trace),
        .path = ldeem_optional_name(L, 3),
        .one_in = ldeem_optional_limit(L, 4),
        .full = ldeem_has_field(L, 2, "full"),
        .flips = ldeem_has_field(L, 2, "flips"),
        .write = ldeem_has_field(L, 2, "write") ? write_line : NULL,
        .filter = ldeem_has_field(L, 2, "filter") ? filter_agent : NULL,
        .on_decision = ldeem_has_field(L, 2, "on_decision") ? on_decision : NULL,
        .on_act = ldeem_has_field(L, 2, "on_act") ? on_act : NULL,
        .on_end = ldeem_has_field(L, 2, "on_end") ? on_end : NULL,
        .on_check = ldeem_has_field(L, 2, "on_check") ? on_check : NULL,
        .on_inner_decision = ldeem_has_field(L, 2, "on_inner_decision") ? on_inner_decision : NULL,
        .on_inner_start = ldeem_has_field(L, 2, "on_inner_start") ? on_inner_start : NULL,
        .on_inner_end = ldeem_has_field(L, 2, "on_inner_end") ? on_inner_end : NULL};
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    ldeem_reasoner *reasoner = entry.reasoner;
    ldeem_tracer *tracer = &reasoner->tracers[reasoner->next_tracer];
    /* deem refuses to start a trace from a callback, which may be a hook of one that is starting.
     */
    if (!entry.outer) {
        *tracer = (ldeem_tracer){reasoner, LDEEM_HELD_TRACE + reasoner->next_tracer};
        lua_pushvalue(L, 2);
        lua_rawseti(L, entry.base + LDEEM_AT_HELD, tracer->hooks);
    }
    trace.user = tracer;
    deem_result result = deem_trace_start(deem, &trace);
    if (result == DEEM_OK) {
        reasoner->next_tracer = !reasoner->next_tracer;
        reasoner->tracing = true;
    }
    return ldeem_leave_softly(&entry, result, NULL, NULL);
}

static int stop_trace(lua_State *L) {
    ldeem_entry entry;
    deem_result result = deem_trace_stop(ldeem_enter_method(L, &entry));
    entry.reasoner->tracing &= result == DEEM_ERROR_BUSY;
    return ldeem_leave_softly(&entry, result, NULL, NULL);
}

static int agent_mark(lua_State *L) {
    const char *want = ldeem_optional_name(L, 2);
    const char *avoid = ldeem_optional_name(L, 3);
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    return ldeem_leave(&entry, deem_trace_mark(deem, agent, want, avoid));
}

/* --- Replaying --- */

static int return_replay(lua_State *L, ldeem_entry *entry, const void *data) {
    const deem_replay *replay = data;
    if (!replay) {
        lua_pushboolean(L, false);
        return 1;
    }
    lua_createtable(L, 0, 9);
    ldeem_set_id(L, "tick", replay->tick);
    ldeem_set_id(L, "agent_id", replay->agent.id);
    ldeem_set_string(L, "was", replay->was);
    ldeem_set_string(L, "now", replay->now);
    ldeem_set_bool(L, "changed", replay->changed);
    ldeem_set_bool(L, "query", replay->query);
    ldeem_set_bool(L, "inner", replay->inner);
    ldeem_push_strings(L, replay->unrecorded, replay->unrecorded_count);
    lua_setfield(L, -2, "unrecorded");
    ldeem_return_explanation(L, entry, replay->ranking);
    lua_setfield(L, -2, "explanation");
    return 1;
}

static int replay_line(lua_State *L) {
    size_t length;
    const char *line = luaL_checklstring(L, 2, &length);
    ldeem_entry entry;
    const deem_replay *replay = NULL;
    deem_result result = deem_trace_replay(ldeem_enter_method(L, &entry), line, length, &replay);
    return ldeem_leave_softly(&entry, result, return_replay, replay);
}

void ldeem_open_trace(lua_State *L) {
    static const luaL_Reg reasoner_methods[] = {
        {"stop_trace", stop_trace}, {"replay", replay_line}, {NULL, NULL}};
    static const luaL_Reg agent_methods[] = {{"mark", agent_mark}, {NULL, NULL}};
    lua_pushcfunction(L, start_trace);
    lua_setfield(L, -2, "start_trace");
    ldeem_export_methods(L, "Reasoner", &ldeem_reasoner_class, reasoner_methods);
    ldeem_export_methods(L, "Agent", &ldeem_agent_class, agent_methods);
}
