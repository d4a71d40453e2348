#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Deem.Interop
{
    /// <summary>
    /// Surrounds every use of a reasoner's C side. It refuses a disposed reasoner and a second thread, and raises
    /// what the callbacks threw once C is off the stack.
    /// </summary>
    internal readonly unsafe ref struct Entry
    {
        [ThreadStatic]
        private static Reasoner? _current;

        public readonly Reasoner Reasoner;

        /// <summary>No callback of this reasoner is running.</summary>
        public readonly bool IsOutermost;
        private readonly Reasoner? _outerReasoner;
        private readonly ExceptionDispatchInfo? _outerThrown;
        private readonly Loan _outerLoan;

        public Entry(Reasoner reasoner, bool mayBeDisposed = false)
        {
            Reasoner = reasoner;
            _outerReasoner = _current;
            IsOutermost = _outerReasoner != reasoner && TakeForThisThread(reasoner);
            _current = reasoner;
            _outerLoan = reasoner.Loan;
            _outerThrown = reasoner.Thrown;
            reasoner.Thrown = null;
            if (reasoner.Handle == null && !mayBeDisposed)
            {
                Dispose();
                throw new ObjectDisposedException(nameof(Reasoner));
            }
        }

        /// <summary>The reasoner that this thread is inside, and so the one whose callback is running.</summary>
        public static Reasoner? Current => _current;

        public void* Handle => Reasoner.Handle;

        public void Check(ErrorCode result)
        {
            RaiseThrown();
            if (result != ErrorCode.None)
            {
                throw Failure(result);
            }
        }

        /// <summary>Checks a function that tells of failure by returning nothing.</summary>
        public void Check(bool succeeded) => Check(succeeded ? ErrorCode.None : Native.deem_error_code(Handle));

        public DeemException Failure(ErrorCode code) =>
            new DeemException(code, Utf8.Decode(Native.deem_error_text(Handle)));

        public void RaiseThrown()
        {
            ExceptionDispatchInfo? thrown = Reasoner.Thrown;
            if (thrown != null)
            {
                Reasoner.Thrown = null;
                thrown.Throw();
            }
        }

        public void Dispose()
        {
            Reasoner.Loan = _outerLoan;
            Reasoner.Thrown = _outerThrown;
            _current = _outerReasoner;
            if (IsOutermost)
            {
                Volatile.Write(ref Reasoner.OwnerThread, 0);
            }
        }

        // False if this thread has it already, further up the stack, with another reasoner in between.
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
