/* Hooks: the callbacks that are given no call, and are kept by name in a table of `held`. */
#ifndef LDEEM_HOOKS_H
#define LDEEM_HOOKS_H

#include "crossing.h"

typedef struct ldeem_hook {
    int table; /* its place in `held` */
    const char *name;
    ldeem_job push_arguments;
    const void *data; /* for that job */
    bool may_not_use_deem;
} ldeem_hook;

/* Returns whether the hook's result was true. An error is kept, and counts as false. */
bool ldeem_call_hook(const ldeem_reasoner *reasoner, const ldeem_hook *hook);

/* A job that pushes the self of the deem_agent that `data` points to. */
int ldeem_push_hook_self(lua_State *L, ldeem_entry *entry, const void *data);

/* Sets each hook of `config` that the table at `index` has. */
void ldeem_set_hooks(lua_State *L, int index, deem_config *config);

#endif
