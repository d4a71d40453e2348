using System;
using System.Collections.Generic;

namespace Deem.Tests
{
    internal static class CoroutineTests
    {
        public static void Clean_up_runs_once_when_it_finishes() => CleansUpOnce(job => job.Ai.TickTimes(Job.Steps));

        public static void Clean_up_runs_once_when_it_fails() => CleansUpOnce(job => job.EndBy("failing"));

        public static void Clean_up_runs_once_when_it_throws() =>
            CleansUpOnce(job => Check.Throws<GameException>(() => job.EndBy("throwing")));

        public static void Clean_up_runs_once_when_it_is_interrupted() => CleansUpOnce(job => job.Agent.Interrupt());

        public static void Clean_up_runs_once_when_it_becomes_illegal() => CleansUpOnce(job => job.EndBy("illegality"));

        public static void Clean_up_runs_once_when_it_destroys_its_own_agent() =>
            CleansUpOnce(job => job.EndBy("destroying"));

        public static void Clean_up_runs_once_when_its_profile_changes() =>
            CleansUpOnce(job => job.Agent.SetProfile(null));

        public static void Clean_up_runs_once_when_its_agent_is_destroyed() => CleansUpOnce(job => job.Agent.Destroy());

        public static void Clean_up_runs_once_when_its_agent_is_discarded() => CleansUpOnce(job => job.Agent.Discard());

        public static void Clean_up_runs_once_when_a_reload_changes_its_tree() => CleansUpOnce(job => job.Reload());

        public static void Clean_up_runs_once_when_a_restore_replaces_it() =>
            CleansUpOnce(job => job.Ai.Restore(job.Beginning));

        public static void Clean_up_runs_once_when_the_reasoner_is_disposed() => CleansUpOnce(job => job.Ai.Dispose());

        public static void Clean_up_runs_once_however_a_suspended_one_is_dropped()
        {
            Action<Job>[] endings =
            {
                job => job.Ai.TickTimes(5), job => job.Agent.Destroy(), job => job.Agent.Discard(), job => job.Reload(),
                job => job.Agent.SetProfile(null), job => job.Ai.Restore(job.Beginning), job => job.Ai.Dispose(),
            };
            foreach (Action<Job> end in endings)
            {
                CleansUpOnce(job =>
                {
                    job.Suspend();
                    Check.Listed("step 0", job.Events);
                    end(job);
                });
            }
        }

        public static void A_suspended_one_goes_on_where_it_was()
        {
            using var job = new Job();
            job.Suspend();
            job.Agent.Board.SetBool("alarm", false);
            job.Ai.Tick(1);
            Check.Listed("step 0, step 1", job.Events);
        }

        public static void It_outlives_a_reload_that_leaves_its_tree_alone()
        {
            using var job = new Job();
            job.Ai.LoadText("model", Models.WithOptions(Job.Options.Replace("0.5", "0.4", StringComparison.Ordinal)));
            job.Ai.Tick(1);
            Check.Listed("step 0, step 1", job.Events);
        }

        public static void A_save_that_meets_one_fails_and_says_so()
        {
            using var job = new Job();
            Check.Refused(ErrorCode.Busy, () => job.Ai.Save(), "coroutine");
            Check.Refused(ErrorCode.Busy, () => job.Agent.Save(), "work");
            job.Suspend();
            Check.Refused(ErrorCode.Busy, () => job.Ai.TrySave(new byte[4096], out _), "coroutine");
            job.Ai.TickTimes(5);
            Check.That(job.Ai.Save().Length > 0);
        }

        public static void It_waits_for_seconds_and_runs_others_with_no_tick_lost()
        {
            using var ai = new Reasoner();
            int tick = 0;
            var ticks = new List<int>();
            ai.AddCoroutine("outer", Outer);
            ai.SpawnToRun("outer");
            for (; tick <= 61; tick++)
            {
                ai.Tick(1 / 60f);
            }
            Check.Listed("0, 0, 60, 60, 61", ticks);

            IEnumerator<Step> Outer(Call call)
            {
                ticks.Add(tick);
                yield return Step.Run(Inner());
                ticks.Add(tick);
                yield return Step.Wait(0);
                ticks.Add(tick);
            }

            IEnumerator<Step> Inner()
            {
                ticks.Add(tick);
                yield return Step.Wait(1);
                ticks.Add(tick);
            }
        }

