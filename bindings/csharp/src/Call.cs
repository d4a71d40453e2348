#nullable enable
using System;
using System.Runtime.CompilerServices;
using Deem.Interop;

namespace Deem
{
    /// <summary>
    /// What a callback is about: an agent, and perhaps a candidate, an instance or an order. It is good while the
    /// callback runs, and a coroutine's is good in each of its steps and in its clean-up. At any other time its
    /// members throw <see cref="InvalidOperationException"/>.
    /// </summary>
    public readonly unsafe struct Call
    {
        /// <summary>
        /// Loans' stamps are this far apart. The outer call of a call has the next stamp, which keeps this struct
        /// small enough to be passed in registers.
        /// </summary>
        internal const ulong StampStep = 32;

        private readonly Reasoner? _reasoner;
        private readonly ulong _stamp;

        internal Call(Reasoner reasoner, ulong stamp)
        {
            _reasoner = reasoner;
            _stamp = stamp;
        }

        /// <summary>The reasoner that is calling.</summary>
        public Reasoner Reasoner
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => _reasoner != null && unchecked(_stamp - _reasoner.Loan.Stamp) < StampStep
                ? _reasoner
                : throw Require.Kept("call");
        }

        /// <summary>The agent that is deciding or acting.</summary>
        public Agent Agent => new Agent(Reasoner, _reasoner!.Loan.AgentId);

        /// <summary>The id of the candidate's or the instance's context, or of the order; 0 in a producer.</summary>
        public ulong ContextId
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => _reasoner != null && _reasoner.Loan.Stamp == _stamp ? _reasoner.Loan.ContextId : Copy().context_id;
        }

        /// <summary>The seconds of this tick; 0 outside a tick.</summary>
        public float DeltaTime => (float)DeltaTimeAsDouble;

        /// <summary>The seconds of this tick, exactly as they were given.</summary>
        public double DeltaTimeAsDouble => Copy().dt;

        /// <summary>In an action's start, whether it goes on after a suspension.</summary>
        public bool IsResumed => Copy().resumed != 0;

        /// <summary>The name of the instance's option; null for an order, or if there is no instance yet.</summary>
        public string? Option
        {
            get
            {
                using var guard = new Guard(Reasoner);
                return guard.Reasoner.Names.Find(Native.deem_call_option(Pointer));
            }
        }

        /// <summary>
        /// The parameters. A read looks in the leaf's <c>args</c>, in those of the nodes above it, in the context or
        /// the instance, and in the option's <c>args</c>. A write goes to the instance, for later leaves.
        /// </summary>
        public Blackboard Parameters => Blackboard.OfCall(Reasoner, _stamp);

        /// <summary>
        /// Under a <c>decide</c> node, the call of the enclosing instance; under <c>best()</c>, that of the candidate
        /// that asks; otherwise null.
        /// </summary>
        public Call? Outer
        {
            get
            {
                using var guard = new Guard(Reasoner);
                return Native.deem_call_outer(Pointer) == null ? null : new Call(guard.Reasoner, _stamp + 1);
            }
        }

        /// <summary>C's call. Only for use inside a guard.</summary>
        internal deem_call* Pointer
        {
            get
            {
                ref Loan loan = ref Reasoner.Loan;
                deem_call* call = loan.Call != null
                    ? loan.Call
                    : Native.deem_column_call((deem_column*)loan.Subject, (nuint)loan.Row);
                for (ulong stamp = loan.Stamp; stamp < _stamp; stamp++)
                {
                    call = Native.deem_call_outer(call);
                }
                return call != null ? call : throw Require.Kept("outer call");
            }
        }

        /// <summary>The object that the agent was created with.</summary>
        /// <exception cref="InvalidCastException">It is null, or of another type.</exception>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T GetUser<T>() where T : class => Agent.Cast<T>(Reasoner.Records[_reasoner!.Loan.AgentRecord].User);

        /// <summary>
        /// Draws evenly from 0 up to but not including 1, from the agent's own stream, which seeds and snapshots
        /// repeat. A callback that only reads may not draw.
        /// </summary>
        public double Random()
        {
            using var guard = new Guard(Reasoner);
            double value;
            ErrorCode result = Native.deem_call_random(Pointer, &value);
            return result == ErrorCode.None
                ? value
                : throw new DeemException(result, "A callback that only reads cannot draw a random number.");
        }

        private deem_call Copy()
        {
            using var guard = new Guard(Reasoner);
            return *Pointer;
        }
    }

    /// <summary>A winner that is about to run. It is good for as long as the <see cref="Call"/> beside it.</summary>
    public readonly struct Instance
    {
        private readonly Call _call;

        internal Instance(Call call) => _call = call;

        /// <summary>The parameters, which start as a copy of the context.</summary>
        public Blackboard Parameters => _call.Parameters;

        /// <summary>Runs this leaf or named tree in place of the option's behavior.</summary>
        public unsafe void SetBehavior(string behavior)
        {
            using var entry = new Entry(_call.Reasoner);
            void* instance = _call.Reasoner.Loan.Subject;
            entry.Check(Native.deem_instance_set_behavior(instance, Reasoner.FindBehavior(entry, behavior)));
        }
    }
}
