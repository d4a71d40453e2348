using System.Collections.Generic;
using System.Text;

namespace Deem.Tests
{
    internal static class ModelTests
    {
        public static void Faults_have_their_places_and_the_old_model_runs_on()
        {
            using var ai = new Reasoner();
            Agent agent = ai.Spawn("{'name': 'old', 'behavior': {'wait': 9}}");
            ulong hash = ai.GetModelHash();
            string broken = Models.WithOptions("\n{'name': 'new', 'behavior': 'dance'}");
            Fault fault = Check.Refused(ErrorCode.Model, () => ai.LoadText("model", broken), "dance").Faults[0];
            Check.Contains("model:2:29: ", fault.ToString());
            Check.Refused(ErrorCode.Model, () => ai.LoadFile("absent.json"), "absent.json");
            ai.Tick(1);
            Check.Equal("old", agent.Activity.Option);
            Check.Equal(hash, ai.GetModelHash());
        }

        public static void Edits_to_a_file_are_loaded_and_a_broken_one_throws_once()
        {
            using var folder = new TemporaryFolder();
            using var ai = new Reasoner();
            ai.LoadFile(Write("'first'"));
            Agent agent = ai.CreateAgent("p");
            ulong hash = ai.GetModelHash();
            Check.That(!ai.LoadChanges());
            Write("'half");
            Check.That(Check.Refused(ErrorCode.Model, () => ai.LoadChanges()).Faults.Count > 0);
            Check.That(!ai.LoadChanges());
            Write("'second'");
            Check.That(ai.LoadChanges() && ai.GetModelHash() != hash);
            Check.Listed("second 1", agent.Query());

            string Write(string name) =>
                folder.Write("größe.json", Models.WithOptions($"{{'name': {name}, 'behavior': {{'wait': 1}}}}"));
        }

        public static void Packed_sources_may_include_and_name_each_other()
        {
            var packed = new Dictionary<string, string>
            {
                ["main.json"] = Models.WithOptions("{'name': 'o', 'behavior': 'nap'}", "'include': ['empty.json'],"),
                ["empty.json"] = "{}",
            };
            using var ai = new Reasoner(new ReasonerOptions
            {
                ReadFile = path => packed.TryGetValue(path, out string? text) ? Encoding.UTF8.GetBytes(text) : null,
            });
            ai.Load(ModelSource.FromFile("main.json"),
                ModelSource.FromText("t", Models.Json("{'trees': {'nap': {'wait': 1}}}")));
            Check.Listed("o 1", ai.CreateAgent("p").Query());
            Check.Refused(ErrorCode.Model, () => ai.LoadFile("absent.json"), "absent.json");
        }

        public static void Names_can_be_registered_as_a_load_asks_for_them()
        {
            var asked = new List<string>();
            using var ai = new Reasoner(new ReasonerOptions
            {
                Resolve = (loading, kind, name) =>
                {
                    asked.Add($"{kind} {name}");
                    loading.AddInput(name, _ => 0.5f);
                },
            });
            Agent agent = ai.Spawn("{'name': 'o', 'behavior': {'wait': 1}, 'considerations': [{'input': 'mood'}]}");
            Check.Listed("Input mood", asked);
            Check.Listed("o 0.5", agent.Query());
        }

        public static void A_model_can_be_checked_described_and_sampled()
        {
            using var ai = new Reasoner();
            ai.LoadText("model", Models.WithOptions(
                "{'name': 'always', 'rank': 1, 'behavior': {'wait': 1}}, {'name': 'never', 'behavior': {'wait': 1}}",
                "'curves': {'falling': {'type': 'linear', 'slope': -1, 'y_shift': 1}},"));
            Check.Contains("never", string.Join("\n", ai.CheckModel()));
            Check.Contains("\"always\"", ai.DescribeModel());
            float[] values = { 0, 1 };
            ai.EvaluateCurve("falling", values);
            Check.Equal("1 0 0.75", $"{values[0]} {values[1]} {ai.EvaluateCurve("falling", 0.25f)}");
            Check.Refused(ErrorCode.Missing, () => ai.EvaluateCurve("rising", 0), "rising");
        }
    }
}
