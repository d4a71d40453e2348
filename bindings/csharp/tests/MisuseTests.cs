using System;
using System.Collections.Generic;

namespace Deem.Tests
{
    /// <summary>Each mistake is an exception that names it. In C, most would be a crash.</summary>
    internal static class MisuseTests
    {
        public static void What_a_callback_was_lent_is_refused_later_even_in_another_callback()
        {
            using var ai = new Reasoner();
            var uses = new List<Action>();
            int refusals = 0;
            ai.AddBlueprint("b", (call, contexts) =>
            {
                contexts.Add(1).SetFloat("x", 1);
                KeepCall(call);
            }, produceInstance: (call, instance) =>
            {
                KeepCall(call);
                uses.Add(() => instance.SetBehavior("leaf"));
                return true;
            });
            ai.AddInput("row", call => KeepCall(call) ? 1 : 0);
            ai.AddColumnInput("column", (column, values) => values.Fill(KeepCall(column[0]) ? 1 : 0));
            ai.AddInstant("leaf", KeepCall);
            ai.Spawn("{'blueprint': 'b', 'behavior': 'leaf', 'require': [{'input': 'row'}, {'input': 'column'}]}",
                user: "");
            ai.CreateAgent("p", "");
            ai.TickTimes(1);
            RefuseAll();
            ai.Dispose();
            RefuseAll();
            Check.That(refusals > 100);

            void RefuseAll()
            {
                uses.ForEach(use => Check.Throws<InvalidOperationException>(use));
                refusals += uses.Count;
            }

            bool KeepCall(Call call)
            {
                RefuseAll();
                Blackboard parameters = call.Parameters;
                uses.AddRange(new Action[]
                {
                    () => _ = call.ContextId, () => _ = call.Agent, () => _ = call.DeltaTime, () => _ = call.Outer,
                    () => call.GetUser<string>(), () => call.Random(), () => parameters.GetFloat("x"),
                });
                return true;
            }
        }

        public static void The_compiler_lets_nothing_keep_the_structs_that_hold_pointers() =>
            Check.That(typeof(Contexts).IsByRefLike && typeof(Context).IsByRefLike && typeof(Column).IsByRefLike);

        public static void A_context_is_refused_once_the_next_is_added()
        {
            using var ai = new Reasoner();
            ai.AddBlueprint("b", (_, contexts) =>
            {
                Context first = contexts.Add(1).SetFloat("x", 1);
                contexts.Add(2);
                first.SetFloat("x", 2);
            });
            ai.Spawn("{'blueprint': 'b', 'behavior': {'wait': 1}}");
            Check.Throws<InvalidOperationException>(() => ai.Tick(1), "before the next is added");
        }

        public static void A_disposed_reasoner_and_all_that_it_gave_are_refused()
        {
            var ai = new Reasoner();
            Agent agent = ai.CreateAgent(null);
            Blackboard shared = ai.CreateBoard();
            ai.Dispose();
            ai.Dispose();
            agent.Destroy();
            Check.That(!agent.Exists);
            Action[] uses =
            {
                () => ai.Tick(1), () => ai.CreateAgent(null), () => ai.Save(), () => ai.AddInstant("i", _ => true),
                agent.Wake, () => agent.Query(), () => agent.Board.SetInt("a", 1), () => shared.GetInt("a", 0),
            };
            Array.ForEach(uses, use => Check.Throws<ObjectDisposedException>(use));
        }

        public static void A_destroyed_agent_is_refused_though_another_has_its_slot()
        {
            using var ai = new Reasoner();
            Agent agent = ai.CreateAgent(null, "old");
            Blackboard board = agent.Board;
            agent.Destroy();
            ai.CreateAgent(null, "new");
            Action[] uses =
            {
                agent.Wake, agent.Discard, () => agent.GetUser<string>(), () => agent.SetUser(""),
                () => _ = agent.Activity,
                () => board.SetInt("a", 1), () => board.Contains("a"), () => ai.Tick(new[] { agent }, 1),
            };
            Array.ForEach(uses, use => Check.Refused(ErrorCode.Stale, use));
        }

        public static void Structs_that_were_never_assigned_are_refused()
        {
            Action[] uses =
            {
                default(Agent).Wake, default(Blackboard).Clear, () => default(Call).Random(),
                () => _ = default(Call).Agent,
                () => _ = default(Call).ContextId, () => default(Call).GetUser<string>(),
                () => default(Contexts).Add(1),
                () => default(Contexts).AddRange(1), () => default(Context).SetFloat("a", 1),
                () => default(Instance).SetBehavior("a"), () => default(Arrival).Board.Contains("a"),
            };
            Array.ForEach(uses, use => Check.Throws<InvalidOperationException>(use));
            Check.Throws<ArgumentOutOfRangeException>(() => _ = default(Column)[0]);
            Check.That(!default(Agent).Exists);
        }

        public static void A_callback_may_not_tick_load_save_restore_or_dispose()
        {
            using var ai = new Reasoner();
            byte[] snapshot = ai.Save();
            Action[] uses =
            {
                () => ai.Tick(1), () => ai.Think(1), ai.Act, () => ai.LoadText("m", "{}"), () => ai.Save(), ai.Dispose,
                () => ai.Restore(snapshot), () => ai.AddInstant("more", _ => true), ai.StopTrace,
                () => ai.StartTrace(new TraceOptions()),
            };
            int rounds = 0;
            ai.AddInput("input", _ => RefuseAll() ? 1 : 0);
            ai.AddInstant("leaf", _ => RefuseAll());
            ai.Spawn("{'name': 'o', 'behavior': 'leaf', 'require': [{'input': 'input'}]}");
            ai.TickTimes(2);
            Check.Equal(4, rounds);

            bool RefuseAll()
            {
                Array.ForEach(uses, use => Check.Refused(ErrorCode.Busy, use));
                return ++rounds > 0;
            }
        }

