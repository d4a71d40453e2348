/* Loading a model, and looking into it. */
#include "crossing.h"
#include "module.h"

static int load_file(lua_State *L) {
    int count = lua_gettop(L) > 2 ? lua_gettop(L) - 1 : 1;
    for (int i = 0; i < count; i++) {
        ldeem_check_name(L, 2 + i);
    }
    deem_source **sources = lua_newuserdata(L, (size_t)count * sizeof *sources);
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    for (int i = 0; i < count; i++) {
        sources[i] = deem_source_from_file(deem, lua_tostring(L, 2 + i));
    }
    return ldeem_leave_softly(&entry, deem_load_sources(deem, sources, (size_t)count), NULL, NULL);
}

static int load_text(lua_State *L) {
    const char *name = ldeem_check_name(L, 2);
    size_t size;
    const char *text = luaL_checklstring(L, 3, &size);
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    return ldeem_leave_softly(&entry, deem_load_memory(deem, name, text, size), NULL, NULL);
}

static int load_changes(lua_State *L) {
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    bool reloaded = false;
    return ldeem_leave_softly(&entry, deem_load_changes(deem, &reloaded), ldeem_return_bool,
                              &reloaded);
}

static int return_faults(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)data;
    lua_newtable(L);
    const deem_fault *fault;
    for (size_t i = 0; (fault = deem_fault_at(entry->reasoner->deem, i)) != NULL; i++) {
        lua_createtable(L, 0, 5);
        ldeem_set_string(L, "file", fault->file);
        ldeem_set_id(L, "line", fault->line);
        ldeem_set_id(L, "column", fault->column);
        ldeem_set_string(L, "message", fault->message);
        ldeem_set_bool(L, "warning", fault->warning);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int list_faults(lua_State *L) {
    ldeem_entry entry;
    ldeem_enter_method(L, &entry);
    return ldeem_leave_with(&entry, DEEM_OK, return_faults, NULL);
}

static int check_model(lua_State *L) {
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    return ldeem_leave_with(&entry, deem_model_check(deem), return_faults, NULL);
}

static int describe_model(lua_State *L) {
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    deem_result result =
        deem_model_describe(deem, ldeem_write_text, ldeem_begin_text(entry.reasoner));
    return ldeem_leave_with(&entry, result, ldeem_return_text, NULL);
}

static int hash_model(lua_State *L) {
    const ldeem_reasoner *reasoner = ldeem_check_object(L, 1, &ldeem_reasoner_class);
    ldeem_push_hash(L, deem_model_hash(ldeem_check_usable(L, reasoner)));
    return 1;
}

static int evaluate_curve(lua_State *L) {
    const char *curve = ldeem_check_name(L, 2);
    float x = (float)luaL_checknumber(L, 3);
    float y = 0;
    ldeem_entry entry;
    deem_reasoner *deem = ldeem_enter_method(L, &entry);
    ldeem_leave(&entry, deem_curve_evaluate(deem, curve, &x, &y, 1));
    lua_pushnumber(L, y);
    return 1;
}

void ldeem_open_model(lua_State *L) {
    static const luaL_Reg methods[] = {{"load_file", load_file},
                                       {"load_text", load_text},
                                       {"load_changes", load_changes},
                                       {"faults", list_faults},
                                       {"check_model", check_model},
                                       {"describe_model", describe_model},
                                       {"model_hash", hash_model},
                                       {"evaluate_curve", evaluate_curve},
                                       {NULL, NULL}};
    ldeem_export_methods(L, "Reasoner", &ldeem_reasoner_class, methods);
}
