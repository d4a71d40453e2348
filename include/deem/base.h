/* Results, handles and memory: what every other header builds on. */
#ifndef DEEM_BASE_H
#define DEEM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DEEM_VERSION "1.0.0"

#ifndef DEEM_API
#if defined(_WIN32) && defined(DEEM_BUILDING) && defined(DLL_EXPORT)
#define DEEM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define DEEM_API __attribute__((visibility("default")))
#else
#define DEEM_API
#endif
#endif

/* A struct that you fill begins with its own size, so that later versions can add fields. Zero the
   rest, as an initialiser does:  (deem_action){DEEM_SIZE(deem_action), .name = "strike", ...}
   Without the macro, set `size` to the struct's sizeof. deem copies such a struct, and its names,
   before the call returns, but only borrows its `user` pointer. A struct that deem fills and lends
   to you may gain fields at its end, so never allocate or copy one. */
#define DEEM_SIZE(type) .size = sizeof(type)

/* For bindings: every enum is a 32-bit int, so do not compile with -fshort-enums; a bool is one
   byte; and a handle or key is passed as the struct that it is, not as a bare 64-bit number. */

/* How a call went. Unless its comment says otherwise, a call that fails changes nothing, and a NULL
   where a pointer is needed is DEEM_ERROR_ARGUMENT. Later versions may add codes, here and in every
   other enum that deem hands out. */
typedef enum deem_result {
    DEEM_OK = 0,
    DEEM_ERROR_ARGUMENT = 1,   /* a NULL, a number out of range, or a struct of the wrong size */
    DEEM_ERROR_MEMORY = 2,     /* the allocator returned NULL */
    DEEM_ERROR_MISSING = 3,    /* nothing has that key or name */
    DEEM_ERROR_WRONG_TYPE = 4, /* the key holds a value of another type */
    DEEM_ERROR_STALE = 5,      /* the agent was destroyed, or never existed */
    DEEM_ERROR_BUSY = 6,       /* not allowed from this callback, or between think and act */
    DEEM_ERROR_NAME_TAKEN = 7, /* the name, or another with the same hash, is in use */
    DEEM_ERROR_MODEL = 8,      /* the model has faults, or does not allow this use */
    DEEM_ERROR_CALLBACK = 9,   /* one of the game's callbacks broke its contract */
    DEEM_ERROR_DATA = 10,      /* a snapshot or a trace is damaged, cut off or too new */
    DEEM_ERROR_TOO_SMALL = 11  /* the buffer cannot hold the result */
} deem_result;

/* Holds a model and its agents. Two reasoners share nothing. Use each, and all that it lends, from
   one thread at a time; what is "allowed in any callback" is also safe on think's threads. */
typedef struct deem_reasoner deem_reasoner;

/* Names one agent of one reasoner. No agent has the id 0, and a destroyed agent's id goes stale.
   An id follows only from the order in which agents were created and destroyed, so it does not say
   which reasoner gave it. Another reasoner takes it for its own agent of that id, if it has one. */
typedef struct deem_agent {
    uint64_t id;
} deem_agent;

/* Where memory comes from. `allocate` returns memory aligned as malloc's, or NULL. `release` is
   told the size that was asked for. With more than one thread, both must be thread-safe. */
typedef struct deem_allocator {
    size_t size;
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory, size_t bytes);
    void *user;
} deem_allocator;

/* Receives text in pieces. `text` is not terminated, and is lent for the call. It must not call
   deem. */
typedef void (*deem_writer)(void *user, const char *text, size_t length);

/* The DEEM_VERSION of the library that is running. Static text; any thread. */
DEEM_API const char *deem_version(void);

/* A few words for a code, never NULL. deem_error_text() says more. Static text; any thread. */
DEEM_API const char *deem_result_text(deem_result result);

#ifdef __cplusplus
}
#endif

#endif
