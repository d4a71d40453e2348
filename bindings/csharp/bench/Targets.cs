// The targets workload of tests/bench/targets.h: four blueprints score the same targets by four curves each.
using System;
using System.Runtime.CompilerServices;

namespace Deem.Bench
{
    internal abstract class Targets : ISide
    {
        protected const int Agents = 1000, Each = 16, Inputs = 4;
        private const int Frames = 100, FrameInputs = Agents * Each * Inputs;

        /// <summary>For each agent, a column of its targets' values for each input.</summary>
        protected float[][] Seen { get; } = Array.ConvertAll(new int[Agents], _ => new float[Inputs * Each]);

        public (double Nanoseconds, uint Checksum) PlayRound()
        {
            long nanoseconds = 0;
            uint checksum = 0;
            int next = FrameInputs + 1;
            for (int frame = 0; frame < Frames; frame++)
            {
                foreach (float[] inputs in Seen)
                {
                    for (int i = 0; i < inputs.Length; i++)
                    {
                        inputs[i] = Contest.Unit(next++);
                    }
                }
                long start = Contest.Now;
                Tick();
                nanoseconds += Contest.Now - start;
                for (int agent = 0; agent < Agents; agent++)
                {
                    checksum += (uint)WinnerOf(agent);
                }
            }
            return ((double)nanoseconds / (Frames * Agents), checksum);
        }

        protected abstract void Tick();

        /// <summary>The blueprint times <see cref="Each"/>, plus the target.</summary>
        protected abstract int WinnerOf(int agent);
    }

    internal sealed class TargetsByDeem : Targets, IDisposable
    {
        private static readonly BoardKey A = "a", B = "b", C = "c", D = "d";

        private readonly Reasoner _ai = new Reasoner();
        private readonly Agent[] _agents;

        public TargetsByDeem(string model, bool inBulk)
        {
            foreach (string name in new[] { "0", "1", "2", "3" })
            {
                _ai.AddBlueprint(name, inBulk ? ProduceInBulk : ProduceByValue);
            }
            _ai.AddAction("idle", _ => Status.Running);
            _ai.LoadFile(model);
            _agents = Array.ConvertAll(Seen, inputs => _ai.CreateAgent("fighter", inputs));
        }

        public void Dispose() => _ai.Dispose();

        protected override void Tick() => _ai.Tick(1 / 60.0);

        protected override int WinnerOf(int agent)
        {
            AgentActivity activity = _agents[agent].Activity;
            return ((activity.Blueprint![0] - '0') * Each) + (int)activity.ContextId;
        }

        private void ProduceInBulk(Call call, Contexts contexts)
        {
            float[] inputs = call.GetUser<float[]>();
            contexts.AddRange(Each);
            contexts.SetFloats(A, inputs.AsSpan(0, Each));
            contexts.SetFloats(B, inputs.AsSpan(Each, Each));
            contexts.SetFloats(C, inputs.AsSpan(2 * Each, Each));
            contexts.SetFloats(D, inputs.AsSpan(3 * Each, Each));
        }

        private void ProduceByValue(Call call, Contexts contexts)
        {
            float[] inputs = call.GetUser<float[]>();
            for (int target = 0; target < Each; target++)
            {
                contexts.Add(target).SetFloat(A, inputs[target]).SetFloat(B, inputs[Each + target])
                    .SetFloat(C, inputs[(2 * Each) + target]).SetFloat(D, inputs[(3 * Each) + target]);
            }
        }
    }

    /// <summary>tests/bench/targets_baseline.c in C#. It only scores, and starts and runs nothing.</summary>
    internal sealed class TargetsByHand : Targets
    {
        private readonly int[] _winners = new int[Agents];
        private readonly Curves[] _blueprints =
        {
            new Curves((-0.8f, 1), (0.9f, 2, 0.1f), (1, 0), new[] { 0.1f, 0.9f, 0.6f, 0.2f }),
            new Curves((0.7f, 0.3f), (-0.9f, 3, 1), (-0.8f, -0.1f), new[] { 1, 0.7f, 0.3f, 0.1f }),
            new Curves((0.9f, 0.1f), (0.8f, 3, 0.2f), (1.2f, 0.1f), new[] { 0.2f, 0.4f, 1, 0.5f }),
            new Curves((-0.6f, 0.9f), (-0.7f, 2, 1), (-0.6f, 0), new[] { 0.3f, 0.2f, 0.7f, 1 }),
        };

        protected override void Tick()
        {
            for (int agent = 0; agent < Agents; agent++)
            {
                _winners[agent] = Choose(Seen[agent]);
            }
        }

        protected override int WinnerOf(int agent) => _winners[agent];

        private int Choose(float[] inputs)
        {
            float best = 0;
            int winner = 0;
            for (int blueprint = 0; blueprint < _blueprints.Length; blueprint++)
            {
                Curves curves = _blueprints[blueprint];
                for (int target = 0; target < Each; target++)
                {
                    float score = curves.Score(inputs[target], inputs[Each + target], inputs[(2 * Each) + target],
                        inputs[(3 * Each) + target]);
                    if (score > best)
                    {
                        best = score;
                        winner = (blueprint * Each) + target;
                    }
                }
            }
            return winner;
        }

        private sealed class Curves
        {
            private readonly (float Slope, float Shift) _line, _logistic;
            private readonly (float Slope, int Exponent, float Shift) _power;
            private readonly Pieces _pieces;

            public Curves((float, float) line, (float, int, float) power, (float Steepness, float Shift) logistic,
                float[] heights)
            {
                _line = line;
                _power = power;
                _logistic = (-10 * logistic.Steepness, 10 * logistic.Steepness * (logistic.Shift + 0.5f));
                _pieces = new Pieces(new[] { 0, 0.25f, 0.6f, 1 }, heights);
            }

            // Every curve of the workload stays within 0..1, so nothing is clamped.
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public float Score(float a, float b, float c, float d)
            {
                float raised = b;
                for (int i = 1; i < _power.Exponent; i++)
                {
                    raised *= b;
                }
                return ((_line.Slope * a) + _line.Shift) * ((_power.Slope * raised) + _power.Shift) * _pieces.At(d) /
                    (1 + MathF.Exp((_logistic.Slope * c) + _logistic.Shift));
            }
        }
    }
}
