using System;
using System.Collections.Generic;
using System.Linq;

namespace Deem.Tests
{
    internal static class ContextTests
    {
        // The binding gathers rows that look alike, so these vary in their keys, order, types, width and number.
        public static void Contexts_of_any_shape_arrive_as_they_were_written()
        {
            using var ai = new Reasoner();
            var written = new Dictionary<ulong, Dictionary<string, string>>();
            var arrived = new HashSet<ulong>();
            var random = new Random(19);
            string[] keys = Enumerable.Range(0, 20).Select(i => $"k{i}").ToArray();
            ai.AddBlueprint("b", (_, contexts) => Write(contexts));
            ai.AddInput("compare", Compare);
            ai.Spawn("{'blueprint': 'b', 'behavior': {'wait': 0}, 'considerations': [{'input': 'compare'}]}");
            for (int round = 0; round < 150; round++)
            {
                written.Clear();
                arrived.Clear();
                ai.Tick(1);
                Check.Equal(written.Count, arrived.Count);
            }

            void Write(Contexts contexts)
            {
                int width = random.Next(4) == 0 ? random.Next(keys.Length) : random.Next(4);
                int oddOneIn = 1 << random.Next(12);
                for (int left = random.Next(random.Next(2) == 0 ? 6 : 150); left > 0; left--)
                {
                    ulong id = (ulong)(1000 + written.Count);
                    Dictionary<string, string> row = written[id] = new Dictionary<string, string>();
                    if (random.Next(4 * oddOneIn) == 0)
                    {
                        contexts.AddRange(new[] { id });
                        continue;
                    }
                    Context context = contexts.Add(id);
                    for (int i = 0, count = IsOdd() ? random.Next(width + 2) : width; i < count; i++)
                    {
                        Set(context, row, keys[IsOdd() ? random.Next(keys.Length) : i], IsOdd());
                    }
                    if (random.Next(4 * oddOneIn) == 0)
                    {
                        contexts.SetFloats("k1", new[] { -1f });
                        row["k1"] = "Float -1";
                    }
                }

                bool IsOdd() => random.Next(oddOneIn) == 0;
            }

            void Set(Context context, Dictionary<string, string> row, string key, bool asInt)
            {
                int value = random.Next(1000);
                _ = asInt ? context.SetInt(key, value) : context.SetFloat(key, value);
                row[key] = $"{(asInt ? "Int" : "Float")} {value}";
            }

            float Compare(Call call)
            {
                Blackboard parameters = call.Parameters;
                foreach (string key in keys)
                {
                    Check.Equal(written[call.ContextId].GetValueOrDefault(key), parameters.TypeOf(key) switch
                    {
                        BoardType.None => null,
                        BoardType.Int => $"Int {parameters.GetInt(key)}",
                        _ => $"Float {parameters.GetFloat(key)}",
                    });
                }
                arrived.Add(call.ContextId);
                return 1;
            }
        }

        public static void Each_type_can_be_written_in_bulk()
        {
            using var ai = new Reasoner();
            var seen = new List<string>();
            ai.AddBlueprint("b", (_, contexts) =>
            {
                contexts.AddRange(new ulong[] { 7, 9 });
                contexts.SetFloats("f", new[] { 1f, 2f });
                contexts.SetBools("b", new[] { true, false });
                contexts.SetInts("i", new[] { -3L, 4L });
                contexts.SetIds("d", new[] { 5ul, 6ul });
                contexts.SetVec3s("v", new[] { new Vec3(1, 2, 3), new Vec3(4, 5, 6) });
            });
            ai.AddColumnInput("see", (column, values) =>
            {
                for (int row = 0; row < column.Count; row++)
                {
                    Blackboard p = column[row].Parameters;
                    seen.Add($"{column.GetUser<string>(row)} {column.GetContextId(row)}: {p.GetFloat("f")} " +
                        $"{p.GetBool("b")} {p.GetInt("i")} {p.GetId("d")} {p.GetVec3("v")}");
                    values[row] = 1;
                }
            });
            ai.Spawn("{'blueprint': 'b', 'behavior': {'wait': 1}, 'considerations': [{'input': 'see'}]}", user: "me");
            ai.Tick(1);
            Check.Listed("me 7: 1 True -3 5 [1, 2, 3], me 9: 2 False 4 6 [4, 5, 6]", seen);
        }

