/* The list that a producer fills. As with its call, a reasoner has just one. */
#ifndef LDEEM_CONTEXTS_H
#define LDEEM_CONTEXTS_H

#include "crossing.h"

/* One call of a producer. */
typedef struct ldeem_producer {
    deem_contexts *out;
    deem_context *context; /* that `add` has just appended, or NULL */
    int batch;             /* how many `add_many` has just appended, or -1 */
} ldeem_producer;

typedef struct ldeem_contexts ldeem_contexts;

/* For LuaJIT's FFI. Where they return false or -1, they have done nothing. NULL ids are 1, 2, 3...
 */
bool ldeem_contexts_add(const ldeem_contexts *contexts, double id);
bool ldeem_contexts_set_float(const ldeem_contexts *contexts, uint64_t key, double number);
bool ldeem_contexts_add_many(const ldeem_contexts *contexts, const int64_t *ids, int count);
int ldeem_contexts_batch(const ldeem_contexts *contexts);
bool ldeem_contexts_set_column(const ldeem_contexts *contexts, uint64_t key, const float *values,
                               int count);

/* Puts the list into the new `held` table at the top. */
void ldeem_hold_contexts(lua_State *L, ldeem_reasoner *reasoner);

#endif
