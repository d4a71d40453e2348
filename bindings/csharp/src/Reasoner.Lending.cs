#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using Deem.Callbacks;
using Deem.Interop;

namespace Deem
{
    // What the thunks and the handles use of a reasoner. Only the thread that holds a Guard may change any of it.
    public sealed unsafe partial class Reasoner
    {
        internal void* Handle;
        internal ContextWriter* ContextWriter;
        internal int OwnerThread;
        internal Loan Loan;
        internal Restoring Restoring;

        /// <summary>The first exception of a callback within the innermost entry.</summary>
        internal ExceptionDispatchInfo? Thrown;

        internal readonly Hooks Hooks;
        internal readonly Names Names = new Names();
        internal readonly SharedBoards SharedBoards = new SharedBoards();
        internal readonly Table<AgentRecord> Records = new Table<AgentRecord>();
        internal readonly Table<Coroutine?> Coroutines = new Table<Coroutine?>();
        internal readonly Table<TraceOptions?> Traces = new Table<TraceOptions?>();

        // The game's callbacks. C has an index in one of these as the user pointer of each.
        internal readonly List<Blueprint> Blueprints = new List<Blueprint>();
        internal readonly List<ActionLeaf> Actions = new List<ActionLeaf>();
        internal readonly List<Func<Call, IEnumerator<Step>>> Iterators = new List<Func<Call, IEnumerator<Step>>>();
        internal readonly List<Func<Call, bool>> Instants = new List<Func<Call, bool>>();
        internal readonly List<Func<Call, float>> RowReaders = new List<Func<Call, float>>();
        internal readonly List<ColumnReader> ColumnReaders = new List<ColumnReader>();

        // A stamp is never 0, and never comes again.
        private ulong _lastStamp;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal ulong NextStamp() => _lastStamp += Call.StampStep;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Call Lend(deem_call* call, bool onlyReads)
        {
            ulong stamp = NextStamp();
            Loan.Begin(stamp, call, onlyReads);
            return new Call(this, stamp);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Call LendRow(deem_column* column, int row)
        {
            ulong stamp = NextStamp();
            Loan.BeginRow(stamp, column, row);
            return new Call(this, stamp);
        }

        /// <summary>Ends the last loan, before a hook that gets no call and only reads.</summary>
        internal Reasoner LendNothing()
        {
            Loan = new Loan { OnlyReads = true };
            return this;
        }

        /// <summary>Keeps a callback's exception for the entry to raise.</summary>
        internal void Keep(Exception exception)
        {
            if (Thrown is null)
            {
                Thrown = ExceptionDispatchInfo.Capture(exception);
            }
            else
            {
                Hooks.LogUnraised(exception);
            }
        }

        /// <summary>Makes the call's agent skip the decision in hand, and keeps the exception, if any.</summary>
        internal void FailDecision(deem_call* call, Exception? exception)
        {
            if (exception != null)
            {
                Keep(exception);
            }
            Native.deem_call_fail(call, null);
        }
    }
}
