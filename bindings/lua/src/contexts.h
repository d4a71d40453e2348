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

/* The list can be written between these two. */
void ldeem_begin_producer(ldeem_entry *entry, ldeem_producer *producer, deem_contexts *out);
void ldeem_end_producer(ldeem_entry *entry);

/* For LuaJIT's FFI. Where they return false or -1, they have done nothing. NULL ids are 1, 2, 3...
 */
bool ldeem_contexts_add_many(ldeem_contexts *contexts, const int64_t *ids, int count);
int ldeem_contexts_batch(ldeem_contexts *contexts);
bool ldeem_contexts_set_column(ldeem_contexts *contexts, uint64_t key, const float *values,
                               int count);

/* Puts the list into the new `held` table at the top. */
void ldeem_hold_contexts(lua_State *L, ldeem_reasoner *reasoner);

#endif
