// The structs of deem's C headers, under their C names so that the tests can check each field's place.
// A C bool is a byte here, and a function pointer an IntPtr, which makes every struct blittable.
#nullable enable
#pragma warning disable CS0649 // deem writes these fields
using System;

namespace Deem.Interop
{
    // C passes these three as structs, which some platforms do not pass as they do a bare number.
    internal struct deem_agent
    {
        public ulong id;
    }

    internal struct deem_key
    {
        public ulong hash;
    }

    internal struct deem_behavior
    {
        public ulong id;
    }

    internal unsafe struct deem_config
    {
        public nuint size, user;
        public ulong seed;
        public void* allocator;
        public int instruction_set;
        public uint thread_count;
        public IntPtr parallel_for, log, read_file, resolve, name_context, end_order, end_agent;
        public ulong flags;
        public IntPtr name_agent;
    }

    internal unsafe struct deem_call
    {
        public void* reasoner;
        public nuint user, agent_user;
        public deem_agent agent;
        public ulong context_id;
        public double dt;
        public void* state;
        public byte resumed;
    }

    internal unsafe struct deem_blueprint
    {
        public nuint size;
        public byte* name;
        public nuint user;
        public IntPtr produce_contexts, produce_instance, is_legal, is_interruptible, end_instance;
        public nuint producer_user;
    }

    internal unsafe struct deem_action
    {
        public nuint size;
        public byte* name;
        public nuint user;
        public IntPtr update, start, finish;
        public nuint state_size;
        public IntPtr drop;
    }

    internal unsafe struct deem_instant
    {
        public nuint size;
        public byte* name;
        public nuint user;
        public IntPtr run;
    }

    internal unsafe struct deem_input
    {
        public nuint size;
        public byte* name;
        public nuint user;
        public byte costly, per_agent;
        public IntPtr read, read_column;
    }

    internal unsafe struct deem_column
    {
        public void* reasoner;
        public nuint user, count;
        public deem_agent* agents;
        public nuint* agent_users;
        public ulong* context_ids;
    }

    internal unsafe struct deem_activity
    {
        public nuint size;
        public byte running, ordered;
        public byte* profile, option, blueprint, behavior;
        public ulong context_id;
        public double seconds;
    }

    internal unsafe struct deem_fault
    {
        public byte* file;
        public uint line, column;
        public byte* message;
        public byte warning;
    }

    internal unsafe struct deem_reading
    {
        public ReadingKind kind;
        public uint depth;
        public byte* name, input, combine;
        public float raw, x, y, weight;
        public byte defaulted, skipped;
        public byte* formula, value;
    }

    internal unsafe struct deem_candidate
    {
        public byte* option, blueprint;
        public ulong context_id;
        public int rank;
        public float score;
        public byte running, eligible, has_target;
        public byte* label;
        public Verdict verdict;
        public byte* combine;
        public float combined, weight, bonus;
        public nuint reading_count;
        public deem_reading** readings;
    }

    internal unsafe struct deem_flip
    {
        public deem_candidate* candidate;
        public byte* input;
        public float value;
        public byte rising;
        public float limit;
        public deem_candidate* subject;
        public byte* text;
    }

    internal unsafe struct deem_ranking
    {
        public deem_agent agent;
        public byte* profile;
        public nuint count;
        public deem_candidate** candidates;
        public deem_candidate* winner;
        public byte held;
        public nuint flip_count;
        public deem_flip** flips;
    }

    internal unsafe struct deem_arrival
    {
        public deem_agent agent;
        public nuint agent_user;
        public void* board, parameters;
        public byte* blueprint;
        public ulong context_id;
    }

    internal struct deem_binding
    {
        public nuint size, user;
        public int scope;
        public IntPtr bind_user, bind_parent;
    }

    internal unsafe struct deem_trace
    {
        public nuint size, user;
        public byte full, flips;
        public byte* path;
        public IntPtr write, filter, on_decision, on_act, on_end, on_check;
        public IntPtr on_inner_decision, on_inner_start, on_inner_end;
        public nuint one_in;
    }
}
