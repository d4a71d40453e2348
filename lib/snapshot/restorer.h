/* A restore builds its agents beside the living ones, and does all that can fail there. Only then
   do they move in, which cannot fail. */
#ifndef DEEM_SNAPSHOT_RESTORER_H
#define DEEM_SNAPSHOT_RESTORER_H

#include "snapshot/format.h"

/* A finish that an instance owed when it was saved. */
typedef struct deem_owed_finish {
    struct deem_owed_finish *next;
    const deem_action *action;
    void *state;
    const deem_args *args;
} deem_owed_finish;

/* An instance that does not live on. It has no option and no tree, and no agent holds it. */
typedef struct deem_casualty {
    struct deem_casualty *next;
    deem_instance *instance;
    bool ordered;
    const deem_bound_blueprint *blueprint; /* or NULL */
    deem_owed_finish *finishes;
} deem_casualty;

typedef struct deem_staged {
    deem_agent_slot slot;      /* with the handle that it was saved under */
    deem_casualty *casualties; /* in the order in which they end */
    uint32_t walk;             /* the last walk up the parents that came by */
    bool lacks_user;
    bool lost_profile; /* since it was saved */
} deem_staged;

/* The reasoner keeps it, so that the next restore finds its memory ready. */
typedef struct deem_staging {
    deem_array slots; /* of deem_staged */
    deem_arena arena; /* for casualties and finishes */
    deem_map marks;   /* empty between agents */
} deem_staging;

typedef struct deem_restorer {
    deem_reasoner *reasoner;
    const char *function;
    deem_binding binding;
    deem_staging *staging;
    deem_result error; /* the first, which has been recorded; from then on every read gives 0 */

    const unsigned char *start, *next, *end; /* `end` is that of the chunk in hand */
    uint32_t flags;                          /* of the header */
    const char *profile_names, *profile_names_end;

    uint32_t first_slot; /* that the staged slots are for */
    uint32_t slot_count;
    size_t claim_count; /* at least as many as the staged agents hold */
    bool has_parents;
    bool has_casualties;
    deem_blackboard unbound; /* stands in for a parent that the host has yet to give */
} deem_restorer;

static inline deem_staged *deem_staged_at(const deem_restorer *restorer, size_t index) {
    return (deem_staged *)restorer->staging->slots.items + index;
}

/* --- snapshot_read.c --- */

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

/* NULL if there are not so many. */
DEEM_ALWAYS_INLINE const unsigned char *deem_restore_bytes(deem_restorer *restorer, uint64_t size) {
    if (DEEM_UNLIKELY(size > deem_restore_left(restorer))) {
        deem_restore_refuse(restorer, "something reaches past the end of its chunk");
        return NULL;
    }
    restorer->next += size;
    return restorer->next - size;
}

DEEM_ALWAYS_INLINE uint64_t deem_restore_number(deem_restorer *restorer, size_t width) {
    const unsigned char *at = deem_restore_bytes(restorer, width);
    return at ? deem_little_load(at, width) : 0;
}

static inline double deem_restore_time(deem_restorer *restorer) {
    uint64_t bits = deem_restore_number(restorer, 8);
    double time;
    memcpy(&time, &bits, sizeof time);
    return time;
}

/* NULL in a snapshot that has no pointers. */
void *deem_restore_address(deem_restorer *restorer);

/* Checks the header and the checksum, and points the restorer at the contents of the chunk with
   this tag. */
bool deem_restore_open(deem_restorer *restorer, const void *snapshot, size_t size, uint32_t tag);

/* Any bytes are borrowed from the snapshot. False at the end of a list, or after an error. */
bool deem_restore_entry(deem_restorer *restorer, deem_entry *entry);

/* Fills a board of the agent, or of one of its instances. */
void deem_restore_board(deem_restorer *restorer, const deem_staged *staged, deem_blackboard *board);

/* NULL if the snapshot does not say. */
const char *deem_restore_profile_name(const deem_restorer *restorer, uint64_t hash);

/* --- snapshot_read_agent.c and snapshot_read_instance.c. After an error, what they have built is
   still fit to be freed. --- */

void deem_restore_agent(deem_restorer *restorer, deem_staged *staged);
void deem_restore_instances(deem_restorer *restorer, deem_staged *staged, bool running);

/* --- snapshot_bind.c --- */

/* Gives the staged agents their user pointers and parents, and refuses a loop of parents. */
void deem_restore_bind(deem_restorer *restorer);

/* --- snapshot_casualties.c --- */

/* Reads the finishes of an instance with this state, and keeps those that can still be called if
   it is a casualty, which may be NULL. */
void deem_restore_finishes(deem_restorer *restorer, deem_casualty *casualty,
                           const unsigned char *state, size_t state_size);

/* Tells the game of them, and frees them. The agents have moved in. */
void deem_restore_end_casualties(deem_restorer *restorer);

#endif
