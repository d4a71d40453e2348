// tests/bench/skirmish_baseline.c in C#. It scores the running candidate first, so that most others can be dropped as
// soon as their product falls below the best.
using System;
using System.Linq;
using static Deem.Bench.SkirmishWorld;

namespace Deem.Bench
{
    internal sealed class SkirmishByHand : ISide
    {
        public (double Nanoseconds, uint Checksum) PlayRound()
        {
            var world = new SkirmishWorld();
            return world.Play(new SkirmishLoop(world).Tick);
        }
    }

    internal sealed class SkirmishLoop
    {
        private const float Persistence = 0.25f, NearnessSlope = 1 / 1.5f;

        private readonly SkirmishWorld _world;
        private readonly Mind[] _minds;
        private readonly Mind?[] _holders;
        private float _now;

        // The decision in hand. A kind's living targets are listed when the first option needs them.
        private readonly Target[][] _targets = Array.ConvertAll(new int[Kinds], _ => Target.Many(MostSeen));
        private readonly int[] _targetCounts = new int[Kinds];
        private readonly int[] _open = new int[Options];
        private readonly Target _favoredTarget = new Target();
        private float _best;

        public SkirmishLoop(SkirmishWorld world)
        {
            Option[][] profiles = Enumerable.Range(0, Profiles)
                .Select(profile => Enumerable.Range(0, Options).Select(i => new Option(profile, i)).ToArray())
                .ToArray();
            _world = world;
            _minds = world.Soldiers.Select((soldier, i) => new Mind(soldier, profiles[i % Profiles])).ToArray();
            _holders = new Mind?[world.Things.Length];
        }

        public void Tick()
        {
            _now += 1f / TickRate;
            foreach (Mind mind in _minds)
            {
                Decide(mind);
            }
            foreach (Mind mind in _minds)
            {
                Act(mind);
            }
        }

        // Stops early, with a product that is too high, once that is below the best.
        private float Multiply(float score, (int Input, Curve Curve)[] considerations, float[] inputs)
        {
            for (int i = 0; i < considerations.Length && score >= _best; i++)
            {
                score *= considerations[i].Curve.At(inputs[considerations[i].Input]);
            }
            return score;
        }

        private bool HasRoom(Mind mind, int id) => _holders[id] == null || _holders[id] == mind;

        private bool IsOpen(Mind mind, Option option) =>
            (mind.Soldier.Stats[option.GateStat] >= option.GateLeast) & (mind.RestsUntil[option.Index] <= _now);

        // Options are tried in order, so a tie only ever goes to a lower id of the same option.
        private void Challenge(Mind mind, Option option, int id, float score)
        {
            if (score > _best || (score == _best && option == mind.Winner && id < mind.WinnerId && !mind.FavoredWins))
            {
                (_best, mind.Winner, mind.WinnerId) = (score, option, id);
            }
        }

        private void TryTarget(Mind mind, Option option, float score, Target target)
        {
            score = Multiply(score, option.OfContext, target.Inputs);
            if (score < _best || (option.Claims && !HasRoom(mind, target.Id)) ||
                (option.NeedsSight && !_world.IsInSight(mind.Soldier, target.Id)))
            {
                return;
            }
            score *= option.OfPath?.At(_world.PathTo(mind.Soldier, target.Id)) ?? 1;
            Challenge(mind, option, target.Id, score);
        }

        private void TryFavored(Mind mind, Option option)
        {
            Soldier soldier = mind.Soldier;
            float score = Multiply(option.Weight * (1 + Persistence), option.OfStats, soldier.Stats);
            if (!option.HasContexts)
            {
                Challenge(mind, option, 0, score);
                return;
            }
            Thing thing = _world.Things[mind.FavoredId];
            for (int i = 0; thing.IsAlive && i < soldier.SeenCounts[option.Kind]; i++)
            {
                if (soldier.Seen(option.Kind, i) == mind.FavoredId)
                {
                    _favoredTarget.Read(soldier, mind.FavoredId, thing);
                    TryTarget(mind, option, score, _favoredTarget);
                    return;
                }
            }
        }

