#nullable enable
using System;
using System.Runtime.InteropServices;
using Deem.Interop;

namespace Deem.Callbacks
{
    /// <summary>
    /// A restore that is under way, and the thunks by which it asks for what belongs to the game. Each arriving agent
    /// gets a new record, so a restore that fails leaves the old records as they were.
    /// </summary>
    internal unsafe struct Restoring
    {
        private static readonly IntPtr BindUserAddress = Thunk.Address<BindThunk>(BindUser);
        private static readonly IntPtr BindParentAddress = Thunk.Address<BindThunk>(BindParent);

        public bool IsUnderWay;

        /// <summary>It replaces every agent, so a saved handle still names the same character.</summary>
        public bool IsWhole;
        public Func<Arrival, object?>? FindUser;
        public Func<Arrival, Blackboard?>? FindParent;

        /// <summary>The record that was made last, or 0.</summary>
        public int Record;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void* BindThunk(nuint user, deem_arrival* arrival);

        public static deem_binding Binding => new deem_binding
        {
            size = (nuint)sizeof(deem_binding),
            bind_user = BindUserAddress,
            bind_parent = BindParentAddress,
        };

        private static Arrival Lend(Reasoner reasoner, deem_arrival* arrival, object? user)
        {
            reasoner.Loan = new Loan { Stamp = reasoner.NextStamp(), OnlyReads = true, Subject = arrival->board };
            return new Arrival(arrival->agent.id, Blackboard.OfArrival(reasoner, reasoner.Loan.Stamp), user);
        }

        private static void* Fail(Reasoner reasoner, deem_arrival* arrival, Exception exception)
        {
            reasoner.Keep(exception);
            Native.deem_arrival_fail(arrival, null);
            return null;
        }

        private static AgentRecord Predecessor(Reasoner reasoner, deem_arrival* arrival) =>
            reasoner.Records[reasoner.Restoring.IsWhole ? reasoner.RecordOf(arrival->agent.id) : 0];

        [MonoPInvokeCallback(typeof(BindThunk))]
        private static void* BindUser(nuint user, deem_arrival* arrival)
        {
            Reasoner reasoner = Entry.Current!;
            ref Restoring restoring = ref reasoner.Restoring;
            object? found = Predecessor(reasoner, arrival).User;
            try
            {
                found = restoring.FindUser is null ? found : restoring.FindUser(Lend(reasoner, arrival, found));
            }
            catch (Exception exception)
            {
                return Fail(reasoner, arrival, exception);
            }
            restoring.Record = reasoner.Records.Add(restoring.IsWhole ? arrival->agent.id : 0, found);
            return (void*)restoring.Record;
        }

        [MonoPInvokeCallback(typeof(BindThunk))]
        private static void* BindParent(nuint user, deem_arrival* arrival)
        {
            Reasoner reasoner = Entry.Current!;
            if (arrival->parameters != null)
            {
                return null; // Only C can give an instance's parameters a parent.
            }
            try
            {
                int record = (int)arrival->agent_user;
                Func<Arrival, Blackboard?>? find = reasoner.Restoring.FindParent;
                Blackboard? parent = find is null
                    ? FormerParent(reasoner, arrival)
                    : find(Lend(reasoner, arrival, reasoner.Records[record].User));
                void* handle = Blackboard.Adopt(reasoner, parent, out ulong sharedParent);
                reasoner.Records[record].SharedParent = sharedParent;
                return handle;
            }
            catch (Exception exception)
            {
                return Fail(reasoner, arrival, exception);
            }
        }

        private static Blackboard FormerParent(Reasoner reasoner, deem_arrival* arrival)
        {
            ulong parent = Predecessor(reasoner, arrival).SharedParent;
            return parent != 0
                ? Blackboard.Shared(reasoner, parent)
                : throw new DeemException(ErrorCode.Argument,
                    $"Agent {arrival->agent.id} had a parent board that is not in the snapshot; pass findParent.");
        }
    }
}
