using System;
using System.Collections.Generic;

namespace Deem.Tests
{
    internal static class Check
    {
        public static void That(bool holds, string what = "the condition")
        {
            if (!holds)
            {
                throw new CheckException($"Expected {what}.");
            }
        }

        public static void Equal<T>(T expected, T actual) =>
            That(Equals(expected, actual), $"<{expected}>, but got <{actual}>");

        public static void Listed<T>(string expected, IEnumerable<T> actual) =>
            Equal(expected, string.Join(", ", actual));

        public static void Contains(string part, string? text) =>
            That(text != null && text.Contains(part, StringComparison.Ordinal), $"<{part}> in <{text}>");

        public static T Throws<T>(Action action, string words = "") where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                Contains(words, exception.Message);
                return exception;
            }
            throw new CheckException($"Expected {typeof(T).Name} \"{words}\", but nothing was thrown.");
        }

        public static DeemException Refused(ErrorCode code, Action action, string words = "")
        {
            DeemException exception = Throws<DeemException>(action, words);
            Equal(code, exception.Code);
            return exception;
        }
    }

    internal sealed class CheckException : Exception
    {
        public CheckException(string message) : base(message)
        {
        }
    }

    /// <summary>What a test's callback throws on purpose.</summary>
    internal sealed class GameException : Exception
    {
        public GameException(string message = "on purpose") : base(message)
        {
        }
    }
}
