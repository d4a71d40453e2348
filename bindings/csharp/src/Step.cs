#nullable enable
using System;
using System.Collections.Generic;
using Deem.Interop;

namespace Deem
{
    /// <summary>What a coroutine yields. A coroutine succeeds by reaching its end, or by <c>yield break</c>.</summary>
    public readonly struct Step
    {
        private Step(double seconds, bool fails, IEnumerator<Step>? inner) =>
            (Seconds, Fails, Inner) = (seconds, fails, inner);

        /// <summary>Goes on in the next tick.</summary>
        public static Step Next => default;

        /// <summary>Ends the whole action as a failure, even from an iterator that another one runs.</summary>
        public static Step Fail => new Step(0, true, null);

        internal double Seconds { get; }

        internal bool Fails { get; }

        internal IEnumerator<Step>? Inner { get; }

        /// <summary>Goes on in the first later tick by which the action has been ticked for this long.</summary>
        public static Step Wait(double seconds) => double.IsNaN(seconds)
            ? throw new ArgumentOutOfRangeException(nameof(seconds), "The time to wait is NaN.")
            : new Step(seconds, false, null);

        /// <summary>Runs another iterator to its end and then goes on, with no tick lost before or after.</summary>
        public static Step Run(IEnumerator<Step> iterator) =>
            new Step(0, false, Require.NotNull(iterator, nameof(iterator)));
    }
}
