/* The released interface: every enumerator, field and function, with its value, place and type.
   Programs already built rely on each line, so add lines, and change only the last two of a struct
   that grows.

   A struct that begins with its size may not end in padding, on any platform: a field added there
   would leave the size as it was, and be read from older programs as rubbish.
   deem_agent, deem_behavior, deem_key and deem_vec3 never grow. */
#include <deem/deem.h>

/* Places are those of every 64-bit platform. With the order and the types, they fix the others. */
#define IS_AT(actual, pinned) (sizeof(void *) != 8 || (actual) == (pinned))
#define HAS_TYPE(expression, ...) _Generic(expression, __VA_ARGS__ : 1, default : 0)

#define PIN_VALUE(name, value) _Static_assert((name) == (value), #name " has changed")
#define PIN_SIZE(type, size) _Static_assert(IS_AT(sizeof(type), size), #type " has changed size")
#define PIN_FIELD(type, field, offset, ...)                                                        \
    _Static_assert(IS_AT(offsetof(type, field), offset) &&                                         \
                       HAS_TYPE(((type *)NULL)->field, __VA_ARGS__),                               \
                   #type "." #field " has changed")
#define HAS_NO_TAIL(type, last)                                                                    \
    _Static_assert(offsetof(type, last) + sizeof(((type *)NULL)->last) == sizeof(type),            \
                   #type " ends in padding")
#define PIN_CALLBACK(name, ...)                                                                    \
    _Static_assert(HAS_TYPE((name)NULL, __VA_ARGS__), #name " has changed")
#define PIN_FUNCTION(name, ...) _Static_assert(HAS_TYPE(&(name), __VA_ARGS__), #name " has changed")

PIN_VALUE(DEEM_OK, 0);
PIN_VALUE(DEEM_ERROR_ARGUMENT, 1);
PIN_VALUE(DEEM_ERROR_MEMORY, 2);
PIN_VALUE(DEEM_ERROR_MISSING, 3);
PIN_VALUE(DEEM_ERROR_WRONG_TYPE, 4);
PIN_VALUE(DEEM_ERROR_STALE, 5);
PIN_VALUE(DEEM_ERROR_BUSY, 6);
PIN_VALUE(DEEM_ERROR_NAME_TAKEN, 7);
PIN_VALUE(DEEM_ERROR_MODEL, 8);
PIN_VALUE(DEEM_ERROR_CALLBACK, 9);
PIN_VALUE(DEEM_ERROR_DATA, 10);
PIN_VALUE(DEEM_ERROR_TOO_SMALL, 11);

PIN_VALUE(DEEM_FAILURE, 0);
PIN_VALUE(DEEM_SUCCESS, 1);
PIN_VALUE(DEEM_RUNNING, 2);

PIN_VALUE(DEEM_TYPE_NONE, 0);
PIN_VALUE(DEEM_TYPE_BOOL, 1);
PIN_VALUE(DEEM_TYPE_INT, 2);
PIN_VALUE(DEEM_TYPE_FLOAT, 3);
PIN_VALUE(DEEM_TYPE_ID, 4);
PIN_VALUE(DEEM_TYPE_VEC3, 5);
PIN_VALUE(DEEM_TYPE_STRING, 6);
PIN_VALUE(DEEM_TYPE_BYTES, 7);
PIN_VALUE(DEEM_TYPE_POINTER, 8);

PIN_VALUE(DEEM_REASON_FAILURE, 0);
PIN_VALUE(DEEM_REASON_SUCCESS, 1);
PIN_VALUE(DEEM_REASON_INTERRUPTED, 2);
PIN_VALUE(DEEM_REASON_ILLEGAL, 3);
PIN_VALUE(DEEM_REASON_SUSPENDED, 4);

PIN_VALUE(DEEM_VERDICT_WON, 0);
PIN_VALUE(DEEM_VERDICT_LOWER_SCORE, 1);
PIN_VALUE(DEEM_VERDICT_LOWER_RANK, 2);
PIN_VALUE(DEEM_VERDICT_LOST_TIE, 3);
PIN_VALUE(DEEM_VERDICT_NOT_DRAWN, 4);
PIN_VALUE(DEEM_VERDICT_HELD_OFF, 5);
PIN_VALUE(DEEM_VERDICT_UNSOUND, 6);
PIN_VALUE(DEEM_VERDICT_GATED, 7);
PIN_VALUE(DEEM_VERDICT_ZERO, 8);
PIN_VALUE(DEEM_VERDICT_BELOW_THRESHOLD, 9);
PIN_VALUE(DEEM_VERDICT_COOLDOWN, 10);
PIN_VALUE(DEEM_VERDICT_FAILURE_COOLDOWN, 11);
PIN_VALUE(DEEM_VERDICT_CLAIMED, 12);
PIN_VALUE(DEEM_VERDICT_ILLEGAL, 13);
PIN_VALUE(DEEM_VERDICT_REFUSED, 14);
PIN_VALUE(DEEM_VERDICT_SKIPPED, 15);

PIN_VALUE(DEEM_READING_GATE, 0);
PIN_VALUE(DEEM_READING_CONSIDERATION, 1);
PIN_VALUE(DEEM_READING_GROUP, 2);
PIN_VALUE(DEEM_READING_OPERAND, 3);
PIN_VALUE(DEEM_READING_WEIGHT, 4);
PIN_VALUE(DEEM_READING_RANK, 5);

PIN_VALUE(DEEM_INSTRUCTIONS_BEST, 0);
PIN_VALUE(DEEM_INSTRUCTIONS_PLAIN, 1);
PIN_VALUE(DEEM_INSTRUCTIONS_SSE2, 2);
PIN_VALUE(DEEM_INSTRUCTIONS_AVX2, 3);
PIN_VALUE(DEEM_INSTRUCTIONS_NEON, 4);
PIN_VALUE(DEEM_INSTRUCTIONS_AVX512, 5);
PIN_VALUE(DEEM_INSTRUCTIONS_SIMD128, 6);

PIN_VALUE(DEEM_NAME_BLUEPRINT, 0);
PIN_VALUE(DEEM_NAME_INPUT, 1);
PIN_VALUE(DEEM_NAME_LEAF, 2);

PIN_VALUE(DEEM_SNAPSHOT_PORTABLE, 0);
PIN_VALUE(DEEM_SNAPSHOT_THIS_PROCESS, 1);

PIN_VALUE(DEEM_ELEMENT_CURVE, 0);
PIN_VALUE(DEEM_ELEMENT_TREE, 1);
PIN_VALUE(DEEM_ELEMENT_CLAIM, 2);
PIN_VALUE(DEEM_ELEMENT_PROFILE, 3);
PIN_VALUE(DEEM_ELEMENT_CONSIDERATION, 4);
PIN_VALUE(DEEM_ELEMENT_GROUP, 5);
PIN_VALUE(DEEM_ELEMENT_REFERENCE, 6);
PIN_VALUE(DEEM_ELEMENT_OPTION, 7);
PIN_VALUE(DEEM_ELEMENT_GATE, 8);
PIN_VALUE(DEEM_ELEMENT_POINT, 9);
PIN_VALUE(DEEM_ELEMENT_ARGS, 10);
PIN_VALUE(DEEM_ELEMENT_DO, 32);
PIN_VALUE(DEEM_ELEMENT_CHECK, 33);
PIN_VALUE(DEEM_ELEMENT_WAIT, 34);
PIN_VALUE(DEEM_ELEMENT_SEQUENCE, 35);
PIN_VALUE(DEEM_ELEMENT_SELECTOR, 36);
PIN_VALUE(DEEM_ELEMENT_PARALLEL, 37);
PIN_VALUE(DEEM_ELEMENT_TOGETHER, 38);
PIN_VALUE(DEEM_ELEMENT_PING_PONG, 39);
PIN_VALUE(DEEM_ELEMENT_IF, 40);
PIN_VALUE(DEEM_ELEMENT_NOT, 41);
PIN_VALUE(DEEM_ELEMENT_REPEAT, 42);
PIN_VALUE(DEEM_ELEMENT_RETRY, 43);
PIN_VALUE(DEEM_ELEMENT_TIMEOUT, 44);
PIN_VALUE(DEEM_ELEMENT_COOLDOWN, 45);
PIN_VALUE(DEEM_ELEMENT_FORCE, 46);
PIN_VALUE(DEEM_ELEMENT_RANDOM, 47);
PIN_VALUE(DEEM_ELEMENT_SET, 48);
PIN_VALUE(DEEM_ELEMENT_DECIDE, 49);
PIN_VALUE(DEEM_ELEMENT_INPUT, 11);
PIN_VALUE(DEEM_ELEMENT_BIND, 12);
PIN_VALUE(DEEM_ELEMENT_WEIGHT, 13);
PIN_VALUE(DEEM_ELEMENT_PARENT, 14);

PIN_FIELD(deem_activity, size, 0, size_t);
PIN_FIELD(deem_activity, running, 8, bool);
PIN_FIELD(deem_activity, ordered, 9, bool);
PIN_FIELD(deem_activity, profile, 16, const char *);
PIN_FIELD(deem_activity, option, 24, const char *);
PIN_FIELD(deem_activity, blueprint, 32, const char *);
PIN_FIELD(deem_activity, behavior, 40, const char *);
PIN_FIELD(deem_activity, context_id, 48, uint64_t);
PIN_FIELD(deem_activity, seconds, 56, double);
HAS_NO_TAIL(deem_activity, seconds);
PIN_SIZE(deem_activity, 64);

PIN_FIELD(deem_agent, id, 0, uint64_t);
PIN_SIZE(deem_agent, 8);

PIN_FIELD(deem_allocator, size, 0, size_t);
PIN_FIELD(deem_allocator, allocate, 8, void *(*)(void *, size_t));
PIN_FIELD(deem_allocator, release, 16, void (*)(void *, void *, size_t));
PIN_FIELD(deem_allocator, user, 24, void *);
HAS_NO_TAIL(deem_allocator, user);
PIN_SIZE(deem_allocator, 32);

PIN_FIELD(deem_action, size, 0, size_t);
PIN_FIELD(deem_action, name, 8, const char *);
PIN_FIELD(deem_action, user, 16, void *);
PIN_FIELD(deem_action, update, 24, deem_status (*)(const deem_call *));
PIN_FIELD(deem_action, start, 32, void (*)(const deem_call *));
PIN_FIELD(deem_action, finish, 40, void (*)(const deem_call *, deem_reason));
PIN_FIELD(deem_action, state_size, 48, size_t);
PIN_FIELD(deem_action, drop, 56, void (*)(const deem_call *));
HAS_NO_TAIL(deem_action, drop);
PIN_SIZE(deem_action, 64);

PIN_FIELD(deem_instant, size, 0, size_t);
PIN_FIELD(deem_instant, name, 8, const char *);
PIN_FIELD(deem_instant, user, 16, void *);
PIN_FIELD(deem_instant, run, 24, bool (*)(const deem_call *));
HAS_NO_TAIL(deem_instant, run);
PIN_SIZE(deem_instant, 32);

PIN_FIELD(deem_behavior, id, 0, uint64_t);
PIN_SIZE(deem_behavior, 8);

PIN_FIELD(deem_key, hash, 0, uint64_t);
PIN_SIZE(deem_key, 8);

PIN_FIELD(deem_vec3, x, 0, float);
PIN_FIELD(deem_vec3, y, 4, float);
PIN_FIELD(deem_vec3, z, 8, float);
PIN_SIZE(deem_vec3, 12);

PIN_FIELD(deem_blueprint, size, 0, size_t);
PIN_FIELD(deem_blueprint, name, 8, const char *);
PIN_FIELD(deem_blueprint, user, 16, void *);
PIN_FIELD(deem_blueprint, produce_contexts, 24, void (*)(const deem_call *, deem_contexts *));
PIN_FIELD(deem_blueprint, produce_instance, 32, bool (*)(const deem_call *, deem_instance *));
PIN_FIELD(deem_blueprint, is_legal, 40, bool (*)(const deem_call *));
PIN_FIELD(deem_blueprint, is_interruptible, 48, bool (*)(const deem_call *));
PIN_FIELD(deem_blueprint, end_instance, 56, void (*)(const deem_call *, deem_reason));
PIN_FIELD(deem_blueprint, producer_user, 64, void *);
HAS_NO_TAIL(deem_blueprint, producer_user);
PIN_SIZE(deem_blueprint, 72);

PIN_FIELD(deem_call, reasoner, 0, deem_reasoner *);
PIN_FIELD(deem_call, user, 8, void *);
PIN_FIELD(deem_call, agent_user, 16, void *);
PIN_FIELD(deem_call, agent, 24, deem_agent);
PIN_FIELD(deem_call, context_id, 32, uint64_t);
PIN_FIELD(deem_call, dt, 40, double);
PIN_FIELD(deem_call, state, 48, void *);
PIN_FIELD(deem_call, resumed, 56, bool);
PIN_SIZE(deem_call, 64);

PIN_FIELD(deem_column, reasoner, 0, deem_reasoner *);
PIN_FIELD(deem_column, user, 8, void *);
PIN_FIELD(deem_column, count, 16, size_t);
PIN_FIELD(deem_column, agents, 24, const deem_agent *);
PIN_FIELD(deem_column, agent_users, 32, void *const *);
PIN_FIELD(deem_column, context_ids, 40, const uint64_t *);
PIN_SIZE(deem_column, 48);

PIN_FIELD(deem_input, size, 0, size_t);
PIN_FIELD(deem_input, name, 8, const char *);
PIN_FIELD(deem_input, user, 16, void *);
PIN_FIELD(deem_input, costly, 24, bool);
PIN_FIELD(deem_input, per_agent, 25, bool);
PIN_FIELD(deem_input, read, 32, float (*)(const deem_call *));
PIN_FIELD(deem_input, read_column, 40, void (*)(const deem_column *, float *));
HAS_NO_TAIL(deem_input, read_column);
PIN_SIZE(deem_input, 48);

PIN_FIELD(deem_fault, file, 0, const char *);
PIN_FIELD(deem_fault, line, 8, uint32_t);
PIN_FIELD(deem_fault, column, 12, uint32_t);
PIN_FIELD(deem_fault, message, 16, const char *);
PIN_FIELD(deem_fault, warning, 24, bool);
PIN_SIZE(deem_fault, 32);

PIN_FIELD(deem_reading, kind, 0, deem_reading_kind);
PIN_FIELD(deem_reading, depth, 4, uint32_t);
PIN_FIELD(deem_reading, name, 8, const char *);
PIN_FIELD(deem_reading, input, 16, const char *);
PIN_FIELD(deem_reading, combine, 24, const char *);
PIN_FIELD(deem_reading, raw, 32, float);
PIN_FIELD(deem_reading, x, 36, float);
PIN_FIELD(deem_reading, y, 40, float);
PIN_FIELD(deem_reading, weight, 44, float);
PIN_FIELD(deem_reading, defaulted, 48, bool);
PIN_FIELD(deem_reading, skipped, 49, bool);
PIN_FIELD(deem_reading, formula, 56, const char *);
PIN_FIELD(deem_reading, value, 64, const char *);
PIN_SIZE(deem_reading, 72);

PIN_FIELD(deem_candidate, option, 0, const char *);
PIN_FIELD(deem_candidate, blueprint, 8, const char *);
PIN_FIELD(deem_candidate, context_id, 16, uint64_t);
PIN_FIELD(deem_candidate, rank, 24, int32_t);
PIN_FIELD(deem_candidate, score, 28, float);
PIN_FIELD(deem_candidate, running, 32, bool);
PIN_FIELD(deem_candidate, eligible, 33, bool);
PIN_FIELD(deem_candidate, has_target, 34, bool);
PIN_FIELD(deem_candidate, label, 40, const char *);
PIN_FIELD(deem_candidate, verdict, 48, deem_verdict);
PIN_FIELD(deem_candidate, combine, 56, const char *);
PIN_FIELD(deem_candidate, combined, 64, float);
PIN_FIELD(deem_candidate, weight, 68, float);
PIN_FIELD(deem_candidate, bonus, 72, float);
PIN_FIELD(deem_candidate, reading_count, 80, size_t);
PIN_FIELD(deem_candidate, readings, 88, const deem_reading *const *);
PIN_SIZE(deem_candidate, 96);

PIN_FIELD(deem_flip, candidate, 0, const deem_candidate *);
PIN_FIELD(deem_flip, input, 8, const char *);
PIN_FIELD(deem_flip, value, 16, float);
PIN_FIELD(deem_flip, rising, 20, bool);
PIN_FIELD(deem_flip, limit, 24, float);
PIN_FIELD(deem_flip, subject, 32, const deem_candidate *);
PIN_FIELD(deem_flip, text, 40, const char *);
PIN_SIZE(deem_flip, 48);

PIN_FIELD(deem_ranking, agent, 0, deem_agent);
PIN_FIELD(deem_ranking, profile, 8, const char *);
PIN_FIELD(deem_ranking, count, 16, size_t);
PIN_FIELD(deem_ranking, candidates, 24, const deem_candidate *const *);
PIN_FIELD(deem_ranking, winner, 32, const deem_candidate *);
PIN_FIELD(deem_ranking, held, 40, bool);
PIN_FIELD(deem_ranking, flip_count, 48, size_t);
PIN_FIELD(deem_ranking, flips, 56, const deem_flip *const *);
PIN_SIZE(deem_ranking, 64);

PIN_VALUE(DEEM_STRICT_BUDGET, 1);
PIN_FIELD(deem_config, size, 0, size_t);
PIN_FIELD(deem_config, user, 8, void *);
PIN_FIELD(deem_config, seed, 16, uint64_t);
PIN_FIELD(deem_config, allocator, 24, const deem_allocator *);
PIN_FIELD(deem_config, instruction_set, 32, deem_instruction_set);
PIN_FIELD(deem_config, thread_count, 36, uint32_t);
PIN_FIELD(deem_config, parallel_for, 40, void (*)(void *, deem_task, void *, size_t));
PIN_FIELD(deem_config, log, 48, void (*)(void *, const char *));
PIN_FIELD(deem_config, read_file, 56, const void *(*)(void *, const char *, size_t *));
PIN_FIELD(deem_config, resolve, 64,
          void (*)(void *, deem_reasoner *, deem_name_kind, const char *));
PIN_FIELD(deem_config, name_context, 72, const char *(*)(void *, const char *, uint64_t));
PIN_FIELD(deem_config, end_order, 80, void (*)(const deem_call *, deem_reason));
PIN_FIELD(deem_config, end_agent, 88, void (*)(const deem_call *));
PIN_FIELD(deem_config, flags, 96, uint64_t);
PIN_FIELD(deem_config, name_agent, 104, const char *(*)(void *, deem_agent, void *));
HAS_NO_TAIL(deem_config, name_agent);
PIN_SIZE(deem_config, 112);

PIN_FIELD(deem_arrival, agent, 0, deem_agent);
PIN_FIELD(deem_arrival, agent_user, 8, void *);
PIN_FIELD(deem_arrival, board, 16, const deem_blackboard *);
PIN_FIELD(deem_arrival, parameters, 24, const deem_blackboard *);
PIN_FIELD(deem_arrival, blueprint, 32, const char *);
PIN_FIELD(deem_arrival, context_id, 40, uint64_t);
PIN_SIZE(deem_arrival, 48);

PIN_FIELD(deem_binding, size, 0, size_t);
PIN_FIELD(deem_binding, user, 8, void *);
PIN_FIELD(deem_binding, scope, 16, deem_snapshot_scope);
PIN_FIELD(deem_binding, bind_user, 24, void *(*)(void *, const deem_arrival *));
PIN_FIELD(deem_binding, bind_parent, 32, const deem_blackboard *(*)(void *, const deem_arrival *));
HAS_NO_TAIL(deem_binding, bind_parent);
PIN_SIZE(deem_binding, 40);

PIN_FIELD(deem_trace, size, 0, size_t);
PIN_FIELD(deem_trace, user, 8, void *);
PIN_FIELD(deem_trace, full, 16, bool);
PIN_FIELD(deem_trace, flips, 17, bool);
PIN_FIELD(deem_trace, path, 24, const char *);
PIN_FIELD(deem_trace, write, 32, deem_writer);
PIN_FIELD(deem_trace, filter, 40, bool (*)(void *, deem_agent, void *));
PIN_FIELD(deem_trace, on_decision, 48, void (*)(void *, const deem_ranking *));
PIN_FIELD(deem_trace, on_act, 56, void (*)(void *, deem_agent, const deem_activity *, deem_status));
PIN_FIELD(deem_trace, on_end, 64, void (*)(void *, deem_agent, const deem_activity *, deem_reason));
PIN_FIELD(deem_trace, on_check, 72, void (*)(void *, deem_agent, const char *, float, bool));
PIN_FIELD(deem_trace, on_inner_decision, 80, void (*)(void *, const deem_ranking *));
PIN_FIELD(deem_trace, on_inner_start, 88, void (*)(void *, deem_agent, const deem_activity *));
PIN_FIELD(deem_trace, on_inner_end, 96,
          void (*)(void *, deem_agent, const deem_activity *, deem_reason));
PIN_FIELD(deem_trace, one_in, 104, size_t);
HAS_NO_TAIL(deem_trace, one_in);
PIN_SIZE(deem_trace, 112);

PIN_FIELD(deem_replay, tick, 0, uint64_t);
PIN_FIELD(deem_replay, agent, 8, deem_agent);
PIN_FIELD(deem_replay, was, 16, const char *);
PIN_FIELD(deem_replay, now, 24, const char *);
PIN_FIELD(deem_replay, ranking, 32, const deem_ranking *);
PIN_FIELD(deem_replay, unrecorded_count, 40, size_t);
PIN_FIELD(deem_replay, unrecorded, 48, const char *const *);
PIN_FIELD(deem_replay, changed, 56, bool);
PIN_FIELD(deem_replay, query, 57, bool);
PIN_FIELD(deem_replay, inner, 58, bool);
PIN_SIZE(deem_replay, 64);

PIN_CALLBACK(deem_path_visitor, void (*)(void *, const char *const *, size_t));
PIN_CALLBACK(deem_writer, void (*)(void *, const char *, size_t));
PIN_CALLBACK(deem_task, void (*)(void *, size_t));

PIN_FUNCTION(deem_agent_create, deem_agent (*)(deem_reasoner *, const char *, void *));
PIN_FUNCTION(deem_agent_destroy, deem_result (*)(deem_reasoner *, deem_agent));
PIN_FUNCTION(deem_agent_next, bool (*)(const deem_reasoner *, size_t *, deem_agent *));
PIN_FUNCTION(deem_agent_user, void *(*)(const deem_reasoner *, deem_agent));
PIN_FUNCTION(deem_agent_exists, bool (*)(const deem_reasoner *, deem_agent));
PIN_FUNCTION(deem_agent_blackboard, deem_blackboard *(*)(deem_reasoner *, deem_agent));
PIN_FUNCTION(deem_agent_set_profile, deem_result (*)(deem_reasoner *, deem_agent, const char *));
PIN_FUNCTION(deem_agent_set_seed, deem_result (*)(deem_reasoner *, deem_agent, uint64_t));
PIN_FUNCTION(deem_agent_wake, deem_result (*)(deem_reasoner *, deem_agent));
PIN_FUNCTION(deem_agent_clear_cooldowns, deem_result (*)(deem_reasoner *, deem_agent));
PIN_FUNCTION(deem_agent_interrupt, deem_result (*)(deem_reasoner *, deem_agent));
PIN_FUNCTION(deem_agent_order, deem_result (*)(deem_reasoner *, deem_agent, deem_behavior, uint64_t,
                                               const deem_blackboard *));
PIN_FUNCTION(deem_agent_activity, deem_result (*)(deem_reasoner *, deem_agent, deem_activity *));
PIN_FUNCTION(deem_agent_visit_paths,
             deem_result (*)(deem_reasoner *, deem_agent, deem_path_visitor, void *));
PIN_FUNCTION(deem_version, const char *(*)(void));
PIN_FUNCTION(deem_result_text, const char *(*)(deem_result));
PIN_FUNCTION(deem_add_action, deem_result (*)(deem_reasoner *, const deem_action *));
PIN_FUNCTION(deem_add_instant, deem_result (*)(deem_reasoner *, const deem_instant *));
PIN_FUNCTION(deem_behavior_find, deem_behavior (*)(deem_reasoner *, const char *));
PIN_FUNCTION(deem_key_of, deem_key (*)(const char *));
PIN_FUNCTION(deem_blackboard_create, deem_blackboard *(*)(const deem_allocator *));
PIN_FUNCTION(deem_blackboard_destroy, void (*)(deem_blackboard *));
PIN_FUNCTION(deem_blackboard_set_parent,
             deem_result (*)(deem_blackboard *, const deem_blackboard *));
PIN_FUNCTION(deem_blackboard_set_bool, deem_result (*)(deem_blackboard *, deem_key, bool));
PIN_FUNCTION(deem_blackboard_set_int, deem_result (*)(deem_blackboard *, deem_key, int64_t));
PIN_FUNCTION(deem_blackboard_set_float, deem_result (*)(deem_blackboard *, deem_key, float));
PIN_FUNCTION(deem_blackboard_set_id, deem_result (*)(deem_blackboard *, deem_key, uint64_t));
PIN_FUNCTION(deem_blackboard_set_vec3,
             deem_result (*)(deem_blackboard *, deem_key, const deem_vec3 *));
PIN_FUNCTION(deem_blackboard_set_string,
             deem_result (*)(deem_blackboard *, deem_key, const char *));
PIN_FUNCTION(deem_blackboard_set_bytes,
             deem_result (*)(deem_blackboard *, deem_key, const void *, size_t));
PIN_FUNCTION(deem_blackboard_set_pointer, deem_result (*)(deem_blackboard *, deem_key, void *));
PIN_FUNCTION(deem_blackboard_get_bool, deem_result (*)(const deem_blackboard *, deem_key, bool *));
PIN_FUNCTION(deem_blackboard_get_int,
             deem_result (*)(const deem_blackboard *, deem_key, int64_t *));
PIN_FUNCTION(deem_blackboard_get_float,
             deem_result (*)(const deem_blackboard *, deem_key, float *));
PIN_FUNCTION(deem_blackboard_get_id,
             deem_result (*)(const deem_blackboard *, deem_key, uint64_t *));
PIN_FUNCTION(deem_blackboard_get_vec3,
             deem_result (*)(const deem_blackboard *, deem_key, deem_vec3 *));
PIN_FUNCTION(deem_blackboard_get_string,
             deem_result (*)(const deem_blackboard *, deem_key, const char **));
PIN_FUNCTION(deem_blackboard_get_bytes,
             deem_result (*)(const deem_blackboard *, deem_key, const void **, size_t *));
PIN_FUNCTION(deem_blackboard_get_pointer,
             deem_result (*)(const deem_blackboard *, deem_key, void **));
PIN_FUNCTION(deem_blackboard_type, deem_type (*)(const deem_blackboard *, deem_key));
PIN_FUNCTION(deem_blackboard_erase, deem_result (*)(deem_blackboard *, deem_key));
PIN_FUNCTION(deem_blackboard_clear, deem_result (*)(deem_blackboard *));
PIN_FUNCTION(deem_blackboard_copy, deem_result (*)(deem_blackboard *, const deem_blackboard *));
PIN_FUNCTION(deem_blackboard_next, bool (*)(const deem_blackboard *, size_t *, deem_key *));
PIN_FUNCTION(deem_add_blueprint, deem_result (*)(deem_reasoner *, const deem_blueprint *));
PIN_FUNCTION(deem_contexts_add, deem_context *(*)(deem_contexts *, uint64_t));
PIN_FUNCTION(deem_contexts_add_row,
             deem_context *(*)(deem_contexts *, uint64_t, const deem_key *, const float *, size_t));
PIN_FUNCTION(deem_contexts_add_many, void (*)(deem_contexts *, const uint64_t *, size_t, size_t));
PIN_FUNCTION(deem_contexts_set_column,
             void (*)(deem_contexts *, deem_key, deem_type, const void *, size_t, size_t));
PIN_FUNCTION(deem_context_set_bool, void (*)(deem_context *, deem_key, bool));
PIN_FUNCTION(deem_context_set_int, void (*)(deem_context *, deem_key, int64_t));
PIN_FUNCTION(deem_context_set_float, void (*)(deem_context *, deem_key, float));
PIN_FUNCTION(deem_context_set_id, void (*)(deem_context *, deem_key, uint64_t));
PIN_FUNCTION(deem_context_set_vec3, void (*)(deem_context *, deem_key, const deem_vec3 *));
PIN_FUNCTION(deem_context_set_string, void (*)(deem_context *, deem_key, const char *));
PIN_FUNCTION(deem_context_set_bytes, void (*)(deem_context *, deem_key, const void *, size_t));
PIN_FUNCTION(deem_context_set_pointer, void (*)(deem_context *, deem_key, void *));
PIN_FUNCTION(deem_instance_parameters, deem_blackboard *(*)(deem_instance *));
PIN_FUNCTION(deem_instance_set_behavior, deem_result (*)(deem_instance *, deem_behavior));
PIN_FUNCTION(deem_call_get_bool, deem_result (*)(const deem_call *, deem_key, bool *));
PIN_FUNCTION(deem_call_get_int, deem_result (*)(const deem_call *, deem_key, int64_t *));
PIN_FUNCTION(deem_call_get_float, deem_result (*)(const deem_call *, deem_key, float *));
PIN_FUNCTION(deem_call_get_id, deem_result (*)(const deem_call *, deem_key, uint64_t *));
PIN_FUNCTION(deem_call_get_vec3, deem_result (*)(const deem_call *, deem_key, deem_vec3 *));
PIN_FUNCTION(deem_call_get_string, deem_result (*)(const deem_call *, deem_key, const char **));
PIN_FUNCTION(deem_call_get_bytes,
             deem_result (*)(const deem_call *, deem_key, const void **, size_t *));
PIN_FUNCTION(deem_call_get_pointer, deem_result (*)(const deem_call *, deem_key, void **));
PIN_FUNCTION(deem_call_type, deem_type (*)(const deem_call *, deem_key));
PIN_FUNCTION(deem_call_keys, size_t (*)(const deem_call *, deem_key *, size_t));
PIN_FUNCTION(deem_call_option, const char *(*)(const deem_call *));
PIN_FUNCTION(deem_call_fail, void (*)(const deem_call *, const char *));
PIN_FUNCTION(deem_call_outer, const deem_call *(*)(const deem_call *));
PIN_FUNCTION(deem_call_random, deem_result (*)(const deem_call *, double *));
PIN_FUNCTION(deem_call_parameters, deem_blackboard *(*)(const deem_call *));
PIN_FUNCTION(deem_add_input, deem_result (*)(deem_reasoner *, const deem_input *));
PIN_FUNCTION(deem_input_missing, float (*)(void));
PIN_FUNCTION(deem_column_call, const deem_call *(*)(const deem_column *, size_t));
PIN_FUNCTION(deem_load_file, deem_result (*)(deem_reasoner *, const char *));
PIN_FUNCTION(deem_load_memory,
             deem_result (*)(deem_reasoner *, const char *, const void *, size_t));
PIN_FUNCTION(deem_load_source, deem_result (*)(deem_reasoner *, deem_source *));
PIN_FUNCTION(deem_load_sources, deem_result (*)(deem_reasoner *, deem_source *const *, size_t));
PIN_FUNCTION(deem_source_from_file, deem_source *(*)(deem_reasoner *, const char *));
PIN_FUNCTION(deem_source_from_memory,
             deem_source *(*)(deem_reasoner *, const char *, const void *, size_t));
PIN_FUNCTION(deem_load_changes, deem_result (*)(deem_reasoner *, bool *));
PIN_FUNCTION(deem_fault_at, const deem_fault *(*)(const deem_reasoner *, size_t));
PIN_FUNCTION(deem_model_hash, uint64_t (*)(const deem_reasoner *));
PIN_FUNCTION(deem_model_check, deem_result (*)(deem_reasoner *));
PIN_FUNCTION(deem_model_describe, deem_result (*)(deem_reasoner *, deem_writer, void *));
PIN_FUNCTION(deem_curve_evaluate,
             deem_result (*)(deem_reasoner *, const char *, const float *, float *, size_t));
PIN_FUNCTION(deem_query,
             const deem_ranking *(*)(deem_reasoner *, deem_agent, const char *, size_t));
PIN_FUNCTION(deem_explain,
             const deem_ranking *(*)(deem_reasoner *, deem_agent, const char *, bool));
PIN_FUNCTION(deem_ranking_write,
             deem_result (*)(const deem_ranking *, size_t, deem_writer, void *));
PIN_FUNCTION(deem_verdict_text, const char *(*)(deem_verdict));
PIN_FUNCTION(deem_reasoner_create, deem_reasoner *(*)(const deem_config *));
PIN_FUNCTION(deem_reasoner_destroy, deem_result (*)(deem_reasoner *));
PIN_FUNCTION(deem_error_code, deem_result (*)(const deem_reasoner *));
PIN_FUNCTION(deem_error_text, const char *(*)(const deem_reasoner *));
PIN_FUNCTION(deem_key_name, const char *(*)(const deem_reasoner *, deem_key));
PIN_FUNCTION(deem_key_declare, deem_result (*)(deem_reasoner *, const char *));
PIN_FUNCTION(deem_tick, deem_result (*)(deem_reasoner *, double));
PIN_FUNCTION(deem_tick_agents,
             deem_result (*)(deem_reasoner *, const deem_agent *, size_t, double));
PIN_FUNCTION(deem_think, deem_result (*)(deem_reasoner *, double));
PIN_FUNCTION(deem_think_agents,
             deem_result (*)(deem_reasoner *, const deem_agent *, size_t, double));
PIN_FUNCTION(deem_act, deem_result (*)(deem_reasoner *));
PIN_FUNCTION(deem_reasoner_set_budget, deem_result (*)(deem_reasoner *, size_t));
PIN_FUNCTION(deem_reasoner_save,
             deem_result (*)(deem_reasoner *, deem_snapshot_scope, void *, size_t, size_t *));
PIN_FUNCTION(deem_agent_save, deem_result (*)(deem_reasoner *, deem_agent, deem_snapshot_scope,
                                              void *, size_t, size_t *));
PIN_FUNCTION(deem_reasoner_restore,
             deem_result (*)(deem_reasoner *, const void *, size_t, const deem_binding *));
PIN_FUNCTION(deem_agent_restore,
             deem_agent (*)(deem_reasoner *, const void *, size_t, const deem_binding *));
PIN_FUNCTION(deem_arrival_fail, void (*)(const deem_arrival *, const char *));
PIN_FUNCTION(deem_agent_discard, deem_result (*)(deem_reasoner *, deem_agent));
PIN_FUNCTION(deem_reasoner_hash, deem_result (*)(deem_reasoner *, uint64_t *));
PIN_FUNCTION(deem_agent_hash, deem_result (*)(deem_reasoner *, deem_agent, uint64_t *));
PIN_FUNCTION(deem_source_create, deem_source *(*)(deem_reasoner *, const char *));
PIN_FUNCTION(deem_source_destroy, void (*)(deem_source *));
PIN_FUNCTION(deem_source_begin, void (*)(deem_source *, deem_element, const char *));
PIN_FUNCTION(deem_source_end, void (*)(deem_source *));
PIN_FUNCTION(deem_source_add, void (*)(deem_source *, deem_element, const char *));
PIN_FUNCTION(deem_source_set_bool, void (*)(deem_source *, const char *, bool));
PIN_FUNCTION(deem_source_set_number, void (*)(deem_source *, const char *, double));
PIN_FUNCTION(deem_source_set_numbers,
             void (*)(deem_source *, const char *, const double *, size_t));
PIN_FUNCTION(deem_source_set_string, void (*)(deem_source *, const char *, const char *));
PIN_FUNCTION(deem_source_locate, void (*)(deem_source *, const char *, uint32_t, uint32_t));
PIN_FUNCTION(deem_trace_start, deem_result (*)(deem_reasoner *, const deem_trace *));
PIN_FUNCTION(deem_trace_stop, deem_result (*)(deem_reasoner *));
PIN_FUNCTION(deem_trace_mark,
             deem_result (*)(deem_reasoner *, deem_agent, const char *, const char *));
PIN_FUNCTION(deem_trace_replay,
             deem_result (*)(deem_reasoner *, const char *, size_t, const deem_replay **));
