/* A restore has two steps. First it reads the snapshot into incoming agents, which lie beside the
   living ones; all that can fail is done there. Then the incoming agents take their slots, which
   cannot fail. */
#ifndef DEEM_SNAPSHOT_RESTORER_H
#define DEEM_SNAPSHOT_RESTORER_H

#include "snapshot/format.h"

/* What the end of a saved instance must begin with: the finish of an action, or the end of an inner
   instance. */
typedef struct deem_owed {
    struct deem_owed *next;
    const deem_args *args;
    const deem_action *action; /* this and its state, */
    void *state;
    const struct deem_dropped_instance *inner; /* or this */
} deem_owed;

/* A saved instance that cannot go on, under this model or for want of a claim. It has no option and
   no tree, and no agent holds it. An instance that goes on has such a record too if it has inner
   ones, since the callbacks of one that is dropped must see those around it. */
typedef struct deem_dropped_instance {
    struct deem_dropped_instance *next;
    deem_instance *instance;
    bool goes_on;
    bool is_inner;
    bool ordered;
    const deem_bound_blueprint *blueprint; /* or NULL */
    const deem_args *option_args;          /* or NULL */
    deem_owed *owed;                       /* from left to right */
} deem_dropped_instance;

typedef struct deem_incoming {
    deem_agent_slot slot;           /* with the handle that it was saved under */
    deem_dropped_instance *dropped; /* each before those inside it */
    uint64_t lost_profile; /* the hash of its profile, if that has gone since it was saved */
    uint32_t walk;         /* the last walk up the parents that came by */
    bool lacks_user;
} deem_incoming;

/* The reasoner keeps it, so that the next restore finds its memory ready. */
typedef struct deem_restore_memory {
    deem_array slots; /* of deem_incoming */
    deem_arena arena; /* for dropped instances and their finishes */
} deem_restore_memory;

typedef struct deem_restorer {
    deem_reasoner *reasoner;
    const char *function;
    deem_binding binding;
    deem_restore_memory *memory;
    deem_result error; /* the first, which has been recorded; from then on every read gives 0 */

    const unsigned char *start, *next, *end; /* `end` is that of the chunk in hand */
    uint32_t flags;                          /* of the header */
    const char *profile_names, *profile_names_end;

    uint32_t first_slot; /* that the incoming slots are for */
    uint32_t slot_count;
    size_t claim_count;                   /* at least as many as the incoming agents hold */
    size_t child_count;                   /* of their boards that have a parent */
    deem_dropped_instance **next_dropped; /* the end of the list of the agent in hand */
    bool has_parents;
    bool has_dropped;
    deem_blackboard unbound; /* stands in for a parent that the host has yet to give */
} deem_restorer;

static inline deem_incoming *deem_incoming_at(const deem_restorer *restorer, size_t index) {
    return (deem_incoming *)restorer->memory->slots.items + index;
}

/* --- read.c --- */

/* Each records the error unless there is one already, and ends the reading. */
void deem_restore_fail(deem_restorer *restorer, deem_result code, const char *format, ...)
    DEEM_PRINTF(3, 4);
void deem_restore_fail_memory(deem_restorer *restorer);
void deem_restore_refuse(deem_restorer *restorer, const char *flaw);

/* Refuses the snapshot unless `sound`, and says whether the restore goes on. */
static inline bool deem_restore_expect(deem_restorer *restorer, bool sound, const char *flaw) {
    if (DEEM_UNLIKELY(!sound)) {
        deem_restore_refuse(restorer, flaw);
    }
    return sound && restorer->error == DEEM_OK;
}

static inline size_t deem_restore_left(const deem_restorer *restorer) {
    return (size_t)(restorer->end - restorer->next);
}

