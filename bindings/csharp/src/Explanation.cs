#nullable enable
using System.Collections.Generic;
using Deem.Callbacks;
using Deem.Interop;

namespace Deem
{
    /// <summary>The reasons for one decision. It is a copy, and may be kept.</summary>
    public sealed class Explanation
    {
        private readonly string _table;

        internal unsafe Explanation(Reasoner reasoner, deem_ranking* ranking)
        {
            var candidates = new Breakdown[ranking->count];
            for (int i = 0; i < candidates.Length; i++)
            {
                candidates[i] = new Breakdown(reasoner.Names, ranking->candidates[i]);
            }
            var flips = new Flip[ranking->flip_count];
            for (int i = 0; i < flips.Length; i++)
            {
                deem_flip* flip = ranking->flips[i];
                flips[i] = new Flip(flip, CopyOf(flip->candidate)!, CopyOf(flip->subject));
            }
            Agent = new Agent(reasoner, ranking->agent.id);
            Profile = Utf8.Decode(ranking->profile);
            Candidates = candidates;
            Winner = CopyOf(ranking->winner);
            IsHeld = ranking->held != 0;
            Flips = flips;

            using var entry = new Entry(reasoner);
            using var collector = new Collector();
            entry.Check(Native.deem_ranking_write(ranking, ranking->count, Collector.WriteAddress, collector.User));
            _table = collector.Text;

            Breakdown? CopyOf(deem_candidate* candidate)
            {
                int place = 0;
                while (place < candidates.Length && ranking->candidates[place] != candidate)
                {
                    place++;
                }
                return place < candidates.Length ? candidates[place] : null;
            }
        }

        /// <summary>Who decided.</summary>
        public Agent Agent { get; }

        /// <summary>The profile that it decided by.</summary>
        public string Profile { get; }

        /// <summary>Every candidate: the eligible first, and among those the best first.</summary>
        public IReadOnlyList<Breakdown> Candidates { get; }

        /// <summary>What the agent would run; null for none of these.</summary>
        public Breakdown? Winner { get; }

        /// <summary>Whether the running instance stays because it may not be interrupted.</summary>
        public bool IsHeld { get; }

        /// <summary>The least changes that would make a loser win, if they were asked for.</summary>
        public IReadOnlyList<Flip> Flips { get; }

        /// <summary>A table with bars, for a console or a debug overlay in a font of fixed width.</summary>
        public override string ToString() => _table;
    }

    /// <summary>How one candidate came by its score, and what came of it.</summary>
    public sealed class Breakdown
    {
        internal unsafe Breakdown(Names names, deem_candidate* candidate)
        {
            Candidate = new Candidate(names, candidate);
            Label = Utf8.Decode(candidate->label);
            Verdict = candidate->verdict;
            IsEligible = candidate->eligible != 0;
            Combine = Utf8.DecodeOrNull(candidate->combine);
            Combined = candidate->combined;
            Weight = candidate->weight;
            Bonus = candidate->bonus;
            var readings = new Reading[candidate->reading_count];
            for (int i = 0; i < readings.Length; i++)
            {
                readings[i] = new Reading(candidate->readings[i]);
            }
            Readings = readings;
        }

        /// <summary>The option, the context and the score.</summary>
        public Candidate Candidate { get; }

        /// <summary>Such as "attack(troll)", by <see cref="ReasonerOptions.NameContext"/>.</summary>
        public string Label { get; }

        /// <summary>Why it won or lost.</summary>
        public Verdict Verdict { get; }

        /// <summary>Whether nothing but a rival kept it from winning.</summary>
        public bool IsEligible { get; }

        /// <summary>How its considerations are combined, such as "product".</summary>
        public string? Combine { get; }

        /// <summary>What they combine to.</summary>
        public float Combined { get; }

        /// <summary>The option's weight.</summary>
        public float Weight { get; }

        /// <summary>The factor from <c>persistence</c> or <c>resume_bonus</c>; 1 for none.</summary>
        public float Bonus { get; }

        /// <summary>Its gates, then its considerations, and then any weight and rank that are formulas.</summary>
        public IReadOnlyList<Reading> Readings { get; }
    }

    /// <summary>One line of a candidate's breakdown.</summary>
    public sealed class Reading
    {
        internal unsafe Reading(deem_reading* reading)
        {
            Kind = reading->kind;
            Depth = (int)reading->depth;
            Name = Utf8.DecodeOrNull(reading->name);
            Input = Utf8.DecodeOrNull(reading->input);
            Combine = Utf8.DecodeOrNull(reading->combine);
            Raw = reading->raw;
            X = reading->x;
            Y = reading->y;
            Weight = reading->weight;
            IsDefaulted = reading->defaulted != 0;
            IsSkipped = reading->skipped != 0;
            Formula = Utf8.DecodeOrNull(reading->formula);
            Value = Utf8.DecodeOrNull(reading->value);
        }

        /// <summary>What it is about.</summary>
        public ReadingKind Kind { get; }

        /// <summary>0 in the option itself. A group's members follow it, one deeper.</summary>
        public int Depth { get; }

        /// <summary>Its name in the model, if it has one.</summary>
        public string? Name { get; }

        /// <summary>The input; null for a group.</summary>
        public string? Input { get; }

        /// <summary>How a group combines its members; otherwise null.</summary>
        public string? Combine { get; }

        /// <summary>The input, or a group's combined score; NaN if it is unsound or was skipped.</summary>
        public float Raw { get; }

        /// <summary><see cref="Raw"/> within its range.</summary>
        public float X { get; }

        /// <summary><see cref="X"/> through the curve; for a gate, 1 if it passes and else 0.</summary>
        public float Y { get; }

        /// <summary>Its weight under <c>mean</c> and <c>sum</c>; otherwise 1.</summary>
        public float Weight { get; }

        /// <summary>Whether the input was missing, so that the model's default stands in.</summary>
        public bool IsDefaulted { get; }

        /// <summary>Whether the input is costly, and was not asked.</summary>
        public bool IsSkipped { get; }

        /// <summary>What a named input stands for, if that is a formula.</summary>
        public string? Formula { get; }

        /// <summary>An operand that <see cref="Raw"/> cannot show, such as a string or a vector.</summary>
        public string? Value { get; }
    }

    /// <summary>The least change of one input that would make a loser win.</summary>
    public sealed class Flip
    {
        private readonly string _text;

        internal unsafe Flip(deem_flip* flip, Breakdown loser, Breakdown? subject)
        {
            Loser = loser;
            Input = Utf8.Decode(flip->input);
            Subject = subject;
            Value = flip->value;
            IsRising = flip->rising != 0;
            Limit = flip->limit;
            _text = Utf8.Decode(flip->text);
        }

        /// <summary>The candidate that would win.</summary>
        public Breakdown Loser { get; }

        /// <summary>The input that would have to change.</summary>
        public string Input { get; }

        /// <summary>Whose input it is: the loser's or the winner's, or null for the agent's.</summary>
        public Breakdown? Subject { get; }

        /// <summary>The raw input at which the loser begins to win.</summary>
        public float Value { get; }

        /// <summary>Whether that is above the input as it was.</summary>
        public bool IsRising { get; }

        /// <summary>How far past that it goes on winning, which may be infinite.</summary>
        public float Limit { get; }

        /// <summary>Such as "attack(troll) wins if its distance is under 2.9".</summary>
        public override string ToString() => _text;
    }
}