        public static void A_callback_of_think_may_change_nothing()
        {
            using var ai = new Reasoner();
            Blackboard shared = ai.CreateBoard();
            ai.AddInput("input", call =>
            {
                Action[] uses =
                {
                    call.Agent.Destroy, () => ai.CreateAgent(null), () => call.Random(), () => call.Agent.Query(),
                    () => call.Agent.Board.SetInt("a", 1), () => call.Parameters.SetInt("a", 1),
                    shared.Clear, shared.Destroy,
                };
                Array.ForEach(uses, use => Check.Refused(ErrorCode.Busy, use));
                return 1;
            });
            Agent agent = ai.Spawn("{'name': 'o', 'behavior': {'wait': 9}, 'require': [{'input': 'input'}]}");
            ai.Tick(1);
            Check.That(agent.Activity.IsRunning);
        }

        public static void A_second_thread_is_refused_while_the_first_is_inside()
        {
            using var ai = new Reasoner();
            ai.AddBlueprint("b", (call, contexts) =>
            {
                contexts.Add(1);
                Action[] uses = { () => ai.Tick(1), ai.Dispose, () => call.Random(), () => call.Parameters.Clear() };
                Threads.RunOnAnother(
                    () => Array.ForEach(uses, use => Check.Throws<InvalidOperationException>(use, "thread")));
            });
            Agent agent = ai.Spawn("{'blueprint': 'b', 'behavior': {'wait': 9}}");
            Threads.RunOnAnother(() => ai.Think(1));
            ai.Act();
            Check.That(agent.Activity.IsRunning);
        }

        public static void Two_reasoners_can_nest_but_share_no_handles()
        {
            using Reasoner outer = new(), inner = new();
            var seen = new List<string>();
            inner.AddInstant("inner", call =>
            {
                Check.Refused(ErrorCode.Busy, outer.Dispose);
                seen.Add(call.GetUser<string>());
                return true;
            });
            outer.AddBlueprint("b", (call, contexts) =>
            {
                inner.Tick(1);
                contexts.Add(7).SetInt("a", 1);
                seen.Add(call.GetUser<string>());
            });
            Agent stranger = inner.SpawnToRun("inner", "guest");
            Agent agent = outer.Spawn("{'blueprint': 'b', 'behavior': {'wait': 9}}", user: "host");
            outer.Tick(1);
            Check.Listed("guest, host", seen);
            Check.Equal(7ul, agent.Activity.ContextId);
            Check.That(agent != stranger && agent.Id == stranger.Id);
            Check.Throws<ArgumentException>(() => outer.Tick(new[] { stranger }, 1), "not of this reasoner");
            Check.Throws<ArgumentException>(() => agent.Board.SetParent(stranger.Board), "not of this reasoner");
            Check.Throws<ArgumentException>(() => agent.Board.CopyFrom(stranger.Board), "not of this reasoner");
        }

        public static void Wrong_types_are_named()
        {
            using var ai = new Reasoner();
            ai.AddInstant("leaf", call => call.GetUser<Uri>().IsFile);
            Agent agent = ai.SpawnToRun("leaf", "text");
            Check.Throws<InvalidCastException>(() => ai.Tick(1), "is String, and not the Uri");
            agent.SetUser(null);
            Check.Throws<InvalidCastException>(() => agent.GetUser<string>(), "is null");
            agent.Board.SetInt("health", 3);
            Check.Refused(ErrorCode.WrongType, () => agent.Board.GetFloat("health", 0),
                "\"health\" was read with GetFloat");
        }

        public static void Bad_arguments_are_named()
        {
            using var ai = new Reasoner();
            ai.AddAction("odd", _ => (Status)7);
            Agent agent = ai.SpawnToRun("odd");
            Check.Refused(ErrorCode.Callback, () => ai.Tick(1), "odd");
            Check.Refused(ErrorCode.Argument, () => ai.Tick(double.NaN));
            Check.Refused(ErrorCode.NameTaken, () => ai.AddInstant("odd", _ => true), "odd");
            Check.Refused(ErrorCode.Missing, () => agent.Order("dance"), "dance");
            Check.Refused(ErrorCode.Missing, () => agent.SetProfile("q"), "q");
            Check.Throws<ArgumentNullException>(() => ai.AddInstant("a", null!), "run");
            Check.Throws<ArgumentNullException>(() => ai.LoadFile(null!), "path");
            Check.Throws<ArgumentNullException>(() => ai.Load(ModelSource.FromText("a", "{}"), null!), "sources");
            Check.Throws<ArgumentException>(() => agent.Board.SetString("a", "cut\0here"), "NUL");
            Check.Throws<ArgumentException>(() => agent.Board.SetInt("cut\0here", 1), "NUL");
            Check.Throws<ArgumentOutOfRangeException>(() => ai.SetBudget(-1), "decisions");
            Check.Throws<ArgumentOutOfRangeException>(() => Step.Wait(double.NaN), "seconds");
        }
    }
}
