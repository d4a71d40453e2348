/* Blueprints: how the game says what is possible, and turns a winner into an instance. */
#ifndef DEEM_BLUEPRINT_H
#define DEEM_BLUEPRINT_H

#include <deem/behavior.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The list that a producer fills, and one context in it. Both are lent for the callback. */
typedef struct deem_contexts deem_contexts;
typedef struct deem_context deem_context;

/* A winner that is about to run. Lent for the call of produce_instance. */
typedef struct deem_instance deem_instance;

/* Only the name is required. call.h says what each kind of callback may do. */
typedef struct deem_blueprint {
    size_t size;
    const char *name;
    void *user;
    /* Lists what the agent could do this to. With no producer there is one empty context, id 0.
       Blueprints with the same producer and `user` share one call, which is left out if no
       context could win. */
    void (*produce_contexts)(const deem_call *call, deem_contexts *out);
    /* Called for the winner alone, before what is running is stopped. False refuses it: it rests
       for its failure_cooldown, and the agent decides again without it. */
    bool (*produce_instance)(const deem_call *call, deem_instance *instance);
    /* Asked of a candidate that would win, and every tick of the running instance. */
    bool (*is_legal)(const deem_call *call);
    /* Asked of the running instance at each decision, unless its `interrupt` is `never`, with the
       parameters that it had before that decision. False keeps it, unless it is illegal. */
    bool (*is_interruptible)(const deem_call *call);
    /* Called exactly once for each instance that was not refused, after its leaves have
       finished. */
    void (*end_instance)(const deem_call *call, deem_reason reason);
    /* If set, it takes the place of `user` for the producer alone. So blueprints that each have
       their own `user` can still share a producer's call. */
    void *producer_user;
} deem_blueprint;

/* Registers a blueprint, before loading a model that names it. Fails as deem_add_action() does. */
DEEM_API deem_result deem_add_blueprint(deem_reasoner *reasoner, const deem_blueprint *blueprint);

/* Writing contexts needs no error checks. If memory runs short or an argument is bad, later writes
   do nothing, the agent skips its decision, and the tick returns the error. All that you pass is
   copied at once, but for a pointer value, which is borrowed for as long as an instance made from
   that context lives. */

/* Appends a context, and returns it for the setters below, good until the next is appended. The
   id says which thing it is, from tick to tick: give each of an agent's contexts its own. deem does
   not search for repeats, but one that would displace its own instance is DEEM_ERROR_CALLBACK. */
DEEM_API deem_context *deem_contexts_add(deem_contexts *out, uint64_t id);

/* Appends a context with `count` floats in one call. */
DEEM_API deem_context *deem_contexts_add_row(deem_contexts *out, uint64_t id, const deem_key *keys,
                                             const float *values, size_t count);

/* Appends `count` empty contexts, whose ids are `stride` bytes apart; NULL numbers them from 0.
   Here and below, a stride of 0 repeats one value, and one that makes values overlap is a bad
   argument. */
DEEM_API void deem_contexts_add_many(deem_contexts *out, const uint64_t *ids, size_t stride,
                                     size_t count);

/* Copies one key into the last `count` contexts that this call of the producer appended, from
   values `stride` bytes apart. By `type`, each is a bool, int64_t, float, uint64_t, deem_vec3,
   const char * or void *; bytes cannot be written this way. This is the fastest way to write. */
DEEM_API void deem_contexts_set_column(deem_contexts *out, deem_key key, deem_type type,
                                       const void *values, size_t stride, size_t count);

/* Each writes one value. A string or bytes is copied. */
DEEM_API void deem_context_set_bool(deem_context *context, deem_key key, bool value);
DEEM_API void deem_context_set_int(deem_context *context, deem_key key, int64_t value);
DEEM_API void deem_context_set_float(deem_context *context, deem_key key, float value);
DEEM_API void deem_context_set_id(deem_context *context, deem_key key, uint64_t value);
DEEM_API void deem_context_set_vec3(deem_context *context, deem_key key, const deem_vec3 *value);
DEEM_API void deem_context_set_string(deem_context *context, deem_key key, const char *value);
DEEM_API void deem_context_set_bytes(deem_context *context, deem_key key, const void *value,
                                     size_t size);
DEEM_API void deem_context_set_pointer(deem_context *context, deem_key key, void *value);

/* The parameters, which start as a copy of the context. The board is lent for as long as
   `instance` is. NULL for NULL. */
DEEM_API deem_blackboard *deem_instance_parameters(deem_instance *instance);

/* Runs `behavior` in place of the option's. DEEM_ERROR_MISSING if the model has no such
   behavior. */
DEEM_API deem_result deem_instance_set_behavior(deem_instance *instance, deem_behavior behavior);

#ifdef __cplusplus
}
#endif

#endif
