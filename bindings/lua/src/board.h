/* Boards, which scripts read and write as they do tables. */
#ifndef LDEEM_BOARD_H
#define LDEEM_BOARD_H

#include "crossing.h"

/* A board that deem.board() made. Its children count as owners, since the collector may finalize a
   parent before them. */
typedef struct ldeem_shared {
    deem_blackboard *board;
    struct ldeem_shared *parent;
    size_t owners;
} ldeem_shared;

/* Makes `*place` own `shared` in place of what it did. Either may be NULL. */
void ldeem_share(ldeem_shared **place, ldeem_shared *shared);

typedef enum ldeem_board_kind {
    LDEEM_BOARD_SHARED,
    LDEEM_BOARD_AGENT,
    LDEEM_BOARD_PARAMETERS /* of whichever callback is running */
} ldeem_board_kind;

/* It holds no pointer to what deem lends, but finds its board at each use. */
typedef struct ldeem_board {
    const ldeem_class *type;
    ldeem_board_kind kind;
    ldeem_names *names;
    ldeem_shared *shared;     /* NULL once it has been collected */
    ldeem_reasoner *reasoner; /* NULL for a shared board */
    deem_agent agent;
    int seat;  /* of an agent that is being restored, and so has no handle yet */
    int depth; /* of parameters: how many calls further out they are */
} ldeem_board;

extern const ldeem_class ldeem_board_class;

/* Pushes a board of any kind but shared. `held` is the index of the reasoner's table. */
ldeem_board *ldeem_new_board(lua_State *L, ldeem_board_kind kind, ldeem_reasoner *reasoner,
                             int held);

/* Each pushes a shared board: with the fields of the table at `index`, which may be nil, or with
   the values of a board of deem's. */
ldeem_board *ldeem_new_shared_board(lua_State *L, int index);
void ldeem_push_copy_of_board(lua_State *L, const deem_blackboard *from);

/* Raises an error if the board is gone, or cannot be written just now. */
deem_blackboard *ldeem_check_board(lua_State *L, ldeem_board *board);

/* Whether `parent` is sure to outlive a board of `reasoner`, or deem parts the two. A NULL reasoner
   stands for a shared board. */
static inline bool ldeem_can_be_parent(const ldeem_board *parent, const ldeem_reasoner *reasoner) {
    return parent->kind == LDEEM_BOARD_SHARED ||
           (parent->kind == LDEEM_BOARD_AGENT && parent->reasoner == reasoner);
}

/* For LuaJIT's FFI. Where they return false or a NaN, they have done nothing. */
bool ldeem_board_set_float(ldeem_board *board, uint64_t key, double number);
double ldeem_board_get_float(ldeem_board *board, uint64_t key);

#endif
