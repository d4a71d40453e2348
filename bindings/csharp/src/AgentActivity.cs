#nullable enable
using System;
using Deem.Interop;

namespace Deem
{
    /// <summary>What an agent was running when it was asked. It is a copy, and may be kept.</summary>
    public readonly struct AgentActivity
    {
        internal unsafe AgentActivity(Names names, deem_activity* activity)
        {
            IsRunning = activity->running != 0;
            IsOrdered = activity->ordered != 0;
            Profile = names.Find(activity->profile);
            Option = names.Find(activity->option);
            Blueprint = names.Find(activity->blueprint);
            Behavior = names.Find(activity->behavior);
            ContextId = activity->context_id;
            Seconds = activity->seconds;
        }

        /// <summary>Whether it runs anything. If not, only <see cref="Profile"/> is set.</summary>
        public bool IsRunning { get; }

        /// <summary>Whether it runs an order, which has no option.</summary>
        public bool IsOrdered { get; }

        /// <summary>Its profile; null if it has none, or the model has lost it.</summary>
        public string? Profile { get; }

        /// <summary>The name of the option.</summary>
        public string? Option { get; }

        /// <summary>The option's blueprint, if it has one.</summary>
        public string? Blueprint { get; }

        /// <summary>The leaf or the tree; null for a tree that is written inside the option.</summary>
        public string? Behavior { get; }

        /// <summary>The id of the context, or of the order.</summary>
        public ulong ContextId { get; }

        /// <summary>For how long it has run, not counting suspensions.</summary>
        public double Seconds { get; }

        /// <summary>Such as "attack(7) for 1.5 s", or "nothing". An order goes by the name of its behavior.</summary>
        public override string ToString() => IsRunning
            ? FormattableString.Invariant($"{Option ?? Behavior}({ContextId}) for {Seconds:0.###} s")
            : "nothing";
    }
}
