using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;

namespace Deem.Tests
{
    internal static class ExceptionTests
    {
        public static void One_in_any_callback_is_raised_with_its_stack_and_leaves_the_reasoner_usable()
        {
            var whole = new EveryCallback(null);
            whole.Play();
            Check.Equal(33, whole.Reached.Count);
            foreach (string callback in whole.Reached)
            {
                var game = new EveryCallback(callback);
                game.Play();
                Check.That(game.Raised.Count == 1, $"{callback} to be raised once, not {game.Raised.Count} times");
                Check.Equal(callback, game.Raised[0].Message);
                Check.Contains(nameof(EveryCallback.Reach), game.Raised[0].StackTrace);
                Check.That(game.Reached.SetEquals(whole.Reached), $"every callback to be reached after {callback}");
                Check.That(game.Unfinished == 0, $"a finish for every start after {callback}");
            }
        }

        public static void One_in_a_leaf_fails_that_leaf_and_the_tree_goes_on()
        {
            using var ai = new Reasoner(new ReasonerOptions { Log = null });
            var events = new List<string>();
            ai.AddAction("start", _ => Status.Running, _ => throw new GameException("first"),
                (_, reason) => events.Add($"start {reason}"));
            ai.AddAction("update", _ => throw new GameException(),
                finish: (_, reason) => events.Add($"update {reason}"));
            ai.AddInstant("instant", _ => throw new GameException());
            ai.AddAction("last", _ => Status.Running, _ => events.Add("last"));
            ai.Spawn("{'name': 'o', 'behavior': {'selector': ['start', 'update', 'instant', 'last']}}");
            Check.Throws<GameException>(() => ai.Tick(1), "first");
            Check.Listed("start Failure, update Failure, last", events);
        }

        public static void One_in_a_start_that_destroyed_its_agent_fails_nothing_after_a_rollback()
        {
            using var ai = new Reasoner();
            ai.AddAction("a", _ => Status.Running, call =>
            {
                if (call.Agent.Board.Contains("doomed"))
                {
                    call.Agent.Destroy();
                    throw new GameException();
                }
            });
            Agent agent = ai.SpawnToRun("a");
            ai.Tick(1);
            byte[] snapshot = ai.Save();
            agent.Board.SetBool("doomed", true);
            agent.Interrupt();
            Check.Throws<GameException>(() => ai.Tick(1));
            ai.Restore(snapshot);
            ai.Tick(1);
            Check.That(agent.Activity.IsRunning);
        }

        public static void One_in_a_producer_leaves_none_of_its_contexts_to_the_next()
        {
            using var ai = new Reasoner();
            ai.AddBlueprint("b", (call, contexts) =>
            {
                contexts.Add(call.Agent.Id).SetFloat("x", 1);
                call.GetUser<string>();
            });
            ai.Spawn("{'blueprint': 'b', 'behavior': {'wait': 9}}");
            Agent next = ai.CreateAgent("p", "user");
            Check.Throws<InvalidCastException>(() => ai.Tick(1));
            Check.Equal(next.Id, next.Activity.ContextId);
        }

        public static void One_in_an_input_costs_only_its_own_agent_the_decision_and_later_ones_are_logged()
        {
            var log = new List<string>();
            using var ai = new Reasoner(new ReasonerOptions { Log = log.Add });
            ai.AddInput("mood",
                call => call.GetUser<string>() == "well" ? 1 : throw new GameException(call.GetUser<string>()));
            ai.Spawn("{'name': 'o', 'behavior': {'wait': 9}, 'considerations': [{'input': 'mood'}]}", user: "well");
            Array.ForEach(new[] { "ill", "well", "worse", "well" }, user => ai.CreateAgent("p", user));
            Check.Throws<GameException>(() => ai.Tick(1), "ill");
            Check.Listed("o, , o, , o", new List<Agent>(ai.GetAgents()).ConvertAll(agent => agent.Activity.Option));
            Check.Equal(1, log.Count);
            Check.Contains("worse", log[0]);
        }

        public static void One_in_think_is_raised_by_act()
        {
            using var ai = new Reasoner();
            bool throws = true;
            ai.AddBlueprint("b", (_, contexts) => contexts.Add(throws ? throw new GameException() : 1));
            Agent agent = ai.Spawn("{'blueprint': 'b', 'behavior': {'wait': 9}}");
            Check.Throws<GameException>(() => agent.Query());
            Check.Throws<GameException>(() => agent.Explain());
            ai.Think(1);
            Check.Refused(ErrorCode.Busy, () => ai.Think(1));
            Check.Throws<GameException>(ai.Act);
            throws = false;
            ai.Think(1);
            ai.Act();
            Check.That(agent.Activity.IsRunning);
        }

        public static void A_leaf_can_catch_one_from_its_own_query_and_an_earlier_one_is_still_raised()
        {
            using var ai = new Reasoner(new ReasonerOptions { Log = null });
            ai.AddInput("broken", _ => throw new GameException("query"));
            ai.AddInstant("throw", _ => throw new GameException("earlier"));
            bool wasCaught = false;
            ai.AddInstant("ask", call =>
            {
                Check.Throws<GameException>(() => call.Agent.Query("q"), "query");
                return wasCaught = call.Option == "o";
            });
            ai.LoadText("q",
                Models.Json("{'profiles': {'q': {'options': [{'name': 'a', 'require': [{'input': 'broken'}]}]}}}"));
            ai.Spawn("{'name': 'o', 'behavior': {'selector': ['throw', 'ask']}}");
            Check.Throws<GameException>(() => ai.Tick(1), "earlier");
            Check.That(wasCaught);
        }

