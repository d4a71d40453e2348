/* A reasoner with one agent, in which any name that a model uses becomes a scripted leaf: an
   instant one if it ends in "?", and otherwise an action. What happens is logged:

       +a   start      ++a  start that resumes     a  update, or an instant leaf
       -a success      finish, with its reason     end success   the end of an order

   Any blueprint has the contexts 1 to 3, as `stage.things` says, and logs its instances:

       >stove2   produced     <stove2 success   ended, with its reason */
#ifndef DEEM_TESTS_TREE_STAGE_H
#define DEEM_TESTS_TREE_STAGE_H

#include "suites.h"

typedef struct stage_thing {
    float value; /* its context's "v"; it is listed unless this is 0 */
    bool illegal, refused;
} stage_thing;

typedef struct stage_props {
    deem_reasoner *ai;
    deem_agent agent;
    event_log events;
    event_log messages; /* from the log hook */
    counting_allocator memory;
    stage_thing things[4]; /* by id */
    const char *watched;   /* a key whose number each event then shows, as in "a=3"; or NULL */
} stage_props;

extern stage_props stage;

/* Adds a suite whose tests each get a new stage, and must leak nothing. */
TCase *add_staged_suite(SRunner *runner, const char *name);

/* Gives a leaf's results in turn, of R, S and F, round and round. By default an action runs for
   ever, and an instant leaf succeeds. */
void script(const char *leaf, const char *results);

/* Calls `effect` once, from inside the callback that next logs `event`. */
void on_event(const char *event, void (*effect)(const deem_call *call));

/* Loads the node as the tree "t". */
void load_tree(const char *node);

/* Loads the node as the tree "t", and orders the agent to run it. */
void run_tree(const char *node);

/* Gives the agent a profile in which it runs the node, as an option that can resume, unless it is
   distracted. Then it runs "other". */
void run_as_option(const char *node);
void distract(bool distracted);

void order(deem_agent agent, const char *behavior);
void set_number(const char *key, float value);
float get_number(const char *key);

/* Saves the reasoner, and goes back to what was last saved. */
void save_stage(void);
void restore_stage(void);

const char *reason_name(deem_reason reason);

/* Each ticks, by a second unless told, and compares all the events since the last comparison. */
#define TICK_BY(dt, expected)                                                                      \
    (REQUIRE_OK(stage.ai, deem_tick(stage.ai, dt)), REQUIRE_EVENTS(&stage.events, expected))
#define TICK(expected) TICK_BY(1, expected)

/* Ticks by a second, and forgets the events. */
void skip_tick(void);

#endif
