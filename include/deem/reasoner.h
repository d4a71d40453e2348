/* The reasoner: creating one, its hooks, its errors, and the tick.

   A function that takes a reasoner gives DEEM_ERROR_ARGUMENT for a NULL, and DEEM_ERROR_BUSY where
   call.h forbids it. Whenever one fails, deem_error_text() says why. */
#ifndef DEEM_REASONER_H
#define DEEM_REASONER_H

#include <deem/call.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each gives the same bits; they differ only in speed. */
typedef enum deem_instruction_set {
    DEEM_INSTRUCTIONS_BEST = 0, /* the fastest that this machine has */
    DEEM_INSTRUCTIONS_PLAIN = 1,
    DEEM_INSTRUCTIONS_SSE2 = 2,
    DEEM_INSTRUCTIONS_AVX2 = 3,
    DEEM_INSTRUCTIONS_NEON = 4,
    DEEM_INSTRUCTIONS_AVX512 = 5, /* for curves on long columns, with AVX2 for the rest */
    DEEM_INSTRUCTIONS_SIMD128 = 6 /* of WebAssembly, if deem was compiled with -msimd128 */
} deem_instruction_set;

typedef enum deem_name_kind {
    DEEM_NAME_BLUEPRINT = 0,
    DEEM_NAME_INPUT = 1,
    DEEM_NAME_LEAF = 2
} deem_name_kind;

typedef void (*deem_task)(void *data, size_t index);

typedef enum deem_config_flag {
    /* Makes the budget cap act as well. An agent whose instance has become illegal then decides at
       once only if it has decided in this tick already, or some of the budget is left. Otherwise
       its instance ends, and it waits its turn. */
    DEEM_STRICT_BUDGET = 1
} deem_config_flag;

/* Every field may be zero. Each hook is given `user`, as an argument or as call->user, and is
   called on the thread that called deem. Strings that it is given are lent for the call. */
typedef struct deem_config {
    size_t size;
    void *user;
    uint64_t seed;                   /* from which each agent's random stream is derived */
    const deem_allocator *allocator; /* copied; NULL means malloc */
    deem_instruction_set instruction_set;
    /* On how many threads think may run, up to 256; 0 means 1. With no `parallel_for`, deem
       starts that many threads less one. Decisions are the same for any count, unless an input
       calls deem_call_fail(). */
    uint32_t thread_count;
    /* Runs task(data, i) for each i below `count`, on any threads, and returns when all are done.
       `count` grows with the agents, up to `thread_count`; for a few agents the hook is
       not called. */
    void (*parallel_for)(void *user, deem_task task, void *data, size_t count);
    /* Hears of trouble that no result can carry, such as an input that is missing. It only
       reads. */
    void (*log)(void *user, const char *message);
    /* Replaces the file system, for packed assets. Returns the file's bytes, which must stay good
       until the hook's next call or the end of the load, or NULL if there is no such file. */
    const void *(*read_file)(void *user, const char *path, size_t *size);
    /* Asked during a load for a name that is not registered. It may register it there and then, and
       otherwise only reads. */
    void (*resolve)(void *user, deem_reasoner *reasoner, deem_name_kind kind, const char *name);
    /* Names a context in explanations and traces, or returns NULL to have its id shown. The text is
       copied at once. It only reads. */
    const char *(*name_context)(void *user, const char *blueprint, uint64_t context_id);
    /* Called exactly once for each order, after its leaves have finished. A callback of act. */
    void (*end_order)(const deem_call *call, deem_reason reason);
    /* The last callback for a destroyed agent: its user data may now be freed. A callback of
       act. */
    void (*end_agent)(const deem_call *call);
    uint64_t flags; /* any of deem_config_flag, joined by | */
    /* Names an agent in traces, or returns NULL to have its id shown. A trace asks before its first
       line about the agent, and again after a restore. The text is copied at once, and need not be
       unique. It only reads. */
    const char *(*name_agent)(void *user, deem_agent agent, void *agent_user);
} deem_config;

/* Makes a reasoner that you own; `config` may be NULL. Returns NULL if memory or threads are short,
   or if the config is bad or names an instruction set that this machine lacks, and tells the
   log. */
DEEM_API deem_reasoner *deem_reasoner_create(const deem_config *config);

/* Destroys every agent, with all their callbacks, and frees the reasoner. NULL is ignored. Allowed
   between think and act; in a callback it gives DEEM_ERROR_BUSY and frees nothing. */
DEEM_API deem_result deem_reasoner_destroy(deem_reasoner *reasoner);

/* The last failure: its code, and what is wrong, where, and what would be right. A call that
   succeeds leaves them alone, and so does one that fails while think runs on several threads. The
   text is never NULL, and is lent until the next call that fails or loads. For a NULL reasoner they
   say so. Allowed in any callback. */
DEEM_API deem_result deem_error_code(const deem_reasoner *reasoner);
DEEM_API const char *deem_error_text(const deem_reasoner *reasoner);

/* Teaches the reasoner a key's name, for messages and traces; it learns the model's by itself.
   DEEM_ERROR_NAME_TAKEN if another name has the same hash. Not from a callback of think. */
DEEM_API deem_result deem_key_declare(deem_reasoner *reasoner, const char *name);

/* The name of a key that was declared or that the model uses, lent until the next load; else NULL.
   Allowed in any callback. */
DEEM_API const char *deem_key_name(const deem_reasoner *reasoner, deem_key key);

/* Advances every agent by `dt` seconds: all think, and then all act, in an order that depends only
   on the calls that you have made. A `dt` outside 0 to 1e12, or a NaN, is DEEM_ERROR_ARGUMENT.
   After DEEM_ERROR_MEMORY, DEEM_ERROR_CALLBACK or DEEM_ERROR_MODEL the tick has still happened: an
   agent concerned skipped its decision or failed its leaf, and the first such error is returned.
   Only with no memory even to list the agents or to share out a budget has nothing happened; call
   the two halves to tell these apart. */
DEEM_API deem_result deem_tick(deem_reasoner *reasoner, double dt);

/* The same for just these agents, which act in this order; the others are paused. A stale handle,
   or one given twice, fails the call before anything is ticked. */
DEEM_API deem_result deem_tick_agents(deem_reasoner *reasoner, const deem_agent *agents,
                                      size_t count, double dt);

/* The two halves of a tick. Think changes nothing of the game's, so it can overlap other work that
   only reads. Until deem_act(), thinking again, loading, saving and restoring give DEEM_ERROR_BUSY,
   as does deem_act() with no think before it. A think that gives DEEM_ERROR_ARGUMENT,
   DEEM_ERROR_STALE or DEEM_ERROR_MEMORY has not happened; trouble with single agents is returned by
   deem_act(). */
DEEM_API deem_result deem_think(deem_reasoner *reasoner, double dt);
DEEM_API deem_result deem_think_agents(deem_reasoner *reasoner, const deem_agent *agents,
                                       size_t count, double dt);
DEEM_API deem_result deem_act(deem_reasoner *reasoner);

/* Lets at most this many agents decide in one think. 0 lets nobody decide, and SIZE_MAX, as at
   first, is no limit. Those that were woken under a budget go first, and then those that have
   waited longest; but waking cannot keep anyone waiting for ever. Deciding again in act is not
   counted unless the config has DEEM_STRICT_BUDGET. Not from a callback of think. */
DEEM_API deem_result deem_reasoner_set_budget(deem_reasoner *reasoner, size_t decisions);

#ifdef __cplusplus
}
#endif

#endif
