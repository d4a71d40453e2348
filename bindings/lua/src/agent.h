/* Agents. To a script an agent is a table, whose board holds its handle.

   An agent's user pointer is the number of its *seat*, by which a callback finds the agent's table
   and its self in `held`. Seats count from 1. */
#ifndef LDEEM_AGENT_H
#define LDEEM_AGENT_H

#include "board.h"

typedef struct ldeem_seat {
    bool taken;
    deem_agent agent; /* as far as it is known */
    int next_free;
    ldeem_shared *parent; /* of the agent's board */
} ldeem_seat;

static inline int ldeem_seat_number(const void *agent_user) {
    return (int)(uintptr_t)agent_user;
}

static inline void *ldeem_seat_user(int number) {
    return (void *)(uintptr_t)number;
}

/* NULL for a stale handle. Good until the next seat is taken. */
ldeem_seat *ldeem_seat_of(const ldeem_reasoner *reasoner, deem_agent agent);

/* Pushes the table of an agent that is yet to have a handle, and returns its board. */
ldeem_board *ldeem_new_agent(lua_State *L, ldeem_reasoner *reasoner, int held);

/* Seats the agent at the top, and pops it. If the value at `self` is nil, the agent is its own. */
int ldeem_take_seat(lua_State *L, ldeem_reasoner *reasoner, int held, int self);

/* It cannot fail, and the number 0 is ignored. */
void ldeem_free_seat(ldeem_entry *entry, int number);

/* The handle in an agent's board. */
deem_agent ldeem_handle_of(ldeem_board *board);

/* Each pushes an agent's table or its self, or nil for a stale handle. */
void ldeem_push_agent(lua_State *L, const ldeem_reasoner *reasoner, int held, deem_agent agent);
void ldeem_push_self(lua_State *L, const ldeem_reasoner *reasoner, int held, deem_agent agent);

/* Pushes the board of the agent at `index` and returns it, or returns NULL if that is no agent. */
ldeem_board *ldeem_to_agent(lua_State *L, int index);

/* Enters for a method of the agent, which is its first argument. */
deem_reasoner *ldeem_enter_agent(lua_State *L, ldeem_entry *entry, deem_agent *agent);

void ldeem_push_activity(lua_State *L, const deem_activity *activity);

extern const ldeem_class ldeem_agent_class;

#endif
