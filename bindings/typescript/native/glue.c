/* Joins deem to JavaScript. WebAssembly cannot point to a function of JavaScript's, so each
   callback is a function here that calls an import. It passes what is always wanted as arguments,
   which is cheaper than a call back in. A `user` pointer is an index into a table on that side.

   src/native.ts declares what this file exports. */
#include "glue.h"

static int index_of(const void *user) {
    return (int)(intptr_t)user;
}

static void *user_of(int index) {
    return (void *)(intptr_t)index; /* NOLINT(performance-no-int-to-ptr): it is never followed */
}

#define ABOUT(call) (call), index_of((call)->agent_user), (double)(call)->context_id, (call)->dt

/* --- Contexts --- */

static glue_stage stage;

glue_stage *glue_stage_address(void) {
    return &stage;
}

static void write_booleans(deem_contexts *out, deem_key key, const float *values, size_t rows) {
    bool booleans[GLUE_STAGE_ROWS];
    for (size_t row = 0; row < rows; row++) {
        booleans[row] = values[row] != 0;
    }
    deem_contexts_set_column(out, key, DEEM_TYPE_BOOL, booleans, sizeof *booleans, rows);
}

void glue_flush(deem_contexts *out, size_t rows) {
    const glue_heading *heading = stage.heading;
    deem_contexts_add_many(out, stage.ids, sizeof *stage.ids, rows);
    for (size_t i = 0; i < heading->count; i++) {
        if (heading->booleans >> i & 1) {
            write_booleans(out, heading->keys[i], stage.columns[i], rows);
        } else {
            deem_contexts_set_column(out, heading->keys[i], DEEM_TYPE_FLOAT, stage.columns[i],
                                     sizeof(float), rows);
        }
    }
}

static void produce_contexts(const deem_call *call, deem_contexts *out) {
    size_t rows = js_produce_contexts(index_of(call->user), ABOUT(call), out);
    if (rows > 0) {
        glue_flush(out, rows);
    }
}

/* --- Blueprints --- */

static bool produce_instance(const deem_call *call, deem_instance *instance) {
    return js_produce_instance(index_of(call->user), ABOUT(call), instance);
}

static bool is_legal(const deem_call *call) {
    return js_is_legal(index_of(call->user), ABOUT(call));
}

static bool is_interruptible(const deem_call *call) {
    return js_is_interruptible(index_of(call->user), ABOUT(call));
}

static void end_instance(const deem_call *call, deem_reason reason) {
    js_end_instance(index_of(call->user), ABOUT(call), reason);
}

/* `producer` is the index of the blueprint whose producer this one has. */
deem_result glue_add_blueprint(deem_reasoner *reasoner, const char *name, int index, int producer,
                               bool produces, bool prepares, bool has_legality, bool holds,
                               bool ends) {
    const deem_blueprint blueprint = {DEEM_SIZE(deem_blueprint),
                                      .name = name,
                                      .user = user_of(index),
                                      .produce_contexts = produces ? produce_contexts : NULL,
                                      .produce_instance = prepares ? produce_instance : NULL,
                                      .is_legal = has_legality ? is_legal : NULL,
                                      .is_interruptible = holds ? is_interruptible : NULL,
                                      .end_instance = ends ? end_instance : NULL,
                                      .producer_user = user_of(producer)};
    return deem_add_blueprint(reasoner, &blueprint);
}

/* --- Inputs --- */

static void read_column(const deem_column *column, float *values) {
    if (column->count > 0) {
        js_read_column(index_of(column->user), column, column->count, column->agent_users,
                       column->context_ids, deem_column_call(column, 0)->dt, values);
    }
}

deem_result glue_add_input(deem_reasoner *reasoner, const char *name, int index, bool costly,
                           bool per_agent) {
    const deem_input input = {DEEM_SIZE(deem_input),  .name = name,
                              .user = user_of(index), .costly = costly,
                              .per_agent = per_agent, .read_column = read_column};
    return deem_add_input(reasoner, &input);
}

/* --- Leaves --- */

static bool run_instant(const deem_call *call) {
    return js_run_instant(index_of(call->user), ABOUT(call));
}

deem_result glue_add_instant(deem_reasoner *reasoner, const char *name, int index) {
    const deem_instant instant = {DEEM_SIZE(deem_instant), .name = name, .user = user_of(index),
                                  .run = run_instant};
    return deem_add_instant(reasoner, &instant);
}

