#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Deem.Interop;

namespace Deem.Callbacks
{
    /// <summary>The delegates of one blueprint, and the thunks that call them.</summary>
    internal sealed unsafe class Blueprint
    {
        private static readonly IntPtr ProduceContextsAddress = Thunk.Address<ContextsThunk>(ProduceContexts);
        private static readonly IntPtr ProduceInstanceAddress = Thunk.Address<InstanceThunk>(ProduceInstance);
        private static readonly IntPtr IsLegalAddress = Thunk.Address<QuestionThunk>(IsLegal);
        private static readonly IntPtr IsInterruptibleAddress = Thunk.Address<QuestionThunk>(IsInterruptible);
        private static readonly IntPtr EndInstanceAddress = Thunk.Address<EndThunk>(EndInstance);

        private readonly ContextProducer? _produceContexts;
        private readonly Func<Call, Instance, bool>? _produceInstance;
        private readonly Func<Call, bool>? _isLegal, _isInterruptible;
        private readonly Action<Call, Reason>? _endInstance;

        public Blueprint(ContextProducer? produceContexts, Func<Call, Instance, bool>? produceInstance,
            Func<Call, bool>? isLegal, Func<Call, bool>? isInterruptible, Action<Call, Reason>? endInstance)
        {
            _produceContexts = produceContexts;
            _produceInstance = produceInstance;
            _isLegal = isLegal;
            _isInterruptible = isInterruptible;
            _endInstance = endInstance;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ContextsThunk(deem_call* call, void* contexts);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte InstanceThunk(deem_call* call, void* instance);

        /// <summary>Describes it as the one that will follow those that are registered.</summary>
        public deem_blueprint ToNative(byte* name, List<Blueprint> registered) => new deem_blueprint
        {
            size = (nuint)sizeof(deem_blueprint),
            name = name,
            user = (nuint)registered.Count + 1,
            producer_user = (nuint)(registered.FindIndex(each => Equals(each._produceContexts, _produceContexts)) + 1),
            produce_contexts = Thunk.For(_produceContexts, ProduceContextsAddress),
            produce_instance = Thunk.For(_produceInstance, ProduceInstanceAddress),
            is_legal = Thunk.For(_isLegal, IsLegalAddress),
            is_interruptible = Thunk.For(_isInterruptible, IsInterruptibleAddress),
            end_instance = Thunk.For(_endInstance, EndInstanceAddress),
        };

        // These count from 1, because a producer_user of 0 means that no earlier blueprint has the same producer.
        private static Blueprint Of(Reasoner reasoner, deem_call* call) => reasoner.Blueprints[(int)call->user - 1];

        [MonoPInvokeCallback(typeof(ContextsThunk))]
        private static void ProduceContexts(deem_call* call, void* contexts)
        {
            Reasoner reasoner = Entry.Current!;
            ContextWriter* writer = reasoner.ContextWriter;
            writer->Open(contexts);
            try
            {
                Of(reasoner, call)._produceContexts!(reasoner.Lend(call, onlyReads: true), new Contexts(writer));
                writer->Flush();
            }
            catch (Exception exception)
            {
                reasoner.FailDecision(call, exception);
            }
        }

        [MonoPInvokeCallback(typeof(InstanceThunk))]
        private static byte ProduceInstance(deem_call* call, void* instance)
        {
            Reasoner reasoner = Entry.Current!;
            try
            {
                Call lent = reasoner.Lend(call, onlyReads: false);
                reasoner.Loan.Subject = instance;
                return Of(reasoner, call)._produceInstance!(lent, new Instance(lent)) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                reasoner.Keep(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(QuestionThunk))]
        private static byte IsLegal(deem_call* call)
        {
            Reasoner reasoner = Entry.Current!;
            try
            {
                return Of(reasoner, call)._isLegal!(reasoner.Lend(call, onlyReads: true)) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                reasoner.FailDecision(call, exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(QuestionThunk))]
        private static byte IsInterruptible(deem_call* call)
        {
            Reasoner reasoner = Entry.Current!;
            try
            {
                return Of(reasoner, call)._isInterruptible!(reasoner.Lend(call, onlyReads: true)) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                reasoner.FailDecision(call, exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(EndThunk))]
        private static void EndInstance(deem_call* call, Reason reason)
        {
            Reasoner? reasoner = Entry.Current;
            try
            {
                if (reasoner != null)
                {
                    Of(reasoner, call)._endInstance!(reasoner.Lend(call, onlyReads: false), reason);
                }
            }
            catch (Exception exception)
            {
                reasoner!.Keep(exception);
            }
        }
    }
}
