// The tables of tests/bench/skirmish_world.c, from which the hand-written side reads its numbers.
using System;
using System.Runtime.CompilerServices;
using static Deem.Bench.SkirmishWorld;

namespace Deem.Bench
{
    internal enum Shape
    {
        Line,
        Square,
        Power,
        Logistic,
        Pieces,
    }

    internal sealed class Curve
    {
        public static readonly Curve[] All =
        {
            new Curve(Shape.Line, 0.8f, 1, 0.2f),
            new Curve(Shape.Line, -0.8f, 1, 1),
            new Curve(Shape.Square, 0.9f, 2, 0.1f),
            new Curve(Shape.Power, 0.9f, 1.7f, 0.1f),
            new Curve(Shape.Logistic, 0.9f, 1, 0.1f),
            new Curve(new Pieces(new[] { 0, 0.25f, 0.75f, 1 }, new[] { 0.2f, 1, 0.5f, 0.1f })),
        };

        private readonly Shape _shape;
        private readonly float _slope, _exponent, _shift;
        private readonly Pieces? _pieces;

        private Curve(Shape shape, float slope, float exponent, float shift) =>
            (_shape, _slope, _exponent, _shift) = (shape, slope, exponent, shift);

        private Curve(Pieces pieces) => (_shape, _pieces) = (Shape.Pieces, pieces);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public float At(float x) => _shape switch
        {
            Shape.Line => (_slope * x) + _shift,
            Shape.Square => (_slope * x * x) + _shift,
            Shape.Power => (_slope * MathF.Pow(x, _exponent)) + _shift,
            Shape.Logistic => (_slope / (1 + MathF.Exp(_exponent * (5 - (10 * x))))) + _shift,
            _ => _pieces!.At(x),
        };
    }

    internal sealed class Option
    {
        /// <summary>A context's inputs are its three traits and then these.</summary>
        public const int Nearness = 3, Threat = 4;

        public readonly int Index, GateStat, Kind;
        public readonly float Weight, Cooldown, GateLeast;
        public readonly bool HasContexts, NeedsSight, Claims;
        public readonly (int Input, Curve Curve)[] OfStats, OfContext;
        public readonly Curve? OfPath;

        /// <summary>Options 0 to 14 have no contexts, 15 to 19 fight, and the rest claim and fetch a thing.</summary>
        public Option(int profile, int index)
        {
            Index = index;
            Weight = 0.5f + (Draw(0, 8) / 8f);
            Cooldown = index % 3 == 0 ? 1 : 0;
            GateStat = Draw(1, Stats);
            GateLeast = 0.25f + (Draw(2, 4) / 8f);
            HasContexts = index >= 15;
            Kind = index < 20 ? 0 : index < 23 ? 1 : 2;
            NeedsSight = index is >= 15 and < 18;
            Claims = index >= 20;
            OfPath = index is 20 or 21 or 23 ? Curve.All[1] : null;
            OfStats = HasContexts ? new[] { OfStat(0) } : new[] { OfStat(0), OfStat(1), OfStat(2) };
            int trait = Draw(5, 3);
            OfContext = new[] { Of(1, trait), Of(2, Nearness), Of(3, index < 20 ? Threat : (trait + 1) % 3) };

            int Draw(int place, int count) =>
                (int)(Contest.Mix(Salt + (16 * ((32 * profile) + index)) + place) % count);
            (int, Curve) Of(int place, int input) => (input, Curve.All[Draw(8 + place, Curve.All.Length)]);
            (int, Curve) OfStat(int place) => Of(place, Draw(4 + place, Stats));
        }
    }
}
