using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Deem.Tests
{
    internal static class RandomUseTests
    {
        public static void Any_use_from_any_callback_works_or_throws_and_every_clean_up_runs_once()
        {
            int coroutines = 0;
            for (int seed = 0; seed < 40; seed++)
            {
                using var game = new RecklessGame(seed);
                game.Play();
                coroutines += game.Started;
            }
            Check.That(coroutines > 1000, $"many coroutines to have run, not {coroutines}");
        }

        /// <summary>Each of its callbacks uses the API at random, with fresh handles and with stale ones.</summary>
        private sealed class RecklessGame : IDisposable
        {
            private const string Model = @"{'trees': {'errand': {'sequence': ['instant', 'coroutine']}}, 'profiles': {
                'inner': {'options': [{'blueprint': 'b', 'behavior': {'sequence': [{'check': 'row'}, 'coroutine']}}]},
                'p': {'options': [
                    {'blueprint': 'b', 'resume': 3, 'behavior': {'parallel': ['action', {'decide': 'inner'}]},
                     'considerations': [{'input': 'row'}, {'input': 'costly'}, {'input': 'column'}]},
                    {'name': 'rival', 'behavior': {'sequence': ['instant', 'LEAF', 'stateful']},
                     'considerations': [{'input': 'own'}]},
                    {'name': 'misspelt', 'behavior': 'action', 'require': [{'input': 'agent.nothing'}]}]}}}";

            private readonly int _seed;
            private readonly Random _random;
            private readonly Reasoner _ai;
            private readonly Action[] _uses;
            private readonly List<Agent> _agents = new() { default };
            private readonly List<Blackboard> _boards = new() { default };
            private readonly List<byte[]> _snapshots = new() { Array.Empty<byte>() };
            private Call _call;
            private Instance _instance;
            private int _usesLeft, _cleanedUp;
            private Exception? _surprise;

            public RecklessGame(int seed)
            {
                (_seed, _random) = (seed, new Random(seed));
                _ai = new Reasoner(new ReasonerOptions
                {
                    Log = _ => Meddle(),
                    ReadFile = _ => Meddle(System.Text.Encoding.UTF8.GetBytes(AnyModel())),
                    NameContext = (_, _) => Meddle("thing"),
                    NameAgent = _ => Meddle("someone"),
                    EndOrder = (call, _) => Hear(call),
                    EndAgent = call => Hear(call),
                });
                _uses = UsesOfTheReasoner().Concat(UsesOfAgents()).Concat(UsesOfBoardsAndLoans()).ToArray();
                Register();
                _ai.LoadFile("model");
            }

            public int Started { get; private set; }

            private Agent AnyAgent => Recent(_agents);

            private Blackboard AnyBoard => _random.Next(3) == 0 ? AnyAgent.Board : Recent(_boards);

            public void Play()
            {
                for (int turn = 0; turn < 100; turn++)
                {
                    _usesLeft = 4;
                    Try(turn % 8 == 0 ? CreateAgent : turn % 2 == 0 ? () => _ai.Tick(1) : AnyUse);
                }
                _usesLeft = 20;
                Try(_ai.Dispose);
                Check.That(_surprise is null, $"only the exceptions that are promised, with seed {_seed}: {_surprise}");
                Check.That(_cleanedUp == Started, $"one clean-up for each coroutine, with seed {_seed}");
                Check.Throws<ObjectDisposedException>(() => _ai.Tick(1));
            }

            public void Dispose() => _ai.Dispose();

            private T Recent<T>(List<T> all) => all[Math.Max(0, all.Count - 1 - _random.Next(4))];

            private string AnyModel() => Models.Json(Model.Replace("LEAF", Toss() ? "action" : "coroutine"));

            private bool Toss() => _random.Next(2) == 0;

            private void CreateAgent() => _agents.Add(_ai.CreateAgent("p", "user"));

            private void AnyUse() => _uses[_random.Next(_uses.Length)]();

            private void Try(Action use)
            {
                try
                {
                    use();
                }
                catch (Exception exception)
                {
                    bool isPromised = exception is DeemException or GameException or InvalidOperationException
                        or ArgumentException or InvalidCastException;
                    _surprise ??= isPromised ? null : exception;
                }
            }

            private bool Meddle()
            {
                while (_usesLeft > 0 && _random.Next(5) == 0)
                {
                    _usesLeft--;
                    Try(AnyUse);
                    if (_random.Next(8) == 0)
                    {
                        throw new GameException();
                    }
                }
                return _random.Next(8) != 0;
            }

            private T Meddle<T>(T result)
            {
                Meddle();
                return result;
            }

            private bool Hear(Call call)
            {
                _call = call;
                _agents.Add(call.Agent);
                _boards.Add(Toss() ? call.Parameters : Recent(_boards));
                return Meddle();
            }

            private float Score(Call call) => Hear(call) ? (float)_random.NextDouble() : 0;

            private Status Update(Call call) => Hear(call) ? Status.Running : Status.Success;

            private IEnumerator<Step> Coroutine(Call call)
            {
                Started++;
                try
                {
                    while (Hear(call))
                    {
                        yield return _random.Next(4) == 0 ? Step.Run(Coroutine(call)) : Step.Next;
                    }
                }
                finally
                {
                    _cleanedUp++;
                    Hear(call);
                }
            }

            private void Register()
            {
                _ai.AddBlueprint("b", (call, contexts) =>
                {
                    Context first = contexts.Add(1).SetFloat("a", 1);
                    Hear(call);
                    first.SetFloat("b", 1);
                    contexts.Add(2).SetFloat("a", 2).SetInt("b", 2);
                }, Hear, (call, instance) =>
                {
                    _instance = instance;
                    return Hear(call);
                }, Hear, (call, _) => Hear(call));
                _ai.AddInput("row", Score);
                _ai.AddInput("costly", Score, costly: true);
                _ai.AddInput("own", call => Score(call) / 4, perAgent: true);
                _ai.AddColumnInput("column", (column, values) => values.Fill(Score(column[column.Count - 1])));
                _ai.AddInstant("instant", Hear);
                _ai.AddAction("action", Update, call => Hear(call), (call, _) => Hear(call));
                _ai.AddAction("stateful", (Call call, ref int count) => Hear(call) && ++count < 3 ? Status.Running : 0);
                _ai.AddCoroutine("coroutine", Coroutine);
            }

            private TraceOptions Trace() => new()
            {
                Writer = TextWriter.Null,
                Filter = _ => Meddle(),
                OnDecision = _ => Meddle(),
                OnAct = (_, _, _) => Meddle(),
                OnEnd = (_, _, _) => Meddle(),
                OnCheck = (_, _, _, _) => Meddle(),
                OnInnerDecision = _ => Meddle(),
                OnInnerStart = (_, _) => Meddle(),
                OnInnerEnd = (_, _, _) => Meddle(),
            };

            private object FindUser(Arrival arrival)
            {
                _boards.Add(arrival.Board);
                return Meddle("user");
            }

            private Blackboard? FindParent(Arrival arrival)
            {
                FindUser(arrival);
                return Toss() ? AnyBoard : null;
            }

            private void TickInHalves()
            {
                _ai.Think(1);
                Try(AnyUse);
                Try(AnyUse);
                _ai.Act();
            }

            private Action[] UsesOfTheReasoner() => new Action[]
            {
                CreateAgent, () => _ai.Tick(1), () => _ai.Tick(new[] { AnyAgent, AnyAgent }, 1), _ai.Act,
                TickInHalves, () => _ai.DeclareKey($"{_random.Next()}"),
                () => _ai.LoadFile("model"), () => _ai.LoadChanges(), () => _ai.CheckModel(), () => _ai.DescribeModel(),
                () => _ai.SetBudget(Toss() ? 1 : null), () => _ai.StartTrace(Trace()), _ai.StopTrace,
                () => _agents.AddRange(_ai.GetAgents()), () => _ai.GetStateHash(),
                () => _ai.AddInstant($"i{_random.Next()}", Hear),
                () => _snapshots.Add(_ai.Save()), () => _ai.Restore(Recent(_snapshots)),
                () => _ai.Restore(Recent(_snapshots), FindUser, FindParent),
                () => _agents.Add(_ai.RestoreAgent(Recent(_snapshots), FindUser, FindParent)),
            };

            private Action[] UsesOfAgents() => new Action[]
            {
                () => AnyAgent.Destroy(), () => AnyAgent.Discard(), () => AnyAgent.Interrupt(), () => AnyAgent.Wake(),
                () => AnyAgent.SetProfile(Toss() ? "inner" : "p"), () => AnyAgent.Order("errand", 1, AnyBoard),
                () => AnyAgent.Order("action"), () => AnyAgent.Query(), () => AnyAgent.Explain(flips: Toss()),
                () => AnyAgent.GetPaths(), () => _ = AnyAgent.Activity, () => AnyAgent.Mark("rival"),
                () => _snapshots.Add(AnyAgent.Save()), () => AnyAgent.GetUser<string>(),
                () => AnyAgent.ClearCooldowns(),
            };

            private Action[] UsesOfBoardsAndLoans() => new Action[]
            {
                () => _boards.Add(_ai.CreateBoard()), () => AnyBoard.Destroy(), () => AnyBoard.SetParent(AnyBoard),
                () => AnyAgent.Board.SetParent(_ai.CreateBoard()), () => AnyBoard.SetString("a", "a long enough text"),
                () => AnyBoard.GetString("a", ""), () => AnyBoard.CopyFrom(AnyBoard), () => AnyBoard.GetKeys(),
                () => AnyBoard.Clear(), () => _call.Random(), () => _ = _call.Option, () => _call.GetUser<string>(),
                () => _call = _call.Outer ?? _call, () => _instance.SetBehavior("errand"), () => GC.Collect(0),
            };
        }
    }
}
