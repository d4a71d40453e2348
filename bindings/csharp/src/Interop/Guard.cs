#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Deem.Interop
{
    /// <summary>
    /// Surrounds every use of a reasoner's C side, and refuses a disposed reasoner and a second thread. It is enough
    /// for a C function that calls nothing back; any other needs an <see cref="Entry"/>.
    /// </summary>
    internal readonly unsafe ref struct Guard
    {
        public readonly Reasoner Reasoner;

        /// <summary>This thread was not yet inside the reasoner, so none of its callbacks is running.</summary>
        public readonly bool IsOutermost;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Guard(Reasoner reasoner, bool mayBeDisposed = false)
        {
            Reasoner = reasoner;
            IsOutermost = Entry.Current != reasoner && TakeForThisThread(reasoner);
            if (reasoner.Handle == null && !mayBeDisposed)
            {
                Dispose();
                throw new ObjectDisposedException(nameof(Reasoner));
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Dispose()
        {
            if (IsOutermost)
            {
                Volatile.Write(ref Reasoner.OwnerThread, 0);
            }
        }

        // False if this thread has it already, further up the stack.
        private static bool TakeForThisThread(Reasoner reasoner)
        {
            int thread = Environment.CurrentManagedThreadId;
            int owner = Interlocked.CompareExchange(ref reasoner.OwnerThread, thread, 0);
            return owner == 0 || owner == thread
                ? owner == 0
                : throw new InvalidOperationException(
                    "Another thread is using this reasoner; use each reasoner from one thread at a time.");
        }
    }
}
