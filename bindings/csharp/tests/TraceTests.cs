using System;
using System.Collections.Generic;
using System.IO;

namespace Deem.Tests
{
    internal static class TraceTests
    {
        public static void A_trace_of_the_scene_replays_in_the_command_and_shows_an_edit()
        {
            using var folder = new TemporaryFolder();
            using (var scene = new Scene())
            {
                scene.Ai.StartTrace(folder["trace.jsonl"]);
                scene.Play(40);
                scene.Ai.StopTrace();
            }
            string edited = File.ReadAllText(Scene.ModelPath).Replace("0.6,", "6,", StringComparison.Ordinal);
            Check.Equal("", Replay(Scene.ModelPath));
            Check.Contains("\"now\":\"gather(", Replay(folder.Write("edited.json", edited)));

            string Replay(string model) =>
                Outside.Run(Outside.Deem, $"replay --json \"{model}\" \"{folder["trace.jsonl"]}\"");
        }

        public static void A_writer_gets_names_and_marks_of_the_agents_that_pass_the_filter()
        {
            using var text = new StringWriter();
            using var ai = new Reasoner(new ReasonerOptions
            {
                NameAgent = agent => agent.GetUser<string>(),
                NameContext = (blueprint, id) => $"{blueprint}-{id}",
            });
            ai.AddBlueprint("b", (_, contexts) => contexts.Add(4));
            Agent agent = ai.Spawn("{'blueprint': 'b', 'behavior': {'wait': 9}}", user: "Zoë");
            ai.CreateAgent("p", "hidden");
            ai.StartTrace(new TraceOptions { Writer = text, Filter = each => each == agent });
            ai.Tick(1);
            agent.Mark(want: "wanted", avoid: "avoided");
            ai.Dispose();
            Array.ForEach(new[] { "Zoë", "b-4", "wanted", "avoided" }, part => Check.Contains(part, text.ToString()));
            Check.That(!text.ToString().Contains("hidden", StringComparison.Ordinal));
        }

        public static void A_sample_is_shorter()
        {
            Check.That(4 * LengthOf(oneIn: 50) < LengthOf(oneIn: 1));

            static int LengthOf(int oneIn)
            {
                using var text = new StringWriter();
                using var ai = new Reasoner();
                ai.Spawn("{'name': 'o', 'behavior': {'wait': 999}}");
                ai.StartTrace(new TraceOptions { Writer = text, OneIn = oneIn });
                ai.TickTimes(200);
                return text.ToString().Length;
            }
        }

        public static void Hooks_hear_what_happens_until_the_trace_is_stopped()
        {
            using var ai = new Reasoner();
            var heard = new List<string>();
            ai.LoadText("inner", Models.Json(
                "{'profiles': {'q': {'options': [{'name': 'in', 'behavior': {'check': 'agent.a'}}]}}}"));
            ai.Spawn("{'name': 'out', 'behavior': {'decide': 'q'}}", user: "me").Board.SetFloat("a", 2);
            ai.StartTrace(new TraceOptions
            {
                OnDecision = why => heard.Add($"{why.Agent.GetUser<string>()} chose {why.Winner!.Label}"),
                OnInnerDecision = why => heard.Add($"then {why.Winner!.Label}"),
                OnInnerStart = (_, activity) => heard.Add($"{activity.Option} starts"),
                OnCheck = (_, input, value, passed) => heard.Add($"{input} {value} {passed}"),
                OnInnerEnd = (_, activity, reason) => heard.Add($"{activity.Option} ends in {reason}"),
                OnAct = (_, activity, status) => heard.Add($"{activity.Option} gives {status}"),
                OnEnd = (_, activity, reason) => heard.Add($"{activity.Option} ends in {reason}"),
            });
            Check.Refused(ErrorCode.Argument, () => ai.StartTrace(Outside.InTree("absent/trace.jsonl")), "absent");
            ai.Tick(1);
            ai.StopTrace();
            ai.Tick(1);
            Check.Listed("me chose out, then in, in starts, agent.a 2 True, in ends in Success, out gives Success, " +
                "out ends in Success", heard);
        }
    }
}