        private int ListTargets(Soldier soldier, int kind)
        {
            int count = 0;
            for (int i = 0; i < soldier.SeenCounts[kind]; i++)
            {
                int id = soldier.Seen(kind, i);
                _targets[kind][count].Read(soldier, id, _world.Things[id]);
                count += _world.Things[id].IsAlive ? 1 : 0;
            }
            return count;
        }

        private void TryOption(Mind mind, Option option)
        {
            float score = Multiply(option.Weight, option.OfStats, mind.Soldier.Stats);
            if (score <= _best)
            {
                return;
            }
            if (!option.HasContexts)
            {
                Challenge(mind, option, 0, score);
                return;
            }
            if (_targetCounts[option.Kind] < 0)
            {
                _targetCounts[option.Kind] = ListTargets(mind.Soldier, option.Kind);
            }
            for (int i = 0; i < _targetCounts[option.Kind]; i++)
            {
                TryTarget(mind, option, score, _targets[option.Kind][i]);
            }
        }

        private void Decide(Mind mind)
        {
            (_best, mind.Winner, mind.WinnerId) = (0, null, 0);
            _targetCounts[0] = _targetCounts[1] = _targetCounts[2] = -1;
            if (mind.Favored != null && IsOpen(mind, mind.Favored))
            {
                TryFavored(mind, mind.Favored);
            }

            // Gates are as good as random, so the open options are listed without a branch.
            int openCount = 0;
            foreach (Option option in mind.Options)
            {
                _open[openCount] = option.Index;
                openCount += IsOpen(mind, option) & (option.Weight > _best) ? 1 : 0;
            }
            for (int i = 0; i < openCount; i++)
            {
                TryOption(mind, mind.Options[_open[i]]);
            }
        }

        private void EndRunning(Mind mind, bool cools)
        {
            Option option = mind.Favored!;
            if (option.Claims)
            {
                _holders[mind.FavoredId] = null;
            }
            if (cools)
            {
                mind.RestsUntil[option.Index] = _now + option.Cooldown;
            }
            mind.IsRunning = false;
        }

        private void StartWinner(Mind mind)
        {
            if (mind.IsRunning)
            {
                EndRunning(mind, cools: mind.Winner != mind.Favored);
            }
            (mind.Favored, mind.FavoredId, mind.Updates) = (mind.Winner, mind.WinnerId, 0);
            mind.IsRunning = mind.Winner != null;
            if (mind.Winner is { Claims: true })
            {
                _holders[mind.WinnerId] = mind;
            }
        }

        private void Act(Mind mind)
        {
            bool isIllegal = mind.IsRunning && mind.Favored!.HasContexts && !_world.Things[mind.FavoredId].IsAlive;
            if (isIllegal)
            {
                EndRunning(mind, cools: true);
                mind.Favored = null;
            }
            if (isIllegal || (mind.Winner is { Claims: true } && !HasRoom(mind, mind.WinnerId)))
            {
                Decide(mind);
            }
            if (!mind.IsRunning || !mind.FavoredWins)
            {
                StartWinner(mind);
            }
            if (mind.IsRunning && mind.Soldier.Update(mind.Favored!.Index, mind.FavoredId, ref mind.Updates))
            {
                EndRunning(mind, cools: true);
            }
        }

        private sealed class Mind
        {
            public readonly Soldier Soldier;
            public readonly Option[] Options;
            public readonly float[] RestsUntil = new float[SkirmishWorld.Options];

            // The favored candidate is running, or succeeded in the last tick.
            public Option? Favored, Winner;
            public int FavoredId, WinnerId, Updates;
            public bool IsRunning;

            public Mind(Soldier soldier, Option[] options) => (Soldier, Options) = (soldier, options);

            public bool FavoredWins => Winner == Favored && WinnerId == FavoredId;
        }

        private sealed class Target
        {
            public readonly float[] Inputs = new float[Option.Threat + 1];
            public int Id;

            public static Target[] Many(int count) => Array.ConvertAll(new int[count], _ => new Target());

            public void Read(Soldier soldier, int id, Thing thing)
            {
                Id = id;
                Inputs[Option.Threat] = soldier.ThreatOf(thing);
                Inputs[Option.Nearness] = 1 - (soldier.DistanceTo(thing) * NearnessSlope);
                (Inputs[0], Inputs[1], Inputs[2]) = (thing.Trait0, thing.Trait1, thing.Trait2);
            }
        }
    }
}
