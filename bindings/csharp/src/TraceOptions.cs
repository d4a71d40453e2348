#nullable enable
using System;
using System.IO;

namespace Deem
{
    /// <summary>Where a trace goes, and who hears of it. They are copied as it starts. Every hook only reads.</summary>
    public sealed class TraceOptions
    {
        /// <summary>A file to create and record to, for the studio and the <c>deem</c> command.</summary>
        public string? Path { get; set; }

        /// <summary>Receives the same text, a whole line at a time. deem neither flushes nor closes it.</summary>
        public TextWriter? Writer { get; set; }

        /// <summary>
        /// Asks and records every input, costly ones too, as replay, fitting and the studio need. At first it is true.
        /// </summary>
        public bool Full { get; set; } = true;

        /// <summary>
        /// Above 1, the text has every decision that changes an agent's choice or gets a mark, but only about one in
        /// this many of the others. The hooks still hear all.
        /// </summary>
        public int OneIn { get; set; } = 1;

        /// <summary>Searches for <see cref="Explanation.Flips"/> for <see cref="OnDecision"/>, which is slow.</summary>
        public bool Flips { get; set; }

        /// <summary>Says whether to trace an agent. With no filter, all are traced.</summary>
        public Func<Agent, bool>? Filter { get; set; }

        /// <summary>Hears each decision of an agent.</summary>
        public Action<Explanation>? OnDecision { get; set; }

        /// <summary>Hears each tick of an instance's tree, and its result.</summary>
        public Action<Agent, AgentActivity, Status>? OnAct { get; set; }

        /// <summary>Hears each instance or order end, with what it was.</summary>
        public Action<Agent, AgentActivity, Reason>? OnEnd { get; set; }

        /// <summary>Hears each tick of a <c>check</c> node: its input, the value, and whether it passed.</summary>
        public Action<Agent, string, float, bool>? OnCheck { get; set; }

        /// <summary>Hears each decision of a <c>decide</c> node.</summary>
        public Action<Explanation>? OnInnerDecision { get; set; }

        /// <summary>Hears each inner instance of a <c>decide</c> node start.</summary>
        public Action<Agent, AgentActivity>? OnInnerStart { get; set; }

        /// <summary>Hears each inner instance end.</summary>
        public Action<Agent, AgentActivity, Reason>? OnInnerEnd { get; set; }

        internal TraceOptions Copy() => (TraceOptions)MemberwiseClone();
    }
}
