/* Blueprints, leaves and inputs whose callbacks are Lua functions. deem/definitions.lua checks what
   a script defines, and hands it over as a list in the order of the enums below. */
#ifndef LDEEM_CALLBACKS_H
#define LDEEM_CALLBACKS_H

#include "crossing.h"

enum {
    LDEEM_PRODUCE_CONTEXTS = 1,
    LDEEM_PRODUCE_INSTANCE,
    LDEEM_IS_LEGAL,
    LDEEM_IS_INTERRUPTIBLE,
    LDEEM_END_INSTANCE,
    LDEEM_DEFINITION_LENGTH = LDEEM_END_INSTANCE
};

/* A coroutine has the first two, and an instant the first. */
enum {
    LDEEM_ACTION_UPDATE = 1,
    LDEEM_ACTION_FINISH,
    LDEEM_ACTION_START,
    LDEEM_ACTION_STATE /* a table that leads from a name to its place, from 1 */
};

enum {
    LDEEM_INPUT_READ = 1,
    LDEEM_INPUT_READ_COLUMN,
    LDEEM_INPUT_COSTLY,
    LDEEM_INPUT_PER_AGENT
};

/* The `user` of its callbacks. It lies at `first` in `held`, and its list comes after it. */
typedef struct ldeem_definition {
    const ldeem_class *type;
    ldeem_reasoner *reasoner;
    int first;
    int state_count;
    char name[]; /* for errors */
} ldeem_definition;

typedef enum ldeem_definition_kind {
    LDEEM_KIND_BLUEPRINT,
    LDEEM_KIND_ACTION,
    LDEEM_KIND_COROUTINE,
    LDEEM_KIND_INSTANT,
    LDEEM_KIND_INPUT
} ldeem_definition_kind;

typedef struct ldeem_new_definition {
    ldeem_definition_kind kind;
    ldeem_definition *user;
    ldeem_definition *producer; /* the first blueprint to have the same producer */
    bool has[1 + LDEEM_DEFINITION_LENGTH];
} ldeem_new_definition;

deem_result ldeem_add_definition(deem_reasoner *deem, const ldeem_new_definition *added);

/* The hooks of the config that have a call. */
void ldeem_end_order(const deem_call *call, deem_reason reason);
void ldeem_end_agent(const deem_call *call);

#endif
