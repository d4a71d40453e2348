/* Under LuaJIT, `add` and `set` only append to a list, which spares a call of C for each. deem is
   then given whole columns of it. deem/luajit.lua declares these structs too. */
#ifndef LDEEM_BACKLOG_H
#define LDEEM_BACKLOG_H

#include <deem/deem.h>

enum {
    LDEEM_BACKLOG_ROOM = 512
};

/* An `add` of the id `word`, or a `set` of the key `word`. */
typedef struct ldeem_write {
    uint64_t word;
    float value;
    bool adds;
} ldeem_write;

/* Its first write is always an `add`. */
typedef struct ldeem_backlog {
    int count;
    int room; /* 0 while no producer is running */
    ldeem_write writes[LDEEM_BACKLOG_ROOM];
} ldeem_backlog;

/* Hands all writes to deem, and empties the list. If `more_follows`, it returns the last context,
   which can take more values. */
deem_context *ldeem_backlog_flush(ldeem_backlog *backlog, deem_contexts *out, bool more_follows);

#endif
