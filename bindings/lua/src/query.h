/* Queries, whose rankings are copied into plain tables. */
#ifndef LDEEM_QUERY_H
#define LDEEM_QUERY_H

#include "crossing.h"

/* A job that returns the explained deem_ranking at `data`. */
int ldeem_return_explanation(lua_State *L, ldeem_entry *entry, const void *data);

#endif
