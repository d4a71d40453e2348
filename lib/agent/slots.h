/* The agents of a reasoner: slots that never move, named by generational handles. */
#ifndef DEEM_AGENT_SLOTS_H
#define DEEM_AGENT_SLOTS_H

#include "agent/agent.h"
#include "base/map.h"

/* Bits of an agent's `flags`. */
enum {
    DEEM_AGENT_ALIVE = 1U << 0,
    DEEM_AGENT_DUE = 1U << 1,      /* it decides as soon as the budget allows */
    DEEM_AGENT_THOUGHT = 1U << 2,  /* it has thought, and has yet to act */
    DEEM_AGENT_DECIDING = 1U << 3, /* it decides in the tick in hand */
    DEEM_AGENT_RETHINK = 1U << 4,  /* what its decision rested on has changed since */
    DEEM_AGENT_WAITING = 1U << 5,  /* the budget has held it back, so `waited` is not 0 */
    DEEM_AGENT_WOKEN = 1U << 6,    /* by the game, since it last began to act */
    DEEM_AGENT_AWAKE = 1U << 7     /* it had been woken when it last began to act */
};

#define DEEM_WAITED_WOKEN (UINT32_C(1) << 31)

typedef struct deem_agent_slot {
    deem_agent_state agent; /* first, so that an agent can be cast back */
    uint32_t phase;         /* its offset within an interval, in units of 2^-32 */
    /* The thinks for which the budget has held it back, plus DEEM_WAITED_WOKEN if it was woken
       under a budget. In a free slot, the next free one plus 1. */
    uint32_t waited;
    uint64_t serial; /* how many were created before it */
} deem_agent_slot;

_Static_assert(sizeof(deem_agent_slot) <= 128, "a slot takes at most two cache lines");

enum {
    DEEM_AGENTS_PER_CHUNK = 128,
    DEEM_MAX_AGENTS = 1 << 30
};

typedef struct deem_agents {
    deem_array chunks;
    deem_map chunks_by_address; /* for deem_agents_owner() */
    /* Two arrays of uint64_t. The first has a bit for each slot that is alive, and the second a bit
       for each word of the first that is not 0. So a walk over the living skips the rest quickly.
     */
    deem_array living[2];
    uint32_t slot_count; /* ever used */
    uint32_t first_free; /* + 1; 0 for none */
    uint32_t alive;
    uint64_t created;
} deem_agents;

/* Designers read handles in traces and logs, so the first agents are simply 1, 2, 3. */
static inline deem_agent deem_agent_handle(uint32_t index, uint32_t generation) {
    return (deem_agent){(uint64_t)generation << 32 | (index + 1)};
}

static inline uint32_t deem_handle_slot(deem_agent agent) {
    return (uint32_t)agent.id - 1;
}

static inline uint32_t deem_handle_generation(deem_agent agent) {
    return (uint32_t)(agent.id >> 32);
}

static inline deem_agent_slot *deem_agents_at(const deem_agents *agents, uint32_t index) {
    deem_agent_slot *const *chunks = agents->chunks.items;
    return &chunks[index / DEEM_AGENTS_PER_CHUNK][index % DEEM_AGENTS_PER_CHUNK];
}

static inline bool deem_slot_is_alive(const deem_agent_slot *slot) {
    return slot->agent.flags & DEEM_AGENT_ALIVE;
}

/* Any worker may call this while another changes the slot's flags, so it goes by the board, which
   a free slot lacks. */
static inline deem_agent_slot *deem_agents_find(const deem_agents *agents, deem_agent agent) {
    if (deem_handle_slot(agent) >= agents->slot_count) {
        return NULL;
    }
    deem_agent_slot *slot = deem_agents_at(agents, deem_handle_slot(agent));
    return slot->agent.handle.id == agent.id && slot->agent.board.store ? slot : NULL;
}

/* Lists, in the order of their slots and without touching them, up to `most` of the living agents
   from slot `*index` to slot `end`. Returns how many, and moves `*index` past them. */
size_t deem_agents_list(const deem_agents *agents, size_t *index, size_t end,
                        deem_agent_state **listed, size_t most);

/* The next living agent from slot `*index` on, or NULL. */
static inline deem_agent_state *deem_agents_next(const deem_agents *agents, size_t *index) {
    deem_agent_state *agent = NULL;
    deem_agents_list(agents, index, agents->slot_count, &agent, 1);
    return agent;
}

/* Overwrites a slot that has memory. The counts and the list of free slots are the caller's. */
void deem_agents_put(deem_agents *agents, uint32_t index, const deem_agent_slot *slot);

#define DEEM_NO_SLOT UINT32_MAX

/* The slot, living or not, whose board this is, or DEEM_NO_SLOT. It goes by the address alone. */
uint32_t deem_agents_owner(const deem_agents *agents, const deem_blackboard *board);

/* Makes sure that slots up to `count` have memory. False if it is short. */
bool deem_agents_reserve(deem_agents *agents, const deem_allocator *allocator, size_t count);

/* The slot that the next agent will get. */
static inline uint32_t deem_agents_next_slot(const deem_agents *agents) {
    return agents->first_free ? agents->first_free - 1 : agents->slot_count;
}

/* A zeroed, living slot with its handle and serial, or NULL if memory is short. */
deem_agent_slot *deem_agents_add(deem_agents *agents, const deem_allocator *allocator);
void deem_agents_remove(deem_agents *agents, deem_agent_slot *slot);
void deem_agents_free(deem_agents *agents, const deem_allocator *allocator);

#endif
