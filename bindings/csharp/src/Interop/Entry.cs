#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Deem.Interop
{
    /// <summary>
    /// A <see cref="Guard"/> for C functions that may call back. It lets the thunks find the reasoner, keeps the loan
    /// of any callback that is running already, and raises what the callbacks threw once C is off the stack.
    /// </summary>
    internal readonly unsafe ref struct Entry
    {
        [ThreadStatic]
        private static Reasoner? _current;

        private readonly Guard _guard;
        private readonly Reasoner? _outerReasoner;
        private readonly ExceptionDispatchInfo? _outerThrown;
        private readonly Loan _outerLoan;

        public Entry(Reasoner reasoner, bool mayBeDisposed = false)
        {
            _guard = new Guard(reasoner, mayBeDisposed);
            _outerReasoner = _current;
            _current = reasoner;
            _outerLoan = reasoner.Loan;
            _outerThrown = reasoner.Thrown;
            reasoner.Thrown = null;
        }

        /// <summary>The reasoner that this thread is inside, and so the one whose callback is running.</summary>
        public static Reasoner? Current => _current;

        public Reasoner Reasoner => _guard.Reasoner;

        public bool IsOutermost => _guard.IsOutermost;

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

        public DeemException Failure(ErrorCode code, IReadOnlyList<Fault>? faults = null) =>
            new DeemException(code, Utf8.Decode(Native.deem_error_text(Handle)), faults);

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
            _guard.Dispose();
        }
    }
}