/* False if there are not so many bytes. */
DEEM_ALWAYS_INLINE bool deem_restore_skip(deem_restorer *restorer, uint64_t size) {
    if (DEEM_UNLIKELY(size > deem_restore_left(restorer))) {
        deem_restore_refuse(restorer, "something reaches past the end of its chunk");
        return false;
    }
    restorer->next += size;
    return true;
}

/* NULL if there are not so many. */
DEEM_ALWAYS_INLINE const unsigned char *deem_restore_bytes(deem_restorer *restorer, uint64_t size) {
    const unsigned char *at = restorer->next;
    return deem_restore_skip(restorer, size) ? at : NULL;
}

DEEM_ALWAYS_INLINE uint64_t deem_restore_number(deem_restorer *restorer, size_t width) {
    const unsigned char *at = restorer->next;
    return deem_restore_skip(restorer, width) ? deem_little_load(at, width) : 0;
}

static inline double deem_restore_time(deem_restorer *restorer) {
    uint64_t bits = deem_restore_number(restorer, 8);
    double time;
    memcpy(&time, &bits, sizeof time);
    return time;
}

static inline float deem_restore_float(deem_restorer *restorer) {
    uint32_t bits = (uint32_t)deem_restore_number(restorer, 4);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* NULL in a snapshot that has no pointers. */
static inline void *deem_restore_address(deem_restorer *restorer) {
    bool is_there = restorer->flags & DEEM_SAVED_POINTERS;
    return (void *)(uintptr_t)(is_there ? deem_restore_number(restorer, 8) : 0);
}

/* Checks the header and the checksum, and points the restorer at the contents of the chunk with
   this tag. */
bool deem_restore_open(deem_restorer *restorer, const void *snapshot, size_t size, uint32_t tag);

/* Reads the key and the value that follow an entry's type. False after an error. */
bool deem_restore_entry_of_type(deem_restorer *restorer, uint32_t type, deem_entry *entry);

/* Any bytes are borrowed from the snapshot. False at the end of a list, or after an error. */
static inline bool deem_restore_entry(deem_restorer *restorer, deem_entry *entry) {
    uint32_t type = (uint32_t)deem_restore_number(restorer, 1);
    return type != DEEM_TYPE_NONE && deem_restore_entry_of_type(restorer, type, entry);
}

/* Fills a board with a list of entries, or passes over them if it is NULL. */
DEEM_ALWAYS_INLINE void deem_restore_entries(deem_restorer *restorer, deem_blackboard *board) {
    deem_entry entry;
    for (uint32_t count = 1; deem_restore_entry(restorer, &entry); count++) {
        if (board && !deem_board_put(board, entry.key, &entry.value)) {
            deem_restore_fail_memory(restorer);
        }
        deem_restore_expect(restorer, !board || board->used == count, "a board has a key twice");
    }
}

/* Fills a board of the agent, or of one of its instances. */
void deem_restore_board(deem_restorer *restorer, const deem_incoming *incoming,
                        deem_blackboard *board);

/* read_agent.c and read_instance.c. After an error, what they have built can still be freed. */
void deem_restore_agent(deem_restorer *restorer, deem_incoming *incoming);
void deem_restore_instance(deem_restorer *restorer, deem_incoming *incoming, bool suspended);

/* bind.c: gives the incoming agents their user pointers and parents, and refuses a loop. */
void deem_restore_bind(deem_restorer *restorer);

/* dropped.c: reads the args of a node and of those above it into a chain, unless `link` is NULL. */
void deem_restore_args(deem_restorer *restorer, const deem_args **link);

/* dropped.c: reads a finish that is owed to an action whose state lies within these bytes, at or
   after `*offset`, which it moves on. Unless `owed` is NULL, it fills that in; the action stays
   NULL if it can no longer be called. */
void deem_restore_finish(deem_restorer *restorer, deem_owed *owed, const unsigned char *state,
                         size_t state_size, uint64_t *offset);

/* dropped.c: ends and frees them, once the agents have their slots. */
void deem_restore_end_dropped(deem_restorer *restorer);

#endif