        public static void More_values_than_contexts_is_an_error()
        {
            using var ai = new Reasoner();
            ai.AddBlueprint("b", (_, contexts) =>
            {
                contexts.AddRange(1);
                contexts.SetFloats("f", new[] { 1f, 2f });
            });
            ai.Spawn("{'blueprint': 'b', 'behavior': {'wait': 1}}");
            Check.Refused(ErrorCode.Callback, () => ai.Tick(1), "more contexts than it had added");
        }

        public static void Blueprints_with_equal_producers_share_a_call_and_keep_their_other_callbacks()
        {
            using var ai = new Reasoner();
            int calls = 0;
            ai.AddBlueprint("first", Produce, isLegal: _ => false);
            ai.AddBlueprint("other", (_, contexts) => contexts.Add(1));
            ai.AddBlueprint("second", Produce, isLegal: _ => true);
            Agent agent = ai.Spawn(@"{'blueprint': 'first', 'behavior': {'wait': 9}},
                {'blueprint': 'second', 'behavior': {'wait': 9}}, {'blueprint': 'other', 'behavior': {'wait': 9}}");
            ai.Tick(1);
            Check.Equal("1 second -5", $"{calls} {agent.Activity.Option} {(int)agent.Activity.ContextId}");

            void Produce(Call call, Contexts contexts) => contexts.Add(-5).SetInt("call", ++calls);
        }

        public static void A_winner_can_be_given_parameters_and_another_behavior()
        {
            using var ai = new Reasoner();
            string seen = "";
            ai.AddBlueprint("b", (_, contexts) => contexts.Add(1).SetInt("a", 3), produceInstance: (_, instance) =>
            {
                instance.Parameters.SetInt("b", instance.Parameters.GetInt("a") + 1);
                Check.Refused(ErrorCode.Missing, () => instance.SetBehavior("dance"), "dance");
                instance.SetBehavior("see");
                return true;
            });
            ai.AddInstant("see", call => (seen = $"{call.Option} {call.Parameters.GetInt("b")}") != null);
            ai.Spawn("{'blueprint': 'b', 'behavior': {'wait': 1}}");
            ai.Tick(1);
            Check.Equal("b 4", seen);
        }

        public static void Inputs_are_asked_as_their_kind_says_and_may_be_missing()
        {
            using var ai = new Reasoner();
            int rows = 0, own = 0, costly = 0;
            ai.AddBlueprint("b", (_, contexts) => contexts.AddRange(4));
            ai.AddInput("row", call => ++rows > 0 && call.ContextId == 2 ? Reasoner.MissingInput : 0.25f);
            ai.AddInput("own", _ => Math.Sign(++own), perAgent: true);
            ai.AddInput("costly", _ => Math.Sign(++costly), costly: true);
            Agent agent = ai.Spawn(@"{'blueprint': 'b', 'behavior': {'wait': 9},
                'considerations': [{'input': 'row', 'default': 1}, {'input': 'own'}, {'input': 'costly'}]}");
            ai.Tick(1);
            Check.Equal("2: 4 1 1", $"{agent.Activity.ContextId}: {rows} {own} {costly}");
        }

        public static void A_call_under_a_decide_node_leads_to_those_around_it()
        {
            using var ai = new Reasoner();
            var seen = new List<string>();
            ai.AddBlueprint("meal", (_, contexts) => contexts.Add(5).SetInt("depth", 0));
            ai.AddBlueprint("stove",
                (call, contexts) => contexts.Add(call.Outer!.Value.ContextId + 1).SetInt("depth", 1));
            ai.AddInstant("cook", inner =>
            {
                for (Call? call = inner; call is Call each; call = each.Outer)
                {
                    seen.Add($"{each.GetUser<string>()} {each.Option} {each.ContextId} " +
                        each.Parameters.GetInt("depth"));
                }
                return true;
            });
            ai.LoadText("m",
                Models.Json("{'profiles': {'q': {'options': [{'blueprint': 'stove', 'behavior': 'cook'}]}}}"));
            ai.Spawn("{'blueprint': 'meal', 'behavior': {'decide': 'q'}}", user: "me");
            ai.Tick(1);
            Check.Listed("me stove 6 1, me meal 5 0", seen);
        }
    }
}
