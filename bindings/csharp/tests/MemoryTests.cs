using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Deem.Tests
{
    internal static class MemoryTests
    {
        public static void The_measures_of_these_tests_see_an_allocation()
        {
            Check.That(GarbageOf(() => GC.KeepAlive(new object())) > 0);
            long before = NativeBytes();
            IntPtr memory = Marshal.AllocHGlobal(64 << 20);
            Check.That(NativeBytes() - before > 32 << 20);
            Marshal.FreeHGlobal(memory);
        }

        // It has every type in contexts, each kind of input, orders, queries, agents coming and going, and a rollback.
        public static void A_warm_round_of_the_scene_makes_no_garbage()
        {
            using var scene = new Scene();
            Check.Equal(0, GarbageOf(() => scene.Play()));
        }

        public static void Running_coroutines_stateful_actions_and_half_ticks_make_no_garbage()
        {
            using var ai = new Reasoner();
            var steps = new int[1];
            ai.AddCoroutine("forever", Forever);
            ai.AddAction("count", (Call _, ref int count) => ++count < 3 ? Status.Running : Status.Success);
            Agent[] agents = { ai.SpawnToRun("forever", steps), ai.CreateAgent(null) };
            Check.Equal(0, GarbageOf(() =>
            {
                agents[1].Order("count");
                for (int tick = 0; tick < 5; tick++)
                {
                    ai.Tick(agents, 1);
                    ai.Think(1);
                    ai.Act();
                    Check.That(agents[0].Activity.Option == "only" && !ai.LoadChanges());
                }
            }));
            Check.That(steps[0] >= 10);

            static IEnumerator<Step> Forever(Call call)
            {
                while (call.Option != null)
                {
                    call.GetUser<int[]>()[0]++;
                    call.Agent.Board.SetFloat("größe", call.DeltaTime);
                    yield return Step.Wait(1.5);
                }
            }
        }

        public static void A_million_ticks_with_agents_coming_and_going_hold_memory_flat()
        {
            using var ai = new Reasoner();
            long unfinished = 0, finished = 0;
            ai.AddBlueprint("b", (_, contexts) => contexts.Add(1).SetString("name", "a name that is not short"));
            ai.AddCoroutine("work", Work);
            Agent[] agents = { ai.Spawn("{'blueprint': 'b', 'behavior': 'work'}"), default };
            Blackboard world = ai.CreateBoard();
            Play(50_000);
            (long managed, long native) = (GC.GetTotalMemory(forceFullCollection: true), NativeBytes());
            Play(1_000_000);

            // A leak of 8 bytes for each agent would be twice this.
            const long Slack = 1_000_000;
            long managedGrowth = GC.GetTotalMemory(forceFullCollection: true) - managed;
            Check.That(managedGrowth < Slack, $"a flat managed heap, not {managedGrowth} bytes more");
            Check.That(NativeBytes() - native < Slack, $"a flat native heap, not {NativeBytes() - native} bytes more");
            Check.That(finished > 250_000 && unfinished <= agents.Length);

            void Play(int ticks)
            {
                for (int tick = 0; tick < ticks; tick++)
                {
                    if (tick % 4 == 0)
                    {
                        ref Agent agent = ref agents[tick / 4 % 2];
                        agent.Destroy();
                        agent = ai.CreateAgent("p", new object());
                        agent.Board.SetParent(world);
                        agent.Board.SetString("name", "a name that is not short");
                    }
                    ai.Tick(0.125);
                }
            }

            IEnumerator<Step> Work(Call call)
            {
                unfinished++;
                try
                {
                    yield return Step.Wait(0.5);
                }
                finally
                {
                    (unfinished, finished) = (unfinished - 1, finished + 1);
                }
            }
        }

        public static void Callbacks_and_users_that_only_deem_holds_outlive_a_collection()
        {
            using var ai = new Reasoner();
            var seen = new List<string>();
            ai.AddInstant("collect", call =>
            {
                Collect();
                seen.Add(call.GetUser<string>());
                return true;
            });
            ai.SpawnToRun("collect", new string('a', 3));
            Collect();
            ai.TickTimes(2);
            Check.Listed("aaa, aaa", seen);
        }

        public static void A_user_is_let_go_however_its_agent_goes()
        {
            using var ai = new Reasoner();
            byte[] empty = ai.Save();
            RequireCollected(user => ai.CreateAgent(null, user).Destroy());
            RequireCollected(user => ai.CreateAgent(null, user).Discard());
            RequireCollected(user => Check.Refused(ErrorCode.Missing, () => ai.CreateAgent("unknown", user)));
            RequireCollected(user =>
            {
                ai.CreateAgent(null, user);
                ai.Restore(empty);
            });
        }

        public static void A_reasoner_that_was_never_disposed_is_collected_with_no_callback()
        {
            int finishes = 0;
            RequireCollected(user =>
            {
                var ai = new Reasoner(new ReasonerOptions { EndAgent = _ => finishes++ });
                ai.AddAction("a", _ => ai.GetAgents().Count > 0 ? Status.Running : 0, finish: (_, _) => finishes++);
                ai.SpawnToRun("a", user).Board.SetParent(ai.CreateBoard());
                ai.StartTrace(new TraceOptions { OnEnd = (_, _, _) => finishes++ });
                ai.Tick(1);
            });
            Check.Equal(0, finishes);
        }

        // Mono takes any word on a stack for a reference, so only threads that then end may see the user.
        private static void RequireCollected(Action<object> use)
        {
            var weak = new WeakReference(null, trackResurrection: true);
            Threads.RunOnAnother(() => use(Remember(weak)));
            bool isAlive = true;
            for (int attempt = 0; attempt < 200 && isAlive; attempt++)
            {
                Collect();
                Threads.RunOnAnother(() => isAlive = weak.IsAlive);
            }
            Check.That(!isAlive, "the user to be collected");
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static object Remember(WeakReference weak)
        {
            object user = new();
            weak.Target = user;
            return user;
        }

        private static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        private static long GarbageOf(Action round)
        {
            round();
            round();
            long before = GC.GetAllocatedBytesForCurrentThread();
            round();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        private static long NativeBytes()
        {
            MallocInfo info = mallinfo2();
            return info.InArenas + info.Mapped;
        }

        [DllImport("libc")]
        private static extern MallocInfo mallinfo2();

        [StructLayout(LayoutKind.Explicit, Size = 80)]
        private struct MallocInfo
        {
            [FieldOffset(32)]
            public long Mapped;

            [FieldOffset(56)]
            public long InArenas;
        }
    }
}
