using System;
using System.Collections.Generic;
using System.Linq;

namespace Deem.Tests
{
    internal static class AgentTests
    {
        private const string EatOrNap = @"
            {'name': 'eat', 'behavior': {'wait': 9}, 'considerations': [{'name': 'hungry', 'input': 'agent.hunger'}]},
            {'name': 'nap', 'behavior': {'wait': 9}, 'weight': 0.5}";

        public static void Activity_and_paths_say_what_is_running()
        {
            using var ai = new Reasoner();
            ai.AddAction("walk", _ => Status.Running);
            ai.AddBlueprint("b", (_, contexts) => contexts.Add(4));
            Agent agent = ai.Spawn("{'name': 'o', 'blueprint': 'b', 'behavior': 'stroll'}",
                "'trees': {'stroll': {'parallel': ['walk', {'wait': 9}]}},");
            ai.TickTimes(3, 0.5);
            AgentActivity a = agent.Activity;
            Check.Equal("True False p o b stroll 4 1", $"{a.IsRunning} {a.IsOrdered} {a.Profile} {a.Option} " +
                $"{a.Blueprint} {a.Behavior} {a.ContextId} {a.Seconds}");
            Check.Listed("walk, wait", agent.GetPaths().Select(path => path[path.Count - 1]));
            Check.Equal("o(4) for 1 s", $"{a}");
            agent.Order("walk", -8);
            ai.Tick(1);
            Check.Equal(-8, (int)agent.Activity.ContextId);
            agent.Order("walk", 8ul);
            ai.Tick(1);
            Check.That(agent.Activity is { IsOrdered: true, ContextId: 8, Option: null });
            Check.Equal("walk(8) for 1 s", $"{agent.Activity}");
            agent.Interrupt();
            Check.Equal("nothing", $"{agent.Activity}");
        }

        public static void Agents_can_be_listed_found_and_compared()
        {
            using var ai = new Reasoner();
            Agent first = ai.CreateAgent(null, "first"), gone = ai.CreateAgent(null), last = ai.CreateAgent(null);
            gone.Destroy();
            Check.Listed($"{first}, {last}", ai.GetAgents());
            Check.That(ai.GetAgent(first.Id) == first && first != last && !ai.GetAgent(gone.Id).Exists);
            Check.Equal("first", ai.GetAgent(first.Id).GetUser<string>());
        }

        public static void Only_the_agents_that_are_listed_are_ticked_in_that_order()
        {
            using var ai = new Reasoner();
            var acted = new List<string>();
            ai.AddAction("act", _ => Status.Success, call => acted.Add(call.GetUser<string>()));
            Agent a = ai.SpawnToRun("act", "a"), b = ai.CreateAgent("p", "b"), c = ai.CreateAgent("p", "c");
            ai.Tick(new[] { c, a }, 1);
            ai.Tick(Array.Empty<Agent>(), 1);
            ai.Think(new[] { b }, 1);
            ai.Act();
            Check.Listed("c, a, b", acted);
        }

        public static void A_budget_caps_decisions_and_the_woken_go_first()
        {
            using var ai = new Reasoner(new ReasonerOptions { StrictBudget = true });
            Agent first = ai.Spawn("{'name': 'o', 'behavior': {'wait': 9}}"), second = ai.CreateAgent("p");
            ai.SetBudget(1);
            second.Wake();
            ai.Tick(1);
            Check.That(!first.Activity.IsRunning && second.Activity.IsRunning);
            Agent third = ai.CreateAgent("p");
            ai.SetBudget(null);
            ai.Tick(1);
            Check.That(first.Activity.IsRunning && third.Activity.IsRunning);
        }

        public static void Cooldowns_can_be_cleared()
        {
            using var ai = new Reasoner();
            int runs = 0;
            ai.AddInstant("run", _ => ++runs > 0);
            Agent agent = ai.Spawn("{'name': 'o', 'behavior': 'run', 'cooldown': 99}");
            ai.TickTimes(2);
            agent.ClearCooldowns();
            ai.TickTimes(2);
            Check.Equal(2, runs);
        }

        public static void Agents_with_one_seed_draw_alike()
        {
            using var ai = new Reasoner();
            var draws = new List<double>();
            ai.AddAction("draw", _ => Status.Running, call => draws.Add(call.Random()));
            ai.SpawnToRun("draw").SetSeed(5);
            ai.CreateAgent("p").SetSeed(5);
            ai.CreateAgent("p").SetSeed(6);
            ai.Tick(1);
            Check.That(draws[0] == draws[1] && draws[1] != draws[2]);
        }

        public static void A_query_lists_the_best_first()
        {
            using var ai = new Reasoner();
            Agent agent = ai.Spawn(EatOrNap);
            agent.Board.SetFloat("hunger", 0.25f);
            ai.Tick(1);
            Check.Listed("nap 0.5, eat 0.25", agent.Query());
            Check.Listed("nap 0.5", agent.Query("p", limit: 1));
            var best = new Candidate[3];
            Check.Equal(2, agent.Query(best));
            Check.That(best[0] is { IsRunning: true, HasTarget: false, Blueprint: null } && !best[1].IsRunning);
        }

        public static void An_explanation_has_readings_verdicts_and_flips_and_outlives_its_reasoner()
        {
            Explanation why;
            using (var ai = new Reasoner())
            {
                Agent agent = ai.Spawn(EatOrNap);
                agent.Board.SetFloat("hunger", 0.25f);
                why = agent.Explain(flips: true);
            }
            Check.Listed("nap Won, eat LowerScore", why.Candidates.Select(each => $"{each.Label} {each.Verdict}"));
            Check.That(why.Winner == why.Candidates[0] && why.Profile == "p" && !why.IsHeld);
            Check.That(why.Candidates[1].Readings.Single() is
            { Kind: ReadingKind.Consideration, Name: "hungry", Input: "agent.hunger", Raw: 0.25f, Y: 0.25f });
            Flip flip = why.Flips.Single();
            Check.That(flip.Loser == why.Candidates[1]);
            Check.That(flip is { IsRising: true, Subject: null, Value: > 0.49f and < 0.51f });
            Check.Contains("eat wins if", flip.ToString());
            Check.Contains("hungry", why.ToString());
        }
    }
}
