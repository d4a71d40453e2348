#include "hooks.h"

#include "agent.h"
#include "callbacks.h"

/* --- Calling a hook --- */

static int run_hook(lua_State *L, ldeem_entry *entry, const void *data) {
    const ldeem_hook *hook = data;
    entry->lending = true;
    lua_rawgeti(L, 1, hook->table);
    lua_getfield(L, -1, hook->name);
    int count = hook->push_arguments(L, entry, hook->data);
    entry->lending = hook->may_not_use_deem;
    lua_call(L, count, 1);
    return 1;
}

/* deem may log from a function that the module calls without entering. */
static bool can_reach_lua(const ldeem_reasoner *reasoner) {
    return reasoner->entry && !reasoner->entry->in_lua;
}

bool ldeem_call_hook(const ldeem_reasoner *reasoner, const ldeem_hook *hook) {
    if (!can_reach_lua(reasoner) || !ldeem_run(reasoner->entry, run_hook, hook, 1)) {
        return false;
    }
    bool truth = lua_toboolean(reasoner->entry->L, -1);
    lua_pop(reasoner->entry->L, 1);
    return truth;
}

typedef struct text_hook {
    ldeem_hook hook;
    int place; /* in `held`, where the text is kept for deem */
} text_hook;

static int run_text_hook(lua_State *L, ldeem_entry *entry, const void *data) {
    const text_hook *asked = data;
    run_hook(L, entry, &asked->hook);
    if (lua_toboolean(L, -1) && lua_type(L, -1) != LUA_TSTRING) {
        return luaL_error(L, "%s returned a %s, and not a string or nil", asked->hook.name,
                          luaL_typename(L, -1));
    }
    lua_pushvalue(L, -1);
    lua_rawseti(L, 1, asked->place);
    return 1;
}

static const char *ask_for_text(const ldeem_reasoner *reasoner, const text_hook *hook,
                                size_t *size) {
    if (!can_reach_lua(reasoner) || !ldeem_run(reasoner->entry, run_text_hook, hook, 1)) {
        return NULL;
    }
    const char *text = lua_tolstring(reasoner->entry->L, -1, size);
    lua_pop(reasoner->entry->L, 1);
    return text;
}

int ldeem_push_hook_self(lua_State *L, ldeem_entry *entry, const void *data) {
    ldeem_push_self(L, entry->reasoner, 1, *(const deem_agent *)data);
    return 1;
}

/* --- The hooks of the config --- */

static ldeem_hook config_hook(const char *name, ldeem_job push_arguments, const void *data) {
    return (ldeem_hook){LDEEM_HELD_HOOKS, name, push_arguments, data, false};
}

static int push_string(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    lua_pushstring(L, data);
    return 1;
}

static void log_message(void *user, const char *message) {
    ldeem_hook hook = config_hook("log", push_string, message);
    ldeem_call_hook(user, &hook);
}

static const void *read_file(void *user, const char *path, size_t *size) {
    text_hook hook = {config_hook("read_file", push_string, path), LDEEM_HELD_FILE};
    return ask_for_text(user, &hook, size);
}

typedef struct unknown_name {
    deem_name_kind kind;
    const char *name;
} unknown_name;

static int push_unknown_name(lua_State *L, ldeem_entry *entry, const void *data) {
    static const char *const kinds[] = {[DEEM_NAME_BLUEPRINT] = "blueprint",
                                        [DEEM_NAME_INPUT] = "input",
                                        [DEEM_NAME_LEAF] = "leaf"};
    (void)entry;
    const unknown_name *unknown = data;
    lua_rawgeti(L, 1, LDEEM_HELD_REASONER);
    lua_pushstring(L, kinds[unknown->kind]);
    lua_pushstring(L, unknown->name);
    return 3;
}

static void resolve(void *user, deem_reasoner *deem, deem_name_kind kind, const char *name) {
    (void)deem;
    const unknown_name unknown = {kind, name};
    ldeem_hook hook = config_hook("resolve", push_unknown_name, &unknown);
    ldeem_call_hook(user, &hook);
}

typedef struct named_context {
    const char *blueprint;
    uint64_t id;
} named_context;

static int push_context(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    const named_context *context = data;
    lua_pushstring(L, context->blueprint);
    ldeem_push_id(L, context->id);
    return 2;
}

static const char *name_context(void *user, const char *blueprint, uint64_t id) {
    const named_context context = {blueprint, id};
    text_hook hook = {config_hook("name_context", push_context, &context), LDEEM_HELD_NAME};
    return ask_for_text(user, &hook, NULL);
}

static const char *name_agent(void *user, deem_agent agent, void *agent_user) {
    (void)agent_user;
    text_hook hook = {config_hook("name_agent", ldeem_push_hook_self, &agent), LDEEM_HELD_NAME};
    return ask_for_text(user, &hook, NULL);
}

void ldeem_set_hooks(lua_State *L, int index, deem_config *config) {
    config->log = ldeem_has_field(L, index, "log") ? log_message : NULL;
    config->read_file = ldeem_has_field(L, index, "read_file") ? read_file : NULL;
    config->resolve = ldeem_has_field(L, index, "resolve") ? resolve : NULL;
    config->name_context = ldeem_has_field(L, index, "name_context") ? name_context : NULL;
    config->name_agent = ldeem_has_field(L, index, "name_agent") ? name_agent : NULL;
    config->end_order = ldeem_has_field(L, index, "end_order") ? ldeem_end_order : NULL;
    /* This one also frees the agent's seat. */
    config->end_agent = ldeem_end_agent;
}
