#nullable enable
using System;
using System.Collections.Generic;
using Deem.Interop;

namespace Deem.Callbacks
{
    /// <summary>
    /// One run of an iterator as an action, with those that it has called. The action's state in C is a ticket
    /// for the run. C tells of each such state's end exactly once, by `finish` or by `drop`.
    /// </summary>
    internal sealed unsafe class Coroutine
    {
        // Lets sixty ticks of 1/60f be a second, as they are for a `wait` node.
        private const double ForgivenShare = 1e-6;

        private static readonly IntPtr UpdateAddress = Thunk.Address<UpdateThunk>(OnUpdate);
        private static readonly IntPtr FinishAddress = Thunk.Address<EndThunk>(OnFinish);
        private static readonly IntPtr DropAddress = Thunk.Address<NoticeThunk>(OnDrop);

        private readonly List<IEnumerator<Step>> _innermostLast = new List<IEnumerator<Step>>();

        // The iterator keeps its Call, so every loan to it bears this one stamp.
        private ulong _stamp;
        private double _secondsLeft;

        public static deem_action ToNative(byte* name, int number) => new deem_action
        {
            size = (nuint)sizeof(deem_action),
            name = name,
            user = (nuint)number,
            update = UpdateAddress,
            finish = FinishAddress,
            drop = DropAddress,
            state_size = (nuint)sizeof(Ticket),
        };

        private static Coroutine? Find(Reasoner reasoner, deem_call* call)
        {
            Ticket ticket = *(Ticket*)call->state;
            Coroutine? run = reasoner.Coroutines.Contains(ticket.Number) ? reasoner.Coroutines[ticket.Number] : null;
            return run?._stamp == ticket.Stamp ? run : null;
        }

        private static Coroutine Start(Reasoner reasoner, deem_call* call)
        {
            int number = reasoner.Coroutines.Add();
            Coroutine run = reasoner.Coroutines[number] ??= new Coroutine();
            Call lent = reasoner.Lend(call, onlyReads: false);
            run._stamp = reasoner.Loan.Stamp;
            *(Ticket*)call->state = new Ticket { Number = number, Stamp = run._stamp };
            run._secondsLeft = 0;
            run._innermostLast.Add(reasoner.Iterators[(int)call->user](lent)
                ?? throw new InvalidOperationException("A coroutine's method returned null in place of an iterator."));
            return run;
        }

        [MonoPInvokeCallback(typeof(UpdateThunk))]
        private static Status OnUpdate(deem_call* call)
        {
            Reasoner reasoner = Entry.Current!;
            try
            {
                Coroutine run = Find(reasoner, call) ?? Start(reasoner, call);
                if (run._secondsLeft > 0 && (run._secondsLeft -= call->dt) > 0)
                {
                    return Status.Running;
                }
                reasoner.Loan.Begin(run._stamp, call, onlyReads: false);
                return run.Advance();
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
            if (reason != Reason.Suspended)
            {
                OnDrop(call);
            }
        }

        [MonoPInvokeCallback(typeof(NoticeThunk))]
        private static void OnDrop(deem_call* call)
        {
            Reasoner? reasoner = Entry.Current;
            Coroutine? run = reasoner is null ? null : Find(reasoner, call);
            if (run is null)
            {
                return;
            }
            reasoner!.Loan.Begin(run._stamp, call, onlyReads: Native.deem_call_parameters(call) == null);
            while (run._innermostLast.Count > 0)
            {
                try
                {
                    run.DisposeInnermost();
                }
                catch (Exception exception)
                {
                    reasoner.Keep(exception);
                }
            }
            reasoner.Coroutines.Remove(((Ticket*)call->state)->Number);
            new Span<byte>(call->state, sizeof(Ticket)).Clear();
        }

        private Status Advance()
        {
            while (_innermostLast.Count > 0)
            {
                IEnumerator<Step> iterator = _innermostLast[_innermostLast.Count - 1];
                if (!iterator.MoveNext())
                {
                    DisposeInnermost();
                    continue;
                }
                Step step = iterator.Current;
                if (step.Inner is null)
                {
                    _secondsLeft = step.Seconds * (1 - ForgivenShare);
                    return step.Fails ? Status.Failure : Status.Running;
                }
                _innermostLast.Add(step.Inner);
            }
            return Status.Success;
        }

        private void DisposeInnermost()
        {
            IEnumerator<Step> iterator = _innermostLast[_innermostLast.Count - 1];
            _innermostLast.RemoveAt(_innermostLast.Count - 1);
            iterator.Dispose();
        }

        // A snapshot from another program could hold any number here, so the stamp has to match too.
        private struct Ticket
        {
            public ulong Stamp;
            public int Number;
        }
    }
}
