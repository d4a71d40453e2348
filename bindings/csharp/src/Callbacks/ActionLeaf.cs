#nullable enable
using System;
using Deem.Interop;

namespace Deem.Callbacks
{
    /// <summary>An action that is written as a start, an update and a finish, and the thunks that call them.</summary>
    internal abstract unsafe class ActionLeaf
    {
        private static readonly IntPtr StartAddress = Thunk.Address<NoticeThunk>(OnStart);
        private static readonly IntPtr UpdateAddress = Thunk.Address<UpdateThunk>(OnUpdate);
        private static readonly IntPtr FinishAddress = Thunk.Address<EndThunk>(OnFinish);

        private readonly deem_action _native;

        // A start cannot fail in C. Its update comes next, unless the agent is gone, and fails in its place.
        private bool _nextUpdateFails;

        protected ActionLeaf(Delegate? start, Delegate? finish, int stateSize) => _native = new deem_action
        {
            size = (nuint)sizeof(deem_action),
            update = UpdateAddress,
            start = Thunk.For(start, StartAddress),
            finish = Thunk.For(finish, FinishAddress),
            state_size = (nuint)stateSize,
        };

        public deem_action ToNative(byte* name, int number)
        {
            deem_action named = _native;
            named.name = name;
            named.user = (nuint)number;
            return named;
        }

        protected abstract void Start(Call call, void* state);

        protected abstract Status Update(Call call, void* state);

        protected abstract void Finish(Call call, void* state, Reason reason);

        [MonoPInvokeCallback(typeof(NoticeThunk))]
        private static void OnStart(deem_call* call)
        {
            Reasoner reasoner = Entry.Current!;
            ActionLeaf action = reasoner.Actions[(int)call->user];
            try
            {
                action.Start(reasoner.Lend(call, onlyReads: false), call->state);
            }
            catch (Exception exception)
            {
                reasoner.Keep(exception);
                action._nextUpdateFails = Native.deem_agent_exists(reasoner.Handle, call->agent) != 0;
            }
        }

        [MonoPInvokeCallback(typeof(UpdateThunk))]
        private static Status OnUpdate(deem_call* call)
        {
            Reasoner reasoner = Entry.Current!;
            ActionLeaf action = reasoner.Actions[(int)call->user];
            if (action._nextUpdateFails)
            {
                action._nextUpdateFails = false;
                return Status.Failure;
            }
            try
            {
                return action.Update(reasoner.Lend(call, onlyReads: false), call->state);
            }
            catch (Exception exception)
            {
                reasoner.Keep(exception);
                return Status.Failure;
            }
        }

        [MonoPInvokeCallback(typeof(EndThunk))]
        private static void OnFinish(deem_call* call, Reason reason)
        {
            Reasoner? reasoner = Entry.Current;
            try
            {
                reasoner?.Actions[(int)call->user].Finish(reasoner.Lend(call, onlyReads: false), call->state, reason);
            }
            catch (Exception exception)
            {
                reasoner!.Keep(exception);
            }
        }
    }

    internal sealed unsafe class StatelessAction : ActionLeaf
    {
        private readonly Func<Call, Status> _update;
        private readonly Action<Call>? _start;
        private readonly Action<Call, Reason>? _finish;

        public StatelessAction(Func<Call, Status> update, Action<Call>? start, Action<Call, Reason>? finish)
            : base(start, finish, 0) => (_update, _start, _finish) = (update, start, finish);

        protected override void Start(Call call, void* state) => _start!(call);

        protected override Status Update(Call call, void* state) => _update(call);

        protected override void Finish(Call call, void* state, Reason reason) => _finish!(call, reason);
    }

    internal sealed unsafe class StatefulAction<TState> : ActionLeaf where TState : unmanaged
    {
        private readonly ActionUpdate<TState> _update;
        private readonly ActionStart<TState>? _start;
        private readonly ActionFinish<TState>? _finish;

        public StatefulAction(ActionUpdate<TState> update, ActionStart<TState>? start, ActionFinish<TState>? finish)
            : base(start, finish, sizeof(TState)) => (_update, _start, _finish) = (update, start, finish);

        protected override void Start(Call call, void* state) => _start!(call, ref *(TState*)state);

        protected override Status Update(Call call, void* state) => _update(call, ref *(TState*)state);

        protected override void Finish(Call call, void* state, Reason reason) =>
            _finish!(call, ref *(TState*)state, reason);
    }
}
