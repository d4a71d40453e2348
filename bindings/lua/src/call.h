/* The `call` that callbacks are given. A reasoner has just one, which speaks for whichever callback
   is running, so a coroutine can keep it from tick to tick and a callback makes no garbage. */
#ifndef LDEEM_CALL_H
#define LDEEM_CALL_H

#include "crossing.h"

/* The running callback's call, or that `depth` calls further out. The first gives NULL where the
   second raises an error. */
const deem_call *ldeem_find_call(const ldeem_reasoner *reasoner, int depth);
const deem_call *ldeem_check_call(lua_State *L, const ldeem_reasoner *reasoner, int depth);

ldeem_value ldeem_parameter(const deem_call *call, deem_key key);

/* Puts a call, with its parameters and its state, into the new `held` table at the top. */
void ldeem_hold_call(lua_State *L, ldeem_reasoner *reasoner);

#endif
