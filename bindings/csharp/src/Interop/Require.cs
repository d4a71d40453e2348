#nullable enable
using System;

namespace Deem.Interop
{
    internal static class Require
    {
        public static T NotNull<T>(T? value, string parameter) where T : class =>
            value ?? throw new ArgumentNullException(parameter);

        public static nuint Count(int count, string parameter) =>
            count >= 0 ? (nuint)count : throw new ArgumentOutOfRangeException(parameter, count, "It is negative.");

        /// <summary>Refuses a struct that deem did not hand out, such as a field that was never assigned.</summary>
        public static Reasoner Assigned(Reasoner? reasoner, string type) => reasoner ?? throw Unassigned(type);

        public static Exception Unassigned(string type) =>
            new InvalidOperationException($"This {type} was never assigned; it must come from a Reasoner.");

        public static Exception Kept(string what) => new InvalidOperationException(
            $"This {what} is good only while its callback runs, and on that thread; copy what you need out of it.");
    }
}
