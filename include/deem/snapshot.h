/* Snapshots: all that changes in a reasoner or in one agent, as bytes or as a hash. They serve for
   saved games, for rolling back, and for handing an agent to another server.

   A snapshot holds neither the model nor the game's callbacks: register and load before restoring.
   None of these functions may be called from a callback, nor between think and act. */
#ifndef DEEM_SNAPSHOT_H
#define DEEM_SNAPSHOT_H

#include <deem/agent.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum deem_snapshot_scope {
    /* For any process and platform. A pointer value on a board fails the save with
       DEEM_ERROR_WRONG_TYPE, and the error names its key. */
    DEEM_SNAPSHOT_PORTABLE = 0,
    /* Keeps pointer values, user pointers and the addresses of your parent boards as they are. */
    DEEM_SNAPSHOT_THIS_PROCESS = 1
} deem_snapshot_scope;

/* Each writes a snapshot into `buffer` and its length into `*size`, and allocates nothing. With a
   NULL buffer and no capacity it only sets `*size`. So does DEEM_ERROR_TOO_SMALL, which, like every
   failure, may leave rubbish in the buffer. DEEM_ERROR_ARGUMENT if the parent of some board is an
   instance's parameters, and DEEM_ERROR_BUSY while an action with a `drop` has state. */
DEEM_API deem_result deem_reasoner_save(deem_reasoner *reasoner, deem_snapshot_scope scope,
                                        void *buffer, size_t capacity, size_t *size);
DEEM_API deem_result deem_agent_save(deem_reasoner *reasoner, deem_agent agent,
                                     deem_snapshot_scope scope, void *buffer, size_t capacity,
                                     size_t *size);

/* An agent or an instance that is about to be restored. It and its boards are lent for one hook,
   and the boards show their own values alone. */
typedef struct deem_arrival {
    deem_agent agent; /* the handle that it had when it was saved */
    void *agent_user; /* as bound; NULL in bind_user */
    const deem_blackboard *board;
    /* The rest is zero unless bind_parent is asked for the parent of an instance's parameters. */
    const deem_blackboard *parameters;
    const char *blueprint; /* NULL if it has none */
    uint64_t context_id;
} deem_arrival;

/* Fails the restore from its hook, with DEEM_ERROR_CALLBACK and this message in the error's text.
   No further hook is called, and nothing changes. Pass the pointer that the hook was given. */
DEEM_API void deem_arrival_fail(const deem_arrival *arrival, const char *message);

/* How a restore finds what belongs to the game. The hooks only read, and see the reasoner as it was
   before. A snapshot that needs a hook which is NULL gives DEEM_ERROR_ARGUMENT. */
typedef struct deem_binding {
    size_t size;
    void *user;
    /* DEEM_SNAPSHOT_THIS_PROCESS vouches that this process made the snapshot, and that what it
       points to still lives. Without that, one of that scope gives DEEM_ERROR_DATA. With it, the
       saved pointers stand in for a hook that is NULL. */
    deem_snapshot_scope scope;
    /* Returns the user pointer of each agent. Needed if any had one. */
    void *(*bind_user)(void *user, const deem_arrival *arrival);
    /* Returns the parent, or NULL for none, of each board whose parent is not in the snapshot.
       Needed if there is such a board, and always for an agent saved without the agent whose board
       was its parent. */
    const deem_blackboard *(*bind_parent)(void *user, const deem_arrival *arrival);
} deem_binding;

/* Replaces every agent with those of the snapshot, under their old handles; from there the same
   calls give the same bits. The game restores its own side, so no callback but `drop` hears of the
   agents and instances that go, and none of those that come back. An agent that exists before and
   after keeps the address of its board. `binding` may be NULL.

   If the model has been edited, an instance whose option or tree has changed ends as interrupted,
   before this returns: its started actions get `finish`, and then it gets `end_instance` or
   `end_order`, as far as those are still registered.

   DEEM_ERROR_DATA if the bytes are cut off, damaged, too new or no snapshot of a reasoner;
   DEEM_ERROR_MODEL for a profile that deem_agent_create() would refuse so. */
DEEM_API deem_result deem_reasoner_restore(deem_reasoner *reasoner, const void *snapshot,
                                           size_t size, const deem_binding *binding);

/* Adds the agent of a snapshot from deem_agent_save(), under a new handle; on failure the id is 0.
   As above, and an instance whose claim has no room here ends in the same way. */
DEEM_API deem_agent deem_agent_restore(deem_reasoner *reasoner, const void *snapshot, size_t size,
                                       const deem_binding *binding);

/* Removes an agent that lives on in a snapshot. Unlike deem_agent_destroy() it calls nothing but
   `drop`, not even `end_agent`: the finishes and ends that are owed come where the agent is
   restored. */
DEEM_API deem_result deem_agent_discard(deem_reasoner *reasoner, deem_agent agent);

/* Each hashes what a snapshot would hold, but for pointers and the state of actions with a `drop`,
   so that machines can compare their state. An agent's hash leaves out its handle, and so survives
   a move. They allocate nothing, and are no defence against cheating. */
DEEM_API deem_result deem_reasoner_hash(deem_reasoner *reasoner, uint64_t *hash);
DEEM_API deem_result deem_agent_hash(deem_reasoner *reasoner, deem_agent agent, uint64_t *hash);

#ifdef __cplusplus
}
#endif

#endif
