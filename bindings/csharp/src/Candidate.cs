#nullable enable
using System;
using Deem.Interop;

namespace Deem
{
    /// <summary>An option with one context, and its score. It is a copy, and may be kept.</summary>
    public readonly struct Candidate
    {
        internal unsafe Candidate(Names names, deem_candidate* candidate)
        {
            Option = names.Find(candidate->option)!;
            Blueprint = names.Find(candidate->blueprint);
            ContextId = candidate->context_id;
            Rank = candidate->rank;
            Score = candidate->score;
            IsRunning = candidate->running != 0;
            HasTarget = candidate->has_target != 0;
        }

        /// <summary>The name of the option.</summary>
        public string Option { get; }

        /// <summary>The option's blueprint, if it has one.</summary>
        public string? Blueprint { get; }

        /// <summary>The id of the context.</summary>
        public ulong ContextId { get; }

        /// <summary>A higher rank wins, whatever the scores.</summary>
        public int Rank { get; }

        /// <summary>The combined considerations times the weight and any bonus; 0 if it is unknown.</summary>
        public float Score { get; }

        /// <summary>Whether the agent is running it.</summary>
        public bool IsRunning { get; }

        /// <summary>Whether its context is from a producer, and is not just the empty one.</summary>
        public bool HasTarget { get; }

        /// <summary>Such as "attack(7) 0.9", or "idle 0.05".</summary>
        public override string ToString() =>
            FormattableString.Invariant($"{Option}{(HasTarget ? $"({ContextId})" : "")} {Score:0.###}");

        internal static unsafe int Copy(Names names, deem_ranking* ranking, Span<Candidate> copies)
        {
            for (int i = 0; i < (int)ranking->count; i++)
            {
                copies[i] = new Candidate(names, ranking->candidates[i]);
            }
            return (int)ranking->count;
        }
    }
}