        public static void One_in_dispose_is_raised_once_all_is_freed()
        {
            var ai = new Reasoner(new ReasonerOptions { EndAgent = _ => throw new GameException() });
            ai.CreateAgent(null);
            Check.Throws<GameException>(ai.Dispose);
            Check.Throws<ObjectDisposedException>(() => ai.Tick(1));
        }

        /// <summary>A game that has every kind of callback, one of which throws the first time.</summary>
        private sealed class EveryCallback : TextWriter
        {
            private const string Model = @"{'trees': {'errand': {'wait': 0}}, 'profiles': {
                'inner': {'options': [{'name': 'i', 'behavior': {'sequence': ['late', {'check': 'row'}]}}]},
                'p': {'options': [
                    {'blueprint': 'b',
                     'behavior': {'sequence': ['action', 'stateful', 'coroutine', {'decide': 'inner'}]},
                     'considerations': [{'input': 'row'}, {'input': 'costly'}, {'input': 'own'}, {'input': 'column'}]},
                    {'name': 'rival', 'weight': 0.1, 'behavior': 'action'},
                    {'name': 'misspelt', 'behavior': 'action', 'require': [{'input': 'agent.nothing'}]}]}}}";

            private readonly string? _throwing;

            public EveryCallback(string? throwing) => _throwing = throwing;

            public HashSet<string> Reached { get; } = new HashSet<string>();

            public List<GameException> Raised { get; } = new List<GameException>();

            public int Unfinished { get; private set; }

            public override Encoding Encoding => Encoding.UTF8;

            public override void Write(string? value) => Reach("Writer", 0);

            [MethodImpl(MethodImplOptions.NoInlining)]
            public T Reach<T>(string callback, T result) =>
                Reached.Add(callback) && callback == _throwing ? throw new GameException(callback) : result;

            // All is done twice, so that what the exception kept from happening still has its turn.
            public void Play()
            {
                using var ai = new Reasoner(Hooks());
                Register(ai);
                Twice(() => ai.LoadFile("packed.json"));
                Twice(() => ai.StartTrace(Trace()));
                Blackboard world = ai.CreateBoard();
                for (int life = 0; life < 2; life++)
                {
                    Agent agent = ai.CreateAgent("p");
                    agent.Board.SetParent(world);
                    byte[] snapshot = ai.Save();
                    Twice(() => ai.Restore(snapshot, _ => Reach("findUser", ""), _ => Reach("findParent", world)));
                    for (int tick = 0; tick < 3; tick++)
                    {
                        Twice(() => ai.Tick(1));
                    }
                    Twice(() => agent.Order("errand"));
                    Twice(agent.Destroy);
                }
            }

            private void Twice(Action action)
            {
                for (int turn = 0; turn < 2; turn++)
                {
                    try
                    {
                        action();
                    }
                    catch (GameException exception)
                    {
                        Raised.Add(exception);
                    }
                }
            }

            private ReasonerOptions Hooks() => new ReasonerOptions
            {
                Log = _ => Reach("Log", 0),
                ReadFile = _ => Reach("ReadFile", Encoding.UTF8.GetBytes(Models.Json(Model))),
                Resolve = (ai, _, name) => ai.AddInstant(Reach("Resolve", name), _ => Reach("instant", true)),
                NameContext = (_, _) => Reach("NameContext", "thing"),
                NameAgent = _ => Reach("NameAgent", "someone"),
                EndOrder = (_, _) => Reach("EndOrder", 0),
                EndAgent = _ => Reach("EndAgent", 0),
            };

            private TraceOptions Trace() => new TraceOptions
            {
                Writer = this,
                Filter = _ => Reach("Filter", true),
                OnDecision = _ => Reach("OnDecision", 0),
                OnAct = (_, _, _) => Reach("OnAct", 0),
                OnEnd = (_, _, _) => Reach("OnEnd", 0),
                OnCheck = (_, _, _, _) => Reach("OnCheck", 0),
                OnInnerDecision = _ => Reach("OnInnerDecision", 0),
                OnInnerStart = (_, _) => Reach("OnInnerStart", 0),
                OnInnerEnd = (_, _, _) => Reach("OnInnerEnd", 0),
            };

            private void Register(Reasoner ai)
            {
                ai.AddBlueprint("b", (_, contexts) => contexts.Add(Reach("produceContexts", 1)),
                    _ => Reach("isLegal", true), (_, _) => Reach("produceInstance", true),
                    _ => Reach("isInterruptible", true), (_, _) => Reach("endInstance", 0));
                ai.AddInput("row", _ => Reach("input", 1f));
                ai.AddInput("costly", _ => Reach("costly input", 1f), costly: true);
                ai.AddInput("own", _ => Reach("input of the agent", 1f), perAgent: true);
                ai.AddColumnInput("column", (_, values) => values.Fill(Reach("column input", 1f)));
                ai.AddAction("action", _ => Reach("update", Status.Success), _ => Reach("start", Unfinished++),
                    (_, _) => Reach("finish", Unfinished--));
                ai.AddAction("stateful", (Call _, ref int _) => Reach("stateful update", Status.Success));
                ai.AddCoroutine("coroutine", _ => Coroutine());
            }

            private IEnumerator<Step> Coroutine()
            {
                yield return Reach("coroutine", Step.Next);
            }
        }
    }
}
