#nullable enable
using System;

namespace Deem
{
    /// <summary>The settings and hooks of a reasoner, which copies them as it is made.</summary>
    public sealed class ReasonerOptions
    {
        /// <summary>The number from which each agent's random stream is derived.</summary>
        public ulong Seed { get; set; }

        /// <summary>Makes <see cref="Reasoner.SetBudget"/> also cap the decisions that are made again in act.</summary>
        public bool StrictBudget { get; set; }

        /// <summary>
        /// Hears of trouble that no exception can carry, such as an input that is missing. At first it writes to
        /// Unity's console, or elsewhere to standard error. It only reads.
        /// </summary>
#if UNITY_5_3_OR_NEWER
        public Action<string>? Log { get; set; } = message => UnityEngine.Debug.LogWarning($"deem: {message}");
#else
        public Action<string>? Log { get; set; } = message => Console.Error.WriteLine($"deem: {message}");
#endif

        /// <summary>
        /// Replaces the file system, for packed assets, includes and reloading too. It is given a path, and returns
        /// the file's bytes, or null if there is no such file.
        /// </summary>
        public Func<string, byte[]?>? ReadFile { get; set; }

        /// <summary>Is asked during a load for each name that is not registered, and may register it then.</summary>
        public Action<Reasoner, NameKind, string>? Resolve { get; set; }

        /// <summary>
        /// Names a context in explanations and traces. It is given the blueprint's name and the context's id, and
        /// may return null to have the id shown. It only reads.
        /// </summary>
        public Func<string, ulong, string?>? NameContext { get; set; }

        /// <summary>Names an agent in traces, or returns null to have its id shown. It only reads.</summary>
        public Func<Agent, string?>? NameAgent { get; set; }

        /// <summary>Is called exactly once for each order, after its leaves have finished.</summary>
        public Action<Call, Reason>? EndOrder { get; set; }

        /// <summary>The last callback for a destroyed agent.</summary>
        public Action<Call>? EndAgent { get; set; }

        internal ReasonerOptions Copy() => (ReasonerOptions)MemberwiseClone();
    }
}
