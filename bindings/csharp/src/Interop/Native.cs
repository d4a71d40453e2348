#nullable enable
using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.CallingConvention;

namespace Deem.Interop
{
    /// <summary>
    /// deem's C functions. Every type is blittable, so no call needs marshalling. Those that write contexts are short
    /// and call nothing back, so the collector need not be told of them.
    /// </summary>
    internal static unsafe class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        // On Windows, a library named deem.dll could not lie beside Deem.dll.
        private const string Library = "deem_native";
#endif

        // --- <deem/base.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* deem_version();

        // --- <deem/reasoner.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void* deem_reasoner_create(deem_config* config);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_reasoner_destroy(void* reasoner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_error_code(void* reasoner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* deem_error_text(void* reasoner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_key_declare(void* reasoner, byte* name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* deem_key_name(void* reasoner, deem_key key);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_tick(void* reasoner, double dt);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_tick_agents(void* reasoner, deem_agent* agents, nuint count, double dt);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_think(void* reasoner, double dt);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_think_agents(void* reasoner, deem_agent* agents, nuint count, double dt);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_act(void* reasoner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_reasoner_set_budget(void* reasoner, nuint decisions);

        // --- <deem/model.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_load_file(void* reasoner, byte* path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_load_memory(void* reasoner, byte* name, byte* text, nuint size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void* deem_source_from_file(void* reasoner, byte* path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void* deem_source_from_memory(void* reasoner, byte* name, byte* text, nuint size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_load_sources(void* reasoner, void** sources, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_load_changes(void* reasoner, byte* reloaded);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern deem_fault* deem_fault_at(void* reasoner, nuint index);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_model_check(void* reasoner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_model_describe(void* reasoner, IntPtr write, nuint user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong deem_model_hash(void* reasoner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_curve_evaluate(
            void* reasoner, byte* curve, float* x, float* y, nuint count);

        // --- <deem/source.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void deem_source_destroy(void* source);

        // --- <deem/agent.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern deem_agent deem_agent_create(void* reasoner, byte* profile, nuint user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_destroy(void* reasoner, deem_agent agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte deem_agent_exists(void* reasoner, deem_agent agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte deem_agent_next(void* reasoner, nuint* cursor, deem_agent* agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint deem_agent_user(void* reasoner, deem_agent agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void* deem_agent_blackboard(void* reasoner, deem_agent agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_set_profile(void* reasoner, deem_agent agent, byte* profile);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_set_seed(void* reasoner, deem_agent agent, ulong seed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_wake(void* reasoner, deem_agent agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_clear_cooldowns(void* reasoner, deem_agent agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_interrupt(void* reasoner, deem_agent agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_order(
            void* reasoner, deem_agent agent, deem_behavior behavior, ulong orderId, void* parameters);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_activity(void* reasoner, deem_agent agent, deem_activity* activity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_visit_paths(
            void* reasoner, deem_agent agent, IntPtr visit, nuint user);

        // --- <deem/blackboard.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void* deem_blackboard_create(void* allocator);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void deem_blackboard_destroy(void* board);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_set_parent(void* board, void* parent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_set_bool(void* board, deem_key key, byte value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_set_int(void* board, deem_key key, long value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_set_float(void* board, deem_key key, float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_set_id(void* board, deem_key key, ulong value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_set_vec3(void* board, deem_key key, Vec3* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_set_string(void* board, deem_key key, byte* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_set_bytes(void* board, deem_key key, byte* value, nuint size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_get_bool(void* board, deem_key key, byte* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_get_int(void* board, deem_key key, long* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_get_float(void* board, deem_key key, float* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_get_id(void* board, deem_key key, ulong* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_get_vec3(void* board, deem_key key, Vec3* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_get_string(void* board, deem_key key, byte** value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_get_bytes(void* board, deem_key key, byte** value, nuint* size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern BoardType deem_blackboard_type(void* board, deem_key key);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_erase(void* board, deem_key key);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_clear(void* board);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_blackboard_copy(void* to, void* from);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte deem_blackboard_next(void* board, nuint* cursor, deem_key* key);

        // --- <deem/call.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_call_get_bool(deem_call* call, deem_key key, byte* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_call_get_int(deem_call* call, deem_key key, long* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_call_get_float(deem_call* call, deem_key key, float* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_call_get_id(deem_call* call, deem_key key, ulong* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_call_get_vec3(deem_call* call, deem_key key, Vec3* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_call_get_string(deem_call* call, deem_key key, byte** value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_call_get_bytes(deem_call* call, deem_key key, byte** value, nuint* size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern BoardType deem_call_type(deem_call* call, deem_key key);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint deem_call_keys(deem_call* call, deem_key* keys, nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* deem_call_option(deem_call* call);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void* deem_call_parameters(deem_call* call);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern deem_call* deem_call_outer(deem_call* call);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_call_random(deem_call* call, double* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void deem_call_fail(deem_call* call, byte* message);

        // --- <deem/behavior.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_add_action(void* reasoner, deem_action* action);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_add_instant(void* reasoner, deem_instant* instant);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern deem_behavior deem_behavior_find(void* reasoner, byte* name);

        // --- <deem/blueprint.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_add_blueprint(void* reasoner, deem_blueprint* blueprint);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void* deem_contexts_add(void* contexts, ulong id);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void deem_contexts_add_many(void* contexts, ulong* ids, nuint stride, nuint count);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void deem_contexts_set_column(
            void* contexts, deem_key key, BoardType type, void* values, nuint stride, nuint count);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void deem_context_set_bool(void* context, deem_key key, byte value);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void deem_context_set_int(void* context, deem_key key, long value);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void deem_context_set_float(void* context, deem_key key, float value);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void deem_context_set_id(void* context, deem_key key, ulong value);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void deem_context_set_vec3(void* context, deem_key key, Vec3* value);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void deem_context_set_string(void* context, deem_key key, byte* value);

        [DllImport(Library, CallingConvention = Cdecl), SuppressGCTransition]
        public static extern void deem_context_set_bytes(void* context, deem_key key, byte* value, nuint size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_instance_set_behavior(void* instance, deem_behavior behavior);

        // --- <deem/input.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_add_input(void* reasoner, deem_input* input);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float deem_input_missing();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern deem_call* deem_column_call(deem_column* column, nuint row);

        // --- <deem/query.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern deem_ranking* deem_query(void* reasoner, deem_agent agent, byte* profile, nuint limit);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern deem_ranking* deem_explain(void* reasoner, deem_agent agent, byte* profile, byte flips);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_ranking_write(deem_ranking* ranking, nuint limit, IntPtr write, nuint user);

        // --- <deem/snapshot.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_reasoner_save(
            void* reasoner, int scope, byte* buffer, nuint capacity, nuint* size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_save(
            void* reasoner, deem_agent agent, int scope, byte* buffer, nuint capacity, nuint* size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void deem_arrival_fail(deem_arrival* arrival, byte* message);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_reasoner_restore(
            void* reasoner, byte* snapshot, nuint size, deem_binding* binding);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern deem_agent deem_agent_restore(
            void* reasoner, byte* snapshot, nuint size, deem_binding* binding);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_discard(void* reasoner, deem_agent agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_reasoner_hash(void* reasoner, ulong* hash);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_agent_hash(void* reasoner, deem_agent agent, ulong* hash);

        // --- <deem/trace.h> ---

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_trace_start(void* reasoner, deem_trace* trace);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_trace_stop(void* reasoner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode deem_trace_mark(void* reasoner, deem_agent agent, byte* want, byte* avoid);
    }
}
