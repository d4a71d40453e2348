#nullable enable
using System;
using System.Runtime.InteropServices;
using Deem.Interop;

namespace Deem.Callbacks
{
    /// <summary>The thunks of a trace. Their user pointer is the number of its options in a table.</summary>
    internal static unsafe class Tracing
    {
        private static readonly IntPtr WriteAddress = Thunk.Address<WriteThunk>(Write);
        private static readonly IntPtr FilterAddress = Thunk.Address<FilterThunk>(Filter);
        private static readonly IntPtr DecisionAddress = Thunk.Address<DecisionThunk>(OnDecision);
        private static readonly IntPtr InnerDecisionAddress = Thunk.Address<DecisionThunk>(OnInnerDecision);
        private static readonly IntPtr ActAddress = Thunk.Address<OutcomeThunk>(OnAct);
        private static readonly IntPtr EndAddress = Thunk.Address<OutcomeThunk>(OnEnd);
        private static readonly IntPtr InnerStartAddress = Thunk.Address<StartThunk>(OnInnerStart);
        private static readonly IntPtr InnerEndAddress = Thunk.Address<OutcomeThunk>(OnInnerEnd);
        private static readonly IntPtr CheckAddress = Thunk.Address<CheckThunk>(OnCheck);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte FilterThunk(nuint user, deem_agent agent, nuint agentUser);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void DecisionThunk(nuint user, deem_ranking* ranking);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void StartThunk(nuint user, deem_agent agent, deem_activity* activity);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void OutcomeThunk(nuint user, deem_agent agent, deem_activity* activity, int outcome);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void CheckThunk(nuint user, deem_agent agent, byte* input, float value, byte passed);

        // Takes no closure, so that a hook makes no garbage.
        private delegate void Hearing(TraceOptions trace, in News news);

        public static deem_trace ToNative(TraceOptions options, byte* path) => new deem_trace
        {
            size = (nuint)sizeof(deem_trace),
            full = options.Full ? (byte)1 : (byte)0,
            flips = options.Flips ? (byte)1 : (byte)0,
            one_in = Require.Count(options.OneIn, nameof(options)),
            path = path,
            write = Thunk.For(options.Writer, WriteAddress),
            filter = Thunk.For(options.Filter, FilterAddress),
            on_decision = Thunk.For(options.OnDecision, DecisionAddress),
            on_act = Thunk.For(options.OnAct, ActAddress),
            on_end = Thunk.For(options.OnEnd, EndAddress),
            on_check = Thunk.For(options.OnCheck, CheckAddress),
            on_inner_decision = Thunk.For(options.OnInnerDecision, InnerDecisionAddress),
            on_inner_start = Thunk.For(options.OnInnerStart, InnerStartAddress),
            on_inner_end = Thunk.For(options.OnInnerEnd, InnerEndAddress),
        };

        private static void Tell(nuint user, News news, Hearing hear)
        {
            Reasoner? reasoner = Entry.Current?.LendNothing();
            if (reasoner is null)
            {
                return;
            }
            try
            {
                news.Reasoner = reasoner;
                hear(reasoner.Traces[(int)user]!, news);
            }
            catch (Exception exception)
            {
                reasoner.Keep(exception);
            }
        }

        [MonoPInvokeCallback(typeof(WriteThunk))]
        private static void Write(nuint user, byte* text, nuint length) =>
            Tell(user, new News { Subject = text, Number = (int)length },
                (TraceOptions trace, in News news) =>
                    trace.Writer!.Write(Utf8.Decode((byte*)news.Subject, (nuint)news.Number)));

        [MonoPInvokeCallback(typeof(FilterThunk))]
        private static byte Filter(nuint user, deem_agent agent, nuint agentUser)
        {
            byte traced = 0;
            Tell(user, new News { AgentId = agent.id, Subject = &traced },
                (TraceOptions trace, in News news) =>
                    *(byte*)news.Subject = trace.Filter!(news.Agent) ? (byte)1 : (byte)0);
            return traced;
        }

        [MonoPInvokeCallback(typeof(DecisionThunk))]
        private static void OnDecision(nuint user, deem_ranking* ranking) =>
            Tell(user, new News { Subject = ranking },
                (TraceOptions trace, in News news) => trace.OnDecision!(news.Explanation));

        [MonoPInvokeCallback(typeof(DecisionThunk))]
        private static void OnInnerDecision(nuint user, deem_ranking* ranking) =>
            Tell(user, new News { Subject = ranking },
                (TraceOptions trace, in News news) => trace.OnInnerDecision!(news.Explanation));

        [MonoPInvokeCallback(typeof(OutcomeThunk))]
        private static void OnAct(nuint user, deem_agent agent, deem_activity* activity, int status) =>
            Tell(user, new News { AgentId = agent.id, Subject = activity, Number = status },
                (TraceOptions trace, in News news) => trace.OnAct!(news.Agent, news.Activity, (Status)news.Number));

        [MonoPInvokeCallback(typeof(OutcomeThunk))]
        private static void OnEnd(nuint user, deem_agent agent, deem_activity* activity, int reason) =>
            Tell(user, new News { AgentId = agent.id, Subject = activity, Number = reason },
                (TraceOptions trace, in News news) => trace.OnEnd!(news.Agent, news.Activity, (Reason)news.Number));

        [MonoPInvokeCallback(typeof(StartThunk))]
        private static void OnInnerStart(nuint user, deem_agent agent, deem_activity* activity) =>
            Tell(user, new News { AgentId = agent.id, Subject = activity },
                (TraceOptions trace, in News news) => trace.OnInnerStart!(news.Agent, news.Activity));

        [MonoPInvokeCallback(typeof(OutcomeThunk))]
        private static void OnInnerEnd(nuint user, deem_agent agent, deem_activity* activity, int reason) =>
            Tell(user, new News { AgentId = agent.id, Subject = activity, Number = reason },
                (TraceOptions trace, in News news) =>
                    trace.OnInnerEnd!(news.Agent, news.Activity, (Reason)news.Number));

        [MonoPInvokeCallback(typeof(CheckThunk))]
        private static void OnCheck(nuint user, deem_agent agent, byte* input, float value, byte passed) =>
            Tell(user, new News { AgentId = agent.id, Subject = input, Value = value, Number = passed },
                (TraceOptions trace, in News news) => trace.OnCheck!(
                    news.Agent, news.Reasoner.Names.Find((byte*)news.Subject)!, news.Value, news.Number != 0));

        /// <summary>The arguments of any hook, as C gave them.</summary>
        private struct News
        {
            public Reasoner Reasoner;
            public ulong AgentId;
            public void* Subject;
            public int Number;
            public float Value;

            public readonly Agent Agent => new Agent(Reasoner, AgentId);

            public readonly AgentActivity Activity => new AgentActivity(Reasoner.Names, (deem_activity*)Subject);

            public readonly Explanation Explanation => new Explanation(Reasoner, (deem_ranking*)Subject);
        }
    }
}
