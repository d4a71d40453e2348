/* Two reasoners with a small game whose every callback is logged. */
#ifndef DEEM_TESTS_SNAPSHOT_STAGE_H
#define DEEM_TESTS_SNAPSHOT_STAGE_H

#include "support/support.h"
#include <string.h>

/* Each option scores what the agent's board holds under its name. */
#define WANTS(key) "'considerations': [{'input': 'agent." key "', 'default': 0}]"
#define FETCH_WITH(behavior)                                                                       \
    "{'blueprint': 'fetch', 'claim': 'item', 'resume': 50, 'cooldown': 3, 'behavior': " behavior   \
    ", " WANTS("fetch") "}"
#define FETCH FETCH_WITH("{'do': 'haul', 'args': {'pace': 2, 'sound': 'steps'}}")
#define SING "{'name': 'sing', 'resume': 50, 'cooldown': 3, " WANTS("sing") "}"
#define REST "{'name': 'rest', 'weight': 0.1, 'behavior': {'wait': 100}}"
#define HAUL "'haul': {'together': [{'do': 'walk', 'args': {'pace': 5}}, 'dig']}"
#define MODEL_WITH(trees, options)                                                                 \
    "{'claims': {'item': 1}, 'trees': {" trees "},"                                                \
    " 'profiles': {'worker': {'options': [" options "]}}}"
#define MODEL MODEL_WITH(HAUL, FETCH "," SING "," REST)

#define KEY(name) deem_key_of(name)

typedef struct stage {
    deem_reasoner *reasoner;
    counting_allocator memory;
    event_log events; /* such as "start walk", "finish walk interrupted after 3", "end fetch 7" */
    event_log log;
    void (*on_end)(const deem_call *call);
} stage;

/* Both are open, with MODEL, in a suite from add_stage_suite(). It fails a test that leaks. */
extern stage here, there;
TCase *add_stage_suite(SRunner *runner, const char *name);

/* The actions "walk", "dig" and "sing" count their updates, and run until the board has an
   "outcome". The blueprint "fetch" produces the board's "item", or 7. With a `lacking` name, that
   action or blueprint is left out. */
void reopen_stage(stage *place, const char *model, const char *lacking);

deem_agent add_worker(stage *place);
deem_blackboard *board_of(stage *place, deem_agent agent);
void want(stage *place, deem_agent agent, const char *option, float score);

/* Each tick is one second. */
void tick(stage *place, int count);

/* The name of the running option, "order" or "nothing". */
const char *doing(stage *place, deem_agent agent);

/* A worker that fetched for 3 ticks and has sung for 2, with the events cleared. */
deem_agent add_singing_fetcher(stage *place);

typedef struct snapshot {
    size_t size;
    unsigned char bytes[16384];
} snapshot;

snapshot save_all(deem_reasoner *reasoner, deem_snapshot_scope scope);
snapshot save_one(deem_reasoner *reasoner, deem_agent agent, deem_snapshot_scope scope);
snapshot read_snapshot(const char *path);
deem_result restore_all(stage *place, const snapshot *saved);

/* Fails the test if it cannot. */
deem_agent restore_one(stage *place, const snapshot *saved);

/* Restores all that is here there, or fails the test. */
void copy_all(void);

uint64_t hash_all(deem_reasoner *reasoner);
uint64_t hash_one(deem_reasoner *reasoner, deem_agent agent);

#define REQUIRE_ERROR(place, code, words)                                                          \
    REQUIRE_MSG(deem_error_code((place)->reasoner) == (code) &&                                    \
                    strstr(deem_error_text((place)->reasoner), words),                             \
                "error %d: %s", (int)deem_error_code((place)->reasoner),                           \
                deem_error_text((place)->reasoner))

void add_binding_suite(SRunner *runner);
void add_call_suite(SRunner *runner);
void add_damage_suite(SRunner *runner);
void add_edit_suite(SRunner *runner);
void add_forgery_suite(SRunner *runner);
void add_hash_suite(SRunner *runner);
void add_move_suite(SRunner *runner);
void add_nesting_suite(SRunner *runner);
void add_property_suite(SRunner *runner);
void add_rollback_suite(SRunner *runner);
void add_version_suite(SRunner *runner);

#endif