static void start_action(const deem_call *call) {
    js_start_action(index_of(call->user), ABOUT(call), call->state, call->resumed);
}

static deem_status update_action(const deem_call *call) {
    return js_update_action(index_of(call->user), ABOUT(call), call->state);
}

static void finish_action(const deem_call *call, deem_reason reason) {
    js_finish_action(index_of(call->user), ABOUT(call), call->state, reason);
}

deem_result glue_add_action(deem_reasoner *reasoner, const char *name, int index, size_t state_size,
                            bool starts, bool finishes) {
    const deem_action action = {DEEM_SIZE(deem_action),
                                .name = name,
                                .user = user_of(index),
                                .update = update_action,
                                .start = starts ? start_action : NULL,
                                .finish = finishes ? finish_action : NULL,
                                .state_size = state_size};
    return deem_add_action(reasoner, &action);
}

/* The state of a generator is its place in a table, or 0 while there is none. */
static deem_status step_generator(const deem_call *call) {
    return js_step_generator(index_of(call->user), ABOUT(call), call->state);
}

static void finish_generator(const deem_call *call, deem_reason reason) {
    js_finish_generator(ABOUT(call), call->state, reason);
}

static void drop_generator(const deem_call *call) {
    finish_generator(call, DEEM_REASON_INTERRUPTED);
}

deem_result glue_add_generator(deem_reasoner *reasoner, const char *name, int index) {
    const deem_action action = {DEEM_SIZE(deem_action),     .name = name,
                                .user = user_of(index),     .update = step_generator,
                                .finish = finish_generator, .state_size = sizeof(uint32_t),
                                .drop = drop_generator};
    return deem_add_action(reasoner, &action);
}

/* --- The reasoner --- */

static void end_order(const deem_call *call, deem_reason reason) {
    js_end_order(ABOUT(call), reason);
}

static void end_agent(const deem_call *call) {
    js_end_agent(ABOUT(call));
}

deem_reasoner *glue_create_reasoner(uint64_t seed, bool strict_budget) {
    const deem_config config = {DEEM_SIZE(deem_config),
                                .seed = seed,
                                .log = js_log,
                                .read_file = js_read_file,
                                .resolve = js_resolve,
                                .name_context = js_name_context,
                                .end_order = end_order,
                                .end_agent = end_agent,
                                .flags = strict_budget ? DEEM_STRICT_BUDGET : 0,
                                .name_agent = js_name_agent};
    return deem_reasoner_create(&config);
}

deem_result glue_describe(deem_reasoner *reasoner) {
    return deem_model_describe(reasoner, js_write, NULL);
}

deem_result glue_write_ranking(const deem_ranking *ranking) {
    return deem_ranking_write(ranking, SIZE_MAX, js_write, NULL);
}

deem_result glue_visit_paths(deem_reasoner *reasoner, deem_agent agent) {
    return deem_agent_visit_paths(reasoner, agent, js_visit_path, NULL);
}

/* --- Snapshots --- */

const deem_binding *glue_binding(void) {
    static const deem_binding binding = {DEEM_SIZE(deem_binding), .bind_user = js_bind_user,
                                         .bind_parent = js_bind_parent};
    return &binding;
}

/* --- Traces --- */

deem_result glue_start_trace(deem_reasoner *reasoner, size_t one_in, bool full, bool flips,
                             bool writes, bool filters, bool hears_decisions, bool hears_acts,
                             bool hears_ends, bool hears_checks, bool hears_inner_decisions,
                             bool hears_inner_starts, bool hears_inner_ends) {
    const deem_trace trace = {DEEM_SIZE(deem_trace),
                              .full = full,
                              .flips = flips,
                              .write = writes ? js_write_trace : NULL,
                              .filter = filters ? js_filter : NULL,
                              .on_decision = hears_decisions ? js_on_decision : NULL,
                              .on_act = hears_acts ? js_on_act : NULL,
                              .on_end = hears_ends ? js_on_end : NULL,
                              .on_check = hears_checks ? js_on_check : NULL,
                              .on_inner_decision =
                                  hears_inner_decisions ? js_on_inner_decision : NULL,
                              .on_inner_start = hears_inner_starts ? js_on_inner_start : NULL,
                              .on_inner_end = hears_inner_ends ? js_on_inner_end : NULL,
                              .one_in = one_in};
    return deem_trace_start(reasoner, &trace);
}
