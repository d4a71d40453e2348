/* What the glue shares with JavaScript: the functions that it imports, and the stage. */
#ifndef DEEM_TYPESCRIPT_GLUE_H
#define DEEM_TYPESCRIPT_GLUE_H

#include <deem/deem.h>

enum {
    GLUE_STAGE_ROWS = 256,
    GLUE_STAGE_COLUMNS = 32
};

/* Says what the columns of the stage hold. Each producer has its own. */
typedef struct glue_heading {
    uint32_t count;
    uint32_t booleans; /* a bit for each column whose 0s and 1s stand for false and true */
    deem_key keys[GLUE_STAGE_COLUMNS];
} glue_heading;

/* JavaScript writes contexts here, so that a producer needs no call into the module. */
typedef struct glue_stage {
    const glue_heading *heading;
    uint64_t ids[GLUE_STAGE_ROWS];
    float columns[GLUE_STAGE_COLUMNS][GLUE_STAGE_ROWS];
} glue_stage;

#define IMPORT(type, name) __attribute__((import_module("js"), import_name(#name))) type js_##name
#define CALL const deem_call *call, int agent, double context_id, double dt

/* It returns how many rows it has left on the stage. */
IMPORT(size_t, produce_contexts)(int index, CALL, deem_contexts *out);
IMPORT(bool, produce_instance)(int index, CALL, deem_instance *instance);
IMPORT(bool, is_legal)(int index, CALL);
IMPORT(bool, is_interruptible)(int index, CALL);
IMPORT(void, end_instance)(int index, CALL, deem_reason reason);

IMPORT(void, read_column)
(int index, const deem_column *column, size_t count, void *const *agents,
 const uint64_t *context_ids, double dt, float *values);

IMPORT(bool, run_instant)(int index, CALL);
IMPORT(void, start_action)(int index, CALL, void *state, bool resumed);
IMPORT(deem_status, update_action)(int index, CALL, void *state);
IMPORT(void, finish_action)(int index, CALL, void *state, deem_reason reason);
IMPORT(deem_status, step_generator)(int index, CALL, void *state);
IMPORT(void, finish_generator)(CALL, void *state, deem_reason reason);

IMPORT(void, end_order)(CALL, deem_reason reason);
IMPORT(void, end_agent)(CALL);

/* The rest are deem's hooks as they stand. */
IMPORT(void, log)(void *user, const char *message);
IMPORT(const void *, read_file)(void *user, const char *path, size_t *size);
IMPORT(void, resolve)(void *user, deem_reasoner *reasoner, deem_name_kind kind, const char *name);
IMPORT(const char *, name_context)(void *user, const char *blueprint, uint64_t context_id);
IMPORT(const char *, name_agent)(void *user, deem_agent agent, void *agent_user);
IMPORT(void, write)(void *user, const char *text, size_t length);
IMPORT(void, visit_path)(void *user, const char *const *path, size_t length);

IMPORT(void *, bind_user)(void *user, const deem_arrival *arrival);
IMPORT(const deem_blackboard *, bind_parent)(void *user, const deem_arrival *arrival);

IMPORT(void, write_trace)(void *user, const char *text, size_t length);
IMPORT(bool, filter)(void *user, deem_agent agent, void *agent_user);
IMPORT(void, on_decision)(void *user, const deem_ranking *ranking);
IMPORT(void, on_inner_decision)(void *user, const deem_ranking *ranking);
IMPORT(void, on_check)(void *user, deem_agent agent, const char *input, float value, bool passed);

#define ACTIVITY void *user, deem_agent agent, const deem_activity *activity

IMPORT(void, on_act)(ACTIVITY, deem_status status);
IMPORT(void, on_end)(ACTIVITY, deem_reason reason);
IMPORT(void, on_inner_start)(ACTIVITY);
IMPORT(void, on_inner_end)(ACTIVITY, deem_reason reason);

#endif