        public static void A_clean_up_that_throws_does_not_stop_those_around_it()
        {
            using var ai = new Reasoner();
            int cleanUps = 0;
            ai.AddCoroutine("outer", _ => Guarded(Guarded(null, () => throw new GameException()), () => cleanUps++));
            Agent agent = ai.SpawnToRun("outer");
            ai.Tick(1);
            Check.Throws<GameException>(agent.Interrupt);
            Check.Equal(1, cleanUps);
            Check.That(!agent.Activity.IsRunning);
        }

        public static void Each_run_in_a_parallel_node_has_its_own_call()
        {
            using var ai = new Reasoner();
            var seen = new List<string>();
            ai.AddCoroutine("say", Say);
            ai.Spawn(@"{'name': 'o', 'behavior': {'parallel': [
                {'do': 'say', 'args': {'word': 'left'}}, {'do': 'say', 'args': {'word': 'right'}}]}}");
            ai.Tick(1);
            ai.Tick(2);
            Check.Listed("left 1, right 1, left 2, right 2", seen);

            IEnumerator<Step> Say(Call call)
            {
                for (Blackboard parameters = call.Parameters; ;)
                {
                    seen.Add($"{parameters.GetString("word")} {call.DeltaTime}");
                    yield return Step.Next;
                }
            }
        }

        public static void A_method_that_gives_no_iterator_is_an_error()
        {
            using var ai = new Reasoner();
            ai.AddCoroutine("none", _ => null!);
            ai.SpawnToRun("none");
            Check.Throws<InvalidOperationException>(() => ai.Tick(1), "returned null");
            Check.That(ai.Save().Length > 0);
        }

        private static IEnumerator<Step> Guarded(IEnumerator<Step>? inner, Action cleanUp)
        {
            try
            {
                yield return inner is null ? Step.Next : Step.Run(inner);
            }
            finally
            {
                cleanUp();
            }
        }

        private static void CleansUpOnce(Action<Job> stop)
        {
            using var job = new Job();
            Check.Listed("step 0", job.Events);
            stop(job);
            Check.Listed("inner clean-up of worker, outer clean-up of worker", job.CleanUps);
            job.Ai.Dispose();
            Check.Equal(2, job.CleanUps.Count);
        }

        /// <summary>An agent that has done the first step of a coroutine, within another.</summary>
        private sealed class Job : IDisposable
        {
            public const int Steps = 3;
            public const string Options = @"
                {'blueprint': 'job', 'behavior': 'work', 'weight': 0.5, 'resume': 3, 'cooldown': 0},
                {'name': 'hide', 'behavior': {'wait': 99}, 'require': [{'input': 'agent.alarm'}]}";

            private string _ending = "";

            public Job()
            {
                Ai.AddBlueprint("job", isLegal: _ => _ending != "illegality");
                Ai.AddCoroutine("work", call => Guarded(Work(call), () => NoteCleanUp("outer", call)));
                Agent = Ai.Spawn(Options, user: "worker");
                Agent.Board.SetBool("alarm", false);
                Beginning = Ai.Save();
                Ai.Tick(1);
            }

            public Reasoner Ai { get; } = new Reasoner();

            public Agent Agent { get; }

            public byte[] Beginning { get; }

            public List<string> Events { get; } = new List<string>();

            public List<string> CleanUps => Events.FindAll(each => !each.StartsWith("step", StringComparison.Ordinal));

            public void EndBy(string ending)
            {
                _ending = ending;
                Ai.Tick(1);
            }

            public void Suspend()
            {
                Agent.Board.SetBool("alarm", true);
                Ai.Tick(1);
            }

            public void Reload() =>
                Ai.LoadText("model", Models.WithOptions("{'blueprint': 'job', 'behavior': {'wait': 1}}"));

            public void Dispose() => Ai.Dispose();

            private void NoteCleanUp(string which, Call call) =>
                Events.Add($"{which} clean-up of {call.GetUser<string>()}");

            private IEnumerator<Step> Work(Call call)
            {
                try
                {
                    for (int step = 0; step < Steps; step++)
                    {
                        Events.Add($"step {step}");
                        if (_ending == "destroying")
                        {
                            call.Agent.Destroy();
                        }
                        yield return _ending == "throwing" ? throw new GameException()
                            : _ending == "failing" ? Step.Fail : Step.Next;
                    }
                }
                finally
                {
                    NoteCleanUp("inner", call);
                }
            }
        }
    }
}
