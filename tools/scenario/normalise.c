/* Scenarios as programs write them. Serialisers write null or "" for what was never set, and those
   of Lua cannot tell an empty list from an empty object. */
#include "scenario/scenario.h"

#include <string.h>

static deem_json *first_of(deem_json *value) {
    return value && value->count > 0 ? value->first : NULL;
}

static deem_json *member_of(deem_json *object, const char *key) {
    return (deem_json *)deem_json_member(object, key);
}

static bool is_null(const deem_json *value) {
    return value->type == DEEM_JSON_NULL;
}

static bool is_empty_string(const deem_json *value) {
    return value->type == DEEM_JSON_STRING && value->string[0] == '\0';
}

static bool is_blank(const deem_json *value) {
    return is_null(value) || is_empty_string(value);
}

/* Removes the members that pass the test. If `keys` is not NULL, it lists the only ones to try, so
   that a misspelt key is still reported. */
static void leave_out(deem_json *object, const char *const *keys,
                      bool (*is_unset)(const deem_json *value)) {
    if (!object || object->type != DEEM_JSON_OBJECT || object->count == 0) {
        return;
    }
    for (deem_json **link = &object->first; *link;) {
        const char *const *key = keys;
        while (key && *key && strcmp(*key, (*link)->key) != 0) {
            key++;
        }
        if ((!key || *key) && is_unset(*link)) {
            *link = (*link)->next;
            object->count--;
        } else {
            link = &(*link)->next;
        }
    }
}

/* Gives an empty list or object the type that is wanted there, and returns the value. */
static deem_json *if_empty_make(deem_json *value, deem_json_type type) {
    if (value && value->count == 0 &&
        (value->type == DEEM_JSON_ARRAY || value->type == DEEM_JSON_OBJECT)) {
        value->type = type;
    }
    return value;
}

static void normalise_step(deem_json *step) {
    static const char *const optional[] = {"agent", "contexts",    "illegal", "ticks",
                                           "dt",    "description", NULL};
    static const char *const labels[] = {"expect", NULL};
    leave_out(if_empty_make(step, DEEM_JSON_OBJECT), optional, is_null);
    leave_out(step, labels, is_empty_string);
    if_empty_make(member_of(step, "agent"), DEEM_JSON_OBJECT);
    if_empty_make(member_of(step, "illegal"), DEEM_JSON_ARRAY);
    deem_json *blueprints = if_empty_make(member_of(step, "contexts"), DEEM_JSON_OBJECT);
    leave_out(blueprints, NULL, is_null);
    for (deem_json *contexts = first_of(blueprints); contexts; contexts = contexts->next) {
        leave_out(if_empty_make(contexts, DEEM_JSON_OBJECT), NULL, is_null);
        for (deem_json *context = first_of(contexts); context; context = context->next) {
            if_empty_make(context, DEEM_JSON_OBJECT);
        }
    }
}

void scenario_normalise(deem_json *root) {
    static const char *const optional[] = {"seed",        "scripts", "instant", "version",
                                           "description", "$schema", NULL};
    static const char *const names[] = {"profile", "behavior", NULL};
    leave_out(root, optional, is_null);
    leave_out(root, names, is_blank);
    if_empty_make(member_of(root, "instant"), DEEM_JSON_ARRAY);
    leave_out(if_empty_make(member_of(root, "scripts"), DEEM_JSON_OBJECT), NULL, is_blank);
    deem_json *steps = if_empty_make(member_of(root, "steps"), DEEM_JSON_ARRAY);
    for (deem_json *step = first_of(steps); step; step = step->next) {
        normalise_step(step);
    }
}
